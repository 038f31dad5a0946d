#pragma once

#include "engine/calibration/prediction.h"
#include "plot/figure.h"

/* A batch by its samples' `verdicts`, on the first two scores of the training samples. The prediction is not
 * converted, and the calibration is no equation. */
VtFigure *vt_batch_figure (const VtCalibration *calibration, const VtPrediction *prediction,
                           const VtVerdict *verdicts);
