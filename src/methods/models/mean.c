/* The baseline: the training mean, or each class's share of the training samples. */
#include <string.h>

#include "methods/spec.h"
#include "numeric/linalg.h"

static gboolean
fit_mean (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  vt_column_moments (training->y, vt_arrays_add_matrix (fit->state, "mean", 1, training->y->cols)->data,
                     NULL);
  return TRUE;
}

static gboolean
predict_mean (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtMatrix *scores,
              VtRun *run, GError **error)
{
  const double *mean = vt_arrays_need_vector (state, "mean", scores->cols, error);
  if (!mean)
    return FALSE;
  for (gsize i = 0; i < scores->rows; i++)
    memcpy (vt_matrix_row (scores, i), mean, scores->cols * sizeof (double));
  return TRUE;
}

const VtMethod vt_model_mean = {
  .id = "mean",
  .label = N_ ("Mean baseline"),
  .summary = N_ ("Predicts the training mean or the commonest class. A useful model must beat it."),
  .kind = VT_METHOD_MODEL,
  .flags = VT_BASELINE | VT_TAKES_MISSING | VT_TAKES_SERIES | VT_GIVES_SHARES,
  .fit = fit_mean,
  .predict = predict_mean,
};
