#include "data/naming.h"

#include <string.h>

/* Cuts `path` back to the nearest folder, with its slash, that holds `other` too. */
static void
cut_to_shared_folder (GString *path, const char *other)
{
  while (path->len > 0 && !(g_str_has_suffix (path->str, "/") && g_str_has_prefix (other, path->str)))
    g_string_truncate (path, path->len - 1);
}

char *
vt_dataset_dup_name (const VtDataset *dataset)
{
  if (dataset->title)
    return g_utf8_make_valid (dataset->title, -1);
  g_autoptr (GString) shared = g_string_new (dataset->n_scans ? dataset->scans[0].source : NULL);
  gboolean one_file = TRUE;
  for (gsize i = 1; i < dataset->n_scans; i++) {
    const char *source = dataset->scans[i].source ? dataset->scans[i].source : "";
    one_file = one_file && g_str_equal (source, shared->str);
    if (!one_file)
      cut_to_shared_folder (shared, source);
  }
  if (!*shared->str || g_str_equal (shared->str, "/"))
    return g_strdup (_ ("Untitled Study"));
  char *name = g_filename_display_basename (shared->str), *dot = strrchr (name, '.');
  if (one_file && dot && dot > name)
    *dot = 0;
  return name;
}

char *
vt_dataset_dup_summary (const VtDataset *dataset)
{
  gsize samples = dataset->n_samples, scans = dataset->n_scans, bands = dataset->axis->n;
  gsize columns = dataset->columns->len;
  GString *text = g_string_new (NULL);
  g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%zu sample", "%zu samples", samples), samples);
  g_string_append (text, " · ");
  if (bands > 0) {
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%zu scan", "%zu scans", scans), scans);
    g_string_append (text, " · ");
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%zu band", "%zu bands", bands), bands);
  } else {
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%zu row", "%zu rows", scans), scans);
    g_string_append (text, " · ");
    g_string_append_printf (
        text,
        g_dngettext (GETTEXT_PACKAGE, "%zu column and no spectra", "%zu columns and no spectra", columns),
        columns);
  }
  return g_string_free (text, FALSE);
}
