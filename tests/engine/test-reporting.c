/* Reported quantities, against the formulas of a coal analysis worked directly from the air-dried basis. */
#include "engine/calibration/history.h"
#include "engine/calibration/specification.h"
#include "engine/log/controls.h"
#include "engine/log/giving.h"
#include "formats/import/import.h"
#include "support/coal-lab.h"
#include "support/support.h"

static VtPrediction *
predict_nothing (gsize samples, const char *column_name, const double *cells)
{
  g_autoptr (VtDataset) simulated = vt_test_dataset (samples, 4, 1);
  g_autoptr (VtDataset) draft = vt_dataset_draft (simulated);
  if (column_name) {
    g_autoptr (VtColumn) column = vt_column_new (column_name, samples);
    memcpy (column->numbers, cells, samples * sizeof (double));
    vt_column_read_heading (column);
    vt_dataset_put_column (draft, column);
  }
  return vt_prediction_new (vt_dataset_seal (draft), FALSE);
}

static VtEstimate *
add (VtPrediction *plain, const char *heading, double value, double margin)
{
  VtEstimate *estimates = vt_prediction_add (plain, heading, vt_coal_read_heading (heading), NULL);
  for (gsize s = 0; s < plain->dataset->n_samples; s++)
    estimates[s] = (VtEstimate){ value, value - margin, value + margin };
  return estimates;
}

/* With a calibration that has nothing but the choice. */
static VtPrediction *
report (const VtPrediction *plain, const VtReported *reported, double total_moisture)
{
  return vt_prediction_report (plain, &(VtCalibration){ .reported = (VtReported *) reported },
                               total_moisture);
}

static const VtEstimate *
estimate_of (const VtPrediction *prediction, gsize target, gsize sample)
{
  return &vt_prediction_target (prediction, target)->estimates[sample];
}

static void
assert_reason (const VtEstimate *estimate, VtVerdict verdict, const char *expected)
{
  g_autofree char *reason = vt_estimate_dup_reason (estimate);
  g_assert_cmpstr (reason, ==, expected);
  g_assert_cmpint (estimate->verdict, ==, verdict);
}

static void
test_formulas (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (VtReported) reported = vt_test_reported ("Mt;Mad;Ad;Aar;Vdaf;FCad;St,d;Qgr,d;Qnet,ar");
  vt_reported_add (reported, (VtReportedQuantity){ NULL,
                                                   { VT_COAL_NET_CALORIFIC, VT_BASIS_AS_RECEIVED, "kcal/kg" },
                                                   { 5000, NAN } });
  reported->hydrogen = 5;
  reported->hydrogen_basis = VT_BASIS_DRY_ASH_FREE;
  for (int trial = 0; trial < 50; trial++) {
    double m = g_rand_double_range (random, 1, 10), a = g_rand_double_range (random, 5, 40);
    double v = g_rand_double_range (random, 8, 35), s = g_rand_double_range (random, 0.3, 3);
    double q = g_rand_double_range (random, 15, 30), mt = m + g_rand_double_range (random, 0, 20);
    g_autoptr (VtPrediction) plain = predict_nothing (1, NULL, NULL);
    add (plain, "Mad", m, 0.2);
    add (plain, "Aad", a, 0.8);
    add (plain, "Vad", v, 0.6);
    add (plain, "St,ad (g/kg)", 10 * s, 0.5);
    add (plain, "Qgr,ad", q, 0.3);
    double dry = 100 / (100 - m), wet = (100 - mt) / (100 - m), h = 5 * (100 - m - a) / 100;
    double net = (1000 * q - 206 * h) * wet - 23 * mt;
    double expected[] = { mt,      m,       a * dry,    a * wet,     v * 100 / (100 - m - a), 100 - m - a - v,
                          s * dry, q * dry, net / 1000, net / 4.1868 };
    g_autoptr (VtPrediction) given = report (plain, reported, mt);
    g_assert_cmpuint (given->targets->len, ==, G_N_ELEMENTS (expected));
    for (gsize t = 0; t < G_N_ELEMENTS (expected); t++) {
      const VtEstimate *estimate = estimate_of (given, t, 0);
      vt_assert_close (estimate->value, expected[t], 1e-9);
      g_assert_true (estimate->lower <= estimate->value && estimate->value <= estimate->upper);
      g_assert_cmpint (vt_estimate_is_exact (estimate), ==, t == 0);
      assert_reason (estimate, VT_VERDICT_OK, t >= 8 ? "Assumes the usual hydrogen, Hdaf 5 %" : "");
    }
    vt_assert_close (estimate_of (given, 2, 0)->upper, (a + 0.8) * 100 / (100 - m - 0.2), 1e-9);
    g_assert_cmpstr (vt_prediction_target (given, 9)->name, ==, "Qnet,ar (kcal/kg)");
    g_assert_cmpfloat (vt_prediction_target (given, 9)->limits.least, ==, 5000);
  }
}

static void
test_total_moisture (void)
{
  g_autoptr (VtPrediction) plain = predict_nothing (4, "Mt", (double[]){ 10, NAN, NAN, 120 });
  vt_estimate_judge (&add (plain, "Ad", 20, 1)[2], VT_VERDICT_OUTSIDE, "Odd");
  g_autoptr (VtReported) reported = vt_test_reported ("Mt;Aar;Ad");
  g_autoptr (VtPrediction) waiting = report (plain, reported, NAN), typed = report (plain, reported, 25);
  vt_assert_close (estimate_of (typed, 1, 0)->value, 18, 1e-12);
  vt_assert_close (estimate_of (typed, 1, 1)->value, 15, 1e-12);
  for (gsize t = 0; t < 2; t++) {
    g_assert_true (isnan (estimate_of (waiting, t, 1)->value));
    assert_reason (estimate_of (waiting, t, 1), VT_VERDICT_CHECK, "Needs the total moisture");
    g_assert_true (isnan (estimate_of (typed, t, 3)->value));
    g_assert_cmpint (estimate_of (typed, t, 3)->verdict, ==, VT_VERDICT_OUTSIDE);
  }
  assert_reason (estimate_of (waiting, 1, 2), VT_VERDICT_OUTSIDE, "Ad: Odd. Needs the total moisture");
  assert_reason (estimate_of (waiting, 2, 1), VT_VERDICT_OK, "");

  const VtEstimate *measured = estimate_of (typed, 0, 0);
  g_assert_cmpint (vt_conformity_of (measured, (VtBounds){ NAN, 10 }), ==, VT_CONFORMITY_MEETS);
  g_assert_cmpint (vt_conformity_of (measured, (VtBounds){ NAN, 9.99 }), ==, VT_CONFORMITY_FAILS);
  g_assert_cmpint (vt_conformity_of (estimate_of (waiting, 0, 1), (VtBounds){ NAN, 10 }), ==,
                   VT_CONFORMITY_UNDECIDED);
}

static void
test_predicted_total_moisture (void)
{
  g_autoptr (VtPrediction) plain = predict_nothing (2, "Mt", (double[]){ 10, NAN });
  add (plain, "Mt", 12, 1);
  g_autoptr (VtReported) reported = vt_test_reported ("Mt");
  g_autoptr (VtPrediction) given = report (plain, reported, NAN);
  g_assert_cmpfloat (estimate_of (given, 0, 0)->upper, ==, 10);
  g_assert_cmpfloat (estimate_of (given, 0, 1)->upper, ==, 13);
}

/* The manual's example, whose hydrogen is the sample's own. */
static void
test_own_hydrogen (void)
{
  g_autoptr (VtPrediction) plain = predict_nothing (3, "Had", (double[]){ 4, NAN, 4 });
  add (plain, "Mad", 2, 0.1);
  VtEstimate *gross = add (plain, "Qgr,ad", 25, 0.3);
  gross[2].value = 900; /* a wild sample does not cast doubt on the unit of the others */
  g_autoptr (VtReported) reported = vt_test_reported ("Qnet,ar");
  g_autoptr (VtPrediction) lacking = report (plain, reported, 10);
  g_assert_true (isnan (estimate_of (lacking, 0, 1)->value));
  g_assert_cmpint (estimate_of (lacking, 0, 1)->verdict, ==, VT_VERDICT_CHECK);
  reported->hydrogen = 3;
  reported->hydrogen_basis = VT_BASIS_DRY;
  g_autoptr (VtPrediction) given = report (plain, reported, 10);
  vt_assert_close (estimate_of (given, 0, 0)->value, 21.972, 5e-4);
  assert_reason (estimate_of (given, 0, 0), VT_VERDICT_OK, "");
  assert_reason (estimate_of (given, 0, 1), VT_VERDICT_OK, "Assumes the usual hydrogen, Hd 3 %");
}

/* Whatever is chosen of whatever is predicted, a missing value is never ok and never without a reason. */
static void
test_never_fails (void)
{
  static const char *const headings[] = { "Mad",  "Mt",  "Aad",    "Aar",     "Vdaf", "FCd",
                                          "St,d", "Had", "Qgr,ar", "Qnet,ad", "fat" };
  g_autoptr (VtReported) all = vt_test_reported ("fat;gone");
  for (const VtCoalSymbol *known = vt_coal_symbols (); known->symbol; known++)
    vt_reported_add (all, (VtReportedQuantity){ NULL, { known->quantity, known->basis }, { NAN, NAN } });
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  for (int trial = 0; trial < 100; trial++) {
    g_autoptr (VtPrediction) plain = predict_nothing (1, NULL, NULL);
    for (gsize h = 0; h < G_N_ELEMENTS (headings); h++)
      if (g_rand_boolean (random))
        add (plain, headings[h], g_rand_double_range (random, 0, 70), 1);
    g_autoptr (VtPrediction) given = report (plain, all, g_rand_boolean (random) ? 10 : NAN);
    g_assert_cmpuint (given->targets->len, ==, all->quantities->len);
    for (guint t = 0; t < given->targets->len; t++) {
      const VtEstimate *estimate = estimate_of (given, t, 0);
      g_assert_cmpstr (vt_prediction_target (given, t)->name, ==,
                       vt_reported_symbol (vt_reported_at (all, t)));
      g_assert_true (!isnan (estimate->value) || (estimate->verdict != VT_VERDICT_OK && estimate->reasons));
    }
  }
}

static VtCalibration *
train (const char *targets)
{
  g_autofree char *path = vt_test_coal_calibration (targets);
  return vt_calibration_load (path, NULL);
}

static VtCalibration *
choose (const VtCalibration *calibration, const char *symbols)
{
  g_autoptr (VtReported) reported = vt_test_reported (symbols);
  VtCalibration *chosen = vt_calibration_with_reported (calibration, reported, NULL);
  g_assert_nonnull (chosen);
  return chosen;
}

static void
assert_symbols (const VtReported *reported, const char *expected)
{
  g_autoptr (GString) symbols = g_string_new (NULL);
  for (guint i = 0; i < reported->quantities->len; i++)
    g_string_append_printf (symbols, "%s%s", i ? ";" : "", vt_reported_symbol (vt_reported_at (reported, i)));
  g_assert_cmpstr (symbols->str, ==, expected);
}

static void
test_usual (void)
{
  static const char *const cases[][2] = {
    { "Mad;Aad;Vad;St,ad;Qgr,ad", "Mt;Mad;Ad;Vdaf;FCad;St,d;Qgr,d;Qnet,ar" },
    { "Aad;Qgr,ad", "Mt;Aad;Qgr,ad" },
    { "Aad;grade", "Mt;Aad;grade" },
    { "grade", "" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (VtCalibration) calibration = train (cases[i][0]);
    g_autoptr (VtReported) usual = vt_reported_new_usual (calibration);
    assert_symbols (usual, cases[i][1]);
  }
}

static void
test_guessed_moisture (void)
{
  g_autoptr (VtPrediction) plain = predict_nothing (1, NULL, NULL);
  vt_estimate_judge (add (plain, "Mad", 2, 1), VT_VERDICT_CHECK, "%s", vt_mean_skill_caution ());
  VtEstimate *ash = add (plain, "Aad", 20, 2);
  g_autoptr (VtReported) reported = vt_test_reported ("Mad;Ad");
  g_autoptr (VtPrediction) sound = report (plain, reported, NAN);
  g_assert_cmpint (estimate_of (sound, 0, 0)->verdict, ==, VT_VERDICT_CHECK);
  g_assert_cmpint (estimate_of (sound, 1, 0)->verdict, ==, VT_VERDICT_OK);
  vt_assert_close (estimate_of (sound, 1, 0)->lower, 18 / 0.99, 1e-9);
  vt_assert_close (estimate_of (sound, 1, 0)->upper, 22 / 0.97, 1e-9);

  vt_estimate_judge (ash, VT_VERDICT_CHECK, "%s", vt_mean_skill_caution ());
  g_autoptr (VtPrediction) guessed = report (plain, reported, NAN);
  g_assert_cmpint (estimate_of (guessed, 1, 0)->verdict, ==, VT_VERDICT_CHECK);

  g_autoptr (VtCalibration) trained = train ("Mad;Aad"), calibration = vt_calibration_copy (trained, NULL);
  calibration->outputs[0].skill = VT_SKILL_NONE;
  g_autoptr (VtReported) usual = vt_reported_new_usual (calibration);
  assert_symbols (usual, "Mt;Ad");
}

static void
test_worst_reason_first (void)
{
  g_autoptr (VtPrediction) plain = predict_nothing (1, NULL, NULL);
  vt_estimate_judge (add (plain, "Aad", 20, 2), VT_VERDICT_OUTSIDE, "Blank");
  g_autoptr (VtReported) reported = vt_test_reported ("Mt;Aad");
  g_autoptr (VtPrediction) given = report (plain, reported, NAN);
  VtNamedEstimate named[] = { { "Mt", estimate_of (given, 0, 0) }, { "Aad", estimate_of (given, 1, 0) } };
  g_autofree char *reason = vt_estimates_dup_reason (named, 2);
  g_assert_cmpstr (reason, ==, "Aad: Blank. Mt: Needs the total moisture");
}

static void
test_limits_and_units (void)
{
  g_autoptr (VtCalibration) trained = train ("Qgr,ad");
  VtCoalMeaning heat = { VT_COAL_GROSS_CALORIFIC, VT_BASIS_AIR_DRIED, "kcal/kg" };
  g_autoptr (VtCalibration) calibration = vt_calibration_with_meaning (trained, 0, heat, NULL);
  g_autoptr (VtReported) usual = vt_reported_new_usual (calibration);
  g_assert_cmpstr (vt_reported_at (usual, 1)->meaning.unit, ==, "kcal/kg");

  static const struct {
    const char *unit;
    VtBounds limits;
    gboolean is_sensible;
  } cases[] = {
    { "kcal/kg", { 4000, NAN }, TRUE }, { "MJ/kg", { 0, 35 }, TRUE },      { "MJ/kg", { 4000, NAN }, FALSE },
    { "MJ/kg", { 20, 6000 }, FALSE },   { "kcal/kg", { 23, NAN }, FALSE }, { "J/g", { 23, NAN }, FALSE },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    heat.unit = cases[i].unit;
    VtReportedQuantity quantity = { .meaning = heat, .limits = cases[i].limits };
    g_assert_cmpint (vt_calibration_can_report (calibration, &quantity, NULL), ==, cases[i].is_sensible);
  }
  VtReportedQuantity as_calibrated = { "Qgr,ad", .limits = { 23, NAN } };
  g_assert_false (vt_calibration_can_report (calibration, &as_calibrated, NULL));
}

static void
test_kept (void)
{
  g_autoptr (VtCalibration) plain = train ("Mad;Aad"), dry = choose (plain, "Ad"),
                            wet = choose (dry, "Aar;Mad");
  g_assert_false (vt_calibration_needs_total_moisture (plain));
  g_assert_false (vt_calibration_needs_total_moisture (dry));
  g_assert_true (vt_calibration_needs_total_moisture (wet));
  g_autofree char *before = vt_calibration_dup_hash (plain), *after = vt_calibration_dup_hash (wet);
  g_assert_cmpstr (before, ==, after);

  g_autoptr (VtCalibration) second = vt_calibration_next_version (dry, dry, "Corrected", NULL);
  assert_symbols (second->reported, "Ad");
  g_autoptr (VtCalibration) changed = choose (second, "Aar"), lifted = choose (second, "");
  g_autoptr (VtCalibration) first = vt_calibration_use_version (changed, 1, NULL);
  g_autoptr (VtCalibration) first_lifted = vt_calibration_use_version (lifted, 1, NULL);
  assert_symbols (first->reported, "Aar");
  g_assert_null (first_lifted->reported);
}

static void
test_damaged (void)
{
  static const char *const faults[][2] = { { "quantity", "coke" }, { "basis", "daf" }, { "unit", "MJ/kg" } };
  g_autoptr (VtReported) reported = vt_test_reported ("Ad");
  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autoptr (VtArrays) stored = vt_reported_to_arrays (reported);
    vt_arrays_set_text ((VtArrays *) vt_arrays_group_at (vt_arrays_group (stored, "quantities"), 0),
                        faults[i][0], faults[i][1]);
    g_autoptr (GError) error = NULL;
    g_assert_null (vt_reported_from_arrays (stored, &error));
    vt_assert_contains (error->message, "reported");
  }
}

static void
test_control_needs_no_total_moisture (void)
{
  g_autoptr (VtCalibration) plain = train ("Aad;Mad"), calibration = choose (plain, "Mt;Aar");
  g_autofree char *path = vt_test_path ("results" VT_LOG_SUFFIX),
                  *table = vt_test_coal_table ("new.csv", 3, 1, FALSE);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtDataset) scans = vt_import ((const char *[]){ table, NULL }, NULL, run, NULL);
  g_autoptr (VtPrediction) predicted = vt_predict (calibration, scans, run, NULL);
  double ash = vt_prediction_target (predicted, 0)->estimates[1].value;
  g_autoptr (VtLog) log = vt_log_open (path, VT_LOG_WRITE, NULL);
  g_assert_true (vt_control_assign (log, calibration, "c1", "Aad",
                                    vt_prediction_target (predicted, 0)->estimates[0].value, 1, NULL));
  const double misses[] = { 0, 10 };
  for (int m = 0; m < 2; m++) {
    g_assert_true (vt_control_assign (log, calibration, "c2", "Aad", ash + misses[m], 1, NULL));
    g_autoptr (VtPrediction) given = vt_prediction_report (predicted, calibration, NAN);
    g_assert_true (vt_log_prediction (path, calibration, scans, predicted, given, run, NULL));
    for (guint t = 0; t < given->targets->len; t++) {
      const VtEstimate *estimates = vt_prediction_target (given, t)->estimates;
      g_assert_true (isnan (estimates[1].value));
      g_assert_cmpint (estimates[1].verdict, ==, misses[m] > 0 ? VT_VERDICT_CHECK : VT_VERDICT_OK);
      g_assert_cmpint (estimates[2].verdict, ==, VT_VERDICT_CHECK);
    }
    /* The first sample's moisture is beyond the calibrated range, which no control is excused. */
    g_assert_cmpint (vt_prediction_target (given, 1)->estimates[0].verdict, ==, VT_VERDICT_CHECK);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/reporting/formulas", test_formulas);
  g_test_add_func ("/reporting/total-moisture", test_total_moisture);
  g_test_add_func ("/reporting/predicted-total-moisture", test_predicted_total_moisture);
  g_test_add_func ("/reporting/own-hydrogen", test_own_hydrogen);
  g_test_add_func ("/reporting/never-fails", test_never_fails);
  g_test_add_func ("/reporting/usual", test_usual);
  g_test_add_func ("/reporting/guessed-moisture", test_guessed_moisture);
  g_test_add_func ("/reporting/worst-reason-first", test_worst_reason_first);
  g_test_add_func ("/reporting/limits-and-units", test_limits_and_units);
  g_test_add_func ("/reporting/kept", test_kept);
  g_test_add_func ("/reporting/damaged", test_damaged);
  g_test_add_func ("/reporting/control-needs-no-total-moisture", test_control_needs_no_total_moisture);
  return g_test_run ();
}
