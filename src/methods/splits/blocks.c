/* Cross-validation in blocks of consecutive rows, and the default split, which takes it where it is needed.
 */
#include "methods/nearest.h"
#include "methods/row-order.h"

#define ROWS_PER_BLOCK 16
#define MOST_BLOCKS 25

/* Of the places within a quarter of a block from `even`, that between the least alike neighbours. So a run
 * of near-copies is seldom cut in two. `first_rows` has the first sample of each group. */
static gsize
find_cut (const VtMatrix *points, const guint *first_rows, gsize even, gsize width)
{
  gsize cut = even;
  double widest = 0;
  for (gsize place = even - width / 4; place <= even + width / 4; place++) {
    double gap = vt_points_distance (points, first_rows[place - 1], first_rows[place]);
    if (gap > widest) {
      cut = place;
      widest = gap;
    }
  }
  return cut;
}

/* The block of each group, the groups being in the order of the file. */
static guint *
cut_into_blocks (const VtSpectra *spectra, const VtFolds *groups, gsize n_blocks)
{
  g_autofree guint *first_rows = g_new0 (guint, groups->k);
  for (gsize i = groups->n; i-- > 0;)
    first_rows[groups->fold[i]] = (guint) i;
  g_autoptr (VtMatrix) points = vt_points_from_spectra (spectra);
  guint *block_of = g_new0 (guint, groups->k);
  gsize start = 0;
  for (guint block = 0; block < n_blocks; block++) {
    gsize even = (block + 1) * groups->k / n_blocks;
    gsize end = even == groups->k ? even : find_cut (points, first_rows, even, groups->k / n_blocks);
    for (; start < end; start++)
      block_of[start] = block;
  }
  return block_of;
}

static VtPartition *
divide_in_blocks (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  gsize n = input->spectra->n;
  g_autoptr (VtFolds) groups = vt_folds_by_group (n, input->groups);
  if (!vt_split_check_folds (groups, error))
    return NULL;
  gsize wanted = vt_spec_has (spec, "blocks") ? vt_spec_count (spec, "blocks")
                                              : MIN (groups->k / ROWS_PER_BLOCK, MOST_BLOCKS);
  gsize folds = MAX (2, MIN (vt_spec_count (spec, "folds"), groups->k));
  gsize n_blocks = CLAMP (wanted, folds, groups->k);
  g_autofree guint *block_of = cut_into_blocks (input->spectra, groups, n_blocks);

  VtPartition *partition = vt_partition_new (n, 1, folds);
  for (gsize i = 0; i < n; i++) {
    partition->groups[i] = block_of[groups->fold[i]];
    partition->fold[i] = (int) (partition->groups[i] % folds) + 1;
  }
  return partition;
}

const VtMethod vt_split_blocks = {
  .id = "blocks",
  .label = N_ ("Blocks of rows"),
  .summary = N_ ("Holds out blocks of consecutive rows: for files in which neighbours are near-copies."),
  .kind = VT_METHOD_SPLIT,
  .params =
      (const VtParam[]){
          { "folds", N_ ("Folds"), N_ ("How many parts to deal the blocks into, in turn"), VT_PARAM_INT, 0,
            "5", 2, 1000 },
          { "blocks", N_ ("Blocks"), N_ ("Left unset, one for every 16 rows, and at most 25"), VT_PARAM_INT,
            0, NULL, 2, 100000 },
          { 0 },
      },
  .divide = divide_in_blocks,
};

static VtPartition *
divide_as_needed (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  VtRowOrder order = vt_row_order_measure (input, run);
  g_autoptr (VtSpec) chosen = vt_spec_parse (VT_METHOD_SPLIT, order.matters ? "blocks" : "kfold", NULL);
  VtPartition *partition = chosen->method->divide (chosen, input, run, error);
  if (!partition)
    return NULL;
  partition->chosen = g_steal_pointer (&chosen);
  if (order.matters) {
    g_autofree char *reason = vt_row_order_dup_reason (&order);
    vt_run_warn (run,
                 _ ("%s. Shuffled folds would flatter the model, so blocks of consecutive rows are held out"),
                 reason);
  }
  return partition;
}

const VtMethod vt_split_auto = {
  .id = "auto",
  .label = N_ ("Automatic"),
  .summary = N_ ("Five shuffled folds, or blocks of rows if neighbouring rows are near-copies."),
  .kind = VT_METHOD_SPLIT,
  .divide = divide_as_needed,
};
