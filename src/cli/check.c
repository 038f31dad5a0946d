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
  gboolean names_correction =
      g_strcmp0 (given.correct, "bias") == 0 || g_strcmp0 (given.correct, "slope") == 0;
  gboolean wants_new_version = given.correct || given.output;
  if (wants_new_version && !(names_correction && given.output))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("To make a new version, give both --correct bias or --correct slope, and -o"));
  if (vt_cli_names_stdout (given.output) || vt_cli_names_stdout (given.errors))
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("The new version and the errors each need a file of their own"));
  const char *paths[] = { given.output, given.errors, given.plot };
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (!vt_cli_check_output (paths[i], arguments, error))
      return FALSE;
  return vt_cli_check_plot_format (given.plot, error);
}

static gboolean
keep_target (GPtrArray *checks, GError **error)
{
  for (guint t = checks->len; t > 0; t--) {
    const VtCheck *check = checks->pdata[t - 1];
    if (given.target && g_ascii_strcasecmp (check->name, given.target) != 0)
      g_ptr_array_remove_index (checks, t - 1);
  }
  if (checks->len == 0)
    return vt_fail (error, VT_ERROR_DATA, _ ("“%s” is not a target of the calibration that has lab values"),
                    given.target);
  const VtCheck *first = checks->pdata[0];
  gboolean one_numeric_target = checks->len == 1 && !first->classes;
  if ((given.plot || given.correct) && !one_numeric_target)
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("--plot and --correct work on one numeric target. Choose it with --target"));
  return TRUE;
}

static gboolean
write_corrected (const VtCalibration *calibration, const VtCheck *check, VtRun *run, GError **error)
{
  gboolean slope = g_str_equal (given.correct, "slope");
  g_autoptr (VtCalibration) next =
      vt_calibration_correct (calibration, check, slope ? VT_CORRECT_SLOPE : VT_CORRECT_BIAS, error);
  if (!next || !vt_calibration_save (next, vt_cli_stage (given.output), error))
    return FALSE;
  double p_value = slope ? check->slope_p : check->bias_p;
  gboolean significant = p_value < VT_CHECK_LEVEL;
  if (!significant)
    vt_run_warn (run, _ ("What was corrected is not significant, so the new version may be no better"));
  return TRUE;
}

static gboolean
stage_files (const VtCalibration *calibration, const GPtrArray *checks, VtRun *run, GError **error)
{
  const VtCheck *first = checks->pdata[0];
  if (given.correct && !write_corrected (calibration, first, run, error))
    return FALSE;
  if (given.errors) {
    g_autoptr (VtTable) errors = vt_checks_errors (checks);
    if (!vt_cli_write_table (vt_cli_stage (given.errors), errors, error))
      return FALSE;
  }
  if (given.plot) {
    g_autoptr (VtFigure) chart = vt_control_chart (first);
    if (!vt_figure_export (chart, vt_cli_stage (given.plot), error))
      return FALSE;
  }
  return TRUE;
}

static void
add_check (JsonBuilder *builder, const VtCheck *check)
{
  json_builder_begin_object (json_builder_set_member_name (builder, check->name));
  for (VtStat stat = 0; stat < VT_N_STATS; stat++)
    if (vt_stat_applies (stat, check->classes))
      vt_json_add_number (builder, vt_stat_key (stat), check->stats.of[stat]);
  vt_json_add_number (builder, "outside", (double) check->outside);
  if (!check->classes) {
    vt_json_add_number (builder, "bias_t", check->bias_t);
    vt_json_add_number (builder, "bias_p", check->bias_p);
    vt_json_add_number (builder, "slope_t", check->slope_t);
    vt_json_add_number (builder, "slope_p", check->slope_p);
    vt_json_add_number (builder, "intercept", check->intercept);
    vt_json_add_number (builder, "covered", check->covered);
    vt_json_add_number (builder, "sigma", check->sigma);
  }
  g_autofree char *finding = vt_check_dup_finding (check);
  vt_cli_json_add_text (builder, "finding", finding);
  json_builder_end_object (builder);
}

static gboolean
print_json (const GPtrArray *checks, VtRun *run, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  json_builder_begin_object (json_builder_set_member_name (builder, "targets"));
  for (guint t = 0; t < checks->len; t++)
    add_check (builder, checks->pdata[t]);
  json_builder_end_object (builder);
  return vt_cli_print_json (builder, run, error);
}

static void
print_text (const GPtrArray *checks)
{
  g_autoptr (VtTable) summary = vt_checks_summary (checks);
  vt_cli_print_table (summary);
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    g_autofree char *finding = vt_check_dup_finding (check);
    printf ("\n%s: %s\n", check->name, finding);
  }
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  if (!check_usage (arguments, error))
    return FALSE;
  g_autoptr (VtCalibration) calibration = vt_calibration_open (arguments[0], error);
  if (!calibration)
    return FALSE;
  g_autoptr (VtPrediction) prediction = vt_cli_predict (calibration, arguments + 1, run, error);
  if (!prediction)
    return FALSE;
  g_autoptr (GPtrArray) checks = vt_checks_new (calibration, prediction, error);
  if (!checks || !keep_target (checks, error))
    return FALSE;
  gboolean written = stage_files (calibration, checks, run, error);
  if (!vt_cli_finish_staging (written, error))
    return FALSE;
  if (given.json)
    return print_json (checks, run, error);
  print_text (checks);
  return TRUE;
}

const VtCommand vt_command_check = {
  .name = "check",
  .arguments = N_ ("MODEL INPUT…"),
  .summary = N_ ("Validate a calibration on later lab values, and correct it"),
  .add_options = add_options,
  .execute = execute,
};
