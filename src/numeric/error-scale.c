#include "numeric/error-scale.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#define SD_PER_MEDIAN 1.4826 /* for normal errors */
#define FEWEST_NEIGHBOURS 21
#define MOST_NEIGHBOURS 201
#define NEIGHBOURS_SHARE 0.1
#define LEAST_SCALE 1e-3 /* of the values' own spread: an exact fit leaves only their rounding */

typedef struct {
  gsize n;
  double *predicted, *errors; /* ascending by prediction; errors are absolute */
  double least_scale;
} Pairs;

static void
clear_pairs (Pairs *pairs)
{
  g_free (pairs->predicted);
  g_free (pairs->errors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pairs, clear_pairs)

static Pairs
sort_pairs (const double *values, const double *predicted, gsize n)
{
  Pairs pairs = { 0, g_new (double, n + 1), g_new (double, n + 1) };
  for (gsize i = 0; i < n; i++) {
    if (isnan (values[i] - predicted[i]))
      continue;
    pairs.predicted[pairs.n] = predicted[i];
    pairs.errors[pairs.n++] = fabs (values[i] - predicted[i]);
  }
  if (pairs.n > 0) {
    gsl_sort2 (pairs.predicted, 1, pairs.errors, 1, pairs.n);
    pairs.least_scale = LEAST_SCALE * (pairs.predicted[pairs.n * 9 / 10] - pairs.predicted[pairs.n / 10]);
  }
  return pairs;
}

/* The median of few errors is itself uncertain, so it is widened as Rousseeuw and Leroy (1987) do. */
static double
scale_of (const Pairs *pairs, gsize first, gsize count)
{
  if (count == 0)
    return NAN;
  g_autofree double *errors = g_memdup2 (pairs->errors + first, count * sizeof (double));
  double scale = SD_PER_MEDIAN * (1 + 5.0 / (double) count) * gsl_stats_median (errors, 1, count);
  return fmax (scale, pairs->least_scale);
}

double
vt_error_scale (const double *values, const double *predicted, gsize n)
{
  g_auto (Pairs) pairs = sort_pairs (values, predicted, n);
  return scale_of (&pairs, 0, pairs.n);
}

static gsize
count_below (const Pairs *pairs, double predicted)
{
  gsize low = 0, high = pairs->n;
  while (low < high) {
    gsize middle = (low + high) / 2;
    if (pairs->predicted[middle] < predicted)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

double *
vt_error_scales (const double *values, const double *predicted, gsize n)
{
  g_auto (Pairs) pairs = sort_pairs (values, predicted, n);
  double overall = scale_of (&pairs, 0, pairs.n);
  gsize wanted = (gsize) CLAMP (NEIGHBOURS_SHARE * (double) pairs.n, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS);
  gsize count = MIN (wanted, pairs.n);
  double *scales = g_new (double, n + 1);
  for (gsize i = 0; i < n; i++) {
    gsize rank = count_below (&pairs, predicted[i]);
    gsize first = MIN (rank - MIN (rank, count / 2), pairs.n - count);
    scales[i] = isnan (predicted[i]) ? NAN : fmax (overall, scale_of (&pairs, first, count));
  }
  return scales;
}
