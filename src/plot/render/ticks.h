/* Where an axis has its ticks, and what they say. The margins depend on the labels, so PLplot is asked for
 * its ticks before anything is drawn. */
#pragma once

#include "plot/render/span.h"

#define VT_MAX_TICKS 48
#define VT_TICK_CHARS 22

typedef enum {
  VT_TICKS_AUTOMATIC, /* PLplot's own choice, with minor ticks */
  VT_TICKS_DECADES,   /* PLplot's logarithmic axis */
  VT_TICKS_STEPPED,   /* at multiples of `step`, where its own choice would be crowded or not whole */
  VT_TICKS_LISTED,    /* names, and logarithmic axes too short for decades: plbox() can do neither */
} VtTickKind;

typedef struct {
  VtTickKind kind;
  double step; /* 0 unless they are stepped */
  gsize n;
  double at[VT_MAX_TICKS]; /* measures, rising */
  char labels[VT_MAX_TICKS][4 * VT_TICK_CHARS + 1];
} VtTicks;

/* At most about `most` ticks within a safe span. */
void vt_ticks_choose (VtTicks *ticks, const VtScale *scale, VtLimits span, double most);
