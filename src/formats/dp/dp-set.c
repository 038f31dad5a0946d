/* One D&P set, from signals to emissivity.
 *
 * The detector is linear, so two blackbodies turn any signal into radiance. The gold plate reflects the
 * sky and emits a little itself. The sample emits, and reflects the rest of the sky. */
#include "formats/dp/dp-sets.h"

#include <math.h>

#include "base/number.h"
#include "numeric/radiometry.h"

/* A calibration older than this, in seconds, has probably drifted. */
#define FRESH 3600

/* Axes of one length whose first bands are this close are the same. */
#define SAME_AXIS_UM 1e-3

/* The set's own setting, else that of all sets, else the fallback. */
static double
setting (const VtArrays *settings, const VtArrays *own, const char *name, double fallback)
{
  return vt_arrays_number (own, name, vt_arrays_number (settings, name, fallback));
}

static gboolean
find_files (VtDpSet *set, const GArray *files, const VtArrays *own, GError **error)
{
  const VtDpFile *sample = set->files[VT_DP_SAMPLE];
  g_autoptr (GString) lacking = g_string_new (NULL);
  for (VtDpRole role = VT_DP_COLD; role < VT_DP_ROLES; role++) {
    const char *chosen = vt_arrays_text (own, vt_dp_role_id (role));
    const VtDpFile *file = chosen ? vt_dp_files_find (files, chosen) : vt_dp_files_pair (files, sample, role);
    if (!file || file->role != role) {
      g_string_append_printf (lacking, "%s%s", lacking->len ? ", " : "", vt_dp_role_label (role));
      continue;
    }
    set->files[role] = file;
    if (!chosen && !vt_dp_files_share_stem (file, sample) && fabs (file->time - sample->time) > FRESH)
      g_ptr_array_add (
          set->warnings,
          g_strdup_printf (
              _ ("%s is dated more than an hour from the sample. Check that it belongs to this set"),
              file->name));
  }
  if (lacking->len == 0)
    return TRUE;
  return vt_fail (error, VT_ERROR_DATA,
                  _ ("This D&P set lacks: %s. Put its four files in one folder and open that"), lacking->str);
}

static gboolean
check_axes (const VtDpSet *set, GError **error)
{
  const VtDpFile *sample = set->files[VT_DP_SAMPLE];
  for (VtDpRole role = VT_DP_COLD; role < VT_DP_ROLES; role++) {
    const VtDpFile *file = set->files[role];
    if (file->n != sample->n || !(fabs (file->wavelength[0] - sample->wavelength[0]) < SAME_AXIS_UM))
      return vt_fail (
          error, VT_ERROR_DATA,
          _ ("%s was measured on another axis than the sample. Pair the sample with another file"),
          file->name);
  }
  return TRUE;
}

static gboolean
check_numbers (const VtDpSet *set, double cold, double warm, GError **error)
{
  if (!(cold > VT_ABSOLUTE_ZERO && warm > VT_ABSOLUTE_ZERO && cold != warm))
    return vt_fail (
        error, VT_ERROR_DATA,
        _ ("%s and %s do not record two different blackbody temperatures. Pair the sample with other files"),
        set->files[VT_DP_COLD]->name, set->files[VT_DP_WARM]->name);
  if (!(set->plate_temperature > VT_ABSOLUTE_ZERO))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The plate’s temperature is not set or impossible. Give it in °C"));
  if (!(set->plate_emissivity >= 0 && set->plate_emissivity < 1))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The plate’s emissivity is not set or impossible. Give a number from 0 to below 1"));
  if (set->temperature <= VT_ABSOLUTE_ZERO)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The sample’s temperature is below absolute zero. Give it in °C"));
  return TRUE;
}

static void
fill_radiances (const VtDpSet *set, VtMatrix *curves, double cold, double warm)
{
  const VtDpFile *const *files = set->files;
  for (gsize i = 0; i < curves->cols; i++) {
    double wavelength = files[VT_DP_SAMPLE]->wavelength[i], warm_radiance = vt_planck (wavelength, warm);
    double warm_signal = files[VT_DP_WARM]->signal[i];
    double gain =
        (warm_radiance - vt_planck (wavelength, cold)) / (warm_signal - files[VT_DP_COLD]->signal[i]);
    if (!isfinite (gain))
      gain = NAN;
    double plate = warm_radiance + gain * (files[VT_DP_PLATE]->signal[i] - warm_signal);
    vt_matrix_row (curves, VT_DP_WAVELENGTH)[i] = wavelength;
    vt_matrix_row (curves, VT_DP_SAMPLE_RADIANCE)[i] =
        warm_radiance + gain * (files[VT_DP_SAMPLE]->signal[i] - warm_signal);
    vt_matrix_row (curves, VT_DP_PLATE_RADIANCE)[i] = plate;
    vt_matrix_row (curves, VT_DP_SKY_RADIANCE)[i] =
        (plate - set->plate_emissivity * vt_planck (wavelength, set->plate_temperature)) /
        (1 - set->plate_emissivity);
  }
}

static gboolean
find_temperature (VtDpSet *set, const VtRadiances *radiances, GError **error)
{
  set->origin = "given";
  if (!isnan (set->temperature))
    return TRUE;
  set->origin = "estimated";
  set->temperature = vt_smoothest_temperature (radiances);
  if (!isnan (set->temperature)) {
    g_ptr_array_add (set->warnings,
                     g_strdup (_ ("The sample’s temperature was estimated from spectral smoothness")));
    return TRUE;
  }
  set->origin = "ambient";
  set->temperature = round (100 * vt_arrays_number (set->files[VT_DP_SAMPLE]->stored, "ambient", NAN)) / 100;
  g_ptr_array_add (set->warnings, g_strdup (_ ("The sample’s temperature could not be estimated, so the "
                                               "ambient one was used. Give the true one")));
  if (set->temperature > VT_ABSOLUTE_ZERO)
    return TRUE;
  return vt_fail (error, VT_ERROR_DATA, _ ("The sample’s temperature cannot be estimated. Give it in °C"));
}

static gboolean
fill_emissivity (VtDpSet *set, VtMatrix *curves, GError **error)
{
  VtRadiances radiances = { curves->cols, vt_matrix_row (curves, VT_DP_WAVELENGTH),
                            vt_matrix_row (curves, VT_DP_SAMPLE_RADIANCE),
                            vt_matrix_row (curves, VT_DP_SKY_RADIANCE) };
  if (!find_temperature (set, &radiances, error))
    return FALSE;
  gsize impossible = 0, missing = 0;
  for (gsize i = 0; i < radiances.n; i++) {
    double emissivity = vt_emissivity (&radiances, i, set->temperature);
    vt_matrix_row (curves, VT_DP_BLACKBODY_RADIANCE)[i] =
        vt_planck (radiances.wavelength[i], set->temperature);
    vt_matrix_row (curves, VT_DP_EMISSIVITY)[i] = emissivity;
    if (isnan (emissivity))
      missing++;
    else if (emissivity < 0 || emissivity > VT_HIGHEST_EMISSIVITY)
      impossible++;
  }
  if (missing == radiances.n)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The two blackbodies gave the same signal. Pair the sample with other files"));
  set->impossible = impossible > 0;
  if (set->impossible)
    g_ptr_array_insert (set->warnings, 0,
                        g_strdup_printf (_ ("The emissivity is outside 0..%s at %zu of %zu bands, which is "
                                            "impossible. Check the temperature and the pairing"),
                                         VT_EXACT (VT_HIGHEST_EMISSIVITY), impossible, radiances.n));
  return TRUE;
}

static gboolean
solve (VtDpSet *set, const GArray *files, const VtArrays *settings, GError **error)
{
  const VtArrays *own = vt_arrays_group (vt_arrays_group (settings, "sets"), set->files[VT_DP_SAMPLE]->path);
  gboolean complete = find_files (set, files, own, error);
  /* The other files carry stale values for the plate. */
  const VtArrays *plate = set->files[VT_DP_PLATE] ? set->files[VT_DP_PLATE]->stored : NULL;
  set->temperature = setting (settings, own, "temperature", NAN);
  set->plate_temperature =
      setting (settings, own, "plate-temperature", vt_arrays_number (plate, "plate", NAN));
  set->plate_emissivity =
      setting (settings, own, "plate-emissivity", vt_arrays_number (plate, "plate-emissivity", NAN));
  if (!complete || !check_axes (set, error))
    return FALSE;

  double cold = vt_arrays_number (set->files[VT_DP_COLD]->stored, "cold", NAN);
  double warm = vt_arrays_number (set->files[VT_DP_WARM]->stored, "warm", NAN);
  if (!check_numbers (set, cold, warm, error))
    return FALSE;
  g_autoptr (VtMatrix) curves = vt_matrix_new (VT_DP_CURVES, set->files[VT_DP_SAMPLE]->n);
  fill_radiances (set, curves, cold, warm);
  if (!fill_emissivity (set, curves, error))
    return FALSE;
  set->curves = g_steal_pointer (&curves);
  return TRUE;
}

VtDpSet *
vt_dp_set_new (const GArray *files, const VtDpFile *sample, const VtArrays *settings)
{
  g_autoptr (GError) error = NULL;
  VtDpSet *set = g_new0 (VtDpSet, 1);
  set->files[VT_DP_SAMPLE] = sample;
  set->warnings = g_ptr_array_new_with_free_func (g_free);
  if (!solve (set, files, settings, &error)) {
    set->failure = g_strdup (error->message);
    g_ptr_array_set_size (set->warnings, 0);
  }
  return set;
}

void
vt_dp_set_free (VtDpSet *set)
{
  if (!set)
    return;
  vt_matrix_unref (set->curves);
  g_free (set->failure);
  g_ptr_array_unref (set->warnings);
  g_free (set);
}
