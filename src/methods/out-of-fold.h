/* Fitting a plan fold by fold, and predicting each sample from the fit that it was held out of. Validation,
 * intervals, sweeps and the search all get their held-out predictions here. */
#pragma once

#include "methods/partition.h"
#include "methods/predictor.h"

typedef struct {
  const VtPlan *plan;
  const VtSampleSet *samples; /* one with no value is left out */
  const VtPartition *partition;
  const char *label; /* of the work, for the status line; may be NULL */

  /* Make the final fit too, with its diagnostics: on the training part of a single hold-out split, and else
   * on all samples. */
  gboolean with_final;
} VtFoldRequest;

typedef struct {
  /* (repeats * n) x outputs, with a column per label of the samples. A class that a fold did not train on
   * scores 0 there. A hold-out split's training samples have their own fit's scores; those left out have NaN.
   */
  VtMatrix *scores;
  VtArrays *chosen;                    /* a list: the VtFit.chosen of each fit that had samples to predict */
  double fit_seconds, predict_seconds; /* the means over those fits */

  VtPredictor *final; /* NULL unless it was asked for */
  VtMatrix *fitted; /* n x outputs: its scores of the samples that it learned from, and NaN for the others */
} VtOutOfFold;

VtOutOfFold *vt_out_of_fold (const VtFoldRequest *request, VtRun *run, GError **error);
void vt_out_of_fold_free (VtOutOfFold *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtOutOfFold, vt_out_of_fold_free)

/* Such scores coded as the samples' values are, in a row per repeat: numbers, or the indices of labels. */
VtMatrix *vt_scores_to_values (const VtMatrix *scores, const VtSampleSet *samples);

/* How many fits on rows of `x` may run side by side, whatever the number of cores, while `copies` matrices of
 * its size are held anyway. */
gsize vt_fits_at_once (const VtMatrix *x, guint copies);
