/* The baseline z of Eilers and Boelens (2005) solves (W + smoothness D'D) z = W y, where D takes second
 * differences from band to band and the weights W start at 1. The hull is Andrew's monotone chain. */
#include "numeric/baseline.h"

#include <string.h>

/* Factors the five-diagonal matrix as L diag(d) L' while it substitutes forwards. `bands` holds the main
 * diagonal of smoothness D'D and the two above it, and `factors` takes the two diagonals under L's. */
VT_VECTORISED static void
solve_weighted (const double *bands, const double *weights, const double *y, gsize n, double *factors,
                double *z)
{
  double pivot_loss = 0, later_loss = 0, side_loss = 0, carried = 0, later_carried = 0;
  for (gsize i = 0; i < n; i++) {
    double side = bands[n + i] - side_loss, far = bands[2 * n + i];
    double inverse = 1 / (weights[i] + bands[i] - pivot_loss), rest = weights[i] * y[i] - carried;
    factors[i] = side * inverse;
    factors[n + i] = far * inverse;
    z[i] = rest * inverse;
    pivot_loss = later_loss + side * side * inverse;
    later_loss = far * far * inverse;
    side_loss = side * far * inverse;
    carried = later_carried + factors[i] * rest;
    later_carried = factors[n + i] * rest;
  }
  double next = 0, after = 0;
  for (gsize i = n; i-- > 0;) {
    z[i] = z[i] - factors[n + i] * after - factors[i] * next;
    after = next;
    next = z[i];
  }
}

VT_VECTORISED void
vt_baseline_als (const double *y, gsize n, double smoothness, double asymmetry, gsize iterations,
                 double *baseline)
{
  g_autofree double *bands = g_new0 (double, 6 * n);
  double *weights = bands + 3 * n, *factors = bands + 4 * n;
  for (gsize i = 0; i < n; i++) {
    /* Band i is the first, middle or last of a second difference. */
    double first = i + 2 < n, middle = i >= 1 && i + 1 < n, last = i >= 2;
    bands[i] = smoothness * (first + 4 * middle + last);
    bands[n + i] = -2 * smoothness * (first + middle);
    bands[2 * n + i] = smoothness * first;
    weights[i] = 1;
  }
  for (gsize round = 0; round < iterations; round++) {
    solve_weighted (bands, weights, y, n, factors, baseline);
    /* Counted without a branch, so that the loop vectorises. */
    gsize changed = 0;
    for (gsize i = 0; i < n; i++) {
      double weight = y[i] > baseline[i] ? asymmetry : 1 - asymmetry;
      changed += weight != weights[i];
      weights[i] = weight;
    }
    if (changed == 0)
      break;
  }
}

static gboolean
lies_under_chord (const double *x, const double *y, gsize left, gsize middle, gsize right)
{
  return !((y[middle] - y[left]) * (x[right] - x[left]) >= (y[right] - y[left]) * (x[middle] - x[left]));
}

void
vt_upper_hull (const double *x, const double *y, gsize n, double *hull)
{
  g_autofree gsize *corners = g_new (gsize, n);
  gsize count = 0;
  for (gsize i = 0; i < n; i++) {
    while (count >= 2 && lies_under_chord (x, y, corners[count - 2], corners[count - 1], i))
      count--;
    corners[count++] = i;
  }
  memcpy (hull, y, n * sizeof (double));
  for (gsize c = 1; c < count; c++) {
    gsize a = corners[c - 1], b = corners[c];
    double slope = (y[b] - y[a]) / (x[b] - x[a]);
    for (gsize i = a + 1; i < b; i++)
      hull[i] = y[a] + slope * (x[i] - x[a]);
  }
}
