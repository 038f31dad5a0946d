/* Checks of a dataset as it stands. They change nothing, so they hold after any edit. */
#pragma once

#include "data/dataset.h"

/* Per sample, the root mean square over the bands of its included replicates' standard deviation; NaN
 * with no replicates. Scans at different times are not replicates. Free it with g_free(). */
double *vt_dataset_replicate_spread (const VtDataset *dataset);

/* Per scan, whether it is unlike its sample's other included replicates. Free it with g_free(). */
guint8 *vt_dataset_odd_scans (const VtDataset *dataset);

/* An array of VtNotice: the dataset's own, then no-data codes, odd scans, duplicate spectra, and proximate
 * analyses that do not add up to 100. It reads every value. */
GArray *vt_dataset_review (const VtDataset *dataset);

char *vt_notice_to_text (const VtNotice *notice); /* with its file's name in front */
