/* D&P sets. The invented set shows a sample at 35 °C whose emissivity is 0.8 + 0.01 um. */
#include "engine/storage/study-file.h"
#include "formats/dp/dp-sets.h"
#include "formats/import/import.h"
#include "support/raw-files.h"
#include "support/support.h"

/* Copies invented files to these names, each by its extension, and gives their folder. */
static char *
write_files (const char *const *names)
{
  for (; *names; names++) {
    g_autofree char *extension = g_ascii_strdown (strrchr (*names, '.'), -1);
    g_autofree char *fixture = g_strconcat ("dp", extension, NULL), *data = NULL;
    g_autofree char *name = g_build_filename ("sets", *names, NULL);
    gsize size;
    g_assert_true (g_file_get_contents (vt_test_fixture (fixture), &data, &size, NULL));
    g_free (vt_test_write (name, data, (gssize) size));
  }
  return vt_test_path ("sets");
}

static VtDataset *
import (const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  VtDataset *dataset = vt_import ((const char *const[]){ folder, NULL }, NULL, run, &error);
  g_assert_no_error (error);
  return dataset;
}

static VtDataset *
import_files (const char *const *names)
{
  g_autofree char *folder = write_files (names);
  return import (folder);
}

static const VtDpFile *
file_named (const GArray *files, const char *name)
{
  guint i = 0;
  while (i < files->len && !g_str_has_suffix (g_array_index (files, VtDpFile, i).path, name))
    i++;
  g_assert_cmpuint (i, <, files->len);
  return &g_array_index (files, VtDpFile, i);
}

static guint
count_notices (const VtDataset *dataset, const char *part)
{
  guint count = 0;
  for (guint i = 0; i < dataset->notices->len; i++)
    count += strstr (g_array_index (dataset->notices, VtNotice, i).message, part) != NULL;
  return count;
}

static void
assert_true_emissivity (const VtDataset *dataset, gsize scan, const char *origin)
{
  g_assert_cmpint (dataset->axis->unit, ==, VT_UNIT_UM);
  g_assert_cmpint (dataset->axis->quantity, ==, VT_QUANTITY_EMISSIVITY);
  vt_assert_close (dataset->axis->x[0], 8.03, 0.03);
  vt_assert_close (dataset->axis->x[dataset->axis->n - 1], 13.97, 0.03);
  for (gsize i = 0; i < dataset->axis->n; i++)
    vt_assert_close (vt_matrix_row (dataset->values, scan)[i], 0.8 + 0.01 * dataset->axis->x[i], 1e-4);
  vt_assert_close (vt_dataset_column (dataset, VT_DP_TEMPERATURE_COLUMN, NULL)->numbers[scan], 35, 0.005);
  g_assert_cmpstr (vt_dataset_column (dataset, VT_DP_ORIGIN_COLUMN, NULL)->texts[scan], ==, origin);
}

static void
test_temperatures (void)
{
  g_autoptr (VtDataset) dataset =
      import_files ((const char *const[]){ "a.SAM", "c.cbb", "w.wbb", "p.dwr", NULL });
  g_assert_cmpuint (dataset->n_scans, ==, 1);
  assert_true_emissivity (dataset, 0, "estimated");
  g_assert_cmpuint (count_notices (dataset, "estimated"), ==, 1);

  g_autoptr (VtArrays) settings = NULL;
  vt_dp_settings_change (&settings, NULL, "temperature", NULL, 20);
  g_autoptr (VtDataset) cold = vt_dp_recompute (dataset, settings, NULL);
  g_assert_cmpuint (count_notices (cold, "outside 0..1.05"), ==, 1);

  g_autoptr (VtColumn) column = vt_column_new ("temperature", 1);
  vt_column_set_number (column, 0, 35);
  g_autoptr (VtDataset) given = vt_dp_use_temperatures (cold, column, NULL);
  assert_true_emissivity (given, 0, "given");
  g_assert_cmpuint (given->notices->len, ==, 0);

  vt_dp_settings_change (&settings, NULL, "temperature", NULL, 35);
  vt_dp_settings_change (&settings, NULL, "plate-temperature", NULL, 90);
  g_autoptr (VtDataset) hot_plate = vt_dp_recompute (dataset, settings, NULL);
  /* By the formulas, with a sky of 3 and a plate of emissivity 0.04 that was really at 25 °C. */
  vt_assert_close (hot_plate->values->data[vt_axis_nearest (dataset->axis, 10.00774)], 0.90642, 2e-5);

  g_assert_cmpfloat (vt_arrays_number (hot_plate->import, "plate-temperature", 0), ==, 90);

  g_autoptr (GError) error = NULL;
  vt_dp_settings_change (&settings, NULL, "plate-emissivity", NULL, 1);
  g_assert_null (vt_dp_recompute (dataset, settings, &error));
  vt_assert_contains (error->message, "plate’s emissivity");
}

static void
test_pairing (void)
{
  g_autoptr (VtDataset) dataset = import_files ((const char *const[]){
      "2020_06_01_1000.cbb", "2020_06_01_1002.wbb", "2020_06_01_1004.sam", "2020_06_01_1006.dwr",
      "2020_06_01_1008.cbb", "2020_06_01_1012.sam", "2020_06_01_1018.dwr", "2020_06_02_1000.cbb",
      "2020_06_02_1004.sam", "2020_06_02_1006.dwr", "other/2020_06_02_1002.wbb", NULL });
  g_autoptr (GArray) files = vt_dp_dataset_files (dataset);
  static const char *const pairs[][2] = { { "01_1004.sam", "01_1000.cbb" },
                                          { "01_1012.sam", "01_1008.cbb" },
                                          { "01_1012.sam", "01_1002.wbb" },
                                          { "01_1012.sam", "01_1018.dwr" } };
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++) {
    const VtDpFile *partner = file_named (files, pairs[i][1]);
    g_assert_true (vt_dp_files_pair (files, file_named (files, pairs[i][0]), partner->role) == partner);
  }
  g_assert_cmpuint (dataset->n_scans, ==, 2);
  g_assert_cmpuint (count_notices (dataset, "lacks: warm blackbody (.wbb)."), ==, 1);
  g_assert_cmpuint (count_notices (dataset, "lacks its sample"), ==, 1);

  g_autoptr (VtArrays) settings = NULL;
  vt_dp_settings_change (&settings, file_named (files, "02_1004.sam")->path, "warm",
                         file_named (files, "02_1002.wbb")->path, NAN);
  g_autoptr (VtDataset) corrected = vt_dp_recompute (dataset, settings, NULL);
  g_assert_cmpuint (corrected->n_samples, ==, 3);
  g_assert_cmpstr (corrected->scans[2].sample, ==, "2020_06_02_1004");
  assert_true_emissivity (corrected, 2, "estimated");
  g_assert_cmpuint (count_notices (corrected, "lacks: warm"), ==, 0);
}

static void
test_merge (void)
{
  g_autofree char *folder = write_files ((const char *const[]){
      "a/1.sam", "a/1.cbb", "a/1.wbb", "a/1.dwr", "b/2.sam", "b/2.cbb", "b/2.wbb", "b/2.dwr", NULL });
  g_autofree char *a = g_build_filename (folder, "a", NULL), *b = g_build_filename (folder, "b", NULL);
  g_autoptr (VtDataset) first = import (a), second = import (b);
  g_autoptr (VtArrays) settings = NULL;
  vt_dp_settings_change (&settings, NULL, "temperature", NULL, 40);
  g_autoptr (VtDataset) given = vt_dp_recompute (first, settings, NULL);
  g_autoptr (VtArrays) merged = vt_dp_merge (vt_arrays_group (given->extras, VT_DP_EXTRAS),
                                             vt_arrays_group (second->extras, VT_DP_EXTRAS));
  g_autoptr (GArray) files = vt_dp_files_load (vt_arrays_group (merged, "files"));
  g_autoptr (VtDpSet) one =
      vt_dp_set_new (files, file_named (files, "1.sam"), vt_arrays_group (merged, "settings"));
  g_autoptr (VtDpSet) two =
      vt_dp_set_new (files, file_named (files, "2.sam"), vt_arrays_group (merged, "settings"));
  g_assert_cmpfloat (one->temperature, ==, 40);
  vt_assert_close (two->temperature, 35, 0.005);
}

static void
test_saved_study (void)
{
  g_autoptr (VtDataset) dataset =
      import_files ((const char *const[]){ "a.sam", "a.cbb", "a.wbb", "a.dwr", NULL });
  g_autoptr (VtArrays) settings = NULL;
  vt_dp_settings_change (&settings, dataset->scans[0].source, "temperature", NULL, 35);
  g_autoptr (VtDataset) given = vt_dp_recompute (dataset, settings, NULL);
  g_autoptr (VtStudy) study = vt_study_new ();
  g_autofree char *path = vt_test_path ("sets.vitrain");
  vt_study_set_dataset (study, given);
  g_assert_true (vt_study_save (study, path, NULL));

  g_autoptr (VtStudy) loaded = vt_study_load (path, NULL);
  g_autoptr (VtArrays) kept = vt_arrays_ref (vt_dp_dataset_settings (loaded->dataset));
  vt_dp_settings_change (&kept, NULL, "temperature", NULL, 50);
  g_autoptr (VtDataset) again = vt_dp_recompute (loaded->dataset, kept, NULL);
  g_assert_true (again != loaded->dataset);
  assert_true_emissivity (again, 0, "given");
}

static void
test_layouts (void)
{
  g_autoptr (VtRawFile) known = vt_test_read (vt_test_fixture ("dp.sam"), NULL);
  const VtRawScan *expected = known->scans->pdata[0];
  for (const char *const *name = (const char *const[]){ "dp-turbo.sam", "dp-old.sam", NULL }; *name; name++) {
    g_autoptr (VtRawFile) raw_file = vt_test_read (vt_test_fixture (*name), NULL);
    const VtRawScan *scan = raw_file->scans->pdata[0];
    g_assert_cmpmem (scan->y, scan->n * sizeof (double), expected->y, expected->n * sizeof (double));
    vt_assert_close (scan->x[317], 1e4 / 10.00774, 1e-3);
    g_assert_cmpfloat (vt_arrays_number (raw_file->details, "ambient", 0), ==, 21);

    g_autofree char *data = NULL;
    gsize size;
    g_assert_true (g_file_get_contents (vt_test_fixture (*name), &data, &size, NULL));
    g_assert_null (vt_test_read_bytes (*name, data, size - 1, NULL, NULL));
    g_assert_null (vt_test_read_bytes (*name, data, size + 1, NULL, NULL));
  }
}

static void
test_real_radiances (void)
{
  static const struct {
    const char *name;
    double radiances[3];
    gboolean impossible;
  } known[] = { { "1311.sam", { 11.6208, 3.0105, 2.6041 }, FALSE },
                { "1402.sam", { 1.7619, 3.0154, 2.6370 }, TRUE } };
  g_autofree char *folder = vt_test_real_file ("instrument-files/dp_ftir");
  if (!folder)
    return;
  g_autoptr (VtDataset) dataset = import (folder);
  g_autoptr (GArray) files = vt_dp_dataset_files (dataset);
  g_assert_cmpuint (dataset->n_scans, ==, 2);
  g_assert_cmpuint (count_notices (dataset, "outside 0..1.05"), ==, 1);
  gsize band = vt_axis_nearest (dataset->axis, 10.00774);
  vt_assert_close (dataset->axis->x[band], 10.00774, 1e-5);
  for (gsize i = 0; i < G_N_ELEMENTS (known); i++) {
    g_autoptr (VtDpSet) set = vt_dp_set_new (files, file_named (files, known[i].name), NULL);
    for (gsize k = 0; k < 3; k++)
      vt_assert_close (vt_matrix_row (set->curves, VT_DP_SAMPLE_RADIANCE + k)[band] / known[i].radiances[k],
                       1, 1e-4);
    g_assert_cmpint (set->impossible, ==, known[i].impossible);
  }
}

/* The headers of real blackbody files carry the date of an earlier measurement. */
static void
test_real_names (void)
{
  static const char *const endings[] = { "1307.cbb", "1309.wbb", "1311.sam", "1313.dwr" };
  g_autofree char *real = vt_test_real_file ("instrument-files/dp_ftir"), *folder = vt_test_path ("sets");
  if (!real)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *from = g_strconcat (real, "/setA_2013_06_03_", endings[i], NULL), *data = NULL;
    g_autofree char *name = g_strconcat ("sets/shale", strchr (endings[i], '.'), NULL);
    gsize size;
    g_assert_true (g_file_get_contents (from, &data, &size, NULL));
    g_free (vt_test_write (name, data, (gssize) size));
  }
  g_autoptr (VtDataset) dataset = import (folder);
  g_assert_cmpstr (dataset->scans[0].sample, ==, "shale");
  g_assert_cmpuint (count_notices (dataset, "more than an hour"), ==, 0);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/dp/temperatures", test_temperatures);
  g_test_add_func ("/dp/pairing", test_pairing);
  g_test_add_func ("/dp/merge", test_merge);
  g_test_add_func ("/dp/saved-study", test_saved_study);
  g_test_add_func ("/dp/layouts", test_layouts);
  g_test_add_func ("/dp/real-radiances", test_real_radiances);
  g_test_add_func ("/dp/real-names", test_real_names);
  return g_test_run ();
}
