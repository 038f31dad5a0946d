#include "engine/log/entry.h"

#include <math.h>

static void
clear_value (gpointer data)
{
  VtLoggedValue *value = data;
  g_free (value->name);
  g_free (value->unit);
  g_free (value->label);
  g_free (value->estimate.support);
  g_strfreev (value->estimate.reasons);
}

static void
clear_file (gpointer data)
{
  VtSourceFile *file = data;
  g_free (file->path);
  g_free (file->sha256);
}

static GArray *
array_new (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, element_size);
  g_array_set_clear_func (array, clear);
  return array;
}

GArray *
vt_logged_values_new (void)
{
  return array_new (sizeof (VtLoggedValue), clear_value);
}

VtLogEntry *
vt_log_entry_blank (void)
{
  VtLogEntry *entry = g_atomic_rc_box_new0 (VtLogEntry);
  entry->total_moisture = NAN;
  entry->values = vt_logged_values_new ();
  entry->reported = vt_logged_values_new ();
  entry->files = array_new (sizeof (VtSourceFile), clear_file);
  return entry;
}

static void
sign (VtLogEntry *entry)
{
  g_clear_pointer (&entry->time, g_date_time_unref);
  entry->time = g_date_time_new_now_local ();
  g_free (entry->user);
  entry->user = g_utf8_make_valid (g_get_user_name (), -1);
}

VtLogEntry *
vt_log_entry_new (void)
{
  VtLogEntry *entry = vt_log_entry_blank ();
  sign (entry);
  return entry;
}

/* Copies the texts that `value` lends. */
static void
append_value (GArray *values, VtLoggedValue value)
{
  value.name = g_strdup (value.name);
  value.unit = g_strdup (value.unit);
  value.label = g_strdup (value.label);
  value.estimate.support = g_strdup (value.estimate.support);
  value.estimate.reasons = g_strdupv (value.estimate.reasons);
  g_array_append_val (values, value);
}

VtLogEntry *
vt_log_entry_copy (const VtLogEntry *old)
{
  VtLogEntry *entry = vt_log_entry_blank ();
  entry->id = old->id;
  entry->replaces = old->replaces;
  entry->replaced_by = old->replaced_by;
  entry->taken_back = old->taken_back;
  entry->withdrawn = old->withdrawn;
  entry->time = g_date_time_ref (old->time);
  entry->user = g_strdup (old->user);
  entry->measured = g_date_time_ref (old->measured);
  entry->sample = g_strdup (old->sample);
  entry->part = g_strdup (old->part);
  entry->instrument = g_strdup (old->instrument);
  entry->note = g_strdup (old->note);
  entry->calibration = g_strdup (old->calibration);
  entry->calibration_hash = g_strdup (old->calibration_hash);
  entry->version = old->version;
  entry->simulated = old->simulated;
  entry->total_moisture = old->total_moisture;
  entry->n_scans = old->n_scans;
  entry->measurement = old->measurement;
  entry->scans = vt_dataset_ref (old->scans);
  for (guint i = 0; i < old->values->len; i++)
    append_value (entry->values, *vt_logged_value_at (old->values, i));
  for (guint i = 0; i < old->reported->len; i++)
    append_value (entry->reported, *vt_logged_value_at (old->reported, i));
  for (guint i = 0; i < old->files->len; i++) {
    const VtSourceFile *file = &g_array_index (old->files, VtSourceFile, i);
    g_array_append_val (entry->files, ((VtSourceFile){ g_strdup (file->path), g_strdup (file->sha256) }));
  }
  return entry;
}

VtLogEntry *
vt_log_entry_follow (const VtLogEntry *old, const char *note)
{
  VtLogEntry *entry = vt_log_entry_copy (old);
  entry->id = 0;
  entry->replaces = old->id ? old->id : old->replaces;
  entry->replaced_by = 0;
  entry->taken_back = FALSE;
  entry->withdrawn = FALSE;
  g_free (entry->note);
  entry->note = g_strdup (note);
  sign (entry);
  return entry;
}

VtLogEntry *
vt_log_entry_withdrawal (const VtLogEntry *old, const char *reason)
{
  VtLogEntry *withdrawal = vt_log_entry_follow (old, reason);
  withdrawal->withdrawn = TRUE;
  return withdrawal;
}

VtLogEntry *
vt_log_entry_ref (const VtLogEntry *entry)
{
  return entry ? g_atomic_rc_box_acquire ((VtLogEntry *) entry) : NULL;
}

static void
clear_entry (gpointer data)
{
  VtLogEntry *entry = data;
  g_clear_pointer (&entry->time, g_date_time_unref);
  g_clear_pointer (&entry->measured, g_date_time_unref);
  g_free (entry->sample);
  g_free (entry->part);
  g_free (entry->instrument);
  g_free (entry->note);
  g_free (entry->user);
  g_free (entry->calibration);
  g_free (entry->calibration_hash);
  g_array_unref (entry->values);
  g_array_unref (entry->reported);
  g_array_unref (entry->files);
  vt_dataset_unref (entry->scans);
}

void
vt_log_entry_unref (VtLogEntry *entry)
{
  if (entry)
    g_atomic_rc_box_release_full (entry, clear_entry);
}

GPtrArray *
vt_log_entries_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) vt_log_entry_unref);
}

GPtrArray *
vt_log_entries_copy (const GPtrArray *entries)
{
  GPtrArray *copy = vt_log_entries_new ();
  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (copy, vt_log_entry_ref (entries->pdata[i]));
  return copy;
}

void
vt_logged_values_take (GArray *values, const VtPrediction *prediction, gsize sample)
{
  for (guint t = 0; t < prediction->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (prediction, t);
    VtLoggedValue value = { .name = target->name,
                            .unit = target->unit,
                            .quantity = target->quantity,
                            .basis = target->basis,
                            .bounds = target->bounds,
                            .limits = target->limits,
                            .estimate = target->estimates[sample] };
    if (target->labels && !isnan (value.estimate.value)) {
      value.label = target->labels[(gsize) value.estimate.value];
      value.estimate.value = NAN;
    }
    append_value (values, value);
  }
}

const GArray *
vt_log_entry_given (const VtLogEntry *entry)
{
  return entry->reported->len > 0 ? entry->reported : entry->values;
}

const VtLoggedValue *
vt_logged_value_find (const GArray *values, const char *name)
{
  for (guint i = 0; i < values->len; i++)
    if (g_str_equal (vt_logged_value_at (values, i)->name, name))
      return vt_logged_value_at (values, i);
  return NULL;
}

VtVerdict
vt_log_entry_verdict (const VtLogEntry *entry)
{
  const GArray *given = vt_log_entry_given (entry);
  VtVerdict worst = VT_VERDICT_OK;
  for (guint i = 0; i < given->len; i++)
    worst = MAX (worst, vt_logged_value_at (given, i)->estimate.verdict);
  return worst;
}

VtConformity
vt_log_entry_conformity (const VtLogEntry *entry)
{
  const GArray *given = vt_log_entry_given (entry);
  VtConformity worst = VT_CONFORMITY_NONE;
  for (guint i = 0; i < given->len; i++) {
    const VtLoggedValue *value = vt_logged_value_at (given, i);
    VtConformity conformity = vt_conformity_of (&value->estimate, value->limits);
    worst = MAX (worst, conformity);
  }
  return worst;
}

char *
vt_log_entry_dup_reason (const VtLogEntry *entry)
{
  const GArray *given = vt_log_entry_given (entry);
  g_autofree VtNamedEstimate *named = g_new (VtNamedEstimate, given->len);
  for (guint i = 0; i < given->len; i++)
    named[i] =
        (VtNamedEstimate){ vt_logged_value_at (given, i)->name, &vt_logged_value_at (given, i)->estimate };
  return vt_estimates_dup_reason (named, given->len);
}

gboolean
vt_log_entry_was_refused (const VtLogEntry *entry)
{
  const VtLoggedValue *value = vt_logged_value_at (entry->values, 0);
  return !value->label && isnan (value->estimate.value);
}

gboolean
vt_log_entry_stands (const VtLogEntry *entry)
{
  return !entry->withdrawn && !entry->replaced_by;
}

char *
vt_logged_value_dup_text (const VtLoggedValue *value)
{
  char buffer[VT_NUMBER_SIZE];
  if (value->label)
    return g_strdup (value->label);
  if (isnan (value->estimate.value))
    return g_strdup ("");
  return g_strdup (vt_estimate_format (buffer, &value->estimate, value->estimate.value));
}

char *
vt_logged_value_dup_interval (const VtLoggedValue *value)
{
  const VtEstimate *estimate = &value->estimate;
  char lower[VT_NUMBER_SIZE], upper[VT_NUMBER_SIZE];
  if (estimate->support)
    return g_strdup (estimate->support);
  if (isnan (estimate->lower) || isnan (estimate->upper) || vt_estimate_is_exact (estimate))
    return g_strdup ("");
  return g_strdup_printf (_ ("%s to %s"), vt_estimate_format (lower, estimate, estimate->lower),
                          vt_estimate_format (upper, estimate, estimate->upper));
}
