/* Which rows of a table are scans: not a row of units, repeats of the header, notes, or sums. */
#include <string.h>

#include "formats/table/cells.h"
#include "formats/table/headings.h"
#include "formats/table/row-table.h"

typedef struct {
  gsize filled, numbers;
  gsize like_header; /* texts that repeat their column's name */
} Counts;

static Counts
count_cells (const VtRowTable *table, gsize row)
{
  const VtBodyRow *bands = &table->body->rows[row];
  Counts counts = { .filled = bands->numbers + bands->slips, .numbers = bands->numbers };
  for (gsize j = 0; j < table->width; j++) {
    const char *text = vt_row_table_cell (table, row, j);
    if (!*text)
      continue;
    counts.filled++;
    if (vt_cell_is_number (text))
      counts.numbers++;
    if (g_str_equal (text, table->names[j]))
      counts.like_header++;
  }
  return counts;
}

static const char *
first_cell (const VtRowTable *table, gsize row)
{
  return vt_row_table_cell (table, row, table->shape->axis);
}

static gboolean
repeats_header (const VtRowTable *table, gsize row, Counts counts)
{
  if (counts.like_header == 0)
    return FALSE;
  g_auto (GStrv) cells = vt_grid_dup_row (table->grid, table->shape->first + row);
  return g_strv_equal ((const char *const *) cells, vt_head_row (table->grid, table->shape->top));
}

/* A workbook's rows end at their last value, so there a lone word may be a sample that has none yet. */
static gboolean
is_note (const VtRowTable *table, gsize row, Counts counts)
{
  const char *first = first_cell (table, row);
  if (table->body->rows[row].cells == 1 && (!table->grid->workbook || strchr (first, ' ')))
    return TRUE;
  if (counts.numbers > 0)
    return FALSE;
  return g_str_has_prefix (first, "# ") || (counts.filled == 1 && strstr (first, ": "));
}

/* Where the sums and notes under the table begin. "SD" or "Max" may be a sample, unless it follows a sum. */
static gsize
find_foot (const VtRowTable *table)
{
  gsize foot = table->body->n;
  if (table->reasons != VT_NO_COLUMN)
    return foot;
  for (gsize r = table->body->n - 1; r > 0; r--) {
    const char *first = first_cell (table, r);
    gboolean last_note = r + 1 == foot && table->body->rows[r].cells == 1 && !table->grid->workbook;
    if (last_note || vt_heading_is_summary (first))
      foot = r;
    else if (!vt_heading_is_spread (first) && count_cells (table, r).filled > 0)
      break;
  }
  return foot;
}

static gboolean
starts_with_units (const VtRowTable *table, gsize foot)
{
  if (foot < 2 || count_cells (table, 0).numbers > 0)
    return FALSE;
  const char *first = first_cell (table, 0);
  if (!vt_heading_is_units (first) && !g_str_equal (first, table->names[table->shape->axis]))
    return FALSE;
  return count_cells (table, 1).numbers > 0;
}

void
vt_row_table_choose_scans (VtRowTable *table)
{
  gsize foot = find_foot (table);
  table->has_units = starts_with_units (table, foot);
  table->rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint r = table->has_units ? 1 : 0; r < table->body->n; r++) {
    Counts counts = count_cells (table, r);
    if (counts.filled == 0)
      continue;
    if (r >= foot || is_note (table, r, counts))
      vt_listing_add (&table->skipped, _ ("“%s” (row %zu)"), first_cell (table, r),
                      vt_row_table_row_number (table, r));
    else if (!repeats_header (table, r, counts))
      g_array_append_val (table->rows, r);
  }
}
