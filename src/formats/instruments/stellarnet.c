/* StellarNet SpectraWiz: lines that start with a quotation mark, the second naming the mode and the
 * settings, then rows of nm and value. A last line that starts with a colon is not data. */
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

static int
score (const char *head, gsize length, guint64 size)
{
  return vt_span_starts ((VtSpan){ head, length }, "\" File:") ? 100 : 0;
}

static VtQuantity
mode_quantity (VtSpan word)
{
  if (vt_span_starts (word, "RAD"))
    return VT_QUANTITY_IRRADIANCE;
  if (vt_span_starts (word, "ABS"))
    return VT_QUANTITY_ABSORBANCE;
  return vt_span_quantity (word);
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } }, next = lines;
  VtSpan line, word;
  VtQuantity quantity = VT_QUANTITY_UNKNOWN;
  g_autoptr (VtArrays) header = vt_arrays_new ();
  for (; vt_lines_next (&next, &line) && vt_span_starts (line, "\""); lines = next) {
    vt_span_cell (&line, '"', &word);
    if (vt_span_starts (line, "File:")) {
      vt_header_add_line (header, line, ':');
      continue;
    }
    while (vt_span_cell (&line, ' ', &word)) {
      vt_header_add_line (header, word, ':');
      if (vt_span_has (word, "->"))
        quantity = mode_quantity (word);
    }
  }
  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, ' ', 2, ":", error);
  if (!rows)
    return FALSE;
  VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, 0, 1, header, error);
  if (!scan)
    return FALSE;
  scan->unit = VT_UNIT_NM;
  scan->quantity = quantity;
  return TRUE;
}

const VtReader vt_reader_stellarnet = { "stellarnet", "StellarNet", TRUE, score, read_file };
