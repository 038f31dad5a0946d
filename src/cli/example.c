/* vitrain-cli example: the data of the window's examples, as a table or as a lab would have them. */
#include <stdio.h>

#include "base/number.h"
#include "cli/command.h"
#include "cli/input.h"
#include "engine/examples/examples.h"
#include "formats/table/wide-table.h"

/* So many samples go without lab values into the folder "new", to be predicted. */
#define NEW_SAMPLES 5

static char *output, *folder;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to this file instead of standard output"),
      "CSV" },
    { "folder", 0, 0, G_OPTION_ARG_FILENAME, &folder,
      N_ ("Make this folder, with a text file per scan and a lab sheet"), N_ ("FOLDER") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static gboolean
write_scan (const VtDataset *dataset, gsize scan, const char *subfolder, GError **error)
{
  const VtAxis *axis = dataset->axis;
  g_autofree char *path = g_strdup_printf ("%s/%s/%s.txt", folder, subfolder, dataset->scans[scan].sample);
  g_autoptr (GString) text = g_string_new (dataset->simulated ? "Simulated by Vitrain\n" : NULL);
  g_string_append_printf (text, "wavelength (%s)\t%s\n", vt_unit_id (axis->unit),
                          vt_quantity_id (axis->quantity));
  for (gsize j = 0; j < axis->n; j++)
    g_string_append_printf (text, "%s\t%s\n", VT_EXACT (axis->x[j]),
                            VT_EXACT (vt_matrix_row (dataset->values, scan)[j]));
  return vt_cli_write (path, text->str, text->len, error);
}

static gboolean
write_sheet (const VtDataset *dataset, gsize count, GError **error)
{
  g_autoptr (VtTable) sheet = vt_table_new ("sample", NULL);
  for (guint c = 0; c < dataset->columns->len; c++)
    vt_table_add_header (sheet, ((const VtColumn *) dataset->columns->pdata[c])->name);
  if (dataset->simulated)
    vt_table_add_header (sheet, "simulated");
  for (gsize i = 0; i < count; i++) {
    vt_table_add_text (sheet, dataset->scans[i].sample);
    for (guint c = 0; c < dataset->columns->len; c++)
      vt_table_add_text (sheet, ((const VtColumn *) dataset->columns->pdata[c])->texts[i]);
    if (dataset->simulated)
      vt_table_add_text (sheet, "yes");
  }
  g_autofree char *path = g_build_filename (folder, "lab.csv", NULL);
  return vt_cli_write_table (path, sheet, error);
}

static gboolean
write_folder (const VtDataset *dataset, GError **error)
{
  if (dataset->axis->unit == VT_UNIT_UNKNOWN || dataset->n_scans != dataset->n_samples)
    return vt_fail (error, VT_ERROR_USAGE,
                    _ ("--folder needs an example with one spectrum per sample. Use -o for this one"));
  static const char *const subfolders[] = { "", "spectra", "new" };
  for (gsize i = 0; i < G_N_ELEMENTS (subfolders); i++) {
    g_autofree char *path = g_build_filename (folder, subfolders[i], NULL);
    g_autoptr (GFile) file = g_file_new_for_path (path);
    if (!g_file_make_directory (file, NULL, error))
      return FALSE;
  }
  gsize known = dataset->n_scans - NEW_SAMPLES;
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (!write_scan (dataset, i, i < known ? "spectra" : "new", error))
      return FALSE;
  return write_sheet (dataset, known, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  if (!arguments[0]) {
    for (const VtExample *const *example = vt_examples (); *example; example++)
      printf ("%-12s %s\n", (*example)->id, _ ((*example)->summary));
    return TRUE;
  }
  g_autoptr (VtStudy) study = vt_example_open (arguments[0], run, error);
  if (!study)
    return FALSE;
  fprintf (stderr, "%s\n", study->dataset->note);
  if (folder)
    return write_folder (study->dataset, error);

  g_autoptr (VtDataset) dataset = vt_cli_drop_excluded (study->dataset);
  g_autoptr (VtSpectra) spectra = vt_spectra_from_scans (dataset);
  g_autoptr (GString) text = vt_wide_table_write (dataset, spectra, run, error);
  return text && vt_cli_write (output, text->str, text->len, error);
}

const VtCommand vt_command_example = { "example", N_ ("[EXAMPLE]"),
                                       N_ ("List the examples, or write the data of one"), add_options,
                                       execute };
