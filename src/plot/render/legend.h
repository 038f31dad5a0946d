/* What stands around the plot area: title, badge, legend, colour bar and caption. */
#pragma once

#include "plot/render/scene.h"

#define VT_COLOUR_BAR_END 26 /* from the plot area to the bar's far side */

/* Each returns the height that it takes, and only measures if `cr` is NULL. */
double vt_scene_draw_heading (const VtScene *scene, cairo_t *cr);
double vt_scene_draw_caption (const VtScene *scene, cairo_t *cr);

VtRect vt_scene_colour_bar (const VtScene *scene);
void vt_scene_draw_colour_bar (const VtScene *scene, cairo_t *cr);
