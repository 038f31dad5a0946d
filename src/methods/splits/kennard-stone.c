/* Kennard-Stone and SPXY: training samples picked to span the data. */
#include <math.h>

#include "methods/partition.h"
#include "numeric/linalg.h"
#include "numeric/maximin.h"

static const VtParam params[] = { VT_TEST_SHARE_PARAM, { 0 } };

/* The predictors as loaded, less any band that some sample lacks; process inputs scaled to 0..1. */
static VtMatrix *
predictor_points (const VtSpectra *spectra)
{
  VtMatrix flat = vt_spectra_flat (spectra);
  g_autofree double *low = g_memdup2 (flat.data, flat.cols * sizeof (double));
  g_autofree double *high = g_memdup2 (flat.data, flat.cols * sizeof (double));
  for (gsize i = 0; i < flat.rows; i++) {
    for (gsize j = 0; j < flat.cols; j++) {
      double value = vt_matrix_row (&flat, i)[j];
      /* One missing value makes the column's low NaN for good, and so all its points. */
      if (isnan (value) || value < low[j])
        low[j] = value;
      high[j] = MAX (high[j], value);
    }
  }
  g_autofree double *span = g_new (double, flat.cols);
  for (gsize j = 0; j < flat.cols; j++)
    span[j] = spectra->axis->names && high[j] > low[j] ? high[j] - low[j] : 1;
  VtMatrix *points = vt_matrix_standardise (&flat, low, span);
  for (gsize i = 0; i < points->rows * points->cols; i++)
    if (isnan (points->data[i]))
      points->data[i] = 0;
  return points;
}

/* The standardised targets; a missing one stands at the mean. */
static VtMatrix *
target_points (const VtMatrix *targets)
{
  VtMatrix *points = vt_matrix_new (targets->rows, targets->cols);
  for (gsize j = 0; j < targets->cols; j++) {
    g_autoptr (VtMatrix) present = vt_matrix_new (targets->rows, 1);
    present->rows = 0;
    for (gsize i = 0; i < targets->rows; i++)
      if (!isnan (vt_matrix_row (targets, i)[j]))
        present->data[present->rows++] = vt_matrix_row (targets, i)[j];
    double mean, sd;
    vt_column_moments (present, &mean, &sd);
    for (gsize i = 0; i < targets->rows; i++)
      if (!isnan (vt_matrix_row (targets, i)[j]))
        vt_matrix_row (points, i)[j] = (vt_matrix_row (targets, i)[j] - mean) / sd;
  }
  return points;
}

static VtPartition *
divide (const VtSpec *spec, const VtSplitInput *input, const VtMatrix *targets, const char *caveat,
        VtRun *run, GError **error)
{
  gsize n = input->spectra->n, n_test;
  g_autoptr (VtFolds) groups = vt_folds_by_group (n, input->groups);
  if (!vt_split_test_size (spec, n, &n_test, error) || !vt_split_check_folds (groups, error))
    return NULL;
  g_autoptr (VtMatrix) x = predictor_points (input->spectra);
  g_autoptr (VtMatrix) y = targets ? target_points (targets) : NULL;
  g_autofree gboolean *picked = vt_maximin_pick (x, y, input->groups, n - n_test, run, error);
  if (!picked)
    return NULL;
  VtPartition *partition = vt_partition_new (n, 1, 1);
  for (gsize i = 0; i < n; i++)
    partition->fold[i] = picked[i] ? VT_ALWAYS_TRAINS : 1;
  partition->caveat = g_strdup (caveat);
  return partition;
}

static VtPartition *
divide_kennard_stone (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  return divide (
      spec, input, NULL,
      _ ("Kennard–Stone leaves the easy interior of the data for testing, so new samples may do worse"), run,
      error);
}

const VtMethod vt_split_kennard_stone = {
  .id = "kennard-stone",
  .label = N_ ("Kennard–Stone"),
  .summary = N_ ("Trains on the samples whose spectra lie farthest apart."),
  .source = "Kennard and Stone 1969",
  .kind = VT_METHOD_SPLIT,
  .params = params,
  .divide = divide_kennard_stone,
};

static VtPartition *
divide_spxy (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  if (!input->targets) {
    vt_fail_with (error, VT_ERROR_USAGE, VT_REMEDY (VT_SETTING_TARGET), _ ("SPXY needs a target"));
    return NULL;
  }
  return divide (spec, input, input->targets,
                 _ ("SPXY reads the test samples’ targets and leaves the easy interior for testing, so new "
                    "samples may do worse"),
                 run, error);
}

const VtMethod vt_split_spxy = {
  .id = "spxy",
  .label = N_ ("SPXY"),
  .summary = N_ ("Trains on the samples that lie farthest apart in both spectra and targets."),
  .source = "Galvão et al. 2005",
  .kind = VT_METHOD_SPLIT,
  .params = params,
  .divide = divide_spxy,
};
