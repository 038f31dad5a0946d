/* The next version of a calibration, corrected for the bias or the slope that a check found. */
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "engine/calibration/check.h"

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
    /* A sample that sets the correction by itself cannot be left out of it. */
    if (leverage < 1 - 1e-9 && isfinite (sizes[count]))
      count++;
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
  if (check->classes || check->n < VT_CHECK_MIN_SAMPLES) {
    vt_fail (error, VT_ERROR_DATA, _ ("Correcting “%s” takes numeric lab values of at least %d samples"),
             check->name, VT_CHECK_MIN_SAMPLES);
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
