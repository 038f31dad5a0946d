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

/* A recipe made ready to fit on any rows of a cohort: for whoever needs fits of their own, such as
 * out-of-fold errors within the training rows. */
typedef struct {
  VtCohort *cohort;
  VtRecipe *recipe;    /* with a step added if a series needs folding */
  VtSpectra *prepared; /* the cohort's spectra after the first `steps_done` steps, which learn nothing */
  guint steps_done;
} VtTrial;

VtTrial *vt_trial_new (const VtCohort *cohort, const VtRecipe *recipe, VtRun *run, GError **error);
void vt_trial_free (VtTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtTrial, vt_trial_free)

/* How many fits on rows of `x` may run side by side, whatever the number of cores, while `copies` matrices of
 * its size are held anyway. */
gsize vt_fits_at_once (const VtMatrix *x, guint copies);
gsize vt_trial_fits_at_once (const VtTrial *trial);

/* `target` indexes the cohort's, and each row must have a value of it. */
VtChain *vt_trial_fit (const VtTrial *trial, gsize target, const guint *rows, gsize count, gboolean diagnose,
                       VtRun *run, GError **error);

/* Sets `predicted[row]` for each row, as the target's values are coded. */
gboolean vt_trial_predict (const VtTrial *trial, gsize target, const VtChain *chain, const guint *rows,
                           gsize count, double *predicted, VtRun *run, GError **error);
