#include "data/no-data.h"

VtDataset *
vt_dataset_without_codes (const VtDataset *dataset, VtRun *run)
{
  return vt_dataset_ref (dataset);
}
