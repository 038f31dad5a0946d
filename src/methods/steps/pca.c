/* Scores on the principal components of the training rows, in place of the bands. */
#include "numeric/pca.h"

#include <string.h>

#include "methods/steps/rows.h"

static gboolean
learn_pca (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  const VtMatrix *x = training->spectra->x;
  gsize wanted = vt_spec_count (spec, "components");
  g_autoptr (VtPca) pca = vt_pca_fit (x, wanted, run, error);
  if (!pca)
    return FALSE;
  if (pca->k == 0)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The training spectra are all the same, so “pca” finds no component"));
  if (pca->k < wanted)
    vt_run_warn (run,
                 _ ("“pca” keeps %zu of the %zu components asked for: the training spectra hold no more"),
                 pca->k, wanted);
  vt_pca_store (pca, fit->state);
  return TRUE;
}

static gboolean
score_row (const double *in, double *out, gconstpointer data)
{
  const VtPca *pca = data;
  g_autoptr (VtMatrix) scores = vt_pca_scores (pca, &(VtMatrix){ 1, pca->mean->cols, (double *) in });
  memcpy (out, scores->data, pca->k * sizeof (double));
  return TRUE;
}

static VtSpectra *
apply_pca (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run, GError **error)
{
  g_autoptr (VtPca) pca = vt_pca_load (state, spectra->x->cols, error);
  if (!pca || pca->k == 0) {
    vt_arrays_damaged ("loadings", error);
    return NULL;
  }
  /* One missing band would spoil every score, and nothing later could name it. */
  if (!vt_spectra_check_complete (spectra, error))
    return NULL;
  g_auto (GStrv) names = g_new0 (char *, pca->k + 1);
  for (gsize k = 0; k < pca->k; k++)
    names[k] = g_strdup_printf ("PC%zu", k + 1);
  g_autoptr (VtAxis) axis = vt_axis_new_named ((const char *const *) names);
  axis->quantity = VT_QUANTITY_PROCESSED;
  return vt_map_rows (spec, spectra, axis, score_row, pca, run, error);
}

static const VtParam params[] = {
  { "components", N_ ("Components"), N_ ("The number of scores to keep"), VT_PARAM_INT, 0, "7", 1, 1000, 2,
    30 },
  { 0 },
};

const VtMethod vt_step_pca = {
  .id = "pca",
  .label = N_ ("PCA"),
  .summary = N_ ("Replaces the bands by scores on the principal components of the training samples."),
  .kind = VT_METHOD_STEP,
  .params = params,
  .learn = learn_pca,
  .apply = apply_pca,
};
