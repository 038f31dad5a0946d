/* The separate scans behind each row of averaged spectra. Immutable. */
#pragma once

#include "base/matrix.h"

typedef struct VtReplicates VtReplicates;

/* `scans` lists rows of `values`, those behind one averaged row together. `starts` has the place in `scans`
 * at which each averaged row begins, and then their end. Both are arrays of guint, and gain a reference. */
VtReplicates *vt_replicates_new (const VtMatrix *values, GArray *scans, GArray *starts);

void vt_replicates_unref (VtReplicates *replicates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtReplicates, vt_replicates_unref)

gsize vt_replicates_count (const VtReplicates *replicates, gsize row);
const double *vt_replicates_scan (const VtReplicates *replicates, gsize row, gsize scan);

/* Those of some samples, each of which has `n_times` consecutive rows. No value is copied. */
VtReplicates *vt_replicates_pick (const VtReplicates *replicates, const guint *samples, gsize count,
                                  gsize n_times);

/* All the scans, one below another; and the same grouping of new values that are stacked like that. */
VtMatrix *vt_replicates_stack (const VtReplicates *replicates);
VtReplicates *vt_replicates_derive (const VtReplicates *replicates, const VtMatrix *stacked);

/* A row per group of scans. Each band is the mean of the scans that have it. */
VtMatrix *vt_replicates_average (const VtReplicates *replicates);
