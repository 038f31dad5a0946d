#include "support/coal-lab.h"
#include "support/support.h"

static const char *
fixture (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "fixtures", "validation", name, NULL);
}

static gboolean
holds (const char *json)
{
  gboolean yes = g_regex_match_simple ("\"holds\" *: *true", json, 0, 0);
  gboolean no = g_regex_match_simple ("\"holds\" *: *false", json, 0, 0);
  g_assert_true (yes || no);
  return !no;
}

/* The later errors have no bias and no slope, but half as much scatter again. */
static void
test_scatter (void)
{
  g_autofree char *model = vt_test_path ("m");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", fixture ("sep-train.csv"), "--target", "ash",
                                               "--model", "pls:components=1", "-o", model, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  g_auto (VtTestOutput) checked = vt_test_cli ("check", model, fixture ("sep-check.csv"), "--json", NULL);
  g_assert_false (holds (checked.out));
  vt_assert_close (vt_test_json_number (checked.out, "$.targets.ash.scatter_f"), 2.32, 0.1);
  vt_assert_close (vt_test_json_number (checked.out, "$.targets.ash.scatter_limit"), 1.52, 0.005);
  vt_assert_contains (checked.out, "no longer holds. The errors scatter more");
  g_assert_null (strstr (checked.out, "no correction is called for"));
}

/* The rows of a real table that have this field. */
static char *
write_rows (const char *path, const char *field)
{
  g_autofree char *text = NULL, *wanted = g_strconcat (",", field, ",", NULL);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) kept = g_string_new (NULL);
  for (gsize i = 0; lines[i]; i++)
    if (i == 0 || strstr (lines[i], wanted))
      g_string_append_printf (kept, "%s\n", lines[i]);
  g_autofree char *name = g_strconcat (field, ".csv", NULL);
  return vt_test_write (name, kept->str, -1);
}

static void
test_another_instrument (void)
{
  g_autofree char *corn = vt_test_real_file ("datasets/corn_nir.csv");
  if (!corn)
    return;
  g_autofree char *m5 = write_rows (corn, "m5"), *mp5 = write_rows (corn, "mp5");
  g_autofree char *first = vt_test_path ("v1"), *second = vt_test_path ("v2");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", m5, "--target", "moisture", "--target", "oil",
                                               "--target", "protein", "-o", first, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  g_auto (VtTestOutput) unnamed = vt_test_cli ("check", first, mp5, "--correct", "slope", "-o", second, NULL);
  g_assert_cmpint (unnamed.status, ==, 2);
  g_auto (VtTestOutput) before =
      vt_test_cli ("check", first, mp5, "--target", "oil", "--correct", "bias", "--target", "moisture",
                   "--correct", "slope", "-o", second, "--json", NULL);
  g_assert_false (holds (before.out));

  g_auto (VtTestOutput) after =
      vt_test_cli ("check", second, mp5, "--target", "moisture", "--target", "oil", "--json", NULL);
  g_assert_true (holds (after.out));
  vt_assert_close (vt_test_json_number (after.out, "$.targets.moisture.sigma"), 0.22, 0.02);
  vt_assert_close (vt_test_json_number (after.out, "$.targets.moisture.slope"), 1, 1e-9);
  vt_assert_close (vt_test_json_number (after.out, "$.targets.oil.bias"), 0, 1e-9);
  vt_assert_close (vt_test_json_number (after.out, "$.targets.oil.slope"),
                   vt_test_json_number (before.out, "$.targets.oil.slope"), 1e-9);
  g_auto (VtTestOutput) left = vt_test_cli ("check", second, mp5, "--target", "protein", "--json", NULL);
  g_assert_false (holds (left.out));

  g_auto (VtTestOutput) described = vt_test_cli ("predict", second, "--describe", NULL);
  vt_assert_contains (described.out, "After correction: RMSE 0.2");
  /* The first version's error is in the history alone. */
  g_assert_null (strstr (strstr (described.out, "\nTarget"), "RMSE 0.00"));
  g_assert_null (strstr (described.out, "Version 3"));
}

static void
test_classes (void)
{
  g_autoptr (GString) table = g_string_new ("sample,rock,1000,1010,1020\n");
  for (int i = 0; i < 30; i++)
    g_string_append_printf (table, "s%d,%s,0.%d%d,0.5%d,0.4%d\n", i, i % 2 ? "coal" : "gangue", i % 2 ? 1 : 8,
                            i % 7, i % 5, i % 3);
  g_autofree char *data = vt_test_write ("rocks.csv", table->str, -1), *model = vt_test_path ("m"),
                  *plot = vt_test_path ("c.svg");
  g_auto (VtTestOutput) trained = vt_test_cli ("train", data, "--target", "rock", "-o", model, NULL);
  g_assert_cmpint (trained.status, ==, 0);
  g_auto (VtTestOutput) json = vt_test_cli ("check", model, data, "--json", "--plot", plot, NULL);
  g_assert_true (holds (json.out) && g_file_test (plot, G_FILE_TEST_EXISTS));
  g_assert_cmpfloat (vt_test_json_number (json.out, "$.targets.rock.confusion[1][1]"), ==, 15);
  g_auto (VtTestOutput) text = vt_test_cli ("check", model, data, NULL);
  vt_assert_contains (text.out, "Called gangue");
}

/* Later samples, with these headings in place of Mad, Aad and Vad. */
static VtTestOutput
check_under_headings (const char *model, const char *headings)
{
  g_autofree char *path = vt_test_coal_table ("later.csv", 20, 5, TRUE), *plain = NULL;
  g_assert_true (g_file_get_contents (path, &plain, NULL, NULL));
  g_autoptr (GString) text = g_string_new (plain);
  g_assert_cmpuint (g_string_replace (text, "Mad,Aad,Vad", headings, 1), ==, 1);
  g_autofree char *renamed = vt_test_write ("renamed.csv", text->str, -1);
  return vt_test_cli ("check", model, renamed, "--json", NULL);
}

static void
test_headings (void)
{
  g_autofree char *model = vt_test_coal_calibration ("Mad;Aad;Vad");
  g_auto (VtTestOutput) plain = check_under_headings (model, "Mad,Aad,Vad");
  g_auto (VtTestOutput) in_words = check_under_headings (model, "分析基水分,Ash (adb),VM (air dried)");
  g_assert_cmpstr (in_words.out, ==, plain.out);

  g_auto (VtTestOutput) partly = check_under_headings (model, "Mad,Ad,other");
  g_assert_cmpint (partly.status, ==, 0);
  vt_assert_contains (partly.err, "“Aad” was not checked. The lab values of “Aad” are on the basis d");
  vt_assert_contains (partly.err, "“Vad” was not checked. No lab values");

  g_auto (VtTestOutput) none = check_under_headings (model, "one,Ad,other");
  g_assert_cmpint (none.status, !=, 0);
  vt_assert_contains (none.err, "are on the basis d");
}

static void
test_doubtful_headings (void)
{
  g_autofree char *model = vt_test_coal_calibration ("Mad;Aad");
  g_auto (VtTestOutput) in_grams = check_under_headings (model, "Mad,Ash (adb) g/kg,Vad");
  g_assert_cmpint (in_grams.status, ==, 0);
  vt_assert_contains (in_grams.err, "“Aad” was not checked");
  g_auto (VtTestOutput) twice = check_under_headings (model, "Mad,Ash (adb),A_ad");
  vt_assert_contains (twice.err, "“Aad” was not checked. If “Ash (adb)” has");

  g_autofree char *spectra = vt_test_coal_table ("later.csv", 20, 5, FALSE);
  g_autofree char *north = vt_test_write ("north.csv", "sample,Aad\nc1,10\nc2,12\nc3,14\n", -1);
  g_autofree char *south = vt_test_write ("south.csv", "sample,Ash (adb)\nc4,11\nc5,13\nc6,15\n", -1);
  g_auto (VtTestOutput) split =
      vt_test_cli ("check", model, spectra, "--reference", north, "--reference", south, NULL);
  vt_assert_contains (split.err, "not those under “Ash (adb)”");
}

static void
test_same_samples_again (void)
{
  g_autofree char *first = vt_test_coal_calibration ("Aad"), *second = vt_test_path ("v2");
  g_autofree char *later = vt_test_coal_table ("later.csv", 20, 5, TRUE);
  g_auto (VtTestOutput) before = vt_test_cli ("check", first, later, "--correct", "bias", "-o", second, NULL);
  g_assert_null (strstr (before.out, "was corrected on"));
  g_auto (VtTestOutput) after = vt_test_cli ("check", second, later, "--json", NULL);
  vt_assert_contains (after.out, "corrected on 20 of these 20 samples");
  g_assert_cmpfloat (vt_test_json_number (after.out, "$.targets.Aad.bias"), ==, 0);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/check/scatter", test_scatter);
  g_test_add_func ("/check/another-instrument", test_another_instrument);
  g_test_add_func ("/check/headings", test_headings);
  g_test_add_func ("/check/doubtful-headings", test_doubtful_headings);
  g_test_add_func ("/check/same-samples-again", test_same_samples_again);
  g_test_add_func ("/check/classes", test_classes);
  return g_test_run ();
}
