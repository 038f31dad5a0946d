/* vitrain-cli check */
#include <stdio.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/scores.h"
#include "cli/staging.h"
#include "engine/validation/result-tables.h"
#include "plot/figures/prediction-figures.h"
#include "plot/render/export.h"

static struct {
  GStrv targets, corrections;
  char *output, *errors, *plot;
  gboolean json;
} given;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.targets,
      N_ ("Check only this target; repeat for several"), "T" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &given.json, N_ ("Print the figures as JSON"), NULL },
    { "errors", 0, 0, G_OPTION_ARG_FILENAME, &given.errors, N_ ("Write each sample’s error, in order"),
      "CSV" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &given.plot,
      N_ ("Draw the control chart, or the confusion matrix, as PNG, SVG or PDF"), N_ ("FILE") },
    { "correct", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.corrections,
      N_ ("Correct the bias, or the slope and the bias; once for all targets, or once for each"),
      "bias|slope" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, N_ ("Save the corrected version as this file"),
      N_ ("MODEL") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_input_options (context);
}

static guint
count (GStrv texts)
{
  return texts ? g_strv_length (texts) : 0;
}

static VtCorrection
parse_correction (const char *text)
{
  if (g_str_equal (text, "bias"))
    return VT_CORRECT_BIAS;
  return g_str_equal (text, "slope") ? VT_CORRECT_SLOPE : VT_CORRECT_NOTHING;
}

static gboolean
check_correction_usage (GError **error)
{
  guint n = count (given.corrections);
  gboolean complete = (n > 0) == (given.output != NULL);
  for (guint i = 0; i < n; i++)
    complete = complete && parse_correction (given.corrections[i]) != VT_CORRECT_NOTHING;
  if (!complete)
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("To make a new version, give both --correct bias or --correct slope, and -o"));
  if (n > 1 && n != count (given.targets))
    return vt_fail (error, VT_ERROR_USAGE, _ ("Give --correct once, or once for each --target"));
  return TRUE;
}

static gboolean
check_usage (const char *const *arguments, GError **error)
{
  if (!arguments[0] || !arguments[1])
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("Name a calibration, and at least one file or folder to check it on"));
  if (!check_correction_usage (error))
    return FALSE;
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
has_name (gconstpointer check, gconstpointer name)
{
  return g_ascii_strcasecmp (((const VtCheck *) check)->name, name) == 0;
}

/* Which --target names it, or -1. */
static int
find_given (const VtCheck *check)
{
  for (guint i = 0; i < count (given.targets); i++)
    if (has_name (check, given.targets[i]))
      return (int) i;
  return -1;
}

static gboolean
keep_targets (GPtrArray *checks, GError **error)
{
  for (guint i = 0; i < count (given.targets); i++)
    if (!g_ptr_array_find_with_equal_func (checks, given.targets[i], has_name, NULL))
      return vt_fail (error, VT_ERROR_DATA, _ ("“%s” is not a target of the calibration that has lab values"),
                      given.targets[i]);
  for (guint t = checks->len; given.targets && t > 0; t--)
    if (find_given (checks->pdata[t - 1]) < 0)
      g_ptr_array_remove_index (checks, t - 1);
  if (given.plot && checks->len > 1)
    return vt_fail (error, VT_ERROR_USAGE, _ ("--plot draws one target. Choose it with --target"));
  if (given.corrections && !given.targets && checks->len > 1)
    return vt_fail (error, VT_ERROR_USAGE, _ ("Name each target to correct with --target"));
  return TRUE;
}

static gboolean
write_corrected (const VtCalibration *calibration, const GPtrArray *checks, VtRun *run, GError **error)
{
  g_autofree VtCorrection *corrections = g_new (VtCorrection, checks->len);
  for (guint t = 0; t < checks->len; t++) {
    int which = count (given.corrections) > 1 ? find_given (checks->pdata[t]) : 0;
    corrections[t] = parse_correction (given.corrections[which]);
  }
  g_autoptr (VtCalibration) next = vt_calibration_correct (calibration, checks, corrections, error);
  if (!next || !vt_calibration_save (next, vt_cli_stage (given.output), error))
    return FALSE;
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    if (corrections[t] > vt_check_advice (check))
      vt_run_warn (
          run, _ ("The check does not call for this correction of “%s”, so the new version may be no better"),
          check->name);
  }
  return TRUE;
}

static gboolean
stage_files (const VtCalibration *calibration, const GPtrArray *checks, VtRun *run, GError **error)
{
  if (given.corrections && !write_corrected (calibration, checks, run, error))
    return FALSE;
  if (given.errors) {
    g_autoptr (VtTable) errors = vt_checks_errors (checks);
    if (!vt_cli_write_table (vt_cli_stage (given.errors), errors, error))
      return FALSE;
  }
  if (given.plot) {
    g_autoptr (VtFigure) chart = vt_check_figure (checks->pdata[0]);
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
  json_builder_add_boolean_value (json_builder_set_member_name (builder, "holds"),
                                  check->outcome == VT_CHECK_HOLDS);
  vt_cli_json_add_text (builder, "outcome", vt_check_outcome_id (check->outcome));
  if (check->classes) {
    vt_json_add_number (builder, "stated_accuracy", check->stated.of[VT_STAT_ACCURACY]);
    vt_json_add_number (builder, "accuracy_p", check->accuracy_p);
    vt_cli_json_add_confusion (builder, check->labels, check->confusion);
  } else {
    vt_json_add_number (builder, "stated_rmse", check->stated.of[VT_STAT_RMSE]);
    vt_json_add_number (builder, "bias_t", check->bias_t);
    vt_json_add_number (builder, "bias_p", check->bias_p);
    vt_json_add_number (builder, "slope_t", check->slope_t);
    vt_json_add_number (builder, "slope_p", check->slope_p);
    vt_json_add_number (builder, "intercept", check->intercept);
    vt_json_add_number (builder, "scatter_f", check->scatter_f);
    vt_json_add_number (builder, "scatter_limit", check->scatter_limit);
    vt_json_add_number (builder, "scatter_p", check->scatter_p);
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
  g_autoptr (VtTable) summary = vt_checks_summary ((const VtCheck *const *) checks->pdata, checks->len);
  vt_cli_print_table (summary);
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    g_autofree char *finding = vt_check_dup_finding (check);
    printf ("\n%s: %s\n", check->name, finding);
    if (check->classes) {
      g_autoptr (VtTable) confusion = vt_confusion_table (check->labels, check->confusion);
      printf ("\n");
      vt_cli_print_table (confusion);
    }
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
  g_autoptr (VtPrediction) prediction = vt_cli_predict (calibration, arguments + 1, NULL, run, error);
  if (!prediction)
    return FALSE;
  g_autoptr (GPtrArray) checks = vt_checks_new (calibration, prediction, error);
  if (!checks || !keep_targets (checks, error))
    return FALSE;
  if (!given.targets)
    vt_checks_warn_of_omissions (checks, calibration, prediction->dataset, run);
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
