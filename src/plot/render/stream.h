/* PLplot, drawing on a cairo context in a scene's pixels. */
#pragma once

#include <plplot.h>

#include "plot/render/scene.h"

/* PLplot keeps its current stream in a global, so opening one waits until no other is open. Call PLplot
 * only between these two. */
void vt_stream_open (cairo_t *cr, double width, double height);
void vt_stream_close (cairo_t *cr);

/* Makes `box` the viewport, with the values of `x` from left to right and those of `y` from foot to top.
 * Either span may run backwards. */
void vt_stream_set_window (VtRect box, VtLimits x, VtLimits y);

/* Makes `box` the viewport, and the scene's pixels its coordinates. */
void vt_stream_set_pixel_window (VtRect box);

void vt_stream_set_colour (VtColour colour);
void vt_stream_set_text_size (double pixels);

/* In a pixel window: plain text, with the fraction `along` of its width at (x, y), turned anticlockwise. */
void vt_stream_put_text (const char *text, double x, double y, double angle, double along);
