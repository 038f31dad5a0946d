#include "support/learning-steps.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "methods/diagnostic.h"
#include "methods/tuning.h"
#include "numeric/linalg.h"

#define KEPT_BANDS 8

static gboolean
learn_best_bands (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  const VtMatrix *x = training->spectra->x, *y = training->y;
  gsize n_times = training->spectra->n_times, kept = MIN (KEPT_BANDS, x->cols), best[KEPT_BANDS];
  g_autoptr (VtMatrix) strength = vt_matrix_new (1, x->cols);
  for (gsize j = 0; j < x->cols; j++) {
    double r = gsl_stats_correlation (x->data + j, n_times * x->cols, y->data, y->cols, y->rows);
    strength->data[j] = isfinite (r) ? fabs (r) : 0;
  }
  gsl_sort_largest_index (best, kept, strength->data, 1, x->cols);
  VtMatrix *marks = vt_arrays_add_matrix (fit->state, "kept", 1, x->cols);
  for (gsize k = 0; k < kept; k++)
    marks->data[best[k]] = 1;
  vt_fit_chose (fit, "bands", (double) kept);
  if (fit->diagnostics)
    vt_diagnostic_bands (fit->diagnostics, "Strength", "r", training->spectra->axis, strength);
  return TRUE;
}

static VtSpectra *
apply_best_bands (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                  GError **error)
{
  const double *marks = vt_arrays_need_vector (state, "kept", spectra->x->cols, error);
  if (!marks)
    return NULL;
  g_autofree guint *bands = g_new (guint, spectra->x->cols);
  gsize count = 0;
  for (guint j = 0; j < spectra->x->cols; j++)
    if (marks[j] != 0)
      bands[count++] = j;
  g_autoptr (VtAxis) axis = vt_axis_pick (spectra->axis, bands, count);
  g_autoptr (VtMatrix) x = vt_matrix_pick_cols (spectra->x, bands, count);
  return vt_spectra_derive (spectra, axis, x);
}

const VtMethod vt_test_step_best_bands = {
  .id = "best-bands",
  .label = "Best bands",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_TARGET,
  .learn = learn_best_bands,
  .apply = apply_best_bands,
};

static gboolean
learn_noise (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  const VtSpectra *spectra = training->spectra;
  double *sd = vt_arrays_add_matrix (fit->state, "sd", 1, spectra->x->cols)->data, freedom = 0;
  for (gsize row = 0; spectra->replicates && row < spectra->x->rows; row++) {
    gsize count = vt_replicates_count (spectra->replicates, row);
    freedom += (double) count - 1;
    for (gsize j = 0; j < spectra->x->cols; j++) {
      g_autofree double *values = g_new (double, count);
      for (gsize scan = 0; scan < count; scan++)
        values[scan] = vt_replicates_scan (spectra->replicates, row, scan)[j];
      sd[j] += gsl_stats_tss (values, 1, count);
    }
  }
  for (gsize j = 0; j < spectra->x->cols; j++)
    sd[j] = sd[j] > 0 ? sqrt (sd[j] / freedom) : 1;
  return TRUE;
}

static VtSpectra *
apply_noise (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run, GError **error)
{
  const double *sd = vt_arrays_need_vector (state, "sd", spectra->x->cols, error);
  if (!sd)
    return NULL;
  g_autofree double *zeros = g_new0 (double, spectra->x->cols);
  g_autoptr (VtMatrix) x = vt_matrix_standardise (spectra->x, zeros, sd);
  return vt_spectra_derive (spectra, NULL, x);
}

const VtMethod vt_test_step_noise_weights = {
  .id = "noise-weights",
  .label = "Noise weights",
  .kind = VT_METHOD_STEP,
  .flags = VT_READS_SCANS,
  .learn = learn_noise,
  .apply = apply_noise,
};
