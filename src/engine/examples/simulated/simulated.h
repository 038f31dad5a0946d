/* Data to teach with, from simple physics and a fixed seed. Each is a draft marked as simulated, with
 * noise and confounders enough that models differ. None is evidence of accuracy. */
#pragma once

#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/run.h"
#include "data/dataset.h"

VtDataset *vt_simulate_gangue (gsl_rng *rng);   /* emissivity, with a proximate analysis */
VtDataset *vt_simulate_sorting (gsl_rng *rng);  /* reflectance of coal and gangue */
VtDataset *vt_simulate_libs (gsl_rng *rng);     /* coal, with ash, volatile matter and calorific value */
VtDataset *vt_simulate_tailings (gsl_rng *rng); /* settling series in five ash classes */
VtDataset *vt_simulate_noise (gsl_rng *rng);    /* spectra and a target that have nothing in common */

/* For the simulators: samples "sim-001"... with `scans_each` scans of zeros on an even axis. */
VtDataset *vt_simulated_new (gsize samples, gsize scans_each, VtRange span, gsize bands, VtQuantity quantity);

/* Sets a cell, adding the column when it is first named. A number is rounded as a lab would. */
void vt_simulated_set_number (VtDataset *draft, gsize scan, const char *name, const char *unit, double value);
VtColumn *vt_simulated_set_text (VtDataset *draft, gsize scan, const char *name, const char *text);

static inline double
vt_bell (double position, double centre, double width)
{
  return exp (-0.5 * (position - centre) * (position - centre) / (width * width));
}

/* A factor near 1, with this relative spread. */
static inline double
vt_jitter (gsl_rng *rng, double spread)
{
  return gsl_ran_lognormal (rng, 0, spread);
}
