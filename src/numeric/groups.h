/* Groupings of `n` samples: a number below n for each, equal for those that belong together. */
#pragma once

#include "base/base.h"

guint *vt_groups_alone (gsize n); /* each sample by itself */

/* The finest grouping that keeps together whatever `a` or `b` does. Their numbers are below `bound`. It
 * numbers each group by its first sample. */
guint *vt_groups_merge (gsize n, const guint *a, const guint *b, gsize bound);

/* The groups that arise when each sample joins the one that `links` names. */
guint *vt_groups_follow (gsize n, const guint *links);

/* The groups of some of `n` samples, renumbered below `count`. */
guint *vt_groups_pick (const guint *groups, gsize n, const guint *rows, gsize count);

/* The rows of each group, side by side. */
typedef struct {
  gsize count;
  guint *rows;
  guint *start; /* count + 1 places in `rows` */
} VtGroupRows;

VtGroupRows *vt_group_rows_new (gsize n, const guint *groups);
void vt_group_rows_free (VtGroupRows *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtGroupRows, vt_group_rows_free)
