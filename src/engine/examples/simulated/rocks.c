/* Coal and gangue as mixtures of carbon, which is dark and featureless, with minerals, which have bands. */
#include "engine/examples/simulated/simulated.h"

typedef struct {
  double centre, width, depth;
} Band;

static double
band_sum (const Band *bands, double position)
{
  double sum = 0;
  for (; bands->width > 0; bands++)
    sum += bands->depth * vt_bell (position, bands->centre, bands->width);
  return sum;
}

/* Troughs of emissivity, in µm. */
static const Band kaolinite[] = {
  { 8.95, 0.13, 0.05 }, { 9.62, 0.17, 0.11 }, { 9.98, 0.09, 0.06 }, { 10.95, 0.2, 0.04 }, { 0 }
};
static const Band quartz[] = {
  { 8.4, 0.16, 0.1 }, { 9.1, 0.22, 0.13 }, { 12.5, 0.09, 0.04 }, { 12.85, 0.07, 0.03 }, { 0 }
};
static const Band calcite[] = { { 11.35, 0.09, 0.12 }, { 13.95, 0.08, 0.04 }, { 0 } };

/* Carbon coats the grains and hides their troughs. Roughness scales all troughs alike, and a wrong sample
 * temperature shifts and tilts the whole spectrum. */
VtDataset *
vt_simulate_gangue (gsl_rng *rng)
{
  VtDataset *draft = vt_simulated_new (60, 1, (VtRange){ 8, 14, VT_UNIT_UM }, 256, VT_QUANTITY_EMISSIVITY);
  for (gsize i = 0; i < draft->n_scans; i++) {
    double carbon = 1 + 39 * gsl_ran_beta (rng, 1.2, 1.8), clay = gsl_ran_beta (rng, 6, 3),
           carbonate = gsl_ran_exponential (rng, 0.08);
    double contrast = exp (-carbon / 28) * vt_jitter (rng, 0.12), kelvins_off = gsl_ran_gaussian (rng, 0.3);
    for (gsize j = 0; j < draft->axis->n; j++) {
      double um = draft->axis->x[j];
      double troughs = clay * band_sum (kaolinite, um) + (1 - clay) * band_sum (quartz, um) +
                       carbonate * band_sum (calcite, um);
      double organic = 0.0002 * carbon * vt_bell (um, 12.2, 0.8),
             noise = 0.0012 * (1 + 0.2 * (um - 10.5) * (um - 10.5));
      vt_matrix_row (draft->values, i)[j] =
          (0.965 - 1.4 * contrast * troughs - organic) * (1 - 0.16 * kelvins_off / um) +
          gsl_ran_gaussian (rng, noise);
    }
    double moisture = (0.4 + 0.9 * clay + 0.015 * carbon) * vt_jitter (rng, 0.08);
    double volatiles =
        (0.3 * carbon + 9 * clay * (1 - carbon / 100) + 12 * carbonate) * vt_jitter (rng, 0.05);
    carbon = MAX (0.2, carbon + gsl_ran_gaussian (rng, 0.5));
    vt_simulated_set_number (draft, i, "fixed_carbon", "%", carbon);
    vt_simulated_set_number (draft, i, "ash", "%", 100 - carbon - moisture - volatiles);
    vt_simulated_set_number (draft, i, "volatiles", "%", volatiles);
    vt_simulated_set_number (draft, i, "moisture", "%", moisture);
  }
  return draft;
}

/* Absorptions, in nm. */
static const Band hydroxyl[] = { { 1405, 18, 0.1 }, { 2165, 16, 0.07 }, { 2207, 14, 0.16 }, { 0 } };
static const Band water[] = { { 1450, 50, 0.1 }, { 1930, 55, 0.22 }, { 0 } };
static const Band hydrocarbon[] = { { 1720, 30, 0.03 }, { 2310, 35, 0.07 }, { 0 } };
static const Band iron[] = { { 480, 70, 0.15 }, { 920, 110, 0.1 }, { 0 } };

static void
scan_lump (VtDataset *draft, gsize scan, double mineral, double wetness, double rank, gsl_rng *rng)
{
  double seen = CLAMP (mineral + gsl_ran_gaussian (rng, 0.06), 0, 1), lighting = vt_jitter (rng, 0.15),
         rust = gsl_rng_uniform (rng);
  for (gsize j = 0; j < draft->axis->n; j++) {
    double nm = draft->axis->x[j], rise = (nm - 350) / 2150;
    double coal = (0.035 + 0.1 * (1 - rank) * rise * rise) * (1 - band_sum (hydrocarbon, nm));
    double rock = (0.14 + 0.16 * sqrt (rise)) * (1 - band_sum (hydroxyl, nm) - rust * band_sum (iron, nm));
    /* In an intimate mixture the darker part prevails. */
    double mixed =
        1 / ((1 - seen) / coal + seen / rock) * (1 - 0.25 * wetness) * (1 - wetness * band_sum (water, nm));
    vt_matrix_row (draft->values, scan)[j] =
        lighting * mixed + gsl_ran_gaussian (rng, 0.0005 * (1 + 4 * pow (2 * rise - 1, 8)));
  }
}

/* Dirty coal and carbonaceous gangue overlap, and each mine's coal has a rank of its own. */
VtDataset *
vt_simulate_sorting (gsl_rng *rng)
{
  static const char *const mines[] = { "north", "east", "south" };
  const gsize scans_each = 3;
  VtDataset *draft =
      vt_simulated_new (120, scans_each, (VtRange){ 350, 2500, VT_UNIT_NM }, 431, VT_QUANTITY_REFLECTANCE);
  for (gsize sample = 0; sample < draft->n_scans / scans_each; sample++) {
    gboolean is_gangue = sample % 2 == 1;
    gsize mine = sample / 40;
    double mineral = is_gangue ? gsl_ran_beta (rng, 8, 3.5) : gsl_ran_beta (rng, 3, 7),
           wetness = gsl_ran_beta (rng, 1, 3);
    double rank = 0.15 + 0.3 * (double) mine + gsl_ran_gaussian (rng, 0.08);
    for (gsize scan = sample * scans_each; scan < (sample + 1) * scans_each; scan++) {
      scan_lump (draft, scan, mineral, wetness, rank, rng);
      vt_simulated_set_text (draft, scan, "class", is_gangue ? "gangue" : "coal")->role = VT_ROLE_CLASS;
      vt_simulated_set_text (draft, scan, "mine", mines[mine]);
    }
  }
  return draft;
}
