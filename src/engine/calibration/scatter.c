#include "engine/calibration/scatter.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static double
scatter_of (const VtPredictor *predictor, VtMatrix *scores, gsize first, gsize count)
{
  if (!predictor->labels) {
    for (gsize i = first; predictor->log_target && i < first + count; i++)
      scores->data[i] = log (scores->data[i]);
    return gsl_stats_sd (scores->data + first, 1, count);
  }
  g_autofree double *votes = g_new0 (double, scores->cols);
  for (gsize i = first; i < first + count; i++)
    votes[vt_scores_best (scores, i)]++;
  return 1 - gsl_stats_max (votes, 1, scores->cols) / (double) count;
}

/* A batch that fails is halved until the samples at fault stand alone. */
static void
measure (const VtPredictor *predictor, const VtSpectra *spectra, const guint *samples, gsize count,
         double *scatter, VtRun *run)
{
  if (count == 0 || !vt_run_check (run, NULL))
    return;
  g_autoptr (VtSpectra) batch = vt_spectra_pick (spectra, samples, count);
  g_autoptr (VtSpectra) scans = vt_spectra_separate_scans (batch);
  g_autoptr (VtMatrix) scores = vt_predictor_predict (predictor, scans, 0, run, NULL);
  if (!scores && count > 1) {
    measure (predictor, spectra, samples, count / 2, scatter, run);
    measure (predictor, spectra, samples + count / 2, count - count / 2, scatter, run);
    return;
  }
  for (gsize s = 0, first = 0; s < count; s++) {
    gsize n_scans = vt_replicates_count (batch->replicates, s);
    scatter[samples[s]] = scores ? scatter_of (predictor, scores, first, n_scans) : INFINITY;
    first += n_scans;
  }
}

double *
vt_scatter_of_scans (const VtPredictor *predictor, const VtSpectra *spectra, VtRun *run)
{
  double *scatter = g_new0 (double, spectra->n);
  if (!spectra->replicates || spectra->times)
    return scatter;
  g_autofree guint *replicated = g_new (guint, spectra->n);
  gsize count = 0;
  for (guint s = 0; s < spectra->n; s++)
    if (vt_replicates_count (spectra->replicates, s) > 1)
      replicated[count++] = s;
  g_autoptr (VtRun) quiet = vt_run_child (run, 0, 0);
  vt_run_mute (quiet);
  measure (predictor, spectra, replicated, count, scatter, quiet);
  return scatter;
}
