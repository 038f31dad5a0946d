/* AvaSoft's spreadsheet export, saved as delimited text: a column per spectrum, under rows such as
 * "Filename-->" and a row that starts with "Wavelength". */
#include <string.h>

#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

#define SIGNATURE "Filename-->"
#define MOST_SETTINGS 32

static int
score (const char *head, gsize length, guint64 size)
{
  return vt_span_starts ((VtSpan){ head, length }, SIGNATURE) ? 100 : 0;
}

/* Takes one spectrum's cell off each row of settings. */
static VtArrays *
take_header (const VtSpan *keys, VtSpan *settings, gsize count, char separator)
{
  VtArrays *header = vt_arrays_new ();
  VtSpan cell;
  for (gsize i = 0; i < count; i++)
    if (vt_span_cell (&settings[i], separator, &cell))
      vt_header_add (header, keys[i], cell);
  return header;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  VtSpan start = vt_span_trim (lines.rest), keys[MOST_SETTINGS], settings[MOST_SETTINGS];
  char separator = start.length > strlen (SIGNATURE) ? start.start[strlen (SIGNATURE)] : ',';
  if (separator != ';' && separator != '\t')
    separator = ',';
  gsize count = 0;
  do {
    if (count == MOST_SETTINGS || !vt_lines_next (&lines, &settings[count]))
      return vt_lines_fail_cut (&lines, error);
    vt_span_cell (&settings[count], separator, &keys[count]);
    const char *arrow = memmem (keys[count].start, keys[count].length, "-->", 3);
    if (arrow)
      keys[count].length = (gsize) (arrow - keys[count].start);
  } while (!vt_span_starts (keys[count++], "Wavelength"));
  VtUnit unit = vt_span_unit (keys[count - 1]);
  keys[count - 1] = vt_span ("Comment");

  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, separator, 2, NULL, error);
  if (!rows)
    return FALSE;
  for (gsize column = 1; column < rows->cols; column++) {
    g_autoptr (VtArrays) header = take_header (keys, settings, count, separator);
    VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, 0, column, header, error);
    if (!scan)
      return FALSE;
    VtSpan mode = vt_span (vt_header_find (header, "Mode"));
    scan->name = rows->cols > 2 ? g_strdup (vt_header_find (header, "Filename")) : NULL;
    scan->unit = unit;
    scan->quantity = vt_span_quantity (mode);
    scan->percent = vt_span_says_percent (mode);
  }
  return TRUE;
}

const VtReader vt_reader_avantes_sheet = { "avantes-sheet", "Avantes", TRUE, score, read_file };
