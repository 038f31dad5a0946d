#include "engine/validation/hindsight.h"

#include "data/exclusions.h"
#include "engine/validation/validate.h"

static gboolean
bears_on (const VtDataset *dataset, const char *target)
{
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (dataset->scans[i].in_hindsight)
      return TRUE;
  const VtColumn *column = vt_dataset_column (dataset, target, NULL);
  return column && vt_column_withholds_any (column, VT_WITHHELD_IN_HINDSIGHT);
}

static const VtResult *
find_counterpart (const GPtrArray *known, const VtResult *result)
{
  for (guint i = 0; i < known->len; i++) {
    const VtResult *other = known->pdata[i];
    if (g_str_equal (other->target.name, result->target.name) &&
        vt_recipe_equal (other->recipe, result->recipe))
      return other;
  }
  return NULL;
}

const VtResult *
vt_result_without_hindsight (const VtResult *result, const VtDataset *dataset, GPtrArray *known, VtRun *run,
                             GError **error)
{
  if (!bears_on (dataset, result->target.name))
    return NULL;
  const VtResult *counterpart = find_counterpart (known, result);
  if (counterpart)
    return counterpart;
  g_autoptr (VtDataset) whole = vt_dataset_lift_hindsight (dataset);
  g_autoptr (VtRun) quiet = vt_run_child (run, 0, 1);
  vt_run_mute (quiet);
  /* With all its targets, since they have a say in the split. */
  g_autoptr (GPtrArray) results = vt_validate (whole, result->recipe, quiet, error);
  for (guint i = 0; results && i < results->len; i++) {
    VtResult *other = results->pdata[i];
    g_ptr_array_add (known, vt_result_ref (other));
    if (g_str_equal (other->target.name, result->target.name))
      counterpart = other;
  }
  return counterpart;
}

VtDataset *
vt_study_mark_hindsight (const VtStudy *study, const VtDataset *edited)
{
  return study->results->len > 0 ? vt_dataset_mark_hindsight (edited, study->dataset)
                                 : vt_dataset_ref (edited);
}
