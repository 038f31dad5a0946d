#include "formats/import/import.h"
#include "methods/steps.h"
#include "numeric/time-weights.h"
#include "support/support.h"

#define VALUES(...) ((const double[]){ __VA_ARGS__ })
#define assert_values(spectra, ...)                                                                          \
  assert_all (spectra, VALUES (__VA_ARGS__), G_N_ELEMENTS (VALUES (__VA_ARGS__)))

static void
assert_all (const VtSpectra *spectra, const double *expected, gsize count)
{
  g_assert_nonnull (spectra);
  g_assert_cmpuint (spectra->x->rows * spectra->x->cols, ==, count);
  for (gsize i = 0; i < count; i++) {
    if (isnan (expected[i]))
      g_assert_true (isnan (spectra->x->data[i]));
    else
      vt_assert_close (spectra->x->data[i], expected[i], 1e-9);
  }
}

static VtSpectra *
spectra_of (gsize rows, gsize cols, const double *x, const double *values)
{
  g_autoptr (VtAxis) axis = vt_axis_new (x, cols, VT_UNIT_NM, VT_QUANTITY_UNKNOWN);
  g_autoptr (VtMatrix) matrix = vt_matrix_new_from (rows, cols, values);
  return vt_spectra_new (axis, matrix);
}

static GPtrArray *
steps_of (const char *text)
{
  g_auto (GStrv) texts = g_strsplit (text, " ", -1);
  GPtrArray *steps = vt_specs_copy (NULL);
  for (gsize i = 0; texts[i]; i++)
    g_ptr_array_add (steps, vt_spec_parse (VT_METHOD_STEP, texts[i], NULL));
  return steps;
}

/* Runs steps separated by spaces. The error, or else the warnings, must hold `said`; NULL is silence. */
static VtSpectra *
run_steps (const char *text, const VtSpectra *spectra, const char *said)
{
  g_autoptr (GPtrArray) steps = steps_of (text);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (GError) error = NULL;
  VtSpectra *out = vt_steps_run (steps, 0, steps->len, spectra, run, &error);
  g_auto (GStrv) warnings = vt_run_dup_warnings (run);
  g_autofree char *heard = error ? g_strdup (error->message) : g_strjoinv ("\n", warnings);
  if (said)
    vt_assert_contains (heard, said);
  else
    g_assert_cmpstr (heard, ==, "");
  return out;
}

/* Makes the rows one sample's series. */
static void
join_into_series (VtSpectra *spectra)
{
  spectra->n_times = spectra->n;
  spectra->n = 1;
  g_ptr_array_set_size (spectra->names, 1);
}

static void
check_reshaping_steps (const char *axis, const VtSpectra *input)
{
  g_autofree char *name = g_strdup_printf ("steps-%s-reshaped.tsv", axis), *text = NULL;
  g_assert_true (
      g_file_get_contents (g_test_get_filename (G_TEST_DIST, "reference", name, NULL), &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 7);
  for (gsize i = 0; lines[i]; i++) {
    g_auto (GStrv) cells = g_strsplit (lines[i], "\t", -1);
    gsize count = g_strv_length (cells) - 1;
    g_autofree double *expected = g_new (double, count);
    for (gsize j = 0; j < count; j++)
      expected[j] = g_ascii_strtod (cells[j + 1], NULL);
    g_test_message ("%s", cells[0]);
    g_autoptr (VtSpectra) given = spectra_of (input->n, input->axis->n, input->axis->x, input->x->data);
    if (g_str_equal (cells[0], "time-weight"))
      join_into_series (given);
    g_autoptr (VtSpectra) out =
        run_steps (cells[0], given, g_str_has_prefix (cells[0], "libs") ? "do not cover" : NULL);
    assert_all (out, expected, count);
  }
}

static void
test_against_scipy (gconstpointer axis)
{
  g_autofree char *name = g_strdup_printf ("steps-%s.csv", (const char *) axis);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (GError) error = NULL;
  g_autoptr (VtDataset) dataset =
      vt_import ((const char *[]){ g_test_get_filename (G_TEST_DIST, "reference", name, NULL), NULL }, NULL,
                 run, &error);
  g_assert_no_error (error);
  g_autoptr (VtSpectra) scans = vt_spectra_from_scans (dataset);
  g_autoptr (VtSpectra) input = vt_spectra_pick (scans, (guint[]){ 0, 1, 2 }, 3);
  g_assert_cmpuint (dataset->n_samples, ==, 18);
  for (gsize row = 3; row < dataset->n_scans; row += 3) {
    g_test_message ("%s", dataset->scans[row].sample);
    g_autoptr (VtSpectra) out = run_steps (dataset->scans[row].sample, input, NULL);
    assert_all (out, vt_matrix_row (dataset->values, row), 3 * dataset->axis->n);
  }
  check_reshaping_steps (axis, input);
}

static void
test_savgol (void)
{
  g_autoptr (VtSpectra) parabola = spectra_of (1, 5, VALUES (1, 3, 5, 7, 9), VALUES (3, 27, 75, 147, 243));
  g_autoptr (VtSpectra) slope = run_steps ("savgol:window=5,derivative=1", parabola, NULL);
  assert_values (slope, 6, 18, 30, 42, 54);
  g_assert_cmpint (slope->axis->quantity, ==, VT_QUANTITY_PROCESSED);
  g_assert_null (run_steps ("savgol", parabola, "number of bands (5)"));
  g_assert_null (run_steps ("savgol:window=3,order=3", parabola, "less than its window"));
  g_assert_null (run_steps ("savgol:window=3,order=1,derivative=2", parabola, "exceed its order"));

  g_autoptr (VtSpectra) holed = spectra_of (1, 7, NULL, VALUES (1, 4, NAN, 16, 25, 36, 49));
  g_autoptr (VtSpectra) around = run_steps ("savgol:window=3,derivative=1", holed, NULL);
  assert_values (around, 2, 4, NAN, 8, 10, 12, 14);
}

static void
test_gaps (void)
{
  g_autoptr (VtSpectra) stairs = spectra_of (1, 9, NULL, VALUES (1, 2, 3, 4, 50, 96, 97, 98, 99));
  g_autoptr (VtSpectra) smooth =
      run_steps ("exclude:ranges=5..5 savgol:window=5,order=1", stairs, "narrowed");
  assert_values (smooth, 1, 2, 3, 4, 96, 97, 98, 99);
  const char *levellers[] = { "detrend:order=1", "baseline:smoothness=10",
                              "drift savgol:window=3,derivative=1" };
  for (gsize i = 0; i < G_N_ELEMENTS (levellers); i++) {
    g_autofree char *text = g_strconcat ("exclude:ranges=5..5 ", levellers[i], NULL);
    g_autoptr (VtSpectra) level = run_steps (text, stairs, NULL);
    assert_values (level, 0, 0, 0, 0, 0, 0, 0, 0);
  }
  g_autoptr (VtSpectra) grid = run_steps ("crop:ranges=1..2+8..9 resample:points=17", stairs, NULL);
  assert_values (grid, 1, 1.5, 2, 98, 98.5, 99);
  g_assert_cmpmem (grid->axis->after_gap, 6, ((guint8[]){ 0, 0, 0, 1, 0, 0 }), 6);
}

static void
test_ranges (void)
{
  g_autoptr (VtSpectra) spectra = spectra_of (1, 4, VALUES (1001, 1003, 1009, 2000), VALUES (1, 2, 3, 4));
  g_autoptr (VtSpectra) microns = run_steps ("crop:ranges=1.003..1.009um", spectra, NULL);
  assert_values (microns, 2, 3);
  g_autoptr (VtSpectra) waves = run_steps ("exclude:ranges=5000..6000+1..2cm-1", spectra, "holds no bands");
  assert_values (waves, 1, 2, 3);
  g_assert_null (run_steps ("crop:ranges=8..13", spectra, "1001 nm – 2000 nm"));
  g_autoptr (VtSpectra) even = run_steps ("crop:ranges=0..1010 resample:points=3", spectra, NULL);
  assert_values (even, 1, 2 + 1.0 / 3, 3);
}

static void
test_missing (void)
{
  g_autoptr (VtSpectra) spectra = spectra_of (1, 3, NULL, VALUES (0.1, -0.01, 0.01));
  g_autoptr (VtSpectra) absorbance = run_steps ("absorbance", spectra, "in sample “1” at 2 nm");
  assert_values (absorbance, 1, NAN, 2);
  g_autoptr (VtSpectra) scaled = run_steps ("snv", absorbance, NULL);
  assert_values (scaled, -M_SQRT1_2, NAN, M_SQRT1_2);
  g_assert_null (run_steps ("autoscale", absorbance, "2 nm"));
  g_assert_null (run_steps ("absorbance", absorbance, "hold “Absorbance”"));

  g_autoptr (VtSpectra) flat = spectra_of (2, 3, NULL, VALUES (NAN, NAN, NAN, 0.1, 0.1, 0.1));
  g_autoptr (VtSpectra) zeros = run_steps ("snv min-max", flat, "sample “2”");
  assert_values (zeros, NAN, NAN, NAN, 0, 0, 0);
  g_autoptr (VtSpectra) lost = run_steps ("area", zeros, "3 values missing");
  assert_values (lost, NAN, NAN, NAN, NAN, NAN, NAN);
}

static void
test_learning (void)
{
  g_autoptr (VtSpectra) training = spectra_of (2, 3, NULL, VALUES (0, 1, 2, 2, 3, 4));
  g_autoptr (VtSpectra) batch = spectra_of (2, 3, NULL, VALUES (3, 5, 7, 10, 20, 30));
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  const char *texts[] = { "msc", "autoscale", "pca" };
  VtSpectra *out[3];
  for (gsize i = 0; i < 3; i++) {
    g_autoptr (GPtrArray) steps = steps_of (texts[i]);
    g_autoptr (VtArrays) states = vt_arrays_new ();
    g_autoptr (VtTraining) rows = vt_training_new (&(VtSampleSet){ training }, NULL, 0);
    vt_spectra_unref (vt_steps_learn (steps, 0, 1, rows, &(VtFit){ states }, run, NULL));
    out[i] = vt_steps_apply (steps, 0, 1, states, batch, run, NULL);
  }
  assert_values (out[0], 1, 2, 3, 1, 2, 3);
  assert_values (out[1], 2 / M_SQRT2, 3 / M_SQRT2, 4 / M_SQRT2, 9 / M_SQRT2, 18 / M_SQRT2, 27 / M_SQRT2);
  assert_values (out[2], 9 / sqrt (3), 54 / sqrt (3));
  g_assert_cmpstr (out[2]->axis->names[0], ==, "PC1");
  for (gsize i = 0; i < 3; i++)
    vt_spectra_unref (out[i]);
  g_assert_null (run_steps ("autoscale msc", training, "mean spectrum is flat"));
}

static void
test_stored_pca_without_components (void)
{
  g_autoptr (VtSpectra) spectra = spectra_of (1, 3, NULL, VALUES (0, 1, 2));
  g_autoptr (GPtrArray) steps = steps_of ("pca");
  g_autoptr (VtArrays) states = vt_arrays_new ();
  VtArrays *state = vt_arrays_add_group (states, NULL);
  vt_arrays_add_matrix (state, "mean", 1, 3);
  vt_arrays_add_matrix (state, "loadings", 0, 3);
  vt_arrays_add_matrix (state, "variances", 1, 0);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (GError) error = NULL;
  g_assert_null (vt_steps_apply (steps, 0, 1, states, spectra, run, &error));
  vt_assert_contains (error->message, "“loadings”");
}

static void
test_time_weights (void)
{
  g_autoptr (VtSpectra) series = spectra_of (4, 1, NULL, VALUES (8, 4, 2, 16));
  join_into_series (series);
  const struct {
    const char *text;
    double value;
  } cases[] = {
    { "time-weight", (8 + 4 / 2.0 + 2 / 4.0 + 16 / 8.0) / 1.875 },
    { "time-weight:method=dtf", (8 / 8.0 + 4 / 4.0 + 2 / 2.0 + 16) / 1.875 },
    { "time-weight:method=mean", 7.5 },
    { "time-weight:method=window", (6 + 3 + 9) / 3.0 },
    { "time-weight:method=window,width=3", (14 / 3.0 + 22 / 3.0) / 2 },
    { "time-weight:method=window,width=9", 7.5 },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (VtSpectra) folded = run_steps (cases[i].text, series, NULL);
    assert_values (folded, cases[i].value);
    g_assert_cmpuint (folded->n_times, ==, 1);
  }
  g_autoptr (VtMatrix) itwf = vt_time_weights_running (VT_WEIGHTING_ITWF, 0.5, 2, 3);
  assert_values (&(VtSpectra){ .x = itwf }, 1, 0, 0, 2 / 3.0, 1 / 3.0, 0, 4 / 7.0, 2 / 7.0, 1 / 7.0);
  g_autoptr (VtMatrix) window = vt_time_weights_running (VT_WEIGHTING_WINDOW, 0.5, 2, 3);
  assert_values (&(VtSpectra){ .x = window }, 1, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5);
}

static void
test_libs_lines (void)
{
  g_autoptr (VtSpectra) sodium = spectra_of (
      1, 8, VALUES (588, 588.8, 588.9, 589.1, 589.3, 589.6, 590.2, 591), VALUES (1, 99, 5, 6, 98, 7, 2, 3));
  g_autoptr (VtSpectra) peaks = run_steps ("libs-lines:set=lines", sodium, "C 247.86, Fe 259.94");
  assert_values (peaks, 6, 7);
  g_autoptr (VtSpectra) window = run_steps ("libs-lines", sodium, "438.056..438.58, 392.915..393.815");
  assert_values (window, 99, 5, 6, 98, 7, 2);
  g_assert_null (run_steps ("libs-lines:set=volatile", sodium, "leaves no bands"));

  /* With each value equal to its position in hundredths of a nanometre, a peak is its line's last band. */
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, 60000, VT_UNIT_NM, VT_QUANTITY_COUNTS);
  for (gsize j = 0; j < axis->n; j++)
    axis->x[j] = 200 + (double) j / 100;
  g_autoptr (VtSpectra) full = spectra_of (1, axis->n, axis->x, axis->x);
  g_autoptr (VtSpectra) lines = run_steps ("libs-lines:set=lines", full, NULL);
  g_assert_cmpuint (lines->axis->n, ==, 33);
  for (gsize j = 0; j < lines->axis->n; j++)
    vt_assert_close (lines->x->data[j], lines->axis->x[j] + 0.145, 0.0051);
  const char *sets[] = { "libs-lines:set=ash", "libs-lines:set=volatile", "libs-lines:set=calorific" };
  const gsize stretches[] = { 14, 9, 15 }; /* in each, two of the paper's windows touch */
  for (gsize i = 0; i < 3; i++) {
    g_autoptr (VtSpectra) kept = run_steps (sets[i], full, NULL);
    gsize count = 0;
    for (gsize start = 0; start < kept->axis->n; start = vt_axis_stretch_end (kept->axis, start))
      count++;
    g_assert_cmpuint (count, ==, stretches[i]);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_data_func ("/steps/scipy/even", "even", test_against_scipy);
  g_test_add_data_func ("/steps/scipy/uneven", "uneven", test_against_scipy);
  g_test_add_data_func ("/steps/scipy/descending", "descending", test_against_scipy);
  g_test_add_func ("/steps/savgol", test_savgol);
  g_test_add_func ("/steps/gaps", test_gaps);
  g_test_add_func ("/steps/ranges", test_ranges);
  g_test_add_func ("/steps/missing", test_missing);
  g_test_add_func ("/steps/learning", test_learning);
  g_test_add_func ("/steps/stored-pca-without-components", test_stored_pca_without_components);
  g_test_add_func ("/steps/time-weights", test_time_weights);
  g_test_add_func ("/steps/libs-lines", test_libs_lines);
  return g_test_run ();
}
