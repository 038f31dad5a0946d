#include "formats/import/arrival.h"

#include "formats/import/lab-sheet.h"

/* Grids of one instrument differ by a band or two at their ends, and losing those is no reason to ask. */
#define LEAST_SHARE_OF_BANDS 0.98

void
vt_arrival_free (VtArrival *arrival)
{
  if (!arrival)
    return;
  vt_dataset_unref (arrival->dataset);
  vt_dataset_unref (arrival->sheet);
  g_free (arrival);
}

static VtArrival *
arrive_as_sheet (const VtDataset *open, const VtDataset *table, const VtImportOptions *options)
{
  VtArrival *arrival = g_new0 (VtArrival, 1);
  arrival->sheet = options->id_column ? vt_dataset_ref (table) : vt_sheet_choose_ids (table, open);
  arrival->rule = vt_id_rule_suggest (open, arrival->sheet);
  g_autoptr (VtMatching) matching = vt_matching_new (open, arrival->sheet);
  gboolean all_exact = vt_matching_count (matching, VT_MATCH_EXACT) == open->n_samples;
  arrival->kind = all_exact ? VT_ARRIVAL_SHEET : VT_ARRIVAL_LOOSE_SHEET;
  return arrival;
}

static gboolean
matches_no_sample (const VtDataset *spectra, const VtDataset *sheet)
{
  g_autoptr (VtMatching) matching = vt_matching_new (spectra, sheet);
  return !vt_matching_finds_any (matching);
}

static gboolean
describes (const VtDataset *table, const VtDataset *spectra)
{
  if (vt_dataset_column_in_role (table, VT_ROLE_INPUT))
    return FALSE;
  return !matches_no_sample (spectra, table) || vt_id_rule_suggest (spectra, table);
}

/* Reads the files by themselves, to see whether they are a lab sheet for the open spectra, or spectra that
 * the open table does not describe. NULL if they are neither. */
static VtArrival *
read_alone (const VtDataset *open, const char *const *paths, const VtImportOptions *options, VtRun *run)
{
  gboolean spectra_are_open = open->axis->n > 0;
  gboolean one_file = !paths[1] && g_file_test (paths[0], G_FILE_TEST_IS_REGULAR);
  if (spectra_are_open && !one_file)
    return NULL;
  VtImportOptions own = vt_import_options_for_table (options);
  g_autoptr (VtRun) part = vt_run_child (run, 0, 0);
  g_autoptr (VtDataset) alone = vt_import (paths, &own, part, NULL);
  if (!alone)
    return NULL;
  gboolean has_spectra = alone->axis->n > 0;
  if (spectra_are_open && !has_spectra)
    return arrive_as_sheet (open, alone, options);
  if (!spectra_are_open && has_spectra && !describes (open, alone))
    return g_memdup2 (&(VtArrival){ VT_ARRIVAL_UNRELATED }, sizeof (VtArrival));
  return NULL;
}

static gsize
count_left_out (const VtDataset *dataset)
{
  gsize count = 0;
  for (guint i = 0; i < dataset->notices->len; i++)
    count += g_array_index (dataset->notices, VtNotice, i).level == VT_NOTICE_ERROR;
  return count;
}

static VtArrival *
read_first (const char *const *paths, const VtImportOptions *options, VtRun *run, GError **error)
{
  VtDataset *dataset = vt_import (paths, options, run, error);
  if (!dataset)
    return NULL;
  VtArrival *arrival = g_new (VtArrival, 1);
  *arrival = (VtArrival){ VT_ARRIVAL_DATA, dataset, count_left_out (dataset) };
  g_autoptr (VtDataset) sheet = vt_sheet_recall (dataset);
  if (sheet && matches_no_sample (dataset, sheet))
    arrival->rule = vt_id_rule_suggest (dataset, sheet);
  if (arrival->rule)
    arrival->sheet = g_steal_pointer (&sheet);
  return arrival;
}

static VtArrival *
read_more (const VtDataset *open, const char *const *paths, const VtImportOptions *options, VtRun *run,
           GError **error)
{
  VtDataset *dataset = vt_import_more (open, paths, options, run, error);
  if (!dataset)
    return NULL;
  gsize before = count_left_out (open), after = count_left_out (dataset);
  VtArrival *arrival = g_new (VtArrival, 1);
  *arrival = (VtArrival){ VT_ARRIVAL_DATA, dataset, after > before ? after - before : 0 };
  gboolean cuts_short = (double) dataset->axis->n < LEAST_SHARE_OF_BANDS * (double) open->axis->n;
  gboolean none_added = dataset->n_scans == open->n_scans && arrival->left_out > 0;
  if (open->axis->n > 0 && (cuts_short || none_added))
    arrival->kind = VT_ARRIVAL_MISFIT;
  return arrival;
}

VtArrival *
vt_arrival_read (const VtDataset *open, const char *const *paths, const VtImportOptions *options, VtRun *run,
                 GError **error)
{
  if (!open)
    return read_first (paths, options, run, error);
  if (options->layout == VT_LAYOUT_PLAIN) {
    g_autoptr (VtDataset) sheet = vt_import_sheet (paths[0], options, run, error);
    return sheet ? arrive_as_sheet (open, sheet, options) : NULL;
  }
  VtArrival *apart = read_alone (open, paths, options, run);
  return apart ? apart : read_more (open, paths, options, run, error);
}
