/* Files of format 1, which every version must open whole. Never write them again: a new format gets a folder
 * of its own. The expected figures were computed from the files with NumPy. */
#include "engine/calibration/prediction.h"
#include "engine/storage/study-file.h"
#include "support/stored.h"
#include "support/support.h"

static const char *
fixture (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "fixtures", "format-1", name, NULL);
}

static VtStudy *
load_study (const char *path)
{
  g_autoptr (GError) error = NULL;
  VtStudy *study = vt_study_load (path, &error);
  g_assert_no_error (error);
  return study;
}

static void
test_dataset (void)
{
  g_autoptr (VtStudy) study = load_study (fixture ("study.vitrain"));
  const VtDataset *dataset = study->dataset;
  g_assert_true (dataset->n_scans == 31 && dataset->n_samples == 30 && dataset->samples[0].n_scans == 2);
  g_assert_true (dataset->simulated && dataset->axis->n == 12 && dataset->axis->x[11] == 1110);
  g_assert_true (dataset->axis->unit == VT_UNIT_NM && dataset->axis->quantity == VT_QUANTITY_REFLECTANCE);
  g_assert_cmpfloat (vt_matrix_row (dataset->values, 3)[4], ==, 0.6865692844999778);
  g_assert_true (isnan (vt_matrix_row (dataset->values, 30)[5]));
  g_assert_cmpstr (dataset->title, ==, "Flöz 4 <煤>");
  g_assert_cmpstr (dataset->note, ==, "Simulated.\nSecond line.");
  g_assert_cmpstr (dataset->scans[0].source, ==, "seam/s1.asd");
  g_assert_cmpstr (vt_arrays_at (dataset->scans[0].header, 1)->name, ==, "Averages");
  g_assert_cmpstr (dataset->scans[1].excluded, ==, "Wet");
  g_assert_true (!dataset->scans[0].excluded && !dataset->scans[1].source && !dataset->scans[1].header);

  const VtColumn *ash = vt_dataset_column (dataset, "ash", NULL);
  g_assert_true (ash->role == VT_ROLE_TARGET && ash->basis == VT_BASIS_AIR_DRIED &&
                 g_str_equal (ash->unit, "%"));
  g_assert_true (ash->texts[2] == NULL && ash->numbers[3] == 12.607168084317513);
  g_assert_true (dataset->columns->len == 4 &&
                 vt_dataset_column (dataset, "site", NULL)->role == VT_ROLE_NOTE);
  const VtNotice *notices = (VtNotice *) dataset->notices->data;
  g_assert_true (dataset->notices->len == 2 && notices[0].level == VT_NOTICE_WARNING && !notices[1].sample);
  g_assert_cmpstr (notices[1].message, ==, "Not a spectrum");
  g_assert_cmpstr (vt_arrays_text (dataset->import, "axis"), ==, "nm");
  g_assert_cmpfloat (vt_arrays_matrix (dataset->extras, "example")->data[1], ==, -2);
}

static void
test_settings_and_results (void)
{
  g_autoptr (VtStudy) study = load_study (fixture ("study.vitrain"));
  const VtSpec *crop = study->steps->pdata[0], *snv = study->steps->pdata[1];
  g_assert_true (study->shown_unit == VT_UNIT_UM && study->seed == 7 && study->task == VT_TASK_AUTO);
  g_assert_true (crop->marks == VT_SPEC_BY_EYE && vt_spec_is (crop, "ranges", "1010..1100") &&
                 snv->marks == VT_SPEC_OFF);
  g_assert_cmpstrv (study->targets, ((const char *[]){ "ash", "class", NULL }));
  g_assert_cmpstrv (study->log_targets, ((const char *[]){ "ash", NULL }));
  g_assert_true (study->models->len == 1 && study->splits->len == 1 && study->results->len == 3);

  const VtResult **results = (const VtResult **) study->results->pdata;
  for (guint i = 0; i < 3; i++)
    g_assert_true (results[i]->simulated && vt_study_result_is_current (study, results[i]));
  vt_assert_close (results[0]->summary[VT_HELD_OUT].mean.of[VT_STAT_RMSE], 0.4846860823666296, 1e-12);
  vt_assert_close (results[1]->summary[VT_HELD_OUT].mean.of[VT_STAT_ACCURACY], 1, 0);
  vt_assert_close (vt_result_stats (results[2], VT_HELD_OUT, 1).of[VT_STAT_RMSE], 3.8835201567527604, 1e-12);
  g_assert_cmpstr (vt_arrays_text (vt_arrays_group_at (results[0]->predictor->diagnostics, 0), "kind"), ==,
                   "bands");

  /* Nothing is lost on the way through the program and into another file. */
  g_autofree char *path = vt_test_path ("again.vitrain");
  g_assert_true (vt_study_save (study, path, NULL));
  g_autoptr (VtArrays) before = vt_test_unpack (VT_ARCHIVE_STUDY, fixture ("study.vitrain"));
  g_autoptr (VtArrays) after = vt_test_unpack (VT_ARCHIVE_STUDY, path);
  vt_assert_same_arrays (before, after);
}

static void
test_calibration (void)
{
  g_autoptr (VtStudy) study = load_study (fixture ("study.vitrain"));
  g_autoptr (VtCalibration) calibration = vt_calibration_load (fixture ("calibration.vitrain-model"), NULL);
  g_autoptr (VtArrays) arrays = vt_calibration_to_arrays (calibration);
  vt_assert_same_arrays (study->calibrations->pdata[0], arrays);
  g_assert_cmpstr (calibration->data_hash, ==, vt_dataset_hash (study->dataset));
  g_assert_true (calibration->simulated && vt_calibration_version (calibration) == 2);
  const VtOutput *ash = &calibration->outputs[0];
  g_assert_true (ash->basis == VT_BASIS_AIR_DRIED && ash->recipe->seed == 1 &&
                 g_strv_length (ash->samples) == 21);
  vt_assert_close (ash->held_out.of[VT_STAT_RMSE], 0.4846860823666296, 0);
  /* That is the error of its first version. */
  g_assert_true (isnan (vt_output_stated (ash)->of[VT_STAT_RMSE]));
  g_autofree char *accuracy = vt_output_dup_accuracy (ash);
  vt_assert_contains (accuracy, "not recorded");

  g_autoptr (VtPrediction) prediction = vt_test_predict (calibration, study->dataset);
  const VtEstimate *number = &vt_prediction_target (prediction, 0)->estimates[3];
  vt_assert_close (number->value, 13.461209097384351, 1e-9);
  vt_assert_close (number->lower, 12.321035232095745, 1e-9);
  vt_assert_close (number->upper, 14.703392673381542, 1e-9);
  g_assert_cmpstr (vt_prediction_target (prediction, 1)->estimates[3].support, ==, "low: 92 %, mid: 7 %");
}

/* A result of each learning step and of each model but the deep networks. */
static void
test_models (void)
{
  g_autoptr (VtStudy) study = load_study (fixture ("models.vitrain"));
  g_autoptr (VtSpectra) spectra = vt_spectra_from_scans (study->dataset);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_assert_cmpuint (study->results->len, ==, 16);
  for (guint r = 0; r < study->results->len; r++) {
    const VtResult *result = study->results->pdata[r];
    g_autoptr (GError) error = NULL;
    g_autoptr (VtMatrix) predicted = vt_predictor_predict (result->predictor, spectra, 0, run, &error);
    g_assert_no_error (error);
    for (gsize i = 0; i < result->n; i++)
      vt_assert_close (predicted->data[i], result->predicted->data[i], 1e-6);
  }
}

/* A calibration of each network. Most weights repeat a short pattern, so that the files deflate to a few
 * kilobytes. The values are those that the first release gave; the tolerance is for single precision, which
 * rounds differently on another processor. */
static void
test_networks (void)
{
  static const struct {
    const char *id;
    double predicted[3];
  } networks[] = {
    { "sr-telm", { 20.9173, 20.20861, 20.14639 } },  { "dsfn", { 20.57525, 20.49534, 20.60991 } },
    { "cnn-elm", { 25.67635, 22.87756, 18.17379 } }, { "lstm", { 20.55944, 20.59219, 20.46477 } },
    { "tcn", { 21.13835, 21.09054, 21.62234 } },     { "transformer", { 23.27669, 21.98005, 24.42985 } },
  };
  g_autoptr (VtStudy) study = load_study (fixture ("models.vitrain"));
  for (gsize k = 0; k < G_N_ELEMENTS (networks); k++) {
    g_autofree char *name = g_strconcat (networks[k].id, VT_CALIBRATION_SUFFIX, NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (VtCalibration) calibration = vt_calibration_load (fixture (name), &error);
    g_assert_no_error (error);
    g_assert_cmpstr (calibration->outputs[0].predictor->members[0].chain->model->method->id, ==,
                     networks[k].id);
    g_autoptr (VtPrediction) prediction = vt_test_predict (calibration, study->dataset);
    for (gsize i = 0; i < G_N_ELEMENTS (networks[k].predicted); i++)
      vt_assert_close (vt_prediction_target (prediction, 0)->estimates[i].value, networks[k].predicted[i],
                       1e-3);
  }
}

/* Find Best on some of the Tecator spectra: an average after steps that learn, with the target on a log
 * scale; a single winner; and classes. Beside each is what the first release predicted from it. */
static void
test_find_best (gconstpointer name)
{
  g_autofree char *model = g_strconcat (name, VT_CALIBRATION_SUFFIX, NULL),
                  *table = g_strconcat (name, ".csv", NULL);
  g_auto (VtTestOutput) output = vt_test_cli ("predict", fixture (model), fixture ("meat.csv"), NULL);
  g_autofree char *before = NULL;
  g_assert_true (g_file_get_contents (fixture (table), &before, NULL, NULL));
  g_auto (GStrv) cells = g_strsplit_set (output.out, ",\n", -1),
                 expected = g_strsplit_set (before, ",\n", -1);
  g_assert_cmpuint (g_strv_length (cells), ==, g_strv_length (expected));
  for (gsize i = 0; cells[i]; i++) {
    double number;
    if (vt_number_parse (expected[i], -1, '.', &number))
      vt_assert_close (g_ascii_strtod (cells[i], NULL), number, 1e-6);
    else
      g_assert_cmpstr (cells[i], ==, expected[i]);
  }
}

/* Each entry in turn is spoilt. The file is then refused, or else safe to use: run this under the sanitizers.
 */
static void
test_damage (gconstpointer data)
{
  VtArchiveKind kind = GPOINTER_TO_UINT (data);
  g_autoptr (VtArrays) sound = vt_test_unpack (
      kind, fixture (kind == VT_ARCHIVE_STUDY ? "study.vitrain" : "calibration.vitrain-model"));
  g_assert_true (vt_test_exercise (kind, sound));
  gsize tried = 0, refused = 0;
  for (guint way = 0; way < VT_TEST_DAMAGES; way++) {
    gsize stride = kind == VT_ARCHIVE_STUDY && !g_test_thorough () ? 5 : 1;
    for (gsize entry = way % stride;; entry += stride, tried++) {
      g_autoptr (VtArrays) spoilt = vt_test_damage (sound, entry, way);
      if (!spoilt)
        break;
      refused += !vt_test_exercise (kind, spoilt);
    }
  }
  g_assert_cmpuint (refused, >, tried / 5);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/format-1/dataset", test_dataset);
  g_test_add_func ("/format-1/settings-and-results", test_settings_and_results);
  g_test_add_func ("/format-1/calibration", test_calibration);
  g_test_add_func ("/format-1/models", test_models);
  g_test_add_func ("/format-1/networks", test_networks);
  g_test_add_data_func ("/format-1/find-best/average", "search-average", test_find_best);
  g_test_add_data_func ("/format-1/find-best/single", "search-single", test_find_best);
  g_test_add_data_func ("/format-1/find-best/classes", "search-classes", test_find_best);
  g_test_add_data_func ("/format-1/damaged-study", GUINT_TO_POINTER (VT_ARCHIVE_STUDY), test_damage);
  g_test_add_data_func ("/format-1/damaged-calibration", GUINT_TO_POINTER (VT_ARCHIVE_CALIBRATION),
                        test_damage);
  return g_test_run ();
}
