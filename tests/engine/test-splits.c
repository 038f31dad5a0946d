/* The splits, through the engine. */
#include "engine/validation/division.h"
#include "support/recipes.h"

static VtPartition *
divide (const VtDataset *dataset, const char *target, const char *split, guint64 seed, GError **error)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 2);
  g_autoptr (VtSpec) spec = vt_spec_parse (VT_METHOD_SPLIT, split, NULL);
  g_autoptr (VtCohort) cohort =
      vt_cohort_new (dataset, (const char *[]){ target, NULL }, VT_TASK_AUTO, run, error);
  return cohort ? vt_cohort_divide (cohort, spec, seed, run, error) : NULL;
}

static void
assert_sets (const char *csv, const char *split, const char *expected)
{
  g_autoptr (VtDataset) dataset = vt_test_table (csv);
  g_autoptr (VtPartition) partition = divide (dataset, "y", split, 1, NULL);
  g_autofree char *sets = g_new0 (char, partition->n + 1);
  for (gsize i = 0; i < partition->n; i++)
    sets[i] = (char) (partition->fold[i] == VT_LEFT_OUT ? '-' : '0' + partition->fold[i]);
  g_assert_cmpstr (sets, ==, expected);
}

static void
test_kennard_stone_takes_whole_samples (void)
{
  g_autoptr (GString) csv = g_string_new ("sample,y,1000,1001\n");
  static const int at[] = { 0, 1, 3, 7, 10 };
  for (int i = 0; i < 15; i++)
    g_string_append_printf (csv, "s%d,%d,%d,1\n", i / 3, i / 3, at[i / 3]);
  assert_sets (csv->str, "kennard-stone:test=0.4", "01010");
}

/* By x alone the third pick is c, at 5. With y, d is 0.4 + 0.9 from a and 0.6 + 1 from e, and c only 0.5 +
 * 0.1 from e. */
static void
test_spxy_reads_the_target (void)
{
  const char *csv = "sample,y,1000,1001\na,1,0,1\nb,1,1,1\nc,1,5,1\nd,10,4,1\ne,0,10,1\n";
  assert_sets (csv, "kennard-stone:test=0.4", "01010");
  assert_sets (csv, "spxy:test=0.4", "01100");
}

static void
test_column (void)
{
  assert_sets ("sample,set,y,1,2\na,Train,1,1,0\nb,TEST,2,2,0\nc,later,3,3,0\nd,,4,4,0\ne,train,5,5,0\n",
               "column:name=set", "01--0");

  g_autoptr (VtDataset) copies =
      vt_test_table ("sample,set,site,y,1,2\na,train,p,1,1,0\nb,test,p,2,1,0\nc,train,q,3,3,0\n");
  g_autoptr (VtPartition) partition = divide (copies, "y", "column:name=set", 1, NULL);
  vt_assert_contains (partition->caveat, "identical");

  g_autoptr (GError) error = NULL;
  g_autoptr (VtDataset) grouped = vt_test_with_role (copies, "site", VT_ROLE_GROUP);
  g_assert_null (divide (grouped, "y", "column:name=set", 1, &error));
  vt_assert_contains (error->message, "“b”");
}

static void
test_size_rounds_halves_down (void)
{
  static const struct {
    gsize n;
    const char *split;
    int held_out;
  } cases[] = { { 15, "random:test=0.1", 1 },
                { 59, "random", 18 },
                { 50, "kennard-stone:test=0.25", 12 },
                { 25, "spxy", 7 } };
  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    g_autoptr (VtDataset) dataset = vt_test_dataset (cases[c].n, 20, c);
    g_autoptr (VtPartition) partition = divide (dataset, "class", cases[c].split, 1, NULL);
    int held_out = 0;
    for (gsize i = 0; i < partition->n; i++)
      held_out += partition->fold[i];
    g_assert_cmpint (held_out, ==, cases[c].held_out);
  }
}

static void
test_copies_and_groups_never_straddle (void)
{
  static const char *const splits[] = { "kfold:folds=3,repeats=4", "random:repeats=4",
                                        "kennard-stone",           "spxy",
                                        "leave-one-out",           "leave-group-out:name=site" };
  for (guint64 seed = 1; seed <= 10; seed++) {
    g_autoptr (VtDataset) plain = vt_test_dataset (40, 20, seed);
    memcpy (vt_matrix_row (plain->values, 25), vt_matrix_row (plain->values, seed), 20 * sizeof (double));
    g_autoptr (VtDataset) grouped = vt_test_with_role (plain, "site", VT_ROLE_GROUP);
    for (gsize s = 0; s < G_N_ELEMENTS (splits); s++) {
      g_autoptr (VtPartition) of_plain = divide (plain, "y", splits[s], seed, NULL);
      g_autoptr (VtPartition) of_groups = divide (grouped, "y", splits[s], seed, NULL);
      for (gsize repeat = 0; repeat < of_plain->repeats; repeat++) {
        g_assert_cmpint (vt_partition_repeat (of_plain, repeat)[25], ==,
                         vt_partition_repeat (of_plain, repeat)[seed]);
        for (gsize i = 0; i < 40; i++)
          g_assert_cmpint (vt_partition_repeat (of_groups, repeat)[i], ==,
                           vt_partition_repeat (of_groups, repeat)[i / 10 * 10]);
      }
    }
  }
}

static void
test_seed_and_repeats (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (40, 5, 1);
  g_autoptr (VtPartition) first = divide (dataset, "y", "kfold:repeats=2", 1, NULL);
  g_autoptr (VtPartition) same = divide (dataset, "y", "kfold:repeats=2", 1, NULL);
  g_autoptr (VtPartition) other = divide (dataset, "y", "kfold:repeats=2", 2, NULL);
  g_assert_cmpmem (first->fold, 80 * sizeof (int), same->fold, 80 * sizeof (int));
  g_assert_cmpint (memcmp (first->fold, other->fold, 40 * sizeof (int)), !=, 0);
  g_assert_cmpint (memcmp (first->fold, first->fold + 40, 40 * sizeof (int)), !=, 0);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/splits/kennard-stone", test_kennard_stone_takes_whole_samples);
  g_test_add_func ("/splits/spxy", test_spxy_reads_the_target);
  g_test_add_func ("/splits/column", test_column);
  g_test_add_func ("/splits/size", test_size_rounds_halves_down);
  g_test_add_func ("/splits/straddle", test_copies_and_groups_never_straddle);
  g_test_add_func ("/splits/seed", test_seed_and_repeats);
  return g_test_run ();
}
