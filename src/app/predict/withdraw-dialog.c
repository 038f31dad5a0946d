#include "app/predict/withdraw-dialog.h"

#include "app/lab-settings.h"
#include "app/widgets/dialog.h"
#include "engine/log/withdrawal.h"

/* What was selected when the question was put: the list may change under the dialog. */
typedef struct {
  gpointer parent; /* its window outlives the dialog and the job */
  void (*done) (gpointer parent);
  GtkEditable *field;
  char *path, *reason;
  GPtrArray *entries; /* VtLogEntry */
} Withdrawal;

static void
clear_withdrawal (gpointer data)
{
  Withdrawal *withdrawal = data;
  g_free (withdrawal->path);
  g_free (withdrawal->reason);
  g_ptr_array_unref (withdrawal->entries);
}

static void
release_withdrawal (gpointer withdrawal)
{
  g_rc_box_release_full (withdrawal, clear_withdrawal);
}

static gboolean
write_withdrawal (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  const Withdrawal *withdrawal = data;
  g_autoptr (GPtrArray) added =
      vt_log_withdraw_entries (withdrawal->path, withdrawal->entries, withdrawal->reason, error);
  return added != NULL;
}

static void
on_written (gpointer window, gpointer data, const GError *error)
{
  const Withdrawal *withdrawal = data;
  guint count = withdrawal->entries->len;
  if (error)
    vt_window_show_error (window, _ ("Nothing Was Withdrawn"), error->message);
  else
    vt_window_toast (
        window, g_dngettext (GETTEXT_PACKAGE, "%u result withdrawn", "%u results withdrawn", count), count);
  withdrawal->done (withdrawal->parent);
}

static void
on_accept (VtDialog *dialog, Withdrawal *withdrawal)
{
  static const VtJobKind kind = { write_withdrawal, on_written, release_withdrawal, VT_JOB_MUST_FINISH };
  g_autoptr (GError) error = NULL;
  if (!vt_log_check_reason (gtk_editable_get_text (withdrawal->field), &error)) {
    vt_dialog_set_error (dialog, error->message);
    return;
  }
  withdrawal->reason = g_strdup (gtk_editable_get_text (withdrawal->field));
  vt_window_start_job (vt_window_of (withdrawal->parent), _ ("Withdrawing"), &kind,
                       g_rc_box_acquire (withdrawal));
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static char *
dup_warning (const GPtrArray *entries)
{
  const VtLogEntry *first = entries->pdata[0];
  if (entries->len == 1)
    return g_strdup_printf (
        _ ("The result of “%s” stays in the log, marked as withdrawn with your name and your "
           "reason. This cannot be undone."),
        first->sample);
  return g_strdup_printf (_ ("These %u results stay in the log, marked as withdrawn with your name and your "
                             "reason. This cannot be undone."),
                          entries->len);
}

static GtkWidget *
body_new (const GPtrArray *entries, GtkWidget *field)
{
  g_autofree char *warning = dup_warning (entries);
  GtkWidget *body =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin-top", 18,
                    "margin-bottom", 18, "margin-start", 18, "margin-end", 18, NULL);
  gtk_box_append (GTK_BOX (body),
                  g_object_new (GTK_TYPE_LABEL, "label", warning, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 50, NULL));
  gtk_box_append (GTK_BOX (body), field);
  return body;
}

void
vt_withdraw_dialog_show (gpointer parent, const GPtrArray *entries, void (*done) (gpointer parent))
{
  GtkWidget *field =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Reason"), "activates-default", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Reason"), -1);
  Withdrawal *withdrawal = g_rc_box_new (Withdrawal);
  *withdrawal = (Withdrawal){
    parent, done, GTK_EDITABLE (field), vt_lab_dup_log_path (), NULL, vt_log_entries_copy (entries)
  };

  VtDialog *dialog = vt_dialog_new (_ ("Give a Reason"), _ ("_Withdraw"), body_new (entries, field));
  g_object_set_data_full (G_OBJECT (dialog), "withdrawal", withdrawal, release_withdrawal);
  g_signal_connect (dialog, "accept", G_CALLBACK (on_accept), withdrawal);
  vt_dialog_present (dialog, parent);
  gtk_widget_grab_focus (field);
}
