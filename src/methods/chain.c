#include "methods/chain.h"

#include <math.h>

#include "numeric/linalg.h"

char *
vt_plan_describe (const VtPlan *plan, char *(*spell) (const VtSpec *spec))
{
  g_autoptr (GPtrArray) methods = vt_specs_copy (plan->steps);
  g_ptr_array_add (methods, vt_spec_ref (plan->model));
  g_autofree char *text = vt_specs_describe (methods, spell);
  if (plan->log_target)
    return g_strdup_printf ("%s · %s", text, _ ("Target on a log scale"));
  return g_steal_pointer (&text);
}

char *
vt_chain_dup_label (const VtChain *chain)
{
  VtPlan plan = { .steps = chain->steps, .model = chain->model, .log_target = chain->log_target };
  return vt_plan_describe (&plan, vt_spec_to_label);
}

VtChain *
vt_chain_ref (const VtChain *chain)
{
  return g_atomic_rc_box_acquire ((VtChain *) chain);
}

static void
clear_chain (gpointer data)
{
  VtChain *chain = data;
  g_clear_pointer (&chain->steps, g_ptr_array_unref);
  vt_spec_unref (chain->model);
  g_strfreev (chain->labels);
  vt_arrays_unref (chain->step_states);
  vt_arrays_unref (chain->scaling);
  vt_arrays_unref (chain->state);
  vt_arrays_unref (chain->chosen);
  vt_arrays_unref (chain->diagnostics);
}

void
vt_chain_unref (VtChain *chain)
{
  if (chain)
    g_atomic_rc_box_release_full (chain, clear_chain);
}

static VtMatrix *
scale_target (VtChain *chain, const VtTraining *training)
{
  if (training->labels || !(chain->model->method->flags & VT_SCALE_TARGET))
    return vt_matrix_ref (training->y);
  double mean, sd;
  vt_column_moments (training->y, &mean, &sd);
  vt_arrays_set_number (chain->scaling, "target-mean", mean);
  vt_arrays_set_number (chain->scaling, "target-sd", sd);
  return vt_matrix_standardise (training->y, &mean, &sd);
}

static VtSpectra *
scale_inputs (const VtChain *chain, const VtSpectra *spectra, GError **error)
{
  if (!(chain->model->method->flags & VT_SCALE_INPUTS))
    return vt_spectra_ref (spectra);
  const double *mean = vt_arrays_need_vector (chain->scaling, "input-mean", spectra->x->cols, error);
  const double *sd = vt_arrays_need_vector (chain->scaling, "input-sd", spectra->x->cols, error);
  if (!mean || !sd)
    return NULL;
  g_autoptr (VtMatrix) x = vt_matrix_standardise (spectra->x, mean, sd);
  return vt_spectra_derive (spectra, NULL, x);
}

gboolean
vt_model_check_input (const VtSpec *model, const VtSpectra *spectra, GError **error)
{
  if (spectra->n_times > 1 && !(model->method->flags & VT_TAKES_SERIES))
    return vt_fail (error, VT_ERROR_DATA, _ ("“%s” takes one spectrum per sample, not a series"),
                    model->method->id);
  return vt_method_check_input (model, spectra, error);
}

static gboolean
check_model (const VtMethod *method, const VtTraining *training, GError **error)
{
  gsize n = training->spectra->n;
  if (method->max_samples && n > method->max_samples)
    return vt_fail (error, VT_ERROR_LIMIT, _ ("“%s” takes at most %zu training samples, and there are %zu"),
                    method->id, method->max_samples, n);
  if (training->labels && (method->flags & VT_REGRESSION_ONLY))
    return vt_fail (error, VT_ERROR_DATA, _ ("“%s” predicts numbers only, and “%s” holds classes"),
                    method->id, training->target);
  return TRUE;
}

static VtSpectra *
learn_inputs (VtChain *chain, guint steps_done, const VtTraining *training, VtRun *run, GError **error)
{
  VtFit fit = { chain->step_states, chain->chosen, chain->diagnostics };
  g_autoptr (VtSpectra) processed =
      vt_steps_learn (chain->steps, steps_done, chain->steps->len, training, &fit, run, error);
  if (!processed || !vt_model_check_input (chain->model, processed, error))
    return NULL;
  if (chain->model->method->flags & VT_SCALE_INPUTS)
    vt_input_moments (processed->x,
                      vt_arrays_add_matrix (chain->scaling, "input-mean", 1, processed->x->cols)->data,
                      vt_arrays_add_matrix (chain->scaling, "input-sd", 1, processed->x->cols)->data);
  return scale_inputs (chain, processed, error);
}

static VtChain *
chain_new (const VtPlan *plan, const VtTraining *training)
{
  VtChain *chain = g_atomic_rc_box_new (VtChain);
  *chain = (VtChain){ .steps = vt_specs_copy (plan->steps),
                      .model = vt_spec_ref (plan->model),
                      .log_target = plan->log_target,
                      .labels = g_strdupv ((GStrv) training->labels),
                      .step_states = vt_arrays_new (),
                      .scaling = vt_arrays_new (),
                      .state = vt_arrays_new (),
                      .chosen = vt_arrays_new (),
                      .diagnostics = plan->diagnose ? vt_arrays_new () : NULL };
  return chain;
}

VtChain *
vt_chain_fit (const VtPlan *plan, const VtTraining *training, VtRun *run, GError **error)
{
  if (!check_model (plan->model->method, training, error))
    return NULL;
  g_autoptr (VtMatrix) y = vt_training_dup_target (training, plan->log_target, error);
  if (!y)
    return NULL;
  g_autoptr (VtChain) chain = chain_new (plan, training);
  VtTraining seen = *training;
  seen.y = y;
  g_autoptr (VtSpectra) inputs = learn_inputs (chain, plan->steps_done, &seen, run, error);
  if (!inputs)
    return NULL;

  g_autoptr (VtMatrix) scaled_y = scale_target (chain, &seen);
  seen.spectra = inputs;
  seen.y = scaled_y;
  VtFit fit = { chain->state, chain->chosen, chain->diagnostics };
  if (!chain->model->method->fit (chain->model, &seen, &fit, run, error) || !vt_run_check (run, error))
    return NULL;
  return g_steal_pointer (&chain);
}

static void
unscale_scores (const VtChain *chain, VtMatrix *scores)
{
  double mean = vt_arrays_number (chain->scaling, "target-mean", 0);
  double sd = vt_arrays_number (chain->scaling, "target-sd", 1);
  for (gsize i = 0; i < scores->rows * scores->cols; i++) {
    double value = scores->data[i] * sd + mean;
    scores->data[i] = chain->log_target ? exp (value) : value;
  }
}

VtMatrix *
vt_chain_predict (const VtChain *chain, const VtSpectra *spectra, guint steps_done, VtRun *run,
                  GError **error)
{
  g_autoptr (VtSpectra) processed =
      vt_steps_apply (chain->steps, steps_done, chain->steps->len, chain->step_states, spectra, run, error);
  if (!processed || !vt_model_check_input (chain->model, processed, error))
    return NULL;
  g_autoptr (VtSpectra) inputs = scale_inputs (chain, processed, error);
  g_autoptr (VtMatrix) scores = vt_matrix_new (spectra->n, chain->labels ? g_strv_length (chain->labels) : 1);
  if (!inputs || !chain->model->method->predict (chain->model, chain->state, inputs, scores, run, error))
    return NULL;
  unscale_scores (chain, scores);
  return g_steal_pointer (&scores);
}

VtArrays *
vt_chain_to_arrays (const VtChain *chain)
{
  g_auto (GStrv) steps = vt_specs_to_texts (chain->steps);
  g_autofree char *model = vt_spec_to_text (chain->model);
  VtArrays *arrays = vt_arrays_new ();
  vt_arrays_set_texts (arrays, "steps", (const char *const *) steps);
  vt_arrays_set_text (arrays, "model", model);
  vt_arrays_set_number (arrays, "log-target", chain->log_target);
  vt_arrays_set_texts (arrays, "labels", (const char *const *) chain->labels);
  vt_arrays_set_group (arrays, "chosen", chain->chosen);
  vt_arrays_set_group (arrays, "step-states", chain->step_states);
  vt_arrays_set_group (arrays, "scaling", chain->scaling);
  vt_arrays_set_group (arrays, "state", chain->state);
  return arrays;
}

VtChain *
vt_chain_from_arrays (const VtArrays *arrays, GError **error)
{
  const char *model = vt_arrays_need_text (arrays, "model", error);
  if (!model)
    return NULL;
  g_autoptr (VtChain) chain = g_atomic_rc_box_new0 (VtChain);
  chain->log_target = vt_arrays_number (arrays, "log-target", 0) != 0;
  chain->labels = g_strdupv ((GStrv) vt_arrays_texts (arrays, "labels"));
  chain->chosen = vt_arrays_copy (vt_arrays_group (arrays, "chosen"));
  chain->step_states = vt_arrays_copy (vt_arrays_group (arrays, "step-states"));
  chain->scaling = vt_arrays_copy (vt_arrays_group (arrays, "scaling"));
  chain->state = vt_arrays_copy (vt_arrays_group (arrays, "state"));
  if (chain->labels && g_strv_length (chain->labels) < 2) {
    vt_arrays_damaged ("labels", error);
    return NULL;
  }
  chain->steps = vt_specs_from_texts (VT_METHOD_STEP, vt_arrays_texts (arrays, "steps"), error);
  if (!chain->steps)
    return NULL;
  chain->model = vt_spec_parse (VT_METHOD_MODEL, model, error);
  if (!chain->model || chain->model->method->search) {
    vt_arrays_damaged ("model", error);
    return NULL;
  }
  return g_steal_pointer (&chain);
}
