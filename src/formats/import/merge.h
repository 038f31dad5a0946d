/* Putting the spectra of several files on one axis. */
#pragma once

#include "base/run.h"
#include "data/dataset.h"

/* A draft of all the scans, columns and notices of `parts`, which are datasets, sealed or not.
 *
 * The commonest quantity, unit and grid are kept, and other grids are resampled to the range that all cover.
 * A part that does not fit is left out with a notice of an error. With `first_leads`, the first part decides
 * what fits. For `onto`, which may be NULL, see VtImportOptions. */
VtDataset *vt_merge (const GPtrArray *parts, gboolean first_leads, const VtAxis *onto, VtRun *run,
                     GError **error);
