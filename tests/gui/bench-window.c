/* The window's speed on simulated spectra: its first frame, zoom, pan and a changed step at 775 x 2088, and
 * the longest stall of the main loop in each thing that a user does at 10,000 x 2048.
 * A benchmark, not a test: `meson test -C build --benchmark -v window`. */
#include <time.h>

#include "app/widgets/grid.h"
#include "app/widgets/plot-view-private.h"
#include "gui/harness.h"

#define SAMPLES 10000
#define BANDS 2048
#define FRAMES 60

static double
now_ms (clockid_t clock)
{
  struct timespec time;
  clock_gettime (clock, &time);
  return (double) time.tv_sec * 1e3 + (double) time.tv_nsec / 1e6;
}

/* The main thread's work between two polls is one stall. */
static double woke[2], longest[2];
static const clockid_t clocks[] = { CLOCK_MONOTONIC, CLOCK_THREAD_CPUTIME_ID };

static int
timed_poll (GPollFD *fds, guint count, int timeout)
{
  for (int i = 0; i < 2; i++)
    longest[i] = fmax (longest[i], now_ms (clocks[i]) - woke[i]);
  int ready = g_poll (fds, count, timeout);
  for (int i = 0; i < 2; i++)
    woke[i] = now_ms (clocks[i]);
  return ready;
}

/* Watches the jobs for 20 s at most. */
static void
report (const char *what)
{
  double until = now_ms (CLOCK_MONOTONIC) + 20000;
  vt_gui_wait_until (now_ms (CLOCK_MONOTONIC) > until ||
                     (!g_main_context_pending (NULL) && vt_jobs_alive () == 0));
  until = now_ms (CLOCK_MONOTONIC) + 1000;
  vt_gui_wait_until (now_ms (CLOCK_MONOTONIC) > until);
  g_print ("# stall in %-15s %6.0f ms  (%.0f ms of CPU)\n", what, longest[0], longest[1]);
  longest[0] = longest[1] = 0;
}

static void
set_step (VtDocument *document, const char *text)
{
  g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
  g_ptr_array_set_size (study->steps, 0);
  g_ptr_array_add (study->steps, vt_spec_parse (VT_METHOD_STEP, text, NULL));
  vt_document_commit (document, study, "Change Step");
}

static char *
write_table (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (SAMPLES, BANDS, 1);
  g_autoptr (GString) text = g_string_new ("sample,y");
  for (gsize j = 0; j < BANDS; j++)
    g_string_append_printf (text, ",%g", dataset->axis->x[j]);
  for (gsize i = 0; i < SAMPLES; i++) {
    g_string_append_printf (text, "\n%s,%.3f", dataset->scans[i].sample,
                            vt_dataset_column (dataset, "y", NULL)->numbers[i]);
    for (gsize j = 0; j < BANDS; j++) {
      int digits = (int) (1e4 * vt_matrix_row (dataset->values, i)[j]);
      g_string_append (text, ",0.");
      for (int place = 1000; place > 0; place /= 10)
        g_string_append_c (text, (char) ('0' + digits / place % 10));
    }
  }
  return vt_test_write ("large.csv", text->str, (gssize) text->len);
}

static void
measure_stalls (void)
{
  static const char *const pages[] = { "split", "models", "predict", "preprocess" };
  g_autofree char *path = write_table ();
  g_autofree char *study_path = vt_test_path ("large.vitrain");
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  VtDocument *document = vt_window_get_document (window);
  for (int i = 0; i < 2; i++)
    woke[i] = now_ms (clocks[i]);
  g_main_context_set_poll_func (NULL, timed_poll);

  vt_window_open_files (window, (const char *[]){ path, NULL });
  report ("loading");
  gtk_widget_activate_action (vt_gui_find (window, VT_TYPE_CELL_GRID, NULL), "table.sort", NULL);
  report ("sorting");
  vt_document_select (document, (const char *[]){ "s5000", NULL });
  report ("selecting");
  g_autoptr (VtDataset) fewer =
      vt_dataset_exclude (vt_document_get_dataset (document), vt_document_get_selection (document), "odd");
  vt_document_commit_dataset (document, fewer, "Exclude");
  report ("excluding");
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++) {
    vt_window_show_page (window, pages[i]);
    report (pages[i]);
  }
  set_step (document, "snv");
  report ("a step");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.train", NULL);
  report ("training");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.cancel", NULL);
  vt_document_mark_saved (document, NULL, study_path);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  report ("saving");
  g_assert_true (g_file_test (study_path, G_FILE_TEST_EXISTS));
  vt_document_undo (document);
  report ("undoing");
  vt_window_show_page (window, "bands");
  report ("mapping");
}

static void
await_frame (gpointer widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);
  gtk_widget_queue_draw (widget);
  while (gdk_frame_clock_get_frame_counter (clock) == frame)
    g_main_context_iteration (NULL, TRUE);
}

/* The view changes at every frame, and turns back for the last third. */
static void
measure_motion (VtPlotView *plot, const char *what, double factor, double shift)
{
  double start = now_ms (CLOCK_MONOTONIC);
  for (int frame = 0; frame < FRAMES; frame++) {
    VtView view = plot->view;
    gboolean back = frame >= FRAMES * 2 / 3;
    view.x = vt_span_zoom (view.x, plot->home.x, 11000, back ? 1 / factor : factor, back ? -shift : shift);
    vt_plot_view_set_view (plot, view);
    await_frame (plot);
  }
  g_print ("# %-24s %6.0f frames a second\n", what, FRAMES * 1000 / (now_ms (CLOCK_MONOTONIC) - start));
  vt_gui_settle ();
}

static void
measure_redraws (void)
{
  static const char *const steps[] = { "snv", "savgol:derivative=1", "msc", "continuum", "pca", "baseline" };
  g_autoptr (VtDataset) dataset = vt_test_dataset (775, 2088, 1);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (dataset);
  VtPlotView *plot = vt_gui_find (vt_gui_show_page (window, "preprocess"), VT_TYPE_PLOT_VIEW, NULL);
  measure_motion (plot, "zoom", 0.93, 0);
  measure_motion (plot, "pan", 1, 0.01);
  set_step (vt_window_get_document (window), "area");
  vt_gui_settle ();
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    double start = now_ms (CLOCK_MONOTONIC);
    set_step (vt_window_get_document (window), steps[i]);
    do {
      while (vt_jobs_alive () > 0)
        g_main_context_iteration (NULL, TRUE);
      await_frame (window);
    } while (vt_jobs_alive () > 0);
    g_print ("# %-24s %6.0f ms to redraw\n", steps[i], now_ms (CLOCK_MONOTONIC) - start);
    vt_gui_settle ();
  }
}

static double started;

static void
measure_start (void)
{
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (window)));
  g_print ("# %-24s %6.0f ms\n", "first frame", now_ms (CLOCK_MONOTONIC) - started);
}

int
main (int argc, char **argv)
{
  /* Loading the libraries counts too. */
  started = now_ms (CLOCK_MONOTONIC) - now_ms (CLOCK_THREAD_CPUTIME_ID);
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/window/start", measure_start);
  g_test_add_func ("/window/redraws", measure_redraws);
  g_test_add_func ("/window/stalls", measure_stalls);
  return g_test_run ();
}
