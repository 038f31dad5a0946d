#include "plot/render/hit.h"
#include "support/pictures.h"

#define WHITE 0xffffff
#define HOTTEST 0xfde725

static void
assert_ticks (VtScale scale, double low, double high, double most, const char *expected)
{
  VtTicks ticks;
  vt_ticks_choose (&ticks, &scale,
                   (VtLimits){ vt_scale_measure (&scale, low), vt_scale_measure (&scale, high) }, most);
  g_autoptr (GString) labels = g_string_new (NULL);
  for (gsize i = 0; i < ticks.n; i++)
    g_string_append_printf (labels, "%s%s", i ? " " : "", ticks.labels[i]);
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_ticks (void)
{
  assert_ticks ((VtScale){ 0 }, -0.25, 0.61, 5, "−0.2 0 0.2 0.4 0.6");
  assert_ticks ((VtScale){ 0 }, 1000.01, 1000.04, 3, "1000.01 1000.02 1000.03 1000.04");
  assert_ticks ((VtScale){ 0 }, 0, 1.6e-5, 4, "0 5e−6 1.0e−5 1.5e−5");
  assert_ticks ((VtScale){ 0 }, 0.83, 0.99, 3, "0.85 0.90 0.95");
  assert_ticks ((VtScale){ .whole = TRUE }, 0.9, 3.1, 10, "1 2 3");
  assert_ticks ((VtScale){ .log = TRUE }, 0.001, 1000, 7, "0.001 0.01 0.1 1 10 100 1000");
  assert_ticks ((VtScale){ .log = TRUE }, 0.9, 30, 8, "1 2 5 10 20");
  assert_ticks ((VtScale){ .log = TRUE }, 2, 5, 3, "2 3 4 5");
  assert_ticks ((VtScale){ .names = (const char *[]){ "a", "b", "c", NULL } }, 0.5, 9, 8, "b c");
}

static void
test_zoom_stays_home (void)
{
  VtLimits home = { 0, 100 }, span = vt_span_zoom (home, home, 20, 0.5, 0);
  g_assert_true (span.low == 10 && span.high == 60);
  span = vt_span_zoom (span, home, 0, 1, 70);
  g_assert_true (span.low == 50 && span.high == 100);
  span = vt_span_zoom (span, home, 75, 1e-30, 0);
  vt_assert_close (span.high - span.low, 0.05, 1e-12);
  span = vt_span_zoom (span, home, 75, 1e30, 0);
  g_assert_true (span.low == 0 && span.high == 100);
}

/* Limits that hang or stop PLplot, and positions that spoil a cairo context. */
static void
test_extreme_values (void)
{
  const double values[] = { 0.3, 0.1 + 0.2, 0, -1e308, 1e308, 5e-324, NAN, -INFINITY };
  const gsize count = G_N_ELEMENTS (values);
  for (gsize trial = 0; trial < 2 * count * count; trial++) {
    double pair[] = { values[trial % count], values[trial / count % count] };
    g_autoptr (VtMatrix) row = vt_matrix_new_from (1, 2, pair);
    g_autoptr (VtFigure) figure = vt_figure_new ("#", "#u#[0x", "<b>&");
    figure->x.log = figure->y.log = trial >= count * count;
    for (VtLayerKind kind = VT_LAYER_LINE; kind <= VT_LAYER_DIAGONAL; kind++)
      vt_figure_add (figure,
                     &(VtLayer){ kind, "label", .n = 2, .x = pair, .y = pair, .low = pair, .high = pair,
                                 .shades = pair,
                                 .values = kind == VT_LAYER_SPECTRA || kind == VT_LAYER_MAP ? row : NULL,
                                 .texts = (const char *[]){ "a", NULL }, .contours = TRUE });
    VtScene scene = vt_test_scene (figure);
    g_assert_true (scene.view.x.low < scene.view.x.high && isfinite (scene.view.x.high - scene.view.x.low));
    cairo_surface_destroy (vt_test_draw (&scene, NULL));
    VtHit hit = vt_scene_hit (&scene, 300, 200);
    g_autofree char *words = vt_hit_describe (&hit, &scene);
    g_assert_null (strstr (words, "nan"));
  }
}

static void
test_any_size_and_text (void)
{
  g_autofree char *long_text = g_strnfill (20000, '&');
  g_autoptr (VtFigure) figure = vt_figure_new (long_text, long_text, long_text);
  figure->caption = figure->key.title = figure->title;
  figure->x.names = (const char *[]){ long_text, "", NULL };
  figure->simulated = TRUE;
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_BARS, long_text, .n = 2, .y = (double[]){ 1, 2 },
                                     .shades = (double[]){ 1, 2 } });
  for (int size = 1; size < 1000; size *= 9) {
    VtScene scene = { figure, vt_theme (TRUE), size, size, .view = vt_figure_home (figure) };
    vt_scene_lay_out (&scene);
    g_assert_cmpfloat (fmin (scene.area.width, scene.area.height), >=, size > 500 ? 400 : 1);
    cairo_surface_destroy (vt_test_draw (&scene, NULL));
  }
}

/* Level spectra at 0 and 1 in turn, with one spike and one gap; enough of them are drawn as an image. */
static VtFigure *
level_spectra (gsize rows)
{
  g_autoptr (VtMatrix) values = vt_matrix_new (rows, 6000);
  g_autofree double *x = g_new (double, values->cols);
  g_autofree guint8 *gaps = g_new0 (guint8, values->cols);
  g_autofree const char **samples = g_new (const char *, rows);
  for (gsize i = 0; i < rows; i++) {
    samples[i] = i == 1 ? "spiked" : i % 2 ? "high" : "low";
    for (gsize j = 0; j < values->cols; j++) {
      vt_matrix_row (values, i)[j] = i == 1 && j == 1234 ? 3 : (double) (i % 2);
      x[j] = (double) j + (j >= 3000 ? 1000 : 0);
    }
  }
  gaps[3000] = TRUE;
  VtFigure *figure = vt_figure_new (NULL, "Band", "Value");
  vt_figure_add (figure,
                 &(VtLayer){ VT_LAYER_SPECTRA, .x = x, .values = values, .gaps = gaps, .samples = samples });
  return figure;
}

static gboolean
is_blue_near (VtTestPicture *picture, const VtScene *scene, double x, double y)
{
  for (int i = -1; i <= 1; i++) {
    VtColour colour = vt_test_pixel (picture, vt_scene_x (scene, x) + i, vt_scene_y (scene, y) + i);
    if ((colour & 0xff) > (colour >> 16) + 40)
      return TRUE;
  }
  return FALSE;
}

static void
test_spectra_keep_peaks_and_gaps (void)
{
  for (gsize rows = 2; rows <= 20; rows += 18) {
    g_autoptr (VtFigure) figure = level_spectra (rows);
    VtScene scene = vt_test_scene (figure);
    g_autoptr (VtTestPicture) picture = vt_test_draw (&scene, NULL);
    g_assert_true (is_blue_near (picture, &scene, 2500, 1));
    g_assert_true (is_blue_near (picture, &scene, 6500, 0));
    g_assert_true (is_blue_near (picture, &scene, 1234, 2.9));
    g_assert_false (is_blue_near (picture, &scene, 1234, 3.1));
    g_assert_false (is_blue_near (picture, &scene, 3500, 1));
    g_assert_false (is_blue_near (picture, &scene, 2500, 0.7));
  }
}

static void
test_selection_dims_the_rest (void)
{
  g_autoptr (VtFigure) figure = level_spectra (2);
  VtScene scene = vt_test_scene (figure);
  g_autoptr (GHashTable) selected = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_add (selected, "elsewhere");
  g_autoptr (VtTestPicture) plain = vt_test_draw (&scene, selected);
  g_hash_table_add (selected, "spiked");
  g_autoptr (VtTestPicture) stressed = vt_test_draw (&scene, selected);
  double x = vt_scene_x (&scene, 2500);
  g_assert_cmphex (vt_test_pixel (stressed, x, vt_scene_y (&scene, 1)), ==, scene.theme->series[0]);
  g_assert_cmphex (vt_test_pixel (stressed, x, vt_scene_y (&scene, 0)), >,
                   vt_test_pixel (plain, x, vt_scene_y (&scene, 0)) + 0x400000);
}

static void
test_hit_spectra (void)
{
  g_autoptr (VtFigure) figure = level_spectra (20);
  VtScene scene = vt_test_scene (figure);
  VtHit hit = vt_scene_hit (&scene, vt_scene_x (&scene, 1234), vt_scene_y (&scene, 2.9));
  g_autofree char *words = vt_hit_describe (&hit, &scene);
  g_assert_cmpstr (words, ==, "spiked\nBand: 1234\nValue: 3");
  g_assert_cmpstr (vt_scene_hit (&scene, vt_scene_x (&scene, 5000), vt_scene_y (&scene, 0) - 3).sample, ==,
                   "low");
  hit = vt_scene_hit (&scene, vt_scene_x (&scene, 3500), vt_scene_y (&scene, 1));
  g_assert_null (hit.layer);
  vt_assert_close (hit.x, 3500, 1e-6);

  VtRect box = { vt_scene_x (&scene, 1000), vt_scene_y (&scene, 2.5), 60, 20 };
  g_auto (GStrv) samples = vt_scene_dup_samples_in (&scene, box);
  g_assert_cmpstrv (samples, ((const char *[]){ "spiked", NULL }));
}

static void
test_hit_points_before_lines (void)
{
  g_autoptr (VtFigure) figure = vt_figure_new (NULL, "x", "y");
  figure->y.log = TRUE;
  double x[] = { 1, 2, 3 }, y[] = { 1, 10, 100 };
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, .n = 3, .x = x, .y = y,
                                     .samples = (const char *[]){ "a", "<b>x", "c" } });
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, .n = 3, .x = x, .y = y });
  VtScene scene = vt_test_scene (figure);
  VtHit hit =
      vt_scene_hit (&scene, scene.area.x + scene.area.width / 2 + 3, scene.area.y + scene.area.height / 2);
  g_assert_cmpstr (hit.sample, ==, "<b>x");
  g_assert_cmpfloat (hit.y, ==, 10);
}

static void
test_map_keeps_its_peak (void)
{
  g_autoptr (VtMatrix) values = vt_matrix_new (1500, 1500);
  for (gsize i = 0; i < 100 * values->cols; i++)
    values->data[i] = NAN;
  vt_matrix_row (values, 701)[333] = 1;
  g_autoptr (VtFigure) figure = vt_figure_new (NULL, NULL, NULL);
  figure->key.peaks = TRUE;
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .values = values });
  VtScene scene = vt_test_scene (figure);
  g_autoptr (VtTestPicture) picture = vt_test_draw (&scene, NULL);
  double x = vt_scene_x (&scene, 333), y = vt_scene_y (&scene, 701);
  g_assert_cmphex (vt_test_pixel (picture, x, y), ==, HOTTEST);
  g_assert_cmphex (vt_test_pixel (picture, x, vt_scene_y (&scene, 50)), ==, WHITE);
  VtHit hit = vt_scene_hit (&scene, x, y);
  g_assert_true (hit.x == 333 && hit.y == 701);
  g_assert_null (vt_scene_hit (&scene, x, vt_scene_y (&scene, 50)).layer);
}

static void
test_map_cells (void)
{
  const double uneven[] = { 1, 2, 4, 50, 51 };
  const VtLimits expected[] = { { 0.5, 1.5 }, { 1.5, 3 }, { 3, 5 }, { 49.5, 50.5 }, { 50.5, 51.5 } };
  for (gsize i = 0; i < G_N_ELEMENTS (uneven); i++) {
    VtLimits cell = vt_map_cell (&(VtScale){ 0 }, uneven, G_N_ELEMENTS (uneven), i);
    g_assert_true (cell.low == expected[i].low && cell.high == expected[i].high);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/render/ticks", test_ticks);
  g_test_add_func ("/render/zoom-stays-home", test_zoom_stays_home);
  g_test_add_func ("/render/extreme-values", test_extreme_values);
  g_test_add_func ("/render/any-size-and-text", test_any_size_and_text);
  g_test_add_func ("/render/spectra-keep-peaks-and-gaps", test_spectra_keep_peaks_and_gaps);
  g_test_add_func ("/render/selection-dims-the-rest", test_selection_dims_the_rest);
  g_test_add_func ("/render/hit-spectra", test_hit_spectra);
  g_test_add_func ("/render/hit-points-before-lines", test_hit_points_before_lines);
  g_test_add_func ("/render/map-keeps-its-peak", test_map_keeps_its_peak);
  g_test_add_func ("/render/map-cells", test_map_cells);
  return g_test_run ();
}
