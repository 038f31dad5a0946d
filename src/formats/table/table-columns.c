/* Tables with the band positions down one column and a spectrum in each of the next. With only one
 * spectrum, the file names the sample. */
#include <math.h>

#include "data/listing.h"
#include "data/percent.h"
#include "formats/table/band-order.h"
#include "formats/table/body.h"
#include "formats/table/cell-column.h"
#include "formats/table/cells.h"
#include "formats/table/headings.h"
#include "formats/table/table-file.h"

#define LEAST_KEPT 0.6 /* of the rows */
#define HEADING_ROWS 2 /* above a lone spectrum; higher ones are its instrument's settings */

typedef struct {
  VtTableFile *file;
  const VtGrid *grid;
  const VtShape *shape;
  VtBody *body;
  GArray *rows, *positions; /* of the body's rows that are bands */
  GArray *places;           /* the grid's column for each of the body's values */
  GArray *spectra;          /* of the body's values that are spectra */
  VtListing skipped;
} Table;

static void
clear_table (Table *table)
{
  g_clear_pointer (&table->body, vt_body_free);
  g_array_unref (table->rows);
  g_array_unref (table->positions);
  g_array_unref (table->places);
  g_array_unref (table->spectra);
  vt_listing_clear (&table->skipped);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, clear_table)

/* The grid's column for one of the spectra. */
static gsize
column_of (const Table *table, guint spectrum)
{
  return g_array_index (table->places, guint, g_array_index (table->spectra, guint, spectrum));
}

/* A cell of the head; "" unless its row is above the values. */
static const char *
heading_at (const Table *table, gsize row, gsize column)
{
  return row < table->shape->first ? vt_head_cell (table->grid, row, column) : "";
}

/* Not a column of remarks, nor of pixel or row numbers before the positions. */
static gboolean
holds_values (const Table *table, gsize column)
{
  const VtShape *shape = table->shape;
  const char *heading = heading_at (table, shape->top, column);
  if (column < shape->axis && (!*heading || vt_heading_rank (heading) || vt_heading_is_axis (heading, NULL)))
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

static gsize
find_width (const VtGrid *grid, const VtShape *shape)
{
  gsize first_width = vt_head_width (grid, shape->first);
  /* Two headings may be set apart by several tabs. */
  if (!grid->workbook && first_width == 2 && shape->axis == 0 && !*vt_head_cell (grid, shape->top, 1))
    return 2;

  gboolean under_header = shape->first == shape->top + 1;
  gsize width = vt_cells_extent (vt_head_row (grid, under_header ? shape->top : shape->first));
  width = MAX (width, shape->axis + 1);
  if (under_header && !grid->workbook)
    return width;
  /* With no header to go by, the first rows may lack their last values. */
  for (gsize r = shape->first; r < grid->head->len; r++) {
    gsize extent = vt_cells_extent (vt_head_row (grid, r));
    if (extent <= first_width && vt_cell_is_number (vt_head_cell (grid, r, shape->axis)))
      width = MAX (width, extent);
  }
  return width;
}

static gboolean
read_body (Table *table, VtRun *run, GError **error)
{
  const VtShape *shape = table->shape;
  gsize width = find_width (table->grid, shape), n_rows = table->grid->rows->len - shape->first;
  g_autofree guint *map = g_new (guint, width);
  for (guint j = 0; j < width; j++) {
    if (j == shape->axis) {
      map[j] = VT_BODY_TEXT;
    } else if (holds_values (table, j)) {
      map[j] = table->places->len;
      g_array_append_val (table->places, j);
    } else {
      map[j] = VT_BODY_SKIP;
    }
  }
  if (!vt_check_size (table->places->len, MIN (n_rows, VT_MAX_BANDS), error))
    return FALSE;
  table->body = vt_body_read (table->grid, shape, map, width, table->places->len, run, error);
  return table->body != NULL;
}

static void
choose_rows (Table *table)
{
  char **texts = table->body->texts[table->shape->axis];
  VtSigns signs = { 0 };
  for (gsize r = 0; r < table->body->n; r++)
    if (texts[r])
      vt_signs_add (&signs, texts[r]);
  char point = vt_signs_choose (&signs, vt_shape_point (table->shape));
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

/* Leaves out empty columns, and the positions where they are repeated beside each spectrum. */
static gboolean
choose_columns (Table *table, GError **error)
{
  gsize top = table->shape->top;
  const char *axis_name = vt_head_cell (table->grid, top, table->shape->axis);
  gboolean any_numbers = FALSE;
  for (guint j = 0; j < table->places->len; j++) {
    gboolean filled = FALSE, same_as_axis = TRUE;
    for (guint i = 0; i < table->rows->len; i++) {
      double value = vt_matrix_row (table->body->values, g_array_index (table->rows, guint, i))[j];
      filled = filled || !isnan (value);
      same_as_axis = same_as_axis && value == g_array_index (table->positions, double, i);
    }
    any_numbers = any_numbers || filled;
    if (j > 0 && same_as_axis)
      continue;
    const char *name = heading_at (table, top, g_array_index (table->places, guint, j));
    if (j > 0 && *name && g_str_equal (name, axis_name))
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("Each spectrum has its own column “%s”, and they differ. Save each spectrum to a "
                         "file of its own"),
                      name);
    if (filled || *name)
      g_array_append_val (table->spectra, j);
  }
  if (!any_numbers || table->spectra->len == 0)
    return vt_fail (error, VT_ERROR_DATA, _ ("There are no numbers beside the band positions"));
  return TRUE;
}

/* What this row says of every spectrum alike; "" if they differ. */
static const char *
shared_heading (const Table *table, gsize row)
{
  const char *first = heading_at (table, row, column_of (table, 0));
  for (guint i = 1; i < table->spectra->len; i++)
    if (!g_str_equal (first, heading_at (table, row, column_of (table, i))))
      return "";
  return first;
}

/* The rows above the values may name the unit and the quantity. */
static void
read_headings (Table *table, VtAxis *axis, VtMatrix *values)
{
  const VtShape *shape = table->shape;
  gboolean headed_percent = FALSE;
  for (gsize r = shape->top; r < shape->first; r++) {
    if (values->rows == 1 && r + HEADING_ROWS < shape->first)
      continue;
    vt_heading_is_axis (vt_head_cell (table->grid, r, shape->axis), &axis->unit);
    const char *heading = shared_heading (table, r);
    VtQuantity quantity = vt_heading_quantity (heading);
    if (quantity)
      axis->quantity = quantity;
    headed_percent = headed_percent || vt_heading_says_percent (heading);
  }
  gboolean already_fractions = vt_body_has_percent (table->body);
  if (headed_percent && !already_fractions)
    for (gsize j = 0; j < values->rows * values->cols; j++)
      values->data[j] = vt_percent_to_fraction (values->data[j]);
  table->file->scaled = headed_percent || already_fractions;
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
name_of (const Table *table, guint spectrum)
{
  gsize top = table->shape->top, column = column_of (table, spectrum);
  const char *shared = shared_heading (table, top);
  if (!vt_heading_quantity (shared) && !vt_heading_says_percent (shared))
    return heading_at (table, top, column);
  if (top == 0)
    return "";
  const char *above = vt_head_cell (table->grid, top - 1, column);
  gboolean own_axis = column > 0 && vt_heading_is_axis (vt_head_cell (table->grid, top, column - 1), NULL);
  return !*above && own_axis ? vt_head_cell (table->grid, top - 1, column - 1) : above;
}

static void
name_scans (const Table *table, VtDataset *draft)
{
  for (guint i = 0; i < draft->n_scans; i++) {
    const char *name = name_of (table, i);
    draft->scans[i].sample = *name ? g_strdup (name) : vt_table_file_dup_id (table->file, i + 1);
  }
}

/* The rows between the header and the bands give a value for each spectrum. */
static gboolean
add_lab_values (const Table *table, VtDataset *draft, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const char **cells = g_new (const char *, draft->n_scans);
  for (gsize r = table->shape->top + 1; r < table->shape->first; r++) {
    const char *heading = vt_head_cell (table->grid, r, table->shape->axis);
    if (vt_heading_is_units (heading) || vt_heading_is_axis (heading, NULL))
      continue;
    for (guint i = 0; i < draft->n_scans; i++)
      cells[i] = vt_head_cell (table->grid, r, column_of (table, i));
    const char *name = vt_name_make_unique (taken, heading);
    if (!vt_cells_to_column (draft, table->file->path, name, cells, table->shape->point, error))
      return FALSE;
  }
  return TRUE;
}

/* Detectors overlap by little. Where much would be lost, the positions are those of one sample after another.
 */
static gboolean
check_most_kept (gsize kept, gsize count, GError **error)
{
  if (kept > LEAST_KEPT * count)
    return TRUE;
  return vt_fail (
      error, VT_ERROR_DATA,
      _ ("The band positions come more than once, as in a long table with a row per sample and band. "
         "Pivot it to a row or a column per spectrum"));
}

static GArray *
order_bands (const Table *table, gboolean *joined, GError **error)
{
  const double *positions = (const double *) table->positions->data;
  gsize count = table->positions->len;
  if (!check_most_kept (vt_count_distinct (positions, count), count, error) ||
      !vt_check_size (table->spectra->len, count, error))
    return NULL;
  g_autoptr (GArray) order = vt_bands_order (positions, count, joined, error);
  if (!order || !check_most_kept (order->len, count, error))
    return NULL;
  return g_steal_pointer (&order);
}

static VtDataset *
transpose (Table *table, const GArray *order)
{
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, order->len, VT_UNIT_UNKNOWN, VT_QUANTITY_UNKNOWN);
  g_autoptr (VtMatrix) values = vt_matrix_new (table->spectra->len, order->len);
  for (guint j = 0; j < order->len; j++) {
    guint band = g_array_index (order, guint, j);
    const double *row = vt_matrix_row (table->body->values, g_array_index (table->rows, guint, band));
    axis->x[j] = g_array_index (table->positions, double, band);
    for (guint i = 0; i < values->rows; i++)
      vt_matrix_row (values, i)[j] = row[g_array_index (table->spectra, guint, i)];
  }
  read_headings (table, axis, values);
  return vt_dataset_new (axis, values);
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
    .spectra = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  if (!read_body (&table, run, error))
    return NULL;
  choose_rows (&table);
  if (!choose_columns (&table, error))
    return NULL;
  gboolean joined;
  g_autoptr (GArray) order = order_bands (&table, &joined, error);
  if (!order)
    return NULL;

  g_autoptr (VtDataset) draft = transpose (&table, order);
  if (!vt_body_report (table.body, grid, shape, table.rows, table.body->width, draft, file->path, error))
    return NULL;
  if (joined)
    vt_table_file_note_joined (file, draft);
  if (table.skipped.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, file->path, NULL,
                       _ ("These rows start with no band position, and are left out: %s"),
                       vt_listing_text (&table.skipped));
  if (draft->n_scans == 1) {
    keep_preamble (&table, draft->scans);
    return g_steal_pointer (&draft);
  }
  name_scans (&table, draft);
  if (!add_lab_values (&table, draft, error))
    return NULL;
  return g_steal_pointer (&draft);
}
