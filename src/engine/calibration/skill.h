/* Whether out-of-fold predictions beat a guess that ignores the spectra, by more than luck would. */
#pragma once

#include "base/matrix.h"

typedef enum {
  VT_SKILL_UNTESTED,
  VT_SKILL_NONE,
  VT_SKILL_SHOWN,
} VtSkill;

/* Against the mean. Both are columns. With `log_target` it has to win on both scales. */
VtSkill vt_skill_of_numbers (const VtMatrix *predicted, const VtMatrix *reference, gboolean log_target);

/* Against the commonest class. `scores` has a row per sample, and `truth` each sample's column. */
VtSkill vt_skill_of_classes (const VtMatrix *scores, const guint *truth);
