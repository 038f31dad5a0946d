/* The reasons and notes of a batch, each once, with the samples that have it. */
#include <math.h>

#include "plot/report/certificate-parts.h"
#include "plot/report/report-parts.h"

#define SAMPLES_PER_REMARK 16

VtEntryGroups
vt_entry_groups_new (void)
{
  return (VtEntryGroups){ g_ptr_array_new_with_free_func (g_free),
                          g_hash_table_new_full (g_str_hash, g_str_equal, NULL,
                                                 (GDestroyNotify) g_ptr_array_unref) };
}

void
vt_entry_groups_clear (VtEntryGroups *groups)
{
  g_hash_table_unref (groups->members);
  g_ptr_array_unref (groups->keys);
}

void
vt_entry_groups_add (VtEntryGroups *groups, const char *key, const VtLogEntry *entry)
{
  GPtrArray *members = g_hash_table_lookup (groups->members, key);
  if (!members) {
    char *own = g_strdup (key);
    members = g_ptr_array_new ();
    g_ptr_array_add (groups->keys, own);
    g_hash_table_insert (groups->members, own, members);
  }
  g_ptr_array_add (members, (gpointer) entry);
}

static char *
dup_samples (const GPtrArray *members, guint from)
{
  GString *samples = g_string_new (NULL);
  for (guint i = from; i < MIN (members->len, from + SAMPLES_PER_REMARK); i++) {
    g_autofree char *sample = vt_certificate_dup_sample (members->pdata[i]);
    g_autofree char *brief = vt_certificate_dup_plain (sample, VT_BRIEF_CHARS);
    g_autofree char *number = vt_certificate_dup_number (members->pdata[i]);
    g_string_append_printf (samples, "%s%s (%s)", samples->len ? ", " : "", brief, number);
  }
  return g_string_free (samples, FALSE);
}

/* `members` are in the order of the group. */
static GPtrArray *
list_others (const GPtrArray *group, const GPtrArray *members)
{
  GPtrArray *others = g_ptr_array_new ();
  for (guint i = 0, next = 0; i < group->len; i++) {
    if (next < members->len && members->pdata[next] == group->pdata[i])
      next++;
    else
      g_ptr_array_add (others, group->pdata[i]);
  }
  return others;
}

/* Names those that have it or those that do not, whichever is shorter. */
static void
add_remark (VtTable *table, const char *remark, const GPtrArray *members, const GPtrArray *group)
{
  g_autoptr (GPtrArray) others = list_others (group, members);
  if (others->len == 0 && members->len > 1) {
    vt_table_take_text (table, g_strdup_printf (_ ("All %u samples"), group->len));
    vt_table_add_text (table, remark);
  } else if (others->len > 0 && others->len <= MIN (SAMPLES_PER_REMARK, members->len / 2)) {
    g_autofree char *names = dup_samples (others, 0);
    vt_table_take_text (table, g_strdup_printf (_ ("All %u samples except %s"), group->len, names));
    vt_table_add_text (table, remark);
  } else {
    for (guint from = 0; from < members->len; from += SAMPLES_PER_REMARK) {
      vt_table_take_text (table, dup_samples (members, from));
      vt_table_add_text (table, remark);
    }
  }
}

static gboolean
shows_total_moisture (const GArray *values)
{
  for (guint i = 0; i < values->len; i++)
    if (vt_logged_value_at (values, i)->quantity == VT_COAL_TOTAL_MOISTURE)
      return TRUE;
  return FALSE;
}

static void
gather_remarks (VtEntryGroups *remarks, const VtLogEntry *entry)
{
  g_autoptr (GPtrArray) lines = vt_certificate_list_reasons (entry);
  g_autofree char *note = vt_certificate_dup_plain (entry->note, VT_NOTE_CHARS);
  if (*note)
    g_ptr_array_add (lines, g_strdup_printf (_ ("Note: %s"), note));
  if (!isnan (entry->total_moisture) && !shows_total_moisture (vt_log_entry_given (entry)))
    g_ptr_array_add (lines, g_strdup_printf ("%s: %s %%", _ ("Total moisture, as typed"),
                                             VT_EXACT (entry->total_moisture)));
  if (entry->replaces)
    g_ptr_array_add (lines, g_strdup_printf (_ ("Replaces No. %s"), VT_EXACT ((double) entry->replaces)));
  for (guint i = 0; i < lines->len; i++)
    vt_entry_groups_add (remarks, lines->pdata[i], entry);
}

void
vt_certificate_add_remarks (VtPages *pages, const GPtrArray *group)
{
  g_auto (VtEntryGroups) remarks = vt_entry_groups_new ();
  for (guint i = 0; i < group->len; i++)
    gather_remarks (&remarks, group->pdata[i]);
  g_autoptr (VtTable) table = vt_table_new (_ ("Samples"), _ ("Remark"), NULL);
  for (guint r = 0; r < remarks.keys->len; r++) {
    const char *remark = remarks.keys->pdata[r];
    add_remark (table, remark, g_hash_table_lookup (remarks.members, remark), group);
  }
  if (vt_table_rows (table) == 0)
    return;
  vt_pages_write (pages, VT_PARAGRAPH_SECTION, "%s", _ ("Reasons and notes"));
  vt_pages_add_styled_table (pages, table, (VtTableStyle){ .small = TRUE });
}
