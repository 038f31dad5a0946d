/* Samples, scans and single lab values that are left out of modelling. Edits give a sealed copy. */
#pragma once

#include "base/table.h"
#include "data/dataset.h"

/* How many samples have something excluded, and a sealed copy in which nothing is but no-data codes. */
gsize vt_dataset_count_exclusions (const VtDataset *dataset);
VtDataset *vt_dataset_lift_exclusions (const VtDataset *dataset);

/* Excludes these samples' values in one column and leaves their others, or restores them if `reason` is NULL.
 * Fails if a sample has no value to exclude. */
VtDataset *vt_dataset_exclude_values (const VtDataset *dataset, const char *column,
                                      const char *const *samples, const char *reason, GError **error);

/* What is withheld in place of a sample's value; NULL if it has a value, or never had one. */
const VtWithheld *vt_dataset_withheld (const VtDataset *dataset, const VtColumn *column,
                                       const VtSample *sample);

/* For a draft with new scans or values: an excluded value stays so when a further scan of its sample brings
 * it along. */
void vt_dataset_extend_exclusions (VtDataset *draft);

/* Hindsight: an exclusion made after seeing residuals flatters the held-out figures. The first marks all that
 * `edited` excludes and `before`, of the same scans and columns, did not. The second takes back all that is
 * so marked, and gives NULL if there is none. */
VtDataset *vt_dataset_mark_hindsight (const VtDataset *edited, const VtDataset *before);
VtDataset *vt_dataset_lift_hindsight (const VtDataset *dataset);

/* Sample, column, value, reason, and whether in hindsight: a row per excluded value. */
VtTable *vt_dataset_excluded_values (const VtDataset *dataset);
