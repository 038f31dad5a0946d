/* vitrain-cli split: who trains and who is held out, exactly as `train` would have it. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/recipe-options.h"

#include "engine/validation/division.h"

static char *output;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to this file instead of standard output"),
      "CSV" },
    G_OPTION_ENTRY_NULL,
  };
  vt_cli_add_recipe_options (context, VT_OPTIONS_SPLIT);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_input_options (context);
}

static VtTable *
tabulate (const VtCohort *cohort, const VtPartition *partition)
{
  VtTable *table = vt_table_new ("sample", "repeat", "set", NULL);
  for (gsize repeat = 0; repeat < partition->repeats; repeat++) {
    for (gsize i = 0; i < partition->n; i++) {
      int fold = vt_partition_repeat (partition, repeat)[i];
      if (fold == VT_LEFT_OUT)
        continue;
      vt_table_add_text (table, cohort->spectra->names->pdata[i]);
      vt_table_add_number (table, (double) repeat + 1);
      if (partition->folds > 1)
        vt_table_add_number (table, fold);
      else
        vt_table_add_text (table, fold == VT_ALWAYS_TRAINS ? "train" : "test");
    }
  }
  return table;
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  if (!vt_cli_fill_recipe (recipe, run, error) || !vt_cli_check_output (output, arguments, error))
    return FALSE;
  g_autoptr (VtDataset) dataset = vt_cli_load (arguments, run, error);
  if (!dataset)
    return FALSE;
  g_autoptr (VtCohort) cohort =
      vt_cohort_new (dataset, (const char *const *) recipe->targets, recipe->task, run, error);
  if (!cohort)
    return FALSE;
  g_autoptr (VtPartition) partition = vt_cohort_divide (cohort, recipe->split, recipe->seed, run, error);
  if (!partition)
    return FALSE;
  if (partition->caveat)
    vt_run_warn (run, "%s", partition->caveat);

  g_autoptr (VtTable) table = tabulate (cohort, partition);
  return vt_cli_write_table (output, table, error);
}

const VtCommand vt_command_split = { "split", N_ ("INPUT…"),
                                     N_ ("Write which samples train and which are held out"), add_options,
                                     execute };
