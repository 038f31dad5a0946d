#include "numeric/forest.h"

#include <math.h>

#include "methods/diagnostic.h"
#include "methods/tuning.h"

static gsize
given_or_derived (const VtSpec *spec, const char *key, gsize derived, VtFit *fit)
{
  if (vt_spec_has (spec, key))
    return vt_spec_count (spec, key);
  vt_fit_chose (fit, key, (double) derived);
  return derived;
}

static gboolean
fit_forest (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  gsize p = training->spectra->x->cols;
  VtTreeProblem problem = { training->spectra->x, training->y->data, training->classes, training->n_classes };
  /* Breiman's defaults. */
  gsize mtry = training->classes ? (gsize) sqrt ((double) p) : p / 3;
  gsize min_node = training->classes ? 1 : 5;
  problem.mtry = given_or_derived (spec, "mtry", MAX (1, mtry), fit);
  problem.min_node = given_or_derived (spec, "min-node", min_node, fit);
  if (problem.mtry > p)
    vt_run_warn (run, _ ("mtry is %zu, more than the inputs, so it was lowered to %zu"), problem.mtry, p);

  g_autoptr (VtMatrix) importance = fit->diagnostics ? vt_matrix_new (1, p) : NULL;
  if (!vt_forest_fit (&problem, vt_spec_count (spec, "trees"), fit->state,
                      importance ? importance->data : NULL, run, error))
    return FALSE;
  if (importance)
    vt_diagnostic_bands (fit->diagnostics, _ ("Importance"), _ ("Share of the fall in impurity"),
                         training->spectra->axis, importance);
  return TRUE;
}

static gboolean
predict_forest (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtMatrix *scores,
                VtRun *run, GError **error)
{
  return vt_forest_predict (state, spectra->x, scores, run, error);
}

static const VtParam params[] = {
  { "trees", N_ ("Trees"), N_ ("More trees are steadier and slower, and never overfit"), VT_PARAM_INT,
    VT_PARAM_LOG, "500", 1, 20000, 10, 500 },
  { "mtry", N_ ("Inputs tried per split"),
    N_ ("If unset, a third of the inputs, or their square root for classes"), VT_PARAM_INT,
    VT_PARAM_LOG | VT_PARAM_ADVANCED, NULL, 1, VT_MAX_BANDS, 1, 100 },
  { "min-node", N_ ("Largest unsplit node"),
    N_ ("A node of this many rows or fewer is not split. If unset, 5, or 1 for classes"), VT_PARAM_INT,
    VT_PARAM_ADVANCED, NULL, 1, VT_MAX_SCANS, 1, 20 },
  { 0 },
};

const VtMethod vt_model_forest = {
  .id = "forest",
  .label = N_ ("Random forest"),
  .summary =
      N_ ("Many decision trees, averaged. Needs no tuning, but cannot predict beyond the trained range."),
  .source = "Breiman 2001",
  .kind = VT_METHOD_MODEL,
  .flags = VT_GIVES_SHARES,
  .params = params,
  .quick = "trees=20",
  .fit = fit_forest,
  .predict = predict_forest,
};
