#include "cli/recipe-options.h"

#include "cli/command.h"
#include "cli/input.h"
#include "engine/validation/comparison.h"

static char **steps, **targets, **log_targets, **models, **splits, *task, *recipe_name;

static const GOptionEntry split_entries[] = {
  { "target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &targets, N_ ("The column to predict; repeat for several"),
    N_ ("COLUMN") },
  { "split", 0, 0, G_OPTION_ARG_STRING_ARRAY, &splits,
    N_ ("How to hold samples out, as id or id:key=value (default: auto)"), "S" },
  { "task", 0, 0, G_OPTION_ARG_STRING, &task,
    N_ ("regression or classification (default: classification if the target is not numeric)"), N_ ("TASK") },
  G_OPTION_ENTRY_NULL,
};
static const GOptionEntry step_entries[] = {
  { "step", 0, 0, G_OPTION_ARG_STRING_ARRAY, &steps,
    N_ ("A preprocessing step, as id or id:key=value; repeat for several, in order"), "S" },
  { "log-target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &log_targets,
    N_ ("Model this positive target on a log scale; repeat for several"), N_ ("COLUMN") },
  G_OPTION_ENTRY_NULL,
};
static const GOptionEntry model_entries[] = {
  { "model", 0, 0, G_OPTION_ARG_STRING_ARRAY, &models, N_ ("The model, as id or id:key=value (default: pls)"),
    "S" },
  G_OPTION_ENTRY_NULL,
};
static const GOptionEntry file_entries[] = {
  { "recipe", 0, 0, G_OPTION_ARG_FILENAME, &recipe_name,
    N_ ("A recipe file, or a paper: gangue-carbon, gangue-proximate, libs, tailings or settling. Other "
        "options override it"),
    N_ ("FILE-OR-NAME") },
  G_OPTION_ENTRY_NULL,
};

void
vt_cli_add_recipe_options (GOptionContext *context, VtRecipeOptions which)
{
  if (which & VT_OPTIONS_SPLIT)
    g_option_context_add_main_entries (context, split_entries, GETTEXT_PACKAGE);
  if (which & VT_OPTIONS_STEPS)
    g_option_context_add_main_entries (context, step_entries, GETTEXT_PACKAGE);
  if (which & VT_OPTIONS_MODEL)
    g_option_context_add_main_entries (context, model_entries, GETTEXT_PACKAGE);
  if (which & VT_OPTIONS_FILE)
    g_option_context_add_main_entries (context, file_entries, GETTEXT_PACKAGE);
}

gboolean
vt_cli_model_given (void)
{
  return models != NULL;
}

gboolean
vt_cli_parse_task (const char *text, VtTask *parsed, GError **error)
{
  if (text && !vt_task_parse (text, parsed))
    return vt_fail (error, VT_ERROR_USAGE, _ ("--task must be regression or classification, not “%s”"), text);
  return TRUE;
}

static gboolean
has_target (const VtArrays *comparison, const char *name)
{
  g_autofree char *wanted = g_utf8_casefold (name, -1);
  for (const char *const *target = vt_arrays_texts (comparison, "targets"); target && *target; target++) {
    g_autofree char *folded = g_utf8_casefold (*target, -1);
    if (g_str_equal (folded, wanted))
      return TRUE;
  }
  return FALSE;
}

static gboolean
check_log_targets (const VtArrays *comparison, GError **error)
{
  for (gsize i = 0; log_targets && log_targets[i]; i++)
    if (!has_target (comparison, log_targets[i]))
      return vt_fail (error, VT_ERROR_USAGE, _ ("--log-target “%s” is not one of the targets"),
                      log_targets[i]);
  return TRUE;
}

static gboolean
check_methods (VtMethodKind kind, const char *option, char **texts, gboolean several, GError **error)
{
  if (!several && texts && texts[1])
    return vt_fail (error, VT_ERROR_USAGE, _ ("Give %s once, or use “vitrain-cli compare”"), option);
  g_autoptr (GPtrArray) specs = vt_specs_from_texts (kind, (const char *const *) texts, error);
  if (!specs)
    return FALSE;
  for (guint i = 0; i < specs->len; i++)
    if (!vt_spec_check (specs->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
apply_options (VtArrays *comparison, gboolean several, const VtRun *run, GError **error)
{
  vt_arrays_set_texts (comparison, "targets", (const char *const *) targets);
  vt_arrays_set_texts (comparison, "log-targets", (const char *const *) log_targets);
  vt_arrays_set_texts (comparison, "steps", (const char *const *) steps);
  vt_arrays_set_texts (comparison, "splits", (const char *const *) splits);
  vt_arrays_set_text (comparison, "task", task);
  if (vt_cli_seed_given ())
    vt_arrays_set_number (comparison, "seed", (double) vt_run_seed (run));
  /* An empty group takes the place of the recipe's own, which would win over --step. */
  if (steps)
    vt_arrays_add_group (comparison, "steps-by-target");
  if (models) {
    VtArrays *runs = vt_arrays_add_group (comparison, "runs");
    for (gsize i = 0; models[i]; i++)
      vt_arrays_set_text (vt_arrays_add_group (runs, NULL), "model", models[i]);
  }

  VtTask parsed = VT_TASK_AUTO;
  if (!vt_cli_parse_task (task, &parsed, error))
    return FALSE;
  return check_log_targets (comparison, error) &&
         check_methods (VT_METHOD_STEP, "--step", steps, TRUE, error) &&
         check_methods (VT_METHOD_MODEL, "--model", models, several, error) &&
         check_methods (VT_METHOD_SPLIT, "--split", splits, several, error);
}

VtArrays *
vt_cli_comparison (gboolean several, const VtRun *run, GError **error)
{
  g_autoptr (VtArrays) comparison = recipe_name ? vt_comparison_open (recipe_name, error) : vt_arrays_new ();
  if (!comparison || !apply_options (comparison, several, run, error))
    return NULL;
  return g_steal_pointer (&comparison);
}

gboolean
vt_cli_fill_recipe (VtRecipe *recipe, const VtRun *run, GError **error)
{
  g_autoptr (VtArrays) comparison = vt_recipe_to_arrays (recipe);
  if (!apply_options (comparison, FALSE, run, error))
    return FALSE;
  g_autoptr (GPtrArray) recipes = vt_comparison_recipes (comparison, TRUE, error);
  if (!recipes)
    return FALSE;
  /* Swapped, so that the old contents are freed with the array. */
  VtRecipe *filled = recipes->pdata[0];
  VtRecipe before = *recipe;
  *recipe = *filled;
  *filled = before;
  return TRUE;
}

VtDataset *
vt_cli_load_for (const VtArrays *comparison, const char *const *paths, VtRun *run, GError **error)
{
  const char *const *wanted = vt_arrays_texts (comparison, "targets");
  if (!wanted || !*wanted) {
    vt_fail (error, VT_ERROR_USAGE, _ ("Choose a column to predict (--target)"));
    return NULL;
  }
  if (!vt_cli_check_input (recipe_name, error))
    return NULL;
  g_autoptr (VtDataset) dataset = vt_cli_load (paths, run, error);
  if (!dataset)
    return NULL;
  if (!vt_comparison_fits (comparison, dataset, error)) {
    g_prefix_error (error, "%s ", _ ("The recipe does not fit these data."));
    return NULL;
  }
  return g_steal_pointer (&dataset);
}
