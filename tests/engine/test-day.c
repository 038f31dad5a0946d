/* A day's results, on simulated files. */
#include <glib/gstdio.h>

#include "engine/calibration/history.h"
#include "engine/log/controls.h"
#include "engine/log/day-batch.h"
#include "engine/log/watched-files.h"
#include "support/coal-lab.h"
#include "support/raw-files.h"
#include "support/recipes.h"
#include "support/scan-files.h"

#define FILES(...) ((const char *[]){ __VA_ARGS__, NULL })
#define WEEK (7 * 24 * 60)

static const VtLogEntry *
listed (const VtDay *day, guint index)
{
  g_assert_cmpuint (index, <, day->entries->len);
  return day->entries->pdata[index];
}

static double
value_of (const VtLogEntry *entry)
{
  return vt_logged_value_at (entry->values, 0)->estimate.value;
}

static void
assert_counts (const VtDay *day, guint standing, guint rows)
{
  g_autoptr (GPtrArray) stand = vt_test_logged (TRUE), all = vt_test_logged (FALSE);
  g_assert_cmpuint (day->entries->len, ==, standing);
  g_assert_cmpuint (stand->len, ==, standing);
  g_assert_cmpuint (all->len, ==, rows);
}

static void
add_files (VtDay *day, const char *const *paths)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_assert_true (vt_day_add_files (day, paths, run, NULL));
}

static void
test_traces (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  const char *path = vt_test_scan ("a_1.sig", 20, 90);
  vt_test_watch (day, FILES (path));

  g_autoptr (GPtrArray) logged = vt_test_logged (FALSE);
  const VtLogEntry *entry = logged->pdata[0];
  g_autofree char *contents = NULL;
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_autofree char *sha256 = g_compute_checksum_for_string (G_CHECKSUM_SHA256, contents, -1);
  g_autoptr (GDateTime) written = g_date_time_new_utc (2020, 1, 1, 1, 30, 0);
  g_assert_cmpstr (entry->sample, ==, "a");
  g_assert_cmpstr (entry->calibration, ==, "ash");
  g_assert_cmpstr (entry->user, ==, g_get_user_name ());
  g_assert_cmpstr (g_array_index (entry->files, VtSourceFile, 0).path, ==, path);
  g_assert_cmpstr (g_array_index (entry->files, VtSourceFile, 0).sha256, ==, sha256);
  g_assert_true (g_date_time_equal (entry->measured, written));
  vt_assert_close (value_of (entry), 20, 0.3);
}

static void
test_replicates_and_repeats (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  const char *first = vt_test_scan ("a_1.sig", 20, 0), *second = vt_test_scan ("a_2.sig", 21, 3);
  vt_test_watch (day, FILES (first));
  gint64 alone = listed (day, 0)->id;
  vt_test_watch (day, FILES (second));
  assert_counts (day, 1, 2);
  g_assert_cmpint (listed (day, 0)->replaces, ==, alone);
  g_assert_cmpuint (listed (day, 0)->files->len, ==, 2);
  vt_assert_close (value_of (listed (day, 0)), vt_test_ash_of (calibration, FILES (first, second)), 1e-9);

  const char *later = vt_test_scan ("a_3.sig", 30, WEEK);
  vt_test_watch (day, FILES (later));
  assert_counts (day, 2, 3);
  vt_assert_close (value_of (listed (day, 1)), vt_test_ash_of (calibration, FILES (later)), 1e-9);

  vt_test_watch (day, FILES (vt_test_scan ("other/a_4.sig", 40, WEEK + 1)));
  assert_counts (day, 3, 4);

  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (VtDayBatch) batch = vt_day_batch_new (calibration, day->entries, run, NULL);
  g_assert_cmpuint (batch->measured->n_samples, ==, 3);
  g_assert_cmpuint (batch->latest->n_scans, ==, 1);
}

static void
test_rewritten_and_moved (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  vt_test_watch (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  const char *path = vt_test_scan ("a_1.sig", 30, 1);
  vt_test_watch (day, FILES (path));
  assert_counts (day, 2, 2);
  vt_assert_close (value_of (listed (day, 0)), 20, 0.3);
  vt_assert_close (value_of (listed (day, 1)), 30, 0.3);

  g_autofree char *moved = vt_test_write ("in/done/a_1.sig", "", 0);
  g_assert_no_errno (g_rename (path, moved));
  vt_day_clear (day);
  vt_test_watch (day, FILES (moved));
  g_autoptr (VtDay) next_start = vt_test_day (calibration);
  assert_counts (next_start, 2, 2);
}

/* However the files are dealt into looks and restarts, and even if some come twice, the same results stand.
 */
static void
test_any_dealing (void)
{
  enum {
    SITTINGS = 8,
    SCANS = 3
  };
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autofree char *log = vt_test_path ("results.vitrain-log");
  const char *paths[SITTINGS * SCANS];
  for (int i = 0; i < SITTINGS * SCANS; i++) {
    g_autofree char *name = g_strdup_printf ("s%d_%d.sig", i / SCANS % 3, i);
    paths[i] = vt_test_scan (name, 15 + i, i / SCANS * 60 + i % SCANS);
  }
  for (guint32 seed = 1; seed <= 5; seed++) {
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
    g_autoptr (VtDay) day = vt_test_day (calibration);
    for (int end = 0; end < SITTINGS * SCANS;) {
      int first = end - g_rand_int_range (dice, 0, MIN (end, 2) + 1);
      end += g_rand_int_range (dice, 1, MIN (SITTINGS * SCANS - end, 12) + 1);
      const char *look[SITTINGS * SCANS + 1] = { NULL };
      memcpy (look, paths + first, (gsize) (end - first) * sizeof *look);
      vt_test_watch (day, look);
      if (g_rand_boolean (dice)) {
        vt_day_unref (day);
        day = vt_test_day (calibration);
      }
    }
    g_autoptr (GPtrArray) standing = vt_test_logged (TRUE);
    g_assert_cmpuint (standing->len, ==, SITTINGS);
    for (guint i = 0; i < standing->len; i++) {
      const VtLogEntry *entry = standing->pdata[i];
      const char **own = paths + (gsize) g_date_time_difference (
                                     entry->measured, ((VtLogEntry *) standing->pdata[0])->measured) /
                                     G_TIME_SPAN_HOUR * SCANS;
      vt_assert_close (value_of (entry), vt_test_ash_of (calibration, FILES (own[0], own[1], own[2])), 1e-9);
    }
    g_assert_no_errno (g_remove (log));
  }
}

static void
test_growing_table (void)
{
  g_autofree char *model = vt_test_coal_calibration ("Aad");
  g_autoptr (VtCalibration) calibration = vt_calibration_load (model, NULL);
  g_autoptr (VtDay) day = vt_test_day (calibration);
  for (guint rows = 2; rows <= 6; rows += 2) {
    g_autofree char *table = vt_test_coal_table ("in/today.csv", rows, 5, FALSE);
    vt_test_watch (day, FILES (table));
    assert_counts (day, rows, rows);
  }
}

static VtCalibration *
shifted_version (const VtCalibration *calibration, double shift)
{
  g_autoptr (VtCalibration) shifted = vt_calibration_copy (calibration, NULL);
  shifted->outputs[0].offset += shift;
  return vt_calibration_next_version (calibration, shifted, "Shifted", NULL);
}

static void
predict_again_with (VtDay *day, const VtCalibration *calibration)
{
  vt_test_set_up_day (day, calibration);
  vt_day_refresh (day);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (GPtrArray) foreign = vt_day_dup_foreign (day);
  g_assert_true (vt_day_predict_again (day, foreign, run, NULL));
}

static void
type_moisture (VtDay *day, guint row, double moisture)
{
  g_autoptr (GPtrArray) one = vt_log_entries_new ();
  g_ptr_array_add (one, vt_log_entry_ref (listed (day, row)));
  vt_day_type_moisture (day, one, &moisture);
}

static void
test_moisture_across_versions (void)
{
  g_autoptr (VtCalibration) first = vt_test_ash_calibration ();
  g_autoptr (VtCalibration) second = shifted_version (first, 1), third = shifted_version (second, 1);
  g_autoptr (VtDay) day = vt_test_day (first);
  add_files (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  type_moisture (day, 0, 8);
  predict_again_with (day, second);
  type_moisture (day, 1, 12);
  predict_again_with (day, third);
  g_assert_cmpfloat (listed (day, 2)->total_moisture, ==, 12);
  predict_again_with (day, first);
  g_assert_cmpuint (day->entries->len, ==, 3);
  g_assert_cmpuint (listed (day, 0)->version, ==, 1);
  g_assert_cmpfloat (listed (day, 0)->total_moisture, ==, 12);
}

/* Unnamed calibrations of one target share a name. */
static void
test_namesake_outdates_nothing (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtCalibration) namesake = vt_calibration_copy (calibration, NULL);
  namesake->outputs[0].offset = 2;
  g_autoptr (VtDay) day = vt_test_day (calibration);
  add_files (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  g_autoptr (VtDay) later = vt_test_day (namesake);
  predict_again_with (later, namesake);
  assert_counts (later, 2, 2);
  g_autofree gboolean *outdated = vt_day_dup_outdated (later);
  g_assert_false (outdated[0] || outdated[1]);
}

static void
test_another_calibration (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtCalibration) next = shifted_version (calibration, 2);
  g_autoptr (VtDay) day = vt_test_day (calibration);
  const char *path = vt_test_scan ("a_1.sig", 20, 0);
  add_files (day, FILES (path));
  add_files (day, FILES (path));
  assert_counts (day, 1, 1);

  g_assert_no_errno (g_remove (path));
  g_autoptr (VtDay) next_start = vt_test_day (next);
  g_autoptr (GPtrArray) foreign = vt_day_dup_foreign (next_start);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  for (int twice = 0; twice < 2; twice++)
    g_assert_true (vt_day_predict_again (next_start, foreign, run, NULL));
  assert_counts (next_start, 2, 2);
  g_assert_cmpuint (listed (next_start, 1)->version, ==, 2);
  g_assert_cmpstr (g_array_index (listed (next_start, 1)->files, VtSourceFile, 0).path, ==, path);
  vt_assert_close (value_of (listed (next_start, 0)), value_of (listed (day, 0)), 0);
  vt_assert_close (value_of (listed (next_start, 1)), value_of (listed (day, 0)) + 2, 1e-9);

  g_autofree gboolean *outdated = vt_day_dup_outdated (next_start);
  g_assert_true (outdated[0] && !outdated[1]);

  g_autoptr (VtDayBatch) batch = vt_day_batch_new (next, next_start->entries, run, NULL);
  g_assert_cmpuint (batch->measured->n_scans, ==, 1);
}

static void
test_reading_again (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  add_files (day, FILES (vt_test_scan ("a_1.sig", 20, 0), vt_test_scan ("a_2.sig", 30, 0)));
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_clear_pointer (&day->setup.options.id_pattern, g_free);
  g_assert_true (vt_day_read_again (day, run, NULL));
  assert_counts (day, 2, 4);
  g_assert_cmpstr (listed (day, 1)->sample, ==, "a_2");

  vt_test_set_up_day (day, calibration);
  g_assert_true (vt_day_read_again (day, run, NULL));
  assert_counts (day, 1, 7);
  vt_assert_close (value_of (listed (day, 0)), 25, 0.3);
}

static void
test_refused_files (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  g_autofree char *half = vt_test_write ("in/b_1.sig", "/*** Spectra Vista SIG Data ***/\n", -1);
  vt_test_watch (day, FILES (half));
  vt_test_watch (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  g_auto (GStrv) refusals = vt_day_dup_refusals (day);
  g_assert_cmpuint (g_strv_length (refusals), ==, 1);
  g_assert_true (g_str_has_prefix (refusals[0], "b_1.sig: "));
  g_autoptr (VtLog) log = vt_log_open (day->setup.log_path, VT_LOG_READ, NULL);
  g_autoptr (GArray) noted = vt_log_dup_watched (log, "watch", NULL);
  g_assert_cmpuint (noted->len, ==, 1);

  vt_test_watch (day, FILES (vt_test_scan ("b_1.sig", 20, 0)));
  g_auto (GStrv) left = vt_day_dup_refusals (day);
  g_assert_null (left[0]);
  assert_counts (day, 2, 2);
}

static void
test_slowly_written (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  g_autofree char *whole = NULL;
  g_assert_true (g_file_get_contents (vt_test_scan ("a_1.sig", 20, 0), &whole, NULL, NULL));
  g_autofree char *half = vt_test_write ("in/a_1.sig", whole, strstr (whole, "1400.0") - whole);
  vt_test_watch (day, FILES (half));
  g_assert_cmpint (vt_log_entry_verdict (listed (day, 0)), ==, VT_VERDICT_OUTSIDE);
  vt_test_watch (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  assert_counts (day, 1, 2);
  vt_assert_close (value_of (listed (day, 0)), 20, 0.3);
}

static const char *
copy_fixture (const char *name)
{
  g_autofree char *contents = NULL, *relative = g_build_filename ("in", name, NULL);
  gsize length;
  g_assert_true (g_file_get_contents (vt_test_fixture (name), &contents, &length, NULL));
  char *path = vt_test_write (relative, contents, (gssize) length);
  g_test_queue_free (path);
  return path;
}

/* The program restarts between the blackbodies and the sample. */
static void
test_dp_set_file_by_file (void)
{
  g_autoptr (VtCalibration) equation = vt_calibration_open ("gangue-carbon", NULL);
  g_autoptr (VtDay) morning = vt_test_day (equation);
  vt_test_watch (morning, FILES (copy_fixture ("dp.cbb")));
  vt_test_watch (morning, FILES (copy_fixture ("dp.wbb")));
  g_auto (GStrv) refusals = vt_day_dup_refusals (morning);
  g_assert_null (refusals[0]);

  g_autoptr (VtDay) day = vt_test_day (equation);
  vt_test_watch (day, FILES (copy_fixture ("dp.sam")));
  vt_test_watch (day, FILES (copy_fixture ("dp.dwr")));
  g_autoptr (GPtrArray) standing = vt_test_logged (TRUE);
  g_assert_cmpuint (standing->len, ==, 1);
  g_assert_cmpuint (listed (day, 0)->files->len, ==, 4);
  g_autofree char *folder = vt_test_path ("in");
  g_auto (VtTestOutput) whole = vt_test_cli ("predict", "gangue-carbon", folder, NULL);
  vt_assert_contains (whole.out, VT_EXACT (value_of (listed (day, 0))));
}

static void
test_log_out_of_order (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  vt_test_watch (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  g_assert_no_errno (g_chmod (day->setup.log_path, 0444));
  vt_test_watch (day, FILES (vt_test_scan ("a_2.sig", 20, 1), vt_test_scan ("b_1.sig", 30, 2)));
  vt_day_refresh (day);
  vt_day_clear (day);
  vt_assert_contains (day->log_fault->message, "read-only");
  g_assert_cmpuint (day->entries->len, ==, 2);
  g_assert_cmpuint (day->unlogged->len, ==, 2);

  g_assert_no_errno (g_chmod (day->setup.log_path, 0644));
  vt_day_refresh (day);
  g_assert_no_error (day->log_fault);
  assert_counts (day, 2, 3);
  g_assert_cmpuint (listed (day, 0)->n_scans, ==, 2);
}

static void
test_damaged_log_then_another (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autofree char *damaged = vt_test_write ("damaged.vitrain-log", "These are no results", -1);
  g_autoptr (VtDay) day = vt_day_new ();
  vt_day_set_up (day, &(VtDaySetup){ vt_calibration_ref (calibration), .log_path = g_strdup (damaged) });
  vt_test_watch (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  vt_assert_contains (day->log_fault->message, "damaged");
  g_assert_cmpint (vt_log_entry_verdict (listed (day, 0)), ==, VT_VERDICT_CHECK);
  vt_test_set_up_day (day, calibration);
  assert_counts (day, 1, 1);
  g_autofree char *contents = NULL;
  g_assert_true (g_file_get_contents (damaged, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "These are no results");
}

static void
test_two_watches_of_one_folder (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) one = vt_test_day (calibration), other = vt_test_day (calibration);
  const char *first = vt_test_scan ("a_1.sig", 20, 0), *second = vt_test_scan ("a_2.sig", 21, 1);
  vt_test_watch (one, FILES (first));
  vt_test_watch (other, FILES (first));
  vt_test_watch (other, FILES (second));
  vt_test_watch (one, FILES (second));
  assert_counts (one, 1, 2);
  assert_counts (other, 1, 2);
}

static void
test_total_moisture (void)
{
  g_autofree char *model = vt_test_coal_calibration ("Mad;Aad"),
                  *table = vt_test_coal_table ("today.csv", 2, 5, FALSE);
  g_autoptr (VtCalibration) plain = vt_calibration_load (model, NULL);
  g_autoptr (VtReported) reported = vt_test_reported ("Aar");
  g_autoptr (VtCalibration) calibration = vt_calibration_with_reported (plain, reported, NULL);
  g_autoptr (VtDay) day = vt_test_day (plain);
  add_files (day, FILES (table));
  vt_test_set_up_day (day, calibration);
  vt_day_report_again (day);
  vt_day_report_again (day);
  assert_counts (day, 2, 4);
  g_assert_true (isnan (vt_logged_value_at (listed (day, 1)->reported, 0)->estimate.value));

  g_autoptr (GPtrArray) second = vt_log_entries_new ();
  g_ptr_array_add (second, vt_log_entry_ref (listed (day, 1)));
  vt_day_type_moisture (day, second, (double[]){ 9 });
  vt_day_type_moisture (day, second, (double[]){ 12 });
  assert_counts (day, 2, 6);
  const VtLogEntry *entry = listed (day, 1);
  double moisture = value_of (entry), ash = vt_logged_value_at (entry->values, 1)->estimate.value;
  vt_assert_close (vt_logged_value_at (entry->reported, 0)->estimate.value,
                   ash * (100 - 12) / (100 - moisture), 1e-9);

  static const double slips[] = { 85, 0.01 };
  for (gsize i = 0; i < G_N_ELEMENTS (slips); i++) {
    vt_day_type_moisture (day, second, &slips[i]);
    g_autofree char *reason = vt_log_entry_dup_reason (listed (day, 1));
    vt_assert_contains (reason, "A total moisture of");
  }
}

static void
test_copy_in_the_same_look (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  const char *path = vt_test_scan ("a_1.sig", 20, 0);
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_autofree char *copy = vt_test_write ("in/backup/a_1.sig", text, -1);
  vt_test_watch (day, FILES (path, copy));
  assert_counts (day, 1, 1);
}

/* y = x + z, nearly. It reports y, and Aar from a table's Mad and Mt. */
static VtCalibration *
process_calibration (void)
{
  g_autoptr (GString) text = g_string_new ("sample,x,z,Aad,y\n");
  for (int i = 0; i < 25; i++)
    g_string_append_printf (text, "t%d,%d,%d,%d.0%d,%d.0%d\n", i, i / 5, i % 5, 10 + i / 5, i % 2,
                            i / 5 + i % 5, i % 3);
  g_autofree char *table = vt_test_write ("design.csv", text->str, -1),
                  *model = vt_test_path ("process.vitrain-model");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", table, "--inputs", "x,z", "--target", "y", "--target",
                                               "Aad", "--model", "pls:components=2", "-o", model, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  return vt_calibration_load (model, NULL);
}

static const char *
write_table (const char *name, const char *text)
{
  char *path = vt_test_write (name, text, -1);
  g_test_queue_free (path);
  return path;
}

static void
test_process_tables (void)
{
  g_autoptr (VtCalibration) calibration = process_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  vt_test_watch (day, FILES (write_table ("in/mon.csv", "x,z\n1,1\n2,2\n")));
  vt_test_watch (day,
                 FILES (write_table ("in/tue.csv", "x,z\n1,1\n"), write_table ("in/wed.csv", "x,z\n1,1\n")));
  vt_test_watch (day, FILES (write_table ("in/tue.csv", "x,z\n1,1\n3,1\n")));
  assert_counts (day, 5, 5);
  g_assert_cmpstr (listed (day, 4)->sample, ==, "tue:2");

  vt_test_watch (day, FILES (write_table ("in/a.csv", "sample,x,z\nQ,1,1\n"),
                             write_table ("in/b.csv", "sample,x,z\nQ,1,1\n")));
  assert_counts (day, 7, 7);
}

static void
test_corrected_table (void)
{
  g_autoptr (VtCalibration) plain = process_calibration ();
  g_autoptr (VtReported) reported = vt_test_reported ("Aar");
  g_autoptr (VtCalibration) calibration = vt_calibration_with_reported (plain, reported, NULL);
  g_autoptr (VtDay) day = vt_test_day (calibration);
  vt_test_watch (day,
                 FILES (write_table ("in/t.csv", "sample,x,z,Mad,Mt\nA,1,1,0,10\nA,1,2,0,10\nB,2,2,0,10\n")));
  vt_test_watch (day,
                 FILES (write_table ("in/t.csv", "sample,x,z,Mad,Mt\nA,1,1,0,10\nA,1,3,0,10\nB,2,2,0,50\n")));
  assert_counts (day, 2, 4);
  vt_assert_close (value_of (listed (day, 0)), 3, 0.05);
  vt_assert_close (vt_logged_value_at (listed (day, 1)->reported, 0)->estimate.value, 6, 0.05);
}

static void
test_withdrawals_last (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  add_files (day, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  g_autoptr (GPtrArray) shown = g_ptr_array_ref (day->entries);
  g_auto (VtTestOutput) withdrawn =
      vt_test_cli ("log", day->setup.log_path, "--withdraw", "1", "--note", "Wet", NULL);
  g_assert_cmpint (withdrawn.status, ==, 0);
  vt_day_type_moisture (day, shown, (double[]){ 9 });
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_assert_true (vt_day_read_again (day, run, NULL));
  assert_counts (day, 0, 2);
}

static void
test_reading_again_after_a_restart (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) morning = vt_test_day (calibration);
  add_files (morning, FILES (vt_test_scan ("a_1.sig", 20, 0)));
  g_autoptr (VtDay) day = vt_test_day (calibration);
  g_clear_pointer (&day->setup.options.id_pattern, g_free);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_assert_true (vt_day_read_again (day, run, NULL));
  assert_counts (day, 1, 3);
  g_assert_cmpstr (listed (day, 0)->sample, ==, "a_1");
}

static gboolean
says (const VtLogEntry *entry, const char *part)
{
  GStrv reasons = vt_logged_value_at (entry->values, 0)->estimate.reasons;
  return reasons && vt_test_mentions (reasons, part);
}

static void
test_control_sample (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  g_autoptr (VtLog) log = vt_log_open (day->setup.log_path, VT_LOG_WRITE, NULL);
  g_assert_true (vt_control_assign (log, calibration, "ctrl", "ash", 25, 0.3, NULL));
  vt_test_watch (day, FILES (vt_test_scan ("ctrl_1.sig", 25, 0), vt_test_scan ("a_1.sig", 20, 1),
                             vt_test_scan ("ctrl_2.sig", 28, 100), vt_test_scan ("b_1.sig", 20, 101)));
  g_assert_nonnull (day->control_alarm);
  vt_test_watch (day, FILES (vt_test_scan ("ctrl_3.sig", 25, 200), vt_test_scan ("c_1.sig", 20, 201)));
  g_assert_null (day->control_alarm);
  g_assert_cmpuint (day->entries->len, ==, 6);
  for (guint i = 1; i < 6; i += 2)
    g_assert_cmpint (vt_log_entry_verdict (listed (day, i)) == VT_VERDICT_CHECK &&
                         says (listed (day, i), "ctrl"),
                     ==, i == 3);

  g_autoptr (VtCalibration) next = shifted_version (calibration, 0.01);
  predict_again_with (day, next);
  g_assert_cmpuint (day->entries->len, ==, 12);
  for (guint i = 7; i < 12; i += 2)
    g_assert_cmpint (says (listed (day, i), "ctrl"), ==, i == 9);
}

static void
test_control_has_no_specification (void)
{
  g_autoptr (VtCalibration) plain = vt_test_ash_calibration ();
  g_autoptr (VtReported) reported = vt_reported_new ();
  vt_reported_add (reported, (VtReportedQuantity){ "ash", .limits = { NAN, 10 } });
  g_autoptr (VtCalibration) calibration = vt_calibration_with_reported (plain, reported, NULL);
  g_autoptr (VtDay) day = vt_test_day (calibration);
  g_autoptr (VtLog) log = vt_log_open (day->setup.log_path, VT_LOG_WRITE, NULL);
  g_assert_true (vt_control_assign (log, calibration, "ctrl", "ash", 25, 0.3, NULL));
  vt_test_watch (day, FILES (vt_test_scan ("ctrl_1.sig", 25, 0), vt_test_scan ("a_1.sig", 25, 1)));
  vt_day_report_again (day);
  assert_counts (day, 2, 2);
  g_assert_cmpint (vt_log_entry_conformity (listed (day, 0)), ==, VT_CONFORMITY_NONE);
  g_assert_cmpint (vt_log_entry_conformity (listed (day, 1)), ==, VT_CONFORMITY_FAILS);
}

static void
test_control_with_no_log_to_write (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  g_autoptr (VtLog) log = vt_log_open (day->setup.log_path, VT_LOG_WRITE, NULL);
  g_assert_true (vt_control_assign (log, calibration, "ctrl", "ash", 25, 0.3, NULL));
  g_assert_no_errno (g_chmod (day->setup.log_path, 0444));
  vt_test_watch (day, FILES (vt_test_scan ("ctrl_1.sig", 28, 0)));
  vt_test_watch (day, FILES (vt_test_scan ("a_1.sig", 20, 1)));
  g_assert_nonnull (day->control_alarm);
  g_assert_true (says (listed (day, 1), "ctrl"));
}

static void
test_batch_alarm (void)
{
  g_autoptr (VtCalibration) calibration = vt_test_ash_calibration ();
  g_autoptr (VtDay) day = vt_test_day (calibration);
  vt_test_watch (day, FILES (vt_test_scan ("early_1.sig", 20, 0)));
  for (int i = 0; i < 8; i++) {
    g_autofree char *name = g_strdup_printf ("stone%d_1.sig", i);
    vt_test_watch (day, FILES (vt_test_scan (name, 95, i)));
  }
  vt_test_watch (day, FILES (vt_test_scan ("late_1.sig", 20, 9)));
  vt_assert_contains (day->batch_alarm, "unlike the training samples");
  g_assert_cmpint (vt_log_entry_verdict (listed (day, 0)), ==, VT_VERDICT_OK);
  g_assert_true (says (listed (day, 9), "Its batch"));
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/day/traces", test_traces);
  g_test_add_func ("/day/replicates-and-repeats", test_replicates_and_repeats);
  g_test_add_func ("/day/rewritten-and-moved", test_rewritten_and_moved);
  g_test_add_func ("/day/any-dealing", test_any_dealing);
  g_test_add_func ("/day/growing-table", test_growing_table);
  g_test_add_func ("/day/another-calibration", test_another_calibration);
  g_test_add_func ("/day/namesake", test_namesake_outdates_nothing);
  g_test_add_func ("/day/reading-again", test_reading_again);
  g_test_add_func ("/day/refused-files", test_refused_files);
  g_test_add_func ("/day/slowly-written", test_slowly_written);
  g_test_add_func ("/day/dp-set-file-by-file", test_dp_set_file_by_file);
  g_test_add_func ("/day/log-out-of-order", test_log_out_of_order);
  g_test_add_func ("/day/damaged-log-then-another", test_damaged_log_then_another);
  g_test_add_func ("/day/two-watches", test_two_watches_of_one_folder);
  g_test_add_func ("/day/total-moisture", test_total_moisture);
  g_test_add_func ("/day/control-sample", test_control_sample);
  g_test_add_func ("/day/control-has-no-specification", test_control_has_no_specification);
  g_test_add_func ("/day/moisture-across-versions", test_moisture_across_versions);
  g_test_add_func ("/day/control-with-no-log-to-write", test_control_with_no_log_to_write);
  g_test_add_func ("/day/copy-in-the-same-look", test_copy_in_the_same_look);
  g_test_add_func ("/day/process-tables", test_process_tables);
  g_test_add_func ("/day/corrected-table", test_corrected_table);
  g_test_add_func ("/day/withdrawals-last", test_withdrawals_last);
  g_test_add_func ("/day/reading-again-after-a-restart", test_reading_again_after_a_restart);
  g_test_add_func ("/day/batch-alarm", test_batch_alarm);
  return g_test_run ();
}
