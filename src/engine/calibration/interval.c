#include "engine/calibration/interval.h"

#include <gsl/gsl_sort_double.h>

double
vt_interval_margin (double *sizes, gsize n)
{
  gsl_sort (sizes, 1, n);
  /* 19 (n + 1) / 20 rounded up, in whole numbers: 0.95 is not exact in binary. */
  gsize rank = (19 * (n + 1) + 19) / 20;
  return sizes[MIN (rank, n) - 1];
}
