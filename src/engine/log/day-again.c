/* Giving a day's listed results anew: with a typed moisture, in other quantities, or by another calibration.
 */
#include <math.h>

#include "engine/calibration/history.h"
#include "engine/log/controls.h"
#include "engine/log/day-private.h"

/* The entry as it is listed now, which a later one of the same scans may have replaced; NULL if it is gone.
 */
static const VtLogEntry *
find_listed (const VtDay *day, const VtLogEntry *entry)
{
  for (guint i = day->entries->len; i-- > 0;) {
    const VtLogEntry *listed = day->entries->pdata[i];
    gboolean is_same =
        listed->scans == entry->scans && g_str_equal (listed->calibration_hash, entry->calibration_hash);
    if (is_same || (entry->id && listed->replaces == entry->id))
      return listed;
  }
  return NULL;
}

static void
report_anew (VtDay *day, const VtLogEntry *old, double total_moisture, const char *note, GArray *changes)
{
  VtLogEntry *entry = vt_log_entry_follow (old, note);
  entry->total_moisture = total_moisture;
  vt_day_report (day, entry);
  vt_day_changes_add (changes, entry, old);
}

/* Only those that come out otherwise than before. */
static void
commit_reported_anew (VtDay *day, VtLog *log, GArray *changes)
{
  g_autoptr (GPtrArray) controls =
      log && changes->len > 0 ? vt_controls_load (log, day->giver.calibration, NULL) : NULL;
  for (guint i = changes->len; i-- > 0;) {
    const VtDayChange *change = &g_array_index (changes, VtDayChange, i);
    if (controls)
      vt_controls_exempt (controls, change->entry);
    if (vt_log_entries_agree (change->entry, change->old))
      g_array_remove_index (changes, i);
  }
  vt_day_commit (day, log, changes, FALSE);
}

/* One that waits for the log is later than any that is in it. */
static gboolean
is_later (const VtLogEntry *entry, const VtLogEntry *other)
{
  return !entry->id || (other->id && entry->id > other->id);
}

/* The set of each measurement's latest entry. */
static GHashTable *
list_latest (const VtDay *day)
{
  GHashTable *latest = vt_measurement_set_new ();
  for (guint i = 0; i < day->entries->len; i++) {
    VtLogEntry *entry = day->entries->pdata[i];
    const VtLogEntry *known = g_hash_table_lookup (latest, entry);
    if (!known || is_later (entry, known))
      g_hash_table_add (latest, entry);
  }
  return latest;
}

/* A total moisture belongs to the measurement, whichever calibration was in use when it was typed. */
static void
follow_typed_moisture (VtDay *day, GArray *changes)
{
  g_autoptr (GHashTable) latest = list_latest (day);
  for (guint i = 0; i < day->entries->len; i++) {
    const VtLogEntry *old = day->entries->pdata[i];
    const VtLogEntry *last = g_hash_table_lookup (latest, old);
    double typed = last ? last->total_moisture : NAN;
    if (vt_giver_gave (&day->giver, old) && !isnan (typed) && typed != old->total_moisture)
      report_anew (day, old, typed, _ ("Total moisture typed"), changes);
  }
}

void
vt_day_refresh (VtDay *day)
{
  g_autoptr (VtLog) log = vt_day_catch_up (day);
  g_autoptr (GArray) changes = vt_day_changes_new ();
  follow_typed_moisture (day, changes);
  commit_reported_anew (day, log, changes);
}

void
vt_day_type_moisture (VtDay *day, const GPtrArray *entries, const double *total_moisture)
{
  g_autoptr (VtLog) log = vt_day_catch_up (day);
  g_autoptr (GArray) changes = vt_day_changes_new ();
  vt_day_forget_remarks (day);
  for (guint i = 0; i < entries->len; i++) {
    const VtLogEntry *old = find_listed (day, entries->pdata[i]);
    if (old && vt_giver_gave (&day->giver, old))
      report_anew (day, old, total_moisture[i], _ ("Total moisture typed"), changes);
  }
  commit_reported_anew (day, log, changes);
}

void
vt_day_report_again (VtDay *day)
{
  g_autoptr (VtLog) log = vt_day_catch_up (day);
  g_autoptr (GArray) changes = vt_day_changes_new ();
  vt_day_forget_remarks (day);
  for (guint i = 0; i < day->entries->len; i++) {
    const VtLogEntry *old = day->entries->pdata[i];
    if (vt_giver_gave (&day->giver, old))
      report_anew (day, old, old->total_moisture, _ ("Reported in other quantities"), changes);
  }
  commit_reported_anew (day, log, changes);
}

/* The measurements that have a result from the calibration in use. */
static GHashTable *
list_given (const VtDay *day)
{
  GHashTable *given = vt_measurement_set_new ();
  for (guint i = 0; i < day->entries->len; i++)
    if (vt_giver_gave (&day->giver, day->entries->pdata[i]))
      g_hash_table_add (given, day->entries->pdata[i]);
  return given;
}

GPtrArray *
vt_day_dup_foreign (const VtDay *day)
{
  g_autoptr (GHashTable) done = list_given (day), latest = list_latest (day);
  GPtrArray *foreign = vt_log_entries_new ();
  for (guint i = 0; i < day->entries->len; i++) {
    VtLogEntry *entry = day->entries->pdata[i];
    if (!g_hash_table_contains (done, entry) && g_hash_table_lookup (latest, entry) == entry)
      g_ptr_array_add (foreign, vt_log_entry_ref (entry));
  }
  return foreign;
}

gboolean *
vt_day_dup_outdated (const VtDay *day)
{
  g_autoptr (GHashTable) done = list_given (day);
  gboolean *outdated = g_new (gboolean, day->entries->len);
  for (guint i = 0; i < day->entries->len; i++) {
    const VtLogEntry *entry = day->entries->pdata[i];
    outdated[i] = g_hash_table_contains (done, entry) && g_str_equal (entry->calibration, day->giver.name) &&
                  entry->version != vt_calibration_version (day->giver.calibration);
  }
  return outdated;
}

gboolean
vt_day_predict_again (VtDay *day, const GPtrArray *entries, VtRun *run, GError **error)
{
  g_autoptr (GHashTable) asked = vt_measurement_set_new ();
  for (guint i = 0; i < entries->len; i++)
    g_hash_table_add (asked, entries->pdata[i]);
  g_autoptr (GPtrArray) foreign = vt_day_dup_foreign (day);
  g_autoptr (GArray) measurements = vt_measurements_new ();
  for (guint i = 0; i < foreign->len; i++) {
    const VtLogEntry *entry = foreign->pdata[i];
    if (g_hash_table_contains (asked, entry))
      g_array_append_val (measurements,
                          ((VtMeasurement){ vt_dataset_ref (entry->scans), g_strdup (entry->part),
                                            vt_log_entry_ref (entry) }));
  }
  g_autoptr (VtLog) log = vt_day_open_log (day);
  g_autoptr (GArray) changes = vt_day_changes_new ();
  if (!vt_day_predict (day, log, measurements, NULL, changes, run, error))
    return FALSE;
  vt_day_commit (day, log, changes, FALSE);
  return TRUE;
}
