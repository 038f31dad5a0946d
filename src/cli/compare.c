/* vitrain-cli compare: several models and splits, or a paper's whole comparison, ranked. */
#include <stdio.h>
#include <string.h>

#include "cli/input.h"
#include "cli/recipe-options.h"
#include "cli/remedies.h"
#include "cli/scores.h"
#include "engine/validation/comparison.h"
#include "engine/validation/ranking.h"
#include "engine/validation/validate.h"
#include "plot/report/report.h"

static char *report_path;
static gboolean as_json;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &report_path, N_ ("Write a report"), "PDF" },
    G_OPTION_ENTRY_NULL,
  };
  vt_cli_add_recipe_options (context,
                             VT_OPTIONS_SPLIT | VT_OPTIONS_STEPS | VT_OPTIONS_MODEL | VT_OPTIONS_FILE);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_input_options (context);
}

typedef struct {
  GPtrArray *results;
  GString *failures;
} Outcomes;

static void
record_outcome (const VtRecipe *recipe, const char *target, const VtResult *result, const GError *failure,
                gpointer data)
{
  Outcomes *outcomes = data;
  if (result) {
    g_ptr_array_add (outcomes->results, vt_result_ref (result));
    return;
  }
  g_autofree char *cause = vt_cli_dup_message (failure->message, vt_error_remedy (failure));
  const char *name = recipe->name ? recipe->name : recipe->model->method->id;
  if (!strstr (outcomes->failures->str, cause))
    g_string_append_printf (outcomes->failures, "\n  %s: %s", name, cause);
}

static void
print_rankings (const GPtrArray *results, const VtDataset *dataset)
{
  g_auto (GStrv) targets = vt_results_dup_targets (results);
  for (gsize t = 0; targets[t]; t++) {
    g_autoptr (GArray) ranking = vt_ranking_new (results, targets[t], vt_dataset_hash (dataset));
    g_autoptr (VtTable) table = vt_ranking_table (ranking);
    printf ("%s%s\n", t ? "\n" : "", targets[t]);
    vt_cli_print_table (table);
  }
}

static gboolean
print_json (const GPtrArray *results, const VtRun *run, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  json_builder_begin_array (json_builder_set_member_name (builder, "runs"));
  for (guint i = 0; i < results->len; i++) {
    g_autoptr (GPtrArray) one = g_ptr_array_new ();
    g_ptr_array_add (one, results->pdata[i]);
    vt_cli_build_results (json_builder_begin_object (builder), one);
    json_builder_end_object (builder);
  }
  return vt_cli_print_json (json_builder_end_array (builder), run, error);
}

static gboolean
present_results (const VtDataset *dataset, const GPtrArray *results, VtRun *run, GError **error)
{
  if (report_path && !vt_report_write (dataset, results, report_path, run, error))
    return FALSE;
  if (as_json)
    return print_json (results, run, error);
  print_rankings (results, dataset);
  return TRUE;
}

/* The runs that succeeded are shown even if others failed. */
static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  if (!vt_cli_check_output (report_path, arguments, error))
    return FALSE;
  g_autoptr (VtArrays) comparison = vt_cli_comparison (TRUE, run, error);
  if (!comparison)
    return FALSE;
  g_autoptr (GPtrArray) recipes = vt_comparison_recipes (comparison, FALSE, error);
  if (!recipes)
    return FALSE;
  g_autoptr (VtDataset) dataset = vt_cli_load_for (comparison, arguments, run, error);
  if (!dataset)
    return FALSE;

  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  g_autoptr (GString) failures = g_string_new (NULL);
  if (!vt_validate_all (dataset, recipes, record_outcome, &(Outcomes){ results, failures }, run, error))
    return FALSE;
  vt_cli_warn_of_results (results, run);
  if (results->len > 0 && !present_results (dataset, results, run, error))
    return FALSE;
  if (failures->len > 0)
    return vt_fail (error, VT_ERROR_FAILED, "%s%s", _ ("These runs failed:"), failures->str);
  return TRUE;
}

const VtCommand vt_command_compare = {
  "compare", N_ ("INPUT…"), N_ ("Rank several models and splits, or run a paper’s whole comparison"),
  add_options, execute
};
