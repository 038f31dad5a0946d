/* Pictures of who trains and who is held out in one round of a split. */
#pragma once

#include "engine/explore/split-preview.h"
#include "plot/figure.h"

VtFigure *vt_split_scores_figure (const VtSplitPreview *preview, gsize round);
VtFigure *vt_split_target_figure (const VtSplitPreview *preview, gsize round); /* the first; NULL if none */
