/* Galactic SPC, in the new and the old little-endian layout: a header, perhaps an x array, then subfiles
 * of a 32-byte header and values, which are floats or integers scaled by a power of two. */
#include <math.h>
#include <string.h>

#include "formats/instruments/binary.h"
#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

enum {
  NEW = 0x4b,
  BIG_ENDIAN_NEW = 0x4c,
  OLD = 0x4d
};
enum {
  SHORT_Y = 0x01,
  SEVERAL = 0x04,
  OWN_X = 0x40,
  STORED_X = 0x80
};
enum {
  NEW_HEADER = 512,
  OLD_HEADER = 224,
  SUBFILE_HEADER = 32,
  FLOAT_EXPONENT = -128
};

enum {
  LAST_X_TYPE = 30,
  DOUBLE_INTERFEROGRAM = 255, /* the one x type beyond it */
  PERCENT_Y_TYPE = 11
};

/* Where a version keeps each number, and as what. */
typedef struct {
  gsize header, x_type, y_type; /* the header's size, and two offsets */
  guint8 known_flags;
  VtBinaryField exponent, n, first, last;
} Version;

static const Version new_version = {
  .header = NEW_HEADER,
  .x_type = 28,
  .y_type = 29,
  .known_flags = 0xff,
  .exponent = { .offset = 3, .type = VT_I8 },
  .n = { .offset = 4, .type = VT_U32 },
  .first = { .offset = 8, .type = VT_F64 },
  .last = { .offset = 16, .type = VT_F64 },
};

static const Version old_version = {
  .header = OLD_HEADER,
  .x_type = 16,
  .y_type = 17,
  .known_flags = SEVERAL | SHORT_Y,
  .exponent = { .offset = 2, .type = VT_I16 },
  .n = { .offset = 4, .type = VT_F32 },
  .first = { .offset = 8, .type = VT_F32 },
  .last = { .offset = 12, .type = VT_F32 },
};

typedef struct {
  gboolean old;
  guint8 flags, x_type, y_type;
  double exponent, n, first, last, subfiles;
  gsize x;    /* the offset of the shared x array, or 0 */
  gsize next; /* that of the next subfile */
} Layout;

static const VtBinaryField new_fields[] = {
  { "Comment", 88, VT_CHARS, 130 }, { "Resolution", 36, VT_CHARS, 9 }, { "Source", 45, VT_CHARS, 9 }, { NULL }
};
static const VtBinaryField old_fields[] = { { "Comment", 64, VT_CHARS, 130 }, { NULL } };

static const Version *
version_of (const char *data)
{
  return data[1] == OLD ? &old_version : &new_version;
}

/* One byte is a weak signature: "PK" would pass. The header is mostly NULs, which text and archives are not.
 */
static int
score (const char *head, gsize length, guint64 size)
{
  if (length < 32 || head[1] < NEW || head[1] > OLD || memcmp (head, "PK", 2) == 0 || !memchr (head, 0, 32))
    return 0;
  guint8 x_type = (guint8) head[version_of (head)->x_type];
  gboolean plausible = x_type <= LAST_X_TYPE || (guint8) head[new_version.x_type] == DOUBLE_INTERFEROGRAM;
  return plausible ? 10 : 0;
}

static double
number_in (const char *data, VtBinaryField field)
{
  return vt_binary_number (data + field.offset, field.type);
}

static VtBinaryType
integer_type (const Layout *layout)
{
  return layout->flags & SHORT_Y ? VT_I16 : VT_I32;
}

/* The old version does not state it, so it follows from the file's size. */
static double
count_subfiles (const Layout *layout, const char *data, gsize size)
{
  if (!(layout->flags & SEVERAL))
    return 1;
  if (!layout->old)
    return vt_binary_number (data + 24, VT_U32);
  double subfile = SUBFILE_HEADER + (double) vt_binary_size (integer_type (layout)) * layout->n;
  return ceil ((double) (size - OLD_HEADER) / subfile);
}

static gboolean
read_layout (Layout *layout, const char *data, gsize size, GError **error)
{
  if (!vt_binary_need (size, OLD_HEADER + SUBFILE_HEADER, error))
    return FALSE;
  if (data[1] == BIG_ENDIAN_NEW)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("Big-endian SPC cannot be read. Export the file as JCAMP-DX or text"));
  const Version *version = version_of (data);
  *layout = (Layout){
    .old = version == &old_version,
    .flags = (guint8) data[0] & version->known_flags,
    .x_type = (guint8) data[version->x_type],
    .y_type = (guint8) data[version->y_type],
    .exponent = number_in (data, version->exponent),
    .n = number_in (data, version->n),
    .first = number_in (data, version->first),
    .last = number_in (data, version->last),
    .next = version->header,
  };
  /* Subfiles with their own x have their own count too. */
  gboolean own_x = (layout->flags & OWN_X) != 0;
  gboolean n_is_count = layout->n >= 1 && layout->n <= G_MAXUINT32 && layout->n == floor (layout->n);
  if (!own_x && !n_is_count)
    return vt_binary_damaged (version->n.offset, error);
  layout->subfiles = count_subfiles (layout, data, size);
  if (layout->flags & STORED_X && !own_x) {
    layout->x = NEW_HEADER;
    layout->next += 4 * (gsize) layout->n;
  }
  return vt_check_size ((guint64) layout->subfiles, own_x ? 1 : (guint64) layout->n, error) &&
         vt_binary_need (size, (double) layout->next, error);
}

static void
describe (VtRawScan *scan, const Layout *layout)
{
  static const VtUnit units[256] = {
    [1] = VT_UNIT_WAVENUMBER, [2] = VT_UNIT_UM, [3] = VT_UNIT_NM, [13] = VT_UNIT_RAMAN_SHIFT
  };
  static const VtQuantity quantities[256] = {
    [2] = VT_QUANTITY_ABSORBANCE,  [3] = VT_QUANTITY_KUBELKA_MUNK,    [4] = VT_QUANTITY_COUNTS,
    [10] = VT_QUANTITY_ABSORBANCE, [128] = VT_QUANTITY_TRANSMITTANCE, [129] = VT_QUANTITY_REFLECTANCE,
  };
  scan->unit = units[layout->x_type];
  scan->quantity = quantities[layout->y_type];
  scan->percent = layout->y_type == PERCENT_Y_TYPE;
  vt_raw_scan_note (scan, NULL, "Date");
}

static void
read_values (VtRawScan *scan, const char *at, VtBinaryType type, double exponent, gboolean old)
{
  vt_binary_fill (scan->y, at, type, scan->n);
  if (type == VT_F32)
    return;
  int bits = 8 * (int) vt_binary_size (type);
  for (gsize i = 0; i < scan->n; i++) {
    if (old && type == VT_I32) /* the high word comes first */
      scan->y[i] = vt_binary_number (at + 4 * i, VT_I16) * 65536 + vt_binary_number (at + 4 * i + 2, VT_U16);
    scan->y[i] = ldexp (scan->y[i], (int) exponent - bits);
  }
}

static gboolean
read_subfile (VtRawFile *raw_file, Layout *layout, const char *data, gsize size, const VtArrays *header,
              GError **error)
{
  if (!vt_binary_need (size, (double) layout->next + SUBFILE_HEADER, error))
    return FALSE;
  const char *subfile = data + layout->next;
  gboolean own_x = (layout->flags & OWN_X) != 0;
  gsize n = (gsize) (own_x ? vt_binary_number (subfile + 16, VT_U32) : layout->n);
  double exponent = layout->flags & SEVERAL ? vt_binary_number (subfile + 1, VT_I8) : layout->exponent;
  gboolean floats = exponent == FLOAT_EXPONENT || layout->exponent == FLOAT_EXPONENT;
  VtBinaryType type = floats ? VT_F32 : integer_type (layout);
  gsize x = layout->x, y = layout->next + SUBFILE_HEADER;
  if (own_x) {
    x = y;
    y += 4 * n;
  }
  layout->next = y + n * vt_binary_size (type);
  if (!vt_binary_need (size, (double) layout->next, error))
    return FALSE;
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, n, header, error);
  if (!scan)
    return FALSE;

  if (x)
    vt_binary_fill (scan->x, data + x, VT_F32, n);
  else
    vt_raw_scan_space_evenly (scan, layout->first, layout->last);
  read_values (scan, data + y, type, exponent, layout->old);
  describe (scan, layout);
  if (layout->subfiles > 1)
    scan->name = g_strdup_printf ("%u", raw_file->scans->len);
  return TRUE;
}

/* The log is an extra, so one that is out of reach is passed over. */
static void
read_log (VtArrays *header, const char *data, gsize size)
{
  gsize block = (gsize) vt_binary_number (data + 248, VT_U32);
  if (block == 0 || block + 12 > size)
    return;
  gsize start = block + (gsize) vt_binary_number (data + block + 8, VT_U32);
  g_autofree char *text = start < size ? vt_binary_dup_text (data + start, size - start) : NULL;
  VtLines lines = { .rest = vt_span (text) };
  VtSpan line;
  while (vt_lines_next (&lines, &line))
    vt_header_add_line (header, line, '=');
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  Layout layout = { 0 };
  if (!read_layout (&layout, data, size, error))
    return FALSE;
  g_autoptr (VtArrays) header = vt_arrays_new ();
  vt_binary_add_fields (header, data, layout.old ? old_fields : new_fields);
  if (!layout.old) {
    vt_binary_add_packed_date (header, data + 32);
    read_log (header, data, size);
  }
  for (gsize i = 0; i < (gsize) layout.subfiles; i++)
    if (!read_subfile (raw_file, &layout, data, size, header, error))
      return FALSE;
  return TRUE;
}

const VtReader vt_reader_spc = { "spc", "SPC", FALSE, score, read_file };
