#include "base/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

static gboolean
write_in_place (const char *path, const void *bytes, gsize length, GError **error)
{
  FILE *file = g_fopen (path, "wb");
  gboolean written = file && fwrite (bytes, 1, length, file) == length;
  if (file && fclose (file) == 0 && written)
    return TRUE;
  int cause = errno;
  g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_errno (cause), g_strerror (cause));
  return FALSE;
}

static gboolean
replace_atomically (const char *path, const void *bytes, gsize length, int mode, GError **error)
{
  /* Through a link, it is the linked file that the user means to replace. */
  g_autofree char *target = realpath (path, NULL);
  const char *contents = length > 0 ? bytes : "";
  return g_file_set_contents_full (target ? target : path, contents, (gssize) length,
                                   G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode, error);
}

gboolean
vt_write_file (const char *path, const void *bytes, gsize length, GError **error)
{
  GStatBuf before;
  gboolean ok;
  if (g_stat (path, &before) != 0)
    ok = replace_atomically (path, bytes, length, 0666, error);
  else if (S_ISREG (before.st_mode))
    ok = replace_atomically (path, bytes, length, (int) (before.st_mode & 0777), error);
  else
    ok = write_in_place (path, bytes, length, error);
  if (!ok) {
    g_autofree char *name = g_filename_display_name (path);
    g_prefix_error (error, _ ("Could not write %s: "), name);
  }
  return ok;
}
