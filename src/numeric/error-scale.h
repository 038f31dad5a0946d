/* The usual size of prediction errors, which a few wrong values cannot inflate. */
#pragma once

#include "base/base.h"

/* A standard deviation from the median absolute error; NaN if no pair has both numbers. */
double vt_error_scale (const double *values, const double *predicted, gsize n);

/* The same for each prediction, since errors often grow with the content: that among the samples predicted
 * nearest to it, and never less than that of all. NaN where there is no prediction. Free it with g_free(). */
double *vt_error_scales (const double *values, const double *predicted, gsize n);
