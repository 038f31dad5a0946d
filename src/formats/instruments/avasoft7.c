/* AvaSoft 6 and 7 binary. Everything is a 32-bit float, text too, and positions here count floats. Each
 * pixel is a count, or a triple of sample, reference and dark; only the file's size tells which. */
#include <math.h>

#include "formats/instruments/binary.h"
#include "formats/instruments/instruments.h"

#define SERIAL_LENGTH 9
#define TRAILER 3
#define COEFFICIENTS 5 /* of the polynomial from pixel to wavelength */

typedef struct {
  double version;
  gsize serial, polynomial, first_pixel, data;
} Layout;

static const Layout layouts[] = { { 60, 6, 1, 15, 19 }, { 70, 1, 74, 79, 100 } };

static double
value_at (const char *data, gsize index)
{
  return vt_binary_number (data + 4 * index, VT_F32);
}

/* The layout, if the header is whole and its pixel numbers are possible. */
static const Layout *
find_layout (const char *data, gsize length, gsize *n)
{
  for (const Layout *layout = layouts; layout < layouts + G_N_ELEMENTS (layouts); layout++) {
    if (length < 4 * layout->data || value_at (data, 0) != layout->version)
      continue;
    double first = value_at (data, layout->first_pixel), last = value_at (data, layout->first_pixel + 1);
    if (first >= 0 && last >= first && last < VT_MAX_BANDS && first == floor (first) &&
        last == floor (last)) {
      *n = (gsize) (last - first) + 1;
      return layout;
    }
  }
  return NULL;
}

static int
score (const char *head, gsize length, guint64 size)
{
  gsize n;
  return find_layout (head, length, &n) ? 50 : 0;
}

static VtArrays *
read_header (const char *data, gsize size, const Layout *layout)
{
  char serial[SERIAL_LENGTH + 1] = { 0 };
  for (gsize i = 0; i < SERIAL_LENGTH; i++) {
    double code = value_at (data, layout->serial + i);
    serial[i] = (char) (code >= ' ' && code <= '~' ? code : 0);
  }
  VtArrays *header = vt_arrays_new ();
  vt_arrays_set_text (header, "Serial number", serial);
  vt_binary_add_fields (
      header, data + size - 4 * (gsize) TRAILER,
      (const VtBinaryField[]){ { "Integration time (ms)", 0, VT_F32 }, { "Averages", 4, VT_F32 }, { NULL } });
  return header;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  gsize n = 0;
  const Layout *layout = find_layout (data, size, &n);
  if (!layout)
    return vt_binary_damaged (0, error);
  gboolean triples = size != 4 * (layout->data + n + TRAILER);
  gsize width = triples ? 3 : 1;
  gsize end = 4 * (layout->data + width * n + TRAILER);
  if (!vt_binary_need (size, (double) end, error))
    return FALSE;
  if (size > end)
    return vt_binary_damaged (4 * layout->first_pixel, error);

  g_autoptr (VtArrays) header = read_header (data, size, layout);
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, n, header, error);
  if (!scan)
    return FALSE;
  if (triples) {
    scan->sample = g_new (double, n);
    scan->reference = g_new (double, n);
    scan->dark = g_new (double, n);
    scan->intended = VT_QUANTITY_TRANSMITTANCE;
  }
  for (gsize i = 0; i < n; i++) {
    double pixel = value_at (data, layout->first_pixel) + (double) i;
    for (gsize power = COEFFICIENTS; power-- > 0;)
      scan->x[i] = scan->x[i] * pixel + value_at (data, layout->polynomial + power);
    scan->y[i] = value_at (data, layout->data + width * i);
    if (triples) {
      scan->sample[i] = scan->y[i];
      scan->reference[i] = value_at (data, layout->data + 3 * i + 1);
      scan->dark[i] = value_at (data, layout->data + 3 * i + 2);
    }
  }
  scan->unit = VT_UNIT_NM;
  scan->quantity = scan->signal = VT_QUANTITY_COUNTS;
  vt_raw_scan_note (scan, "Serial", NULL);
  return TRUE;
}

const VtReader vt_reader_avasoft7 = { "avasoft7", "AvaSoft 6/7", FALSE, score, read_file };
