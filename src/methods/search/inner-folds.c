#include "methods/search/inner-folds.h"

#include <math.h>
#include <string.h>

#include "methods/out-of-fold.h"
#include "methods/tuning.h"

/* Few samples rank noisily and fit quickly, so their folds are dealt several times. */
#define ROWS_TO_PREDICT 600
#define MOST_REPEATS 4

static GPtrArray *
deal_folds (const VtTraining *training, VtRun *run, GError **error)
{
  g_autoptr (GPtrArray) folds = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_folds_free);
  gsize repeats = CLAMP (ROWS_TO_PREDICT / training->spectra->n, 1, MOST_REPEATS);
  for (gsize repeat = 0; repeat < repeats; repeat++) {
    g_autoptr (VtRun) dealer = vt_run_child (run, repeat, 0);
    VtFolds *dealt = vt_tuning_folds (training, FALSE, dealer, error);
    if (!dealt)
      return NULL;
    g_ptr_array_add (folds, dealt);
  }
  return g_steal_pointer (&folds);
}

static gsize
folds_per_repeat (const VtInnerFolds *inner)
{
  return ((const VtFolds *) inner->folds->pdata[0])->k;
}

static guint
count_folds (const VtInnerFolds *inner)
{
  return (guint) (inner->folds->len * folds_per_repeat (inner));
}

/* One fold by itself, counted through all repeats. */
static VtFolds *
dup_fold (const VtInnerFolds *inner, gsize index)
{
  gsize k = folds_per_repeat (inner);
  return vt_folds_single (inner->folds->pdata[index / k], index % k);
}

/* All rows of `training` after the steps from `first` on, which learn from the fold's training rows alone. */
static VtSpectra *
run_steps_in_fold (const GPtrArray *steps, guint first, const VtTraining *training, const VtFolds *fold,
                   VtRun *run, GError **error)
{
  g_autoptr (VtArrays) states = vt_arrays_new ();
  guint learning_end = steps->len;
  while (learning_end > first && !((const VtSpec *) steps->pdata[learning_end - 1])->method->learn)
    learning_end--;
  if (learning_end > first) {
    g_auto (VtFoldRows) rows = vt_folds_rows (fold, 0);
    VtSampleSet samples = vt_training_samples (training);
    g_autoptr (VtTraining) part = vt_training_new (&samples, rows.train, rows.n_train);
    g_autoptr (VtSpectra) learned =
        vt_steps_learn (steps, first, learning_end, part, &(VtFit){ states }, run, error);
    if (!learned)
      return NULL;
  }
  return vt_steps_apply (steps, first, steps->len, states, training->spectra, run, error);
}

static gboolean
run_user_steps (gsize index, gpointer data, VtRun *run, GError **error)
{
  const VtInnerFolds *inner = data;
  g_autoptr (VtFolds) fold = dup_fold (inner, index);
  inner->per_fold->pdata[index] =
      run_steps_in_fold (inner->plan->steps, inner->plan->steps_done, inner->training, fold, run, error);
  return inner->per_fold->pdata[index] != NULL;
}

VtInnerFolds *
vt_inner_folds_new (const VtPlan *plan, const VtTraining *training, VtRun *run, GError **error)
{
  g_autoptr (VtInnerFolds) inner = g_new (VtInnerFolds, 1);
  *inner = (VtInnerFolds){ plan, training };
  g_autoptr (VtArrays) states = vt_arrays_new ();
  inner->processed = vt_steps_learn (plan->steps, plan->steps_done, plan->steps->len, training,
                                     &(VtFit){ states }, run, error);
  if (!inner->processed || !vt_model_check_input (plan->model, inner->processed, error))
    return NULL;
  inner->folds = deal_folds (training, run, error);
  if (!inner->folds)
    return NULL;
  if (vt_steps_count_fixed (plan->steps) == plan->steps->len)
    return g_steal_pointer (&inner);

  inner->per_fold = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_spectra_unref);
  g_ptr_array_set_size (inner->per_fold, (int) count_folds (inner));
  g_autoptr (VtRun) quiet = vt_run_child (run, 0, 0);
  vt_run_mute (quiet);
  if (!vt_run_parallel (quiet, count_folds (inner), run_user_steps, inner, error))
    return NULL;
  return g_steal_pointer (&inner);
}

void
vt_inner_folds_free (VtInnerFolds *inner)
{
  if (!inner)
    return;
  g_clear_pointer (&inner->folds, g_ptr_array_unref);
  vt_spectra_unref (inner->processed);
  g_clear_pointer (&inner->per_fold, g_ptr_array_unref);
  g_free (inner);
}

VtSharedSteps *
vt_shared_steps_new (const VtInnerFolds *inner, const GPtrArray *own_steps, VtRun *run, GError **error)
{
  g_autoptr (VtSharedSteps) shared = g_new0 (VtSharedSteps, 1);
  guint user_steps = inner->plan->steps->len;
  shared->steps = vt_specs_copy (inner->plan->steps);
  g_ptr_array_extend_and_steal (shared->steps, vt_specs_copy (own_steps));
  if (inner->per_fold) {
    shared->steps_done = user_steps;
    return g_steal_pointer (&shared);
  }
  shared->steps_done = vt_steps_count_fixed (shared->steps);
  shared->spectra =
      vt_steps_run (shared->steps, user_steps, shared->steps_done, inner->processed, run, error);
  return shared->spectra ? g_steal_pointer (&shared) : NULL;
}

void
vt_shared_steps_free (VtSharedSteps *shared)
{
  if (!shared)
    return;
  g_ptr_array_unref (shared->steps);
  vt_spectra_unref (shared->spectra);
  g_free (shared);
}

/* A model with no survey of its own has one setting, and is fitted like any recipe. */
static VtSurvey *
fit_in_each_fold (const VtInnerFolds *inner, const VtSharedSteps *shared, const VtSpec *model,
                  const VtTraining *training, VtRun *run, GError **error)
{
  g_autoptr (VtSurvey) survey = vt_survey_new (inner->folds, training);
  vt_survey_add (survey, model, NULL);
  VtPlan plan = { .steps = shared->steps, .steps_done = inner->plan->steps_done, .model = model };
  VtSampleSet samples = vt_training_samples (training);
  for (guint repeat = 0; repeat < inner->folds->len; repeat++) {
    g_autoptr (VtPartition) partition =
        vt_partition_from_folds (inner->folds->pdata[repeat], NULL, survey->n, NULL);
    g_autoptr (VtOutOfFold) outcome =
        vt_out_of_fold (&(VtFoldRequest){ &plan, &samples, partition }, run, error);
    if (!outcome)
      return NULL;
    memcpy (vt_survey_cell (survey, 0, repeat, 0), outcome->scores->data,
            survey->n * survey->outputs * sizeof (double));
  }
  return g_steal_pointer (&survey);
}

typedef struct {
  const VtInnerFolds *inner;
  const VtSharedSteps *shared;
  const VtSpec *model;
  const VtTraining *training;
  GPtrArray *parts; /* a VtSurvey per fold */
} SurveyByFold;

static gboolean
survey_one_fold (gsize index, gpointer data, VtRun *run, GError **error)
{
  const SurveyByFold *work = data;
  const VtSharedSteps *shared = work->shared;
  g_autoptr (GPtrArray) only_fold = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_folds_free);
  g_ptr_array_add (only_fold, dup_fold (work->inner, index));
  VtTraining training = *work->training;
  training.spectra = shared->spectra ? shared->spectra : work->inner->per_fold->pdata[index];
  g_autoptr (VtSpectra) spectra =
      run_steps_in_fold (shared->steps, shared->steps_done, &training, only_fold->pdata[0], run, error);
  if (!spectra)
    return FALSE;
  training.spectra = spectra;
  work->parts->pdata[index] = vt_survey_model (work->model, &training, only_fold, run, error);
  return work->parts->pdata[index] != NULL;
}

/* A step may leave some fold too few bands for the last settings. Those are dropped in all. */
static VtSurvey *
join_surveys (const SurveyByFold *work)
{
  const VtSurvey *shortest = work->parts->pdata[0];
  for (guint f = 1; f < work->parts->len; f++) {
    const VtSurvey *part = work->parts->pdata[f];
    if (part->settings->len < shortest->settings->len)
      shortest = part;
  }
  VtSurvey *whole = vt_survey_new (work->inner->folds, work->training);
  for (guint s = 0; s < shortest->settings->len; s++)
    vt_survey_add (whole, shortest->settings->pdata[s], NULL);

  for (guint f = 0; f < work->parts->len; f++) {
    const VtSurvey *part = work->parts->pdata[f];
    gsize repeat = f / folds_per_repeat (work->inner);
    g_auto (VtFoldRows) rows = vt_folds_rows (part->folds->pdata[0], 0);
    for (guint s = 0; s < whole->settings->len; s++)
      for (gsize i = 0; i < rows.n_test; i++)
        memcpy (vt_survey_cell (whole, s, repeat, rows.test[i]), vt_survey_cell (part, s, 0, rows.test[i]),
                whole->outputs * sizeof (double));
  }
  return whole;
}

static VtSurvey *
survey_candidate (const VtInnerFolds *inner, const VtSharedSteps *shared, const VtSpec *model,
                  VtTraining training, VtRun *run, GError **error)
{
  if (!model->method->survey)
    return fit_in_each_fold (inner, shared, model, &training, run, error);

  gboolean same_in_every_fold = shared->spectra && shared->steps_done == shared->steps->len;
  if (same_in_every_fold) {
    training.spectra = shared->spectra;
    return vt_survey_model (model, &training, inner->folds, run, error);
  }

  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_survey_free);
  g_ptr_array_set_size (parts, (int) count_folds (inner));
  SurveyByFold work = { inner, shared, model, &training, parts };
  gsize at_once = vt_fits_at_once (inner->processed->x, 2);
  if (!vt_run_parallel_at_most (run, parts->len, at_once, survey_one_fold, &work, error))
    return NULL;
  return join_surveys (&work);
}

VtSurvey *
vt_inner_folds_survey (const VtInnerFolds *inner, const VtSharedSteps *shared, const VtSpec *model,
                       gboolean log_target, VtRun *run, GError **error)
{
  g_autoptr (VtMatrix) y = vt_training_dup_target (inner->training, log_target, error);
  if (!y)
    return NULL;
  VtTraining training = *inner->training;
  training.y = y;
  VtSurvey *survey = survey_candidate (inner, shared, model, training, run, error);
  for (guint s = 0; survey && log_target && s < survey->predictions->len; s++) {
    VtMatrix *predictions = survey->predictions->pdata[s];
    for (gsize i = 0; i < predictions->rows; i++)
      predictions->data[i] = exp (predictions->data[i]);
  }
  return survey;
}
