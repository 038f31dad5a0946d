/* The header of a table with a sample per row: the names of its columns, and which of them are bands. */
#include <math.h>

#include "formats/table/band-order.h"
#include "formats/table/cells.h"
#include "formats/table/headings.h"
#include "formats/table/row-table.h"
#include "formats/table/wide-table.h"

/* R quotes its row names and leaves out their heading, so that every row is one longer than the header. */
static gboolean
has_row_names (const VtGrid *grid, const VtShape *shape)
{
  if (grid->workbook || shape->first >= grid->head->len)
    return FALSE;
  gboolean quoted = grid->text[g_array_index (grid->rows, VtGridRow, shape->first).start] == '"';
  if (!quoted || vt_heading_rank (vt_head_cell (grid, shape->top, 0)) != VT_HEADING_OTHER)
    return FALSE;
  for (gsize r = shape->first; r < grid->head->len; r++)
    if (vt_cells_extent (vt_head_row (grid, r)) != vt_head_width (grid, shape->top) + 1)
      return FALSE;
  return TRUE;
}

static void
read_names (VtRowTable *table)
{
  const VtGrid *grid = table->grid;
  const VtShape *shape = table->shape;
  gsize shift = has_row_names (grid, shape) ? 1 : 0;
  table->width = vt_head_width (grid, shape->top) + shift;
  /* A workbook's header ends at its last name, though columns without one may follow. */
  if (grid->workbook)
    for (gsize r = shape->first; r < grid->head->len; r++)
      table->width = MAX (table->width, vt_cells_extent (vt_head_row (grid, r)));

  table->names = g_new0 (const char *, table->width + 1);
  table->reasons = VT_NO_COLUMN;
  for (gsize j = 0; j < table->width; j++) {
    table->names[j] = j < shift ? "" : vt_head_cell (grid, shape->top, j - shift);
    if (g_str_equal (table->names[j], VT_EXCLUDED_HEADING))
      table->reasons = j;
  }
}

/* In a header of two tiers, a heading that spans both stands in the upper one. */
static void
borrow_upper_headings (VtRowTable *table)
{
  const VtGrid *grid = table->grid;
  if (table->shape->top == 0)
    return;
  gsize upper = table->shape->top - 1, offered = 0;
  for (gsize j = 0; j < table->width; j++)
    if (!*table->names[j] && *vt_head_cell (grid, upper, j))
      offered++;
  const char *corner = vt_head_cell (grid, upper, table->shape->axis);
  gboolean is_title = offered == 1 && vt_heading_rank (corner) == VT_HEADING_OTHER;
  if (offered == 0 || is_title)
    return;
  for (gsize j = 0; j < table->width; j++)
    if (!*table->names[j] && !vt_cell_is_number (vt_head_cell (grid, upper, j)))
      table->names[j] = vt_head_cell (grid, upper, j);
}

static gboolean
check_size (const VtRowTable *table, gsize n_bands, GError **error)
{
  gsize n_rows = table->grid->rows->len - table->shape->first;
  return vt_check_size (MIN (n_rows, VT_MAX_SCANS), table->width - n_bands, error) &&
         vt_check_size (n_rows, n_bands, error);
}

static gboolean
map_bands (VtRowTable *table, GError **error)
{
  VtUnit unit = VT_UNIT_UNKNOWN;
  gboolean prefixed = !table->file->options->inputs;
  g_autofree double *by_column =
      vt_headings_find_bands (table->names, table->width, table->shape->point, prefixed, &unit);
  g_autofree double *positions = g_new (double, table->width);
  g_autofree guint *columns = g_new (guint, table->width);
  gsize n_bands = 0;
  table->map = g_new (guint, table->width);
  for (guint j = 0; j < table->width; j++) {
    if (table->shape->layout != VT_LAYOUT_ROWS || isnan (by_column[j])) {
      table->map[j] = VT_BODY_TEXT;
      continue;
    }
    /* This stays for the bands that are cut where detectors overlap. */
    table->map[j] = VT_BODY_SKIP;
    columns[n_bands] = j;
    positions[n_bands++] = by_column[j];
  }
  if (!check_size (table, n_bands, error))
    return FALSE;

  g_autoptr (GArray) order = vt_bands_order (positions, n_bands, &table->joined, error);
  if (!order)
    return FALSE;
  table->axis = vt_axis_new (NULL, order->len, unit, VT_QUANTITY_UNKNOWN);
  for (guint i = 0; i < order->len; i++) {
    guint band = g_array_index (order, guint, i);
    table->axis->x[i] = positions[band];
    table->map[columns[band]] = i;
  }
  return TRUE;
}

gboolean
vt_row_table_read_header (VtRowTable *table, GError **error)
{
  read_names (table);
  borrow_upper_headings (table);
  return map_bands (table, error);
}
