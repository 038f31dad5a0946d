/* The steps that keep or drop ranges of bands. */
#include "methods/steps/crop.h"

#include <math.h>
#include <string.h>

#include "methods/steps/rows.h"

/* A range converted from another unit must still hold the band that its end names. */
#define END_TOLERANCE 1e-12

typedef struct {
  const guint *bands;
  gsize count;
} Kept;

gsize
vt_range_bands (const VtAxis *axis, const VtRange *range, gsize *first)
{
  gsize start = 0;
  while (start < axis->n && axis->x[start] + END_TOLERANCE * fabs (axis->x[start]) < range->low)
    start++;
  gsize end = start;
  while (end < axis->n && axis->x[end] - END_TOLERANCE * fabs (axis->x[end]) <= range->high)
    end++;
  *first = start;
  return end - start;
}

char *
vt_axis_dup_span (const VtAxis *axis, gsize first, gsize last)
{
  g_autofree char *from = vt_axis_dup_band_name (axis, first);
  g_autofree char *to = vt_axis_dup_band_name (axis, last);
  return g_strdup_printf ("%s – %s", from, to);
}

static gboolean
keep_bands (const double *in, double *out, gconstpointer data)
{
  const Kept *kept = data;
  for (gsize j = 0; j < kept->count; j++)
    out[j] = in[kept->bands[j]];
  return TRUE;
}

VtSpectra *
vt_spectra_crop (const VtSpec *spec, const VtSpectra *spectra, const GArray *ranges, gboolean inside,
                 VtRun *run, GError **error)
{
  const VtAxis *axis = spectra->axis;
  g_autofree guint8 *covered = g_new0 (guint8, axis->n);
  for (guint r = 0; r < ranges->len; r++) {
    gsize first, count = vt_range_bands (axis, &g_array_index (ranges, VtRange, r), &first);
    memset (covered + first, TRUE, count);
  }
  g_autofree guint *bands = g_new (guint, axis->n);
  Kept kept = { bands, 0 };
  for (guint j = 0; j < axis->n; j++)
    if (covered[j] == inside)
      bands[kept.count++] = j;
  if (kept.count == 0) {
    g_autofree char *span = vt_axis_dup_span (axis, 0, axis->n - 1);
    g_autofree char *step = vt_spec_to_text (spec);
    vt_fail (error, VT_ERROR_DATA, _ ("“%s” leaves no bands: the spectra cover %s"), step, span);
    return NULL;
  }
  g_autoptr (VtAxis) picked = vt_axis_pick (axis, bands, kept.count);
  return vt_map_rows (spec, spectra, picked, keep_bands, &kept, run, error);
}

static VtSpectra *
apply_ranges (const VtSpec *spec, const VtSpectra *spectra, gboolean inside, VtRun *run, GError **error)
{
  g_autoptr (GArray) ranges = vt_spec_ranges (spec, "ranges", spectra->axis, error);
  if (!ranges)
    return NULL;
  VtSpectra *out = vt_spectra_crop (spec, spectra, ranges, inside, run, error);
  if (!out)
    return NULL;
  for (guint r = 0; r < ranges->len; r++) {
    gsize first;
    if (vt_range_bands (spectra->axis, &g_array_index (ranges, VtRange, r), &first) == 0) {
      g_autofree char *text = vt_ranges_to_text (&g_array_index (ranges, VtRange, r), 1);
      vt_run_warn (run, _ ("The range %s of “%s” holds no bands"), text, spec->method->id);
    }
  }
  return out;
}

static VtSpectra *
apply_crop (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run, GError **error)
{
  return apply_ranges (spec, spectra, TRUE, run, error);
}

static VtSpectra *
apply_exclude (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
               GError **error)
{
  return apply_ranges (spec, spectra, FALSE, run, error);
}

static const VtParam params[] = {
  { "ranges", N_ ("Ranges"), N_ ("Such as 8..13 or 8..13um; join several with +"), VT_PARAM_RANGES,
    VT_PARAM_REQUIRED },
  { 0 },
};

const VtMethod vt_step_crop = {
  .id = "crop",
  .label = N_ ("Crop"),
  .summary = N_ ("Keeps the bands inside the ranges."),
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .params = params,
  .quick = "ranges=1020..1200",
  .apply = apply_crop,
};

const VtMethod vt_step_exclude = {
  .id = "exclude",
  .label = N_ ("Exclude"),
  .summary = N_ ("Drops the bands inside the ranges, such as water vapour or a detector join."),
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .params = params,
  .quick = "ranges=1100..1120",
  .apply = apply_exclude,
};
