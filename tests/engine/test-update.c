#include "data/naming.h"
#include "engine/calibration/check.h"
#include "engine/calibration/update.h"
#include "engine/for-lab.h"
#include "engine/storage/study-file.h"
#include "numeric/groups.h"
#include "support/recipes.h"
#include "support/stored.h"

#define OLD 40
#define RECIPE "y model=pls:components=4"

static VtDataset *
first_scans (const VtDataset *dataset, gsize count)
{
  g_autofree guint *scans = vt_groups_alone (count);
  return vt_dataset_seal (vt_dataset_draft_of_scans (dataset, scans, count));
}

/* The samples after the old ones come from a new seam, which tilts their spectra. */
static VtDataset *
two_seams (gsize count)
{
  g_autoptr (VtDataset) plain = vt_test_dataset (count, 16, 1);
  g_autoptr (VtMatrix) values = vt_matrix_copy (plain->values);
  for (gsize i = OLD; i < count; i++)
    for (gsize j = 0; j < values->cols; j++)
      vt_matrix_row (values, i)[j] += j % 3 ? 0.2 : -0.1;
  return vt_test_with_values (plain, NULL, values);
}

static VtCalibration *
calibrate_old (const VtDataset *all, const char *words)
{
  g_autoptr (VtDataset) old = first_scans (all, OLD);
  return vt_test_calibrate (old, words);
}

static VtUpdate *
update_on (const VtCalibration *old, const VtDataset *dataset, GError **error)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
  g_autoptr (GError) failure = NULL;
  VtUpdate *update = vt_update_new (old, dataset, run, error ? error : &failure);
  g_assert_no_error (failure);
  return update;
}

/* Eight new samples make eight folds, so each is predicted by a calibration trained on all the others. */
static void
test_neither_was_fitted_on_them (void)
{
  g_autoptr (VtDataset) all = two_seams (OLD + 8);
  g_autoptr (VtCalibration) old = calibrate_old (all, RECIPE);
  g_autoptr (VtUpdate) update = update_on (old, all, NULL);
  g_autoptr (VtPrediction) before = vt_test_predict (old, all);
  const VtRefit *refit = &update->refits[0];
  g_assert_true (refit->n == 8 && refit->known == OLD && refit->missing == 0);
  for (gsize k = 0; k < refit->n; k++) {
    g_autoptr (VtDataset) others =
        vt_dataset_exclude (all, (const char *[]){ refit->samples[k], NULL }, "Out");
    g_autoptr (VtCalibration) without = vt_test_calibrate (others, RECIPE);
    g_autoptr (VtPrediction) after = vt_test_predict (without, all);
    vt_assert_close (refit->new_values[k], vt_prediction_target (after, 0)->estimates[OLD + k].value, 1e-9);
    vt_assert_close (refit->old_values[k], vt_prediction_target (before, 0)->estimates[OLD + k].value, 0);
  }
  /* All eight improve, as 2 of the 256 patterns of signs would have it. */
  vt_assert_close (refit->p, 2 / 256.0, 1e-12);
  g_assert_true (refit->outcome == VT_REFIT_BETTER && !vt_update_is_setback (update));
  g_assert_true (update->next->version == 2 && g_strv_length (update->next->outputs[0].samples) == OLD + 8);
}

static void
test_renaming_changes_nothing (void)
{
  g_autoptr (VtDataset) all = two_seams (OLD + 8), renamed = vt_dataset_draft (all);
  for (gsize i = 0; i < OLD; i++) {
    g_free (renamed->scans[i].sample);
    renamed->scans[i].sample = g_strdup_printf ("coal%zu", 7 * i);
  }
  g_autoptr (VtCalibration) old = calibrate_old (all, RECIPE " step=snv");
  g_autoptr (VtUpdate) plain = update_on (old, all, NULL),
                       other = update_on (old, vt_dataset_seal (renamed), NULL);
  g_assert_true (other->refits[0].n == 8 && other->refits[0].missing == 0);
  vt_assert_close (other->refits[0].after.of[VT_STAT_RMSE], plain->refits[0].after.of[VT_STAT_RMSE], 1e-12);

  g_autoptr (GError) error = NULL;
  g_autoptr (VtDataset) nothing_new = first_scans (renamed, OLD);
  g_assert_null (update_on (old, nothing_new, &error));
  vt_assert_contains (error->message, "no new sample");
}

static void
test_old_samples_missing (void)
{
  g_autoptr (VtDataset) all = two_seams (OLD + 8);
  g_autoptr (VtCalibration) old = calibrate_old (all, RECIPE);
  g_autoptr (VtDataset) fewer = vt_dataset_exclude (all, (const char *[]){ "s1", "s2", NULL }, "Lost");
  g_autoptr (VtUpdate) update = update_on (old, fewer, NULL);
  g_assert_cmpuint (update->refits[0].missing, ==, 2);
  g_autoptr (VtDataset) none =
      vt_dataset_exclude (all, (const char *const *) old->outputs[0].samples, "Lost");
  g_autoptr (GError) error = NULL;
  g_assert_null (update_on (old, none, &error));
  vt_assert_contains (error->message, "none of the 40 samples");
}

/* The calibration remembers its group column, and each new sample has a site that old ones have. */
static void
test_groups_stay_whole (void)
{
  g_autoptr (VtDataset) all = two_seams (OLD + 8), grouped = vt_test_with_role (all, "site", VT_ROLE_GROUP);
  g_autoptr (VtCalibration) old = calibrate_old (grouped, RECIPE);
  g_autoptr (VtUpdate) update = update_on (old, all, NULL);
  g_assert_true (update->refits[0].added == 8 && update->refits[0].n == 0);
  g_assert_cmpint (update->refits[0].outcome, ==, VT_REFIT_TOO_FEW);
}

static void
test_a_recipe_per_target (void)
{
  g_autoptr (VtDataset) all = two_seams (OLD + 20), first = first_scans (all, OLD);
  g_autoptr (GPtrArray) results = vt_test_results (first, "y log=y step=snv split=column");
  g_ptr_array_extend_and_steal (results, vt_test_results (first, "class model=forest:trees=20"));
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
  g_autoptr (VtCalibration) old = vt_calibration_new (first, results, run, NULL);
  g_autoptr (VtUpdate) update = update_on (old, all, NULL);
  for (gsize t = 0; t < 2; t++) {
    const VtOutput *before = &old->outputs[t], *after = &update->next->outputs[t];
    g_assert_true (vt_spec_equal (before->recipe->model, after->recipe->model));
    g_assert_cmpuint (before->recipe->steps->len, ==, after->recipe->steps->len);
    g_assert_cmpint (before->predictor->log_target, ==, after->predictor->log_target);
    g_assert_cmpuint (g_strv_length (after->samples), ==, OLD + 20);
  }
  /* The ten that the split had held out are new to it too. */
  g_assert_true (update->refits[0].n == 30 && update->refits[1].n == 20);
  g_autoptr (VtPrediction) prediction = vt_test_predict (old, all);
  const VtPredicted *classes = vt_prediction_target (prediction, 1);
  double right = 0;
  for (gsize i = OLD; i < all->n_scans; i++)
    right += g_str_equal (classes->labels[(gsize) classes->estimates[i].value],
                          vt_dataset_column (all, "class", NULL)->texts[i]);
  vt_assert_close (update->refits[1].before.of[VT_STAT_ACCURACY], right / 20, 1e-12);
}

static VtDataset *
with_later_values (const VtDataset *dataset, double shift, double scatter)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  VtColumn *y = vt_dataset_edit_column (draft, draft->columns->pdata[0]);
  for (gsize i = OLD; i < y->n; i++)
    vt_column_set_number (y, i, y->numbers[i] + shift + (i % 2 ? scatter : -scatter));
  return vt_dataset_seal (draft);
}

/* The lab values have moved, which the spectra cannot show, so only a correction follows them. */
static void
test_corrected (void)
{
  g_autoptr (VtDataset) plain = vt_test_dataset (OLD + 12, 16, 1), all = with_later_values (plain, 10, 0.1);
  g_autoptr (VtCalibration) first = calibrate_old (all, RECIPE);
  g_autoptr (VtDataset) later =
      vt_dataset_exclude (all, (const char *const *) first->outputs[0].samples, "Old");
  g_autoptr (VtPrediction) prediction = vt_test_predict (first, later);
  g_autoptr (GPtrArray) checks = vt_checks_new (first, prediction, NULL);
  g_autoptr (VtCalibration) second =
      vt_calibration_correct (first, checks, (VtCorrection[]){ VT_CORRECT_BIAS }, NULL);
  g_autoptr (VtUpdate) update = update_on (second, all, NULL);
  const VtRefit *refit = &update->refits[0];
  /* Left out of a mean of 12, each error grows by 12 / 11. */
  const VtCheck *check = checks->pdata[0];
  vt_assert_close (refit->before.of[VT_STAT_RMSE], check->stats.of[VT_STAT_SEP] * sqrt (12 / 11.0), 1e-9);
  g_assert_true (refit->outcome == VT_REFIT_WORSE && refit->drops_correction &&
                 vt_update_is_setback (update));
  g_assert_true (update->next->version == 3 && update->next->outputs[0].offset == 0);
}

/* Ten noisy samples among 400 would hardly move a pooled figure, or the 95th percentile. */
static void
test_states_the_error_of_new_samples (void)
{
  g_autoptr (VtDataset) plain = vt_test_dataset (400, 16, 1), draft = vt_dataset_draft (plain);
  VtColumn *y = vt_dataset_edit_column (draft, draft->columns->pdata[0]);
  for (gsize i = 390; i < 400; i++)
    vt_column_set_number (y, i, y->numbers[i] + (i % 2 ? 2 : -2));
  g_autoptr (VtDataset) first = first_scans (vt_dataset_seal (draft), 390);
  g_autoptr (VtCalibration) old = vt_test_calibrate (first, RECIPE);
  g_autoptr (VtUpdate) update = update_on (old, draft, NULL);
  const VtOutput *output = &update->next->outputs[0];
  vt_assert_close (vt_output_stated (output)->of[VT_STAT_RMSE], 2, 0.3);
  g_assert_cmpfloat (old->outputs[0].margin, <, 1.5);
  g_assert_cmpfloat (output->margin, >, 2);
}

static VtDataset *
table_of (const char *rows)
{
  g_autofree char *text = g_strconcat ("sample,1000,1010,1020,1030,1040,1050\n", rows, NULL);
  return vt_test_table (text);
}

static void
test_for_lab (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (20, 6, 1),
                        today = table_of ("a,1,2,3,4,5,6\nb,2,3,4,5,6,8\ns1,3,4,5,6,7,9\nd,1,1,2,3,5,8\n");
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, "y");
  g_autoptr (VtStudy) study = vt_study_new ();
  vt_study_set_dataset (study, dataset);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtStudy) one = vt_for_lab_mark (study, today, (const char *[]){ "a", NULL }, run, NULL);
  g_autoptr (VtStudy) marked =
      vt_for_lab_mark (one, today, (const char *[]){ "a", "b", "s1", NULL }, run, NULL);
  g_autofree char *path = vt_test_path ("a.vitrain");
  g_assert_true (vt_study_save (marked, path, NULL));
  g_autoptr (VtStudy) reopened = vt_study_load (path, NULL);
  g_assert_true (reopened->for_lab->n_scans == 3 && marked->dataset == dataset);

  g_autoptr (VtDataset) tomorrow = table_of ("a,9,9,9,9,9,8\n");
  g_assert_null (vt_for_lab_mark (marked, tomorrow, (const char *[]){ "a", NULL }, run, NULL));
  g_assert_null (vt_for_lab_set_cells (marked, &(VtCellChange){ "y", 0, "high" }, 1, NULL));
  g_autofree char *other = vt_test_write ("other.csv", "sample,sulfur\na,1\n", -1);
  g_assert_null (vt_for_lab_join (marked, calibration, (const char *[]){ other, NULL }, run, NULL));

  g_autofree char *sheet = vt_test_write ("lab.csv", "Sample;Y\nA;12,5\nd;99\n", -1);
  g_autoptr (VtStudy) joined =
      vt_for_lab_join (reopened, calibration, (const char *[]){ sheet, NULL }, run, NULL);
  g_autoptr (VtStudy) typed = vt_for_lab_set_cells (joined, &(VtCellChange){ "y", 2, "7,25" }, 1, NULL);
  g_autoptr (VtStudy) grown = vt_for_lab_take_in (typed, calibration, run, NULL);
  const VtColumn *y = vt_dataset_column (grown->dataset, "y", NULL);
  g_assert_true (grown->dataset->n_samples == 22 && y->numbers[20] == 12.5 && y->numbers[21] == 7.25);
  g_assert_cmpstr (grown->dataset->scans[21].sample, ==, "s1 (2)");
  g_assert_cmpfloat (vt_matrix_row (grown->dataset->values, 21)[5], ==, 9);
  g_assert_true (grown->for_lab->n_samples == 1 && vt_dataset_sample (grown->for_lab, "b"));
}

static VtDataset *
as_if_from (const VtDataset *dataset, const char *folder)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  for (gsize i = 0; i < draft->n_scans; i++) {
    g_free (draft->scans[i].source);
    draft->scans[i].source = g_build_filename (folder, draft->scans[i].sample, NULL);
  }
  return vt_dataset_seal (draft);
}

static void
test_new_samples_keep_the_name (void)
{
  g_autoptr (VtDataset) old = vt_test_dataset (20, 6, 1), new = table_of ("a,1,2,3,4,5,6\n");
  g_autoptr (VtDataset) november = as_if_from (old, "/lab/november"),
                        december = as_if_from (new, "/lab/december");
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (november, "y");
  g_autoptr (VtStudy) study = vt_study_new ();
  vt_study_set_dataset (study, november);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtStudy) marked = vt_for_lab_mark (study, december, (const char *[]){ "a", NULL }, run, NULL);
  g_autoptr (VtStudy) typed = vt_for_lab_set_cells (marked, &(VtCellChange){ "y", 0, "7" }, 1, NULL);
  g_autoptr (VtStudy) grown = vt_for_lab_take_in (typed, calibration, run, NULL);
  g_assert_cmpuint (grown->dataset->n_samples, ==, 21);
  g_autofree char *name = vt_dataset_dup_name (grown->dataset);
  g_assert_cmpstr (name, ==, "november");
}

/* It was scanned with the rest, and had no lab value. */
static void
test_for_lab_of_a_sample_in_the_study (void)
{
  g_autoptr (VtDataset) whole = vt_test_dataset (20, 6, 1);
  g_autoptr (VtDataset) dataset = vt_dataset_set_cells (whole, &(VtCellChange){ "y", 4, "" }, 1, NULL);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, "y");
  g_autoptr (VtStudy) study = vt_study_new ();
  vt_study_set_dataset (study, dataset);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtStudy) marked = vt_for_lab_mark (study, whole, (const char *[]){ "s5", NULL }, run, NULL);
  g_autoptr (VtStudy) grown = vt_for_lab_take_in (marked, calibration, run, NULL);
  g_assert_cmpstr (vt_dataset_hash (grown->dataset), ==, vt_dataset_hash (whole));
  g_assert_null (grown->for_lab);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/update/neither-was-fitted-on-them", test_neither_was_fitted_on_them);
  g_test_add_func ("/update/renaming-changes-nothing", test_renaming_changes_nothing);
  g_test_add_func ("/update/old-samples-missing", test_old_samples_missing);
  g_test_add_func ("/update/groups-stay-whole", test_groups_stay_whole);
  g_test_add_func ("/update/a-recipe-per-target", test_a_recipe_per_target);
  g_test_add_func ("/update/corrected", test_corrected);
  g_test_add_func ("/update/states-the-error-of-new-samples", test_states_the_error_of_new_samples);
  g_test_add_func ("/update/for-lab", test_for_lab);
  g_test_add_func ("/update/name-stays", test_new_samples_keep_the_name);
  g_test_add_func ("/update/for-lab-of-a-sample-in-the-study", test_for_lab_of_a_sample_in_the_study);
  return g_test_run ();
}
