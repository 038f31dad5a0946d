#include "app/widgets/param-row.h"

#include "app/widgets/rows.h"
#include "base/number.h"

struct _VtParamRow {
  AdwActionRow parent_instance;
  const VtParam *param;
  GtkWidget *control; /* an entry or a drop-down */
  GPtrArray *options; /* the value behind each item of a drop-down; NULL for unset */
  char *value;
  char *before; /* the value when typing began */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (VtParamRow, vt_param_row, ADW_TYPE_ACTION_ROW)

static guint changed_signal;

/* Returns whether the text is now another. */
static gboolean
replace (char **text, const char *other)
{
  g_autofree char *old = *text;
  *text = g_strdup (other);
  return g_strcmp0 (old, *text) != 0;
}

static void
show_fault (VtParamRow *self, const char *message)
{
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), message ? message : "");
  vt_widget_set_style (self->control, "error", message != NULL);
}

/* While the text is not valid, the value is the one from before the typing, and no fragment of it. */
static void
on_typed (VtParamRow *self)
{
  if (self->updating)
    return;
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->control))));
  if (self->param->kind == VT_PARAM_REAL && vt_typed_number_parse (text, &(double){ 0 }))
    g_strdelimit (text, ",", '.');
  g_autoptr (GError) error = NULL;
  g_autofree char *value =
      *text ? vt_param_normalise (self->param, text, &error) : g_strdup (self->param->fallback);
  show_fault (self, error ? error->message : NULL);
  if (replace (&self->value, error ? self->before : value))
    g_signal_emit (self, changed_signal, 0);
}

static void
show_text (VtParamRow *self)
{
  replace (&self->before, self->value);
  self->updating = TRUE;
  const char *text = self->value ? self->value : "";
  if (g_strcmp0 (gtk_editable_get_text (GTK_EDITABLE (self->control)), text) != 0)
    gtk_editable_set_text (GTK_EDITABLE (self->control), text);
  self->updating = FALSE;
  show_fault (self, NULL);
}

/* Up and Down step through whole numbers. */
static gboolean
on_key (VtParamRow *self, guint key)
{
  const VtParam *param = self->param;
  if (param->kind != VT_PARAM_INT || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return FALSE;
  double step = param->flags & VT_PARAM_ODD ? 2 : 1;
  if (key == GDK_KEY_Down)
    step = -step;
  double number;
  if (self->value && vt_number_parse (self->value, -1, '.', &number))
    number += step;
  else
    number = param->min;
  if (number >= param->min && number <= param->max)
    gtk_editable_set_text (GTK_EDITABLE (self->control), VT_EXACT (number));
  return TRUE;
}

static const char *
placeholder_of (const VtParam *param)
{
  if (param->fallback)
    return param->fallback;
  return param->flags & VT_PARAM_REQUIRED ? _ ("Needed") : _ ("Auto");
}

static GtkWidget *
entry_new (VtParamRow *self)
{
  const VtParam *param = self->param;
  int chars = param->kind == VT_PARAM_RANGES ? 12 : 6;

  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", chars, "max-width-chars", chars + 2, "xalign", 1.0,
                    "placeholder-text", placeholder_of (param), "enable-undo", FALSE, NULL);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  GtkEventController *focus = gtk_event_controller_focus_new (), *keys = gtk_event_controller_key_new ();
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (show_text), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return entry;
}

static void
on_picked (VtParamRow *self)
{
  guint i = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));
  if (self->updating || i >= self->options->len)
    return;
  if (replace (&self->value, self->options->pdata[i]))
    g_signal_emit (self, changed_signal, 0);
}

static void
add_option (VtParamRow *self, GPtrArray *labels, const char *value, const char *label)
{
  g_ptr_array_add (self->options, g_strdup (value));
  g_ptr_array_add (labels, (gpointer) label);
}

static void
show_options (VtParamRow *self, const VtDataset *dataset)
{
  const VtParam *param = self->param;
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_ptr_array_set_size (self->options, 0);
  if (!param->fallback)
    add_option (self, labels, NULL, param->flags & VT_PARAM_REQUIRED ? _ ("Choose…") : _ ("Auto"));
  for (const VtChoice *choice = param->choices; choice && choice->id; choice++)
    add_option (self, labels, choice->id, choice->label ? _ (choice->label) : choice->id);
  if (param->kind == VT_PARAM_COLUMN && dataset) {
    for (guint i = 0; i < dataset->columns->len; i++) {
      const VtColumn *column = dataset->columns->pdata[i];
      add_option (self, labels, column->name, column->name);
    }
  }
  /* A value that is not on offer, such as a column of other data, is still shown. */
  guint selected = 0;
  while (selected < labels->len && g_strcmp0 (self->options->pdata[selected], self->value) != 0)
    selected++;
  if (selected == labels->len)
    add_option (self, labels, self->value, self->value);
  self->updating = TRUE;
  vt_choice_set (self->control, (const char *const *) labels->pdata, selected);
  self->updating = FALSE;
}

void
vt_param_row_set_value (VtParamRow *self, const char *value, const VtDataset *dataset)
{
  gboolean changed = replace (&self->value, value);
  if (GTK_IS_DROP_DOWN (self->control))
    show_options (self, dataset);
  else if (changed)
    show_text (self);
}

const char *
vt_param_row_get_value (VtParamRow *self)
{
  return self->value;
}

const VtParam *
vt_param_row_get_param (VtParamRow *self)
{
  return self->param;
}

GtkWidget *
vt_param_row_new (const VtParam *param)
{
  VtParamRow *self = g_object_new (VT_TYPE_PARAM_ROW, "use-markup", FALSE, "focusable", FALSE, NULL);
  self->param = param;
  if (param->kind == VT_PARAM_CHOICE || param->kind == VT_PARAM_COLUMN) {
    self->control = vt_drop_down_new ();
    g_signal_connect_swapped (self->control, "notify::selected", G_CALLBACK (on_picked), self);
  } else {
    self->control = entry_new (self);
  }
  g_object_set (self, "title", _ (param->label), "tooltip-text", param->help ? _ (param->help) : NULL, NULL);
  gtk_widget_set_valign (self->control, GTK_ALIGN_CENTER);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (param->label), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  param->help ? _ (param->help) : "", -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), self->control);
  vt_param_row_set_value (self, param->fallback, NULL);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  VT_PARAM_ROW (object)->updating = TRUE;
  G_OBJECT_CLASS (vt_param_row_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  VtParamRow *self = VT_PARAM_ROW (object);
  g_ptr_array_unref (self->options);
  g_free (self->value);
  g_free (self->before);
  G_OBJECT_CLASS (vt_param_row_parent_class)->finalize (object);
}

static void
vt_param_row_class_init (VtParamRowClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  G_OBJECT_CLASS (class)->finalize = finalize;
  changed_signal =
      g_signal_new ("changed", VT_TYPE_PARAM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
vt_param_row_init (VtParamRow *self)
{
  self->options = g_ptr_array_new_with_free_func (g_free);
}
