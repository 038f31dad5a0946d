#include "data/levels.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

guint *
vt_sample_cells (const VtDataset *dataset, const VtColumn *column, const guint *samples, gsize count,
                 GError **error)
{
  g_autofree guint *cells = g_new (guint, count + 1);
  for (gsize i = 0; i < count; i++) {
    gboolean agreed;
    const VtSample *sample = &dataset->samples[samples[i]];
    cells[i] = vt_dataset_sample_cell (dataset, column, sample, &agreed);
    if (!agreed) {
      vt_fail (error, VT_ERROR_DATA,
               _ ("The scans of sample “%s” have different values in “%s”. Scans with one ID are one sample: "
                  "correct the value or the IDs"),
               sample->id, column->name);
      return NULL;
    }
  }
  return g_steal_pointer (&cells);
}

typedef struct {
  guint sample;
  const char *text;
  char *key;
  double number; /* NaN throughout unless all are numbers */
} Cell;

static int
by_level_then_spelling (const void *a, const void *b)
{
  const Cell *first = a, *second = b;
  int order = (first->number > second->number) - (first->number < second->number);
  if (order == 0)
    order = strcmp (first->key, second->key);
  if (order == 0)
    order = strcmp (first->text, second->text);
  return order;
}

static char *
level_key (const char *text, double number)
{
  if (!isnan (number))
    return g_strdup (VT_EXACT (number));
  g_autofree char *normal = g_utf8_normalize (text, -1, G_NORMALIZE_DEFAULT);
  return g_strstrip (g_utf8_casefold (normal ? normal : "", -1));
}

/* `cells` are one level's, sorted by spelling. */
static void
add_level (VtLevels *levels, const Cell *cells, gsize count)
{
  gsize commonest = 0, longest = 0;
  for (gsize i = 0, streak = 0; i < count; i++) {
    streak = i > 0 && g_str_equal (cells[i].text, cells[i - 1].text) ? streak + 1 : 1;
    if (streak >= longest) {
      commonest = i;
      longest = streak;
    }
    levels->level[cells[i].sample] = (guint) levels->k;
  }
  if (longest < count && !levels->variant && isnan (cells[0].number)) {
    /* `commonest` is the last cell of its spelling, so one of the two ends is spelt otherwise. */
    gsize other = commonest == count - 1 ? 0 : count - 1;
    levels->variant = g_strdup (cells[other].text);
  }
  levels->labels[levels->k++] = g_strdup (cells[commonest].text);
}

VtLevels *
vt_levels_new (const VtDataset *dataset, const VtColumn *column, const guint *samples, gsize count,
               GError **error)
{
  g_autofree guint *scans = vt_sample_cells (dataset, column, samples, count, error);
  if (!scans)
    return NULL;
  g_autofree Cell *cells = g_new (Cell, count + 1);
  gboolean numeric = vt_column_is_numeric (column);
  gsize n_cells = 0;
  for (guint i = 0; i < count; i++) {
    const char *text = column->texts[scans[i]];
    double number = column->numbers[scans[i]];
    if (text)
      cells[n_cells++] = (Cell){ i, text, level_key (text, number), numeric ? number : NAN };
  }
  qsort (cells, n_cells, sizeof (Cell), by_level_then_spelling);

  VtLevels *levels = g_new (VtLevels, 1);
  *levels =
      (VtLevels){ .n = count, .labels = g_new0 (char *, n_cells + 1), .level = g_new (guint, count + 1) };
  for (gsize start = 0, end = 0; start < n_cells; start = end) {
    while (end < n_cells && g_str_equal (cells[end].key, cells[start].key))
      end++;
    add_level (levels, cells + start, end - start);
  }
  for (gsize i = 0; i < count; i++)
    if (!column->texts[scans[i]])
      levels->level[i] = (guint) levels->k;
  for (gsize i = 0; i < n_cells; i++)
    g_free (cells[i].key);
  return levels;
}

void
vt_levels_free (VtLevels *levels)
{
  if (!levels)
    return;
  g_strfreev (levels->labels);
  g_free (levels->level);
  g_free (levels->variant);
  g_free (levels);
}

guint *
vt_levels_groups (const VtLevels *levels)
{
  guint *groups = g_new (guint, levels->n + 1);
  g_autofree guint *first = g_new0 (guint, levels->k + 1); /* one more than the sample */
  for (guint i = 0; i < levels->n; i++) {
    guint level = levels->level[i];
    if (level == levels->k || !first[level])
      first[level] = i + 1;
    groups[i] = first[level] - 1;
  }
  return groups;
}

gboolean
vt_dataset_names_ids (const VtDataset *dataset, const char *name)
{
  return g_ascii_strcasecmp (name, "sample") == 0 && !vt_dataset_column (dataset, name, NULL);
}
