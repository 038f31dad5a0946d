/* Ocean .ProcSpec: a ZIP archive whose member ps_<n>.xml is a dump of SpectraSuite's objects. Arrays are
 * runs of <double>; one that recurs is left empty, so the first with content counts. */
#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "formats/instruments/instruments.h"
#include "formats/instruments/text.h"

#define BLOCK (64 << 10)

/* A few arrays of at most VT_MAX_BANDS values come nowhere near either. */
#define MOST_BYTES (256 << 20)
#define DEEPEST 256

enum {
  WAVELENGTH,
  SAMPLE,
  DARK,
  REFERENCE,
  RESULT,
  ARRAYS
};

typedef struct {
  GArray *arrays[ARRAYS];
  GArray *filling; /* one of them, or NULL */
  guint depth, filling_depth;
  VtQuantity quantity;
} Dump;

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

static void
clear_dump (Dump *dump)
{
  for (int i = 0; i < ARRAYS; i++)
    g_array_unref (dump->arrays[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Dump, clear_dump)

static int
score (const char *head, gsize length, guint64 size)
{
  enum {
    FIRST_NAME = 30
  };
  if (length <= FIRST_NAME || memcmp (head, "PK\3\4", 4) != 0)
    return 0;
  VtSpan name = { head + FIRST_NAME, length - FIRST_NAME };
  gboolean is_ocean_member = vt_span_starts (name, "ps_") || vt_span_starts (name, "OOISignatures") ||
                             vt_span_starts (name, "OOIVersion");
  return is_ocean_member ? 90 : 0;
}

static gboolean
fail_damaged (GError **error)
{
  return vt_fail (error, VT_ERROR_DATA,
                  _ ("The archive is damaged or holds no spectrum. Copy it again, or export it as text"));
}

/* Whether the element so many levels above the current one has this name. */
static gboolean
lies_in (GMarkupParseContext *context, guint levels, const char *name)
{
  return g_strcmp0 (g_slist_nth_data ((GSList *) g_markup_parse_context_get_element_stack (context), levels),
                    name) == 0;
}

static int
array_of (GMarkupParseContext *context, const char *name)
{
  if (g_str_equal (name, "processedPixels"))
    return RESULT;
  if (g_str_equal (name, "channelWavelengths") && lies_in (context, 2, "sourceSpectra"))
    return WAVELENGTH;
  if (!g_str_equal (name, "pixelValues"))
    return ARRAYS;
  if (lies_in (context, 1, "darkSpectrum"))
    return DARK;
  if (lies_in (context, 1, "referenceSpectrum"))
    return REFERENCE;
  if (lies_in (context, 2, "sourceSpectra"))
    return SAMPLE;
  return ARRAYS;
}

static void
on_start (GMarkupParseContext *context, const char *name, const char **keys, const char **values,
          gpointer data, GError **error)
{
  Dump *dump = data;
  int array = array_of (context, name);
  if (++dump->depth > DEEPEST) {
    fail_damaged (error);
  } else if (array < ARRAYS && dump->arrays[array]->len == 0) {
    dump->filling = dump->arrays[array];
    dump->filling_depth = dump->depth;
  }
}

static void
on_end (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Dump *dump = data;
  if (dump->depth-- == dump->filling_depth)
    dump->filling = NULL;
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Dump *dump = data;
  VtSpan span = vt_span_trim ((VtSpan){ text, length });
  double value;
  if (lies_in (context, 0, "clazz") && vt_span_has (span, "CoreProcessor") && !dump->quantity)
    dump->quantity = vt_span_quantity (span);
  if (!dump->filling || !lies_in (context, 0, "double"))
    return;
  if (!vt_span_number (span, &value))
    fail_damaged (error);
  else if (vt_check_size (1, dump->filling->len + 1, error))
    g_array_append_val (dump->filling, value);
}

/* The dump has stray bytes that XML forbids, and none of them in a number. */
static gssize
keep_ascii (char *block, gssize length)
{
  gssize kept = 0;
  for (gssize i = 0; i < length; i++)
    if (g_ascii_isprint (block[i]) || g_ascii_isspace (block[i]))
      block[kept++] = block[i];
  return kept;
}

static gboolean
parse (Dump *dump, const char *data, gsize size)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry;
  archive_read_support_format_zip (archive);
  if (archive_read_open_memory (archive, data, size) != ARCHIVE_OK)
    return FALSE;
  do {
    if (archive_read_next_header (archive, &entry) != ARCHIVE_OK)
      return FALSE;
  } while (!vt_span_starts (vt_span (archive_entry_pathname (entry)), "ps_"));

  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, dump, NULL);
  g_autofree char *block = g_malloc (BLOCK);
  for (gssize total = 0; total < MOST_BYTES;) {
    gssize length = archive_read_data (archive, block, BLOCK);
    if (length <= 0)
      return length == 0 && g_markup_parse_context_end_parse (context, NULL);
    if (!g_markup_parse_context_parse (context, block, keep_ascii (block, length), NULL))
      return FALSE;
    total += length;
  }
  return FALSE;
}

static double *
dup_array (const Dump *dump, int array, gsize n)
{
  return dump->arrays[array]->len == n ? g_memdup2 (dump->arrays[array]->data, n * sizeof (double)) : NULL;
}

static gboolean
read_file (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options, GError **error)
{
  g_auto (Dump) dump = { 0 };
  for (int i = 0; i < ARRAYS; i++)
    dump.arrays[i] = g_array_new (FALSE, FALSE, sizeof (double));
  gsize n = parse (&dump, data, size) ? dump.arrays[WAVELENGTH]->len : 0;
  gboolean processed = dump.arrays[RESULT]->len == n;
  if (n == 0 || !(processed || dump.arrays[SAMPLE]->len == n))
    return fail_damaged (error);
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, n, NULL, error);
  if (!scan)
    return FALSE;
  memcpy (scan->x, dump.arrays[WAVELENGTH]->data, n * sizeof (double));
  memcpy (scan->y, dump.arrays[processed ? RESULT : SAMPLE]->data, n * sizeof (double));
  scan->unit = VT_UNIT_NM;
  scan->quantity = processed ? dump.quantity : VT_QUANTITY_COUNTS;
  scan->percent = scan->quantity == VT_QUANTITY_REFLECTANCE || scan->quantity == VT_QUANTITY_TRANSMITTANCE;
  scan->sample = dup_array (&dump, SAMPLE, n);
  scan->dark = dup_array (&dump, DARK, n);
  scan->reference = dup_array (&dump, REFERENCE, n);
  scan->signal = VT_QUANTITY_COUNTS;
  return TRUE;
}

const VtReader vt_reader_procspec = { "procspec", "ProcSpec", FALSE, score, read_file };
