#include "base/unit.h"

#include <string.h>

#include "base/number.h"

static const struct {
  const char *id, *symbol;
} units[] = {
  [VT_UNIT_UNKNOWN] = { "", "" },
  [VT_UNIT_NM] = { "nm", "nm" },
  [VT_UNIT_UM] = { "um", "µm" },
  [VT_UNIT_WAVENUMBER] = { "cm-1", "cm⁻¹" },
  [VT_UNIT_RAMAN_SHIFT] = { "raman", "cm⁻¹" },
};

const char *
vt_unit_id (VtUnit unit)
{
  return units[unit].id;
}

const char *
vt_unit_symbol (VtUnit unit)
{
  return units[unit].symbol;
}

gboolean
vt_unit_parse (const char *text, VtUnit *unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++) {
    if (g_ascii_strcasecmp (text, units[i].id) == 0 || g_str_equal (text, units[i].symbol)) {
      *unit = (VtUnit) i;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
is_wave_unit (VtUnit unit)
{
  return unit == VT_UNIT_NM || unit == VT_UNIT_UM || unit == VT_UNIT_WAVENUMBER;
}

gboolean
vt_unit_converts (VtUnit from, VtUnit to)
{
  return from == to || (is_wave_unit (from) && is_wave_unit (to));
}

double
vt_unit_convert (double position, VtUnit from, VtUnit to)
{
  if (from == to || !vt_unit_converts (from, to))
    return position;
  if (from == VT_UNIT_WAVENUMBER || to == VT_UNIT_WAVENUMBER) {
    gboolean in_nm = from == VT_UNIT_NM || to == VT_UNIT_NM;
    double per_centimetre = in_nm ? 1e7 : 1e4;
    return per_centimetre / position;
  }
  return from == VT_UNIT_NM ? position / 1000 : position * 1000;
}

static gboolean
parse_range (const char *text, VtRange *range)
{
  const char *dots = strstr (text, "..");
  if (!dots)
    return FALSE;
  const char *second = dots + 2;
  gsize length = strspn (second, " -0123456789.eE");
  double a, b;
  if (!vt_number_parse (text, dots - text, '.', &a) || !vt_number_parse (second, (gssize) length, '.', &b))
    return FALSE;
  range->low = MIN (a, b);
  range->high = MAX (a, b);
  return vt_unit_parse (second + length, &range->unit);
}

GArray *
vt_ranges_parse (const char *text, GError **error)
{
  g_auto (GStrv) pieces = g_strsplit (text, "+", -1);
  guint count = g_strv_length (pieces);
  g_autoptr (GArray) ranges = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (VtRange)), count);
  VtRange *range = (VtRange *) ranges->data;
  gboolean ok = count > 0;
  for (guint i = 0; ok && i < count; i++)
    ok = parse_range (g_strstrip (pieces[i]), &range[i]);
  if (!ok) {
    vt_fail (error, VT_ERROR_USAGE,
             _ ("“%s” is not a range. Write 8..13 or 8..13um, and join several with +"), text);
    return NULL;
  }
  for (guint i = 0; i < count; i++)
    if (range[i].unit == VT_UNIT_UNKNOWN)
      range[i].unit = range[count - 1].unit;
  return g_steal_pointer (&ranges);
}

char *
vt_ranges_to_text (const VtRange *ranges, gsize count)
{
  GString *text = g_string_new (NULL);
  for (gsize i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s..%s%s", i ? "+" : "", VT_EXACT (ranges[i].low),
                            VT_EXACT (ranges[i].high), vt_unit_id (ranges[i].unit));
  /* A + joins ranges, so an exponent must do without. */
  g_string_replace (text, "e+", "e", 0);
  return g_string_free (text, FALSE);
}
