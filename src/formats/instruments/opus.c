/* Bruker OPUS: a directory of blocks. Of the several spectra in a file, the result is read, or else the
 * sample's single channel. Each has a block of parameters that gives its axis. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "formats/instruments/binary.h"
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

enum {
  DIRECTORY = 12,
  ENTRIES = 20,
  HEADER = 24,
  ENTRY = 12,
  MOST_ENTRIES = 4096,
  MOST_PARAMETERS = 256
};

/* The bits of a block's type. */
#define CHANNEL(type) ((type) >> 2 & 3)
#define PARAMETER_SET(type) ((type) >> 4 & 63)
#define KIND(type) ((type) >> 10 & 31) /* the next two bits count detector channels */
#define IS_PLAIN(type) (((type) >> 17 & 0x1fff) == 0)
#define EARLIER_COPY 0x40000000u
#define OWN_PARAMETERS 0x10u

enum {
  REFERENCE_CHANNEL = 2
};
enum {
  SINGLE_CHANNEL = 1,
  ABSORBANCE = 4,
  TRANSMITTANCE,
  KUBELKA_MUNK,
  RAMAN = 10,
  EMISSION,
  REFLECTANCE,
  LOG_REFLECTANCE = 15,
  ATR,
  PHOTOACOUSTIC
};

typedef struct {
  guint32 type;
  gsize offset, length;
} Block;

static const VtQuantity quantities[32] = {
  [SINGLE_CHANNEL] = VT_QUANTITY_COUNTS,
  [ABSORBANCE] = VT_QUANTITY_ABSORBANCE,
  [TRANSMITTANCE] = VT_QUANTITY_TRANSMITTANCE,
  [KUBELKA_MUNK] = VT_QUANTITY_KUBELKA_MUNK,
  [RAMAN] = VT_QUANTITY_COUNTS,
  [REFLECTANCE] = VT_QUANTITY_REFLECTANCE,
  [LOG_REFLECTANCE] = VT_QUANTITY_ABSORBANCE,
  [ATR] = VT_QUANTITY_ABSORBANCE,
};

static int
score (const char *head, gsize length, guint64 size)
{
  return length >= 4 && memcmp (head, "\n\n\xfe\xfe", 4) == 0 ? 100 : 0;
}

static gboolean
read_directory (GArray *blocks, const char *data, gsize size, GError **error)
{
  if (!vt_binary_need (size, HEADER, error))
    return FALSE;
  double start = vt_binary_number (data + DIRECTORY, VT_U32),
         count = vt_binary_number (data + ENTRIES, VT_U32);
  if (count > MOST_ENTRIES)
    return vt_binary_damaged (ENTRIES, error);
  if (!vt_binary_need (size, start + ENTRY * count, error))
    return FALSE;
  for (gsize i = 0; i < (gsize) count; i++) {
    double entry[3];
    vt_binary_fill (entry, data + (gsize) start + ENTRY * i, VT_U32, 3);
    double type = entry[0], length = 4 * entry[1], offset = entry[2];
    if (type == 0)
      continue;
    if (!vt_binary_need (size, offset + length, error))
      return FALSE;
    Block block = { (guint32) type, (gsize) offset, (gsize) length };
    g_array_append_val (blocks, block);
  }
  return TRUE;
}

static VtBinaryType
parameter_type (int code)
{
  switch (code) {
  case 0:
    return VT_I32;
  case 1:
    return VT_F64;
  default:
    return VT_CHARS;
  }
}

/* Each is a key of three letters, a type, a size in 2-byte words and the value. */
static void
read_parameters (VtArrays *header, const char *data, const Block *block)
{
  const char *at = data + block->offset, *end = at + block->length;
  for (int i = 0; i < MOST_PARAMETERS && end - at >= 8 && memcmp (at, "END", 3) != 0; i++) {
    VtBinaryType kind = parameter_type ((int) vt_binary_number (at + 4, VT_I16));
    gsize length = 2 * (gsize) vt_binary_number (at + 6, VT_U16);
    if (length > (gsize) (end - at) - 8)
      return;
    if (length >= vt_binary_size (kind)) {
      g_autofree char *key = vt_binary_dup_text (at, 3);
      g_autofree char *value = kind == VT_CHARS ? vt_binary_dup_text (at + 8, length)
                                                : g_strdup (VT_EXACT (vt_binary_number (at + 8, kind)));
      vt_header_add (header, vt_span (key), vt_span (value));
    }
    at += 8 + length;
  }
}

/* 0 for a block that is no plain spectrum. Each merit outweighs all those after it. */
static int
rank (guint32 type, VtQuantity wanted)
{
  VtQuantity quantity = quantities[KIND (type)];
  gboolean is_spectrum = quantity || KIND (type) == EMISSION || KIND (type) == PHOTOACOUSTIC;
  if (!IS_PLAIN (type) || PARAMETER_SET (type) != 0 || !is_spectrum)
    return 0;
  int merit = 1;
  if (CHANNEL (type) != REFERENCE_CHANNEL)
    merit += 8;
  if (wanted && quantity == wanted)
    merit += 4;
  if (KIND (type) != SINGLE_CHANNEL)
    merit += 2;
  if (!(type & EARLIER_COPY))
    merit += 1;
  return merit;
}

/* NULL if there is none. */
static const Block *
find_best_spectrum (const GArray *blocks, VtQuantity wanted)
{
  const Block *best = NULL;
  int best_rank = 0;
  for (guint i = 0; i < blocks->len; i++) {
    const Block *block = &g_array_index (blocks, Block, i);
    int block_rank = rank (block->type, wanted);
    if (block_rank > best_rank) {
      best = block;
      best_rank = block_rank;
    }
  }
  return best;
}

/* Parameters of the sample's measurement as a whole, which belong to no kind of spectrum. */
static gboolean
holds_settings (guint32 type)
{
  gboolean has_kind = type % EARLIER_COPY >= 0x400;
  return PARAMETER_SET (type) > 1 && !has_kind && CHANNEL (type) != REFERENCE_CHANNEL;
}

/* The measurement's settings, then the spectrum's own parameters, so that later ones win. */
static VtArrays *
read_header (const GArray *blocks, const char *data, const Block *spectrum)
{
  VtArrays *header = vt_arrays_new ();
  const Block *own = NULL;
  for (guint i = 0; i < blocks->len; i++) {
    const Block *block = &g_array_index (blocks, Block, i);
    guint32 difference = block->type ^ (spectrum->type | OWN_PARAMETERS);
    if (difference == 0 || (difference == EARLIER_COPY && !own))
      own = block;
    else if (holds_settings (block->type))
      read_parameters (header, data, block);
  }
  if (own)
    read_parameters (header, data, own);
  return header;
}

static VtUnit
axis_unit (const char *code, guint32 type)
{
  if (g_strcmp0 (code, "WN") == 0)
    return KIND (type) == RAMAN ? VT_UNIT_RAMAN_SHIFT : VT_UNIT_WAVENUMBER;
  return g_strcmp0 (code, "MI") == 0 ? VT_UNIT_UM : VT_UNIT_UNKNOWN;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  if (!read_directory (blocks, data, size, error))
    return FALSE;
  const Block *best = find_best_spectrum (blocks, options->quantity);
  if (!best)
    return TRUE;

  g_autoptr (VtArrays) header = read_header (blocks, data, best);
  double n = vt_header_number (header, "NPT"), factor = vt_header_number (header, "CSF");
  if (!(n >= 1 && 4 * n <= (double) best->length))
    return vt_binary_damaged (best->offset, error);
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, (guint64) n, header, error);
  if (!scan)
    return FALSE;
  vt_raw_scan_space_evenly (scan, vt_header_number (header, "FXV"), vt_header_number (header, "LXV"));
  vt_binary_fill (scan->y, data + best->offset, vt_header_number (header, "DPF") == 2 ? VT_I32 : VT_F32,
                  scan->n);
  for (gsize i = 0; isfinite (factor) && i < scan->n; i++)
    scan->y[i] *= factor;
  scan->unit = axis_unit (vt_arrays_text (header, "DXU"), best->type);
  scan->quantity = quantities[KIND (best->type)];
  scan->fraction = TRUE;
  vt_raw_scan_note (scan, "INS", "DAT");
  if (CHANNEL (best->type) == REFERENCE_CHANNEL) {
    scan->excluded = g_strdup (_ ("Background scan"));
    vt_raw_file_warn (raw_file, _ ("The only single spectrum in this file is the background, so it is "
                                   "excluded. If the file holds a series, export that as text"));
  }
  return TRUE;
}

const VtReader vt_reader_opus = { "opus", "OPUS", FALSE, score, read_file };
