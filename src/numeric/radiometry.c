/* Temperature-emissivity separation by spectral smoothness.
 *
 * The sky has sharp lines and a solid has none, so a wrong temperature leaves the lines in the emissivity.
 * Roughness is the emissivity's departure from its three-band mean, turned back into radiance: as a pure
 * emissivity it would always shrink as the temperature rises. */
#include "numeric/radiometry.h"

#include <math.h>

/* Planck's radiation constants, for wavelengths in µm: 2 h c² and h c / k. */
#define FIRST_CONSTANT 1.191042972e8
#define SECOND_CONSTANT 14387.76877

/* The search covers this many degrees around the highest brightness temperature. */
#define SEARCH_BELOW 10
#define SEARCH_ABOVE 60

double
vt_planck (double wavelength, double temperature)
{
  double fifth = wavelength * wavelength * wavelength * wavelength * wavelength;
  return FIRST_CONSTANT /
         (fifth * (exp (SECOND_CONSTANT / (wavelength * (temperature - VT_ABSOLUTE_ZERO))) - 1));
}

static double
brightness_temperature (double wavelength, double radiance)
{
  return SECOND_CONSTANT / (wavelength * log1p (FIRST_CONSTANT / (pow (wavelength, 5) * radiance))) +
         VT_ABSOLUTE_ZERO;
}

double
vt_emissivity (const VtRadiances *radiances, gsize band, double temperature)
{
  double sky = radiances->sky[band];
  double emissivity =
      (radiances->sample[band] - sky) / (vt_planck (radiances->wavelength[band], temperature) - sky);
  return isfinite (emissivity) ? emissivity : NAN;
}

static double
roughness (const VtRadiances *radiances, double temperature)
{
  double sum = 0, count = 0, before = NAN, middle = NAN, contrast = NAN;
  for (gsize i = 0; i < radiances->n; i++) {
    double next_contrast = vt_planck (radiances->wavelength[i], temperature) - radiances->sky[i];
    double next = (radiances->sample[i] - radiances->sky[i]) / next_contrast;
    double residual = (middle - (before + middle + next) / 3) * contrast;
    if (isfinite (residual)) {
      sum += residual * residual;
      count++;
    }
    before = middle;
    middle = next;
    contrast = next_contrast;
  }
  return sum / count;
}

/* The best of `steps` + 1 temperatures from `low` on. */
static double
search (const VtRadiances *radiances, double low, double step, int steps)
{
  double best = NAN, least = INFINITY;
  for (int i = 0; i <= steps; i++) {
    double value = roughness (radiances, low + i * step);
    if (value < least) {
      least = value;
      best = low + i * step;
    }
  }
  return best;
}

double
vt_smoothest_temperature (const VtRadiances *radiances)
{
  double brightest = NAN;
  for (gsize i = 0; i < radiances->n; i++)
    if (radiances->sample[i] > 0)
      brightest = fmax (brightest, brightness_temperature (radiances->wavelength[i], radiances->sample[i]));
  /* To whole degrees, then to tenths and hundredths. A best at either end is no minimum. */
  double low = round (brightest) - SEARCH_BELOW;
  double best = search (radiances, low, 1, SEARCH_BELOW + SEARCH_ABOVE);
  if (!(best > low && best < low + SEARCH_BELOW + SEARCH_ABOVE))
    return NAN;
  best = search (radiances, best - 1, 0.1, 20);
  return round (100 * search (radiances, best - 0.1, 0.01, 20)) / 100;
}
