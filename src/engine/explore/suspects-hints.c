/* A hint is a simple slip that, once undone, brings a value back to what is expected. */
#include "engine/explore/suspects.h"

#include <math.h>

#include "data/no-data.h"

#define FITS 3.0            /* the score of a value that agrees with its spectrum */
#define SHARE_LEFT 0.2      /* or the share of a gross error that may remain */
#define MOST_LEFT 0.5       /* the share that may remain of any error */
#define MOST_PLACES 3       /* that a decimal point slips by: from percent to g/kg is one, to mg/g is three */
#define DECIMAL_RATIO 1.6   /* within which a mended value lies of the expected one */
#define MOST_DOUBTFUL 400   /* beyond this the fault is no swap of two */
#define FEW_PARTNERS 5      /* among more values that are hardly in doubt, one would fit by chance */
#define ONE_TARGET_MORE 4.0 /* in squared scores: what each further target that a swap mends counts for */

typedef struct {
  guint a, b; /* into the doubtful values */
  double misfit;
} Swap;

static gboolean
is_mended (double before, double after)
{
  return fabs (after) <= fmax (FITS, SHARE_LEFT * fabs (before)) && fabs (after) <= MOST_LEFT * fabs (before);
}

/* NaN if no place for the point fits. Near zero any small value would fit, so the ratio must be right too. */
static double
mend_decimal (const VtScreening *screening, const VtSuspect *suspect)
{
  double ratio = screening->expected[suspect->sample] / suspect->value;
  if (!(ratio > 0) || !isfinite (ratio))
    return NAN;
  double places = round (log10 (ratio));
  double mended = suspect->value * pow (10, places);
  double after = vt_screening_score (screening, suspect->sample, mended);
  gboolean near = fabs (log10 (ratio) - places) <= log10 (DECIMAL_RATIO);
  gboolean fits = places != 0 && fabs (places) <= MOST_PLACES && near && is_mended (suspect->score, after);
  return fits ? mended : NAN;
}

/* The sum of two samples' squared scores, as they stand or with their values exchanged. */
static double
misfit_of_pair (const VtScreening *screening, guint a, guint b, gboolean exchanged)
{
  double first = vt_screening_score (screening, a, screening->values[exchanged ? b : a]);
  double second = vt_screening_score (screening, b, screening->values[exchanged ? a : b]);
  return first * first + second * second;
}

/* Several partners may fit one target. If whole samples were swapped, the other targets tell which it was. */
static double
misfit_of_swap (const GPtrArray *screenings, guint target, guint a, guint b)
{
  double misfit = misfit_of_pair (screenings->pdata[target], a, b, TRUE);
  for (guint t = 0; t < screenings->len; t++) {
    double gain = misfit_of_pair (screenings->pdata[t], a, b, FALSE) -
                  misfit_of_pair (screenings->pdata[t], a, b, TRUE);
    if (t != target && gain > FITS * FITS)
      misfit -= ONE_TARGET_MORE;
  }
  return misfit;
}

static gboolean
is_suspect (const VtSuspect *value)
{
  return fabs (value->score) > VT_SUSPECT_SCORE;
}

static gboolean
fits_in_place_of (const VtScreening *screening, const VtSuspect *value, const VtSuspect *other)
{
  /* A slipped decimal explains a value better than a partner that is hardly in doubt. */
  if (value->hint == VT_HINT_DECIMAL && !is_suspect (other))
    return FALSE;
  return is_mended (value->score, vt_screening_score (screening, value->sample, other->value));
}

static int
compare_swaps (gconstpointer a, gconstpointer b)
{
  double first = ((const Swap *) a)->misfit, second = ((const Swap *) b)->misfit;
  return (first > second) - (first < second);
}

static GArray *
find_swaps (const GPtrArray *screenings, guint target, const VtSuspect *doubtful, guint count)
{
  const VtScreening *screening = screenings->pdata[target];
  GArray *swaps = g_array_new (FALSE, FALSE, sizeof (Swap));
  guint hardly_in_doubt = 0;
  for (guint a = 0; a < count; a++)
    hardly_in_doubt += !is_suspect (&doubtful[a]);
  int suspects_needed = hardly_in_doubt <= FEW_PARTNERS ? 1 : 2;
  for (guint a = 0; count <= MOST_DOUBTFUL && a < count; a++) {
    for (guint b = 0; b < a; b++) {
      const VtSuspect *first = &doubtful[a], *second = &doubtful[b];
      if (is_suspect (first) + is_suspect (second) < suspects_needed)
        continue;
      if (!fits_in_place_of (screening, first, second) || !fits_in_place_of (screening, second, first))
        continue;
      Swap swap = { a, b, misfit_of_swap (screenings, target, first->sample, second->sample) };
      g_array_append_val (swaps, swap);
    }
  }
  g_array_sort (swaps, compare_swaps);
  return swaps;
}

/* One swap is a simpler story than two slipped decimals, so it takes their place. */
static void
pair_up (const GPtrArray *screenings, guint target, VtSuspect *doubtful, guint count)
{
  g_autoptr (GArray) swaps = find_swaps (screenings, target, doubtful, count);
  for (guint i = 0; i < swaps->len; i++) {
    const Swap *swap = &g_array_index (swaps, Swap, i);
    VtSuspect *first = &doubtful[swap->a], *second = &doubtful[swap->b];
    if (first->hint == VT_HINT_SWAP || second->hint == VT_HINT_SWAP)
      continue;
    first->hint = second->hint = VT_HINT_SWAP;
    first->partner = second->sample;
    second->partner = first->sample;
  }
}

static VtHint
hint_alone (const VtScreening *screening, VtSuspect *suspect)
{
  suspect->mended = mend_decimal (screening, suspect);
  if (!isnan (suspect->mended))
    return VT_HINT_DECIMAL;
  /* A spreadsheet makes 0 of an empty cell, and a code may lie too near the other values to be withheld. */
  gboolean stands_for_nothing = suspect->value == 0 || vt_looks_like_code (suspect->value);
  return stands_for_nothing ? VT_HINT_NO_DATA : VT_HINT_NONE;
}

void
vt_suspects_judge (const GPtrArray *screenings, guint target, GArray *listed)
{
  const VtScreening *screening = screenings->pdata[target];
  g_autoptr (GArray) doubtful = g_array_new (FALSE, FALSE, sizeof (VtSuspect));
  for (guint s = 0; s < screening->n; s++) {
    VtSuspect value = { s, target, screening->values[s],
                        vt_screening_score (screening, s, screening->values[s]) };
    if (is_suspect (&value))
      value.hint = hint_alone (screening, &value);
    if (fabs (value.score) > FITS)
      g_array_append_val (doubtful, value);
  }
  pair_up (screenings, target, (VtSuspect *) doubtful->data, doubtful->len);
  for (guint i = 0; i < doubtful->len; i++) {
    const VtSuspect *value = &g_array_index (doubtful, VtSuspect, i);
    if (is_suspect (value) || value->hint == VT_HINT_SWAP)
      g_array_append_vals (listed, value, 1);
  }
}
