#include "engine/storage/npy.h"

#include <string.h>

#define MAGIC "\x93NUMPY\x01\x00"
#define OPENING "{'descr': '<f8', 'fortran_order': False, 'shape': ("
#define ALIGNMENT 64

/* Values are written and read as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

GString *
vt_npy_header (const VtMatrix *matrix)
{
  GString *header = g_string_new_len (MAGIC "\0\0", VT_NPY_PREFIX_SIZE);
  g_string_append_printf (header, OPENING "%zu, %zu), }", matrix->rows, matrix->cols);
  while ((header->len + 1) % ALIGNMENT != 0)
    g_string_append_c (header, ' ');
  g_string_append_c (header, '\n');
  header->str[VT_NPY_PREFIX_SIZE - 2] = (char) (header->len - VT_NPY_PREFIX_SIZE);
  return header;
}

gsize
vt_npy_text_length (const guint8 prefix[VT_NPY_PREFIX_SIZE])
{
  return memcmp (prefix, MAGIC, sizeof MAGIC - 1) == 0 ? prefix[8] + 256U * prefix[9] : 0;
}

/* Reads a number and the text that must follow it. */
static const char *
parse_side (const char *text, const char *follower, gsize *side)
{
  char *end;
  guint64 value = g_ascii_strtoull (text, &end, 10);
  *side = (gsize) value;
  gboolean sound = g_ascii_isdigit (*text) && value <= VT_MAX_VALUES && g_str_has_prefix (end, follower);
  return sound ? end + strlen (follower) : NULL;
}

gboolean
vt_npy_parse_shape (const char *text, gsize *rows, gsize *cols)
{
  const char *rest =
      g_str_has_prefix (text, OPENING) ? parse_side (text + strlen (OPENING), ", ", rows) : NULL;
  return rest && parse_side (rest, ")", cols);
}
