/* Matching an ID pattern, as formats/import/sample-ids.h describes it, against the names of scans. */
#pragma once

#include "formats/import/sample-ids.h"

/* Sets the IDs, times and replicate numbers of a draft's scans from `first` on. */
gboolean vt_id_pattern_apply (VtDataset *draft, gsize first, const char *pattern, gboolean files_only,
                              GError **error);

/* FALSE too for a pattern that is NULL or not valid. */
gboolean vt_id_pattern_has_group (const char *pattern, const char *group);
