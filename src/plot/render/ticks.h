/* Where an axis has its ticks, and what they say. A span is in the scale's own measure: the decimal
 * logarithm of the values if the scale is logarithmic. */
#pragma once

#include <math.h>

#include "plot/figure.h"

#define VT_MAX_TICKS 48
#define VT_TICK_CHARS 22

typedef struct {
  double low, high;
} VtLimits;

typedef struct {
  gsize n;
  double at[VT_MAX_TICKS];
  char labels[VT_MAX_TICKS][4 * VT_TICK_CHARS + 1];
} VtTicks;

/* A finite span with room between its ends, whatever was given. */
VtLimits vt_limits_make_safe (VtLimits span);

/* The least of 1, 2 and 5 times a power of ten that reaches `least`. */
double vt_round_step (double least);

/* At most about `most` ticks within a safe span. */
void vt_ticks_choose (VtTicks *ticks, const VtScale *scale, VtLimits span, double most);

/* NaN where a logarithmic scale has no place for the value. */
static inline double
vt_scale_measure (const VtScale *scale, double value)
{
  return !scale->log ? value : value > 0 ? log10 (value) : NAN;
}

static inline double
vt_scale_value (const VtScale *scale, double measure)
{
  return scale->log ? pow (10, measure) : measure;
}
