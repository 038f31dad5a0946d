#include "methods/tuning.h"

#define INNER_FOLDS 5
#define INNER_STREAM 0x1f01d5

const VtChoice vt_tuning_choices[] = {
  { "kfold", N_ ("5 folds") },
  { "leave-one-out", N_ ("Leave one out") },
  { 0 },
};

VtFolds *
vt_tuning_folds (const VtTraining *training, gboolean leave_one_out, VtRun *run, GError **error)
{
  gsize n = training->spectra->n;
  g_autoptr (gsl_rng) rng = vt_run_rng (run, INNER_STREAM);
  g_autoptr (VtFolds) folds = leave_one_out
                                  ? vt_folds_by_group (n, training->groups)
                                  : vt_folds_new (n, INNER_FOLDS, training->groups, training->classes, rng);
  if (folds->k >= 2)
    return g_steal_pointer (&folds);
  vt_fail (error, VT_ERROR_DATA,
           _ ("Tuning needs at least two distinct training samples or groups. Add samples, or set the "
              "model’s parameters"));
  return NULL;
}

void
vt_fit_chose (VtFit *fit, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  vt_arrays_set_text (fit->chosen, key, g_ascii_formatd (text, sizeof text, "%.6g", value));
}
