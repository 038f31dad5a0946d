/* A PCA of samples, with how far each lies from the rest. Immutable. */
#pragma once

#include "base/table.h"
#include "data/spectra.h"
#include "numeric/pca.h"

typedef struct {
  VtSpectra *spectra; /* the samples that have no missing value */
  VtPca *pca;         /* it has a component at least */
  VtMatrix *scores;
  double *t2, *q;
  double t2_limit, q_limit; /* 99 %; NaN if there is none */
} VtOutliers;

/* Of single spectra. */
VtOutliers *vt_outliers_new (const VtSpectra *spectra, gsize components, VtRun *run, GError **error);
void vt_outliers_free (VtOutliers *outliers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtOutliers, vt_outliers_free)

/* A row per sample, with its ID first: the farthest beyond a limit come first. */
VtTable *vt_outliers_table (const VtOutliers *outliers);
