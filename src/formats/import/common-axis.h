/* The first half of a merge: choosing the quantity, the unit and the grid, and the parts that fit them. */
#pragma once

#include "data/dataset.h"

typedef struct {
  const VtDataset *data;
  double weight; /* in every vote: its number of scans, or infinite for a part that decides alone */

  VtAxis *axis;      /* in the common unit; NULL if it does not convert */
  gboolean reversed; /* by that conversion */
  char *refusal;     /* why it is left out; NULL if it is kept */
  VtRemedy remedy;
  gboolean narrows; /* it costs the others a notable part of their range */
  gsize row;        /* of its first scan in the outcome */
} VtMergePart;

typedef struct {
  VtMergePart *parts;
  gsize n;
  const VtAxis *onto; /* see VtImportOptions; may be NULL */

  VtUnit unit;
  VtQuantity quantity;
  VtAxis *axis;
  VtMatrix *values;
} VtMerge;

/* Sets the unit, the quantity and the axis, and refuses the parts that do not fit. Fails if none is left, or
 * if they share no range. */
gboolean vt_merge_choose_axis (VtMerge *merge, GError **error);

/* As in "350–2500 nm". */
char *vt_merge_dup_range (const VtAxis *axis, VtUnit unit);
