#include "formats/import/matching.h"

#include <string.h>

#include "formats/import/paths.h"

/* Most lab values are percentages. */
#define LARGEST_MEASUREMENT 100

/* Spreadsheets write a whole number with ".0". */
static void
drop_zero_decimals (char *id)
{
  char *point = id + strspn (id, "0123456789");
  if (point == id || *point != '.')
    return;
  const char *decimals = point + 1;
  if (strspn (decimals, "0") == strlen (decimals))
    *point = '\0';
}

/* Letters in lower case, and numbers without their leading zeros. Only between two numbers does a separator
 * count, so that 1-23 is not 12-3.  */
static char *
dup_spelling (const char *id)
{
  g_autofree char *parts = g_utf8_normalize (id, -1, G_NORMALIZE_NFKD);
  if (parts)
    drop_zero_decimals (parts);
  GString *key = g_string_new (NULL);
  for (const char *at = parts ? parts : id; *at;) {
    if (g_ascii_isdigit (*at)) {
      while (at[0] == '0' && g_ascii_isdigit (at[1]))
        at++;
      gsize digits = strspn (at, "0123456789");
      g_string_append_c (g_string_append_len (key, at, (gssize) digits), '.');
      at += digits;
      continue;
    }
    gunichar c = g_utf8_get_char (at);
    if (g_unichar_isalnum (c) || c == '+' || c == '<' || c == '>' || c == '\'')
      g_string_append_unichar (key, g_unichar_tolower (c));
    at = g_utf8_next_char (at);
  }
  if (key->len == 0)
    g_string_append (key, id);
  return g_string_free (key, FALSE);
}

static GHashTable *
index_spellings (const VtDataset *dataset)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (gsize s = 0; s < dataset->n_samples; s++) {
    g_autofree char *key = dup_spelling (dataset->samples[s].id);
    if (!g_hash_table_contains (index, key))
      g_hash_table_insert (index, g_strdup (key), g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (index, key), &dataset->samples[s]);
  }
  return index;
}

static const VtSample *
row_of_file (const VtDataset *sheet, const VtScan *scan)
{
  if (!vt_scan_is_from_instrument_file (scan))
    return NULL;
  g_autofree char *base = g_path_get_basename (scan->source), *name = vt_path_dup_text (base),
                  *stem = vt_path_dup_stem (base);
  const VtSample *row = vt_dataset_sample (sheet, name);
  /* A stem that recurs in several folders is no file's own. */
  return row || strchr (scan->sample, '/') ? row : vt_dataset_sample (sheet, stem);
}

static VtMatch
match_sample (const VtMatching *matching, const VtSample *sample, GHashTable *rows, GHashTable *rivals)
{
  const VtSample *row = vt_dataset_sample (matching->sheet, sample->id);
  if (row)
    return (VtMatch){ VT_MATCH_EXACT, row };
  for (gsize i = 0; i < sample->n_scans; i++) {
    row = row_of_file (matching->sheet, &matching->dataset->scans[sample->scans[i]]);
    if (row)
      return (VtMatch){ VT_MATCH_EXACT, row, .by_file = TRUE };
  }
  g_autofree char *key = dup_spelling (sample->id);
  const GPtrArray *alike = g_hash_table_lookup (rows, key), *own = g_hash_table_lookup (rivals, key);
  if (alike && alike->len == 1 && own->len == 1)
    return (VtMatch){ VT_MATCH_SPELLING, alike->pdata[0] };
  return (VtMatch){ alike ? VT_MATCH_AMBIGUOUS : VT_MATCH_NONE };
}

VtMatching *
vt_matching_new (const VtDataset *dataset, const VtDataset *sheet)
{
  VtMatching *matching = g_new (VtMatching, 1);
  *matching = (VtMatching){ vt_dataset_ref (dataset), vt_dataset_ref (sheet),
                            g_new0 (VtMatch, dataset->n_samples + 1) };
  g_autoptr (GHashTable) rows = index_spellings (sheet), rivals = index_spellings (dataset);
  for (gsize s = 0; s < dataset->n_samples; s++)
    matching->matches[s] = match_sample (matching, &dataset->samples[s], rows, rivals);
  return matching;
}

void
vt_matching_free (VtMatching *matching)
{
  vt_dataset_unref (matching->dataset);
  vt_dataset_unref (matching->sheet);
  g_free (matching->matches);
  g_free (matching);
}

gsize
vt_matching_count (const VtMatching *matching, VtMatchKind kind)
{
  gsize count = 0;
  for (gsize s = 0; s < matching->dataset->n_samples; s++)
    count += matching->matches[s].kind == kind;
  return count;
}

gboolean
vt_matching_finds_any (const VtMatching *matching)
{
  return vt_matching_count (matching, VT_MATCH_NONE) < matching->dataset->n_samples;
}

const VtSample *
vt_matching_row_of_scan (const VtMatching *matching, gsize scan)
{
  const VtMatch *match = &matching->matches[matching->dataset->sample_of[scan]];
  return match->by_file ? row_of_file (matching->sheet, &matching->dataset->scans[scan]) : match->row;
}

GPtrArray *
vt_matching_list_unused (const VtMatching *matching)
{
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  for (gsize i = 0; i < matching->dataset->n_scans; i++)
    g_hash_table_add (used, (VtSample *) vt_matching_row_of_scan (matching, i));
  GPtrArray *unused = g_ptr_array_new ();
  for (gsize s = 0; s < matching->sheet->n_samples; s++)
    if (!g_hash_table_contains (used, &matching->sheet->samples[s]))
      g_ptr_array_add (unused, (char *) matching->sheet->samples[s].id);
  return unused;
}

static gsize
count_known (char *const *ids, gsize n, GHashTable *spellings)
{
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);
  for (gsize i = 0; i < n; i++) {
    g_autofree char *key = ids[i] ? dup_spelling (ids[i]) : NULL;
    if (key && g_hash_table_contains (spellings, key))
      g_hash_table_add (found, g_hash_table_lookup (spellings, key));
  }
  return g_hash_table_size (found);
}

/* Measurements or running numbers may equal numeric IDs by chance, so such a column never takes over. */
static gboolean
may_hold_ids (const VtColumn *column)
{
  if (!vt_column_is_numeric (column))
    return TRUE;
  for (gsize i = 0; i < column->n; i++)
    if (column->numbers[i] <= LARGEST_MEASUREMENT)
      return FALSE;
  return TRUE;
}

VtDataset *
vt_sheet_choose_ids (const VtDataset *sheet, const VtDataset *dataset)
{
  g_autoptr (GHashTable) spellings = index_spellings (dataset);
  g_autofree char **own = g_new (char *, sheet->n_scans);
  for (gsize i = 0; i < sheet->n_scans; i++)
    own[i] = sheet->scans[i].sample;
  gsize most = count_known (own, sheet->n_scans, spellings);
  const VtColumn *best = NULL;
  for (guint c = 0; c < sheet->columns->len; c++) {
    const VtColumn *column = sheet->columns->pdata[c];
    gsize count = count_known (column->texts, column->n, spellings);
    if (count > most && may_hold_ids (column)) {
      most = count;
      best = column;
    }
  }
  if (!best)
    return vt_dataset_ref (sheet);
  VtDataset *draft = vt_dataset_draft (sheet);
  for (gsize i = 0; i < sheet->n_scans; i++) {
    g_free (draft->scans[i].sample);
    draft->scans[i].sample = g_strdup (best->texts[i] ? best->texts[i] : "");
  }
  g_ptr_array_remove (draft->columns, (VtColumn *) best);
  return vt_dataset_seal (draft);
}
