/* A check as tables and sentences. */
#include <math.h>
#include <string.h>

#include "base/sentence.h"
#include "engine/calibration/check.h"

#define ADVISED_SAMPLES 20

typedef struct {
  const char *label;
  double value;
  gboolean is_p;
} Figure;

#define N_FIGURES 21
#define LEAST_P 0.0001

static void
list_figures (const VtCheck *check, Figure figures[N_FIGURES])
{
  const double *of = check->stats.of;
  const Figure all[N_FIGURES] = {
    { _ ("Samples"), (double) check->n },
    { _ ("Judged outside"), (double) check->outside },
    { vt_stat_label (VT_STAT_ACCURACY), of[VT_STAT_ACCURACY] },
    { _ ("Stated accuracy"), check->stated.of[VT_STAT_ACCURACY] },
    { _ ("p of the accuracy"), check->accuracy_p, TRUE },
    { vt_stat_label (VT_STAT_F1), of[VT_STAT_F1] },
    { vt_stat_label (VT_STAT_RMSE), of[VT_STAT_RMSE] },
    { _ ("Stated RMSE"), check->stated.of[VT_STAT_RMSE] },
    { _ ("Share within the interval"), check->covered },
    { vt_stat_label (VT_STAT_BIAS), of[VT_STAT_BIAS] },
    { _ ("t of the bias"), check->bias_t },
    { _ ("p of the bias"), check->bias_p, TRUE },
    { vt_stat_label (VT_STAT_SLOPE), of[VT_STAT_SLOPE] },
    { _ ("t of the slope"), check->slope_t },
    { _ ("p of the slope"), check->slope_p, TRUE },
    { _ ("Intercept"), check->intercept },
    { vt_stat_label (VT_STAT_SEP), of[VT_STAT_SEP] },
    { _ ("F of the scatter"), check->scatter_f },
    { _ ("Limit of F"), check->scatter_limit },
    { _ ("p of the scatter"), check->scatter_p, TRUE },
    { _ ("Sigma of the chart"), check->sigma },
  };
  memcpy (figures, all, sizeof all);
}

static void
add_figure (VtTable *table, const Figure *figure)
{
  double value = figure->value;
  if (figure->is_p && value < LEAST_P)
    vt_table_add_shown (table, value, "< " G_STRINGIFY (LEAST_P));
  else
    vt_table_add_shown (table, value, value == floor (value) ? VT_EXACT (value) : NULL);
}

VtTable *
vt_checks_summary (const VtCheck *const *checks, gsize count)
{
  VtTable *table = vt_table_new (_ ("Statistic"), NULL);
  g_autofree Figure *figures = g_new (Figure, count * N_FIGURES);
  for (gsize t = 0; t < count; t++) {
    vt_table_add_header (table, checks[t]->name);
    list_figures (checks[t], figures + t * N_FIGURES);
  }
  for (gsize f = 0; f < N_FIGURES; f++) {
    gboolean applies = FALSE;
    for (gsize t = 0; t < count; t++)
      applies = applies || !isnan (figures[t * N_FIGURES + f].value);
    if (applies)
      vt_table_add_text (table, figures[f].label);
    for (gsize t = 0; applies && t < count; t++)
      add_figure (table, &figures[t * N_FIGURES + f]);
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

static void
say_outcome (GString *text, const VtCheck *check)
{
  if (check->outcome == VT_CHECK_HOLDS)
    vt_add_sentence (text, _ ("The calibration still holds."));
  else if (check->outcome == VT_CHECK_FAILS)
    vt_add_sentence (text, _ ("The calibration no longer holds."));
  else if (check->outcome == VT_CHECK_TOO_FEW)
    vt_add_sentence (text,
                     _ ("There are too few samples to tell whether the calibration holds: that takes %d."),
                     VT_CHECK_ENOUGH_SAMPLES);
  else
    vt_add_sentence (text,
                     _ ("The calibration states no error to be held to. On these samples its RMSE is %s."),
                     VT_ROUNDED (check->stats.of[VT_STAT_RMSE], 3));
}

static void
say_classes (GString *text, const VtCheck *check)
{
  vt_add_sentence (text, _ ("%.0f of %zu samples were classed right."),
                   check->stats.of[VT_STAT_ACCURACY] * (double) check->n, check->n);
  if (check->faults.accuracy)
    vt_add_sentence (
        text, _ ("That is clearly below the stated accuracy of %s. Train it again with samples like these."),
        VT_ROUNDED (check->stated.of[VT_STAT_ACCURACY], 3));
}

static void
say_faults (GString *text, const VtCheck *check)
{
  const double *of = check->stats.of;
  if (check->faults.bias)
    vt_add_sentence (text,
                     of[VT_STAT_BIAS] < 0 ? _ ("It has a bias, and reads %s too low.")
                                          : _ ("It has a bias, and reads %s too high."),
                     VT_ROUNDED (fabs (of[VT_STAT_BIAS]), 3));
  if (check->faults.slope)
    vt_add_sentence (text, _ ("The slope is %s instead of 1."), VT_ROUNDED (of[VT_STAT_SLOPE], 3));
  if (check->faults.scatter)
    vt_add_sentence (
        text, _ ("The errors scatter more than stated: SEP %s against an RMSE of %s (F = %s, limit %s)."),
        VT_ROUNDED (of[VT_STAT_SEP], 3), VT_ROUNDED (check->stated.of[VT_STAT_RMSE], 3),
        VT_ROUNDED (check->scatter_f, 3), VT_ROUNDED (check->scatter_limit, 3));
  if (check->faults.coverage)
    vt_add_sentence (text, _ ("%.0f %% of the lab values miss their 95 %% intervals."),
                     100 * (1 - check->covered));
}

static void
say_remedy (GString *text, const VtCheck *check)
{
  VtCorrection advice = vt_check_advice (check);
  VtStats after = vt_check_stats_after (check, advice);
  const char *rmse = VT_ROUNDED (after.of[VT_STAT_RMSE], 3);
  if (advice == VT_CORRECT_BIAS)
    vt_add_sentence (text, _ ("Correcting the bias would leave an RMSE of %s."), rmse);
  else if (advice == VT_CORRECT_SLOPE)
    vt_add_sentence (text, _ ("Correcting the slope and the bias would leave an RMSE of %s."), rmse);
  else if (check->n < VT_CHECK_MIN_SAMPLES)
    vt_add_sentence (text, _ ("Check more samples to find the cause."));
  else
    vt_add_sentence (
        text,
        _ ("A correction will not mend this. Look at the instrument, the sample preparation and the lab "
           "values, or train it again with samples like these."));
}

/* The table may show a small p beside a calibration that holds, which needs a word. */
static void
say_doubts (GString *text, const VtCheck *check)
{
  gsize before = text->len;
  if (check->bias_p < VT_CHECK_LEVEL)
    vt_add_sentence (text, _ ("Keep an eye on the bias of %s."),
                     VT_ROUNDED (check->stats.of[VT_STAT_BIAS], 3));
  if (check->slope_p < VT_CHECK_LEVEL)
    vt_add_sentence (text, _ ("Keep an eye on the slope of %s."),
                     VT_ROUNDED (check->stats.of[VT_STAT_SLOPE], 3));
  if (check->scatter_p < VT_CHECK_LEVEL)
    vt_add_sentence (text, _ ("Keep an eye on the SEP of %s."), VT_ROUNDED (check->stats.of[VT_STAT_SEP], 3));
  if (text->len > before)
    vt_add_sentence (text, _ ("Taken alone that is significant, but a sound calibration can show as much."));
  else if (check->outcome == VT_CHECK_HOLDS)
    vt_add_sentence (text,
                     _ ("Neither the bias nor the slope is significant, so no correction is called for."));
}

static void
say_cautions (GString *text, const VtCheck *check)
{
  gsize signals = 0;
  for (gsize i = 0; i < check->n; i++)
    signals += check->signals[i] != NULL;
  if (signals > 0)
    vt_add_sentence (text,
                     g_dngettext (GETTEXT_PACKAGE, "The control chart shows %zu signal.",
                                  "The control chart shows %zu signals.", signals),
                     signals);
  if (check->outcome == VT_CHECK_HOLDS && isnan (check->stated.of[VT_STAT_N]))
    vt_add_sentence (
        text, _ ("This version’s error was not recorded, so its scatter is judged by its intervals alone."));
  if (check->n < ADVISED_SAMPLES && check->outcome != VT_CHECK_TOO_FEW)
    vt_add_sentence (text, _ ("With fewer than %d samples, these figures are uncertain."), ADVISED_SAMPLES);
  if (2 * check->outside > check->n)
    vt_add_sentence (text,
                     _ ("Most of these spectra are unlike the training samples. No correction changes that "
                        "verdict: train again with some of them."));
  if (check->no_skill)
    vt_add_sentence (text, _ ("%s."), check->no_skill);
  if (check->trained > 0)
    vt_add_sentence (
        text, _ ("%zu of the %zu samples have the ID of a training sample, and may flatter the figures."),
        check->trained, check->n);
  if (check->simulated)
    vt_add_sentence (text, _ ("These figures rest on simulated data."));
}

char *
vt_check_dup_finding (const VtCheck *check)
{
  GString *text = g_string_new (NULL);
  say_outcome (text, check);
  if (check->corrected > 0)
    vt_add_sentence (text,
                     _ ("This version was corrected on %zu of these %zu samples, going by their IDs. Only "
                        "other samples can confirm it."),
                     check->corrected, check->n);
  if (check->classes) {
    say_classes (text, check);
  } else if (check->outcome == VT_CHECK_FAILS) {
    say_faults (text, check);
    say_remedy (text, check);
  } else {
    say_doubts (text, check);
  }
  say_cautions (text, check);
  return g_string_free (text, FALSE);
}
