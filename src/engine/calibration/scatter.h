/* How far a sample's scans disagree when each is predicted by itself. */
#pragma once

#include "methods/predictor.h"

/* Per sample: the SD of its scans' predictions (of their logarithms, if the predictor's target is one), or
 * the share of its scans outside the commonest class. 0 for a single scan or a series, and infinite if a scan
 * cannot be predicted. `spectra` are as loaded. */
double *vt_scatter_of_scans (const VtPredictor *predictor, const VtSpectra *spectra, VtRun *run);
