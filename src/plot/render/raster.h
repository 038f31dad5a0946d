/* Layers with more data than pixels, drawn straight into an image of the plot area. */
#pragma once

#include "plot/render/render.h"

typedef struct {
  VtColour colour;
  double alpha, width; /* an alpha of 0 leaves the line out */
} VtPen;

/* Draws each row with its own pen. */
void vt_raster_spectra (const VtScene *scene, cairo_t *cr, const VtLayer *layer, const VtPen *pens,
                        const VtDrawing *drawing);
void vt_raster_map (const VtScene *scene, cairo_t *cr, const VtLayer *layer, const VtDrawing *drawing);

/* The cell of a map that shows in the pixel at (x, y), or FALSE if there is none. */
gboolean vt_raster_map_cell (const VtScene *scene, const VtLayer *layer, double x, double y, gsize *row,
                             gsize *column);
