/* The splits that shuffle: k folds, and a random test set. Both are stratified for classes. */
#include "methods/partition.h"

#define REPEATS_PARAM                                                                                        \
  {                                                                                                          \
    "repeats", N_ ("Repeats"), N_ ("How many times to shuffle and split anew"), VT_PARAM_INT, 0, "1", 1,     \
        1000                                                                                                 \
  }

/* A sample's lot comes from the seed and its ID, so that leaving one out does not deal the others anew. */
static guint64 *
draw_lots (const VtSplitInput *input, const VtRun *run, gsize repeat)
{
  guint64 *lots = g_new (guint64, input->spectra->n);
  for (gsize i = 0; i < input->spectra->n; i++) {
    lots[i] = vt_seed_derive (vt_run_seed (run), repeat);
    for (const guchar *letter = (const guchar *) input->materials[i]; *letter; letter++)
      lots[i] = vt_seed_derive (lots[i], *letter);
  }
  return lots;
}

static VtPartition *
divide_kfold (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  gsize n = input->spectra->n, wanted = vt_spec_count (spec, "folds");
  g_autoptr (VtPartition) partition = vt_partition_new (n, vt_spec_count (spec, "repeats"), wanted);
  for (gsize repeat = 0; repeat < partition->repeats; repeat++) {
    g_autofree guint64 *lots = draw_lots (input, run, repeat);
    g_autoptr (VtFolds) folds = vt_folds_by_lot (n, wanted, input->groups, input->classes, lots);
    if (!vt_split_check_folds (folds, error) || !vt_run_check (run, error))
      return NULL;
    for (gsize i = 0; i < n; i++)
      vt_partition_repeat (partition, repeat)[i] = (int) folds->fold[i] + 1;
    partition->folds = folds->k;
  }
  if (partition->folds < wanted)
    vt_run_warn (run,
                 _ ("There are only %zu distinct samples or groups, so there are that many folds, not %zu"),
                 partition->folds, wanted);
  return g_steal_pointer (&partition);
}

const VtMethod vt_split_kfold = {
  .id = "kfold",
  .label = N_ ("Cross-validation"),
  .summary = N_ ("Deals the samples into shuffled folds and holds out each fold in turn."),
  .kind = VT_METHOD_SPLIT,
  .params =
      (const VtParam[]){
          { "folds", N_ ("Folds"), N_ ("How many parts to deal the samples into"), VT_PARAM_INT, 0, "5", 2,
            1000 },
          REPEATS_PARAM,
          { 0 },
      },
  .divide = divide_kfold,
};

static VtPartition *
divide_random (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  gsize n = input->spectra->n, n_test;
  if (!vt_split_test_size (spec, n, &n_test, error))
    return NULL;
  g_autoptr (VtPartition) partition = vt_partition_new (n, vt_spec_count (spec, "repeats"), 1);
  for (gsize repeat = 0; repeat < partition->repeats; repeat++) {
    g_autofree guint64 *lots = draw_lots (input, run, repeat);
    g_autoptr (VtFolds) folds = vt_folds_hold_out_by_lot (n, n_test, input->groups, input->classes, lots);
    if (!vt_split_check_folds (folds, error) || !vt_run_check (run, error))
      return NULL;
    for (gsize i = 0; i < n; i++)
      vt_partition_repeat (partition, repeat)[i] = (int) folds->fold[i];
  }
  return g_steal_pointer (&partition);
}

const VtMethod vt_split_random = {
  .id = "random",
  .label = N_ ("Random test set"),
  .summary = N_ ("Holds out a random share of the samples, with the classes in proportion."),
  .kind = VT_METHOD_SPLIT,
  .params = (const VtParam[]){ VT_TEST_SHARE_PARAM, REPEATS_PARAM, { 0 } },
  .divide = divide_random,
};
