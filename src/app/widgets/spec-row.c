#include "app/widgets/spec-row.h"

#include "app/help/help.h"
#include "app/widgets/param-row.h"
#include "app/widgets/rows.h"
#include "base/sentence.h"
#include "methods/purposes.h"

struct _VtSpecRow {
  AdwExpanderRow parent_instance;
  GtkCheckButton *tick;
  GPtrArray *rows; /* made when it first unfolds, as a page lists dozens of methods */
  VtSpec *spec;
  VtDataset *dataset;
  char *error;
};

G_DEFINE_FINAL_TYPE (VtSpecRow, vt_spec_row, ADW_TYPE_EXPANDER_ROW)

static guint changed_signal;

static void
start_part (GString *text)
{
  if (text->len > 0)
    g_string_append (text, " · ");
}

/* The settings that differ from the defaults, or else what the method is. */
static char *
dup_subtitle (const VtSpec *spec)
{
  GString *text = g_string_new (NULL);
  for (gsize i = 0; i < spec->n_params; i++) {
    const VtParam *param = &spec->method->params[i];
    const char *value = spec->values[i];
    if (!value || g_strcmp0 (value, param->fallback) == 0)
      continue;
    start_part (text);
    g_autofree char *label = vt_param_dup_value_label (param, value);
    g_string_append_printf (text, _ ("%s: %s"), _ (param->label), label);
  }
  if (spec->marks & VT_SPEC_BY_EYE) {
    start_part (text);
    g_string_append (text, _ ("Saw test data"));
  }
  if (text->len == 0 && spec->method->summary) {
    g_string_append (text, _ (spec->method->summary));
    /* A step's row is there only once it has been chosen. */
    if (spec->method->kind == VT_METHOD_MODEL && vt_method_when (spec->method))
      vt_add_sentence (text, "%s", vt_method_when (spec->method));
  }
  return g_string_free (text, FALSE);
}

static void
update_subtitle (VtSpecRow *self)
{
  g_autofree char *subtitle = self->error ? g_strdup (self->error) : dup_subtitle (self->spec);
  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self), subtitle);
  vt_widget_set_style (self, "faulty", self->error != NULL);
}

static void
take_edit (VtSpecRow *self, VtSpec *spec, gboolean typed)
{
  vt_spec_unref (self->spec);
  self->spec = spec;
  update_subtitle (self);
  g_signal_emit (self, changed_signal, 0, typed);
}

/* Whether a value is left that may have been picked by eye. On Bands, the kind of index or feature is not. */
static gboolean
holds_a_pick (const VtSpec *spec)
{
  gboolean of_bands = (spec->method->flags & (VT_NEEDS_BANDS | VT_NETWORK)) == VT_NEEDS_BANDS;
  for (gsize i = 0; i < spec->n_params; i++) {
    const VtParam *param = &spec->method->params[i];
    gboolean is_default = g_strcmp0 (spec->values[i], param->fallback) == 0;
    gboolean is_kind = of_bands && param->kind == VT_PARAM_CHOICE;
    if (!is_default && !is_kind)
      return TRUE;
  }
  return FALSE;
}

static void
on_param_changed (VtSpecRow *self, VtParamRow *row)
{
  g_autoptr (GError) error = NULL;
  const char *key = vt_param_row_get_param (row)->key;
  g_autoptr (VtSpec) spec = vt_spec_with (self->spec, key, vt_param_row_get_value (row), &error);
  if (!spec) {
    vt_spec_row_set_error (self, error->message);
    return;
  }
  /* Once nothing that was picked by eye is left, only the tick is kept of the marks. */
  VtSpecMarks marks = spec->marks;
  if (!vt_spec_has (spec, key) && !holds_a_pick (spec))
    marks &= VT_SPEC_OFF;
  take_edit (self, vt_spec_with_marks (spec, marks), TRUE);
}

static void
on_ticked (VtSpecRow *self)
{
  VtSpecMarks marks = self->spec->marks | VT_SPEC_OFF;
  if (gtk_check_button_get_active (self->tick))
    marks &= ~VT_SPEC_OFF;
  if (marks != self->spec->marks)
    take_edit (self, vt_spec_with_marks (self->spec, marks), FALSE);
}

/* A folded-away parameter comes into view once it has a value of its own. */
static void
update_rows (VtSpecRow *self)
{
  for (guint i = 0; i < self->rows->len; i++) {
    GtkWidget *row = self->rows->pdata[i];
    if (!VT_IS_PARAM_ROW (row))
      continue;
    const VtParam *param = vt_param_row_get_param (VT_PARAM_ROW (row));
    const char *value = vt_spec_text (self->spec, param->key);
    vt_param_row_set_value (VT_PARAM_ROW (row), value, self->dataset);
    if (g_strcmp0 (value, param->fallback) != 0)
      gtk_widget_set_visible (row, TRUE);
  }
}

static void
show_advanced (VtSpecRow *self, GtkWidget *more)
{
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_visible (self->rows->pdata[i], TRUE);
  gtk_widget_child_focus (gtk_widget_get_next_sibling (more), GTK_DIR_TAB_FORWARD);
  gtk_widget_set_visible (more, FALSE);
}

static void
add_row (VtSpecRow *self, GtkWidget *row)
{
  g_ptr_array_add (self->rows, row);
  adw_expander_row_add_row (ADW_EXPANDER_ROW (self), row);
}

/* `activated` gets this row, and then the new one. */
static void
add_button_row (VtSpecRow *self, const char *title, const char *icon, GCallback activated)
{
  GtkWidget *row = vt_row_new (title, NULL);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), vt_decoration_new (icon));
  g_signal_connect_swapped (row, "activated", activated, self);
  add_row (self, row);
}

static void
add_param_row (VtSpecRow *self, const VtParam *param)
{
  GtkWidget *row = vt_param_row_new (param);
  gtk_widget_set_visible (row, !(param->flags & VT_PARAM_ADVANCED));
  g_signal_connect_swapped (row, "changed", G_CALLBACK (on_param_changed), self);
  add_row (self, row);
}

/* The advanced parameters come last, behind a row that reveals them. */
static void
add_params (VtSpecRow *self)
{
  const VtParam *params = self->spec->method->params;
  gsize n_params = self->spec->n_params;
  for (gsize i = 0; i < n_params; i++)
    if (!(params[i].flags & VT_PARAM_ADVANCED))
      add_param_row (self, &params[i]);
  gboolean has_advanced = self->rows->len < n_params;
  if (has_advanced)
    add_button_row (self, _ ("More Settings"), "view-more-horizontal-symbolic", G_CALLBACK (show_advanced));
  for (gsize i = 0; i < n_params; i++)
    if (params[i].flags & VT_PARAM_ADVANCED)
      add_param_row (self, &params[i]);
}

static void
show_entry (VtSpecRow *self, GtkWidget *link)
{
  vt_help_present_entry (vt_window_of (self), self->spec->method);
}

static void
fill (VtSpecRow *self)
{
  if (self->rows->len == 0 && adw_expander_row_get_expanded (ADW_EXPANDER_ROW (self))) {
    add_params (self);
    add_button_row (self, _ ("Show in the Manual"), "help-browser-symbolic", G_CALLBACK (show_entry));
  }
  update_rows (self);
}

void
vt_spec_row_set_spec (VtSpecRow *self, const VtSpec *spec, const VtDataset *dataset)
{
  g_autoptr (VtSpec) old = self->spec;
  VtDataset *old_dataset = self->dataset;
  self->spec = vt_spec_ref (spec);
  self->dataset = dataset ? vt_dataset_ref (dataset) : NULL;
  g_clear_pointer (&old_dataset, vt_dataset_unref);
  if (!old || old->method != spec->method) {
    while (self->rows->len > 0)
      adw_expander_row_remove (ADW_EXPANDER_ROW (self), g_ptr_array_steal_index (self->rows, 0));
    g_object_set (self, "title", _ (spec->method->label), "expanded", FALSE, NULL);
    vt_widget_set_name_for_people (self->tick, _ (spec->method->label));
  }
  gtk_check_button_set_active (self->tick, !(spec->marks & VT_SPEC_OFF));
  update_subtitle (self);
  fill (self);
}

const VtSpec *
vt_spec_row_get_spec (VtSpecRow *self)
{
  return self->spec;
}

GtkWidget *
vt_spec_row_get_tick (VtSpecRow *self)
{
  return GTK_WIDGET (self->tick);
}

void
vt_spec_row_add_suffix (VtSpecRow *self, GtkWidget *widget)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS /* its successor came with libadwaita 1.4 */
      adw_expander_row_add_action (ADW_EXPANDER_ROW (self), widget);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

void
vt_spec_row_set_error (VtSpecRow *self, const char *message)
{
  g_free (self->error);
  self->error = message ? g_utf8_make_valid (message, -1) : NULL;
  update_subtitle (self);
}

GtkWidget *
vt_spec_row_new (const VtSpec *spec, const VtDataset *dataset)
{
  VtSpecRow *self = g_object_new (VT_TYPE_SPEC_ROW, "use-markup", FALSE, NULL);
  vt_spec_row_set_spec (self, spec, dataset);
  g_signal_connect_swapped (self->tick, "toggled", G_CALLBACK (on_ticked), self);
  g_signal_connect (self, "notify::expanded", G_CALLBACK (fill), NULL);
  return GTK_WIDGET (self);
}

static void
finalize (GObject *object)
{
  VtSpecRow *self = VT_SPEC_ROW (object);
  g_ptr_array_unref (self->rows);
  g_clear_pointer (&self->spec, vt_spec_unref);
  g_clear_pointer (&self->dataset, vt_dataset_unref);
  g_free (self->error);
  G_OBJECT_CLASS (vt_spec_row_parent_class)->finalize (object);
}

static void
vt_spec_row_class_init (VtSpecRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  changed_signal = g_signal_new ("changed", VT_TYPE_SPEC_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
vt_spec_row_init (VtSpecRow *self)
{
  self->rows = g_ptr_array_new ();
  self->tick = GTK_CHECK_BUTTON (gtk_check_button_new ());
  adw_expander_row_add_prefix (ADW_EXPANDER_ROW (self), GTK_WIDGET (self->tick));
}
