/* What both layouts of a certificate print alike. */
#include "plot/render/text.h"
#include "plot/report/certificate-parts.h"
#include "plot/report/report-parts.h"

static gboolean
steers_text (gunichar letter)
{
  gboolean sets_direction = (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
  return g_unichar_iscntrl (letter) || g_unichar_isspace (letter) || sets_direction;
}

char *
vt_certificate_dup_plain (const char *text, gsize chars)
{
  g_autofree char *line = vt_text_shorten (text ? text : "", chars);
  GString *plain = g_string_new (NULL);
  for (const char *at = line; *at; at = g_utf8_next_char (at))
    g_string_append_unichar (plain, steers_text (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at));
  return g_strstrip (g_string_free (plain, FALSE));
}

void
vt_certificate_take_fact (VtTable *facts, const char *name, char *text)
{
  if (*text)
    vt_report_fact (facts, name, "%s", text);
  g_free (text);
}

void
vt_certificate_add_calibration (VtTable *facts, const VtLogEntry *entry)
{
  g_autofree char *name = vt_certificate_dup_plain (entry->calibration, VT_NAME_CHARS);
  g_autofree char *version = g_strdup_printf (_ ("Version %u"), entry->version);
  vt_report_fact (facts, _ ("Calibration"), "%s · %s", name, version);
  vt_certificate_take_fact (facts, _ ("Calibration SHA-256"),
                            vt_certificate_dup_plain (entry->calibration_hash, VT_NAME_CHARS));
}

char *
vt_certificate_dup_sample (const VtLogEntry *entry)
{
  g_autofree char *sample = vt_certificate_dup_plain (entry->sample, VT_NAME_CHARS);
  g_autofree char *part = vt_certificate_dup_plain (entry->part, VT_NAME_CHARS);
  return g_strjoin (" · ", sample, *part ? part : NULL, NULL);
}

char *
vt_certificate_dup_number (const VtLogEntry *entry)
{
  if (!entry->id)
    return g_strdup (_ ("Not in the log"));
  /* Translators: the number of a result in the log. */
  return g_strdup_printf (_ ("No. %s"), VT_EXACT ((double) entry->id));
}

char *
vt_certificate_dup_time (GDateTime *time)
{
  return time ? g_date_time_format (time, "%F %R %:z") : g_strdup ("");
}

char *
vt_certificate_dup_value (const VtLoggedValue *value)
{
  g_autofree char *text = vt_logged_value_dup_text (value);
  g_autofree char *plain = vt_certificate_dup_plain (text, VT_NAME_CHARS);
  if (!*plain)
    return g_strdup ("–");
  return g_strdup_printf (value->estimate.verdict == VT_VERDICT_OUTSIDE ? "(%s)" : "%s", plain);
}

char *
vt_certificate_dup_interval (const VtLoggedValue *value)
{
  if (value->estimate.verdict == VT_VERDICT_OUTSIDE)
    return g_strdup (_ ("not valid"));
  if (vt_estimate_is_exact (&value->estimate))
    return g_strdup (_ ("measured"));
  g_autofree char *interval = vt_logged_value_dup_interval (value);
  return vt_certificate_dup_plain (interval, VT_NAME_CHARS);
}

static char *
dup_named_reason (const GArray *values, const char *reason)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gboolean all_give = TRUE;
  for (guint i = 0; i < values->len; i++) {
    const VtLoggedValue *value = vt_logged_value_at (values, i);
    if (vt_estimate_has_reason (&value->estimate, reason))
      g_string_append_printf (names, "%s%s", names->len ? " · " : "", value->name);
    else if (!vt_estimate_is_exact (&value->estimate))
      all_give = FALSE;
  }
  g_autofree char *line = all_give ? g_strdup (reason) : g_strdup_printf ("%s — %s", names->str, reason);
  return vt_certificate_dup_plain (line, VT_NOTE_CHARS);
}

GPtrArray *
vt_certificate_list_reasons (const VtLogEntry *entry)
{
  const GArray *values = vt_log_entry_given (entry);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < values->len; i++)
    for (GStrv reason = vt_logged_value_at (values, i)->estimate.reasons; reason && *reason; reason++)
      if (g_hash_table_add (seen, *reason))
        g_ptr_array_add (lines, dup_named_reason (values, *reason));
  return lines;
}

/* The window asks whether such a value is gross or net. A certificate can only say that nobody has answered.
 */
char *
vt_certificate_dup_meaning (const VtLoggedValue *value)
{
  if (value->quantity != VT_COAL_CALORIFIC)
    return vt_coal_meaning_dup_label (VT_MEANING_OF (value));
  return g_strjoin (" · ", _ ("Calorific value, not stated as gross or net"),
                    value->basis ? vt_basis_label (value->basis) : NULL, NULL);
}
