#pragma once

#include "engine/explore/suspects.h"
#include "plot/figure.h"

/* Residual against leverage, for every value of one target that is trained on. NULL if it was not fitted. */
VtFigure *vt_suspects_figure (const VtSuspects *suspects, guint target);
