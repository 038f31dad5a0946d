#include "data/dataset.h"

#include <string.h>

VtScan
vt_scan_copy (const VtScan *scan)
{
  return (VtScan){ g_strdup (scan->sample), g_strdup (scan->source), g_strdup (scan->excluded),
                   vt_arrays_ref (scan->header), scan->in_hindsight };
}

void
vt_scan_exclude (VtScan *scan, const char *reason)
{
  g_free (scan->excluded);
  scan->excluded = g_strdup (reason);
  if (!reason)
    scan->in_hindsight = FALSE;
}

void
vt_scan_clear (VtScan *scan)
{
  g_free (scan->sample);
  g_free (scan->source);
  g_free (scan->excluded);
  vt_arrays_unref (scan->header);
  *scan = (VtScan){ 0 };
}

gboolean
vt_scan_is_from_instrument_file (const VtScan *scan)
{
  return scan->header && scan->source;
}

static void
clear_notice (gpointer data)
{
  VtNotice *notice = data;
  g_free (notice->source);
  g_free (notice->sample);
  g_free (notice->message);
}

VtDataset *
vt_dataset_new (const VtAxis *axis, const VtMatrix *values)
{
  g_assert (axis->n == values->cols);
  VtDataset *draft = g_atomic_rc_box_new0 (VtDataset);
  draft->axis = vt_axis_ref (axis);
  draft->values = vt_matrix_ref (values);
  draft->n_scans = values->rows;
  draft->scans = g_new0 (VtScan, values->rows);
  draft->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_column_unref);
  draft->notices = g_array_new (FALSE, FALSE, sizeof (VtNotice));
  g_array_set_clear_func (draft->notices, clear_notice);
  return draft;
}

/* `scans` is NULL for all of them. */
static VtDataset *
draft_with_values (const VtDataset *dataset, const VtMatrix *values, const guint *scans)
{
  VtDataset *draft = vt_dataset_new (dataset->axis, values);
  for (gsize i = 0; i < draft->n_scans; i++)
    draft->scans[i] = vt_scan_copy (&dataset->scans[scans ? scans[i] : i]);
  for (guint i = 0; i < dataset->columns->len; i++) {
    const VtColumn *column = dataset->columns->pdata[i];
    g_ptr_array_add (draft->columns,
                     scans ? vt_column_pick (column, scans, draft->n_scans) : vt_column_ref (column));
  }
  vt_dataset_copy_notices (draft, dataset);
  draft->title = g_strdup (dataset->title);
  draft->note = g_strdup (dataset->note);
  draft->simulated = dataset->simulated;
  draft->import = vt_arrays_ref (dataset->import);
  draft->extras = vt_arrays_ref (dataset->extras);
  return draft;
}

VtDataset *
vt_dataset_draft (const VtDataset *dataset)
{
  return draft_with_values (dataset, dataset->values, NULL);
}

VtDataset *
vt_dataset_draft_of_scans (const VtDataset *dataset, const guint *scans, gsize count)
{
  g_autoptr (VtMatrix) values = vt_matrix_pick_rows (dataset->values, scans, count);
  /* An empty list may be NULL, which would stand for all scans. */
  static const guint none[1];
  return draft_with_values (dataset, values, count > 0 ? scans : none);
}

static guint
hash_sample (gconstpointer sample)
{
  return g_str_hash (((const VtSample *) sample)->id);
}

static gboolean
is_same_sample (gconstpointer first, gconstpointer second)
{
  const VtSample *a = first, *b = second;
  return g_str_equal (a->id, b->id) && g_strcmp0 (a->part, b->part) == 0;
}

VtDataset *
vt_dataset_seal (VtDataset *draft)
{
  return vt_dataset_seal_in_parts (draft, NULL);
}

VtDataset *
vt_dataset_seal_in_parts (VtDataset *draft, const VtColumn *part)
{
  g_assert (draft->by_id == NULL);
  g_autoptr (GHashTable) known = g_hash_table_new (hash_sample, is_same_sample);
  draft->part = part ? vt_column_ref (part) : NULL;
  draft->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  draft->samples = g_new0 (VtSample, draft->n_scans);
  draft->sample_of = g_new (guint, draft->n_scans);
  draft->by_sample = g_new (guint, draft->n_scans);
  for (gsize i = 0; i < draft->n_scans; i++) {
    VtSample own = { .id = draft->scans[i].sample, .part = part ? part->texts[i] : NULL };
    VtSample *sample = g_hash_table_lookup (known, &own);
    if (!sample) {
      sample = &draft->samples[draft->n_samples++];
      *sample = own;
      g_hash_table_add (known, sample);
      if (!g_hash_table_contains (draft->by_id, own.id))
        g_hash_table_insert (draft->by_id, (gpointer) own.id, sample);
    }
    sample->n_scans++;
    draft->sample_of[i] = (guint) (sample - draft->samples);
  }

  g_autofree gsize *next = g_new0 (gsize, draft->n_scans + 1);
  for (gsize s = 0; s < draft->n_samples; s++) {
    draft->samples[s].scans = draft->by_sample + next[s];
    next[s + 1] = next[s] + draft->samples[s].n_scans;
  }
  for (guint i = 0; i < draft->n_scans; i++) {
    gsize place = next[draft->sample_of[i]]++;
    draft->by_sample[place] = i;
  }
  return draft;
}

VtDataset *
vt_dataset_ref (const VtDataset *dataset)
{
  return dataset ? g_atomic_rc_box_acquire ((VtDataset *) dataset) : NULL;
}

static void
clear_dataset (gpointer data)
{
  VtDataset *dataset = data;
  for (gsize i = 0; i < dataset->n_scans; i++)
    vt_scan_clear (&dataset->scans[i]);
  vt_axis_unref (dataset->axis);
  vt_matrix_unref (dataset->values);
  g_free (dataset->scans);
  g_ptr_array_unref (dataset->columns);
  g_array_unref (dataset->notices);
  g_free (dataset->title);
  g_free (dataset->note);
  vt_arrays_unref (dataset->import);
  vt_arrays_unref (dataset->extras);
  g_free (dataset->samples);
  g_free (dataset->sample_of);
  g_free (dataset->by_sample);
  g_clear_pointer (&dataset->by_id, g_hash_table_unref);
  vt_column_unref (dataset->part);
  g_free (dataset->hash);
}

void
vt_dataset_unref (VtDataset *dataset)
{
  if (dataset)
    g_atomic_rc_box_release_full (dataset, clear_dataset);
}

void
vt_dataset_put_column (VtDataset *draft, const VtColumn *column)
{
  g_assert (draft->by_id == NULL && column->n == draft->n_scans);
  VtColumn *held = vt_column_ref (column);
  for (guint i = 0; i < draft->columns->len; i++) {
    VtColumn *old = draft->columns->pdata[i];
    if (g_str_equal (old->name, column->name)) {
      draft->columns->pdata[i] = held;
      vt_column_unref (old);
      return;
    }
  }
  g_ptr_array_add (draft->columns, held);
}

VtColumn *
vt_dataset_edit_column (VtDataset *draft, const VtColumn *column)
{
  g_autoptr (VtColumn) copy = vt_column_pick (column, NULL, 0);
  vt_dataset_put_column (draft, copy);
  return copy;
}

void
vt_dataset_notify (VtDataset *draft, VtNoticeLevel level, const char *source, const char *sample,
                   const char *format, ...)
{
  va_list args;
  va_start (args, format);
  VtNotice notice = { level, g_strdup (source), g_strdup (sample), g_strdup_vprintf (format, args) };
  va_end (args);
  g_array_append_val (draft->notices, notice);
}

void
vt_dataset_suggest (VtDataset *draft, VtRemedy remedy)
{
  g_array_index (draft->notices, VtNotice, draft->notices->len - 1).remedy = remedy;
}

void
vt_dataset_copy_notice (VtDataset *draft, const VtNotice *notice)
{
  vt_dataset_notify (draft, notice->level, notice->source, notice->sample, "%s", notice->message);
  vt_dataset_suggest (draft, notice->remedy);
}

void
vt_dataset_copy_notices (VtDataset *draft, const VtDataset *from)
{
  for (guint i = 0; i < from->notices->len; i++)
    vt_dataset_copy_notice (draft, &g_array_index (from->notices, VtNotice, i));
}

void
vt_dataset_drop_notices (VtDataset *draft, const char *source)
{
  for (guint i = draft->notices->len; i-- > 0;)
    if (g_strcmp0 (g_array_index (draft->notices, VtNotice, i).source, source) == 0)
      g_array_remove_index (draft->notices, i);
}

VtDataset *
vt_dataset_exclude (const VtDataset *dataset, const char *const *samples, const char *reason)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  for (; *samples; samples++) {
    const VtSample *sample = vt_dataset_sample (dataset, *samples);
    for (gsize i = 0; sample && i < sample->n_scans; i++) {
      VtScan *scan = &draft->scans[sample->scans[i]];
      if (!reason || !scan->excluded)
        vt_scan_exclude (scan, reason);
    }
  }
  return vt_dataset_seal (draft);
}

const VtColumn *
vt_dataset_column (const VtDataset *dataset, const char *name, GError **error)
{
  g_autofree char *wanted = g_utf8_casefold (name, -1);
  g_autoptr (GString) known = g_string_new (NULL);
  const VtColumn *alike = NULL;
  guint n_alike = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const VtColumn *column = dataset->columns->pdata[i];
    if (g_str_equal (column->name, name))
      return column;
    g_autofree char *folded = g_utf8_casefold (column->name, -1);
    if (g_str_equal (folded, wanted)) {
      alike = column;
      n_alike++;
    }
    g_string_append_printf (known, "%s%s", i ? ", " : "", column->name);
  }
  if (n_alike == 1)
    return alike;
  if (known->len > 0)
    vt_fail (error, VT_ERROR_DATA, _ ("There is no column “%s”. The columns are: %s"), name, known->str);
  else
    vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_LAB_SHEET),
                  _ ("There is no column “%s”. Add a sheet of lab values"), name);
  return NULL;
}

const VtColumn *
vt_dataset_column_in_role (const VtDataset *dataset, VtRole role)
{
  for (guint i = 0; i < dataset->columns->len; i++) {
    const VtColumn *column = dataset->columns->pdata[i];
    if (column->role == role)
      return column;
  }
  return NULL;
}

const VtSample *
vt_dataset_sample (const VtDataset *dataset, const char *id)
{
  return g_hash_table_lookup (dataset->by_id, id);
}

gboolean
vt_dataset_sample_included (const VtDataset *dataset, const VtSample *sample)
{
  for (gsize i = 0; i < sample->n_scans; i++)
    if (!dataset->scans[sample->scans[i]].excluded)
      return TRUE;
  return FALSE;
}

guint
vt_dataset_sample_cell (const VtDataset *dataset, const VtColumn *column, const VtSample *sample,
                        gboolean *agreed)
{
  guint chosen = sample->scans[0];
  gboolean same = TRUE;
  for (gsize i = 1; i < sample->n_scans; i++) {
    guint scan = sample->scans[i];
    gboolean included = !dataset->scans[scan].excluded;
    if (!column->texts[scan])
      continue;
    if (!column->texts[chosen] || (included && dataset->scans[chosen].excluded))
      chosen = scan;
    else if (included && !vt_column_same (column, chosen, scan))
      same = FALSE;
  }
  if (agreed)
    *agreed = same;
  return chosen;
}

gboolean
vt_dataset_column_is_per_sample (const VtDataset *dataset, const VtColumn *column)
{
  gboolean agreed = TRUE;
  for (gsize s = 0; agreed && s < dataset->n_samples; s++)
    vt_dataset_sample_cell (dataset, column, &dataset->samples[s], &agreed);
  return agreed;
}

/* The moisture of a food or a soil has no coal basis. */
static gboolean
is_coal_moisture (const VtColumn *column)
{
  return column->quantity == VT_COAL_TOTAL_MOISTURE ||
         (column->quantity == VT_COAL_MOISTURE && column->basis);
}

const VtColumn *
vt_dataset_default_target (const VtDataset *dataset)
{
  const VtColumn *numeric = NULL, *moisture = NULL;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const VtColumn *column = dataset->columns->pdata[i];
    if (column->role == VT_ROLE_TARGET || column->role == VT_ROLE_CLASS)
      return column;
    if (numeric || column->role != VT_ROLE_NONE || !vt_column_is_numeric (column) ||
        !vt_dataset_column_is_per_sample (dataset, column))
      continue;
    if (!is_coal_moisture (column))
      numeric = column;
    else if (!moisture)
      moisture = column;
  }
  return numeric ? numeric : moisture;
}

static void
hash_text (GChecksum *sum, const char *text)
{
  text = text ? text : "";
  g_checksum_update (sum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static char *
compute_hash (const VtDataset *dataset)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  hash_text (sum, vt_matrix_digest (dataset->values));
  hash_text (sum, vt_unit_id (dataset->axis->unit));
  hash_text (sum, vt_quantity_id (dataset->axis->quantity));
  g_checksum_update (sum, (const guchar *) dataset->axis->x, (gssize) (dataset->axis->n * sizeof (double)));
  for (gsize i = 0; i < dataset->n_scans; i++) {
    hash_text (sum, dataset->scans[i].sample);
    hash_text (sum, dataset->scans[i].excluded ? "excluded" : NULL);
  }
  for (guint c = 0; c < dataset->columns->len; c++) {
    const VtColumn *column = dataset->columns->pdata[c];
    hash_text (sum, column->name);
    hash_text (sum, column->unit);
    g_checksum_update (sum, (guchar[]){ (guchar) column->role, (guchar) column->basis }, 2);
    for (gsize i = 0; i < column->n; i++) {
      hash_text (sum, column->texts[i]);
      /* An excluded value still has a say in the folds. */
      if (column->withheld[i])
        hash_text (sum, column->withheld[i]->text);
    }
  }
  return g_strdup (g_checksum_get_string (sum));
}

const char *
vt_dataset_hash (const VtDataset *dataset)
{
  char **hash = (char **) &dataset->hash;
  if (g_once_init_enter (hash))
    g_once_init_leave (hash, compute_hash (dataset));
  return *hash;
}
