#include "engine/validation/validate.h"
#include "plot/figures/sample-figures.h"
#include "plot/figures/split-figures.h"
#include "support/support.h"

static void
test_excluded_scans (void)
{
  g_autoptr (VtDataset) all = vt_test_dataset (10, 8, 1);
  g_autoptr (VtDataset) dataset = vt_dataset_exclude (all, (const char *[]){ "s1", NULL }, "odd");
  const VtColumn *y = vt_dataset_column (dataset, "y", NULL);
  g_autoptr (VtFigure) without = vt_scans_figure (dataset, y, FALSE, VT_UNIT_UNKNOWN);
  g_assert_cmpuint (without->layers->len, ==, 1);
  g_assert_cmpmem (vt_figure_layer (without, 0)->shades, 9 * sizeof (double), y->numbers + 1,
                   9 * sizeof (double));
  g_assert_true (without->simulated);
  g_autoptr (VtFigure) with = vt_scans_figure (dataset, y, TRUE, VT_UNIT_UNKNOWN);
  g_assert_cmpstr (vt_figure_layer (with, 1)->samples[0], ==, "s1");
}

static void
test_preview_is_what_trains (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (23, 8, 1);
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  g_autoptr (VtSpec) split = vt_spec_parse (VT_METHOD_SPLIT, "kfold:folds=3,repeats=2", NULL);
  vt_recipe_set_method (recipe, split);
  vt_recipe_set_targets (recipe, (const char *[]){ "class", NULL }, (const char *[]){ NULL });
  recipe->seed = 7;
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtSplitPreview) preview = vt_split_preview_new (dataset, recipe, run, NULL);
  g_autoptr (GPtrArray) results = vt_validate (dataset, recipe, run, NULL);
  const int *folds = vt_partition_repeat (((const VtResult *) results->pdata[0])->partition, 1);

  g_autoptr (VtTable) table = vt_split_preview_table (preview, 4);
  g_autoptr (VtFigure) bars = vt_split_target_figure (preview, 4);
  double held_out = 0;
  for (gsize i = 0; i < 23; i++) {
    g_assert_cmpstr (vt_table_cell (table, i, 1)->text, ==, folds[i] == 2 ? "Held out" : "Training");
    held_out += folds[i] == 2;
  }
  const double *heights = vt_figure_layer (bars, 1)->y;
  g_assert_cmpfloat (heights[0] + heights[1] + heights[2], ==, held_out);
  g_assert_cmpstr (bars->title, ==, "Repeat 2, fold 2 of 3");
}

/* Points on the line (3, 4) t have the scores 5 t. The third band is constant where it is known. */
static void
test_scores (void)
{
  g_autoptr (VtMatrix) values = vt_matrix_new (5, 3);
  g_autoptr (VtAxis) axis = vt_axis_new ((double[]){ 1, 2, 3 }, 3, VT_UNIT_NM, VT_QUANTITY_UNKNOWN);
  for (int t = 0; t < 5; t++)
    memcpy (vt_matrix_row (values, t), (double[]){ 3 * t, 4 * t, t == 1 ? NAN : 1 }, 3 * sizeof (double));
  g_autoptr (VtDataset) dataset = vt_dataset_new (axis, values);
  for (int t = 0; t < 5; t++)
    dataset->scans[t].sample = g_strdup_printf ("s%d", t);
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtSplitPreview) preview = vt_split_preview_new (vt_dataset_seal (dataset), recipe, run, NULL);
  for (int t = 0; t < 5; t++)
    vt_assert_close (preview->scores->data[t], 5 * (t - 2), 1e-9);
  vt_assert_close (preview->explained[0], 1, 1e-9);
  g_assert_null (vt_split_target_figure (preview, 0));
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/sample-figures/excluded", test_excluded_scans);
  g_test_add_func ("/sample-figures/preview", test_preview_is_what_trains);
  g_test_add_func ("/sample-figures/scores", test_scores);
  return g_test_run ();
}
