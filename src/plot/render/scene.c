#include "plot/render/scene.h"

#include "plot/render/legend.h"
#include "plot/render/text.h"

#define DEEPEST_ZOOM 2000
#define FARTHEST_PIXEL 4e6 /* cairo's coordinates overflow at twice this */
#define LONGEST_LOG_SPAN 100

gboolean
vt_figure_has (const VtFigure *figure, VtLayerKind kind)
{
  for (guint i = 0; i < figure->layers->len; i++)
    if (vt_figure_layer (figure, i)->kind == kind)
      return TRUE;
  return FALSE;
}

/* NaN if either is missing. */
static double
spacing (const VtScale *scale, const double *positions, gsize n, gsize a, gsize b)
{
  return a < n && b < n ? vt_scale_measure (scale, positions[b]) - vt_scale_measure (scale, positions[a])
                        : NAN;
}

/* A signed half step from a cell's centre to its edge on the side of `next`. */
static double
half_step (const VtScale *scale, const double *positions, gsize n, gsize index, gsize next)
{
  double step = spacing (scale, positions, n, index, next);
  double behind = spacing (scale, positions, n, 2 * index - next, index);
  double beyond = spacing (scale, positions, n, next, 2 * next - index);
  if (isnan (step) || (fabs (step) > 4 * fabs (behind) && fabs (step) > 4 * fabs (beyond)))
    step = behind;
  return isnan (step) ? (next == index + 1 ? 0.5 : -0.5) : step / 2;
}

VtLimits
vt_map_cell (const VtScale *scale, const double *positions, gsize n, gsize index)
{
  double centre = vt_scale_measure (scale, positions[index]);
  double a = centre + half_step (scale, positions, n, index, index - 1);
  double b = centre + half_step (scale, positions, n, index, index + 1);
  return (VtLimits){ fmin (a, b), fmax (a, b) };
}

static void
cover (VtLimits *span, VtLimits more)
{
  if (isfinite (more.low) && isfinite (more.high))
    *span = (VtLimits){ fmin (span->low, more.low), fmax (span->high, more.high) };
}

static void
cover_cells (VtLimits *span, const VtScale *scale, const double *positions, gsize n)
{
  cover (span, vt_map_cell (scale, positions, n, 0));
  cover (span, vt_map_cell (scale, positions, n, n - 1));
}

static VtLimits
measure_extent (const VtScale *scale, VtExtent extent)
{
  VtLimits span = { INFINITY, -INFINITY };
  cover (&span, (VtLimits){ vt_scale_measure (scale, scale->log ? extent.least_positive : extent.low),
                            vt_scale_measure (scale, extent.high) });
  return span;
}

static VtLimits
settle (const VtScale *scale, VtLimits span, double below, double above)
{
  span = vt_limits_make_safe (span);
  double length = span.high - span.low;
  span = (VtLimits){ span.low - below * length, span.high + above * length };
  if (scale->low < scale->high)
    span = (VtLimits){ vt_scale_measure (scale, scale->low), vt_scale_measure (scale, scale->high) };
  else if (scale->names)
    span = (VtLimits){ -0.5, g_strv_length ((GStrv) scale->names) - 0.5 };
  if (scale->log)
    span = (VtLimits){ CLAMP (span.low, -LONGEST_LOG_SPAN, LONGEST_LOG_SPAN),
                       CLAMP (span.high, -LONGEST_LOG_SPAN, LONGEST_LOG_SPAN) };
  return vt_limits_make_safe (span);
}

VtView
vt_figure_home (const VtFigure *figure)
{
  VtLimits x = measure_extent (&figure->x, figure->x_extent),
           y = measure_extent (&figure->y, figure->y_extent);
  gboolean map = vt_figure_has (figure, VT_LAYER_MAP), spectra = vt_figure_has (figure, VT_LAYER_SPECTRA);
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    if (layer->kind == VT_LAYER_MAP || layer->kind == VT_LAYER_BARS)
      cover_cells (&x, &figure->x, layer->x, layer->values ? layer->values->cols : layer->n);
    if (layer->kind == VT_LAYER_MAP)
      cover_cells (&y, &figure->y, layer->y, layer->n);
    /* A limit belongs in sight, but a catalogue of lines does not stretch a spectrum. */
    for (gsize j = 0; layer->kind == VT_LAYER_X_RULES && !map && !spectra && j < layer->n; j++) {
      double at = vt_scale_measure (&figure->x, layer->x[j]);
      cover (&x, (VtLimits){ at, at });
    }
  }
  if (figure->same_span) {
    cover (&x, y);
    y = x;
  }
  gboolean bars = vt_figure_has (figure, VT_LAYER_BARS) || vt_figure_has (figure, VT_LAYER_BINS);
  double y_pad = map ? 0 : 0.05, x_pad = figure->same_span ? y_pad : map || spectra ? 0 : 0.03;
  return (VtView){ settle (&figure->x, x, x_pad, x_pad),
                   settle (&figure->y, y, bars && y.low == 0 ? 0 : y_pad, bars ? 2 * y_pad : y_pad) };
}

VtLimits
vt_span_zoom (VtLimits span, VtLimits home, double pivot, double factor, double shift)
{
  double old = span.high - span.low, whole = home.high - home.low;
  double length = fmax (old * factor, whole / DEEPEST_ZOOM);
  if (length >= whole * (1 - 1e-9))
    return home;
  double low = CLAMP (pivot - (pivot - span.low) * length / old + shift, home.low, home.high - length);
  return (VtLimits){ low, low + length };
}

static double
widest_label (const VtTicks *ticks)
{
  double widest = 0;
  for (gsize i = 0; i < ticks->n; i++)
    widest = fmax (widest, vt_text_measure (ticks->labels[i], VT_SMALL_TEXT_SIZE));
  return widest;
}

static void
choose_key (VtScene *scene)
{
  const VtFigure *figure = scene->figure;
  const VtKey *key = &figure->key;
  scene->has_map = vt_figure_has (figure, VT_LAYER_MAP);
  scene->has_colour_bar = !key->names && figure->key_extent.low <= figure->key_extent.high;
  scene->key = (VtLimits){ figure->key_extent.low, figure->key_extent.high };
  if (key->level_label)
    cover (&scene->key, (VtLimits){ key->level, key->level });
  scene->key = vt_limits_make_safe (key->low < key->high ? (VtLimits){ key->low, key->high } : scene->key);
}

static gboolean
labels_collide (const VtTicks *ticks, double slot)
{
  double before = 0;
  for (gsize i = 0; i < ticks->n; i++) {
    double width = vt_text_measure (ticks->labels[i], VT_SMALL_TEXT_SIZE);
    if ((before + width) / 2 + 8 > slot || width > slot + 2 * VT_PLOT_MARGIN + 16)
      return TRUE;
    before = width;
  }
  return FALSE;
}

/* Returns the height that the labels need. */
static double
choose_x_ticks (VtScene *scene, double width)
{
  const VtScale *scale = &scene->figure->x;
  VtTicks *ticks = &scene->x_ticks;
  vt_ticks_choose (ticks, scale, scene->view.x,
                   width / (scale->names            ? 24
                            : scene->figure->square ? 44
                                                    : 64));
  double widest = widest_label (ticks), slot = width / (double) MAX (ticks->n, 1);
  /* Margins at the ends of the axis bring names closer than their share of it. */
  if (scale->names && ticks->n > 1)
    slot = width * (ticks->at[1] - ticks->at[0]) / (scene->view.x.high - scene->view.x.low);
  scene->slanted = scale->names && labels_collide (ticks, slot);
  if (!scale->names && widest + 16 > slot)
    vt_ticks_choose (ticks, scale, scene->view.x, width / (widest + 24));
  return scene->slanted ? 18 + widest * sin (VT_SLANT) : 22;
}

static void
choose_y_ticks (VtScene *scene, double height)
{
  const VtScale *scale = &scene->figure->y;
  vt_ticks_choose (&scene->y_ticks, scale, scene->view.y,
                   height / (scale->names            ? 14
                             : scene->figure->square ? 44
                                                     : 36));
  vt_ticks_choose (&scene->key_ticks, &(VtScale){ 0 }, scene->key, height / 44);
}

/* The margins depend on the labels, and the labels on the room that is left, so `area` comes as a guess. */
static void
fit_area (VtScene *scene, double top, double bottom)
{
  const VtFigure *figure = scene->figure;
  VtRect *area = &scene->area;
  choose_y_ticks (scene, area->height);
  double x_labels = choose_x_ticks (scene, area->width);
  /* In steps, so that the area holds still while a zoom changes the digits. */
  double y_labels = 10 + fmax (36, 12 * ceil (widest_label (&scene->y_ticks) / 12));
  double left = VT_PLOT_MARGIN + y_labels + (figure->y.title ? 18 : 0), right = VT_PLOT_MARGIN + 8;
  if (scene->slanted && scene->x_ticks.n > 0)
    left = fmax (left, vt_text_measure (scene->x_ticks.labels[0], VT_SMALL_TEXT_SIZE) * cos (VT_SLANT) + 4 -
                           area->width / (double) scene->x_ticks.n / 2);
  double key_labels = VT_COLOUR_BAR_END + 8 + fmax (24, widest_label (&scene->key_ticks));
  if (scene->has_colour_bar)
    right = VT_PLOT_MARGIN + key_labels + (figure->key.title ? 20 : 0);

  double width = fmax (1, floor (scene->width - left - right));
  double height = fmax (1, floor (bottom - top - x_labels - (figure->x.title ? 18 : 0)));
  *area = (VtRect){ round (left), top, width, height };
  if (figure->square) {
    area->width = area->height = fmin (width, height);
    area->x += floor ((width - area->width) / 2);
  }
  scene->x_title_at = area->y + area->height + x_labels + 10;
  scene->y_title_at = area->x - y_labels - 10;
  scene->key_title_at = area->x + area->width + key_labels + 12;
}

void
vt_scene_lay_out (VtScene *scene)
{
  choose_key (scene);
  double top = vt_scene_draw_heading (scene, NULL);
  scene->caption_at = floor (scene->height - 8 - vt_scene_draw_caption (scene, NULL));
  scene->area = (VtRect){ .width = scene->width - 90, .height = scene->caption_at - top - 40 };
  fit_area (scene, top, scene->caption_at);
  if (scene->figure->square || scene->figure->x.names)
    fit_area (scene, top, scene->caption_at);
}

static double
place (double measure, VtLimits span, gboolean backwards, double start, double length)
{
  if (!isfinite (measure))
    return NAN;
  double fraction = (measure - span.low) / (span.high - span.low);
  double pixel = start + length * (backwards ? 1 - fraction : fraction);
  return CLAMP (pixel, -FARTHEST_PIXEL, FARTHEST_PIXEL);
}

static double
unplace (double pixel, VtLimits span, gboolean backwards, double start, double length)
{
  double fraction = (pixel - start) / length;
  return span.low + (span.high - span.low) * (backwards ? 1 - fraction : fraction);
}

double
vt_scene_place_x (const VtScene *scene, double measure)
{
  return place (measure, scene->view.x, scene->figure->x.reversed, scene->area.x, scene->area.width);
}

double
vt_scene_place_y (const VtScene *scene, double measure)
{
  return place (measure, scene->view.y, !scene->figure->y.reversed, scene->area.y, scene->area.height);
}

double
vt_scene_x (const VtScene *scene, double value)
{
  return vt_scene_place_x (scene, vt_scale_measure (&scene->figure->x, value));
}

double
vt_scene_y (const VtScene *scene, double value)
{
  return vt_scene_place_y (scene, vt_scale_measure (&scene->figure->y, value));
}

double
vt_scene_measure_x (const VtScene *scene, double pixel)
{
  return unplace (pixel, scene->view.x, scene->figure->x.reversed, scene->area.x, scene->area.width);
}

double
vt_scene_measure_y (const VtScene *scene, double pixel)
{
  return unplace (pixel, scene->view.y, !scene->figure->y.reversed, scene->area.y, scene->area.height);
}

gboolean
vt_rect_contains (VtRect rect, double x, double y)
{
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

double
vt_scene_key_fraction (const VtScene *scene, double value)
{
  double fraction = (value - scene->key.low) / (scene->key.high - scene->key.low);
  return fraction > 0 ? MIN (fraction, 1) : 0;
}

int
vt_scene_item_series (const VtScene *scene, const VtLayer *layer, gsize item)
{
  if (!layer->shades)
    return layer->colour;
  double shade = layer->shades[item];
  if (!scene->figure->key.names)
    return isfinite (shade) ? 0 : VT_COLOUR_MUTED;
  return shade >= 0 && shade < G_MAXINT ? (int) shade : VT_COLOUR_MUTED;
}

VtColour
vt_scene_item_colour (const VtScene *scene, const VtLayer *layer, gsize item)
{
  const VtKey *key = &scene->figure->key;
  if (layer->shades && !key->names && isfinite (layer->shades[item]))
    return vt_theme_ramp (scene->theme, key, scene->has_map,
                          vt_scene_key_fraction (scene, layer->shades[item]));
  return vt_theme_colour (scene->theme, vt_scene_item_series (scene, layer, item));
}

/* The pixels between which a bar stands, beside those of the other layers. */
static VtLimits
bar_sides (const VtScene *scene, const VtLayer *layer, gsize item)
{
  const VtFigure *figure = scene->figure;
  double before = 0, count = 0;
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *other = vt_figure_layer (figure, i);
    count += other->kind == VT_LAYER_BARS;
    before += other->kind == VT_LAYER_BARS && other < layer;
  }
  VtLimits cell = vt_map_cell (&figure->x, layer->x, layer->n, item);
  double centre = vt_scene_x (scene, layer->x[item]);
  double room = 2 * fmin (fabs (vt_scene_place_x (scene, cell.low) - centre),
                          fabs (vt_scene_place_x (scene, cell.high) - centre));
  double width = fmin (0.76 * room / count, 64), left = centre + (before - count / 2) * width;
  return (VtLimits){ left, left + width };
}

VtRect
vt_scene_bar (const VtScene *scene, const VtLayer *layer, gsize item)
{
  VtLimits sides = layer->kind == VT_LAYER_BARS ? bar_sides (scene, layer, item)
                                                : (VtLimits){ vt_scene_x (scene, layer->low[item]),
                                                              vt_scene_x (scene, layer->high[item]) };
  double foot = vt_scene_place_y (scene, scene->figure->y.log ? scene->view.y.low : 0);
  double head = vt_scene_y (scene, layer->y[item]);
  return (VtRect){ fmin (sides.low, sides.high), fmin (foot, head), fabs (sides.high - sides.low),
                   fabs (head - foot) };
}
