#include "engine/calibration/spread.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "engine/calibration/subspace.h"
#include "numeric/linalg.h"

/* Three weights fitted on fewer errors follow chance, and the intervals then cover too little. */
#define LEAST_SAMPLES 50

/* The constant's least share of the mean width. Without it, the lowest values could get no width at all. */
#define LEAST_CONSTANT 0.1

#define SWEEPS 500

double
vt_spread_of (const VtMatrix *weights, const double *terms)
{
  if (!weights)
    return 1;
  double spread = 0;
  for (gsize k = 0; k < VT_SPREAD_TERMS; k++)
    spread += weights->data[k] * terms[k];
  return spread;
}

/* As a column. One wrong lab value must not decide the weights. */
static VtMatrix *
cap_sizes (const double *sizes, gsize n)
{
  g_autofree double *sorted = g_memdup2 (sizes, n * sizeof (double));
  double limit = vt_upper_limit (sorted, n);
  VtMatrix *capped = vt_matrix_new (n, 1);
  for (gsize i = 0; i < n; i++)
    capped->data[i] = fmin (sizes[i], limit);
  return capped;
}

/* Least squares with a lower bound on each weight, by coordinate descent on the normal equations. */
static VtMatrix *
fit_bounded (const VtMatrix *terms, const VtMatrix *sizes, const double *least)
{
  g_autoptr (VtMatrix) square = vt_product_tn (terms, terms), side = vt_product_tn (terms, sizes);
  VtMatrix *weights = vt_matrix_new_from (1, VT_SPREAD_TERMS, least);
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
    for (gsize k = 0; k < VT_SPREAD_TERMS; k++) {
      const double *row = vt_matrix_row (square, k);
      if (!(row[k] > 0))
        continue;
      double step = (side->data[k] - vt_spread_of (weights, row)) / row[k];
      weights->data[k] = fmax (least[k], weights->data[k] + step);
    }
  }
  return weights;
}

VtMatrix *
vt_spread_fit (const VtMatrix *terms, const double *sizes)
{
  gsize n = terms->rows;
  if (n < LEAST_SAMPLES)
    return NULL;
  g_autoptr (VtMatrix) capped = cap_sizes (sizes, n);
  double least[VT_SPREAD_TERMS] = { LEAST_CONSTANT * gsl_stats_mean (capped->data, 1, n) };
  g_autoptr (VtMatrix) weights = fit_bounded (terms, capped, least);
  double mean = 0;
  for (gsize i = 0; i < n; i++)
    mean += vt_spread_of (weights, vt_matrix_row (terms, i)) / (double) n;
  if (!(mean > 0 && isfinite (mean)))
    return NULL;
  for (gsize k = 0; k < VT_SPREAD_TERMS; k++)
    weights->data[k] /= mean;
  return g_steal_pointer (&weights);
}
