/* The 95 % interval. It is cross-conformal (Vovk 2015): its half-width is the ceil (0.95 (n + 1))-th smallest
 * of the n absolute out-of-fold errors. */
#pragma once

#include "base/base.h"

/* The fewest out-of-fold errors that support it. */
#define VT_INTERVAL_MIN_SAMPLES 19

/* The half-width from n > 0 absolute errors, which get sorted; the largest if they are too few. */
double vt_interval_margin (double *sizes, gsize n);
