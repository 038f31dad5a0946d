/* Recomputing a dataset's D&P scans from the signals that it keeps. */
#include "formats/dp/dp-sets.h"

#include <math.h>
#include <string.h>

#define SAME_WAVELENGTH_UM 1e-5

GArray *
vt_dp_dataset_files (const VtDataset *dataset)
{
  return vt_dp_files_load (vt_arrays_group (vt_arrays_group (dataset->extras, VT_DP_EXTRAS), "files"));
}

const VtArrays *
vt_dp_dataset_settings (const VtDataset *dataset)
{
  return vt_arrays_group (vt_arrays_group (dataset->extras, VT_DP_EXTRAS), "settings");
}

static gboolean
has_source (const VtDataset *dataset, const char *path)
{
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (g_strcmp0 (dataset->scans[i].source, path) == 0)
      return TRUE;
  return FALSE;
}

/* A usable set with no scan was left out on purpose, so only one that used to fail counts. */
static gboolean
is_completed (const VtDataset *dataset, const GArray *files, const VtDpFile *file, const VtArrays *settings)
{
  if (file->role != VT_DP_SAMPLE || has_source (dataset, file->path))
    return FALSE;
  g_autoptr (VtDpSet) before = vt_dp_set_new (files, file, vt_dp_dataset_settings (dataset));
  g_autoptr (VtDpSet) after = vt_dp_set_new (files, file, settings);
  return before->failure && !after->failure;
}

/* Its values are the draft's own, and its last scans are blank ones for the completed sets. */
static VtDataset *
draft_with_completed_sets (const VtDataset *dataset, const GArray *files, const VtArrays *settings)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  for (guint i = 0; i < files->len; i++)
    if (is_completed (dataset, files, &g_array_index (files, VtDpFile, i), settings))
      g_ptr_array_add (added, &g_array_index (files, VtDpFile, i));
  g_autofree guint *rows = g_new0 (guint, dataset->n_scans + added->len);
  for (guint i = 0; i < dataset->n_scans; i++)
    rows[i] = i;
  VtDataset *draft = vt_dataset_draft_of_scans (dataset, rows, dataset->n_scans + added->len);
  for (guint i = 0; i < added->len; i++) {
    const VtDpFile *file = added->pdata[i];
    VtScan *scan = &draft->scans[dataset->n_scans + i];
    vt_scan_clear (scan);
    *scan = (VtScan){ g_utf8_make_valid (file->name, strrchr (file->name, '.') - file->name),
                      g_strdup (file->path), NULL, vt_arrays_ref (vt_arrays_group (file->stored, "header")) };
    for (guint c = 0; c < draft->columns->len; c++)
      vt_column_set_text (draft->columns->pdata[c], dataset->n_scans + i, NULL);
  }
  return draft;
}

/* The dataset's axis is the set's own unless the import had to resample. */
static double
emissivity_at (const VtMatrix *curves, double wavelength)
{
  const double *x = vt_matrix_row (curves, VT_DP_WAVELENGTH), *y = vt_matrix_row (curves, VT_DP_EMISSIVITY);
  for (gsize i = 0; i < curves->cols; i++) {
    if (fabs (x[i] - wavelength) < SAME_WAVELENGTH_UM)
      return y[i];
    if (x[i] > wavelength)
      return i == 0 ? NAN : y[i - 1] + (y[i] - y[i - 1]) * (wavelength - x[i - 1]) / (x[i] - x[i - 1]);
  }
  return NAN;
}

static VtColumn *
edit_note (VtDataset *draft, const char *name)
{
  const VtColumn *old = vt_dataset_column (draft, name, NULL);
  if (old)
    return vt_dataset_edit_column (draft, old);
  g_autoptr (VtColumn) column = vt_column_new (name, draft->n_scans);
  column->role = VT_ROLE_NOTE;
  vt_dataset_put_column (draft, column);
  return column;
}

static void
replace_notices (VtDataset *draft, const VtScan *scan, const VtDpSet *set)
{
  vt_dataset_drop_notices (draft, scan->source);
  for (guint i = 0; i < set->warnings->len; i++)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, scan->source, scan->sample, "%s",
                       (const char *) set->warnings->pdata[i]);
}

static void
keep_settings (VtDataset *draft, const VtArrays *settings)
{
  /* The plate is the same for files read later; a sample's temperature is not. */
  for (gsize i = 1; i < G_N_ELEMENTS (VT_DP_SETTING_NAMES); i++) {
    const char *name = VT_DP_SETTING_NAMES[i];
    double number = vt_arrays_number (settings, name, NAN);
    if (!isnan (number) || !isnan (vt_arrays_number (vt_dp_dataset_settings (draft), name, NAN)))
      vt_dp_settings_change (&draft->import, NULL, name, NULL, number);
  }
  g_autoptr (VtArrays) old = draft->extras, own = vt_arrays_copy (vt_arrays_group (old, VT_DP_EXTRAS));
  g_autoptr (VtArrays) kept = vt_arrays_copy (settings);
  vt_arrays_set_group (own, "settings", kept);
  draft->extras = vt_arrays_copy (old);
  vt_arrays_set_group (draft->extras, VT_DP_EXTRAS, own);
}

VtDataset *
vt_dp_recompute (const VtDataset *dataset, const VtArrays *settings, GError **error)
{
  g_autoptr (GArray) files = vt_dp_dataset_files (dataset);
  if (files->len == 0 || dataset->n_scans == 0)
    return vt_dataset_ref (dataset);
  g_autoptr (VtDataset) draft = draft_with_completed_sets (dataset, files, settings);
  VtColumn *temperature = edit_note (draft, VT_DP_TEMPERATURE_COLUMN),
           *origin = edit_note (draft, VT_DP_ORIGIN_COLUMN);
  for (gsize i = 0; i < draft->n_scans; i++) {
    const VtDpFile *file = vt_dp_files_find (files, draft->scans[i].source);
    if (!file || file->role != VT_DP_SAMPLE)
      continue;
    g_autoptr (VtDpSet) set = vt_dp_set_new (files, file, settings);
    if (set->failure) {
      vt_fail (error, VT_ERROR_DATA, "%s: %s", file->name, set->failure);
      return NULL;
    }
    for (gsize band = 0; band < draft->axis->n; band++)
      vt_matrix_row (draft->values, i)[band] =
          emissivity_at (set->curves, vt_unit_convert (draft->axis->x[band], draft->axis->unit, VT_UNIT_UM));
    vt_column_set_number (temperature, i, set->temperature);
    vt_column_set_text (origin, i, set->origin);
    replace_notices (draft, &draft->scans[i], set);
  }
  keep_settings (draft, settings);
  return vt_dataset_seal (g_steal_pointer (&draft));
}

VtDataset *
vt_dp_use_temperatures (const VtDataset *dataset, const VtColumn *column, GError **error)
{
  g_autoptr (VtArrays) settings = vt_arrays_ref (vt_dp_dataset_settings (dataset));
  vt_dp_settings_take_temperatures (&settings, dataset, column);
  return vt_dp_recompute (dataset, settings, error);
}
