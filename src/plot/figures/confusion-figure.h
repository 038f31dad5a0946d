/* A confusion matrix, for a result and for a check. */
#pragma once

#include "plot/figure.h"

/* Sets the axes and the key too. `confusion` holds counts, with a row per true class. */
void vt_figure_add_confusion (VtFigure *figure, const char *target, char *const *labels,
                              const VtMatrix *confusion);
