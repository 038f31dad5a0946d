/* vitrain-cli check */
#include <stdio.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/staging.h"
#include "plot/figures/prediction-figures.h"
#include "plot/render/export.h"

static struct {
  char *target, *correct, *output, *errors, *plot;
  gboolean json;
} given;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "target", 0, 0, G_OPTION_ARG_STRING, &given.target, N_ ("Check only this target"), "T" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &given.json, N_ ("Print the figures as JSON"), NULL },
    { "errors", 0, 0, G_OPTION_ARG_FILENAME, &given.errors, N_ ("Write each sample’s error, in order"),
      "CSV" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &given.plot, N_ ("Draw the control chart as PNG, SVG or PDF"),
      N_ ("FILE") },
    { "correct", 0, 0, G_OPTION_ARG_STRING, &given.correct,
      N_ ("Correct the bias, or the slope and the bias"), "bias|slope" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, N_ ("Save the corrected version as this file"),
      N_ ("MODEL") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_input_options (context);
}

static gboolean
check_usage (const char *const *arguments, GError **error)
{
  if (!arguments[0] || !arguments[1])
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("Name a calibration, and at least one file or folder to check it on"));
  if (!given.correct != !given.output ||
      (given.correct && !g_str_equal (given.correct, "bias") && !g_str_equal (given.correct, "slope")))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("To make a new version, give both --correct bias or --correct slope, and -o"));
  if (g_strcmp0 (given.output, "-") == 0 || g_strcmp0 (given.errors, "-") == 0)
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("The new version and the errors each need a file of their own"));
  const char *paths[] = { given.output, given.errors, given.plot };
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (!vt_cli_check_output (paths[i], arguments, error))
      return FALSE;
  return !given.plot || vt_figure_check_path (given.plot, error);
}

static gboolean
keep_target (GPtrArray *checks, GError **error)
{
  for (guint t = checks->len; given.target && t-- > 0;)
    if (g_ascii_strcasecmp (((const VtCheck *) checks->pdata[t])->name, given.target) != 0)
      g_ptr_array_remove_index (checks, t);
  if (checks->len == 0)
    return vt_fail (error, VT_ERROR_DATA, _ ("“%s” is not a target of the calibration that has lab values"),
                    given.target);
  if ((given.plot || given.correct) && (checks->len > 1 || ((const VtCheck *) checks->pdata[0])->classes))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("--plot and --correct work on one numeric target. Choose it with --target"));
  return TRUE;
}

static gboolean
write_files (const VtCalibration *calibration, const GPtrArray *checks, VtRun *run, GError **error)
{
  const VtCheck *first = checks->pdata[0];
  if (given.correct) {
    gboolean slope = g_str_equal (given.correct, "slope");
    g_autoptr (VtCalibration) next =
        vt_calibration_correct (calibration, first, slope ? VT_CORRECT_SLOPE : VT_CORRECT_BIAS, error);
    if (!next || !vt_calibration_save (next, vt_cli_stage (given.output), error))
      return FALSE;
    if (!((slope ? first->slope_p : first->bias_p) < VT_CHECK_LEVEL))
      vt_run_warn (run, _ ("What was corrected is not significant, so the new version may be no better"));
  }
  g_autoptr (VtTable) errors = given.errors ? vt_checks_errors (checks) : NULL;
  g_autoptr (VtFigure) chart = given.plot ? vt_control_chart (first) : NULL;
  return (!errors || vt_cli_write_table (vt_cli_stage (given.errors), errors, error)) &&
         (!chart || vt_figure_export (chart, vt_cli_stage (given.plot), error));
}

static gboolean
print_json (const GPtrArray *checks, VtRun *run, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  json_builder_begin_object (json_builder_set_member_name (json_builder_begin_object (builder), "targets"));
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    json_builder_begin_object (json_builder_set_member_name (builder, check->name));
    for (VtStat stat = 0; stat < VT_N_STATS; stat++)
      if (vt_stat_applies (stat, check->classes))
        vt_json_add_number (builder, vt_stat_key (stat), check->stats.of[stat]);
    vt_json_add_number (builder, "outside", (double) check->outside);
    const char *keys[] = { "bias_t", "bias_p", "slope_t", "slope_p", "intercept", "covered", "sigma" };
    double values[] = { check->bias_t,    check->bias_p,  check->slope_t, check->slope_p,
                        check->intercept, check->covered, check->sigma };
    for (gsize i = 0; !check->classes && i < G_N_ELEMENTS (keys); i++)
      vt_json_add_number (builder, keys[i], values[i]);
    g_autofree char *finding = vt_check_dup_finding (check);
    json_builder_add_string_value (json_builder_set_member_name (builder, "finding"), finding);
    json_builder_end_object (builder);
  }
  return vt_cli_print_json (json_builder_end_object (builder), run, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  g_autoptr (VtCalibration) calibration =
      check_usage (arguments, error) ? vt_calibration_open (arguments[0], error) : NULL;
  g_autoptr (VtDataset) dataset = calibration
                                      ? vt_cli_load_onto (arguments + 1, calibration->import,
                                                          vt_calibration_grid (calibration), run, error)
                                      : NULL;
  g_autoptr (VtPrediction) prediction = dataset ? vt_predict (calibration, dataset, run, error) : NULL;
  g_autoptr (GPtrArray) checks = prediction ? vt_checks_new (calibration, prediction, error) : NULL;
  if (!checks || !keep_target (checks, error) ||
      !vt_cli_settle (write_files (calibration, checks, run, error), error))
    return FALSE;
  if (given.json)
    return print_json (checks, run, error);
  g_autoptr (VtTable) summary = vt_checks_summary (checks);
  vt_cli_print_table (summary);
  for (guint t = 0; t < checks->len; t++) {
    g_autofree char *finding = vt_check_dup_finding (checks->pdata[t]);
    printf ("\n%s: %s\n", ((const VtCheck *) checks->pdata[t])->name, finding);
  }
  return TRUE;
}

const VtCommand vt_command_check = {
  .name = "check",
  .arguments = N_ ("MODEL INPUT…"),
  .summary = N_ ("Validate a calibration on later lab values, and correct it"),
  .add_options = add_options,
  .execute = execute,
};
