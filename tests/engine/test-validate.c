/* Running recipes: known answers, targets, and bad input. */
#include "engine/study.h"
#include "formats/import/import.h"
#include "methods/out-of-fold.h"
#include "support/recipes.h"
#include "support/stored.h"

#define OWN_SPLIT "column:name=set"

static void
test_components_are_capped (void)
{
  g_autoptr (VtDataset) dataset = vt_test_table (
      "sample,set,y,1,2\na,train,1,1,2\nb,train,2,2,4\nc,train,3,3,6\nd,train,4,4,8\ne,test,0,5,10\n");
  g_autoptr (VtResult) result = vt_test_train (dataset, "y", "", "pls:components=3", OWN_SPLIT, NULL);
  vt_assert_close (result->predicted->data[4], 5, 1e-12);
  g_assert_true (vt_test_mentions (result->warnings, "capped at 1"));
}

static void
test_constant_band (void)
{
  g_autoptr (VtDataset) dataset =
      vt_test_table ("sample,set,y,1,2\na,train,2,1,7\nb,train,4,2,7\nc,train,6,3,7\nd,test,0,4,7\n");
  g_autoptr (VtResult) result = vt_test_train (dataset, "y", "autoscale", "pls", OWN_SPLIT, NULL);
  vt_assert_close (result->predicted->data[3], 8, 1e-12);
}

/* A band that is saturated in all training samples, and not in a held-out one. */
static void
test_saturated_band (void)
{
  g_autoptr (VtDataset) base = vt_test_dataset (24, 24, 1);
  g_autoptr (VtMatrix) values = vt_matrix_copy (base->values);
  for (gsize i = 0; i < values->rows; i++)
    vt_matrix_row (values, i)[5] = 65535;
  g_autoptr (VtDataset) saturated = vt_test_with_values (base, NULL, values);
  g_autoptr (VtMatrix) changed = vt_matrix_copy (values);
  vt_matrix_row (changed, 3)[5] = 60000;
  g_autoptr (VtDataset) one_less = vt_test_with_values (base, NULL, changed);

  static const char *const recipes[][2] = { { "", "svm:cost=10" },
                                            { "", "gp" },
                                            { "", "elm" },
                                            { "", "tcn:epochs=2" },
                                            { "autoscale", "kernel-ridge" } };
  for (gsize r = 0; r < G_N_ELEMENTS (recipes); r++) {
    g_autoptr (VtResult) before =
        vt_test_train (saturated, "y", recipes[r][0], recipes[r][1], OWN_SPLIT, NULL);
    g_autoptr (VtResult) after = vt_test_train (one_less, "y", recipes[r][0], recipes[r][1], OWN_SPLIT, NULL);
    g_assert_cmpfloat (after->predicted->data[3], ==, before->predicted->data[3]);
  }
}

static void
test_baseline_and_replicates (void)
{
  g_autoptr (VtDataset) dataset =
      vt_test_table ("sample,y,1,2\na,1,1,0\na,,3,0\na,1,2,0\nb,2,4,0\nc,9,18,0\n");
  g_autoptr (VtResult) mean = vt_test_train (dataset, "y", "", "mean", "leave-one-out", NULL);
  g_assert_cmpmem (mean->predicted->data, 3 * sizeof (double), ((double[]){ 5.5, 5, 1.5 }),
                   3 * sizeof (double));
  g_autoptr (VtResult) line = vt_test_train (dataset, "y", "", "pls:components=1", "leave-one-out", NULL);
  vt_assert_close (line->summary[VT_HELD_OUT].mean.of[VT_STAT_RMSE], 0, 1e-12);
}

static void
test_log_target (void)
{
  g_autoptr (VtDataset) dataset =
      vt_test_table ("sample,set,Y,1,2\na,train,1,0,1\nb,train,10,1,1\nc,train,100,2,1\nd,test,5,3,1\n");
  g_autoptr (VtRecipe) recipe = vt_test_recipe ("y", "", "pls:components=1", OWN_SPLIT);
  vt_recipe_set_targets (recipe, (const char *[]){ "y", NULL }, (const char *[]){ "y", NULL });
  g_autoptr (VtResult) result = vt_test_validate (dataset, recipe, 1, NULL);
  vt_assert_close (result->predicted->data[3], 1000, 1e-9);
}

static void
test_targets_share_a_split (void)
{
  g_autoptr (VtDataset) plain = vt_test_dataset (30, 12, 1);
  g_autoptr (VtDataset) dataset = vt_dataset_draft (plain);
  vt_column_set_text (vt_dataset_edit_column (dataset, vt_dataset_column (plain, "y", NULL)), 4, NULL);
  g_autoptr (VtRecipe) recipe = vt_test_recipe ("y", "msc", "pls", "kfold:repeats=3");
  vt_recipe_set_targets (recipe, (const char *[]){ "y", "class", NULL }, NULL);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
  g_autoptr (GPtrArray) results = vt_validate (vt_dataset_seal (dataset), recipe, run, NULL);
  const VtResult *y = results->pdata[0], *class = results->pdata[1];
  g_assert_true (y->partition == class->partition);
  g_assert_cmpfloat (y->summary[VT_HELD_OUT].mean.of[VT_STAT_N], ==, 29);
  g_assert_cmpfloat (class->summary[VT_HELD_OUT].mean.of[VT_STAT_N], ==, 30);
  g_assert_cmpfloat (y->summary[VT_HELD_OUT].sd.of[VT_STAT_RMSE], >, 0);
  g_autoptr (VtTable) predictions = vt_results_predictions (results);
  g_assert_cmpuint (vt_table_rows (predictions), ==, 3 * (29 + 30));
  vt_assert_close (vt_run_progress (run), 1, 1e-9);
}

static void
test_classes_as_people_type_them (void)
{
  g_autoptr (VtDataset) loaded = vt_test_table (
      "sample,y,1,2\na,coal,1,0\nb,,2,0\nc,coal,3,0\nd,gangue,8,0\ne,gangue,9,0\nf,shale,30,0\n");
  g_autoptr (VtDataset) typed = vt_dataset_draft (loaded);
  vt_column_set_text (vt_dataset_edit_column (typed, vt_dataset_column (loaded, "y", NULL)), 1, "Coal");
  g_autoptr (VtResult) result =
      vt_test_train (vt_dataset_seal (typed), "y", "", "pls", "leave-one-out", NULL);
  g_assert_cmpstrv (result->target.labels, ((const char *[]){ "coal", "gangue", "shale", NULL }));
  g_assert_true (vt_test_mentions (result->warnings, "“Coal”"));
  g_assert_true (vt_test_mentions (result->warnings, "“shale” of “y” has a single sample"));
}

static void
test_one_group_per_class (void)
{
  g_autoptr (VtDataset) plain =
      vt_test_table ("sample,y,seam,1,2\na,p,1,1,0\nb,p,1,2,0\nc,q,2,5,0\nd,q,2,6,0\ne,r,3,8,0\nf,r,3,9,0\n");
  g_autoptr (VtDataset) dataset = vt_test_with_role (plain, "seam", VT_ROLE_GROUP);
  g_autoptr (VtResult) result = vt_test_train (dataset, "y", "", "mean", "kfold", NULL);
  g_assert_true (vt_test_mentions (result->warnings, "is a single group"));
  g_autoptr (VtResult) by_name = vt_test_train (plain, "y", "", "mean", "leave-group-out:name=seam", NULL);
  g_assert_true (vt_test_mentions (by_name->warnings, "is a single group"));
}

static void
test_messages (void)
{
  static const struct {
    const char *csv, *steps, *message;
  } cases[] = {
    { "sample,z,1,2\na,1,1,2\nb,2,2,3\n", "", "no column “y”. The columns are: z" },
    { "sample,y,1,2\na,3,1,2\nb,3,2,3\nc,3,3,5\n", "", "is constant" },
    { "sample,y,1,2\na,x,1,2\nb,x,2,3\nc,x,3,5\n", "", "only one class" },
    { "sample,y,1,2\na,1,1,2\na,2,2,3\nc,3,3,5\n", "", "scans of sample “a” have different values in “y”" },
    { "sample,y,1,2\na,1,1,2\n", "", "Nothing can be held out" },
    { "sample,y,1,2\na,1,0.1,0.2\nb,2,0.3,-0.01\nc,3,0.4,0.5\nd,4,0.2,0.6\n", "absorbance",
      "Sample “b” has no value at band 2" },
    { "sample,y,x\na,1,1\nb,2,2\nc,3,4\n", "", "Choose the columns that are its inputs" },
  };
  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (VtDataset) dataset = vt_test_table (cases[c].csv);
    g_assert_null (vt_test_train (dataset, "y", cases[c].steps, "pls", "kfold", &error));
    vt_assert_contains (error->message, cases[c].message);
  }
}

static void
test_missing_time_point (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtDataset) plain =
      vt_test_table ("sample,y,t,1,2\na,1,0,1,2\na,1,30,2,2\nb,2,30,2,3\nc,3,0,3,5\nc,3,30,3,6\n");
  g_autoptr (VtDataset) dataset = vt_test_with_role (plain, "t", VT_ROLE_TIME);
  g_assert_null (vt_test_train (dataset, "y", "", "pls", "kfold", &error));
  vt_assert_contains (error->message, "Sample “b” has no scan at t = 0");
}

static void
keep_result (const VtRecipe *recipe, const char *target, const VtResult *result, const GError *failure,
             gpointer study)
{
  if (result)
    vt_study_add_result (study, result);
  else
    vt_assert_contains (failure->message, "numbers only");
}

static void
test_study (void)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
  g_autoptr (VtDataset) dataset = vt_test_dataset (30, 12, 1);
  g_autoptr (VtStudy) study = vt_study_new ();
  vt_study_set_dataset (study, dataset);
  g_autoptr (VtRecipe) plain = vt_study_recipe (study);
  g_assert_cmpstrv (plain->targets, ((const char *[]){ "y", NULL }));

  g_strfreev (study->targets);
  study->targets = g_strsplit ("class,y", ",", -1);
  g_autoptr (VtSpec) gp = vt_spec_parse (VT_METHOD_MODEL, "gp", NULL);
  vt_study_put_method (study, gp);
  g_autoptr (GPtrArray) recipes = vt_study_recipes (study);
  for (int again = 0; again < 2; again++) {
    g_assert_true (vt_validate_all (dataset, recipes, keep_result, study, run, NULL));
    g_assert_cmpuint (study->results->len, ==, 5);
  }
  g_assert_true (vt_study_result_is_current (study, study->results->pdata[0]));
  g_autoptr (VtDataset) fewer = vt_dataset_exclude (dataset, (const char *[]){ "s3", NULL }, "spilt");
  vt_study_set_dataset (study, fewer);
  g_assert_false (vt_study_result_is_current (study, study->results->pdata[0]));
}

/* Else training again in a reopened study would list the run twice. */
static void
test_stored_recipe_is_the_same (void)
{
  g_autoptr (VtRecipe) plain = vt_test_recipe ("y", "snv", "pls", "kfold");
  g_autoptr (VtRecipe) by_eye = vt_test_recipe ("y", "", "pls", "kfold");
  g_ptr_array_add (by_eye->steps, vt_spec_with_marks (plain->steps->pdata[0], VT_SPEC_BY_EYE));
  g_autoptr (VtArrays) stored = vt_recipe_to_arrays (by_eye);
  g_autoptr (VtRecipe) loaded = vt_recipe_from_arrays (stored, NULL);
  g_assert_true (vt_recipe_equal (loaded, by_eye));
  g_assert_false (vt_recipe_equal (loaded, plain));
}

static void
test_large_data_take_turns (void)
{
  g_assert_cmpuint (vt_fits_at_once (&(VtMatrix){ 10000, 2048 }, 1), ==, 1);
  g_assert_cmpuint (vt_fits_at_once (&(VtMatrix){ 215, 100 }, 2), >, 64);
}

/* The figures of the manual of R's pls package. */
static void
test_gasoline (void)
{
  static const double rmse[] = { 1.1696, 0.2445, 0.2341, 0.3287, 0.2780, 0.2703 };
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/gasoline_nir.csv");
  for (gsize k = 0; dataset && k < G_N_ELEMENTS (rmse); k++) {
    g_autofree char *model = g_strdup_printf ("pls:components=%zu", k + 1);
    g_autoptr (VtResult) result = vt_test_train (dataset, "octane", "", model, OWN_SPLIT, NULL);
    vt_assert_close (result->summary[VT_HELD_OUT].mean.of[VT_STAT_RMSE], rmse[k], 5e-5);
  }
}

static void
test_a_new_province_is_harder (void)
{
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/coal_gangue_nir.csv");
  if (!dataset)
    return;
  g_autoptr (VtResult) shuffled = vt_test_train (dataset, "class", "snv", "pls", "kfold", NULL);
  g_autoptr (VtResult) by_province =
      vt_test_train (dataset, "class", "snv", "pls", "leave-group-out:name=province", NULL);
  g_assert_cmpfloat (shuffled->summary[VT_HELD_OUT].mean.of[VT_STAT_ACCURACY], >=, 0.88);
  g_assert_cmpfloat (by_province->summary[VT_HELD_OUT].mean.of[VT_STAT_ACCURACY], <, 0.80);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/validate/capped", test_components_are_capped);
  g_test_add_func ("/validate/constant-band", test_constant_band);
  g_test_add_func ("/validate/saturated-band", test_saturated_band);
  g_test_add_func ("/validate/replicates", test_baseline_and_replicates);
  g_test_add_func ("/validate/log-target", test_log_target);
  g_test_add_func ("/validate/targets", test_targets_share_a_split);
  g_test_add_func ("/validate/class-spelling", test_classes_as_people_type_them);
  g_test_add_func ("/validate/group-per-class", test_one_group_per_class);
  g_test_add_func ("/validate/messages", test_messages);
  g_test_add_func ("/validate/time-point", test_missing_time_point);
  g_test_add_func ("/validate/study", test_study);
  g_test_add_func ("/validate/stored-recipe", test_stored_recipe_is_the_same);
  g_test_add_func ("/validate/large-data", test_large_data_take_turns);
  g_test_add_func ("/validate/gasoline", test_gasoline);
  g_test_add_func ("/validate/province", test_a_new_province_is_harder);
  return g_test_run ();
}
