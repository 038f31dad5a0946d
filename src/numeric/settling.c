/* A settling curve may lag while flocs form, falls steadily, then bends into compression. The longest
 * straight run is often the flat end, so the run that descends farthest is taken instead.
 *
 * A run is straight if its end readings, where a bend shows first, and its residuals as a whole are
 * within a tolerance that comes from the scatter of the readings. */
#include "numeric/settling.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define SCATTERS 2.0
#define LEAST_SHARE 0.004 /* of the whole descent */
#define MOST_SHARE 0.015
#define SCALE_STEPS 0.7 /* rounding alone moves a reading by half a step of the scale */
/* Of the steepest stretch: below it, a straight run is the slow end of a curve whose fall was bent. */
#define LEAST_STEEPNESS 0.5

/* For evenly spaced readings with normal errors of SD 1, a gap from the chord has variance 1 + 1/4 + 1/4, and
 * its median size is 0.6745 of its SD. */
#define MEDIAN_GAP (0.6745 * sqrt (1.5))

/* Sums about the run's first reading. */
typedef struct {
  double n, t, d, tt, td, dd;
} Sums;

static void
add_reading (Sums *sums, double t, double d)
{
  sums->n++;
  sums->t += t;
  sums->d += d;
  sums->tt += t * t;
  sums->td += t * d;
  sums->dd += d * d;
}

/* 1, 0.1 or 0.01 mm if every reading is a multiple of it, else 0. */
static double
scale_step (const double *descent, gsize n)
{
  for (int decimals = 0; decimals <= 2; decimals++) {
    double step = pow (10, -decimals);
    gsize i = 0;
    while (i < n && fabs (remainder (descent[i], step)) < 1e-6)
      i++;
    if (i == n)
      return step;
  }
  return 0;
}

/* The SD of a reading, from the median gap between each moving one and the chord of its neighbours. */
static double
scatter (const double *time, const double *descent, gsize n)
{
  g_autofree double *gaps = g_new (double, n);
  gsize count = 0;
  for (gsize i = 1; i + 1 < n; i++) {
    double share = (time[i] - time[i - 1]) / (time[i + 1] - time[i - 1]);
    if (descent[i + 1] != descent[i - 1])
      gaps[count++] = fabs (descent[i] - descent[i - 1] - share * (descent[i + 1] - descent[i - 1]));
  }
  return count > 0 ? gsl_stats_median (gaps, 1, count) / MEDIAN_GAP : 0;
}

static double
find_tolerance (const double *time, const double *descent, gsize n)
{
  double whole = gsl_stats_max (descent, 1, n) - gsl_stats_min (descent, 1, n);
  double from_scatter = SCATTERS * scatter (time, descent, n),
         from_scale = SCALE_STEPS * scale_step (descent, n);
  return fmax (CLAMP (from_scatter, LEAST_SHARE * whole, MOST_SHARE * whole), from_scale);
}

static VtStraightPart
judge (const Sums *sums, const double *time, const double *descent, gsize first, gsize last, double tolerance)
{
  double tt = sums->tt - sums->t * sums->t / sums->n, td = sums->td - sums->t * sums->d / sums->n,
         dd = sums->dd - sums->d * sums->d / sums->n;
  double slope = td / tt, at_first = (sums->d - slope * sums->t) / sums->n;
  double at_last = at_first + slope * (time[last] - time[first]) - (descent[last] - descent[first]);
  double residual_squares = dd - slope * td;
  gboolean ends_fit = fabs (at_first) <= tolerance && fabs (at_last) <= tolerance;
  gboolean straight = ends_fit && residual_squares <= sums->n * tolerance * tolerance / 2;
  double intercept = descent[first] + at_first - slope * time[first];
  double r2 = dd > 0 ? slope * td / dd : 1;
  return (VtStraightPart){ first, last, slope, intercept, r2, straight };
}

VtStraightPart
vt_straight_part_fit (const double *time, const double *descent, gsize n, gsize first, gsize last)
{
  Sums sums = { 0 };
  for (gsize i = first; i <= last; i++)
    add_reading (&sums, time[i] - time[first], descent[i] - descent[first]);
  return judge (&sums, time, descent, first, last, find_tolerance (time, descent, n));
}

/* Of three readings, or of a tenth of them if that is more. */
static VtStraightPart
steepest_stretch (const double *time, const double *descent, gsize n, gsize among)
{
  gsize reach = MAX (2, among / 10), first = 0;
  double steepest = -INFINITY;
  for (gsize i = 0; i + reach < among; i++) {
    double slope = (descent[i + reach] - descent[i]) / (time[i + reach] - time[i]);
    if (slope > steepest) {
      steepest = slope;
      first = i;
    }
  }
  return vt_straight_part_fit (time, descent, n, first, first + reach);
}

VtStraightPart
vt_straight_part_find (const double *time, const double *descent, gsize n, gsize among)
{
  VtStraightPart best = steepest_stretch (time, descent, n, among);
  double tolerance = find_tolerance (time, descent, n), least_slope = LEAST_STEEPNESS * best.slope,
         farthest = 0;
  for (gsize first = 0; first + 2 < among; first++) {
    Sums sums = { 0 };
    for (gsize last = first; last < among; last++) {
      add_reading (&sums, time[last] - time[first], descent[last] - descent[first]);
      if (last < first + 2 || descent[last] - descent[first] <= farthest)
        continue;
      VtStraightPart part = judge (&sums, time, descent, first, last, tolerance);
      if (part.straight && part.slope >= least_slope) {
        best = part;
        farthest = descent[last] - descent[first];
      }
    }
  }
  return best;
}
