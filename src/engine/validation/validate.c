#include "engine/validation/validate.h"

#include <math.h>

typedef struct {
  VtArrays *chosen; /* NULL if the fit had nothing to predict */
  double fit_seconds, predict_seconds;
} Record;

/* One target's fits. The final one comes first, so that its progress is what the window shows; under a
 * single hold-out split it is the only one. */
typedef struct {
  const VtTrial *trial;
  gsize target;
  VtResult *result;
  gboolean single;
  Record *records;
} Validation;

/* `sets` and `fold` pick the held-out rows; with no `sets`, every row that the partition uses trains. */
static VtFoldRows
find_rows (const VtResult *result, const int *sets, int fold)
{
  VtFoldRows rows = { .train = g_new (guint, result->n), .test = g_new (guint, result->n) };
  for (guint i = 0; i < result->n; i++) {
    if (isnan (result->target.values[i]) || result->partition->fold[i] == VT_LEFT_OUT)
      continue;
    if (sets && sets[i] == fold)
      rows.test[rows.n_test++] = i;
    else
      rows.train[rows.n_train++] = i;
  }
  return rows;
}

static gboolean
fit_final (const Validation *work, VtRun *run, GError **error)
{
  VtResult *result = work->result;
  g_auto (VtFoldRows) rows = find_rows (result, NULL, 0);
  result->chain = vt_trial_fit (work->trial, work->target, rows.train, rows.n_train, TRUE, run, error);
  return result->chain && vt_trial_predict (work->trial, work->target, result->chain, rows.train,
                                            rows.n_train, result->fitted->data, run, error);
}

static void
announce (const VtResult *result, gsize repeat, gsize fold, VtRun *run)
{
  const VtPartition *partition = result->partition;
  g_autofree char *label = g_strdup_printf (
      "%s · %s", result->recipe->name ? result->recipe->name : _ (result->recipe->model->method->label),
      result->target.name);
  if (partition->folds > 1)
    vt_run_say (run, _ ("%s, fold %zu of %zu"), label, repeat * partition->folds + fold,
                partition->repeats * partition->folds);
  else if (partition->repeats > 1)
    vt_run_say (run, _ ("%s, repeat %zu of %zu"), label, repeat + 1, partition->repeats);
  else
    vt_run_say (run, "%s", label);
}

static double
seconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

static gboolean
fit_item (gsize index, gpointer data, VtRun *run, GError **error)
{
  const Validation *work = data;
  VtResult *result = work->result;
  if (!work->single && index-- == 0) {
    announce (result, 0, 1, run);
    return fit_final (work, run, error);
  }
  gsize repeat = index / result->partition->folds, fold = index % result->partition->folds + 1;
  g_auto (VtFoldRows) rows = find_rows (result, vt_partition_repeat (result->partition, repeat), (int) fold);
  if (rows.n_test == 0)
    return TRUE;
  announce (result, repeat, fold, run);

  Record *record = &work->records[index];
  double *predicted = vt_matrix_row (result->predicted, repeat);
  gint64 start = g_get_monotonic_time ();
  g_autoptr (VtChain) chain =
      vt_trial_fit (work->trial, work->target, rows.train, rows.n_train, work->single, run, error);
  record->fit_seconds = seconds_since (start);
  start = g_get_monotonic_time ();
  if (!chain ||
      !vt_trial_predict (work->trial, work->target, chain, rows.test, rows.n_test, predicted, run, error))
    return FALSE;
  record->predict_seconds = seconds_since (start);
  record->chosen = vt_arrays_ref (chain->chosen);

  if (result->partition->folds == 1 &&
      !vt_trial_predict (work->trial, work->target, chain, rows.train, rows.n_train, predicted, run, error))
    return FALSE;
  for (gsize i = 0; work->single && i < rows.n_train; i++)
    result->fitted->data[rows.train[i]] = predicted[rows.train[i]];
  if (work->single)
    result->chain = g_steal_pointer (&chain);
  return TRUE;
}

static VtMatrix *
missing_matrix (gsize rows, gsize cols)
{
  VtMatrix *matrix = vt_matrix_new (rows, cols);
  for (gsize i = 0; i < rows * cols; i++)
    matrix->data[i] = NAN;
  return matrix;
}

static VtResult *
begin_result (const VtTrial *trial, const VtTarget *target, const VtPartition *partition)
{
  const VtCohort *cohort = trial->cohort;
  VtResult *result = vt_result_new ();
  result->recipe = vt_recipe_ref (trial->recipe);
  result->simulated = cohort->dataset->simulated;
  result->target =
      (VtTarget){ g_strdup (target->name), g_strdup (target->unit), target->basis,
                  g_memdup2 (target->values, cohort->n * sizeof (double)), g_strdupv (target->labels) };
  result->n = cohort->n;
  result->samples = g_new0 (char *, cohort->n + 1);
  for (gsize i = 0; i < cohort->n; i++)
    result->samples[i] = g_strdup (cohort->spectra->names->pdata[i]);
  result->partition = vt_partition_ref (partition);
  result->predicted = missing_matrix (partition->repeats, cohort->n);
  result->fitted = missing_matrix (1, cohort->n);
  result->chosen = vt_arrays_new ();
  return result;
}

static void
review_classes (const VtPartition *partition, const VtTarget *target, VtRun *run)
{
  guint k = g_strv_length (target->labels), lone_groups = 0;
  for (guint c = 0; c < k; c++) {
    gsize members = 0, in_first_group = 0, first = 0;
    for (gsize i = 0; i < partition->n; i++) {
      if (target->values[i] == c && members++ == 0)
        first = i;
      in_first_group += target->values[i] == c && partition->groups[i] == partition->groups[first];
    }
    if (members == 1)
      vt_run_warn (run,
                   _ ("The class “%s” of “%s” has a single sample, so it cannot be both learned and tested"),
                   target->labels[c], target->name);
    lone_groups += members > 1 && in_first_group == members;
  }
  if (lone_groups == k)
    vt_run_warn (
        run,
        _ ("Each class of “%s” is a single group, so no figure here can say how new groups would be classed"),
        target->name);
}

static gboolean
review_target (const VtPartition *partition, const VtTarget *target, VtRun *run, GError **error)
{
  double low = INFINITY, high = -INFINITY;
  for (gsize i = 0; i < partition->n; i++) {
    low = fmin (low, target->values[i]);
    high = fmax (high, target->values[i]);
  }
  if (low == high)
    return vt_fail (
        error, VT_ERROR_DATA,
        target->labels
            ? _ ("“%s” has only one class. Classification needs at least two")
            : _ ("“%s” is constant: it has the same value in every sample, so there is nothing to predict"),
        target->name);
  if (target->labels)
    review_classes (partition, target, run);
  return TRUE;
}

static void
gather_records (VtResult *result, Record *records, gsize count)
{
  gsize made = 0;
  for (gsize i = 0; i < count; i++)
    made += records[i].chosen != NULL;
  for (gsize i = 0; i < count; i++) {
    g_autoptr (VtArrays) chosen = records[i].chosen;
    if (!chosen)
      continue;
    vt_arrays_set_group (result->chosen, NULL, chosen);
    result->fit_seconds += records[i].fit_seconds / (double) made;
    result->predict_seconds += records[i].predict_seconds / (double) made;
  }
}

/* `run` holds the warnings that the whole recipe gave rise to. */
static VtResult *
validate_target (const VtTrial *trial, gsize target, const VtPartition *partition, VtRun *run, GError **error)
{
  const VtTarget *wanted = &trial->cohort->targets[target];
  if (!review_target (partition, wanted, run, error))
    return NULL;
  gsize n_fits = partition->repeats * partition->folds;
  g_autoptr (VtResult) result = begin_result (trial, wanted, partition);
  g_autofree Record *records = g_new0 (Record, n_fits);
  Validation work = { trial, target, result, n_fits == 1, records };
  gboolean ok = vt_run_parallel_at_most (run, work.single ? 1 : n_fits + 1, vt_trial_fits_at_once (trial),
                                         fit_item, &work, error);
  gather_records (result, records, n_fits);
  if (!ok)
    return NULL;
  if (vt_arrays_length (result->chosen) == 0) {
    vt_fail (error, VT_ERROR_DATA, _ ("No held-out sample has a value of “%s”"), wanted->name);
    return NULL;
  }
  result->data_hash = g_strdup (vt_dataset_hash (trial->cohort->dataset));
  result->warnings = vt_run_dup_warnings (run);
  return vt_result_seal (g_steal_pointer (&result));
}

static VtTrial *
prepare (const VtDataset *dataset, const VtRecipe *recipe, VtPartition **partition, VtRun *run,
         GError **error)
{
  if (!recipe->targets[0]) {
    vt_fail (error, VT_ERROR_USAGE, _ ("Choose a column to predict (--target)"));
    return NULL;
  }
  g_autoptr (VtCohort) cohort =
      vt_cohort_new (dataset, (const char *const *) recipe->targets, recipe->task, run, error);
  *partition = cohort ? vt_cohort_divide (cohort, recipe->split, recipe->seed, run, error) : NULL;
  return *partition ? vt_trial_new (cohort, recipe, run, error) : NULL;
}

/* Goes on to the next target for as long as `heard` leaves `*stop` unset. */
static void
validate_recipe (const VtDataset *dataset, const VtRecipe *recipe, VtOutcomeFunc heard, gpointer data,
                 GError *const *stop, VtRun *run)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (VtPartition) partition = NULL;
  g_autoptr (VtRun) preparing = vt_run_child (run, 0, 0);
  g_autoptr (VtTrial) trial = prepare (dataset, recipe, &partition, preparing, &failure);
  g_auto (GStrv) shared = vt_run_dup_warnings (preparing);
  if (!trial && (stop || vt_run_check (run, NULL)))
    heard (recipe, NULL, NULL, failure, data);

  for (gsize t = 0; trial && t < trial->cohort->n_targets && !(stop && *stop); t++) {
    g_autoptr (VtRun) part = vt_run_child (run, t, 1.0 / (double) trial->cohort->n_targets);
    /* The same seed for each target, so that its result does not depend on its place in the list. */
    vt_run_set_seed (part, vt_seed_derive (recipe->seed, 1));
    for (gsize i = 0; shared[i]; i++)
      vt_run_warn (part, "%s", shared[i]);
    g_autoptr (VtResult) result = validate_target (trial, t, partition, part, &failure);
    if (result || stop || vt_run_check (run, NULL))
      heard (recipe, trial->cohort->targets[t].name, result, failure, data);
    g_clear_error (&failure);
  }
}

typedef struct {
  GPtrArray *results;
  GError *failure;
} Collection;

static void
collect (const VtRecipe *recipe, const char *target, const VtResult *result, const GError *failure,
         gpointer data)
{
  Collection *collection = data;
  if (result)
    g_ptr_array_add (collection->results, vt_result_ref (result));
  else
    collection->failure = g_error_copy (failure);
}

GPtrArray *
vt_validate (const VtDataset *dataset, const VtRecipe *recipe, VtRun *run, GError **error)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  Collection collection = { .results = results };
  validate_recipe (dataset, recipe, collect, &collection, &collection.failure, run);
  if (!collection.failure)
    return g_steal_pointer (&results);
  g_propagate_error (error, collection.failure);
  return NULL;
}

/* A rough weight for the progress bar: the baseline takes no time, and a network or a search takes most. */
static double
effort (const VtRecipe *recipe)
{
  VtMethodFlags flags = recipe->model->method->flags;
  return flags & VT_BASELINE ? 0.01 : flags & (VT_NETWORK | VT_SEARCH) ? 20 : 1;
}

gboolean
vt_validate_all (const VtDataset *dataset, const GPtrArray *recipes, VtOutcomeFunc heard, gpointer data,
                 VtRun *run, GError **error)
{
  double total = 0;
  for (guint i = 0; i < recipes->len; i++)
    total += effort (recipes->pdata[i]);
  for (guint i = 0; i < recipes->len && vt_run_check (run, NULL); i++) {
    g_autoptr (VtRun) part = vt_run_child (run, i, effort (recipes->pdata[i]) / total);
    validate_recipe (dataset, recipes->pdata[i], heard, data, NULL, part);
  }
  return vt_run_check (run, error);
}
