#include "formats/import/merge.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/number.h"
#include "data/listing.h"
#include "formats/regrid.h"

/* A part that covers less of the usual range would cost the others too much. */
#define LEAST_COVER 0.5
#define NOTABLE_COVER 0.95

/* Values that do not say what they are cannot be the others' quantity if they differ by this factor. */
#define UNLIKE_SCALE 20

typedef struct {
  const VtDataset *data;
  VtAxis *axis; /* in the common unit */
  gboolean reversed;
  double weight;
  char *refusal;
  VtRemedy remedy;
  gboolean narrows; /* it costs the others a notable part of their range */
  gsize row;        /* of its first scan in the outcome */
} Part;

typedef struct {
  Part *parts;
  gsize n;
  const VtAxis *onto;
  VtUnit unit;
  VtQuantity quantity;
  VtAxis *axis;
  VtMatrix *values;
} Merge;

static void
clear_merge (Merge *merge)
{
  for (gsize i = 0; i < merge->n; i++) {
    vt_axis_unref (merge->parts[i].axis);
    g_free (merge->parts[i].refusal);
  }
  g_free (merge->parts);
  vt_axis_unref (merge->axis);
  vt_matrix_unref (merge->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Merge, clear_merge)

/* The next part that has not been refused; the first such after NULL. */
static Part *
next (const Merge *merge, Part *part)
{
  part = part ? part + 1 : merge->parts;
  while (part < merge->parts + merge->n && part->refusal)
    part++;
  return part < merge->parts + merge->n ? part : NULL;
}

void
vt_notices_copy (VtDataset *draft, const VtDataset *from)
{
  for (guint i = 0; i < from->notices->len; i++) {
    const VtNotice *notice = &g_array_index (from->notices, VtNotice, i);
    vt_dataset_copy_notice (draft, notice);
  }
}

static double
magnitude (const VtDataset *data)
{
  double sum = 0, count = 0;
  for (gsize j = 0; j < data->axis->n; j++) {
    sum += data->values->data[j] != 0 && isfinite (data->values->data[j]) ? log (fabs (data->values->data[j]))
                                                                          : 0;
    count += data->values->data[j] != 0 && isfinite (data->values->data[j]);
  }
  return exp (sum / count);
}

static void
settle_quantity (Merge *merge, const VtAxis *onto)
{
  double votes[VT_QUANTITY_PROCESSED + 1] = { 0 };
  const Part *leader = merge->parts, *named = NULL;
  for (Part *part = NULL; (part = next (merge, part));)
    votes[part->data->axis->quantity] += part->weight;
  for (Part *part = NULL; (part = next (merge, part));) {
    VtQuantity quantity = part->data->axis->quantity;
    leader = votes[quantity] > votes[leader->data->axis->quantity] ? part : leader;
    named = quantity && (!named || votes[quantity] > votes[named->data->axis->quantity]) ? part : named;
  }
  VtQuantity wanted = onto && onto->quantity ? onto->quantity
                      : named                ? named->data->axis->quantity
                                             : VT_QUANTITY_UNKNOWN;
  merge->quantity = onto ? wanted : leader->data->axis->quantity;
  double usual = magnitude (leader->data);
  for (Part *part = NULL; (part = next (merge, part));) {
    VtQuantity quantity = part->data->axis->quantity;
    if (quantity && quantity != wanted)
      part->refusal =
          g_strdup_printf (onto ? _ ("It holds another quantity (%s) than the calibration needs (%s)")
                                : _ ("It holds another quantity (%s) than the rest (%s), so it is left out"),
                           vt_quantity_label (quantity), vt_quantity_label (wanted));
    else if (!onto && quantity != merge->quantity &&
             fabs (log (magnitude (part->data) / usual)) > log (UNLIKE_SCALE)) {
      part->refusal =
          g_strdup (_ ("Its values are on another scale than the rest, and not all files say what they hold, "
                       "so it is left out. Say what they hold"));
      part->remedy = VT_REMEDY (VT_SETTING_QUANTITY, .other = VT_SETTING_PERCENT);
    }
  }
}

static void
settle_unit (Merge *merge, const VtAxis *onto)
{
  double votes[VT_UNIT_RAMAN_SHIFT + 1] = { 0 };
  for (Part *part = NULL; (part = next (merge, part));)
    votes[part->data->axis->unit] += part->data->axis->unit ? part->weight : 0;
  for (Part *part = NULL; (part = next (merge, part));)
    merge->unit = votes[part->data->axis->unit] > votes[merge->unit] ? part->data->axis->unit : merge->unit;
  /* Positions in no known unit can only be compared as they stand. */
  gboolean as_they_stand =
      onto ? !onto->unit : isinf (merge->parts[0].weight) && !merge->parts[0].data->axis->unit;
  merge->unit = as_they_stand ? VT_UNIT_UNKNOWN : onto ? onto->unit : merge->unit;
  for (Part *part = NULL; (part = next (merge, part));) {
    part->axis = vt_regrid_convert (part->data->axis, merge->unit, &part->reversed);
    if (!part->axis)
      part->refusal = g_strdup_printf (
          onto ? _ ("Its axis (%s) cannot be put in the calibration’s unit (%s)")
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

/* The range that more than half of the scans reach at each end. */
static void
find_usual_range (const Merge *merge, double *low, double *high)
{
  g_autoptr (GArray) lows = g_array_new (FALSE, FALSE, sizeof (double)),
                     highs = g_array_new (FALSE, FALSE, sizeof (double));
  for (Part *part = NULL; (part = next (merge, part));) {
    for (gsize i = 0; i < part->data->n_scans; i++) {
      g_array_append_val (lows, part->axis->x[0]);
      g_array_append_val (highs, part->axis->x[part->axis->n - 1]);
    }
    if (isinf (part->weight))
      break;
  }
  *low = gsl_stats_select ((double *) lows->data, 1, lows->len, lows->len / 2);
  *high = gsl_stats_select ((double *) highs->data, 1, highs->len, (highs->len - 1) / 2);
}

static void
refuse_odd_ranges (Merge *merge, double low, double high, double cover)
{
  for (Part *part = NULL; (part = next (merge, part));) {
    double shared = fmin (high, highest (part->axis)) - fmax (low, lowest (part->axis));
    part->narrows = !merge->onto && shared < NOTABLE_COVER * (high - low);
    if (shared >= cover * (high - low) || low >= high)
      continue;
    g_autofree char *own = dup_range (lowest (part->axis), highest (part->axis), part->axis->unit),
                    *usual = dup_range (low, high, merge->unit);
    part->refusal = g_strdup_printf (
        merge->onto
            ? _ ("It covers %s, which is outside the calibration’s range (%s)")
            : _ ("It covers %s, which is too little of the range of the rest (%s), so it is left out"),
        own, usual);
  }
}

/* By a majority vote in one pass; with no majority, the first part's. */
static const VtAxis *
find_usual_grid (const Merge *merge)
{
  const VtAxis *candidate = NULL, *first = NULL;
  double lead = 0, backing = 0, all = 0;
  for (Part *part = NULL; (part = next (merge, part));) {
    lead += candidate && vt_regrid_same (candidate, part->axis) ? part->weight : -part->weight;
    candidate = lead < 0 ? part->axis : candidate;
    lead = fabs (lead);
  }
  for (Part *part = NULL; (part = next (merge, part));) {
    gboolean same = vt_regrid_same (candidate, part->axis);
    candidate = same && backing == 0 ? part->axis : candidate;
    first = first ? first : part->axis;
    backing += same ? part->weight : 0;
    all += part->weight;
  }
  return 2 * backing > all ? candidate : first;
}

static gboolean
settle_grid (Merge *merge, GError **error)
{
  double low, high;
  find_usual_range (merge, &low, &high);
  refuse_odd_ranges (merge, low, high, LEAST_COVER);
  const VtAxis *grid = find_usual_grid (merge);
  const Part *late = NULL, *early = NULL;
  gsize start = 0, end = grid ? grid->n : 0;
  for (Part *part = merge->parts; part < merge->parts + merge->n; part++) {
    if (!part->axis || (grid && part->refusal))
      continue;
    late = !late || lowest (part->axis) > lowest (late->axis) ? part : late;
    early = !early || highest (part->axis) < highest (early->axis) ? part : early;
  }
  while (start < end && !vt_regrid_reaches (late->axis, grid->x[start]) &&
         grid->x[start] < lowest (late->axis))
    start++;
  while (start < end && !vt_regrid_reaches (early->axis, grid->x[end - 1]) &&
         grid->x[end - 1] > highest (early->axis))
    end--;
  if (grid && end - start >= MIN (grid->n, 2)) {
    merge->axis = vt_axis_new (grid->x + start, end - start, merge->unit, merge->quantity);
    return TRUE;
  }
  g_assert (early && late);
  g_autofree char *a = dup_range (lowest (early->axis), highest (early->axis), merge->unit),
                  *b = dup_range (lowest (late->axis), highest (late->axis), merge->unit);
  return vt_fail (error, VT_ERROR_DATA,
                  _ ("The files have no common range: %s covers %s, and %s covers %s. Open them apart"),
                  early->data->scans[0].source, a, late->data->scans[0].source, b);
}

static void
copy_values (gsize index, gpointer data)
{
  const Merge *merge = data;
  const Part *part = &merge->parts[index];
  if (!part->refusal && merge->axis->n > 0)
    vt_regrid (part->axis, part->data->values, part->reversed, merge->axis,
               vt_matrix_row (merge->values, part->row));
}

/* `known` finds a column of the draft by its name in any letter case. */
static void
copy_scans (VtDataset *draft, const Part *part, GHashTable *known)
{
  for (gsize i = 0; i < part->data->n_scans; i++) {
    const VtScan *scan = &part->data->scans[i];
    draft->scans[part->row + i] = (VtScan){ g_strdup (scan->sample), g_strdup (scan->source),
                                            g_strdup (scan->excluded), vt_arrays_ref (scan->header) };
  }
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  for (guint c = 0; c < part->data->columns->len; c++) {
    const VtColumn *from = part->data->columns->pdata[c];
    g_autofree char *key = g_utf8_casefold (from->name, -1);
    VtColumn *to = g_hash_table_lookup (known, from->name);
    to = to ? to : g_hash_table_lookup (known, key);
    if (!to || g_hash_table_contains (used, to)) {
      to = vt_column_new (from->name, draft->n_scans);
      to->unit = g_strdup (from->unit);
      to->role = from->role;
      to->basis = from->basis;
      g_ptr_array_add (draft->columns, to);
      if (!g_hash_table_contains (known, key))
        g_hash_table_insert (known, g_steal_pointer (&key), to);
      g_hash_table_insert (known, g_strdup (from->name), to);
    }
    g_hash_table_add (used, to);
    for (gsize i = 0; i < from->n; i++)
      vt_column_set_text (to, part->row + i, from->texts[i]);
  }
}

static void
list_part (VtListing *listing, const Part *part)
{
  g_autofree char *name =
      g_filename_display_basename (part->data->scans[0].source ? part->data->scans[0].source : "");
  vt_listing_add (listing, "%s", name);
}

static void
report (const Merge *merge, VtDataset *draft)
{
  g_auto (VtListing) moved = { 0 }, narrow = { 0 }, vague = { 0 };
  for (const Part *part = merge->parts; part < merge->parts + merge->n; part++) {
    if (part->refusal) {
      vt_dataset_notify (draft, VT_NOTICE_ERROR, part->data->scans[0].source, NULL, "%s", part->refusal);
      vt_dataset_suggest (draft, part->remedy);
      continue;
    }
    vt_notices_copy (draft, part->data);
    if (part->narrows)
      list_part (&narrow, part);
    if (merge->axis->n > 0 && !vt_regrid_same (merge->axis, part->axis))
      list_part (&moved, part);
    if (part->data->axis->quantity != merge->quantity && (merge->quantity || !merge->onto))
      list_part (&vague, part);
  }
  if (moved.count > 0) {
    g_autofree char *range = dup_range (lowest (merge->axis), highest (merge->axis), merge->unit);
    vt_dataset_notify (
        draft, VT_NOTICE_WARNING, NULL, NULL,
        merge->onto ? _ ("These are resampled to the calibration’s grid, %s: %s")
                    : _ ("The files are on different grids. These are resampled to the common range, %s: %s"),
        range, vt_listing_text (&moved));
  }
  if (narrow.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, NULL, NULL,
                       _ ("These files cover less than the usual range, and the rest are cut to match. Check "
                          "that they are complete: %s"),
                       vt_listing_text (&narrow));
  if (vague.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, NULL, NULL,
                       merge->onto
                           ? _ ("These are taken to hold the same quantity as the calibration’s spectra: %s")
                           : _ ("Only some files say what quantity they hold. These are taken to hold the "
                                "same as the rest: %s"),
                       vt_listing_text (&vague));
}

static gboolean
settle (Merge *merge, const VtAxis *onto, GError **error)
{
  if (merge->parts[0].data->axis->n == 0) {
    merge->axis = vt_axis_ref (merge->parts[0].data->axis);
    return TRUE;
  }
  settle_quantity (merge, onto);
  settle_unit (merge, onto);
  if (onto) {
    merge->axis = vt_axis_new (onto->x, onto->n, merge->unit, merge->quantity);
    refuse_odd_ranges (merge, lowest (onto), highest (onto), 0);
  }
  if (next (merge, NULL))
    return onto || settle_grid (merge, error);
  return vt_fail (error, VT_ERROR_DATA, "%s: %s", merge->parts[0].data->scans[0].source,
                  merge->parts[0].refusal);
}

VtDataset *
vt_merge (const GPtrArray *parts, gboolean first_leads, const VtAxis *onto, VtRun *run, GError **error)
{
  if (parts->len == 1 && !onto)
    return vt_dataset_draft (parts->pdata[0]);
  g_auto (Merge) merge = { g_new0 (Part, parts->len), parts->len, onto };
  for (gsize i = 0; i < merge.n; i++) {
    merge.parts[i].data = parts->pdata[i];
    merge.parts[i].weight = i == 0 && first_leads ? INFINITY : (double) merge.parts[i].data->n_scans;
  }
  if (!settle (&merge, onto, error))
    return NULL;
  g_assert (merge.axis != NULL);
  gsize rows = 0;
  for (Part *part = NULL; (part = next (&merge, part));) {
    part->row = rows;
    rows += part->data->n_scans;
  }
  if (!vt_check_size (rows, merge.axis->n, error))
    return NULL;
  merge.values = vt_matrix_new (rows, merge.axis->n);
  vt_run_loop (run, merge.n, copy_values, &merge);

  VtDataset *draft = vt_dataset_new (merge.axis, merge.values);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (Part *part = NULL; (part = next (&merge, part));)
    copy_scans (draft, part, known);
  report (&merge, draft);
  return draft;
}
