/* The D&P sets of an import, and their settings. */
#include "formats/dp/dp-sets.h"

#include <math.h>

#include "formats/instruments/instruments.h"

/* A copy in which `name` is the path, else the number, else absent. */
static VtArrays *
with_entry (const VtArrays *arrays, const char *name, const char *path, double number)
{
  VtArrays *copy = vt_arrays_new ();
  for (gsize i = 0; i < vt_arrays_length (arrays); i++) {
    const VtEntry *entry = vt_arrays_at (arrays, i);
    if (g_str_equal (entry->name, name))
      continue;
    if (entry->kind == VT_ENTRY_NUMBER)
      vt_arrays_set_number (copy, entry->name, entry->number);
    /* Each of these does nothing for an entry of another kind. */
    vt_arrays_set_text (copy, entry->name, vt_arrays_text (arrays, entry->name));
    vt_arrays_set_texts (copy, entry->name, vt_arrays_texts (arrays, entry->name));
    vt_arrays_set_group (copy, entry->name, vt_arrays_group (arrays, entry->name));
  }
  if (path)
    vt_arrays_set_text (copy, name, path);
  else if (!isnan (number))
    vt_arrays_set_number (copy, name, number);
  return copy;
}

void
vt_dp_settings_change (VtArrays **settings, const char *sample, const char *name, const char *path,
                       double number)
{
  g_autoptr (VtArrays) old = *settings;
  if (!sample) {
    *settings = with_entry (old, name, path, number);
    return;
  }
  g_autoptr (VtArrays) sets = vt_arrays_copy (vt_arrays_group (old, "sets"));
  g_autoptr (VtArrays) own = with_entry (vt_arrays_group (sets, sample), name, path, number);
  vt_arrays_set_group (sets, sample, own);
  *settings = vt_arrays_copy (old);
  vt_arrays_set_group (*settings, "sets", sets);
}

void
vt_dp_settings_take_temperatures (VtArrays **settings, const VtDataset *dataset, const VtColumn *column)
{
  g_autoptr (GArray) files = vt_dp_dataset_files (dataset);
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (!isnan (column->numbers[i]) && vt_dp_files_find (files, dataset->scans[i].source))
      vt_dp_settings_change (settings, dataset->scans[i].source, "temperature", NULL, column->numbers[i]);
}

static gboolean
is_dp (const VtRawFile *raw_file)
{
  return raw_file && raw_file->reader == &vt_reader_dp && raw_file->scans->len > 0;
}

static void
drop_scans (VtRawFile *raw_file, const char *failure)
{
  raw_file->failure = g_strdup (failure);
  g_ptr_array_set_size (raw_file->scans, 0);
}

static void
calibrate_sample (VtRawFile *raw_file, const VtDpSet *set)
{
  if (set->failure) {
    drop_scans (raw_file, set->failure);
    return;
  }
  VtRawScan *scan = raw_file->scans->pdata[0];
  scan->n = set->curves->cols;
  for (gsize i = 0; i < scan->n; i++) {
    scan->x[i] = vt_matrix_row (set->curves, VT_DP_WAVELENGTH)[i];
    scan->y[i] = vt_matrix_row (set->curves, VT_DP_EMISSIVITY)[i];
  }
  scan->unit = VT_UNIT_UM;
  scan->quantity = VT_QUANTITY_EMISSIVITY;
  vt_arrays_set_number (scan->columns, VT_DP_TEMPERATURE_COLUMN, set->temperature);
  vt_arrays_set_text (scan->columns, VT_DP_ORIGIN_COLUMN, set->origin);
  for (guint i = 0; i < set->warnings->len; i++)
    vt_raw_file_warn (raw_file, "%s", (const char *) set->warnings->pdata[i]);
}

static void
store_files (VtArrays *list, GPtrArray *raw_files)
{
  for (guint i = 0; i < raw_files->len; i++) {
    if (!is_dp (raw_files->pdata[i]))
      continue;
    g_autoptr (GError) error = NULL;
    g_autoptr (VtArrays) stored = vt_dp_file_store (raw_files->pdata[i], &error);
    if (stored)
      vt_arrays_set_group (list, NULL, stored);
    else
      drop_scans (raw_files->pdata[i], error->message);
  }
}

VtArrays *
vt_dp_calibrate (GPtrArray *raw_files, const VtArrays *settings)
{
  g_autoptr (VtArrays) extras = vt_arrays_new ();
  VtArrays *list = vt_arrays_add_group (extras, "files");
  vt_arrays_set_group (extras, "settings", settings);
  store_files (list, raw_files);
  g_autoptr (GArray) files = vt_dp_files_load (list);
  for (guint i = 0, next = 0; i < raw_files->len; i++) {
    VtRawFile *raw_file = raw_files->pdata[i];
    if (!is_dp (raw_file))
      continue;
    const VtDpFile *file = &g_array_index (files, VtDpFile, next++);
    if (file->role == VT_DP_SAMPLE) {
      g_autoptr (VtDpSet) set = vt_dp_set_new (files, file, settings);
      calibrate_sample (raw_file, set);
    } else if (vt_dp_files_pair (files, file, VT_DP_SAMPLE)) {
      drop_scans (raw_file, NULL);
    } else {
      drop_scans (raw_file,
                  _ ("This D&P set lacks its sample (.sam). Put its four files in one folder and open that"));
    }
  }
  return files->len > 0 ? g_steal_pointer (&extras) : NULL;
}

/* Settings that an import gave to all its sets must not spread to those of another. */
static void
append_import (VtArrays *list, VtArrays *sets, const VtArrays *extras, const GArray *replacing)
{
  g_autoptr (GArray) files = vt_dp_files_load (vt_arrays_group (extras, "files"));
  const VtArrays *common = vt_arrays_group (extras, "settings");
  for (guint f = 0; f < files->len; f++) {
    const VtDpFile *file = &g_array_index (files, VtDpFile, f);
    if (replacing && vt_dp_files_find (replacing, file->path))
      continue;
    vt_arrays_set_group (list, NULL, file->stored);
    g_autoptr (VtArrays) own =
        vt_arrays_copy (vt_arrays_group (vt_arrays_group (common, "sets"), file->path));
    for (gsize i = 0; i < G_N_ELEMENTS (VT_DP_SETTING_NAMES); i++) {
      const char *name = VT_DP_SETTING_NAMES[i];
      double number = vt_arrays_number (own, name, vt_arrays_number (common, name, NAN));
      if (!isnan (number))
        vt_arrays_set_number (own, name, number);
    }
    if (file->role == VT_DP_SAMPLE)
      vt_arrays_set_group (sets, file->path, own);
  }
}

VtArrays *
vt_dp_merge (const VtArrays *earlier, const VtArrays *later)
{
  if (!earlier || !later)
    return vt_arrays_ref (earlier ? earlier : later);
  g_autoptr (GArray) newer = vt_dp_files_load (vt_arrays_group (later, "files"));
  VtArrays *merged = vt_arrays_new (), *list = vt_arrays_add_group (merged, "files");
  VtArrays *sets = vt_arrays_add_group (vt_arrays_add_group (merged, "settings"), "sets");
  append_import (list, sets, earlier, newer);
  append_import (list, sets, later, NULL);
  return merged;
}
