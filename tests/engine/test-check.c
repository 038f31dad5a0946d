#include "engine/calibration/check.h"
#include "support/stored.h"
#include "support/support.h"

/* The checks of given predictions against given lab values, under a calibration whose RMSE is `sigma`. */
static GPtrArray *
check_pairs (const double *predicted, const double *reference, gsize n, double sigma)
{
  g_autoptr (VtDataset) base = vt_test_dataset (n, 6, 1);
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (base, "y model=mean");
  calibration->outputs[0].held_out.of[VT_STAT_RMSE] = sigma;
  g_autoptr (VtDataset) dataset = vt_dataset_draft (base);
  VtColumn *y = vt_dataset_edit_column (dataset, dataset->columns->pdata[0]);
  g_autoptr (VtPrediction) prediction = vt_prediction_new (vt_dataset_seal (dataset), FALSE);
  VtEstimate *estimates = vt_prediction_add (prediction, "y", NULL, VT_BASIS_NONE, NULL);
  for (gsize i = 0; i < n; i++) {
    vt_column_set_number (y, i, reference ? reference[i] : 0);
    estimates[i] = (VtEstimate){ predicted[i], predicted[i] - 2, predicted[i] + 2 };
  }
  return vt_checks_new (calibration, prediction, NULL);
}

/* From SciPy's ttest_1samp and linregress. */
static void
test_figures (void)
{
  const double predicted[] = { 10, 12, 15, 17, 20, 22, 25, 28, NAN, 30 };
  const double reference[] = { 9.1, 11.4, 13.6, 15.9, 18.1, 20.6, 22.4, 25.3, 1, NAN };
  g_autoptr (GPtrArray) checks = check_pairs (predicted, reference, 10, 1);
  const VtCheck *check = checks->pdata[0];
  g_assert_cmpuint (check->n, ==, 8);
  vt_assert_close (check->stats.of[VT_STAT_BIAS], 1.575, 1e-12);
  vt_assert_close (check->stats.of[VT_STAT_SEP], 0.7667184247539269, 1e-12);
  vt_assert_close (check->bias_t, 5.8101808664699535, 1e-10);
  vt_assert_close (check->bias_p, 0.0006566805401324366, 1e-12);
  vt_assert_close (check->stats.of[VT_STAT_SLOPE], 0.8889895786135025, 1e-12);
  vt_assert_close (check->intercept, 0.4925690983235178, 1e-12);
  vt_assert_close (check->slope_t, -5.340103353729622, 1e-10);
  vt_assert_close (check->slope_p, 0.00176111183248826, 1e-12);
  vt_assert_close (check->covered, 0.75, 0);
}

static void
test_signals (void)
{
  const double errors[] = { -3.1, 0.5, 2.1, -2.1, 2.2, -1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1 };
  const char *signals[G_N_ELEMENTS (errors)] = { [0] = "Beyond the action limit",
                                                 [4] = "Two of three beyond a warning limit",
                                                 [14] = "Nine in a row on one side" };
  g_autoptr (GPtrArray) checks = check_pairs (errors, NULL, G_N_ELEMENTS (errors), 1);
  for (gsize i = 0; i < G_N_ELEMENTS (errors); i++)
    g_assert_cmpstr (((const VtCheck *) checks->pdata[0])->signals[i], ==, signals[i]);
}

static GPtrArray *
check_on (const VtCalibration *calibration, const VtDataset *dataset)
{
  g_autoptr (VtPrediction) prediction = vt_test_predict (calibration, dataset);
  return vt_checks_new (calibration, prediction, NULL);
}

static void
test_corrections (void)
{
  g_autoptr (VtDataset) training = vt_test_dataset (60, 16, 1), base = vt_test_dataset (30, 16, 2);
  g_autoptr (VtDataset) later = vt_dataset_draft (base);
  VtColumn *y = vt_dataset_edit_column (later, later->columns->pdata[0]);
  for (gsize i = 0; i < y->n; i++)
    vt_column_set_number (y, i, 1 + 1.1 * y->numbers[i]);
  g_autoptr (VtCalibration) first = vt_test_calibrate (training, "y class");
  g_autoptr (GPtrArray) before = check_on (first, vt_dataset_seal (later));
  g_autoptr (VtCalibration) second = vt_calibration_correct (first, before->pdata[0], VT_CORRECT_BIAS, NULL);
  g_autoptr (GPtrArray) between = check_on (second, later);
  g_autoptr (VtCalibration) third =
      vt_calibration_correct (second, between->pdata[0], VT_CORRECT_SLOPE, NULL);
  g_autoptr (GPtrArray) after = check_on (third, later);
  const VtCheck *checks[] = { before->pdata[0], between->pdata[0], after->pdata[0] };
  g_assert_true (checks[0]->bias_p < 1e-6 && checks[1]->slope_p < 1e-6);
  vt_assert_close (checks[1]->stats.of[VT_STAT_BIAS], 0, 1e-12);
  vt_assert_close (checks[2]->stats.of[VT_STAT_BIAS], 0, 1e-12);
  vt_assert_close (checks[2]->stats.of[VT_STAT_SLOPE], 1, 1e-12);
  g_assert_cmpuint (vt_calibration_version (third), ==, 3);
  g_assert_true (vt_calibration_version (first) == 1 && first->outputs[0].offset == 0);
  g_assert_cmpfloat (((const VtCheck *) after->pdata[1])->stats.of[VT_STAT_ACCURACY], >, 0.6);
  g_assert_null (vt_calibration_correct (first, before->pdata[1], VT_CORRECT_BIAS, NULL));
}

/* The lab values are 10 above the predictions, give or take 3. Left out of the mean of 20, each misses by
 * 3 * 20 / 19. */
static void
test_corrected_interval (void)
{
  g_autoptr (VtDataset) training = vt_test_dataset (60, 16, 1), base = vt_test_dataset (20, 16, 2);
  g_autoptr (VtCalibration) first = vt_test_calibrate (training, "y");
  g_autoptr (VtPrediction) prediction = vt_test_predict (first, base);
  for (int scatter = 0; scatter <= 3; scatter += 3) {
    g_autoptr (VtDataset) later = vt_dataset_draft (base);
    VtColumn *y = vt_dataset_edit_column (later, later->columns->pdata[0]);
    for (gsize i = 0; i < y->n; i++)
      vt_column_set_number (
          y, i, vt_prediction_target (prediction, 0)->estimates[i].value + 10 + (i % 2 ? scatter : -scatter));
    g_autoptr (GPtrArray) before = check_on (first, vt_dataset_seal (later));
    g_autoptr (VtCalibration) second =
        vt_calibration_correct (first, before->pdata[0], VT_CORRECT_BIAS, NULL);
    vt_assert_close (second->outputs[0].margin, scatter ? 3 * 20 / 19.0 : first->outputs[0].margin, 1e-9);
    g_autoptr (GPtrArray) after = check_on (second, later);
    g_assert_cmpfloat (((const VtCheck *) after->pdata[0])->covered, ==, 1);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/check/figures", test_figures);
  g_test_add_func ("/check/signals", test_signals);
  g_test_add_func ("/check/corrections", test_corrections);
  g_test_add_func ("/check/corrected-interval", test_corrected_interval);
  return g_test_run ();
}
