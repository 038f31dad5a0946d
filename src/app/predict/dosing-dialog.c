#include <math.h>

#include "app/predict/predict.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"

G_DECLARE_FINAL_TYPE (VtDosingDialog, vt_dosing_dialog, VT, DOSING_DIALOG, VtDialog)

struct _VtDosingDialog {
  VtDialog parent_instance;
  AdwPreferencesGroup *reagents, *limits;
  GtkLabel *summary;
  GtkListBox *answers;

  VtCalibration *calibration;
  GPtrArray *sliders;
  GtkDropDown *inputs[2];
  GtkWidget *prices[2];
  GtkWidget **least, **most; /* per target; NULL for classes */
  VtJob *job;
};

G_DEFINE_FINAL_TYPE (VtDosingDialog, vt_dosing_dialog, VT_TYPE_DIALOG)

typedef struct {
  VtCalibration *calibration;
  VtMatrix *feed, *limits;
  VtDosingQuestion question;
  VtDosing dosing;
} Work;

static void
free_work (gpointer data)
{
  Work *work = data;
  vt_calibration_unref (work->calibration);
  vt_matrix_unref (work->feed);
  vt_matrix_unref (work->limits);
  g_free (work);
}

static gboolean
advise (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Work *work = data;
  return vt_dosing_advise (work->calibration, &work->question, &work->dosing, run, error);
}

static void
try_dose (VtDosingDialog *self, GObject *button)
{
  const VtDose *dose = g_object_get_data (button, "dose");
  for (int d = 0; d < 2; d++)
    gtk_adjustment_set_value (self->sliders->pdata[gtk_drop_down_get_selected (self->inputs[d])],
                              dose->doses[d]);
  gtk_window_close (GTK_WINDOW (self));
}

static void
add_answer (VtDosingDialog *self, const Work *work, const char *kind, const VtDose *dose)
{
  g_autoptr (GString) title = g_string_new (kind);
  for (int d = 0; d < 2; d++) {
    gsize input = work->question.inputs[d];
    const char *unit = work->calibration->input_units[input];
    g_string_append_printf (title, " · %s %s%s%s", work->calibration->axis->names[input],
                            VT_ROUNDED (dose->doses[d], 3), unit && *unit ? "\u00a0" : "", unit ? unit : "");
  }
  g_autofree char *subtitle =
      isnan (dose->chance)
          ? g_strdup_printf (_ ("Cost %s. There were too few training samples to say how sure this is."),
                             VT_ROUNDED (dose->cost, 3))
          : g_strdup_printf (_ ("Cost %s. The chance that every limit holds is about %.0f %%."),
                             VT_ROUNDED (dose->cost, 3), 100 * dose->chance);
  GtkWidget *row = vt_row_new (title->str, subtitle);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Set Sliders"), "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set_data_full (G_OBJECT (button), "dose", g_memdup2 (dose, sizeof *dose), g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (try_dose), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_append (self->answers, row);
  gtk_widget_set_visible (GTK_WIDGET (self->answers), TRUE);
}

static void
say (VtDosingDialog *self, const char *summary)
{
  gtk_label_set_text (self->summary, summary);
  vt_list_clear (self->answers);
  gtk_widget_set_visible (GTK_WIDGET (self->answers), FALSE);
}

static void
advised (gpointer owner, gpointer data, const GError *error)
{
  const Work *work = data;
  const VtDosing *dosing = &work->dosing;
  say (owner, error ? error->message
              : dosing->cheapest.found
                  ? _ ("By the model’s predictions, these doses meet the limits. Confirm them with a test.")
                  : _ ("No dose within the trained ranges meets the limits."));
  if (error)
    return;
  if (dosing->cheapest.found)
    add_answer (owner, work, _ ("Cheapest"), &dosing->cheapest);
  const VtDose *second = dosing->surer.found ? &dosing->surer : &dosing->likeliest;
  if (second->chance >= (dosing->cheapest.found ? dosing->cheapest.chance : 0) + 0.01)
    add_answer (owner, work, dosing->surer.found ? _ ("Safer") : _ ("Best chance"), second);
}

/* An empty entry is NaN. */
static gboolean
read_entry (GtkWidget *entry, double least, double *value)
{
  *value = NAN;
  if (!entry)
    return TRUE;
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  gboolean sound = *text ? vt_typed_number_parse (text, value) && *value >= least : isinf (least);
  (sound ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (entry, "error");
  return sound;
}

static void
update (VtDosingDialog *self)
{
  static const VtJobKind kind = { advise, advised, free_work };
  if (!self->calibration)
    return;
  Work *work = g_new0 (Work, 1);
  *work = (Work){ vt_calibration_ref (self->calibration), vt_matrix_new (1, self->sliders->len),
                  vt_matrix_new (2, self->calibration->n_outputs) };
  double *least = vt_matrix_row (work->limits, 0), *most = vt_matrix_row (work->limits, 1);
  work->question = (VtDosingQuestion){ work->feed->data, .least = least, .most = most };
  gboolean sound = TRUE;
  for (guint j = 0; j < self->sliders->len; j++)
    work->feed->data[j] = gtk_adjustment_get_value (self->sliders->pdata[j]);
  for (int d = 0; d < 2; d++) {
    work->question.inputs[d] = gtk_drop_down_get_selected (self->inputs[d]);
    sound &= read_entry (self->prices[d], 0, &work->question.prices[d]);
  }
  for (gsize t = 0; t < self->calibration->n_outputs; t++)
    sound &=
        read_entry (self->least[t], -INFINITY, &least[t]) & read_entry (self->most[t], -INFINITY, &most[t]);
  vt_job_cancel (&self->job);
  say (self,
       sound ? _ ("Searching…")
             : _ ("Limits must be numbers, and prices numbers from 0 up. Leave out thousands separators."));
  if (sound)
    vt_job_start (&self->job, self, &kind, work);
  else
    free_work (work);
}

static GtkWidget *
add_entry (VtDosingDialog *self, GtkWidget *row, const char *placeholder, const char *text)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", placeholder, "tooltip-text", placeholder, "text",
                    text, "width-chars", 8, "max-width-chars", 8, "valign", GTK_ALIGN_CENTER, NULL);
  g_autofree char *name =
      g_strconcat (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)), ", ", placeholder, NULL);
  vt_widget_set_name_for_people (entry, name);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (update), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), entry);
  return entry;
}

static void
add_reagent (VtDosingDialog *self, const VtCalibration *calibration, int which, gsize input)
{
  const char *title = which == 0 ? _ ("First reagent") : _ ("Second reagent");
  GtkWidget *row = vt_row_new (title, NULL), *choice = vt_drop_down_new ();
  self->inputs[which] = GTK_DROP_DOWN (choice);
  gtk_widget_set_valign (choice, GTK_ALIGN_CENTER);
  vt_widget_set_name_for_people (choice, title);
  vt_choice_set (choice, (const char *const *) calibration->axis->names, (guint) input);
  g_signal_connect_swapped (choice, "notify::selected", G_CALLBACK (update), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), choice);
  self->prices[which] = add_entry (self, row, _ ("Price"), "1");
  adw_preferences_group_add (self->reagents, row);
}

GtkWindow *
vt_dosing_dialog_new (const VtCalibration *calibration, GPtrArray *sliders)
{
  VtDosingDialog *self = g_object_new (vt_dosing_dialog_get_type (), NULL);
  gsize doses[2];
  vt_dosing_guess_inputs (calibration, doses);
  for (int d = 0; d < 2; d++)
    add_reagent (self, calibration, d, doses[d]);
  self->least = g_new0 (GtkWidget *, calibration->n_outputs);
  self->most = g_new0 (GtkWidget *, calibration->n_outputs);
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    if (output->predictor->labels)
      continue;
    g_autofree char *name = vt_name_with_unit (output->name, output->unit);
    g_autofree char *range = g_strdup_printf (_ ("Trained on %s to %s"), VT_ROUNDED (output->low, 3),
                                              VT_ROUNDED (output->high, 3));
    GtkWidget *row = vt_row_new (name, range);
    self->least[t] = add_entry (self, row, _ ("At least"), "");
    self->most[t] = add_entry (self, row, _ ("At most"), "");
    adw_preferences_group_add (self->limits, row);
  }
  self->sliders = g_ptr_array_ref (sliders);
  self->calibration = vt_calibration_ref (calibration);
  return GTK_WINDOW (self);
}

static void
dispose (GObject *object)
{
  VtDosingDialog *self = VT_DOSING_DIALOG (object);
  g_clear_pointer (&self->calibration, vt_calibration_unref);
  g_clear_pointer (&self->sliders, g_ptr_array_unref);
  g_clear_pointer (&self->least, g_free);
  g_clear_pointer (&self->most, g_free);
  G_OBJECT_CLASS (vt_dosing_dialog_parent_class)->dispose (object);
}

static void
vt_dosing_dialog_class_init (VtDosingDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("dosing-dialog"));
  gtk_widget_class_bind_template_child (widget_class, VtDosingDialog, reagents);
  gtk_widget_class_bind_template_child (widget_class, VtDosingDialog, limits);
  gtk_widget_class_bind_template_child (widget_class, VtDosingDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, VtDosingDialog, answers);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
vt_dosing_dialog_init (VtDosingDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
