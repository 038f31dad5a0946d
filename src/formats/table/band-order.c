#include "formats/table/band-order.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "formats/reader.h"

/* Positions that turn back more often than this are shuffled, not a row of detectors. */
#define MOST_STRETCHES 16
#define SHORTEST_STRETCH 3

gsize
vt_count_distinct (const double *values, gsize count)
{
  g_autofree double *sorted = g_new (double, count + 1);
  gsize n = 0;
  for (gsize i = 0; i < count; i++)
    if (!isnan (values[i]))
      sorted[n++] = values[i];

  gboolean rising = TRUE, falling = TRUE;
  for (gsize i = 1; i < n; i++) {
    rising = rising && sorted[i] >= sorted[i - 1];
    falling = falling && sorted[i] <= sorted[i - 1];
  }
  if (!rising && !falling)
    gsl_sort (sorted, 1, n);

  gsize distinct = 0;
  for (gsize i = 0; i < n; i++)
    if (i == 0 || sorted[i] != sorted[i - 1])
      distinct++;
  return distinct;
}

static gboolean
mostly_falls (const double *x, gsize count)
{
  gsize falls = 0;
  for (gsize i = 1; i < count; i++)
    if (x[i] < x[i - 1])
      falls++;
  return 2 * falls >= count;
}

static gsize
find_stretch_end (const double *x, gsize count, gsize start, gboolean falling)
{
  for (gsize i = start + 1; i < count; i++) {
    gboolean turns_back = falling ? x[i] > x[i - 1] : x[i] < x[i - 1];
    if (turns_back)
      return i;
  }
  return count;
}

/* Whether the positions run one way in a few stretches, each of several bands. */
static gboolean
in_stretches (const double *x, gsize count)
{
  gboolean falling = mostly_falls (x, count);
  gsize stretches = 0, start = 0;
  while (start < count) {
    gsize end = find_stretch_end (x, count, start, falling);
    if (end - start < SHORTEST_STRETCH)
      return FALSE;
    stretches++;
    start = end;
  }
  return stretches > 0 && stretches <= MOST_STRETCHES;
}

static gboolean
read_positions (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options,
                GError **error)
{
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, size / sizeof (double), NULL, error);
  if (!scan)
    return FALSE;
  memcpy (scan->x, data, size);
  for (gsize i = 0; i < scan->n; i++)
    scan->y[i] = (double) i;
  return TRUE;
}

/* Detectors are joined as in instrument files, by tidying a scan whose values are the bands' own numbers. */
static gboolean
join_stretches (const double *positions, gsize count, GArray *order, GError **error)
{
  static const VtReader numbering = { .read = read_positions };
  g_autoptr (VtRawFile) raw_file =
      vt_reader_read (&numbering, "", positions, count * sizeof (double), NULL, error);
  if (!raw_file || !vt_raw_file_tidy (raw_file, NULL, error))
    return FALSE;
  const VtRawScan *scan = raw_file->scans->pdata[0];
  for (gsize i = 0; i < scan->n; i++)
    g_array_append_val (order, (guint){ (guint) scan->y[i] });
  return TRUE;
}

GArray *
vt_bands_order (const double *positions, gsize count, gboolean *joined, GError **error)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  *joined = FALSE;
  if (in_stretches (positions, count)) {
    if (!join_stretches (positions, count, order, error))
      return NULL;
    *joined = order->len < count;
    return g_steal_pointer (&order);
  }
  g_autofree size_t *sorted = g_new (size_t, count + 1);
  if (count > 0)
    gsl_sort_index (sorted, positions, 1, count);
  for (gsize i = 0; i < count; i++) {
    if (i > 0 && positions[sorted[i]] == positions[sorted[i - 1]]) {
      vt_fail (error, VT_ERROR_DATA, _ ("The band position %s occurs twice. Remove one of the two"),
               VT_EXACT (positions[sorted[i]]));
      return NULL;
    }
    g_array_append_val (order, (guint){ (guint) sorted[i] });
  }
  return g_steal_pointer (&order);
}
