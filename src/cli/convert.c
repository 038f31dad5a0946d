/* vitrain-cli convert: whatever was read, as a wide table. */
#include "cli/command.h"
#include "cli/input.h"
#include "formats/table/wide-table.h"
#include "methods/steps.h"

static GStrv step_texts;
static char *output;

static void
add_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "step", 0, 0, G_OPTION_ARG_STRING_ARRAY, &step_texts,
      N_ ("A preprocessing step, applied to every scan; repeatable"), "S" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write the table to this file"), "CSV" },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  vt_cli_add_input_options (context);
}

static VtDataset *
keep_included (const VtDataset *dataset, gboolean one_per_sample)
{
  g_autoptr (GArray) scans = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree gboolean *seen = g_new0 (gboolean, dataset->n_samples);
  for (guint i = 0; i < dataset->n_scans; i++) {
    if (dataset->scans[i].excluded || seen[dataset->sample_of[i]])
      continue;
    seen[dataset->sample_of[i]] = one_per_sample;
    g_array_append_val (scans, i);
  }
  return vt_dataset_draft_of_scans (dataset, (guint *) scans->data, scans->len);
}

/* A row per sample, with the columns that its scans agree on. */
static VtDataset *
describe_samples (const VtDataset *dataset)
{
  VtDataset *draft = keep_included (dataset, TRUE);
  g_autofree guint *cells = g_new (guint, draft->n_scans);
  g_ptr_array_set_size (draft->columns, 0);
  for (guint c = 0; c < dataset->columns->len; c++) {
    const VtColumn *column = dataset->columns->pdata[c];
    for (gsize s = 0; s < draft->n_scans; s++)
      cells[s] = vt_dataset_sample_cell (dataset, column, &dataset->samples[s], NULL);
    if (vt_dataset_column_is_per_sample (dataset, column))
      g_ptr_array_add (draft->columns, vt_column_pick (column, cells, draft->n_scans));
  }
  return vt_dataset_seal (draft);
}

static GString *
tabulate (const VtDataset *loaded, const GPtrArray *steps, VtRun *run, GError **error)
{
  gboolean learns = vt_steps_count_fixed (steps) < steps->len, folds = FALSE;
  for (guint i = 0; i < steps->len && vt_dataset_column_in_role (loaded, VT_ROLE_TIME); i++)
    folds = folds || (((VtSpec *) steps->pdata[i])->method->flags & VT_FOLDS_SERIES);
  g_autoptr (VtDataset) dataset =
      learns || folds ? vt_dataset_seal (keep_included (loaded, FALSE)) : vt_dataset_ref (loaded);
  g_autoptr (VtSpectra) spectra = folds || dataset->n_scans == 0
                                      ? vt_spectra_from_dataset (dataset, NULL, 0, error)
                                      : vt_spectra_from_scans (dataset);
  g_autoptr (VtSpectra) processed =
      spectra ? vt_steps_learn (steps, 0, steps->len, spectra, NULL, run, error) : NULL;
  if (!processed)
    return NULL;
  if (learns)
    vt_run_warn (run, _ ("A step has learned from all these scans, so a model validated on this table would "
                         "look better than it is. To validate, give the step to “train”"));
  g_autoptr (VtDataset) rows = folds ? describe_samples (dataset) : vt_dataset_ref (dataset);
  return vt_wide_table_write (rows, processed, run, error);
}

static gboolean
execute (const char *const *arguments, VtRun *run, GError **error)
{
  if (!vt_cli_check_output (output, arguments, error))
    return FALSE;
  g_autoptr (GPtrArray) steps = vt_specs_copy (NULL);
  for (GStrv text = step_texts; text && *text; text++) {
    VtSpec *step = vt_spec_parse (VT_METHOD_STEP, *text, error);
    if (!step)
      return FALSE;
    g_ptr_array_add (steps, step);
  }
  g_autoptr (VtDataset) dataset = vt_cli_load (arguments, NULL, run, error);
  g_autoptr (GString) text = dataset ? tabulate (dataset, steps, run, error) : NULL;
  return text && vt_cli_write (output, text->str, text->len, error);
}

const VtCommand vt_command_convert = { "convert", N_ ("INPUT…"),
                                       N_ ("Write spectra as a wide table, one row per scan"), add_options,
                                       execute };
