#include "data/axis.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

static const struct {
  const char *id, *label;
} quantities[] = {
  [VT_QUANTITY_UNKNOWN] = { "", N_ ("Signal") },
  [VT_QUANTITY_REFLECTANCE] = { "reflectance", N_ ("Reflectance") },
  [VT_QUANTITY_TRANSMITTANCE] = { "transmittance", N_ ("Transmittance") },
  [VT_QUANTITY_ABSORBANCE] = { "absorbance", N_ ("Absorbance") },
  [VT_QUANTITY_EMISSIVITY] = { "emissivity", N_ ("Emissivity") },
  [VT_QUANTITY_RADIANCE] = { "radiance", N_ ("Radiance") },
  [VT_QUANTITY_COUNTS] = { "counts", N_ ("Counts") },
  [VT_QUANTITY_IRRADIANCE] = { "irradiance", N_ ("Irradiance") },
  [VT_QUANTITY_KUBELKA_MUNK] = { "kubelka-munk", N_ ("Kubelka–Munk") },
  [VT_QUANTITY_PROCESSED] = { "processed", N_ ("Processed signal") },
};

const char *
vt_quantity_id (VtQuantity quantity)
{
  return quantities[quantity].id;
}

const char *
vt_quantity_label (VtQuantity quantity)
{
  return _ (quantities[quantity].label);
}

gboolean
vt_quantity_parse (const char *text, VtQuantity *quantity)
{
  for (gsize i = 0; i < G_N_ELEMENTS (quantities); i++) {
    if (g_ascii_strcasecmp (text, quantities[i].id) == 0) {
      *quantity = (VtQuantity) i;
      return TRUE;
    }
  }
  return FALSE;
}

VtAxis *
vt_axis_new (const double *x, gsize n, VtUnit unit, VtQuantity quantity)
{
  VtAxis *axis = g_atomic_rc_box_new0 (VtAxis);
  axis->n = n;
  axis->x = g_new (double, n + 1);
  for (gsize i = 0; i < n; i++)
    axis->x[i] = x ? x[i] : (double) (i + 1);
  axis->after_gap = g_new0 (guint8, n + 1);
  axis->unit = unit;
  axis->quantity = quantity;
  return axis;
}

VtAxis *
vt_axis_new_named (const char *const *names)
{
  VtAxis *axis = vt_axis_new (NULL, g_strv_length ((GStrv) names), VT_UNIT_UNKNOWN, VT_QUANTITY_UNKNOWN);
  axis->names = g_strdupv ((GStrv) names);
  return axis;
}

VtAxis *
vt_axis_copy (const VtAxis *axis)
{
  VtAxis *copy = vt_axis_new (axis->x, axis->n, axis->unit, axis->quantity);
  memcpy (copy->after_gap, axis->after_gap, axis->n);
  copy->names = g_strdupv (axis->names);
  return copy;
}

VtAxis *
vt_axis_ref (const VtAxis *axis)
{
  return g_atomic_rc_box_acquire ((VtAxis *) axis);
}

static void
clear_axis (gpointer data)
{
  VtAxis *axis = data;
  g_free (axis->x);
  g_free (axis->after_gap);
  g_strfreev (axis->names);
}

void
vt_axis_unref (VtAxis *axis)
{
  if (axis)
    g_atomic_rc_box_release_full (axis, clear_axis);
}

VtAxis *
vt_axis_pick (const VtAxis *axis, const guint *bands, gsize count)
{
  VtAxis *picked = vt_axis_new (NULL, count, axis->unit, axis->quantity);
  picked->names = axis->names ? g_new0 (char *, count + 1) : NULL;
  for (gsize i = 0; i < count; i++) {
    picked->x[i] = axis->x[bands[i]];
    picked->after_gap[i] = i > 0 && (axis->after_gap[bands[i]] || bands[i] != bands[i - 1] + 1);
    if (axis->names)
      picked->names[i] = g_strdup (axis->names[bands[i]]);
  }
  return picked;
}

gsize
vt_axis_stretch_end (const VtAxis *axis, gsize start)
{
  gsize end = start + 1;
  while (end < axis->n && !axis->after_gap[end])
    end++;
  return end;
}

gsize
vt_axis_nearest (const VtAxis *axis, double position)
{
  gsize low = 0, high = axis->n - 1;
  while (high - low > 1) {
    gsize middle = (low + high) / 2;
    if (axis->x[middle] < position)
      low = middle;
    else
      high = middle;
  }
  return position - axis->x[low] <= axis->x[high] - position ? low : high;
}

gboolean
vt_axis_adopt_range (const VtAxis *axis, VtRange *range, GError **error)
{
  /* A Raman shift is typed in cm-1 too. */
  gboolean own = range->unit == VT_UNIT_UNKNOWN ||
                 (range->unit == VT_UNIT_WAVENUMBER && axis->unit == VT_UNIT_RAMAN_SHIFT);
  if (!own && !vt_unit_converts (range->unit, axis->unit))
    return vt_fail_with (
        error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_AXIS_UNIT),
        _ ("The range is in %s, but the axis is not known to be in nm, µm or cm⁻¹. Set the axis unit"),
        vt_unit_symbol (range->unit));
  VtUnit from = own ? axis->unit : range->unit;
  double a = vt_unit_convert (range->low, from, axis->unit);
  double b = vt_unit_convert (range->high, from, axis->unit);
  *range = (VtRange){ MIN (a, b), MAX (a, b), axis->unit };
  return TRUE;
}

char *
vt_axis_dup_band_name (const VtAxis *axis, gsize band)
{
  if (axis->names)
    return g_strdup (axis->names[band]);
  char position[VT_NUMBER_SIZE];
  g_ascii_formatd (position, sizeof position, "%.7g", axis->x[band]);
  return g_strchomp (g_strconcat (position, " ", vt_unit_symbol (axis->unit), NULL));
}

const char *
vt_axis_title (VtUnit unit)
{
  static const char *const titles[] = {
    [VT_UNIT_UNKNOWN] = N_ ("Band position"),
    [VT_UNIT_NM] = N_ ("Wavelength (nm)"),
    [VT_UNIT_UM] = N_ ("Wavelength (µm)"),
    [VT_UNIT_WAVENUMBER] = N_ ("Wavenumber (cm⁻¹)"),
    [VT_UNIT_RAMAN_SHIFT] = N_ ("Raman shift (cm⁻¹)"),
  };
  return _ (titles[unit]);
}

VtArrays *
vt_axis_to_arrays (const VtAxis *axis)
{
  VtArrays *arrays = vt_arrays_new ();
  vt_arrays_set_text (arrays, "unit", vt_unit_id (axis->unit));
  vt_arrays_set_text (arrays, "quantity", vt_quantity_id (axis->quantity));
  vt_arrays_set_texts (arrays, "names", (const char *const *) axis->names);
  vt_arrays_set_vector (arrays, "positions", axis->x, axis->n);
  VtMatrix *gaps = vt_arrays_add_matrix (arrays, "after-gap", 1, axis->n);
  for (gsize i = 0; i < axis->n; i++)
    gaps->data[i] = axis->after_gap[i];
  return arrays;
}

VtAxis *
vt_axis_from_arrays (const VtArrays *arrays, GError **error)
{
  const VtMatrix *x = vt_arrays_need_matrix (arrays, "positions", 1, VT_ANY, error);
  const double *gaps = x ? vt_arrays_need_vector (arrays, "after-gap", x->cols, error) : NULL;
  const char *unit = vt_arrays_need_text (arrays, "unit", error);
  const char *quantity = vt_arrays_need_text (arrays, "quantity", error);
  if (!gaps || !unit || !quantity || !vt_check_size (1, x->cols, error))
    return NULL;

  g_autoptr (VtAxis) axis = vt_axis_new (x->data, x->cols, VT_UNIT_UNKNOWN, VT_QUANTITY_UNKNOWN);
  axis->names = g_strdupv ((GStrv) vt_arrays_texts (arrays, "names"));
  gboolean sound = vt_unit_parse (unit, &axis->unit) && vt_quantity_parse (quantity, &axis->quantity) &&
                   (!axis->names || g_strv_length (axis->names) == axis->n);
  for (gsize i = 0; i < axis->n; i++) {
    axis->after_gap[i] = gaps[i] != 0;
    sound = sound && isfinite (axis->x[i]) && (i == 0 || axis->x[i] > axis->x[i - 1]);
  }
  if (!sound) {
    vt_arrays_damaged ("axis", error);
    return NULL;
  }
  return g_steal_pointer (&axis);
}
