/* Pictures of the samples before any model: their scans, and who trains and who is held out. */
#pragma once

#include "base/table.h"
#include "engine/validation/cohort.h"
#include "plot/figure.h"

/* The included scans, coloured by `column` unless that is NULL. NULL if there is nothing to draw. */
VtFigure *vt_scans_figure (const VtDataset *dataset, const VtColumn *column, gboolean with_excluded,
                           VtUnit shown);

/* The partition that training would use, with the samples on their first two principal components. */
typedef struct {
  VtCohort *cohort;
  VtPartition *partition;
  VtMatrix *scores;    /* 2 x n */
  double explained[2]; /* shares of the variance */
  GStrv warnings;
} VtSplitPreview;

/* Blocks. */
VtSplitPreview *vt_split_preview_new (const VtDataset *dataset, const VtRecipe *recipe, VtRun *run,
                                      GError **error);
void vt_split_preview_free (VtSplitPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSplitPreview, vt_split_preview_free)

/* A `round` is one fold of one repeat, counted from 0 through them all. */
VtFigure *vt_split_scores_figure (const VtSplitPreview *preview, gsize round);
VtFigure *vt_split_target_figure (const VtSplitPreview *preview, gsize round); /* the first; NULL if none */
VtTable *vt_split_table (const VtSplitPreview *preview, gsize round);
