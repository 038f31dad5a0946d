/* A slider for each input of a process model, and a map of one prediction over two of them. */
#include <math.h>

#include "app/predict/predict.h"
#include "app/widgets/dialog.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/rows.h"
#include "plot/figures/prediction-figures.h"

#define MAP_STEPS 41
#define MOST_DECIMALS 12
#define DECIMALS_OF_CONSTANT 3

struct _VtWhatIfView {
  AdwBin parent_instance;
  VtPlotView *plot;
  GtkDropDown *output, *across, *up;
  GtkListBox *inputs, *estimates;
  GtkWidget *dosing_button;

  VtCalibration *calibration;
  GPtrArray *sliders; /* GtkAdjustment */
  GtkWindow *dosing;  /* weak */
  VtJob *job;
  gboolean again; /* a slider moved while the job ran; cancelling would show nothing during a drag */
};

G_DEFINE_FINAL_TYPE (VtWhatIfView, vt_what_if_view, ADW_TYPE_BIN)

typedef struct {
  VtCalibration *calibration;
  VtMatrix *setting;
  gsize output, across, up;
  VtPrediction *prediction;
  VtFigure *map; /* NULL unless two different inputs vary */
} Work;

static void
free_work (gpointer data)
{
  Work *work = data;
  vt_calibration_unref (work->calibration);
  vt_matrix_unref (work->setting);
  vt_prediction_unref (work->prediction);
  g_clear_pointer (&work->map, vt_figure_unref);
  g_free (work);
}

static gboolean
varies (const VtCalibration *calibration, gsize input)
{
  VtInputRange range = vt_input_range (calibration, input);
  return range.high > range.low;
}

static gboolean
compute (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Work *work = data;
  const VtCalibration *calibration = work->calibration;
  work->prediction = vt_what_if (calibration, work->setting, run, error);
  if (!work->prediction)
    return FALSE;
  gboolean can_map =
      work->across != work->up && varies (calibration, work->across) && varies (calibration, work->up);
  if (!can_map)
    return TRUE;
  g_autoptr (VtMatrix) grid =
      vt_what_if_grid (calibration, work->setting->data, work->across, work->up, MAP_STEPS);
  g_autoptr (VtPrediction) mapped = vt_what_if (calibration, grid, run, error);
  if (!mapped)
    return FALSE;
  work->map = vt_what_if_figure (calibration, mapped, grid, work->setting->data, work->output, work->across,
                                 work->up);
  return TRUE;
}

static void update (VtWhatIfView *self);

static void
computed (gpointer owner, gpointer data, const GError *error)
{
  VtWhatIfView *self = owner;
  Work *work = data;
  if (work->prediction)
    vt_estimate_rows_fill (self->estimates, work->prediction, 0);
  else
    vt_list_clear (self->estimates);
  if (work->map)
    vt_plot_view_set_figure (self->plot, work->map);
  else if (error)
    vt_plot_view_set_message (self->plot, error->message);
  else
    vt_plot_view_set_message (self->plot, _ ("Choose two different inputs that varied in training."));
  if (self->again)
    update (self);
}

static void
update (VtWhatIfView *self)
{
  static const VtJobKind kind = { compute, computed, free_work };
  self->again = self->job != NULL;
  if (!self->calibration || self->job)
    return;
  Work *work = g_new0 (Work, 1);
  work->calibration = vt_calibration_ref (self->calibration);
  work->output = gtk_drop_down_get_selected (self->output);
  work->across = gtk_drop_down_get_selected (self->across);
  work->up = gtk_drop_down_get_selected (self->up);
  work->setting = vt_matrix_new (1, self->sliders->len);
  for (guint j = 0; j < self->sliders->len; j++)
    work->setting->data[j] = gtk_adjustment_get_value (self->sliders->pdata[j]);
  vt_job_start (&self->job, self, &kind, work);
}

static void
on_map_clicked (VtWhatIfView *self, double x, double y)
{
  gtk_adjustment_set_value (self->sliders->pdata[gtk_drop_down_get_selected (self->across)], x);
  gtk_adjustment_set_value (self->sliders->pdata[gtk_drop_down_get_selected (self->up)], y);
}

/* Enough to show the width of the range to three significant figures. */
static int
slider_decimals (VtInputRange range)
{
  if (!(range.high > range.low))
    return DECIMALS_OF_CONSTANT;
  double magnitude = floor (log10 (range.high - range.low));
  return (int) CLAMP (2 - magnitude, 0, MOST_DECIMALS);
}

static void
add_slider (VtWhatIfView *self, const VtCalibration *calibration, gsize input)
{
  VtInputRange range = vt_input_range (calibration, input);
  int digits = slider_decimals (range);
  double step = pow (10, -digits);
  GtkAdjustment *slider =
      gtk_adjustment_new (round (range.mean / step) * step, range.low, range.high, step, 10 * step, 0);
  g_ptr_array_add (self->sliders, g_object_ref_sink (slider));
  g_signal_connect_object (slider, "value-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);

  g_autofree char *name =
      vt_name_with_unit (calibration->axis->names[input], calibration->input_units[input]);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  GtkWidget *number = g_object_new (GTK_TYPE_SPIN_BUTTON, "adjustment", slider, "digits", digits,
                                    "width-chars", 6, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *scale = g_object_new (GTK_TYPE_SCALE, "adjustment", slider, "round-digits", digits, NULL);
  vt_widget_set_name_for_people (number, name);
  vt_widget_set_name_for_people (scale, name);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "css-classes", (const char *[]){ "slider-row", NULL }, NULL);
  gtk_grid_attach (grid, label, 0, 0, 1, 1);
  gtk_grid_attach (grid, scale, 0, 1, 1, 1);
  gtk_grid_attach (grid, number, 1, 0, 1, 2);
  gtk_list_box_append (self->inputs, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE,
                                                   "focusable", FALSE, NULL));
}

static void
drop_calibration (VtWhatIfView *self)
{
  vt_job_cancel (&self->job);
  g_clear_pointer (&self->calibration, vt_calibration_unref);
  g_clear_pointer (&self->sliders, g_ptr_array_unref);
  GtkWindow *dosing = self->dosing;
  g_clear_weak_pointer (&self->dosing);
  if (dosing)
    gtk_window_destroy (dosing);
}

void
vt_what_if_view_set_calibration (VtWhatIfView *self, const VtCalibration *calibration)
{
  drop_calibration (self);
  vt_list_clear (self->inputs);
  vt_list_clear (self->estimates);
  vt_plot_view_set_message (self->plot, "");
  if (!calibration)
    return;
  self->sliders = g_ptr_array_new_with_free_func (g_object_unref);
  for (gsize j = 0; j < calibration->axis->n; j++)
    add_slider (self, calibration, j);
  g_autofree const char **outputs = g_new0 (const char *, calibration->n_outputs + 1);
  for (gsize t = 0; t < calibration->n_outputs; t++)
    outputs[t] = calibration->outputs[t].name;
  gsize doses[2];
  vt_dosing_guess_inputs (calibration, doses);
  vt_choice_set (self->output, outputs, 0);
  vt_choice_set (self->across, (const char *const *) calibration->axis->names, (guint) doses[0]);
  vt_choice_set (self->up, (const char *const *) calibration->axis->names, (guint) doses[1]);
  gtk_widget_set_visible (self->dosing_button, calibration->axis->n > 1);
  self->calibration = vt_calibration_ref (calibration);
  update (self);
}

static void
show_dosing (VtWhatIfView *self)
{
  if (!self->dosing)
    g_set_weak_pointer (&self->dosing, vt_dosing_dialog_new (self->calibration, self->sliders));
  vt_dialog_present (self->dosing, self);
}

static void
dispose (GObject *object)
{
  drop_calibration (VT_WHAT_IF_VIEW (object));
  G_OBJECT_CLASS (vt_what_if_view_parent_class)->dispose (object);
}

static void
vt_what_if_view_class_init (VtWhatIfViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("what-if-view"));
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, plot);
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, output);
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, across);
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, up);
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, inputs);
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, estimates);
  gtk_widget_class_bind_template_child (widget_class, VtWhatIfView, dosing_button);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_map_clicked);
  gtk_widget_class_bind_template_callback (widget_class, show_dosing);
}

static void
vt_what_if_view_init (VtWhatIfView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  vt_drop_down_let_shorten (self->output);
  vt_drop_down_let_shorten (self->across);
  vt_drop_down_let_shorten (self->up);
}
