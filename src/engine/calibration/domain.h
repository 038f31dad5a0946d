/* What a chain was trained on, for telling whether a new sample is like it. Immutable. */
#pragma once

#include "engine/calibration/calibration.h"
#include "numeric/pca.h"

/* The rows of an envelope. */
enum {
  VT_ENVELOPE_LOW,
  VT_ENVELOPE_MEAN,
  VT_ENVELOPE_HIGH,
  VT_ENVELOPE_ROWS,
};

struct VtDomain {
  VtMatrix
      *envelope; /* of the training data as loaded, a column per band; NaN where any of them was missing */
  gsize first_band, last_band; /* nothing outside these reaches the model */

  GPtrArray *steps; /* the first of the chain's: all, or those before one that turns bands into scores */
  VtArrays *step_states;
  VtMatrix *weights; /* 1 x values after those steps, which multiply them; 0 leaves one out */
  VtPca *pca;
  double t2_limit, q_limit;
  double scans; /* per training sample, on average */
};

/* `training` is as loaded, and `groups` as in VtTraining. */
VtDomain *vt_domain_learn (const VtChain *chain, const VtSpectra *training, const guint *groups, VtRun *run,
                           GError **error);
void vt_domain_free (VtDomain *domain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtDomain, vt_domain_free)

/* A row per sample: its T² and its Q, each as a multiple of its limit. */
VtMatrix *vt_domain_distances (const VtDomain *domain, const VtSpectra *spectra, VtRun *run, GError **error);

/* Whether any of the marked bands has a say in what the steps give. `like` lends its axis and times. */
gboolean vt_domain_uses (const VtDomain *domain, const VtSpectra *like, const guint8 *marked, VtRun *run);

/* The value that 99 % of others like these stay under. They must not be negative, and get sorted. */
double vt_upper_limit (double *values, gsize count);

VtArrays *vt_domain_to_arrays (const VtDomain *domain);
VtDomain *vt_domain_from_arrays (const VtArrays *arrays, const VtChain *chain, gsize bands, GError **error);
