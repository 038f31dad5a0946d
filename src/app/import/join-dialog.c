/* Reviewing which row of a lab sheet goes to which sample. */
#include "app/import/import.h"
#include "app/widgets/dialog.h"
#include "app/widgets/table-view.h"

#define VT_TYPE_JOIN_DIALOG (vt_join_dialog_get_type ())
G_DECLARE_FINAL_TYPE (VtJoinDialog, vt_join_dialog, VT, JOIN_DIALOG, VtDialog)

struct _VtJoinDialog {
  VtDialog parent;
  GtkLabel *exact, *spelling, *ambiguous, *unmatched, *unused;
  AdwActionRow *rule_row;
  GtkWidget *rule_group;
  VtTableView *view;
  VtDataset *dataset; /* the window's, when the dialog opened */
  VtMatching *matching;
  GArray *order; /* the samples as the table lists them; it stays while matches are edited */
  const VtIdRule *rule;
};

G_DEFINE_FINAL_TYPE (VtJoinDialog, vt_join_dialog, VT_TYPE_DIALOG)

enum {
  COLUMN_SAMPLE,
  COLUMN_MATCH,
  COLUMN_ROW
};

gboolean
vt_window_join (VtWindow *window, const VtMatching *matching, GError **error)
{
  g_autoptr (VtDataset) joined = vt_sheet_join (matching, error);
  if (!joined)
    return FALSE;
  gsize count =
      vt_matching_count (matching, VT_MATCH_EXACT) + vt_matching_count (matching, VT_MATCH_SPELLING);
  vt_document_commit_dataset (vt_window_get_document (window), joined, _ ("Join Lab Sheet"));
  vt_window_toast_undo (window,
                        g_dngettext (GETTEXT_PACKAGE, "Joined lab values to %zu sample",
                                     "Joined lab values to %zu samples", count),
                        count);
  return TRUE;
}

static void
show_count (GtkLabel *label, gsize count)
{
  g_autofree char *text = g_strdup_printf ("%zu", count);
  gtk_label_set_label (label, text);
}

static void
refresh (VtJoinDialog *self)
{
  static const char *const kinds[] = {
    [VT_MATCH_NONE] = N_ ("No row"),
    [VT_MATCH_AMBIGUOUS] = N_ ("Ambiguous"),
    [VT_MATCH_SPELLING] = N_ ("By spelling"),
    [VT_MATCH_EXACT] = N_ ("Exact"),
  };
  const VtMatching *matching = self->matching;
  g_autoptr (VtTable) table = vt_table_new (_ ("Sample"), _ ("Match"), _ ("ID in the sheet"), NULL);
  for (guint i = 0; i < self->order->len; i++) {
    guint sample = g_array_index (self->order, guint, i);
    const VtMatch *match = &matching->matches[sample];
    vt_table_add_text (table, matching->dataset->samples[sample].id);
    vt_table_add_text (table, _ (kinds[match->kind]));
    vt_table_add_text (table, match->row ? match->row->id : NULL);
  }
  g_autoptr (GPtrArray) unused = vt_matching_list_unused (matching);
  for (guint i = 0; i < unused->len; i++) {
    vt_table_add_text (table, NULL);
    vt_table_add_text (table, _ ("No sample"));
    vt_table_add_text (table, unused->pdata[i]);
  }
  vt_table_view_set_table (self->view, table);
  for (guint i = 0; i < unused->len; i++)
    vt_table_view_dim_row (self->view, self->order->len + i);
  show_count (self->exact, vt_matching_count (matching, VT_MATCH_EXACT));
  show_count (self->spelling, vt_matching_count (matching, VT_MATCH_SPELLING));
  show_count (self->ambiguous, vt_matching_count (matching, VT_MATCH_AMBIGUOUS));
  show_count (self->unmatched, vt_matching_count (matching, VT_MATCH_NONE));
  show_count (self->unused, unused->len);
  vt_dialog_set_can_accept (self, unused->len < matching->sheet->n_samples);
}

/* What needs a look comes first. */
static void
match (VtJoinDialog *self, const VtDataset *dataset, const VtDataset *sheet)
{
  /* Freed last, since `sheet` may be its own. */
  G_GNUC_UNUSED g_autoptr (VtMatching) earlier = self->matching;
  self->matching = vt_matching_new (dataset, sheet);
  g_array_set_size (self->order, 0);
  for (VtMatchKind kind = VT_MATCH_NONE; kind <= VT_MATCH_EXACT; kind++)
    for (guint s = 0; s < dataset->n_samples; s++)
      if (self->matching->matches[s].kind == kind)
        g_array_append_val (self->order, s);
  refresh (self);
}

static void
on_edited (VtJoinDialog *self, const GArray *edits)
{
  vt_dialog_set_error (self, NULL);
  for (guint i = 0; i < edits->len; i++) {
    const VtCellEdit *edit = &g_array_index (edits, VtCellEdit, i);
    const VtSample *row = vt_dataset_sample (self->matching->sheet, edit->text);
    if (!row && *edit->text) {
      g_autofree char *message = g_strdup_printf (
          _ ("The sheet has no row “%s”. Its free rows are at the end of the list"), edit->text);
      vt_dialog_set_error (self, message);
    } else if (edit->row < self->order->len) {
      self->matching->matches[g_array_index (self->order, guint, edit->row)] =
          (VtMatch){ row ? VT_MATCH_EXACT : VT_MATCH_NONE, row };
    }
  }
  refresh (self);
}

static void
on_use_rule (VtJoinDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtDataset) renamed = vt_dataset_rename_by (self->dataset, self->rule->id, &error);
  vt_dialog_set_error (self, error ? error->message : NULL);
  gtk_widget_hide (self->rule_group);
  if (renamed)
    match (self, renamed, self->matching->sheet);
}

static void
on_accept (VtJoinDialog *self)
{
  VtWindow *window = vt_window_of (self);
  const VtDataset *current = vt_document_get_dataset (vt_window_get_document (window));
  g_autoptr (GError) error = NULL;
  if (current && current != self->dataset) {
    vt_dataset_unref (self->dataset);
    self->dataset = vt_dataset_ref (current);
    match (self, current, self->matching->sheet);
    vt_dialog_set_error (self, _ ("The samples have changed meanwhile. Look over the matches again"));
  } else if (vt_window_join (window, self->matching, &error)) {
    gtk_window_destroy (GTK_WINDOW (self));
  } else {
    vt_dialog_set_error (self, error->message);
  }
}

void
vt_join_dialog_present (VtWindow *window, const VtDataset *sheet, const VtIdRule *rule)
{
  VtJoinDialog *self = g_object_new (VT_TYPE_JOIN_DIALOG, NULL);
  g_autofree char *name = g_filename_display_basename (sheet->scans[0].source);
  g_object_set (self->view, "title", name, NULL);
  self->dataset = vt_dataset_ref (vt_document_get_dataset (vt_window_get_document (window)));
  self->rule = rule;
  if (rule) {
    g_autofree char *label = g_markup_escape_text (_ (rule->label), -1);
    adw_action_row_set_subtitle (self->rule_row, label);
    gtk_widget_show (self->rule_group);
  }
  vt_table_view_set_editable (self->view, COLUMN_ROW);
  match (self, self->dataset, sheet);
  vt_dialog_present (self, window);
}

static void
finalize (GObject *object)
{
  VtJoinDialog *self = VT_JOIN_DIALOG (object);
  vt_dataset_unref (self->dataset);
  g_clear_pointer (&self->matching, vt_matching_free);
  g_array_unref (self->order);
  G_OBJECT_CLASS (vt_join_dialog_parent_class)->finalize (object);
}

static void
vt_join_dialog_class_init (VtJoinDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("join-dialog"));
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, exact);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, spelling);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, ambiguous);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, unmatched);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, unused);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, rule_row);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, rule_group);
  gtk_widget_class_bind_template_child (widget_class, VtJoinDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_use_rule);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
}

static void
vt_join_dialog_init (VtJoinDialog *self)
{
  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  gtk_widget_init_template (GTK_WIDGET (self));
}
