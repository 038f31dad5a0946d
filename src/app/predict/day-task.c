#include "app/predict/day-task.h"

#include "engine/log/overview.h"

#define MOST_NOTES 4

static gboolean
do_deed (const VtDayTask *task, VtRun *run, GError **error)
{
  switch (task->deed) {
  case VT_DAY_ADD_FILES:
    return vt_day_add_files (task->day, (const char *const *) task->paths, run, error);
  case VT_DAY_ADD_WATCHED:
    return vt_day_add_watched (task->day, task->watch, task->stamps, run, error);
  case VT_DAY_READ_AGAIN:
    return vt_day_read_again (task->day, run, error);
  case VT_DAY_PREDICT_AGAIN:
    return vt_day_predict_again (task->day, task->entries, run, error);
  case VT_DAY_RECALL:
    return vt_day_recall (task->day, task->entries, error);
  case VT_DAY_REFRESH:
    vt_day_refresh (task->day);
    break;
  case VT_DAY_CLEAR:
    vt_day_clear (task->day);
    break;
  case VT_DAY_TYPE_MOISTURE:
    vt_day_type_moisture (task->day, task->entries, task->total_moisture);
    break;
  case VT_DAY_REPORT_AGAIN:
    vt_day_report_again (task->day);
    break;
  }
  return TRUE;
}

/* NULL if there are none. */
static char *
dup_lines (const GPtrArray *lines, guint most)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < MIN (lines->len, most); i++)
    g_string_append_printf (text, "%s%s", i ? "\n" : "", (const char *) lines->pdata[i]);
  if (lines->len > most) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("Not listed: %zu"), (gsize) lines->len - most);
  }
  return g_string_free (text, lines->len == 0);
}

/* What was left out comes first. */
static char *
dup_notes (const VtDay *day, const VtRun *run)
{
  g_auto (GStrv) refusals = vt_day_dup_refusals (day);
  g_auto (GStrv) warnings = vt_run_dup_warnings (run);
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  g_ptr_array_extend (lines, day->doubts, NULL, NULL);
  for (GStrv line = refusals; *line; line++)
    g_ptr_array_add (lines, *line);
  for (GStrv line = warnings; *line; line++)
    g_ptr_array_add (lines, *line);
  return dup_lines (lines, MOST_NOTES);
}

static char *
dup_tally (const GPtrArray *entries, const gboolean *outdated)
{
  gsize verdicts[VT_VERDICT_OUTSIDE + 1] = { 0 }, conformities[VT_CONFORMITY_FAILS + 1] = { 0 };
  for (guint i = 0; i < entries->len; i++) {
    if (outdated[i])
      continue;
    verdicts[vt_log_entry_verdict (entries->pdata[i])]++;
    conformities[vt_log_entry_conformity (entries->pdata[i])]++;
  }
  GString *text = g_string_new (_ ("Predictions"));
  for (VtVerdict verdict = 0; verdict <= VT_VERDICT_OUTSIDE; verdict++)
    if (verdicts[verdict] > 0)
      g_string_append_printf (text, _ (" · %s: %zu"), vt_verdict_label (verdict), verdicts[verdict]);
  for (VtConformity conformity = VT_CONFORMITY_UNDECIDED; conformity <= VT_CONFORMITY_FAILS; conformity++)
    if (conformities[conformity] > 0)
      g_string_append_printf (text, _ (" · %s: %zu"), vt_conformity_label (conformity),
                              conformities[conformity]);
  return g_string_free (text, FALSE);
}

static gboolean
all_measured_today (const GPtrArray *entries)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  for (guint i = 0; i < entries->len; i++) {
    GDateTime *time = ((const VtLogEntry *) entries->pdata[i])->measured;
    if (g_date_time_get_day_of_year (time) != g_date_time_get_day_of_year (now) ||
        g_date_time_get_year (time) != g_date_time_get_year (now))
      return FALSE;
  }
  return TRUE;
}

static VtOverviewFlags
choose_columns (const VtDay *day, const VtDaySetup *setup)
{
  VtOverviewFlags flags = VT_OVERVIEW_MEASURED;
  if (!all_measured_today (day->entries))
    flags |= VT_OVERVIEW_DATES;
  if (setup->conversion.basis == VT_BASIS_AS_RECEIVED ||
      vt_calibration_needs_total_moisture (setup->calibration))
    flags |= VT_OVERVIEW_TOTAL_MOISTURE;
  return flags;
}

static VtDayScreen *
screen_new (const VtDay *day, VtRun *run)
{
  VtDayScreen *screen = g_new0 (VtDayScreen, 1);
  screen->entries = vt_log_entries_copy (day->entries);
  screen->foreign = vt_day_dup_foreign (day);
  screen->outdated = vt_day_dup_outdated (day);
  screen->calibration_hash = g_strdup (day->giver.hash);
  screen->moisture_column = G_MAXUINT;
  if (day->entries->len > 0)
    screen->table =
        vt_log_overview (day->entries, choose_columns (day, &day->setup), &screen->moisture_column);
  screen->tally = dup_tally (day->entries, screen->outdated);
  screen->unlogged = day->unlogged->len;
  screen->log_fault = day->log_fault ? g_strdup (day->log_fault->message) : NULL;
  screen->batch_alarm = g_strdup (day->batch_alarm);
  screen->control_alarm = g_strdup (day->control_alarm);
  screen->notes = dup_notes (day, run);
  screen->remarks = dup_lines (day->remarks, G_MAXUINT);
  screen->remedy = day->remedy;
  return screen;
}

void
vt_day_screen_free (VtDayScreen *screen)
{
  if (!screen)
    return;
  g_ptr_array_unref (screen->entries);
  g_ptr_array_unref (screen->foreign);
  g_free (screen->outdated);
  vt_table_unref (screen->table);
  g_free (screen->calibration_hash);
  g_free (screen->tally);
  g_free (screen->log_fault);
  g_free (screen->batch_alarm);
  g_free (screen->control_alarm);
  g_free (screen->notes);
  g_free (screen->remarks);
  g_free (screen);
}

gboolean
vt_day_task_run (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  VtDayTask *task = data;
  vt_day_set_up (task->day, &task->setup);
  gboolean ok = do_deed (task, run, error);
  task->screen = screen_new (task->day, run);
  return ok;
}

void
vt_day_task_free (gpointer data)
{
  VtDayTask *task = data;
  g_strfreev (task->paths);
  g_clear_pointer (&task->stamps, g_array_unref);
  g_clear_pointer (&task->entries, g_ptr_array_unref);
  g_free (task->total_moisture);
  g_free (task->watch);
  vt_day_unref (task->day);
  vt_day_setup_clear (&task->setup);
  vt_day_screen_free (task->screen);
  g_free (task);
}
