#include "methods/out-of-fold.h"

#include <math.h>
#include <string.h>

/* The memory that fits side by side may bring the program to: so many times the data, and some more. */
#define MOST_COPIES 3
#define SPARE_BYTES 50e6

typedef struct {
  VtArrays *chosen; /* NULL if the fold had nothing to predict */
  double fit_seconds, predict_seconds;
} FoldRecord;

typedef struct {
  const VtFoldRequest *request;
  VtOutOfFold *outcome;
  FoldRecord *records;
  gboolean final_apart; /* the final fit is none of the folds' */
} FoldLoop;

/* A fit copies its rows, and squares their shorter side. */
gsize
vt_fits_at_once (const VtMatrix *x, guint copies)
{
  double values = (double) (x->rows * x->cols), side = (double) MIN (x->rows, x->cols);
  double room = (MOST_COPIES - (double) copies) * values + SPARE_BYTES / sizeof (double);
  return (gsize) MAX (1, room / (values + side * side + 1));
}

/* Holds out the samples whose entry in `fold_of` is `fold`; with no `fold_of`, none. */
static VtFoldRows
find_rows (const VtFoldRequest *request, const int *fold_of, int fold)
{
  gsize n = request->partition->n;
  VtFoldRows rows = { .train = g_new (guint, n), .test = g_new (guint, n) };
  for (guint i = 0; i < n; i++) {
    if (isnan (request->samples->values[i]) || request->partition->fold[i] == VT_LEFT_OUT)
      continue;
    if (fold_of && fold_of[i] == fold)
      rows.test[rows.n_test++] = i;
    else
      rows.train[rows.n_train++] = i;
  }
  return rows;
}

static VtPredictor *
fit_rows (const VtFoldRequest *request, const VtFoldRows *rows, gboolean diagnose, VtRun *run, GError **error)
{
  VtPlan plan = *request->plan;
  plan.diagnose = diagnose;
  g_autoptr (VtTraining) training = vt_training_new (request->samples, rows->train, rows->n_train);
  return vt_predictor_fit (&plan, training, run, error);
}

/* Fills the given rows of `scores`, which has a row of `outputs` for each sample. */
static gboolean
predict_rows (const VtFoldRequest *request, const VtPredictor *predictor, const guint *rows, gsize count,
              double *scores, gsize outputs, VtRun *run, GError **error)
{
  g_autoptr (VtSpectra) spectra = vt_spectra_pick (request->samples->spectra, rows, count);
  g_autoptr (VtMatrix) own = vt_predictor_predict (predictor, spectra, request->plan->steps_done, run, error);
  if (!own)
    return FALSE;
  /* Its labels are some of the samples', in the same order. */
  gsize own_column = 0;
  for (gsize column = 0; column < outputs; column++) {
    gboolean trained = !predictor->labels ||
                       g_strcmp0 (predictor->labels[own_column], request->samples->labels[column]) == 0;
    for (gsize i = 0; i < count; i++)
      scores[rows[i] * outputs + column] = trained ? vt_matrix_row (own, i)[own_column] : 0;
    own_column += trained;
  }
  return TRUE;
}

static void
announce (const VtFoldRequest *request, gsize index, VtRun *run)
{
  const VtPartition *partition = request->partition;
  gsize count = partition->repeats * partition->folds;
  if (!request->label)
    return;
  if (partition->folds > 1)
    vt_run_say (run, _ ("%s, fold %zu of %zu"), request->label, index + 1, count);
  else if (partition->repeats > 1)
    vt_run_say (run, _ ("%s, repeat %zu of %zu"), request->label, index + 1, count);
  else
    vt_run_say (run, "%s", request->label);
}

static double
seconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

static gboolean
fit_final (const FoldLoop *loop, VtRun *run, GError **error)
{
  VtOutOfFold *outcome = loop->outcome;
  g_auto (VtFoldRows) rows = find_rows (loop->request, NULL, 0);
  announce (loop->request, 0, run);
  outcome->final = fit_rows (loop->request, &rows, TRUE, run, error);
  return outcome->final && predict_rows (loop->request, outcome->final, rows.train, rows.n_train,
                                         outcome->fitted->data, outcome->fitted->cols, run, error);
}

static void
keep_as_final (VtOutOfFold *outcome, const VtPredictor *predictor, const VtFoldRows *rows)
{
  outcome->final = vt_predictor_ref (predictor);
  for (gsize i = 0; i < rows->n_train; i++)
    memcpy (vt_matrix_row (outcome->fitted, rows->train[i]), vt_matrix_row (outcome->scores, rows->train[i]),
            outcome->scores->cols * sizeof (double));
}

/* `index` counts the folds from 0 through all repeats. */
static gboolean
fit_fold (const FoldLoop *loop, gsize index, VtRun *run, GError **error)
{
  const VtFoldRequest *request = loop->request;
  const VtPartition *partition = request->partition;
  gsize repeat = index / partition->folds, fold = index % partition->folds + 1;
  g_auto (VtFoldRows) rows = find_rows (request, vt_partition_repeat (partition, repeat), (int) fold);
  if (rows.n_test == 0)
    return TRUE;
  announce (request, index, run);

  FoldRecord *record = &loop->records[index];
  gboolean is_final = request->with_final && !loop->final_apart;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (VtPredictor) predictor = fit_rows (request, &rows, is_final, run, error);
  if (!predictor)
    return FALSE;
  record->fit_seconds = seconds_since (start);

  double *scores = vt_matrix_row (loop->outcome->scores, repeat * partition->n);
  gsize outputs = loop->outcome->scores->cols;
  start = g_get_monotonic_time ();
  if (!predict_rows (request, predictor, rows.test, rows.n_test, scores, outputs, run, error))
    return FALSE;
  record->predict_seconds = seconds_since (start);
  record->chosen = vt_arrays_ref (predictor->chosen);

  gboolean is_hold_out = partition->folds == 1;
  if (is_hold_out &&
      !predict_rows (request, predictor, rows.train, rows.n_train, scores, outputs, run, error))
    return FALSE;
  if (is_final)
    keep_as_final (loop->outcome, predictor, &rows);
  return TRUE;
}

/* The final fit comes first, so that its progress is what the window shows. */
static gboolean
fit_item (gsize item, gpointer data, VtRun *run, GError **error)
{
  const FoldLoop *loop = data;
  if (!loop->final_apart)
    return fit_fold (loop, item, run, error);
  return item == 0 ? fit_final (loop, run, error) : fit_fold (loop, item - 1, run, error);
}

/* Takes what the records hold. */
static void
gather_records (VtOutOfFold *outcome, const FoldRecord *records, gsize count)
{
  gsize made = 0;
  for (gsize i = 0; i < count; i++)
    made += records[i].chosen != NULL;
  for (gsize i = 0; i < count; i++) {
    g_autoptr (VtArrays) chosen = records[i].chosen;
    if (!chosen)
      continue;
    vt_arrays_set_group (outcome->chosen, NULL, chosen);
    outcome->fit_seconds += records[i].fit_seconds / (double) made;
    outcome->predict_seconds += records[i].predict_seconds / (double) made;
  }
}

static VtMatrix *
missing_matrix (gsize rows, gsize cols)
{
  VtMatrix *matrix = vt_matrix_new (rows, cols);
  for (gsize i = 0; i < rows * cols; i++)
    matrix->data[i] = NAN;
  return matrix;
}

VtOutOfFold *
vt_out_of_fold (const VtFoldRequest *request, VtRun *run, GError **error)
{
  const VtPartition *partition = request->partition;
  const VtSampleSet *samples = request->samples;
  gsize outputs = samples->labels ? g_strv_length ((GStrv) samples->labels) : 1;
  g_autoptr (VtOutOfFold) outcome = g_new0 (VtOutOfFold, 1);
  outcome->scores = missing_matrix (partition->repeats * partition->n, outputs);
  outcome->chosen = vt_arrays_new ();
  if (request->with_final)
    outcome->fitted = missing_matrix (partition->n, outputs);

  gsize n_folds = partition->repeats * partition->folds;
  g_autofree FoldRecord *records = g_new0 (FoldRecord, n_folds);
  FoldLoop loop = { request, outcome, records, .final_apart = request->with_final && n_folds > 1 };
  /* Where steps are done already, the spectra as loaded are held too. */
  gsize at_once = vt_fits_at_once (samples->spectra->x, request->plan->steps_done > 0 ? 2 : 1);
  gboolean ok = vt_run_parallel_at_most (run, n_folds + loop.final_apart, at_once, fit_item, &loop, error);
  gather_records (outcome, records, n_folds);
  if (!ok)
    return NULL;
  if (vt_arrays_length (outcome->chosen) == 0) {
    vt_fail (error, VT_ERROR_DATA, _ ("No held-out sample has a value of “%s”"), samples->target);
    return NULL;
  }
  return g_steal_pointer (&outcome);
}

void
vt_out_of_fold_free (VtOutOfFold *outcome)
{
  if (!outcome)
    return;
  vt_matrix_unref (outcome->scores);
  vt_arrays_unref (outcome->chosen);
  vt_predictor_unref (outcome->final);
  vt_matrix_unref (outcome->fitted);
  g_free (outcome);
}

VtMatrix *
vt_scores_to_values (const VtMatrix *scores, const VtSampleSet *samples)
{
  gsize n = samples->spectra->n;
  VtMatrix *values = vt_matrix_new (scores->rows / n, n);
  for (gsize row = 0; row < scores->rows; row++) {
    double first = vt_matrix_row (scores, row)[0];
    values->data[row] = samples->labels && !isnan (first) ? vt_scores_best (scores, row) : first;
  }
  return values;
}
