/* Folds each sample's settling series into one spectrum. */
#include "methods/steps/time-weight.h"

typedef struct {
  const VtSpectra *series;
  const double *weights;
  VtMatrix *out;
} Fold;

VT_VECTORISED static void
fold_sample (gsize sample, gpointer data)
{
  const Fold *fold = data;
  double *out = vt_matrix_row (fold->out, sample);
  for (gsize t = 0; t < fold->series->n_times; t++) {
    const double *in = vt_matrix_row (fold->series->x, sample * fold->series->n_times + t);
    for (gsize j = 0; j < fold->out->cols; j++)
      out[j] += fold->weights[t] * in[j];
  }
}

static VtSpectra *
apply_time_weight (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                   GError **error)
{
  if (spectra->n_times == 1) {
    vt_run_warn_with (run, VT_REMEDY (VT_SETTING_TIME_COLUMN),
                      _ ("“time-weight” changes nothing, as each sample has one spectrum here. A series "
                         "needs a time column"));
    return vt_spectra_ref (spectra);
  }
  g_autofree double *weights = g_new (double, spectra->n_times);
  vt_time_weights (vt_spec_choice (spec, "method"), vt_spec_real (spec, "alpha"),
                   vt_spec_count (spec, "width"), spectra->n_times, weights);
  g_autoptr (VtMatrix) out = vt_matrix_new (spectra->n, spectra->x->cols);
  vt_run_loop (run, spectra->n, fold_sample, &(Fold){ spectra, weights, out });
  return vt_spectra_derive (spectra, NULL, out);
}

static const VtChoice weightings[] = { VT_WEIGHTING_CHOICES, { 0 } };

static const VtParam params[] = {
  { "method", N_ ("Weighting"), N_ ("Which spectra of the series count most"), VT_PARAM_CHOICE, 0, "itwf",
    .choices = weightings },
  VT_WEIGHTING_PARAMS (0),
  { 0 },
};

const VtMethod vt_step_time_weight = {
  .id = "time-weight",
  .label = N_ ("Time weighting"),
  .summary = N_ ("Folds each sample's settling series into one spectrum."),
  .source = "The tailings paper, equations 5 and 25 to 27",
  .kind = VT_METHOD_STEP,
  .flags = VT_FOLDS_SERIES,
  .params = params,
  .apply = apply_time_weight,
};
