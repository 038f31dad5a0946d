/* A fibre probe in settling tailings. Coal grains are coarse and grey, and sink within a minute; clay is
 * fine, scatters blue light most, and stays up. So the ash shows in how the spectrum changes with time.
 * The solids' concentration, the grain size and the water's colour vary from sample to sample. */
#include "base/number.h"
#include "engine/examples/simulated/simulated.h"

VtDataset *
vt_simulate_tailings (gsl_rng *rng)
{
  static const double seconds[] = { 0, 30, 60, 90, 300 }, ashes[] = { 25, 37, 49, 61, 73 };
  const gsize times = G_N_ELEMENTS (seconds);
  VtDataset *draft =
      vt_simulated_new (155, times, (VtRange){ 400, 1000, VT_UNIT_NM }, 256, VT_QUANTITY_ABSORBANCE);
  for (gsize sample = 0; sample < draft->n_scans / times; sample++) {
    double ash = ashes[sample % G_N_ELEMENTS (ashes)], clay = (ash + gsl_ran_gaussian (rng, 2)) / 100,
           solids = vt_jitter (rng, 0.2);
    double coal_time = 60 * vt_jitter (rng, 0.12), clay_time = 500 * vt_jitter (rng, 0.15),
           fineness = 1.5 * vt_jitter (rng, 0.06), tint = gsl_ran_exponential (rng, 0.02);
    g_autofree char *label = g_strdup_printf ("ash %s %%", VT_EXACT (ash));
    for (gsize t = 0; t < times; t++) {
      gsize scan = sample * times + t;
      double coal_left = solids * (1 - clay) * exp (-seconds[t] / coal_time),
             clay_left = solids * clay * exp (-seconds[t] / clay_time);
      for (gsize j = 0; j < draft->axis->n; j++) {
        double nm = draft->axis->x[j], coal = 1.6 + 0.35 * vt_bell (nm, 720, 110),
               fines = 0.8 * pow (600 / nm, fineness) + 0.1 * vt_bell (nm, 480, 35);
        double water = 0.12 * vt_bell (nm, 975, 22) + tint * exp ((400 - nm) / 70);
        vt_matrix_row (draft->values, scan)[j] =
            coal_left * coal + clay_left * fines + water + gsl_ran_gaussian (rng, 0.006);
      }
      vt_simulated_set_text (draft, scan, "class", label)->role = VT_ROLE_CLASS;
      vt_simulated_set_text (draft, scan, "time", VT_EXACT (seconds[t]))->role = VT_ROLE_TIME;
    }
  }
  return draft;
}
