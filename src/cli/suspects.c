/* vitrain-cli suspects: the lab values that the spectra call into doubt. */
#include "engine/explore/suspects.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/recipe-options.h"

static char *output;
static char **targets;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &targets,
      N_ ("The column to check; repeat for several (default: every column of lab values)"), N_ ("COLUMN") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to this file instead of standard output"),
      "CSV" },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_recipe_options (context, VT_OPTIONS_STEPS | VT_OPTIONS_MODEL);
  vt_cli_add_input_options (context);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  vt_recipe_set_targets (recipe, (const char *const *) targets, NULL);
  if (!vt_cli_fill_recipe (recipe, run, error) || !vt_cli_check_output (output, arguments, error))
    return FALSE;
  g_autoptr (VtDataset) dataset = vt_cli_load (arguments, run, error);
  if (!dataset)
    return FALSE;
  g_autoptr (VtSuspects) suspects = vt_suspects_new (dataset, recipe, !vt_cli_model_given (), run, error);
  if (!suspects)
    return FALSE;
  g_autoptr (VtTable) table = vt_suspects_to_csv_table (suspects);
  return vt_cli_write_table (output, table, error);
}

const VtCommand vt_command_suspects = { "suspects", N_ ("INPUT…"),
                                        N_ ("List the lab values that the spectra call into doubt"),
                                        add_options, execute };
