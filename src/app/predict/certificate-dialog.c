#include "app/predict/certificate-dialog.h"

#include "app/compat.h"
#include "app/lab-settings.h"
#include "app/predict/predict.h"
#include "app/widgets/dialog.h"
#include "app/widgets/job-bar.h"
#include "app/widgets/rows.h"
#include "base/sentence.h"
#include "engine/calibration/history.h"
#include "engine/log/controls.h"
#include "plot/render/text.h"
#include "plot/report/certificate.h"

#define FORM_KEY "certificate-form"

typedef struct {
  GPtrArray *entries;
  guint controls; /* results of control samples that were left out */
  GtkEditable *lab_name;
} Form;

typedef struct {
  GPtrArray *entries;
  char *lab_name, *path;
  GError *name_failure; /* it was not remembered, which does not stop the certificate */
} Export;

static void
free_form (gpointer data)
{
  Form *form = data;
  g_ptr_array_unref (form->entries);
  g_free (form);
}

static void
free_export (gpointer data)
{
  Export *export = data;
  g_ptr_array_unref (export->entries);
  g_free (export->lab_name);
  g_free (export->path);
  g_clear_error (&export->name_failure);
  g_free (export);
}

static gboolean
write_certificate (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Export *export = data;
  g_autofree char *remembered = vt_lab_dup_name ();
  if (!g_str_equal (remembered ? remembered : "", export->lab_name))
    vt_lab_set_name (export->lab_name, &export->name_failure);
  return vt_certificate_write (export->entries, export->lab_name, export->path, run, error);
}

static void
show_failure (VtWindow *window, const GError *error)
{
  vt_window_show_error (window, _ ("Could Not Write the Certificate"), error->message);
}

static void
tell_of_certificate (gpointer window, gpointer data, const GError *error)
{
  const Export *export = data;
  if (error) {
    show_failure (window, error);
    return;
  }
  g_autofree char *name = g_filename_display_basename (export->path);
  vt_window_toast (window, _ ("Exported “%s”"), name);
  if (export->name_failure)
    vt_window_show_error (window, _ ("Could Not Remember the Lab’s Name"), export->name_failure->message);
}

static void
on_path_chosen (gpointer dialog, const char *const *paths)
{
  static const VtJobKind kind = { write_certificate, tell_of_certificate, free_export, VT_JOB_MUST_FINISH };
  const Form *form = g_object_get_data (dialog, FORM_KEY);
  Export *export = g_new0 (Export, 1);
  export->entries = g_ptr_array_ref (form->entries);
  export->lab_name = g_strstrip (g_strdup (gtk_editable_get_text (form->lab_name)));
  export->path = g_strdup (paths[0]);
  vt_window_start_job (vt_window_of (dialog), _ ("Writing the certificate"), &kind, export);
  gtk_window_destroy (dialog);
}

static void
on_accept (VtDialog *dialog, Form *form)
{
  const VtLogEntry *first = form->entries->pdata[0];
  g_autofree char *subject =
      form->entries->len == 1 ? vt_text_shorten (first->sample, 60) : g_date_time_format (first->time, "%F");
  /* Translators: a file name, with a sample's ID or a date. */
  g_autofree char *name = g_strdup_printf (_ ("%s certificate.pdf"), subject);
  vt_choose (dialog,
             &(VtChooser){ VT_CHOOSE_SAVE, _ ("Export Certificate"), _ ("PDF Documents"), "pdf", name },
             on_path_chosen);
}

/* `in_use` may be NULL. */
static guint
count_other_versions (const GPtrArray *entries, const VtCalibration *in_use)
{
  g_autofree char *name = in_use ? vt_calibration_dup_name (in_use) : NULL;
  guint count = 0;
  for (guint i = 0; in_use && i < entries->len; i++) {
    const VtLogEntry *entry = entries->pdata[i];
    count += g_str_equal (entry->calibration, name) && entry->version != vt_calibration_version (in_use);
  }
  return count;
}

static char *
dup_description (const Form *form, const VtCalibration *in_use)
{
  const GPtrArray *entries = form->entries;
  guint outside = 0;
  for (guint i = 0; i < entries->len; i++)
    outside += vt_log_entry_verdict (entries->pdata[i]) == VT_VERDICT_OUTSIDE;
  GString *text = g_string_new (NULL);
  g_string_printf (text,
                   g_dngettext (GETTEXT_PACKAGE, "A PDF of %u result, to print and sign.",
                                "A PDF of %u results, to print and sign.", entries->len),
                   entries->len);
  if (outside > 0)
    vt_add_sentence (text,
                     g_dngettext (GETTEXT_PACKAGE, "%u is outside, and will be marked as not valid.",
                                  "%u are outside, and will be marked as not valid.", outside),
                     outside);
  guint others = count_other_versions (entries, in_use);
  if (others > 0)
    vt_add_sentence (text,
                     g_dngettext (GETTEXT_PACKAGE, "%u was not given by version %u, which is in use now.",
                                  "%u were not given by version %u, which is in use now.", others),
                     others, vt_calibration_version (in_use));
  if (form->controls > 0)
    vt_add_sentence (text,
                     g_dngettext (GETTEXT_PACKAGE, "%u result of a control sample is left out.",
                                  "%u results of control samples are left out.", form->controls),
                     form->controls);
  return g_string_free (text, FALSE);
}

static GtkWidget *
build_page (Form *form, const VtCalibration *in_use)
{
  g_autofree char *description = dup_description (form, in_use), *name = vt_lab_dup_name ();
  GtkWidget *page = adw_preferences_page_new ();
  AdwPreferencesGroup *group = vt_form_add_group (page, NULL, description);
  form->lab_name = g_object_new (ADW_TYPE_ENTRY_ROW, "title", _ ("Name of the Lab"), "text", name ? name : "",
                                 "activates-default", TRUE, NULL);
  adw_preferences_group_add (group, GTK_WIDGET (form->lab_name));
  return page;
}

static void
show_dialog (gpointer widget, const GPtrArray *entries, guint controls)
{
  g_autoptr (GError) error = NULL;
  if (!vt_certificate_check (entries, &error)) {
    show_failure (vt_window_of (widget), error);
    return;
  }
  Form *form = g_new0 (Form, 1);
  form->entries = vt_log_entries_copy (entries);
  form->controls = controls;
  GtkWidget *page = build_page (form, vt_predict_get_calibration (vt_window_of (widget)));
  VtDialog *dialog = vt_dialog_new (_ ("Certificate"), _ ("_Export…"), page);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 460, -1);
  g_object_set_data_full (G_OBJECT (dialog), FORM_KEY, form, free_form);
  g_signal_connect (dialog, "accept", G_CALLBACK (on_accept), form);
  vt_dialog_present (dialog, widget);
  gtk_widget_grab_focus (GTK_WIDGET (form->lab_name));
}

void
vt_certificate_export (gpointer widget, GPtrArray *entries)
{
  show_dialog (widget, entries, 0);
}

/* Without a log there are no controls to know of, and the results can be certified all the same. */
static gboolean
leave_out_controls (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Form *form = data;
  g_autofree char *path = vt_lab_dup_log_path ();
  g_autoptr (VtLog) log = vt_log_open (path, VT_LOG_READ, NULL);
  GPtrArray *others = log ? vt_controls_leave_out (log, form->entries, NULL) : NULL;
  if (others) {
    form->controls = form->entries->len - others->len;
    g_ptr_array_unref (form->entries);
    form->entries = others;
  }
  return TRUE;
}

static void
show_the_rest (gpointer window, gpointer data, const GError *error)
{
  const Form *form = data;
  show_dialog (window, form->entries, form->controls);
}

void
vt_certificate_export_all (gpointer widget, GPtrArray *entries)
{
  static const VtJobKind kind = { leave_out_controls, show_the_rest, free_form };
  VtWindow *window = vt_window_of (widget);
  Form *form = g_new0 (Form, 1);
  form->entries = vt_log_entries_copy (entries);
  vt_job_bar_cancel (vt_window_get_job_bar (window), &kind);
  vt_window_start_job (window, _ ("Writing the certificate"), &kind, form);
}
