/* The map of every pair of bands, and the way back from a place on it to a pair. */
#include <math.h>

#include "base/number.h"
#include "plot/figures/band-figures-private.h"

#define EMPTY_CELL (-1)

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
  return is_packed (axis) ? (double) band : vt_overview_shown_position (overview, shown, axis->x[band]);
}

VtBandPair
vt_pair_map_pick (const VtOverview *overview, const VtPairMap *map, VtUnit shown, double x, double y)
{
  gsize block = map->block, a = band_on_map (overview, shown, y), b = band_on_map (overview, shown, x);
  return vt_pair_best_among (overview->spectra->x, overview->basis, map->index, a - a % block, block,
                             b - b % block, block);
}

/* Whether the axis is cut anywhere among the bands of a cell and of the one before it. */
static gboolean
has_gap_before (const VtPairMap *map, const VtAxis *axis, gsize cell)
{
  gsize end = MIN ((cell + 1) * map->block, axis->n);
  for (gsize j = (cell - 1) * map->block + 1; j < end; j++)
    if (axis->after_gap[j])
      return TRUE;
  return FALSE;
}

/* A cell reaches halfway to its neighbour, so each side of a gap gets an empty one. */
static gsize
lay_out_cells (const VtPairMap *map, const VtAxis *axis, double *positions, gssize *cells)
{
  g_autofree double *centres = vt_pair_map_dup_centres (map, axis->x, axis->n);
  double step = (axis->x[axis->n - 1] - axis->x[0] - cut_length (axis)) / (double) map->cells->cols;
  gsize count = 0;
  for (gsize i = 0; i < map->cells->cols; i++) {
    if (i > 0 && has_gap_before (map, axis, i) && centres[i] - centres[i - 1] > 2.5 * step) {
      positions[count] = centres[i - 1] + step;
      cells[count++] = EMPTY_CELL;
      positions[count] = centres[i] - step;
      cells[count++] = EMPTY_CELL;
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
    positions[i] = vt_overview_shown_position (overview, shown, positions[i]);
    for (gsize j = 0; values != map->cells && j < n; j++)
      vt_matrix_row (values, i)[j] = cells[i] == EMPTY_CELL || cells[j] == EMPTY_CELL
                                         ? NAN
                                         : vt_matrix_row (map->cells, cells[i])[cells[j]];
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
    names[j] =
        vt_figure_keep (figure, VT_ROUNDED (vt_overview_shown_position (overview, shown, axis->x[j]), 5));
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

VtFigure *
vt_pair_map_figure (const VtOverview *overview, const VtPairMap *map, VtUnit shown)
{
  VtFigure *figure = vt_overview_new_figure (overview, shown);
  const char *unit = vt_unit_symbol (vt_axis_shown_unit (overview->spectra->axis, shown));
  figure->title =
      vt_figure_printf (figure, _ ("%s against %s"), vt_index_name (map->index), overview->symbol);
  figure->y = figure->x;
  figure->x.title = vt_figure_printf (figure, *unit ? "%s (%s)" : "%s%s", _ ("Band b"), unit);
  figure->y.title = vt_figure_printf (figure, *unit ? "%s (%s)" : "%s%s", _ ("Band a"), unit);
  figure->square = TRUE;
  figure->key = (VtKey){ vt_overview_has_sign (overview) ? "|r|" : "η", .low = 0, .high = 1, .peaks = TRUE };
  if (map->block > 1)
    figure->caption = vt_figure_printf (figure, _ ("Each cell shows the highest of %zu × %zu pairs"),
                                        map->block, map->block);
  if (is_packed (overview->spectra->axis))
    add_packed_cells (figure, overview, map, shown);
  else
    add_cells (figure, overview, map, shown);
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
