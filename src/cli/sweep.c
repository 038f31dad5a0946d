/* vitrain-cli sweep: the inner validation error against one parameter. */
#include "engine/validation/sweep.h"

#include "cli/command.h"
#include "cli/input.h"
#include "cli/recipe-options.h"
#include "cli/staging.h"
#include "plot/figures/data-figures.h"
#include "plot/render/export.h"

static char *param, *values_text, *output, *plot;
static gboolean json;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "param", 0, 0, G_OPTION_ARG_STRING, &param,
      N_ ("The parameter of the model or of a step, as key or id.key"), N_ ("KEY") },
    { "values", 0, 0, G_OPTION_ARG_STRING, &values_text,
      N_ ("The values to try, as 1..50 or 3+5+9 (default: the parameter’s usual span)"), N_ ("LIST") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write the table to this file"), "CSV" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &plot, N_ ("Draw the curve as PNG, SVG or PDF"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_recipe_options (context, VT_OPTIONS_SPLIT | VT_OPTIONS_STEPS | VT_OPTIONS_MODEL);
  vt_cli_add_input_options (context);
}

static const char *
error_key (const VtSweep *sweep)
{
  return sweep->of_classes ? "error_rate" : "rmse";
}

/* Unlike the printed table, this is the same in every language. */
static gboolean
write_points (const VtSweep *sweep, GError **error)
{
  g_autoptr (VtTable) table = vt_table_new (sweep->param->key, error_key (sweep), NULL);
  for (gsize i = 0; sweep->values[i]; i++) {
    if (sweep->param->kind == VT_PARAM_CHOICE)
      vt_table_add_text (table, sweep->values[i]);
    else
      vt_table_add_number (table, g_ascii_strtod (sweep->values[i], NULL));
    vt_table_add_number (table, sweep->errors->data[i]);
  }
  return vt_cli_write_table (vt_cli_stage (output), table, error);
}

static void
add_point (JsonBuilder *builder, const VtSweep *sweep, gsize index)
{
  json_builder_begin_object (builder);
  if (sweep->param->kind == VT_PARAM_CHOICE)
    json_builder_add_string_value (json_builder_set_member_name (builder, "value"), sweep->values[index]);
  else
    vt_json_add_number (builder, "value", g_ascii_strtod (sweep->values[index], NULL));
  vt_json_add_number (builder, error_key (sweep), sweep->errors->data[index]);
  json_builder_end_object (builder);
}

static gboolean
print_json (const VtSweep *sweep, const VtRun *run, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  json_builder_add_string_value (json_builder_set_member_name (builder, "method"), sweep->spec->method->id);
  json_builder_add_string_value (json_builder_set_member_name (builder, "param"), sweep->param->key);
  vt_json_add_number (builder, "samples", (double) sweep->samples);
  add_point (json_builder_set_member_name (builder, "best"), sweep, sweep->best);
  json_builder_begin_array (json_builder_set_member_name (builder, "points"));
  for (gsize i = 0; sweep->values[i]; i++)
    add_point (builder, sweep, i);
  json_builder_end_array (builder);
  return vt_cli_print_json (builder, run, error);
}

static gboolean
stage_files (const VtSweep *sweep, const VtArrays *diagnostic, GError **error)
{
  if (output && !write_points (sweep, error))
    return FALSE;
  if (!plot)
    return TRUE;
  g_autoptr (VtFigure) figure = vt_diagnostic_to_figure (diagnostic, VT_UNIT_UNKNOWN);
  figure->simulated = sweep->simulated;
  return vt_figure_export (figure, vt_cli_stage (plot), error);
}

static gboolean
present_sweep (const VtSweep *sweep, VtRun *run, GError **error)
{
  if (sweep->simulated)
    vt_run_warn (run, _ ("The data are simulated"));
  if (sweep->saw_all)
    vt_run_warn (run,
                 _ ("This split has no single training part, so the sweep saw every sample. Held-out figures "
                    "for a value picked from it will flatter"));
  g_autoptr (VtArrays) diagnostic = vt_sweep_diagnostic (sweep, sweep->best);
  gboolean written = stage_files (sweep, diagnostic, error);
  if (!vt_cli_finish_staging (written, error))
    return FALSE;
  if (json)
    return print_json (sweep, run, error);
  if (vt_cli_names_stdout (output))
    return TRUE;
  g_autoptr (VtTable) table = vt_sweep_table (sweep);
  g_print ("%s\n\n", vt_arrays_text (diagnostic, "caption"));
  vt_cli_print_table (table);
  g_print (_ ("\nLowest at %s=%s\n"), sweep->param->key, sweep->values[sweep->best]);
  return TRUE;
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  VtSweepParam swept;
  if (!vt_cli_fill_recipe (recipe, run, error) || !vt_recipe_find_sweep_param (recipe, param, &swept, error))
    return FALSE;
  if (g_strv_length (recipe->targets) != 1)
    return vt_fail (error, VT_ERROR_USAGE, _ ("Give --target once: a sweep is for one column"));
  g_autofree char *usual = vt_sweep_default_values (swept.param);
  g_auto (GStrv) values = vt_sweep_parse_values (swept.param, values_text ? values_text : usual, error);
  if (!values)
    return FALSE;
  if (!vt_cli_check_output (output, arguments, error) || !vt_cli_check_output (plot, arguments, error) ||
      !vt_cli_check_plot_format (plot, error))
    return FALSE;
  g_autoptr (VtDataset) dataset = vt_cli_load (arguments, run, error);
  if (!dataset)
    return FALSE;
  g_autoptr (VtSweep) sweep =
      vt_sweep_run (dataset, recipe, recipe->targets[0], swept, (const char *const *) values, run, error);
  return sweep && present_sweep (sweep, run, error);
}

const VtCommand vt_command_sweep = { "sweep", N_ ("INPUT…"),
                                     N_ ("Show the inner validation error against one parameter"),
                                     add_options, execute };
