/* Recipe files: a list of runs that share steps, targets and splits, such as a paper's comparison.
 * A comparison is the file's JSON as named arrays; docs/recipes.md gives the form. */
#pragma once

#include "engine/study.h"

typedef struct {
  const char *id, *title, *summary; /* the last two are marked with N_() */
} VtPaper;

const VtPaper *vt_papers (void); /* ends with an empty entry */

/* The paper with this id, or else the file at this path. Every run in it has been checked. */
VtArrays *vt_comparison_open (const char *id_or_path, GError **error);
gboolean vt_comparison_save (const VtArrays *comparison, const char *path, GError **error);

/* What Train would run in this study. */
VtArrays *vt_comparison_from_study (const VtStudy *study, const char *name);

/* A copy for this study's data: with its seed and, unless the data have all of the comparison's own
 * targets, its targets. */
VtArrays *vt_comparison_adapt (const VtArrays *comparison, const VtStudy *study);

/* Fails, saying what the data lack, if the comparison cannot apply to them. Quick. */
gboolean vt_comparison_fits (const VtArrays *comparison, const VtDataset *dataset, GError **error);

/* An array of VtRecipe: the baseline and each run under each split, the slow ones last. With `main_only`,
 * just the first run under the first split: one recipe, or one per target if their steps differ. */
GPtrArray *vt_comparison_recipes (const VtArrays *comparison, gboolean main_only, GError **error);
