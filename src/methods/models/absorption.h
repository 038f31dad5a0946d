/* Absorption features of spectra, for the model and for whoever shows them. */
#pragma once

#include "base/table.h"
#include "methods/spec.h"
#include "numeric/trough.h"

extern const VtMethod vt_model_absorption;

typedef struct {
  gsize first, count; /* the bands of the range */
  gboolean by_area;   /* else the feature is the depth */
  VtTrough mean;      /* of the mean spectrum */
  VtTrough *troughs;  /* per sample */
  double *values;     /* per sample, the feature */
} VtAbsorption;

/* Measures single spectra as a spec of the model says. With no range, it takes the mean spectrum's deepest
 * trough. */
VtAbsorption *vt_absorption_measure (const VtSpec *spec, const VtSpectra *spectra, VtRun *run,
                                     GError **error);
void vt_absorption_free (VtAbsorption *absorption);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtAbsorption, vt_absorption_free)

/* A copy of `spec` that finds its range in the training rows or, given an absorption, the one fixed to its
 * range and marked as picked by eye. */
VtSpec *vt_absorption_spec (const VtSpec *spec, const VtAxis *axis, const VtAbsorption *absorption);

/* A row per sample, with its ID first, in the axis's own unit. */
VtTable *vt_absorption_table (const VtAbsorption *absorption, const VtSpectra *spectra);

/* The mean of each band's values that are not missing, as one row. */
VtMatrix *vt_mean_spectrum (const VtMatrix *x);
