/* The layout follows from the words in the header where it has any, and else from which of the first row
 * and the first column can be band positions. */
#include "formats/table/layout.h"

#include <math.h>
#include <string.h>

#include "data/coal.h"
#include "formats/table/cells.h"
#include "formats/table/headings.h"

#define MOST_TITLE_ROWS 60
#define FEWEST_BARE_ROWS 10 /* of nothing but numbers, after which no header comes */
#define FARTHEST_AXIS 2     /* columns from the first */
#define FEWEST_TURNED_BANDS 20
#define NEAR_SHARE 0.05
#define ALIKE_FACTOR 3

/* Neighbouring steps of a band axis differ by less than this factor, but for a few gaps. */
#define ROUGHEST_STEP 8

static const char *const *
head_row (const VtGrid *grid, gsize row)
{
  return grid->head->pdata[row];
}

const char *
vt_head_cell (const VtGrid *grid, gsize row, gsize column)
{
  return column < g_array_index (grid->widths, guint, row) ? head_row (grid, row)[column] : "";
}

gsize
vt_cells_extent (const char *const *cells)
{
  gsize extent = g_strv_length ((GStrv) cells);
  while (extent > 0 && !*cells[extent - 1])
    extent--;
  return extent;
}

typedef struct {
  gsize filled, numbers, lead; /* `lead` is the first filled column */
} Census;

static Census
take_census (const char *const *cells)
{
  Census census = { 0 };
  for (gsize j = 0; cells[j]; j++) {
    census.lead = census.filled ? census.lead : j;
    census.filled += *cells[j] != '\0';
    census.numbers += vt_cell_is_number (cells[j]);
  }
  return census;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return (*(const gsize *) a > *(const gsize *) b) - (*(const gsize *) a < *(const gsize *) b);
}

/* How many cells the table's rows fill: titles are above, and notes are few. */
static gsize
usual_width (const Census *rows, gsize count)
{
  g_autoptr (GArray) widths = g_array_new (FALSE, FALSE, sizeof (gsize));
  for (gsize r = 0; r < count; r++)
    if (rows[r].filled > 1)
      g_array_append_val (widths, rows[r].filled);
  g_array_remove_range (widths, 0, widths->len / 2);
  g_array_sort (widths, compare_sizes);
  return widths->len ? g_array_index (widths, gsize, widths->len / 2) : 0;
}

static gboolean
names_the_table (const VtGrid *grid, gsize row, const Census *census)
{
  VtUnit unit;
  const char *lead = vt_head_cell (grid, row, census->lead);
  return vt_heading_rank (lead) == VT_HEADING_SAMPLE || vt_heading_is_axis (lead, &unit) ||
         (census->numbers == 0 && vt_heading_rank (lead) == VT_HEADING_NAME);
}

/* A sentence falls into more cells than the bare numbers under it have. */
static gboolean
is_sentence (const VtGrid *grid, const Census *rows, gsize row, gsize usual)
{
  gsize last = grid->head->len - 1;
  while (last > row && rows[last].numbers < usual)
    last--;
  return !grid->workbook && last > row && rows[last].filled == usual &&
         rows[row].numbers < rows[row].filled &&
         rows[row].filled > g_array_index (grid->widths, guint, last) &&
         (usual == 2 || grid->separator == ' ');
}

static gboolean
is_wide_enough (gsize filled, gsize usual)
{
  return filled >= 2 && 4 * filled >= 3 * usual;
}

/* The cells that a header of two tiers fills only in the lower one, where that is no header by itself. */
static gsize
count_lower_tier (const VtGrid *grid, const Census *rows, gsize row, gsize usual)
{
  if (row + 1 == grid->head->len || rows[row].numbers + rows[row + 1].numbers > 0 ||
      rows[row + 1].lead <= rows[row].lead ||
      is_wide_enough (rows[row + 1].filled + (rows[row + 1].lead == 1), usual) ||
      vt_heading_rank (vt_head_cell (grid, row, rows[row].lead)) < VT_HEADING_COUNTER)
    return 0;
  gsize count = 0;
  for (gsize j = 0; head_row (grid, row + 1)[j]; j++)
    count += *head_row (grid, row + 1)[j] && !*vt_head_cell (grid, row, j);
  return count;
}

/* The header, or the first row of a table without one. It is the first row that is about as wide as the
 * table, unless a later one is plainly a header and the rows before it are no data. */
static gsize
find_top (const VtGrid *grid, const Census *rows)
{
  gsize count = grid->head->len, usual = usual_width (rows, count), top = count, bare = 0;
  for (gsize r = 0; r < count && (top == count || r < MOST_TITLE_ROWS); r++) {
    gsize filled = rows[r].filled + (rows[r].lead == 1) + count_lower_tier (grid, rows, r, usual);
    if (!is_wide_enough (filled, usual) || (is_sentence (grid, rows, r, usual) && rows[r].numbers < 2))
      continue;
    gboolean named = names_the_table (grid, r, &rows[r]);
    gboolean comment = top < count && vt_head_cell (grid, top, 0)[0] == '#' && vt_head_cell (grid, top, 0)[1];
    if (named && (top == count || rows[r].filled > rows[top].filled ||
                  (rows[r].filled == rows[top].filled && (rows[r].numbers == 0 || rows[r].numbers > 2))))
      return r;
    if (top == count || (rows[r].numbers == 0 && rows[r].filled > rows[top].filled + 1) ||
        (comment && rows[r].filled > rows[top].filled))
      top = r;
    /* Channel numbers may stand above the bands alone. */
    gboolean above = rows[r].lead > 1 && r + 1 < count &&
                     vt_heading_rank (vt_head_cell (grid, r + 1, 0)) >= VT_HEADING_NAME;
    bare += rows[r].numbers == rows[r].filled;
    if ((rows[r].numbers > 2 && !above) || bare == FEWEST_BARE_ROWS)
      break;
  }
  return top;
}

typedef enum {
  TREND_NONE,
  TREND_ROUGH,    /* mostly one way */
  TREND_COUNTING, /* 1, 2, 3 */
  TREND_SMOOTH,
  TREND_EVEN, /* in nearly equal steps other than 1 */
} Trend;

static Trend
find_trend (const GArray *numbers)
{
  const double *x = (const double *) numbers->data;
  gsize n = numbers->len, rises = 0, falls = 0, ones = 0, jumps = 0, uneven = 0;
  for (gsize i = 1; i < n; i++) {
    double step = x[i] - x[i - 1], before = i > 1 ? x[i - 1] - x[i - 2] : step;
    rises += step > 0;
    falls += step < 0;
    ones += step == 1;
    uneven += fabs (step - before) > 0.2 * fabs (step);
    jumps += fabs (step) > ROUGHEST_STEP * fabs (before) || fabs (before) > ROUGHEST_STEP * fabs (step);
  }
  if (n < 2 || n - 1 - MAX (rises, falls) > n / 20)
    return TREND_NONE;
  if (ones == n - 1 && (x[0] == 0 || x[0] == 1))
    return TREND_COUNTING;
  return jumps > n / 10 ? TREND_ROUGH : uneven > 0 || ones > 0 ? TREND_SMOOTH : TREND_EVEN;
}

static void
add_number (GArray *numbers, const char *text, char point)
{
  double number;
  if (vt_cell_number (text, point, &number))
    g_array_append_val (numbers, number);
}

static Trend
row_trend (const VtGrid *grid, gsize row, char point)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  for (const char *const *cell = head_row (grid, row); *cell; cell++)
    add_number (numbers, *cell, point);
  return find_trend (numbers);
}

static Trend
column_trend (const VtGrid *grid, gsize first, gsize column, char point)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  for (gsize r = first; r < grid->head->len; r++)
    add_number (numbers, vt_head_cell (grid, r, column), point);
  return 2 * (gsize) numbers->len > grid->head->len - first ? find_trend (numbers) : TREND_NONE;
}

static VtLayout
judge_by_numbers (const VtGrid *grid, const VtShape *shape, const Census *top, Trend down)
{
  Trend across = MIN (row_trend (grid, shape->top, shape->point ? shape->point : '.'), TREND_SMOOTH);
  down = MIN (down, TREND_SMOOTH);
  gboolean bare = shape->first == shape->top && top->numbers + 1 >= top->filled;
  gboolean corner = *vt_head_cell (grid, shape->top, shape->axis) && !bare;
  if (bare && top->filled == 2)
    return VT_LAYOUT_COLUMNS;
  if (bare && across < TREND_COUNTING)
    return down ? VT_LAYOUT_COLUMNS : VT_LAYOUT_AUTO;
  if (bare)
    return down >= TREND_COUNTING ? VT_LAYOUT_AUTO : VT_LAYOUT_ROWS;
  if (top->numbers < 2 && top->filled + !corner == 2)
    return down ? VT_LAYOUT_COLUMNS : VT_LAYOUT_ROWS;
  if (top->numbers < 2)
    return down < TREND_SMOOTH ? VT_LAYOUT_ROWS : corner ? VT_LAYOUT_AUTO : VT_LAYOUT_COLUMNS;
  if (top->filled > top->numbers + corner || down == TREND_NONE ||
      (down < TREND_SMOOTH && across == TREND_SMOOTH))
    return VT_LAYOUT_ROWS;
  return down == TREND_SMOOTH && across < TREND_SMOOTH ? VT_LAYOUT_COLUMNS : VT_LAYOUT_AUTO;
}

/* The first row that starts with a number and has a value beside it; the head's length if there is none. */
static gsize
find_numeric_row (const VtGrid *grid, const Census *rows, gsize from, gsize column)
{
  while (from < grid->head->len &&
         !(rows[from].filled > 1 && vt_cell_is_number (vt_head_cell (grid, from, column))))
    from++;
  return from;
}

/* Moves `axis` to a column that names wavelengths or their unit, unless one of sample IDs comes first. */
static gboolean
find_named_axis (const VtGrid *grid, VtShape *shape)
{
  const char *const *header = head_row (grid, shape->top);
  for (gsize j = 0;
       header[j] && j <= shape->axis + FARTHEST_AXIS && vt_heading_rank (header[j]) < VT_HEADING_NAME; j++) {
    VtUnit unit = VT_UNIT_UNKNOWN;
    if (!vt_heading_is_axis (header[j], &unit) || !(unit || vt_heading_is_spectral (header[j])))
      continue;
    if (j == shape->axis || column_trend (grid, shape->top + 1, j, shape->point ? shape->point : '.') >=
                                (unit ? TREND_ROUGH : TREND_SMOOTH)) {
      shape->axis = j;
      return TRUE;
    }
  }
  return FALSE;
}

/* Down a spectrum each value is near the last, as lab values seldom are. */
static gboolean
columns_run_on (const VtGrid *grid, const VtShape *shape)
{
  gsize near = 0, all = 0;
  char point = shape->point ? shape->point : '.';
  for (gsize r = shape->first + 1; r < grid->head->len; r++) {
    for (gsize j = shape->axis + 1, end = vt_cells_extent (head_row (grid, r)); j < end; j++, all++) {
      double before, value;
      near += vt_cell_number (vt_head_cell (grid, r - 1, j), point, &before) &&
              vt_cell_number (vt_head_cell (grid, r, j), point, &value) &&
              fabs (value - before) <= NEAR_SHARE * fabs (value);
    }
  }
  return 10 * near > 9 * all;
}

/* Whether what stands under a heading such as "sample" can be band positions, as in a wide table that was
 * transposed. Sample numbers count up by one, with gaps. */
static gboolean
may_be_turned (const VtGrid *grid, const VtShape *shape, const Census *top, Trend down)
{
  if (down < TREND_SMOOTH || grid->rows->len <= FEWEST_TURNED_BANDS)
    return FALSE;
  if (top->numbers < 2)
    return down == TREND_EVEN || (top->filled > 2 && columns_run_on (grid, shape));
  return top->numbers + 1 == top->filled && row_trend (grid, shape->top, '.') < TREND_SMOOTH &&
         (down == TREND_EVEN || shape->first > shape->top + 1);
}

static VtLayout
judge (const VtGrid *grid, const VtImportOptions *options, VtShape *shape, const Census *rows)
{
  gboolean per_row =
      options->layout ? options->layout != VT_LAYOUT_COLUMNS : options->inputs || options->id_column;
  if (per_row)
    return options->layout ? options->layout : VT_LAYOUT_ROWS;
  gboolean named = find_named_axis (grid, shape);
  shape->first = find_numeric_row (grid, rows, shape->top, shape->axis);
  if (options->layout || (named && rows[shape->top].numbers == 0))
    return VT_LAYOUT_COLUMNS;
  if (shape->first == grid->head->len ||
      vt_coal_recognise (vt_head_cell (grid, shape->top, shape->axis + 1), NULL))
    return VT_LAYOUT_ROWS;

  const char *corner = vt_head_cell (grid, shape->top, shape->axis);
  Trend down = column_trend (grid, shape->first, shape->axis, shape->point ? shape->point : '.');
  if (vt_heading_is_axis (corner, &(VtUnit){ 0 }) && (g_utf8_strlen (corner, -1) > 1 || down))
    return VT_LAYOUT_COLUMNS;
  gboolean preamble = shape->first > shape->top + 1,
           titled = rows[shape->top].numbers == 1 && grid->rows->len > FEWEST_TURNED_BANDS;
  if ((preamble || titled) && down >= TREND_SMOOTH && rows[shape->top].filled == 2 &&
      rows[shape->first].filled == 2 && grid->head->len > 3 * shape->first)
    return VT_LAYOUT_COLUMNS;
  if (vt_heading_rank (corner) >= VT_HEADING_COUNTER)
    return may_be_turned (grid, shape, &rows[shape->top], down) ? VT_LAYOUT_AUTO : VT_LAYOUT_ROWS;
  /* Where names run down the first column, a number among them starts no spectrum. */
  return preamble && down < TREND_SMOOTH ? VT_LAYOUT_ROWS
                                         : judge_by_numbers (grid, shape, &rows[shape->top], down);
}

static void
find_decimal_sign (VtShape *shape, const VtGrid *grid, const VtImportOptions *options)
{
  VtSigns signs = { 0 };
  for (gsize r = MIN (shape->top + 1, grid->head->len - 1); r < grid->head->len; r++)
    for (const char *const *cell = head_row (grid, r); *cell; cell++)
      vt_signs_add (&signs, *cell);
  /* Spreadsheets write semicolons where the comma is the decimal sign. */
  shape->point = options->decimal ? options->decimal
                                  : vt_signs_choose (&signs, grid->separator == ';' && signs.open ? ',' : 0);
  shape->open = signs.open;
}

/* As in "1000,0,5", which some programs write. */
static gboolean
has_split_decimals (const VtGrid *grid, const VtShape *shape)
{
  gboolean split = grid->separator == ',' && !grid->workbook && shape->top == shape->first;
  for (gsize r = shape->first; split && r < grid->head->len; r++) {
    const char *whole = vt_head_cell (grid, r, 1), *decimals = vt_head_cell (grid, r, 2);
    split = vt_cells_extent (head_row (grid, r)) <= 3 && strlen (whole + (*whole == '-')) == 1 &&
            !decimals[strspn (decimals, "0123456789")];
  }
  return split && *vt_head_cell (grid, shape->first, 2) &&
         g_str_has_suffix (vt_head_cell (grid, shape->first, 1), "0");
}

/* Whether the first row is a name and numbers like those under it, which are no band positions then. */
static gboolean
lacks_header (const VtGrid *grid, const VtShape *shape, const Census *top)
{
  if (top->numbers == 0 || shape->top + 1 == grid->head->len || top->lead != shape->axis ||
      vt_heading_rank (vt_head_cell (grid, shape->top, top->lead)))
    return FALSE;
  gsize alike = 0, broken = 0;
  char point = shape->point ? shape->point : '.';
  for (gsize j = 0; head_row (grid, shape->top)[j]; j++) {
    double above, below;
    if (!vt_cell_number (vt_head_cell (grid, shape->top, j), point, &above) ||
        !vt_cell_number (vt_head_cell (grid, shape->top + 1, j), point, &below))
      continue;
    alike += fabs (above) <= ALIKE_FACTOR * fabs (below) && fabs (below) <= ALIKE_FACTOR * fabs (above);
    broken += above != floor (above);
  }
  return broken > 0 && 2 * alike > top->numbers &&
         (top->numbers <= 2 || row_trend (grid, shape->top, point) < TREND_SMOOTH);
}

gboolean
vt_shape_find (VtShape *shape, const VtGrid *grid, const VtImportOptions *options, GError **error)
{
  g_autofree Census *rows = g_new0 (Census, grid->head->len);
  for (gsize r = 0; r < grid->head->len; r++)
    rows[r] = take_census (head_row (grid, r));
  *shape = (VtShape){ .top = find_top (grid, rows) };
  if (shape->top == grid->head->len)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("This is neither a table nor an instrument format that Vitrain reads. A table needs "
                       "two columns or more"));
  shape->axis = rows[shape->top].lead;
  for (gsize r = shape->top; r < grid->head->len; r++)
    shape->axis = rows[r].filled > 1 ? MIN (shape->axis, rows[r].lead) : shape->axis;
  find_decimal_sign (shape, grid, options);

  shape->layout = judge (grid, options, shape, rows);
  if (!options->layout && has_split_decimals (grid, shape))
    return vt_fail_with (error, VT_ERROR_AMBIGUOUS, VT_REMEDY (VT_SETTING_LAYOUT, "columns"),
                         _ ("Commas seem both to separate the cells and to mark the decimals. Export the "
                            "file with semicolons or tabs, or else choose the layout"));
  if (shape->layout == VT_LAYOUT_AUTO)
    return vt_fail_with (error, VT_ERROR_AMBIGUOUS, VT_REMEDY (VT_SETTING_LAYOUT, "rows|columns|plain"),
                         _ ("The header does not show whether there is a spectrum per row, a spectrum per "
                            "column, or none. Choose the layout"));
  if (!options->layout && shape->layout == VT_LAYOUT_ROWS && lacks_header (grid, shape, &rows[shape->top]))
    return vt_fail_with (error, VT_ERROR_AMBIGUOUS, VT_REMEDY (VT_SETTING_LAYOUT, "rows"),
                         _ ("Row %zu looks like values, not like a header. Put the band positions in a row "
                            "above it or, if these are they, choose the layout"),
                         vt_grid_row_number (grid, shape->top));
  if (shape->layout == VT_LAYOUT_PLAIN && lacks_header (grid, shape, &rows[shape->top]))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("Row %zu looks like values, not like a header. Name the columns in a row above it, "
                       "with “Sample” over the IDs"),
                    vt_grid_row_number (grid, shape->top));
  if (shape->layout != VT_LAYOUT_COLUMNS)
    shape->first = shape->top + 1;
  else if (shape->first == grid->head->len)
    return vt_fail (error, VT_ERROR_DATA, _ ("No row has a band position with a value beside it"));
  return shape->first < grid->rows->len ||
         vt_fail (error, VT_ERROR_DATA, _ ("The table has a header but no rows under it"));
}
