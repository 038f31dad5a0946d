/* Predicting and judging. A sample's outcome never depends on the others in its batch. */
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "engine/calibration/conform.h"
#include "engine/calibration/domain.h"
#include "engine/calibration/prediction.h"
#include "engine/calibration/scatter.h"
#include "engine/calibration/sharpness.h"

#define BATCH 256
#define CLEAR_LEAD 2      /* the best class has this many times the support of the next */
#define MOST_DISSENT 0.25 /* the share of replicates that may name another class */
#define SHOWN_CLASSES 6   /* beyond two, only those with some support */
#define LEAST_SHOWN_SUPPORT 0.005

typedef struct {
  const VtCalibration *calibration;
  const VtOutput *output;
  const VtDataset *dataset; /* one batch */
  VtEstimate *estimates;    /* per sample of it */
} Batch;

static void
judge_inputs (const Batch *batch, const VtSpectra *spectra, gsize sample, VtEstimate *estimate)
{
  const VtMatrix *envelope = batch->output->domain->envelope;
  VtMatrix flat = vt_spectra_flat (spectra);
  for (gsize i = 0; i < flat.cols; i++) {
    gsize j = i % envelope->cols;
    double value = vt_matrix_row (&flat, sample)[i];
    double low = vt_matrix_row (envelope, VT_ENVELOPE_LOW)[j],
           high = vt_matrix_row (envelope, VT_ENVELOPE_HIGH)[j];
    double rounding = 1e-12 * fmax (fabs (low), fabs (high));
    if (value < low - rounding || value > high + rounding)
      vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                         _ ("The input “%s” is %s, beyond its trained range of %s to %s"),
                         batch->calibration->axis->names[j], VT_ROUNDED (value, 4), VT_ROUNDED (low, 4),
                         VT_ROUNDED (high, 4));
  }
}

/* Noise adds to T² and Q in inverse proportion to the number of scans that were averaged. It always raises Q,
 * though not always past its limit, so a high T² beside a low Q comes from the sample itself. */
static gboolean
could_be_noise (double t2, double q, double noisier)
{
  return t2 <= noisier && q <= noisier && q > 1 / noisier;
}

static void
judge_distances (const Batch *batch, gsize scans, const double *distances, VtEstimate *estimate)
{
  double t2 = distances[0], q = distances[1];
  if (t2 <= 1 && q <= 1)
    return;
  gboolean named = batch->calibration->axis->names != NULL, by_q = !(q <= 1);
  const char *times = VT_ROUNDED (by_q ? q : t2, 3);
  if (!named && could_be_noise (t2, q, batch->output->domain->scans / (double) scans))
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       /* Translators: the first %s is Q or T². */
                       _ ("It has fewer scans than the training samples, which may be why %s is %s times its "
                          "limit. Scan it again"),
                       by_q ? "Q" : "T²", times);
  else if (!by_q)
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("It is far from the training samples (T² is %s times its limit)"), times);
  else if (named)
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("No training sample combines its inputs like this (Q is %s times its limit)"),
                       times);
  else
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("The spectrum has features that no training sample has (Q is %s times its limit)"),
                       times);
}

static void
estimate_number (const VtOutput *output, double raw, double scatter, VtEstimate *estimate)
{
  estimate->value = vt_output_shift (output, raw, 0);
  estimate->lower = vt_output_shift (output, raw, -output->margin);
  estimate->upper = vt_output_shift (output, raw, output->margin);
  double rounding = 1e-9 * fmax (fabs (output->low), fabs (output->high));
  if (estimate->value < output->low - rounding || estimate->value > output->high + rounding)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK, _ ("The value is beyond the calibrated range of %s to %s"),
                       VT_ROUNDED (output->low, 4), VT_ROUNDED (output->high, 4));
  if (isfinite (scatter) && scatter > output->scatter)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       _ ("The replicates disagree: their SD is %s times its limit"),
                       VT_ROUNDED (scatter / output->scatter, 2));
  if (isnan (output->margin) && output->recipe)
    vt_estimate_judge (estimate, VT_VERDICT_OK,
                       _ ("There were too few training samples for a 95 %% interval"));
}

/* In place. Scores stay as they are if the calibration had too few samples to learn their sharpness. */
static gboolean
make_shares (const VtOutput *output, double *scores, gsize count)
{
  if (isnan (output->sharpness))
    return vt_predictor_gives_shares (output->predictor);
  vt_sharpness_apply (output->sharpness, scores, count);
  return TRUE;
}

/* `order` has the `count` highest scores, the best first. */
static char *
dup_support (char *const *labels, const double *scores, const gsize *order, gsize count, gboolean are_shares)
{
  GString *support = g_string_new (NULL);
  for (gsize i = 0; i < count; i++) {
    double score = scores[order[i]];
    if (i >= 2 && score < LEAST_SHOWN_SUPPORT)
      break;
    g_string_append_printf (support, "%s%s: %.0f", i ? ", " : "", labels[order[i]], 100 * score);
    if (are_shares)
      g_string_append (support, " %");
  }
  return g_string_free (support, FALSE);
}

static void
estimate_class (const VtOutput *output, VtMatrix *all_scores, gsize row, double dissent, VtEstimate *estimate)
{
  estimate->value = vt_scores_best (all_scores, row);
  double *scores = vt_matrix_row (all_scores, row);
  gboolean are_shares = make_shares (output, scores, all_scores->cols);
  gsize shown = MIN (all_scores->cols, SHOWN_CLASSES), order[SHOWN_CLASSES];
  gsl_sort_largest_index (order, shown, scores, 1, all_scores->cols);
  estimate->support = dup_support (output->predictor->labels, scores, order, shown, are_shares);

  double best = scores[order[0]], next = scores[order[1]];
  if (best < CLEAR_LEAD * next || best <= 0)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK, _ ("No class is clearly ahead"));
  if (isfinite (dissent) && dissent > MOST_DISSENT)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK, _ ("The replicates disagree on the class"));
}

static gboolean
check_included (const VtDataset *dataset, const guint *samples, gsize count, GError **error)
{
  for (gsize i = 0; i < count; i++) {
    const VtSample *sample = &dataset->samples[samples[i]];
    if (!vt_dataset_sample_included (dataset, sample))
      return vt_fail (error, VT_ERROR_DATA, _ ("Sample “%s” is excluded: %s"), sample->id,
                      dataset->scans[sample->scans[0]].excluded);
  }
  return TRUE;
}

static gboolean
estimate_together (const Batch *batch, const guint *samples, gsize count, VtRun *run, GError **error)
{
  const VtOutput *output = batch->output;
  if (!check_included (batch->dataset, samples, count, error))
    return FALSE;
  g_autoptr (VtSpectra) spectra = vt_spectra_from_dataset (batch->dataset, samples, count, error);
  if (!spectra || !vt_calibration_check_cover (batch->calibration, output, spectra, run, error))
    return FALSE;
  g_autoptr (VtMatrix) scores = vt_predictor_predict (output->predictor, spectra, 0, run, error);
  g_autoptr (VtMatrix) distances =
      scores && output->domain ? vt_domain_distances (output->domain, spectra, run, error) : NULL;
  if (!scores || (output->domain && !distances))
    return FALSE;

  g_autofree double *scatter = vt_scatter_of_scans (output->predictor, spectra, run);
  for (gsize i = 0; i < count; i++) {
    VtEstimate *estimate = &batch->estimates[samples[i]];
    if (spectra->axis->names)
      judge_inputs (batch, spectra, i, estimate);
    if (distances && estimate->verdict == VT_VERDICT_OK)
      judge_distances (batch, vt_spectra_count_scans (spectra, i), vt_matrix_row (distances, i), estimate);
    if (output->predictor->labels)
      estimate_class (output, scores, i, scatter[i], estimate);
    else
      estimate_number (output, scores->data[i], scatter[i], estimate);
    if (!isfinite (scatter[i]))
      vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                         _ ("The replicates disagree: one of them cannot be predicted by itself"));
  }
  return TRUE;
}

/* A batch that fails is halved until the samples at fault stand alone. */
static void
estimate_all (const Batch *batch, const guint *samples, gsize count, VtRun *run)
{
  g_autoptr (GError) failure = NULL;
  if (!vt_run_check (run, NULL) || estimate_together (batch, samples, count, run, &failure))
    return;
  if (count == 1) {
    vt_estimate_judge (&batch->estimates[samples[0]], VT_VERDICT_OUTSIDE, "%s", failure->message);
    return;
  }
  estimate_all (batch, samples, count / 2, run);
  estimate_all (batch, samples + count / 2, count - count / 2, run);
}

static void
add_cautions (const VtCalibration *calibration, const VtDataset *dataset, VtEstimate *estimate)
{
  if (calibration->caution)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK, "%s", calibration->caution);
  if (dataset->simulated)
    vt_estimate_judge (estimate, VT_VERDICT_OK, _ ("Simulated data"));
  else if (calibration->simulated)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK, _ ("The calibration was trained on simulated data"));
}

typedef struct {
  const VtCalibration *calibration;
  const VtPrediction *prediction;
} Job;

static gboolean
predict_batch (gsize index, gpointer data, VtRun *run, GError **error)
{
  const Job *job = data;
  const VtDataset *whole = job->prediction->dataset;
  gsize first = index * BATCH, count = MIN (BATCH, whole->n_samples - first);
  g_autoptr (GArray) scans = g_array_new (FALSE, FALSE, sizeof (guint));
  guint samples[BATCH];
  for (guint i = 0; i < count; i++) {
    samples[i] = i;
    g_array_append_vals (scans, whole->samples[first + i].scans, (guint) whole->samples[first + i].n_scans);
  }
  g_autoptr (VtDataset) part =
      vt_dataset_seal (vt_dataset_draft_of_scans (whole, (guint *) scans->data, scans->len));
  for (gsize t = 0; t < job->calibration->n_outputs; t++) {
    VtEstimate *estimates = vt_prediction_target (job->prediction, t)->estimates + first;
    estimate_all (&(Batch){ job->calibration, &job->calibration->outputs[t], part, estimates }, samples,
                  count, run);
    for (gsize i = 0; i < count; i++)
      if (!isnan (estimates[i].value))
        add_cautions (job->calibration, whole, &estimates[i]);
  }
  return vt_run_check (run, error);
}

static gboolean
report_failures (const VtPrediction *prediction, VtRun *run, GError **error)
{
  gsize n = prediction->dataset->n_samples, failed = 0;
  const char *first = NULL;
  gboolean any = FALSE;
  for (gsize s = 0; s < n; s++) {
    gboolean whole = TRUE;
    for (guint t = 0; t < prediction->targets->len; t++) {
      const VtEstimate *estimate = &vt_prediction_target (prediction, t)->estimates[s];
      any = any || !isnan (estimate->value);
      whole = whole && !isnan (estimate->value);
      if (!whole && !first)
        first = estimate->reasons[0];
    }
    failed += !whole;
  }
  if (!any)
    return vt_fail (error, VT_ERROR_DATA, "%s", first ? first : _ ("There are no samples to predict"));
  if (failed > 0)
    vt_run_warn (run, _ ("%zu of %zu samples could not be predicted. %s"), failed, n, first);
  return TRUE;
}

VtPrediction *
vt_predict (const VtCalibration *calibration, const VtDataset *dataset, VtRun *run, GError **error)
{
  g_autoptr (VtDataset) conformed = vt_calibration_conform (calibration, dataset, run, error);
  if (!conformed)
    return NULL;
  g_autoptr (VtPrediction) prediction =
      vt_prediction_new (conformed, calibration->simulated || dataset->simulated);
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    vt_prediction_add (prediction, output->name, output->unit, output->basis,
                       (const char *const *) output->predictor->labels);
  }
  g_autoptr (VtRun) batches = vt_run_child (run, 0, 1);
  gboolean ok = vt_run_parallel (batches, (conformed->n_samples + BATCH - 1) / BATCH, predict_batch,
                                 &(Job){ calibration, prediction }, error);
  return ok && report_failures (prediction, run, error) ? g_steal_pointer (&prediction) : NULL;
}
