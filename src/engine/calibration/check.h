/* Validating a calibration on lab values that arrived after the predictions, and correcting it. */
#pragma once

#include "engine/calibration/prediction.h"

/* A test is called significant below this. */
#define VT_CHECK_LEVEL 0.05

/* The fewest lab values that give a slope, or a correction. */
#define VT_CHECK_MIN_SAMPLES 3

/* One target, over the samples that have both a prediction and a lab value, in the data's order. */
typedef struct {
  gsize output; /* among the calibration's */
  char *name, *unit;
  gboolean classes, simulated;
  gsize n;
  GStrv samples;
  double *predicted, *reference; /* for classes, indices; a class that was not trained on comes last */
  VtStats stats;
  gsize outside; /* how many had that verdict */
  gsize trained; /* how many have the ID of a training sample */

  /* Regression. NaN where the samples are too few. */
  double bias_t, bias_p;   /* against 0 */
  double slope_t, slope_p; /* of reference on predicted, against 1 */
  double intercept;
  double covered;       /* the share that lies in its interval */
  double sigma;         /* of the control chart: the calibration's held-out RMSE, or else this SEP */
  const char **signals; /* per sample: the control rule that it breaks, translated, or NULL */
} VtCheck;

static inline double
vt_check_error (const VtCheck *check, gsize sample)
{
  return check->predicted[sample] - check->reference[sample];
}

/* An array of VtCheck, one for each target that has lab values among the columns of the predicted data.
 * `prediction` is as vt_predict() gave it. */
GPtrArray *vt_checks_new (const VtCalibration *calibration, const VtPrediction *prediction, GError **error);

VtTable *vt_checks_summary (const GPtrArray *checks); /* a row per figure, and a column per target */
VtTable *vt_checks_errors (const GPtrArray *checks); /* sample, target, reference, predicted, error, signal */
char *vt_check_dup_finding (const VtCheck *check);   /* what the figures mean, in a few sentences */

typedef enum {
  VT_CORRECT_BIAS,
  VT_CORRECT_SLOPE, /* and the bias with it */
} VtCorrection;

/* The next version, in which the checked target is corrected. */
VtCalibration *vt_calibration_correct (const VtCalibration *calibration, const VtCheck *check,
                                       VtCorrection correction, GError **error);
