/* The widest interval that the lab accepts, per target. */
#include <math.h>

#include "app/predict/predict.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"

typedef struct {
  VtCalibration *calibration;
  GtkEditable **entries; /* per output; NULL for classes */
  gpointer parent;
  VtChangedCalibrationFunc chosen;
} Form;

static void
free_form (gpointer data, GClosure *closure)
{
  Form *form = data;
  vt_calibration_unref (form->calibration);
  g_free (form->entries);
  g_free (form);
}

/* An empty entry sets no limit. A text that is no number reads as 0, which the calibration refuses. */
static double
read_width (GtkEditable *entry)
{
  if (!entry)
    return NAN;
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  if (!*text)
    return NAN;
  double width;
  return vt_typed_number_parse (text, &width) ? width : 0;
}

static void
on_accept (VtDialog *dialog, Form *form)
{
  g_autofree double *widest = g_new (double, form->calibration->n_outputs);
  for (gsize t = 0; t < form->calibration->n_outputs; t++)
    widest[t] = read_width (form->entries[t]);
  g_autoptr (GError) error = NULL;
  g_autoptr (VtCalibration) limited = vt_calibration_with_widest (form->calibration, widest, &error);
  if (!limited) {
    vt_dialog_set_error (dialog, error->message);
    return;
  }
  form->chosen (form->parent, limited);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static GtkEditable *
add_row (AdwPreferencesGroup *group, const VtOutput *output)
{
  g_autofree char *name = vt_name_with_unit (output->name, output->unit),
                  *interval = vt_output_dup_interval (output);
  GtkWidget *row = vt_row_new (name, interval);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "valign", GTK_ALIGN_CENTER, "width-chars", 8, "max-width-chars", 8,
                    "placeholder-text", _ ("No limit"), "activates-default", TRUE, NULL);
  if (!isnan (output->widest))
    gtk_editable_set_text (GTK_EDITABLE (entry), VT_EXACT (output->widest));
  vt_widget_set_name_for_people (entry, name);
  gtk_widget_set_focusable (row, FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), entry);
  adw_preferences_group_add (group, row);
  return GTK_EDITABLE (entry);
}

void
vt_widest_dialog_show (gpointer parent, const VtCalibration *calibration, const char *accept_label,
                       VtChangedCalibrationFunc chosen)
{
  Form *form = g_new (Form, 1);
  *form = (Form){ vt_calibration_ref (calibration), g_new0 (GtkEditable *, calibration->n_outputs), parent,
                  chosen };
  GtkWidget *page = adw_preferences_page_new ();
  AdwPreferencesGroup *group = vt_form_add_group (
      page, NULL,
      /* xgettext:no-c-format */
      _ ("A sample whose 95 % interval is wider than this, from end to end, gets the verdict check. "
         "To accept ± 1, enter 2. The limits are kept with the calibration."));
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (!calibration->outputs[t].predictor->labels)
      form->entries[t] = add_row (group, &calibration->outputs[t]);
  VtDialog *dialog = vt_dialog_new (_ ("Widest Interval"), accept_label, page);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 520, -1);
  g_signal_connect_data (dialog, "accept", G_CALLBACK (on_accept), form, free_form, 0);
  vt_dialog_present (dialog, parent);
  gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
}
