#include "engine/calibration/prediction.h"

#include <math.h>
#include <string.h>

#include "engine/calibration/specification.h"

const char *
vt_verdict_id (VtVerdict verdict)
{
  static const char *const ids[] = { "ok", "check", "outside" };
  return ids[verdict];
}

gboolean
vt_verdict_parse (const char *id, VtVerdict *verdict)
{
  for (*verdict = VT_VERDICT_OK; *verdict <= VT_VERDICT_OUTSIDE; (*verdict)++)
    if (g_strcmp0 (id, vt_verdict_id (*verdict)) == 0)
      return TRUE;
  return FALSE;
}

const char *
vt_verdict_label (VtVerdict verdict)
{
  static const char *const labels[] = { N_ ("ok"), N_ ("check"), N_ ("outside") };
  return _ (labels[verdict]);
}

VtPrediction *
vt_prediction_new (const VtDataset *dataset, gboolean simulated)
{
  VtPrediction *prediction = g_atomic_rc_box_new (VtPrediction);
  *prediction =
      (VtPrediction){ vt_dataset_ref (dataset), g_array_new (FALSE, FALSE, sizeof (VtPredicted)), simulated };
  prediction->remarks = g_ptr_array_new_with_free_func (g_free);
  prediction->doubts = g_ptr_array_new_with_free_func (g_free);
  return prediction;
}

VtEstimate *
vt_prediction_add (VtPrediction *prediction, const char *name, VtCoalMeaning meaning,
                   const char *const *labels)
{
  VtPredicted target = { .name = g_strdup (name),
                         .unit = g_strdup (meaning.unit),
                         .quantity = meaning.quantity,
                         .basis = meaning.basis,
                         .bounds = { NAN, NAN },
                         .limits = { NAN, NAN },
                         .labels = g_strdupv ((GStrv) labels),
                         .estimates = g_new (VtEstimate, prediction->dataset->n_samples) };
  for (gsize s = 0; s < prediction->dataset->n_samples; s++)
    target.estimates[s] = (VtEstimate){ NAN, NAN, NAN, .spread = 1, .place = { NAN, NAN } };
  g_array_append_val (prediction->targets, target);
  return target.estimates;
}

VtPredicted *
vt_prediction_add_copy (VtPrediction *prediction, const VtPredicted *target)
{
  VtEstimate *estimates = vt_prediction_add (prediction, target->name, VT_MEANING_OF (target),
                                             (const char *const *) target->labels);
  vt_prediction_bound_last (prediction, target->bounds);
  for (gsize s = 0; s < prediction->dataset->n_samples; s++) {
    estimates[s] = target->estimates[s];
    estimates[s].support = g_strdup (estimates[s].support);
    estimates[s].reasons = g_strdupv (estimates[s].reasons);
  }
  VtPredicted *copy = &g_array_index (prediction->targets, VtPredicted, prediction->targets->len - 1);
  copy->limits = target->limits;
  return copy;
}

void
vt_prediction_bound_last (VtPrediction *prediction, VtBounds bounds)
{
  g_array_index (prediction->targets, VtPredicted, prediction->targets->len - 1).bounds = bounds;
}

VtPrediction *
vt_prediction_ref (const VtPrediction *prediction)
{
  return prediction ? g_atomic_rc_box_acquire ((VtPrediction *) prediction) : NULL;
}

static void
clear_prediction (gpointer data)
{
  VtPrediction *prediction = data;
  for (guint t = 0; t < prediction->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (prediction, t);
    for (gsize s = 0; s < prediction->dataset->n_samples; s++) {
      g_free (target->estimates[s].support);
      g_strfreev (target->estimates[s].reasons);
    }
    g_free (target->name);
    g_free (target->unit);
    g_strfreev (target->labels);
    g_free (target->estimates);
  }
  g_free (prediction->alarm);
  g_ptr_array_unref (prediction->remarks);
  g_ptr_array_unref (prediction->doubts);
  g_array_unref (prediction->targets);
  vt_dataset_unref (prediction->dataset);
}

void
vt_prediction_unref (VtPrediction *prediction)
{
  if (prediction)
    g_atomic_rc_box_release_full (prediction, clear_prediction);
}

gboolean
vt_estimate_has_reason (const VtEstimate *estimate, const char *reason)
{
  return estimate->reasons && g_strv_contains ((const char *const *) estimate->reasons, reason);
}

void
vt_estimate_judge (VtEstimate *estimate, VtVerdict verdict, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *reason = g_strdup_vprintf (format, args);
  va_end (args);
  estimate->verdict = MAX (estimate->verdict, verdict);
  if (vt_estimate_has_reason (estimate, reason))
    return;
  guint count = estimate->reasons ? g_strv_length (estimate->reasons) : 0;
  estimate->reasons = g_renew (char *, estimate->reasons, count + 2);
  estimate->reasons[count] = g_steal_pointer (&reason);
  estimate->reasons[count + 1] = NULL;
}

void
vt_estimate_keep_within (VtEstimate *estimate, VtBounds bounds)
{
  double possible = vt_bounds_cut (bounds, estimate->value);
  if (!isnan (possible) && possible != estimate->value)
    vt_estimate_judge (estimate, VT_VERDICT_CHECK,
                       _ ("It came out as %s, which is impossible, and is given as %s"),
                       VT_ROUNDED (estimate->value, 4), VT_EXACT (possible));
  estimate->value = possible;
  estimate->lower = vt_bounds_cut (bounds, estimate->lower);
  estimate->upper = vt_bounds_cut (bounds, estimate->upper);
}

void
vt_reasons_begin_next (GString *reasons)
{
  if (reasons->len > 0)
    /* Translators: a full stop, and the space before the next sentence if your language has one. */
    g_string_append (reasons, _ (". "));
}

char *
vt_estimate_dup_reason (const VtEstimate *estimate)
{
  GString *text = g_string_new (NULL);
  for (GStrv reason = estimate->reasons; reason && *reason; reason++) {
    vt_reasons_begin_next (text);
    g_string_append (text, *reason);
  }
  return g_string_free (text, FALSE);
}

/* An interval that was cut to nothing is not ok. */
gboolean
vt_estimate_is_exact (const VtEstimate *estimate)
{
  return estimate->lower == estimate->upper && estimate->verdict == VT_VERDICT_OK;
}

const char *
vt_estimate_format (char buffer[VT_NUMBER_SIZE], const VtEstimate *estimate, double value)
{
  if (vt_estimate_is_exact (estimate))
    return g_ascii_formatd (buffer, VT_NUMBER_SIZE, "%.6g", value);
  double decimals = 1 - floor (log10 ((estimate->upper - estimate->lower) / 2));
  if (!(fabs (decimals) <= 8 && fabs (value) < 1e9))
    return vt_number_round (buffer, value, 4);
  char format[] = { '%', '.', (char) ('0' + (int) MAX (decimals, 0)), 'f', 0 };
  gboolean rounds_to_zero = fabs (value) <= 0.5 * pow (10, -MAX (decimals, 0));
  return g_ascii_formatd (buffer, VT_NUMBER_SIZE, format, rounds_to_zero ? 0 : value);
}

VtVerdict
vt_prediction_verdict (const VtPrediction *prediction, gsize sample)
{
  VtVerdict worst = VT_VERDICT_OK;
  for (guint t = 0; t < prediction->targets->len; t++)
    worst = MAX (worst, vt_prediction_target (prediction, t)->estimates[sample].verdict);
  return worst;
}

VtVerdict *
vt_prediction_dup_verdicts (const VtPrediction *prediction)
{
  VtVerdict *verdicts = g_new (VtVerdict, prediction->dataset->n_samples);
  for (gsize s = 0; s < prediction->dataset->n_samples; s++)
    verdicts[s] = vt_prediction_verdict (prediction, s);
  return verdicts;
}

void
vt_estimate_add_cell (VtTable *table, const VtEstimate *estimate, double number)
{
  char buffer[VT_NUMBER_SIZE];
  vt_table_add_shown (table, number, isnan (number) ? "" : vt_estimate_format (buffer, estimate, number));
}

static void
add_value (VtTable *table, const VtPredicted *target, const VtEstimate *estimate)
{
  if (target->labels && !isnan (estimate->value))
    vt_table_add_text (table, target->labels[(gsize) estimate->value]);
  else
    vt_estimate_add_cell (table, estimate, estimate->value);
}

char *
vt_estimate_dup_supported_reason (const VtEstimate *estimate)
{
  g_autofree char *reason = vt_estimate_dup_reason (estimate);
  if (*reason && estimate->support)
    return g_strdup_printf (_ ("%s. %s"), reason, estimate->support);
  return g_strconcat (reason, estimate->support, NULL);
}

void
vt_estimate_add_interval (VtTable *table, const VtEstimate *estimate)
{
  gboolean exact = vt_estimate_is_exact (estimate);
  vt_estimate_add_cell (table, estimate, exact ? NAN : estimate->lower);
  vt_estimate_add_cell (table, estimate, exact ? NAN : estimate->upper);
}

static void
add_specification (VtTable *table, const VtPredicted *target, const VtEstimate *estimate)
{
  vt_table_add_text (table, target->unit);
  vt_table_add_number (table, target->limits.least);
  vt_table_add_number (table, target->limits.most);
  vt_table_add_text (table, vt_conformity_id (vt_conformity_of (estimate, target->limits)));
}

VtTable *
vt_prediction_long_table (const VtPrediction *prediction)
{
  VtTable *table =
      vt_table_new ("sample", "target", "predicted", "lower", "upper", "verdict", "reason", NULL);
  const VtColumn *part = prediction->dataset->part;
  if (part)
    vt_table_add_header (table, "part");
  static const char *const of_report[] = { "unit", "least", "most", "specification" };
  for (gsize i = 0; prediction->is_report && i < G_N_ELEMENTS (of_report); i++)
    vt_table_add_header (table, of_report[i]);
  for (gsize s = 0; s < prediction->dataset->n_samples; s++) {
    for (guint t = 0; t < prediction->targets->len; t++) {
      const VtPredicted *target = vt_prediction_target (prediction, t);
      const VtEstimate *estimate = &target->estimates[s];
      g_autofree char *supported = vt_estimate_dup_supported_reason (estimate);
      vt_table_add_text (table, prediction->dataset->samples[s].id);
      vt_table_add_text (table, target->name);
      add_value (table, target, estimate);
      vt_estimate_add_interval (table, estimate);
      vt_table_add_text (table, vt_verdict_id (estimate->verdict));
      vt_table_add_text (table, supported);
      if (part)
        vt_table_add_text (table, prediction->dataset->samples[s].part);
      if (prediction->is_report)
        add_specification (table, target, estimate);
    }
  }
  return table;
}

/* Unless an estimate before `first` gave it already. */
static void
append_reason (GString *text, const VtNamedEstimate *estimates, gsize count, gsize first, const char *reason)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gsize giving = 0;
  for (gsize i = 0; i < count; i++) {
    if (!vt_estimate_has_reason (estimates[i].estimate, reason))
      continue;
    if (i < first)
      return;
    g_string_append_printf (names, "%s%s", giving++ ? " / " : "", estimates[i].name);
  }
  vt_reasons_begin_next (text);
  if (giving < count)
    g_string_append_printf (text, _ ("%s: %s"), names->str, reason);
  else
    g_string_append (text, reason);
}

/* The worst come first, since a table has room for only the first words. */
char *
vt_estimates_dup_reason (const VtNamedEstimate *estimates, gsize count)
{
  g_autofree VtNamedEstimate *sorted = g_new (VtNamedEstimate, count);
  gsize n = 0;
  for (int verdict = VT_VERDICT_OUTSIDE; verdict >= VT_VERDICT_OK; verdict--)
    for (gsize i = 0; i < count; i++)
      if (estimates[i].estimate->verdict == (VtVerdict) verdict)
        sorted[n++] = estimates[i];
  GString *text = g_string_new (NULL);
  for (gsize i = 0; i < n; i++)
    for (GStrv reason = sorted[i].estimate->reasons; reason && *reason; reason++)
      append_reason (text, sorted, n, i, *reason);
  return g_string_free (text, FALSE);
}

static char *
dup_sample_reason (const VtPrediction *prediction, gsize sample)
{
  g_autofree VtNamedEstimate *named = g_new (VtNamedEstimate, prediction->targets->len);
  for (guint t = 0; t < prediction->targets->len; t++) {
    const VtPredicted *target = vt_prediction_target (prediction, t);
    named[t] = (VtNamedEstimate){ target->name, &target->estimates[sample] };
  }
  return vt_estimates_dup_reason (named, prediction->targets->len);
}

static void
add_headers (VtTable *table, const VtPredicted *target)
{
  g_autofree char *name = vt_name_with_unit (target->name, target->unit);
  /* Translators: column headings, with the name of a target: its classes' support, and its interval's ends.
   */
  g_autofree char *second =
      g_strdup_printf (target->labels ? _ ("%s, support") : _ ("%s, lower"), target->name);
  g_autofree char *third = g_strdup_printf (_ ("%s, upper"), target->name);
  vt_table_add_header (table, name);
  vt_table_add_header (table, second);
  if (!target->labels)
    vt_table_add_header (table, third);
  if (vt_limits_are_set (target->limits)) {
    g_autofree char *limits = vt_limits_dup_label (target->limits);
    g_autofree char *specification = g_strjoin (" ", target->name, limits, NULL);
    vt_table_add_header (table, specification);
  }
}

VtTable *
vt_prediction_wide_table (const VtPrediction *prediction)
{
  const VtColumn *part = prediction->dataset->part;
  VtTable *table = vt_table_new (_ ("Sample"), _ ("Verdict"), part ? part->name : NULL, NULL);
  for (guint t = 0; t < prediction->targets->len; t++)
    add_headers (table, vt_prediction_target (prediction, t));
  vt_table_add_header (table, _ ("Reason"));
  for (gsize s = 0; s < prediction->dataset->n_samples; s++) {
    vt_table_add_text (table, prediction->dataset->samples[s].id);
    vt_table_add_text (table, vt_verdict_label (vt_prediction_verdict (prediction, s)));
    if (part)
      vt_table_add_text (table, prediction->dataset->samples[s].part);
    for (guint t = 0; t < prediction->targets->len; t++) {
      const VtPredicted *target = vt_prediction_target (prediction, t);
      const VtEstimate *estimate = &target->estimates[s];
      add_value (table, target, estimate);
      if (target->labels)
        vt_table_add_text (table, estimate->support);
      else
        vt_estimate_add_interval (table, estimate);
      if (vt_limits_are_set (target->limits))
        vt_table_add_text (table, vt_conformity_label (vt_conformity_of (estimate, target->limits)));
    }
    g_autofree char *reason = dup_sample_reason (prediction, s);
    vt_table_add_text (table, reason);
  }
  return table;
}
