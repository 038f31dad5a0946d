#include "plot/render/ticks.h"

#include <string.h>

#include "plot/render/text.h"

VtLimits
vt_limits_make_safe (VtLimits span)
{
  if (!isfinite (span.low) || !isfinite (span.high) || span.low > span.high)
    return (VtLimits){ 0, 1 };
  double low = CLAMP (span.low, -1e100, 1e100), high = CLAMP (span.high, -1e100, 1e100);
  double size = fmax (fabs (low), fabs (high));
  if (size < 1e-100)
    return (VtLimits){ -1, 1 };
  if (high - low < 1e-9 * size)
    return (VtLimits){ low - 0.01 * size, high + 0.01 * size };
  return (VtLimits){ low, high };
}

double
vt_round_step (double least)
{
  double power = pow (10, floor (log10 (least))), lead = least / power * (1 - 1e-9);
  return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

static void
add_tick (VtTicks *ticks, double at, const char *label)
{
  if (ticks->n == VT_MAX_TICKS)
    return;
  g_autofree char *shortened = vt_text_shorten (label, VT_TICK_CHARS);
  ticks->at[ticks->n] = at;
  g_strlcpy (ticks->labels[ticks->n++], shortened, sizeof ticks->labels[0]);
}

/* With the digits that tell it from a tick `step` away, on an axis that reaches `size`. */
static void
add_number (VtTicks *ticks, double at, double value, double step, double size)
{
  int last = (int) floor (log10 (step) + 1e-9);
  g_autoptr (GString) label = g_string_new (NULL);
  if (value == 0) {
    g_string_assign (label, "0");
  } else if (size >= 1e-4 && size < 1e7) {
    g_string_printf (label, "%.*f", MAX (0, -last), value);
  } else {
    int power = (int) floor (log10 (fabs (value)) + 1e-9);
    g_string_printf (label, "%.*fe%d", MAX (0, power - last), value / pow (10, power), power);
  }
  g_string_replace (label, "-", "−", 0);
  add_tick (ticks, at, label->str);
}

static void
choose_names (VtTicks *ticks, const char *const *names, VtLimits span, double most)
{
  double count = g_strv_length ((GStrv) names);
  double first = CLAMP (ceil (span.low), 0, count), end = CLAMP (floor (span.high) + 1, 0, count);
  gsize step = (gsize) fmax (1, ceil ((end - first) / most));
  for (gsize i = (gsize) first; i < (gsize) end; i++)
    if (i % step == 0)
      add_tick (ticks, (double) i, names[i]);
}

static void
choose_decades (VtTicks *ticks, VtLimits span, double most)
{
  static const double leads[] = { 1, 2, 5 };
  double decades = span.high - span.low;
  int n_leads = 3 * decades <= most ? 3 : 1, step = (int) ceil (decades / most);
  for (int power = step * (int) floor (span.low / step); power <= span.high; power += step) {
    for (int i = 0; i < n_leads; i++) {
      double at = power + log10 (leads[i]), unit = pow (10, power);
      if (at >= span.low - 1e-9 && at <= span.high + 1e-9)
        add_number (ticks, at, leads[i] * unit, unit, unit);
    }
  }
}

static void
choose_even (VtTicks *ticks, const VtScale *scale, VtLimits span, double most)
{
  double low = vt_scale_value (scale, span.low), high = vt_scale_value (scale, span.high);
  double step = fmax (vt_round_step ((high - low) / most), scale->whole ? 1 : 0);
  /* A lone tick gives no scale. */
  if (floor (high / step + 1e-9) <= ceil (low / step - 1e-9))
    step = fmax (vt_round_step (step / 2.5), scale->whole ? 1 : 0);
  double first = ceil (low / step - 1e-9);
  for (int i = 0; i < VT_MAX_TICKS && first + i <= high / step + 1e-9; i++) {
    double value = (first + i) * step;
    add_number (ticks, vt_scale_measure (scale, value), value, step, fmax (fabs (low), fabs (high)));
  }
}

void
vt_ticks_choose (VtTicks *ticks, const VtScale *scale, VtLimits span, double most)
{
  most = CLAMP (most, 3, VT_MAX_TICKS - 1);
  ticks->n = 0;
  if (scale->names)
    choose_names (ticks, scale->names, span, most);
  else if (!scale->log || span.high - span.low < 1)
    choose_even (ticks, scale, span, most);
  else
    choose_decades (ticks, (VtLimits){ fmax (span.low, -300), fmin (span.high, 300) }, most);
}
