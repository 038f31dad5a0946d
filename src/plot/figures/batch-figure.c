#include "plot/figures/batch-figure.h"

#include <math.h>

#include "engine/calibration/domain.h"
#include "plot/figures/prediction-figures.h"

#define OUTLINE_POINTS 73

/* The root of the 95th percentile of χ² on two degrees of freedom. */
#define OUTLINE_RADIUS 2.448

static double
variance_of (const VtPca *pca, gsize component)
{
  return component < pca->k ? pca->variances->data[component] : 0;
}

/* For a calibration that has not kept its samples' scores. */
static void
add_training_outline (VtFigure *figure, const VtPca *pca)
{
  double x[OUTLINE_POINTS], y[OUTLINE_POINTS];
  for (int i = 0; i < OUTLINE_POINTS; i++) {
    double angle = 2 * G_PI * i / (OUTLINE_POINTS - 1);
    x[i] = OUTLINE_RADIUS * sqrt (variance_of (pca, 0)) * cos (angle);
    y[i] = OUTLINE_RADIUS * sqrt (variance_of (pca, 1)) * sin (angle);
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, _ ("Training samples"), VT_COLOUR_MUTED, .dashed = TRUE,
                                     .n = OUTLINE_POINTS, .x = x, .y = y });
}

static void
add_training_samples (VtFigure *figure, const VtMatrix *scores)
{
  g_autoptr (VtMatrix) columns = vt_matrix_transpose (scores);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, _ ("Training samples"), VT_COLOUR_MUTED, .hollow = TRUE,
                                     .n = scores->rows, .x = vt_matrix_row (columns, 0),
                                     .y = vt_matrix_row (columns, 1) });
}

static void
add_batch (VtFigure *figure, const VtPrediction *prediction, const VtVerdict *verdicts, VtVerdict verdict)
{
  const VtDataset *dataset = prediction->dataset;
  const VtEstimate *estimates = vt_prediction_target (prediction, prediction->alarmed_target)->estimates;
  g_autofree double *x = g_new (double, dataset->n_samples), *y = g_new (double, dataset->n_samples);
  g_autofree const char **ids = g_new (const char *, dataset->n_samples);
  gsize n = 0;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    if (verdicts[s] != verdict || isnan (estimates[s].place[0]))
      continue;
    x[n] = estimates[s].place[0];
    y[n] = estimates[s].place[1];
    ids[n++] = dataset->samples[s].id;
  }
  if (n > 0)
    vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, vt_verdict_label (verdict),
                                       vt_verdict_colour (verdict), .n = n, .x = x, .y = y, .samples = ids });
}

static const char *
title_axis (VtFigure *figure, const VtPca *pca, gsize component)
{
  double share = pca->total_variance > 0 ? variance_of (pca, component) / pca->total_variance : 0;
  return vt_figure_printf (figure, _ ("PC %zu (%s %%)"), component + 1, VT_ROUNDED (100 * share, 3));
}

VtFigure *
vt_batch_figure (const VtCalibration *calibration, const VtPrediction *prediction, const VtVerdict *verdicts)
{
  const VtDomain *domain = calibration->outputs[prediction->alarmed_target].domain;
  const VtPca *pca = ((const VtSubspace *) domain->subspaces->pdata[0])->pca;
  VtFigure *figure = vt_figure_new (NULL, NULL, NULL);
  figure->x.title = title_axis (figure, pca, 0);
  figure->y.title = title_axis (figure, pca, 1);
  figure->simulated = prediction->simulated;
  if (domain->scores)
    add_training_samples (figure, domain->scores);
  else
    add_training_outline (figure, pca);
  for (VtVerdict verdict = 0; verdict <= VT_VERDICT_OUTSIDE; verdict++)
    add_batch (figure, prediction, verdicts, verdict);
  return figure;
}
