/* One pass over the samples gives the sum of a pair's index, of its square and of its product with the
 * target. The first sample's index is subtracted throughout, so the variance loses no digits; an odd
 * number of samples is padded with a copy of the first, which thus adds nothing.
 *
 * Division is the slow part. RI multiplies by stored reciprocals. NDI is 2 a / (a + b) - 1, so a / (a + b)
 * has the same r, and two samples share one division: 1 / s = t / (s t). */
#include "numeric/pair-kernel.h"

#include <math.h>
#include <string.h>

#define LANES 4
typedef double Lanes __attribute__ ((vector_size (LANES * sizeof (double)), aligned (8), may_alias));
typedef float FloatLanes __attribute__ ((vector_size (LANES * sizeof (float)), aligned (4), may_alias));
#define HALVES (VT_STRIP / LANES)

/* Inlined with constant arguments, so that each index and use gets a loop with no branch. */
#define SPECIALISED static inline __attribute__ ((always_inline))

static void
pack_strip (VtPairKernel *kernel, const VtMatrix *x, gsize strip)
{
  for (gsize j = strip * VT_STRIP; j < (strip + 1) * VT_STRIP; j++) {
    double *band = kernel->by_band + j * kernel->padded, low = INFINITY, high = -INFINITY;
    gboolean usable = j < x->cols;
    for (gsize i = 0; usable && i < kernel->padded; i++) {
      band[i] = vt_matrix_row (x, i < x->rows ? i : 0)[j];
      usable = isfinite (band[i]);
      low = MIN (low, band[i]);
      high = MAX (high, band[i]);
    }
    kernel->sizes[j] = MAX (-low, high);
    usable = usable && high - low > VT_PAIR_ROUNDING * kernel->sizes[j];
    double *lane = kernel->by_strip + strip * kernel->padded * VT_STRIP + j % VT_STRIP;
    for (gsize i = 0; i < kernel->padded; i++) {
      band[i] = usable ? band[i] : NAN;
      lane[i * VT_STRIP] = kernel->index == VT_INDEX_RI ? 1 / band[i] : band[i];
    }
  }
}

VtPairKernel *
vt_pair_kernel_new (const VtMatrix *x, VtIndex index)
{
  gsize padded = x->rows + x->rows % 2, strips = (x->cols + VT_STRIP - 1) / VT_STRIP;
  VtPairKernel *kernel = g_new (VtPairKernel, 1);
  *kernel = (VtPairKernel){ index, x->rows, padded, x->cols, strips };
  kernel->by_band = g_malloc_n (strips * padded, VT_STRIP * sizeof (double));
  kernel->by_strip = g_aligned_alloc (strips * padded, VT_STRIP * sizeof (double), 64);
  kernel->sizes = g_malloc_n (strips, VT_STRIP * sizeof (double));
  for (gsize strip = 0; strip < strips; strip++)
    pack_strip (kernel, x, strip);
  return kernel;
}

void
vt_pair_kernel_free (VtPairKernel *kernel)
{
  if (!kernel)
    return;
  g_free (kernel->by_band);
  g_aligned_free (kernel->by_strip);
  g_free (kernel->sizes);
  g_free (kernel);
}

/* Gives `weights`, and with a `target` multiplies them by the squared product; else fills `values`. */
SPECIALISED void
scan (const VtPairKernel *kernel, VtIndex index, gsize first, gsize strip, gboolean correlate,
      const double *target, float *values, gsize stride, double *weights)
{
  const double *a = kernel->by_band + first * kernel->padded;
  const Lanes *b = (const Lanes *) kernel->by_strip + strip * kernel->padded * HALVES;
  Lanes origin[HALVES], sum[HALVES] = { 0 }, squares[HALVES] = { 0 }, product[HALVES] = { 0 };
  for (gsize h = 0; h < HALVES; h++) {
    if (index == VT_INDEX_DI)
      origin[h] = a[0] - b[h];
    else if (index == VT_INDEX_RI)
      origin[h] = a[0] * b[h];
    else
      origin[h] = a[0] / (a[0] + b[h]);
  }

  for (gsize i = 0; i < kernel->padded; i += 2) {
#pragma GCC unroll 2
    for (gsize h = 0; h < HALVES; h++) {
      Lanes u = b[i * HALVES + h], v = b[(i + 1) * HALVES + h];
      if (index == VT_INDEX_DI) {
        u = a[i] - u - origin[h];
        v = a[i + 1] - v - origin[h];
      } else if (index == VT_INDEX_RI) {
        u = a[i] * u - origin[h];
        v = a[i + 1] * v - origin[h];
      } else {
        Lanes s = a[i] + u, t = a[i + 1] + v, inverse = 1 / (s * t);
        u = a[i] * t * inverse - origin[h];
        v = a[i + 1] * s * inverse - origin[h];
      }
      sum[h] += u + v;
      squares[h] = squares[h] + u * u + v * v;
      if (correlate) {
        product[h] = product[h] + u * target[i] + v * target[i + 1];
      } else {
        *(FloatLanes *) (values + i * stride + h * LANES) = __builtin_convertvector(u, FloatLanes);
        *(FloatLanes *) (values + (i + 1) * stride + h * LANES) = __builtin_convertvector(v, FloatLanes);
      }
    }
  }

  double n = (double) kernel->n;
  for (gsize h = 0; h < HALVES; h++) {
    Lanes spread = squares[h] - sum[h] * sum[h] * (1 / n);
    Lanes size = origin[h];
    if (index == VT_INDEX_DI)
      size = kernel->sizes[first] + ((const Lanes *) kernel->sizes)[strip * HALVES + h];
    Lanes least = n * VT_PAIR_ROUNDING * VT_PAIR_ROUNDING * size * size;
    Lanes weight = correlate ? product[h] * product[h] / spread : 1 / spread;
    /* A huge NDI comes from a denominator that is zero but for rounding. */
    double most = index == VT_INDEX_NDI ? 1 / (VT_PAIR_ROUNDING * VT_PAIR_ROUNDING) : INFINITY;
    for (gsize k = 0; k < LANES; k++)
      weights[h * LANES + k] = spread[k] > least[k] && spread[k] < most ? weight[k] : NAN;
  }
}

SPECIALISED void
scan_any (const VtPairKernel *kernel, gsize a, gsize strip, gboolean correlate, const double *target,
          float *values, gsize stride, double *weights)
{
  if (kernel->index == VT_INDEX_DI)
    scan (kernel, VT_INDEX_DI, a, strip, correlate, target, values, stride, weights);
  else if (kernel->index == VT_INDEX_RI)
    scan (kernel, VT_INDEX_RI, a, strip, correlate, target, values, stride, weights);
  else
    scan (kernel, VT_INDEX_NDI, a, strip, correlate, target, values, stride, weights);
}

VT_VECTORISED void
vt_pair_kernel_correlate (const VtPairKernel *kernel, gsize a, gsize strip, const double *target,
                          double r2[VT_STRIP])
{
  double share[VT_STRIP];
  scan_any (kernel, a, strip, TRUE, target, NULL, 0, share);
  for (gsize k = 0; k < VT_STRIP; k++)
    r2[k] += share[k];
}

VT_VECTORISED void
vt_pair_kernel_expand (const VtPairKernel *kernel, gsize a, gsize strip, float *values, gsize stride,
                       double weights[VT_STRIP])
{
  scan_any (kernel, a, strip, FALSE, NULL, values, stride, weights);
}
