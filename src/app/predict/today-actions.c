/* What the technician does to listed results. */
#include <math.h>

#include "app/compat.h"
#include "app/predict/certificate-dialog.h"
#include "app/predict/control-dialog.h"
#include "app/predict/today.h"
#include "app/predict/withdraw-dialog.h"
#include "app/widgets/rows.h"

void
vt_predict_view_add_files (VtPredictView *self, const char *const *paths)
{
  vt_today_queue (self, (VtDayTask){ VT_DAY_ADD_FILES, .paths = g_strdupv ((GStrv) paths) });
}

void
vt_predict_view_clear (VtPredictView *self)
{
  if (self->watch)
    vt_window_toast (vt_window_of (self), _ ("The folder is no longer watched"));
  vt_predict_view_watch (self, NULL);
  vt_today_drop_tasks (self, VT_DAY_ADD_FILES);
  vt_today_queue (self, (VtDayTask){ VT_DAY_CLEAR });
}

void
vt_predict_view_refresh (VtPredictView *self)
{
  vt_today_queue (self, (VtDayTask){ VT_DAY_REFRESH });
}

void
vt_predict_view_recall (VtPredictView *self, GPtrArray *entries)
{
  vt_today_queue (self, (VtDayTask){ VT_DAY_RECALL, .entries = g_ptr_array_ref (entries) });
}

/* With none selected: those of the calibration in use, or else all. */
void
vt_predict_view_certificate (VtPredictView *self)
{
  if (!vt_predict_view_has_results (self)) {
    vt_window_toast (vt_window_of (self), _ ("There are no results to certify yet"));
    return;
  }
  GPtrArray *all = self->screen->entries;
  g_autoptr (GPtrArray) chosen = vt_today_dup_selected (self);
  if (chosen->len > 0) {
    vt_certificate_export (self, chosen);
    return;
  }
  for (guint i = 0; i < all->len; i++)
    if (g_str_equal (((const VtLogEntry *) all->pdata[i])->calibration_hash, self->screen->calibration_hash))
      g_ptr_array_add (chosen, vt_log_entry_ref (all->pdata[i]));
  vt_certificate_export_all (self, chosen->len > 0 ? chosen : all);
}

gboolean
vt_predict_view_has_results (VtPredictView *self)
{
  return self->screen && self->screen->entries->len > 0;
}

/* An empty cell is NaN. */
static gboolean
parse_moisture (const char *text, double *moisture)
{
  g_autofree char *number = g_strstrip (g_strdelimit (g_strdup (text), "%", ' '));
  *moisture = NAN;
  return !*number || (vt_typed_number_parse (number, moisture) && *moisture >= 0 && *moisture < 100);
}

void
vt_today_type_moisture (VtPredictView *self, const GArray *edits)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  g_autofree double *moisture = g_new (double, edits->len + 1);
  for (guint i = 0; i < edits->len; i++) {
    const VtCellEdit *edit = &g_array_index (edits, VtCellEdit, i);
    if (!parse_moisture (edit->text, &moisture[i])) {
      vt_window_toast (vt_window_of (self), _ ("“%s” is no total moisture. Type a percentage under 100"),
                       edit->text);
      vt_today_reveal_soon (self, edit->row);
      return;
    }
    const VtLogEntry *entry = self->screen->entries->pdata[edit->row];
    if (!g_str_equal (entry->calibration_hash, self->screen->calibration_hash)) {
      vt_window_toast (
          vt_window_of (self),
          _ ("That result of “%s” is from another calibration. Choose that one, or press Predict Again"),
          entry->sample);
      return;
    }
    g_ptr_array_add (entries, vt_log_entry_ref (entry));
  }
  vt_today_queue (self, (VtDayTask){ VT_DAY_TYPE_MOISTURE, .entries = g_steal_pointer (&entries),
                                     .total_moisture = g_steal_pointer (&moisture) });
}

static void
log_changed (gpointer self)
{
  vt_predict_view_refresh (self);
}

/* Left standing, they would take the place of the withdrawn ones. */
static void
add_outdated_twins (const VtDayScreen *screen, GPtrArray *selected)
{
  g_autoptr (GHashTable) measurements = vt_measurement_set_new ();
  for (guint i = 0; i < selected->len; i++)
    if (g_str_equal (((const VtLogEntry *) selected->pdata[i])->calibration_hash, screen->calibration_hash))
      g_hash_table_add (measurements, selected->pdata[i]);
  for (guint i = 0; i < screen->entries->len; i++) {
    const VtLogEntry *entry = screen->entries->pdata[i];
    if (screen->outdated[i] && g_hash_table_contains (measurements, entry) &&
        !g_ptr_array_find (selected, entry, NULL))
      g_ptr_array_add (selected, vt_log_entry_ref (entry));
  }
}

static void
withdraw (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GPtrArray) selected = vt_today_dup_selected (VT_PREDICT_VIEW (widget));
  if (selected->len == 0)
    return;
  add_outdated_twins (VT_PREDICT_VIEW (widget)->screen, selected);
  vt_withdraw_dialog_show (widget, selected, log_changed);
}

static void
use_as_control (GtkWidget *widget, const char *name, GVariant *parameter)
{
  VtPredictView *self = VT_PREDICT_VIEW (widget);
  g_autoptr (GPtrArray) selected = vt_today_dup_selected (self);
  if (selected->len == 1)
    vt_control_dialog_show (self, self->calibration, ((const VtLogEntry *) selected->pdata[0])->sample,
                            log_changed);
}

static void
predict_again (GtkWidget *widget, const char *name, GVariant *parameter)
{
  VtPredictView *self = VT_PREDICT_VIEW (widget);
  if (self->screen)
    vt_today_queue (self,
                    (VtDayTask){ VT_DAY_PREDICT_AGAIN, .entries = g_ptr_array_ref (self->screen->foreign) });
}

void
vt_today_install_actions (GtkWidgetClass *class)
{
  gtk_widget_class_install_action (class, "today.withdraw", NULL, withdraw);
  gtk_widget_class_install_action (class, "today.control", NULL, use_as_control);
  gtk_widget_class_install_action (class, "today.predict-again", NULL, predict_again);
}
