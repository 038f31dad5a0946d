/* The steps that take a slow background out of each spectrum, one stretch between gaps at a time. */
#include <math.h>

#include "methods/steps/rows.h"
#include "numeric/baseline.h"
#include "numeric/polynomial.h"

#define NOISE_SHARE 0.05 /* of the area above zero, that noise may put below it */

static gboolean
remove_drift (const double *band, double *y, gsize n, gconstpointer data)
{
  double slope = n > 1 ? (y[n - 1] - y[0]) / (band[n - 1] - band[0]) : 0;
  for (gsize j = 0; j < n; j++)
    y[j] -= (band[j] - band[0]) * slope;
  return TRUE;
}

static gboolean
remove_trend (const double *x, double *y, gsize n, gconstpointer spec)
{
  vt_polynomial_remove (x, y, n, vt_spec_count (spec, "order"));
  return TRUE;
}

static gboolean
remove_baseline (const double *x, double *y, gsize n, gconstpointer spec)
{
  g_autofree double *baseline = g_new (double, n);
  vt_baseline_als (y, n, vt_spec_real (spec, "smoothness"), vt_spec_real (spec, "asymmetry"),
                   vt_spec_count (spec, "iterations"), baseline);
  for (gsize j = 0; j < n; j++)
    y[j] -= baseline[j];
  return TRUE;
}

static gboolean
remove_continuum (const double *x, double *y, gsize n, gconstpointer data)
{
  g_autofree double *hull = g_new (double, n);
  vt_upper_hull (x, y, n, hull);
  double above = 0, below = 0;
  for (gsize j = 0; j < n; j++) {
    above += MAX (y[j], 0);
    below += MAX (-y[j], 0);
  }
  /* The hull runs through both ends, so a dead band there, which reads zero or a little less, lies on it like
   * any other corner. A spectrum that was centred goes far below zero, and has no continuum. */
  gboolean is_signal = below < NOISE_SHARE * above;
  for (gsize j = 0; j < n; j++) {
    if (hull[j] > 0)
      y[j] /= hull[j];
    else
      y[j] = is_signal ? 1 : NAN;
  }
  return TRUE;
}

static VtSpectra *
apply_drift (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run, GError **error)
{
  g_autoptr (VtAxis) numbers = vt_axis_new (NULL, spectra->axis->n, VT_UNIT_UNKNOWN, VT_QUANTITY_UNKNOWN);
  VtCurveMap map = { remove_drift, .x = numbers->x, .by_stretch = TRUE, .quantity = spectra->axis->quantity };
  return vt_map_curves (spec, spectra, &map, run, error);
}

static VtSpectra *
apply_detrend (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
               GError **error)
{
  VtCurveMap map = { remove_trend, spec, .by_stretch = TRUE, .quantity = VT_QUANTITY_PROCESSED };
  return vt_map_curves (spec, spectra, &map, run, error);
}

static VtSpectra *
apply_baseline (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                GError **error)
{
  VtCurveMap map = { remove_baseline, spec, .by_stretch = TRUE, .quantity = spectra->axis->quantity };
  return vt_map_curves (spec, spectra, &map, run, error);
}

static VtSpectra *
apply_continuum (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                 GError **error)
{
  VtCurveMap map = { remove_continuum, .by_stretch = TRUE, .quantity = VT_QUANTITY_PROCESSED,
                     .undefined = _ (
                         "The hull must be above zero, so the spectrum can be neither blank nor centred") };
  return vt_map_curves (spec, spectra, &map, run, error);
}

static const VtParam detrend_params[] = {
  { "order", N_ ("Order"), N_ ("The degree of the polynomial"), VT_PARAM_INT, 0, "2", 0, VT_MAX_ORDER, 0, 4 },
  { 0 },
};

static const VtParam baseline_params[] = {
  { "smoothness", N_ ("Smoothness"), N_ ("The penalty λ on curvature: more gives a stiffer baseline"),
    VT_PARAM_REAL, VT_PARAM_LOG, "100000", 1, 1e9, 100, 1e8 },
  { "asymmetry", N_ ("Asymmetry"),
    N_ ("The weight of values above the baseline: near 0 for peaks, near 1 for troughs"), VT_PARAM_REAL,
    VT_PARAM_LOG, "0.01", 0.0001, 0.9999, 0.001, 0.1 },
  { "iterations", N_ ("Iterations"), N_ ("The most rounds of reweighting"), VT_PARAM_INT, VT_PARAM_ADVANCED,
    "10", 1, 100 },
  { 0 },
};

const VtMethod vt_step_drift = {
  .id = "drift",
  .label = N_ ("Drift correction"),
  .summary = N_ ("Subtracts the mean band-to-band slope, so that both ends are level."),
  .source = "The tailings paper, equations 2 and 3",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .apply = apply_drift,
};

const VtMethod vt_step_detrend = {
  .id = "detrend",
  .label = N_ ("Detrend"),
  .summary = N_ ("Subtracts each spectrum's least-squares polynomial."),
  .source = "Barnes, Dhanoa and Lister 1989",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .params = detrend_params,
  .apply = apply_detrend,
};

const VtMethod vt_step_baseline = {
  .id = "baseline",
  .label = N_ ("Baseline"),
  .summary = N_ ("Subtracts a smooth baseline under the peaks, by asymmetric least squares."),
  .source = "Eilers and Boelens 2005",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .params = baseline_params,
  .apply = apply_baseline,
};

const VtMethod vt_step_continuum = {
  .id = "continuum",
  .label = N_ ("Continuum removal"),
  .summary = N_ ("Divides each spectrum by its upper convex hull, which leaves the troughs."),
  .source = "Clark and Roush 1984",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .apply = apply_continuum,
};
