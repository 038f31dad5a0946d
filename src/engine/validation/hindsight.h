/* Exclusions made after seeing residuals take the worst misses out of the held-out figures. */
#pragma once

#include "engine/study.h"

/* The result's recipe validated again for its target, with those exclusions taken back. NULL without an error
 * if there are none that bear on it. `known`, an array of VtResult that starts empty, keeps what was computed
 * for the recipe's other targets, and owns the result. Blocks. */
const VtResult *vt_result_without_hindsight (const VtResult *result, const VtDataset *dataset,
                                             GPtrArray *known, VtRun *run, GError **error);

/* `edited` is the study's dataset with further exclusions. Gives it with those marked, if the study has
 * results. */
VtDataset *vt_study_mark_hindsight (const VtStudy *study, const VtDataset *edited);
