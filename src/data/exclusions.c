#include "data/exclusions.h"

gsize
vt_dataset_count_exclusions (const VtDataset *dataset)
{
  gsize count = 0;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    const VtSample *sample = &dataset->samples[s];
    gboolean any = FALSE;
    for (gsize i = 0; i < sample->n_scans; i++)
      any = any || dataset->scans[sample->scans[i]].excluded;
    count += any;
  }
  return count;
}

VtDataset *
vt_dataset_lift_exclusions (const VtDataset *dataset)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  for (gsize i = 0; i < draft->n_scans; i++)
    g_clear_pointer (&draft->scans[i].excluded, g_free);
  return vt_dataset_seal (draft);
}
