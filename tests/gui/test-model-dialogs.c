/* The sweep and settling velocity dialogs. */
#include "app/settling/settling-dialog.h"
#include "app/widgets/plot-view.h"
#include "formats/import/import-options.h"
#include "gui/harness.h"

static const VtStudy *
study_of (VtWindow *window)
{
  return vt_document_get_study (vt_window_get_document (window));
}

static void
type_values (GtkWindow *dialog, const char *text)
{
  GtkEditable *row = vt_gui_find (dialog, ADW_TYPE_ENTRY_ROW, NULL);
  gtk_editable_set_text (row, text);
  g_signal_emit_by_name (row, "apply");
  vt_gui_settle ();
}

static void
test_sweep_model (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (24, 24, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  vt_gui_activate (window, "win.sweep::linear");
  GtkWindow *dialog = vt_gui_dialog (window);
  vt_gui_assert_shows (dialog, "the lowest");
  vt_gui_assert_shows (dialog, "Saw test data");

  type_values (dialog, "many");
  g_assert_false (gtk_widget_is_sensitive (vt_gui_find (dialog, GTK_TYPE_BUTTON, "Use Value")));
  type_values (dialog, "0.01+10+100");
  g_signal_emit_by_name (vt_gui_find (dialog, VT_TYPE_PLOT_VIEW, NULL), "clicked", 9.0, 0.0);
  vt_gui_click (dialog, "Use Value");

  const VtMethod *linear = vt_method_find (VT_METHOD_MODEL, "linear", NULL);
  const VtSpec *spec = vt_study_find_method (study_of (window), linear);
  g_assert_cmpstr (vt_spec_text (spec, "ridge"), ==, "10");
  g_assert_cmpuint (spec->marks, ==, VT_SPEC_BY_EYE);
  vt_document_undo (vt_window_get_document (window));
  g_assert_null (vt_study_find_method (study_of (window), linear));
}

static gboolean
saw_test_data (VtWindow *window)
{
  g_autoptr (VtRecipe) recipe = vt_study_recipe (study_of (window));
  return vt_recipe_saw_test_data (recipe);
}

static void
test_sweep_step (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (24, 24, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  g_autoptr (VtStudy) study = vt_study_copy (study_of (window));
  g_ptr_array_add (study->steps, vt_spec_parse (VT_METHOD_STEP, "pca", NULL));
  g_ptr_array_set_size (study->splits, 0);
  g_ptr_array_add (study->splits, vt_spec_parse (VT_METHOD_SPLIT, "column:name=set", NULL));
  vt_document_commit (vt_window_get_document (window), study, "Prepare");

  vt_gui_activate (window, "win.sweep::linear");
  GtkWindow *dialog = vt_gui_dialog (window);
  adw_combo_row_set_selected (vt_gui_find (dialog, ADW_TYPE_COMBO_ROW, "Parameter"), 1);
  type_values (dialog, "1+9");
  vt_gui_assert_shows (dialog, "saw no held-out sample");
  vt_gui_click (dialog, "Use Value");
  const VtSpec *step = study_of (window)->steps->pdata[0];
  g_assert_cmpstr (vt_spec_text (step, "components"), ==, "9");
  g_assert_cmpuint (step->marks, ==, VT_SPEC_SWEPT);

  /* No seed moves a sample across a column's split. Cross-validation holds out those that were swept on. */
  VtDocument *document = vt_window_get_document (window);
  g_autoptr (VtStudy) reseeded = vt_study_copy (study_of (window));
  reseeded->seed++;
  vt_document_commit (document, reseeded, "Reseed");
  g_assert_false (saw_test_data (window));
  g_autoptr (VtStudy) folded = vt_study_copy (study_of (window));
  g_ptr_array_add (folded->splits, vt_spec_parse (VT_METHOD_SPLIT, "kfold", NULL));
  vt_document_commit (document, folded, "Fold");
  g_assert_true (saw_test_data (window));
  vt_document_undo (document);
  g_assert_false (saw_test_data (window));
}

static void
test_close_while_sweeping (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (60, 24, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.sweep", "s", "ssa-elm");
  gtk_window_destroy (vt_gui_dialog (window));
  vt_gui_settle ();
  g_assert_false (vt_document_is_modified (vt_window_get_document (window)));
}

static void
test_settling (void)
{
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  g_autofree char *bad = vt_test_write ("notes.csv", "no,numbers\nat,all\n", -1);
  g_autofree char *good = vt_test_write (
      "<b>&.csv", "time (s),<i>descent (mm)\n0,0\n5,10\n10,50\n15,90\n20,130\n25,140\n30,142\n", -1);
  vt_gui_activate (window, "win.settling-rate");
  VtSettlingDialog *dialog = VT_SETTLING_DIALOG (vt_gui_dialog (window));
  vt_settling_dialog_load (dialog, good);
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "48.00 cm/min");
  vt_gui_assert_shows (dialog, "<i>descent");

  g_signal_emit_by_name (vt_gui_find (dialog, VT_TYPE_PLOT_VIEW, NULL), "range-dragged", -1.0, 12.0);
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "30.00 cm/min");
  vt_gui_assert_shows (dialog, "do not lie on a straight line");
  adw_combo_row_set_selected (vt_gui_find (dialog, ADW_TYPE_COMBO_ROW, "From"), 4);
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "two readings");
  vt_gui_click (dialog, "Find");

  vt_settling_dialog_load (dialog, bad);
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "two columns of numbers");
  vt_gui_assert_shows (dialog, "48.00 cm/min");
}

/* The headings are “time” and “height (cm)” in GBK, and the line falls 1.125 cm every 5 s. */
static void
test_settling_questions (void)
{
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  g_autofree char *path = vt_test_write (
      "gbk.csv", "\xca\xb1\xbc\xe4;\xb8\xdf\xb6\xc8 (cm)\n0;25,000\n5;23,875\n10;22,750\n", -1);
  vt_gui_activate (window, "win.settling-rate");
  GtkWindow *dialog = vt_gui_dialog (window);
  vt_settling_dialog_load (VT_SETTLING_DIALOG (dialog), path);
  vt_gui_settle ();
  guint gbk = 0;
  while (g_strcmp0 (vt_encodings[gbk].id, "GB18030") != 0)
    gbk++;
  gtk_drop_down_set_selected (vt_gui_find (vt_gui_dialog (dialog), GTK_TYPE_DROP_DOWN, NULL), gbk);
  vt_gui_click (vt_gui_dialog (dialog), "Read");
  vt_gui_click (vt_gui_dialog (dialog), "Decimals");
  vt_gui_assert_shows (dialog, "13.50 cm/min");
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/sweep-dialog/model", test_sweep_model);
  g_test_add_func ("/sweep-dialog/step", test_sweep_step);
  g_test_add_func ("/sweep-dialog/close-while-sweeping", test_close_while_sweeping);
  g_test_add_func ("/settling-dialog/adjust", test_settling);
  g_test_add_func ("/settling-dialog/questions", test_settling_questions);
  return g_test_run ();
}
