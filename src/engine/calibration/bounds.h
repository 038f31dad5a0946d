/* The values that a target can take at all: a content is never negative, nor over 100 %. */
#pragma once

#include "base/base.h"

typedef struct {
  double least, most; /* NaN where there is no bound */
} VtBounds;

/* From a target's name, its unit, which may be NULL, and the range of its training values. A bound that one
 * of those values passes is none. */
VtBounds vt_bounds_of_target (const char *name, const char *unit, double low, double high);

/* The nearest possible value. NaN stays NaN. */
double vt_bounds_cut (VtBounds bounds, double value);
