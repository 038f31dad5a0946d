/* Figures over the axis of a spectrum. */
#include "plot/figures/data-figures.h"

#include <math.h>

#include "base/number.h"

VtUnit
vt_axis_shown_unit (const VtAxis *axis, VtUnit shown)
{
  gboolean inverts = shown != axis->unit && (shown == VT_UNIT_WAVENUMBER || axis->unit == VT_UNIT_WAVENUMBER);
  gboolean converts = shown != VT_UNIT_UNKNOWN && vt_unit_converts (axis->unit, shown);
  gboolean has_no_inverse = inverts && axis->n > 0 && axis->x[0] <= 0;
  return converts && !has_no_inverse ? shown : axis->unit;
}

double *
vt_axis_dup_shown_positions (const VtAxis *axis, VtUnit shown)
{
  VtUnit unit = vt_axis_shown_unit (axis, shown);
  double *positions = g_new (double, MAX (axis->n, 1));
  for (gsize i = 0; i < axis->n; i++)
    positions[i] = axis->names ? (double) i : vt_unit_convert (axis->x[i], axis->unit, unit);
  return positions;
}

VtFigure *
vt_figure_new_on_axis (const char *title, const VtAxis *axis, VtUnit shown)
{
  VtUnit unit = vt_axis_shown_unit (axis, shown);
  VtFigure *figure =
      vt_figure_new (title, axis->names ? NULL : vt_axis_title (unit), vt_quantity_label (axis->quantity));
  figure->x.names = vt_figure_keep_texts (figure, (const char *const *) axis->names, -1);
  figure->x.reversed = unit == VT_UNIT_WAVENUMBER;
  return figure;
}

void
vt_figure_add_spectra (VtFigure *figure, const VtSpectra *spectra, VtUnit shown, const char *label,
                       int colour)
{
  gsize rows = spectra->x->rows;
  g_autofree double *x = vt_axis_dup_shown_positions (spectra->axis, shown);
  g_autofree const char **samples = g_new (const char *, rows);
  g_autoptr (GPtrArray) times = g_ptr_array_new_with_free_func (g_free);
  for (gsize i = 0; i < rows; i++) {
    samples[i] = spectra->names->pdata[i / spectra->n_times];
    if (spectra->times)
      g_ptr_array_add (
          times, g_strdup_printf (_ ("Time %s"), VT_EXACT (spectra->times->data[i % spectra->n_times])));
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_SPECTRA, label, colour, .x = x, .values = spectra->x,
                                     .gaps = spectra->axis->after_gap, .samples = samples,
                                     .texts = spectra->times ? (const char *const *) times->pdata : NULL });
}

void
vt_figure_add_curve (VtFigure *figure, const VtAxis *axis, VtUnit shown, const double *values,
                     const char *label, int colour)
{
  g_autofree double *x = vt_axis_dup_shown_positions (axis, shown);
  vt_figure_add (figure, &(VtLayer){ axis->names ? VT_LAYER_BARS : VT_LAYER_LINE, label, colour, .n = axis->n,
                                     .x = x, .y = values, .gaps = axis->after_gap });
}

static VtSpectra *
scale_inputs (const VtSpectra *spectra)
{
  g_autoptr (VtMatrix) x = vt_matrix_copy (spectra->x);
  for (gsize j = 0; j < x->cols; j++) {
    double low = INFINITY, high = -INFINITY;
    for (gsize i = 0; i < x->rows; i++) {
      low = fmin (low, vt_matrix_row (x, i)[j]);
      high = fmax (high, vt_matrix_row (x, i)[j]);
    }
    for (gsize i = 0; i < x->rows; i++) {
      double *value = &vt_matrix_row (x, i)[j];
      *value = high > low ? (*value - low) / (high - low) : *value - low + 0.5;
    }
  }
  return vt_spectra_derive (spectra, NULL, x);
}

VtFigure *
vt_spectra_figure (const char *title, const VtSpectra *spectra, VtUnit shown)
{
  VtFigure *figure = vt_figure_new_on_axis (title, spectra->axis, shown);
  g_autoptr (VtSpectra) scaled = spectra->axis->names ? scale_inputs (spectra) : NULL;
  if (scaled)
    figure->y.title = _ ("Share of the input’s range");
  vt_figure_add_spectra (figure, scaled ? scaled : spectra, shown, NULL, 0);
  return figure;
}
