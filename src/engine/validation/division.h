/* Dividing a cohort by a split. */
#pragma once

#include "engine/validation/cohort.h"
#include "methods/row-order.h"

/* The partition depends on the cohort, the split and the seed alone, so recipes that share those are
 * compared on the same folds. */
VtPartition *vt_cohort_divide (const VtCohort *cohort, const VtSpec *split, guint64 seed, VtRun *run,
                               GError **error);

/* If neighbouring rows are near-copies and `partition` parts them: the samples of its final fit in blocks of
 * rows, with the others left out. Else NULL. `order` gets what was measured. */
VtPartition *vt_cohort_divide_in_blocks (const VtCohort *cohort, const VtPartition *partition,
                                         VtRowOrder *order, VtRun *run);

/* The first column that names a few mines, sites or batches, which `partition` mixes. May be NULL. */
const VtColumn *vt_cohort_find_site_column (const VtCohort *cohort, const VtPartition *partition);
