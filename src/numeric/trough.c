/* The trough's bottom M is where the curve lies farthest under its upper convex hull, and its shoulders
 * S1 and S2 are the nearest points on either side that touch the hull. Width S2 - S1 and symmetry
 * (S2 - M) / (S2 - S1) are equations 8 and 9 of the gangue-carbon paper. The area is by trapezoids. */
#include "numeric/trough.h"

#include <math.h>

#include "numeric/baseline.h"

/* A depth below this share of the largest value is rounding. */
#define ROUNDING 1e-12

/* `y` is the curve times `sign`, so that a peak is a trough too. `depth` is room for n values. */
static VtTrough
measure (const double *x, const double *y, gsize n, double *depth, double sign)
{
  VtTrough trough = { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
  if (n < 3)
    return trough;
  vt_upper_hull (x, y, n, depth);
  gsize m = 0;
  double rounding = 0;
  for (gsize i = 0; i < n; i++) {
    depth[i] -= y[i];
    if (depth[i] > depth[m])
      m = i;
    rounding = MAX (rounding, ROUNDING * fabs (y[i]));
  }
  trough.depth = trough.area = 0;
  if (depth[m] <= rounding)
    return trough;

  gsize left = m, right = m;
  while (depth[left] > rounding)
    left--;
  while (depth[right] > rounding)
    right++;
  double area = 0, width = x[right] - x[left];
  for (gsize i = left; i < right; i++)
    area += (depth[i] + depth[i + 1]) / 2 * (x[i + 1] - x[i]);
  return (VtTrough){ x[m],    depth[m], width,          (x[right] - x[m]) / width, area,
                     x[left], x[right], sign * y[left], sign * y[right],           sign * y[m] };
}

VtTrough
vt_trough_measure (const double *x, const double *y, gsize n, gboolean upward)
{
  g_autofree double *packed = g_new (double, 3 * n + 1);
  double sign = upward ? -1 : 1;
  gsize count = 0;
  for (gsize j = 0; j < n; j++) {
    if (!isfinite (y[j]))
      continue;
    packed[count] = x[j];
    packed[n + count] = sign * y[j];
    count++;
  }
  return measure (packed, packed + n, count, packed + 2 * n, sign);
}
