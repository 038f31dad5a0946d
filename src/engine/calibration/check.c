/* With e = predicted - reference: the bias by Student's t on n - 1 degrees of freedom, the slope of reference
 * on predicted by t on n - 2, and the scatter by F on n - 1 and the number of samples behind the stated
 * error. The control chart has the usual warning and action limits at 2 and 3 sigma, and three run rules. */
#include "engine/calibration/check.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <math.h>

#include "engine/calibration/signals.h"

#define ROUNDING 1e-9       /* what a correction leaves of the bias, on its own samples */
#define LARGEST_F_LIMIT 256 /* with one degree of freedom below, and any number above */

static void
free_check (gpointer data)
{
  VtCheck *check = data;
  g_free (check->name);
  g_free (check->unit);
  g_strfreev (check->samples);
  g_free (check->predicted);
  g_free (check->reference);
  g_free (check->spreads);
  g_free (check->signals);
  g_strfreev (check->labels);
  vt_matrix_unref (check->confusion);
  g_free (check);
}

static double
two_sided_p (double t, double freedom)
{
  if (isnan (t))
    return NAN;
  return isinf (t) ? 0 : 2 * gsl_cdf_tdist_Q (fabs (t), freedom);
}

static void
find_signals (VtCheck *check)
{
  g_autofree double *errors = g_new (double, check->n);
  for (gsize i = 0; i < check->n; i++)
    errors[i] = vt_check_error (check, i);
  vt_find_signals (errors, check->n, check->sigma, VT_RULES_ALL, check->signals);
}

/* By bisection, since GSL's inverse gives NaN for some degrees of freedom, such as 6 and 643. */
static double
limit_of_f (double above, double below)
{
  double low = 1, high = LARGEST_F_LIMIT;
  while (high - low > 1e-10) {
    double middle = (low + high) / 2;
    if (gsl_cdf_fdist_Q (middle, above, below) > VT_CHECK_LEVEL)
      low = middle;
    else
      high = middle;
  }
  return high;
}

static void
test_scatter (VtCheck *check)
{
  double freedom = (double) check->n - 1, stated_n = check->stated.of[VT_STAT_N];
  double f = pow (check->stats.of[VT_STAT_SEP] / check->stated.of[VT_STAT_RMSE], 2);
  if (!(isfinite (f) && stated_n >= 1 && stated_n <= VT_MAX_SCANS))
    return;
  check->scatter_f = f;
  check->scatter_limit = limit_of_f (freedom, stated_n);
  check->scatter_p = gsl_cdf_fdist_Q (f, freedom, stated_n);
}

static void
test_errors (VtCheck *check)
{
  check->stats = vt_regression_stats (check->reference, check->predicted, check->n);
  double *of = check->stats.of;
  if (fabs (of[VT_STAT_BIAS]) < ROUNDING * of[VT_STAT_RMSE])
    of[VT_STAT_BIAS] = 0;
  double n = (double) check->n, claimed = check->stated.of[VT_STAT_RMSE];
  check->bias_t = of[VT_STAT_BIAS] * sqrt (n) / of[VT_STAT_SEP];
  check->bias_p = two_sided_p (check->bias_t, n - 1);
  if (check->n >= VT_CHECK_MIN_SAMPLES && !isnan (of[VT_STAT_SLOPE])) {
    double slope, cov00, cov01, variance, residual;
    gsl_fit_linear (check->predicted, 1, check->reference, 1, check->n, &check->intercept, &slope, &cov00,
                    &cov01, &variance, &residual);
    check->slope_t = (slope - 1) / sqrt (variance);
    check->slope_p = two_sided_p (check->slope_t, n - 2);
  }
  test_scatter (check);
  check->sigma = claimed > 0 ? claimed : of[VT_STAT_SEP];
  find_signals (check);
}

static void
count_classes (VtCheck *check, const VtOutput *output)
{
  gsize known = g_strv_length (output->predictor->labels), k = known;
  for (gsize i = 0; i < check->n; i++)
    k = MAX (k, (gsize) check->reference[i] + 1);
  check->labels = g_new0 (char *, k + 1);
  for (gsize j = 0; j < k; j++)
    check->labels[j] = g_strdup (j < known ? output->predictor->labels[j] : _ ("(not trained on)"));
  check->confusion = vt_matrix_new (k, k);
  for (gsize i = 0; i < check->n; i++)
    vt_matrix_row (check->confusion, (gsize) check->reference[i])[(gsize) check->predicted[i]]++;
  check->stats = vt_class_stats (check->confusion);
}

/* Classes match as they do in training: as numbers if they are, and in any letter case. */
gsize
vt_labels_find (char **labels, const char *text)
{
  g_autofree char *wanted = g_utf8_casefold (text, -1);
  double number, other;
  gboolean numeric = vt_number_parse (text, -1, '.', &number);
  gsize j = 0;
  for (; labels[j]; j++) {
    g_autofree char *label = g_utf8_casefold (labels[j], -1);
    if (g_str_equal (label, wanted) ||
        (numeric && vt_number_parse (label, -1, '.', &other) && other == number))
      break;
  }
  return j;
}

static GHashTable *
set_of (const char *const *ids)
{
  GHashTable *set = g_hash_table_new (g_str_hash, g_str_equal);
  for (; ids && *ids; ids++)
    g_hash_table_add (set, (gpointer) *ids);
  return set;
}

static VtCheck *
pair_up (const VtOutput *output, const VtPrediction *prediction, gsize index, const VtColumn *column)
{
  const VtDataset *dataset = prediction->dataset;
  gsize most = dataset->n_samples, covered = 0, with_interval = 0;
  VtCheck *check = g_new (VtCheck, 1);
  *check = (VtCheck){ index,
                      g_strdup (output->name),
                      g_strdup (output->unit),
                      output->predictor->labels != NULL,
                      prediction->simulated,
                      .samples = g_new0 (char *, most + 1),
                      .predicted = g_new (double, most),
                      .reference = g_new (double, most),
                      .no_skill = vt_output_skill_caution (output),
                      .stated = *vt_output_stated (output),
                      .spreads = g_new (double, most),
                      .signals = g_new0 (const char *, most) };
  check->bias_t = check->bias_p = check->slope_t = check->slope_p = check->intercept = check->sigma = NAN;
  check->scatter_f = check->scatter_limit = check->scatter_p = check->accuracy_p = NAN;
  g_autoptr (GHashTable) trained = set_of ((const char *const *) output->samples);
  g_autoptr (GHashTable) corrected = set_of (vt_arrays_texts (output->left_out, "samples"));
  for (gsize s = 0; s < most; s++) {
    const VtEstimate *estimate = &vt_prediction_target (prediction, index)->estimates[s];
    guint cell = vt_dataset_sample_cell (dataset, column, &dataset->samples[s], NULL);
    double reference = check->classes && column->texts[cell]
                           ? (double) vt_labels_find (output->predictor->labels, column->texts[cell])
                           : column->numbers[cell];
    if (isnan (reference) || isnan (estimate->value))
      continue;
    check->samples[check->n] = g_strdup (dataset->samples[s].id);
    check->predicted[check->n] = estimate->value;
    check->spreads[check->n] = estimate->spread;
    check->reference[check->n++] = reference;
    check->outside += estimate->verdict == VT_VERDICT_OUTSIDE;
    check->trained += g_hash_table_contains (trained, dataset->samples[s].id) ? 1 : 0;
    check->corrected += g_hash_table_contains (corrected, dataset->samples[s].id) ? 1 : 0;
    with_interval += !isnan (estimate->lower);
    covered += reference >= estimate->lower && reference <= estimate->upper;
  }
  check->covered = with_interval ? (double) covered / (double) with_interval : NAN;
  return check;
}

GPtrArray *
vt_checks_new (const VtCalibration *calibration, const VtPrediction *prediction, GError **error)
{
  g_autoptr (GPtrArray) checks = g_ptr_array_new_with_free_func (free_check);
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    const VtColumn *column = vt_calibration_find_column (calibration, output, prediction->dataset);
    if (!column)
      continue;
    if (!vt_output_accepts_column (output, column, error))
      return NULL;
    VtCheck *check = pair_up (output, prediction, t, column);
    if (check->n == 0) {
      free_check (check);
      continue;
    }
    if (check->classes)
      count_classes (check, output);
    else
      test_errors (check);
    vt_check_judge (check, output);
    g_ptr_array_add (checks, check);
  }
  if (checks->len > 0)
    return g_steal_pointer (&checks);
  vt_checks_fail_for_lack (calibration, prediction->dataset, error);
  return NULL;
}
