/* The folds on which a search scores its candidates. A step that learns, the user's or the search's own, does
 * so anew on the training rows of each fold, so that it cannot flatter a candidate's rank. */
#pragma once

#include "methods/chain.h"
#include "methods/survey.h"

typedef struct {
  const VtPlan *plan; /* the user's, whose steps come before those of every candidate */
  const VtTraining *training;
  GPtrArray *folds; /* VtFolds, one per repeat */

  /* The spectra after the user's steps. If those learn, `processed` only shows what a candidate will be
   * given, and `per_fold` has all rows as each fold's own steps leave them, fold by fold through the repeats.
   */
  VtSpectra *processed;
  GPtrArray *per_fold;
} VtInnerFolds;

/* It borrows both. */
VtInnerFolds *vt_inner_folds_new (const VtPlan *plan, const VtTraining *training, VtRun *run, GError **error);
void vt_inner_folds_free (VtInnerFolds *inner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtInnerFolds, vt_inner_folds_free)

/* A candidate's steps, run as far as they are the same in every fold. Candidates that differ in their model
 * alone share one. */
typedef struct {
  GPtrArray *steps; /* the user's, then the candidate's */
  guint steps_done;
  VtSpectra *spectra; /* after those; NULL if the folds differ already */
} VtSharedSteps;

VtSharedSteps *vt_shared_steps_new (const VtInnerFolds *inner, const GPtrArray *own_steps, VtRun *run,
                                    GError **error);
void vt_shared_steps_free (VtSharedSteps *shared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSharedSteps, vt_shared_steps_free)

/* The held-out predictions, on the target's own scale, of each setting that the model would try. */
VtSurvey *vt_inner_folds_survey (const VtInnerFolds *inner, const VtSharedSteps *shared, const VtSpec *model,
                                 gboolean log_target, VtRun *run, GError **error);
