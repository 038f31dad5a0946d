#include "methods/models/elm.h"

const VtChoice vt_activation_choices[] = {
  { "sigmoid", N_ ("Sigmoid") },
  { "sine", N_ ("Sine") },
  { "hardlim", N_ ("Hard limit") },
  { 0 },
};

gboolean
vt_elm_head_fit (const VtSpec *spec, gboolean two_layers, const VtMatrix *features,
                 const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  VtElmSettings settings = { .hidden = vt_spec_count (spec, "hidden"),
                             .draws = vt_spec_count (spec, "draws"),
                             .activation = vt_spec_choice (spec, "activation"),
                             .two_layers = two_layers };
  if (vt_spec_has (spec, "ridge")) {
    settings.penalty = vt_spec_real (spec, "ridge");
    return vt_elm_fit (&settings, features, training->y, NULL, fit->state, run, error);
  }
  g_autoptr (VtRidgePath) path = vt_ridge_path_new (training->y, training->groups, error);
  if (!path || !vt_elm_fit (&settings, features, training->y, path, fit->state, run, error))
    return FALSE;
  vt_fit_chose_penalty (fit, training, path);
  return TRUE;
}

gboolean
vt_elm_head_predict (const VtSpec *spec, const VtArrays *state, const VtMatrix *features, VtMatrix *scores,
                     VtRun *run, GError **error)
{
  return vt_elm_predict (state, vt_spec_choice (spec, "activation"), features, scores, run, error);
}

gboolean
vt_elm_model_predict (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtMatrix *scores,
                      VtRun *run, GError **error)
{
  return vt_elm_head_predict (spec, state, spectra->x, scores, run, error);
}

static gboolean
fit_elm (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  return vt_elm_head_fit (spec, FALSE, training->spectra->x, training, fit, run, error);
}

static gboolean
fit_telm (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  return vt_elm_head_fit (spec, TRUE, training->spectra->x, training, fit, run, error);
}

static const VtParam params[] = { VT_ELM_PARAMS, { 0 } };

const VtMethod vt_model_elm = {
  .id = "elm",
  .label = N_ ("ELM"),
  .summary = N_ ("Extreme learning machine: a random hidden layer under a linear fit. Non-linear and quick."),
  .source = "Huang, Zhu and Siew 2006",
  .kind = VT_METHOD_MODEL,
  .flags = VT_SCALE_INPUTS | VT_SCALE_TARGET,
  .params = params,
  .quick = "hidden=12,draws=3",
  .fit = fit_elm,
  .predict = vt_elm_model_predict,
};

const VtMethod vt_model_telm = {
  .id = "telm",
  .label = N_ ("TELM"),
  .summary =
      N_ ("An extreme learning machine with a second hidden layer, which is computed from the targets."),
  .source = "Qu, Lang, Liang, Qin and Crisalle 2016",
  .kind = VT_METHOD_MODEL,
  .flags = VT_SCALE_INPUTS | VT_SCALE_TARGET,
  .params = params,
  .quick = "hidden=12,draws=3",
  .fit = fit_telm,
  .predict = vt_elm_model_predict,
};
