/* Tables with the band positions down one column and a spectrum in each of the next. With only one
 * spectrum, the file names the sample. */
#include <math.h>
#include <string.h>

#include "data/listing.h"
#include "data/percent.h"
#include "formats/table/body.h"
#include "formats/table/cells.h"
#include "formats/table/headings.h"
#include "formats/table/table-file.h"

#define LEAST_KEPT 0.6 /* of the rows */

typedef struct {
  VtTableFile *file;
  const VtGrid *grid;
  const VtShape *shape;
  VtBody *body;
  GArray *rows, *positions; /* of the body's rows that are bands */
  GArray *places;           /* the grid's column for each of the body's values */
  GArray *columns;          /* of the body's values that are spectra */
  GArray *named_rows;       /* of the grid, that give a value for each spectrum */
  VtListing skipped;
} Table;

static void
clear_table (Table *table)
{
  g_clear_pointer (&table->body, vt_body_free);
  g_array_unref (table->rows);
  g_array_unref (table->positions);
  g_array_unref (table->places);
  g_array_unref (table->columns);
  g_array_unref (table->named_rows);
  vt_listing_clear (&table->skipped);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, clear_table)

/* Not a column of remarks, nor of pixel or row numbers before the positions. */
static gboolean
holds_values (const Table *table, const char *heading, gsize column)
{
  const VtShape *shape = table->shape;
  if (column < shape->axis &&
      (!*heading || vt_heading_rank (heading) || vt_heading_is_axis (heading, &(VtUnit){ 0 })))
    return FALSE;
  gboolean words = FALSE;
  for (gsize r = shape->first; r < table->grid->head->len; r++) {
    const char *text = vt_head_cell (table->grid, r, column);
    if (vt_cell_is_number (text))
      return TRUE;
    words = words || !vt_cell_is_missing (text);
  }
  return !words;
}

static gboolean
read_body (Table *table, VtRun *run, GError **error)
{
  const VtShape *shape = table->shape;
  const GPtrArray *head = table->grid->head;
  gsize width = vt_cells_extent (head->pdata[shape->first > shape->top + 1 ? shape->first : shape->top]);
  /* With no header to go by, the first rows may lack their last values. */
  for (gsize r = shape->first; r < head->len && (shape->top + 1 != shape->first || table->grid->workbook);
       r++)
    if (vt_cell_is_number (vt_head_cell (table->grid, r, shape->axis)) &&
        vt_cells_extent (head->pdata[r]) <= g_strv_length (head->pdata[shape->first]))
      width = MAX (width, vt_cells_extent (head->pdata[r]));
  /* Two headings may be set apart by several tabs. */
  if (!table->grid->workbook && g_strv_length (head->pdata[shape->first]) == 2 && shape->axis == 0 &&
      !*vt_head_cell (table->grid, shape->top, 1))
    width = 2;
  width = MAX (width, shape->axis + 1);
  g_autofree guint *map = g_new (guint, width);
  for (guint j = 0; j < width; j++) {
    const char *heading = shape->top < shape->first ? vt_head_cell (table->grid, shape->top, j) : "";
    map[j] = j == shape->axis                   ? VT_BODY_TEXT
             : holds_values (table, heading, j) ? table->places->len
                                                : VT_BODY_SKIP;
    if (map[j] < VT_BODY_SKIP)
      g_array_append_val (table->places, j);
  }
  return vt_check_size (table->places->len, MIN (table->grid->rows->len - shape->first, VT_MAX_BANDS),
                        error) &&
         (table->body = vt_body_read (table->grid, shape, map, width, table->places->len, run, error));
}

static void
choose_rows (Table *table)
{
  char **texts = table->body->texts[table->shape->axis];
  VtSigns signs = { 0 };
  for (gsize r = 0; r < table->body->n; r++)
    vt_signs_add (&signs, texts[r] ? texts[r] : "");
  char point = vt_signs_choose (&signs, table->shape->point ? table->shape->point : '.');
  for (guint r = (guint) table->shape->top + 1; r < table->shape->first; r++)
    g_array_append_val (table->named_rows, r);
  for (guint r = 0; r < table->body->n; r++) {
    double position;
    if (texts[r] && vt_cell_number (texts[r], point, &position)) {
      g_array_append_val (table->rows, r);
      g_array_append_val (table->positions, position);
    } else if (table->body->rows[r].numbers > 0) {
      vt_listing_add (&table->skipped, _ ("“%s” (row %zu)"), texts[r] ? texts[r] : "",
                      vt_grid_row_number (table->grid, table->shape->first + r));
    }
  }
}

/* `row` is in the head. */
static const char *
cell_of (const Table *table, gsize row, guint value)
{
  return row < table->shape->first
             ? vt_head_cell (table->grid, row, g_array_index (table->places, guint, value))
             : "";
}

/* Leaves out empty columns, and the positions where they are repeated beside each spectrum. */
static gboolean
choose_columns (Table *table, GError **error)
{
  gboolean any = FALSE;
  for (guint j = 0; j < table->body->values->cols; j++) {
    gsize filled = 0, repeated = 0;
    for (guint i = 0; i < table->rows->len; i++) {
      double value = vt_matrix_row (table->body->values, g_array_index (table->rows, guint, i))[j];
      filled += !isnan (value);
      repeated += value == g_array_index (table->positions, double, i);
    }
    const char *name = cell_of (table, table->shape->top, j);
    gboolean axis = j > 0 && repeated == table->rows->len;
    if (j > 0 && !axis && *name &&
        g_str_equal (name, vt_head_cell (table->grid, table->shape->top, table->shape->axis)))
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("Each spectrum has its own column “%s”, and they differ. Save each spectrum to a "
                         "file of its own"),
                      name);
    if (!axis && (filled > 0 || *name))
      g_array_append_val (table->columns, j);
    any = any || filled > 0;
  }
  return (any && table->columns->len > 0) ||
         vt_fail (error, VT_ERROR_DATA, _ ("There are no numbers beside the band positions"));
}

/* What this row says of every spectrum alike; "" if they differ. */
static const char *
shared_cell (const Table *table, gsize row)
{
  const char *first = cell_of (table, row, g_array_index (table->columns, guint, 0));
  for (guint i = 1; i < table->columns->len; i++)
    if (!g_str_equal (first, cell_of (table, row, g_array_index (table->columns, guint, i))))
      return "";
  return first;
}

/* The two rows above the values may name the unit and the quantity. */
static void
read_headings (Table *table, VtAxis *axis, VtMatrix *values)
{
  const VtShape *shape = table->shape;
  gboolean percent = FALSE;
  for (gsize r = shape->top; r < shape->first; r++) {
    if (r + 2 < shape->first && values->rows == 1)
      continue;
    vt_heading_is_axis (vt_head_cell (table->grid, r, shape->axis), &axis->unit);
    VtQuantity named = vt_heading_quantity (shared_cell (table, r));
    axis->quantity = named ? named : axis->quantity;
    percent = percent || vt_heading_says_percent (shared_cell (table, r));
  }
  gboolean signs = vt_body_has_percent (table->body);
  for (gsize j = 0; percent && !signs && j < values->rows * values->cols; j++)
    values->data[j] = vt_percent_to_fraction (values->data[j]);
  table->file->scaled = percent || signs;
}

static void
keep_preamble (const Table *table, VtScan *scan)
{
  scan->header = vt_arrays_new ();
  for (gsize r = 0; r < table->shape->first; r++) {
    g_autofree char *key = g_strdup_printf (_ ("Row %zu"), vt_grid_row_number (table->grid, r));
    g_autofree char *text = g_strjoinv (" ", table->grid->head->pdata[r]);
    vt_arrays_set_text (scan->header, key, g_strstrip (text));
  }
}

/* Where each is headed "Abs" or the like, the names stand above that, or above the spectrum's own positions.
 */
static const char *
name_of (const Table *table, guint value)
{
  gsize top = table->shape->top, column = g_array_index (table->places, guint, value);
  if (!vt_heading_quantity (shared_cell (table, top)) && !vt_heading_says_percent (shared_cell (table, top)))
    return cell_of (table, top, value);
  if (top == 0)
    return "";
  gboolean paired =
      column > 0 && vt_heading_is_axis (vt_head_cell (table->grid, top, column - 1), &(VtUnit){ 0 });
  const char *own = vt_head_cell (table->grid, top - 1, column);
  return *own || !paired ? own : vt_head_cell (table->grid, top - 1, column - 1);
}

static gboolean
name_scans (const Table *table, VtDataset *draft, GError **error)
{
  for (guint i = 0; i < draft->n_scans; i++) {
    const char *name = name_of (table, g_array_index (table->columns, guint, i));
    draft->scans[i].sample = *name ? g_strdup (name) : vt_table_file_dup_id (table->file, i + 1);
  }

  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const char **cells = g_new (const char *, draft->n_scans);
  for (guint r = 0; r < table->named_rows->len; r++) {
    guint row = g_array_index (table->named_rows, guint, r);
    const char *name = vt_head_cell (table->grid, row, table->shape->axis);
    if (vt_heading_is_units (name) || vt_heading_is_axis (name, &(VtUnit){ 0 }))
      continue;
    for (guint i = 0; i < draft->n_scans; i++)
      cells[i] = cell_of (table, row, g_array_index (table->columns, guint, i));
    if (!vt_cells_to_column (draft, table->file->path, vt_name_make_unique (taken, name), cells,
                             table->shape->point, error))
      return FALSE;
  }
  return TRUE;
}

/* Detectors overlap by little. Where much would be lost, the positions are those of one sample after another.
 */
static GArray *
order_bands (const Table *table, gboolean *joined, GError **error)
{
  const double *positions = (const double *) table->positions->data;
  gsize count = table->positions->len, kept = vt_count_distinct (positions, count);
  g_autoptr (GArray) order = NULL;
  if (kept > LEAST_KEPT * count) {
    if (!vt_check_size (table->columns->len, count, error) ||
        !(order = vt_bands_order (positions, count, joined, error)))
      return NULL;
    kept = order->len;
  }
  if (kept > LEAST_KEPT * count)
    return g_steal_pointer (&order);
  vt_fail (error, VT_ERROR_DATA,
           _ ("The band positions come more than once, as in a long table with a row per sample and band. "
              "Pivot it to a row or a column per spectrum"));
  return NULL;
}

VtDataset *
vt_table_file_read_columns (VtTableFile *file, const VtGrid *grid, const VtShape *shape, VtRun *run,
                            GError **error)
{
  g_auto (Table) table = {
    .file = file,
    .grid = grid,
    .shape = shape,
    .rows = g_array_new (FALSE, FALSE, sizeof (guint)),
    .positions = g_array_new (FALSE, FALSE, sizeof (double)),
    .places = g_array_new (FALSE, FALSE, sizeof (guint)),
    .columns = g_array_new (FALSE, FALSE, sizeof (guint)),
    .named_rows = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  if (!read_body (&table, run, error))
    return NULL;
  choose_rows (&table);
  gboolean joined;
  g_autoptr (GArray) order = choose_columns (&table, error) ? order_bands (&table, &joined, error) : NULL;
  if (!order)
    return NULL;

  g_autoptr (VtAxis) axis = vt_axis_new (NULL, order->len, VT_UNIT_UNKNOWN, VT_QUANTITY_UNKNOWN);
  g_autoptr (VtMatrix) values = vt_matrix_new (table.columns->len, order->len);
  for (guint j = 0; j < order->len; j++) {
    guint band = g_array_index (order, guint, j);
    const double *row = vt_matrix_row (table.body->values, g_array_index (table.rows, guint, band));
    axis->x[j] = g_array_index (table.positions, double, band);
    for (guint i = 0; i < values->rows; i++)
      vt_matrix_row (values, i)[j] = row[g_array_index (table.columns, guint, i)];
  }
  read_headings (&table, axis, values);

  g_autoptr (VtDataset) draft = vt_dataset_new (axis, values);
  if (!vt_body_report (table.body, grid, shape, table.rows, table.body->width, draft, file->path, error))
    return NULL;
  if (joined)
    vt_table_file_note_joined (file, draft);
  if (table.skipped.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, file->path, NULL,
                       _ ("These rows start with no band position, and are left out: %s"),
                       vt_listing_text (&table.skipped));
  if (draft->n_scans == 1)
    keep_preamble (&table, draft->scans);
  return draft->n_scans == 1 || name_scans (&table, draft, error) ? g_steal_pointer (&draft) : NULL;
}
