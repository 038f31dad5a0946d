/* Validating a calibration on lab values that arrived after the predictions, and correcting it. */
#pragma once

#include "engine/calibration/prediction.h"

/* A test is called significant below this. */
#define VT_CHECK_LEVEL 0.05

/* The fewest lab values that give a slope, or a correction. */
#define VT_CHECK_MIN_SAMPLES 3

/* The fewest from which a calibration is said to hold. Fewer can still show that it does not. */
#define VT_CHECK_ENOUGH_SAMPLES 10

typedef enum {
  VT_CHECK_HOLDS,
  VT_CHECK_FAILS,
  VT_CHECK_TOO_FEW,  /* nothing failed, but little could have */
  VT_CHECK_UNSTATED, /* nothing failed, but the calibration states neither an error nor an interval */
} VtCheckOutcome;

/* What is worse than chance explains. Any of them ends a calibration. */
typedef struct {
  gboolean bias, slope, scatter, coverage, accuracy;
} VtCheckFaults;

/* One target, over the samples that have both a prediction and a lab value, in the data's order. */
typedef struct {
  gsize output; /* among the calibration's */
  char *name, *unit;
  gboolean classes, simulated;
  gsize n;
  GStrv samples;
  double *predicted, *reference; /* for classes, indices; a class that was not trained on comes last */
  VtStats stats;
  VtStats stated; /* see vt_output_stated() */
  VtCheckOutcome outcome;
  VtCheckFaults faults;
  gsize outside;        /* how many had that verdict */
  const char *no_skill; /* see vt_output_skill_caution() */
  gsize trained;        /* how many have the ID of a training sample */
  gsize corrected;      /* and how many that of a sample behind the last correction */

  /* Classes; else NULL. Those that were not trained on share a last label, if there are any. */
  GStrv labels;
  VtMatrix *confusion; /* a row per lab class, and a column per predicted one */
  double accuracy_p;   /* of so many mistakes or more, given the stated accuracy */

  /* Regression. NaN where the samples are too few. */
  double bias_t, bias_p;   /* against 0 */
  double slope_t, slope_p; /* of reference on predicted, against 1 */
  double intercept;
  double scatter_f, scatter_limit, scatter_p; /* SEP² over the stated RMSE², one-sided */
  double *spreads;                            /* per sample: see VtEstimate */
  double covered;                             /* the share that lies in its interval */
  double sigma;                               /* of the control chart: the stated RMSE, or else this SEP */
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

/* check-columns.c. The column that is named like the output, or else the only one of its coal quantity, basis
 * and unit. May be NULL. */
const VtColumn *vt_calibration_find_column (const VtCalibration *calibration, const VtOutput *output,
                                            const VtDataset *dataset);

/* The first says why no target has a check. The second names the targets and samples that `checks` leave out.
 */
void vt_checks_fail_for_lack (const VtCalibration *calibration, const VtDataset *dataset, GError **error);
void vt_checks_warn_of_omissions (GPtrArray *checks, const VtCalibration *calibration,
                                  const VtDataset *dataset, VtRun *run);

/* Fails if the column's lab values are on another basis than the output's, or in another unit. */
gboolean vt_output_accepts_column (const VtOutput *output, const VtColumn *column, GError **error);

/* The index of the class that this text names, or else that of the closing NULL. */
gsize vt_labels_find (char **labels, const char *text);

/* Sets the faults and the outcome from the figures. vt_checks_new() has done so. */
void vt_check_judge (VtCheck *check, const VtOutput *output);

const char *vt_check_outcome_id (VtCheckOutcome outcome);    /* "holds", "fails", "too-few", "unstated" */
const char *vt_check_outcome_label (VtCheckOutcome outcome); /* a translated phrase */

/* A row per figure, and a column for each of `count` checks. */
VtTable *vt_checks_summary (const VtCheck *const *checks, gsize count);
VtTable *vt_checks_errors (const GPtrArray *checks); /* sample, target, reference, predicted, error, signal */
char *vt_check_dup_finding (const VtCheck *check); /* the outcome, its causes and what to do, in sentences */

/* From the least to the most. */
typedef enum {
  VT_CORRECT_NOTHING,
  VT_CORRECT_BIAS,
  VT_CORRECT_SLOPE, /* and the bias with it */
} VtCorrection;

/* Whether it can be made; the error says why not. */
gboolean vt_check_allows (const VtCheck *check, VtCorrection correction, GError **error);
VtCorrection vt_check_advice (const VtCheck *check); /* the one that its faults call for */

/* The figures to expect after an allowed correction: each sample is left out of it in turn. */
VtStats vt_check_stats_after (const VtCheck *check, VtCorrection correction);

/* The next version, with one correction per check, not all of them VT_CORRECT_NOTHING. */
VtCalibration *vt_calibration_correct (const VtCalibration *calibration, const GPtrArray *checks,
                                       const VtCorrection *corrections, GError **error);

/* What to add to this sample's value to undo the say that its own lab value had in the last correction. */
double vt_output_own_pull (const VtOutput *output, const char *sample);

/* For an output not yet shared: raises its margin to this, if that is more. */
void vt_output_widen (VtOutput *output, double margin);
