#include "plot/figures/data-figures.h"

#include <math.h>

#include "base/number.h"

VtUnit
vt_axis_shown_unit (const VtAxis *axis, VtUnit shown)
{
  gboolean inverts = shown != axis->unit && (shown == VT_UNIT_WAVENUMBER || axis->unit == VT_UNIT_WAVENUMBER);
  gboolean converts = shown != VT_UNIT_UNKNOWN && vt_unit_converts (axis->unit, shown);
  return converts && !(inverts && axis->n > 0 && axis->x[0] <= 0) ? shown : axis->unit;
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

/* A stored list of texts, if it has the right length. */
static const char *const *
texts_for (const VtArrays *diagnostic, const char *name, gsize count)
{
  const char *const *texts = vt_arrays_texts (diagnostic, name);
  return texts && g_strv_length ((GStrv) texts) == count ? texts : NULL;
}

static void
add_series (VtFigure *figure, const VtArrays *diagnostic, VtLayer layer, const VtMatrix *y)
{
  const char *const *names = texts_for (diagnostic, "series", y->rows);
  if (y->rows > 64 && layer.kind == VT_LAYER_LINE) {
    vt_figure_add (figure, &(VtLayer){ VT_LAYER_SPECTRA, .x = layer.x, .values = y, .gaps = layer.gaps,
                                       .texts = names });
    return;
  }
  for (gsize i = 0; i < MIN (y->rows, 64); i++) {
    layer.label = names ? names[i] : NULL;
    layer.colour = names ? (int) i : 0;
    layer.n = y->cols;
    layer.y = vt_matrix_row (y, i);
    vt_figure_add (figure, &layer);
  }
}

static void
add_mark (VtFigure *figure, double x, double y)
{
  if (isfinite (x))
    vt_figure_add (figure, &(VtLayer){ isfinite (y) ? VT_LAYER_MARKS : VT_LAYER_X_RULES, _ ("Chosen"),
                                       .dashed = TRUE, .n = 1, .x = &x, .y = &y });
}

static VtFigure *
bands_figure (const VtArrays *diagnostic, const VtMatrix *y, VtUnit shown)
{
  const VtArrays *stored = vt_arrays_group (diagnostic, "axis");
  g_autoptr (VtAxis) axis = stored ? vt_axis_from_arrays (stored, NULL) : NULL;
  if (!axis || axis->n != y->cols)
    return NULL;
  VtFigure *figure = vt_figure_new_on_axis (NULL, axis, shown);
  g_autofree double *x = vt_axis_dup_shown_positions (axis, shown);
  add_series (figure, diagnostic,
              (VtLayer){ axis->names ? VT_LAYER_BARS : VT_LAYER_LINE, .x = x, .gaps = axis->after_gap }, y);
  double mark = vt_arrays_number (diagnostic, "mark-x", NAN);
  add_mark (figure,
            axis->names ? mark - 1 : vt_unit_convert (mark, axis->unit, vt_axis_shown_unit (axis, shown)),
            vt_arrays_number (diagnostic, "mark-y", NAN));
  return figure;
}

static VtFigure *
xy_figure (const VtArrays *diagnostic, const char *kind, const VtMatrix *y)
{
  const VtMatrix *x = vt_arrays_matrix (diagnostic, "x"), *z = vt_arrays_matrix (diagnostic, "z");
  gboolean is_map = g_str_equal (kind, "map");
  if (!x || x->rows != 1 || (is_map ? !z || z->cols != x->cols || z->rows != y->cols : y->cols != x->cols))
    return NULL;

  VtFigure *figure = vt_figure_new (NULL, vt_arrays_text (diagnostic, "x-label"), NULL);
  figure->x.names = vt_figure_keep_texts (figure, texts_for (diagnostic, "x-names", x->cols), -1);
  figure->x.log = !figure->x.names && vt_arrays_number (diagnostic, "log-x", 0) == 1;
  figure->x.whole = vt_arrays_number (diagnostic, "whole-x", 0) == 1;
  figure->square = is_map && z->rows == z->cols;
  figure->key.title = vt_figure_keep (figure, vt_arrays_text (diagnostic, "z-label"));
  const double *positions = figure->x.names ? NULL : x->data;
  gboolean joined = g_str_equal (kind, "curve") && !figure->x.names;
  if (is_map)
    vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .x = positions, .y = y->data, .values = z });
  else
    add_series (figure, diagnostic, (VtLayer){ joined ? VT_LAYER_LINE : VT_LAYER_POINTS, .x = positions }, y);

  double mark = vt_arrays_number (diagnostic, "mark-x", NAN), place = figure->x.names ? NAN : mark;
  for (gsize i = 0; figure->x.names && i < x->cols; i++)
    if (x->data[i] == mark)
      place = (double) i;
  add_mark (figure, place, vt_arrays_number (diagnostic, "mark-y", NAN));
  return figure;
}

VtFigure *
vt_diagnostic_to_figure (const VtArrays *diagnostic, VtUnit shown)
{
  static const char *const kinds[] = { "curve", "points", "map", "bands", NULL };
  const char *kind = vt_arrays_text (diagnostic, "kind");
  const VtMatrix *y = vt_arrays_matrix (diagnostic, "y");
  if (!kind || !g_strv_contains (kinds, kind) || !y || y->rows == 0 || y->cols == 0)
    return NULL;
  VtFigure *figure =
      g_str_equal (kind, "bands") ? bands_figure (diagnostic, y, shown) : xy_figure (diagnostic, kind, y);
  if (!figure)
    return NULL;
  figure->title = vt_figure_keep (figure, vt_arrays_text (diagnostic, "title"));
  figure->caption = vt_figure_keep (figure, vt_arrays_text (diagnostic, "caption"));
  figure->y.title = vt_figure_keep (figure, vt_arrays_text (diagnostic, "y-label"));
  figure->y.log = vt_arrays_number (diagnostic, "log-y", 0) == 1;
  return figure;
}

VtTable *
vt_diagnostic_to_table (const VtArrays *diagnostic)
{
  const char *const *headers = vt_arrays_texts (diagnostic, "headers");
  const char *const *cells = vt_arrays_texts (diagnostic, "cells");
  guint columns = headers ? g_strv_length ((GStrv) headers) : 0;
  if (g_strcmp0 (vt_arrays_text (diagnostic, "kind"), "table") != 0 || columns == 0 ||
      (cells && g_strv_length ((GStrv) cells) % columns != 0))
    return NULL;
  VtTable *table = vt_table_new (NULL);
  for (guint j = 0; j < columns; j++)
    vt_table_add_header (table, headers[j]);
  for (; cells && *cells; cells++) {
    double number;
    vt_table_add_shown (table, vt_number_parse (*cells, -1, '.', &number) ? number : NAN, *cells);
  }
  return table;
}

static void
add_position (VtTable *table, const VtScale *scale, double value)
{
  if (scale->names && round (value) >= 0 && round (value) < g_strv_length ((GStrv) scale->names))
    vt_table_add_text (table, scale->names[lround (value)]);
  else
    vt_table_add_number (table, value);
}

static gsize
count_points (const VtLayer *layer)
{
  if (layer->values)
    return layer->n * layer->values->cols;
  return layer->kind <= VT_LAYER_BINS ? layer->n : 0;
}

VtTable *
vt_figure_to_table (const VtFigure *figure, gsize most)
{
  gsize points = 0;
  gboolean samples = FALSE, labels = FALSE, map = FALSE;
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    points += count_points (layer);
    samples |= layer->samples != NULL;
    labels |= layer->label && count_points (layer);
    map |= layer->kind == VT_LAYER_MAP;
  }
  if (points > most)
    return NULL;

  VtTable *table = vt_table_new (samples ? _ ("Sample") : NULL, NULL);
  if (labels)
    vt_table_add_header (table, _ ("Series"));
  vt_table_add_header (table, figure->x.title ? figure->x.title : _ ("Name"));
  vt_table_add_header (table, figure->y.title ? figure->y.title : _ ("Value"));
  if (map)
    vt_table_add_header (table, figure->key.title ? figure->key.title : _ ("Value"));
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    for (gsize k = 0; k < count_points (layer); k++) {
      gsize item = layer->values ? k / layer->values->cols : k,
            column = layer->values ? k % layer->values->cols : k;
      if (samples)
        vt_table_add_text (table, layer->samples ? layer->samples[item] : NULL);
      if (labels)
        vt_table_add_text (table, layer->label);
      add_position (table, &figure->x,
                    layer->kind == VT_LAYER_BINS ? (layer->low[k] + layer->high[k]) / 2 : layer->x[column]);
      add_position (table, &figure->y,
                    layer->kind == VT_LAYER_SPECTRA ? layer->values->data[k] : layer->y[item]);
      if (map)
        vt_table_add_number (table, layer->kind == VT_LAYER_MAP ? layer->values->data[k] : NAN);
    }
  }
  return table;
}
