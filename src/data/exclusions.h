/* Samples, scans and single lab values that are left out of modelling. */
#pragma once

#include "data/dataset.h"

/* How many samples have something excluded, and a sealed copy in which nothing is but no-data codes. */
gsize vt_dataset_count_exclusions (const VtDataset *dataset);
VtDataset *vt_dataset_lift_exclusions (const VtDataset *dataset);
