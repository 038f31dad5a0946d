#include "formats/import/new-sheet.h"

#include "formats/import/lab-sheet.h"
#include "formats/import/paths.h"
#include "formats/import/sample-ids.h"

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

VtDataset *
vt_import_join_sheet (const VtDataset *dataset, const VtDataset *table, VtSheetOrigin origin,
                      const VtImportOptions *options, GError **error)
{
  g_autoptr (VtDataset) sheet =
      options->id_column ? vt_dataset_ref (table) : vt_sheet_choose_ids (table, dataset);
  g_autoptr (VtMatching) matching = vt_matching_new (dataset, sheet);
  if (vt_matching_finds_any (matching))
    return vt_sheet_join (matching, error);

  VtRemedy remedy;
  g_autofree char *cause = dup_mismatch (dataset, sheet, &remedy);
  const char *path = sheet->scans[0].source;
  if (origin == VT_SHEET_NAMED) {
    g_autofree char *name = vt_path_dup_text (path ? path : "");
    vt_fail_with (error, VT_ERROR_DATA, remedy, "%s: %s", name, cause);
    return NULL;
  }
  VtDataset *draft = vt_dataset_draft (dataset);
  vt_sheet_remember (draft, sheet);
  vt_dataset_notify (draft, VT_NOTICE_WARNING, path, NULL,
                     _ ("This table has no spectra, so it is taken for a lab sheet. %s"), cause);
  vt_dataset_suggest (draft, remedy);
  return vt_dataset_seal (draft);
}
