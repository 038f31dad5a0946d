/* Linear interpolation to an even grid from the first band to the last. Points inside a gap are dropped. */
#include <math.h>

#include "methods/steps/rows.h"

typedef struct {
  gsize n;
  guint *left;   /* per point, the band at or before it */
  double *share; /* of the next band */
} Grid;

static gboolean
interpolate (const double *in, double *out, gconstpointer data)
{
  const Grid *grid = data;
  for (gsize i = 0; i < grid->n; i++) {
    const double *pair = in + grid->left[i];
    out[i] = grid->share[i] > 0 ? pair[0] + grid->share[i] * (pair[1] - pair[0]) : pair[0];
  }
  return TRUE;
}

static VtSpectra *
apply_resample (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                GError **error)
{
  const VtAxis *old = spectra->axis;
  if (old->n < 2) {
    vt_fail (error, VT_ERROR_DATA, _ ("“%s” needs at least two bands"), spec->method->id);
    return NULL;
  }
  gsize points = vt_spec_count (spec, "points"), j = 0;
  double step = (old->x[old->n - 1] - old->x[0]) / (double) (points - 1), rounding = 1e-10 * step;
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, points, old->unit, old->quantity);
  g_autofree guint *left = g_new (guint, points);
  g_autofree double *share = g_new (double, points);
  axis->n = 0;
  for (gsize i = 0; i < points; i++) {
    double x = i + 1 < points ? old->x[0] + (double) i * step : old->x[old->n - 1];
    while (j + 1 < old->n && old->x[j + 1] <= x + rounding) {
      j++;
      if (old->after_gap[j])
        axis->after_gap[axis->n] = TRUE;
    }
    gboolean between = x > old->x[j] + rounding;
    if (between && old->after_gap[j + 1])
      continue;
    left[axis->n] = j;
    share[axis->n] = between ? (x - old->x[j]) / (old->x[j + 1] - old->x[j]) : 0;
    axis->x[axis->n++] = x;
  }
  return vt_map_rows (spec, spectra, axis, interpolate, &(Grid){ axis->n, left, share }, run, error);
}

const VtMethod vt_step_resample = {
  .id = "resample",
  .label = N_ ("Resample"),
  .summary = N_ ("Interpolates linearly to an even grid."),
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .params =
      (const VtParam[]){
          { "points", N_ ("Points"), N_ ("The size of the grid; points inside a gap are dropped"),
            VT_PARAM_INT, 0, "256", 2, VT_MAX_BANDS },
          { 0 },
      },
  .quick = "points=16",
  .apply = apply_resample,
};
