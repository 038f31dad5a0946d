#include "formats/table/grid.h"

#include <csv.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/number.h"
#include "formats/table/cells.h"
#include "formats/table/xlsx.h"

#define MOST_ROWS (VT_MAX_SCANS + HEAD_ROWS)
#define LONGEST_ROW (16 << 20)
#define LARGE_FILE (64 << 20)
#define RELEASE_ROWS 64
#define MOST_SPACED_HEADINGS 100

/* The head ends after this many rows or bytes, where a row counts for no more than an eighth of them. */
#define HEAD_ROWS 300
#define HEAD_BYTES (64 << 10)

static const VtGridRow *
row_at (const VtGrid *grid, gsize row)
{
  return &g_array_index (grid->rows, VtGridRow, row);
}

gsize
vt_grid_row_number (const VtGrid *grid, gsize row)
{
  return row_at (grid, row)->number;
}

const char *const *
vt_head_row (const VtGrid *grid, gsize row)
{
  return grid->head->pdata[row];
}

gsize
vt_head_width (const VtGrid *grid, gsize row)
{
  return g_array_index (grid->widths, guint, row);
}

const char *
vt_head_cell (const VtGrid *grid, gsize row, gsize column)
{
  return column < vt_head_width (grid, row) ? vt_head_row (grid, row)[column] : "";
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
  VtGridCellFunc func;
  gpointer data;
  gsize count;
  gboolean skip_empty;
} Visit;

static void
visit_cell (void *text, size_t length, void *data)
{
  Visit *visit = data;
  if (length > 0 || !visit->skip_empty)
    visit->func (visit->count++, length > 0 ? text : "", length, visit->data);
}

gsize
vt_grid_visit (const VtGrid *grid, gsize row, VtGridCellFunc func, gpointer data)
{
  Visit visit = { func, data, 0, grid->separator == ' ' };
  struct csv_parser parser;
  csv_init (&parser, CSV_APPEND_NULL);
  csv_set_delim (&parser, (guchar) grid->separator);
  csv_parse (&parser, grid->text + row_at (grid, row)->start, row_at (grid, row)->length, visit_cell, NULL,
             &visit);
  csv_fini (&parser, visit_cell, NULL, &visit);
  csv_free (&parser);
  return visit.count;
}

static void
collect_cell (gsize column, const char *text, gsize length, gpointer cells)
{
  if (column <= MOST_ROWS)
    g_ptr_array_add (cells, vt_cell_clean (text));
}

/* Between spaces, "Wavelength (nm)" is one heading. */
static void
attach_units (GPtrArray *cells)
{
  for (guint j = MIN (cells->len, MOST_SPACED_HEADINGS); j-- > 1;) {
    if (strspn (cells->pdata[j], "([%") == 0 ||
        (((char *) cells->pdata[j])[0] == '%' && ((char *) cells->pdata[j])[1]))
      continue;
    g_autofree char *unit = g_ptr_array_steal_index (cells, j), *name = cells->pdata[j - 1];
    cells->pdata[j - 1] = g_strconcat (name, " ", unit, NULL);
  }
}

GStrv
vt_grid_dup_row (const VtGrid *grid, gsize row)
{
  GPtrArray *cells = g_ptr_array_new ();
  vt_grid_visit (grid, row, collect_cell, cells);
  if (grid->separator == ' ')
    attach_units (cells);
  g_ptr_array_add (cells, NULL);
  return (GStrv) g_ptr_array_free (cells, FALSE);
}

void
vt_grid_release (const VtGrid *grid, gsize first, gsize end)
{
  if (!grid->mapped || grid->length < LARGE_FILE)
    return;
  const char *from = grid->text + row_at (grid, first)->start,
             *to = grid->text + row_at (grid, end - 1)->start;
  from -= (guintptr) from % (guintptr) sysconf (_SC_PAGESIZE);
  madvise ((void *) from, (gsize) (to - from), MADV_DONTNEED);
}

char *
vt_grid_dup_column_letters (gsize column)
{
  GString *letters = g_string_new (NULL);
  for (column++; column > 0; column = (column - 1) / 26)
    g_string_prepend_c (letters, (char) ('A' + (column - 1) % 26));
  return g_string_free (letters, FALSE);
}

static const char *
find (const char *at, const char *end, char wanted)
{
  const char *found = memchr (at, wanted, (gsize) (end - at));
  return found ? found : end;
}

/* As in libcsv, a quote opens only at the start of a cell. */
static gboolean
opens_cell (const char *row, const char *quote, char separator)
{
  while (quote > row && quote[-1] != separator && (quote[-1] == ' ' || quote[-1] == '\t'))
    quote--;
  return quote == row || quote[-1] == separator;
}

static const char *
skip_quoted (const char *quote, const char *end)
{
  do
    quote = find (quote + 1, end, '"') + 1;
  while (quote < end && *quote == '"');
  return quote > end ? NULL : quote;
}

/* NULL if a quote is never closed. `feed` remembers the next line feed, so that a file with none is searched
 * once. */
static const char *
find_row_end (const char *row, const char *end, char separator, const char **feed)
{
  for (const char *at = row, *stop = NULL; at;) {
    if (!*feed || *feed < at)
      *feed = find (at, end, '\n');
    if (!stop || stop < at)
      stop = find (at, *feed, '\r');
    const char *quote = find (at, stop, '"');
    if (quote == stop)
      return stop;
    at = opens_cell (row, quote, separator) ? skip_quoted (quote, end) : quote + 1;
  }
  return NULL;
}

static gboolean
is_blank (const char *at, const char *end, char separator)
{
  while (at < end && (*at == separator || *at == ' ' || *at == '\t' || *at == '"' || *at == '\032'))
    at++;
  return at == end;
}

VT_VECTORISED static gboolean
is_utf8 (const char *text, gsize length)
{
  gint8 least = 1;
  for (gsize i = 0; i < length; i++)
    least = MIN (least, (gint8) text[i]);
  return least > 0 || g_utf8_validate_len (text, length, NULL);
}

static gboolean
refuse_bytes (const VtGrid *grid, const VtGridRow *row, GError **error)
{
  gboolean wide = grid->length > 2 &&
                  (memcmp (grid->text, "\xff\xfe", 2) == 0 || memcmp (grid->text, "\xfe\xff", 2) == 0);
  if (wide)
    return vt_fail_with (error, VT_ERROR_ENCODING,
                         VT_REMEDY (VT_SETTING_ENCODING, .other = VT_SETTING_LAB_ENCODING),
                         _ ("The text is not UTF-8, and begins like UTF-16. Choose that encoding"));
  if (row->number > 1 && memchr (grid->text + row->start, 0, row->length) && is_utf8 (grid->text, row->start))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("Row %zu holds a NUL byte, so the file is damaged or is not text"), row->number);
  if (memchr (grid->text, 0, MIN (grid->length, 1024)) ||
      (grid->length > 4 && memcmp (grid->text, "%PDF", 4) == 0))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("This is neither a table nor an instrument format that Vitrain reads. Export it as "
                       "CSV in UTF-8, or as .xlsx"));
  return vt_fail_with (
      error, VT_ERROR_ENCODING, VT_REMEDY (VT_SETTING_ENCODING),
      _ ("Row %zu is not UTF-8 text. Choose the file’s encoding, such as GB18030 or WINDOWS-1252"),
      row->number);
}

/* Lists the rows afresh: all of them, or those of the head. */
static gboolean
index_rows (VtGrid *grid, gboolean head_only, VtRun *run, GError **error)
{
  const char *at = grid->text, *end = at + grid->length, *feed = NULL;
  gsize spent = 0;
  g_array_set_size (grid->rows, 0);
  for (gsize number = 1; at < end; number++) {
    const char *stop = find_row_end (at, end, grid->separator, &feed);
    VtGridRow row = { (gsize) (at - grid->text), (gsize) ((stop ? stop : end) - at), number };
    if (!is_utf8 (at, MIN (row.length, G_MAXINT)))
      return refuse_bytes (grid, &row, error);
    if (!stop)
      return vt_fail (error, VT_ERROR_DATA, _ ("Row %zu opens a quotation mark that is never closed"),
                      number);
    if (row.length > LONGEST_ROW)
      return vt_fail (error, VT_ERROR_LIMIT,
                      _ ("Row %zu is longer than the limits of %d scans and %d bands allow"), number,
                      VT_MAX_SCANS, VT_MAX_BANDS);
    gboolean blank = is_blank (at, stop, grid->separator);
    at = stop + (stop < end) + (end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
    if (blank)
      continue;
    g_array_append_val (grid->rows, row);
    spent += MIN (row.length, HEAD_BYTES / 8);
    if (head_only && (grid->rows->len == HEAD_ROWS || spent >= HEAD_BYTES))
      break;
    if (grid->rows->len > MOST_ROWS)
      return vt_fail (error, VT_ERROR_LIMIT,
                      _ ("There are more rows than the limits of %d scans and %d bands allow. If there is a "
                         "row per sample and band, pivot the table to a row per spectrum"),
                      VT_MAX_SCANS, VT_MAX_BANDS);
    if (grid->rows->len % RELEASE_ROWS == 0) {
      vt_grid_release (grid, grid->rows->len - RELEASE_ROWS, grid->rows->len);
      if (!vt_run_check (run, error))
        return FALSE;
    }
  }
  return grid->rows->len > 0 || vt_fail (error, VT_ERROR_DATA, _ ("The file is empty"));
}

typedef struct {
  gsize digits, words;
  gboolean first_is_word;
} Tally;

/* As in 1.234,5. The text is not yet known to be UTF-8. */
static gboolean
is_grouped (const char *text)
{
  return strchr (text, '.') && strchr (text, ',') && g_str_is_ascii (text);
}

static void
tally_cell (gsize column, const char *text, gsize length, gpointer data)
{
  Tally *tally = data;
  double number;
  if (vt_number_parse (text, (gssize) length, '.', &number) ||
      vt_number_parse (text, (gssize) length, ',', &number) ||
      (is_grouped (text) && vt_cell_is_number (text))) {
    for (gsize i = 0; i < length; i++)
      tally->digits += g_ascii_isdigit (text[i]);
  } else if (length > 0) {
    tally->words++;
    tally->first_is_word |= column == 0;
  }
}

/* The right separator leaves the most digits standing as numbers, and splits the most rows alike. Names hold
 * spaces, so a space counts only between numbers. */
static gsize
score_separator (const VtGrid *grid)
{
  gsize score = 0, before = 0;
  for (gsize r = 0; r < grid->rows->len; r++) {
    Tally tally = { 0 };
    gsize count = vt_grid_visit (grid, r, tally_cell, &tally);
    const char *text = grid->text + row_at (grid, r)->start;
    gboolean named = (tally.words == 1 && tally.first_is_word) || count > 3 * tally.words;
    for (const char *other = ",;\t"; named && *other; other++)
      named = !memchr (text, *other, row_at (grid, r)->length);
    if (count > 1 && (grid->separator != ' ' || tally.words == 0 || named))
      score += tally.digits + 1 + 2 * (count == before);
    before = count;
  }
  return score;
}

static void
choose_separator (VtGrid *grid, VtRun *run)
{
  char best = ',';
  gsize best_score = 0;
  for (const char *candidate = "\t;|, "; *candidate; candidate++) {
    grid->separator = *candidate;
    if (!memchr (grid->text, *candidate, MIN (grid->length, HEAD_BYTES)))
      continue;
    index_rows (grid, TRUE, run, NULL);
    gsize score = score_separator (grid);
    if (score > best_score) {
      best = *candidate;
      best_score = score;
    }
  }
  grid->separator = best;
}

static GBytes *
decode (GBytes *bytes, const char *encoding, GError **error)
{
  gsize size, length;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GError) failure = NULL;
  char *text = g_convert (data ? data : "", (gssize) size, "UTF-8", encoding, NULL, &length, &failure);
  if (text)
    return g_bytes_new_take (text, length);
  if (failure->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE && failure->code != G_CONVERT_ERROR_PARTIAL_INPUT)
    vt_fail (error, VT_ERROR_USAGE, _ ("There is no encoding “%s”. Try GB18030, WINDOWS-1252 or UTF-16"),
             encoding);
  else
    vt_fail_with (error, VT_ERROR_ENCODING, VT_REMEDY (VT_SETTING_ENCODING),
                  _ ("The text is not in the encoding %s. Choose another"), encoding);
  return NULL;
}

/* Lab systems often write this under the name .xls. */
static gboolean
is_markup (const VtGrid *grid)
{
  g_autofree char *start = g_strndup (grid->text, MIN (grid->length, 64));
  return !grid->workbook && strchr (start, '<') &&
         g_regex_match_simple ("^\\s*<(\\?xml|!doctype|html|head|meta|table)\\b", start,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

VtGrid *
vt_grid_new (GBytes *bytes, gboolean mapped, const VtImportOptions *options, VtRun *run, GError **error)
{
  g_autoptr (VtGrid) grid = g_new0 (VtGrid, 1);
  grid->rows = g_array_new (FALSE, FALSE, sizeof (VtGridRow));
  grid->head = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  grid->widths = g_array_new (FALSE, FALSE, sizeof (guint));
  grid->workbook = vt_xlsx_recognise (bytes);
  grid->bytes = grid->workbook      ? vt_xlsx_read (bytes, options->sheet, run, error)
                : options->encoding ? decode (bytes, options->encoding, error)
                                    : g_bytes_ref (bytes);
  if (!grid->bytes)
    return NULL;
  grid->mapped = mapped && grid->bytes == bytes;
  grid->text = g_bytes_get_data (grid->bytes, &grid->length);
  grid->text = grid->text ? grid->text : "";
  while (grid->length >= 3 && memcmp (grid->text, "\xef\xbb\xbf", 3) == 0) {
    grid->text += 3;
    grid->length -= 3;
  }

  if (is_markup (grid)) {
    vt_fail (error, VT_ERROR_DATA,
             _ ("This is a web page or XML, whatever its name. If it shows a table, open it in a spreadsheet "
                "and save it as .xlsx or CSV"));
    return NULL;
  }

  grid->separator = ',';
  if (!grid->workbook)
    choose_separator (grid, run);
  if (!index_rows (grid, TRUE, run, error))
    return NULL;
  for (gsize r = 0; r < grid->rows->len; r++) {
    g_ptr_array_add (grid->head, vt_grid_dup_row (grid, r));
    g_array_append_val (grid->widths, (guint){ g_strv_length (grid->head->pdata[r]) });
  }
  return index_rows (grid, FALSE, run, error) ? g_steal_pointer (&grid) : NULL;
}

void
vt_grid_free (VtGrid *grid)
{
  g_clear_pointer (&grid->bytes, g_bytes_unref);
  g_array_unref (grid->rows);
  g_array_unref (grid->widths);
  g_ptr_array_unref (grid->head);
  g_free (grid);
}
