/* From scans as stored to spectra.
 *
 * Detectors that overlap are cut at the middle of their overlap and joined. They are never sorted into
 * each other, because their levels differ and that would make a saw-tooth. */
#include "formats/reader.h"

#include <math.h>

#include "data/percent.h"

/* An axis that steps back more often than this is out of order, not a row of detectors. */
#define MOST_SEGMENTS 64

/* Ascending points of one detector. */
typedef struct {
  const double *x, *y;
  gsize n;
} Segment;

static gboolean
is_ratio (VtQuantity quantity)
{
  return quantity == VT_QUANTITY_REFLECTANCE || quantity == VT_QUANTITY_TRANSMITTANCE ||
         quantity == VT_QUANTITY_ABSORBANCE;
}

/* A stored ratio was computed before the other columns were rounded, so it is preferred. */
static double
ratio_at (const VtRawScan *scan, gsize i)
{
  if (scan->quantity == VT_QUANTITY_REFLECTANCE || scan->quantity == VT_QUANTITY_TRANSMITTANCE)
    return scan->y[i] / (scan->percent ? 100 : 1);
  double dark = scan->dark ? scan->dark[i] : 0;
  return scan->reference[i] > dark ? (scan->sample[i] - dark) / (scan->reference[i] - dark) : NAN;
}

static gboolean
can_give (const VtRawScan *scan, VtQuantity wanted)
{
  return scan->sample && wanted != VT_QUANTITY_UNKNOWN &&
         (wanted == scan->signal || (is_ratio (wanted) && scan->reference));
}

static void
choose_quantity (VtRawFile *raw_file, VtRawScan *scan, VtQuantity wanted)
{
  if (!can_give (scan, wanted))
    wanted = scan->intended;
  if (!can_give (scan, wanted) || wanted == scan->quantity)
    return;
  gboolean undefined = FALSE;
  for (gsize i = 0; i < scan->n; i++) {
    double value = is_ratio (wanted) ? ratio_at (scan, i) : scan->sample[i];
    scan->y[i] = wanted == VT_QUANTITY_ABSORBANCE ? -log10 (value) : value;
    undefined |= !isfinite (scan->y[i]);
  }
  if (undefined)
    vt_raw_file_warn (raw_file,
                      _ ("Some bands are missing because no light above the dark level reached them. "
                         "Crop them away before training"));
  scan->quantity = wanted;
  scan->percent = FALSE;
  scan->fraction = TRUE;
}

static void
reverse (double *values, gsize n)
{
  for (gsize i = 0; i < n / 2; i++) {
    double kept = values[i];
    values[i] = values[n - 1 - i];
    values[n - 1 - i] = kept;
  }
}

/* NaN for any value that is not finite. */
static double
fraction_at (const VtRawScan *scan, gsize i)
{
  if (!isfinite (scan->y[i]))
    return NAN;
  return scan->percent ? vt_percent_to_fraction (scan->y[i]) : scan->y[i];
}

/* Leaves fractions at finite positions that mostly ascend. Values at one position are averaged. */
static gboolean
clean (VtRawFile *raw_file, VtRawScan *scan, GError **error)
{
  gsize kept = 0, falls = 0, repeats = 0;
  gboolean averaged = FALSE;
  for (gsize i = 0; i < scan->n; i++) {
    double value = fraction_at (scan, i);
    if (!isfinite (scan->x[i]))
      continue;
    if (kept > 0 && scan->x[i] == scan->x[kept - 1]) {
      repeats++;
      double share = 1 / (double) (repeats + 1);
      scan->y[kept - 1] = (1 - share) * scan->y[kept - 1] + share * value;
      averaged = TRUE;
      continue;
    }
    repeats = 0;
    if (kept > 0 && scan->x[i] < scan->x[kept - 1])
      falls++;
    scan->x[kept] = scan->x[i];
    scan->y[kept++] = value;
  }
  if (kept < MIN (scan->n, 2))
    return vt_fail (error, VT_ERROR_DATA, _ ("The file gives no usable band positions. Export it again"));
  if (averaged)
    vt_raw_file_warn (raw_file, _ ("Some band positions are repeated, and their values were averaged"));
  scan->n = kept;
  if (2 * falls >= kept) {
    reverse (scan->x, kept);
    reverse (scan->y, kept);
  }
  return TRUE;
}

static int
compare_segments (gconstpointer a, gconstpointer b)
{
  double first = ((const Segment *) a)->x[0], second = ((const Segment *) b)->x[0];
  return (first > second) - (first < second);
}

/* Whether each reaches further than the one before it. */
static gboolean
are_in_order (const GArray *segments)
{
  const Segment *all = &g_array_index (segments, Segment, 0);
  for (guint i = 1; i < segments->len; i++)
    if (all[i].x[all[i].n - 1] <= all[i - 1].x[all[i - 1].n - 1])
      return FALSE;
  return TRUE;
}

static void
add_segments (GArray *segments, const VtRawScan *scan)
{
  for (gsize start = 0, end = 1; end <= scan->n; end++) {
    if (end == scan->n || scan->x[end] < scan->x[end - 1]) {
      Segment segment = { scan->x + start, scan->y + start, end - start };
      g_array_append_val (segments, segment);
      start = end;
    }
  }
}

/* Appends to the `n` points of x and y, which give way from the middle of the overlap. Returns their new
 * number. */
static gsize
append_segment (double *x, double *y, gsize n, const Segment *next)
{
  double cut = n > 0 ? x[n - 1] / 2 + next->x[0] / 2 : -INFINITY;
  while (n > 0 && x[n - 1] >= cut)
    n--;
  double from = MIN (cut, next->x[next->n - 1]);
  for (gsize i = 0; i < next->n; i++) {
    gboolean ascends = n == 0 || next->x[i] > x[n - 1];
    if (next->x[i] >= from && ascends) {
      x[n] = next->x[i];
      y[n++] = next->y[i];
    }
  }
  return n;
}

/* Joins all the segments of these scans into the first. */
static gboolean
join (VtRawFile *raw_file, VtRawScan **scans, gsize count, GError **error)
{
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  gsize total = 0, n = 0;
  for (gsize i = 0; i < count; i++) {
    add_segments (segments, scans[i]);
    total += scans[i]->n;
  }
  if (segments->len == 1)
    return TRUE;
  if (segments->len > MOST_SEGMENTS)
    return vt_fail (error, VT_ERROR_DATA, _ ("The band positions are out of order. Export the file again"));
  if (count > 1 || !are_in_order (segments))
    g_array_sort (segments, compare_segments);

  double *x = g_new (double, total), *y = g_new (double, total);
  for (guint s = 0; s < segments->len; s++) {
    const Segment *next = &g_array_index (segments, Segment, s);
    if (n > 0 && next->x[next->n - 1] <= x[n - 1])
      vt_raw_file_warn (raw_file, _ ("A detector whose range lies within another’s was left out"));
    else
      n = append_segment (x, y, n, next);
  }
  g_free (scans[0]->x);
  g_free (scans[0]->y);
  scans[0]->x = x;
  scans[0]->y = y;
  scans[0]->n = n;
  return vt_check_size (1, n, error);
}

gboolean
vt_raw_file_merge_channels (VtRawFile *raw_file, GError **error)
{
  VtRawScan **scans = (VtRawScan **) raw_file->scans->pdata;
  for (guint i = 1; i < raw_file->scans->len; i++)
    if (scans[i]->quantity != scans[0]->quantity)
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("The channels hold different quantities. Choose counts as the quantity"));
  if (!join (raw_file, scans, raw_file->scans->len, error))
    return FALSE;
  g_clear_pointer (&scans[0]->name, g_free);
  g_ptr_array_set_size (raw_file->scans, 1);
  return TRUE;
}

gboolean
vt_raw_file_tidy (VtRawFile *raw_file, const VtReadOptions *options, GError **error)
{
  for (guint i = 0; i < raw_file->scans->len; i++) {
    VtRawScan *scan = raw_file->scans->pdata[i];
    choose_quantity (raw_file, scan, options ? options->quantity : VT_QUANTITY_UNKNOWN);
    g_clear_pointer (&scan->sample, g_free);
    g_clear_pointer (&scan->dark, g_free);
    g_clear_pointer (&scan->reference, g_free);
    if (!clean (raw_file, scan, error))
      return FALSE;
    if (!raw_file->channels && !join (raw_file, &scan, 1, error))
      return FALSE;
  }
  if (raw_file->channels)
    return vt_raw_file_merge_channels (raw_file, error);
  return TRUE;
}
