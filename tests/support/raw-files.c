#include "support/raw-files.h"

VtRawFile *
vt_test_read_bytes (const char *path, const void *data, gsize size, const VtReadOptions *options,
                    GError **error)
{
  g_autofree char *copy = g_memdup2 (data, size);
  const VtReader *reader = vt_reader_find (copy, size, size);
  g_autoptr (VtRawFile) raw_file = reader ? vt_reader_read (reader, path, copy, size, options, error) : NULL;
  return raw_file && vt_raw_file_tidy (raw_file, options, error) ? g_steal_pointer (&raw_file) : NULL;
}

VtRawFile *
vt_test_read (const char *path, const VtReadOptions *options)
{
  g_autofree char *data = NULL;
  g_autoptr (GError) error = NULL;
  gsize size;
  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  VtRawFile *raw_file = vt_test_read_bytes (path, data, size, options, &error);
  g_assert_no_error (error);
  g_assert_nonnull (raw_file);
  return raw_file;
}

const char *
vt_test_fixture (const char *name)
{
  char *path = g_build_filename (g_getenv ("G_TEST_SRCDIR"), "fixtures", "instruments", name, NULL);
  g_test_queue_free (path);
  return path;
}
