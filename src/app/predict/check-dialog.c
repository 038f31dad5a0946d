/* A calibration against later lab values: whether it holds, the figures and the chart. */
#include <math.h>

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
  GtkListBox *targets;
  GtkLabel *subject, *finding;
  VtPlotView *chart;
  VtTableView *figures;
  GtkWidget *correct_bar, *correct_button;

  VtCalibration *calibration;
  GPtrArray *checks;
};

G_DEFINE_FINAL_TYPE (VtCheckDialog, vt_check_dialog, VT_TYPE_DIALOG)

static const VtCheck *
chosen_check (VtCheckDialog *self)
{
  GtkListBoxRow *row = self->checks ? gtk_list_box_get_selected_row (self->targets) : NULL;
  return row ? self->checks->pdata[gtk_list_box_row_get_index (row)] : NULL;
}

static void
show_target (VtCheckDialog *self)
{
  const VtCheck *check = chosen_check (self);
  if (!check)
    return;
  g_autofree char *finding = vt_check_dup_finding (check);
  vt_label_set_prose (self->finding, finding);
  g_autoptr (VtFigure) chart = vt_check_figure (check);
  vt_plot_view_set_figure (self->chart, chart);
  g_autoptr (VtTable) summary = vt_checks_summary (&check, 1);
  vt_table_view_set_table (self->figures, summary);
}

static void
correct (VtCheckDialog *self)
{
  vt_correction_dialog_show (GTK_WINDOW (self), self->calibration, self->checks);
}

static GtkWidget *
target_row_new (const VtCheck *check)
{
  const char *outcome = vt_check_outcome_label (check->outcome);
  GtkWidget *badge = vt_badge_new (outcome);
  gtk_widget_set_halign (badge, GTK_ALIGN_START);
  vt_widget_set_style (badge, "ok", check->outcome == VT_CHECK_HOLDS);
  vt_widget_set_style (badge, "outside", check->outcome == VT_CHECK_FAILS);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3,
                              "margin-top", 6, "margin-bottom", 6, NULL);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", check->name, "tooltip-text", check->name,
                                     "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (box, badge);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *name = g_strconcat (check->name, ", ", outcome, NULL);
  vt_widget_set_name_for_people (row, name);
  return row;
}

static int
first_to_show (const GPtrArray *checks)
{
  for (guint t = 0; t < checks->len; t++)
    if (((const VtCheck *) checks->pdata[t])->outcome == VT_CHECK_FAILS)
      return (int) t;
  return 0;
}

void
vt_check_dialog_show (gpointer parent, const VtCalibration *calibration, GPtrArray *checks, const char *notes)
{
  VtCheckDialog *self = g_object_new (vt_check_dialog_get_type (), NULL);
  gboolean can_correct = FALSE, has_numbers = FALSE;
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    gtk_list_box_append (self->targets, target_row_new (check));
    has_numbers = has_numbers || isnan (check->stats.of[VT_STAT_ACCURACY]);
    can_correct = can_correct || vt_check_allows (check, VT_CORRECT_BIAS, NULL);
  }
  gtk_widget_set_sensitive (self->correct_button, can_correct);
  gtk_widget_set_visible (self->correct_bar, has_numbers);
  self->calibration = vt_calibration_ref (calibration);
  self->checks = g_ptr_array_ref (checks);
  g_autofree char *label = vt_calibration_dup_label (calibration);
  gtk_label_set_text (self->subject, label);
  vt_banner_show (self->notes, VT_NOTICE_WARNING, NULL, notes);
  gtk_list_box_select_row (self->targets,
                           gtk_list_box_get_row_at_index (self->targets, first_to_show (checks)));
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
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, targets);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, subject);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, finding);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, chart);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, figures);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, correct_bar);
  gtk_widget_class_bind_template_child (widget_class, VtCheckDialog, correct_button);
  gtk_widget_class_bind_template_callback (widget_class, show_target);
  gtk_widget_class_bind_template_callback (widget_class, correct);
}

static void
vt_check_dialog_init (VtCheckDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  vt_list_make_one_tab_stop (self->targets);
}
