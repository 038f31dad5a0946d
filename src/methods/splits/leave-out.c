/* Cross-validation with a fold per sample, or per value of a column. */
#include "data/levels.h"
#include "methods/partition.h"

static VtPartition *
divide_by_sample (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  return vt_partition_by_group (input->spectra->n, input->groups, error);
}

const VtMethod vt_split_leave_one_out = {
  .id = "leave-one-out",
  .label = N_ ("Leave one out"),
  .summary = N_ ("Holds out each sample in turn, together with its copies and its group."),
  .kind = VT_METHOD_SPLIT,
  .divide = divide_by_sample,
};

static const VtColumn *
find_group_column (const VtSpec *spec, const VtDataset *dataset, GError **error)
{
  if (vt_spec_has (spec, "name"))
    return vt_dataset_column (dataset, vt_spec_text (spec, "name"), error);
  const VtColumn *column = vt_dataset_column_in_role (dataset, VT_ROLE_GROUP);
  if (!column)
    vt_fail_with (error, VT_ERROR_USAGE,
                  VT_REMEDY (VT_SETTING_SPLIT, "leave-group-out:name=COLUMN", VT_SETTING_GROUP_COLUMN),
                  _ ("Choose the column that names the groups"));
  return column;
}

static VtPartition *
divide_by_group (const VtSpec *spec, const VtSplitInput *input, VtRun *run, GError **error)
{
  if (vt_spec_has (spec, "name") && vt_dataset_names_ids (input->dataset, vt_spec_text (spec, "name")))
    return divide_by_sample (spec, input, run, error);
  gsize n = input->spectra->n;
  const VtColumn *column = find_group_column (spec, input->dataset, error);
  if (!column)
    return NULL;
  g_autoptr (VtLevels) levels = vt_levels_new (input->dataset, column, input->samples, n, error);
  if (!levels)
    return NULL;
  for (gsize i = 0; i < n; i++) {
    if (levels->level[i] == levels->k) {
      vt_fail (error, VT_ERROR_DATA,
               _ ("Sample “%s” has no group in “%s”. Fill it in, or exclude the sample"),
               (char *) input->spectra->names->pdata[i], column->name);
      return NULL;
    }
  }
  g_autofree guint *groups = vt_groups_merge (n, levels->level, input->groups, n);
  VtPartition *partition = vt_partition_by_group (n, groups, error);
  if (partition && partition->folds < levels->k)
    vt_run_warn (run,
                 _ ("Some groups of “%s” share identical samples or another group, and are held out "
                    "together: %zu folds, not %zu"),
                 column->name, partition->folds, levels->k);
  return partition;
}

const VtMethod vt_split_leave_group_out = {
  .id = "leave-group-out",
  .label = N_ ("Leave a group out"),
  .summary = N_ ("Holds out each mine, day or batch in turn: the error to expect on a new one."),
  .kind = VT_METHOD_SPLIT,
  .params =
      (const VtParam[]){
          { "name", N_ ("Group column"), N_ ("Left unset, the column in the role of group"),
            VT_PARAM_COLUMN },
          { 0 },
      },
  .quick = "name=site",
  .divide = divide_by_group,
};
