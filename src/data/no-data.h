/* Numbers such as -999 that stand for no measurement. */
#pragma once

#include "base/run.h"
#include "data/dataset.h"

/* The same scans and columns with every such code missing, and a warning if there was any. */
VtDataset *vt_dataset_without_codes (const VtDataset *dataset, VtRun *run);
