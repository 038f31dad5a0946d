#pragma once

#include "engine/settling.h"
#include "plot/figure.h"

/* The readings, falling as the mud line does, and the line through `part` unless that is NULL. */
VtFigure *vt_settling_figure (const VtSettlingCurve *curve, const VtStraightPart *part);
