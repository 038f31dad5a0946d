/* The scans, before any step or model. */
#pragma once

#include "data/dataset.h"
#include "plot/figure.h"

/* The included scans, coloured by `column` unless that is NULL. NULL if there is nothing to draw. */
VtFigure *vt_scans_figure (const VtDataset *dataset, const VtColumn *column, gboolean with_excluded,
                           VtUnit shown);
