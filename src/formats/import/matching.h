/* Which row of a lab sheet belongs to which sample. A sheet is a sealed dataset with no bands. */
#pragma once

#include "data/dataset.h"

typedef enum {
  VT_MATCH_NONE,
  VT_MATCH_AMBIGUOUS,
  VT_MATCH_SPELLING, /* but for letter case, separators and leading zeros */
  VT_MATCH_EXACT,    /* the sample's ID, or the name of its file; or chosen by the user */
} VtMatchKind;

typedef struct {
  VtMatchKind kind;
  const VtSample *row; /* of the sheet; NULL unless it is matched */
  gboolean by_file;    /* each of its scans has the row named after its own file */
} VtMatch;

typedef struct {
  VtDataset *dataset, *sheet;
  VtMatch *matches; /* per sample of the dataset */
} VtMatching;

VtMatching *vt_matching_new (const VtDataset *dataset, const VtDataset *sheet);
void vt_matching_free (VtMatching *matching);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtMatching, vt_matching_free)

gsize vt_matching_count (const VtMatching *matching, VtMatchKind kind);
gboolean vt_matching_finds_any (const VtMatching *matching); /* an ambiguous match counts */

/* May be NULL. */
const VtSample *vt_matching_row_of_scan (const VtMatching *matching, gsize scan);

/* The IDs, lent, of the rows that belong to no sample. */
GPtrArray *vt_matching_list_unused (const VtMatching *matching);

/* The sheet, with its IDs taken from whichever of its columns names the most samples of the dataset. */
VtDataset *vt_sheet_choose_ids (const VtDataset *sheet, const VtDataset *dataset);
