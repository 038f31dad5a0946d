/* The lines, markers and fills that the data, the legend and the notes share. */
#include "plot/render/render.h"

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

/* A point with no neighbour, such as one LIBS line, still shows. */
static void
end_run (cairo_t *cr, gsize points)
{
  if (points == 1) {
    cairo_rel_move_to (cr, -2, 0);
    cairo_rel_line_to (cr, 4, 0);
  }
}

void
vt_path_line (const VtScene *scene, cairo_t *cr, const double *x, const double *y, const guint8 *gaps,
              gsize n)
{
  gsize run = 0;
  for (gsize i = 0; i < n; i++) {
    double px = vt_scene_x (scene, x[i]), py = vt_scene_y (scene, y[i]);
    gboolean missing = isnan (px + py);
    if (missing || (gaps && gaps[i])) {
      end_run (cr, run);
      run = 0;
    }
    if (missing)
      continue;
    if (run == 0)
      cairo_move_to (cr, px, py);
    else
      cairo_line_to (cr, px, py);
    run++;
  }
  end_run (cr, run);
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
    if (is_named_line (vt_figure_layer (figure, i)))
      named++;
  return is_named_line (layer) && named > 1;
}

double
vt_layer_fill_alpha (const VtLayer *layer)
{
  if (layer->hollow)
    return 0.15;
  if (layer->kind == VT_LAYER_BARS)
    return 1;
  /* Histograms overlap, and bands and spans lie behind or over other data. */
  return layer->kind == VT_LAYER_BINS ? 0.55 : 0.25;
}
