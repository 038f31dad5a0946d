#include "engine/validation/validate.h"

/* The memory that fits side by side may bring the program to: so many times the data, and some more. */
#define MOST_COPIES 3
#define SPARE_BYTES 50e6

/* A model for single spectra, given a series that no step folds, gets the folding step at its defaults. */
static void
fold_series (VtRecipe *recipe)
{
  VtMethodFlags flags = recipe->model->method->flags & VT_TAKES_SERIES;
  for (guint i = 0; i < recipe->steps->len; i++)
    flags |= ((const VtSpec *) recipe->steps->pdata[i])->method->flags & VT_FOLDS_SERIES;
  if (!flags)
    g_ptr_array_add (recipe->steps, vt_spec_new (vt_method_with_flag (VT_METHOD_STEP, VT_FOLDS_SERIES)));
}

/* Puts the columns' own spelling in place of what was typed. */
static gboolean
settle_targets (VtRecipe *recipe, const VtCohort *cohort, GError **error)
{
  g_autofree const char **targets = g_new0 (const char *, cohort->n_targets + 1);
  for (gsize t = 0; t < cohort->n_targets; t++)
    targets[t] = cohort->targets[t].name;
  g_autofree const char **logs = g_new0 (const char *, g_strv_length (recipe->log_targets) + 1);
  for (gsize t = 0; recipe->log_targets[t]; t++) {
    const VtColumn *column = vt_dataset_column (cohort->dataset, recipe->log_targets[t], error);
    if (!column)
      return FALSE;
    logs[t] = column->name;
  }
  vt_recipe_set_targets (recipe, targets, logs);
  return TRUE;
}

/* The baseline reads no spectra, and copying them for each fold of leave-one-out would be all its cost. */
static void
keep_one_band (VtTrial *trial)
{
  g_autoptr (VtSpectra) whole = trial->prepared;
  g_autoptr (VtAxis) axis = vt_axis_pick (whole->axis, (guint[]){ 0 }, 1);
  g_autoptr (VtMatrix) x = vt_matrix_pick_cols (whole->x, (guint[]){ 0 }, 1);
  trial->prepared = vt_spectra_derive (whole, axis, x);
}

VtTrial *
vt_trial_new (const VtCohort *cohort, const VtRecipe *recipe, VtRun *run, GError **error)
{
  g_autoptr (VtTrial) trial = g_new0 (VtTrial, 1);
  trial->cohort = vt_cohort_ref (cohort);
  trial->recipe = vt_recipe_copy (recipe);
  if (!settle_targets (trial->recipe, cohort, error))
    return NULL;
  if (cohort->spectra->n_times > 1)
    fold_series (trial->recipe);
  trial->steps_done = vt_steps_count_fixed (trial->recipe->steps);
  trial->prepared =
      vt_steps_learn (trial->recipe->steps, 0, trial->steps_done, cohort->spectra, NULL, run, error);
  if (!trial->prepared)
    return NULL;
  if ((recipe->model->method->flags & VT_BASELINE) && trial->steps_done == trial->recipe->steps->len)
    keep_one_band (trial);
  return g_steal_pointer (&trial);
}

void
vt_trial_free (VtTrial *trial)
{
  if (!trial)
    return;
  vt_cohort_unref (trial->cohort);
  vt_recipe_unref (trial->recipe);
  vt_spectra_unref (trial->prepared);
  g_free (trial);
}

/* A fit copies its rows, and squares their shorter side. */
gsize
vt_fits_at_once (const VtMatrix *x, guint copies)
{
  double values = (double) (x->rows * x->cols), side = (double) MIN (x->rows, x->cols);
  double room = (MOST_COPIES - (double) copies) * values + SPARE_BYTES / sizeof (double);
  return (gsize) MAX (1, room / (values + side * side + 1));
}

gsize
vt_trial_fits_at_once (const VtTrial *trial)
{
  return vt_fits_at_once (trial->prepared->x, trial->prepared->x == trial->cohort->spectra->x ? 1 : 2);
}

VtChain *
vt_trial_fit (const VtTrial *trial, gsize target, const guint *rows, gsize count, gboolean diagnose,
              VtRun *run, GError **error)
{
  const VtTarget *wanted = &trial->cohort->targets[target];
  g_autoptr (VtSpectra) training = vt_spectra_pick (trial->prepared, rows, count);
  g_autofree guint *groups = vt_cohort_groups (trial->cohort, rows, count);
  g_autofree double *values = g_new (double, count);
  for (gsize i = 0; i < count; i++)
    values[i] = wanted->values[rows[i]];
  VtChainPlan plan = { .steps = trial->recipe->steps,
                       .steps_done = trial->steps_done,
                       .model = trial->recipe->model,
                       .log_target =
                           g_strv_contains ((const char *const *) trial->recipe->log_targets, wanted->name),
                       .diagnose = diagnose };
  return vt_chain_fit (&plan, training,
                       &(VtTargetValues){ wanted->name, values, (const char *const *) wanted->labels },
                       groups, run, error);
}

static double
label_index (const VtTarget *target, const char *label)
{
  guint index = 0;
  while (!g_str_equal (target->labels[index], label))
    index++;
  return index;
}

gboolean
vt_trial_predict (const VtTrial *trial, gsize target, const VtChain *chain, const guint *rows, gsize count,
                  double *predicted, VtRun *run, GError **error)
{
  g_autoptr (VtSpectra) spectra = vt_spectra_pick (trial->prepared, rows, count);
  g_autoptr (VtMatrix) scores = vt_chain_predict (chain, spectra, trial->steps_done, run, error);
  for (gsize i = 0; scores && i < count; i++)
    predicted[rows[i]] = chain->labels ? label_index (&trial->cohort->targets[target],
                                                      chain->labels[vt_scores_best (scores, i)])
                                       : scores->data[i];
  return scores != NULL;
}
