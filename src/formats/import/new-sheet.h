/* A lab sheet that arrives with an import, and may turn out to match nothing. */
#pragma once

#include "data/dataset.h"
#include "formats/import/import-options.h"

typedef enum {
  VT_SHEET_NAMED,         /* by the user, so it must match some sample */
  VT_SHEET_AMONG_SPECTRA, /* if it matches none, it is kept with a warning, for a later ID rule to match */
} VtSheetOrigin;

/* A sealed copy of `dataset` with the values of `table`. */
VtDataset *vt_import_join_sheet (const VtDataset *dataset, const VtDataset *table, VtSheetOrigin origin,
                                 const VtImportOptions *options, GError **error);
