/* Showing the day's results: the table, what needs action, and the selected sample. */
#include "app/predict/today.h"
#include "app/widgets/rows.h"
#include "engine/log/overview.h"

#define MOST_URGENT 3
#define REASON_LINES 2
#define LAYOUT_MS 120

GPtrArray *
vt_today_dup_selected (VtPredictView *self)
{
  g_autoptr (GArray) rows = vt_table_view_dup_selected (self->table);
  GPtrArray *entries = vt_log_entries_new ();
  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (entries,
                     vt_log_entry_ref (self->screen->entries->pdata[g_array_index (rows, guint, i)]));
  return entries;
}

static char *
dup_trace (const VtLogEntry *entry)
{
  g_autofree char *measured = g_date_time_format (entry->measured, "%F %R");
  GString *text = g_string_new (NULL);
  g_string_append_printf (
      text, g_dngettext (GETTEXT_PACKAGE, "%zu scan, measured %s", "%zu scans, measured %s", entry->n_scans),
      entry->n_scans, measured);
  g_string_append_c (text, '\n');
  if (entry->id)
    g_string_append_printf (text, _ ("Result %s in the log"), VT_EXACT ((double) entry->id));
  else
    g_string_append (text, _ ("Not in the log yet"));
  return g_string_free (text, FALSE);
}

static void
show_sample (VtPredictView *self, const VtLogEntry *entry)
{
  g_autofree char *title = g_strdup_printf (_ ("Sample %s"), entry->sample);
  g_autofree char *trace = dup_trace (entry);
  vt_group_set_text (self->sample_group, title, NULL);
  vt_estimate_rows_show (self->estimates, vt_log_entry_given (entry));
  gtk_label_set_text (self->trace_label, trace);
}

void
vt_today_show_selection (VtPredictView *self)
{
  g_autoptr (GPtrArray) selected = vt_today_dup_selected (self);
  VtWindow *window = vt_window_of (self);
  gboolean has_study = window && vt_document_get_dataset (vt_window_get_document (window));
  gtk_widget_set_visible (self->mark_button, selected->len > 0 && has_study);
  gtk_widget_set_visible (GTK_WIDGET (self->sample_group), selected->len == 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "today.withdraw",
                                 selected->len > 0 && !self->screen->log_fault);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "today.control", selected->len == 1);
  if (selected->len == 1)
    show_sample (self, selected->pdata[0]);
  vt_today_plot_selection (self);
}

static void
select_urgent (GtkWidget *row, VtPredictView *self)
{
  guint index = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (row), "row"));
  vt_table_view_select (self->table, &index, 1);
  vt_today_show_selection (self);
}

static void
add_urgent_row (VtPredictView *self, guint index)
{
  const VtLogEntry *entry = self->screen->entries->pdata[index];
  g_autofree char *findings = vt_log_entry_dup_findings (entry);
  GtkWidget *row = vt_row_new (entry->sample, findings);
  GtkWidget *badge = vt_urgency_badge_new (vt_log_entry_verdict (entry), vt_log_entry_conformity (entry));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), badge);
  g_object_set (row, "activatable", TRUE, "subtitle-lines", REASON_LINES, NULL);
  g_object_set_data (G_OBJECT (row), "row", GUINT_TO_POINTER (index));
  g_signal_connect (row, "activated", G_CALLBACK (select_urgent), self);
  gtk_list_box_append (self->urgent_list, row);
}

/* The worst first, and of those the latest. */
static void
show_urgent (VtPredictView *self)
{
  const GPtrArray *entries = self->screen->entries;
  gsize count = 0;
  vt_list_clear (self->urgent_list);
  for (VtVerdict urgency = VT_VERDICT_OUTSIDE; urgency > VT_VERDICT_OK; urgency--) {
    for (guint i = entries->len; i-- > 0;) {
      if (self->screen->outdated[i] || vt_log_entry_urgency (entries->pdata[i]) != urgency)
        continue;
      vt_table_view_tint_row (self->table, i, urgency == VT_VERDICT_OUTSIDE ? VT_ROW_FAULT : VT_ROW_CAUTION);
      if (count++ < MOST_URGENT)
        add_urgent_row (self, i);
    }
  }
  g_autofree char *title = g_strdup_printf (_ ("Needs Action: %zu"), count);
  vt_group_set_text (self->urgent_group, title,
                     count > MOST_URGENT ? _ ("The others are tinted in the table.") : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->urgent_group), count > 0);
}

static void
dim_outdated (VtPredictView *self)
{
  for (guint i = 0; i < self->screen->entries->len; i++)
    if (self->screen->outdated[i])
      vt_table_view_tint_row (self->table, i, VT_ROW_DIMMED);
}

static void
show_foreign (VtPredictView *self)
{
  gsize count = self->screen->foreign->len;
  g_autofree char *text = g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE, "%zu result is from another calibration or version, and stays as it was given.",
          "%zu results are from another calibration or version, and stay as they were given.", count),
      count);
  vt_group_set_text (self->foreign_group, NULL, text);
  gtk_widget_set_visible (GTK_WIDGET (self->foreign_group), count > 0);
}

static void
show_log_fault (VtPredictView *self)
{
  const VtDayScreen *screen = self->screen;
  if (!screen->log_fault) {
    vt_banner_hide (self->log_banner);
    return;
  }
  g_autofree char *waiting =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%zu Result Is Not in the Log",
                                    "%zu Results Are Not in the Log", screen->unlogged),
                       screen->unlogged);
  g_autofree char *message = g_strconcat (screen->log_fault, "\n",
                                          _ ("Results stay on this screen, and are logged as soon as that is "
                                             "mended. Another log can be chosen under Log."),
                                          NULL);
  vt_banner_show (self->log_banner, VT_NOTICE_ERROR,
                  screen->unlogged ? waiting : _ ("The Log Cannot Be Written"), message);
}

/* Notes that the user has closed stay closed until they change. */
static void
show_banners (VtPredictView *self, const VtDayScreen *last)
{
  const VtDayScreen *screen = self->screen;
  show_log_fault (self);
  gboolean both = screen->control_alarm && screen->batch_alarm;
  g_autofree char *alarms =
      both ? g_strconcat (screen->control_alarm, "\n", screen->batch_alarm, NULL) : NULL;
  const char *either = screen->control_alarm ? screen->control_alarm : screen->batch_alarm;
  vt_banner_show (self->alarm_banner, screen->control_alarm ? VT_NOTICE_ERROR : VT_NOTICE_WARNING, NULL,
                  both ? alarms : either);
  if (screen->notes && last && g_strcmp0 (last->notes, screen->notes) == 0)
    return;
  vt_banner_show (vt_page_layout_get_banner (self->layout), VT_NOTICE_WARNING, NULL, screen->notes);
  vt_banner_offer (vt_page_layout_get_banner (self->layout), screen->remedy);
}

/* An array of guint: the rows of the entries that are among `others`, or of those that are not. A correction
 * counts as the entry that it corrects. */
static GArray *
find_rows (const GPtrArray *entries, const GPtrArray *others, gboolean among)
{
  g_autoptr (GHashTable) by_scans = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) same = g_hash_table_new (NULL, NULL);
  for (guint i = 0; others && i < others->len; i++) {
    const VtLogEntry *other = others->pdata[i];
    g_hash_table_insert (by_scans, other->scans, other->calibration_hash);
    g_hash_table_add (same, (gpointer) other);
  }
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < entries->len; i++) {
    const VtLogEntry *entry = entries->pdata[i];
    gboolean is_among =
        g_hash_table_contains (same, entry) ||
        g_strcmp0 (g_hash_table_lookup (by_scans, entry->scans), entry->calibration_hash) == 0;
    if (is_among == among)
      g_array_append_val (rows, i);
  }
  return rows;
}

static void
reveal (gpointer data)
{
  VtPredictView *self = data;
  self->reveal_timer = 0;
  if (!vt_table_view_is_typing (self->table))
    vt_table_view_reveal (self->table, self->revealed_row);
}

void
vt_today_reveal_soon (VtPredictView *self, guint row)
{
  self->revealed_row = row;
  g_clear_handle_id (&self->reveal_timer, g_source_remove);
  self->reveal_timer = g_timeout_add_once (LAYOUT_MS, reveal, self);
}

/* Where Predict Again has just outdated a selected result, the new one is selected in its place. Tells
 * whether there was any such. */
static gboolean
move_to_successors (const VtDayScreen *screen, GArray *selected, const GArray *fresh)
{
  g_autoptr (GHashTable) outdated = vt_measurement_set_new ();
  for (guint i = 0; i < selected->len; i++)
    if (screen->outdated[g_array_index (selected, guint, i)])
      g_hash_table_add (outdated, screen->entries->pdata[g_array_index (selected, guint, i)]);
  g_autoptr (GArray) successors = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < fresh->len; i++)
    if (g_hash_table_contains (outdated, screen->entries->pdata[g_array_index (fresh, guint, i)]))
      g_array_append_val (successors, g_array_index (fresh, guint, i));
  if (successors->len == 0)
    return FALSE;
  for (guint i = selected->len; i-- > 0;)
    if (screen->outdated[g_array_index (selected, guint, i)])
      g_array_remove_index (selected, i);
  g_array_append_vals (selected, successors->data, successors->len);
  return TRUE;
}

/* A lone new result is what the technician has just measured. It must not draw the cursor away from someone
 * who types down a column. */
static void
select_rows (VtPredictView *self, const VtDayScreen *last, const GPtrArray *selected)
{
  g_autoptr (GArray) fresh = find_rows (self->screen->entries, last ? last->entries : NULL, FALSE);
  g_autoptr (GArray) kept = find_rows (self->screen->entries, selected, TRUE);
  gboolean moved = move_to_successors (self->screen, kept, fresh);
  gboolean follows = fresh->len > 0 && !vt_table_view_awaits_typing (self->table);
  const GArray *rows = follows && fresh->len == 1 ? fresh : kept;
  vt_table_view_select (self->table, (const guint *) rows->data, rows->len);
  if (moved)
    vt_today_reveal_soon (self, g_array_index (kept, guint, kept->len - 1));
  else if (follows && (rows == fresh || kept->len == 0))
    vt_today_reveal_soon (self, g_array_index (fresh, guint, fresh->len - 1));
}

void
vt_today_show (VtPredictView *self, VtDayScreen *screen)
{
  g_autoptr (GPtrArray) selected = vt_today_dup_selected (self);
  VtDayScreen *last = self->screen;
  self->screen = screen;
  vt_table_view_set_editable_column (self->table, screen->moisture_column);
  vt_table_view_set_table (self->table, screen->table);
  g_object_set (self->table, "title", screen->tally, NULL);
  select_rows (self, last, selected);
  show_urgent (self);
  dim_outdated (self);
  show_foreign (self);
  show_banners (self, last);
  vt_conversion_rows_show_remarks (self->conversion, screen->remarks);
  gboolean any = screen->entries->len > 0;
  gtk_widget_set_visible (self->watch_button, !any && !self->watch);
  gtk_widget_set_visible (self->check_button, any);
  gtk_widget_set_visible (self->certificate_button, any);
  gtk_widget_set_visible (GTK_WIDGET (self->scores_button), any);
  gtk_widget_set_visible (self->clear_button, any || screen->notes);
  vt_day_screen_free (last);
  vt_today_update_batch (self);
  vt_today_show_selection (self);
}
