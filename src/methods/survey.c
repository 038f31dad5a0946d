#include "methods/survey.h"

#include <math.h>

#include "base/number.h"
#include "methods/steps.h"

VtSurvey *
vt_survey_new (const GPtrArray *folds, const VtTraining *training)
{
  VtSurvey *survey = g_new (VtSurvey, 1);
  *survey =
      (VtSurvey){ g_ptr_array_ref ((GPtrArray *) folds), training->y->rows, training->y->cols,
                  vt_specs_copy (NULL), g_ptr_array_new_with_free_func ((GDestroyNotify) vt_matrix_unref) };
  return survey;
}

void
vt_survey_free (VtSurvey *survey)
{
  if (!survey)
    return;
  g_ptr_array_unref (survey->folds);
  g_ptr_array_unref (survey->settings);
  g_ptr_array_unref (survey->predictions);
  g_free (survey);
}

void
vt_survey_add (VtSurvey *survey, const VtSpec *spec, ...)
{
  VtSpec *setting = vt_spec_ref (spec);
  va_list args;
  va_start (args, spec);
  for (const char *key = va_arg (args, const char *); key; key = va_arg (args, const char *)) {
    g_autoptr (VtSpec) before = setting;
    setting = vt_spec_with (before, key, VT_EXACT (va_arg (args, double)), NULL);
    g_assert (setting != NULL);
  }
  va_end (args);
  g_ptr_array_add (survey->settings, setting);
  g_ptr_array_add (survey->predictions, vt_matrix_new (survey->folds->len * survey->n, survey->outputs));
}

VtSurvey *
vt_survey_model (const VtSpec *model, const VtTraining *training, const GPtrArray *folds, VtRun *run,
                 GError **error)
{
  g_autoptr (VtSurvey) survey = vt_survey_new (folds, training);
  if (!vt_method_check_input (model, training->spectra, error) ||
      !model->method->survey (model, training, survey, run, error))
    return NULL;
  return g_steal_pointer (&survey);
}

double
vt_survey_loss (const VtTraining *training, const VtMatrix *predictions, double *per_sample)
{
  const VtMatrix *y = training->y;
  double total = 0;
  for (gsize i = 0; i < y->rows; i++) {
    double sum = 0;
    for (gsize row = i; row < predictions->rows; row += y->rows) {
      for (gsize c = 0; c < y->cols; c++) {
        double predicted = vt_matrix_row (predictions, row)[c];
        double error = (training->classes ? CLAMP (predicted, 0, 1) : predicted) - vt_matrix_row (y, i)[c];
        sum += error * error / (double) (predictions->rows * y->cols);
      }
    }
    total += sum;
    if (per_sample)
      per_sample[i] = sum;
  }
  return isnan (total) ? INFINITY : total;
}

gsize
vt_survey_best (const VtSurvey *survey, const VtTraining *training)
{
  gsize best = 0;
  double least = INFINITY;
  for (guint s = 0; s < survey->settings->len; s++) {
    double loss = vt_survey_loss (training, survey->predictions->pdata[s], NULL);
    if (loss < least * (1 - 1e-9)) {
      best = s;
      least = loss;
    }
  }
  return best;
}
