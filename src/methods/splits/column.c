/* The split that a column of the data states. */
#include "data/levels.h"
#include "methods/partition.h"

/* The number of held-out samples that share one of `groups` with a training sample, and the first of them. */
static gsize
count_straddlers (const VtPartition *partition, const guint *groups, gsize *first)
{
  g_autofree gboolean *trains = g_new0 (gboolean, partition->n);
  for (gsize i = 0; i < partition->n; i++)
    trains[groups[i]] |= partition->fold[i] == VT_ALWAYS_TRAINS;
  gsize count = 0;
  for (gsize i = 0; i < partition->n; i++) {
    if (partition->fold[i] != 1 || !trains[groups[i]])
      continue;
    if (count == 0)
      *first = i;
    count++;
  }
  return count;
}

static gboolean
check_straddlers (VtPartition *partition, const VtSplitInput *input, const VtColumn *column, GError **error)
{
  gsize first = 0;
  if (count_straddlers (partition, input->named_groups, &first) > 0)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("“%s” holds out sample “%s” but trains on others of its group. Use another split, or "
                       "no group column"),
                    column->name, (char *) input->spectra->names->pdata[first]);
  gsize copies = count_straddlers (partition, input->copies, &first);
  if (copies > 0)
    partition->caveat = g_strdup_printf (
        g_dngettext (
            GETTEXT_PACKAGE,
            "%zu test sample (“%s”) is identical to a training sample, which flatters the held-out figures",
            "%zu test samples (the first is “%s”) are identical to training samples, which flatters the "
            "held-out figures",
            copies),
        copies, (char *) input->spectra->names->pdata[first]);
  gsize kin = count_straddlers (partition, input->kin, &first);
  if (kin > copies) {
    g_free (partition->caveat);
    partition->caveat = g_strdup_printf (_ ("Test samples that are the same material as a training sample, "
                                            "which flatters the held-out figures: %zu, such as “%s”"),
                                         kin, (char *) input->spectra->names->pdata[first]);
  }
  return TRUE;
}

static VtPartition *
divide (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  gsize n = input->spectra->n, n_train = 0, n_test = 0;
  const VtColumn *column = vt_dataset_column (input->dataset, vt_spec_text (spec, "name"), error);
  if (!column)
    return NULL;
  g_autoptr (VtLevels) levels = vt_levels_new (input->dataset, column, input->samples, n, error);
  if (!levels)
    return NULL;
  g_autoptr (VtPartition) partition = vt_partition_new (n, 1, 1);
  for (gsize i = 0; i < n; i++) {
    const char *set = levels->level[i] < levels->k ? levels->labels[levels->level[i]] : "";
    if (g_ascii_strcasecmp (set, "train") == 0) {
      partition->fold[i] = VT_ALWAYS_TRAINS;
      n_train++;
    } else if (g_ascii_strcasecmp (set, "test") == 0) {
      partition->fold[i] = 1;
      n_test++;
    } else {
      partition->fold[i] = VT_LEFT_OUT;
    }
  }
  if (n_train == 0 || n_test == 0) {
    vt_fail (error, VT_ERROR_DATA,
             _ ("The column “%s” must mark some samples “train” and some “test”. It has %zu and %zu"),
             column->name, n_train, n_test);
    return NULL;
  }
  if (n_train + n_test < n)
    vt_run_warn (run, _ ("Samples left out because “%s” is neither “train” nor “test”: %zu"), column->name,
                 n - n_train - n_test);
  return check_straddlers (partition, input, column, error) ? g_steal_pointer (&partition) : NULL;
}

const VtMethod vt_split_column = {
  .id = "column",
  .label = N_ ("From a column"),
  .summary = N_ ("Follows a column that marks each sample “train” or “test”."),
  .kind = VT_METHOD_SPLIT,
  .params =
      (const VtParam[]){
          { "name", N_ ("Column"), N_ ("Samples with any other value in it are left out"), VT_PARAM_COLUMN, 0,
            "set" },
          { 0 },
      },
  .divide = divide,
};
