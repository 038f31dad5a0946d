#include "engine/for-lab.h"

#include <math.h>
#include <string.h>

#include "data/naming.h"
#include "data/review.h"
#include "engine/changes/value-change.h"
#include "formats/import/merge.h"
#include "formats/import/new-sheet.h"
#include "formats/import/sheet-files.h"

/* Takes the draft. What reading its files gave rise to has been shown, and is not the study's concern. */
static VtStudy *
with_marked (const VtStudy *study, VtDataset *draft)
{
  g_autoptr (VtDataset) marked = draft;
  g_array_set_size (marked->notices, 0);
  g_clear_pointer (&marked->extras, vt_arrays_unref);
  VtStudy *copy = vt_study_copy (study);
  vt_dataset_unref (copy->for_lab);
  copy->for_lab = marked->n_scans > 0 ? vt_dataset_ref (vt_dataset_seal (marked)) : NULL;
  return copy;
}

/* A draft of the scans whose sample's flag is `wanted`. */
static VtDataset *
draft_of_samples (const VtDataset *dataset, const gboolean *flags, gboolean wanted)
{
  g_autofree guint *scans = g_new (guint, dataset->n_scans);
  gsize count = 0;
  for (guint i = 0; i < dataset->n_scans; i++)
    if (flags[dataset->sample_of[i]] == wanted)
      scans[count++] = i;
  return vt_dataset_draft_of_scans (dataset, scans, count);
}

/* A draft of both, on the bands of the first, which the second never cuts short. */
static VtDataset *
append_scans (const VtDataset *base, const VtDataset *more, VtRun *run, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  g_ptr_array_add (parts, (gpointer) base);
  g_ptr_array_add (parts, (gpointer) more);
  g_autoptr (VtDataset) draft = vt_merge (parts, TRUE, base->axis->n > 0 ? base->axis : NULL, run, error);
  if (!draft)
    return NULL;
  if (draft->n_scans < base->n_scans + more->n_scans) {
    vt_fail (error, VT_ERROR_DATA, _ ("These spectra do not fit those of the study"));
    return NULL;
  }
  draft->title = vt_dataset_dup_name (base); /* which scans from another folder would change */
  draft->note = g_strdup (base->note);
  draft->simulated = base->simulated || more->simulated;
  draft->import = vt_arrays_ref (base->import);
  draft->extras = vt_arrays_ref (base->extras);
  return g_steal_pointer (&draft);
}

static gboolean
same_predictors (const VtDataset *a, guint a_scan, const VtDataset *b, guint b_scan)
{
  for (guint c = 0; c < a->columns->len; c++) {
    const VtColumn *input = a->columns->pdata[c], *other = vt_dataset_column (b, input->name, NULL);
    if (input->role == VT_ROLE_INPUT && (!other || input->numbers[a_scan] != other->numbers[b_scan]))
      return FALSE;
  }
  gsize bands = a->axis->n;
  return bands == b->axis->n &&
         (bands == 0 || memcmp (vt_matrix_row (a->values, a_scan), vt_matrix_row (b->values, b_scan),
                                bands * sizeof (double)) == 0);
}

/* Whether `holder` has a scan of this sample of `dataset`, under the same ID. */
static gboolean
holds (const VtDataset *holder, const VtDataset *dataset, const VtSample *sample)
{
  const VtSample *namesake = vt_dataset_sample (holder, sample->id);
  for (gsize i = 0; namesake && i < namesake->n_scans; i++)
    for (gsize k = 0; k < sample->n_scans; k++)
      if (same_predictors (holder, namesake->scans[i], dataset, sample->scans[k]))
        return TRUE;
  return FALSE;
}

static gboolean
check_column (const VtColumn *given, const VtColumn *own, GError **error)
{
  gboolean other_unit = own->unit && given->unit && g_ascii_strcasecmp (own->unit, given->unit) != 0;
  if (other_unit)
    return vt_fail (error, VT_ERROR_DATA, _ ("The lab values of “%s” are in %s, but the study’s are in %s"),
                    own->name, given->unit, own->unit);
  if (own->basis && given->basis && own->basis != given->basis)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The lab values of “%s” are on the basis %s, but the study’s are on %s"), own->name,
                    vt_basis_id (given->basis), vt_basis_id (own->basis));
  gboolean takes_numbers = vt_role_is_for_lab_values (own->role) && vt_column_is_numeric (own);
  for (gsize i = 0; takes_numbers && i < given->n; i++)
    if (given->texts[i] && isnan (given->numbers[i]))
      return vt_fail (error, VT_ERROR_DATA, _ ("“%s” is no number, but column “%s” holds numbers"),
                      given->texts[i], own->name);
  return TRUE;
}

static gboolean
check_columns (const VtStudy *study, const VtDataset *given, GError **error)
{
  for (guint c = 0; c < given->columns->len; c++) {
    const VtColumn *column = given->columns->pdata[c];
    const VtColumn *own = vt_dataset_column (study->dataset, column->name, NULL);
    if (own && !check_column (column, own, error))
      return FALSE;
  }
  return TRUE;
}

VtStudy *
vt_for_lab_mark (const VtStudy *study, const VtDataset *measured, const char *const *samples, VtRun *run,
                 GError **error)
{
  g_autofree gboolean *chosen = g_new0 (gboolean, measured->n_samples);
  for (; *samples; samples++) {
    const VtSample *sample = vt_dataset_sample (measured, *samples);
    if (!sample || (study->for_lab && holds (study->for_lab, measured, sample)))
      continue;
    if (study->for_lab && vt_dataset_sample (study->for_lab, sample->id)) {
      vt_fail (error, VT_ERROR_DATA,
               _ ("Another spectrum is marked as “%s” already. Unmark that one, or give this one another ID"),
               sample->id);
      return NULL;
    }
    chosen[sample - measured->samples] = TRUE;
  }
  g_autoptr (VtDataset) added = draft_of_samples (measured, chosen, TRUE);
  if (added->n_scans == 0)
    return vt_study_copy (study);
  if (!check_columns (study, added, error))
    return NULL;
  VtDataset *all =
      study->for_lab ? append_scans (study->for_lab, added, run, error) : g_steal_pointer (&added);
  return all ? with_marked (study, all) : NULL;
}

VtStudy *
vt_for_lab_unmark (const VtStudy *study, const char *const *samples)
{
  const VtDataset *marked = study->for_lab;
  g_autofree gboolean *leaves = g_new (gboolean, marked->n_samples);
  for (gsize s = 0; s < marked->n_samples; s++)
    leaves[s] = g_strv_contains (samples, marked->samples[s].id);
  return with_marked (study, draft_of_samples (marked, leaves, FALSE));
}

static gboolean
check_sheets (const VtStudy *study, const VtCalibration *calibration, const GPtrArray *sheets, GError **error)
{
  gboolean has_target = FALSE;
  for (guint i = 0; i < sheets->len; i++) {
    if (!check_columns (study, sheets->pdata[i], error))
      return FALSE;
    for (gsize t = 0; t < calibration->n_outputs; t++)
      has_target = has_target || vt_dataset_column (sheets->pdata[i], calibration->outputs[t].name, NULL);
  }
  return has_target ||
         vt_fail (error, VT_ERROR_DATA, _ ("The sheet has no column named like a target, such as “%s”"),
                  calibration->outputs[0].name);
}

VtStudy *
vt_for_lab_join (const VtStudy *study, const VtCalibration *calibration, const char *const *paths, VtRun *run,
                 GError **error)
{
  g_autoptr (GPtrArray) sheets = vt_sheets_new ();
  if (!vt_sheets_add_files (sheets, paths, &(VtImportOptions){ .layout = VT_LAYOUT_PLAIN }, run, error) ||
      !check_sheets (study, calibration, sheets, error))
    return NULL;
  g_autoptr (VtDataset) joined = vt_import_join_sheets (study->for_lab, sheets, VT_SHEET_NAMED, error);
  if (!joined)
    return NULL;
  for (guint i = 0; i < joined->notices->len; i++) {
    g_autofree char *text = vt_notice_to_text (&g_array_index (joined->notices, VtNotice, i));
    vt_run_warn (run, "%s", text);
  }
  return with_marked (study, vt_dataset_draft (joined));
}

VtStudy *
vt_for_lab_set_cells (const VtStudy *study, const VtCellChange *changes, gsize count, GError **error)
{
  g_autoptr (VtDataset) draft = vt_dataset_draft (study->for_lab);
  for (gsize i = 0; i < count; i++) {
    if (vt_dataset_column (draft, changes[i].column, NULL))
      continue;
    g_autoptr (VtColumn) empty = vt_column_new (changes[i].column, draft->n_scans);
    vt_dataset_put_column (draft, empty);
  }
  g_autoptr (VtDataset) edited = vt_dataset_set_cells (vt_dataset_seal (draft), changes, count, error);
  return edited && check_columns (study, edited, error) ? with_marked (study, vt_dataset_draft (edited))
                                                        : NULL;
}

/* As written; NULL if it has none. */
static const char *
lab_value (const VtDataset *marked, const VtSample *sample, const char *target)
{
  const VtColumn *column = vt_dataset_column (marked, target, NULL);
  return column ? column->texts[vt_dataset_sample_cell (marked, column, sample, NULL)] : NULL;
}

static gboolean
is_analysed (const VtDataset *marked, const VtSample *sample, const VtCalibration *calibration)
{
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (lab_value (marked, sample, calibration->outputs[t].name))
      return TRUE;
  return FALSE;
}

gsize
vt_for_lab_count_analysed (const VtStudy *study, const VtCalibration *calibration)
{
  gsize count = 0;
  for (gsize s = 0; study->for_lab && s < study->for_lab->n_samples; s++)
    count += is_analysed (study->for_lab, &study->for_lab->samples[s], calibration) != 0;
  return count;
}

/* To the study's own scans of that sample, in a draft that begins with them. */
static void
hand_over_values (VtDataset *draft, const VtStudy *study, const VtSample *sample,
                  const VtCalibration *calibration)
{
  const VtSample *own = vt_dataset_sample (study->dataset, sample->id);
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const char *value = lab_value (study->for_lab, sample, calibration->outputs[t].name);
    const VtColumn *found = vt_dataset_column (draft, calibration->outputs[t].name, NULL);
    VtColumn *column = value && found ? vt_dataset_edit_column (draft, found) : NULL;
    for (gsize i = 0; column && i < own->n_scans; i++)
      vt_column_set_text (column, own->scans[i], value);
  }
}

/* Under one ID, two spectra would be averaged as replicates. */
static void
rename_namesakes (VtDataset *arriving, const VtStudy *study, VtRun *run)
{
  for (VtScan *scan = arriving->scans; scan < arriving->scans + arriving->n_scans; scan++) {
    if (!vt_dataset_sample (study->dataset, scan->sample))
      continue;
    g_autofree char *plain = g_steal_pointer (&scan->sample);
    guint number = 2;
    do {
      g_free (scan->sample);
      scan->sample = g_strdup_printf ("%s (%u)", plain, number++);
    } while (vt_dataset_sample (study->dataset, scan->sample) ||
             vt_dataset_sample (study->for_lab, scan->sample));
    vt_run_warn (run, _ ("The study has another sample “%s”, so the new one is “%s”"), plain, scan->sample);
  }
}

VtStudy *
vt_for_lab_take_in (const VtStudy *study, const VtCalibration *calibration, VtRun *run, GError **error)
{
  if (vt_for_lab_count_analysed (study, calibration) == 0)
    return vt_study_copy (study);
  const VtDataset *marked = study->for_lab;
  g_autofree gboolean *analysed = g_new (gboolean, marked->n_samples),
                      *is_new = g_new (gboolean, marked->n_samples);
  for (gsize s = 0; s < marked->n_samples; s++) {
    analysed[s] = is_analysed (marked, &marked->samples[s], calibration);
    is_new[s] = analysed[s] && !holds (study->dataset, marked, &marked->samples[s]);
  }
  g_autoptr (VtDataset) arriving = draft_of_samples (marked, is_new, TRUE);
  rename_namesakes (arriving, study, run);
  g_autoptr (VtDataset) draft = arriving->n_scans > 0 ? append_scans (study->dataset, arriving, run, error)
                                                      : vt_dataset_draft (study->dataset);
  if (!draft || !check_columns (study, marked, error))
    return NULL;
  for (gsize s = 0; s < marked->n_samples; s++)
    if (analysed[s] && !is_new[s])
      hand_over_values (draft, study, &marked->samples[s], calibration);
  VtStudy *copy = with_marked (study, draft_of_samples (marked, analysed, FALSE));
  vt_study_set_dataset (copy, vt_dataset_seal (draft));
  return copy;
}

static void
note_changes (VtTable *table, const VtStudy *study, const VtCalibration *calibration)
{
  for (guint i = 0; study->for_lab && i < study->changes->len; i++) {
    const VtValueChange *change = study->changes->pdata[i];
    if (!change->for_lab || !change->scans)
      continue;
    guint row = study->for_lab->sample_of[g_array_index (change->scans, guint, 0)];
    const VtColumn *changed = vt_dataset_column (study->for_lab, change->column, NULL);
    for (gsize t = 0; t < calibration->n_outputs; t++)
      if (vt_dataset_column (study->for_lab, calibration->outputs[t].name, NULL) == changed)
        vt_value_change_note (change, table, row, VT_FOR_LAB_FIRST_TARGET + t);
  }
}

VtTable *
vt_for_lab_table (const VtStudy *study, const VtCalibration *calibration)
{
  VtTable *table = vt_table_new (_ ("Sample"), _ ("Status"), NULL);
  table->even_decimals = TRUE;
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    g_autofree char *heading = vt_name_with_unit (calibration->outputs[t].name, calibration->outputs[t].unit);
    vt_table_add_header (table, heading);
  }
  for (gsize s = 0; study->for_lab && s < study->for_lab->n_samples; s++) {
    const VtSample *sample = &study->for_lab->samples[s];
    vt_table_add_text (table, sample->id);
    vt_table_add_text (table,
                       is_analysed (study->for_lab, sample, calibration) ? _ ("Analysed") : _ ("Waiting"));
    for (gsize t = 0; t < calibration->n_outputs; t++) {
      const char *value = lab_value (study->for_lab, sample, calibration->outputs[t].name);
      double number = NAN;
      if (value && !vt_number_parse (value, -1, '.', &number))
        vt_table_add_text (table, value);
      else
        vt_table_add_shown (table, number, value ? value : "");
    }
  }
  note_changes (table, study, calibration);
  return table;
}
