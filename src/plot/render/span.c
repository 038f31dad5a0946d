#include "plot/render/span.h"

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

void
vt_limits_cover (VtLimits *span, VtLimits more)
{
  if (isfinite (more.low) && isfinite (more.high))
    *span = (VtLimits){ fmin (span->low, more.low), fmax (span->high, more.high) };
}

double
vt_round_step (double least)
{
  static const double leads[] = { 1, 2, 5 };
  double power = pow (10, floor (log10 (least))), lead = least / power * (1 - 1e-9);
  for (gsize i = 0; i < G_N_ELEMENTS (leads); i++)
    if (lead <= leads[i])
      return leads[i] * power;
  return 10 * power;
}
