#include "base/param.h"

#include <math.h>

#include "base/number.h"
#include "base/unit.h"

char *
vt_param_describe (const VtParam *param)
{
  if (param->kind == VT_PARAM_RANGES)
    return g_strdup (_ ("ranges"));
  if (param->kind == VT_PARAM_COLUMN)
    return g_strdup (_ ("a column"));
  if (param->kind != VT_PARAM_CHOICE)
    return g_strdup_printf ("%s..%s", VT_EXACT (param->min), VT_EXACT (param->max));
  GString *text = g_string_new (NULL);
  for (const VtChoice *choice = param->choices; choice->id; choice++)
    g_string_append_printf (text, "%s%s", text->len ? "|" : "", choice->id);
  return g_string_free (text, FALSE);
}

static gboolean
allows_number (const VtParam *param, double value)
{
  if (value < param->min || value > param->max)
    return FALSE;
  if (param->kind == VT_PARAM_INT && value != floor (value))
    return FALSE;
  return !(param->flags & VT_PARAM_ODD) || fmod (value, 2) != 0;
}

static char *
normalise_number (const VtParam *param, const char *text, GError **error)
{
  double value;
  if (vt_number_parse (text, -1, '.', &value) && allows_number (param, value))
    return g_strdup (VT_EXACT (value));
  const char *key = param->key, *min = VT_EXACT (param->min), *max = VT_EXACT (param->max);
  if (param->flags & VT_PARAM_ODD)
    vt_fail (error, VT_ERROR_USAGE, _ ("“%s” must be an odd number from %s to %s, not “%s”"), key, min, max,
             text);
  else if (param->kind == VT_PARAM_INT)
    vt_fail (error, VT_ERROR_USAGE, _ ("“%s” must be a whole number from %s to %s, not “%s”"), key, min, max,
             text);
  else
    vt_fail (error, VT_ERROR_USAGE, _ ("“%s” must be a number from %s to %s, written with a point, not “%s”"),
             key, min, max, text);
  return NULL;
}

static char *
normalise_choice (const VtParam *param, const char *text, GError **error)
{
  for (const VtChoice *choice = param->choices; choice->id; choice++)
    if (g_ascii_strcasecmp (choice->id, text) == 0)
      return g_strdup (choice->id);
  g_autofree char *allowed = vt_param_describe (param);
  vt_fail (error, VT_ERROR_USAGE, _ ("“%s” must be one of %s, not “%s”"), param->key, allowed, text);
  return NULL;
}

char *
vt_param_normalise (const VtParam *param, const char *text, GError **error)
{
  if (param->kind == VT_PARAM_COLUMN)
    return g_strdup (text);
  if (param->kind == VT_PARAM_CHOICE)
    return normalise_choice (param, text, error);
  if (param->kind != VT_PARAM_RANGES)
    return normalise_number (param, text, error);
  g_autoptr (GArray) ranges = vt_ranges_parse (text, error);
  return ranges ? vt_ranges_to_text ((VtRange *) ranges->data, ranges->len) : NULL;
}
