/* A calibration against later lab values: the figures, the control chart and the corrections. */
#include "app/predict/predict.h"
#include "app/widgets/banner.h"
#include "app/widgets/dialog.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/rows.h"
#include "app/widgets/table-view.h"
#include "plot/figures/prediction-figures.h"

G_DECLARE_FINAL_TYPE (VtCheckDialog, vt_check_dialog, VT, CHECK_DIALOG, VtDialog)

struct _VtCheckDialog {
  VtDialog parent_instance;
  VtBanner *notes;
  GtkDropDown *target;
  GtkLabel *finding;
  VtPlotView *chart;
  VtTableView *figures;
  GtkWidget *bias_button, *slope_button;

  VtCalibration *calibration;
  GPtrArray *checks;
};

G_DEFINE_FINAL_TYPE (VtCheckDialog, vt_check_dialog, VT_TYPE_DIALOG)

static const VtCheck *
chosen_check (VtCheckDialog *self)
{
  guint index = gtk_drop_down_get_selected (self->target);
  return self->checks && index < self->checks->len ? self->checks->pdata[index] : NULL;
}

static void
show_target (VtCheckDialog *self)
{
  const VtCheck *check = chosen_check (self);
  if (!check)
    return;
  g_autofree char *finding = vt_check_dup_finding (check);
  gtk_label_set_text (self->finding, finding);
  if (check->classes) {
    vt_plot_view_set_message (self->chart, _ ("Classes have no control chart."));
  } else {
    g_autoptr (VtFigure) chart = vt_control_chart (check);
    vt_plot_view_set_figure (self->chart, chart);
  }
  gtk_widget_set_sensitive (self->bias_button, !check->classes);
  gtk_widget_set_sensitive (self->slope_button, !check->classes);
}

static void
correct (VtCheckDialog *self, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtCalibration) corrected =
      vt_calibration_correct (self->calibration, chosen_check (self),
                              button == self->slope_button ? VT_CORRECT_SLOPE : VT_CORRECT_BIAS, &error);
  if (!corrected) {
    vt_dialog_set_error (self, error->message);
    return;
  }
  VtWindow *window = vt_window_of (self);
  gtk_window_destroy (GTK_WINDOW (self));
  vt_predict_save (window, corrected, TRUE);
}

void
vt_check_dialog_show (gpointer parent, const VtCalibration *calibration, GPtrArray *checks, const char *notes)
{
  VtCheckDialog *self = g_object_new (vt_check_dialog_get_type (), NULL);
  g_autofree const char **names = g_new0 (const char *, checks->len + 1);
  for (guint t = 0; t < checks->len; t++)
    names[t] = ((const VtCheck *) checks->pdata[t])->name;
  vt_choice_set (self->target, names, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->target), checks->len > 1);
  self->calibration = vt_calibration_ref (calibration);
  self->checks = g_ptr_array_ref (checks);
  g_autoptr (VtTable) summary = vt_checks_summary (checks);
  vt_table_view_set_table (self->figures, summary);
  vt_banner_show (self->notes, VT_NOTICE_WARNING, NULL, notes);
  show_target (self);
  vt_dialog_present (self, parent);
}

static void
dispose (GObject *object)
{
  VtCheckDialog *self = VT_CHECK_DIALOG (object);
  g_clear_pointer (&self->calibration, vt_calibration_unref);
  g_clear_pointer (&self->checks, g_ptr_array_unref);
  G_OBJECT_CLASS (vt_check_dialog_parent_class)->dispose (object);
}

static void
vt_check_dialog_class_init (VtCheckDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("check-dialog"));
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, target);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, finding);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, chart);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, figures);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, bias_button);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, slope_button);
  gtk_widget_class_bind_template_callback (widget_class, show_target);
  gtk_widget_class_bind_template_callback (widget_class, correct);
}

static void
vt_check_dialog_init (VtCheckDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
