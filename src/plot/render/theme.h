/* The colours and markers of plots, on light and on dark paper. */
#pragma once

#include <cairo.h>

#include "plot/figure.h"

#define VT_N_SERIES_COLOURS 8

typedef guint32 VtColour; /* 0xRRGGBB */

typedef struct {
  VtColour paper, ink, faint_ink, muted, grid, alert;
  VtColour series[VT_N_SERIES_COLOURS];
  double ramp_from, ramp_to; /* the part of the ramp that stands out from the paper */
} VtTheme;

const VtTheme *vt_theme (gboolean dark);

VtColour vt_theme_colour (const VtTheme *theme, int colour); /* of a layer */

/* For a fraction of the key's span. Lines and points use only the colours that stand out. */
VtColour vt_theme_ramp (const VtTheme *theme, const VtKey *key, gboolean for_map, double fraction);

VtColour vt_colour_mix (VtColour from, VtColour to, double fraction);
VtColour vt_colour_for_text_on (VtColour ground);
void vt_set_colour (cairo_t *cr, VtColour colour, double alpha);

/* Adds the outline of a series' marker, or of a box with round corners, to the path. */
void vt_path_marker (cairo_t *cr, int series, double x, double y, double radius);
void vt_path_rounded (cairo_t *cr, double x, double y, double width, double height, double radius);
