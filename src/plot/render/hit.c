/* What lies under the pointer, or within a box. */
#include "plot/render/hit.h"

#include "plot/render/raster.h"

#define REACH 9
#define MOST_PROBES 1000000 /* which keeps a wide box over many spectra quick */

/* Added to the distance, so that a point wins over a line, a line over a bar, and a bar over a map. */
enum {
  POINT_HANDICAP = 0,
  LINE_HANDICAP = REACH,
  BAR_HANDICAP = 2 * REACH,
  MAP_HANDICAP = 3 * REACH,
};

/* The nearest so far. */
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
      offer (search, sqrt (dx * dx + dy * dy), layer->kind == VT_LAYER_LINE ? LINE_HANDICAP : POINT_HANDICAP,
             hit);
    else if (vt_rect_contains (vt_scene_bar (scene, layer, i), search->x, search->y))
      offer (search, 0, BAR_HANDICAP, hit);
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
      offer (search, sqrt (off_x * off_x + off_y * off_y), LINE_HANDICAP,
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
  if (!vt_rect_contains (scene->area, x, y))
    return search.hit;
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    gsize row, column;
    if (vt_layer_is_series (layer))
      search_items (&search, layer);
    else if (layer->kind == VT_LAYER_SPECTRA)
      search_spectra (&search, layer);
    else if (layer->kind == VT_LAYER_MAP && vt_raster_map_cell (scene, layer, x, y, &row, &column))
      offer (&search, 0, MAP_HANDICAP, (VtHit){ layer, row, column, layer->x[column], layer->y[row] });
  }
  if (search.hit.layer && search.hit.layer->samples)
    search.hit.sample = search.hit.layer->samples[search.hit.item];
  return search.hit;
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
    gsize step = first <= last ? 1 + (last - first) * layer->n / MOST_PROBES : 1;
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
