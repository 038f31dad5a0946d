#include "formats/import/common-axis.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/number.h"
#include "formats/regrid.h"

/* A part that covers less of the usual range would cost the others too much. */
#define LEAST_COVER 0.5
#define NOTABLE_COVER 0.95

/* Values that do not say what they are cannot be the others' quantity if they differ by this factor. */
#define UNLIKE_SCALE 20

static gboolean
decides_alone (const VtMergePart *part)
{
  return isinf (part->weight);
}

/* The geometric mean of the sizes of the first scan's values. */
static double
magnitude (const VtDataset *data)
{
  double sum = 0, count = 0;
  for (gsize j = 0; j < data->axis->n; j++) {
    double value = data->values->data[j];
    if (value != 0 && isfinite (value)) {
      sum += log (fabs (value));
      count++;
    }
  }
  return exp (sum / count);
}

/* The first part with the commonest quantity. With `stated_only` an unknown one cannot win, and the result
 * may be NULL. */
static const VtDataset *
vote_on_quantity (const VtMerge *merge, gboolean stated_only)
{
  double votes[VT_QUANTITY_PROCESSED + 1] = { 0 };
  for (gsize i = 0; i < merge->n; i++)
    votes[merge->parts[i].data->axis->quantity] += merge->parts[i].weight;
  const VtDataset *winner = NULL;
  for (gsize i = 0; i < merge->n; i++) {
    const VtDataset *data = merge->parts[i].data;
    if (stated_only && !data->axis->quantity)
      continue;
    if (!winner || votes[data->axis->quantity] > votes[winner->axis->quantity])
      winner = data;
  }
  return winner;
}

/* What a part must hold if it states its quantity. */
static VtQuantity
required_quantity (const VtMerge *merge)
{
  if (merge->onto && merge->onto->quantity)
    return merge->onto->quantity;
  const VtDataset *winner = vote_on_quantity (merge, TRUE);
  return winner ? winner->axis->quantity : VT_QUANTITY_UNKNOWN;
}

static void
choose_quantity (VtMerge *merge)
{
  const VtDataset *usual = vote_on_quantity (merge, FALSE);
  VtQuantity required = required_quantity (merge);
  merge->quantity = merge->onto ? required : usual->axis->quantity;
  double usual_magnitude = magnitude (usual);
  for (gsize i = 0; i < merge->n; i++) {
    VtMergePart *part = &merge->parts[i];
    VtQuantity quantity = part->data->axis->quantity;
    gboolean assumed_alike = !merge->onto && quantity != merge->quantity;
    if (quantity && quantity != required) {
      part->refusal = g_strdup_printf (
          merge->onto ? _ ("It holds another quantity (%s) than the calibration needs (%s)")
                      : _ ("It holds another quantity (%s) than the rest (%s), so it is left out"),
          vt_quantity_label (quantity), vt_quantity_label (required));
    } else if (assumed_alike && fabs (log (magnitude (part->data) / usual_magnitude)) > log (UNLIKE_SCALE)) {
      part->refusal =
          g_strdup (_ ("Its values are on another scale than the rest, and not all files say what they hold, "
                       "so it is left out. Say what they hold"));
      part->remedy = VT_REMEDY (VT_SETTING_QUANTITY, .other = VT_SETTING_PERCENT);
    }
  }
}

static VtUnit
choose_unit (const VtMerge *merge)
{
  if (merge->onto)
    return merge->onto->unit;
  /* Positions in no known unit can only be compared as they stand. */
  if (decides_alone (&merge->parts[0]) && !merge->parts[0].data->axis->unit)
    return VT_UNIT_UNKNOWN;

  double votes[VT_UNIT_RAMAN_SHIFT + 1] = { 0 };
  for (gsize i = 0; i < merge->n; i++) {
    const VtMergePart *part = &merge->parts[i];
    if (!part->refusal && part->data->axis->unit)
      votes[part->data->axis->unit] += part->weight;
  }
  VtUnit winner = VT_UNIT_UNKNOWN;
  for (gsize i = 0; i < merge->n; i++) {
    const VtMergePart *part = &merge->parts[i];
    if (!part->refusal && votes[part->data->axis->unit] > votes[winner])
      winner = part->data->axis->unit;
  }
  return winner;
}

static void
convert_axes (VtMerge *merge)
{
  for (gsize i = 0; i < merge->n; i++) {
    VtMergePart *part = &merge->parts[i];
    if (part->refusal)
      continue;
    part->axis = vt_regrid_convert (part->data->axis, merge->unit, &part->reversed);
    if (!part->axis)
      part->refusal = g_strdup_printf (
          merge->onto ? _ ("Its axis (%s) cannot be put in the calibration’s unit (%s)")
                      : _ ("Its axis (%s) cannot be put in the unit of the rest (%s), so it is left out"),
          vt_axis_title (part->data->axis->unit), vt_unit_symbol (merge->unit));
  }
}

static double
lowest (const VtAxis *axis)
{
  return axis->x[0];
}

static double
highest (const VtAxis *axis)
{
  return axis->x[axis->n - 1];
}

static char *
dup_range (double low, double high, VtUnit unit)
{
  return g_strchomp (
      g_strdup_printf ("%s–%s %s", VT_ROUNDED (low, 5), VT_ROUNDED (high, 5), vt_unit_symbol (unit)));
}

char *
vt_merge_dup_range (const VtAxis *axis, VtUnit unit)
{
  return dup_range (lowest (axis), highest (axis), unit);
}

/* The range that more than half of the scans reach at each end. */
static void
find_usual_range (const VtMerge *merge, double *low, double *high)
{
  g_autoptr (GArray) lows = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) highs = g_array_new (FALSE, FALSE, sizeof (double));
  for (gsize i = 0; i < merge->n; i++) {
    const VtMergePart *part = &merge->parts[i];
    if (part->refusal)
      continue;
    for (gsize scan = 0; scan < part->data->n_scans; scan++) {
      g_array_append_val (lows, part->axis->x[0]);
      g_array_append_val (highs, part->axis->x[part->axis->n - 1]);
    }
    if (decides_alone (part))
      break;
  }
  *low = gsl_stats_select ((double *) lows->data, 1, lows->len, lows->len / 2);
  *high = gsl_stats_select ((double *) highs->data, 1, highs->len, (highs->len - 1) / 2);
}

static void
refuse_odd_ranges (VtMerge *merge, double low, double high, double least_cover)
{
  for (gsize i = 0; i < merge->n; i++) {
    VtMergePart *part = &merge->parts[i];
    if (part->refusal)
      continue;
    double shared = fmin (high, highest (part->axis)) - fmax (low, lowest (part->axis));
    part->narrows = !merge->onto && shared < NOTABLE_COVER * (high - low);
    if (shared >= least_cover * (high - low) || low >= high)
      continue;
    g_autofree char *own = vt_merge_dup_range (part->axis, part->axis->unit);
    g_autofree char *usual = dup_range (low, high, merge->unit);
    part->refusal = g_strdup_printf (
        merge->onto
            ? _ ("It covers %s, which is outside the calibration’s range (%s)")
            : _ ("It covers %s, which is too little of the range of the rest (%s), so it is left out"),
        own, usual);
  }
}

/* NULL if all are refused. */
static const VtMergePart *
first_kept (const VtMerge *merge)
{
  for (gsize i = 0; i < merge->n; i++)
    if (!merge->parts[i].refusal)
      return &merge->parts[i];
  return NULL;
}

/* The only grid that can have a majority, by Boyer and Moore's vote. Comparing all pairs would be too slow
 * for thousands of files. */
static const VtAxis *
find_candidate_grid (const VtMerge *merge)
{
  const VtAxis *candidate = NULL;
  double lead = 0;
  for (gsize i = 0; i < merge->n; i++) {
    const VtMergePart *part = &merge->parts[i];
    if (part->refusal)
      continue;
    if (candidate && vt_regrid_same (candidate, part->axis)) {
      lead += part->weight;
    } else if (lead >= part->weight) {
      lead -= part->weight;
    } else {
      candidate = part->axis;
      lead = part->weight - lead;
    }
  }
  return candidate;
}

/* The majority's grid as its first part has it, or else the first part's. NULL if all are refused. */
static const VtAxis *
find_usual_grid (const VtMerge *merge)
{
  const VtAxis *candidate = find_candidate_grid (merge);
  double in_favour = 0, all = 0;
  for (gsize i = 0; i < merge->n; i++) {
    const VtMergePart *part = &merge->parts[i];
    if (part->refusal)
      continue;
    all += part->weight;
    if (!vt_regrid_same (candidate, part->axis))
      continue;
    if (in_favour == 0)
      candidate = part->axis;
    in_favour += part->weight;
  }
  if (2 * in_favour > all)
    return candidate;
  const VtMergePart *first = first_kept (merge);
  return first ? first->axis : NULL;
}

/* The bands of `grid` from the start of one axis to the end of another; NULL if too few are left. */
static VtAxis *
cut_grid (const VtMerge *merge, const VtAxis *grid, const VtAxis *from, const VtAxis *to)
{
  gsize start = 0, end = grid->n;
  while (start < end && grid->x[start] < lowest (from) && !vt_regrid_reaches (from, grid->x[start]))
    start++;
  while (start < end && grid->x[end - 1] > highest (to) && !vt_regrid_reaches (to, grid->x[end - 1]))
    end--;
  if (end - start < MIN (grid->n, 2))
    return NULL;
  return vt_axis_new (grid->x + start, end - start, merge->unit, merge->quantity);
}

static gboolean
choose_grid (VtMerge *merge, GError **error)
{
  double low, high;
  find_usual_range (merge, &low, &high);
  refuse_odd_ranges (merge, low, high, LEAST_COVER);
  const VtAxis *grid = find_usual_grid (merge);

  const VtMergePart *starts_last = NULL, *ends_first = NULL;
  for (gsize i = 0; i < merge->n; i++) {
    const VtMergePart *part = &merge->parts[i];
    /* If all are refused, they still serve to explain why. */
    if (!part->axis || (grid && part->refusal))
      continue;
    if (!starts_last || lowest (part->axis) > lowest (starts_last->axis))
      starts_last = part;
    if (!ends_first || highest (part->axis) < highest (ends_first->axis))
      ends_first = part;
  }
  g_assert (starts_last && ends_first);
  if (grid)
    merge->axis = cut_grid (merge, grid, starts_last->axis, ends_first->axis);
  if (merge->axis)
    return TRUE;

  g_autofree char *lower = vt_merge_dup_range (ends_first->axis, merge->unit);
  g_autofree char *upper = vt_merge_dup_range (starts_last->axis, merge->unit);
  return vt_fail (error, VT_ERROR_DATA,
                  _ ("The files have no common range: %s covers %s, and %s covers %s. Open them apart"),
                  ends_first->data->scans[0].source, lower, starts_last->data->scans[0].source, upper);
}

gboolean
vt_merge_choose_axis (VtMerge *merge, GError **error)
{
  const VtMergePart *first = &merge->parts[0];
  const VtAxis *onto = merge->onto;
  if (first->data->axis->n == 0) {
    merge->axis = vt_axis_ref (first->data->axis);
    return TRUE;
  }
  choose_quantity (merge);
  merge->unit = choose_unit (merge);
  convert_axes (merge);
  if (onto) {
    merge->axis = vt_axis_new (onto->x, onto->n, merge->unit, merge->quantity);
    refuse_odd_ranges (merge, lowest (onto), highest (onto), 0);
  }
  if (!first_kept (merge))
    return vt_fail (error, VT_ERROR_DATA, "%s: %s", first->data->scans[0].source, first->refusal);
  if (onto)
    return TRUE;
  return choose_grid (merge, error);
}
