/* Opening files in the background, and the actions of importing. */
#include "app/compat.h"
#include "app/import/dp-dialog.h"
#include "app/import/import.h"
#include "app/parts.h"
#include "data/review.h"
#include "formats/import/lab-sheet.h"
#include "formats/table/table-preview.h"

typedef struct {
  GStrv paths;
  VtImportOptions options;
  VtDataset *base; /* the window's data at the start, or NULL */

  VtDataset *dataset, *sheet;
  const VtIdRule *rule;
  gboolean plain_join; /* the sheet needs no review */
  gboolean apart;      /* the files have nothing to do with the window's data */
  char *asker;
} Load;

static void
free_load (gpointer data)
{
  Load *load = data;
  g_strfreev (load->paths);
  vt_import_options_clear (&load->options);
  vt_dataset_unref (load->base);
  vt_dataset_unref (load->dataset);
  vt_dataset_unref (load->sheet);
  g_free (load->asker);
  g_free (load);
}

char *
vt_dataset_dup_summary (const VtDataset *dataset)
{
  gsize width = dataset->axis->n ? dataset->axis->n : dataset->columns->len;
  g_autofree char *samples = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%zu sample", "%zu samples", dataset->n_samples), dataset->n_samples);
  g_autofree char *scans = g_strdup_printf (
      dataset->axis->n ? g_dngettext (GETTEXT_PACKAGE, "%zu scan", "%zu scans", dataset->n_scans)
                       : g_dngettext (GETTEXT_PACKAGE, "%zu row", "%zu rows", dataset->n_scans),
      dataset->n_scans);
  g_autofree char *bands =
      g_strdup_printf (dataset->axis->n ? g_dngettext (GETTEXT_PACKAGE, "%zu band", "%zu bands", width)
                                        : g_dngettext (GETTEXT_PACKAGE, "%zu column and no spectra",
                                                       "%zu columns and no spectra", width),
                       width);
  return g_strjoin (" · ", samples, scans, bands, NULL);
}

static void
prepare_sheet (Load *load, const VtDataset *given)
{
  load->sheet = load->options.id_column ? vt_dataset_ref (given) : vt_sheet_choose_ids (given, load->base);
  load->rule = vt_id_rule_suggest (load->base, load->sheet);
  g_autoptr (VtMatching) matching = vt_matching_new (load->base, load->sheet);
  load->plain_join = vt_matching_count (matching, VT_MATCH_EXACT) == load->base->n_samples;
}

/* Reads the files by themselves, to see whether they are a lab sheet for the window's spectra, or spectra
 * that the window's table does not describe. */
static void
look_first (Load *load, VtRun *run)
{
  const char *const *paths = (const char *const *) load->paths;
  gboolean has_spectra = load->base->axis->n > 0;
  if (has_spectra && (paths[1] || !g_file_test (paths[0], G_FILE_TEST_IS_REGULAR)))
    return;
  VtImportOptions own = vt_import_options_for_table (&load->options);
  g_autoptr (VtRun) trial = vt_run_child (run, 0, 0);
  g_autoptr (VtDataset) alone = vt_import (paths, &own, trial, NULL);
  if (alone && has_spectra && alone->axis->n == 0) {
    prepare_sheet (load, alone);
  } else if (alone && !has_spectra && alone->axis->n > 0) {
    g_autoptr (VtMatching) matching = vt_matching_new (alone, load->base);
    load->apart = vt_dataset_column_in_role (load->base, VT_ROLE_INPUT) ||
                  (vt_matching_count (matching, VT_MATCH_NONE) == alone->n_samples &&
                   !vt_id_rule_suggest (alone, load->base));
  }
}

/* A sheet that came with the spectra, and that only an ID rule would match, gets its review at once. */
static void
find_idle_sheet (Load *load)
{
  g_autoptr (VtDataset) sheet = vt_sheet_recall (load->dataset);
  g_autoptr (VtMatching) matching = sheet ? vt_matching_new (load->dataset, sheet) : NULL;
  if (matching && vt_matching_count (matching, VT_MATCH_NONE) == load->dataset->n_samples)
    load->rule = vt_id_rule_suggest (load->dataset, sheet);
  load->sheet = load->rule ? g_steal_pointer (&sheet) : NULL;
}

static gboolean
read_paths (Load *load, VtRun *run, GError **error)
{
  const char *const *paths = (const char *const *) load->paths;
  if (load->base && load->options.layout == VT_LAYOUT_PLAIN) {
    g_autoptr (VtDataset) sheet = vt_import_sheet (paths[0], &load->options, run, error);
    if (sheet)
      prepare_sheet (load, sheet);
    return sheet != NULL;
  }
  if (load->base)
    look_first (load, run);
  if (load->sheet || load->apart)
    return TRUE;
  load->dataset = load->base ? vt_import_more (load->base, paths, &load->options, run, error)
                             : vt_import (paths, &load->options, run, error);
  if (load->dataset && !load->base)
    find_idle_sheet (load);
  return load->dataset && vt_dataset_hash (load->dataset);
}

static gboolean
work (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Load *load = data;
  if (read_paths (load, run, error))
    return TRUE;
  load->asker = vt_table_preview_find_asker ((const char *const *) load->paths, *error, run);
  return FALSE;
}

static gsize
count_errors (const VtDataset *dataset)
{
  gsize count = 0;
  for (guint i = 0; dataset && i < dataset->notices->len; i++)
    count += g_array_index (dataset->notices, VtNotice, i).level == VT_NOTICE_ERROR;
  return count;
}

static void
commit (VtWindow *window, const Load *load)
{
  VtDocument *document = vt_window_get_document (window);
  gsize failed = count_errors (load->dataset) - MIN (count_errors (load->base), count_errors (load->dataset));
  if (load->base) {
    gboolean was_sheet = load->base->axis->n == 0 && load->dataset->axis->n > 0;
    gsize added = load->dataset->n_scans - (was_sheet ? 0 : load->base->n_scans);
    vt_document_commit_dataset (document, load->dataset, _ ("Add Files"));
    vt_window_toast_undo (window, g_dngettext (GETTEXT_PACKAGE, "Added %zu scan", "Added %zu scans", added),
                          added);
  } else {
    g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
    vt_study_set_dataset (study, load->dataset);
    vt_document_replace (document, study, NULL);
    vt_window_show_page (window, "samples");
    if (load->sheet)
      vt_join_dialog_present (window, load->sheet, load->rule);
  }
  if (failed > 0 && load->base)
    vt_window_toast (window,
                     g_dngettext (GETTEXT_PACKAGE, "%zu file was left out: see the Samples page",
                                  "%zu files were left out: see the Samples page", failed),
                     failed);
}

static void
open_apart (VtWindow *window, const Load *load)
{
  VtWindow *other = vt_window_new (gtk_window_get_application (GTK_WINDOW (window)));
  gtk_window_present (GTK_WINDOW (other));
  VtImportOptions own = vt_import_options_for_table (&load->options);
  vt_window_import (other, (const char *const *) load->paths, &own);
}

static void
on_fit_answered (gpointer window, const char *answer, GtkWidget *label)
{
  const Load *load = g_object_get_data (G_OBJECT (label), "load");
  if (g_str_equal (answer, "apart"))
    open_apart (window, load);
  else if (g_str_equal (answer, "add") &&
           vt_document_get_dataset (vt_window_get_document (window)) == load->base)
    commit (window, load);
}

/* Adding files that would cut the loaded spectra short, or none of which fit, may not be what was meant. */
static void
ask_about_fit (VtWindow *window, Load *finished)
{
  Load *load = g_memdup2 (finished, sizeof *load);
  *finished = (Load){ 0 };
  const VtDataset *dataset = load->dataset;
  gboolean any = dataset->n_scans > load->base->n_scans;
  g_autofree char *first = any ? vt_axis_dup_band_name (dataset->axis, 0) : NULL,
                  *last = any ? vt_axis_dup_band_name (dataset->axis, dataset->axis->n - 1) : NULL;
  g_autofree char *cause =
      any ? g_strdup_printf (_ ("Adding them cuts all spectra to the common range, %s to %s."), first, last)
          : NULL;
  for (guint i = dataset->notices->len; !cause && i-- > 0;)
    if (g_array_index (dataset->notices, VtNotice, i).level == VT_NOTICE_ERROR)
      cause = vt_notice_to_text (&g_array_index (dataset->notices, VtNotice, i));
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", cause, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 50, NULL);
  g_object_set_data_full (G_OBJECT (label), "load", load, free_load);
  const VtAnswer apart = { "apart", _ ("Open in _New Window"), ADW_RESPONSE_SUGGESTED },
                 add = { "add", _ ("_Add Here") };
  VtAnswer answers[] = {
    { "cancel", _ ("_Cancel") }, any ? add : apart, any ? apart : (VtAnswer){ 0 }, { 0 }
  };
  vt_ask (window, _ ("Different Spectra"), _ ("These files do not fit the spectra that are open."), label,
          answers, on_fit_answered);
}

static void
take_sheet (VtWindow *window, const Load *load)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtMatching) matching = load->plain_join ? vt_matching_new (load->base, load->sheet) : NULL;
  if (!matching)
    vt_join_dialog_present (window, load->sheet, load->rule);
  else if (!vt_window_join (window, matching, &error))
    vt_window_show_error (window, _ ("Could Not Join the Lab Sheet"), error->message);
}

static void
done (gpointer window, gpointer data, const GError *error)
{
  Load *load = data;
  const char *const *paths = (const char *const *) load->paths;
  const VtDataset *base = load->base, *dataset = load->dataset;
  if (load->asker)
    vt_table_dialog_present (window, paths, load->asker, &load->options);
  else if (error)
    vt_window_show_error (window, _ ("Could Not Open"), error->message);
  else if (vt_document_get_dataset (vt_window_get_document (window)) != base)
    vt_window_import (window, paths, &load->options); /* so that no edit made meanwhile is lost */
  else if (load->apart)
    open_apart (window, load);
  else if (load->sheet && base)
    take_sheet (window, load);
  else if (base && base->axis->n > 0 &&
           (dataset->axis->n < 0.98 * (double) base->axis->n ||
            (dataset->n_scans == base->n_scans && count_errors (dataset) > count_errors (base))))
    ask_about_fit (window, load);
  else
    commit (window, load);
}

void
vt_window_import (VtWindow *window, const char *const *paths, const VtImportOptions *options)
{
  static const VtJobKind kind = { work, done, free_load };
  Load *load = g_new0 (Load, 1);
  load->paths = g_strdupv ((GStrv) paths);
  load->base = vt_dataset_ref (vt_document_get_dataset (vt_window_get_document (window)));
  vt_import_options_copy (&load->options, options);
  if (!options && load->base) {
    vt_import_options_from_arrays (&load->options, load->base->import);
    g_clear_pointer (&load->options.encoding, g_free);
  }
  vt_window_start_job (window, _ ("Reading files"), &kind, load);
}

static gboolean
on_open_files (VtWindow *window, const char *const *paths)
{
  vt_window_import (window, paths, NULL);
  return TRUE;
}

static void
on_sheet_chosen (gpointer window, const char *const *paths)
{
  vt_window_import (window, paths, &(VtImportOptions){ .layout = VT_LAYOUT_PLAIN });
}

static void
join_sheet (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_choose (window,
             &(VtChooser){ VT_CHOOSE_FILE, _ ("Join Lab Sheet"), _ ("Lab Sheets"), "csv tsv txt xlsx" },
             on_sheet_chosen);
}

static void
on_table_chosen (gpointer window, const char *const *paths)
{
  vt_table_dialog_present (window, paths, paths[0], NULL);
}

static void
open_table (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_choose (window, &(VtChooser){ VT_CHOOSE_FILE, _ ("Open Table") }, on_table_chosen);
}

static void
choose_id_rule (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_id_dialog_present (window);
}

void
vt_import_actions_install (VtWindow *window)
{
  static const GActionEntry always[] = { { "open-table", open_table } };
  static const GActionEntry with_data[] = { { "join-sheet", join_sheet },
                                            { "id-rule", choose_id_rule },
                                            { "export-spectra", vt_export_spectra } };
  vt_window_add_actions (window, always, G_N_ELEMENTS (always), FALSE);
  vt_window_add_actions (window, with_data, G_N_ELEMENTS (with_data), TRUE);
  vt_dp_actions_install (window);
  g_signal_connect (window, "open-files", G_CALLBACK (on_open_files), NULL);
}
