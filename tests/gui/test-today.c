/* The Today view, on a simulated coal lab. */
#include "app/lab-settings.h"
#include "app/predict/predict.h"
#include "app/widgets/grid.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/rows.h"
#include "app/widgets/table-view.h"
#include "engine/calibration/history.h"
#include "engine/log/overview.h"
#include "gui/harness.h"
#include "support/coal-lab.h"
#include "support/scan-files.h"

static void
open_file (VtWindow *window, const char *path)
{
  vt_window_open_files (window, (const char *[]){ path, NULL });
  vt_gui_settle ();
}

/* It reports Mt and Aar, of which the second must be under 1 %, and lists three samples. */
static VtWindow *
lab_window (void)
{
  g_autofree char *log = vt_test_path ("results.vitrain-log"), *model = vt_test_coal_calibration ("Mad;Aad");
  g_assert_true (vt_lab_set_log_path (log, NULL));
  g_autoptr (VtCalibration) plain = vt_calibration_load (model, NULL);
  g_autoptr (VtReported) reported = vt_test_reported ("Mt");
  vt_reported_add (reported, (VtReportedQuantity){ .meaning = { VT_COAL_ASH, VT_BASIS_AS_RECEIVED },
                                                   .limits = { NAN, 1 } });
  g_autoptr (VtCalibration) calibration = vt_calibration_with_reported (plain, reported, NULL);
  g_assert_true (vt_calibration_save (calibration, model, NULL));
  VtWindow *window = vt_gui_window_new (NULL);
  g_autofree char *table = vt_test_coal_table ("today.csv", 3, 5, FALSE);
  vt_window_open_files (window, (const char *[]){ table, model, NULL });
  vt_gui_settle ();
  return window;
}

static guint
find_column (const VtTable *table, const char *heading)
{
  guint column;
  g_assert_true (g_ptr_array_find_with_equal_func (table->headers, heading, g_str_equal, &column));
  return column;
}

static void
paste_moisture (VtWindow *window, const char *text)
{
  VtCellGrid *grid = vt_gui_find (window, VT_TYPE_CELL_GRID, NULL);
  g_assert_cmpstr (grid->rows.table->headers->pdata[grid->first_editable], ==, "Mt (%)");
  vt_cell_grid_move_cursor (grid, 0, grid->first_editable);
  vt_table_view_paste (vt_gui_find (window, VT_TYPE_TABLE_VIEW, NULL), text);
  vt_gui_settle ();
}

static void
test_total_moisture (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  vt_gui_assert_shows (window, "Needs Action: 3");
  vt_gui_assert_shows (window, "Needs the total moisture");
  paste_moisture (window, "8\nwet\n");
  vt_gui_assert_shows (window, "“wet” is no total moisture");
  paste_moisture (window, "8\n12,5 %\n");
  vt_gui_assert_shows (window, "Aar fails its specification (≤ 1)");

  g_autoptr (GPtrArray) standing = vt_test_logged (TRUE), all = vt_test_logged (FALSE);
  g_assert_cmpuint (all->len, ==, 5);
  const VtLogEntry *second = standing->pdata[2];
  g_assert_cmpstr (second->sample, ==, "c2");
  double moisture = vt_logged_value_at (second->values, 0)->estimate.value;
  double ash = vt_logged_value_at (second->values, 1)->estimate.value;
  vt_assert_close (vt_logged_value_at (second->reported, 1)->estimate.value, ash * 87.5 / (100 - moisture),
                   1e-9);
}

static gboolean
plot_has_layer (VtWindow *window, const char *label)
{
  const VtFigure *figure = vt_plot_view_get_figure (vt_gui_find (window, VT_TYPE_PLOT_VIEW, NULL));
  for (guint i = 0; i < figure->layers->len; i++)
    if (g_strcmp0 (vt_figure_layer (figure, i)->label, label) == 0)
      return TRUE;
  return FALSE;
}

/* The spectra are sound, and the results are `check` only for want of a moisture. */
static void
test_plot_agrees_with_table (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  vt_gui_click (window, "Scores");
  g_assert_true (plot_has_layer (window, "check"));
  g_assert_false (plot_has_layer (window, "ok"));
  paste_moisture (window, "8\n8\n8\n");
  g_assert_true (plot_has_layer (window, "ok"));
}

static void
test_failing_value_is_not_ok (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  paste_moisture (window, "8\n");
  adw_action_row_activate (vt_gui_find (window, ADW_TYPE_ACTION_ROW, "c1"));
  vt_gui_settle ();
  GtkWidget *row = gtk_widget_get_parent (vt_gui_find (window, GTK_TYPE_LABEL, "≤ 1: fails"));
  GtkWidget *badge = gtk_grid_get_child_at (GTK_GRID (row), 2, 0);
  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (badge)), ==, "fails");
}

/* The second version reads the ash 5 higher. */
static void
test_predicting_again (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  const VtCalibration *first = vt_predict_get_calibration (window);
  g_autoptr (VtCalibration) shifted = vt_calibration_copy (first, NULL);
  shifted->outputs[1].offset = 5;
  g_autoptr (VtCalibration) second = vt_calibration_next_version (first, shifted, "Shifted", NULL);
  vt_predict_keep_change (window, first, second, "Correct");
  vt_gui_settle ();
  adw_action_row_activate (vt_gui_find (window, ADW_TYPE_ACTION_ROW, "c2"));
  vt_gui_activate (window, "win.print");
  vt_gui_assert_shows (vt_gui_dialog (window), "1 was not given by version 2");
  gtk_window_destroy (vt_gui_dialog (window));

  vt_gui_click (window, "Predict Again");
  VtTableView *view = vt_gui_find (window, VT_TYPE_TABLE_VIEW, NULL);
  const VtTable *table = vt_table_view_get_table (view);
  g_assert_cmpuint (vt_table_rows (table), ==, 6);
  vt_gui_assert_shows (window, "Needs Action: 3");
  vt_gui_assert_shows (window, "check: 3");
  g_autoptr (GArray) selected = vt_table_view_dup_selected (view);
  g_assert_cmpuint (selected->len, ==, 1);
  guint row = g_array_index (selected, guint, 0);
  g_assert_cmpstr (vt_table_cell (table, row, 0)->text, ==, "c2");
  g_assert_cmpstr (vt_table_cell (table, row, find_column (table, "Version"))->text, ==, "v2");

  vt_gui_activate (view, "today.withdraw");
  GtkWindow *dialog = vt_gui_dialog (window);
  gtk_editable_set_text (vt_gui_find (dialog, GTK_TYPE_ENTRY, NULL), "Wrong cup");
  vt_gui_click (dialog, "Withdraw");
  vt_gui_wait_until (vt_table_rows (vt_table_view_get_table (view)) == 4);
  g_assert_null (vt_gui_find (window, GTK_TYPE_BUTTON, "Predict Again"));
}

static void
test_typing_outlasts_new_results (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  VtCellGrid *grid = vt_gui_find (window, VT_TYPE_CELL_GRID, NULL);
  vt_cell_grid_move_cursor (grid, 1, grid->first_editable);
  vt_cell_grid_start_editing (grid, "9");
  g_autofree char *more = vt_test_coal_table ("today.csv", 4, 5, FALSE);
  open_file (window, more);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (grid->editor)), ==, "9");
  vt_cell_grid_finish_editing (grid);
  vt_gui_wait_until (grid->rows.n == 4 &&
                     vt_table_cell (grid->rows.table, 1, grid->first_editable)->number == 9);
}

static void
test_reason_is_in_view (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  gtk_window_set_default_size (GTK_WINDOW (window), 1024, 640);
  paste_moisture (window, "8\n");
  VtCellGrid *grid = vt_gui_find (window, VT_TYPE_CELL_GRID, NULL);
  vt_gui_wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= 1024);
  vt_gui_settle ();
  guint reason = find_column (grid->rows.table, "Reason");
  g_assert_cmpuint (find_column (grid->rows.table, "Measured"), >, reason);
  g_assert_cmpint (grid->edges[reason + 1], <=, grid->width);
}

static void
test_prose (void)
{
  g_autofree char *prose = vt_prose_dup ("R² -0.04 of mine-3, n = 12, 5 %");
  g_assert_cmpstr (prose, ==, "R² −0.04 of mine-3, n\u00a0=\u00a012, 5\u00a0%");
}

static void
test_withdrawing (void)
{
  g_autoptr (VtGuiWindow) window = lab_window ();
  VtTableView *table = vt_gui_find (window, VT_TYPE_TABLE_VIEW, NULL);
  adw_action_row_activate (vt_gui_find (window, ADW_TYPE_ACTION_ROW, "c2"));
  vt_gui_settle ();
  vt_gui_assert_shows (window, "Result 2 in the log");
  vt_gui_activate (table, "today.withdraw");
  GtkWindow *dialog = vt_gui_dialog (window);
  gtk_editable_set_text (vt_gui_find (dialog, GTK_TYPE_ENTRY, NULL), "Wrong cup");
  vt_gui_click (dialog, "Withdraw");
  vt_gui_wait_until (vt_table_rows (vt_table_view_get_table (table)) == 2);
  g_assert_cmpstr (vt_table_cell (vt_table_view_get_table (table), 1, 0)->text, ==, "c3");

  g_autoptr (GPtrArray) all = vt_test_logged (FALSE);
  g_autoptr (VtTable) history = vt_log_overview (all, 0, NULL);
  guint status = find_column (history, "Status");
  g_assert_cmpstr (vt_table_cell (history, 1, status)->text, ==, "withdrawn");
  g_assert_cmpstr (vt_table_cell (history, 3, status)->text, ==, "withdrawal");

  vt_gui_activate (window, "win.print");
  g_assert_nonnull (vt_gui_dialog (window));
  gtk_window_destroy (vt_gui_dialog (window));
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/today/total-moisture", test_total_moisture);
  g_test_add_func ("/today/plot", test_plot_agrees_with_table);
  g_test_add_func ("/today/failing-value", test_failing_value_is_not_ok);
  g_test_add_func ("/today/predicting-again", test_predicting_again);
  g_test_add_func ("/today/typing", test_typing_outlasts_new_results);
  g_test_add_func ("/today/reason", test_reason_is_in_view);
  g_test_add_func ("/today/prose", test_prose);
  g_test_add_func ("/today/withdrawing", test_withdrawing);
  return g_test_run ();
}
