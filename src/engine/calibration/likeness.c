#include "engine/calibration/likeness.h"

#include <math.h>

/* Of the bands that count. The noisy ends of a sound spectrum may have a few impossible values. */
#define MOST_IMPOSSIBLE_SHARE 0.05

VtLikeness
vt_likeness_prepare (const VtDomain *domain, const VtAxis *axis, const VtSpectra *spectra,
                     const VtMatrix *distances, VtRun *run)
{
  VtLikeness likeness = { domain, axis, spectra, distances };
  if (!domain) {
    likeness.bands = g_array_new (FALSE, FALSE, sizeof (guint));
    for (guint j = 0; j < spectra->axis->n; j++)
      g_array_append_val (likeness.bands, j);
  } else if (!spectra->axis->names) {
    likeness.bands = vt_domain_dup_kept_bands (domain, spectra, run);
    likeness.signal = vt_domain_signal (domain, likeness.bands);
  }
  return likeness;
}

void
vt_likeness_clear (VtLikeness *likeness)
{
  g_clear_pointer (&likeness->bands, g_array_unref);
}

static void
judge_inputs (const VtLikeness *likeness, gsize sample, VtEstimate *estimate)
{
  const VtMatrix *envelope = likeness->domain->envelope;
  VtMatrix flat = vt_spectra_flat (likeness->spectra);
  for (gsize i = 0; i < flat.cols; i++) {
    gsize j = i % envelope->cols;
    double value = vt_matrix_row (&flat, sample)[i];
    double low = vt_matrix_row (envelope, VT_ENVELOPE_LOW)[j],
           high = vt_matrix_row (envelope, VT_ENVELOPE_HIGH)[j];
    double rounding = 1e-12 * fmax (fabs (low), fabs (high));
    if (value < low - rounding || value > high + rounding)
      vt_estimate_judge (
          estimate, VT_VERDICT_OUTSIDE, _ ("The input “%s” is %s, beyond its trained range of %s to %s"),
          likeness->axis->names[j], VT_ROUNDED (value, 4), VT_ROUNDED (low, 4), VT_ROUNDED (high, 4));
  }
}

/* Noise adds to T² and Q in inverse proportion to the number of scans that were averaged. It always raises Q,
 * though not always past its limit, so a high T² beside a low Q comes from the sample itself. */
static gboolean
could_be_noise (double t2, double q, double noisier)
{
  return t2 <= noisier && q <= noisier && q > 1 / noisier;
}

static void
judge_distances (const VtDomain *domain, const VtSpectra *spectra, gsize sample, const double *distances,
                 VtEstimate *estimate)
{
  double t2 = distances[VT_DISTANCE_T2], q = distances[VT_DISTANCE_Q];
  if (t2 <= 1 && q <= 1)
    return;
  gboolean named = spectra->axis->names != NULL, by_q = !(q <= 1);
  const char *times = VT_ROUNDED (by_q ? q : t2, 3);
  if (!named && could_be_noise (t2, q, domain->scans / (double) vt_spectra_count_scans (spectra, sample)))
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       /* Translators: the first %s is Q or T². */
                       _ ("It has fewer scans than the training samples, which may be why %s is %s times its "
                          "limit. Scan it again"),
                       by_q ? "Q" : "T²", times);
  else if (!by_q)
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("It is far from the training samples (T² is %s times its limit)"), times);
  else if (named)
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("No training sample combines its inputs like this (Q is %s times its limit)"),
                       times);
  else
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("The spectrum has features that no training sample has (Q is %s times its limit)"),
                       times);
}

static gboolean
is_impossible_emissivity (double value)
{
  return value < 0 || value > VT_HIGHEST_EMISSIVITY;
}

/* Bands at which training spectra were impossible too, as they are in percent, do not count. */
static void
judge_emissivity (const VtLikeness *likeness, const double *spectrum, VtEstimate *estimate)
{
  const VtMatrix *envelope = likeness->domain ? likeness->domain->envelope : NULL;
  guint count = 0, first = 0;
  for (guint i = 0; i < likeness->bands->len; i++) {
    guint j = g_array_index (likeness->bands, guint, i);
    gboolean trained_so =
        envelope && (is_impossible_emissivity (vt_matrix_row (envelope, VT_ENVELOPE_LOW)[j]) ||
                     is_impossible_emissivity (vt_matrix_row (envelope, VT_ENVELOPE_HIGH)[j]));
    if (trained_so || !is_impossible_emissivity (spectrum[j]))
      continue;
    if (count == 0)
      first = j;
    count++;
  }
  if (count <= MOST_IMPOSSIBLE_SHARE * likeness->bands->len)
    return;
  g_autofree char *band = vt_axis_dup_band_name (likeness->spectra->axis, first);
  vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE, _ ("The emissivity is %s at %s, which is impossible"),
                     VT_ROUNDED (spectrum[first], 3), band);
}

static void
judge_signal (const VtLikeness *likeness, const double *spectrum, gsize scans, VtEstimate *estimate)
{
  double factor = NAN;
  switch (vt_signal_judge (&likeness->signal, spectrum, likeness->bands, &factor)) {
  case VT_SIGNAL_FLAT:
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("The scan is blank: it has the same value at every band"));
    break;
  case VT_SIGNAL_NOISE:
    /* More scans might bring a spectrum out of it. */
    vt_estimate_judge (
        estimate, (double) scans < round (likeness->domain->scans) ? VT_VERDICT_CHECK : VT_VERDICT_OUTSIDE,
        _ ("The scan is mostly noise. Check the lamp and the sample"));
    break;
  case VT_SIGNAL_WEAK:
    vt_estimate_judge (
        estimate, VT_VERDICT_OUTSIDE,
        _ ("The spectrum is %s times weaker than any training spectrum: a blank scan, or another "
           "scale, such as fractions for percent"),
        VT_ROUNDED (factor, 2));
    break;
  case VT_SIGNAL_STRONG:
    vt_estimate_judge (
        estimate, VT_VERDICT_OUTSIDE,
        _ ("The spectrum is %s times stronger than any training spectrum: another scale, such as "
           "percent for fractions"),
        VT_ROUNDED (factor, 2));
    break;
  case VT_SIGNAL_SOUND:
    break;
  }
}

/* A mean of several scans hides a blank one. Noise does not count here, since single scans have more of it.
 */
static void
judge_scans (const VtLikeness *likeness, gsize sample, VtEstimate *estimate)
{
  const VtSpectra *spectra = likeness->spectra;
  if (spectra->times || vt_spectra_count_scans (spectra, sample) < 2)
    return;
  g_autoptr (VtSpectra) one = vt_spectra_pick (spectra, &(guint){ (guint) sample }, 1);
  g_autoptr (VtSpectra) scans = vt_spectra_separate_scans (one);
  VtSignal any_roughness = likeness->signal;
  any_roughness.roughness = INFINITY;
  for (gsize i = 0; i < scans->n; i++) {
    double factor;
    if (vt_signal_judge (&any_roughness, vt_matrix_row (scans->x, i), likeness->bands, &factor) !=
        VT_SIGNAL_SOUND)
      vt_estimate_judge (estimate, VT_VERDICT_CHECK, _ ("One of its scans is blank or on another scale"));
  }
}

static void
judge_spectra (const VtLikeness *likeness, gsize sample, VtEstimate *estimate)
{
  const VtSpectra *spectra = likeness->spectra;
  for (gsize t = 0; t < spectra->n_times && estimate->verdict == VT_VERDICT_OK; t++) {
    const double *spectrum = vt_matrix_row (spectra->x, sample * spectra->n_times + t);
    if (spectra->axis->quantity == VT_QUANTITY_EMISSIVITY)
      judge_emissivity (likeness, spectrum, estimate);
    if (likeness->domain)
      judge_signal (likeness, spectrum, vt_spectra_count_scans (spectra, sample), estimate);
  }
}

/* The plainest cause comes first, and the tests that would only repeat it are left out. */
void
vt_likeness_judge (const VtLikeness *likeness, gsize sample, VtEstimate *estimate)
{
  const VtSpectra *spectra = likeness->spectra;
  if (spectra->axis->names)
    judge_inputs (likeness, sample, estimate);
  else
    judge_spectra (likeness, sample, estimate);
  if (!likeness->domain)
    return;
  const double *distances = vt_matrix_row (likeness->distances, sample);
  estimate->place[0] = distances[VT_DISTANCE_PC1];
  estimate->place[1] = distances[VT_DISTANCE_PC2];
  if (estimate->verdict == VT_VERDICT_OUTSIDE)
    return;
  judge_distances (likeness->domain, spectra, sample, distances, estimate);
  if (!spectra->axis->names)
    judge_scans (likeness, sample, estimate);
}
