#include "app/preprocess/step-list.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/spec-row.h"
#include "app/widgets/table-view.h"
#include "gui/harness.h"

static VtPlotView *
plot (GtkWidget *page, const char *id)
{
  return VT_PLOT_VIEW (gtk_widget_get_template_child (page, G_OBJECT_TYPE (page), id));
}

static const VtLayer *
first_layer (GtkWidget *page, const char *id)
{
  return vt_figure_layer (vt_plot_view_get_figure (plot (page, id)), 0);
}

static void
assert_steps (VtDocument *document, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const GPtrArray *steps = vt_document_get_study (document)->steps;
  for (guint i = 0; i < steps->len; i++) {
    g_autofree char *brief = vt_spec_to_brief (steps->pdata[i]);
    g_string_append_printf (text, "%s%s", i ? " " : "", brief);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_steps (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (20, 24, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  VtDocument *document = vt_window_get_document (window);
  GtkWidget *page = vt_gui_show_page (window, "preprocess"),
            *list = vt_gui_find (page, VT_TYPE_STEP_LIST, NULL);
  g_assert_null (vt_plot_view_get_figure (plot (page, "second")));

  vt_gui_activate (list, "steps.add::emissivity");
  vt_assert_close (first_layer (page, "second")->values->data[0], 1 - dataset->values->data[0], 1e-15);
  vt_gui_activate (list, "steps.add::absorbance");
  vt_gui_assert_shows (list, "converts reflectance");
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (vt_spec_row_get_tick (vt_gui_find (list, VT_TYPE_SPEC_ROW, NULL))), FALSE);
  vt_gui_settle ();
  g_assert_null (vt_gui_find (list, GTK_TYPE_LABEL, "converts reflectance"));
  vt_assert_close (first_layer (page, "second")->values->data[0], -log10 (dataset->values->data[0]), 1e-15);

  vt_gui_activate (list, "steps.raise(uint32 1)");
  assert_steps (document, "absorbance emissivity");
  vt_gui_activate (list, "steps.remove(uint32 0)");
  assert_steps (document, "emissivity");
  vt_gui_activate (window, "win.undo");
  assert_steps (document, "absorbance emissivity");
}

static void
test_drag (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (20, 24, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  VtDocument *document = vt_window_get_document (window);
  GtkWidget *page = vt_gui_show_page (window, "preprocess");
  GtkDropDown *drag = vt_gui_find (page, GTK_TYPE_DROP_DOWN, NULL);
  adw_combo_row_set_selected (vt_gui_find (page, ADW_TYPE_COMBO_ROW, "Axis Unit"), 1);
  gtk_drop_down_set_selected (drag, 1);
  vt_gui_settle ();
  g_assert_cmpfloat (first_layer (page, "first")->x[0], ==, 1);
  g_assert_null (first_layer (page, "first")->shades);
  g_signal_emit_by_name (plot (page, "first"), "range-dragged", 1.04512, 1.2049);

  gtk_drop_down_set_selected (drag, 2);
  adw_combo_row_set_selected (vt_gui_find (page, ADW_TYPE_COMBO_ROW, "Colour by"), 1);
  vt_gui_settle ();
  g_signal_emit_by_name (plot (page, "second"), "range-dragged", 1.095, 1.115);
  vt_gui_settle ();
  assert_steps (document, "exclude:ranges=1.095..1.115um crop:ranges=1.045..1.205um");
  g_assert_cmpuint (first_layer (page, "second")->values->cols, ==, 14);
  const VtSpec *const *steps = (const VtSpec *const *) vt_document_get_study (document)->steps->pdata;
  g_assert_cmpint (steps[0]->marks, ==, VT_SPEC_BY_EYE);
  g_assert_cmpint (steps[1]->marks, ==, 0);
}

static void
test_outlier (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (60, 24, 1);
  vt_matrix_row (dataset->values, 6)[10] += 0.2;
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  VtDocument *document = vt_window_get_document (window);
  GtkWidget *page = vt_gui_show_page (window, "preprocess");
  vt_gui_click (page, "PCA");
  g_assert_cmpuint (first_layer (page, "first")->n, ==, 60);
  g_assert_cmpuint (first_layer (page, "second")->n, ==, 24);

  vt_gui_click (page, "Outliers");
  const VtTable *table = vt_table_view_get_table (vt_gui_find (page, VT_TYPE_TABLE_VIEW, NULL));
  g_assert_cmpstr (vt_table_cell (table, 0, 0)->text, ==, "s7");
  vt_document_select (document, (const char *[]){ "s7", NULL });
  vt_gui_settle ();
  vt_gui_click (page, "Exclude Selected");
  GtkWindow *dialog = vt_gui_dialog (window);
  gtk_editable_set_text (vt_gui_find (dialog, GTK_TYPE_ENTRY, NULL), "Spike");
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), "exclude");
  vt_gui_settle ();
  g_assert_cmpstr (vt_document_get_dataset (document)->scans[6].excluded, ==, "Spike");
  g_assert_cmpuint (first_layer (page, "first")->n, ==, 59);
}

static void
test_series (void)
{
  g_autoptr (VtDataset) scans = vt_test_dataset (12, 24, 1);
  g_autoptr (VtDataset) dataset = vt_dataset_draft (scans);
  g_autoptr (VtColumn) time = vt_column_new ("time", 12);
  time->role = VT_ROLE_TIME;
  for (int i = 0; i < 12; i++) {
    vt_column_set_number (time, i, 30 * (i % 3));
    g_free (dataset->scans[i].sample);
    dataset->scans[i].sample = g_strdup_printf ("t%d", i / 3);
  }
  vt_dataset_put_column (dataset, time);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (vt_dataset_seal (dataset));
  GtkWidget *page = vt_gui_show_page (window, "preprocess");
  vt_gui_click (page, "Series");
  adw_combo_row_set_selected (vt_gui_find (page, ADW_TYPE_COMBO_ROW, "Sample"), 2);
  vt_gui_settle ();
  const VtFigure *through_time = vt_plot_view_get_figure (plot (page, "first"));
  vt_assert_contains (through_time->title, "t2");
  g_assert_cmpuint (through_time->layers->len, ==, 3);
  g_assert_cmpuint (vt_plot_view_get_figure (plot (page, "second"))->layers->len, ==, 4);
  const double *x = vt_matrix_row (dataset->values, 6);
  vt_assert_close (first_layer (page, "second")->y[0], (4 * x[0] + 2 * x[24] + x[48]) / 7, 1e-12);
  vt_gui_click (page, "PCA");
  g_assert_cmpuint (first_layer (page, "first")->n, ==, 4);
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/preprocess/steps", test_steps);
  g_test_add_func ("/preprocess/drag", test_drag);
  g_test_add_func ("/preprocess/outlier", test_outlier);
  g_test_add_func ("/preprocess/series", test_series);
  return g_test_run ();
}
