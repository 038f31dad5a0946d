/* A scan's distance is the root mean square of its difference from the band-wise median of its replicates.
 * It is odd if that is several times the usual distance, both among its replicates and in the whole dataset.
 */
#include "data/review.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#define ODD_FACTOR 6
#define NEGLIGIBLE 0.005 /* of the signal */
#define FEWEST_PAIRS 5   /* a pair has no majority, so only other samples can tell that it is too far apart */

typedef struct {
  guint sample, scan;
  double time;
} Replicate;

static int
compare_replicates (gconstpointer a, gconstpointer b)
{
  const Replicate *first = a, *second = b;
  if (first->sample != second->sample)
    return first->sample > second->sample ? 1 : -1;
  return (first->time > second->time) - (first->time < second->time);
}

/* The included scans, with replicates side by side. */
static GArray *
list_replicates (const VtDataset *dataset)
{
  const VtColumn *time = vt_dataset_column_in_role (dataset, VT_ROLE_TIME);
  GArray *replicates = g_array_new (FALSE, FALSE, sizeof (Replicate));
  for (guint i = 0; i < dataset->n_scans; i++) {
    Replicate replicate = { dataset->sample_of[i], i, time ? time->numbers[i] : 0 };
    if (!dataset->scans[i].excluded && !isnan (replicate.time))
      g_array_append_val (replicates, replicate);
  }
  g_array_sort (replicates, compare_replicates);
  return replicates;
}

static gsize
group_size (const GArray *replicates, gsize start)
{
  gsize end = start + 1;
  while (end < replicates->len && compare_replicates (&g_array_index (replicates, Replicate, start),
                                                      &g_array_index (replicates, Replicate, end)) == 0)
    end++;
  return end - start;
}

static gsize
gather_band (const VtDataset *dataset, const Replicate *group, gsize count, gsize band, double *values)
{
  gsize n = 0;
  for (gsize i = 0; i < count; i++) {
    double value = vt_matrix_row (dataset->values, group[i].scan)[band];
    if (isfinite (value))
      values[n++] = value;
  }
  return n;
}

double *
vt_dataset_replicate_spread (const VtDataset *dataset)
{
  g_autoptr (GArray) replicates = list_replicates (dataset);
  g_autofree double *values = g_new (double, replicates->len + 1),
                    *bands = g_new0 (double, dataset->n_samples + 1);
  double *spread = g_new0 (double, dataset->n_samples + 1);
  for (gsize start = 0, count; start < replicates->len; start += count) {
    const Replicate *group = &g_array_index (replicates, Replicate, start);
    count = group_size (replicates, start);
    for (gsize j = 0; count > 1 && j < dataset->axis->n; j++) {
      gsize n = gather_band (dataset, group, count, j, values);
      if (n > 1) {
        spread[group->sample] += gsl_stats_variance (values, 1, n);
        bands[group->sample]++;
      }
    }
  }
  for (gsize s = 0; s < dataset->n_samples; s++)
    spread[s] = bands[s] > 0 ? sqrt (spread[s] / bands[s]) : NAN;
  return spread;
}

/* Sets each replicate's distance, and gives the least distance that matters in this group. */
static double
measure_group (const VtDataset *dataset, const Replicate *group, gsize count, double *distances,
               double *scratch)
{
  double signal = 0, bands = MAX ((double) dataset->axis->n, 1);
  for (gsize j = 0; j < dataset->axis->n; j++) {
    gsize n = gather_band (dataset, group, count, j, scratch);
    double median = n > 0 ? gsl_stats_median (scratch, 1, n) : 0;
    signal += median * median;
    for (gsize i = 0; i < count; i++) {
      double difference = vt_matrix_row (dataset->values, group[i].scan)[j] - median;
      distances[i] += isfinite (difference) ? difference * difference : 0;
    }
  }
  for (gsize i = 0; i < count; i++)
    distances[i] = sqrt (distances[i] / bands);
  return NEGLIGIBLE * sqrt (signal / bands);
}

guint8 *
vt_dataset_odd_scans (const VtDataset *dataset)
{
  g_autoptr (GArray) replicates = list_replicates (dataset);
  gsize n = replicates->len, n_groups = 0;
  g_autofree double *distances = g_new0 (double, n + 1), *limits = g_new0 (double, n + 1);
  g_autofree double *usual = g_new (double, n + 1), *scratch = g_new (double, n + 1);
  for (gsize start = 0, count; start < n; start += count) {
    count = group_size (replicates, start);
    if (count < 2)
      continue;
    double least = measure_group (dataset, &g_array_index (replicates, Replicate, start), count,
                                  distances + start, scratch);
    /* Finding the median reorders its input. */
    memcpy (scratch, distances + start, count * sizeof (double));
    usual[n_groups] = gsl_stats_median (scratch, 1, count);
    limits[start] = fmax (least, count > 2 ? ODD_FACTOR * usual[n_groups] : 0);
    n_groups++;
  }
  /* Of three scans, two often lie close by chance, so the whole set is judged by its upper quartile. */
  double overall =
      n_groups > 0 ? ODD_FACTOR * gsl_stats_select (usual, 1, n_groups, 3 * (n_groups - 1) / 4) : 0;
  gsize fewest_replicates = n_groups < FEWEST_PAIRS ? 3 : 2;
  guint8 *odd = g_new0 (guint8, dataset->n_scans + 1);
  for (gsize start = 0, count; start < n; start += count) {
    count = group_size (replicates, start);
    if (count < fewest_replicates)
      continue;
    for (gsize i = start; i < start + count; i++)
      odd[g_array_index (replicates, Replicate, i).scan] = distances[i] > fmax (limits[start], overall);
  }
  return odd;
}
