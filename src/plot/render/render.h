/* The one renderer, for the window and for files. Draw a laid-out scene in three passes: frame, data and
 * notes. Each is safe on any thread, and none paints a background. */
#pragma once

#include "base/run.h"
#include "plot/render/scene.h"

/* Axes, grid, labels, legend, colour bar and caption. */
void vt_scene_draw_frame (const VtScene *scene, cairo_t *cr);

typedef struct {
  double density;       /* image pixels per unit, for layers that are too large to draw as paths */
  GHashTable *selected; /* the set of sample IDs to stress; may be NULL */
  const VtRun *run;     /* to stop early; may be NULL */
} VtDrawing;

static inline gboolean
vt_drawing_goes_on (const VtDrawing *drawing)
{
  return !drawing->run || vt_run_check (drawing->run, NULL);
}

/* Lines, points, bars, bands, spectra and maps: the part worth caching. */
void vt_scene_draw_data (const VtScene *scene, cairo_t *cr, const VtDrawing *drawing);

/* Contours, rules, spans, marks and the 1:1 line. */
void vt_scene_draw_notes (const VtScene *scene, cairo_t *cr);

/* Whether its data take too long to draw between two frames. */
gboolean vt_figure_is_heavy (const VtFigure *figure);

/* Shared by the passes. */
void vt_scene_draw_contours (const VtScene *scene, cairo_t *cr, const VtLayer *layer);
void vt_scene_clip (const VtScene *scene, cairo_t *cr);
void vt_stroke (cairo_t *cr, VtColour colour, double alpha, double width, gboolean dashed);
void vt_draw_marker (const VtScene *scene, cairo_t *cr, int series, VtColour colour, gboolean hollow,
                     double x, double y, double radius, double alpha);
void vt_path_line (const VtScene *scene, cairo_t *cr, const double *x, const double *y, const guint8 *gaps,
                   gsize n);
double vt_layer_fill_alpha (const VtLayer *layer);
gboolean vt_line_has_markers (const VtFigure *figure, const VtLayer *layer);
