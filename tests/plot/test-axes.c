#include "plot/render/text.h"
#include "support/pictures.h"

static VtFigure *
figure_between (double low, double high, gboolean log)
{
  VtFigure *figure = vt_figure_new (NULL, "x", "y");
  figure->x.log = figure->y.log = log;
  double ends[] = { low, high };
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, .n = 2, .x = ends, .y = ends });
  return figure;
}

static gboolean
has_colour_near (VtTestPicture *picture, double x, double y, VtColour colour)
{
  return vt_test_pixel (picture, x - 0.1, y - 0.1) == colour ||
         vt_test_pixel (picture, x + 0.1, y + 0.1) == colour;
}

static void
assert_ticks_are_drawn (const VtScene *scene)
{
  g_autoptr (VtTestPicture) picture = vt_test_draw (scene, NULL);
  double outside_x = scene->area.x - 3.5, outside_y = scene->area.y + scene->area.height + 3.5;
  g_assert_cmpuint (MIN (scene->x_ticks.n, scene->y_ticks.n), >=, 2);
  for (gsize i = 0; i < scene->x_ticks.n; i++) {
    double x = vt_scene_place_x (scene, scene->x_ticks.at[i]);
    g_assert_true (has_colour_near (picture, x, outside_y, scene->theme->muted));
  }
  for (gsize i = 0; i < scene->y_ticks.n; i++) {
    double y = vt_scene_place_y (scene, scene->y_ticks.at[i]);
    g_assert_true (has_colour_near (picture, outside_x, y, scene->theme->muted));
  }
}

/* PLplot places the ticks, and the scene places the data. */
static void
test_ticks_line_up_with_data (void)
{
  const double ends[][2] = { { 350, 2500 }, { 1.3, 60 }, { 1e-3, 1e3 }, { 1e-30, 1e9 } };
  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++) {
    for (int variant = 0; variant < 4; variant++) {
      g_autoptr (VtFigure) figure = figure_between (ends[i][0], ends[i][1], variant >= 2);
      figure->x.reversed = figure->y.reversed = variant % 2 == 1;
      VtScene scene = vt_test_scene (figure);
      assert_ticks_are_drawn (&scene);
    }
  }
}

static void
assert_x_labels_are_legible (const VtScene *scene)
{
  double end_before = 0;
  const char *before = "";
  for (gsize i = 0; i < scene->x_ticks.n; i++) {
    const char *label = scene->x_ticks.labels[i];
    if (!*label)
      continue;
    double x = vt_scene_place_x (scene, scene->x_ticks.at[i]);
    double reach = vt_text_measure (label, VT_SMALL_TEXT_SIZE) / 2;
    g_assert_cmpfloat (x - reach, >=, end_before);
    g_assert_cmpfloat (x + reach, <=, scene->width);
    g_assert_cmpstr (label, !=, before);
    end_before = x + reach;
    before = label;
  }
  g_assert_cmpstr (before, !=, "");
}

static void
test_labels_at_any_size_and_zoom (void)
{
  const double ends[][2] = { { 10000, 95000 }, { 1e6, 1e6 + 0.01 }, { 1e-9, 3e-7 }, { 1.1, 9.9 } };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (ends); i++) {
    g_autoptr (VtFigure) figure = figure_between (ends[i / 2][0], ends[i / 2][1], i % 2 == 1);
    VtView home = vt_figure_home (figure);
    for (int width = 260; width < 1500; width *= 2) {
      for (int zoom = 1; zoom < 10000; zoom *= 7) {
        VtScene scene = { figure, vt_theme (FALSE), width, 200, .view = home };
        scene.view.x = vt_span_zoom (home.x, home.x, (home.x.low + home.x.high) / 2, 1.0 / zoom, 0);
        vt_scene_lay_out (&scene);
        assert_x_labels_are_legible (&scene);
      }
    }
  }
}

/* Their logarithms are far apart for their size, but PLplot would hang on the values. */
static void
test_log_axis_of_neighbouring_numbers (void)
{
  g_autoptr (VtFigure) figure = figure_between (1, nextafter (1, 2), TRUE);
  VtScene scene = vt_test_scene (figure);
  cairo_surface_destroy (vt_test_draw (&scene, NULL));
}

/* Rises from 0 to 1 along x, and is empty above y = 7. */
static VtFigure *
slope_map (gboolean contours)
{
  g_autoptr (VtMatrix) values = vt_matrix_new (11, 11);
  for (gsize row = 0; row < values->rows; row++)
    for (gsize column = 0; column < values->cols; column++)
      vt_matrix_row (values, row)[column] = row > 7 ? NAN : (double) column / 10;
  VtFigure *figure = vt_figure_new (NULL, NULL, NULL);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .values = values, .contours = contours });
  return figure;
}

static void
test_contours (void)
{
  g_autoptr (VtFigure) plain = slope_map (FALSE);
  g_autoptr (VtFigure) lined = slope_map (TRUE);
  VtScene plain_scene = vt_test_scene (plain), scene = vt_test_scene (lined);
  g_autoptr (VtTestPicture) without = vt_test_draw (&plain_scene, NULL);
  g_autoptr (VtTestPicture) with = vt_test_draw (&scene, NULL);
  static const struct {
    double x, y;
    gboolean on_line;
  } places[] = { { 2, 3.5, TRUE }, { 8, 6.5, TRUE }, { 3, 3.5, FALSE }, { 0, 3.5, FALSE }, { 2, 9, FALSE } };
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    double x = vt_scene_x (&scene, places[i].x), y = vt_scene_y (&scene, places[i].y);
    g_assert_cmpint (vt_test_pixel (with, x, y) != vt_test_pixel (without, x, y), ==, places[i].on_line);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/axes/ticks-line-up-with-data", test_ticks_line_up_with_data);
  g_test_add_func ("/axes/labels-at-any-size-and-zoom", test_labels_at_any_size_and_zoom);
  g_test_add_func ("/axes/log-axis-of-neighbouring-numbers", test_log_axis_of_neighbouring_numbers);
  g_test_add_func ("/axes/contours", test_contours);
  return g_test_run ();
}
