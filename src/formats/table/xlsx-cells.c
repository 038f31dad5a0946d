/* The cells of one sheet, written out as the comma-separated text that a spreadsheet would save. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/table.h"
#include "formats/table/cells.h"
#include "formats/table/xlsx-parts.h"

#define LAST_ROW 1048576
#define LAST_COLUMN 16384
#define LAST_DAY 2958000
#define DAYS_TO_1904 1462
#define SECONDS_PER_DAY 86400
#define LONGEST_GROUPED 8 /* as in -123.456 */

/* Shared strings and far-off cells can make far more text than the sheet has. */
#define MOST_TEXT(unpacked) MIN ((16 << 20) + 8 * (unpacked), VT_MAX_FILE_BYTES)

/* Labels that are merged down several rows stand in the first columns. */
#define MERGED_COLUMNS 64

typedef enum {
  TYPE_TEXT,
  TYPE_NUMBER,
  TYPE_SHARED, /* the index of a shared string */
  TYPE_TRUTH,
} CellType;

typedef struct {
  guint64 last_row;
  gsize start, length; /* of its text in the output */
} Merged;

typedef struct {
  VtWorkbook *book;
  GString *out, *value;
  guint64 row, column;    /* of the cell being read, from 1 */
  guint64 commas, filled; /* written in this row */
  guint64 full_rows;      /* with two values or more */
  gboolean formula;
  CellType type;
  guint8 style;       /* VtXlsxStyle */
  GHashTable *merges; /* the last row of each range that is merged downwards, by its first cell */
  gboolean filling;   /* the ranges are known from an earlier pass */
  Merged merged[MERGED_COLUMNS + 1];
} Sheet;

/* Of a reference such as "AB12", which is left at its row. */
static guint64
take_column (const char **reference)
{
  guint64 column = 0;
  for (; g_ascii_isupper (**reference) && column <= LAST_COLUMN; ++*reference)
    column = column * 26 + (guint64) (**reference - 'A' + 1);
  return column;
}

static gpointer
cell_key (guint64 row, guint64 column)
{
  return GUINT_TO_POINTER (MIN (row, LAST_ROW) * (MERGED_COLUMNS + 1) + column);
}

static void
note_merge (Sheet *sheet, const char *range)
{
  guint64 column = take_column (&range), first = g_ascii_strtoull (range, NULL, 10);
  const char *end = strchrnul (range, ':');
  guint64 last = g_ascii_strtoull (end + strcspn (end, "0123456789"), NULL, 10);
  if (column <= MERGED_COLUMNS && last > first && last <= LAST_ROW)
    g_hash_table_insert (sheet->merges, cell_key (first, column), GUINT_TO_POINTER (last));
}

static void
move_to (Sheet *sheet, guint64 column)
{
  for (; sheet->commas + 1 < column; sheet->commas++)
    g_string_append_c (sheet->out, ',');
}

/* A merged cell counts in each of its rows. This repeats those that the row has not reached yet. */
static void
fill_merged (Sheet *sheet, guint64 before)
{
  if (!sheet->filling)
    return;
  guint64 next = sheet->commas + 1;
  if (sheet->filled > 0)
    next++;
  guint64 end = MIN (before, MERGED_COLUMNS + 1);
  for (guint64 j = next; j < end; j++) {
    const Merged *merged = &sheet->merged[j];
    if (sheet->row > merged->last_row)
      continue;
    move_to (sheet, j);
    g_string_append_len (sheet->out, sheet->out->str + merged->start, (gssize) merged->length);
  }
}

static void
start_row (Sheet *sheet, const char *reference)
{
  guint64 stated = g_ascii_strtoull (reference, NULL, 10);
  guint64 row = MAX (sheet->row + 1, MIN (stated, LAST_ROW));
  /* The rows that the sheet leaves out become blank lines, so that messages number the rows as it does. */
  for (; sheet->row < row; sheet->row++)
    if (sheet->row > 0)
      g_string_append_c (sheet->out, '\n');
  sheet->column = sheet->commas = sheet->filled = 0;
}

static CellType
type_of (const char *code)
{
  if (!code[0])
    return TYPE_NUMBER;
  if (code[1])
    return TYPE_TEXT;
  switch (code[0]) {
  case 'n':
    return TYPE_NUMBER;
  case 's':
    return TYPE_SHARED;
  case 'b':
    return TYPE_TRUTH;
  default:
    return TYPE_TEXT;
  }
}

static void
start_cell (Sheet *sheet, const char **keys, const char **values)
{
  const char *reference = vt_xlsx_attribute (keys, values, "r");
  guint64 column = take_column (&reference),
          style = g_ascii_strtoull (vt_xlsx_attribute (keys, values, "s"), NULL, 10);
  sheet->column = MAX (sheet->column + 1, MIN (column, LAST_COLUMN));
  sheet->type = type_of (vt_xlsx_attribute (keys, values, "t"));
  sheet->style = style < sheet->book->styles->len ? sheet->book->styles->data[style] : VT_XLSX_PLAIN;
  sheet->formula = FALSE;
  g_string_truncate (sheet->value, 0);
}

static void
start_element (GMarkupParseContext *context, const char *name, const char **keys, const char **values,
               gpointer data, GError **error)
{
  if (vt_xlsx_is (name, "c"))
    start_cell (data, keys, values);
  else if (vt_xlsx_is (name, "f"))
    ((Sheet *) data)->formula = TRUE;
  else if (vt_xlsx_is (name, "row"))
    start_row (data, vt_xlsx_attribute (keys, values, "r"));
  else if (vt_xlsx_is (name, "mergeCell"))
    note_merge (data, vt_xlsx_attribute (keys, values, "ref"));
}

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  if (length > 0 &&
      (vt_xlsx_is (g_markup_parse_context_get_element (context), "v") || vt_xlsx_in_string (context)))
    g_string_append_len (((Sheet *) data)->value, text, (gssize) length);
}

static void
write_date (Sheet *sheet, double days)
{
  g_autoptr (GDateTime) zero = g_date_time_new_utc (1899, 12, 30, 0, 0, 0);
  double offset = sheet->book->from_1904 ? DAYS_TO_1904 : 0;
  double seconds = round ((days + offset) * SECONDS_PER_DAY);
  const char *format = "%F %T";
  if (days < 1)
    format = "%T";
  else if (fmod (seconds, SECONDS_PER_DAY) == 0)
    format = "%F";
  g_autoptr (GDateTime) moment = g_date_time_add (zero, (GTimeSpan) seconds * G_TIME_SPAN_SECOND);
  g_autofree char *text = g_date_time_format (moment, format);
  g_string_append (sheet->out, text);
}

/* A stored 1.234 must not pass for thousands beside texts that have decimal commas. */
static void
write_digits (Sheet *sheet, const char *digits)
{
  g_string_append (sheet->out, digits);
  if (strlen (digits) <= LONGEST_GROUPED && vt_cell_number (digits, ',', &(double){ 0 }) == VT_CELL_GROUPED)
    g_string_append_c (sheet->out, '0');
}

/* Excel stores 1.1 as 1.1000000000000001, which as an ID would match nothing. */
static gboolean
has_rounding_noise (const char *digits)
{
  return (strstr (digits, "00000000") || strstr (digits, "99999999")) && strchr (digits, '.');
}

static void
write_number (Sheet *sheet, double number)
{
  char text[VT_NUMBER_SIZE];
  if (sheet->style == VT_XLSX_DATE && number >= 0 && number < LAST_DAY - DAYS_TO_1904) {
    write_date (sheet, number);
  } else if (sheet->style > VT_XLSX_PADDED && number >= 0 && number < 1e15 && number == floor (number)) {
    g_string_append_printf (sheet->out, "%0*.0f", sheet->style - VT_XLSX_PADDED, number);
  } else if (sheet->style == VT_XLSX_PERCENT) {
    write_digits (sheet, g_ascii_formatd (text, sizeof text, "%.15g", 100 * number));
    g_string_append_c (sheet->out, '%');
  } else if (has_rounding_noise (sheet->value->str)) {
    write_digits (sheet, vt_number_format (text, number));
  } else {
    write_digits (sheet, sheet->value->str);
  }
}

static const char *
cell_text (const Sheet *sheet)
{
  const char *value = sheet->value->str;
  if (sheet->type == TYPE_SHARED) {
    guint64 index = g_ascii_strtoull (value, NULL, 10);
    return index < sheet->book->strings->len ? sheet->book->strings->pdata[index] : "#REF!";
  }
  if (sheet->type == TYPE_TRUTH)
    return *value == '0' || *value == 'f' ? "FALSE" : "TRUE";
  return *value ? value : VT_CELL_UNCALCULATED;
}

/* If the cell just written, from `start` in the output, is merged downwards, the next rows will repeat it. */
static void
remember_merged (Sheet *sheet, gsize start)
{
  if (!sheet->filling || sheet->column > MERGED_COLUMNS)
    return;
  gpointer last_row = g_hash_table_lookup (sheet->merges, cell_key (sheet->row, sheet->column));
  if (last_row)
    sheet->merged[sheet->column] = (Merged){ GPOINTER_TO_UINT (last_row), start, sheet->out->len - start };
}

static void
write_cell (Sheet *sheet)
{
  fill_merged (sheet, sheet->column);
  move_to (sheet, sheet->column);
  gsize start = sheet->out->len;
  const char *text = cell_text (sheet);
  double number;
  if (sheet->type == TYPE_NUMBER && vt_number_parse (text, -1, '.', &number))
    write_number (sheet, number);
  else
    vt_field_append (sheet->out, text, ',');
  sheet->filled++;
  if (sheet->filled == 2)
    sheet->full_rows++;
  remember_merged (sheet, start);
}

static void
end_element (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Sheet *sheet = data;
  gboolean has_content = sheet->value->len > 0 || (sheet->formula && sheet->type == TYPE_NUMBER);
  if (has_content && vt_xlsx_is (name, "c"))
    write_cell (sheet);
  else if (sheet->filling && sheet->filled > 0 && vt_xlsx_is (name, "row"))
    fill_merged (sheet, LAST_COLUMN);
  if (sheet->out->len > MOST_TEXT (sheet->book->unpacked))
    vt_fail (error, VT_ERROR_LIMIT,
             _ ("The sheet is too large to read at row %lu. Copy the table to a sheet of its own"),
             (gulong) sheet->row);
}

GString *
vt_xlsx_read_cells (VtWorkbook *book, const char *member, gboolean *is_table, GError **error)
{
  static const GMarkupParser parser = { start_element, end_element, add_text };
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GHashTable) merges = g_hash_table_new (NULL, NULL);
  const Sheet fresh = { .book = book, .out = out, .value = value, .merges = merges };
  Sheet sheet = fresh;
  if (!vt_xlsx_parse (book, member, &parser, &sheet, error))
    return NULL;
  /* The merged ranges are listed after the cells, so a sheet that has any is read again. */
  if (g_hash_table_size (merges) > 0) {
    g_string_truncate (out, 0);
    sheet = fresh;
    sheet.filling = TRUE;
    if (!vt_xlsx_parse (book, member, &parser, &sheet, error))
      return NULL;
  }
  *is_table = sheet.full_rows >= 2;
  return g_steal_pointer (&out);
}
