/* How far a sample's scans disagree when each is predicted by itself. */
#pragma once

#include "methods/chain.h"

/* Per sample: the SD of its scans' predictions (of their logarithms, if the chain's target is one), or the
 * share of its scans outside the commonest class. 0 for a single scan or a series, and infinite if a scan
 * cannot be predicted. The dataset is on the chain's axis. */
double *vt_replicates_scatter (const VtChain *chain, const VtDataset *dataset, const guint *samples,
                               gsize count, VtRun *run);

/* How many scans of a sample are not excluded. */
gsize vt_replicates_count (const VtDataset *dataset, guint sample);
