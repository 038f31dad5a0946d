/* Figures of a calibration at work. */
#pragma once

#include "engine/calibration/check.h"
#include "engine/calibration/what-if.h"
#include "plot/figure.h"

int vt_verdict_colour (VtVerdict verdict);

/* The chosen samples' scans over the range of the training data. Process inputs are scaled to their trained
 * ranges. `prediction` may be NULL, for the range alone. Many are coloured by `verdicts`, one per sample. */
VtFigure *vt_prediction_figure (const VtCalibration *calibration, const VtPrediction *prediction,
                                const VtVerdict *verdicts, const guint *samples, gsize count);

/* The errors in order, with warning and action limits; for classes, the confusion matrix. */
VtFigure *vt_check_figure (const VtCheck *check);

/* One target of the prediction of a vt_what_if_grid(), with a ring at `setting`. */
VtFigure *vt_what_if_figure (const VtCalibration *calibration, const VtPrediction *prediction,
                             const VtMatrix *grid, const double *setting, gsize target, gsize across,
                             gsize up);
