#include "plot/figures/prediction-figures.h"

#include <math.h>

#include "engine/calibration/domain.h"
#include "plot/figures/confusion-figure.h"
#include "plot/figures/control-figure.h"
#include "plot/figures/data-figures.h"

#define MOST_NAMED_SAMPLES 8

int
vt_verdict_colour (VtVerdict verdict)
{
  static const int colours[] = { 0, 1, VT_COLOUR_ALERT };
  return colours[verdict];
}

static void
add_training_range (VtFigure *figure, const VtAxis *axis, const VtMatrix *envelope)
{
  g_autofree double *x = axis->names ? NULL : vt_axis_dup_shown_positions (axis, VT_UNIT_UNKNOWN);
  g_autoptr (VtMatrix) shown = vt_matrix_copy (envelope);
  double *low = vt_matrix_row (shown, VT_ENVELOPE_LOW), *high = vt_matrix_row (shown, VT_ENVELOPE_HIGH);
  for (gsize j = 0; axis->names && j < axis->n; j++) {
    low[j] = 0;
    high[j] = 1;
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_BAND, _ ("Training range"), VT_COLOUR_MUTED, .n = axis->n,
                                     .x = x, .low = low, .high = high });
}

static VtSpectra *
pick_scans (const VtSpectra *all, const guint *scans, gsize count, const VtMatrix *envelope)
{
  g_autoptr (VtSpectra) picked = vt_spectra_pick (all, scans, count);
  if (!all->axis->names || !envelope)
    return g_steal_pointer (&picked);
  const double *low = vt_matrix_row (envelope, VT_ENVELOPE_LOW),
               *high = vt_matrix_row (envelope, VT_ENVELOPE_HIGH);
  g_autoptr (VtMatrix) x = vt_matrix_copy (picked->x);
  for (gsize i = 0; i < x->rows * x->cols; i++) {
    gsize j = i % x->cols;
    x->data[i] = (x->data[i] - low[j]) / (high[j] > low[j] ? high[j] - low[j] : 1);
  }
  return vt_spectra_derive (picked, NULL, x);
}

static void
add_named_samples (VtFigure *figure, const VtDataset *dataset, const guint *samples, gsize count,
                   const VtMatrix *envelope)
{
  g_autoptr (VtSpectra) all = vt_spectra_from_scans (dataset);
  for (gsize i = 0; i < count; i++) {
    const VtSample *sample = &dataset->samples[samples[i]];
    g_autoptr (VtSpectra) spectra = pick_scans (all, sample->scans, sample->n_scans, envelope);
    vt_figure_add_spectra (figure, spectra, VT_UNIT_UNKNOWN, sample->id, (int) i);
  }
}

static void
add_samples_by_verdict (VtFigure *figure, const VtDataset *dataset, const VtVerdict *verdicts,
                        const guint *samples, gsize count, const VtMatrix *envelope)
{
  g_autoptr (VtSpectra) all = vt_spectra_from_scans (dataset);
  for (VtVerdict verdict = 0; verdict <= VT_VERDICT_OUTSIDE; verdict++) {
    g_autoptr (GArray) scans = g_array_new (FALSE, FALSE, sizeof (guint));
    for (gsize i = 0; i < count; i++) {
      const VtSample *sample = &dataset->samples[samples[i]];
      if (verdicts[samples[i]] == verdict)
        g_array_append_vals (scans, sample->scans, (guint) sample->n_scans);
    }
    if (scans->len == 0)
      continue;
    g_autoptr (VtSpectra) spectra = pick_scans (all, (guint *) scans->data, scans->len, envelope);
    vt_figure_add_spectra (figure, spectra, VT_UNIT_UNKNOWN, vt_verdict_label (verdict),
                           vt_verdict_colour (verdict));
  }
}

VtFigure *
vt_prediction_figure (const VtCalibration *calibration, const VtPrediction *prediction,
                      const VtVerdict *verdicts, const guint *samples, gsize count)
{
  const VtDomain *domain = calibration->outputs[0].domain;
  VtFigure *figure = vt_figure_new_on_axis (NULL, calibration->axis, VT_UNIT_UNKNOWN);
  figure->simulated = prediction ? prediction->simulated : calibration->simulated;
  if (calibration->axis->names && domain)
    figure->y.title = _ ("Place in the trained range");
  if (domain)
    add_training_range (figure, calibration->axis, domain->envelope);
  if (!prediction)
    return figure;
  const VtMatrix *envelope = domain ? domain->envelope : NULL;
  if (count <= MOST_NAMED_SAMPLES)
    add_named_samples (figure, prediction->dataset, samples, count, envelope);
  else
    add_samples_by_verdict (figure, prediction->dataset, verdicts, samples, count, envelope);
  return figure;
}

static VtFigure *
control_chart (const VtCheck *check)
{
  g_autofree char *name = vt_name_with_unit (check->name, check->unit);
  g_autofree char *title = g_strdup_printf (_ ("Predicted − lab, %s"), name);
  VtFigure *figure = vt_figure_new (NULL, _ ("Sample, in order"), title);
  figure->x.whole = TRUE;
  figure->simulated = check->simulated;
  g_autoptr (VtMatrix) rows = vt_matrix_new (3, check->n);
  double *x = vt_matrix_row (rows, 0), *errors = vt_matrix_row (rows, 1),
         *signalled = vt_matrix_row (rows, 2);
  gboolean any = FALSE;
  for (gsize i = 0; i < check->n; i++) {
    x[i] = (double) (i + 1);
    errors[i] = check->predicted[i] - check->reference[i];
    signalled[i] = check->signals[i] ? errors[i] : NAN;
    any = any || check->signals[i];
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_Y_RULES, .n = 1, .y = (double[]){ 0 } });
  vt_figure_add_control_limits (figure, 0, check->sigma);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, .n = check->n, .x = x, .y = errors });
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, .n = check->n, .x = x, .y = errors,
                                     .samples = (const char *const *) check->samples });
  if (any)
    vt_figure_add (figure, &(VtLayer){ VT_LAYER_MARKS, C_ ("control chart", "Signal"), VT_COLOUR_ALERT,
                                       .n = check->n, .x = x, .y = signalled });
  return figure;
}

VtFigure *
vt_check_figure (const VtCheck *check)
{
  if (!check->classes)
    return control_chart (check);
  VtFigure *figure = vt_figure_new (NULL, NULL, NULL);
  figure->simulated = check->simulated;
  vt_figure_add_confusion (figure, check->name, check->labels, check->confusion);
  return figure;
}

VtFigure *
vt_what_if_figure (const VtCalibration *calibration, const VtPrediction *prediction, const VtMatrix *grid,
                   const double *setting, gsize target, gsize across, gsize up)
{
  const VtPredicted *predicted = vt_prediction_target (prediction, target);
  g_autofree char *x_title =
      vt_name_with_unit (calibration->axis->names[across], calibration->input_units[across]);
  g_autofree char *y_title = vt_name_with_unit (calibration->axis->names[up], calibration->input_units[up]);
  g_autofree char *key = vt_name_with_unit (predicted->name, predicted->unit);
  VtFigure *figure = vt_figure_new (NULL, x_title, y_title);
  figure->simulated = prediction->simulated;
  figure->key.title = vt_figure_keep (figure, key);
  if (predicted->labels)
    figure->key.names = vt_figure_keep_texts (figure, (const char *const *) predicted->labels, -1);

  gsize steps = (gsize) lround (sqrt ((double) grid->rows));
  g_autoptr (VtMatrix) map = vt_matrix_new (steps, steps);
  g_autofree double *x = g_new (double, steps), *y = g_new (double, steps);
  for (gsize i = 0; i < grid->rows; i++) {
    gboolean outside = predicted->estimates[i].verdict == VT_VERDICT_OUTSIDE;
    map->data[i] = outside ? NAN : predicted->estimates[i].value;
    x[i % steps] = vt_matrix_row (grid, i)[across];
    y[i / steps] = vt_matrix_row (grid, i)[up];
    if (outside)
      figure->caption = _ ("Blank: unlike any of the training samples");
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .x = x, .y = y, .values = map, .contours = TRUE });
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MARKS, .n = 1, .x = &setting[across], .y = &setting[up] });
  return figure;
}
