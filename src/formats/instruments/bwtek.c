/* B&W Tek BWSpec and BWRam: "key;value" lines, a row of names that starts with "Pixel;", then a row per
 * pixel. Positions are blank outside the calibrated range, and what was not measured holds zeros. */
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

static int
score (const char *head, gsize length, guint64 size)
{
  return vt_span_starts ((VtSpan){ head, length }, "File Version;BW") ? 100 : 0;
}

static int
measured_column (const VtMatrix *rows, VtSpan names, const char *name)
{
  int column = vt_span_column (names, ';', name);
  for (gsize i = 0; column >= 0 && (gsize) column < rows->cols && i < rows->rows; i++)
    if (vt_matrix_row (rows, i)[column] > 0)
      return column;
  return -1;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  VtSpan names;
  g_autoptr (VtArrays) header = vt_arrays_new ();
  if (!vt_lines_read_header (&lines, ';', "Pixel;", header, &names, error))
    return FALSE;
  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, ';', 2, NULL, error);
  if (!rows)
    return FALSE;

  gboolean has_laser = vt_header_number (header, "laser_wavelength") > 0;
  int shift = has_laser ? measured_column (rows, names, "Raman Shift") : -1;
  int x = shift >= 0 ? shift : measured_column (rows, names, "Wavelength");
  int raw = measured_column (rows, names, "Raw data");
  int corrected = measured_column (rows, names, "Dark Subtracted");
  int y = corrected >= 0 ? corrected : raw;
  if (x < 0 || y < 0)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The file lacks the wavelengths or the counts. Export it again with those columns"));
  VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, (gsize) x, (gsize) y, header, error);
  if (!scan)
    return FALSE;
  if ((double) scan->n < vt_header_number (header, "pixel_num"))
    vt_raw_file_warn (raw_file,
                      _ ("The file has fewer rows than the detector has pixels, so it may be cut short"));
  scan->unit = shift >= 0 ? VT_UNIT_RAMAN_SHIFT : VT_UNIT_NM;
  scan->quantity = scan->signal = VT_QUANTITY_COUNTS;
  scan->sample = vt_rows_dup_column (rows, raw);
  int dark = measured_column (rows, names, "Dark");
  if (dark != corrected) /* whose name has "Dark" in it too */
    scan->dark = vt_rows_dup_column (rows, dark);
  scan->reference = vt_rows_dup_column (rows, measured_column (rows, names, "Reference"));
  vt_raw_scan_note (scan, "model", "Date");
  return TRUE;
}

const VtReader vt_reader_bwtek = { "bwtek", "B&W Tek", TRUE, score, read_file };
