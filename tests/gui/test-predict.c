#include "app/compat.h"
#include "app/lab-settings.h"
#include "app/widgets/table-view.h"
#include "engine/calibration/check.h"
#include "engine/storage/study-file.h"
#include "gui/harness.h"
#include "support/recipes.h"
#include "support/stored.h"

static void
open_file (VtWindow *window, const char *path)
{
  vt_window_open_files (window, (const char *[]){ path, NULL });
  vt_gui_settle ();
}

static void
open_calibration (VtWindow *window, const VtDataset *dataset, const char *words)
{
  g_autoptr (VtCalibration) calibration = vt_test_calibrate (dataset, words);
  g_autofree char *path = vt_test_path ("no-ending"), *log = vt_test_path ("results.vitrain-log");
  g_assert_true (vt_lab_set_log_path (log, NULL));
  g_assert_true (vt_calibration_save (calibration, path, NULL));
  open_file (window, path);
}

/* A 5 x 5 design in which M_ad = 1 + coagulant and A_ad = 20 - 2 flocculant, nearly. */
static char *
design_text (void)
{
  GString *text = g_string_new ("sample,flocculant,coagulant,M_ad,A_ad\n");
  for (int i = 0; i < 25; i++)
    g_string_append_printf (text, "<b>%d,%d,%d,%d.0%d,%d.0%d\n", i, i / 5, i % 5, 1 + i % 5, i % 3,
                            20 - i / 5 * 2, i % 2);
  return g_string_free (text, FALSE);
}

static VtWindow *
process_window (void)
{
  g_autofree char *text = design_text ();
  g_autoptr (VtDataset) table = vt_test_table (text),
                        half = vt_test_with_role (table, "flocculant", VT_ROLE_INPUT);
  g_autoptr (VtDataset) dataset = vt_test_with_role (half, "coagulant", VT_ROLE_INPUT);
  VtWindow *window = vt_gui_window_new (NULL);
  open_calibration (window, dataset, "M_ad A_ad model=pls:components=2");
  return window;
}

static void
test_what_if (void)
{
  g_autoptr (VtGuiWindow) window = process_window ();
  GtkRange *flocculant = vt_gui_find (window, GTK_TYPE_SCALE, NULL);
  vt_gui_assert_shows (window, "16.0");
  gtk_range_set_value (flocculant, 0.5);
  gtk_range_set_value (flocculant, 1);
  vt_gui_settle ();
  vt_gui_assert_shows (window, "18.0");

  vt_gui_click (window, "Dosing Advice");
  GtkWindow *dialog = vt_gui_dialog (window);
  vt_gui_assert_shows (dialog, "Set a limit");
  GtkEditable *least = vt_gui_find (vt_gui_find (dialog, ADW_TYPE_ACTION_ROW, "M_ad"), GTK_TYPE_ENTRY, NULL);
  gtk_editable_set_text (least, "9");
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "No dose within the trained ranges");
  gtk_editable_set_text (least, "2,51");
  vt_gui_settle ();
  vt_gui_assert_shows (dialog, "Cheapest · coagulant 1.5");
  vt_gui_click (dialog, "Set Sliders");
  vt_assert_close (gtk_range_get_value (flocculant), 0, 1e-9);
}

static void
type_number (GtkSpinButton *field, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (field), text);
  gtk_spin_button_update (field);
  vt_gui_settle ();
}

static void
test_typed_beyond_range (void)
{
  g_autoptr (GString) text = g_string_new ("sample,feed,flocculant,coagulant,haze\n");
  for (int i = 0; i < 27; i++)
    g_string_append_printf (text, "t%d,%d.004,%d,%d,%d.%d\n", i, 10 + i / 9 * 20, i / 3 % 3, i % 3,
                            20 + i / 9 - i % 3, i % 2);
  g_autoptr (VtDataset) table = vt_test_table (text->str),
                        one = vt_test_with_role (table, "feed", VT_ROLE_INPUT);
  g_autoptr (VtDataset) two = vt_test_with_role (one, "flocculant", VT_ROLE_INPUT);
  g_autoptr (VtDataset) dataset = vt_test_with_role (two, "coagulant", VT_ROLE_INPUT);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  open_calibration (window, dataset, "haze model=pls:components=3");
  GtkSpinButton *feed = vt_gui_find (window, GTK_TYPE_SPIN_BUTTON, NULL);

  /* The slider's end shows as 10.0, and stays in the range when the field reads that back. */
  gtk_range_set_value (vt_gui_find (window, GTK_TYPE_SCALE, NULL), 0);
  gtk_spin_button_update (feed);
  g_assert_cmpfloat (gtk_spin_button_get_value (feed), ==, 10.004);

  const char *beyond[] = { "50.04", "80" };
  for (gsize i = 0; i < G_N_ELEMENTS (beyond); i++) {
    type_number (feed, beyond[i]);
    g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (feed)), ==, beyond[i]);
    vt_gui_assert_shows (window, vt_verdict_label (VT_VERDICT_OUTSIDE));
  }
  vt_gui_click (window, "Dosing Advice");
  vt_gui_assert_shows (vt_gui_dialog (window), "“feed” is 80");
  gtk_window_close (vt_gui_dialog (window));
  type_number (feed, "30");
  g_assert_null (vt_gui_find (window, GTK_TYPE_LABEL, vt_verdict_label (VT_VERDICT_OUTSIDE)));
}

/* The later lab values of A_ad are 1 higher. */
static void
test_choosing_corrections (void)
{
  g_autoptr (VtGuiWindow) window = process_window ();
  g_autofree char *text = design_text ();
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (gsize i = 1; *lines[i]; i++)
    strrchr (lines[i], '.')[-1]++;
  g_autofree char *later = g_strjoinv ("\n", lines), *path = vt_test_write ("new.csv", later, -1);
  open_file (window, path);
  vt_gui_activate (window, "win.check-calibration");
  GtkWindow *check = vt_gui_dialog (window);
  vt_gui_assert_shows (check, "M_ad, A_ad · ");
  vt_gui_assert_shows (check, "Still holds");
  vt_gui_assert_shows (check, "no longer holds. It has a bias, and reads 1.00 too low");
  vt_gui_click (check, "Correct…");
  GtkWindow *correction = vt_gui_dialog (check);
  g_assert_cmpuint (adw_combo_row_get_selected (vt_gui_find (correction, ADW_TYPE_COMBO_ROW, "M_ad")), ==,
                    VT_CORRECT_NOTHING);
  g_assert_cmpuint (adw_combo_row_get_selected (vt_gui_find (correction, ADW_TYPE_COMBO_ROW, "A_ad")), ==,
                    VT_CORRECT_BIAS);
  gtk_window_destroy (correction);
  gtk_window_destroy (check);
}

static void
test_basis_and_check (void)
{
  g_autoptr (VtGuiWindow) window = process_window ();
  g_autofree char *text = design_text (), *path = vt_test_write ("new.csv", text, -1);
  open_file (window, path);
  g_assert_null (vt_document_get_dataset (vt_window_get_document (window)));
  adw_combo_row_set_selected (vt_gui_find (window, ADW_TYPE_COMBO_ROW, "Basis"), VT_BASIS_DRY);
  vt_gui_settle ();
  const VtTable *table = vt_table_view_get_table (vt_gui_find (window, VT_TYPE_TABLE_VIEW, NULL));
  g_assert_cmpstr (vt_table_cell (table, 4, 0)->text, ==, "<b>4");
  vt_assert_close (vt_table_cell (table, 4, 3)->number, 20 / 0.95, 0.02);
  adw_combo_row_set_selected (vt_gui_find (window, ADW_TYPE_COMBO_ROW, "Basis"), VT_BASIS_AS_RECEIVED);
  vt_gui_settle ();
  vt_gui_assert_shows (window, "measured total moisture");

  vt_gui_activate (window, "win.check-calibration");
  vt_gui_assert_shows (vt_gui_dialog (window), "25 of the 25 samples have the ID of a training sample");
  gtk_window_destroy (vt_gui_dialog (window));
  vt_gui_activate (window, "win.clear-predictions");
  g_assert_null (vt_table_view_get_table (vt_gui_find (window, VT_TYPE_TABLE_VIEW, NULL)));
}

static void
test_quantities (void)
{
  g_autoptr (VtGuiWindow) window = process_window ();
  g_autofree char *text = design_text (), *path = vt_test_write ("new.csv", text, -1);
  open_file (window, path);
  adw_combo_row_set_selected (vt_gui_find (window, ADW_TYPE_COMBO_ROW, "Basis"), VT_BASIS_DRY);
  vt_gui_settle ();
  vt_gui_assert_shows (window, "“M_ad” is moisture");

  vt_gui_activate (vt_window_get_page (window, "predict"), "predict.quantities");
  GtkWindow *dialog = vt_gui_dialog (window);
  gpointer ash = vt_gui_find (dialog, ADW_TYPE_PREFERENCES_GROUP, "A_ad");
  adw_combo_row_set_selected (vt_gui_find (ash, ADW_TYPE_COMBO_ROW, "Quantity"), VT_COAL_CALORIFIC);
  g_signal_emit_by_name (dialog, "accept");
  vt_gui_settle ();
  open_file (window, path);
  vt_gui_assert_shows (window, "“A_ad” is not converted, since it may be a gross or a net");
  g_assert_nonnull (vt_gui_find (window, ADW_TYPE_COMBO_ROW, "Calorific Unit"));
  vt_gui_click (window, "Say What It Is…");
  g_assert_nonnull (vt_gui_dialog (window));
  gtk_window_destroy (vt_gui_dialog (window));
}

static void
test_use_in_predict (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (30, 12, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  VtDocument *document = vt_window_get_document (window);
  vt_gui_activate (window, "win.train");
  for (int twice = 0; twice < 2; twice++)
    vt_gui_activate (window, "win.use-in-predict");
  g_assert_cmpuint (vt_document_get_study (document)->calibrations->len, ==, 1);
  vt_gui_assert_shows (window, "y · PLS");
  vt_gui_assert_shows (window, "Trained on simulated data");
  vt_gui_activate (window, "win.undo");
  vt_gui_assert_shows (window, "No Calibration Yet");

  g_autoptr (VtDataset) edited = vt_dataset_exclude (dataset, (const char *[]){ "s1", NULL }, "Wet");
  vt_document_commit_dataset (document, edited, "Exclude");
  vt_gui_activate (window, "win.use-in-predict");
  vt_gui_assert_shows (window, "Out of Date");

  for (int twice = 0; twice < 2; twice++) {
    vt_document_commit_dataset (document, twice ? dataset : edited, "Edit");
    vt_gui_activate (window, "win.train");
    vt_gui_activate (window, "win.use-in-predict");
  }
  vt_gui_assert_shows (window, "y · PLS (2)");
}

static void
test_batch_alarm (void)
{
  g_autoptr (VtGuiWindow) window = process_window ();
  g_autoptr (GString) text = g_string_new ("sample,flocculant,coagulant\nsound,2,2\n");
  for (int i = 0; i < 12; i++)
    g_string_append_printf (text, "far%d,%d,2\n", i, 10 + i);
  g_autofree char *path = vt_test_write ("new.csv", text->str, -1);
  open_file (window, path);
  vt_gui_assert_shows (window, "This batch is unlike the training samples");
  vt_gui_assert_shows (window, "Predictions · check: 1 · outside: 12");
  g_assert_true (gtk_toggle_button_get_active (vt_gui_find (window, GTK_TYPE_TOGGLE_BUTTON, "Scores")));
}

static void
test_widest_interval (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (30, 12, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  vt_gui_activate (window, "win.train");
  vt_gui_activate (window, "win.use-in-predict");
  gtk_widget_activate_action (GTK_WIDGET (vt_window_get_page (window, "predict")), "predict.widest", NULL);
  vt_gui_settle ();
  GtkWindow *dialog = vt_gui_dialog (window);
  GtkEditable *entry = vt_gui_find (dialog, GTK_TYPE_ENTRY, NULL);
  gtk_editable_set_text (entry, "wide");
  vt_gui_click (dialog, "Apply");
  vt_gui_assert_shows (dialog, "must be a number above 0");
  gtk_editable_set_text (entry, "0,25");
  vt_gui_click (dialog, "Apply");
  vt_gui_assert_shows (window, "Widest interval accepted: 0.25");
  const GPtrArray *stored = vt_document_get_study (vt_window_get_document (window))->calibrations;
  g_autoptr (VtCalibration) kept = vt_calibration_from_arrays (stored->pdata[0], NULL);
  g_assert_true (stored->len == 1 && kept->outputs[0].widest == 0.25);
}

/* A save that fails keeps the window and the work; of two saves under way, the later wins. */
static void
test_saving (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (10, 4, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  VtDocument *document = vt_window_get_document (window);
  g_autofree char *path = vt_test_path ("a.vitrain"),
                  *nowhere = g_strconcat (path, "/missing/a.vitrain", NULL);
  vt_document_mark_saved (document, NULL, nowhere);
  gtk_window_close (GTK_WINDOW (window));
  vt_gui_settle ();
  vt_gui_click (vt_gui_dialog (window), "Save");
  vt_gui_assert_shows (window, "Could Not Save the Study");
  g_assert_true (vt_document_is_modified (document));

  g_autoptr (VtDataset) edited = vt_dataset_exclude (dataset, (const char *[]){ "s1", NULL }, "Wet");
  vt_document_mark_saved (document, NULL, path);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  vt_document_commit_dataset (document, edited, "Exclude");
  vt_gui_activate (window, "win.save");
  g_assert_false (vt_document_is_modified (document));
  g_autoptr (VtStudy) saved = vt_study_load (path, NULL);
  g_assert_cmpstr (saved->dataset->scans[0].excluded, ==, "Wet");

  g_autoptr (VtGuiWindow) other = vt_gui_window_new (dataset);
  vt_document_mark_saved (vt_window_get_document (other), NULL, path);
  vt_gui_activate (other, "win.save");
  vt_gui_click (vt_gui_dialog (other), "Overwrite");
  g_assert_true (vt_document_is_modified (document));
  g_assert_null (vt_document_get_path (document));

  g_autofree char *cut = vt_test_write ("cut.vitrain", "PK\3\4", -1);
  open_file (window, cut);
  vt_gui_assert_shows (window, "cut.vitrain: The file was cut short");
}

static void
test_a_typed_name_gets_its_ending (void)
{
  g_free (vt_test_write ("taken.pdf", "", -1));
  static const char *const cases[][2] = {
    { "seam 1.2", "seam 1.2.pdf" }, { "a.PDF", "a.PDF" }, { "a.png", "a.png" }, { "taken", "taken" }
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *typed = vt_test_path (cases[i][0]), *expected = vt_test_path (cases[i][1]);
    g_autofree char *completed = vt_dup_completed_path (typed, "pdf png");
    g_assert_cmpstr (completed, ==, expected);
  }
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/predict/what-if", test_what_if);
  g_test_add_func ("/predict/typed-beyond-range", test_typed_beyond_range);
  g_test_add_func ("/predict/choosing-corrections", test_choosing_corrections);
  g_test_add_func ("/predict/basis-and-check", test_basis_and_check);
  g_test_add_func ("/predict/quantities", test_quantities);
  g_test_add_func ("/predict/use-in-predict", test_use_in_predict);
  g_test_add_func ("/predict/batch-alarm", test_batch_alarm);
  g_test_add_func ("/predict/widest-interval", test_widest_interval);
  g_test_add_func ("/predict/saving", test_saving);
  g_test_add_func ("/predict/endings", test_a_typed_name_gets_its_ending);
  return g_test_run ();
}
