/* Whether neighbouring rows are near-copies, as after drift or repeated scans of one lump. Shuffled folds
 * then test on what they trained on. */
#pragma once

#include "methods/partition.h"

typedef struct {
  gboolean matters;
  gsize reach;     /* rows, a group counting as one */
  double share;    /* of the samples whose most alike spectrum is within that reach */
  double expected; /* the share that their targets would explain */
} VtRowOrder;

VtRowOrder vt_row_order_measure (const VtSplitInput *input, const VtRun *run);

/* "Neighbouring rows are far more alike than...", with its figures and no full stop. */
char *vt_row_order_dup_reason (const VtRowOrder *order);
