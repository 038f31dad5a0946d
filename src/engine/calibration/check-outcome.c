/* Whether a calibration still holds. A sound one should fail about one check in twenty, and the textbook
 * tests of check.c, taken together, fail it far more often. These differ from them in four ways:
 *
 * - The tests of a number share the level between them (Bonferroni).
 * - A calibration that rests on N samples has a bias and a slope error of its own, which its stated error
 *   includes. That widens the standard errors of n new samples by sqrt (1 + n / N). They never rest on less
 *   scatter than is stated.
 * - Real errors have heavy tails, so the F test's degrees of freedom shrink with their kurtosis (Shoemaker
 *   2003). The count of lab values beyond their intervals, which assumes no distribution, backs it up.
 * - Lab values of a narrow range flatten the slope of a sound calibration. So the errors must tilt the same
 *   way against the predictions and against the lab values, between which two slopes the true one lies. */
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "engine/calibration/check.h"

/* Bias, slope and scatter. The count of missed intervals seldom fails alone, and takes no share. */
#define SHARED_LEVEL (VT_CHECK_LEVEL / 3)
#define MISSED_SHARE 0.05
#define NORMAL_KURTOSIS 3

typedef struct {
  double n, stated_n;
  double stated_variance; /* 0 if none is stated */
  double *errors;
} Evidence;

/* `variance` is that of the estimate among the new samples alone. */
static gboolean
differs_from_zero (const Evidence *evidence, double estimate, double variance, double freedom)
{
  if (evidence->stated_variance > 0)
    freedom += evidence->stated_n;
  double t = fabs (estimate) / sqrt (variance * (1 + evidence->n / evidence->stated_n));
  if (!(freedom > 0 && t > 0))
    return FALSE;
  return isinf (t) || 2 * gsl_cdf_tdist_Q (t, freedom) < SHARED_LEVEL;
}

static gboolean
is_biased (const VtCheck *check, const Evidence *evidence)
{
  double variance = fmax (pow (check->stats.of[VT_STAT_SEP], 2), evidence->stated_variance);
  return differs_from_zero (evidence, check->stats.of[VT_STAT_BIAS], variance / evidence->n, evidence->n - 1);
}

/* The slope of the errors on `x`, or 0 if chance explains it. Its variance is White's, since the errors at
 * the ends of a range are often the largest. */
static double
tilt_against (const VtCheck *check, const Evidence *evidence, const double *x)
{
  double centre = gsl_stats_mean (x, 1, check->n), squares = gsl_stats_tss (x, 1, check->n);
  if (check->n < VT_CHECK_MIN_SAMPLES || !(squares > 0))
    return 0;
  double tilt = gsl_stats_covariance (x, 1, evidence->errors, 1, check->n) * (evidence->n - 1) / squares;
  double weighted = 0;
  for (gsize i = 0; i < check->n; i++) {
    double residual = evidence->errors[i] - check->stats.of[VT_STAT_BIAS] - tilt * (x[i] - centre);
    weighted += pow ((x[i] - centre) * residual, 2) / squares;
  }
  double freedom = evidence->n - 2;
  double variance = fmax (weighted * evidence->n / freedom, evidence->stated_variance) / squares;
  return differs_from_zero (evidence, tilt, variance, freedom) ? tilt : 0;
}

static gboolean
is_tilted (const VtCheck *check, const Evidence *evidence)
{
  return tilt_against (check, evidence, check->predicted) * tilt_against (check, evidence, check->reference) >
         0;
}

/* Never less than a normal distribution's. */
static double
kurtosis (const double *values, gsize n)
{
  return NORMAL_KURTOSIS + fmax (0, gsl_stats_kurtosis (values, 1, n));
}

static gboolean
is_scattered (const VtCheck *check, const Evidence *evidence, const VtMatrix *training_errors)
{
  if (isnan (check->scatter_f))
    return FALSE;
  double tails = kurtosis (evidence->errors, check->n);
  if (training_errors) {
    double trained = (double) training_errors->cols;
    double trained_tails = kurtosis (training_errors->data, training_errors->cols);
    tails = (evidence->n * tails + trained * trained_tails) / (evidence->n + trained);
  }
  double worth = (NORMAL_KURTOSIS - 1) / (tails - 1);
  return gsl_cdf_fdist_Q (check->scatter_f, worth * (evidence->n - 1), worth * evidence->stated_n) <
         SHARED_LEVEL;
}

/* The chance of `misses` or more in n, at a rate that is itself known only as a beta (a, b). */
static double
chance_of_misses (double misses, gsize n, double a, double b)
{
  double chance = 0;
  for (guint k = (guint) lround (misses); k <= n; k++)
    chance += exp (gsl_sf_lnchoose ((guint) n, k) + gsl_sf_lnbeta (a + k, b + (double) (n - k)) -
                   gsl_sf_lnbeta (a, b));
  return fmin (chance, 1);
}

/* The share that a conformal interval misses has this beta distribution (Vovk 2012). */
static gboolean
misses_intervals (const VtCheck *check, const Evidence *evidence)
{
  if (isnan (check->covered))
    return FALSE;
  double ranks = evidence->stated_n + 1, beyond = fmax (1, MISSED_SHARE * ranks);
  return chance_of_misses ((1 - check->covered) * evidence->n, check->n, beyond, ranks - beyond) <
         SHARED_LEVEL;
}

static void
judge_numbers (VtCheck *check, const VtOutput *output, double stated_n)
{
  g_autofree double *errors = g_new (double, check->n);
  for (gsize i = 0; i < check->n; i++)
    errors[i] = vt_check_error (check, i);
  double stated_variance = fmax (0, pow (check->stated.of[VT_STAT_RMSE], 2));
  Evidence evidence = { (double) check->n, stated_n, stated_variance, errors };
  check->faults.bias = is_biased (check, &evidence);
  check->faults.slope = is_tilted (check, &evidence);
  check->faults.scatter = is_scattered (check, &evidence, output->errors);
  check->faults.coverage = misses_intervals (check, &evidence);
}

/* Jeffreys' half a sample each way keeps a stated accuracy of 1 from forbidding every mistake. */
static void
judge_classes (VtCheck *check, double stated_n)
{
  double stated = check->stated.of[VT_STAT_ACCURACY];
  if (!(stated >= 0 && stated <= 1))
    return;
  double mistakes = (1 - check->stats.of[VT_STAT_ACCURACY]) * (double) check->n;
  check->accuracy_p =
      chance_of_misses (mistakes, check->n, (1 - stated) * stated_n + 0.5, stated * stated_n + 0.5);
  check->faults.accuracy = check->accuracy_p < VT_CHECK_LEVEL;
}

void
vt_check_judge (VtCheck *check, const VtOutput *output)
{
  /* A calibration that does not say is taken to rest on as many samples as this check. */
  double stated_n = check->stated.of[VT_STAT_N];
  if (!(stated_n >= 1 && stated_n <= VT_MAX_SCANS))
    stated_n = (double) check->n;
  if (check->classes)
    judge_classes (check, stated_n);
  else
    judge_numbers (check, output, stated_n);

  const VtCheckFaults *faults = &check->faults;
  if (faults->bias || faults->slope || faults->scatter || faults->coverage || faults->accuracy)
    check->outcome = VT_CHECK_FAILS;
  else if (check->n < VT_CHECK_ENOUGH_SAMPLES)
    check->outcome = VT_CHECK_TOO_FEW;
  else if (isnan (check->stated.of[VT_STAT_N]) && isnan (check->covered))
    check->outcome = VT_CHECK_UNSTATED;
  else
    check->outcome = VT_CHECK_HOLDS;
}

static const struct {
  const char *id, *label;
} outcomes[] = {
  [VT_CHECK_HOLDS] = { "holds", N_ ("Still holds") },
  [VT_CHECK_FAILS] = { "fails", N_ ("No longer holds") },
  [VT_CHECK_TOO_FEW] = { "too-few", N_ ("Too few samples to tell") },
  [VT_CHECK_UNSTATED] = { "unstated", N_ ("No stated error") },
};

const char *
vt_check_outcome_id (VtCheckOutcome outcome)
{
  return outcomes[outcome].id;
}

const char *
vt_check_outcome_label (VtCheckOutcome outcome)
{
  return _ (outcomes[outcome].label);
}
