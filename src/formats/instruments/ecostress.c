/* The ECOSTRESS and ASTER libraries: "Key: value" lines, which the older layout wraps, up to "Additional
 * Information", then two numbers a row. */
#include <string.h>

#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

#define LAST_FIELD "Additional Information"

static int
score (const char *head, gsize length, guint64 size)
{
  VtLines lines = { .rest = { head, length } };
  VtSpan line;
  if (!vt_span_starts (lines.rest, "Name:"))
    return 0;
  while (vt_lines_next (&lines, &line) && lines.number < 6)
    if (vt_span_starts (line, "Type:"))
      return 90;
  return 0;
}

static gboolean
starts_with_number (VtSpan line)
{
  VtSpan cell;
  double value;
  return vt_span_cell (&line, ' ', &cell) && vt_span_number (cell, &value);
}

/* A line with no colon continues the field before it. */
static void
read_header (VtLines *lines, VtArrays *header)
{
  g_autoptr (GString) field = g_string_new (NULL);
  gboolean past_last_field = FALSE;
  VtSpan line;
  VtLines next = *lines;
  while (vt_lines_next (&next, &line)) {
    if (past_last_field && starts_with_number (line))
      break;
    *lines = next;
    if (memchr (line.start, ':', line.length)) {
      vt_header_add_line (header, (VtSpan){ field->str, field->len }, ':');
      g_string_truncate (field, 0);
    }
    g_string_append_len (g_string_append_c (field, ' '), line.start, (gssize) line.length);
    past_last_field |= vt_span_starts (line, LAST_FIELD);
  }
  vt_header_add_line (header, (VtSpan){ field->str, field->len }, ':');
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  g_autoptr (VtArrays) header = vt_arrays_new ();
  read_header (&lines, header);
  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, ' ', 2, NULL, error);
  if (!rows)
    return FALSE;
  VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, 0, 1, header, error);
  if (!scan)
    return FALSE;
  double declared = vt_header_number (header, "Number of X Values");
  if ((double) scan->n < declared)
    return vt_fail_count (scan->n, declared, error);

  VtSpan y_units = vt_span (vt_header_find (header, "Y Units"));
  scan->unit = vt_span_unit (vt_span (vt_header_find (header, "X Units")));
  scan->quantity = vt_span_quantity (y_units);
  scan->percent = vt_span_says_percent (y_units);
  /* Emissivity follows from hemispherical reflectance only, so the kind of measurement matters. */
  vt_arrays_set_text (scan->columns, "measurement", vt_header_find (header, "Measurement"));
  return TRUE;
}

const VtReader vt_reader_ecostress = { "ecostress", "ECOSTRESS", TRUE, score, read_file };
