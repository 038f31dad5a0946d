#include "plot/figures/settling-figure.h"

#include "base/number.h"

VtFigure *
vt_settling_figure (const VtSettlingCurve *curve, const VtStraightPart *part)
{
  VtFigure *figure = vt_figure_new (_ ("Settling curve"), _ ("Time (s)"), _ ("Descent of the mud line (mm)"));
  figure->y.reversed = TRUE;
  VtLayer readings = { VT_LAYER_POINTS, _ ("Readings"),   .hollow = TRUE,
                       .n = curve->n,   .x = curve->time, .y = curve->descent };
  if (!part) {
    vt_figure_add (figure, &readings);
    return figure;
  }
  double ends[] = { curve->time[part->first], curve->time[part->last] };
  double line[] = { part->intercept + part->slope * ends[0], part->intercept + part->slope * ends[1] };
  const char *label = vt_figure_printf (figure, _ ("%s cm/min"), VT_ROUNDED (vt_settling_velocity (part), 4));
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_SPANS, .n = 1, .low = &ends[0], .high = &ends[1] });
  vt_figure_add (figure, &readings);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, _ ("Straight part"), .n = part->last - part->first + 1,
                                     .x = curve->time + part->first, .y = curve->descent + part->first });
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, label, 1, .n = 2, .x = ends, .y = line });
  return figure;
}
