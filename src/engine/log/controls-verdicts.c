/* What a control that is out of control does to new results. */
#include "engine/log/controls.h"

#include <math.h>

#include "engine/calibration/derived-target.h"
#include "engine/log/database.h"

#define MISS_DIGITS 3

/* All targets come from the same scans, and moisture and ash enter the conversions of the others. */
static void
judge_values (GArray *values, const char *reason)
{
  for (guint v = 0; v < values->len; v++) {
    VtEstimate *estimate = &g_array_index (values, VtLoggedValue, v).estimate;
    if (!vt_estimate_is_exact (estimate))
      vt_estimate_judge (estimate, VT_VERDICT_CHECK, "%s", reason);
  }
}

static void
judge_entry (VtLogEntry *entry, const char *reason)
{
  judge_values (entry->values, reason);
  judge_values (entry->reported, reason);
}

static char *
dup_breach (const VtControl *control, const VtControlPoint *point)
{
  g_autofree char *date = g_date_time_format (point->measured, "%F %R");
  /* Translators: a sample, a target, and a date with a time. */
  return g_strdup_printf (_ ("Control “%s” was out of control for %s on %s"), control->sample,
                          control->target, date);
}

static char *
dup_miss (const VtControl *control, const VtControlPoint *point)
{
  if (isnan (point->value))
    return g_strdup_printf (_ ("Out of control: this control has no value of %s"), control->target);
  if (point->outside)
    return g_strdup (_ ("Out of control: this control is outside the calibration"));
  double miss = point->value - control->assigned;
  /* Translators: a target, two numbers, and the rule that was broken. */
  return g_strdup_printf (miss < 0 ? _ ("Out of control: %s is %s below the assigned %s (%s)")
                                   : _ ("Out of control: %s is %s above the assigned %s (%s)"),
                          control->target, VT_ROUNDED (fabs (miss), MISS_DIGITS),
                          VT_EXACT (control->assigned), point->signal);
}

/* The signal that stands now, or else the one that stood at that time: scans made during a fault stay in
 * doubt, however late they are predicted. NULL if there is neither. */
static const VtControlPoint *
find_breach (const VtControl *control, GDateTime *measured)
{
  if (vt_control_state (control) == VT_CONTROL_OUT)
    return vt_control_latest (control);
  for (guint i = control->points->len; i-- > 0;) {
    const VtControlPoint *point = vt_control_point (control, i);
    if (g_date_time_compare (point->measured, measured) <= 0)
      return point->signal ? point : NULL;
  }
  return NULL;
}

static void
apply_control (VtControl *control, VtLogEntry *entry, gint64 measurement)
{
  const VtControlPoint *own = vt_control_take (control, entry, measurement);
  if (entry->withdrawn)
    return;
  if (own && own->signal) {
    g_autofree char *miss = dup_miss (control, own);
    judge_entry (entry, miss);
  }
  const VtControlPoint *signalling = find_breach (control, entry->measured);
  if (signalling && signalling != own) {
    g_autofree char *breach = dup_breach (control, signalling);
    judge_entry (entry, breach);
  }
}

static gboolean
is_control (const GPtrArray *controls, const char *sample)
{
  for (guint c = 0; c < controls->len; c++)
    if (g_str_equal (((const VtControl *) controls->pdata[c])->sample, sample))
      return TRUE;
  return FALSE;
}

static gboolean
asks_for (const VtEstimate *estimate, VtCoalQuantity lab_value)
{
  return vt_estimate_has_reason (estimate, vt_lab_value_request (lab_value));
}

static gboolean
lacks_only_total_moisture (const VtEstimate *estimate)
{
  return asks_for (estimate, VT_COAL_TOTAL_MOISTURE) && !asks_for (estimate, VT_COAL_MOISTURE) &&
         !asks_for (estimate, VT_COAL_ASH) && !asks_for (estimate, VT_COAL_HYDROGEN);
}

/* Its other reasons come from the predictions, and so weigh no more than the worst of those. */
static void
drop_moisture_request (VtEstimate *estimate, VtVerdict of_predictions)
{
  g_auto (GStrv) reasons = g_steal_pointer (&estimate->reasons);
  VtVerdict remaining = MIN (estimate->verdict, of_predictions);
  estimate->verdict = VT_VERDICT_OK;
  for (GStrv reason = reasons; *reason; reason++)
    if (!g_str_equal (*reason, vt_lab_value_request (VT_COAL_TOTAL_MOISTURE)))
      vt_estimate_judge (estimate, remaining, "%s", *reason);
}

void
vt_controls_exempt (const GPtrArray *controls, VtLogEntry *entry)
{
  if (entry->withdrawn || !is_control (controls, entry->sample))
    return;
  VtVerdict worst = VT_VERDICT_OK;
  for (guint v = 0; v < entry->values->len; v++)
    worst = MAX (worst, vt_logged_value_at (entry->values, v)->estimate.verdict);
  for (guint v = 0; v < entry->reported->len; v++) {
    VtLoggedValue *value = &g_array_index (entry->reported, VtLoggedValue, v);
    value->limits = (VtBounds){ NAN, NAN };
    if (lacks_only_total_moisture (&value->estimate))
      drop_moisture_request (&value->estimate, worst);
  }
}

/* The log's number for a control's scans, if they were predicted before; else `stand_in`. */
static gint64
number_scans (VtLog *log, const GPtrArray *controls, const VtLogEntry *entry, gint64 stand_in)
{
  gint64 measurement = entry->measurement;
  if (!measurement && is_control (controls, entry->sample))
    measurement = vt_log_find_measurement (log, entry->scans);
  return measurement ? measurement : stand_in;
}

static GPtrArray *
load_with_waiting (VtLog *log, const VtCalibration *calibration, const GPtrArray *waiting, GError **error)
{
  GPtrArray *controls = vt_controls_load (log, calibration, error);
  for (guint i = 0; controls && waiting && i < waiting->len; i++) {
    gint64 measurement = number_scans (log, controls, waiting->pdata[i], -1 - (gint64) i);
    for (guint c = 0; c < controls->len; c++)
      vt_control_take (controls->pdata[c], waiting->pdata[i], measurement);
  }
  return controls;
}

gboolean
vt_controls_judge (VtLog *log, const VtCalibration *calibration, const GPtrArray *waiting, GPtrArray *entries,
                   GError **error)
{
  g_autoptr (GPtrArray) controls = load_with_waiting (log, calibration, waiting, error);
  if (!controls)
    return FALSE;
  gint64 stand_in = waiting ? -(gint64) waiting->len : 0;
  for (guint i = 0; i < entries->len; i++) {
    VtLogEntry *entry = entries->pdata[i];
    gint64 measurement = number_scans (log, controls, entry, --stand_in);
    vt_controls_exempt (controls, entry);
    for (guint c = 0; c < controls->len; c++)
      apply_control (controls->pdata[c], entry, measurement);
  }
  return TRUE;
}

void
vt_controls_doubt (GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    if (!((const VtLogEntry *) entries->pdata[i])->withdrawn)
      judge_entry (entries->pdata[i],
                   _ ("The log could not be read, so the state of any control sample is unknown"));
}

char *
vt_controls_dup_finding (const GPtrArray *controls)
{
  const VtControl *first = NULL;
  guint others = 0;
  for (guint c = 0; c < controls->len; c++) {
    if (vt_control_state (controls->pdata[c]) != VT_CONTROL_OUT)
      continue;
    if (first)
      others++;
    else
      first = controls->pdata[c];
  }
  if (!first)
    return NULL;
  g_autofree char *breach = dup_breach (first, vt_control_latest (first));
  const char *advice =
      _ ("Check the instrument and measure the control again: until it passes, no new result is ok.");
  if (others == 0)
    /* Translators: what is out of control, and then the advice. */
    return g_strdup_printf (_ ("%s. %s"), breach, advice);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s, and %u more chart signals. %s",
                                       "%s, and %u more charts signal. %s", others),
                          breach, others, advice);
}

gboolean
vt_controls_dup_alarm (VtLog *log, const VtCalibration *calibration, const GPtrArray *waiting, char **alarm,
                       GError **error)
{
  g_autoptr (GPtrArray) controls = load_with_waiting (log, calibration, waiting, error);
  *alarm = controls ? vt_controls_dup_finding (controls) : NULL;
  return controls != NULL;
}
