/* Keeping the scans that meet conditions on their columns. */
#include <string.h>

#include "base/number.h"
#include "data/edit.h"
#include "data/levels.h"
#include "data/listing.h"

static const char *
cell (const VtDataset *dataset, const VtColumn *column, gsize scan)
{
  const char *text = column ? column->texts[scan] : dataset->scans[scan].sample;
  return text ? text : "";
}

/* This and the next return whether any scan has the value. */
static gboolean
mark_equal (const VtDataset *dataset, const VtColumn *column, const char *value, guint8 *met)
{
  double number;
  gboolean numeric = column && vt_number_parse (value, -1, '.', &number);
  gboolean any = FALSE;
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (g_str_equal (cell (dataset, column, i), value) || (numeric && column->numbers[i] == number))
      met[i] = any = TRUE;
  return any;
}

static gboolean
mark_equal_in_any_case (const VtDataset *dataset, const VtColumn *column, const char *value, guint8 *met)
{
  g_autofree char *wanted = g_utf8_casefold (value, -1);
  gboolean any = FALSE;
  for (gsize i = 0; i < dataset->n_scans; i++) {
    g_autofree char *folded = g_utf8_casefold (cell (dataset, column, i), -1);
    if (g_str_equal (folded, wanted))
      met[i] = any = TRUE;
  }
  return any;
}

static gboolean
refuse_value (const VtDataset *dataset, const VtColumn *column, const char *condition, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (VtListing) values = { 0 };
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (g_hash_table_add (seen, (char *) cell (dataset, column, i)))
      vt_listing_add (&values, "“%s”", cell (dataset, column, i));
  return vt_fail (error, VT_ERROR_DATA, _ ("No scan has %s. The values there are: %s"), condition,
                  vt_listing_text (&values));
}

/* `met` holds, per column (NULL for the IDs), which scans meet one of its conditions. */
static gboolean
apply (const VtDataset *dataset, const char *condition, GHashTable *met, GError **error)
{
  g_autofree char *composed = g_utf8_normalize (condition, -1, G_NORMALIZE_NFC);
  g_auto (GStrv) sides = g_strsplit (composed ? composed : "", "=", 2);
  if (g_strv_length (sides) != 2)
    return vt_fail (error, VT_ERROR_USAGE, _ ("A condition is written COLUMN=VALUE, not “%s”"), condition);
  gboolean ids = vt_dataset_names_ids (dataset, g_strstrip (sides[0]));
  const VtColumn *column = vt_dataset_column (dataset, sides[0], ids ? NULL : error);
  if (!column && !ids)
    return FALSE;
  if (!g_hash_table_contains (met, column))
    g_hash_table_insert (met, (VtColumn *) column, g_new0 (guint8, dataset->n_scans));
  guint8 *marks = g_hash_table_lookup (met, column);
  const char *value = g_strstrip (sides[1]);
  /* Letter case is ignored only if nothing matches as it is written. */
  if (mark_equal (dataset, column, value, marks) || mark_equal_in_any_case (dataset, column, value, marks))
    return TRUE;
  return refuse_value (dataset, column, condition, error);
}

static gboolean
is_marked_in_all (const GList *marks, guint scan)
{
  for (; marks; marks = marks->next)
    if (!((const guint8 *) marks->data)[scan])
      return FALSE;
  return TRUE;
}

VtDataset *
vt_dataset_where (const VtDataset *dataset, const char *const *conditions, GError **error)
{
  g_autoptr (GHashTable) met = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (; *conditions; conditions++)
    if (!apply (dataset, *conditions, met, error))
      return NULL;
  g_autoptr (GList) marks = g_hash_table_get_values (met);
  g_autofree guint *kept = g_new (guint, dataset->n_scans);
  gsize count = 0;
  for (guint i = 0; i < dataset->n_scans; i++)
    if (is_marked_in_all (marks, i))
      kept[count++] = i;
  if (count > 0)
    return vt_dataset_seal (vt_dataset_draft_of_scans (dataset, kept, count));
  vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_CONDITIONS),
                _ ("No scan meets all the conditions at once"));
  return NULL;
}
