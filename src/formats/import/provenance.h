/* What a dataset keeps of the import that made it, beside the scans. */
#pragma once

#include "data/dataset.h"
#include "formats/import/import-options.h"

/* All of it is lent. */
typedef struct {
  const VtDataset *base; /* what was loaded already, or NULL */
  const VtImportOptions *options;
  const GArray *sources; /* VtSource */
  const VtArrays *dp;    /* what vt_dp_calibrate() gave, or NULL */
  gboolean has_tables;
} VtProvenance;

/* Sets the draft's title, note, extras and stored options, and notes the files that failed. */
void vt_provenance_record (const VtProvenance *provenance, VtDataset *draft);
