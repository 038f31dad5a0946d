#include "formats/import/import.h"
#include "formats/table/wide-table.h"
#include "support/recipes.h"
#include "support/stored.h"

static char *
write_table (const VtDataset *dataset, const char *name)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtSpectra) scans = vt_spectra_from_scans (dataset);
  g_autoptr (GString) text = vt_wide_table_write (dataset, scans, run, NULL);
  return vt_test_write (name, text->str, -1);
}

static VtDataset *
import (const char *path)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  return vt_import ((const char *[]){ path, NULL }, &(VtImportOptions){ .unit = VT_UNIT_NM }, run, NULL);
}

static char *
save (const VtCalibration *calibration)
{
  char *path = vt_test_path ("test.vitrain-model");
  g_assert_true (vt_calibration_save (calibration, path, NULL));
  return path;
}

/* Numbers are written exactly, so equal tables mean equal bits. */
static void
test_new_process (gconstpointer data)
{
  const VtMethod *method = data;
  g_autoptr (VtDataset) training = vt_test_dataset (28, 24, 1), simulated = vt_test_dataset (5, 24, 2);
  g_autofree char *input = write_table (simulated, "new.csv"), *model = vt_test_quick_text (method);
  g_autofree char *words = g_strdup_printf ("y%s step=msc model=%s split=column:name=set",
                                            method->flags & VT_REGRESSION_ONLY ? "" : " class", model);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (training, words);
  g_autoptr (VtDataset) later = import (input);
  g_autoptr (VtPrediction) prediction = vt_test_predict (calibration, later);
  g_autoptr (VtTable) table = vt_prediction_long_table (prediction);
  g_autofree char *expected = vt_table_to_text (table, ','), *path = save (calibration);
  g_auto (VtTestOutput) output = vt_test_cli ("predict", path, input, "--threads", "1", NULL);
  g_assert_cmpstr (output.out, ==, expected);
  g_assert_true (g_str_has_prefix (output.out, "sample,target,predicted,lower,upper,verdict,reason\n"));
  g_assert_true (isfinite (vt_prediction_target (prediction, 0)->estimates[4].upper));
}

static char *
write_spectrum (const char *name, const char *quantity, const VtDataset *dataset, gsize first)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (
      text,
      "##TITLE=t\n##JCAMP-DX=4.24\n##XUNITS=NANOMETERS\n##YUNITS=%s\n##NPOINTS=%zu\n##XYPOINTS=(XY..XY)\n",
      quantity, dataset->axis->n - first);
  for (gsize j = first; j < dataset->axis->n; j++)
    g_string_append_printf (text, "%s,%s\n", VT_EXACT (dataset->axis->x[j]),
                            VT_EXACT (dataset->values->data[j]));
  return vt_test_write (name, g_string_append (text, "##END=\n")->str, -1);
}

static void
test_mixed_folder (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 24, 1);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, "y");
  g_autofree char *model = save (calibration),
                  *good = write_spectrum ("day/good.jdx", "REFLECTANCE", dataset, 0);
  g_autofree char *wrong = write_spectrum ("day/wrong.jdx", "ABSORBANCE", dataset, 0);
  g_autofree char *cut = write_spectrum ("day/short.jdx", "REFLECTANCE", dataset, 4);
  g_autofree char *junk = vt_test_write ("day/junk.asd", "as8\1\2", -1), *folder = vt_test_path ("day");
  g_auto (VtTestOutput) alone = vt_test_cli ("predict", model, good, NULL),
                        all = vt_test_cli ("predict", model, folder, NULL);
  g_assert_cmpint (all.status, ==, 0);
  vt_assert_contains (all.out, strstr (alone.out, "good,y,"));
  vt_assert_contains (all.out, "short,y,,,,outside,");
  vt_assert_contains (all.err, "wrong.jdx");
  vt_assert_contains (all.err, strrchr (junk, '/') + 1);

  g_autofree char *out = vt_test_path ("out.csv");
  const char *const refusals[][3] = {
    { model, wrong, "bsorbance" },
    { model, cut, "no values from 1000 nm to 1030 nm" },
    { good, good, "good.jdx: This is not a Vitrain calibration" },
    { "gangue-carbon", good, "needs emissivity, but these spectra are reflectance" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++) {
    g_auto (VtTestOutput) refused = vt_test_cli ("predict", refusals[i][0], refusals[i][1], "-o", out, NULL);
    g_assert_cmpint (refused.status, ==, 1);
    vt_assert_contains (refused.err, refusals[i][2]);
    g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
  }
}

/* The calibration brings its inputs' names, and the new table may have them in any order and letter case. */
static void
test_process_table (void)
{
  g_autofree char *table =
      vt_test_write ("t.csv", "sample,a,b,y\n1,0,0,1\n2,1,0,3\n3,0,1,4\n4,1,1,6\n5,2,1,8\n6,2,2,11\n", -1);
  g_autofree char *later = vt_test_write ("n.csv", "sample,B,a\nx,1,1.5\nempty,,1\nfar,3,1\n", -1),
                  *model = vt_test_path ("m");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", table, "--inputs", "a,b", "--target", "y", "--model",
                                               "pls:components=2", "-o", model, NULL);
  vt_assert_contains (trained.err, "no 95 % interval");
  g_auto (VtTestOutput) output = vt_test_cli ("predict", model, later, NULL);
  vt_assert_close (g_ascii_strtod (strstr (output.out, "x,y,") + 4, NULL), 7, 1e-9);
  vt_assert_contains (output.out, "“empty” has no value for b");
  vt_assert_contains (output.out, "outside,\"The input “b” is 3");
}

static void
test_check (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (60, 24, 1), later = vt_test_dataset (25, 24, 2);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, "y");
  g_autoptr (VtDataset) bare = vt_dataset_draft (later);
  g_ptr_array_set_size (bare->columns, 0);
  g_autoptr (GString) values = g_string_new ("sample,Y\n");
  for (gsize i = 0; i < later->n_scans; i++)
    g_string_append_printf (values, "s%zu,%s\n", i + 1,
                            VT_EXACT (vt_dataset_column (later, "y", NULL)->numbers[i] + 2));
  g_autofree char *model = save (calibration), *input = write_table (vt_dataset_seal (bare), "new.csv");
  g_autofree char *sheet = vt_test_write ("lab.csv", values->str, -1), *next = vt_test_path ("v2"),
                  *chart = vt_test_path ("c.svg");
  g_auto (VtTestOutput) lacking = vt_test_cli ("check", model, input, NULL);
  vt_assert_contains (lacking.err, "--reference");
  g_auto (VtTestOutput) before = vt_test_cli ("check", model, input, "--reference", sheet, "--json",
                                              "--correct", "bias", "-o", next, "--plot", chart, NULL);
  vt_assert_close (vt_test_json_number (before.out, "$.targets.y.bias"), -2, 0.1);
  g_assert_true (g_file_test (chart, G_FILE_TEST_EXISTS));
  g_auto (VtTestOutput) after = vt_test_cli ("check", next, input, "--reference", sheet, "--json", NULL);
  vt_assert_close (vt_test_json_number (after.out, "$.targets.y.bias"), 0, 1e-12);
  g_auto (VtTestOutput) described = vt_test_cli ("predict", next, "--describe", NULL);
  vt_assert_contains (described.out, "Version 2");
}

static void
test_soil (void)
{
  g_autofree char *path = vt_test_real_file ("datasets/soil_nir.csv");
  if (!path)
    return;
  g_autoptr (VtDataset) dataset = import (path);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, "cec model=pls split=column:name=set");
  g_autoptr (VtMatrix) peaked = vt_matrix_copy (dataset->values);
  for (gsize i = 0; i < peaked->rows * peaked->cols; i++)
    peaked->data[i] += 0.02 * exp (-0.5 * pow ((dataset->axis->x[i % peaked->cols] - 1700) / 10, 2));
  g_autoptr (VtDataset) foreign = vt_test_with_values (dataset, NULL, peaked);
  g_autoptr (VtPrediction) plain = vt_test_predict (calibration, dataset),
                           spoilt = vt_test_predict (calibration, foreign);
  double tested = 0, inside = 0, outside = 0;
  for (gsize i = 0; i < dataset->n_scans; i++) {
    const VtEstimate *estimate = &vt_prediction_target (plain, 0)->estimates[i];
    double cec = vt_dataset_column (dataset, "cec", NULL)->numbers[i];
    g_assert_cmpint (vt_prediction_verdict (spoilt, i), ==, VT_VERDICT_OUTSIDE);
    if (isnan (cec) || !g_str_equal (vt_dataset_column (dataset, "set", NULL)->texts[i], "test"))
      continue;
    tested++;
    inside += cec >= estimate->lower && cec <= estimate->upper;
    outside += estimate->verdict == VT_VERDICT_OUTSIDE;
  }
  g_test_message ("Of %g test samples, %g lie in their interval and %g are outside", tested, inside, outside);
  g_assert_true (inside >= 0.9 * tested && inside <= 0.99 * tested && outside <= 0.1 * tested);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  for (const VtMethod *const *method = vt_methods (VT_METHOD_MODEL); *method; method++) {
    g_autofree char *name = g_strconcat ("/predict/new-process/", (*method)->id, NULL);
    g_test_add_data_func (name, *method, test_new_process);
  }
  g_test_add_func ("/predict/mixed-folder", test_mixed_folder);
  g_test_add_func ("/predict/process-table", test_process_table);
  g_test_add_func ("/predict/check", test_check);
  g_test_add_func ("/predict/soil", test_soil);
  return g_test_run ();
}
