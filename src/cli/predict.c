/* vitrain-cli predict */
#include <math.h>
#include <string.h>

#include "cli/columns.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/reported-options.h"
#include "cli/staging.h"
#include "data/coal.h"
#include "engine/calibration/history.h"
#include "engine/calibration/reporting.h"
#include "engine/log/giving.h"
#include "plot/figures/batch-figure.h"
#include "plot/render/export.h"

static struct {
  char *output, *basis, *total_moisture, *unit, *plot, *save, *version, *name, *log;
  GStrv widest;
  gboolean wide, describe;
} given;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, N_ ("Write the table to this file"), "CSV" },
    { "log", 0, 0, G_OPTION_ARG_FILENAME, &given.log,
      N_ ("Also add the results to this results log, making it if need be"), N_ ("FILE") },
    { "wide", 0, 0, G_OPTION_ARG_NONE, &given.wide, N_ ("Write a row per sample"), NULL },
    { "basis", 0, 0, G_OPTION_ARG_STRING, &given.basis,
      N_ ("Convert to this coal basis, and derive fixed carbon and net calorific value"), "ad|d|ar|daf" },
    { "unit", 0, 0, G_OPTION_ARG_STRING, &given.unit,
      N_ ("Give calorific values in MJ/kg, kJ/kg, J/g, kcal/kg or Btu/lb"), N_ ("UNIT") },
    { "total-moisture", 0, 0, G_OPTION_ARG_STRING, &given.total_moisture,
      N_ ("The measured total moisture of samples that have none in a column"), N_ ("PERCENT") },
    { "widest", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.widest,
      N_ ("The widest interval that is still ok, from end to end, or none; once per target"),
      N_ ("[TARGET=]WIDTH") },
    { "use-version", 0, 0, G_OPTION_ARG_STRING, &given.version,
      N_ ("Use this version of the calibration; --describe lists them"), "N" },
    { "name", 0, 0, G_OPTION_ARG_STRING, &given.name, N_ ("Give the calibration this name"), N_ ("NAME") },
    { "save", 0, 0, G_OPTION_ARG_FILENAME, &given.save,
      N_ ("Write the calibration as --use-version, --name, --widest, --reported and --column have changed "
          "it"),
      "MODEL" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &given.plot,
      N_ ("Draw the batch on the training samples’ scores, as PNG, SVG or PDF"), N_ ("FILE") },
    { "describe", 0, 0, G_OPTION_ARG_NONE, &given.describe,
      N_ ("Predict nothing, and say where the calibration came from"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_set_description (
      context, _ ("MODEL is a calibration file, or gangue-carbon for the published fixed-carbon equation."));
  vt_cli_add_reported_options (context);
  vt_cli_add_input_options (context);
}

static gboolean
parse_conversion (VtConversion *conversion, GError **error)
{
  *conversion = (VtConversion){ .total_moisture = NAN };
  if (given.basis && (!vt_basis_parse (given.basis, &conversion->basis) || !conversion->basis))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--basis cannot be “%s”. It takes: ad, d, ar, daf"),
                    given.basis);
  if (given.unit && isnan (vt_heat_unit_size (given.unit)))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--%s cannot be “%s”. It takes: %s"), "unit", given.unit,
                    "MJ/kg, kJ/kg, J/g, kcal/kg, Btu/lb");
  conversion->heat_unit = given.unit ? vt_coal_find_unit (given.unit, NULL) : NULL;
  return TRUE;
}

static gboolean
parse_total_moisture (const VtCalibration *calibration, double *moisture, GError **error)
{
  if (!given.total_moisture)
    return TRUE;
  gboolean is_percentage =
      vt_number_parse (given.total_moisture, -1, '.', moisture) && *moisture >= 0 && *moisture < 100;
  gboolean is_used = given.basis || (calibration->reported && !given.unit);
  if (!is_percentage || !is_used)
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("--total-moisture takes a percentage under 100, and goes with --basis or with "
                       "reported quantities"));
  return TRUE;
}

/* The one of this name; with no name, the only one that has an interval. */
static gboolean
find_output (const VtCalibration *calibration, const char *name, gsize *found, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gsize matches = 0;
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    g_string_append_printf (names, "%s%s", t ? ", " : "", output->name);
    if (name ? g_str_equal (name, output->name) : !output->predictor->labels) {
      *found = t;
      matches++;
    }
  }
  return matches == 1 ||
         vt_fail (error, VT_ERROR_USAGE, _ ("--widest takes TARGET=WIDTH, with a numeric target among: %s"),
                  names->str);
}

static gboolean
parse_widest (const VtCalibration *calibration, const char *text, double *widest, GError **error)
{
  const char *equals = strrchr (text, '='), *width = equals ? equals + 1 : text;
  g_autofree char *name = equals ? g_strndup (text, (gsize) (equals - text)) : NULL;
  gsize t = 0;
  if (!find_output (calibration, name, &t, error))
    return FALSE;
  widest[t] = NAN;
  if (g_str_equal (width, "none") || (vt_number_parse (width, -1, '.', &widest[t]) && !isnan (widest[t])))
    return TRUE;
  return vt_fail (error, VT_ERROR_USAGE, _ ("The widest interval of “%s” must be a number above 0"),
                  calibration->outputs[t].name);
}

static VtCalibration *
open_version (const char *path, GError **error)
{
  guint64 number = 0;
  if (given.version && !g_ascii_string_to_unsigned (given.version, 10, 1, G_MAXINT, &number, NULL)) {
    vt_fail (error, VT_ERROR_USAGE, _ ("--use-version takes the number of a version, from 1"));
    return NULL;
  }
  g_autoptr (VtCalibration) opened = vt_calibration_open (path, error);
  if (!opened)
    return NULL;
  g_autoptr (VtCalibration) chosen =
      vt_calibration_use_version (opened, number ? (guint) number : opened->version, error);
  return chosen && given.name ? vt_calibration_with_name (chosen, given.name, error)
                              : g_steal_pointer (&chosen);
}

static VtCalibration *
open_as_given (const char *path, gboolean data_follow, VtRun *run, GError **error)
{
  g_autoptr (VtCalibration) opened = open_version (path, error);
  g_autoptr (VtCalibration) described = opened ? vt_cli_describe_targets (opened, data_follow, error) : NULL;
  g_autoptr (VtCalibration) stored = described ? vt_cli_choose_reported (described, run, error) : NULL;
  if (!stored || !given.widest)
    return g_steal_pointer (&stored);
  g_autofree double *widest = g_new (double, stored->n_outputs);
  for (gsize t = 0; t < stored->n_outputs; t++)
    widest[t] = stored->outputs[t].widest;
  for (GStrv text = given.widest; *text; text++)
    if (!parse_widest (stored, *text, widest, error))
      return NULL;
  return vt_calibration_with_widest (stored, widest, error);
}

static gboolean
check_options (const char *const *arguments, GError **error)
{
  if (!arguments[0] || (!arguments[1] && !given.describe && !given.save))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("Name a calibration, and at least one file or folder to predict"));
  gboolean changes = given.widest || given.version || given.name || vt_cli_describes_columns () ||
                     vt_cli_chooses_reported ();
  if (given.save && (!changes || vt_cli_names_stdout (given.save)))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("--save takes a file, and goes with --widest or --column, or with --use-version, "
                       "--name or --reported"));
  if (given.plot && (given.describe || !arguments[1]))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--plot needs samples to predict"));
  if (given.log && (given.describe || !arguments[1] || vt_cli_names_stdout (given.log)))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--log takes a file, and needs samples to predict"));
  /* The calibration may be saved over itself. */
  return vt_cli_check_output (given.output, arguments, error) &&
         vt_cli_check_output (given.log, arguments, error) &&
         vt_cli_check_output (given.plot, arguments, error) &&
         vt_cli_check_output (given.save, arguments + 1, error) &&
         vt_cli_check_plot_format (given.plot, error);
}

static gboolean
stage_plot (const VtCalibration *calibration, const VtPrediction *prediction, GError **error)
{
  if (!calibration->outputs[0].domain)
    return vt_fail (error, VT_ERROR_USAGE, _ ("A published equation has no training samples to draw"));
  g_autofree VtVerdict *verdicts = vt_prediction_dup_verdicts (prediction);
  g_autoptr (VtFigure) figure = vt_batch_figure (calibration, prediction, verdicts);
  return vt_figure_export (figure, vt_cli_stage (given.plot), error);
}

static VtPrediction *
convert (const VtPrediction *plain, const VtCalibration *calibration, VtConversion conversion, VtRun *run,
         GError **error)
{
  VtPrediction *converted = vt_prediction_as_reported (plain, calibration, conversion, error);
  for (guint i = 0; converted && i < converted->doubts->len; i++)
    vt_run_warn_with (run, VT_REMEDY (VT_SETTING_COAL_QUANTITY), "%s", (char *) converted->doubts->pdata[i]);
  for (guint i = 0; converted && i < converted->remarks->len; i++)
    vt_run_warn (run, "%s", (char *) converted->remarks->pdata[i]);
  return converted;
}

static VtTable *
predict (const VtCalibration *calibration, const char *const *inputs, VtConversion conversion, VtRun *run,
         GError **error)
{
  g_autoptr (VtDataset) read = NULL;
  g_autoptr (VtPrediction) plain = vt_cli_predict (calibration, inputs, &read, run, error);
  if (!plain)
    return NULL;
  vt_prediction_judge_batch (plain, calibration);
  if (plain->alarm)
    vt_run_warn (run, "%s", plain->alarm);
  g_autoptr (VtPrediction) shown = convert (plain, calibration, conversion, run, error);
  if (!shown || (given.plot && !stage_plot (calibration, plain, error)))
    return NULL;
  if (given.log && !vt_log_prediction (given.log, calibration, read, plain, shown, run, error))
    return NULL;
  return given.wide ? vt_prediction_wide_table (shown) : vt_prediction_long_table (shown);
}

static gboolean
write_results (const char *const *arguments, VtRun *run, GError **error)
{
  VtConversion conversion;
  if (!check_options (arguments, error) || !parse_conversion (&conversion, error))
    return FALSE;
  g_autoptr (VtCalibration) calibration =
      open_as_given (arguments[0], arguments[1] && !given.describe, run, error);
  if (!calibration || !parse_total_moisture (calibration, &conversion.total_moisture, error))
    return FALSE;
  if (given.save && !vt_calibration_save (calibration, vt_cli_stage (given.save), error))
    return FALSE;
  if (given.describe) {
    g_autoptr (VtTable) facts = vt_calibration_describe (calibration);
    vt_cli_print_table (facts);
    return TRUE;
  }
  if (!arguments[1])
    return TRUE;
  g_autoptr (VtTable) table = predict (calibration, arguments + 1, conversion, run, error);
  return table && vt_cli_write_table (given.output, table, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  return vt_cli_finish_staging (write_results (arguments, run, error), error);
}

const VtCommand vt_command_predict = {
  .name = "predict",
  .arguments = N_ ("MODEL INPUT…"),
  .summary = N_ ("Predict new samples, each with an interval and a verdict"),
  .add_options = add_options,
  .execute = execute,
};
