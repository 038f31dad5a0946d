/* The lab sheets that a dataset remembers among its extras, newest first. */
#pragma once

#include "data/dataset.h"

/* The sheet takes the place of an earlier state of the same file. It need not match any sample. */
void vt_sheet_remember (VtDataset *draft, const VtDataset *sheet);

gsize vt_sheets_count (const VtDataset *dataset);
VtDataset *vt_sheet_recall_at (const VtDataset *dataset, gsize index); /* NULL if it is damaged */
VtDataset *vt_sheet_recall (const VtDataset *dataset);                 /* the newest, or NULL */
