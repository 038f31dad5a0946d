/* vitrain-cli predict */
#include <math.h>

#include "cli/command.h"
#include "cli/input.h"
#include "data/coal.h"
#include "engine/calibration/prediction.h"

static struct {
  char *output, *basis, *total_moisture;
  gboolean wide, describe;
} given;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, N_ ("Write the table to this file"), "CSV" },
    { "wide", 0, 0, G_OPTION_ARG_NONE, &given.wide, N_ ("Write a row per sample, as the window shows it"),
      NULL },
    { "basis", 0, 0, G_OPTION_ARG_STRING, &given.basis,
      N_ ("Convert to this coal basis, and add fixed carbon by difference"), "ad|d|ar|daf" },
    { "total-moisture", 0, 0, G_OPTION_ARG_STRING, &given.total_moisture,
      N_ ("The measured total moisture of samples that have none in a column"), N_ ("PERCENT") },
    { "describe", 0, 0, G_OPTION_ARG_NONE, &given.describe,
      N_ ("Predict nothing, and say where the calibration came from"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_set_description (
      context, _ ("MODEL is a calibration file, or gangue-carbon for the published fixed-carbon equation."));
  vt_cli_add_input_options (context);
}

static gboolean
parse_basis (VtBasis *basis, double *moisture, GError **error)
{
  if (given.basis && (!vt_basis_parse (given.basis, basis) || *basis == VT_BASIS_NONE))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--basis cannot be “%s”. It takes: ad, d, ar, daf"),
                    given.basis);
  if (!given.total_moisture)
    return TRUE;
  gboolean is_percentage =
      vt_number_parse (given.total_moisture, -1, '.', moisture) && *moisture >= 0 && *moisture < 100;
  if (!is_percentage || !given.basis)
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("--total-moisture takes a percentage under 100, and goes with --basis"));
  return TRUE;
}

static gboolean
write_prediction (const VtPrediction *prediction, GError **error)
{
  g_autoptr (VtTable) table =
      given.wide ? vt_prediction_wide_table (prediction) : vt_prediction_long_table (prediction);
  return vt_cli_write_table (given.output, table, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  VtBasis basis = VT_BASIS_NONE;
  double moisture = NAN;
  if (!arguments[0] || (!arguments[1] && !given.describe))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("Name a calibration, and at least one file or folder to predict"));
  if (!vt_cli_check_output (given.output, arguments, error) || !parse_basis (&basis, &moisture, error))
    return FALSE;
  g_autoptr (VtCalibration) calibration = vt_calibration_open (arguments[0], error);
  if (!calibration)
    return FALSE;
  if (given.describe) {
    g_autoptr (VtTable) facts = vt_calibration_describe (calibration);
    vt_cli_print_table (facts);
    return TRUE;
  }

  g_autoptr (VtPrediction) prediction = vt_cli_predict (calibration, arguments + 1, run, error);
  if (!prediction)
    return FALSE;
  if (basis == VT_BASIS_NONE)
    return write_prediction (prediction, error);
  g_autoptr (VtPrediction) converted = vt_prediction_convert (prediction, basis, moisture, error);
  return converted && write_prediction (converted, error);
}

const VtCommand vt_command_predict = {
  .name = "predict",
  .arguments = N_ ("MODEL INPUT…"),
  .summary = N_ ("Predict new samples, each with an interval and a verdict"),
  .add_options = add_options,
  .execute = execute,
};
