#include "app/widgets/table-view.h"
#include "formats/dp/dp-sets.h"
#include "formats/import/import.h"
#include "gui/harness.h"
#include "support/raw-files.h"

/* Two samples, of which "b" lies in a folder with no other file. */
static VtDataset *
import_sets (void)
{
  static const char *const copies[][2] = { { "dp.sam", "sets/a.sam" },
                                           { "dp.cbb", "sets/a.cbb" },
                                           { "dp.wbb", "sets/<b>&.wbb" },
                                           { "dp.dwr", "sets/a.dwr" },
                                           { "dp.sam", "sets/other/b.sam" } };
  for (gsize i = 0; i < G_N_ELEMENTS (copies); i++) {
    g_autofree char *data = NULL;
    gsize size;
    g_assert_true (g_file_get_contents (vt_test_fixture (copies[i][0]), &data, &size, NULL));
    g_free (vt_test_write (copies[i][1], data, (gssize) size));
  }
  g_autofree char *folder = vt_test_path ("sets");
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  return vt_import ((const char *const[]){ folder, NULL }, NULL, run, NULL);
}

static void
test_correct_and_undo (void)
{
  g_autoptr (VtDataset) dataset = import_sets ();
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  vt_gui_activate (window, "win.pair-sets");
  GtkWindow *dialog = vt_gui_dialog (window);
  vt_gui_assert_shows (dialog, "estimated");
  vt_gui_assert_shows (dialog, "<b>&.wbb");

  GtkEditable *entry = vt_gui_find (dialog, ADW_TYPE_ENTRY_ROW, "Sample Temperature");
  gtk_editable_set_text (entry, "warm");
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "is not a number");
  gtk_editable_set_text (entry, "36,5");

  VtTableView *table = vt_gui_find (dialog, VT_TYPE_TABLE_VIEW, NULL);
  vt_table_view_select (table, &(guint){ 1 }, 1);
  g_signal_emit_by_name (table, "selected");
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "lacks: cold blackbody");
  for (const char *const *title = (const char *const[]){ "Cold", "Warm", "Downwelling", NULL }; *title;
       title++)
    adw_combo_row_set_selected (vt_gui_find (dialog, ADW_TYPE_COMBO_ROW, *title), 1);
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (VtCellEdit));
  g_array_append_vals (edits, &(VtCellEdit){ 1, 2, (char *) "35" }, 1);
  g_signal_emit_by_name (table, "edited", edits);
  VtDocument *document = vt_window_get_document (window);
  g_autoptr (VtDataset) meanwhile =
      vt_dataset_exclude (dataset, (const char *[]){ dataset->samples[0].id, NULL }, "Wet");
  vt_document_commit_dataset (document, meanwhile, "Exclude");
  vt_gui_click (dialog, "Apply");

  const VtDataset *changed = vt_document_get_dataset (document);
  const VtColumn *used = vt_dataset_column (changed, VT_DP_TEMPERATURE_COLUMN, NULL);
  g_assert_cmpuint (changed->n_scans, ==, 2);
  g_assert_cmpfloat (used->numbers[0], ==, 36.5);
  g_assert_cmpfloat (used->numbers[1], ==, 35);
  g_assert_cmpstr (changed->scans[0].excluded, ==, "Wet");
  vt_document_undo (document);
  g_assert_true (vt_document_get_dataset (document) == meanwhile);
}

static void
test_needs_sets (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (8, 8, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  g_assert_false (g_action_get_enabled (g_action_map_lookup_action (G_ACTION_MAP (window), "pair-sets")));
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/dp-dialog/correct-and-undo", test_correct_and_undo);
  g_test_add_func ("/dp-dialog/needs-sets", test_needs_sets);
  return g_test_run ();
}
