/* Sample IDs, replicate numbers and times from the names of files and folders.
 *
 * A pattern is the id of a ready rule, or a regular expression with the groups "sample", "replicate", "time"
 * and "unit" (of the time: s, min or h), all optional. It is tried on the file's name, and then with one
 * folder after another in front. A scan from a table is matched by the ID that the table gave it. With no
 * pattern a file's stem is its sample, and stems that recur in different folders gain the folder's name. */
#pragma once

#include "data/dataset.h"

/* The columns that hold what a pattern found, and what it was matched against in a table. */
#define VT_TIME_COLUMN "time"
#define VT_REPLICATE_COLUMN "replicate"
#define VT_ORIGINAL_ID_COLUMN "original ID"

/* The column that tells a file's several scans apart. */
#define VT_SCAN_COLUMN "scan"

typedef struct {
  const char *id, *label, *example; /* translate the last two */
  const char *regex;                /* for the absolute path without the extension */
} VtIdRule;

const VtIdRule *vt_id_rules (void); /* ends with an empty one */

/* Names a draft's scans from `first` on. With `files_only`, IDs from tables stay. */
gboolean vt_ids_assign (VtDataset *draft, gsize first, const char *pattern, gboolean files_only,
                        GError **error);

/* A sealed copy named afresh by this pattern, which it remembers. Its lab sheets are joined again. */
VtDataset *vt_dataset_rename_by (const VtDataset *dataset, const char *pattern, GError **error);

/* Whether any scan is named after its file. */
gboolean vt_dataset_has_file_ids (const VtDataset *dataset);

/* The ready rule under which the sheet matches the most scans, if that is clearly more than now; or NULL. */
const VtIdRule *vt_id_rule_suggest (const VtDataset *dataset, const VtDataset *sheet);
