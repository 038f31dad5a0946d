/* Every formula goes by way of the dry basis.
 *
 * A derived value depends on several predictions. Its interval runs between the extremes that their intervals
 * allow, which is wider than 95 % needs, and its verdict is the worst of theirs. */
#include "engine/calibration/derived-target.h"

#include <math.h>

#define WETTEST_COAL 70 /* percent, as soft brown coals have */

typedef enum {
  SOURCE,
  MOISTURE,
  TOTAL_MOISTURE,
  ASH,
  HYDROGEN,
  N_TERMS
} Term;

static const struct {
  VtCoalQuantity quantity;
  VtBasis basis; /* none for any */
  const char *lack, *request;
} needs[N_TERMS] = {
  [MOISTURE] = { VT_COAL_MOISTURE, VT_BASIS_AIR_DRIED,
                 N_ ("“%s” cannot be converted without the air-dried moisture. Train with it as a target "
                     "too. A table of spectra may instead have a column M_ad"),
                 N_ ("Needs the air-dried moisture as a target of the calibration") },
  [TOTAL_MOISTURE] = { VT_COAL_TOTAL_MOISTURE, VT_BASIS_AS_RECEIVED,
                       N_ ("“%s” cannot be converted without a measured total moisture. Give it, "
                           "or add it as a column M_ar"),
                       N_ ("Needs the total moisture") },
  [ASH] = { VT_COAL_ASH, VT_BASIS_NONE,
            N_ ("“%s” cannot be converted without the ash. Train with it as a target too. A table of spectra "
                "may instead have a column A_ad"),
            N_ ("Needs the ash as a target of the calibration") },
  [HYDROGEN] = { VT_COAL_HYDROGEN, VT_BASIS_NONE,
                 N_ ("“%s” cannot be converted without the hydrogen. Train with it as a target too. A table "
                     "of spectra may instead have a column H_ad"),
                 N_ ("Needs the hydrogen, as a column H_ad or as the coal’s usual value") },
};

/* Where each term comes from. */
typedef struct {
  const VtDerivation *derivation;
  const VtPredicted *predicted[N_TERMS]; /* NULL where none is */
  double scale[N_TERMS];                 /* from its unit to that of the formula: percent, or J/g */
  GPtrArray *columns[N_TERMS];           /* of lab values, the handiest basis first */
} Supply;

/* Those of one sample. */
typedef struct {
  double x[N_TERMS];
  VtBasis basis[N_TERMS];
  const VtEstimate *estimate[N_TERMS]; /* NULL for a lab value */
  gboolean has_usual_hydrogen;
} Terms;

const VtPredicted *
vt_prediction_find (const VtPrediction *prediction, VtCoalQuantity quantity, VtBasis basis)
{
  for (guint t = 0; t < prediction->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (prediction, t);
    if (!target->labels && target->quantity == quantity && target->basis &&
        (!basis || target->basis == basis))
      return target;
  }
  return NULL;
}

const char *
vt_prediction_heat_unit (const VtPrediction *prediction, const VtPredicted *target, GError **error)
{
  double largest = NAN;
  for (gsize s = 0; s < prediction->dataset->n_samples; s++)
    largest = fmax (largest, target->estimates[s].value);
  return vt_heat_unit_of (target->name, target->unit, largest, error);
}

static GPtrArray *
find_columns (const VtDataset *dataset, Term term)
{
  static const VtBasis bases[] = { VT_BASIS_DRY, VT_BASIS_AIR_DRIED, VT_BASIS_AS_RECEIVED,
                                   VT_BASIS_DRY_ASH_FREE };
  GPtrArray *found = g_ptr_array_new ();
  for (gsize b = 0; b < G_N_ELEMENTS (bases); b++) {
    for (guint c = 0; c < dataset->columns->len; c++) {
      VtColumn *column = dataset->columns->pdata[c];
      gboolean basis_serves = !needs[term].basis || needs[term].basis == bases[b];
      if (column->quantity == needs[term].quantity && column->basis == bases[b] && basis_serves)
        g_ptr_array_add (found, column);
    }
  }
  return found;
}

static Supply
find_supply (const VtDerivation *derivation, double source_scale)
{
  Supply supply = { derivation, .predicted[SOURCE] = derivation->source, .scale[SOURCE] = source_scale };
  for (Term k = MOISTURE; k < N_TERMS; k++) {
    supply.predicted[k] = vt_prediction_find (derivation->prediction, needs[k].quantity, needs[k].basis);
    supply.scale[k] = supply.predicted[k] ? vt_content_unit_size (supply.predicted[k]->unit) : NAN;
    supply.columns[k] = find_columns (derivation->prediction->dataset, k);
  }
  /* Only a spectrum of the coal as received can tell its total moisture. */
  if (derivation->source->basis != VT_BASIS_AS_RECEIVED)
    supply.predicted[TOTAL_MOISTURE] = NULL;
  return supply;
}

static void
supply_clear (Supply *supply)
{
  for (Term k = MOISTURE; k < N_TERMS; k++)
    g_ptr_array_unref (supply->columns[k]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Supply, supply_clear)

/* A sample's lab value, on whichever of its scans it was typed. */
static void
take_measured (const VtDataset *dataset, const GPtrArray *columns, gsize sample, Term k, Terms *terms)
{
  for (guint c = 0; c < columns->len && isnan (terms->x[k]); c++) {
    const VtColumn *column = columns->pdata[c];
    double value = column->numbers[vt_dataset_sample_cell (dataset, column, &dataset->samples[sample], NULL)];
    terms->x[k] = value * vt_content_unit_size (column->unit);
    terms->basis[k] = column->basis;
  }
}

double
vt_measured_total_moisture (const VtDataset *dataset, gsize sample, double otherwise)
{
  g_autoptr (GPtrArray) columns = find_columns (dataset, TOTAL_MOISTURE);
  Terms terms = { .x[TOTAL_MOISTURE] = NAN };
  take_measured (dataset, columns, sample, TOTAL_MOISTURE, &terms);
  return isnan (terms.x[TOTAL_MOISTURE]) ? otherwise : terms.x[TOTAL_MOISTURE];
}

const char *
vt_lab_value_request (VtCoalQuantity quantity)
{
  for (Term k = MOISTURE; k < N_TERMS; k++)
    if (needs[k].quantity == quantity)
      return _ (needs[k].request);
  g_return_val_if_reached ("");
}

/* Each term is a prediction or else a measurement, except that a measured total moisture comes first. */
static Terms
gather_terms (const Supply *supply, gsize sample)
{
  Terms terms = { 0 };
  for (Term k = SOURCE; k < N_TERMS; k++) {
    terms.x[k] = NAN;
    terms.basis[k] = VT_BASIS_DRY;
    if (!supply->predicted[k] || k == TOTAL_MOISTURE)
      take_measured (supply->derivation->prediction->dataset, supply->columns[k], sample, k, &terms);
    if (k == TOTAL_MOISTURE && isnan (terms.x[k]))
      terms.x[k] = supply->derivation->total_moisture;
    if (supply->predicted[k] && isnan (terms.x[k])) {
      terms.estimate[k] = &supply->predicted[k]->estimates[sample];
      terms.x[k] = supply->scale[k] * terms.estimate[k]->value;
      terms.basis[k] = supply->predicted[k]->basis;
    }
  }
  if (!terms.estimate[HYDROGEN] && isnan (terms.x[HYDROGEN]) && supply->derivation->usual_hydrogen_basis) {
    terms.x[HYDROGEN] = supply->derivation->usual_hydrogen;
    terms.basis[HYDROGEN] = supply->derivation->usual_hydrogen_basis;
    terms.has_usual_hydrogen = TRUE;
  }
  return terms;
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
moisture_on (VtBasis basis, const double *x)
{
  if (basis == VT_BASIS_AS_RECEIVED)
    return x[TOTAL_MOISTURE];
  return basis == VT_BASIS_AIR_DRIED ? x[MOISTURE] : 0;
}

/* In the unit of the source. */
static double
evaluate (const Supply *supply, const Terms *terms)
{
  const double *x = terms->x;
  VtBasis to = supply->derivation->to;
  double dry_ash = rebase (x[ASH], terms->basis[ASH], VT_BASIS_DRY, x, NAN);
  double dry = rebase (x[SOURCE], terms->basis[SOURCE], VT_BASIS_DRY, x, dry_ash);
  if (supply->derivation->formula == VT_FORMULA_FIXED_CARBON)
    dry = vt_coal_fixed_carbon (0, dry_ash, dry);
  double value = rebase (dry, VT_BASIS_DRY, to, x, dry_ash);
  if (supply->derivation->formula == VT_FORMULA_NET_CALORIFIC) {
    double dry_hydrogen = rebase (x[HYDROGEN], terms->basis[HYDROGEN], VT_BASIS_DRY, x, dry_ash);
    value = vt_coal_net_calorific (value, rebase (dry_hydrogen, VT_BASIS_DRY, to, x, dry_ash),
                                   moisture_on (to, x));
  }
  return value / supply->scale[SOURCE];
}

/* The outcome if one term had this value. */
static double
evaluate_with (const Supply *supply, Terms terms, Term k, double value)
{
  terms.x[k] = value;
  return evaluate (supply, &terms);
}

static gboolean
depends_on (const Supply *supply, Terms terms, Term k)
{
  for (Term other = SOURCE; other < N_TERMS; other++)
    terms.x[other] = 1;
  return isnan (evaluate_with (supply, terms, k, NAN));
}

/* A reason may quote a target's numbers, so it names its target wherever it could be taken for another's. */
static gboolean
needs_name (const VtDerivation *derivation, gsize sample, const char *reason)
{
  if (!derivation->is_reported)
    return !vt_estimate_has_reason (&derivation->source->estimates[sample], reason);
  guint count = derivation->prediction->targets->len;
  for (guint t = 0; t < count; t++)
    if (!vt_estimate_has_reason (&vt_prediction_target (derivation->prediction, t)->estimates[sample],
                                 reason))
      return TRUE;
  return count == 1;
}

/* Moisture and hydrogen only adjust a value. If one is no better than its mean, that serves as a usual value
 * would, and the interval takes in how far it may be off. */
static gboolean
is_harmless (Term k, const char *reason)
{
  return (k == MOISTURE || k == HYDROGEN) && g_str_equal (reason, vt_mean_skill_caution ());
}

static void
inherit (VtEstimate *estimate, const Supply *supply, gsize sample, Term k)
{
  const VtEstimate *from = &supply->predicted[k]->estimates[sample];
  for (GStrv reason = from->reasons; reason && *reason; reason++) {
    if (is_harmless (k, *reason))
      continue;
    if (needs_name (supply->derivation, sample, *reason))
      vt_estimate_judge (estimate, from->verdict, "%s: %s", supply->predicted[k]->name, *reason);
    else
      vt_estimate_judge (estimate, from->verdict, "%s", *reason);
  }
}

static gboolean
lacks (const Supply *supply, const Terms *terms, Term k)
{
  return !terms->estimate[k] && isnan (terms->x[k]) && depends_on (supply, *terms, k);
}

/* Tells whether there was anything to ask for. */
static gboolean
ask_for_lacks (const Supply *supply, const Terms *terms, VtEstimate *estimate)
{
  gboolean asked = FALSE;
  for (Term k = MOISTURE; k < N_TERMS; k++) {
    if (lacks (supply, terms, k)) {
      vt_estimate_judge (estimate, VT_VERDICT_CHECK, "%s", _ (needs[k].request));
      asked = TRUE;
    }
  }
  return asked;
}

/* A slipped decimal point is the likely cause. Air-drying takes moisture away, or adds very little. */
static void
judge_total_moisture (const Supply *supply, const Terms *terms, VtEstimate *estimate)
{
  double total = terms->x[TOTAL_MOISTURE];
  if (terms->estimate[TOTAL_MOISTURE] || isnan (estimate->value) ||
      !depends_on (supply, *terms, TOTAL_MOISTURE))
    return;
  const VtEstimate *air_dried = terms->estimate[MOISTURE];
  double least = air_dried ? supply->scale[MOISTURE] * air_dried->lower : terms->x[MOISTURE];
  if (total > WETTEST_COAL)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK, _ ("A total moisture of %s %% is more than any coal has"),
                       VT_EXACT (total));
  else if (total < least)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       _ ("A total moisture of %s %% is below the air-dried moisture"), VT_EXACT (total));
}

static void
derive_sample (const Supply *supply, gsize sample, VtEstimate *estimate)
{
  Terms terms = gather_terms (supply, sample), least = terms, most = terms;
  estimate->value = evaluate (supply, &terms);
  for (Term k = SOURCE; k < N_TERMS; k++) {
    if (!terms.estimate[k] || !depends_on (supply, terms, k))
      continue;
    inherit (estimate, supply, sample, k);
    double lower = supply->scale[k] * terms.estimate[k]->lower,
           upper = supply->scale[k] * terms.estimate[k]->upper;
    /* No interval may reach a negative moisture, ash or hydrogen. */
    if (k != SOURCE && lower < MIN (0, terms.x[k]))
      lower = MIN (0, terms.x[k]);
    gboolean rises = evaluate_with (supply, terms, k, lower) <= evaluate_with (supply, terms, k, upper);
    least.x[k] = rises ? lower : upper;
    most.x[k] = rises ? upper : lower;
  }
  estimate->lower = evaluate (supply, &least);
  estimate->upper = evaluate (supply, &most);
  judge_total_moisture (supply, &terms, estimate);
  if (supply->derivation->is_reported && ask_for_lacks (supply, &terms, estimate))
    return;
  if (terms.has_usual_hydrogen && depends_on (supply, terms, HYDROGEN))
    vt_estimate_judge (estimate, VT_VERDICT_OK, _ ("Assumes the usual hydrogen, H%s %s %%"),
                       vt_basis_id (terms.basis[HYDROGEN]), VT_EXACT (terms.x[HYDROGEN]));
  if (isnan (estimate->value) && estimate->verdict != VT_VERDICT_OUTSIDE)
    vt_estimate_judge (estimate, VT_VERDICT_OUTSIDE,
                       _ ("A moisture, ash or hydrogen that the conversion needs is missing or impossible"));
  else if (supply->derivation->formula == VT_FORMULA_FIXED_CARBON && estimate->value < 0)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       _ ("Moisture, ash and volatiles add up to more than 100 %%"));
}

static gboolean
is_supplied (const Supply *supply, Term k)
{
  for (gsize s = 0; s < supply->derivation->prediction->dataset->n_samples; s++) {
    Terms terms = gather_terms (supply, s);
    if (!lacks (supply, &terms, k))
      return TRUE;
  }
  return FALSE;
}

static gboolean
check_supply (const Supply *supply, GError **error)
{
  for (Term k = MOISTURE; k < N_TERMS; k++) {
    VtSetting setting = k == TOTAL_MOISTURE ? VT_SETTING_TOTAL_MOISTURE : VT_SETTING_COAL_QUANTITY;
    if (!is_supplied (supply, k))
      return vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (setting), _ (needs[k].lack),
                           supply->derivation->source->name);
  }
  return TRUE;
}

gboolean
vt_prediction_add_derived (VtPrediction *converted, const VtDerivation *derivation, const char *name,
                           GError **error)
{
  const VtPredicted *source = derivation->source;
  VtCoalMeaning meaning = { source->quantity, derivation->to, source->unit };
  VtBounds bounds = source->bounds;
  double scale = 1;
  if (derivation->formula == VT_FORMULA_FIXED_CARBON) {
    meaning.quantity = VT_COAL_FIXED_CARBON;
    scale = vt_content_unit_size (source->unit);
  } else if (derivation->formula == VT_FORMULA_NET_CALORIFIC) {
    meaning.quantity = VT_COAL_NET_CALORIFIC;
    meaning.unit = vt_prediction_heat_unit (derivation->prediction, source, error);
    if (!meaning.unit)
      return FALSE;
    scale = vt_heat_unit_size (meaning.unit);
    bounds = (VtBounds){ NAN, NAN }; /* wet rock takes more heat than it gives */
  }
  g_auto (Supply) supply = find_supply (derivation, scale);
  if (!derivation->is_reported && !check_supply (&supply, error))
    return FALSE;
  g_autofree char *named = g_strdup_printf ("%s → %s", name, vt_basis_id (derivation->to));
  VtEstimate *estimates = vt_prediction_add (converted, named, meaning, NULL);
  vt_prediction_bound_last (converted, bounds);
  for (gsize s = 0; s < converted->dataset->n_samples; s++) {
    derive_sample (&supply, s, &estimates[s]);
    vt_estimate_keep_within (&estimates[s], bounds);
  }
  return TRUE;
}
