/* What a sweep can vary, and over which values. */
#include <math.h>

#include "base/number.h"
#include "engine/validation/sweep.h"

#define MOST_WHOLE_NUMBERS 60
#define SERIES_LENGTH 11

static void
add_params (GArray *sweepable, const VtSpec *spec)
{
  for (const VtParam *param = spec->method->params; param && param->key; param++)
    if (param->kind == VT_PARAM_INT || param->kind == VT_PARAM_REAL || param->kind == VT_PARAM_CHOICE)
      g_array_append_vals (sweepable, &(VtSweepParam){ spec, param }, 1);
}

GArray *
vt_recipe_sweep_params (const VtRecipe *recipe)
{
  GArray *sweepable = g_array_new (FALSE, FALSE, sizeof (VtSweepParam));
  add_params (sweepable, recipe->model);
  for (guint i = 0; i < recipe->steps->len; i++)
    add_params (sweepable, recipe->steps->pdata[i]);
  return sweepable;
}

gboolean
vt_recipe_find_sweep_param (const VtRecipe *recipe, const char *name, VtSweepParam *swept, GError **error)
{
  g_autoptr (GArray) sweepable = vt_recipe_sweep_params (recipe);
  g_autoptr (GString) known = g_string_new (NULL);
  guint matches = 0;
  for (guint i = 0; i < sweepable->len; i++) {
    VtSweepParam each = g_array_index (sweepable, VtSweepParam, i);
    g_autofree char *full = g_strconcat (each.spec->method->id, ".", each.param->key, NULL);
    g_string_append_printf (known, "%s%s", i ? ", " : "", full);
    if (name && (g_ascii_strcasecmp (name, full) == 0 || g_ascii_strcasecmp (name, each.param->key) == 0)) {
      *swept = each;
      matches++;
    }
  }
  if (sweepable->len == 0)
    return vt_fail (error, VT_ERROR_USAGE, _ ("The model and steps have no parameter to sweep"));
  if (matches > 1)
    return vt_fail (error, VT_ERROR_USAGE, _ ("“%s” names several parameters of the recipe, which has: %s"),
                    name, known->str);
  return matches == 1 || vt_fail_with (error, VT_ERROR_USAGE, VT_REMEDY (VT_SETTING_SWEPT_PARAMETER),
                                       _ ("Name the parameter to sweep, one of: %s"), known->str);
}

char *
vt_sweep_default_values (const VtParam *param)
{
  if (param->search_min < param->search_max)
    return g_strconcat (VT_EXACT (param->search_min), "..", VT_EXACT (param->search_max), NULL);
  if (param->min < param->max && param->max - param->min <= MOST_WHOLE_NUMBERS)
    return g_strconcat (VT_EXACT (param->min), "..", VT_EXACT (param->max), NULL);
  GString *text = g_string_new (NULL);
  for (const VtChoice *choice = param->choices; choice && choice->id; choice++)
    g_string_append_printf (text, "%s%s", text->len ? "+" : "", choice->id);
  return g_string_free (text, FALSE);
}

static gboolean
add_value (GPtrArray *values, const VtParam *param, const char *text, GError **error)
{
  g_autofree char *value = vt_param_normalise (param, text, error);
  if (!value)
    return FALSE;
  if (!g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL))
    g_ptr_array_add (values, g_steal_pointer (&value));
  return values->len <= VT_SWEEP_MAX_VALUES ||
         vt_fail (error, VT_ERROR_USAGE, _ ("A sweep takes at most %d values"), VT_SWEEP_MAX_VALUES);
}

static gboolean
add_span (GPtrArray *values, const VtParam *param, const char *from, const char *to, GError **error)
{
  g_autofree char *first = vt_param_normalise (param, from, error);
  g_autofree char *last = first ? vt_param_normalise (param, to, error) : NULL;
  if (!last || !add_value (values, param, first, error))
    return FALSE;
  double low = g_ascii_strtod (first, NULL), high = g_ascii_strtod (last, NULL);
  double stride = param->flags & VT_PARAM_ODD ? 2 : 1, strides = fabs (high - low) / stride;
  gboolean whole = param->kind == VT_PARAM_INT;
  gboolean every_number = whole && strides < MOST_WHOLE_NUMBERS;
  gboolean by_ratio = !every_number && (param->flags & VT_PARAM_LOG) && MIN (low, high) > 0;
  gsize gaps = every_number ? (gsize) strides : SERIES_LENGTH - 1;
  for (gsize i = 1; i < gaps; i++) {
    double share = (double) i / (double) gaps;
    double value = by_ratio ? low * pow (high / low, share) : low + (high - low) * share;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (whole)
      g_ascii_formatd (text, sizeof text, "%.0f", low + stride * round ((value - low) / stride));
    else
      g_ascii_formatd (text, sizeof text, by_ratio ? "%.3g" : "%.6g", value);
    if (!add_value (values, param, text, error))
      return FALSE;
  }
  return add_value (values, param, last, error);
}

static int
by_number (gconstpointer a, gconstpointer b)
{
  double first = g_ascii_strtod (*(char *const *) a, NULL),
         second = g_ascii_strtod (*(char *const *) b, NULL);
  return (first > second) - (first < second);
}

GStrv
vt_sweep_parse_values (const VtParam *param, const char *text, GError **error)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  /* The plus of an exponent joins nothing. */
  g_auto (GStrv) items = g_regex_split_simple ("(?<!\\d[eE])\\+", text, 0, 0);
  for (gsize i = 0; items[i]; i++) {
    g_auto (GStrv) ends = g_strsplit (g_strstrip (items[i]), "..", param->kind == VT_PARAM_CHOICE ? 1 : 2);
    if (!ends[0])
      continue;
    gboolean added = ends[1] ? add_span (values, param, ends[0], ends[1], error)
                             : add_value (values, param, ends[0], error);
    if (!added)
      return NULL;
  }
  if (values->len < 2) {
    vt_fail (error, VT_ERROR_USAGE,
             _ ("Give at least two values of “%s”: a span such as 1..9, or a list such as 1+3+5"),
             param->key);
    return NULL;
  }
  if (param->kind != VT_PARAM_CHOICE)
    g_ptr_array_sort (values, by_number);
  g_ptr_array_add (values, NULL);
  return (GStrv) g_ptr_array_free (g_steal_pointer (&values), FALSE);
}
