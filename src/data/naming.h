/* A dataset in a few words, for titles. */
#pragma once

#include "data/dataset.h"

/* Its title, or else the name of the one file or of the folder that its scans came from. */
char *vt_dataset_dup_name (const VtDataset *dataset);

char *vt_dataset_dup_summary (const VtDataset *dataset); /* "20 samples · 60 scans · 512 bands" */
