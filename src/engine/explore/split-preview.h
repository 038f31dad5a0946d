/* Who trains and who is held out, before anything is trained. A `round` is one fold of one repeat, counted
 * from 0 through them all. */
#pragma once

#include "base/table.h"
#include "engine/validation/cohort.h"

/* The partition that training would use, with the samples on their first two principal components. */
typedef struct {
  VtCohort *cohort;
  VtPartition *partition;
  VtMatrix *scores;    /* 2 x n */
  double explained[2]; /* shares of the variance */
  GStrv warnings;
  VtRemedy remedy; /* of the last warning that has one */
} VtSplitPreview;

/* Blocks. */
VtSplitPreview *vt_split_preview_new (const VtDataset *dataset, const VtRecipe *recipe, VtRun *run,
                                      GError **error);
void vt_split_preview_free (VtSplitPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSplitPreview, vt_split_preview_free)

typedef enum {
  VT_SET_TRAINING,
  VT_SET_HELD_OUT,
  VT_SET_LEFT_OUT,
  VT_N_SETS,
} VtSet;

const char *vt_set_label (VtSet set); /* translated */
VtSet vt_split_preview_set (const VtSplitPreview *preview, gsize round, gsize sample);
VtTable *vt_split_preview_table (const VtSplitPreview *preview, gsize round);
