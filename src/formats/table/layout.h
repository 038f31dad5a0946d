/* Where in a grid the table is, and which way it runs. */
#pragma once

#include "formats/table/grid.h"

typedef struct {
  VtLayout layout;  /* never automatic */
  gsize top;        /* the header's row in the head; `first` if there is none */
  gsize first;      /* the first row of values */
  gsize axis;       /* the column of band positions, for spectra in columns */
  char point;       /* the decimal sign that the values show; 0 if they leave it open */
  const char *open; /* a cell of the head, such as 1,234, that needs it; or NULL */
} VtShape;

/* Fails with VT_ERROR_AMBIGUOUS if the options must say. */
gboolean vt_shape_find (VtShape *shape, const VtGrid *grid, const VtImportOptions *options, GError **error);

/* One past the last cell that is not empty. */
gsize vt_cells_extent (const char *const *cells);

/* A cell of the head; "" beyond the end of its row. */
const char *vt_head_cell (const VtGrid *grid, gsize row, gsize column);
