#include "plot/figures/band-figures.h"

#include <math.h>

#include "base/number.h"
#include "methods/models/one-feature.h"

static double
shown_position (const VtOverview *overview, VtUnit shown, double position)
{
  return vt_unit_convert (position, overview->spectra->axis->unit, shown);
}

gsize
vt_overview_band_at (const VtOverview *overview, VtUnit shown, double position)
{
  const VtAxis *axis = overview->spectra->axis;
  return vt_axis_nearest (axis, vt_unit_convert (position, shown, axis->unit));
}

static double
cut_length (const VtAxis *axis)
{
  double cut = 0;
  for (gsize j = 1; j < axis->n; j++)
    cut += axis->after_gap[j] ? axis->x[j] - axis->x[j - 1] : 0;
  return cut;
}

/* Where most of the axis is cut away, as around emission lines, a map to scale would be nearly blank. Its
 * bands then stand side by side, at their numbers, and are named by their positions. */
static gboolean
is_packed (const VtAxis *axis)
{
  return cut_length (axis) > 0.75 * (axis->x[axis->n - 1] - axis->x[0]);
}

static gsize
band_on_map (const VtOverview *overview, VtUnit shown, double place)
{
  const VtAxis *axis = overview->spectra->axis;
  return is_packed (axis) ? (gsize) CLAMP (round (place), 0, (double) axis->n - 1)
                          : vt_overview_band_at (overview, shown, place);
}

static double
place_on_map (const VtOverview *overview, VtUnit shown, gsize band)
{
  const VtAxis *axis = overview->spectra->axis;
  return is_packed (axis) ? (double) band : shown_position (overview, shown, axis->x[band]);
}

VtBandPair
vt_pair_map_pick (const VtOverview *overview, const VtPairMap *map, VtUnit shown, double x, double y)
{
  gsize block = map->block, a = band_on_map (overview, shown, y), b = band_on_map (overview, shown, x);
  return vt_pair_best_among (overview->spectra->x, overview->basis, map->index, a - a % block, block,
                             b - b % block, block);
}

/* A cell reaches halfway to its neighbour, so each side of a gap gets an empty one. */
static gsize
lay_out_cells (const VtPairMap *map, const VtAxis *axis, double *positions, gssize *cells)
{
  g_autofree double *centres = vt_pair_map_dup_centres (map, axis->x, axis->n);
  double step = (axis->x[axis->n - 1] - axis->x[0] - cut_length (axis)) / (double) map->cells->cols;
  gsize count = 0;
  for (gsize i = 0; i < map->cells->cols; i++) {
    gboolean gap = FALSE;
    for (gsize j = i ? (i - 1) * map->block + 1 : axis->n; j < MIN ((i + 1) * map->block, axis->n); j++)
      gap |= axis->after_gap[j];
    for (gsize side = 0; gap && centres[i] - centres[i - 1] > 2.5 * step && side < 2; side++) {
      positions[count] = side ? centres[i] - step : centres[i - 1] + step;
      cells[count++] = -1;
    }
    positions[count] = centres[i];
    cells[count++] = (gssize) i;
  }
  return count;
}

static void
add_cells (VtFigure *figure, const VtOverview *overview, const VtPairMap *map, VtUnit shown)
{
  g_autofree double *positions = g_new (double, 3 * map->cells->cols);
  g_autofree gssize *cells = g_new (gssize, 3 * map->cells->cols);
  gsize n = lay_out_cells (map, overview->spectra->axis, positions, cells);
  g_autoptr (VtMatrix) values = n == map->cells->cols ? vt_matrix_ref (map->cells) : vt_matrix_new (n, n);
  for (gsize i = 0; i < n; i++) {
    positions[i] = shown_position (overview, shown, positions[i]);
    for (gsize j = 0; values != map->cells && j < n; j++)
      vt_matrix_row (values, i)[j] =
          cells[i] < 0 || cells[j] < 0 ? NAN : vt_matrix_row (map->cells, cells[i])[cells[j]];
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .values = values, .x = positions, .y = positions });
}

static void
add_packed_cells (VtFigure *figure, const VtOverview *overview, const VtPairMap *map, VtUnit shown)
{
  const VtAxis *axis = overview->spectra->axis;
  g_autofree const char **names = g_new (const char *, axis->n);
  g_autofree double *places = g_new (double, map->cells->cols);
  for (gsize j = 0; j < axis->n; j++)
    names[j] = vt_figure_keep (figure, VT_ROUNDED (shown_position (overview, shown, axis->x[j]), 5));
  for (gsize i = 0; i < map->cells->cols; i++)
    places[i] = (double) (i * map->block) + (double) (map->block - 1) / 2;
  figure->x.names = figure->y.names = vt_figure_keep_texts (figure, names, (gssize) axis->n);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .values = map->cells, .x = places, .y = places });
}

static void
ring_pair (VtFigure *figure, const VtOverview *overview, VtUnit shown, const VtBandPair *pair, int colour,
           const char *text)
{
  double x = place_on_map (overview, shown, pair->second), y = place_on_map (overview, shown, pair->first);
  vt_figure_add (figure,
                 &(VtLayer){ VT_LAYER_MARKS, .colour = colour, .n = 1, .x = &x, .y = &y, .texts = &text });
}

static VtFigure *
new_on_axis (const VtOverview *overview, VtUnit shown)
{
  VtFigure *figure = vt_figure_new_on_axis (NULL, overview->spectra->axis, shown);
  figure->simulated = overview->dataset->simulated;
  return figure;
}

VtFigure *
vt_pair_map_figure (const VtOverview *overview, const VtPairMap *map, VtUnit shown)
{
  VtFigure *figure = new_on_axis (overview, shown);
  const char *unit = vt_unit_symbol (vt_axis_shown_unit (overview->spectra->axis, shown));
  figure->title =
      vt_figure_printf (figure, _ ("%s against %s"), vt_index_name (map->index), overview->symbol);
  figure->y = figure->x;
  figure->x.title = vt_figure_printf (figure, *unit ? "%s (%s)" : "%s%s", _ ("Band b"), unit);
  figure->y.title = vt_figure_printf (figure, *unit ? "%s (%s)" : "%s%s", _ ("Band a"), unit);
  figure->square = TRUE;
  figure->key = (VtKey){ overview->basis->rows > 1 ? "η" : "|r|", .low = 0, .high = 1, .peaks = TRUE };
  if (map->block > 1)
    figure->caption = vt_figure_printf (figure, _ ("Each cell shows the highest of %zu × %zu pairs"),
                                        map->block, map->block);
  (is_packed (overview->spectra->axis) ? add_packed_cells : add_cells) (figure, overview, map, shown);
  ring_pair (figure, overview, shown, map->best, VT_COLOUR_ALERT, _ ("Best"));
  return figure;
}

VtFigure *
vt_pair_map_annotate (const VtFigure *figure, const VtOverview *overview, VtUnit shown, double chance,
                      const VtBandPair *picked)
{
  VtFigure *copy = vt_figure_copy (figure);
  copy->key.level_label =
      isnan (chance) ? NULL : vt_figure_printf (copy, _ ("Chance: %s"), VT_ROUNDED (chance, 2));
  copy->key.level = chance;
  if (picked)
    ring_pair (copy, overview, shown, picked, VT_COLOUR_INK, NULL);
  return copy;
}

static VtKey
target_key (VtFigure *figure, const VtOverview *overview)
{
  return (VtKey){ vt_figure_keep (figure, overview->target),
                  overview->labels ? vt_figure_keep_texts (figure, (const char *const *) overview->labels, -1)
                                   : NULL };
}

static void
add_spectra (VtFigure *figure, const VtOverview *overview, VtUnit shown, const double *shades)
{
  const VtSpectra *spectra = overview->spectra;
  g_autofree double *x = vt_axis_dup_shown_positions (spectra->axis, shown);
  figure->y.title = vt_quantity_label (spectra->axis->quantity);
  vt_figure_add (figure,
                 &(VtLayer){ VT_LAYER_SPECTRA, .colour = VT_COLOUR_MUTED, .values = spectra->x, .x = x,
                             .gaps = spectra->axis->after_gap,
                             .samples = (const char *const *) spectra->names->pdata, .shades = shades });
}

VtFigure *
vt_overview_figure (const VtOverview *overview, VtUnit shown)
{
  VtFigure *figure = new_on_axis (overview, shown);
  figure->title = _ ("Spectra");
  figure->key = target_key (figure, overview);
  add_spectra (figure, overview, shown, overview->values);
  return figure;
}

VtFigure *
vt_overview_mark_bands (const VtFigure *figure, const VtOverview *overview, VtUnit shown, const guint *bands,
                        const char *const *names, gsize count)
{
  VtFigure *copy = vt_figure_copy (figure);
  g_autofree double *x = g_new (double, count);
  for (gsize i = 0; i < count; i++)
    x[i] = shown_position (overview, shown, overview->spectra->axis->x[bands[i]]);
  vt_figure_add (copy, &(VtLayer){ VT_LAYER_X_RULES, .dashed = TRUE, .n = count, .x = x, .texts = names });
  return copy;
}

static void
add_fitted_line (VtFigure *figure, const VtOverview *overview, const double *values, const char *feature)
{
  VtLine line = vt_line_fit (values, overview->values, overview->spectra->n);
  double x[] = { figure->x_extent.low, figure->x_extent.high };
  double y[] = { line.intercept + line.slope * x[0], line.intercept + line.slope * x[1] };
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, .colour = VT_COLOUR_INK, .n = 2, .x = x, .y = y });
  g_autofree char *equation = vt_line_dup_equation (line, overview->symbol, feature);
  figure->caption = vt_figure_keep (figure, equation);
}

VtFigure *
vt_feature_figure (const VtOverview *overview, const double *values, const char *feature, const char *x_title)
{
  VtFigure *figure = vt_figure_new (NULL, x_title, overview->target);
  figure->simulated = overview->dataset->simulated;
  figure->y.names = target_key (figure, overview).names;
  /* The points of a class are spread a little, so that they do not hide each other. */
  g_autofree double *y = g_memdup2 (overview->values, overview->spectra->n * sizeof (double));
  for (gsize i = 0; overview->labels && i < overview->spectra->n; i++)
    y[i] += 0.4 * (fmod (0.5 + 0.618034 * (double) i, 1) - 0.5);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, .n = overview->spectra->n, .x = values, .y = y,
                                     .samples = (const char *const *) overview->spectra->names->pdata });
  double r = vt_correlation (values, 1, overview->basis);
  if (isnan (r)) {
    figure->caption = _ ("No correlation: the values are constant or incomplete");
    return figure;
  }
  figure->title = vt_figure_printf (figure, _ ("%s = %s on all samples"),
                                    overview->basis->rows > 1 ? "η" : "r", VT_ROUNDED (r, 3));
  if (!overview->labels)
    add_fitted_line (figure, overview, values, feature);
  return figure;
}

VtFigure *
vt_pair_fit_figure (const VtOverview *overview, VtIndex index, const VtBandPair *pair, VtUnit shown)
{
  g_autofree double *values = g_new (double, overview->spectra->n);
  vt_index_values (overview->spectra->x, index, pair->first, pair->second, values);
  g_autofree char *formula = vt_pair_dup_formula (overview->spectra->axis, shown, index, pair);
  return vt_feature_figure (overview, values, vt_index_name (index), formula);
}

VtFigure *
vt_band_fit_figure (const VtOverview *overview, guint band, VtUnit shown)
{
  const VtAxis *axis = overview->spectra->axis;
  g_autoptr (VtMatrix) values = vt_matrix_pick_cols (overview->spectra->x, &band, 1);
  g_autofree char *name = vt_band_dup_name (axis, shown, band);
  g_autofree char *title = g_strdup_printf (_ ("%s at %s"), vt_quantity_label (axis->quantity), name);
  return vt_feature_figure (overview, values->data, vt_quantity_label (axis->quantity), title);
}

VtFigure *
vt_correlation_figure (const VtOverview *overview, const VtMatrix *r, VtUnit shown)
{
  VtFigure *figure = new_on_axis (overview, shown);
  gboolean has_sign = overview->basis->rows == 1;
  figure->title = vt_figure_printf (figure, _ ("Each band against %s"), overview->symbol);
  figure->y = (VtScale){ has_sign ? "r" : "η", .low = has_sign ? -1 : 0, .high = 1 };
  vt_figure_add (figure,
                 &(VtLayer){ VT_LAYER_Y_RULES, .colour = VT_COLOUR_MUTED, .n = 1, .y = &(double){ 0 } });
  vt_figure_add_curve (figure, overview->spectra->axis, shown, r->data, NULL, 0);
  return figure;
}

VtTable *
vt_correlation_table (const VtOverview *overview, const VtMatrix *r, VtUnit shown)
{
  const VtAxis *axis = overview->spectra->axis;
  gboolean has_sign = overview->basis->rows == 1;
  VtTable *table = vt_table_new (vt_axis_title (vt_axis_shown_unit (axis, shown)), has_sign ? "r" : "η",
                                 has_sign ? "R²" : "η²", NULL);
  for (gsize j = 0; j < axis->n; j++) {
    const double cells[] = { shown_position (overview, shown, axis->x[j]), r->data[j],
                             r->data[j] * r->data[j] };
    for (gsize c = 0; c < G_N_ELEMENTS (cells); c++)
      vt_table_add_shown (table, cells[c], VT_ROUNDED (cells[c], c ? 4 : 6));
  }
  return table;
}

/* As in Figure 8 of the gangue-carbon paper: shoulders S₁ and S₂, bottom M, depth H and the area shaded. */
static void
add_trough (VtFigure *figure, const VtOverview *overview, VtUnit shown, const double *y,
            const VtTrough *trough)
{
  const VtAxis *axis = overview->spectra->axis;
  gsize first = vt_axis_nearest (axis, trough->left), n = vt_axis_nearest (axis, trough->right) + 1 - first;
  double slope = (trough->right_level - trough->left_level) / trough->width;
  g_autofree double *x = vt_axis_dup_shown_positions (axis, shown);
  g_autofree double *line = g_new (double, n);
  for (gsize j = 0; j < n; j++)
    line[j] = trough->left_level + slope * (axis->x[first + j] - trough->left);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_BAND, .n = n, .x = x + first, .low = y + first, .high = line });
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, .colour = VT_COLOUR_INK, .dashed = TRUE, .n = n,
                                     .x = x + first, .y = line });

  gsize m = vt_axis_nearest (axis, trough->position);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_LINE, _ ("Depth"), VT_COLOUR_ALERT, .n = 2,
                                     .x = (double[]){ x[m], x[m] },
                                     .y = (double[]){ trough->bottom, line[m - first] } });
  vt_figure_add (figure,
                 &(VtLayer){ VT_LAYER_MARKS, .n = 3, .x = (double[]){ x[first], x[m], x[first + n - 1] },
                             .y = (double[]){ trough->left_level, trough->bottom, trough->right_level },
                             .texts = (const char *[]){ "S₁", "M", "S₂" } });
}

VtFigure *
vt_absorption_figure (const VtOverview *overview, const VtAbsorption *absorption, const char *sample,
                      VtUnit shown)
{
  const VtSpectra *spectra = overview->spectra;
  guint row = 0;
  gboolean one = sample && g_ptr_array_find_with_equal_func (spectra->names, sample, g_str_equal, &row);
  g_autoptr (VtMatrix) curve =
      one ? vt_matrix_pick_rows (spectra->x, &row, 1) : vt_mean_spectrum (spectra->x);
  const VtTrough *trough = one ? &absorption->troughs[row] : &absorption->mean;

  VtFigure *figure = new_on_axis (overview, shown);
  figure->title = one ? vt_figure_keep (figure, sample) : _ ("Mean spectrum");
  double a = shown_position (overview, shown, spectra->axis->x[absorption->first]);
  double b = shown_position (overview, shown, spectra->axis->x[absorption->first + absorption->count - 1]);
  figure->y.title = vt_quantity_label (spectra->axis->quantity);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_SPANS, .colour = VT_COLOUR_MUTED, .n = 1,
                                     .low = &(double){ MIN (a, b) }, .high = &(double){ MAX (a, b) } });
  vt_figure_add_curve (figure, spectra->axis, shown, curve->data, NULL, 0);
  if (trough->depth > 0)
    add_trough (figure, overview, shown, curve->data, trough);
  else
    figure->caption = _ ("It has no absorption in this range");
  return figure;
}
