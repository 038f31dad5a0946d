/* What to predict, and with which models. */
#include "app/models/train.h"
#include "app/page.h"
#include "app/parts.h"
#include "app/widgets/method-list.h"
#include "app/widgets/rows.h"
#include "base/number.h"

#define MODELS_PER_FRAME 2

G_DECLARE_FINAL_TYPE (VtModelsPage, vt_models_page, VT, MODELS_PAGE, VtPage)

struct _VtModelsPage {
  VtPage parent_instance;
  GtkBox *groups;
  GtkLabel *plan;
  GtkListBox *classical, *networks, *search, *targets;
  AdwPreferencesGroup *target_group;
  AdwComboRow *task;
  GtkWidget *sheet_button;
  const VtMethod *const *next_model;
};

G_DEFINE_FINAL_TYPE (VtModelsPage, vt_models_page, VT_TYPE_PAGE)

static const char *
row_name (GtkListBoxRow *row)
{
  return adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row));
}

/* `control` is "tick" or "log". */
static GStrv
dup_marked (VtModelsPage *self, const char *control)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->targets, i)); i++) {
    gboolean active;
    g_object_get (g_object_get_data (G_OBJECT (row), control), "active", &active, NULL);
    if (active)
      g_strv_builder_add (names, row_name (row));
  }
  return g_strv_builder_end (names);
}

static void
on_targets_changed (VtModelsPage *self)
{
  if (vt_page_is_refreshing (self))
    return;
  g_autoptr (VtStudy) study = vt_study_copy (vt_page_get_study (self));
  g_strfreev (study->targets);
  g_strfreev (study->log_targets);
  study->targets = dup_marked (self, "tick");
  study->log_targets = dup_marked (self, "log");
  study->task = adw_combo_row_get_selected (self->task);
  if (!*study->targets && vt_dataset_default_target (study->dataset)) {
    vt_window_toast (vt_window_of (self), _ ("One target is needed: tick another first"));
    vt_page_queue_refresh (self, VT_CHANGE_TARGETS);
    return;
  }
  vt_document_commit (vt_page_get_document (self), study, _ ("Choose Targets"));
}

static GtkListBoxRow *
add_target_row (VtModelsPage *self)
{
  GtkWidget *row = vt_row_new ("", NULL);
  GtkWidget *log =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Log"), "valign", GTK_ALIGN_CENTER, "tooltip-text",
                    _ ("Model the Logarithm: For Values That Span Decades"), NULL);
  GtkCheckButton *tick = vt_row_add_check (row, FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), log);
  g_object_set_data (G_OBJECT (row), "tick", tick);
  g_object_set_data (G_OBJECT (row), "log", log);
  g_signal_connect_swapped (tick, "toggled", G_CALLBACK (on_targets_changed), self);
  g_signal_connect_swapped (log, "toggled", G_CALLBACK (on_targets_changed), self);
  gtk_list_box_append (self->targets, row);
  return GTK_LIST_BOX_ROW (row);
}

static void
show_target (GtkListBoxRow *row, const VtStudy *study, const VtColumn *column, const char *const *chosen)
{
  double low = G_MAXDOUBLE, high = -G_MAXDOUBLE;
  gboolean numeric = column->role != VT_ROLE_CLASS && vt_column_is_numeric (column);
  for (gsize i = 0; numeric && i < column->n; i++) {
    if (column->texts[i] && !study->dataset->scans[i].excluded) {
      low = MIN (low, column->numbers[i]);
      high = MAX (high, column->numbers[i]);
    }
  }
  g_autofree char *range = g_strdup_printf (_ ("%s to %s %s"), VT_ROUNDED (low, 3), VT_ROUNDED (high, 3),
                                            column->unit ? column->unit : "");
  g_object_set (row, "title", column->name, "subtitle",
                !numeric      ? _ ("Classes")
                : low <= high ? range
                              : "",
                NULL);

  GObject *tick = g_object_get_data (G_OBJECT (row), "tick"),
          *log = g_object_get_data (G_OBJECT (row), "log");
  gboolean ticked = g_strv_contains (chosen, column->name);
  gboolean logged = g_strv_contains ((const char *const *) study->log_targets, column->name);

  g_object_set (tick, "active", ticked, NULL);
  g_object_set (log, "active", logged, "visible",
                ticked && (logged || (numeric && low > 0 && study->task != VT_TASK_CLASSIFICATION)), NULL);
}

static void
show_targets (VtModelsPage *self, const VtStudy *study)
{
  g_auto (GStrv) chosen = vt_study_dup_targets (study);
  int count = 0;
  GtkListBoxRow *row;
  for (guint c = 0; c < study->dataset->columns->len; c++) {
    const VtColumn *column = study->dataset->columns->pdata[c];
    if (!vt_column_can_be_target (column) && !g_strv_contains ((const char *const *) chosen, column->name))
      continue;
    row = gtk_list_box_get_row_at_index (self->targets, count++);
    show_target (row ? row : add_target_row (self), study, column, (const char *const *) chosen);
  }
  while ((row = gtk_list_box_get_row_at_index (self->targets, count)))
    gtk_list_box_remove (self->targets, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (self->targets), count > 0);
  gtk_widget_set_visible (self->sheet_button, count == 0);
  vt_group_set_text (
      self->target_group, _ ("Targets"),
      count ? _ ("Each gets a model of its own.")
            : _ ("There are no lab values yet. Join a sheet of them, or type them on the Samples page."));
  adw_combo_row_set_selected (self->task, study->task);
}

static void
append_ticked (GString *text, const GPtrArray *specs, const char *between, const char *none)
{
  gsize start = text->len;
  for (guint i = 0; i < specs->len; i++) {
    const VtSpec *spec = specs->pdata[i];
    if (!(spec->marks & VT_SPEC_OFF))
      g_string_append_printf (text, "%s%s", text->len > start ? between : "", _ (spec->method->label));
  }
  if (text->len == start)
    g_string_append (text, none);
}

static void
show_plan (VtModelsPage *self, const VtStudy *study)
{
  g_autoptr (GString) chain = g_string_new (NULL);
  g_autoptr (GString) splits = g_string_new (NULL);
  append_ticked (chain, study->steps, " → ", study->dataset->axis->n ? _ ("Raw spectra") : _ ("Inputs"));
  g_string_append (chain, " → ");
  append_ticked (chain, study->models, ", ", _ (vt_method_with_flag (VT_METHOD_MODEL, VT_BASELINE)->label));
  append_ticked (splits, study->splits, ", ", "");
  g_autofree char *plan = g_strdup_printf (_ ("Train runs: %s\nValidated by: %s"), chain->str, splits->str);
  gtk_label_set_text (self->plan, plan);
}

static void
refresh (VtPage *page, VtChange changes)
{
  VtModelsPage *self = VT_MODELS_PAGE (page);
  GtkListBox *lists[] = { self->classical, self->networks, self->search };
  for (gsize i = 0; changes & (VT_CHANGE_DATA | VT_CHANGE_MODELS) && i < G_N_ELEMENTS (lists); i++)
    vt_method_list_refresh (lists[i], vt_page_get_document (page));
  if (changes & (VT_CHANGE_DATA | VT_CHANGE_TARGETS))
    show_targets (self, vt_page_get_study (page));
  if (changes & VT_CHANGE_STUDY)
    show_plan (self, vt_page_get_study (page));
}

static void
add_sweep_button (VtSpecRow *row, const VtMethod *method)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Sweep…"), "valign", GTK_ALIGN_CENTER, "tooltip-text",
                    _ ("Plot the Validation Error Against One Parameter"), NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", method->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.sweep");
  g_object_bind_property (row, "expanded", button, "visible", G_BINDING_SYNC_CREATE);
  vt_spec_row_add_suffix (row, button);
}

/* A few at each frame: all at once would stall the window. */
static gboolean
add_models (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  VtModelsPage *self = VT_MODELS_PAGE (widget);
  for (int i = 0; i < MODELS_PER_FRAME && *self->next_model; i++) {
    const VtMethod *method = *self->next_model++;
    GtkListBox *list = method->flags & VT_SEARCH    ? self->search
                       : method->flags & VT_NETWORK ? self->networks
                                                    : self->classical;
    VtSpecRow *row = vt_method_list_add (list, vt_page_get_document (self), method);
    if (!(method->flags & (VT_BASELINE | VT_SEARCH)))
      add_sweep_button (row, method);
  }
  return *self->next_model != NULL;
}

static void
setup (VtPage *page, VtDocument *document)
{
  VtModelsPage *self = VT_MODELS_PAGE (page);
  self->next_model = vt_methods (VT_METHOD_MODEL);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), add_models, NULL, NULL);
  gtk_box_append (self->groups, vt_recipes_group_new (document));
  vt_choice_set (self->task, (const char *[]){ _ ("Auto"), _ ("Regression"), _ ("Classification"), NULL }, 0);
}

static void
vt_models_page_class_init (VtModelsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  VT_PAGE_CLASS (class)->setup = setup;
  VT_PAGE_CLASS (class)->refresh = refresh;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("models-page"));
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, groups);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, plan);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, classical);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, networks);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, search);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, targets);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, target_group);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, task);
  gtk_widget_class_bind_template_child (widget_class, VtModelsPage, sheet_button);
  gtk_widget_class_bind_template_callback (widget_class, on_targets_changed);
}

static void
vt_models_page_init (VtModelsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
