#include "engine/calibration/sharpness.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#define LEAST_SHARPNESS 1e-3
#define MOST_SHARPNESS 1e3
#define BISECTIONS 40

void
vt_sharpness_apply (double sharpness, double *scores, gsize count)
{
  /* Measured from the top score, no exponential can overflow. */
  double top = gsl_stats_max (scores, 1, count), total = 0;
  for (gsize j = 0; j < count; j++) {
    scores[j] = exp (sharpness * (scores[j] - top));
    total += scores[j];
  }
  for (gsize j = 0; j < count; j++)
    scores[j] /= total;
}

/* The derivative of the cross-entropy by the sharpness: each score times its probability less the wanted one.
 * Platt's softened targets, which leave each wrong class a little, keep the optimum finite when every sample
 * is classed right. */
static double
loss_slope (const VtMatrix *scores, const guint *truth, double sharpness)
{
  double wanted_if_wrong = 1 / (double) (scores->rows + scores->cols);
  double wanted_if_right = (double) (scores->rows + 1) * wanted_if_wrong;
  g_autofree double *probabilities = g_new (double, scores->cols);
  double slope = 0;
  for (gsize i = 0; i < scores->rows; i++) {
    const double *score = vt_matrix_row (scores, i);
    memcpy (probabilities, score, scores->cols * sizeof (double));
    vt_sharpness_apply (sharpness, probabilities, scores->cols);
    for (gsize j = 0; j < scores->cols; j++) {
      double wanted = j == truth[i] ? wanted_if_right : wanted_if_wrong;
      slope += score[j] * (probabilities[j] - wanted);
    }
  }
  return slope;
}

/* The loss is convex, so bisection on the sign of its slope finds the least. */
double
vt_sharpness_fit (const VtMatrix *scores, const guint *truth)
{
  double low = LEAST_SHARPNESS, high = MOST_SHARPNESS;
  for (int i = 0; i < BISECTIONS; i++) {
    double middle = sqrt (low * high);
    if (loss_slope (scores, truth, middle) < 0)
      low = middle;
    else
      high = middle;
  }
  return low;
}
