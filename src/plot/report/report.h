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

/* What a report and a window call the data: their title, their one file, or the folder that holds all their
 * files. */
char *vt_dataset_dup_name (const VtDataset *dataset);
