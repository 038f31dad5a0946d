#include "engine/log/overview.h"

#include <math.h>

/* Which columns the entries call for. */
typedef struct {
  GPtrArray *values; /* VtLoggedValue, lent: the first of each name and unit */
  gboolean dates, measured, parts, limits, moisture, calibrations, statuses;
  gboolean names;          /* they are of more than one calibration, whatever its versions */
  gboolean hashes;         /* some calibrations differ in nothing else */
  guint reported_moisture; /* its place among the values, or G_MAXUINT */
} Columns;

static gboolean
is_same_target (gconstpointer first, gconstpointer second)
{
  const VtLoggedValue *a = first, *b = second;
  return g_str_equal (a->name, b->name) && g_strcmp0 (a->unit, b->unit) == 0 && a->basis == b->basis;
}

/* Where the total moisture is reported, that column serves for typing it too. */
static void
add_values (Columns *columns, const VtLogEntry *entry)
{
  const GArray *given = vt_log_entry_given (entry);
  for (guint v = 0; v < given->len; v++) {
    const VtLoggedValue *value = vt_logged_value_at (given, v);
    if (g_ptr_array_find_with_equal_func (columns->values, value, is_same_target, NULL))
      continue;
    if (value->quantity == VT_COAL_TOTAL_MOISTURE && !vt_logged_value_find (entry->values, value->name))
      columns->reported_moisture = columns->values->len;
    g_ptr_array_add (columns->values, (gpointer) value);
  }
}

static char *
dup_calibration (const VtLogEntry *entry, gboolean with_name, gboolean with_hash)
{
  GString *label = g_string_new (NULL);
  if (with_name)
    g_string_append_printf (label, "%s · ", entry->calibration);
  g_string_append_printf (label, "v%u", entry->version);
  if (with_hash)
    g_string_append_printf (label, " · %.6s", entry->calibration_hash);
  return g_string_free (label, FALSE);
}

static void
compare_calibrations (Columns *columns, const GPtrArray *entries)
{
  g_autoptr (GHashTable) hashes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < entries->len; i++) {
    const VtLogEntry *entry = entries->pdata[i];
    char *label = dup_calibration (entry, TRUE, FALSE);
    columns->names |=
        !g_str_equal (entry->calibration, ((const VtLogEntry *) entries->pdata[0])->calibration);
    const char *known = g_hash_table_lookup (hashes, label);
    columns->hashes |= known && !g_str_equal (known, entry->calibration_hash);
    g_hash_table_insert (hashes, label, entry->calibration_hash);
  }
  columns->calibrations = columns->hashes || g_hash_table_size (hashes) > 1;
}

static const VtLogEntry *
find_latest (const GPtrArray *entries)
{
  const VtLogEntry *latest = entries->pdata[0];
  for (guint i = 1; i < entries->len; i++)
    if (g_date_time_compare (((const VtLogEntry *) entries->pdata[i])->time, latest->time) >= 0)
      latest = entries->pdata[i];
  return latest;
}

/* What the lab reports now comes first, and what it used to report after that. */
static Columns
choose_columns (const GPtrArray *entries, VtOverviewFlags flags)
{
  Columns columns = { g_ptr_array_new (), .dates = (flags & VT_OVERVIEW_DATES) != 0,
                      .measured = (flags & VT_OVERVIEW_MEASURED) != 0,
                      .moisture = (flags & VT_OVERVIEW_TOTAL_MOISTURE) != 0, .reported_moisture = G_MAXUINT };
  if (entries->len > 0)
    add_values (&columns, find_latest (entries));
  for (guint i = 0; i < entries->len; i++) {
    const VtLogEntry *entry = entries->pdata[i];
    add_values (&columns, entry);
    columns.parts |= entry->part != NULL;
    columns.limits |= vt_log_entry_conformity (entry) != VT_CONFORMITY_NONE;
    columns.moisture |= !isnan (entry->total_moisture);
    columns.statuses |= !vt_log_entry_stands (entry);
  }
  compare_calibrations (&columns, entries);
  if (columns.reported_moisture != G_MAXUINT)
    columns.moisture = FALSE;
  return columns;
}

static void
take_header (VtTable *table, char *header)
{
  vt_table_add_header (table, header);
  g_free (header);
}

static VtTable *
table_new (const Columns *columns, guint *moisture_column)
{
  VtTable *table = vt_table_new (_ ("Sample"), _ ("Verdict"), NULL);
  table->even_decimals = TRUE;
  if (columns->limits)
    vt_table_add_header (table, _ ("Specification"));
  if (columns->statuses)
    vt_table_add_header (table, _ ("Status"));
  if (!columns->measured)
    vt_table_add_header (table, _ ("Time"));
  if (columns->parts)
    vt_table_add_header (table, _ ("Part"));
  if (columns->calibrations)
    vt_table_add_header (table, columns->names ? _ ("Calibration") : _ ("Version"));
  guint typed = columns->moisture ? table->headers->len : G_MAXUINT;
  if (columns->reported_moisture != G_MAXUINT)
    typed = table->headers->len + columns->reported_moisture;
  if (moisture_column)
    *moisture_column = typed;
  if (columns->moisture)
    /* Translators: the heading of the column in which the total moisture is typed. */
    vt_table_add_header (table, _ ("Typed Mt (%)"));
  for (guint v = 0; v < columns->values->len; v++) {
    const VtLoggedValue *value = columns->values->pdata[v];
    take_header (table, vt_name_with_unit (value->name, value->unit));
  }
  vt_table_add_header (table, _ ("Reason"));
  if (columns->measured)
    vt_table_add_header (table, _ ("Measured"));
  for (guint v = 0; v < columns->values->len; v++) {
    const VtLoggedValue *value = columns->values->pdata[v];
    take_header (table, g_strdup_printf (value->label ? _ ("%s, support") : _ ("%s, lower"), value->name));
    if (!value->label)
      take_header (table, g_strdup_printf (_ ("%s, upper"), value->name));
  }
  return table;
}

/* A blank one if the entry has none like `wanted`. */
static const VtLoggedValue *
find_value (const VtLogEntry *entry, const VtLoggedValue *wanted)
{
  static const VtLoggedValue blank = { .estimate = { NAN, NAN, NAN } };
  const GArray *given = vt_log_entry_given (entry);
  for (guint v = 0; v < given->len; v++)
    if (is_same_target (vt_logged_value_at (given, v), wanted))
      return vt_logged_value_at (given, v);
  return &blank;
}

static const char *
status_of (const VtLogEntry *entry)
{
  if (entry->withdrawn)
    return _ ("withdrawal");
  if (entry->taken_back)
    return _ ("withdrawn");
  return entry->replaced_by ? _ ("replaced") : "";
}

static void
add_time (VtTable *table, const Columns *columns, GDateTime *time)
{
  g_autoptr (GDateTime) local = g_date_time_to_local (time);
  const char *format = columns->dates ? "%F %R" : "%R";
  vt_table_take_text (table, g_date_time_format (local ? local : time, format));
}

static void
add_origin (VtTable *table, const Columns *columns, const VtLogEntry *entry)
{
  vt_table_add_text (table, entry->sample);
  vt_table_add_text (table, vt_verdict_label (vt_log_entry_verdict (entry)));
  if (columns->limits)
    vt_table_add_text (table, vt_conformity_label (vt_log_entry_conformity (entry)));
  if (columns->statuses)
    vt_table_add_text (table, status_of (entry));
  if (!columns->measured)
    add_time (table, columns, entry->time);
  if (columns->parts)
    vt_table_add_text (table, entry->part);
  if (columns->calibrations)
    vt_table_take_text (table, dup_calibration (entry, columns->names, columns->hashes));
  if (columns->moisture)
    vt_table_add_shown (table, entry->total_moisture,
                        isnan (entry->total_moisture) ? "" : VT_EXACT (entry->total_moisture));
}

static void
add_row (VtTable *table, const Columns *columns, const VtLogEntry *entry)
{
  add_origin (table, columns, entry);
  for (guint v = 0; v < columns->values->len; v++) {
    const VtLoggedValue *value = find_value (entry, columns->values->pdata[v]);
    if (value->label)
      vt_table_add_text (table, value->label);
    else
      vt_estimate_add_cell (table, &value->estimate, value->estimate.value);
  }
  vt_table_take_text (table, vt_log_entry_dup_findings (entry));
  if (columns->measured)
    add_time (table, columns, entry->measured);
  for (guint v = 0; v < columns->values->len; v++) {
    const VtLoggedValue *heading = columns->values->pdata[v];
    const VtEstimate *estimate = &find_value (entry, heading)->estimate;
    if (heading->label)
      vt_table_add_text (table, estimate->support);
    else
      vt_estimate_add_interval (table, estimate);
  }
}

VtTable *
vt_log_overview (const GPtrArray *entries, VtOverviewFlags flags, guint *moisture_column)
{
  Columns columns = choose_columns (entries, flags);
  VtTable *table = table_new (&columns, moisture_column);
  for (guint i = 0; i < entries->len; i++)
    add_row (table, &columns, entries->pdata[i]);
  g_ptr_array_unref (columns.values);
  return table;
}

VtVerdict
vt_urgency_of (VtVerdict verdict, VtConformity conformity)
{
  if (conformity == VT_CONFORMITY_FAILS)
    return VT_VERDICT_OUTSIDE;
  if (conformity == VT_CONFORMITY_UNDECIDED)
    return MAX (verdict, VT_VERDICT_CHECK);
  return verdict;
}

VtVerdict
vt_log_entry_urgency (const VtLogEntry *entry)
{
  return vt_urgency_of (vt_log_entry_verdict (entry), vt_log_entry_conformity (entry));
}

/* Where the interval is not what leaves it undecided, the reason has the cause. */
static void
append_breach (GString *text, const VtLoggedValue *value, VtConformity wanted)
{
  VtConformity conformity = vt_conformity_of (&value->estimate, value->limits);
  if (conformity != wanted || value->estimate.verdict == VT_VERDICT_OUTSIDE || isnan (value->estimate.lower))
    return;
  g_autofree char *limits = vt_limits_dup_label (value->limits);
  vt_reasons_begin_next (text);
  g_string_append_printf (text,
                          conformity == VT_CONFORMITY_FAILS
                              ? _ ("%s fails its specification (%s)")
                              : _ ("The interval of %s straddles its limit (%s)"),
                          value->name, limits);
}

char *
vt_log_entry_dup_findings (const VtLogEntry *entry)
{
  GString *text = g_string_new (NULL);
  const GArray *given = vt_log_entry_given (entry);
  for (guint v = 0; v < given->len; v++)
    append_breach (text, vt_logged_value_at (given, v), VT_CONFORMITY_FAILS);
  g_autofree char *reason = vt_log_entry_dup_reason (entry);
  if (*reason)
    vt_reasons_begin_next (text);
  g_string_append (text, reason);
  for (guint v = 0; v < given->len; v++)
    append_breach (text, vt_logged_value_at (given, v), VT_CONFORMITY_UNDECIDED);
  return g_string_free (text, FALSE);
}
