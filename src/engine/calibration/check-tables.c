/* A check as tables and sentences. */
#include <math.h>
#include <string.h>

#include "engine/calibration/check.h"

#define ADVISED_SAMPLES 20

typedef struct {
  const char *label;
  double value;
} Figure;

#define N_FIGURES 15

static void
list_figures (const VtCheck *check, Figure figures[N_FIGURES])
{
  const double *of = check->stats.of;
  const Figure all[N_FIGURES] = {
    { _ ("Samples"), (double) check->n },
    { _ ("Judged outside"), (double) check->outside },
    { vt_stat_label (VT_STAT_ACCURACY), of[VT_STAT_ACCURACY] },
    { vt_stat_label (VT_STAT_F1), of[VT_STAT_F1] },
    { vt_stat_label (VT_STAT_BIAS), of[VT_STAT_BIAS] },
    { _ ("t of the bias"), check->bias_t },
    { _ ("p of the bias"), check->bias_p },
    { vt_stat_label (VT_STAT_SLOPE), of[VT_STAT_SLOPE] },
    { _ ("t of the slope"), check->slope_t },
    { _ ("p of the slope"), check->slope_p },
    { _ ("Intercept"), check->intercept },
    { vt_stat_label (VT_STAT_SEP), of[VT_STAT_SEP] },
    { vt_stat_label (VT_STAT_RMSE), of[VT_STAT_RMSE] },
    { _ ("Sigma of the chart"), check->sigma },
    { _ ("Share within the interval"), check->covered },
  };
  memcpy (figures, all, sizeof all);
}

VtTable *
vt_checks_summary (const GPtrArray *checks)
{
  VtTable *table = vt_table_new (_ ("Figure"), NULL);
  g_autofree Figure *figures = g_new (Figure, checks->len * N_FIGURES);
  for (guint t = 0; t < checks->len; t++) {
    vt_table_add_header (table, ((const VtCheck *) checks->pdata[t])->name);
    list_figures (checks->pdata[t], figures + t * N_FIGURES);
  }
  for (gsize f = 0; f < N_FIGURES; f++) {
    gboolean applies = FALSE;
    for (guint t = 0; t < checks->len; t++)
      applies = applies || !isnan (figures[t * N_FIGURES + f].value);
    if (applies)
      vt_table_add_text (table, figures[f].label);
    for (guint t = 0; applies && t < checks->len; t++) {
      double value = figures[t * N_FIGURES + f].value;
      vt_table_add_shown (table, value, value == floor (value) ? VT_EXACT (value) : NULL);
    }
  }
  return table;
}

VtTable *
vt_checks_errors (const GPtrArray *checks)
{
  VtTable *table = vt_table_new ("sample", "target", "reference", "predicted", "error", "signal", NULL);
  for (guint t = 0; t < checks->len; t++) {
    const VtCheck *check = checks->pdata[t];
    for (gsize i = 0; !check->classes && i < check->n; i++) {
      vt_table_add_text (table, check->samples[i]);
      vt_table_add_text (table, check->name);
      vt_table_add_number (table, check->reference[i]);
      vt_table_add_number (table, check->predicted[i]);
      vt_table_add_number (table, vt_check_error (check, i));
      vt_table_add_text (table, check->signals[i]);
    }
  }
  return table;
}

static void say (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
say (GString *text, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_string_append (text, text->len ? " " : "");
  g_string_append_vprintf (text, format, args);
  va_end (args);
}

char *
vt_check_dup_finding (const VtCheck *check)
{
  GString *text = g_string_new (NULL);
  const double *of = check->stats.of;
  gsize signals = 0;
  for (gsize i = 0; i < check->n; i++)
    signals += check->signals[i] != NULL;
  if (check->simulated)
    say (text, _ ("These figures rest on simulated data."));
  if (check->classes)
    say (text, _ ("%.0f of %zu samples were classed right."), of[VT_STAT_ACCURACY] * (double) check->n,
         check->n);
  if (check->bias_p < VT_CHECK_LEVEL)
    say (text, _ ("The bias is %s, which is significant (p = %s)."), VT_ROUNDED (of[VT_STAT_BIAS], 3),
         VT_ROUNDED (check->bias_p, 2));
  if (check->slope_p < VT_CHECK_LEVEL)
    say (text, _ ("The slope is %s, which differs significantly from 1 (p = %s)."),
         VT_ROUNDED (of[VT_STAT_SLOPE], 3), VT_ROUNDED (check->slope_p, 2));
  if (check->bias_p >= VT_CHECK_LEVEL && check->slope_p >= VT_CHECK_LEVEL)
    say (text, _ ("Neither the bias nor the slope is significant, so no correction is called for."));
  if (signals > 0)
    say (text,
         g_dngettext (GETTEXT_PACKAGE, "The control chart shows %zu signal.",
                      "The control chart shows %zu signals.", signals),
         signals);
  if (check->n < ADVISED_SAMPLES)
    say (text, _ ("With fewer than %d samples, these figures are uncertain."), ADVISED_SAMPLES);
  if (check->trained > 0)
    say (text, _ ("%zu of the %zu samples have the ID of a training sample, and may flatter the figures."),
         check->trained, check->n);
  return g_string_free (text, FALSE);
}
