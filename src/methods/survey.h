/* Held-out predictions of many settings of one model, on inner folds of the training rows. */
#pragma once

#include "methods/spec.h"
#include "numeric/folds.h"

struct VtSurvey {
  GPtrArray *folds;       /* VtFolds, one per repeat */
  gsize n, outputs;       /* the shape of the training `y` */
  GPtrArray *settings;    /* VtSpec: the model with the tuned parameters set, the simplest first */
  GPtrArray *predictions; /* per setting a VtMatrix of (repeats * n) x outputs, on the scale of `y` */
};

VtSurvey *vt_survey_new (const GPtrArray *folds, const VtTraining *training);
void vt_survey_free (VtSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSurvey, vt_survey_free)

/* Adds a setting: `spec` with pairs of key and double, which end with NULL. */
void vt_survey_add (VtSurvey *survey, const VtSpec *spec, ...) G_GNUC_NULL_TERMINATED;

static inline double *
vt_survey_cell (const VtSurvey *survey, gsize setting, gsize repeat, gsize sample)
{
  return vt_matrix_row (survey->predictions->pdata[setting], repeat * survey->n + sample);
}

/* Runs the model's own survey, which it must have. */
VtSurvey *vt_survey_model (const VtSpec *model, const VtTraining *training, const GPtrArray *folds,
                           VtRun *run, GError **error);

/* The mean squared error of such predictions, with class scores clipped to 0..1 so that a clear answer
 * costs nothing; infinite if one is missing. `per_sample`, if given, gets each sample's share. */
double vt_survey_loss (const VtTraining *training, const VtMatrix *predictions, double *per_sample);

/* The setting with the least loss; a tie goes to the first. */
gsize vt_survey_best (const VtSurvey *survey, const VtTraining *training);
