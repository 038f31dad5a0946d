#include "methods/diagnostic.h"
#include "plot/figures/data-figures.h"
#include "support/pictures.h"
#include "support/recipes.h"

static void
test_copy_outlives_its_original (void)
{
  VtFigure *original = vt_figure_new ("Title", "x", "y");
  double y[] = { 3, NAN, -1, INFINITY };
  vt_figure_add (original, &(VtLayer){ VT_LAYER_LINE, "bad \xff byte", .n = 4, .y = y });
  y[0] = 99;
  g_autoptr (VtFigure) copy = vt_figure_copy (original);
  vt_figure_add (copy, &(VtLayer){ VT_LAYER_DIAGONAL });
  g_assert_cmpuint (original->layers->len, ==, 1);
  vt_figure_unref (original);

  const VtLayer *line = vt_figure_layer (copy, 0);
  g_assert_cmpstr (copy->title, ==, "Title");
  g_assert_cmpstr (line->label, ==, "bad \ufffd byte");
  g_assert_cmpfloat (line->x[3], ==, 3);
  g_assert_cmpfloat (line->y[0], ==, 3);
  g_assert_cmpfloat (copy->y_extent.low, ==, -1);
  g_assert_cmpfloat (copy->y_extent.high, ==, 3);
}

static void
test_histogram (void)
{
  g_autoptr (VtFigure) figure = vt_figure_new (NULL, NULL, NULL);
  vt_figure_add_histogram (figure, NULL, 0, (double[]){ 0, 0.29, 0.3, 0.31, 2, NAN }, 6, 0, 2);
  const VtLayer *bins = vt_figure_layer (figure, 0);
  g_assert_cmpuint (bins->n, ==, 20);
  const double expected[20] = { [0] = 1, [2] = 1, [3] = 2, [19] = 1 };
  g_assert_cmpmem (bins->y, sizeof expected, expected, sizeof expected);
}

static void
test_colour_by (void)
{
  g_autoptr (VtDataset) dataset =
      vt_test_table ("sample,kind,ash,1000,1010,1020\na,shale,5,1,2,3\nb,coal,,2,3,4\nc,,7,3,4,6\n");
  g_autoptr (VtSpectra) spectra = vt_spectra_from_dataset (dataset, (guint[]){ 1, 0, 2 }, 3, NULL);
  g_autoptr (VtFigure) classes = vt_spectra_figure (NULL, spectra, VT_UNIT_UNKNOWN);
  g_autoptr (VtFigure) numbers = vt_figure_copy (classes);
  vt_figure_colour_by (classes, dataset, vt_dataset_column (dataset, "kind", NULL));
  vt_figure_colour_by (numbers, dataset, vt_dataset_column (dataset, "ash", NULL));

  const double *shades = vt_figure_layer (classes, 0)->shades;
  g_assert_cmpstrv (classes->key.names, ((const char *[]){ "coal", "shale", NULL }));
  g_assert_true (shades[0] == 0 && shades[1] == 1 && isnan (shades[2]));
  shades = vt_figure_layer (numbers, 0)->shades;
  g_assert_null (numbers->key.names);
  g_assert_true (isnan (shades[0]) && shades[1] == 5 && shades[2] == 7);
}

static void
test_shown_unit (void)
{
  g_autoptr (VtAxis) axis = vt_axis_new ((double[]){ 8, 10, 12.5 }, 3, VT_UNIT_UM, VT_QUANTITY_EMISSIVITY);
  g_autoptr (VtMatrix) values = vt_test_noise (2, 3, 1);
  g_autoptr (VtSpectra) spectra = vt_spectra_new (axis, values);
  g_autoptr (VtFigure) figure = vt_spectra_figure (NULL, spectra, VT_UNIT_WAVENUMBER);
  g_assert_cmpstr (figure->x.title, ==, "Wavenumber (cm⁻¹)");
  g_assert_cmpstr (figure->y.title, ==, "Emissivity");
  g_assert_cmpmem (vt_figure_layer (figure, 0)->x, 3 * sizeof (double), ((double[]){ 1250, 1000, 800 }),
                   3 * sizeof (double));
  VtScene scene = vt_test_scene (figure);
  g_assert_cmpfloat (vt_scene_x (&scene, 1250), ==, scene.area.x);

  g_autoptr (VtAxis) from_zero = vt_axis_new ((double[]){ 0, 1, 2 }, 3, VT_UNIT_UM, VT_QUANTITY_UNKNOWN);
  g_assert_cmpint (vt_axis_shown_unit (from_zero, VT_UNIT_WAVENUMBER), ==, VT_UNIT_UM);
  g_assert_cmpint (vt_axis_shown_unit (axis, VT_UNIT_RAMAN_SHIFT), ==, VT_UNIT_UM);
}

static VtArrays *
one_diagnostic_of_each_kind (void)
{
  VtArrays *all = vt_arrays_new ();
  g_autoptr (VtMatrix) y = vt_matrix_new_from (2, 3, (double[]){ 1, 2, 3, 4, 5, 6 });
  g_autoptr (VtAxis) bands = vt_axis_new ((double[]){ 8, 9, 10 }, 3, VT_UNIT_UM, VT_QUANTITY_UNKNOWN);
  g_autoptr (VtAxis) inputs = vt_axis_new_named ((const char *[]){ "a", "b", "c", NULL });
  g_autoptr (VtTable) table = vt_table_new ("name", "value", NULL);
  vt_table_add_text (table, "=1+1");
  vt_table_add_number (table, 2.5);
  VtArrays *curve = vt_diagnostic_curve (all, "Loss", "Epoch", "Error", NULL, y);
  vt_arrays_set_texts (curve, "series", (const char *[]){ "first", "second", NULL });
  vt_arrays_set_number (curve, "mark-x", 2);
  vt_diagnostic_points (all, "Fit", "x", "y", (double[]){ 5, 1, 2 }, y);
  vt_diagnostic_bands (all, "VIP", "VIP", bands, y);
  vt_diagnostic_bands (all, "Importance", "Share", inputs, y);
  vt_diagnostic_map (all, "Surface", "Cost", "Gamma", "Error", NULL, NULL, y);
  vt_diagnostic_table (all, "Board", table);
  return all;
}

static void
test_diagnostics (void)
{
  g_autoptr (VtArrays) all = one_diagnostic_of_each_kind ();
  const VtLayerKind kinds[] = { VT_LAYER_LINE, VT_LAYER_POINTS, VT_LAYER_LINE, VT_LAYER_BARS, VT_LAYER_MAP };
  const char *last_rows[] = { "second,3,6\n", "2,6\n", "10000,6\n", "c,6\n", "3,2,6\n" };
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_autoptr (VtFigure) figure = vt_diagnostic_to_figure (vt_arrays_group_at (all, i), VT_UNIT_NM);
    g_assert_cmpint (vt_figure_layer (figure, 0)->kind, ==, kinds[i]);
    g_autoptr (VtTable) table = vt_figure_to_table (figure, 6);
    g_autofree char *text = vt_table_to_text (table, ',');
    g_assert_true (g_str_has_suffix (text, last_rows[i]));
    g_assert_null (vt_figure_to_table (figure, 5));
    g_assert_null (vt_diagnostic_to_table (vt_arrays_group_at (all, i)));
  }
  g_autoptr (VtTable) table = vt_diagnostic_to_table (vt_arrays_group_at (all, 5));
  g_autofree char *text = vt_table_to_text (table, ',');
  g_assert_cmpstr (text, ==, "name,value\n'=1+1,2.5\n");
}

static void
damage (VtArrays *diagnostic, GRand *random)
{
  static const char *const names[] = { "kind",   "x",     "y",     "z",       "axis",    "series", "mark-x",
                                       "mark-y", "log-x", "log-y", "x-names", "headers", "cells",  "title" };
  static const char *const texts[] = { "curve", "map", "bands", "table", "#[", NULL };
  static const double numbers[] = { 1, 1, 0, -1e308, 1e308, NAN, INFINITY, 5e-324, 2 };
  const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
  int how = g_rand_int_range (random, 0, 5), which = g_rand_int_range (random, 0, 5);
  if (how == 0) {
    vt_arrays_set_text (diagnostic, name, texts[which]);
  } else if (how == 1) {
    vt_arrays_set_texts (diagnostic, name, texts + which + 1);
  } else if (how == 2) {
    vt_arrays_set_number (diagnostic, name, numbers[g_rand_int_range (random, 0, G_N_ELEMENTS (numbers))]);
  } else {
    VtMatrix *matrix = vt_arrays_add_matrix (diagnostic, name, how == 3 ? 1 : (gsize) which,
                                             (gsize) g_rand_int_range (random, 2, 4));
    for (gsize i = 0; i < matrix->rows * matrix->cols; i++)
      matrix->data[i] = numbers[g_rand_int_range (random, 0, G_N_ELEMENTS (numbers))];
  }
}

static void
test_damaged_diagnostics (void)
{
  g_autoptr (VtArrays) all = one_diagnostic_of_each_kind ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint drawn = 0, refused = 0;
  for (gsize trial = 0; trial < 400; trial++) {
    g_autoptr (VtArrays) diagnostic =
        vt_arrays_copy (vt_arrays_group_at (all, trial % vt_arrays_length (all)));
    for (int i = 0; i < 3; i++)
      damage (diagnostic, random);
    g_autoptr (VtFigure) figure = vt_diagnostic_to_figure (diagnostic, VT_UNIT_WAVENUMBER);
    g_autoptr (VtTable) table =
        figure ? vt_figure_to_table (figure, 100) : vt_diagnostic_to_table (diagnostic);
    refused += table == NULL;
    if (figure) {
      VtScene scene = vt_test_scene (figure);
      cairo_surface_destroy (vt_test_draw (&scene, NULL));
      drawn++;
    }
  }
  g_assert_cmpuint (drawn, >, 100);
  g_assert_cmpuint (refused, >, 50);
  g_assert_null (vt_diagnostic_to_figure (NULL, VT_UNIT_UNKNOWN));
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/figure/copy-outlives-its-original", test_copy_outlives_its_original);
  g_test_add_func ("/figure/histogram", test_histogram);
  g_test_add_func ("/figure/colour-by", test_colour_by);
  g_test_add_func ("/figure/shown-unit", test_shown_unit);
  g_test_add_func ("/figure/diagnostics", test_diagnostics);
  g_test_add_func ("/figure/damaged-diagnostics", test_damaged_diagnostics);
  return g_test_run ();
}
