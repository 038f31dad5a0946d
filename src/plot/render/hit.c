#include "plot/render/hit.h"

#include <string.h>

#include "base/number.h"
#include "plot/render/raster.h"
#include "plot/render/text.h"

#define REACH 9
#define MOST_STROKED_BANDS 3000 /* cairo takes longer than a frame for more */

/* The nearest so far. A handicap, added to the distance, ranks the kinds. */
typedef struct {
  const VtScene *scene;
  double x, y;
  VtHit hit;
  double score;
} Search;

static void
offer (Search *search, double distance, double handicap, VtHit hit)
{
  if (distance <= REACH && distance + handicap <= search->score) {
    search->score = distance + handicap;
    search->hit = hit;
  }
}

static void
search_items (Search *search, const VtLayer *layer)
{
  const VtScene *scene = search->scene;
  for (gsize i = 0; i < layer->n; i++) {
    VtHit hit = { layer, i, 0, layer->x[i], layer->y[i] };
    if (layer->kind == VT_LAYER_BINS)
      hit.x = (layer->low[i] + layer->high[i]) / 2;
    double dx = vt_scene_x (scene, hit.x) - search->x, dy = vt_scene_y (scene, hit.y) - search->y;
    if (layer->kind == VT_LAYER_POINTS || layer->kind == VT_LAYER_LINE)
      offer (search, sqrt (dx * dx + dy * dy), layer->kind == VT_LAYER_LINE ? REACH : 0, hit);
    else if (vt_rect_contains (vt_scene_bar (scene, layer, i), search->x, search->y))
      offer (search, 0, 2 * REACH, hit);
  }
}

/* The columns whose segments reach between two pixels; *first > *last if there are none. */
static void
find_columns (const VtScene *scene, const VtLayer *layer, double left, double right, gsize *first,
              gsize *last)
{
  *first = G_MAXSIZE;
  *last = 0;
  for (gsize j = 0; j < layer->values->cols; j++) {
    gsize before = j > 0 && !(layer->gaps && layer->gaps[j]) ? j - 1 : j;
    double a = vt_scene_x (scene, layer->x[before]), b = vt_scene_x (scene, layer->x[j]);
    if (fmax (a, b) >= left && fmin (a, b) <= right) {
      *first = MIN (*first, before);
      *last = j;
    }
  }
}

typedef struct {
  double x0, y0, x1, y1;
} Segment;

/* The piece of a spectrum that ends at column j: a single point if the line breaks before it. */
static Segment
segment_to (const VtScene *scene, const VtLayer *layer, gsize row, gsize j)
{
  const double *values = vt_matrix_row (layer->values, row);
  gsize before = j > 0 && !(layer->gaps && layer->gaps[j]) && isfinite (values[j - 1]) ? j - 1 : j;
  return (Segment){ vt_scene_x (scene, layer->x[before]), vt_scene_y (scene, values[before]),
                    vt_scene_x (scene, layer->x[j]), vt_scene_y (scene, values[j]) };
}

static void
search_spectra (Search *search, const VtLayer *layer)
{
  gsize first, last;
  find_columns (search->scene, layer, search->x - 1, search->x + 1, &first, &last);
  for (gsize row = 0; row < layer->n; row++) {
    for (gsize j = first; j <= last; j++) {
      Segment s = segment_to (search->scene, layer, row, j);
      double dx = s.x1 - s.x0, dy = s.y1 - s.y0, length = dx * dx + dy * dy;
      double along = length > 0 ? ((search->x - s.x0) * dx + (search->y - s.y0) * dy) / length : 1;
      along = CLAMP (along, 0, 1);
      double off_x = s.x0 + along * dx - search->x, off_y = s.y0 + along * dy - search->y;
      gsize column = along < 0.5 ? j - 1 : j;
      offer (search, sqrt (off_x * off_x + off_y * off_y), REACH,
             (VtHit){ layer, row, column, layer->x[column], vt_matrix_row (layer->values, row)[column] });
    }
  }
}

VtHit
vt_scene_place (const VtScene *scene, double x, double y)
{
  return (VtHit){ .x = vt_scale_value (&scene->figure->x, vt_scene_measure_x (scene, x)),
                  .y = vt_scale_value (&scene->figure->y, vt_scene_measure_y (scene, y)) };
}

VtHit
vt_scene_hit (const VtScene *scene, double x, double y)
{
  const VtFigure *figure = scene->figure;
  Search search = { scene, x, y, vt_scene_place (scene, x, y), INFINITY };
  for (guint i = 0; i < figure->layers->len && vt_rect_contains (scene->area, x, y); i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    gsize row, column;
    if (layer->kind <= VT_LAYER_BINS)
      search_items (&search, layer);
    else if (layer->kind == VT_LAYER_SPECTRA)
      search_spectra (&search, layer);
    else if (layer->kind == VT_LAYER_MAP && vt_raster_map_cell (scene, layer, x, y, &row, &column))
      offer (&search, 0, 3 * REACH, (VtHit){ layer, row, column, layer->x[column], layer->y[row] });
  }
  if (search.hit.layer && search.hit.layer->samples)
    search.hit.sample = search.hit.layer->samples[search.hit.item];
  return search.hit;
}

static void
add_line (GString *out, const char *title, const char *text)
{
  if (!text)
    return;
  g_autofree char *short_title = vt_text_shorten (title ? title : "", 36);
  g_autofree char *short_text = vt_text_shorten (text, 60);
  g_string_append_printf (out, "%s%s%s%s", out->len ? "\n" : "", short_title, title ? ": " : "", short_text);
}

static void
add_value (GString *out, const char *title, const char *const *names, double value, int digits)
{
  if (!names) {
    g_autofree char *text = g_strdup_printf ("%.*g", fabs (value) >= 1e4 ? 7 : digits, value);
    add_line (out, title, isfinite (value) ? text : "–");
  } else if (round (value) >= 0 && round (value) < g_strv_length ((GStrv) names)) {
    add_line (out, title, names[lround (value)]);
  }
}

char *
vt_hit_describe (const VtHit *hit, const VtScene *scene)
{
  const VtFigure *figure = scene->figure;
  const VtLayer *layer = hit->layer;
  gboolean cell = layer && layer->kind == VT_LAYER_MAP, band = layer && layer->values;
  GString *out = g_string_new (NULL);
  add_line (out, NULL, hit->sample);
  if (layer && !cell) {
    add_line (out, NULL, layer->label);
    add_line (out, NULL, layer->texts && layer->kind != VT_LAYER_BARS ? layer->texts[hit->item] : NULL);
  }
  if (layer && layer->kind == VT_LAYER_BINS) {
    g_autofree char *range = g_strdup_printf ("%g – %g", layer->low[hit->item], layer->high[hit->item]);
    add_line (out, figure->x.title, range);
  } else {
    add_value (out, figure->x.title, figure->x.names, hit->x, band ? 6 : 5);
  }
  add_value (out, figure->y.title, figure->y.names, hit->y, cell ? 6 : 4);
  if (layer && layer->kind == VT_LAYER_POINTS && layer->low && layer->high &&
      isfinite (layer->low[hit->item])) {
    g_autofree char *range = g_strdup_printf ("%s – %s", VT_ROUNDED (layer->low[hit->item], 4),
                                              VT_ROUNDED (layer->high[hit->item], 4));
    add_line (out, NULL, range);
  }
  if (cell && layer->texts)
    add_line (out, NULL, layer->texts[hit->item * layer->values->cols + hit->column]);
  if (cell)
    add_value (out, figure->key.title, NULL, vt_matrix_row (layer->values, hit->item)[hit->column], 4);
  else if (layer && layer->shades)
    add_value (out, figure->key.title, figure->key.names, layer->shades[hit->item], 4);
  return g_string_free (out, FALSE);
}

static void
stress (const VtHit *hit, const VtScene *scene, cairo_t *cr)
{
  const VtLayer *layer = hit->layer;
  cairo_save (cr);
  vt_scene_clip (scene, cr);
  if (layer->kind == VT_LAYER_SPECTRA && layer->values->cols > MOST_STROKED_BANDS) {
    g_autofree VtPen *pens = g_new0 (VtPen, layer->n);
    pens[hit->item] = (VtPen){ scene->theme->ink, 1, 1.5 };
    vt_raster_spectra (scene, cr, layer, pens, &(VtDrawing){ 1 });
  } else if (layer->kind == VT_LAYER_SPECTRA) {
    vt_path_line (scene, cr, layer->x, vt_matrix_row (layer->values, hit->item), layer->gaps,
                  layer->values->cols);
    vt_stroke (cr, scene->theme->ink, 1, 1.5, FALSE);
  }
  double x = vt_scene_x (scene, hit->x), y = vt_scene_y (scene, hit->y);
  if (layer->kind == VT_LAYER_BARS || layer->kind == VT_LAYER_BINS) {
    VtRect bar = vt_scene_bar (scene, layer, hit->item);
    cairo_rectangle (cr, bar.x, bar.y, bar.width, bar.height);
  } else if (!layer->values || !layer->texts) {
    vt_path_marker (cr, 0, x, y, layer->kind == VT_LAYER_POINTS ? 7 : 4);
  }
  vt_stroke (cr, scene->theme->ink, 1, 1.4, FALSE);
  cairo_restore (cr);
}

void
vt_hit_draw (const VtHit *hit, const VtScene *scene, cairo_t *cr, double x, double y)
{
  if (hit->layer)
    stress (hit, scene, cr);
  g_autofree char *words = vt_hit_describe (hit, scene);
  if (!*words)
    return;
  g_autoptr (VtText) text = vt_text_new (words, (VtTextStyle){ VT_SMALL_TEXT_SIZE });
  if (hit->sample) {
    PangoAttrList *attributes = pango_attr_list_new ();
    PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);
    bold->end_index = (guint) strcspn (words, "\n");
    pango_attr_list_insert (attributes, bold);
    pango_layout_set_attributes (text, attributes);
    pango_attr_list_unref (attributes);
  }
  pango_layout_set_spacing (text, 2 * PANGO_SCALE);
  double width = ceil (vt_text_width (text)) + 16, height = ceil (vt_text_height (text)) + 10;
  double left = round (fmax (2, x + 16 + width < scene->width ? x + 16 : x - 12 - width));
  double top = round (fmax (2, y + 16 + height < scene->height ? y + 16 : y - 12 - height));
  vt_path_rounded (cr, left + 0.5, top + 0.5, width, height, 6);
  vt_set_colour (cr, vt_colour_mix (scene->theme->paper, scene->theme->grid, 0.4), 0.94);
  cairo_fill_preserve (cr);
  vt_stroke (cr, scene->theme->muted, 0.6, 1, FALSE);
  vt_text_draw (cr, text, left + 8, top + 5, 0, 0, hit->layer ? scene->theme->ink : scene->theme->faint_ink);
}

static gboolean
passes_through (Segment s, VtRect box)
{
  double left = fmax (fmin (s.x0, s.x1), box.x), right = fmin (fmax (s.x0, s.x1), box.x + box.width);
  double slope = s.x1 != s.x0 ? (s.y1 - s.y0) / (s.x1 - s.x0) : 0;
  double a = s.y0 + slope * (left - s.x0), b = s.y0 + slope * (right - s.x0);
  return left <= right && MAX (a, b) >= box.y && MIN (a, b) <= box.y + box.height;
}

GStrv
vt_scene_dup_samples_in (const VtScene *scene, VtRect box)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (guint i = 0; i < scene->figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (scene->figure, i);
    gsize first = 1, last = 0;
    if (layer->kind == VT_LAYER_SPECTRA)
      find_columns (scene, layer, box.x, box.x + box.width, &first, &last);
    /* A million probes at most keep a wide box over many spectra quick. */
    gsize step = first <= last ? 1 + (last - first) * layer->n / 1000000 : 1;
    for (gsize item = 0; layer->samples && item < layer->n; item++) {
      gboolean inside =
          layer->kind == VT_LAYER_POINTS &&
          vt_rect_contains (box, vt_scene_x (scene, layer->x[item]), vt_scene_y (scene, layer->y[item]));
      for (gsize j = first; j <= last && !inside; j += step)
        inside = passes_through (segment_to (scene, layer, item, j), box);
      if (inside && layer->samples[item] && g_hash_table_add (seen, (gpointer) layer->samples[item]))
        g_strv_builder_add (builder, layer->samples[item]);
    }
  }
  return g_strv_builder_end (builder);
}
