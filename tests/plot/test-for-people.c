/* What people read off plots, tables and the progress bar. */
#include "base/decimals.h"
#include "base/time-left.h"
#include "data/naming.h"
#include "engine/validation/effort.h"
#include "engine/validation/ranking.h"
#include "formats/import/import.h"
#include "methods/purposes.h"
#include "plot/figures/result-figures.h"
#include "plot/figures/result-views.h"
#include "plot/render/hit.h"
#include "plot/report/pages-private.h"
#include "support/pictures.h"
#include "support/recipes.h"

#define POLLS 1000

static double
progress_at (const VtRunPart *parts, const double *seconds, guint count, double now)
{
  double progress = 0;
  for (guint i = 0; i < count; i++) {
    progress += parts[i].share * CLAMP (now / seconds[i], 0, 1);
    now -= seconds[i];
  }
  return progress;
}

/* Plays a job whose parts truly take these times, on a clock of its own. */
static void
assert_foretold (const VtRunPart *parts, const double *seconds, guint count)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtTimeLeft) forecast = vt_time_left_new ();
  vt_run_set_parts (run, parts, count);
  double total = 0;
  for (guint i = 0; i < count; i++)
    total += seconds[i];
  for (int poll = 0; poll < POLLS; poll++) {
    double now = total * poll / POLLS;
    vt_run_set_progress (run, progress_at (parts, seconds, count, now));
    double ratio = vt_time_left_update (forecast, run, now) / (total - now);
    if (poll >= POLLS / 10) {
      g_assert_cmpfloat (ratio, >, 0.5);
      g_assert_cmpfloat (ratio, <, 2);
    }
  }
}

/* The machine's speed is unknown, the quick models are misjudged up to five times, the networks together up
 * to three times, and each by a further 40 %. */
static void
test_time_left_of_mixed_job (void)
{
  const char *models[] = {
    "mean", "pls", "svm", "elm", "dsfn:epochs=150", "lstm:epochs=60", "dsfn:epochs=300"
  };
  g_autoptr (VtDataset) dataset = vt_test_dataset (200, 500, 1);
  g_autoptr (GPtrArray) recipes = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_recipe_unref);
  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    g_ptr_array_add (recipes, vt_test_recipe ("y", "", models[i], "kfold"));
  g_autofree VtRunPart *parts = vt_recipes_dup_parts (recipes, dataset);
  vt_assert_close (parts[6].share / parts[4].share, 2, 0.01);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int trial = 0; trial < 20; trial++) {
    double seconds[G_N_ELEMENTS (models)], whole = g_rand_double_range (random, 300, 3000);
    double of_networks = pow (3, g_rand_double_range (random, -1, 1));
    for (gsize i = 0; i < G_N_ELEMENTS (models); i++) {
      double luck = g_rand_double_range (random, -1, 1);
      seconds[i] = whole * parts[i].share * (i < 4 ? pow (5, luck) : of_networks * pow (1.4, luck));
    }
    assert_foretold (parts, seconds, G_N_ELEMENTS (models));
  }
}

static void
test_time_left_is_unknown (void)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtTimeLeft) forecast = vt_time_left_new ();
  vt_run_set_parts (run, (VtRunPart[]){ { 0.03, "quick", 0 }, { 0.97, "slow", 1 } }, 2);
  g_assert_true (isnan (vt_time_left_update (forecast, run, 0)));
  vt_run_set_progress (run, 0.03);
  g_assert_true (isnan (vt_time_left_update (forecast, run, 3)));
  vt_run_set_progress (run, 0.13);
  vt_assert_close (vt_time_left_update (forecast, run, 103), 870, 100);
  vt_assert_close (vt_time_left_update (forecast, run, 113), 860, 100);
  g_assert_true (isnan (vt_time_left_update (forecast, run, 400)));
}

static VtFigure *
compare_runs (double wild_error)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 12, 1);
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  for (int i = 0; i < 4; i++) {
    g_autoptr (VtRecipe) recipe = vt_test_recipe ("y", "", "pls", "kfold:repeats=3");
    recipe->name = g_strdup_printf ("WWWWWWWWWWWWWWWWWWWWWWWW %d", i);
    g_ptr_array_add (results, vt_test_validate (dataset, recipe, 1, NULL));
  }
  ((VtResult *) results->pdata[3])->summary[VT_HELD_OUT].mean.of[VT_STAT_RMSE] = wild_error;
  g_autoptr (GArray) ranking = vt_ranking_new (results, "y", vt_dataset_hash (dataset));
  return vt_ranking_figure (ranking, results->pdata[0]);
}

static void
test_runs_compared (void)
{
  g_autoptr (VtFigure) figure = compare_runs (429000);
  const VtLayer *repeats = vt_figure_layer (figure, 0),
                *marks = vt_figure_layer (figure, figure->layers->len - 1);
  g_assert_cmpstr (repeats->texts[2], ==, "Repeat 3");
  g_assert_cmpuint (marks->n, ==, 1);
  g_assert_cmpstr (marks->texts[0], ==, "↑ 429000");
  VtScene scene = vt_test_scene (figure);
  g_assert_cmpfloat (scene.view.y.high, <, 3 * repeats->y[0]);

  VtHit nothing = vt_scene_hit (&scene, scene.area.x + 2, scene.area.y + 2);
  g_autofree char *words = vt_hit_describe (&nothing, &scene);
  g_assert_cmpstr (words, ==, "");

  scene.width = 500;
  scene.height = 220;
  vt_scene_lay_out (&scene);
  g_assert_true (scene.slanted);
  g_assert_cmpfloat (scene.area.height, >, 60);
}

static void
test_training_fit_has_its_line (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 12, 1);
  g_autoptr (VtResult) result = vt_test_train (dataset, "y", "", "band-pair", "kfold", NULL);
  g_auto (GStrv) titles = vt_result_dup_view_titles (result);
  guint index = 0;
  while (!g_str_equal (titles[index], "Training fit"))
    index++;
  g_auto (VtResultView) view = vt_result_view (result, NULL, index, VT_UNIT_UNKNOWN);
  const VtLayer *points = vt_figure_layer (view.figure, 0), *line = vt_figure_layer (view.figure, 1);
  double slope = (line->y[1] - line->y[0]) / (line->x[1] - line->x[0]);
  for (gsize i = 0; i < points->n; i++)
    vt_assert_close (line->y[0] + slope * (points->x[i] - line->x[0]), result->fitted->data[i], 1e-6);

  g_autofree char *text = vt_result_dup_stat_text (result, VT_HELD_OUT, VT_STAT_MRE);
  g_assert_true (g_str_has_suffix (text, "%"));
  vt_assert_close (g_ascii_strtod (text, NULL), 100 * result->summary[VT_HELD_OUT].mean.of[VT_STAT_MRE],
                   0.005);
}

static void
assert_column (const VtTable *table, gsize column, const char *expected)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  for (gsize i = 0; i < vt_table_rows (table); i++) {
    g_autofree char *text =
        vt_cell_dup_typeset (vt_table_cell (table, i, column), vt_table_decimals (table, column));
    g_string_append_printf (shown, "%s ", text);
  }
  g_assert_cmpstr (shown->str, ==, expected);
}

static void
test_numbers (void)
{
  const char *typed[] = { "2.3", "5.2000", "1" }, *names[] = { "-1", "a-2", "b -3" };
  const double computed[] = { 0.0009516, -1.88123, 2 };
  g_autoptr (VtTable) table = vt_table_new ("typed", "computed", "name", NULL);
  for (int i = 0; i < 3; i++) {
    vt_table_add_shown (table, g_ascii_strtod (typed[i], NULL), typed[i]);
    vt_table_add_number (table, computed[i]);
    vt_table_add_text (table, names[i]);
  }
  assert_column (table, 0, "2.3 5.2000 1 ");
  table->even_decimals = TRUE;
  assert_column (table, 0, "2.3 5.2 1.0 ");
  assert_column (table, 1, "0.001 −1.881 2.000 ");
  assert_column (table, 2, "-1 a-2 b -3 ");
  g_autofree char *exported = vt_table_to_text (table, ',');
  vt_assert_contains (exported, "5.2,-1.88123,a-2");
  g_autofree char *sentence = vt_numbers_dup_typeset ("-1e-07 (-2) on 2027-01-02, mine-3，偏差：-4 矿-5");
  g_assert_cmpstr (sentence, ==, "−1e−07 (−2) on 2027-01-02, mine-3，偏差：−4 矿-5");
}

/* Two models that diverged must not round away the error of the one that works. */
static void
test_small_among_large (void)
{
  const double errors[] = { 0.7412, 1784.2, 2210.9 };
  g_autoptr (VtTable) table = vt_table_new ("RMSE", NULL);
  table->even_decimals = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (errors); i++)
    vt_table_add_number (table, errors[i]);
  assert_column (table, 0, "0.74 1784.20 2210.90 ");
}

static void
test_names (void)
{
  g_autoptr (VtSpec) crop = vt_spec_parse (VT_METHOD_STEP, "crop:ranges=8..13um", NULL);
  g_autofree char *label = vt_spec_to_label (crop);
  g_assert_cmpstr (label, ==, "Crop (8–13 µm)");

  g_autofree char *a = vt_test_write ("Downloads/may.csv", "id,400,410,420\na,1,2,3\nb,2,3,5\n", -1);
  g_autofree char *b = vt_test_write ("Downloads/june.csv", "id,400,410,420\nc,1,2,4\nd,2,3,6\n", -1);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtDataset) dataset = vt_import ((const char *[]){ b, a, NULL }, NULL, run, NULL);
  g_autofree char *name = vt_dataset_dup_name (dataset);
  g_assert_cmpstr (name, ==, "june, may");
}

static void
assert_listed_once (const VtMethod *method)
{
  guint count = 0;
  for (const VtPurpose *purpose = vt_purposes (method->kind); purpose->title; purpose++)
    for (const VtUse *use = purpose->uses; use->id; use++) {
      const VtMethod *listed = vt_method_find (method->kind, use->id, NULL);
      g_assert_nonnull (listed);
      count += listed == method;
    }
  g_assert_cmpuint (count, ==, method->flags & VT_SEARCH ? 0 : 1);
}

static void
test_purposes (void)
{
  for (const VtMethod *const *model = vt_methods (VT_METHOD_MODEL); *model; model++)
    assert_listed_once (*model);
  for (const VtMethod *const *step = vt_methods (VT_METHOD_STEP); *step; step++) {
    assert_listed_once (*step);
    g_assert_nonnull (vt_method_when (*step));
  }
}

static void
test_chapter_shares_a_page (void)
{
  g_autoptr (VtPages) pages = vt_pages_new ("Title", "Footer");
  pages->y = 0.45 * PAGE_HEIGHT;
  vt_pages_write (pages, VT_PARAGRAPH_CHAPTER, "%s", "Ash");
  g_assert_cmpuint (pages->sheets->len, ==, 1);
  pages->y = 0.85 * PAGE_HEIGHT;
  vt_pages_write (pages, VT_PARAGRAPH_CHAPTER, "%s", "Moisture");
  g_assert_cmpuint (pages->sheets->len, ==, 2);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/time-left/unknown", test_time_left_is_unknown);
  g_test_add_func ("/time-left/mixed-job", test_time_left_of_mixed_job);
  g_test_add_func ("/for-people/runs-compared", test_runs_compared);
  g_test_add_func ("/for-people/training-fit", test_training_fit_has_its_line);
  g_test_add_func ("/for-people/numbers", test_numbers);
  g_test_add_func ("/for-people/small-among-large", test_small_among_large);
  g_test_add_func ("/for-people/names", test_names);
  g_test_add_func ("/for-people/purposes", test_purposes);
  g_test_add_func ("/for-people/chapter", test_chapter_shares_a_page);
  return g_test_run ();
}
