/* Each input to mean 0 and sample SD 1, as measured on the training rows. */
#include "methods/steps/rows.h"
#include "numeric/linalg.h"

typedef struct {
  gsize n;
  const double *mean, *sd;
} Moments;

static gboolean
learn_autoscale (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  const VtMatrix *x = training->spectra->x;
  double *mean = vt_arrays_add_matrix (fit->state, "mean", 1, x->cols)->data;
  vt_input_moments (x, mean, vt_arrays_add_matrix (fit->state, "sd", 1, x->cols)->data);
  return TRUE;
}

VT_VECTORISED static gboolean
scale_row (const double *in, double *out, gconstpointer data)
{
  const Moments *moments = data;
  for (gsize j = 0; j < moments->n; j++)
    out[j] = (in[j] - moments->mean[j]) / moments->sd[j];
  return TRUE;
}

static VtSpectra *
apply_autoscale (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                 GError **error)
{
  gsize p = spectra->x->cols;
  Moments moments = { p, vt_arrays_need_vector (state, "mean", p, error),
                      vt_arrays_need_vector (state, "sd", p, error) };
  if (!moments.mean || !moments.sd)
    return NULL;
  g_autoptr (VtAxis) axis = vt_axis_holding (spectra->axis, VT_QUANTITY_PROCESSED);
  return vt_map_rows (spec, spectra, axis, scale_row, &moments, run, error);
}

const VtMethod vt_step_autoscale = {
  .id = "autoscale",
  .label = N_ ("Autoscale"),
  .summary = N_ ("Scales each band to mean 0 and SD 1 over the training samples."),
  .kind = VT_METHOD_STEP,
  .learn = learn_autoscale,
  .apply = apply_autoscale,
};
