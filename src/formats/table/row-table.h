/* What the files that read a table with a sample per row share. */
#pragma once

#include "data/listing.h"
#include "formats/table/body.h"
#include "formats/table/table-file.h"

#define VT_NO_COLUMN G_MAXSIZE

typedef struct {
  VtTableFile *file;
  const VtGrid *grid;
  const VtShape *shape;

  /* From the header. */
  gsize width;
  const char **names; /* of the columns, lent by the grid; "" for none */
  guint *map;         /* as for vt_body_read() */
  VtAxis *axis;
  gboolean joined; /* overlapping detectors were */
  gsize reasons;   /* the column that says why scans are excluded, or VT_NO_COLUMN */

  VtBody *body;
  GArray *rows;       /* of the body that are scans, as guint */
  gboolean has_units; /* the body's first row is a second tier of the header */
  VtListing skipped;

  gsize id; /* the column of sample IDs, or VT_NO_COLUMN */
} VtRowTable;

/* The steps of reading, in their order. The body is read after the first. */
gboolean vt_row_table_read_header (VtRowTable *table, GError **error);
void vt_row_table_choose_scans (VtRowTable *table);
gboolean vt_row_table_choose_id_column (VtRowTable *table, GError **error);
void vt_row_table_name_scans (const VtRowTable *table, VtDataset *draft);

/* A cell of the body; "" if it is empty, a band's, or beyond the table. */
const char *vt_row_table_cell (const VtRowTable *table, gsize row, gsize column);

/* The number that a spreadsheet shows for a row of the body. */
gsize vt_row_table_row_number (const VtRowTable *table, gsize row);

/* A text column's cell for each scan, lent, with NULL for an empty one. Free the array. */
const char **vt_row_table_pick_cells (const VtRowTable *table, gsize column, gsize *filled);
