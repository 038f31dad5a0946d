/* Ocean Optics text from OOIBase32, SpectraSuite, Jaz and OceanView: "Key: value" lines, a line of ">>>>>",
 * then a row per band or, in a time series, a row per spectrum. Titles and keys may be translated, and
 * the quantity is seldom stated. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

#define MARKER ">>>>>"

static gboolean
predates_ocean_view (VtSpan title)
{
  return vt_span_starts (title, "OOIBase32") || vt_span_starts (title, "SpectraSuite Data File") ||
         vt_span_starts (title, "Jaz Data File") || vt_span_starts (title, "Jaz Absolute");
}

static int
score (const char *head, gsize length, guint64 size)
{
  VtSpan start = { head, length }, line;
  if (predates_ocean_view (start))
    return 100;
  VtLines lines = { .rest = start };
  while (vt_lines_next (&lines, &line))
    if (vt_span_starts (line, MARKER) ||
        (lines.number == 1 && vt_span_starts (line, "Data from ") && vt_span_has (line, " Node")))
      return 80;
  return 0;
}

static void
describe (VtRawScan *scan)
{
  VtSpan mode = vt_span (vt_header_find (scan->header, "XAxis mode"));
  scan->unit = mode.length == 0 || vt_span_starts (mode, "Wavelength") ? VT_UNIT_NM : vt_span_unit (mode);
  vt_raw_scan_note (scan, "Spectrometer", "Date");
}

/* The numbers of a row of a time series, which may be no longer than the limit on bands. */
static gboolean
read_numbers (const VtLines *lines, VtSpan line, GArray *values, GError **error)
{
  VtSpan cell;
  g_array_set_size (values, 0);
  while (vt_span_cell (&line, ' ', &cell)) {
    double value;
    if (!vt_span_number (cell, &value))
      return vt_lines_fail_number (lines, cell, error);
    g_array_append_val (values, value);
    if (values->len > VT_MAX_BANDS + 1)
      return vt_check_size (1, values->len, error);
  }
  return TRUE;
}

/* After the positions, each row is a clock time, Unix time in milliseconds, and the values. */
static gboolean
read_series (VtRawFile *raw_file, VtLines *lines, VtSpan line, const VtArrays *header, GError **error)
{
  g_autoptr (GArray) x = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) row = g_array_new (FALSE, FALSE, sizeof (double));
  if (!read_numbers (lines, line, x, error))
    return FALSE;
  double start = 0;
  VtSpan clock;
  while (vt_lines_next (lines, &line) && !vt_span_starts (line, MARKER)) {
    vt_span_cell (&line, '\t', &clock);
    if (!read_numbers (lines, line, row, error))
      return FALSE;
    if (row->len != x->len + 1)
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("Line %zu does not have two times and %u values, so it is cut short or damaged. "
                         "Export the file again"),
                      lines->number, x->len);
    VtRawScan *scan = vt_raw_file_add_scan (raw_file, x->len, header, error);
    if (!scan)
      return FALSE;
    const double *values = &g_array_index (row, double, 0);
    memcpy (scan->x, x->data, scan->n * sizeof (double));
    memcpy (scan->y, values + 1, scan->n * sizeof (double));
    if (raw_file->scans->len == 1)
      start = values[0];
    scan->name = vt_span_dup (clock);
    describe (scan);
    vt_arrays_set_number (scan->columns, "seconds", (values[0] - start) / 1000);
  }
  return TRUE;
}

/* The declared count is right when there is an end marker to miss. OceanView writes none, and declares the
 * detector's count even for a spliced or trimmed spectrum. */
static gboolean
check_complete (VtRawFile *raw_file, const VtRawScan *scan, VtLines *lines, gboolean ocean_view,
                GError **error)
{
  VtSpan marker;
  double declared = vt_header_number (scan->header, "Number of Pixels");
  if (vt_lines_next (lines, &marker) || !((double) scan->n < declared))
    return TRUE;
  if (!ocean_view)
    return vt_fail_count (scan->n, declared, error);
  vt_raw_file_warn (raw_file, _ ("The file has %zu points where it declares %s, so it may be cut short"),
                    scan->n, VT_EXACT (declared));
  return TRUE;
}

/* Whether the processed column is 100 (S - D) / (R - D). Jaz does not say. */
static gboolean
is_percentage (const VtRawScan *scan)
{
  if (!scan->sample || !scan->dark || !scan->reference)
    return FALSE;
  gsize agreed = 0;
  for (gsize i = 0; i < scan->n; i++) {
    double ratio = 100 * (scan->sample[i] - scan->dark[i]) / (scan->reference[i] - scan->dark[i]);
    agreed += fabs (ratio - scan->y[i]) < 0.01;
  }
  return agreed > scan->n / 2;
}

/* Jaz heads its columns with letters: wavelength, dark, reference, sample, processed. */
static void
take_jaz_columns (VtRawScan *scan, const VtMatrix *rows, VtSpan letters)
{
  scan->dark = vt_rows_dup_column (rows, vt_span_column (letters, ' ', "D"));
  scan->reference = vt_rows_dup_column (rows, vt_span_column (letters, ' ', "R"));
  scan->sample = vt_rows_dup_column (rows, vt_span_column (letters, ' ', "S"));
  scan->signal = VT_QUANTITY_COUNTS;
  scan->percent = is_percentage (scan);
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  VtSpan title = lines.rest, line;
  g_autoptr (VtArrays) header = vt_arrays_new ();
  if (!vt_lines_read_header (&lines, ':', MARKER, header, &line, error))
    return FALSE;
  VtLines past_first = lines;
  if (!vt_lines_next (&past_first, &line))
    return vt_lines_fail_cut (&lines, error);
  if (line.start[0] == '\t')
    return read_series (raw_file, &past_first, line, header, error);
  gboolean lettered = vt_span_starts (line, "W");
  if (lettered)
    lines = past_first;

  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, ' ', 2, MARKER, error);
  if (!rows)
    return FALSE;

  for (gsize column = lettered ? rows->cols - 1 : 1; column < rows->cols; column++) {
    VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, 0, column, header, error);
    if (!scan)
      return FALSE;
    describe (scan);
    if (lettered)
      take_jaz_columns (scan, rows, line);
    else if (rows->cols > 2)
      scan->name = g_strdup_printf ("%zu", column);
    if (vt_span_starts (title, "Jaz Absolute Irradiance"))
      scan->quantity = VT_QUANTITY_IRRADIANCE;
  }
  return check_complete (raw_file, raw_file->scans->pdata[0], &lines, !predates_ocean_view (title), error);
}

const VtReader vt_reader_ocean = { "ocean", "Ocean", TRUE, score, read_file };
