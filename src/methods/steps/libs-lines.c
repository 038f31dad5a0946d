/* The inputs that the LIBS paper chose for coal: the windows of its Table 2, or the peaks of its Table 1. */
#include "methods/steps/libs-lines.h"

#include <math.h>

#include "base/number.h"
#include "methods/steps/crop.h"
#include "methods/steps/rows.h"

/* A line is sharp if it stands this many times above the lowest value within FLANK_NM on each side. */
#define SHARP_RATIO 1.5
#define FLANK_NM 3.0

const VtEmissionLine vt_emission_lines[] = {
  { "C", 247.8561 },  { "Fe", 259.9396 }, { "Mg", 279.5528 },  { "Mg", 280.2704 }, { "Mg", 285.2127 },
  { "Si", 288.1577 }, { "Al", 308.2153 }, { "Al", 309.2710 },  { "Ca", 315.8869 }, { "Ca", 317.9332 },
  { "Ti", 334.9405 }, { "Ti", 336.1227 }, { "Ti", 337.2798 },  { "Ti", 338.3769 }, { "Ca", 393.3661 },
  { "Al", 394.4006 }, { "Al", 396.1520 }, { "Ca", 396.8467 },  { "Fe", 404.5813 }, { "O", 407.5862 },
  { "Ca", 422.6727 }, { "H", 434.0462 },  { "Fe", 438.35449 }, { "O", 441.4905 },  { "Li", 460.2898 },
  { "Na", 588.9950 }, { "Na", 589.5924 }, { "H", 656.2819 },   { "H", 656.2852 },  { "Li", 670.7775 },
  { "K", 766.4899 },  { "K", 769.8965 },  { "O", 777.1944 },   { "O", 777.5388 },  { 0 },
};

static const VtChoice sets[] = {
  { "ash", N_ ("Ash windows") },
  { "volatile", N_ ("Volatile matter windows") },
  { "calorific", N_ ("Calorific value windows") },
  { "lines", N_ ("Peaks of all lines") },
  { 0 },
};

/* In the order of the sets. */
static const char *const windows[] = {
  /* Ash */
  "287.917..288.505+308.055..308.615+308.845..309.827+394.060..394.714+395.448..396.508+"
  "279.268..279.683+765.247..766.938+768.723..770.204+335.712..336.326+438.056..438.580+"
  "588.252..590.309+392.915..393.815+396.508..397.483+422.186..423.116+669.629..671.148nm",
  /* Volatile matter */
  "247.332..248.302+380.918..390.123+648.881..661.868+773.839..779.961+394.060..394.714+"
  "395.448..396.508+279.268..279.683+392.915..393.815+396.508..397.483+438.056..438.580nm",
  /* Calorific value */
  "247.332..248.302+470.238..473.889+380.918..390.123+432.243..432.850+648.881..661.868+"
  "406.911..408.268+441.046..441.939+773.839..779.961+394.060..394.714+395.448..396.508+"
  "279.268..279.683+392.915..393.815+396.508..397.483+422.186..423.116+438.056..438.580+"
  "287.917..288.505nm",
};

typedef struct {
  double position;
  gsize first, count; /* the bands within reach */
} Peak;

/* The lowest and highest value of the summed spectra within `nm` of a position. FALSE if no band is there. */
static gboolean
summed_extremes (const VtSpectra *spectra, double position, double nm, double *low, double *high)
{
  VtRange range = { position - nm, position + nm, VT_UNIT_NM };
  if (!vt_axis_adopt_range (spectra->axis, &range, NULL))
    return FALSE;
  gsize first, count = vt_range_bands (spectra->axis, &range, &first);
  *low = INFINITY;
  *high = -INFINITY;
  for (gsize j = first; j < first + count; j++) {
    double sum = 0;
    for (gsize i = 0; i < spectra->x->rows; i++)
      if (!isnan (vt_matrix_row (spectra->x, i)[j]))
        sum += vt_matrix_row (spectra->x, i)[j];
    *low = MIN (*low, sum);
    *high = MAX (*high, sum);
  }
  return count > 0;
}

gboolean
vt_spectra_show_lines (const VtSpectra *spectra)
{
  gsize covered = 0, sharp = 0;
  for (const VtEmissionLine *line = vt_emission_lines; line->element; line++) {
    double top, before, after, unused;
    if (!summed_extremes (spectra, line->nm, VT_LINE_REACH_NM, &unused, &top) ||
        !summed_extremes (spectra, line->nm - FLANK_NM / 2, FLANK_NM / 2, &before, &unused) ||
        !summed_extremes (spectra, line->nm + FLANK_NM / 2, FLANK_NM / 2, &after, &unused))
      continue;
    covered++;
    if (top > SHARP_RATIO * MAX (fabs (before), fabs (after)))
      sharp++;
  }
  return sharp > 0 && 3 * sharp >= covered;
}

static void
report_uncovered (const GString *uncovered, VtRun *run)
{
  if (uncovered->len)
    vt_run_warn (run, _ ("The spectra do not cover these inputs of “libs-lines”, or only in part: %s nm"),
                 uncovered->str);
}

/* Whether unbroken bands run through the range, to within a band's spacing at each end. */
static gboolean
covers (const VtAxis *axis, const VtRange *range)
{
  gsize first, count = vt_range_bands (axis, range, &first), last = first + count - 1;
  if (count == 0 || vt_axis_stretch_end (axis, first) <= last)
    return FALSE;
  double spacing = (axis->x[last] - axis->x[first]) / (double) MAX (count - 1, 1);
  gboolean continues_below = first > 0 && !axis->after_gap[first];
  gboolean continues_above = last + 1 < axis->n && !axis->after_gap[last + 1];
  gboolean reaches_low = continues_below || axis->x[first] - spacing <= range->low;
  gboolean reaches_high = continues_above || axis->x[last] + spacing >= range->high;
  return reaches_low && reaches_high;
}

static VtSpectra *
keep_windows (const VtSpec *spec, const VtSpectra *spectra, VtRun *run, GError **error)
{
  g_autoptr (GArray) ranges = vt_ranges_parse (windows[vt_spec_choice (spec, "set")], NULL);
  g_autoptr (GString) uncovered = g_string_new (NULL);
  for (guint r = 0; r < ranges->len; r++) {
    VtRange *range = &g_array_index (ranges, VtRange, r);
    g_autofree char *name = vt_ranges_to_text (&(VtRange){ range->low, range->high }, 1);
    vt_axis_adopt_range (spectra->axis, range, NULL);
    if (!covers (spectra->axis, range))
      g_string_append_printf (uncovered, "%s%s", uncovered->len ? ", " : "", name);
  }
  VtSpectra *out = vt_spectra_crop (spec, spectra, ranges, TRUE, run, error);
  if (out)
    report_uncovered (uncovered, run);
  return out;
}

static gboolean
take_peaks (const double *in, double *out, gconstpointer data)
{
  const GArray *peaks = data;
  for (guint i = 0; i < peaks->len; i++) {
    const Peak *peak = &g_array_index (peaks, Peak, i);
    out[i] = -INFINITY;
    /* A missing band may have been the peak. */
    for (gsize j = peak->first; j < peak->first + peak->count; j++)
      if (in[j] > out[i] || isnan (in[j]))
        out[i] = in[j];
  }
  return TRUE;
}

static GArray *
find_peaks (const VtAxis *axis, GString *uncovered)
{
  GArray *peaks = g_array_new (FALSE, FALSE, sizeof (Peak));
  for (const VtEmissionLine *line = vt_emission_lines; line->element; line++) {
    gboolean shares_previous_peak = line > vt_emission_lines && line->nm - line[-1].nm < VT_LINE_REACH_NM;
    if (shares_previous_peak)
      continue;
    VtRange reach = { line->nm - VT_LINE_REACH_NM, line->nm + VT_LINE_REACH_NM, VT_UNIT_NM };
    vt_axis_adopt_range (axis, &reach, NULL);
    Peak peak = { vt_unit_convert (line->nm, VT_UNIT_NM, axis->unit) };
    peak.count = vt_range_bands (axis, &reach, &peak.first);
    /* Wavenumbers ascend as wavelengths descend. */
    guint place = axis->unit == VT_UNIT_WAVENUMBER ? 0 : peaks->len;
    if (peak.count > 0)
      g_array_insert_val (peaks, place, peak);
    else
      g_string_append_printf (uncovered, "%s%s %s", uncovered->len ? ", " : "", line->element,
                              VT_ROUNDED (line->nm, 5));
  }
  return peaks;
}

static VtSpectra *
keep_peaks (const VtSpec *spec, const VtSpectra *spectra, VtRun *run, GError **error)
{
  g_autoptr (GString) uncovered = g_string_new (NULL);
  g_autoptr (GArray) peaks = find_peaks (spectra->axis, uncovered);
  if (peaks->len == 0) {
    g_autofree char *span = vt_axis_dup_span (spectra->axis, 0, spectra->axis->n - 1);
    vt_fail (error, VT_ERROR_DATA, _ ("No band lies on a line of “libs-lines”: the spectra cover %s"), span);
    return NULL;
  }
  report_uncovered (uncovered, run);
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, peaks->len, spectra->axis->unit, spectra->axis->quantity);
  for (guint i = 0; i < peaks->len; i++) {
    axis->x[i] = g_array_index (peaks, Peak, i).position;
    axis->after_gap[i] = i > 0;
  }
  return vt_map_rows (spec, spectra, axis, take_peaks, peaks, run, error);
}

static VtSpectra *
apply_libs_lines (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtRun *run,
                  GError **error)
{
  if (!vt_unit_converts (VT_UNIT_NM, spectra->axis->unit)) {
    vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_AXIS_UNIT, "nm"),
                  _ ("“libs-lines” needs wavelengths. Set the axis unit"));
    return NULL;
  }
  if (vt_spec_is (spec, "set", "lines"))
    return keep_peaks (spec, spectra, run, error);
  return keep_windows (spec, spectra, run, error);
}

static const VtParam params[] = {
  { "set", N_ ("Inputs"),
    N_ ("The windows chosen for one property, or the peak within 0.15 nm of every line"), VT_PARAM_CHOICE, 0,
    "ash", .choices = sets },
  { 0 },
};

const VtMethod vt_step_libs_lines = {
  .id = "libs-lines",
  .label = N_ ("LIBS lines"),
  .summary = N_ ("Keeps the emission lines of the elements that matter in coal."),
  .source = "The LIBS paper, Tables 1 and 2",
  .kind = VT_METHOD_STEP,
  .flags = VT_NEEDS_BANDS,
  .params = params,
  .apply = apply_libs_lines,
};
