#include "app/widgets/table-view.h"

#include "app/compat.h"
#include "app/widgets/grid.h"
#include "app/widgets/rows.h"
#include "app/window.h"
#include "base/output.h"

struct _VtTableView {
  GtkBox parent_instance;
  GtkLabel *title, *placeholder, *in_full;
  AdwBin *tools;
  VtCellGrid *grid;
  GMenu *menu;
  VtDocument *document;
  guint id_column;
  gboolean selecting, spells_out;
};

G_DEFINE_FINAL_TYPE (VtTableView, vt_table_view, GTK_TYPE_BOX)

enum {
  PROP_TITLE = 1,
  PROP_PLACEHOLDER,
  PROP_SHOW_TITLE,
  PROP_TOOLS,
  PROP_MENU
};
static guint selected_signal, activated_signal, edited_signal;

static const char *
sample_at (VtTableView *self, guint row)
{
  const VtTableRows *rows = &self->grid->rows;
  return self->id_column < rows->n_columns ? vt_table_cell (rows->table, row, self->id_column)->text : NULL;
}

static void
show_in_full (VtTableView *self)
{
  VtCellGrid *grid = self->grid;
  const VtTableRows *rows = &grid->rows;
  const char *text = NULL;
  if (rows->n > 0) {
    guint row = rows->order[grid->place];
    text = vt_table_cell (rows->table, row, grid->column)->text;
    if (!text || !rows->selected[row] || !vt_cell_grid_cuts (grid, text, grid->column))
      text = self->spells_out ? vt_table_cell (rows->table, row, rows->n_columns - 1)->text : NULL;
  }
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  g_object_set (self->in_full, "label", valid, "visible", *valid != 0, NULL);
}

static void
show_selection (VtTableView *self, gboolean scroll)
{
  VtCellGrid *grid = self->grid;
  const VtTableRows *rows = &grid->rows;
  guint place = 0;
  while (place < rows->n && !rows->selected[rows->order[place]])
    place++;
  if (scroll && place < rows->n && !rows->selected[rows->order[grid->place]] &&
      !gtk_widget_get_visible (grid->editor))
    vt_cell_grid_move_cursor (grid, grid->anchor = place, grid->column);
  vt_cell_grid_queue_fill (grid);
  show_in_full (self);
}

static void
follow_document (VtTableView *self, gboolean scroll)
{
  for (guint i = 0; self->document && i < self->grid->rows.n; i++)
    self->grid->rows.selected[i] = vt_document_is_selected (self->document, sample_at (self, i));
  show_selection (self, scroll);
}

static void
on_document_changed (VtTableView *self, VtChange changes)
{
  if (changes & VT_CHANGE_SELECTION && !self->selecting)
    follow_document (self, TRUE);
}

static void
on_selected (VtTableView *self)
{
  if (self->document) {
    g_autoptr (GPtrArray) samples = g_ptr_array_new_null_terminated (1, NULL, TRUE);
    for (guint i = 0; i < self->grid->rows.n; i++)
      if (self->grid->rows.selected[i] && sample_at (self, i) && *sample_at (self, i))
        g_ptr_array_add (samples, (gpointer) sample_at (self, i));
    self->selecting = TRUE;
    vt_document_select (self->document, (const char *const *) samples->pdata);
    self->selecting = FALSE;
  }
  show_in_full (self);
  g_signal_emit (self, selected_signal, 0);
}

static void
on_activated (VtTableView *self, guint row)
{
  g_signal_emit (self, activated_signal, 0, row);
}

static void
update_actions (VtTableView *self)
{
  static const char *const reading[] = { "table.copy", "table.copy-rows", "table.copy-cell", "table.export",
                                         "table.sort" };
  static const char *const writing[] = { "table.edit", "table.paste", "table.clear" };
  gboolean has_rows = self->grid->rows.n > 0;
  for (gsize i = 0; i < G_N_ELEMENTS (reading); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), reading[i], has_rows);
  for (gsize i = 0; i < G_N_ELEMENTS (writing); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), writing[i],
                                   has_rows && self->grid->first_editable != G_MAXUINT);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), !has_rows);
}

void
vt_table_view_set_table (VtTableView *self, const VtTable *table)
{
  const VtTableRows *rows = &self->grid->rows;
  g_autofree guint8 *before = g_memdup2 (rows->selected, rows->n);
  guint n = rows->n;
  vt_cell_grid_set_table (self->grid, table);
  follow_document (self, n != rows->n);

  /* Some of a sample's rows may be selected without their fellows. */
  gboolean keep = n > 0 && n == rows->n && memchr (before, TRUE, n);
  for (guint i = 0; keep && i < n; i++)
    keep = !before[i] || rows->selected[i];
  if (keep)
    memcpy (rows->selected, before, n);
  update_actions (self);
}

const VtTable *
vt_table_view_get_table (VtTableView *self)
{
  return self->grid->rows.table;
}

void
vt_table_view_link (VtTableView *self, VtDocument *document, guint id_column)
{
  if (document == self->document && id_column == self->id_column)
    return;
  if (self->document)
    g_signal_handlers_disconnect_by_func (self->document, on_document_changed, self);
  g_set_object (&self->document, document);
  self->id_column = id_column;
  if (document) {
    g_signal_connect_swapped (document, "changed", G_CALLBACK (on_document_changed), self);
    follow_document (self, TRUE);
  }
}

void
vt_table_view_set_editable (VtTableView *self, guint first_column)
{
  self->grid->first_editable = first_column;
  update_actions (self);
}

void
vt_table_view_spell_out (VtTableView *self, gboolean spells_out)
{
  self->spells_out = spells_out;
  show_in_full (self);
}

void
vt_table_view_dim_row (VtTableView *self, guint row)
{
  g_return_if_fail (row < self->grid->rows.n);
  self->grid->rows.dimmed[row] = TRUE;
  vt_cell_grid_queue_fill (self->grid);
}

GArray *
vt_table_view_dup_selected (VtTableView *self)
{
  const VtTableRows *rows = &self->grid->rows;
  GArray *selected = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint place = 0; place < rows->n; place++)
    if (rows->selected[rows->order[place]])
      g_array_append_val (selected, rows->order[place]);
  return selected;
}

void
vt_table_view_select (VtTableView *self, const guint *chosen, gsize count)
{
  const VtTableRows *rows = &self->grid->rows;
  for (guint i = 0; i < rows->n; i++)
    rows->selected[i] = FALSE;
  for (gsize i = 0; i < count; i++)
    if (chosen[i] < rows->n)
      rows->selected[chosen[i]] = TRUE;
  show_selection (self, TRUE);
}

static void
report (VtTableView *self, const char *title, const char *message)
{
  if (vt_window_of (self))
    vt_window_show_error (vt_window_of (self), title, message);
}

static void
clear_edit (gpointer edit)
{
  g_free (((VtCellEdit *) edit)->text);
}

static GArray *
edits_new (void)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (VtCellEdit));
  g_array_set_clear_func (edits, clear_edit);
  return edits;
}

static void
add_edit (GArray *edits, guint row, guint column, const char *text)
{
  g_array_append_vals (edits, &(VtCellEdit){ row, column, g_strdup (text) }, 1);
}

static void
on_typed (VtTableView *self, const char *text)
{
  g_autoptr (GArray) edits = edits_new ();
  add_edit (edits, self->grid->rows.order[self->grid->place], self->grid->column, text);
  g_signal_emit (self, edited_signal, 0, edits);
}

/* Into the cursor's column of every selected row. */
static void
fill_selected (VtTableView *self, const char *text)
{
  const VtCellGrid *grid = self->grid;
  g_autoptr (GArray) edits = edits_new ();
  for (guint place = 0; place < grid->rows.n; place++)
    if (place == grid->place ||
        (grid->rows.selected[grid->rows.order[place]] && grid->rows.selected[grid->rows.order[grid->place]]))
      add_edit (edits, grid->rows.order[place], grid->column, text);
  if (grid->column >= grid->first_editable)
    g_signal_emit (self, edited_signal, 0, edits);
}

void
vt_table_view_paste (VtTableView *self, const char *text)
{
  const VtCellGrid *grid = self->grid;
  g_autoptr (GPtrArray) lines = vt_clipboard_split (text);
  g_autoptr (GArray) edits = edits_new ();
  if (grid->column < grid->first_editable) {
    report (self, _ ("Could Not Paste"),
            _ ("This column cannot be edited. Click the first cell to paste into."));
    return;
  }
  for (guint i = 0; i < lines->len; i++) {
    GStrv fields = lines->pdata[i];
    if (grid->place + i >= grid->rows.n || grid->column + g_strv_length (fields) > grid->rows.n_columns) {
      report (
          self, _ ("Could Not Paste"),
          _ ("The copied cells reach past the edge of the table. Copy fewer, or start further up or left."));
      return;
    }
    for (guint j = 0; fields[j]; j++)
      add_edit (edits, grid->rows.order[grid->place + i], grid->column + j, fields[j]);
  }
  if (edits->len == 1)
    fill_selected (self, g_array_index (edits, VtCellEdit, 0).text);
  else if (edits->len > 1)
    g_signal_emit (self, edited_signal, 0, edits);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (VtTableView) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  if (text && gtk_widget_get_mapped (data))
    vt_table_view_paste (self, text);
}

static char *
dup_text (VtTableView *self, gboolean only_selected, char separator)
{
  g_autoptr (VtTable) table = vt_table_rows_pick (&self->grid->rows, only_selected);
  return vt_table_to_text (table, separator);
}

static void
export_to (gpointer self, const char *const *paths)
{
  g_autofree char *text = dup_text (self, FALSE, ',');
  g_autofree char *name = g_filename_display_basename (paths[0]);
  g_autoptr (GError) error = NULL;
  if (!vt_write_file (paths[0], text, strlen (text), &error))
    report (self, _ ("Could Not Export the Table"), error->message);
  else if (vt_window_of (self))
    vt_window_toast (vt_window_of (self), _ ("Exported “%s”"), name);
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *title = gtk_label_get_text (VT_TABLE_VIEW (widget)->title);
  g_autofree char *name = g_strconcat (*title ? title : _ ("Table"), ".csv", NULL);
  vt_choose (widget, &(VtChooser){ VT_CHOOSE_SAVE, _ ("Export Table"), _ ("CSV Tables"), "csv", name },
             export_to);
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  VtTableView *self = VT_TABLE_VIEW (widget);
  const VtTableRows *rows = &self->grid->rows;
  gboolean only_selected = g_str_equal (action, "table.copy-rows") && memchr (rows->selected, TRUE, rows->n);
  g_autofree char *text = dup_text (self, only_selected, '\t');
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  if (vt_window_of (self))
    vt_window_toast (vt_window_of (self), "%s",
                     only_selected ? _ ("Selected rows copied") : _ ("Table copied"));
}

static void
copy_cell (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const VtCellGrid *grid = VT_TABLE_VIEW (widget)->grid;
  char buffer[VT_NUMBER_SIZE];
  g_autoptr (GString) text = g_string_new (NULL);
  vt_field_append (
      text,
      vt_cell_exact (vt_table_cell (grid->rows.table, grid->rows.order[grid->place], grid->column), buffer),
      '\t');
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text->str);
}

static void
paste (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (widget), NULL, on_clipboard_read,
                                 g_object_ref (widget));
}

static void
clear (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fill_selected (VT_TABLE_VIEW (widget), "");
}

static void
edit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  vt_cell_grid_start_editing (VT_TABLE_VIEW (widget)->grid, NULL);
}

static void
sort (GtkWidget *widget, const char *action, GVariant *parameter)
{
  VtCellGrid *grid = VT_TABLE_VIEW (widget)->grid;
  vt_table_rows_cycle_sort (&grid->rows, grid->column);
  vt_cell_grid_queue_fill (grid);
}

static void
show_menu (GtkWidget *widget, const char *action, GVariant *parameter)
{
  vt_cell_grid_show_menu (VT_TABLE_VIEW (widget)->grid);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  VtTableView *self = VT_TABLE_VIEW (object);
  if (id == PROP_TITLE)
    vt_widget_set_name_for_people (self->grid, g_value_get_string (value));
  if (id == PROP_TITLE || id == PROP_PLACEHOLDER)
    gtk_label_set_text (id == PROP_TITLE ? self->title : self->placeholder, g_value_get_string (value));
  else if (id == PROP_SHOW_TITLE)
    gtk_widget_set_visible (GTK_WIDGET (self->title), g_value_get_boolean (value));
  else if (id == PROP_TOOLS)
    adw_bin_set_child (self->tools, g_value_get_object (value));
  else
    g_menu_prepend_section (self->menu, NULL, g_value_get_object (value));
}

static void
dispose (GObject *object)
{
  vt_table_view_link (VT_TABLE_VIEW (object), NULL, 0);
  G_OBJECT_CLASS (vt_table_view_parent_class)->dispose (object);
}

static void
vt_table_view_class_init (VtTableViewClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, "", G_PARAM_WRITABLE));
  g_object_class_install_property (object_class, PROP_PLACEHOLDER,
                                   g_param_spec_string ("placeholder", NULL, NULL, "", G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_TOOLS, g_param_spec_object ("tools", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_MENU, g_param_spec_object ("menu", NULL, NULL, G_TYPE_MENU_MODEL, G_PARAM_WRITABLE));
  g_object_class_install_property (object_class, PROP_SHOW_TITLE,
                                   g_param_spec_boolean ("show-title", NULL, NULL, TRUE, G_PARAM_WRITABLE));
  selected_signal =
      g_signal_new ("selected", VT_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  activated_signal = g_signal_new ("activated", VT_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
  edited_signal = g_signal_new ("edited", VT_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);

  static const struct {
    const char *name;
    GtkWidgetActionActivateFunc activate;
  } actions[] = {
    { "table.copy", copy },     { "table.copy-rows", copy }, { "table.copy-cell", copy_cell },
    { "table.export", export }, { "table.paste", paste },    { "table.clear", clear },
    { "table.edit", edit },     { "table.sort", sort },      { "table.menu", show_menu },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, NULL, actions[i].activate);

  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("table-view"));
  gtk_widget_class_bind_template_child (widget_class, VtTableView, title);
  gtk_widget_class_bind_template_child (widget_class, VtTableView, placeholder);
  gtk_widget_class_bind_template_child (widget_class, VtTableView, in_full);
  gtk_widget_class_bind_template_child (widget_class, VtTableView, tools);
  gtk_widget_class_bind_template_child (widget_class, VtTableView, grid);
  gtk_widget_class_bind_template_child (widget_class, VtTableView, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, show_in_full);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
}

static void
vt_table_view_init (VtTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->grid->menu), G_MENU_MODEL (self->menu));
  update_actions (self);
}
