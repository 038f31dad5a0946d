/* Marks the point at which a sample's scans are averaged. The runner in methods/steps.c puts each scan
 * through the steps before it and hands on their mean, so nothing is left to do here. */
#include "methods/spec.h"

static VtSpectra *
apply_average (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
               GError **error)
{
  return vt_spectra_ref (spectra);
}

const VtMethod vt_step_average = {
  .id = "average",
  .label = N_ ("Average scans"),
  .summary = N_ ("Averages a sample’s scans here, so that the steps above run on each scan."),
  .kind = VT_METHOD_STEP,
  .flags = VT_AVERAGES_SCANS,
  .apply = apply_average,
};
