/* The USGS library splib06: a preamble, a line of dashes, a title and a history line, then rows of
 * wavelength in um, reflectance as a fraction and its standard deviation. */
#include <math.h>

#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

/* A deleted wavelength or value is written as -1.23e34. */
#define DELETED_BELOW (-1e30)

static int
score (const char *head, gsize length, guint64 size)
{
  return vt_span_starts ((VtSpan){ head, length }, "USGS Digital Spectral Library") ? 100 : 0;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  VtLines lines = { .rest = { data, size } };
  VtSpan line, title, history;
  g_autoptr (VtArrays) preamble = vt_arrays_new ();
  if (!vt_lines_read_header (&lines, ':', "-----", preamble, &line, error))
    return FALSE;
  if (!vt_lines_next (&lines, &title) || !vt_lines_next (&lines, &history))
    return vt_lines_fail_cut (&lines, error);
  g_autoptr (VtArrays) header = vt_arrays_new ();
  vt_header_add (header, vt_span ("Title"), title);
  vt_header_add (header, vt_span ("History"), history);

  g_autoptr (VtMatrix) rows = vt_lines_read_rows (&lines, ' ', 2, NULL, error);
  if (!rows)
    return FALSE;
  VtRawScan *scan = vt_raw_file_add_columns (raw_file, rows, 0, 1, header, error);
  if (!scan)
    return FALSE;
  for (gsize i = 0; i < scan->n; i++)
    if (scan->x[i] < DELETED_BELOW || scan->y[i] < DELETED_BELOW)
      scan->x[i] = NAN;
  scan->unit = VT_UNIT_UM;
  scan->fraction = TRUE;
  scan->quantity = VT_QUANTITY_REFLECTANCE;
  return TRUE;
}

const VtReader vt_reader_usgs = { "usgs", "USGS", TRUE, score, read_file };
