/* What a calibration can report, and what that takes, is found by reporting a made-up sample. So the rules
 * stand once. */
#include <math.h>

#include "engine/calibration/reporting-private.h"
#include "engine/calibration/specification.h"

#define ANY_TOTAL_MOISTURE 10
#define MOST_HEAT 50000 /* J/g */
#define LEAST_HEAT 250  /* J/g, above any figure in MJ/kg that is taken for kcal/kg */

/* One sample with no lab values. Only the size of a calorific value matters, since it may tell the unit. */
static VtPrediction *
make_up_sample (const VtCalibration *calibration)
{
  g_autoptr (VtMatrix) spectrum = vt_matrix_new (1, calibration->axis->n);
  g_autoptr (VtDataset) dataset = vt_dataset_new (calibration->axis, spectrum);
  dataset->scans[0].sample = g_strdup ("1");
  VtPrediction *plain = vt_prediction_new (vt_dataset_seal (dataset), FALSE);
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    VtEstimate *estimate = vt_prediction_add (plain, output->name, VT_MEANING_OF (output),
                                              (const char *const *) output->predictor->labels);
    estimate->value = vt_coal_is_calorific (output->quantity) ? fmax (output->high, 0) : 0;
  }
  return plain;
}

static gboolean
asks_for (const VtReported *reported, const VtCalibration *calibration, VtCoalQuantity lab_value)
{
  g_autoptr (VtPrediction) plain = make_up_sample (calibration);
  g_autoptr (VtPrediction) report = vt_reported_apply (plain, reported, NAN);
  for (guint t = 0; t < report->targets->len; t++)
    if (vt_estimate_has_reason (&vt_prediction_target (report, t)->estimates[0],
                                vt_lab_value_request (lab_value)))
      return TRUE;
  return FALSE;
}

gboolean
vt_calibration_needs_total_moisture (const VtCalibration *calibration)
{
  return calibration->reported && asks_for (calibration->reported, calibration, VT_COAL_TOTAL_MOISTURE);
}

gboolean
vt_reported_needs_hydrogen (const VtReported *reported, const VtCalibration *calibration)
{
  return asks_for (reported, calibration, VT_COAL_HYDROGEN);
}

static VtReported *
choose_alone (VtReportedQuantity quantity)
{
  VtReported *alone = vt_reported_new ();
  vt_reported_add (alone, quantity);
  return alone;
}

static gboolean
is_beyond_coal (VtCoalMeaning meaning, double limit)
{
  if (!vt_coal_is_calorific (meaning.quantity))
    return meaning.basis && g_strcmp0 (meaning.unit, "%") == 0 && limit > 100;
  double heat = limit * vt_heat_unit_size (meaning.unit);
  return heat > MOST_HEAT || (heat > 0 && heat < LEAST_HEAT);
}

/* Refuses one that was meant in another unit, and would pass or fail every sample. */
static gboolean
check_limits (const VtReportedQuantity *quantity, VtCoalMeaning meaning, GError **error)
{
  const double limits[] = { quantity->limits.least, quantity->limits.most };
  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    if (is_beyond_coal (meaning, limits[i]))
      return vt_fail (error, VT_ERROR_USAGE,
                      _ ("No coal comes near a limit of %s %s for “%s”. Look at the unit"),
                      VT_EXACT (limits[i]), meaning.unit, vt_reported_symbol (quantity));
  return TRUE;
}

gboolean
vt_calibration_can_report (const VtCalibration *calibration, const VtReportedQuantity *quantity,
                           GError **error)
{
  g_autoptr (VtReported) alone = choose_alone (*quantity);
  if (!vt_reported_check (alone, error))
    return FALSE;
  if (quantity->meaning.quantity == VT_COAL_TOTAL_MOISTURE)
    return check_limits (quantity, vt_reported_at (alone, 0)->meaning, error);
  g_autoptr (VtPrediction) plain = make_up_sample (calibration);
  g_autoptr (VtPrediction) report = vt_prediction_new (plain->dataset, FALSE);
  if (!vt_reported_add_predicted (report, plain, alone, vt_reported_at (alone, 0), NAN, error))
    return FALSE;
  if (vt_limits_are_set (quantity->limits) && vt_prediction_target (report, 0)->labels)
    return vt_fail (error, VT_ERROR_USAGE, _ ("“%s” has classes, and so no limits"), quantity->target);
  return check_limits (quantity, VT_MEANING_OF (vt_prediction_target (report, 0)), error);
}

VtCalibration *
vt_calibration_with_reported (const VtCalibration *calibration, const VtReported *reported, GError **error)
{
  if (reported && reported->quantities->len == 0)
    reported = NULL;
  if (reported && !vt_reported_check (reported, error))
    return NULL;
  for (guint i = 0; reported && i < reported->quantities->len; i++)
    if (!vt_calibration_can_report (calibration, vt_reported_at (reported, i), error))
      return NULL;
  VtCalibration *copy = vt_calibration_copy (calibration, error);
  if (copy) {
    vt_reported_unref (copy->reported);
    copy->reported = vt_reported_ref (reported);
  }
  return copy;
}

char *
vt_reported_dup_caution (const VtReported *reported, const VtCalibration *calibration)
{
  g_autoptr (VtPrediction) plain = make_up_sample (calibration);
  g_autoptr (VtPrediction) report = vt_reported_apply (plain, reported, ANY_TOTAL_MOISTURE);
  g_autoptr (GArray) lacking = g_array_new (FALSE, FALSE, sizeof (VtNamedEstimate));
  for (guint t = 0; t < report->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (report, t);
    VtNamedEstimate named = { target->name, &target->estimates[0] };
    if (isnan (named.estimate->value))
      g_array_append_val (lacking, named);
  }
  if (lacking->len == 0)
    return NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < lacking->len; i++)
    g_string_append_printf (names, "%s%s", i ? " · " : "", g_array_index (lacking, VtNamedEstimate, i).name);
  g_autofree char *reason = vt_estimates_dup_reason ((VtNamedEstimate *) lacking->data, lacking->len);
  /* Translators: the symbols of some quantities, then what they need. */
  g_autofree char *lack = g_strdup_printf (_ ("The spectrum alone does not give %s. %s"), names->str, reason);
  if (!asks_for (reported, calibration, VT_COAL_MOISTURE) && !asks_for (reported, calibration, VT_COAL_ASH))
    return g_steal_pointer (&lack);
  return g_strjoin (
      "\n", lack,
      _ ("If it is a target already, state its quantity and basis. If not, train again with it as a "
         "target, or report on the basis that was calibrated. A table of spectra can bring it as a "
         "column M_ad or A_ad, but an instrument’s files cannot."),
      NULL);
}

/* With no lab value but the total moisture and a usual hydrogen. */
static gboolean
gives_unaided (const VtCalibration *calibration, VtReportedQuantity quantity)
{
  g_autoptr (VtReported) alone = choose_alone (quantity);
  alone->hydrogen = 1;
  alone->hydrogen_basis = VT_BASIS_DRY;
  g_autofree char *caution = vt_reported_dup_caution (alone, calibration);
  return !caution;
}

static gboolean
has_symbol (const VtReported *reported, const char *symbol)
{
  for (guint i = 0; i < reported->quantities->len; i++)
    if (g_str_equal (symbol, vt_reported_symbol (vt_reported_at (reported, i))))
      return TRUE;
  return FALSE;
}

static gboolean
draws_on (const VtReported *reported, const VtPrediction *plain, const VtPredicted *target)
{
  for (guint i = 0; i < reported->quantities->len; i++)
    if (vt_reported_find_source (plain, vt_reported_at (reported, i)) == target)
      return TRUE;
  return FALSE;
}

/* Its row would mark every sample `check`, though it still serves to convert the others. */
static gboolean
is_guessed_moisture (const VtCalibration *calibration, const VtPrediction *plain, const VtPredicted *target)
{
  return target && target->quantity == VT_COAL_MOISTURE && calibration->n_outputs > 1 &&
         vt_output_skill_caution (&calibration->outputs[target - vt_prediction_target (plain, 0)]);
}

/* A calorific value is offered in the unit that it was calibrated in, in which the lab thinks. */
static VtReportedQuantity
offer (const VtPrediction *plain, VtCoalMeaning meaning)
{
  VtReportedQuantity quantity = { .meaning = meaning, .limits = { NAN, NAN } };
  const VtPredicted *source = vt_reported_find_source (plain, &quantity);
  if (vt_coal_is_calorific (meaning.quantity) && source && source->unit &&
      g_strv_contains (vt_heat_units (), source->unit))
    quantity.meaning.unit = source->unit;
  return quantity;
}

static void
add_other_targets (VtReported *reported, const VtCalibration *calibration, const VtPrediction *plain)
{
  for (guint t = 0; t < plain->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (plain, t);
    if (!draws_on (reported, plain, target) && !has_symbol (reported, target->name) &&
        !is_guessed_moisture (calibration, plain, target))
      vt_reported_add (reported, (VtReportedQuantity){ target->name, .limits = { NAN, NAN } });
  }
}

VtReported *
vt_reported_new_usual (const VtCalibration *calibration)
{
  static const VtCoalMeaning usual[] = {
    { VT_COAL_MOISTURE, VT_BASIS_AIR_DRIED },
    { VT_COAL_ASH, VT_BASIS_DRY },
    { VT_COAL_VOLATILES, VT_BASIS_DRY_ASH_FREE },
    { VT_COAL_FIXED_CARBON, VT_BASIS_AIR_DRIED },
    { VT_COAL_SULFUR, VT_BASIS_DRY },
    { VT_COAL_GROSS_CALORIFIC, VT_BASIS_DRY },
    { VT_COAL_NET_CALORIFIC, VT_BASIS_AS_RECEIVED },
  };
  g_autoptr (VtPrediction) plain = make_up_sample (calibration);
  VtReported *reported = vt_reported_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++) {
    VtReportedQuantity quantity = offer (plain, usual[i]);
    const VtPredicted *own = vt_prediction_find (plain, usual[i].quantity, VT_BASIS_NONE);
    if (is_guessed_moisture (calibration, plain, own))
      continue;
    if (!gives_unaided (calibration, quantity) && own)
      quantity.meaning.basis = own->basis;
    if (!vt_reported_symbol (&quantity) || !gives_unaided (calibration, quantity))
      continue;
    if (reported->quantities->len == 0)
      vt_reported_add (reported,
                       (VtReportedQuantity){ .meaning = { VT_COAL_TOTAL_MOISTURE, VT_BASIS_AS_RECEIVED },
                                             .limits = { NAN, NAN } });
    vt_reported_add (reported, quantity);
  }
  if (reported->quantities->len > 0)
    add_other_targets (reported, calibration, plain);
  return reported;
}

static gboolean
is_unstated (const VtOutput *output)
{
  if (output->predictor->labels || output->quantity == VT_COAL_BASIS_FREE ||
      output->quantity == VT_COAL_OTHER_MOISTURE)
    return FALSE;
  return !output->basis || !output->quantity || output->quantity == VT_COAL_CALORIFIC;
}

char *
vt_calibration_dup_unstated_note (const VtCalibration *calibration)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (is_unstated (&calibration->outputs[t]))
      g_string_append_printf (names, "%s%s", names->len ? " · " : "", calibration->outputs[t].name);
  if (names->len == 0)
    return NULL;
  /* Translators: the names of some targets. */
  return g_strdup_printf (
      _ ("Can be reported only as calibrated, until the coal quantity and basis are stated: %s"), names->str);
}

VtReported *
vt_reported_new_possible (const VtCalibration *calibration)
{
  g_autoptr (VtPrediction) plain = make_up_sample (calibration);
  VtReported *possible = vt_reported_new ();
  for (const VtCoalSymbol *known = vt_coal_symbols (); known->symbol; known++) {
    VtReportedQuantity quantity = offer (plain, (VtCoalMeaning){ known->quantity, known->basis });
    if (vt_calibration_has_basis (calibration) && vt_calibration_can_report (calibration, &quantity, NULL))
      vt_reported_add (possible, quantity);
  }
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (!has_symbol (possible, calibration->outputs[t].name))
      vt_reported_add (possible,
                       (VtReportedQuantity){ calibration->outputs[t].name, .limits = { NAN, NAN } });
  return possible;
}
