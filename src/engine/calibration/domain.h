/* What a predictor was trained on, for telling whether a new sample is like it. Immutable. */
#pragma once

#include "engine/calibration/calibration.h"
#include "engine/calibration/subspace.h"

/* The rows of an envelope. */
enum {
  VT_ENVELOPE_LOW,
  VT_ENVELOPE_MEAN,
  VT_ENVELOPE_HIGH,
  VT_ENVELOPE_ROWS,
};

struct VtDomain {
  /* Of the training data as loaded, a column per band; NaN where any of them was missing. */
  VtMatrix *envelope;
  gsize first_band, last_band; /* nothing outside these reaches a model */
  double scans;                /* per training sample, on average */
  GPtrArray *subspaces;        /* VtSubspace, one per member of the predictor */
  VtPredictor *predictor;
};

/* `training` is as loaded. */
VtDomain *vt_domain_learn (const VtPredictor *predictor, const VtTraining *training, VtRun *run,
                           GError **error);
void vt_domain_free (VtDomain *domain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtDomain, vt_domain_free)

/* A row per sample: its T² and its Q, each as a multiple of its limit. Each chain of an average has as much
 * say in these as in the value. */
VtMatrix *vt_domain_distances (const VtDomain *domain, const VtSpectra *spectra, VtRun *run, GError **error);

/* Whether any of the marked bands has a say in what the steps give. `like` lends its axis and times. */
gboolean vt_domain_uses (const VtDomain *domain, const VtSpectra *like, const guint8 *marked, VtRun *run);

VtArrays *vt_domain_to_arrays (const VtDomain *domain);
VtDomain *vt_domain_from_arrays (const VtArrays *arrays, const VtPredictor *predictor, gsize bands,
                                 GError **error);
