#include "engine/validation/twins.h"

#include <math.h>
#include <string.h>

#include "numeric/folds.h"

/* The last of several words; or, glued to the name, a count or a letter. */
#define LAST_WORD "[-_. #]+(?:(?:rep|repeat|replicate|scan)[-_ ])?[^-_. #]+"
#define ENDING "(?<=.)(?:" LAST_WORD "|\\(\\d+\\)|(?:rep|scan)\\d+|(?<=\\d)(?:r\\d+|[a-z]))$"

/* Fewer different whole numbers than this are codes. */
#define LEAST_DISTINCT 8

/* Takes `keys`, an array of GBytes. A sample whose key is empty stands alone. */
static guint *
group_by_key (GPtrArray *keys)
{
  guint *first = vt_groups_alone (keys->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  for (guint i = 0; i < keys->len; i++) {
    const guint *earlier = g_hash_table_lookup (seen, keys->pdata[i]);
    if (earlier)
      first[i] = *earlier;
    else if (g_bytes_get_size (keys->pdata[i]) > 0)
      g_hash_table_insert (seen, keys->pdata[i], &first[i]);
  }
  g_ptr_array_unref (keys);
  return first;
}

guint *
vt_twins_by_text (const char *const *texts, gsize n)
{
  GPtrArray *keys = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  for (gsize i = 0; i < n; i++)
    g_ptr_array_add (keys, g_bytes_new_static (texts[i], strlen (texts[i])));
  return group_by_key (keys);
}

GStrv
vt_spectra_dup_stems (const VtSpectra *spectra)
{
  g_autoptr (GRegex) ending =
      g_regex_new (ENDING, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
  GStrv stems = g_new0 (char *, spectra->n + 1);
  for (gsize i = 0; i < spectra->n; i++)
    stems[i] = g_regex_replace_literal (ending, spectra->names->pdata[i], -1, 0, "", 0, NULL);
  return stems;
}

guint *
vt_twins_by_values (const double *rows, gsize count, gsize n)
{
  GPtrArray *keys = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autofree double *key = g_new (double, count + 1);
  for (gsize i = 0; i < n; i++) {
    gboolean has_value = FALSE;
    for (gsize c = 0; c < count; c++) {
      double value = rows[c * n + i];
      key[c] = isnan (value) ? INFINITY : value; /* which has one pattern of bits */
      has_value |= !isnan (value);
    }
    g_ptr_array_add (keys, g_bytes_new (key, has_value ? count * sizeof *key : 0));
  }
  return group_by_key (keys);
}

typedef struct {
  gsize present, distinct;
  gboolean has_fractions;
} Variety;

static Variety
measure_variety (const double *values, gsize n)
{
  Variety variety = { 0 };
  g_autofree guint *twins = vt_twins_by_values (values, 1, n);
  for (guint i = 0; i < n; i++) {
    if (isnan (values[i]))
      continue;
    variety.present++;
    variety.distinct += twins[i] == i;
    variety.has_fractions |= values[i] != floor (values[i]);
  }
  return variety;
}

static gboolean
seldom_repeats (const Variety *variety)
{
  return variety->distinct > 0.9 * (double) variety->present;
}

/* Whether nearly every value is met more than once, as where each sample has replicates. */
static gboolean
mostly_repeats (const Variety *variety)
{
  return variety->distinct <= 0.6 * (double) variety->present;
}

static gboolean
read_lab_values (const VtKinInput *input, const VtColumn *column, double *values)
{
  if ((column->role != VT_ROLE_NONE && column->role != VT_ROLE_TARGET) || !vt_column_is_numeric (column))
    return FALSE;
  gboolean agreed = TRUE;
  for (gsize i = 0; agreed && i < input->spectra->n; i++) {
    const VtSample *sample = &input->dataset->samples[input->samples[i]];
    values[i] = column->numbers[vt_dataset_sample_cell (input->dataset, column, sample, &agreed)];
  }
  return agreed;
}

guint *
vt_twins_by_lab_values (const VtKinInput *input)
{
  guint n = (guint) input->spectra->n;
  g_autoptr (GArray) every = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) repeating = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree double *values = g_new (double, n);
  gboolean has_replicates = FALSE;
  for (guint c = 0; c < input->dataset->columns->len; c++) {
    if (!read_lab_values (input, input->dataset->columns->pdata[c], values))
      continue;
    Variety variety = measure_variety (values, n);
    if (variety.distinct < 2 || (variety.distinct < LEAST_DISTINCT && !variety.has_fractions))
      continue;
    g_array_append_vals (every, values, n);
    if (!seldom_repeats (&variety))
      g_array_append_vals (repeating, values, n);
    has_replicates |= mostly_repeats (&variety);
  }
  /* Beside replicated values, a column that never repeats is about the scan: a weight or a temperature. */
  const GArray *compared = has_replicates ? repeating : every;
  return vt_twins_by_values ((const double *) compared->data, compared->len / n, n);
}
