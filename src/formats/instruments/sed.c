/* Spectral Evolution .sed: "Key: value" lines, "Data:", a row of names, then rows separated by tabs. The
 * ratio may be a percentage, a fraction or absent. */
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

static int
score (const char *head, gsize length, guint64 size)
{
  VtLines lines = { .rest = { head, length } };
  VtSpan line;
  if (!vt_lines_next (&lines, &line) || !vt_span_starts (line, "Comment:"))
    return 0;
  return vt_lines_next (&lines, &line) && vt_span_starts (line, "Version:") ? 90 : 0;
}

/* "Reflect. %", "Tgt./Ref. [1.0]" and the like, but not "-log Reflect.". */
static int
ratio_column (VtSpan names)
{
  VtSpan name;
  for (int j = 0; vt_span_cell (&names, '\t', &name); j++)
    if (vt_span_starts (name, "Reflect") || vt_span_starts (name, "Tgt./Ref"))
      return j;
  return -1;
}

static VtQuantity
signal_quantity (VtSpan name)
{
  if (vt_span_has (name, "Irr"))
    return VT_QUANTITY_IRRADIANCE;
  if (vt_span_has (name, "Rad."))
    return VT_QUANTITY_RADIANCE;
  return VT_QUANTITY_COUNTS;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  VtSpan names;
  g_autoptr (VtArrays) header = vt_arrays_new ();
  if (!vt_lines_read_header (&lines, ':', "Data:", header, &names, error))
    return FALSE;
  if (!vt_lines_next (&lines, &names))
    return vt_lines_fail_cut (&lines, error);
  int x = vt_span_column (names, '\t', "Wvl"), target = vt_span_column (names, '\t', "(Target)");
  int ratio = ratio_column (names), y = ratio >= 0 ? ratio : target;
  if (x < 0 || y < 0)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("Line %zu does not name a wavelength column and a target or reflectance column. "
                       "Export the file again"),
                    lines.number);
  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, ' ', (gsize) MAX (x, y) + 1, NULL, error);
  if (!rows)
    return FALSE;
  VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, (gsize) x, (gsize) y, header, error);
  if (!scan)
    return FALSE;
  double declared = vt_header_number (header, "Channels");
  if ((double) scan->n < declared)
    return vt_fail_count (scan->n, declared, error);

  scan->unit = VT_UNIT_NM;
  scan->signal = signal_quantity (vt_span_cell_at (names, '\t', target));
  if (ratio >= 0) {
    scan->quantity = scan->intended = VT_QUANTITY_REFLECTANCE;
  } else {
    scan->quantity = scan->signal;
    scan->intended = vt_span_quantity (vt_span (vt_header_find (header, "Measurement")));
  }
  scan->percent = vt_span_says_percent (vt_span_cell_at (names, '\t', ratio));
  scan->fraction = !scan->percent;
  scan->sample = vt_rows_dup_column (rows, target);
  scan->reference = vt_rows_dup_column (rows, vt_span_column (names, '\t', "(Ref.)"));
  vt_raw_scan_note (scan, "Instrument", NULL);
  return TRUE;
}

const VtReader vt_reader_sed = { "sed", "Spectral Evolution", TRUE, score, read_file };
