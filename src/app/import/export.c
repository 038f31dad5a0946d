/* Exporting the scans and their columns as a wide table. */
#include "app/compat.h"
#include "app/import/import.h"
#include "base/output.h"
#include "formats/table/wide-table.h"

typedef struct {
  VtDataset *dataset;
  char *path;
} Export;

static gboolean
work (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  const Export *export = data;
  g_autoptr (VtSpectra) scans = vt_spectra_from_scans (export->dataset);
  g_autoptr (GString) text = vt_wide_table_write (export->dataset, scans, run, error);
  return text && vt_write_file (export->path, text->str, text->len, error);
}

static void
done (gpointer window, gpointer data, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Export *) data)->path);
  if (error)
    vt_window_show_error (window, _ ("Could Not Export the Spectra"), error->message);
  else
    vt_window_toast (window, _ ("Exported “%s”"), name);
}

static void
free_export (gpointer data)
{
  Export *export = data;
  vt_dataset_unref (export->dataset);
  g_free (export->path);
  g_free (export);
}

static void
on_chosen (gpointer window, const char *const *paths)
{
  static const VtJobKind kind = { work, done, free_export, VT_JOB_MUST_FINISH };
  Export export = { vt_dataset_ref (vt_document_get_dataset (vt_window_get_document (window))), NULL };
  if (!export.dataset)
    return;
  export.path = g_strdup (paths[0]);
  vt_window_start_job (window, _ ("Exporting the spectra"), &kind, g_memdup2 (&export, sizeof export));
}

void
vt_export_spectra (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_choose (window,
             &(VtChooser){ VT_CHOOSE_SAVE, _ ("Export Spectra"), _ ("CSV Tables"), "csv", _ ("spectra.csv") },
             on_chosen);
}
