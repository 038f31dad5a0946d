/* The steps that turn reflectance R, a fraction, into another quantity. */
#include <math.h>

#include "methods/steps/rows.h"

/* A reflectance may pass 1 a little. Well above that, it is more likely a percentage. */
#define LARGEST_FRACTION 1.5

/* Subtracting from zero gives 0, not -0, for a reflectance of 1. */
static gboolean
to_absorbance (const double *x, double *y, gsize n, gconstpointer data)
{
  for (gsize j = 0; j < n; j++)
    y[j] = y[j] > 0 ? 0 - log10 (y[j]) : NAN;
  return TRUE;
}

static gboolean
to_kubelka_munk (const double *x, double *y, gsize n, gconstpointer data)
{
  for (gsize j = 0; j < n; j++)
    y[j] = y[j] > 0 ? (1 - y[j]) * (1 - y[j]) / (2 * y[j]) : NAN;
  return TRUE;
}

static gboolean
to_emissivity (const double *x, double *y, gsize n, gconstpointer data)
{
  for (gsize j = 0; j < n; j++)
    y[j] = 1 - y[j];
  return TRUE;
}

static gboolean
exceeds_fractions (const VtMatrix *x)
{
  gsize size = x->rows * x->cols, high = 0;
  for (gsize i = 0; i < size; i++)
    if (x->data[i] > LARGEST_FRACTION)
      high++;
  return high > size / 4;
}

static VtSpectra *
convert (const VtSpec *spec, const VtSpectra *spectra, VtCurveMap map, VtRun *run, GError **error)
{
  VtQuantity given = spectra->axis->quantity;
  if (given == VT_QUANTITY_ABSORBANCE || given == VT_QUANTITY_KUBELKA_MUNK ||
      given == VT_QUANTITY_EMISSIVITY) {
    vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_QUANTITY),
                  _ ("“%s” converts reflectance, but these spectra hold “%s”. Remove the step, or correct "
                     "the quantity"),
                  spec->method->id, vt_quantity_label (given));
    return NULL;
  }
  if (given > VT_QUANTITY_TRANSMITTANCE)
    vt_run_warn (run, _ ("“%s” converts reflectance, but these spectra hold “%s”"), spec->method->id,
                 vt_quantity_label (given));
  else if (exceeds_fractions (spectra->x))
    vt_run_warn_with (run, VT_REMEDY (VT_SETTING_PERCENT),
                      _ ("“%s” takes fractions, but many values are far above 1. If they are percentages, "
                         "load them as such"),
                      spec->method->id);
  map.undefined = _ ("It needs values above zero: crop or exclude those bands");
  return vt_map_curves (spec, spectra, &map, run, error);
}

static VtSpectra *
apply_absorbance (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                  GError **error)
{
  return convert (spec, spectra, (VtCurveMap){ to_absorbance, .quantity = VT_QUANTITY_ABSORBANCE }, run,
                  error);
}

static VtSpectra *
apply_kubelka_munk (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                    GError **error)
{
  return convert (spec, spectra, (VtCurveMap){ to_kubelka_munk, .quantity = VT_QUANTITY_KUBELKA_MUNK }, run,
                  error);
}

static VtSpectra *
apply_emissivity (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                  GError **error)
{
  return convert (spec, spectra, (VtCurveMap){ to_emissivity, .quantity = VT_QUANTITY_EMISSIVITY }, run,
                  error);
}

const VtMethod vt_step_absorbance = {
  .id = "absorbance",
  .label = N_ ("Absorbance"),
  .summary = N_ ("Turns reflectance or transmittance R into log₁₀(1/R)."),
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .apply = apply_absorbance,
};

const VtMethod vt_step_kubelka_munk = {
  .id = "kubelka-munk",
  .label = N_ ("Kubelka–Munk"),
  .summary = N_ ("Turns the diffuse reflectance R of a powder into (1 − R)² / 2R."),
  .source = "Kubelka and Munk 1931",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .apply = apply_kubelka_munk,
};

const VtMethod vt_step_emissivity = {
  .id = "emissivity",
  .label = N_ ("Emissivity"),
  .summary = N_ ("Turns the hemispherical reflectance R of an opaque sample into 1 − R."),
  .source = "Kirchhoff's law",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .apply = apply_emissivity,
};
