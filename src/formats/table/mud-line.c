#include "formats/table/mud-line.h"

#include <math.h>

#include "formats/import/paths.h"
#include "formats/table/cells.h"
#include "formats/table/grid.h"

#define MOST_COLUMNS 200

/* A row of readings, and a column of them, has at least this many numbers; a header has as many words. */
#define FEWEST_CELLS 2

/* Such as "s", "(mm)" or "[min]". */
#define UNIT_ALONE "^[(\\[]?\\pL{1,3}[)\\]]?$"

typedef struct {
  GPtrArray *cells; /* a GStrv for each row of the grid */
  gsize first;      /* the first row of readings */
  gsize width;
} Rows;

static void
clear_rows (Rows *rows)
{
  g_clear_pointer (&rows->cells, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rows, clear_rows)

static const char *
cell_at (const Rows *rows, gsize row, gsize column)
{
  GStrv cells = rows->cells->pdata[row];
  return column < g_strv_length (cells) ? cells[column] : "";
}

static gsize
count_numbers (GStrv cells)
{
  gsize count = 0;
  for (; *cells; cells++)
    if (vt_cell_is_number (*cells))
      count++;
  return count;
}

static gsize
count_words (GStrv cells)
{
  gsize count = 0;
  for (; *cells; cells++)
    if (**cells && !vt_cell_is_number (*cells))
      count++;
  return count;
}

static gboolean
split_rows (Rows *rows, const VtGrid *grid, GError **error)
{
  rows->cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (gsize r = 0; r < grid->rows->len; r++) {
    GStrv cells = vt_grid_dup_row (grid, r);
    g_ptr_array_add (rows->cells, cells);
    rows->width = MAX (rows->width, g_strv_length (cells));
    if (rows->first == r && count_numbers (cells) < FEWEST_CELLS)
      rows->first++;
    if (rows->width > MOST_COLUMNS || r >= rows->first + VT_MAX_READINGS)
      return vt_fail (error, VT_ERROR_LIMIT, _ ("A table of readings has at most %d rows and %d columns"),
                      VT_MAX_READINGS, MOST_COLUMNS);
  }
  return TRUE;
}

/* The cell this many rows above the readings; "" if that row is no header. */
static const char *
heading_above (const Rows *rows, gsize distance, gsize column)
{
  if (rows->first < distance)
    return "";
  gsize row = rows->first - distance;
  return count_words (rows->cells->pdata[row]) >= FEWEST_CELLS ? cell_at (rows, row, column) : "";
}

/* The row above the first numbers, after the one above that if it holds nothing but units. */
static char *
dup_heading (const Rows *rows, gsize column)
{
  const char *lower = heading_above (rows, 1, column), *upper = heading_above (rows, 2, column);
  if (*upper && (!*lower || g_regex_match_simple (UNIT_ALONE, lower, 0, 0)))
    return g_strstrip (g_strconcat (upper, " ", lower, NULL));
  if (*lower)
    return g_strdup (lower);
  g_autofree char *letters = vt_grid_dup_column_letters (column);
  return g_strdup_printf (_ ("Column %s"), letters);
}

/* 0, with an error, if the user must say. */
static char
find_decimal_sign (const Rows *rows, const VtGrid *grid, GError **error)
{
  VtSigns signs = { 0 };
  for (gsize r = rows->first; r < rows->cells->len; r++)
    for (GStrv cells = rows->cells->pdata[r]; *cells; cells++)
      vt_signs_add (&signs, *cells);
  char point = vt_signs_choose (&signs, grid->workbook || !signs.open ? '.' : 0);
  if (!point)
    vt_cell_ask_decimal (signs.open, error);
  return point;
}

/* Gives how many of its cells are numbers. */
static gsize
read_column (const Rows *rows, gsize column, char point, VtMatrix *values)
{
  gsize numbers = 0;
  for (gsize i = 0; i < values->rows; i++) {
    double *value = vt_matrix_row (values, i) + column;
    if (vt_cell_number (cell_at (rows, rows->first + i, column), point, value))
      numbers++;
    else
      *value = NAN;
  }
  return numbers;
}

static gboolean
keep_numeric_columns (VtMudLineTable *table, const Rows *rows, char point, GError **error)
{
  g_autoptr (VtMatrix) all = vt_matrix_new (rows->cells->len - rows->first, rows->width);
  g_autoptr (GPtrArray) headings = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint *kept = g_new (guint, rows->width);
  gboolean time_in_numbers = FALSE, time_in_text = FALSE;
  for (guint j = 0; j < rows->width; j++) {
    g_autofree char *heading = dup_heading (rows, j);
    gboolean is_time = vt_mud_line_heading_is_time (heading);
    if (read_column (rows, j, point, all) < FEWEST_CELLS) {
      time_in_text = time_in_text || is_time;
      continue;
    }
    time_in_numbers = time_in_numbers || is_time;
    kept[headings->len] = j;
    g_ptr_array_add (headings, g_steal_pointer (&heading));
  }
  if (headings->len < 2 || (time_in_text && !time_in_numbers))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("It needs two columns of numbers: the time, and the mud line’s height or descent. "
                       "Write 90, not 1:30 or 90 s, and put the units in the headings"));
  table->values = vt_matrix_pick_cols (all, kept, headings->len);
  g_ptr_array_add (headings, NULL);
  table->headings = (GStrv) g_ptr_array_free (g_steal_pointer (&headings), FALSE);
  return TRUE;
}

static gboolean
read_file (VtMudLineTable *table, const char *path, const VtImportOptions *options, VtRun *run,
           GError **error)
{
  gboolean mapped;
  g_autoptr (GBytes) bytes = vt_path_load (path, &mapped, error);
  if (!bytes)
    return FALSE;
  g_autoptr (VtGrid) grid = vt_grid_new (bytes, mapped, options, run, error);
  g_auto (Rows) rows = { 0 };
  if (!grid || !split_rows (&rows, grid, error))
    return FALSE;
  char point = options->decimal ? options->decimal : find_decimal_sign (&rows, grid, error);
  if (!point || !keep_numeric_columns (table, &rows, point, error))
    return FALSE;
  gsize count = rows.cells->len - rows.first;
  table->row_numbers = g_new (guint, count);
  for (gsize i = 0; i < count; i++)
    table->row_numbers[i] = (guint) vt_grid_row_number (grid, rows.first + i);
  return TRUE;
}

VtMudLineTable *
vt_mud_line_load (const char *path, const VtImportOptions *options, VtRun *run, GError **error)
{
  const VtImportOptions defaults = { 0 };
  g_autoptr (VtMudLineTable) table = g_new0 (VtMudLineTable, 1);
  table->name = g_filename_display_basename (path);
  if (!read_file (table, path, options ? options : &defaults, run, error)) {
    g_prefix_error (error, "%s: ", table->name);
    return NULL;
  }
  return g_steal_pointer (&table);
}

void
vt_mud_line_free (VtMudLineTable *table)
{
  if (!table)
    return;
  g_free (table->name);
  g_strfreev (table->headings);
  vt_matrix_unref (table->values);
  g_free (table->row_numbers);
  g_free (table);
}
