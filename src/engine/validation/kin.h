/* Samples that are one material under different IDs, such as three files of one coal. */
#pragma once

#include "base/run.h"
#include "data/spectra.h"

typedef struct {
  const VtDataset *dataset;
  const guint *samples;     /* into the dataset's, one per row of `spectra` */
  const VtSpectra *spectra; /* as loaded */
  const double *target;     /* per sample, its number or class; may be NULL */
  gboolean of_classes;
} VtKinInput;

/* Groupings, as in numeric/groups.h. Each holds the one before. */
typedef struct {
  guint *copies;   /* the same predictors */
  guint *known;    /* or the same ID, on another instrument */
  guint *by_id;    /* or IDs that differ only in an ending, and the same lab values or nearly */
  guint *all;      /* or the same lab values and the most alike spectra */
  GStrv materials; /* per sample: its ID, less any ending that only numbers a replicate */
} VtKin;

VtKin vt_kin_find (const VtKinInput *input, const VtRun *run);
void vt_kin_clear (VtKin *kin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (VtKin, vt_kin_clear)

/* Tells `run` what was found beyond the known. */
void vt_kin_report (const VtKin *kin, const VtSpectra *spectra, VtRun *run);
