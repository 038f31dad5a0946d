#include <archive.h>
#include <archive_entry.h>
#include <float.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/storage/npy.h"
#include "support/stored.h"
#include "support/support.h"

static VtArrays *
sample_tree (gsize rows)
{
  VtArrays *tree = vt_arrays_new ();
  g_autoptr (VtMatrix) noise = vt_test_noise (rows, 3, rows);
  vt_arrays_set_text (tree, "name", "seam 4");
  vt_arrays_set_matrix (tree, "values", noise);
  return tree;
}

static VtArrays *
unpack (GBytes *bytes, gsize length, GError **error)
{
  g_autofree void *exact = g_memdup2 (g_bytes_get_data (bytes, NULL), length);
  return vt_archive_unpack (VT_ARCHIVE_STUDY, exact, length, error);
}

static void
test_exact (void)
{
  const double numbers[] = {
    0.1, -0.0, 1e17, -1e20, 1e300, 5e-324, DBL_MAX, 1e15, 123456789012345678.0, INFINITY, -INFINITY, NAN
  };
  g_autoptr (VtArrays) tree = sample_tree (4);
  g_autoptr (VtMatrix) noise = vt_test_noise (1, 2000, 3);
  for (gsize i = 0; i < noise->cols; i++)
    vt_arrays_set_number (tree, NULL,
                          i < G_N_ELEMENTS (numbers) ? numbers[i] : ldexp (noise->data[i], (int) i - 1000));
  vt_arrays_set_vector (tree, "odd/../名", numbers, G_N_ELEMENTS (numbers));
  vt_arrays_set_vector (tree, "odd/__/字", numbers, 2);
  vt_arrays_set_matrix (tree, "again", vt_arrays_matrix (tree, "values"));
  vt_arrays_add_matrix (tree, "no-bands", 5, 0);
  vt_arrays_add_group (tree, "empty");
  vt_arrays_set_texts (tree, "none", (const char *[]){ NULL });
  vt_arrays_set_texts (
      tree, "texts", (const char *[]){ "", "1e+20.0 inf", "\"\\\x1f\x01\n\x7f", "煤 😀 /* ' #", "\\", NULL });
  g_autoptr (GBytes) bytes = vt_archive_pack (VT_ARCHIVE_STUDY, tree, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (VtArrays) back = unpack (bytes, g_bytes_get_size (bytes), &error);
  g_assert_no_error (error);
  vt_assert_same_arrays (tree, back);
  g_assert_null (memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "../___", 6));
}

/* A file's name need not be UTF-8, and must not make its study unreadable. */
static void
test_foreign_bytes (void)
{
  g_autoptr (VtArrays) tree = vt_arrays_new ();
  vt_arrays_set_text (tree, "source", "fl\xf6z.asd");
  g_autoptr (GBytes) bytes = vt_archive_pack (VT_ARCHIVE_STUDY, tree, NULL);
  g_autoptr (VtArrays) back = unpack (bytes, g_bytes_get_size (bytes), NULL);
  g_assert_cmpstr (vt_arrays_text (back, "source"), ==, "fl\uFFFDz.asd");
}

/* As numpy.save writes numpy.zeros ((2, 3)). */
static void
test_npy_header (void)
{
  g_autoptr (VtMatrix) matrix = vt_matrix_new (2, 3);
  g_autoptr (GString) header = vt_npy_header (matrix);
  g_autofree char *text =
      g_strdup_printf ("%-117s\n", "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }");
  g_assert_cmpmem (header->str, 10, "\x93NUMPY\x01\x00v\x00", 10);
  g_assert_cmpstr (header->str + 10, ==, text);
}

static void
test_truncated_or_altered (void)
{
  g_autoptr (VtArrays) tree = sample_tree (4);
  g_autoptr (GBytes) bytes = vt_archive_pack (VT_ARCHIVE_STUDY, tree, NULL);
  gsize size = g_bytes_get_size (bytes), refused = 0;
  for (gsize i = 0; i < size; i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (unpack (bytes, i, &error));
    vt_assert_contains (error->message, i ? "cut short" : "empty");

    /* Some bytes, such as dates, do not matter. */
    g_autofree guint8 *altered = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
    altered[i] ^= (guint8) (1 << i % 8);
    g_autoptr (VtArrays) back = vt_archive_unpack (VT_ARCHIVE_STUDY, altered, size, NULL);
    if (back)
      vt_assert_same_arrays (tree, back);
    refused += back == NULL;
  }
  g_assert_cmpuint (refused, >, size / 2);
}

/* A deflated ZIP of a manifest and one more member, as another program would write it. */
static VtArrays *
unpack_made (const char *manifest, const char *member, gsize member_size, GError **error)
{
  static char buffer[1 << 16];
  gsize used = 0;
  struct archive *zip = archive_write_new ();
  archive_write_set_format_zip (zip);
  archive_write_set_bytes_per_block (zip, 0);
  archive_write_open_memory (zip, buffer, sizeof buffer, &used);
  for (int i = 0; i < 2; i++) {
    struct archive_entry *entry = archive_entry_new ();
    archive_entry_set_pathname (entry, i ? "a.npy" : "manifest.json");
    archive_entry_set_mode (entry, AE_IFREG | 0644);
    archive_write_header (zip, entry);
    archive_write_data (zip, i ? member : manifest, i ? member_size : strlen (manifest));
    archive_entry_free (entry);
  }
  g_assert_cmpint (archive_write_close (zip), ==, ARCHIVE_OK);
  archive_write_free (zip);
  return vt_archive_unpack (VT_ARCHIVE_STUDY, buffer, used, error);
}

static void
test_refusals (void)
{
#define MANIFEST(format, version)                                                                            \
  "{\"format\": \"" format "\", \"format-version\": " version                                                \
  ", \"written-by\": \"Vitrain 9.1\", \"study\": {\"a\": {\"npy\": \"a.npy\"}}}"
  const struct {
    const char *manifest;
    gsize rows, cols;
    const char *message;
  } cases[] = {
    { MANIFEST ("vitrain-study", "1"), 0, 4, NULL },
    { MANIFEST ("vitrain-study", "3"), 1, 4, "newer format version 3, written by Vitrain 9.1" },
    { MANIFEST ("vitrain-study", "0"), 0, 4, "format-version" },
    { MANIFEST ("vitrain-calibration", "1"), 0, 4, "not a Vitrain study" },
    { MANIFEST ("vitrain-study", "1"), 200000000, 200000000, "“a.npy” is missing or was altered" },
    { MANIFEST ("vitrain-study", "1"), G_MAXSIZE / 2, 0, "“a.npy” is missing or was altered" },
    { "{\"format\": ", 0, 4, "not valid JSON" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) member = vt_npy_header (&(VtMatrix){ cases[i].rows, cases[i].cols });
    g_autoptr (GError) error = NULL;
    g_autoptr (VtArrays) back = unpack_made (cases[i].manifest, member->str, member->len, &error);
    g_assert_true ((back == NULL) == (cases[i].message != NULL));
    if (!back)
      vt_assert_contains (error->message, cases[i].message);
  }
}

/* The limit holds when writing too, so that no file is made that would not open. */
static void
test_limit (void)
{
  g_autoptr (VtArrays) tree = vt_arrays_new ();
  g_autoptr (VtMatrix) shared = vt_matrix_new (1 << 10, 1 << 10);
  for (int i = 0; i < 257; i++)
    vt_arrays_set_matrix (tree, NULL, shared);
  g_autoptr (GError) error = NULL;
  g_assert_null (vt_archive_pack (VT_ARCHIVE_STUDY, tree, &error));
  g_assert_error (error, VT_ERROR, VT_ERROR_LIMIT);
}

static void
assert_holds (const char *path, const VtArrays *tree)
{
  g_autoptr (VtArrays) back = vt_test_unpack (VT_ARCHIVE_STUDY, path);
  vt_assert_same_arrays (tree, back);
}

static void
die (int signal)
{
  raise (SIGKILL);
}

/* A limit on the size of files stops the write: with an error, as on a full disk, or with a signal that
 * kills. */
static void
test_interrupted_save (gconstpointer killed)
{
  g_autofree char *path = vt_test_path ("study.vitrain");
  g_autoptr (VtArrays) earlier = sample_tree (4), later = sample_tree (10000);
  g_assert_true (vt_archive_save (VT_ARCHIVE_STUDY, earlier, path, NULL));
  for (rlim_t room = 0; room < 240000; room += 47000) {
    pid_t child = fork ();
    if (child == 0) {
      GError *error = NULL;
      signal (SIGXFSZ, killed ? die : SIG_IGN);
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ room, room });
      _exit (!vt_archive_save (VT_ARCHIVE_STUDY, later, path, &error) && strstr (error->message, path) ? 0
                                                                                                       : 1);
    }
    int status;
    g_assert_cmpint (waitpid (child, &status, 0), ==, child);
    g_assert_true (killed ? WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL : status == 0);
    assert_holds (path, earlier);
  }
  g_assert_true (vt_archive_save (VT_ARCHIVE_STUDY, later, path, NULL));
  assert_holds (path, later);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/archive/exact", test_exact);
  g_test_add_func ("/archive/foreign-bytes", test_foreign_bytes);
  g_test_add_func ("/archive/npy-header", test_npy_header);
  g_test_add_func ("/archive/truncated-or-altered", test_truncated_or_altered);
  g_test_add_func ("/archive/refusals", test_refusals);
  g_test_add_func ("/archive/limit", test_limit);
  g_test_add_data_func ("/archive/full-disk", NULL, test_interrupted_save);
  g_test_add_data_func ("/archive/killed", "", test_interrupted_save);
  return g_test_run ();
}
