#include "methods/partition.h"

#include <math.h>

VtPartition *
vt_partition_new (gsize n, gsize repeats, gsize folds)
{
  VtPartition *partition = g_atomic_rc_box_new (VtPartition);
  *partition = (VtPartition){ .n = n,
                              .repeats = repeats,
                              .folds = folds,
                              .fold = g_new0 (int, n *repeats),
                              .groups = vt_groups_alone (n) };
  return partition;
}

VtPartition *
vt_partition_ref (const VtPartition *partition)
{
  return g_atomic_rc_box_acquire ((VtPartition *) partition);
}

static void
clear_partition (gpointer data)
{
  VtPartition *partition = data;
  g_free (partition->fold);
  g_free (partition->groups);
  g_free (partition->caveat);
  vt_spec_unref (partition->chosen);
}

void
vt_partition_unref (VtPartition *partition)
{
  if (partition)
    g_atomic_rc_box_release_full (partition, clear_partition);
}

gboolean
vt_partition_parts (const VtPartition *partition, const guint *groups)
{
  g_autofree int *fold_of_group = g_new0 (int, partition->n);
  for (gsize i = 0; i < partition->n; i++)
    if (partition->fold[i] != VT_LEFT_OUT)
      fold_of_group[groups[i]] = partition->fold[i];
  for (gsize i = 0; i < partition->n; i++)
    if (partition->fold[i] != VT_LEFT_OUT && partition->fold[i] != fold_of_group[groups[i]])
      return TRUE;
  return FALSE;
}

gboolean
vt_split_test_size (const VtSpec *spec, gsize n, gsize *n_test, GError **error)
{
  /* The margin keeps a product such as 15 x 0.1, a shade over 1.5 in binary, a half. */
  *n_test = (gsize) MAX (0, ceil ((double) n * vt_spec_real (spec, "test") - 0.5 - 1e-9));
  if (*n_test >= 1 && *n_test + 2 <= n)
    return TRUE;
  return vt_fail (error, VT_ERROR_DATA,
                  _ ("A test share of %s holds out %zu of %zu samples. At least one must be held out, and "
                     "two must train"),
                  vt_spec_text (spec, "test"), *n_test, n);
}

gboolean
vt_split_check_folds (const VtFolds *folds, GError **error)
{
  return folds->k >= 2 || vt_fail (error, VT_ERROR_DATA,
                                   _ ("Nothing can be held out: there is only one sample, or all are copies "
                                      "of one, or all are in one group"));
}

VtPartition *
vt_partition_from_folds (const VtFolds *folds, const guint *rows, gsize n, const guint *groups)
{
  VtPartition *partition = vt_partition_new (n, 1, folds->k);
  for (gsize i = 0; i < n; i++)
    partition->fold[i] = VT_LEFT_OUT;
  for (gsize i = 0; groups && i < n; i++)
    partition->groups[i] = groups[i];
  for (gsize i = 0; i < folds->n; i++)
    partition->fold[rows ? rows[i] : i] = (int) folds->fold[i] + 1;
  return partition;
}

VtPartition *
vt_partition_by_group (gsize n, const guint *groups, GError **error)
{
  g_autoptr (VtFolds) folds = vt_folds_by_group (n, groups);
  if (!vt_split_check_folds (folds, error))
    return NULL;
  return vt_partition_from_folds (folds, NULL, n, groups);
}
