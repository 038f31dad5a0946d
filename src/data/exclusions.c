#include "data/exclusions.h"

static gboolean
is_excluded_value (const VtColumn *column, gsize scan)
{
  return column->withheld[scan] && column->withheld[scan]->kind != VT_WITHHELD_CODE;
}

static gboolean
has_exclusion (const VtDataset *dataset, gsize scan)
{
  for (guint c = 0; c < dataset->columns->len; c++)
    if (is_excluded_value (dataset->columns->pdata[c], scan))
      return TRUE;
  return dataset->scans[scan].excluded != NULL;
}

gsize
vt_dataset_count_exclusions (const VtDataset *dataset)
{
  gsize count = 0;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    const VtSample *sample = &dataset->samples[s];
    gboolean any = FALSE;
    for (gsize i = 0; i < sample->n_scans; i++)
      any = any || has_exclusion (dataset, sample->scans[i]);
    count += any;
  }
  return count;
}

/* Tells whether there was any. */
static gboolean
restore_values (VtDataset *draft, VtWithholding kind)
{
  gboolean any = FALSE;
  for (guint c = 0; c < draft->columns->len; c++) {
    if (!vt_column_withholds_any (draft->columns->pdata[c], kind))
      continue;
    vt_column_restore_all (vt_dataset_edit_column (draft, draft->columns->pdata[c]), kind);
    any = TRUE;
  }
  return any;
}

VtDataset *
vt_dataset_lift_exclusions (const VtDataset *dataset)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  for (gsize i = 0; i < draft->n_scans; i++)
    vt_scan_exclude (&draft->scans[i], NULL);
  restore_values (draft, VT_WITHHELD_EXCLUDED);
  restore_values (draft, VT_WITHHELD_IN_HINDSIGHT);
  return vt_dataset_seal (draft);
}

VtDataset *
vt_dataset_lift_hindsight (const VtDataset *dataset)
{
  g_autoptr (VtDataset) draft = vt_dataset_draft (dataset);
  gboolean any = restore_values (draft, VT_WITHHELD_IN_HINDSIGHT);
  for (gsize i = 0; i < draft->n_scans; i++) {
    if (draft->scans[i].in_hindsight) {
      vt_scan_exclude (&draft->scans[i], NULL);
      any = TRUE;
    }
  }
  return any ? vt_dataset_seal (g_steal_pointer (&draft)) : NULL;
}

VtDataset *
vt_dataset_mark_hindsight (const VtDataset *edited, const VtDataset *before)
{
  g_assert (edited->n_scans == before->n_scans && edited->columns->len == before->columns->len);
  VtDataset *draft = vt_dataset_draft (edited);
  for (gsize i = 0; i < draft->n_scans; i++)
    if (draft->scans[i].excluded && !before->scans[i].excluded)
      draft->scans[i].in_hindsight = TRUE;
  for (guint c = 0; c < draft->columns->len; c++) {
    const VtColumn *old = before->columns->pdata[c];
    if (edited->columns->pdata[c] == old)
      continue;
    VtColumn *column = vt_dataset_edit_column (draft, edited->columns->pdata[c]);
    for (gsize i = 0; i < column->n; i++)
      if (is_excluded_value (column, i) && !old->withheld[i])
        column->withheld[i]->kind = VT_WITHHELD_IN_HINDSIGHT;
  }
  return vt_dataset_seal (draft);
}

/* Tells whether the sample has a value at all, withheld or not. */
static gboolean
exclude_value (VtColumn *column, const VtSample *sample, const char *reason)
{
  gboolean any = FALSE;
  for (gsize i = 0; i < sample->n_scans; i++) {
    guint scan = sample->scans[i];
    if (reason)
      vt_column_withhold (column, scan, VT_WITHHELD_EXCLUDED, reason);
    else if (is_excluded_value (column, scan))
      vt_column_restore (column, scan);
    any = any || column->texts[scan] || column->withheld[scan];
  }
  return any;
}

VtDataset *
vt_dataset_exclude_values (const VtDataset *dataset, const char *column, const char *const *samples,
                           const char *reason, GError **error)
{
  const VtColumn *found = vt_dataset_column (dataset, column, error);
  if (!found)
    return NULL;
  if (reason && !vt_role_is_for_lab_values (found->role) && found->role != VT_ROLE_CLASS) {
    vt_fail (error, VT_ERROR_DATA, _ ("“%s” holds no lab values. Exclude the whole sample instead"),
             found->name);
    return NULL;
  }
  g_autoptr (VtDataset) draft = vt_dataset_draft (dataset);
  VtColumn *edited = vt_dataset_edit_column (draft, found);
  for (; *samples; samples++) {
    const VtSample *sample = vt_dataset_sample (dataset, *samples);
    if (!sample || !exclude_value (edited, sample, reason)) {
      vt_fail (error, VT_ERROR_DATA, _ ("There is no sample “%s” with a value of “%s”"), *samples,
               found->name);
      return NULL;
    }
  }
  return vt_dataset_seal (g_steal_pointer (&draft));
}

const VtWithheld *
vt_dataset_withheld (const VtDataset *dataset, const VtColumn *column, const VtSample *sample)
{
  const VtWithheld *withheld = NULL;
  for (gsize i = 0; i < sample->n_scans; i++) {
    if (column->texts[sample->scans[i]])
      return NULL;
    if (!withheld)
      withheld = column->withheld[sample->scans[i]];
  }
  return withheld;
}

static void
extend_in_column (VtDataset *draft, const VtColumn *shared)
{
  g_autoptr (VtColumn) column = vt_column_ref (shared);
  g_autoptr (GHashTable) by_sample = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = 0; i < column->n; i++)
    if (is_excluded_value (column, i))
      g_hash_table_insert (by_sample, draft->scans[i].sample, column->withheld[i]);
  if (g_hash_table_size (by_sample) == 0)
    return;
  VtColumn *edited = vt_dataset_edit_column (draft, column);
  for (gsize i = 0; i < column->n; i++) {
    const VtWithheld *withheld = g_hash_table_lookup (by_sample, draft->scans[i].sample);
    if (vt_withheld_says (withheld, column->texts[i]))
      vt_column_withhold (edited, i, withheld->kind, withheld->reason);
  }
}

void
vt_dataset_extend_exclusions (VtDataset *draft)
{
  for (guint c = 0; c < draft->columns->len; c++)
    extend_in_column (draft, draft->columns->pdata[c]);
}

VtTable *
vt_dataset_excluded_values (const VtDataset *dataset)
{
  VtTable *table = vt_table_new (_ ("Sample"), _ ("Column"), _ ("Lab value"), _ ("Reason"),
                                 _ ("After seeing residuals"), NULL);
  for (const VtSample *sample = dataset->samples; sample < dataset->samples + dataset->n_samples; sample++) {
    for (guint c = 0; c < dataset->columns->len; c++) {
      const VtColumn *column = dataset->columns->pdata[c];
      const VtWithheld *withheld = vt_dataset_withheld (dataset, column, sample);
      if (!withheld || withheld->kind == VT_WITHHELD_CODE)
        continue;
      vt_table_add_text (table, sample->id);
      vt_table_add_text (table, column->name);
      vt_table_add_text (table, withheld->text);
      vt_table_add_text (table, withheld->reason);
      vt_table_add_text (table, withheld->kind == VT_WITHHELD_IN_HINDSIGHT ? _ ("Yes") : _ ("No"));
    }
  }
  return table;
}
