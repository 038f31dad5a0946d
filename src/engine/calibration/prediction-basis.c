/* Predictions on another coal basis, by way of the dry one.
 *
 * A converted value depends on several predictions. Its interval runs between the extremes that their
 * intervals allow, which is wider than 95 % needs, and its verdict is the worst of theirs. */
#include <math.h>
#include <string.h>

#include "data/coal.h"
#include "engine/calibration/prediction.h"

/* The terms of one conversion. For fixed carbon, the value is the volatiles. */
enum {
  VALUE,
  MOISTURE,
  TOTAL_MOISTURE,
  ASH,
  N_TERMS
};

typedef struct {
  const VtPrediction *prediction;
  const VtPredicted *terms[N_TERMS]; /* NULL where none is predicted */
  VtBasis to, ash_basis;
  double total_moisture;
  gboolean by_difference;
} Conversion;

static VtBasis
basis_of (const char *name, VtBasis basis)
{
  if (!basis)
    vt_coal_recognise (name, &basis);
  return basis;
}

gboolean
vt_calibration_has_basis (const VtCalibration *calibration)
{
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (!calibration->outputs[t].predictor->labels &&
        basis_of (calibration->outputs[t].name, calibration->outputs[t].basis))
      return TRUE;
  return FALSE;
}

/* The first target that holds this part on this basis, or on any known one for VT_BASIS_NONE. */
static const VtPredicted *
find_part (const VtPrediction *prediction, VtCoalPart part, VtBasis wanted)
{
  for (guint t = 0; t < prediction->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (prediction, t);
    VtBasis basis = basis_of (target->name, target->basis);
    if (!target->labels && vt_coal_recognise (target->name, NULL) == part && basis &&
        (!wanted || basis == wanted))
      return target;
  }
  return NULL;
}

/* Between the dry basis and another. Only the air-dried one needs the moisture of the air-dried sample; for
 * the others, the dry sample stands in for it. */
static double
rebase (double value, VtBasis from, VtBasis to, const double *x, double dry_ash)
{
  VtCoal coal = { .moisture_ad = 0, .moisture_ar = x[TOTAL_MOISTURE], .ash_ad = dry_ash };
  if (from == VT_BASIS_AIR_DRIED || to == VT_BASIS_AIR_DRIED) {
    coal.moisture_ad = x[MOISTURE];
    coal.ash_ad = NAN;
  }
  return vt_coal_convert (value, from, to, coal);
}

static double
evaluate (const Conversion *conversion, const double *x)
{
  const VtPredicted *own = conversion->terms[VALUE];
  double dry_ash = rebase (x[ASH], conversion->ash_basis, VT_BASIS_DRY, x, NAN);
  double dry = rebase (x[VALUE], basis_of (own->name, own->basis), VT_BASIS_DRY, x, dry_ash);
  return rebase (conversion->by_difference ? vt_coal_fixed_carbon (0, dry_ash, dry) : dry, VT_BASIS_DRY,
                 conversion->to, x, dry_ash);
}

static void
inherit (VtEstimate *estimate, const VtEstimate *from)
{
  for (GStrv reason = from->reasons; reason && *reason; reason++)
    vt_estimate_judge (estimate, from->verdict, "%s", *reason);
}

/* A sample's lab value, on whichever of its scans it was typed; NaN if it has none. */
static double
measured (const VtDataset *dataset, gsize sample, VtCoalPart part, VtBasis basis)
{
  for (guint c = 0; c < dataset->columns->len; c++) {
    const VtColumn *column = dataset->columns->pdata[c];
    if (column->basis == basis && vt_coal_recognise (column->name, NULL) == part)
      return column->numbers[vt_dataset_sample_cell (dataset, column, &dataset->samples[sample], NULL)];
  }
  return NAN;
}

/* Each term is a prediction or else a measurement, except that a measured total moisture comes first. Sets
 * the basis of a measured ash. */
static void
gather_terms (Conversion *conversion, gsize sample, double *x, const VtEstimate **estimates)
{
  static const VtBasis ash_bases[] = { VT_BASIS_DRY, VT_BASIS_AIR_DRIED, VT_BASIS_AS_RECEIVED };
  const VtDataset *dataset = conversion->prediction->dataset;
  double total_moisture = measured (dataset, sample, VT_COAL_MOISTURE, VT_BASIS_AS_RECEIVED);
  x[MOISTURE] = measured (dataset, sample, VT_COAL_MOISTURE, VT_BASIS_AIR_DRIED);
  x[TOTAL_MOISTURE] = isnan (total_moisture) ? conversion->total_moisture : total_moisture;
  x[ASH] = NAN;
  for (gsize b = 0; !conversion->terms[ASH] && isnan (x[ASH]) && b < G_N_ELEMENTS (ash_bases); b++) {
    conversion->ash_basis = ash_bases[b];
    x[ASH] = measured (dataset, sample, VT_COAL_ASH, ash_bases[b]);
  }
  for (int k = 0; k < N_TERMS; k++) {
    gboolean measurement_first = k == TOTAL_MOISTURE && !isnan (x[k]);
    estimates[k] = NULL;
    if (conversion->terms[k] && !measurement_first) {
      estimates[k] = &conversion->terms[k]->estimates[sample];
      x[k] = estimates[k]->value;
    }
  }
}

/* The outcome if one term had this value. */
static double
evaluate_with (const Conversion *conversion, const double *x, int term, double value)
{
  double changed[N_TERMS];
  memcpy (changed, x, sizeof changed);
  changed[term] = value;
  return evaluate (conversion, changed);
}

static gboolean
depends_on (const Conversion *conversion, const double *x, int term)
{
  return isnan (evaluate_with (conversion, x, term, NAN));
}

static void
convert_sample (Conversion *conversion, gsize sample, VtEstimate *estimate)
{
  const VtEstimate *estimates[N_TERMS];
  double x[N_TERMS], least[N_TERMS], most[N_TERMS];
  gather_terms (conversion, sample, x, estimates);
  estimate->value = evaluate (conversion, x);
  for (int k = 0; k < N_TERMS; k++) {
    least[k] = most[k] = x[k];
    if (!estimates[k])
      continue;
    if (depends_on (conversion, x, k))
      inherit (estimate, estimates[k]);
    /* No interval may reach a negative moisture or ash. */
    double lower = k == VALUE ? estimates[k]->lower : MAX (MIN (0, x[k]), estimates[k]->lower);
    gboolean rises = evaluate_with (conversion, x, k, lower) <= estimate->value;
    least[k] = rises ? lower : estimates[k]->upper;
    most[k] = rises ? estimates[k]->upper : lower;
  }
  estimate->lower = evaluate (conversion, least);
  estimate->upper = evaluate (conversion, most);
  if (isnan (estimate->value) && estimate->verdict != VT_VERDICT_OUTSIDE)
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("A moisture or ash that the conversion needs is missing or impossible"));
  else if (conversion->by_difference && estimate->value < 0)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       _ ("Moisture, ash and volatiles add up to more than 100 %%"));
  vt_estimate_keep_within (estimate, conversion->terms[VALUE]->bounds);
}

static gboolean
check_terms (const Conversion *conversion, GError **error)
{
  static const char *const lacks[] = {
    [MOISTURE] = N_ ("“%s” cannot be converted without the air-dried moisture. Predict it too, or add it as "
                     "a column M_ad"),
    [TOTAL_MOISTURE] = N_ ("“%s” cannot be converted without a measured total moisture. Give it, "
                           "or add it as a column M_ar"),
    [ASH] = N_ ("“%s” cannot be converted without the ash. Predict it too, or add it as a column A_ad"),
  };
  for (int k = MOISTURE; k < N_TERMS; k++) {
    double x[N_TERMS] = { 1, 1, 1, 1 };
    gboolean had = conversion->terms[k] || !depends_on (conversion, x, k);
    Conversion gathering = *conversion;
    for (gsize s = 0; !had && s < conversion->prediction->dataset->n_samples; s++) {
      const VtEstimate *estimates[N_TERMS];
      gather_terms (&gathering, s, x, estimates);
      had = !isnan (x[k]);
    }
    VtSetting setting = k == TOTAL_MOISTURE ? VT_SETTING_TOTAL_MOISTURE : VT_SETTING_NONE;
    if (!had)
      return vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (setting), _ (lacks[k]),
                           conversion->terms[VALUE]->name);
  }
  return TRUE;
}

static gboolean
add_converted (VtPrediction *converted, Conversion conversion, const char *name, GError **error)
{
  const VtPredicted *own = conversion.terms[VALUE], *ash = conversion.terms[ASH];
  conversion.ash_basis = ash ? basis_of (ash->name, ash->basis) : VT_BASIS_DRY;
  /* Only a spectrum of the coal as received can tell its total moisture. */
  if (basis_of (own->name, own->basis) == VT_BASIS_AS_RECEIVED)
    conversion.terms[TOTAL_MOISTURE] =
        find_part (conversion.prediction, VT_COAL_MOISTURE, VT_BASIS_AS_RECEIVED);
  if (!check_terms (&conversion, error))
    return FALSE;
  g_autofree char *named = g_strdup_printf ("%s → %s", name, vt_basis_id (conversion.to));
  VtEstimate *estimates = vt_prediction_add (converted, named, own->unit, conversion.to, NULL);
  vt_prediction_bound_last (converted, own->bounds);
  for (gsize s = 0; s < converted->dataset->n_samples; s++)
    convert_sample (&conversion, s, &estimates[s]);
  return TRUE;
}

static void
add_unchanged (VtPrediction *converted, const VtPredicted *target)
{
  VtEstimate *estimates = vt_prediction_add (converted, target->name, target->unit, target->basis,
                                             (const char *const *) target->labels);
  vt_prediction_bound_last (converted, target->bounds);
  for (gsize s = 0; s < converted->dataset->n_samples; s++) {
    estimates[s] = target->estimates[s];
    estimates[s].support = g_strdup (estimates[s].support);
    estimates[s].reasons = g_strdupv (estimates[s].reasons);
  }
}

/* Moisture defines a basis, ash has no dry ash-free value, and net calorific value does not scale. */
static gboolean
converts (const VtPredicted *target, VtBasis to)
{
  VtCoalPart part = vt_coal_recognise (target->name, NULL);
  VtBasis from = basis_of (target->name, target->basis);
  return !target->labels && from && from != to && part != VT_COAL_MOISTURE && part != VT_COAL_NET_CALORIFIC &&
         !(part == VT_COAL_ASH && to == VT_BASIS_DRY_ASH_FREE);
}

VtPrediction *
vt_prediction_convert (const VtPrediction *prediction, VtBasis to, double total_moisture, GError **error)
{
  g_autoptr (VtPrediction) converted = vt_prediction_new (prediction->dataset, prediction->simulated);
  Conversion conversion = { prediction,
                            { [MOISTURE] = find_part (prediction, VT_COAL_MOISTURE, VT_BASIS_AIR_DRIED),

                              [ASH] = find_part (prediction, VT_COAL_ASH, VT_BASIS_NONE) },
                            .to = to,
                            .total_moisture = total_moisture };
  gboolean any = FALSE;
  for (guint t = 0; t < prediction->targets->len; t++) {
    const VtPredicted *target = conversion.terms[VALUE] = vt_prediction_target (prediction, t);
    any = any || basis_of (target->name, target->basis);
    if (!converts (target, to))
      add_unchanged (converted, target);
    else if (!add_converted (converted, conversion, target->name, error))
      return NULL;
  }
  if (!any) {
    vt_fail (error, VT_ERROR_DATA,
             _ ("No target of the calibration has a coal basis. Before training, set the basis of each, or "
                "name it like A_ad"));
    return NULL;
  }
  conversion.terms[VALUE] = find_part (prediction, VT_COAL_VOLATILES, VT_BASIS_NONE);
  conversion.by_difference = TRUE;
  if (conversion.terms[VALUE] && conversion.terms[ASH])
    add_converted (converted, conversion, "FC by difference", NULL);
  return g_steal_pointer (&converted);
}
