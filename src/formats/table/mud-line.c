#include "formats/table/mud-line.h"

#include <math.h>

#include "formats/import/paths.h"
#include "formats/table/cells.h"
#include "formats/table/grid.h"
#include "formats/table/headings.h"

#define MOST_COLUMNS 200

static const struct {
  VtMudLineColumn kind;
  const char *spellings;
  double factor;
} units[] = {
  { VT_MUD_LINE_TIME, "s|secs?|seconds?|秒", 1 },
  { VT_MUD_LINE_TIME, "ms", 0.001 },
  { VT_MUD_LINE_TIME, "mins?|minutes?|分钟", 60 },
  { VT_MUD_LINE_LEVEL, "mm|millimet(?:er|re)s?|毫米", 1 },
  { VT_MUD_LINE_LEVEL, "cm|centimet(?:er|re)s?|厘米", 10 },
  { VT_MUD_LINE_LEVEL, "m|met(?:er|re)s?", 1000 },
};

static const char *const subjects[] = {
  [VT_MUD_LINE_TIME] = "t|time|elapsed|zeit|\\p{Han}*时间",
  [VT_MUD_LINE_LEVEL] =
      "h|height|descent|drop|depth|distance|position|level|mud|mudline|interface|\\p{Han}*(?:高度|距离)",
};

/* Units that these readings cannot be in, and whatever else stands alone in brackets. */
#define FOREIGN_UNITS "ml|inch|inches|hours?|hrs?|(?<=[(\\[])\\pL{1,3}(?=[)\\]])"

static gboolean
has_word (const char *heading, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(?<!\\pL)(?:%s)(?!\\pL)", words);
  return g_regex_match_simple (pattern, heading, G_REGEX_CASELESS, 0);
}

static double
stated_factor (const char *heading, VtMudLineColumn kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (units[i].kind == kind && has_word (heading, units[i].spellings))
      return units[i].factor;
  return 0;
}

double
vt_mud_line_unit (const VtMudLineTable *readings, gsize column, VtMudLineColumn kind, gboolean *stated,
                  GError **error)
{
  const char *heading = readings->headings[column];
  double factor = stated_factor (heading, kind);
  *stated = factor > 0;
  if (*stated || !(has_word (heading, FOREIGN_UNITS) || stated_factor (heading, !kind) > 0))
    return *stated ? factor : 1;
  vt_fail (error, VT_ERROR_DATA,
           kind == VT_MUD_LINE_TIME
               ? _ ("%s: column “%s” is not a time in s or min. Convert it, or choose another")
               : _ ("%s: column “%s” is not a length in mm, cm or m. Convert it, or choose another"),
           readings->name, heading);
  return 0;
}

static int
likelihood (const char *heading, VtMudLineColumn kind)
{
  gboolean is_rate = stated_factor (heading, kind) > 0 && stated_factor (heading, !kind) > 0;
  if (is_rate || vt_heading_rank (heading) != VT_HEADING_OTHER)
    return -1;
  return has_word (heading, subjects[kind]) + (stated_factor (heading, kind) > 0);
}

/* The likeliest column other than `taken`, and whether it is the only one. */
static gboolean
guess_column (const VtMudLineTable *readings, VtMudLineColumn kind, gsize taken, gsize *column)
{
  int best = G_MININT;
  gboolean alone = TRUE;
  for (gsize j = 0; readings->headings[j]; j++) {
    int score = likelihood (readings->headings[j], kind) - likelihood (readings->headings[j], !kind) / 2;
    if (j == taken || score < best)
      continue;
    alone = score > best;
    *column = alone ? j : *column;
    best = score;
  }
  return alone;
}

gboolean
vt_mud_line_find_columns (const VtMudLineTable *readings, const char *const names[2], gsize columns[2],
                          GError **error)
{
  g_autofree char *known = g_strjoinv (", ", readings->headings);
  for (gsize kind = 0; kind < 2; kind++) {
    columns[kind] = G_MAXSIZE;
    for (gsize j = 0; names[kind] && readings->headings[j]; j++)
      if (g_ascii_strcasecmp (readings->headings[j], names[kind]) == 0)
        columns[kind] = j;
    if (names[kind] && columns[kind] == G_MAXSIZE)
      return vt_fail (error, VT_ERROR_USAGE, _ ("%s has no column of numbers “%s”. It has: %s"),
                      readings->name, names[kind], known);
  }
  gboolean sure = TRUE;
  for (gsize kind = 0; kind < 2; kind++)
    if (!names[kind])
      sure &= guess_column (readings, kind, columns[!kind], &columns[kind]);
  /* Of two columns with no telling headings, the first is the time. */
  return sure || readings->values->cols == 2 ||
         vt_fail_with (error, VT_ERROR_AMBIGUOUS,
                       VT_REMEDY (VT_SETTING_TIME_COLUMN, .other = VT_SETTING_MUD_LINE_COLUMN),
                       _ ("%s: say which columns hold the time and the mud line. It has: %s"), readings->name,
                       known);
}

static const char *
cell_at (const GPtrArray *rows, gsize row, gsize column)
{
  GStrv cells = rows->pdata[row];
  for (gsize j = 0; cells[j]; j++)
    if (j == column)
      return cells[j];
  return "";
}

static gsize
count_cells (GStrv cells, gboolean numbers)
{
  gsize count = 0;
  for (; *cells; cells++)
    count += numbers ? vt_cell_is_number (*cells) : **cells && !vt_cell_is_number (*cells);
  return count;
}

/* The row above the first numbers, after the one above that if it holds nothing but units. */
static char *
dup_heading (const GPtrArray *rows, gsize first, gsize column)
{
  const char *near =
      first > 0 && count_cells (rows->pdata[first - 1], FALSE) >= 2 ? cell_at (rows, first - 1, column) : "";
  const char *far =
      first > 1 && count_cells (rows->pdata[first - 2], FALSE) >= 2 ? cell_at (rows, first - 2, column) : "";
  if (*far && (!*near || g_regex_match_simple ("^[(\\[]?\\pL{1,3}[)\\]]?$", near, 0, 0)))
    return g_strstrip (g_strconcat (far, " ", near, NULL));
  g_autofree char *letters = vt_grid_dup_column_letters (column);
  return *near ? g_strdup (near) : g_strdup_printf (_ ("Column %s"), letters);
}

static gboolean
choose_point (const GPtrArray *rows, gsize first, const VtGrid *grid, char *point, GError **error)
{
  VtSigns signs = { 0 };
  for (gsize r = first; r < rows->len; r++)
    for (GStrv cells = rows->pdata[r]; *cells; cells++)
      vt_signs_add (&signs, *cells);
  if (!*point)
    *point = vt_signs_choose (&signs, grid->workbook || !signs.open ? '.' : 0);
  return *point || vt_cell_ask_decimal (signs.open, error);
}

static gboolean
fill_in (VtMudLineTable *readings, const VtGrid *grid, char point, GError **error)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  gsize first = 0, width = 0;
  for (gsize r = 0; r < grid->rows->len; r++) {
    g_ptr_array_add (rows, vt_grid_dup_row (grid, r));
    width = MAX (width, g_strv_length (rows->pdata[r]));
    first += first == r && count_cells (rows->pdata[r], TRUE) < 2;
    if (width > MOST_COLUMNS || r >= first + VT_MAX_READINGS)
      return vt_fail (error, VT_ERROR_LIMIT, _ ("A table of readings has at most %d rows and %d columns"),
                      VT_MAX_READINGS, MOST_COLUMNS);
  }
  if (!choose_point (rows, first, grid, &point, error))
    return FALSE;
  g_autoptr (VtMatrix) all = vt_matrix_new (rows->len - first, width);
  g_autoptr (GPtrArray) headings = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint *kept = g_new (guint, width);
  gboolean timed[2] = { FALSE }; /* whether a column of text, or one of numbers, is headed as the time */
  for (guint j = 0; j < width; j++) {
    gsize numbers = 0;
    for (gsize i = 0; i < all->rows; i++) {
      double *value = vt_matrix_row (all, i) + j;
      if (vt_cell_number (cell_at (rows, first + i, j), point, value))
        numbers++;
      else
        *value = NAN;
    }
    g_autofree char *heading = dup_heading (rows, first, j);
    timed[numbers >= 2] |= likelihood (heading, VT_MUD_LINE_TIME) > 0;
    if (numbers >= 2) {
      kept[headings->len] = j;
      g_ptr_array_add (headings, g_steal_pointer (&heading));
    }
  }
  if (headings->len < 2 || (timed[FALSE] && !timed[TRUE]))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("It needs two columns of numbers: the time, and the mud line’s height or descent. "
                       "Write 90, not 1:30 or 90 s, and put the units in the headings"));
  readings->values = vt_matrix_pick_cols (all, kept, headings->len);
  g_ptr_array_add (headings, NULL);
  readings->headings = (GStrv) g_ptr_array_free (g_steal_pointer (&headings), FALSE);
  readings->row_numbers = g_new (guint, all->rows);
  for (gsize i = 0; i < all->rows; i++)
    readings->row_numbers[i] = (guint) vt_grid_row_number (grid, first + i);
  return TRUE;
}

VtMudLineTable *
vt_mud_line_load (const char *path, const VtImportOptions *options, VtRun *run, GError **error)
{
  const VtImportOptions defaults = { 0 };
  options = options ? options : &defaults;
  g_autoptr (VtMudLineTable) readings = g_new0 (VtMudLineTable, 1);
  readings->name = g_filename_display_basename (path);
  gboolean mapped;
  g_autoptr (GBytes) bytes = vt_path_load (path, &mapped, error);
  g_autoptr (VtGrid) grid = bytes ? vt_grid_new (bytes, mapped, options, run, error) : NULL;
  if (grid && fill_in (readings, grid, options->decimal, error))
    return g_steal_pointer (&readings);
  g_prefix_error (error, "%s: ", readings->name);
  return NULL;
}

void
vt_mud_line_free (VtMudLineTable *readings)
{
  if (!readings)
    return;
  g_free (readings->name);
  g_strfreev (readings->headings);
  vt_matrix_unref (readings->values);
  g_free (readings->row_numbers);
  g_free (readings);
}
