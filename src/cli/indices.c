/* vitrain-cli indices: the band-pair map of one target, over all samples. */
#include <math.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/recipe-options.h"
#include "plot/figures/band-figures.h"
#include "plot/render/export.h"

#define MOST_PERMUTATIONS 100000
#define SEARCH_SHARE 0.1 /* of the progress, when the shuffles follow */

static char **targets, *task, *index_id, *plot;
static int permutations = VT_CHANCE_PERMUTATIONS;
static gboolean json;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &targets, N_ ("The column to correlate with"),
      N_ ("COLUMN") },
    { "task", 0, 0, G_OPTION_ARG_STRING, &task,
      N_ ("classification, for classes that are written as numbers"), N_ ("TASK") },
    { "index", 0, 0, G_OPTION_ARG_STRING, &index_id, N_ ("a − b (default), a / b or (a − b) / (a + b)"),
      "di|ri|ndi" },
    { "permutations", 0, 0, G_OPTION_ARG_INT, &permutations,
      N_ ("Shuffles of the target for the chance line (default: 99; 0 for none)"), "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &plot, N_ ("Draw the map as PNG, SVG or PDF"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_recipe_options (context, VT_OPTIONS_STEPS);
  vt_cli_add_input_options (context);
}

static gboolean
read_options (VtRecipe *recipe, VtIndex *index, VtRun *run, GError **error)
{
  if (!targets || targets[1])
    return vt_fail (error, VT_ERROR_USAGE, _ ("Give one --target"));
  if (!vt_cli_parse_task (task, &recipe->task, error))
    return FALSE;
  if (permutations < 0 || permutations > MOST_PERMUTATIONS)
    return vt_fail (error, VT_ERROR_USAGE, _ ("--permutations must be from 0 to %d"), MOST_PERMUTATIONS);
  g_autoptr (VtSpec) model = vt_spec_new (&vt_model_band_pair);
  g_autoptr (VtSpec) chosen = vt_spec_with (model, "index", index_id, error);
  if (!chosen)
    return FALSE;
  *index = vt_spec_choice (chosen, "index");
  vt_recipe_set_targets (recipe, (const char *const *) targets, (const char *[]){ NULL });
  return vt_cli_fill_recipe (recipe, run, error);
}

static void
add_pair (JsonBuilder *builder, const VtAxis *axis, const VtBandPair *pair)
{
  json_builder_begin_object (builder);
  vt_json_add_number (builder, "first", axis->x[pair->first]);
  vt_json_add_number (builder, "second", axis->x[pair->second]);
  vt_json_add_number (builder, "r", pair->r);
  json_builder_end_object (builder);
}

static gboolean
print_json (const VtOverview *overview, const VtPairMap *map, double chance, VtRun *run, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  add_pair (json_builder_set_member_name (builder, "best"), overview->spectra->axis, map->best);
  vt_json_add_number (builder, "chance", chance);
  vt_json_add_number (builder, "samples", (double) overview->spectra->n);
  json_builder_add_boolean_value (json_builder_set_member_name (builder, "simulated"),
                                  overview->dataset->simulated);
  json_builder_begin_array (json_builder_set_member_name (builder, "pairs"));
  for (gsize i = 0; i < map->n_best; i++)
    add_pair (builder, overview->spectra->axis, &map->best[i]);
  return vt_cli_print_json (json_builder_end_array (builder), run, error);
}

static gboolean
print_text (const VtOverview *overview, const VtPairMap *map, double chance, GError **error)
{
  g_autoptr (VtTable) table = vt_pair_map_table (map, overview->spectra->axis, VT_UNIT_UNKNOWN);
  vt_cli_print_table (table);
  g_autofree char *verdict = vt_pair_dup_verdict (map->best->r, chance);
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, "\n%s\n%s\n", verdict,
                   _ ("All samples were searched. For held-out figures, use train --model band-pair."));
  if (overview->dataset->simulated)
    g_string_append_printf (text, "%s\n", _ ("The data are simulated."));
  return vt_cli_write (NULL, text->str, text->len, error);
}

static gboolean
draw (const VtOverview *overview, const VtPairMap *map, double chance, GError **error)
{
  g_autoptr (VtFigure) plain = vt_pair_map_figure (overview, map, VT_UNIT_UNKNOWN);
  g_autoptr (VtFigure) figure = vt_pair_map_annotate (plain, overview, VT_UNIT_UNKNOWN, chance, NULL);
  return vt_figure_export (figure, plot, error);
}

static VtPairMap *
search (const VtOverview *overview, VtIndex index, VtRun *run, GError **error)
{
  g_autoptr (VtRun) part = vt_run_child (run, 0, permutations > 0 ? SEARCH_SHARE : 1);
  return vt_pair_map_search (overview->spectra, overview->basis, index, plot ? VT_MAP_SIDE : 0, part, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  VtIndex index = VT_INDEX_DI;
  if (!read_options (recipe, &index, run, error))
    return FALSE;
  if (!vt_cli_check_plot_format (plot, error) || !vt_cli_check_output (plot, arguments, error))
    return FALSE;
  g_autoptr (VtDataset) dataset = vt_cli_load (arguments, run, error);
  if (!dataset)
    return FALSE;
  g_autoptr (VtOverview) overview = vt_overview_new (dataset, recipe, run, error);
  if (!overview)
    return FALSE;
  g_autoptr (VtPairMap) map = search (overview, index, run, error);
  if (!map)
    return FALSE;
  double chance = NAN;
  if (permutations > 0 && !vt_pair_chance (overview->spectra->x, overview->basis, overview->groups, index,
                                           permutations, &chance, run, error))
    return FALSE;
  if (plot && !draw (overview, map, chance, error))
    return FALSE;
  return json ? print_json (overview, map, chance, run, error) : print_text (overview, map, chance, error);
}

const VtCommand vt_command_indices = {
  "indices", N_ ("INPUT… --target COLUMN"),
  N_ ("Find the pairs of bands whose index correlates best with a target"), add_options, execute
};
