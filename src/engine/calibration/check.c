/* With e = predicted - reference: the bias by Student's t on n - 1 degrees of freedom, and the slope of
 * reference on predicted by t on n - 2. The control chart has the usual warning and action limits at 2 and 3
 * sigma, and three run rules. */
#include "engine/calibration/check.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "data/coal.h"

#define LEAST_SAMPLES 3
#define ADVISED_SAMPLES 20
#define RUN_LENGTH 9

static void
free_check (gpointer data)
{
  VtCheck *check = data;
  g_free (check->name);
  g_free (check->unit);
  g_strfreev (check->samples);
  g_free (check->predicted);
  g_free (check->reference);
  g_free (check->signals);
  g_free (check);
}

static double
error_of (const VtCheck *check, gsize i)
{
  return check->predicted[i] - check->reference[i];
}

static double
two_sided_p (double t, double freedom)
{
  return isnan (t) ? NAN : isinf (t) ? 0 : 2 * gsl_cdf_tdist_Q (fabs (t), freedom);
}

static void
find_signals (VtCheck *check)
{
  gsize run = 0;
  for (gsize i = 0; i < check->n; i++) {
    double error = error_of (check, i), side = copysign (1, error), warning = 2 * check->sigma;
    run = error == 0 ? 0 : i > 0 && side * error_of (check, i - 1) > 0 ? run + 1 : 1;
    gboolean again = (i > 0 && side * error_of (check, i - 1) > warning) ||
                     (i > 1 && side * error_of (check, i - 2) > warning);
    if (fabs (error) > 3 * check->sigma)
      check->signals[i] = _ ("Beyond the action limit");
    else if (fabs (error) > warning && again)
      check->signals[i] = _ ("Two of three beyond a warning limit");
    else if (run >= RUN_LENGTH)
      check->signals[i] = _ ("Nine in a row on one side");
  }
}

static void
test_errors (VtCheck *check, const VtOutput *output)
{
  check->stats = vt_regression_stats (check->reference, check->predicted, check->n);
  const double *of = check->stats.of;
  double n = (double) check->n, claimed = output->held_out.of[VT_STAT_RMSE];
  check->bias_t = of[VT_STAT_BIAS] * sqrt (n) / of[VT_STAT_SEP];
  check->bias_p = two_sided_p (check->bias_t, n - 1);
  if (check->n >= LEAST_SAMPLES && !isnan (of[VT_STAT_SLOPE])) {
    double slope, cov00, cov01, variance, residual;
    gsl_fit_linear (check->predicted, 1, check->reference, 1, check->n, &check->intercept, &slope, &cov00,
                    &cov01, &variance, &residual);
    check->slope_t = (slope - 1) / sqrt (variance);
    check->slope_p = two_sided_p (check->slope_t, n - 2);
  }
  check->sigma = claimed > 0 ? claimed : of[VT_STAT_SEP];
  find_signals (check);
}

static void
count_classes (VtCheck *check, const VtOutput *output)
{
  gsize k = g_strv_length (output->predictor->labels) + 1;
  g_autoptr (VtMatrix) confusion = vt_matrix_new (k, k);
  for (gsize i = 0; i < check->n; i++)
    vt_matrix_row (confusion, (gsize) check->reference[i])[(gsize) check->predicted[i]]++;
  check->stats = vt_class_stats (confusion);
}

/* Classes match as they do in training: as numbers if they are, and in any letter case. */
static double
find_label (char **labels, const char *text)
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
  return (double) j;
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
                      .signals = g_new0 (const char *, most) };
  check->bias_t = check->bias_p = check->slope_t = check->slope_p = check->intercept = check->sigma = NAN;
  g_autoptr (GHashTable) trained = g_hash_table_new (g_str_hash, g_str_equal);
  for (GStrv id = output->samples; *id; id++)
    g_hash_table_add (trained, *id);
  for (gsize s = 0; s < most; s++) {
    const VtEstimate *estimate = &vt_prediction_target (prediction, index)->estimates[s];
    guint cell = vt_dataset_sample_cell (dataset, column, &dataset->samples[s], NULL);
    double reference = check->classes && column->texts[cell]
                           ? find_label (output->predictor->labels, column->texts[cell])
                           : column->numbers[cell];
    if (isnan (reference) || isnan (estimate->value))
      continue;
    check->samples[check->n] = g_strdup (dataset->samples[s].id);
    check->predicted[check->n] = estimate->value;
    check->reference[check->n++] = reference;
    check->outside += estimate->verdict == VT_VERDICT_OUTSIDE;
    check->trained += g_hash_table_contains (trained, dataset->samples[s].id) ? 1 : 0;
    with_interval += !isnan (estimate->lower);
    covered += reference >= estimate->lower && reference <= estimate->upper;
  }
  check->covered = with_interval ? (double) covered / (double) with_interval : NAN;
  return check;
}

static gboolean
check_column (const VtOutput *output, const VtColumn *column, GError **error)
{
  if (output->basis && column->basis && output->basis != column->basis)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The lab values of “%s” are on the basis %s, but the calibration’s are on %s"),
                    output->name, vt_basis_id (column->basis), vt_basis_id (output->basis));
  if (output->unit && column->unit && g_ascii_strcasecmp (output->unit, column->unit) != 0)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The lab values of “%s” are in %s, but the calibration’s are in %s"), output->name,
                    column->unit, output->unit);
  return TRUE;
}

GPtrArray *
vt_checks_new (const VtCalibration *calibration, const VtPrediction *prediction, GError **error)
{
  g_autoptr (GPtrArray) checks = g_ptr_array_new_with_free_func (free_check);
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    const VtColumn *column = vt_dataset_column (prediction->dataset, output->name, NULL);
    if (!column)
      continue;
    if (!check_column (output, column, error))
      return NULL;
    VtCheck *check = pair_up (output, prediction, t, column);
    if (check->n == 0) {
      free_check (check);
      continue;
    }
    (check->classes ? count_classes : test_errors) (check, output);
    g_ptr_array_add (checks, check);
  }
  if (checks->len > 0)
    return g_steal_pointer (&checks);
  vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_LAB_SHEET),
                _ ("No predicted sample has a lab value. Add a sheet with the samples’ IDs and a column "
                   "named like a target, such as “%s”"),
                calibration->outputs[0].name);
  return NULL;
}

typedef struct {
  const char *label;
  double value;
} Figure;

#define N_FIGURES 15

static void
list_figures (const VtCheck *check, Figure figures[N_FIGURES])
{
  const double *of = check->stats.of;
  const Figure all[N_FIGURES] = {
    { _ ("Samples"), (double) check->n },
    { _ ("Judged outside"), (double) check->outside },
    { vt_stat_label (VT_STAT_ACCURACY), of[VT_STAT_ACCURACY] },
    { vt_stat_label (VT_STAT_F1), of[VT_STAT_F1] },
    { vt_stat_label (VT_STAT_BIAS), of[VT_STAT_BIAS] },
    { _ ("t of the bias"), check->bias_t },
    { _ ("p of the bias"), check->bias_p },
    { vt_stat_label (VT_STAT_SLOPE), of[VT_STAT_SLOPE] },
    { _ ("t of the slope"), check->slope_t },
    { _ ("p of the slope"), check->slope_p },
    { _ ("Intercept"), check->intercept },
    { vt_stat_label (VT_STAT_SEP), of[VT_STAT_SEP] },
    { vt_stat_label (VT_STAT_RMSE), of[VT_STAT_RMSE] },
    { _ ("Sigma of the chart"), check->sigma },
    { _ ("Share within the interval"), check->covered },
  };
  memcpy (figures, all, sizeof all);
}

VtTable *
vt_checks_summary (const GPtrArray *checks)
{
  VtTable *table = vt_table_new (_ ("Figure"), NULL);
  g_autofree Figure *figures = g_new (Figure, checks->len * N_FIGURES);
  for (guint t = 0; t < checks->len; t++) {
    vt_table_add_header (table, ((const VtCheck *) checks->pdata[t])->name);
    list_figures (checks->pdata[t], figures + t * N_FIGURES);
  }
  for (gsize f = 0; f < N_FIGURES; f++) {
    gboolean applies = FALSE;
    for (guint t = 0; t < checks->len; t++)
      applies = applies || !isnan (figures[t * N_FIGURES + f].value);
    if (applies)
      vt_table_add_text (table, figures[f].label);
    for (guint t = 0; applies && t < checks->len; t++) {
      double value = figures[t * N_FIGURES + f].value;
      vt_table_add_shown (table, value, value == floor (value) ? VT_EXACT (value) : NULL);
    }
  }
  return table;
}

VtTable *
vt_checks_errors (const GPtrArray *checks)
{
  VtTable *table = vt_table_new ("sample", "target", "reference", "predicted", "error", "signal", NULL);
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    for (gsize i = 0; !check->classes && i < check->n; i++) {
      vt_table_add_text (table, check->samples[i]);
      vt_table_add_text (table, check->name);
      vt_table_add_number (table, check->reference[i]);
      vt_table_add_number (table, check->predicted[i]);
      vt_table_add_number (table, error_of (check, i));
      vt_table_add_text (table, check->signals[i]);
    }
  }
  return table;
}

static void say (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
say (GString *text, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_string_append (text, text->len ? " " : "");
  g_string_append_vprintf (text, format, args);
  va_end (args);
}

char *
vt_check_dup_finding (const VtCheck *check)
{
  GString *text = g_string_new (NULL);
  const double *of = check->stats.of;
  gsize signals = 0;
  for (gsize i = 0; i < check->n; i++)
    signals += check->signals[i] != NULL;
  if (check->simulated)
    say (text, _ ("These figures rest on simulated data."));
  if (check->classes)
    say (text, _ ("%.0f of %zu samples were classed right."), of[VT_STAT_ACCURACY] * (double) check->n,
         check->n);
  if (check->bias_p < VT_CHECK_LEVEL)
    say (text, _ ("The bias is %s, which is significant (p = %s)."), VT_ROUNDED (of[VT_STAT_BIAS], 3),
         VT_ROUNDED (check->bias_p, 2));
  if (check->slope_p < VT_CHECK_LEVEL)
    say (text, _ ("The slope is %s, which differs significantly from 1 (p = %s)."),
         VT_ROUNDED (of[VT_STAT_SLOPE], 3), VT_ROUNDED (check->slope_p, 2));
  if (check->bias_p >= VT_CHECK_LEVEL && check->slope_p >= VT_CHECK_LEVEL)
    say (text, _ ("Neither the bias nor the slope is significant, so no correction is called for."));
  if (signals > 0)
    say (text,
         g_dngettext (GETTEXT_PACKAGE, "The control chart shows %zu signal.",
                      "The control chart shows %zu signals.", signals),
         signals);
  if (check->n < ADVISED_SAMPLES)
    say (text, _ ("With fewer than %d samples, these figures are uncertain."), ADVISED_SAMPLES);
  if (check->trained > 0)
    say (text, _ ("%zu of the %zu samples have the ID of a training sample, and may flatter the figures."),
         check->trained, check->n);
  return g_string_free (text, FALSE);
}

/* A corrected value on the scale of the output's errors. */
static double
uncorrected (const VtOutput *output, double value)
{
  double raw = (value - output->offset) / output->slope;
  return output->predictor->log_target ? log (raw) : raw;
}

/* Whatever called for a correction, such as another instrument, may have added scatter too. Each lab value is
 * left out of the correction in turn, by way of its leverage. The errors that dosing reads widen alike. */
static void
widen_interval (VtOutput *output, const VtCheck *check, VtCorrection correction, double offset, double slope)
{
  double centre = gsl_stats_mean (check->predicted, 1, check->n),
         spread = gsl_stats_tss (check->predicted, 1, check->n);
  g_autofree double *sizes = g_new (double, check->n);
  gsize count = 0;
  for (gsize i = 0; i < check->n; i++) {
    double reference = check->reference[i], leverage = 1 / (double) check->n;
    if (correction == VT_CORRECT_SLOPE)
      leverage += pow (check->predicted[i] - centre, 2) / spread;
    double miss = (offset + slope * check->predicted[i] - reference) / (1 - leverage);
    sizes[count] = fabs (uncorrected (output, reference + miss) - uncorrected (output, reference));
    count += leverage < 1 - 1e-9 && isfinite (sizes[count]);
  }
  double margin = count > 0 ? vt_interval_margin (sizes, count) : 0;
  if (!(margin > output->margin))
    return;
  if (output->errors && output->margin > 0) {
    g_autoptr (VtMatrix) narrow = output->errors;
    output->errors = vt_matrix_copy (narrow);
    for (gsize i = 0; i < narrow->cols; i++)
      output->errors->data[i] *= margin / output->margin;
  }
  output->margin = margin;
}

VtCalibration *
vt_calibration_correct (const VtCalibration *calibration, const VtCheck *check, VtCorrection correction,
                        GError **error)
{
  double slope = correction == VT_CORRECT_SLOPE ? check->stats.of[VT_STAT_SLOPE] : 1;
  double offset = correction == VT_CORRECT_SLOPE ? check->intercept : -check->stats.of[VT_STAT_BIAS];
  if (check->classes || check->n < LEAST_SAMPLES) {
    vt_fail (error, VT_ERROR_DATA, _ ("Correcting “%s” takes numeric lab values of at least %d samples"),
             check->name, LEAST_SAMPLES);
    return NULL;
  }
  if (!(slope > 0 && isfinite (offset))) {
    vt_fail (error, VT_ERROR_DATA,
             _ ("The lab values of “%s” do not rise with its predictions, which no correction mends. Train "
                "it again"),
             check->name);
    return NULL;
  }
  g_autoptr (VtArrays) arrays = vt_calibration_to_arrays (calibration);
  VtCalibration *next = vt_calibration_from_arrays (arrays, error);
  if (!next)
    return NULL;
  VtOutput *output = &next->outputs[check->output];
  output->offset = offset + slope * output->offset;
  output->slope *= slope;
  widen_interval (output, check, correction, offset, slope);

  guint version = vt_calibration_version (next);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%Y-%m-%d");
  next->corrections = g_renew (char *, next->corrections, version + 1);
  next->corrections[version - 1] = g_strdup_printf (
      _ ("Version %u, %s: %s becomes %s + %s × the earlier value, from %zu lab values"), version + 1, date,
      check->name, VT_ROUNDED (offset, 5), VT_ROUNDED (slope, 5), check->n);
  next->corrections[version] = NULL;
  return next;
}
