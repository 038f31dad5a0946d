/* What each target of a calibration holds: its quantity, coal basis and unit. */
#include "app/predict/predict.h"
#include "app/widgets/dialog.h"
#include "app/widgets/meaning-rows.h"
#include "app/widgets/rows.h"

typedef struct {
  VtCalibration *calibration;
  VtMeaningRows *rows; /* per output; all NULL for classes */
  gpointer parent;
  VtChangedCalibrationFunc chosen;
} Form;

static void
free_form (gpointer data, GClosure *closure)
{
  Form *form = data;
  vt_calibration_unref (form->calibration);
  g_free (form->rows);
  g_free (form);
}

static void
on_accept (VtDialog *dialog, Form *form)
{
  g_autoptr (VtCalibration) described = vt_calibration_ref (form->calibration);
  for (gsize t = 0; t < form->calibration->n_outputs; t++) {
    if (!form->rows[t].quantity)
      continue;
    g_autofree char *unit = NULL;
    g_autoptr (GError) error = NULL;
    g_autoptr (VtCalibration) before = described;
    described = vt_calibration_with_meaning (before, t, vt_meaning_rows_read (&form->rows[t], &unit), &error);
    if (!described) {
      vt_dialog_set_error (dialog, error->message);
      return;
    }
  }
  form->chosen (form->parent, described);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

void
vt_targets_dialog_show (gpointer parent, const VtCalibration *calibration, const char *accept_label,
                        VtChangedCalibrationFunc chosen)
{
  Form *form = g_new (Form, 1);
  *form = (Form){ vt_calibration_ref (calibration), g_new0 (VtMeaningRows, calibration->n_outputs), parent,
                  chosen };
  GtkWidget *page = adw_preferences_page_new ();
  vt_form_add_group (
      page, NULL,
      _ ("Say what the lab values were that each target was trained on. This converts nothing, and is "
         "kept with the calibration."));
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    if (!output->predictor->labels)
      form->rows[t] =
          vt_meaning_rows_add (vt_form_add_group (page, output->name, NULL), VT_MEANING_OF (output));
  }
  VtDialog *dialog = vt_dialog_new (_ ("Quantities and Bases"), accept_label, page);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 520, -1);
  g_signal_connect_data (dialog, "accept", G_CALLBACK (on_accept), form, free_form, 0);
  vt_dialog_present (dialog, parent);
}
