/* The data pass of the renderer. */
#include "plot/render/raster.h"
#include "plot/render/text.h"

#define MOST_PATH_POINTS 60000 /* beyond these, spectra become an image */
#define MOST_PATH_SPECTRA 400
#define MOST_LIGHT_POINTS 2500

gboolean
vt_figure_is_heavy (const VtFigure *figure)
{
  gsize points = 0;
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    points += layer->n * (layer->values ? layer->values->cols : layer->kind <= VT_LAYER_BAND ? 3 : 0);
  }
  return points > MOST_LIGHT_POINTS;
}

void
vt_scene_clip (const VtScene *scene, cairo_t *cr)
{
  cairo_rectangle (cr, scene->area.x, scene->area.y, scene->area.width, scene->area.height);
  cairo_clip (cr);
}

void
vt_stroke (cairo_t *cr, VtColour colour, double alpha, double width, gboolean dashed)
{
  vt_set_colour (cr, colour, alpha);
  cairo_set_line_width (cr, width);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash (cr, (double[]){ 5, 4 }, dashed ? 2 : 0, 0);
  cairo_stroke (cr);
}

void
vt_draw_marker (const VtScene *scene, cairo_t *cr, int series, VtColour colour, gboolean hollow, double x,
                double y, double radius, double alpha)
{
  vt_path_marker (cr, series, x, y, hollow ? radius - 0.5 : radius);
  if (hollow) {
    vt_stroke (cr, colour, alpha, 1.2, FALSE);
    return;
  }
  vt_set_colour (cr, colour, alpha);
  cairo_fill_preserve (cr);
  if (radius >= 3)
    vt_stroke (cr, scene->theme->paper, 0.7 * alpha, 0.6, FALSE);
  cairo_new_path (cr);
}

void
vt_path_line (const VtScene *scene, cairo_t *cr, const double *x, const double *y, const guint8 *gaps,
              gsize n)
{
  gsize run = 0;
  for (gsize i = 0; i <= n; i++) {
    double px = i < n ? vt_scene_x (scene, x[i]) : NAN, py = i < n ? vt_scene_y (scene, y[i]) : NAN;
    if (isnan (px + py) || (gaps && gaps[i])) {
      /* A point with no neighbour, such as one LIBS line, still shows. */
      if (run == 1) {
        cairo_rel_move_to (cr, -2, 0);
        cairo_rel_line_to (cr, 4, 0);
      }
      run = 0;
    }
    if (!isnan (px + py))
      (run++ ? cairo_line_to : cairo_move_to) (cr, px, py);
  }
}

static gboolean
is_named_line (const VtLayer *layer)
{
  return layer->kind == VT_LAYER_LINE && layer->label && layer->colour >= 0 && layer->n > 2 && !layer->dashed;
}

/* Lines that the legend must tell apart carry markers, so that colour is not the only clue. */
gboolean
vt_line_has_markers (const VtFigure *figure, const VtLayer *layer)
{
  guint named = 0;
  for (guint i = 0; i < figure->layers->len; i++)
    named += is_named_line (vt_figure_layer (figure, i));
  return is_named_line (layer) && named > 1;
}

static void
draw_line (const VtScene *scene, cairo_t *cr, const VtLayer *layer)
{
  const VtFigure *figure = scene->figure;
  VtColour colour = vt_theme_colour (scene->theme, layer->colour);
  vt_path_line (scene, cr, layer->x, layer->y, layer->gaps, layer->n);
  vt_stroke (cr, colour, 1, layer->n > 400 || layer->colour < 0 ? 1.2 : 1.8, layer->dashed);

  gboolean each =
      layer->n <= 40 && layer->colour >= 0 && !layer->dashed && (figure->x.whole || figure->x.names);
  if (!each && !vt_line_has_markers (figure, layer))
    return;
  gsize step = each ? 1 : MAX (1, layer->n / 8);
  for (gsize i = step * (gsize) (1 + layer->colour % 4) / 5; i < layer->n; i += step) {
    double x = vt_scene_x (scene, layer->x[i]), y = vt_scene_y (scene, layer->y[i]);
    if (!isnan (x + y))
      vt_draw_marker (scene, cr, layer->colour, colour, layer->hollow, x, y, 3.2, 1);
  }
}

static gboolean
is_selected (const VtLayer *layer, gsize item, const VtDrawing *drawing)
{
  return drawing->selected && layer->samples && layer->samples[item] &&
         g_hash_table_contains (drawing->selected, layer->samples[item]);
}

static void
draw_error_bar (const VtScene *scene, cairo_t *cr, const VtLayer *layer, gsize item, double x,
                VtColour colour)
{
  if (!layer->low || !layer->high)
    return;
  double low = vt_scene_y (scene, layer->low[item]), high = vt_scene_y (scene, layer->high[item]);
  if (isnan (x + low + high))
    return;
  double cap = layer->n > 60 ? 0 : 4;
  cairo_move_to (cr, x, low);
  cairo_line_to (cr, x, high);
  cairo_move_to (cr, x - cap, low);
  cairo_line_to (cr, x + cap, low);
  cairo_move_to (cr, x - cap, high);
  cairo_line_to (cr, x + cap, high);
  vt_stroke (cr, colour, cap ? 0.9 : 0.5, cap ? 1.4 : 1, FALSE);
}

/* Draws the selected points, or else the rest. */
static void
draw_points (const VtScene *scene, cairo_t *cr, const VtLayer *layer, const VtDrawing *drawing,
             gboolean selected, gboolean dimmed)
{
  double radius = layer->n <= 60 ? 4.2 : layer->n <= 400 ? 3.5 : layer->n <= 2000 ? 2.6 : 1.8;
  double alpha = selected ? 1 : (layer->n <= 60 ? 0.95 : 0.8) * (dimmed && layer->samples ? 0.5 : 1);
  VtRect near = { scene->area.x - 8, scene->area.y - 8, scene->area.width + 16, scene->area.height + 16 };
  for (gsize i = 0; i < layer->n && vt_drawing_goes_on (drawing); i++) {
    if (is_selected (layer, i, drawing) != selected)
      continue;
    double x = vt_scene_x (scene, layer->x[i]), y = vt_scene_y (scene, layer->y[i]);
    VtColour colour = vt_scene_item_colour (scene, layer, i);
    draw_error_bar (scene, cr, layer, i, x, colour);
    if (!vt_rect_contains (near, x, y))
      continue;
    vt_draw_marker (scene, cr, vt_scene_item_series (scene, layer, i), colour, layer->hollow, x, y, radius,
                    alpha);
    if (selected) {
      vt_path_marker (cr, 0, x, y, radius + 3.5);
      vt_stroke (cr, scene->theme->ink, 1, 1.4, FALSE);
    }
  }
}

static void
draw_bars (const VtScene *scene, cairo_t *cr, const VtLayer *layer)
{
  for (gsize i = 0; i < layer->n; i++) {
    VtRect bar = vt_scene_bar (scene, layer, i);
    if (isnan (bar.width + bar.height))
      continue;
    VtColour colour = vt_scene_item_colour (scene, layer, i);
    double gap = bar.width > 5 ? 1 : 0;
    cairo_rectangle (cr, gap ? round (bar.x) : bar.x, bar.y,
                     gap ? round (bar.x + bar.width) - round (bar.x) - gap : bar.width, bar.height);
    vt_set_colour (cr, colour, layer->hollow ? 0.15 : layer->kind == VT_LAYER_BINS ? 0.55 : 1);
    cairo_fill_preserve (cr);
    if (layer->hollow && bar.height > 0)
      vt_stroke (cr, colour, 1, 1, layer->dashed);
    cairo_new_path (cr);
    if (layer->kind == VT_LAYER_BARS)
      draw_error_bar (scene, cr, layer, i, bar.x + bar.width / 2, scene->theme->ink);
    if (!layer->texts || !layer->texts[i] || bar.width < 16)
      continue;
    g_autoptr (VtText) text = vt_text_new (layer->texts[i], (VtTextStyle){ 10 });
    if (vt_text_width (text) <= bar.width + 2)
      vt_text_draw (cr, text, bar.x + bar.width / 2, bar.y - 2, 0.5, 1, scene->theme->faint_ink);
  }
}

static void
draw_band (const VtScene *scene, cairo_t *cr, const VtLayer *layer)
{
  for (gsize start = 0, end; start < layer->n; start = MAX (end, start + 1)) {
    for (end = start; end < layer->n && (end == start || !layer->gaps || !layer->gaps[end]); end++) {
      double x = vt_scene_x (scene, layer->x[end]), y = vt_scene_y (scene, layer->high[end]);
      if (isnan (x + y + vt_scene_y (scene, layer->low[end])))
        break;
      (end > start ? cairo_line_to : cairo_move_to) (cr, x, y);
    }
    for (gsize i = end; i > start; i--)
      cairo_line_to (cr, vt_scene_x (scene, layer->x[i - 1]), vt_scene_y (scene, layer->low[i - 1]));
  }
  vt_set_colour (cr, vt_theme_colour (scene->theme, layer->colour), 0.25);
  cairo_fill (cr);
}

/* Draws the selected spectra, or else the rest. */
static void
draw_spectra (const VtScene *scene, cairo_t *cr, const VtLayer *layer, const VtDrawing *drawing,
              gboolean selected, gboolean dimmed)
{
  g_autofree VtPen *pens = g_new0 (VtPen, layer->n);
  gsize count = 0;
  for (gsize i = 0; i < layer->n; i++)
    count += is_selected (layer, i, drawing) == selected;
  double alpha = CLAMP (2.2 / pow ((double) count, 0.25), 0.3, 1);
  double width = selected ? (count <= 12 ? 2.2 : 1.3) : (count <= 12 ? 1.5 : 1);
  if (!selected && dimmed && layer->samples)
    alpha *= 0.3;
  for (gsize i = 0; i < layer->n; i++)
    if (is_selected (layer, i, drawing) == selected)
      pens[i] = (VtPen){ vt_scene_item_colour (scene, layer, i), alpha, width };

  if (count > MOST_PATH_SPECTRA || count * layer->values->cols > MOST_PATH_POINTS) {
    vt_raster_spectra (scene, cr, layer, pens, drawing);
    return;
  }
  for (gsize i = 0; i < layer->n && vt_drawing_goes_on (drawing); i++) {
    if (pens[i].alpha == 0)
      continue;
    vt_path_line (scene, cr, layer->x, vt_matrix_row (layer->values, i), layer->gaps, layer->values->cols);
    vt_stroke (cr, pens[i].colour, alpha, width, layer->dashed);
  }
}

static void
draw_cell_texts (const VtScene *scene, cairo_t *cr, const VtLayer *layer)
{
  const VtFigure *figure = scene->figure;
  gsize columns = layer->values->cols;
  for (gsize i = 0; i < layer->n * columns; i++) {
    VtLimits across = vt_map_cell (&figure->x, layer->x, columns, i % columns);
    VtLimits down = vt_map_cell (&figure->y, layer->y, layer->n, i / columns);
    double x = vt_scene_x (scene, layer->x[i % columns]), y = vt_scene_y (scene, layer->y[i / columns]);
    double width = fabs (vt_scene_place_x (scene, across.high) - vt_scene_place_x (scene, across.low));
    double height = fabs (vt_scene_place_y (scene, down.high) - vt_scene_place_y (scene, down.low));
    if (!layer->texts[i] || !(fmin (width, height) >= 12) || !vt_rect_contains (scene->area, x, y))
      continue;
    g_autoptr (VtText) text =
        vt_text_new (layer->texts[i], (VtTextStyle){ CLAMP (fmin (width, height) / 4, 9, 16) });
    double value = layer->values->data[i];
    VtColour ground = isfinite (value) ? vt_theme_ramp (scene->theme, &figure->key, TRUE,
                                                        vt_scene_key_fraction (scene, value))
                                       : scene->theme->paper;
    if (vt_text_width (text) <= width && vt_text_height (text) <= height)
      vt_text_draw (cr, text, x, y, 0.5, 0.5, vt_colour_for_text_on (ground));
  }
}

static gboolean
shows_selection (const VtFigure *figure, const VtDrawing *drawing)
{
  for (guint i = 0; drawing->selected && i < figure->layers->len; i++)
    for (gsize j = 0; j < vt_figure_layer (figure, i)->n; j++)
      if (is_selected (vt_figure_layer (figure, i), j, drawing))
        return TRUE;
  return FALSE;
}

void
vt_scene_draw_data (const VtScene *scene, cairo_t *cr, const VtDrawing *drawing)
{
  const VtFigure *figure = scene->figure;
  gboolean dimmed = shows_selection (figure, drawing);
  cairo_save (cr);
  vt_scene_clip (scene, cr);
  for (int selected = FALSE; selected <= dimmed; selected++) {
    for (guint i = 0; i < figure->layers->len; i++) {
      const VtLayer *layer = vt_figure_layer (figure, i);
      if (layer->kind == VT_LAYER_POINTS)
        draw_points (scene, cr, layer, drawing, selected, dimmed);
      else if (layer->kind == VT_LAYER_SPECTRA)
        draw_spectra (scene, cr, layer, drawing, selected, dimmed);
      else if (selected)
        continue;
      else if (layer->kind == VT_LAYER_LINE)
        draw_line (scene, cr, layer);
      else if (layer->kind == VT_LAYER_BARS || layer->kind == VT_LAYER_BINS)
        draw_bars (scene, cr, layer);
      else if (layer->kind == VT_LAYER_BAND)
        draw_band (scene, cr, layer);
      else if (layer->kind == VT_LAYER_MAP)
        vt_raster_map (scene, cr, layer, drawing);
      if (layer->kind == VT_LAYER_MAP && layer->texts)
        draw_cell_texts (scene, cr, layer);
    }
  }
  cairo_restore (cr);
}
