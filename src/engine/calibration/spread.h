/* How wide one sample's interval is beside the others. Errors tend to grow with the value and away from the
 * centre of the training samples, so the absolute out-of-fold errors are fitted on those two and a constant.
 * The conformal rank is then taken of error over fit, which keeps the coverage
 * however poor that fit is. */
#pragma once

#include "base/matrix.h"

/* The columns of a matrix of terms. None is negative. */
enum {
  VT_SPREAD_CONSTANT, /* 1 */
  VT_SPREAD_HEIGHT,   /* of the prediction above the lowest training value, on the scale of the errors */
  VT_SPREAD_DISTANCE, /* VT_DISTANCE_CENTRE of subspace.h */
  VT_SPREAD_TERMS,
};

/* 1 x terms: non-negative weights under which the training samples' mean spread is 1. `terms` has a row per
 * absolute error in `sizes`. NULL if one width has to serve all. */
VtMatrix *vt_spread_fit (const VtMatrix *terms, const double *sizes);

/* 1 if `weights` is NULL. */
double vt_spread_of (const VtMatrix *weights, const double *terms);
