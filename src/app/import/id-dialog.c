/* Choosing the rule that takes sample IDs from names, with its outcome on show. */
#include "app/import/import.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"
#include "app/widgets/table-view.h"
#include "data/naming.h"

#define VT_TYPE_ID_DIALOG (vt_id_dialog_get_type ())
G_DECLARE_FINAL_TYPE (VtIdDialog, vt_id_dialog, VT, ID_DIALOG, VtDialog)

struct _VtIdDialog {
  VtDialog parent;
  AdwComboRow *rule_row; /* no rule, the ready ones, then the user's pattern */
  GtkEditable *pattern_row;
  GtkLabel *example, *outcome;
  VtTableView *view;
  VtDataset *dataset, *renamed;
  guint n_rules;
  VtJob *job;
};

G_DEFINE_FINAL_TYPE (VtIdDialog, vt_id_dialog, VT_TYPE_DIALOG)

typedef struct {
  VtDataset *dataset, *renamed;
  char *pattern;
  VtTable *table;
} Trial;

/* A file is shown with its folder, since a rule may use that. */
static char *
dup_name (const VtDataset *dataset, gsize index)
{
  const VtScan *scan = &dataset->scans[index];
  if (!scan->header || !scan->source) {
    const VtColumn *original = vt_dataset_column (dataset, VT_ORIGINAL_ID_COLUMN, NULL);
    return g_strdup (original && original->texts[index] ? original->texts[index] : scan->sample);
  }
  g_autofree char *folder = g_path_get_dirname (scan->source), *parent = g_filename_display_basename (folder),
                  *file = g_filename_display_basename (scan->source);
  return g_strconcat (parent, "/", file, NULL);
}

static void
add_cell (VtTable *table, const VtColumn *column, gsize scan)
{
  vt_table_add_shown (table, column->numbers[scan], column->texts[scan] ? column->texts[scan] : "");
}

static VtTable *
tabulate (const VtDataset *dataset)
{
  const VtColumn *replicate = vt_dataset_column (dataset, VT_REPLICATE_COLUMN, NULL);
  const VtColumn *time = vt_dataset_column_in_role (dataset, VT_ROLE_TIME);
  VtTable *table = vt_table_new (_ ("Name"), _ ("Sample"), NULL);
  if (replicate)
    vt_table_add_header (table, _ ("Replicate"));
  if (time)
    vt_table_add_header (table, _ ("Time"));
  for (gsize i = 0; i < dataset->n_scans; i++) {
    g_autofree char *name = dup_name (dataset, i);
    vt_table_add_text (table, name);
    vt_table_add_text (table, dataset->scans[i].sample);
    if (replicate)
      add_cell (table, replicate, i);
    if (time)
      add_cell (table, time, i);
  }
  return table;
}

static gboolean
try_pattern (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Trial *trial = data;
  trial->renamed = vt_dataset_rename_by (trial->dataset, trial->pattern, error);
  if (!trial->renamed)
    return FALSE;
  trial->table = tabulate (trial->renamed);
  return TRUE;
}

static void
show_trial (gpointer owner, gpointer data, const GError *error)
{
  VtIdDialog *self = owner;
  Trial *trial = data;
  vt_dialog_set_error (self, error ? error->message : NULL);
  vt_dialog_set_can_accept (self, !error);
  if (error)
    return;
  vt_dataset_unref (self->renamed);
  self->renamed = g_steal_pointer (&trial->renamed);
  g_autofree char *summary = vt_dataset_dup_summary (self->renamed);
  gtk_label_set_label (self->outcome, summary);
  vt_table_view_set_table (self->view, trial->table);
}

static void
free_trial (gpointer data)
{
  Trial *trial = data;
  vt_dataset_unref (trial->dataset);
  vt_dataset_unref (trial->renamed);
  g_clear_pointer (&trial->table, vt_table_unref);
  g_free (trial->pattern);
  g_free (trial);
}

static void
on_changed (VtIdDialog *self)
{
  static const VtJobKind kind = { try_pattern, show_trial, free_trial };
  if (!self->dataset)
    return;
  guint chosen = adw_combo_row_get_selected (self->rule_row);
  gboolean own = chosen > self->n_rules;
  const char *pattern = NULL;
  const char *example = _ ("Each file is a sample of its own, and tables keep their IDs");
  if (own) {
    pattern = gtk_editable_get_text (self->pattern_row);
    example = _ ("A regular expression with the groups sample, replicate and time. It is "
                 "tried on the file’s name, and then with its folders in front.");
  } else if (chosen > 0) {
    const VtIdRule *rule = &vt_id_rules ()[chosen - 1];
    pattern = rule->id;
    example = _ (rule->example);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->pattern_row), own);
  gtk_label_set_label (self->example, example);
  Trial *trial = g_new0 (Trial, 1);
  trial->dataset = vt_dataset_ref (self->dataset);
  trial->pattern = g_strdup (pattern);
  vt_dialog_set_can_accept (self, FALSE);
  vt_job_start (&self->job, self, &kind, trial);
}

static void
on_accept (VtIdDialog *self)
{
  VtDocument *document = vt_window_get_document (vt_window_of (self));
  const VtDataset *current = vt_document_get_dataset (document);
  /* Files that finished loading behind the dialog must stay, so the rule is tried again with them. */
  if (current && current != self->dataset) {
    vt_dataset_unref (self->dataset);
    self->dataset = vt_dataset_ref (current);
    on_changed (self);
    return;
  }
  vt_document_commit_dataset (document, self->renamed, _ ("Change Sample IDs"));
  gtk_window_destroy (GTK_WINDOW (self));
}

void
vt_id_dialog_present (VtWindow *window, const char *pattern)
{
  VtIdDialog *self = g_object_new (VT_TYPE_ID_DIALOG, NULL);
  const VtDataset *dataset = vt_document_get_dataset (vt_window_get_document (window));
  if (!pattern)
    pattern = vt_arrays_text (dataset->import, "id-pattern");
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_ptr_array_add (labels, (char *) _ ("None"));
  guint chosen = 0;
  for (const VtIdRule *rule = vt_id_rules (); rule->id; rule++) {
    self->n_rules++;
    if (g_strcmp0 (rule->id, pattern) == 0)
      chosen = self->n_rules;
    g_ptr_array_add (labels, (char *) _ (rule->label));
  }
  g_ptr_array_add (labels, (char *) _ ("Own pattern"));
  if (pattern && !chosen) {
    chosen = self->n_rules + 1;
    gtk_editable_set_text (self->pattern_row, pattern);
  }
  vt_choice_set (self->rule_row, (const char *const *) labels->pdata, chosen);
  self->dataset = vt_dataset_ref (dataset);
  on_changed (self);
  vt_dialog_present (self, window);
}

static void
dispose (GObject *object)
{
  VtIdDialog *self = VT_ID_DIALOG (object);
  g_clear_pointer (&self->dataset, vt_dataset_unref);
  g_clear_pointer (&self->renamed, vt_dataset_unref);
  G_OBJECT_CLASS (vt_id_dialog_parent_class)->dispose (object);
}

static void
vt_id_dialog_class_init (VtIdDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("id-dialog"));
  gtk_widget_class_bind_template_child (widget_class, VtIdDialog, rule_row);
  gtk_widget_class_bind_template_child (widget_class, VtIdDialog, pattern_row);
  gtk_widget_class_bind_template_child (widget_class, VtIdDialog, example);
  gtk_widget_class_bind_template_child (widget_class, VtIdDialog, outcome);
  gtk_widget_class_bind_template_child (widget_class, VtIdDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
}

static void
vt_id_dialog_init (VtIdDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
