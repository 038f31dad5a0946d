/* "win.sweep": a model's inner validation error against one parameter, and a button that adopts a value. */
#include <math.h>

#include "app/parts.h"
#include "app/widgets/dialog.h"
#include "app/widgets/page-layout.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/rows.h"
#include "app/widgets/table-view.h"
#include "base/number.h"
#include "engine/validation/sweep.h"
#include "plot/figures/data-figures.h"

#define PROGRESS_INTERVAL_MS 100

#define VT_TYPE_SWEEP_DIALOG (vt_sweep_dialog_get_type ())
G_DECLARE_FINAL_TYPE (VtSweepDialog, vt_sweep_dialog, VT, SWEEP_DIALOG, VtDialog)

struct _VtSweepDialog {
  VtDialog parent;
  VtPageLayout *layout;
  VtPlotView *plot;
  VtTableView *table;
  AdwComboRow *parameter_row, *target_row;
  GtkEditable *values_row;
  AdwPreferencesGroup *choice_group;
  AdwActionRow *choice_row;
  GtkProgressBar *progress;

  VtDataset *dataset;
  VtRecipe *recipe;
  GArray *parameters; /* that can be swept; NULL until the rows are filled */
  gboolean several_splits;
  VtJob *job;
  guint progress_timer;
  VtSweep *sweep;
  guint picked;
};

G_DEFINE_FINAL_TYPE (VtSweepDialog, vt_sweep_dialog, VT_TYPE_DIALOG)

typedef struct {
  VtDataset *dataset;
  VtRecipe *recipe;
  guint target;
  VtSweepParam parameter;
  GStrv values, warnings;
  VtSweep *sweep;
} Task;

static void
free_task (gpointer data)
{
  Task *task = data;
  vt_dataset_unref (task->dataset);
  vt_recipe_unref (task->recipe);
  g_strfreev (task->values);
  g_strfreev (task->warnings);
  vt_sweep_free (task->sweep);
  g_free (task);
}

static gboolean
run_sweep (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Task *task = data;
  task->sweep = vt_sweep_run (task->dataset, task->recipe, task->recipe->targets[task->target],
                              task->parameter, (const char *const *) task->values, run, error);
  task->warnings = vt_run_dup_warnings (run);
  return task->sweep != NULL;
}

/* One split's training part holds samples that another split holds out. */
static gboolean
saw_test_data (VtSweepDialog *self)
{
  return self->sweep->saw_all || self->several_splits;
}

static char *
dup_error_text (const VtSweep *sweep, guint index)
{
  double error = sweep->errors->data[index];
  if (isnan (error))
    return g_strdup (_ ("It could not be tried"));
  if (index == sweep->best)
    return g_strdup_printf (_ ("Error %s, the lowest"), VT_ROUNDED (error, 4));
  return g_strdup_printf (_ ("Error %s"), VT_ROUNDED (error, 4));
}

static void
pick (VtSweepDialog *self, guint index)
{
  const VtSweep *sweep = self->sweep;

  self->picked = index;
  g_autoptr (VtArrays) diagnostic = vt_sweep_diagnostic (sweep, index);
  g_autoptr (VtFigure) figure = vt_diagnostic_to_figure (diagnostic, VT_UNIT_UNKNOWN);
  figure->simulated = sweep->simulated;
  vt_plot_view_set_figure (self->plot, figure);

  g_autofree char *title =
      g_strdup_printf (_ ("%s: %s"), _ (sweep->param->label), vt_sweep_value_label (sweep, index));
  g_autofree char *subtitle = dup_error_text (sweep, index);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->choice_row), title);
  adw_action_row_set_subtitle (self->choice_row, subtitle);
  adw_preferences_group_set_description (
      self->choice_group,
      saw_test_data (self)
          ? _ ("The sweep saw samples that will be held out, so results with this value will be "
               "marked “Saw test data”.")
          : _ ("The sweep saw no held-out sample. Click the plot or a row for another value."));
  gtk_widget_set_visible (GTK_WIDGET (self->choice_group), TRUE);
  vt_dialog_set_can_accept (self, !isnan (sweep->errors->data[index]));
}

static void
on_row_selected (VtSweepDialog *self)
{
  g_autoptr (GArray) rows = vt_table_view_dup_selected (self->table);
  if (self->sweep && rows->len > 0)
    pick (self, g_array_index (rows, guint, 0));
}

static void
on_plot_clicked (VtSweepDialog *self, double x, double y)
{
  if (!self->sweep)
    return;
  guint nearest = 0;
  for (guint i = 1; self->sweep->values[i]; i++)
    if (fabs (vt_sweep_place (self->sweep, i) - x) < fabs (vt_sweep_place (self->sweep, nearest) - x))
      nearest = i;
  pick (self, nearest);
  vt_table_view_select (self->table, &nearest, 1);
}

static void
show_sweep (gpointer owner, gpointer data, const GError *error)
{
  VtSweepDialog *self = owner;
  Task *task = data;
  if (error) {
    vt_plot_view_set_message (self->plot, error->message);
    return;
  }
  self->sweep = g_steal_pointer (&task->sweep);
  g_autofree char *warnings = g_strjoinv ("\n", task->warnings);
  vt_banner_show (vt_page_layout_get_banner (self->layout), VT_NOTICE_WARNING, NULL, warnings);
  g_autoptr (VtTable) table = vt_sweep_table (self->sweep);
  vt_table_view_set_table (self->table, table);
  pick (self, (guint) self->sweep->best);
  vt_table_view_select (self->table, &self->picked, 1);
}

static gboolean
show_progress (gpointer data)
{
  VtSweepDialog *self = data;
  gtk_widget_set_visible (GTK_WIDGET (self->progress), self->job != NULL);
  if (!self->job) {
    self->progress_timer = 0;
    return G_SOURCE_REMOVE;
  }
  gtk_progress_bar_set_fraction (self->progress, vt_run_progress (vt_job_get_run (self->job)));
  return G_SOURCE_CONTINUE;
}

static VtSweepParam
chosen_parameter (VtSweepDialog *self)
{
  return g_array_index (self->parameters, VtSweepParam, adw_combo_row_get_selected (self->parameter_row));
}

static void
start (VtSweepDialog *self)
{
  static const VtJobKind kind = { run_sweep, show_sweep, free_task };
  if (!self->parameters)
    return;
  vt_job_cancel (&self->job);
  g_clear_pointer (&self->sweep, vt_sweep_free);
  vt_dialog_set_can_accept (self, FALSE);
  vt_table_view_set_table (self->table, NULL);
  vt_banner_hide (vt_page_layout_get_banner (self->layout));
  gtk_widget_set_visible (GTK_WIDGET (self->choice_group), FALSE);

  g_autoptr (GError) error = NULL;
  GStrv values =
      vt_sweep_parse_values (chosen_parameter (self).param, gtk_editable_get_text (self->values_row), &error);
  if (!values) {
    vt_plot_view_set_message (self->plot, error->message);
    return;
  }
  vt_plot_view_set_message (self->plot, _ ("Trying each value…"));
  Task *task = g_new0 (Task, 1);
  task->dataset = vt_dataset_ref (self->dataset);
  task->recipe = vt_recipe_ref (self->recipe);
  task->target = adw_combo_row_get_selected (self->target_row);
  task->parameter = chosen_parameter (self);
  task->values = values;
  vt_job_start (&self->job, self, &kind, task);
  if (!self->progress_timer)
    self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
}

static void
on_parameter_chosen (VtSweepDialog *self)
{
  if (!self->parameters)
    return;
  g_autofree char *values = vt_sweep_default_values (chosen_parameter (self).param);
  gtk_editable_set_text (self->values_row, values);
  start (self);
}

static void
on_accept (VtSweepDialog *self)
{
  VtWindow *window = vt_window_of (self);
  VtDocument *document = vt_window_get_document (window);
  g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
  g_autoptr (VtSpec) spec = vt_sweep_adopt (self->sweep, self->picked);
  guint step;
  if (spec->method->kind == VT_METHOD_MODEL) {
    vt_study_put_method (study, spec);
  } else if (g_ptr_array_find (study->steps, self->sweep->spec, &step)) {
    g_ptr_array_remove_index (study->steps, step);
    g_ptr_array_insert (study->steps, (int) step, vt_spec_ref (spec));
  } else {
    vt_dialog_set_error (self, _ ("The steps have changed since the sweep. Close this and sweep again"));
    return;
  }
  vt_document_commit (document, study, _ ("Use Swept Value"));
  vt_window_toast_undo (window, _ ("“%s” of %s is now %s"), _ (self->sweep->param->label),
                        _ (spec->method->label), vt_sweep_value_label (self->sweep, self->picked));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
dispose (GObject *object)
{
  VtSweepDialog *self = VT_SWEEP_DIALOG (object);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_pointer (&self->parameters, g_array_unref);
  g_clear_pointer (&self->sweep, vt_sweep_free);
  g_clear_pointer (&self->recipe, vt_recipe_unref);
  g_clear_pointer (&self->dataset, vt_dataset_unref);
  G_OBJECT_CLASS (vt_sweep_dialog_parent_class)->dispose (object);
}

static void
vt_sweep_dialog_class_init (VtSweepDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("sweep-dialog"));
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, layout);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, plot);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, table);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, parameter_row);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, target_row);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, values_row);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, choice_group);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, choice_row);
  gtk_widget_class_bind_template_child (widget_class, VtSweepDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_parameter_chosen);
  gtk_widget_class_bind_template_callback (widget_class, start);
}

static void
vt_sweep_dialog_init (VtSweepDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* The study's recipe with this model, at the study's settings for it. NULL if there is no such model. */
static VtRecipe *
recipe_for (const VtStudy *study, const char *model_id, GError **error)
{
  const VtMethod *method = vt_method_find (VT_METHOD_MODEL, model_id, error);
  if (!method)
    return NULL;
  const VtSpec *known = vt_study_find_method (study, method);
  g_autoptr (VtSpec) model =
      known ? vt_spec_with_marks (known, known->marks & ~VT_SPEC_OFF) : vt_spec_new (method);
  VtRecipe *recipe = vt_study_recipe (study);
  vt_recipe_set_method (recipe, model);
  return recipe;
}

static void
fill_rows (VtSweepDialog *self, GArray *parameters)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (guint i = 0; i < parameters->len; i++) {
    VtSweepParam parameter = g_array_index (parameters, VtSweepParam, i);
    g_autofree char *label =
        g_strdup_printf ("%s · %s", _ (parameter.param->label), _ (parameter.spec->method->label));
    g_strv_builder_add (builder, label);
  }
  g_auto (GStrv) labels = g_strv_builder_end (builder);
  vt_choice_set (self->parameter_row, (const char *const *) labels, 0);
  vt_choice_set (self->target_row, (const char *const *) self->recipe->targets, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->target_row), self->recipe->targets[1] != NULL);
  self->parameters = g_array_ref (parameters);
}

static void
open_sweep (GSimpleAction *action, GVariant *model_id, gpointer window)
{
  const VtStudy *study = vt_document_get_study (vt_window_get_document (window));
  g_autoptr (GError) error = NULL;
  g_autoptr (VtRecipe) recipe = recipe_for (study, g_variant_get_string (model_id, NULL), &error);
  if (!recipe) {
    vt_window_toast (window, "%s", error->message);
    return;
  }
  g_autoptr (GArray) parameters = vt_recipe_sweep_params (recipe);
  if (parameters->len == 0) {
    vt_window_toast (window, "%s", _ ("The model and steps have no parameter to sweep"));
    return;
  }
  if (!recipe->targets[0]) {
    vt_window_toast (window, "%s", _ ("Choose a target first"));
    return;
  }

  VtSweepDialog *self = g_object_new (VT_TYPE_SWEEP_DIALOG, NULL);
  self->dataset = vt_dataset_ref (study->dataset);
  self->recipe = g_steal_pointer (&recipe);
  g_autoptr (GPtrArray) splits = vt_specs_switched_on (study->splits);
  self->several_splits = splits->len > 1;
  fill_rows (self, parameters);
  on_parameter_chosen (self);
  vt_dialog_present (self, window);
}

void
vt_sweep_actions_install (VtWindow *window)
{
  static const GActionEntry actions[] = { { "sweep", open_sweep, "s" } };
  vt_window_add_actions (window, actions, G_N_ELEMENTS (actions), TRUE);
}
