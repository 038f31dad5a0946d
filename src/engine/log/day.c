/* A day's list, kept in step with the log. */
#include "engine/log/day-private.h"

/* A result this recent stays listed past midnight. */
#define NIGHT_SHIFT_HOURS 8

void
vt_day_setup_clear (VtDaySetup *setup)
{
  g_clear_pointer (&setup->calibration, vt_calibration_unref);
  vt_import_options_clear (&setup->options);
  g_clear_pointer (&setup->log_path, g_free);
}

static GDateTime *
last_midnight (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  int year, month, day;
  g_date_time_get_ymd (now, &year, &month, &day);
  return g_date_time_new_local (year, month, day, 0, 0, 0);
}

VtDay *
vt_day_new (void)
{
  VtDay *day = g_atomic_rc_box_new0 (VtDay);
  day->entries = vt_log_entries_new ();
  day->unlogged = vt_log_entries_new ();
  day->remarks = g_ptr_array_new_with_free_func (g_free);
  day->doubts = g_ptr_array_new_with_free_func (g_free);
  day->files = vt_day_files_new ();
  day->since = last_midnight ();
  return day;
}

VtDay *
vt_day_ref (VtDay *day)
{
  return g_atomic_rc_box_acquire (day);
}

static void
clear_day (gpointer data)
{
  VtDay *day = data;
  g_ptr_array_unref (day->entries);
  g_ptr_array_unref (day->unlogged);
  g_clear_error (&day->log_fault);
  g_free (day->batch_alarm);
  g_free (day->control_alarm);
  g_ptr_array_unref (day->remarks);
  g_ptr_array_unref (day->doubts);
  vt_day_files_free (day->files);
  vt_day_setup_clear (&day->setup);
  vt_giver_clear (&day->giver);
  g_date_time_unref (day->since);
}

void
vt_day_unref (VtDay *day)
{
  if (day)
    g_atomic_rc_box_release_full (day, clear_day);
}

typedef gboolean (*KeepFunc) (const VtLogEntry *entry, gpointer data);

/* What is not logged always stays. */
static void
keep_listed (VtDay *day, KeepFunc keeps, gpointer data)
{
  g_autoptr (GPtrArray) old = day->entries;
  day->entries = vt_log_entries_new ();
  for (guint i = 0; i < old->len; i++) {
    const VtLogEntry *entry = old->pdata[i];
    if (!entry->id || (keeps && keeps (entry, data)))
      g_ptr_array_add (day->entries, vt_log_entry_ref (entry));
  }
}

/* The numbers of one log mean nothing in another, so only what waits goes along, as new results. */
static void
leave_log (VtDay *day)
{
  keep_listed (day, NULL, NULL);
  day->last_seen = 0;
  g_ptr_array_set_size (day->unlogged, 0);
  for (guint i = 0; i < day->entries->len; i++) {
    g_autoptr (VtLogEntry) old = day->entries->pdata[i];
    VtLogEntry *entry = vt_log_entry_copy (old);
    entry->replaces = 0;
    entry->measurement = 0;
    day->entries->pdata[i] = entry;
    g_ptr_array_add (day->unlogged, vt_log_entry_ref (entry));
  }
}

static gboolean
is_given_since (const VtLogEntry *entry, gpointer time)
{
  return g_date_time_compare (entry->time, time) >= 0;
}

static void
turn_to_new_day (VtDay *day)
{
  g_autoptr (GDateTime) midnight = last_midnight ();
  if (g_date_time_compare (midnight, day->since) <= 0)
    return;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) shift = g_date_time_add_hours (now, -NIGHT_SHIFT_HOURS);
  keep_listed (day, is_given_since, shift);
  vt_day_files_forget (day->files);
  g_date_time_unref (day->since);
  day->since = g_steal_pointer (&midnight);
}

void
vt_day_set_up (VtDay *day, VtDaySetup *setup)
{
  if (day->setup.log_path && !g_str_equal (day->setup.log_path, setup->log_path))
    leave_log (day);
  if (setup->calibration != day->giver.calibration) {
    vt_giver_clear (&day->giver);
    day->giver = vt_giver_of (setup->calibration);
    vt_day_forget_remarks (day);
    day->last_seen = 0;
  }
  vt_day_setup_clear (&day->setup);
  day->setup = *setup;
  *setup = (VtDaySetup){ 0 };
  turn_to_new_day (day);
}

static GHashTable *
ids_of (const GPtrArray *entries)
{
  GHashTable *ids = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (guint i = 0; i < entries->len; i++)
    g_hash_table_add (ids, &((VtLogEntry *) entries->pdata[i])->id);
  return ids;
}

/* A correction keeps the place of its scans, as it does on the screen. */
static int
compare_measurements (gconstpointer first, gconstpointer second)
{
  const VtLogEntry *a = *(VtLogEntry *const *) first, *b = *(VtLogEntry *const *) second;
  return (a->measurement > b->measurement) - (a->measurement < b->measurement);
}

/* An entry that a waiting one replaces still stands in the log, and must not come back. */
static gboolean
list_from_log (VtDay *day, VtLog *log, const GPtrArray *found, GError **error)
{
  g_autoptr (GHashTable) listed = ids_of (day->entries);
  for (guint i = 0; i < day->unlogged->len; i++)
    g_hash_table_add (listed, &((VtLogEntry *) day->unlogged->pdata[i])->replaces);
  g_autoptr (GPtrArray) loaded = vt_log_entries_new ();
  for (guint i = 0; i < found->len; i++) {
    const VtLogEntry *entry = found->pdata[i];
    if (!vt_log_entry_stands (entry) || g_hash_table_contains (listed, &entry->id))
      continue;
    VtLogEntry *copy = vt_log_entry_copy (entry);
    g_ptr_array_add (loaded, copy);
    if (!vt_log_load_scans (log, copy, error))
      return FALSE;
  }
  g_ptr_array_sort (loaded, compare_measurements);
  g_ptr_array_extend_and_steal (day->entries, g_steal_pointer (&loaded));
  return TRUE;
}

static gboolean
is_not_replaced (const VtLogEntry *entry, gpointer replaced)
{
  return !g_hash_table_contains (replaced, &entry->id);
}

static gboolean
catch_up (VtDay *day, VtLog *log, GError **error)
{
  g_autoptr (GPtrArray) recent =
      vt_log_find (log, &(VtLogQuery){ .since = day->since, .after = day->last_seen }, error);
  if (!recent)
    return FALSE;
  g_autoptr (GHashTable) replaced = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  for (guint i = 0; i < recent->len; i++) {
    VtLogEntry *entry = recent->pdata[i];
    g_hash_table_add (replaced, &entry->replaces);
    if (g_str_equal (entry->calibration, day->giver.name))
      g_ptr_array_add (own, entry);
  }
  keep_listed (day, is_not_replaced, replaced);
  if (!list_from_log (day, log, own, error))
    return FALSE;
  if (recent->len > 0)
    day->last_seen = ((const VtLogEntry *) recent->pdata[recent->len - 1])->id;
  return TRUE;
}

VtLog *
vt_day_catch_up (VtDay *day)
{
  VtLog *log = vt_day_open_log (day);
  g_autoptr (GError) error = NULL;
  if (log && !catch_up (day, log, &error) && !day->log_fault)
    day->log_fault = g_steal_pointer (&error);
  return log;
}

gboolean
vt_day_recall (VtDay *day, const GPtrArray *entries, GError **error)
{
  g_autoptr (VtLog) log = vt_log_open (day->setup.log_path, VT_LOG_READ, error);
  if (!log || !list_from_log (day, log, entries, error))
    return FALSE;
  vt_day_update_alarms (day, log);
  return TRUE;
}

void
vt_day_clear (VtDay *day)
{
  keep_listed (day, NULL, NULL);
  vt_day_files_forget (day->files);
  vt_day_forget_remarks (day);
  g_clear_pointer (&day->batch_alarm, g_free);
  g_date_time_unref (day->since);
  day->since = g_date_time_new_now_local ();
}
