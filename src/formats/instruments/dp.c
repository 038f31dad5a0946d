/* D&P Instruments FTIR: a header, the interferograms, and their averaged, uncalibrated spectrum. The axis
 * is not stored; it follows from the laser's wavelength and a dispersion correction.
 *
 * The raw file's details hold the temperatures in °C that are set ("ambient", "warm", "cold", "plate") and
 * "plate-emissivity". */
#include <math.h>
#include <string.h>

#include "formats/instruments/binary.h"
#include "formats/instruments/instruments.h"

#define POINTS 2048
#define NOT_SET (-100)
#define MODEL_102 102
#define TURBO_MODEL 202

/* Offsets from the signature's place in a Model 102 file. */
typedef struct {
  VtBinaryType whole, real;
  gsize header, scan_number; /* the bytes before the data, and before each of its arrays */
  gsize date, date_length, model, serial, software;
  gsize laser, slope, intercept, samples, zero_fill, scans;
  gsize ambient, instrument, warm, cold, plate, plate_emissivity;
} Layout;

static const Layout current = {
  .whole = VT_I32,
  .real = VT_F64,
  .header = 1224,
  .scan_number = 0,
  .date = 12,
  .date_length = 28,
  .model = 472,
  .serial = 508,
  .software = 544,
  .laser = 616,
  .slope = 640,
  .intercept = 648,
  .samples = 660,
  .zero_fill = 680,
  .scans = 692,
  .ambient = 704,
  .instrument = 712,
  .warm = 720,
  .cold = 728,
  .plate = 736,
  .plate_emissivity = 744,
};

static const Layout packed = {
  .whole = VT_U16,
  .real = VT_F32,
  .header = 1133,
  .scan_number = 2,
  .date = 8,
  .date_length = 26,
  .model = 512,
  .serial = 545,
  .software = 578,
  .laser = 644,
  .slope = 658,
  .intercept = 662,
  .samples = 666,
  .zero_fill = 678,
  .scans = 684,
  .ambient = 688,
  .instrument = 692,
  .warm = 696,
  .cold = 700,
  .plate = 724,
  .plate_emissivity = 728,
};

/* The Turbo FT puts this many bytes of unknown content first. */
#define TURBO_PREFIX 12

static gboolean
is_turbo (const char *data, gsize length)
{
  return length >= 20 && vt_binary_number (data + TURBO_PREFIX + 4, VT_I32) == TURBO_MODEL;
}

/* The older layout keeps the model's number in 16 bits. */
static gboolean
is_packed (const char *data, gsize length)
{
  return length >= 8 && vt_binary_number (data + 4, VT_I16) == MODEL_102 &&
         vt_binary_number (data + 4, VT_I32) != MODEL_102;
}

static int
score (const char *head, gsize length, guint64 size)
{
  if ((length >= 4 && memcmp (head, "D&P", 4) == 0) ||
      (length >= 16 && memcmp (head + TURBO_PREFIX, "D&P", 4) == 0))
    return 100;
  return is_turbo (head, length) ? 20 : 0;
}

static VtArrays *
read_header (const char *base, const Layout *layout)
{
  const VtBinaryField fields[] = {
    { "Date", layout->date, VT_CHARS, layout->date_length },
    { "Model", layout->model, VT_CHARS, 33 },
    { "Serial number", layout->serial, VT_CHARS, 33 },
    { "Software", layout->software, VT_CHARS, 33 },
    { "Laser wavelength (µm)", layout->laser, layout->real },
    { "Scans", layout->scans, layout->whole },
    { "Ambient temperature (°C)", layout->ambient, layout->real },
    { "Instrument temperature (°C)", layout->instrument, layout->real },
    { NULL },
  };
  VtArrays *header = vt_arrays_new ();
  vt_binary_add_fields (header, base, fields);
  return header;
}

static VtArrays *
read_details (const char *base, const Layout *layout)
{
  const VtBinaryField fields[] = {
    { "ambient", layout->ambient },
    { "warm", layout->warm },
    { "cold", layout->cold },
    { "plate", layout->plate },
    { "plate-emissivity", layout->plate_emissivity },
  };
  VtArrays *details = vt_arrays_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++) {
    double value = vt_binary_number (base + fields[i].offset, layout->real);
    if (isfinite (value) && value != NOT_SET)
      vt_arrays_set_number (details, fields[i].name, value);
  }
  return details;
}

static void
fill_axis (VtRawScan *scan, const char *base, const Layout *layout)
{
  double step = 10000 / (2 * vt_binary_number (base + layout->laser, layout->real)) / (double) scan->n;
  double slope = vt_binary_number (base + layout->slope, layout->real);
  double intercept = vt_binary_number (base + layout->intercept, layout->real);
  for (gsize i = 0; i < scan->n; i++)
    scan->x[i] = (double) i * step + pow (10, slope * (double) i * step + intercept);
  scan->unit = VT_UNIT_WAVENUMBER;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  gsize prefix = is_turbo (data, size) ? TURBO_PREFIX : 0;
  const Layout *layout = !prefix && is_packed (data, size) ? &packed : &current;
  if (!vt_binary_need (size, (double) (prefix + layout->header), error))
    return FALSE;
  const char *base = data + prefix;
  double n = POINTS * vt_binary_number (base + layout->zero_fill, layout->whole);
  double scans = vt_binary_number (base + layout->scans, layout->whole);
  double samples = vt_binary_number (base + layout->samples, layout->whole);
  if (n < 1)
    return vt_binary_damaged (prefix + layout->zero_fill, error);
  if (scans < 0)
    return vt_binary_damaged (prefix + layout->scans, error);
  if (samples < 0)
    return vt_binary_damaged (prefix + layout->samples, error);
  double end = (double) (prefix + layout->header) + (scans + 1) * (double) layout->scan_number +
               2 * scans * samples + 4 * n;
  if (!vt_binary_need (size, end, error))
    return FALSE;
  if ((double) size != end)
    return vt_fail (
        error, VT_ERROR_DATA,
        _ ("The file has %zu bytes where its header accounts for %zu, so its layout is not a known one. "
           "Export the emissivity as text"),
        size, (gsize) end);

  g_autoptr (VtArrays) header = read_header (base, layout);
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, (guint64) n, header, error);
  if (!scan)
    return FALSE;
  fill_axis (scan, base, layout);
  vt_binary_fill (scan->y, data + size - 4 * scan->n, VT_F32, scan->n);
  scan->quantity = VT_QUANTITY_COUNTS;
  scan->fraction = TRUE;
  vt_raw_scan_note (scan, "Serial", "Date");
  raw_file->details = read_details (base, layout);
  return TRUE;
}

const VtReader vt_reader_dp = { "dp", "D&P", FALSE, score, read_file };
