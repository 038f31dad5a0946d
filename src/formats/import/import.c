/* The stages of an import: read each file, calibrate D&P sets, merge, name the samples, join the lab sheets,
 * keep the wanted scans, and give columns their roles. */
#include "formats/import/import.h"

#include <stdatomic.h>

#include "data/edit.h"
#include "data/levels.h"
#include "formats/dp/dp-sets.h"
#include "formats/import/channels.h"
#include "formats/import/lab-sheet.h"
#include "formats/import/merge.h"
#include "formats/import/paths.h"
#include "formats/import/sample-ids.h"
#include "formats/import/source.h"
#include "formats/table/wide-table.h"

typedef struct {
  const VtDataset *base; /* what is loaded already, or NULL */
  const VtImportOptions *options;
  GArray *sources;           /* VtSource */
  GPtrArray *parts, *sheets; /* VtDataset */
  VtArrays *dp;
  gboolean has_tables;
  _Atomic guint64 scans, values;
  VtDataset *dataset; /* the outcome so far */
} Import;

static Import
begin (const VtDataset *base, const VtImportOptions *options)
{
  static const VtImportOptions defaults = { 0 };
  GArray *sources = g_array_new (FALSE, TRUE, sizeof (VtSource));
  g_array_set_clear_func (sources, (GDestroyNotify) vt_source_clear);
  return (Import){ base, options ? options : &defaults, sources,
                   g_ptr_array_new_with_free_func ((GDestroyNotify) vt_dataset_unref),
                   g_ptr_array_new_with_free_func ((GDestroyNotify) vt_dataset_unref) };
}

static void
clear_import (Import *import)
{
  g_array_unref (import->sources);
  g_ptr_array_unref (import->parts);
  g_ptr_array_unref (import->sheets);
  vt_arrays_unref (import->dp);
  vt_dataset_unref (import->dataset);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Import, clear_import)

/* Takes `next`, which is NULL after a failure. */
static gboolean
advance (Import *import, VtDataset *next)
{
  vt_dataset_unref (import->dataset);
  return (import->dataset = next) != NULL;
}

static VtSource *
source_at (const Import *import, gsize index)
{
  return &g_array_index (import->sources, VtSource, index);
}

static gboolean
fail_as (const VtSource *source, GError **error)
{
  g_autofree char *name = vt_path_dup_text (source->path);
  g_propagate_prefixed_error (error, g_error_copy (source->error), "%s: ", name);
  return FALSE;
}

static gboolean
read_source (gsize index, gpointer data, VtRun *run, GError **error)
{
  Import *import = data;
  VtSource *source = source_at (import, index);
  g_autofree char *name = g_filename_display_basename (source->path);
  vt_run_say (run, _ ("Reading %s"), name);
  VtImportOptions options = *import->options;
  options.id_column = options.reference ? NULL : options.id_column;
  vt_source_read (source, &options, import->base || import->sources->len > 1, run);
  if (g_error_matches (source->error, VT_ERROR, VT_ERROR_USAGE))
    return fail_as (source, error);
  guint64 scans, values;
  vt_source_measure (source, &scans, &values);
  scans += atomic_fetch_add (&import->scans, scans);
  values += atomic_fetch_add (&import->values, values);
  return vt_run_check (run, error) && vt_check_size (scans, scans ? values / scans : 0, error);
}

/* Some spectra take several files: one per channel, or the four of a D&P set. */
static void
combine_files (Import *import)
{
  g_autoptr (GPtrArray) readings = g_ptr_array_new ();
  for (guint i = 0; i < import->sources->len; i++)
    g_ptr_array_add (readings, source_at (import, i)->raw_file);
  vt_merge_channel_files (readings);
  if (import->options->quantity == VT_QUANTITY_COUNTS)
    return;
  g_autoptr (VtArrays) settings = vt_import_options_to_arrays (import->options);
  if (import->options->temperature.given)
    vt_arrays_set_number (settings, "temperature", import->options->temperature.value);
  import->dp = vt_dp_calibrate (readings, settings);
}

/* Beside spectra, a table without any is a lab sheet. */
static void
gather_parts (Import *import)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  if (import->base)
    g_ptr_array_add (all, vt_dataset_ref (import->base));
  for (guint i = 0; i < import->sources->len; i++) {
    import->has_tables |= source_at (import, i)->table != NULL;
    vt_source_take_parts (source_at (import, i), import->options, all);
  }
  gboolean spectra = FALSE;
  for (guint i = 0; i < all->len; i++)
    spectra |= ((VtDataset *) all->pdata[i])->axis->n > 0;
  for (guint i = 0; i < all->len; i++) {
    VtDataset *part = all->pdata[i];
    gboolean sheet = spectra && part->axis->n == 0;
    g_ptr_array_add (sheet ? import->sheets : import->parts,
                     sheet && part != import->base ? vt_dataset_seal (part) : part);
  }
  if (import->base && import->parts->pdata[0] != import->base)
    import->base = NULL;
}

/* A question that the user can answer comes before any other failure. */
static gboolean
fail_for_all (const Import *import, GError **error)
{
  const VtSource *worst = NULL;
  for (guint i = import->sources->len; i-- > 0;) {
    const VtSource *source = source_at (import, i);
    if (source->error && (!worst || !vt_import_asks (worst->error) || vt_import_asks (source->error)))
      worst = source;
  }
  if (!worst)
    return vt_fail (
        error, VT_ERROR_DATA,
        _ ("These are D&P blackbody or plate files. Open them together with the sample’s file (.sam)"));
  if (import->sources->len == 1)
    return fail_as (worst, error);
  g_autofree char *name = vt_path_dup_text (worst->path);
  g_propagate_prefixed_error (error, g_error_copy (worst->error),
                              _ ("None of the %u files gives a spectrum. %s: "), import->sources->len, name);
  return FALSE;
}

static void
keep_provenance (const Import *import, VtDataset *draft, gboolean files_named)
{
  const VtDataset *base = import->base;
  vt_arrays_unref (draft->import);
  vt_arrays_unref (draft->extras);
  g_free (draft->title);
  g_free (draft->note);
  draft->title = g_strdup (base ? base->title : NULL);
  draft->note = g_strdup (base ? base->note : NULL);
  draft->simulated = base && base->simulated;
  draft->extras = base ? vt_arrays_ref (base->extras) : NULL;
  if (import->dp) {
    g_autoptr (VtArrays) earlier = draft->extras;
    g_autoptr (VtArrays) sets = vt_dp_merge (vt_arrays_group (earlier, VT_DP_EXTRAS), import->dp);
    draft->extras = vt_arrays_copy (earlier);
    vt_arrays_set_group (draft->extras, VT_DP_EXTRAS, sets);
  }
  VtImportOptions stored = *import->options;
  stored.pattern_for_files = files_named;
  /* The lab sheet's encoding says nothing about instrument files to come. */
  if (stored.reference && !stored.reference_encoding && !import->has_tables)
    stored.encoding = NULL;
  draft->import = base ? vt_arrays_copy (base->import) : vt_import_options_to_arrays (&stored);
  for (guint i = 0; i < import->sources->len; i++) {
    const VtSource *source = source_at (import, i);
    if (source->scaled)
      vt_arrays_set_number (draft->import, "scale-stated", 1);
    if (source->error) {
      vt_dataset_notify (draft, VT_NOTICE_ERROR, source->path, NULL, "%s", source->error->message);
      vt_dataset_suggest (draft, vt_error_remedy (source->error));
    }
  }
}

/* What is loaded already is the first part. A lab sheet is of use only if there are such spectra to join it
 * to. */
static gboolean
gave_anything (const Import *import)
{
  if (!import->base)
    return import->parts->len > 0;
  return import->parts->len > 1 || import->sheets->len > 0;
}

static gboolean
merge_parts (Import *import, VtRun *run, GError **error)
{
  const VtImportOptions *options = import->options;
  gsize loaded = import->base ? import->base->n_scans : 0;
  if (!gave_anything (import))
    return fail_for_all (import, error);
  if (!advance (import, vt_merge (import->parts, import->base != NULL, options->onto, run, error)))
    return FALSE;
  g_ptr_array_set_size (import->parts, 0);
  VtDataset *draft = import->dataset;
  gboolean files_named = vt_dataset_has_file_ids (draft);
  keep_provenance (import, draft, files_named);
  draft->simulated |= vt_wide_table_says_simulated (draft);
  gboolean from_table = FALSE;
  for (gsize i = loaded; i < draft->n_scans; i++)
    from_table |= !draft->scans[i].header;
  if (!vt_ids_assign (draft, loaded, options->id_pattern,
                      options->pattern_for_files || (files_named && from_table), error))
    return FALSE;
  return advance (import, vt_sheets_rejoin (vt_dataset_seal (draft), loaded));
}

/* Explains why a sheet matches nothing, with the rule that would help if there is one. */
static char *
dup_mismatch (const VtDataset *dataset, const VtDataset *sheet, VtRemedy *remedy)
{
  const VtIdRule *rule = vt_id_rule_suggest (dataset, sheet);
  if (rule) {
    *remedy = VT_REMEDY (VT_SETTING_ID_RULE, rule->id);
    return g_strdup_printf (_ ("No row has the ID of a sample, but the ID rule “%s” would match them"),
                            _ (rule->label));
  }
  *remedy = VT_REMEDY (VT_SETTING_ID_RULE, .other = VT_SETTING_ID_COLUMN);
  return g_strdup_printf (_ ("No row has the ID of a sample: the sheet has IDs like “%s”, and the spectra "
                             "like “%s”. Change the ID rule or the ID column"),
                          sheet->samples[0].id, dataset->samples[0].id);
}

/* A sheet that merely lies among the spectra is no reason to fail. If a rule would match it, it is kept for
 * that. */
static gboolean
join_sheet (Import *import, const VtDataset *given, gboolean required, GError **error)
{
  g_autoptr (VtDataset) sheet =
      import->options->id_column ? vt_dataset_ref (given) : vt_sheet_choose_ids (given, import->dataset);
  g_autoptr (VtMatching) matching = vt_matching_new (import->dataset, sheet);
  if (vt_matching_count (matching, VT_MATCH_NONE) < import->dataset->n_samples)
    return advance (import, vt_sheet_join (matching, error));

  VtRemedy remedy;
  g_autofree char *cause = dup_mismatch (import->dataset, sheet, &remedy);
  g_autofree char *name = vt_path_dup_text (sheet->scans[0].source ? sheet->scans[0].source : "");
  if (required)
    return vt_fail_with (error, VT_ERROR_DATA, remedy, "%s: %s", name, cause);
  VtDataset *draft = vt_dataset_draft (import->dataset);
  vt_sheet_remember (draft, sheet);
  vt_dataset_notify (draft, VT_NOTICE_WARNING, sheet->scans[0].source, NULL,
                     _ ("This table has no spectra, so it is taken for a lab sheet. %s"), cause);
  vt_dataset_suggest (draft, remedy);
  return advance (import, vt_dataset_seal (draft));
}

static gboolean
join_sheets (Import *import, VtRun *run, GError **error)
{
  for (guint i = 0; i < import->sheets->len; i++)
    if (!join_sheet (import, import->sheets->pdata[i], FALSE, error))
      return FALSE;
  const VtImportOptions *options = import->options;
  if (!options->reference)
    return TRUE;
  VtImportOptions own = { .sheet = options->reference_sheet,
                          .decimal = options->decimal,
                          .id_column = options->id_column,
                          .encoding =
                              options->reference_encoding ? options->reference_encoding : options->encoding };
  g_autoptr (VtRun) reading = vt_run_child (run, 1, 0);
  g_autoptr (VtDataset) sheet = vt_import_sheet (options->reference, &own, reading, error);
  return sheet && join_sheet (import, sheet, TRUE, error);
}

static gboolean
give_role (Import *import, const char *name, VtRole role, GError **error)
{
  if (!name || !*name)
    return TRUE;
  if (role == VT_ROLE_GROUP && vt_dataset_names_ids (import->dataset, name))
    return TRUE;
  const VtColumn *column = vt_dataset_column (import->dataset, name, error);
  return column && advance (import, vt_dataset_describe_column (import->dataset, column->name, role,
                                                                column->unit, column->basis, error));
}

static VtDataset *
run_import (Import *import, VtRun *run, GError **error)
{
  const VtImportOptions *options = import->options;
  if (!vt_run_parallel (run, import->sources->len, read_source, import, error))
    return NULL;
  combine_files (import);
  gather_parts (import);
  if (!merge_parts (import, run, error) || !join_sheets (import, run, error) || !vt_run_check (run, error))
    return NULL;
  if (options->where &&
      !advance (import, vt_dataset_where (import->dataset, (const char *const *) options->where, error)))
    return NULL;
  for (GStrv input = options->inputs; input && *input; input++)
    if (!give_role (import, *input, VT_ROLE_INPUT, error))
      return NULL;
  if (!give_role (import, options->time, VT_ROLE_TIME, error) ||
      !give_role (import, options->group, VT_ROLE_GROUP, error))
    return NULL;
  return g_steal_pointer (&import->dataset);
}

static VtDataset *
import_paths (const VtDataset *base, const char *const *paths, const VtImportOptions *options, VtRun *run,
              GError **error)
{
  g_autoptr (GPtrArray) files = vt_paths_expand (paths, run, error);
  if (!files)
    return NULL;
  g_auto (Import) import = begin (base, options);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (gsize i = 0; base && i < base->n_scans; i++)
    if (base->scans[i].source)
      g_hash_table_add (known, g_canonicalize_filename (base->scans[i].source, NULL));
  if (import.options->reference && files->len > 1)
    g_hash_table_add (known, g_canonicalize_filename (import.options->reference, NULL));
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *absolute = g_canonicalize_filename (files->pdata[i], NULL);
    if (!g_hash_table_contains (known, absolute))
      g_array_append_val (import.sources, (VtSource){ .path = files->pdata[i] });
  }
  if (import.sources->len > 0)
    return run_import (&import, run, error);
  vt_fail (error, VT_ERROR_DATA, _ ("These files are loaded already"));
  return NULL;
}

VtDataset *
vt_import (const char *const *paths, const VtImportOptions *options, VtRun *run, GError **error)
{
  return import_paths (NULL, paths, options, run, error);
}

VtDataset *
vt_import_more (const VtDataset *dataset, const char *const *paths, const VtImportOptions *options,
                VtRun *run, GError **error)
{
  g_auto (VtImportOptions) stored = { 0 };
  vt_import_options_from_arrays (&stored, dataset->import);
  return import_paths (dataset, paths, options ? options : &stored, run, error);
}

VtDataset *
vt_import_bytes (const char *name, GBytes *bytes, const VtImportOptions *options, VtRun *run, GError **error)
{
  g_auto (Import) import = begin (NULL, options);
  g_array_append_val (import.sources, ((VtSource){ name, bytes }));
  return run_import (&import, run, error);
}

VtDataset *
vt_import_sheet (const char *path, const VtImportOptions *options, VtRun *run, GError **error)
{
  VtImportOptions plain = options ? *options : (VtImportOptions){ 0 };
  plain.layout = VT_LAYOUT_PLAIN;
  VtSource source = { path };
  vt_source_read (&source, &plain, TRUE, run);
  if (source.table)
    return vt_dataset_seal (source.table);
  fail_as (&source, error);
  vt_source_clear (&source);
  return NULL;
}

gboolean
vt_import_asks (const GError *error)
{
  return g_error_matches (error, VT_ERROR, VT_ERROR_ENCODING) ||
         g_error_matches (error, VT_ERROR, VT_ERROR_AMBIGUOUS);
}
