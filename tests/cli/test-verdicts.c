/* Intervals and verdicts through `predict`, mostly on real spectra. */
#include <gsl/gsl_sort_double.h>

#include "engine/calibration/prediction.h"
#include "formats/import/import.h"
#include "support/recipes.h"
#include "support/stored.h"

/* A table of the heading and of the rows that hold `part`, or of those that do not. */
static char *
write_rows (const char *path, const char *part, gboolean holding, const char *name)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) kept = g_string_new (NULL);
  for (gsize i = 0; lines[i]; i++)
    if (i == 0 || (strstr (lines[i], part) != NULL) == holding)
      g_string_append_printf (kept, "%s\n", lines[i]);
  return vt_test_write (name, kept->str, -1);
}

static VtDataset *
import (const char *path)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  return vt_import ((const char *[]){ path, NULL }, &(VtImportOptions){ .unit = VT_UNIT_NM }, run, NULL);
}

static void
test_soil_coverage (gconstpointer target)
{
  g_autofree char *path = vt_test_real_file ("datasets/soil_nir.csv");
  if (!path)
    return;
  g_autofree char *test_path = write_rows (path, ",test,", TRUE, "test.csv");
  g_autofree char *words = g_strdup_printf ("%s model=pls split=column:name=set", (const char *) target);
  g_autoptr (VtDataset) all = import (path), test = import (test_path);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (all, words);
  g_autoptr (VtPrediction) prediction = vt_test_predict (calibration, test);
  vt_prediction_judge_batch (prediction, calibration);
  g_assert_null (prediction->alarm);

  const double *lab = vt_dataset_column (test, target, NULL)->numbers;
  g_autofree double *values = g_new (double, test->n_samples), *covered = g_new (double, test->n_samples);
  gsize n = 0;
  for (gsize s = 0; s < test->n_samples; s++) {
    const VtEstimate *estimate = &vt_prediction_target (prediction, 0)->estimates[s];
    g_assert_true (estimate->lower >= 0 && estimate->value >= 0);
    values[n] = estimate->value;
    covered[n] = lab[s] >= estimate->lower && lab[s] <= estimate->upper;
    n += !isnan (lab[s]);
  }
  gsl_sort2 (values, 1, covered, 1, n);
  gsize fifth = (n + 4) / 5;
  double overall = 0, top = 0;
  for (gsize i = 0; i < n; i++) {
    overall += covered[i];
    top += i >= n - fifth ? covered[i] : 0;
  }
  g_test_message ("Covered: %g of %zu, and %g of the top %zu", overall, n, top, fifth);
  g_assert_true (overall >= 0.92 * (double) n && overall <= 0.99 * (double) n);
  g_assert_cmpfloat (top, >=, 0.85 * (double) fifth);
}

/* Trains on the rows without `part`, and predicts and draws those with it. */
static VtTestOutput
predict_part (const char *path, const char *part, const char *target, const char *step)
{
  g_autofree char *training = write_rows (path, part, FALSE, "training.csv"),
                  *batch = write_rows (path, part, TRUE, "batch.csv");
  g_autofree char *model = vt_test_path ("model"), *plot = vt_test_path ("batch.svg");
  g_auto (VtTestOutput) trained =
      vt_test_cli ("train", training, "--target", target, "--step", step, "-o", model, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  VtTestOutput output = vt_test_cli ("predict", model, batch, "--plot", plot, NULL);
  g_assert_true (output.status == 0 && g_file_test (plot, G_FILE_TEST_EXISTS));
  return output;
}

static void
test_new_province (gconstpointer province)
{
  g_autofree char *path = vt_test_real_file ("datasets/coal_gangue_nir.csv");
  if (!path)
    return;
  g_auto (VtTestOutput) output = predict_part (path, province, "class", "snv");
  vt_assert_contains (output.err, "batch is unlike the training samples");
  g_assert_null (strstr (output.out, ",ok,"));
}

static void
test_sound_batch (void)
{
  g_autofree char *path = vt_test_real_file ("datasets/tecator_nir.csv");
  if (!path)
    return;
  g_auto (VtTestOutput) output = predict_part (path, ",test,", "fat", "snv");
  g_assert_null (strstr (output.err, "batch"));
  vt_assert_contains (output.out, ",ok,");
}

static void
test_sample_darker_than_the_sky (void)
{
  g_autofree char *path = vt_test_real_file ("instrument-files/dp_ftir");
  if (!path)
    return;
  g_auto (VtTestOutput) output = vt_test_cli ("predict", "gangue-carbon", path, NULL);
  vt_assert_contains (output.out, "setC_2013_06_04_1402,fixed_carbon,0,,,outside,\"The emissivity is");
  vt_assert_contains (output.out, ",,,check,");
}

static void
test_widest (void)
{
  const char *table = g_test_get_filename (G_TEST_DIST, "fixtures", "verdicts", "train-percent.csv", NULL);
  g_autofree char *model = vt_test_path ("model");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", table, "--target", "ash", "-o", model, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  g_auto (VtTestOutput) generous = vt_test_cli ("predict", model, table, "--widest", "50", NULL);
  vt_assert_contains (generous.out, ",ok,");
  g_auto (VtTestOutput) saved = vt_test_cli ("predict", model, "--widest", "ash=0.5", "--save", model, NULL);
  g_assert_cmpint (saved.status, ==, 0);
  g_auto (VtTestOutput) strict = vt_test_cli ("predict", model, table, NULL);
  vt_assert_contains (strict.out, "the lab accepts 0.5");
  g_assert_null (strstr (strict.out, ",ok,"));
  g_auto (VtTestOutput) lifted = vt_test_cli ("predict", model, table, "--widest", "ash=none", NULL);
  g_assert_cmpstr (lifted.out, ==, generous.out);

  const char *const wrong[] = { "fat=1", "ash=0", "ash=-1", "ash=wide", "ash=" };
  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++) {
    g_auto (VtTestOutput) refused = vt_test_cli ("predict", model, table, "--widest", wrong[i], NULL);
    g_assert_cmpint (refused.status, ==, 2);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_data_func ("/verdicts/soil/nitrogen", "nitrogen", test_soil_coverage);
  g_test_add_data_func ("/verdicts/soil/carbon", "carbon", test_soil_coverage);
  g_test_add_data_func ("/verdicts/soil/cec", "cec", test_soil_coverage);
  g_test_add_data_func ("/verdicts/batch/henan", ",henan,", test_new_province);
  g_test_add_data_func ("/verdicts/batch/shandong", ",shandong,", test_new_province);
  g_test_add_func ("/verdicts/batch/tecator", test_sound_batch);
  g_test_add_func ("/verdicts/darker-than-the-sky", test_sample_darker_than_the_sky);
  g_test_add_func ("/verdicts/widest", test_widest);
  return g_test_run ();
}
