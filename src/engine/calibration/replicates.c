#include "engine/calibration/replicates.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

typedef struct {
  const VtChain *chain;
  const VtSpectra *scans;
  const guint *rows;   /* the scans to predict, sample by sample */
  const gsize *starts; /* per sample and one more: where its rows begin */
  double *scatter;
  VtRun *run;
} Replicates;

static double
scatter_of (const VtChain *chain, VtMatrix *scores, gsize first, gsize count)
{
  if (!chain->labels) {
    for (gsize i = first; chain->log_target && i < first + count; i++)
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
measure (const Replicates *job, gsize first, gsize end)
{
  gsize base = job->starts[first], count = job->starts[end] - base;
  if (count == 0 || !vt_run_check (job->run, NULL))
    return;
  g_autoptr (VtSpectra) batch = vt_spectra_pick (job->scans, job->rows + base, count);
  g_autoptr (VtMatrix) scores = vt_chain_predict (job->chain, batch, 0, job->run, NULL);
  if (!scores && end - first > 1) {
    measure (job, first, (first + end) / 2);
    measure (job, (first + end) / 2, end);
    return;
  }
  for (gsize s = first; s < end; s++)
    if (job->starts[s + 1] > job->starts[s])
      job->scatter[s] =
          scores ? scatter_of (job->chain, scores, job->starts[s] - base, job->starts[s + 1] - job->starts[s])
                 : INFINITY;
}

double *
vt_replicates_scatter (const VtChain *chain, const VtDataset *dataset, const guint *samples, gsize count,
                       VtRun *run)
{
  double *scatter = g_new0 (double, count);
  if (dataset->n_scans == dataset->n_samples || vt_dataset_column_in_role (dataset, VT_ROLE_TIME))
    return scatter;
  g_autofree guint *rows = g_new (guint, dataset->n_scans);
  g_autofree gsize *starts = g_new0 (gsize, count + 1);
  for (gsize s = 0; s < count; s++) {
    const VtSample *sample = &dataset->samples[samples[s]];
    gsize end = starts[s];
    for (gsize i = 0; i < sample->n_scans; i++)
      if (!dataset->scans[sample->scans[i]].excluded)
        rows[end++] = sample->scans[i];
    starts[s + 1] = end - starts[s] > 1 ? end : starts[s];
  }
  g_autoptr (VtSpectra) scans = vt_spectra_from_scans (dataset);
  g_autoptr (VtRun) quiet = vt_run_child (run, 0, 0);
  vt_run_mute (quiet);
  measure (&(Replicates){ chain, scans, rows, starts, scatter, quiet }, 0, count);
  return scatter;
}

gsize
vt_replicates_count (const VtDataset *dataset, guint sample)
{
  gsize count = 0;
  for (gsize i = 0; i < dataset->samples[sample].n_scans; i++)
    count += !dataset->scans[dataset->samples[sample].scans[i]].excluded;
  return count;
}
