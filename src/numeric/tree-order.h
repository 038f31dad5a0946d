/* Putting the rows of a tree's node in the order of one input. */
#pragma once

#include "numeric/tree.h"

typedef struct {
  guint *order; /* after a sort, positions in its `rows`, from the lowest value to the highest */
  /* private */
  const gint32 *ranks;
  gsize n, words;
  gint32 *keys;
  guint64 *present; /* a bit per rank */
  guint *before;    /* per word, the bits set in those before it */
} VtRowSorter;

/* Borrows `ranks`, those of vt_tree_rank_inputs() for `n` samples. */
VtRowSorter vt_row_sorter_make (const gint32 *ranks, gsize n);
void vt_row_sorter_clear (VtRowSorter *sorter);

/* `rows` are distinct. The ranks of `next_input` are prefetched for the next call. */
void vt_row_sorter_sort (const VtRowSorter *sorter, const guint *rows, gsize count, gsize input,
                         gsize next_input);
