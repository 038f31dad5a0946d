/* Spans along a scale. They are in the scale's own measure: the decimal logarithm of the values if the
 * scale is logarithmic. */
#pragma once

#include <math.h>

#include "plot/figure.h"

typedef struct {
  double low, high;
} VtLimits;

/* A finite span with room between its ends, whatever was given. PLplot hangs on any other. */
VtLimits vt_limits_make_safe (VtLimits span);

/* Widens `span` to hold `more`, if that is finite. */
void vt_limits_cover (VtLimits *span, VtLimits more);

/* The least of 1, 2 and 5 times a power of ten that reaches `least`. */
double vt_round_step (double least);

/* NaN where a logarithmic scale has no place for the value. */
static inline double
vt_scale_measure (const VtScale *scale, double value)
{
  if (!scale->log)
    return value;
  return value > 0 ? log10 (value) : NAN;
}

static inline double
vt_scale_value (const VtScale *scale, double measure)
{
  return scale->log ? pow (10, measure) : measure;
}
