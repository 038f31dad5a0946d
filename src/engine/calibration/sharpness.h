/* Class probabilities from scores that are none, by temperature scaling: softmax (sharpness * scores). */
#pragma once

#include "base/matrix.h"

/* The sharpness under which the true classes are likeliest. `scores` are out of fold, with a row per sample,
 * and `truth` has each sample's column. */
double vt_sharpness_fit (const VtMatrix *scores, const guint *truth);

/* Turns one sample's scores into probabilities. */
void vt_sharpness_apply (double sharpness, double *scores, gsize count);
