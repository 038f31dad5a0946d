/* The PDF report that a laboratory files. */
#pragma once

#include "engine/validation/result.h"

/* Reports an array of VtResult: for each target, the best run in full and the others in a ranking. Those
 * not computed from `dataset` are left out, and it fails if none remains. Blocks: intervals and limits
 * cost extra fits. Writes the whole file or nothing. */
gboolean vt_report_write (const VtDataset *dataset, const GPtrArray *results, const char *path, VtRun *run,
                          GError **error);

/* The same for the runs of one recipe, in place of the best. */
gboolean vt_report_write_recipe (const VtDataset *dataset, const GPtrArray *results, const VtRecipe *recipe,
                                 const char *path, VtRun *run, GError **error);
