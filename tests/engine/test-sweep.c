#include "engine/storage/study-file.h"
#include "engine/validation/sweep.h"
#include "support/support.h"

static VtRecipe *
make_recipe (const char *target, const char *step, const char *model, const char *split)
{
  VtRecipe *recipe = vt_recipe_new ();
  const char *texts[] = { [VT_METHOD_STEP] = step, [VT_METHOD_MODEL] = model, [VT_METHOD_SPLIT] = split };
  for (guint kind = 0; kind < G_N_ELEMENTS (texts); kind++) {
    g_autoptr (VtSpec) spec = vt_spec_parse (kind, texts[kind], NULL);
    vt_recipe_set_method (recipe, spec);
  }
  vt_recipe_set_targets (recipe, (const char *[]){ target, NULL }, (const char *[]){ NULL });
  return recipe;
}

static VtSweep *
sweep_of (const VtDataset *dataset, const VtRecipe *recipe, const char *name, const char *text, VtRun *run)
{
  VtSweepParam swept;
  g_autoptr (GError) error = NULL;
  g_assert_true (vt_recipe_find_sweep_param (recipe, name, &swept, NULL));
  g_auto (GStrv) values = vt_sweep_parse_values (swept.param, text, NULL);
  VtSweep *sweep =
      vt_sweep_run (dataset, recipe, recipe->targets[0], swept, (const char *const *) values, run, &error);
  g_assert_no_error (error);
  return sweep;
}

static void
test_values (void)
{
  static const char *const cases[][3] = {
    { "hidden", "3..6 + 1 + 4", "1 3 4 5 6" },
    { "hidden", "100..1100", "100 200 300 400 500 600 700 800 900 1000 1100" },
    { "window", "9..5", "5 7 9" },
    { "ridge", "1e-8..1e+2", "1e-08 1e-07 1e-06 1e-05 0.0001 0.001 0.01 0.1 1 10 100" },
    { "ELM.activation", "Sine+sigmoid", "sine sigmoid" },
    { "hidden", "0..5" },
    { "hidden", "5" },
    { "hidden", "" },
    { "hidden", "1..x" },
    { "activation", "sine..sigmoid" },
    { "hidden", "1..55+56..110+111..165+166..220" },
  };
  g_autoptr (VtRecipe) recipe = make_recipe ("y", "savgol", "elm", "kfold");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    VtSweepParam swept;
    g_autoptr (GError) error = NULL;
    g_assert_true (vt_recipe_find_sweep_param (recipe, cases[i][0], &swept, NULL));
    g_auto (GStrv) values = vt_sweep_parse_values (swept.param, cases[i][1], &error);
    g_autofree char *joined = values ? g_strjoinv (" ", values) : NULL;
    g_assert_cmpstr (joined, ==, cases[i][2]);
    g_assert_true (values || g_error_matches (error, VT_ERROR, VT_ERROR_USAGE));
  }
}

static void
test_every_default_span (void)
{
  for (guint kind = VT_METHOD_STEP; kind <= VT_METHOD_MODEL; kind++) {
    for (const VtMethod *const *method = vt_methods (kind); *method; method++) {
      for (const VtParam *param = (*method)->params; param && param->key; param++) {
        g_autofree char *text = vt_sweep_default_values (param);
        g_autoptr (GError) error = NULL;
        g_auto (GStrv) values = *text ? vt_sweep_parse_values (param, text, &error) : NULL;
        g_assert_no_error (error);
        g_assert_true (!*text || g_strv_length (values) >= 2);
      }
    }
  }
}

/* Under a hold-out split, nothing about the held-out samples moves the curve. */
static void
test_blind_to_held_out (void)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0), alone = vt_run_new (NULL, 1, 1);
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 24, 1), changed = vt_dataset_draft (dataset);
  VtColumn *y = vt_dataset_edit_column (changed, vt_dataset_column (changed, "y", NULL));
  VtMatrix *values = vt_matrix_copy (dataset->values);
  for (gsize i = 0; i < 40; i++) {
    if (g_str_equal (vt_dataset_column (dataset, "set", NULL)->texts[i], "test")) {
      vt_column_set_number (y, i, 1000);
      vt_matrix_row (values, i)[3] = 50;
    }
  }
  vt_matrix_unref (changed->values);
  changed->values = values;
  vt_dataset_seal (changed);

  g_autoptr (VtRecipe) recipe = make_recipe ("y", "pca", "elm:draws=2", "column:name=set");
  const char *names[] = { "hidden", "components" };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (VtSweep) before = sweep_of (dataset, recipe, names[i], "1+8", run);
    g_autoptr (VtSweep) after = sweep_of (changed, recipe, names[i], "1+8", alone);
    g_assert_cmpstr (vt_matrix_digest (before->errors), ==, vt_matrix_digest (after->errors));
    g_assert_cmpuint (before->samples, ==, 30);
    g_assert_cmpuint (before->best, ==, 1);
    g_autoptr (VtSpec) adopted = vt_sweep_adopt (before, 1);
    g_assert_cmpuint (vt_spec_count (adopted, names[i]), ==, 8);
    g_assert_cmpuint (adopted->marks, ==, VT_SPEC_SWEPT);
  }
}

static void
test_marks_what_saw_all (void)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 24, 1);
  const char *splits[] = { "kfold", "random:repeats=2" };
  for (gsize i = 0; i < G_N_ELEMENTS (splits); i++) {
    g_autoptr (VtRecipe) recipe = make_recipe ("class", "snv", "linear", splits[i]);
    g_autoptr (VtSweep) sweep = sweep_of (dataset, recipe, "ridge", "0.01+1", run);
    g_autoptr (VtSpec) adopted = vt_sweep_adopt (sweep, 0);
    g_assert_cmpuint (adopted->marks, ==, VT_SPEC_BY_EYE);
    vt_assert_close (remainder (40 * sweep->errors->data[0], 1), 0, 1e-9);
  }
}

static void
test_new_seed_exposes_a_sweep (void)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 24, 1);
  g_autoptr (VtRecipe) recipe = make_recipe ("y", "snv", "linear", "random");
  g_autoptr (VtSweep) sweep = sweep_of (dataset, recipe, "ridge", "0.01+1", run);
  g_autoptr (VtStudy) study = vt_study_new ();
  g_ptr_array_set_size (study->splits, 0);
  g_ptr_array_set_size (study->models, 0);
  g_ptr_array_add (study->splits, vt_spec_ref (recipe->split));
  g_ptr_array_add (study->models, vt_sweep_adopt (sweep, 0));
  g_autoptr (VtArrays) stored = vt_study_to_arrays (study);
  g_autoptr (VtStudy) reopened = vt_study_from_arrays (stored, NULL);

  for (guint reseeded = 0; reseeded < 2; reseeded++) {
    g_autoptr (VtStudy) edited = vt_study_copy (reopened);
    edited->seed += reseeded;
    g_autoptr (VtStudy) marked = vt_study_mark_exposed_sweeps (edited, reopened);
    g_autoptr (VtRecipe) next = vt_study_recipe (marked);
    g_assert_cmpint (vt_recipe_saw_test_data (next), ==, reseeded);
  }
}

static void
test_failed_value (void)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (VtDataset) dataset = vt_test_dataset (20, 24, 1);
  g_autoptr (VtRecipe) recipe = make_recipe ("y", "savgol", "linear", "kfold");
  g_autoptr (VtSweep) sweep = sweep_of (dataset, recipe, "window", "5+51", run);
  g_auto (GStrv) warnings = vt_run_dup_warnings (run);
  g_assert_true (isnan (sweep->errors->data[1]));
  g_assert_cmpuint (sweep->best, ==, 0);
  vt_assert_contains (warnings[0], "window=51");
}

/* Five samples give five folds, and a huge penalty predicts the mean of the other four: errors of 5/4 of
 * the distances from the mean, 2, 1, 0, 1 and 2. */
static void
test_command (void)
{
  g_autofree char *path = vt_test_write ("line.csv", "sample,x,y\na,1,1\nb,2,2\nc,3,3\nd,4,4\ne,5,5\n", -1);
  g_auto (VtTestOutput) output =
      vt_test_cli ("sweep", path, "--inputs", "x", "--target", "y", "--model", "linear", "--param", "ridge",
                   "--values", "0+1000", "--json", NULL);
  vt_assert_close (vt_test_json_number (output.out, "$.best.value"), 0, 0);
  vt_assert_close (vt_test_json_number (output.out, "$.best.rmse"), 0, 1e-9);
  vt_assert_close (vt_test_json_number (output.out, "$.points[1].rmse"), 1.25 * sqrt (2), 0.01);
  vt_assert_contains (output.out, "saw every sample");

  g_auto (VtTestOutput) unknown =
      vt_test_cli ("sweep", path, "--target", "y", "--model", "elm", "--param", "nodes", NULL);
  g_assert_cmpint (unknown.status, ==, 2);
  vt_assert_contains (unknown.err, "elm.hidden");
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/sweep/values", test_values);
  g_test_add_func ("/sweep/every-default-span", test_every_default_span);
  g_test_add_func ("/sweep/blind-to-held-out", test_blind_to_held_out);
  g_test_add_func ("/sweep/marks-what-saw-all", test_marks_what_saw_all);
  g_test_add_func ("/sweep/new-seed-exposes-a-sweep", test_new_seed_exposes_a_sweep);
  g_test_add_func ("/sweep/failed-value", test_failed_value);
  g_test_add_func ("/sweep/command", test_command);
  return g_test_run ();
}
