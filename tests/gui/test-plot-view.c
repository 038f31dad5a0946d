#include "app/widgets/plot-view-private.h"
#include "gui/harness.h"
#include "plot/figures/data-figures.h"

typedef struct {
  GtkWindow *window;
  VtDocument *document;
  VtPlotView *view, *other;
  double heard[2];
} Fixture;

static VtFigure *
scatter (const char *x_title)
{
  VtFigure *figure = vt_figure_new ("Scores", x_title, "y");
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, .n = 4, .x = (double[]){ 0, 4, 6, 10 },
                                     .y = (double[]){ 0, 4, 6, 10 },
                                     .samples = (const char *[]){ "a", "b", "c", "d" } });
  return figure;
}

static void
show (VtPlotView *view, VtFigure *made)
{
  g_autoptr (VtFigure) figure = made;
  vt_plot_view_set_figure (view, figure);
  vt_gui_settle ();
}

static void
hear (Fixture *fixture, double first, double second)
{
  fixture->heard[0] = first;
  fixture->heard[1] = second;
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->window = GTK_WINDOW (gtk_window_new ());
  fixture->document = vt_document_new ();
  fixture->view = VT_PLOT_VIEW (vt_plot_view_new ());
  fixture->other = VT_PLOT_VIEW (vt_plot_view_new ());
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append (box, GTK_WIDGET (fixture->view));
  gtk_box_append (box, GTK_WIDGET (fixture->other));
  gtk_window_set_child (fixture->window, GTK_WIDGET (box));
  vt_plot_view_set_document (fixture->view, fixture->document);
  g_object_connect (fixture->view, "swapped-signal::clicked", hear, fixture, "swapped-signal::range-dragged",
                    hear, fixture, NULL);
  gtk_window_present (fixture->window);
  show (fixture->view, scatter ("x"));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (fixture->window);
  vt_gui_settle ();
  g_object_unref (fixture->document);
}

static gpointer
controller (VtPlotView *view, GType type)
{
  g_autoptr (GListModel) all = gtk_widget_observe_controllers (GTK_WIDGET (view));
  for (guint i = 0;; i++) {
    g_autoptr (GObject) one = g_list_model_get_item (all, i);
    if (G_OBJECT_TYPE (one) == type)
      return one;
  }
}

/* Between two places given in the figure's values. With no distance, it is a click. */
static void
drag (VtPlotView *view, double x0, double y0, double x1, double y1)
{
  const VtScene *scene = vt_plot_view_get_scene (view);
  double x = vt_scene_x (scene, x0), y = vt_scene_y (scene, y0);
  double dx = vt_scene_x (scene, x1) - x, dy = vt_scene_y (scene, y1) - y;
  double pixels = gtk_widget_get_width (GTK_WIDGET (view)) / scene->width;
  gpointer gesture = controller (view, GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name (gesture, "drag-begin", pixels * x, pixels * y);
  g_signal_emit_by_name (gesture, "drag-update", pixels * dx, pixels * dy);
  vt_gui_settle ();
  g_signal_emit_by_name (gesture, "drag-end", pixels * dx, pixels * dy);
  vt_gui_settle ();
}

static void
assert_span (VtLimits span, double low, double high)
{
  vt_assert_close (span.low, low, 1e-9);
  vt_assert_close (span.high, high, 1e-9);
}

static void
test_zoom_pan_reset (Fixture *fixture, gconstpointer data)
{
  VtPlotView *view = fixture->view;
  g_assert_null (vt_gui_find (view, GTK_TYPE_BUTTON, "Reset Zoom"));
  drag (view, 7, 3, 3, 8);
  assert_span (view->view.x, 3, 7);
  assert_span (view->view.y, 3, 8);
  vt_gui_activate (view, "plot.tool::pan");
  drag (view, 5, 5, 6, 7);
  assert_span (view->view.x, 2, 6);
  assert_span (view->view.y, 1, 6);
  vt_gui_activate (view, "plot.zoom-in");
  assert_span (view->view.x, 2.72, 5.28);
  vt_gui_click (view, "Reset Zoom");
  assert_span (view->view.x, -0.3, 10.3);
}

static void
test_large_text (Fixture *fixture, gconstpointer data)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 120 * PANGO_SCALE, NULL);
  vt_gui_settle ();
  vt_assert_close (1.25 * vt_plot_view_get_scene (fixture->view)->width,
                   gtk_widget_get_width (GTK_WIDGET (fixture->view)), 1e-9);
  test_zoom_pan_reset (fixture, data);
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 96 * PANGO_SCALE, NULL);
}

static void
test_zoom_outlives_the_figure (Fixture *fixture, gconstpointer data)
{
  show (fixture->other, scatter ("x"));
  vt_plot_view_link_x (fixture->view, fixture->other);
  drag (fixture->view, 3, 5, 7, 5);
  assert_span (fixture->view->view.y, -0.5, 10.5);
  assert_span (fixture->other->view.x, 3, 7);
  show (fixture->view, scatter ("x"));
  assert_span (fixture->view->view.x, 3, 7);
  show (fixture->view, scatter ("something else"));
  assert_span (fixture->view->view.x, -0.3, 10.3);
}

static void
test_selection_and_signals (Fixture *fixture, gconstpointer data)
{
  drag (fixture->view, 4.05, 4, 4.05, 4);
  g_assert_cmpstrv (vt_document_get_selection (fixture->document), ((const char *[]){ "b", NULL }));
  g_assert_true (fixture->heard[0] == 4 && fixture->heard[1] == 4);
  vt_gui_activate (fixture->view, "plot.tool::select");
  drag (fixture->view, 3, 3, 7, 7);
  g_assert_cmpstrv (vt_document_get_selection (fixture->document), ((const char *[]){ "b", "c", NULL }));
  drag (fixture->view, 9, 1, 9, 1);
  g_assert_null (*vt_document_get_selection (fixture->document));

  vt_plot_view_set_picks_range (fixture->view, TRUE);
  drag (fixture->view, 8, 1, 2, 9);
  assert_span ((VtLimits){ fixture->heard[0], fixture->heard[1] }, 2, 8);
  assert_span (fixture->view->view.x, -0.3, 10.3);
}

static void
test_heavy_figures_and_messages (Fixture *fixture, gconstpointer data)
{
  VtPlotView *view = fixture->view;
  g_autoptr (VtMatrix) values = vt_test_noise (100, 1000, 1);
  g_autoptr (VtSpectra) spectra = vt_spectra_new (NULL, values);
  show (view, vt_spectra_figure (NULL, spectra, VT_UNIT_UNKNOWN));
  vt_gui_wait_until (view->picture);
  g_assert_cmpint (gdk_texture_get_width (view->picture), ==,
                   (int) vt_plot_view_get_scene (view)->area.width);
  drag (view, 200, 0, 400, 0);
  vt_gui_wait_until (view->picture_view.x.low == view->view.x.low);

  vt_plot_view_set_busy (view, TRUE);
  vt_gui_wait_until (vt_gui_find (view, GTK_TYPE_SPINNER, NULL));
  vt_plot_view_set_message (view, "No <b>data");
  vt_gui_settle ();
  vt_gui_assert_shows (view, "No <b>data");
  g_assert_null (vt_gui_find (view, GTK_TYPE_SPINNER, NULL));
  g_assert_null (vt_plot_view_get_figure (view));
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add ("/plot-view/zoom-pan-reset", Fixture, NULL, set_up, test_zoom_pan_reset, tear_down);
  g_test_add ("/plot-view/large-text", Fixture, NULL, set_up, test_large_text, tear_down);
  g_test_add ("/plot-view/zoom-outlives-the-figure", Fixture, NULL, set_up, test_zoom_outlives_the_figure,
              tear_down);
  g_test_add ("/plot-view/selection-and-signals", Fixture, NULL, set_up, test_selection_and_signals,
              tear_down);
  g_test_add ("/plot-view/heavy-figures-and-messages", Fixture, NULL, set_up, test_heavy_figures_and_messages,
              tear_down);
  return g_test_run ();
}
