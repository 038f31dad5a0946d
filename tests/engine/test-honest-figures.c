/* Held-out figures under default settings, on data that flatter a shuffled split. */
#include "engine/calibration/final-fit.h"
#include "engine/storage/stored.h"
#include "engine/validation/ranking.h"

#include "support/recipes.h"
#include "support/stored.h"

static double
figure (const VtResult *result, VtSide side, VtStat stat)
{
  return result->summary[side].mean.of[stat];
}

static void
test_three_files_of_noise (void)
{
  g_autofree char *scans = vt_test_real_file ("faults/validation/replicates/scans");
  if (!scans)
    return;
  g_autofree char *lab = vt_test_real_file ("faults/validation/replicates/lab-per-file.csv");
  g_auto (VtTestOutput) output =
      vt_test_cli ("train", scans, "--reference", lab, "--target", "ash", "--json", NULL);
  g_assert_cmpfloat (vt_test_json_number (output.out, "$.targets.ash.test.r2"), <, 0.1);
  vt_assert_contains (output.err, "60 samples are kept together as 20");
  vt_assert_contains (output.err, "--id-pattern drop-number");
}

/* Shuffling the scans gives 0.77. With the true IDs, seeds give 0.49 to 0.63. */
static void
test_soil_with_endings (void)
{
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/soil_mir.csv");
  if (!dataset)
    return;
  g_autoptr (VtDataset) renamed = vt_dataset_draft (dataset);
  for (const VtSample *sample = dataset->samples; sample < dataset->samples + dataset->n_samples; sample++) {
    for (gsize i = 0; i < sample->n_scans; i++) {
      g_free (renamed->scans[sample->scans[i]].sample);
      renamed->scans[sample->scans[i]].sample = g_strdup_printf ("%s_%zu", sample->id, i + 1);
    }
  }
  g_autoptr (VtResult) result = vt_test_train (vt_dataset_seal (renamed), "ph", "", "pls", "auto", NULL);
  vt_assert_close (figure (result, VT_HELD_OUT, VT_STAT_R2), 0.61, 0.07);
}

static void
test_three_instruments (void)
{
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/corn_nir.csv");
  if (!dataset)
    return;
  g_autoptr (VtResult) result = vt_test_train (dataset, "moisture", "", "pls", "auto", NULL);
  g_assert_cmpfloat (figure (result, VT_HELD_OUT, VT_STAT_N), ==, 240);
  for (gsize i = 80; i < 240; i++)
    g_assert_cmpint (result->partition->fold[i], ==, result->partition->fold[i % 80]);
  g_autoptr (VtArrays) stored = vt_result_to_arrays (result);
  g_autoptr (VtResult) loaded = vt_result_from_arrays (stored, NULL);
  g_assert_cmpstr (loaded->parts[80], ==, "mp5");
}

/* The rows of one instrument, less the column that names it. */
static char *
write_one_instrument (char **lines, const char *instrument)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  for (char **line = lines; *line && **line; line++) {
    g_auto (GStrv) cells = g_strsplit (*line, ",", 3);
    if (line == lines || g_str_equal (cells[1], instrument))
      g_string_append_printf (csv, "%s,%s\n", cells[0], cells[2]);
  }
  g_autofree char *name = g_strconcat (instrument, ".csv", NULL);
  return vt_test_write (name, csv->str, -1);
}

static void
test_a_file_for_each_instrument (void)
{
  g_autofree char *path = vt_test_real_file ("datasets/corn_nir.csv"), *text = NULL;
  if (!path)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *m5 = write_one_instrument (lines, "m5"), *mp5 = write_one_instrument (lines, "mp5");
  g_auto (VtTestOutput) output = vt_test_cli ("train", m5, mp5, "--target", "moisture", "--json", NULL);
  g_assert_cmpfloat (vt_test_json_number (output.out, "$.targets.moisture.test.n"), ==, 160);
  vt_assert_contains (output.err, "not replicates");
  g_assert_null (strstr (output.err, "averaged as replicates"));

  g_autofree char *model = vt_test_path ("m5.vtcal");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", m5, "--target", "moisture", "-o", model, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  g_auto (VtTestOutput) of_all = vt_test_cli ("predict", model, path, NULL);
  g_auto (GStrv) rows = g_strsplit (g_strchomp (of_all.out), "\n", -1);
  g_assert_cmpuint (g_strv_length (rows), ==, 1 + 240);
  g_assert_true (g_str_has_prefix (rows[81], "1,") && g_str_has_suffix (rows[81], ",mp5"));
}

static void
test_coal_and_gangue (void)
{
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/coal_gangue_nir.csv");
  if (!dataset)
    return;
  g_autoptr (VtResult) unasked = vt_test_train (dataset, "class", "snv", "svm", "auto", NULL);
  g_assert_cmpstr (unasked->recipe->split->method->id, ==, "blocks");
  g_assert_cmpfloat (figure (unasked, VT_HELD_OUT, VT_STAT_ACCURACY), <, 0.9);
  g_assert_true (vt_test_mentions (unasked->warnings, "near-copies"));
  g_assert_cmpstr (unasked->site_column, ==, "province");

  g_autoptr (VtResult) shuffled = vt_test_train (dataset, "class", "snv", "svm", "kfold", NULL);
  g_autoptr (VtArrays) stored = vt_result_to_arrays (shuffled);
  g_autoptr (VtResult) loaded = vt_result_from_arrays (stored, NULL);
  vt_assert_close (figure (loaded, VT_HELD_OUT, VT_STAT_ACCURACY), 0.98, 0.02);
  g_assert_cmpfloat (figure (loaded, VT_IN_BLOCKS, VT_STAT_ACCURACY), <, 0.9);

  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, "class step=snv split=kfold");
  g_assert_cmpfloat (vt_output_stated (&calibration->outputs[0])->of[VT_STAT_ACCURACY], <, 0.8);
}

static void
test_other_files_stay_shuffled (void)
{
  static const char *const files[][2] = {
    { "corn_nir", "oil" },    { "gasoline_nir", "octane" },    { "mayonnaise_nir", "oil_type" },
    { "rock_libs", "sio2" },  { "rock_tir", "sio2" },          { "soil_mir", "ph" },
    { "soil_nir", "carbon" }, { "solution_uvvis", "zinc" },    { "tecator_nir", "fat" },
    { "ucr_rock", "class" },  { "benchmark/mash", "ethanol" }, { "benchmark/grain", "protein" },
  };
  for (gsize f = 0; f < G_N_ELEMENTS (files); f++) {
    g_autofree char *name = g_strdup_printf ("datasets/%s.csv", files[f][0]);
    g_autoptr (VtDataset) dataset = vt_test_load_real (name);
    if (!dataset)
      return;
    g_autoptr (VtResult) result = vt_test_train (dataset, files[f][1], "", "mean", "auto", NULL);
    g_assert_cmpstr (result->recipe->split->method->id, ==, "kfold");
    /* NIRsoil has pairs such as 68 and 69, with one analysis and the most alike spectra. */
    g_assert_cmpint (vt_test_mentions (result->warnings, "kept together"), ==,
                     g_str_equal (files[f][0], "soil_nir"));
  }
}

/* Simulated: runs of near-copies whose y is noise, measured anew for each row. */
static VtDataset *
runs_of_copies (gsize rows, gsize run_length)
{
  g_autoptr (VtMatrix) lumps = vt_test_noise (rows / run_length + 1, 61, 1);
  g_autoptr (VtMatrix) noise = vt_test_noise (rows, 61, 2);
  g_autoptr (GString) csv = g_string_new ("sample,y");
  for (int j = 0; j < 60; j++)
    g_string_append_printf (csv, ",%d", 1000 + j);
  for (gsize i = 0; i < rows; i++) {
    g_string_append_printf (csv, "\nrow%zu", i);
    for (gsize j = 0; j < 61; j++)
      g_string_append_printf (
          csv, ",%.5f", 10 + vt_matrix_row (lumps, i / run_length)[j] + 0.2 * vt_matrix_row (noise, i)[j]);
  }
  return vt_test_table (csv->str);
}

static void
test_runs_of_any_length (void)
{
  static const gsize cases[][2] = { { 60, 3 }, { 100, 4 }, { 200, 5 }, { 300, 10 } };
  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    g_autoptr (VtDataset) dataset = runs_of_copies (cases[c][0], cases[c][1]);
    g_autoptr (VtResult) unasked = vt_test_train (dataset, "y", "", "pls", "auto", NULL);
    g_autoptr (VtResult) shuffled = vt_test_train (dataset, "y", "", "pls", "kfold", NULL);
    g_test_message ("Runs of %zu: %.2f, %.2f", cases[c][1], figure (unasked, VT_HELD_OUT, VT_STAT_R2),
                    figure (shuffled, VT_HELD_OUT, VT_STAT_R2));
    g_assert_cmpfloat (figure (shuffled, VT_HELD_OUT, VT_STAT_R2), >, 0.7);
    g_assert_cmpfloat (figure (unasked, VT_HELD_OUT, VT_STAT_R2), <, 0.3);
  }
}

static void
test_intervals_rest_on_blocks (void)
{
  g_autoptr (VtDataset) dataset = runs_of_copies (100, 4);
  const char *splits[] = { "kfold", "random" };
  for (gsize s = 0; s < G_N_ELEMENTS (splits); s++) {
    g_autoptr (VtResult) result = vt_test_train (dataset, "y", "", "pls", splits[s], NULL);
    g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
    g_auto (VtFinalFit) fit = { 0 };
    g_assert_true (vt_final_fit_find (&fit, result, dataset, run, NULL));
    g_autoptr (VtMatrix) scores = vt_final_fit_held_out_scores (&fit, run, NULL);
    VtStats stats = vt_regression_stats (fit.training->y->data, scores->data, fit.n);
    g_assert_cmpfloat (stats.of[VT_STAT_RMSE], >, 2 * figure (result, VT_HELD_OUT, VT_STAT_RMSE));
  }
}

/* Naming the column in the split is as good as giving it the role of group. */
static void
test_inner_folds_keep_provinces (void)
{
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/coal_gangue_nir.csv");
  if (!dataset)
    return;
  g_autoptr (VtDataset) grouped = vt_test_with_role (dataset, "province", VT_ROLE_GROUP);
  g_autoptr (VtResult) named =
      vt_test_train (dataset, "class", "snv", "pls", "leave-group-out:name=province", NULL);
  g_autoptr (VtResult) by_role = vt_test_train (grouped, "class", "snv", "pls", "leave-group-out", NULL);
  g_assert_cmpstr (vt_matrix_digest (named->predicted), ==, vt_matrix_digest (by_role->predicted));
  g_assert_null (named->site_column);
}

static void
test_groups_of_a_ranking_are_headed (void)
{
  g_autoptr (VtDataset) dataset = vt_test_load_real ("datasets/soil_nir.csv");
  if (!dataset)
    return;
  g_autoptr (VtRecipe) of_three = vt_test_recipe ("cec", "", "mean", "auto");
  vt_recipe_set_targets (of_three, (const char *[]){ "cec", "carbon", "nitrogen", NULL }, NULL);
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  g_ptr_array_add (results, vt_test_validate (dataset, of_three, 2, NULL));
  g_ptr_array_add (results, vt_test_train (dataset, "cec", "", "mean", "auto", NULL));
  g_autoptr (GArray) ranking = vt_ranking_new (results, "cec", vt_dataset_hash (dataset));
  g_autoptr (VtTable) table = vt_ranking_table (ranking);
  g_assert_cmpstr (table->headers->pdata[3], ==, "Split");
  g_assert_cmpstr (vt_table_cell (table, 0, 3)->text, ==, "Folds for cec · Cross-validation");
  g_assert_cmpstr (vt_table_cell (table, 1, 3)->text, ==,
                   "Folds for cec, carbon, nitrogen · Cross-validation");
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/honest/three-files-of-noise", test_three_files_of_noise);
  g_test_add_func ("/honest/soil-with-endings", test_soil_with_endings);
  g_test_add_func ("/honest/three-instruments", test_three_instruments);
  g_test_add_func ("/honest/a-file-for-each-instrument", test_a_file_for_each_instrument);
  g_test_add_func ("/honest/coal-and-gangue", test_coal_and_gangue);
  g_test_add_func ("/honest/other-files", test_other_files_stay_shuffled);
  g_test_add_func ("/honest/runs", test_runs_of_any_length);
  g_test_add_func ("/honest/intervals", test_intervals_rest_on_blocks);
  g_test_add_func ("/honest/inner-folds", test_inner_folds_keep_provinces);
  g_test_add_func ("/honest/ranking", test_groups_of_a_ranking_are_headed);
  return g_test_run ();
}
