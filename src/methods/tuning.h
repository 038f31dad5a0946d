/* Inner cross-validation, for a model that tunes a parameter on its training rows. */
#pragma once

#include "methods/spec.h"
#include "numeric/folds.h"

extern const VtChoice vt_tuning_choices[];

/* The row of a parameter table that lets the user choose the inner split. */
#define VT_TUNING_PARAM                                                                                      \
  {                                                                                                          \
    "tuning", N_ ("Tuning"), N_ ("The inner validation that chooses the settings left unset"),               \
        VT_PARAM_CHOICE, VT_PARAM_ADVANCED, "kfold", .choices = vt_tuning_choices                            \
  }

/* Five shuffled folds, stratified for classes, or a fold per group if `leave_one_out`. Groups stay
 * together. Fails if there are fewer than two groups. */
VtFolds *vt_tuning_folds (const VtTraining *training, gboolean leave_one_out, VtRun *run, GError **error);

/* Records a tuned value in `fit->chosen`. */
void vt_fit_chose (VtFit *fit, const char *key, double value);
