/* Samples that say the same: in their IDs, or in their lab values. Groupings are as in numeric/groups.h. */
#pragma once

#include "engine/validation/kin.h"

/* Each ID less an ending such as "_2", "-b", " (3)", ".001", "rep2" or "_m5". */
GStrv vt_spectra_dup_stems (const VtSpectra *spectra);

guint *vt_twins_by_text (const char *const *texts, gsize n);

/* The same numbers in each of `count` rows of `n`, of which at least one is not missing. */
guint *vt_twins_by_values (const double *rows, gsize count, gsize n);

/* The same values in all lab columns. A column of a few codes or classes shows nothing by itself. */
guint *vt_twins_by_lab_values (const VtKinInput *input);
