/* Making a calibration from results.
 *
 * The interval is cross-conformal (Vovk 2015): its half-width is the ceil (0.95 (n + 1))-th smallest of the n
 * absolute out-of-fold errors. Class scores that are no shares become probabilities by temperature scaling
 * of the out-of-fold scores. */
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "engine/calibration/domain.h"
#include "engine/calibration/replicates.h"
#include "engine/validation/validate.h"
#include "numeric/folds.h"

#define FOLDS 10
#define FOLDS_OF_SLOW_MODELS 5
#define LEAST_REPLICATED_SAMPLES 3

/* The final fit's own training samples. */
typedef struct {
  const VtResult *result;
  VtCohort *cohort;
  gsize target; /* among the cohort's */
  gsize n;
  guint *rows, *groups; /* rows index the cohort and the result alike */
  VtSpectra *spectra;

  VtTrial *trial; /* from here on, for refitting */
  VtFolds *folds;
  VtMatrix *scores; /* out of fold; NaN where a fold lacked a class */
} Training;

static void
training_clear (Training *training)
{
  vt_cohort_unref (training->cohort);
  g_free (training->rows);
  g_free (training->groups);
  vt_spectra_unref (training->spectra);
  g_clear_pointer (&training->trial, vt_trial_free);
  g_clear_pointer (&training->folds, vt_folds_free);
  vt_matrix_unref (training->scores);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Training, training_clear)

static gboolean
fail_stale (const VtResult *result, GError **error)
{
  return vt_fail (error, VT_ERROR_DATA, _ ("The data have changed since “%s” was trained. Train it again"),
                  result->target.name);
}

static gboolean
find_training (Training *training, const VtDataset *dataset, VtRun *run, GError **error)
{
  const VtResult *result = training->result;
  const VtCohort *cohort = training->cohort = vt_cohort_new (
      dataset, (const char *const *) result->recipe->targets, result->recipe->task, run, error);
  if (!cohort)
    return FALSE;
  while (training->target < cohort->n_targets &&
         !g_str_equal (cohort->targets[training->target].name, result->target.name))
    training->target++;
  if (training->target == cohort->n_targets || cohort->n != result->n ||
      !cohort->targets[training->target].labels != !result->target.labels ||
      memcmp (cohort->targets[training->target].values, result->target.values, result->n * sizeof (double)) !=
          0)
    return fail_stale (result, error);

  training->rows = g_new (guint, result->n);
  for (guint i = 0; i < result->n; i++)
    if (!isnan (result->fitted->data[i]))
      training->rows[training->n++] = i;
  if (training->n < 2)
    return fail_stale (result, error);
  training->groups = vt_cohort_groups (cohort, training->rows, training->n);
  training->spectra = vt_spectra_pick (cohort->spectra, training->rows, training->n);
  return TRUE;
}

static gboolean
refit_fold (gsize fold, gpointer data, VtRun *run, GError **error)
{
  Training *training = data;
  g_auto (VtFoldRows) rows = vt_folds_rows (training->folds, fold);
  g_autofree guint *test = g_new (guint, rows.n_test);
  for (gsize i = 0; i < rows.n_train; i++)
    rows.train[i] = training->rows[rows.train[i]];
  for (gsize i = 0; i < rows.n_test; i++)
    test[i] = training->rows[rows.test[i]];

  const VtTrial *trial = training->trial;
  g_autoptr (VtSpectra) held_out = vt_spectra_pick (trial->prepared, test, rows.n_test);
  g_autoptr (VtChain) chain =
      vt_trial_fit (trial, training->target, rows.train, rows.n_train, FALSE, run, error);
  g_autoptr (VtMatrix) scores =
      chain ? vt_chain_predict (chain, held_out, trial->steps_done, run, error) : NULL;
  for (gsize i = 0; scores && i < rows.n_test; i++)
    for (gsize j = 0; j < training->scores->cols; j++)
      vt_matrix_row (training->scores, rows.test[i])[j] =
          scores->cols == training->scores->cols ? vt_matrix_row (scores, i)[j] : NAN;
  return scores != NULL;
}

static gboolean
refit (Training *training, VtRun *run, GError **error)
{
  const VtResult *result = training->result;
  const VtChain *chain = result->chain;
  g_autofree guint *classes = chain->labels ? g_new (guint, training->n) : NULL;
  for (gsize i = 0; classes && i < training->n; i++)
    classes[i] = MIN ((guint) result->target.values[training->rows[i]], (guint) training->n);
  g_autoptr (gsl_rng) rng = vt_run_rng (run, 0);
  gboolean slow = (chain->model->method->flags & (VT_NETWORK | VT_SEARCH)) != 0;
  training->folds =
      vt_folds_new (training->n, slow ? FOLDS_OF_SLOW_MODELS : FOLDS, training->groups, classes, rng);
  training->scores = vt_matrix_new (training->n, chain->labels ? g_strv_length (chain->labels) : 1);
  if (training->folds->k < 2)
    return vt_fail (error, VT_ERROR_DATA, _ ("The training samples are all of one group"));
  training->trial = vt_trial_new (training->cohort, result->recipe, run, error);
  return training->trial &&
         vt_run_parallel_at_most (run, training->folds->k, vt_trial_fits_at_once (training->trial),
                                  refit_fold, training, error);
}

/* A cross-validation has held out each training sample already, and by the user's own grouping. */
static gboolean
reuse_validation (Training *training)
{
  g_autoptr (VtMatrix) scores = vt_matrix_new (training->n, 1);
  for (gsize i = 0; i < training->n; i++) {
    scores->data[i] = vt_result_prediction (training->result, VT_HELD_OUT, 0, training->rows[i]);
    if (isnan (scores->data[i]))
      return FALSE;
  }
  training->scores = g_steal_pointer (&scores);
  return TRUE;
}

double
vt_interval_margin (double *sizes, gsize n)
{
  gsl_sort (sizes, 1, n);
  return sizes[MIN ((19 * (n + 1) + 19) / 20, n) - 1];
}

static void
set_margin (VtOutput *output, const Training *training)
{
  gsize n = training->n;
  g_autofree double *sizes = g_new (double, n);
  output->errors = vt_matrix_new (1, n);
  for (gsize i = 0; i < n; i++) {
    double predicted = training->scores->data[i],
           reference = training->result->target.values[training->rows[i]];
    output->errors->data[i] = output->chain->log_target ? log (predicted / reference) : predicted - reference;
    sizes[i] = fabs (output->errors->data[i]);
  }
  output->scatter = vt_interval_margin (sizes, n);
  output->margin = n >= VT_INTERVAL_MIN_SAMPLES ? output->scatter : NAN;
}

/* The slope of the cross-entropy in the sharpness. Platt's softened targets keep the optimum finite when
 * every sample is classed right. */
static double
loss_slope (const Training *training, const guint *truth, double sharpness)
{
  const VtMatrix *scores = training->scores;
  double doubt = 1 / (double) (training->n + scores->cols), slope = 0;
  for (gsize i = 0; i < scores->rows; i++) {
    const double *score = vt_matrix_row (scores, i);
    double top = score[vt_scores_best (scores, i)], total = 0, expected = 0, wanted = 0;
    for (gsize j = 0; !isnan (top) && j < scores->cols; j++) {
      double weight = exp (sharpness * (score[j] - top));
      total += weight;
      expected += weight * score[j];
      wanted += score[j] * doubt * (j == truth[i] ? (double) training->n + 1 : 1);
    }
    slope += isnan (top) ? 0 : expected / total - wanted;
  }
  return slope;
}

static void
set_sharpness (VtOutput *output, const Training *training)
{
  const VtTarget *target = &training->result->target;
  g_autofree guint *truth = g_new0 (guint, training->n);
  for (gsize i = 0; i < training->n; i++)
    for (guint j = 0; output->chain->labels[j]; j++)
      if (g_str_equal (output->chain->labels[j], target->labels[(guint) target->values[training->rows[i]]]))
        truth[i] = j;
  double low = 1e-3, high = 1e3;
  for (int i = 0; i < 40; i++)
    *(loss_slope (training, truth, sqrt (low * high)) < 0 ? &low : &high) = sqrt (low * high);
  output->sharpness = low;
}

/* Too few samples to refit leave the calibration without intervals, which each prediction then says. */
static gboolean
learn_errors (VtOutput *output, Training *training, VtRun *parent, GError **error)
{
  const VtChain *chain = output->chain;
  if (chain->labels && (chain->model->method->flags & VT_GIVES_SHARES))
    return TRUE;
  g_autoptr (GError) failure = NULL;
  g_autoptr (VtRun) run = vt_run_child (parent, 1, 0.7);
  vt_run_mute (run);
  if ((!chain->labels && reuse_validation (training)) || refit (training, run, &failure))
    (chain->labels ? set_sharpness : set_margin) (output, training);
  else
    vt_run_warn (parent, _ ("The errors of “%s” could not be estimated within its training samples. %s"),
                 output->name, failure->message);
  return vt_run_check (parent, error);
}

/* Single scans may be much noisier than the means that were trained on, so the limit rises to theirs. */
static void
learn_scatter (VtOutput *output, const Training *training, VtRun *run)
{
  g_autofree guint *samples = g_new (guint, training->n);
  for (gsize i = 0; i < training->n; i++)
    samples[i] = training->cohort->samples[training->rows[i]];
  g_autofree double *scatter =
      vt_replicates_scatter (output->chain, training->cohort->dataset, samples, training->n, run);
  gsize count = 0;
  for (gsize i = 0; i < training->n; i++)
    if (scatter[i] > 0 && isfinite (scatter[i]))
      scatter[count++] = scatter[i];
  if (count >= LEAST_REPLICATED_SAMPLES)
    output->scatter = fmax (output->scatter, vt_upper_limit (scatter, count));
}

static void
describe_output (VtOutput *output, const Training *training)
{
  const VtResult *result = training->result;
  output->name = g_strdup (result->target.name);
  output->unit = g_strdup (result->target.unit);
  output->basis = result->target.basis;
  output->chain = vt_chain_ref (result->chain);
  output->recipe = vt_recipe_ref (result->recipe);
  output->held_out = result->summary[VT_HELD_OUT].mean;
  output->warnings = result->warnings ? g_strdupv (result->warnings) : g_new0 (char *, 1);
  output->samples = g_new0 (char *, training->n + 1);
  for (gsize i = 0; i < training->n; i++) {
    output->samples[i] = g_strdup (result->samples[training->rows[i]]);
    if (!result->target.labels) {
      output->low = fmin (output->low, result->target.values[training->rows[i]]);
      output->high = fmax (output->high, result->target.values[training->rows[i]]);
    }
  }
}

static void
describe_input (VtCalibration *calibration, const VtDataset *dataset, const VtSpectra *spectra)
{
  calibration->axis = vt_axis_ref (spectra->axis);
  if (spectra->times) {
    calibration->times = vt_matrix_ref (spectra->times);
    calibration->time_column = g_strdup (vt_dataset_column_in_role (dataset, VT_ROLE_TIME)->name);
  }
  calibration->input_units = spectra->axis->names ? g_new0 (char *, spectra->axis->n + 1) : NULL;
  for (gsize j = 0; calibration->input_units && j < spectra->axis->n; j++) {
    const char *unit = vt_dataset_column (dataset, spectra->axis->names[j], NULL)->unit;
    calibration->input_units[j] = g_strdup (unit ? unit : "");
  }
}

typedef struct {
  VtCalibration *calibration;
  const VtDataset *dataset;
  const GPtrArray *results;
} Making;

static gboolean
make_output (gsize index, gpointer data, VtRun *run, GError **error)
{
  Making *making = data;
  VtOutput *output = &making->calibration->outputs[index];
  g_auto (Training) training = { making->results->pdata[index] };
  vt_run_set_seed (run, training.result->recipe->seed);
  vt_run_say (run, _ ("Finding the interval and the limits of %s"), training.result->target.name);
  if (!find_training (&training, making->dataset, run, error))
    return FALSE;
  g_assert (training.spectra != NULL);
  describe_output (output, &training);
  if (index == 0)
    describe_input (making->calibration, making->dataset, training.spectra);
  if (!learn_errors (output, &training, run, error))
    return FALSE;

  g_autoptr (VtRun) quiet = vt_run_child (run, 2, 0.3);
  vt_run_mute (quiet);
  if (!output->chain->labels)
    learn_scatter (output, &training, quiet);
  output->domain = vt_domain_learn (output->chain, training.spectra, training.groups, quiet, error);
  double scans = 0;
  for (gsize i = 0; i < training.n; i++)
    scans +=
        (double) vt_replicates_count (training.cohort->dataset, training.cohort->samples[training.rows[i]]);
  if (output->domain)
    output->domain->scans = scans / (double) training.n;
  return output->domain && vt_run_check (run, error);
}

static gboolean
check_results (const VtDataset *dataset, const GPtrArray *results, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < results->len; i++) {
    const VtResult *result = results->pdata[i];
    if (!dataset || !g_str_equal (result->data_hash, vt_dataset_hash (dataset)))
      return fail_stale (result, error);
    if (!g_hash_table_add (names, result->target.name))
      return vt_fail (error, VT_ERROR_DATA, _ ("A calibration takes one result per target, and “%s” has two"),
                      result->target.name);
  }
  return results->len > 0 ||
         vt_fail (error, VT_ERROR_DATA, _ ("There is no result to make a calibration of"));
}

VtCalibration *
vt_calibration_new (const VtDataset *dataset, const GPtrArray *results, VtRun *run, GError **error)
{
  if (!check_results (dataset, results, error))
    return NULL;
  g_autoptr (VtCalibration) calibration = vt_calibration_blank (results->len);
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  calibration->created = g_date_time_format (now, "%Y-%m-%dT%H:%M:%SZ");
  calibration->title = g_strdup (dataset->title);
  calibration->program_version = g_strdup (VT_VERSION);
  calibration->data_hash = g_strdup (vt_dataset_hash (dataset));
  calibration->simulated = dataset->simulated;
  calibration->import = vt_arrays_ref (dataset->import);
  if (!vt_run_parallel (run, results->len, make_output, &(Making){ calibration, dataset, results }, error))
    return NULL;
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    if (!output->chain->labels && g_strv_length (output->samples) < VT_INTERVAL_MIN_SAMPLES)
      vt_run_warn (run, _ ("“%s” will have no 95 %% interval: that takes %d training samples, and it has %u"),
                   output->name, VT_INTERVAL_MIN_SAMPLES, g_strv_length (output->samples));
  }
  return g_steal_pointer (&calibration);
}
