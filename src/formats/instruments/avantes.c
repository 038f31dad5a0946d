/* Avantes text from AvaSoft 6 to 8: a comment, settings, a row of names, a row of units, then the cells. The
 * order of the columns differs between versions. A store-to-RAM series has a column per scan under the one
 * name "Samples". */
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

#define MOST_NAMES 16

typedef struct {
  VtSpan names, units;
  char separator;
  int sample, dark, reference, result; /* columns, or -1 */
} Head;

static int
score (const char *head, gsize length, guint64 size)
{
  return vt_span_has ((VtSpan){ head, MIN (length, 1024) }, "Data measured with spectrometer") ? 90 : 0;
}

/* With no result, the names can outnumber the columns. Photon counts may follow an irradiance. */
static void
find_columns (Head *head, gsize count)
{
  head->sample = head->dark = head->reference = head->result = -1;
  for (int j = (int) count - 1; j > 0; j--) {
    VtSpan name = vt_span_cell_at (head->names, head->separator, j);
    if (vt_span_starts (name, "Sample"))
      head->sample = j;
    else if (vt_span_starts (name, "Dark"))
      head->dark = j;
    else if (vt_span_starts (name, "Ref") && !vt_span_starts (name, "Refl"))
      head->reference = j;
    else if (name.length > 0)
      head->result = j;
  }
}

static int
value_column (const Head *head, const VtMatrix *rows)
{
  if (head->result > 0)
    return head->result;
  if (head->sample > 0)
    return head->sample;
  return (int) rows->cols - 1;
}

static gboolean
add_scan (VtRawFile *raw_file, const VtMatrix *rows, const Head *head, const VtArrays *header, GError **error)
{
  int y = value_column (head, rows);
  VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, 0, (gsize) y, header, error);
  if (!scan)
    return FALSE;
  const char *stated = vt_header_find (header, "Units");
  VtSpan unit = stated ? vt_span (stated) : vt_span_cell_at (head->units, head->separator, y);
  VtQuantity named = vt_span_quantity (vt_span_cell_at (head->names, head->separator, y));
  scan->unit = vt_span_unit (vt_span_cell_at (head->units, head->separator, 0));
  if (named)
    scan->quantity = named;
  else if (y == head->sample && !stated)
    scan->quantity = VT_QUANTITY_COUNTS;
  else
    scan->quantity = vt_span_quantity (unit);
  scan->percent = vt_span_says_percent (unit);
  if (y != head->sample || scan->quantity == VT_QUANTITY_COUNTS)
    scan->sample = vt_rows_dup_column (rows, head->sample);
  scan->dark = vt_rows_dup_column (rows, head->dark);
  if (scan->quantity != VT_QUANTITY_IRRADIANCE)
    scan->reference = vt_rows_dup_column (rows, head->reference);
  scan->signal = VT_QUANTITY_COUNTS;
  vt_raw_scan_note (scan, "Data measured with", NULL);
  return TRUE;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  VtSpan line;
  Head head;
  g_autoptr (VtArrays) header = vt_arrays_new ();
  if (vt_lines_next (&lines, &line) && lines.number == 1)
    vt_header_add (header, vt_span ("Comment"), line);
  else
    lines = (VtLines){ .rest = { data, size } };
  if (!vt_lines_read_header (&lines, ':', "Wave", header, &head.names, error))
    return FALSE;
  if (!vt_lines_next (&lines, &head.units))
    return vt_lines_fail_cut (&lines, error);
  head.separator = vt_span_separator (head.names);
  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, head.separator, 2, NULL, error);
  if (!rows)
    return FALSE;

  find_columns (&head, MIN (rows->cols, MOST_NAMES));
  gboolean is_series = head.result < 0 && head.sample > 0 && vt_span_has (head.names, "Samples");
  if (!is_series)
    return add_scan (raw_file, rows, &head, header, error);
  for (; (gsize) head.sample < rows->cols; head.sample++) {
    if (!add_scan (raw_file, rows, &head, header, error))
      return FALSE;
    ((VtRawScan *) raw_file->scans->pdata[raw_file->scans->len - 1])->name =
        g_strdup_printf ("%u", raw_file->scans->len);
  }
  return TRUE;
}

const VtReader vt_reader_avantes = { "avantes", "Avantes", TRUE, score, read_file };
