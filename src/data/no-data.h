/* Numbers such as -999 that stand for no measurement. */
#pragma once

#include "base/run.h"
#include "data/dataset.h"

/* Whether it is written like a code. It is one only where it also stands apart from the other values. */
gboolean vt_looks_like_code (double value);

/* For a draft whose values are still its own: makes the codes in its bands missing, with a notice about
 * `source`. Each scan is judged by itself, so that a prediction never depends on its batch. */
void vt_dataset_blank_band_codes (VtDataset *draft, const char *source);

/* For a draft: withholds the codes in its columns of lab values. */
void vt_dataset_withhold_codes (VtDataset *draft);

/* Adds a notice to the draft `report` if the columns of `dataset` have codes, withheld or not. */
void vt_dataset_review_codes (const VtDataset *dataset, VtDataset *report);

/* The same scans and columns with every such code missing, and a warning if there was any. */
VtDataset *vt_dataset_without_codes (const VtDataset *dataset, VtRun *run);
