/* Running a recipe: split first, then fit the whole chain on each training part. These calls block. */
#pragma once

#include "engine/validation/result.h"

/* An array of VtResult, one per target in the recipe's order. Its seed replaces the run's. */
GPtrArray *vt_validate (const VtDataset *dataset, const VtRecipe *recipe, VtRun *run, GError **error);

/* Hears of each recipe and target as it finishes, on the calling thread: a result, or else a failure. */
typedef void (*VtOutcomeFunc) (const VtRecipe *recipe, const char *target, const VtResult *result,
                               const GError *failure, gpointer data);

/* Runs an array of recipes in order. One that fails does not stop the others; only cancellation does.
 * `target` is NULL in the failure of a whole recipe. */
gboolean vt_validate_all (const VtDataset *dataset, const GPtrArray *recipes, VtOutcomeFunc heard,
                          gpointer data, VtRun *run, GError **error);
