/* Samples that are one material, scans that are not replicates, and folds that stay put. */
#include "engine/validation/division.h"
#include "support/recipes.h"

#define MATERIALS 24
#define SCANS 3
#define BANDS 20

typedef struct {
  const char *id_format; /* of the material's number, then the scan's; NULL counts the rows */
  gboolean by_letter;
  gboolean class_only;
  gboolean unlike_spectra; /* so that only the IDs show the kin */
  gboolean analysed_anew;  /* so that each scan's y is a little different */
  gboolean weighed;        /* with a column that differs from scan to scan */
} Naming;

static void
append_spectrum (GString *csv, const double *shape, const double *noise, double noise_size)
{
  for (gsize j = 0; j < BANDS; j++)
    g_string_append_printf (csv, ",%.6f", 10 + shape[j] + noise_size * noise[j]);
  g_string_append_c (csv, '\n');
}

static GString *
start_table (const char *columns)
{
  GString *csv = g_string_new (columns);
  for (int j = 0; j < BANDS; j++)
    g_string_append_printf (csv, ",%d", 1000 + j);
  return g_string_append_c (csv, '\n');
}

static char *
dup_id (const Naming *naming, guint material, guint scan, guint row)
{
  if (!naming->id_format)
    return g_strdup_printf ("%u", row + 1);
  g_autoptr (GString) id = g_string_new (naming->id_format);
  g_autofree char *first = g_strdup_printf ("%u", material + 1);
  g_autofree char *second =
      naming->by_letter ? g_strdup_printf ("%c", 'a' + scan) : g_strdup_printf ("%u", scan + 1);
  g_string_replace (id, "M", first, 1);
  g_string_replace (id, "N", second, 1);
  return g_strdup (id->str);
}

/* Simulated. All first scans come before all second ones, and y is noise. */
static VtDataset *
replicated (const Naming *naming)
{
  g_autoptr (VtMatrix) shapes = vt_test_noise (MATERIALS, BANDS + 1, 1);
  g_autoptr (VtMatrix) noise = vt_test_noise (MATERIALS * SCANS, BANDS + 1, 2);
  g_autoptr (GString) csv = start_table (naming->weighed ? "sample,y,weight" : "sample,y");
  for (guint row = 0; row < MATERIALS * SCANS; row++) {
    guint material = row % MATERIALS;
    g_autofree char *id = dup_id (naming, material, row / MATERIALS, row);
    if (naming->class_only)
      g_string_append_printf (csv, "%s,%s", id, material % 2 ? "coal" : "gangue");
    else
      g_string_append_printf (csv, "%s,%.3f", id,
                              20 + 5 * vt_matrix_row (shapes, material)[BANDS] +
                                  (naming->analysed_anew ? 0.1 * vt_matrix_row (noise, row)[BANDS] : 0));
    if (naming->weighed)
      g_string_append_printf (csv, ",%.4f", 5 + vt_matrix_row (noise, row)[BANDS]);
    append_spectrum (csv, vt_matrix_row (shapes, material), vt_matrix_row (noise, row),
                     naming->unlike_spectra ? 5 : 0.2);
  }
  return vt_test_table (csv->str);
}

static VtCohort *
cohort_of (const VtDataset *dataset)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
  return vt_cohort_new (dataset, (const char *[]){ "y", NULL }, VT_TASK_AUTO, run, NULL);
}

static void
test_replicates_under_any_name (void)
{
  static const Naming namings[] = {
    { "sM_N", .unlike_spectra = TRUE },
    { "coal-M-N", .unlike_spectra = TRUE },
    { "sM (N)", .unlike_spectra = TRUE },
    { "sM.00N", .unlike_spectra = TRUE },
    { "sM_repN", .unlike_spectra = TRUE },
    { "sMN", .by_letter = TRUE, .unlike_spectra = TRUE },
    { "煤M-N", .by_letter = TRUE, .unlike_spectra = TRUE },
    { "sM_N", .unlike_spectra = TRUE, .weighed = TRUE },
    { "sM_N", .class_only = TRUE },
    { "sM_N", .analysed_anew = TRUE },
    { "sM_mpN", .unlike_spectra = TRUE },
    { "N-sM" },
    { NULL },
    { NULL, .weighed = TRUE },
  };
  for (gsize k = 0; k < G_N_ELEMENTS (namings); k++) {
    g_test_message ("Naming %zu", k);
    g_autoptr (VtDataset) dataset = replicated (&namings[k]);
    g_autoptr (VtCohort) cohort = cohort_of (dataset);
    for (gsize i = 0; i < cohort->n; i++)
      g_assert_cmpuint (cohort->groups[i], ==, i % MATERIALS);
  }
}

static void
test_every_split_keeps_them (void)
{
  g_autoptr (VtDataset) dataset = replicated (&(Naming){ "sM_N" });
  const char *splits[] = { "auto", "kfold:repeats=3", "blocks", "random", "kennard-stone",
                           "spxy", "leave-one-out" };
  for (gsize s = 0; s < G_N_ELEMENTS (splits); s++) {
    g_autoptr (VtResult) result = vt_test_train (dataset, "y", "", "pls", splits[s], NULL);
    const VtPartition *partition = result->partition;
    for (gsize i = MATERIALS; i < partition->n; i++) {
      g_assert_cmpint (partition->fold[i], ==, partition->fold[i % MATERIALS]);
      g_assert_cmpuint (partition->groups[i], ==, partition->groups[i % MATERIALS]);
    }
    g_assert_true (vt_test_mentions (result->warnings, "72 samples are kept together as 24"));
  }
}

/* Independent samples whose values are rounded to whole numbers, or are classes, under numbered names. */
static void
test_chance_makes_no_kin (void)
{
  for (guint64 seed = 1; seed <= 20; seed++) {
    g_autoptr (VtMatrix) values = vt_test_noise (90, BANDS + 1, seed);
    g_autoptr (GString) csv = start_table ("sample,y");
    for (guint i = 0; i < values->rows; i++) {
      const double *row = vt_matrix_row (values, i);
      if (seed % 2)
        g_string_append_printf (csv, "S-%u,%.0f", i, 20 + 5 * row[BANDS]);
      else
        g_string_append_printf (csv, "%s_%u,%s", row[0] > 0 ? "coal" : "gangue", i,
                                row[0] > 0 ? "coal" : "gangue");
      append_spectrum (csv, row, row, 0);
    }
    g_autoptr (VtDataset) dataset = vt_test_table (csv->str);
    g_autoptr (VtCohort) cohort = cohort_of (dataset);
    for (gsize i = 0; i < cohort->n; i++)
      g_assert_cmpuint (cohort->groups[i], ==, i);
  }
}

/* Simulated: each material twice, the second scan raised by `offset`, and only the first with its y. */
static VtDataset *
scanned_twice (const char *column, const char *first, const char *second, double offset)
{
  g_autoptr (VtMatrix) shapes = vt_test_noise (MATERIALS, BANDS, 1);
  g_autoptr (VtMatrix) noise = vt_test_noise (2 * MATERIALS, BANDS, 2);
  g_autofree char *columns = g_strconcat ("sample,y,", column, NULL);
  g_autoptr (GString) csv = start_table (columns);
  for (guint row = 0; row < 2 * MATERIALS; row++) {
    const double *shape = vt_matrix_row (shapes, row % MATERIALS);
    if (row < MATERIALS)
      g_string_append_printf (csv, "s%u,%.3f,%s", row, 20 + shape[0], first);
    else
      g_string_append_printf (csv, "s%u,,%s", row - MATERIALS, second);
    for (gsize j = 0; j < BANDS && row >= MATERIALS; j++)
      vt_matrix_row (noise, row)[j] += offset;
    append_spectrum (csv, shape, vt_matrix_row (noise, row), 0.1);
  }
  return vt_test_table (csv->str);
}

static void
test_scans_that_are_no_replicates (void)
{
  static const struct {
    const char *column, *first, *second;
    double offset;
    gboolean apart;
  } cases[] = {
    { "Instrument", "A", "B", 0, TRUE },    { "form", "lump", "powder", 10, TRUE },
    { "form", "lump", "powder", 0, FALSE }, { "replicate", "1", "2", 10, FALSE },
    { "instrument", "A", "A", 10, FALSE },
  };
  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    g_autoptr (VtDataset) dataset =
        scanned_twice (cases[c].column, cases[c].first, cases[c].second, cases[c].offset);
    g_autoptr (VtResult) result = vt_test_train (dataset, "y", "", "pls", "kfold", NULL);
    g_assert_cmpuint (result->n, ==, cases[c].apart ? 2 * MATERIALS : MATERIALS);
    for (gsize i = MATERIALS; i < result->n; i++) {
      g_assert_cmpstr (result->samples[i], ==, result->samples[i - MATERIALS]);
      g_assert_cmpstr (result->parts[i], ==, cases[c].second);
      g_assert_cmpfloat (result->target.values[i], ==, result->target.values[i - MATERIALS]);
      g_assert_cmpint (result->partition->fold[i], ==, result->partition->fold[i - MATERIALS]);
    }
  }
}

static gsize
count_moved (const VtDataset *dataset, const char *target, const char *split, gsize excluded)
{
  g_autoptr (VtDataset) without =
      vt_dataset_exclude (dataset, (const char *[]){ dataset->samples[excluded].id, NULL }, "test");
  g_autoptr (VtResult) before = vt_test_train (dataset, target, "", "mean", split, NULL);
  g_autoptr (VtResult) after = vt_test_train (without, target, "", "mean", split, NULL);
  gsize moved = 0;
  for (gsize i = 0; i < after->n; i++)
    moved += after->partition->fold[i] != before->partition->fold[i < excluded ? i : i + 1];
  return moved;
}

/* Dealing anew would move four in five. */
static void
test_folds_stay_put (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (83, 8, 1);
  const char *cases[][2] = {
    { "y", "auto" }, { "class", "kfold" }, { "y", "random" }, { "class", "random" }
  };
  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    gsize moved = 0;
    for (gsize excluded = 0; excluded < dataset->n_samples; excluded++)
      moved += count_moved (dataset, cases[c][0], cases[c][1], excluded);
    g_test_message ("%s, %s: %.2f move", cases[c][0], cases[c][1], (double) moved / 83);
    g_assert_cmpuint (moved, <=, 4 * dataset->n_samples);
  }
}

/* Whatever the groups and classes: no fold is empty, no group is parted, and lone samples come out even. */
static void
test_lots (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int round = 0; round < 300; round++) {
    guint n = (guint) g_rand_int_range (random, 5, 60), groups[60], classes[60], size[5] = { 0 };
    guint64 lots[60];
    gboolean alone = round % 2;
    for (guint i = 0; i < n; i++) {
      groups[i] = alone ? i : (guint) g_rand_int_range (random, 0, g_rand_int_range (random, 1, (int) n));
      classes[i] = groups[i] % 3;
      lots[i] = g_rand_int (random);
    }
    g_autoptr (VtFolds) folds = vt_folds_by_lot (n, 5, groups, classes, lots);
    for (guint i = 0; i < n; i++) {
      size[folds->fold[i]]++;
      for (guint j = 0; j < i; j++)
        g_assert_true (groups[i] != groups[j] || folds->fold[i] == folds->fold[j]);
    }
    for (gsize f = 0; f < folds->k; f++) {
      g_assert_cmpuint (size[f], >, 0);
      g_assert_true (!alone || size[f] == n / 5 || size[f] == n / 5 + 1);
    }
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/kin/any-name", test_replicates_under_any_name);
  g_test_add_func ("/kin/every-split", test_every_split_keeps_them);
  g_test_add_func ("/kin/chance", test_chance_makes_no_kin);
  g_test_add_func ("/kin/no-replicates", test_scans_that_are_no_replicates);
  g_test_add_func ("/kin/folds-stay-put", test_folds_stay_put);
  g_test_add_func ("/kin/lots", test_lots);
  return g_test_run ();
}
