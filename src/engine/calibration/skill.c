#include "engine/calibration/skill.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "methods/predictor.h"

#define STANDARD_ERRORS 2

/* Removing this share of the guess's error counts, however few the samples. */
#define CLEAR_GAIN 0.5

static VtSkill
judge_gain (double error, double error_of_guess, double gain_by_luck)
{
  return 1 - error / error_of_guess > fmin (gain_by_luck, CLEAR_GAIN) ? VT_SKILL_SHOWN : VT_SKILL_NONE;
}

static VtMatrix *
take_logarithms (const VtMatrix *column)
{
  VtMatrix *logarithms = vt_matrix_copy (column);
  for (gsize i = 0; i < column->rows; i++)
    logarithms->data[i] = log (column->data[i]);
  return logarithms;
}

/* R² is at most the squared correlation, and a chance correlation has a standard error of 1 / √n. */
static VtSkill
judge_squares (const VtMatrix *predicted, const VtMatrix *reference)
{
  gsize n = reference->rows;
  double squares = 0;
  for (gsize i = 0; i < n; i++)
    squares += pow (predicted->data[i] - reference->data[i], 2);
  return judge_gain (squares, gsl_stats_tss (reference->data, 1, n),
                     STANDARD_ERRORS * STANDARD_ERRORS / (double) n);
}

VtSkill
vt_skill_of_numbers (const VtMatrix *predicted, const VtMatrix *reference, gboolean log_target)
{
  VtSkill skill = judge_squares (predicted, reference);
  if (skill == VT_SKILL_NONE || !log_target)
    return skill;
  g_autoptr (VtMatrix) log_predicted = take_logarithms (predicted),
                       log_reference = take_logarithms (reference);
  return judge_squares (log_predicted, log_reference);
}

VtSkill
vt_skill_of_classes (const VtMatrix *scores, const guint *truth)
{
  g_autofree double *counts = g_new0 (double, scores->cols);
  double n = (double) scores->rows, wrong = 0;
  for (gsize i = 0; i < scores->rows; i++) {
    counts[truth[i]]++;
    wrong += vt_scores_best (scores, i) != truth[i];
  }
  double wrong_by_guess = n - gsl_stats_max (counts, 1, scores->cols);
  double binomial_sd = sqrt (wrong_by_guess * (1 - wrong_by_guess / n));
  return judge_gain (wrong, wrong_by_guess, STANDARD_ERRORS * binomial_sd / wrong_by_guess);
}
