/* Fits use polynomials made orthonormal on the positions themselves (Arnoldi's process), which stays
 * accurate where the normal equations of a high order would not.
 *
 * The filter (Savitzky and Golay 1964) fits each band's window in the true positions, so every band has
 * weights of its own. Near the ends the window stops moving, as in SciPy's mode "interp". */
#include "numeric/polynomial.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

/* Fills `basis` (terms x n) with the polynomials' values, and `taylor` with their coefficients in powers
 * of (x - at) / (x[n - 1] - x[0]). */
VT_VECTORISED static void
orthonormal_basis (const double *x, gsize n, gsize terms, double at, double *basis,
                   double taylor[][VT_MAX_ORDER + 1])
{
  memset (taylor, 0, terms * sizeof *taylor);
  taylor[0][0] = 1 / sqrt ((double) n);
  for (gsize i = 0; i < n; i++)
    basis[i] = taylor[0][0];
  for (gsize k = 1; k < terms; k++) {
    double *next = basis + k * n, scale = 1 / (x[n - 1] - x[0]);
    for (gsize i = 0; i < n; i++)
      next[i] = (x[i] - at) * scale * basis[(k - 1) * n + i];
    memcpy (taylor[k] + 1, taylor[k - 1], k * sizeof (double));
    for (gsize earlier = 0; earlier < k; earlier++) {
      double overlap = cblas_ddot (n, next, 1, basis + earlier * n, 1);
      cblas_daxpy (n, -overlap, basis + earlier * n, 1, next, 1);
      cblas_daxpy (k, -overlap, taylor[earlier], 1, taylor[k], 1);
    }
    scale = 1 / sqrt (cblas_ddot (n, next, 1, next, 1));
    cblas_dscal (n, scale, next, 1);
    cblas_dscal (k + 1, scale, taylor[k], 1);
  }
}

void
vt_polynomial_remove (const double *x, double *y, gsize n, gsize order)
{
  gsize terms = MIN (order + 1, n);
  double taylor[VT_MAX_ORDER + 1][VT_MAX_ORDER + 1];
  g_autofree double *basis = g_new (double, terms *n);
  orthonormal_basis (x, n, terms, x[n / 2], basis, taylor);
  for (gsize k = 0; k < terms; k++)
    cblas_daxpy (n, -cblas_ddot (n, y, 1, basis + k * n, 1), basis + k * n, 1, y, 1);
}

static gsize
window_start (gsize band, gsize window, gsize n)
{
  return MIN (band - MIN (band, window / 2), n - window);
}

/* The weights of a window of positions, `stride` apart, that give the fit's derivative at `at`. */
static void
window_weights (const VtSavgol *filter, const double *x, gsize window, double at, double *weights,
                gsize stride)
{
  g_assert (window > 0);
  gsize terms = MIN (filter->order + 1, window);
  double taylor[VT_MAX_ORDER + 1][VT_MAX_ORDER + 1], scale = 1;
  g_autofree double *basis = g_new (double, terms *window);
  orthonormal_basis (x, window, terms, at, basis, taylor);
  for (gsize d = 1; d <= filter->derivative; d++)
    scale *= (double) d / (x[window - 1] - x[0]);
  for (gsize i = 0; i < window; i++) {
    double sum = 0;
    for (gsize k = 0; k < terms; k++)
      sum += taylor[k][filter->derivative] * basis[k * window + i];
    weights[i * stride] = sum * scale;
  }
}

VtSavgol *
vt_savgol_new (const double *x, gsize n, gsize window, gsize order, gsize derivative)
{
  g_assert (derivative <= order && derivative < n && order <= VT_MAX_ORDER);
  window = MIN (window, n);
  VtSavgol *filter = g_new (VtSavgol, 1);
  *filter = (VtSavgol){ n, window, order, derivative, x, g_new (double, window *n) };
  for (gsize j = 0; j < n; j++)
    window_weights (filter, x + window_start (j, window, n), window, x[j], filter->weights + j, n);
  return filter;
}

void
vt_savgol_free (VtSavgol *filter)
{
  if (filter)
    g_free (filter->weights);
  g_free (filter);
}

/* Weights apply to differences from the band's own value, so a constant comes through exactly. */
static inline double
filter_window (const VtSavgol *filter, const double *weights, gsize stride, const double *y, gsize window,
               double own)
{
  double sum = filter->derivative ? 0 : own;
  for (gsize k = 0; k < window; k++)
    sum += weights[k * stride] * (y[k] - own);
  return sum;
}

/* Fills in the bands whose window held a missing value, from a window of the values that are present. */
static void
refit_beside_missing (const VtSavgol *filter, const double *in, double *out)
{
  gsize n = 0;
  g_autofree double *x = g_new0 (double, 2 * filter->n + filter->window);
  double *y = x + filter->n, *weights = y + filter->n;
  for (gsize j = 0; j < filter->n; j++) {
    if (isnan (in[j]))
      continue;
    x[n] = filter->x[j];
    y[n] = in[j];
    n++;
  }
  if (n <= filter->derivative)
    return;

  gsize window = MIN (filter->window, n), place = 0; /* of band j among those present */
  for (gsize j = 0; j < filter->n; j++) {
    if (isnan (in[j]))
      continue;
    if (isnan (out[j])) {
      gsize start = window_start (place, window, n);
      window_weights (filter, x + start, window, x[place], weights, 1);
      out[j] = filter_window (filter, weights, 1, y + start, window, y[place]);
    }
    place++;
  }
}

VT_VECTORISED void
vt_savgol_apply (const VtSavgol *filter, const double *restrict in, double *restrict out)
{
  gsize n = filter->n, window = filter->window, half = window / 2, end = n - (window - 1 - half), missing = 0;
  for (gsize j = 0; j < n; j++) {
    out[j] = filter->derivative ? 0 : in[j];
    missing += in[j] != in[j]; /* isnan(), in a form that vectorises */
  }
  for (gsize k = 0; k < window; k++)
    for (gsize j = half; j < end; j++)
      out[j] += filter->weights[k * n + j] * (in[j - half + k] - in[j]);
  for (gsize j = 0; j < half; j++)
    out[j] = filter_window (filter, filter->weights + j, n, in, window, in[j]);
  for (gsize j = end; j < n; j++)
    out[j] = filter_window (filter, filter->weights + j, n, in + n - window, window, in[j]);
  if (missing)
    refit_beside_missing (filter, in, out);
}
