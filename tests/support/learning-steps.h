/* Steps that are in no registry, for testing what a step may learn from. */
#pragma once

#include "methods/spec.h"

/* Keeps the eight bands that correlate best with the target. Among many bands of noise it finds some that
 * follow any target, so a leak of held-out values shows at once. */
extern const VtMethod vt_test_step_best_bands;

/* Divides each band by the pooled SD of the training samples' replicates, which it keeps as "sd". */
extern const VtMethod vt_test_step_noise_weights;
