/* The part of a figure that is in sight: all of it at first, and less under a zoom. */
#include "plot/render/scene.h"

#define DEEPEST_ZOOM 2000
#define LONGEST_LOG_SPAN 100

/* Room around the data, as shares of their span. */
#define X_PADDING 0.03
#define Y_PADDING 0.05

static void
cover_cells (VtLimits *span, const VtScale *scale, const double *positions, gsize n)
{
  vt_limits_cover (span, vt_map_cell (scale, positions, n, 0));
  vt_limits_cover (span, vt_map_cell (scale, positions, n, n - 1));
}

static VtLimits
measure_extent (const VtScale *scale, VtExtent extent)
{
  VtLimits span = { INFINITY, -INFINITY };
  vt_limits_cover (&span,
                   (VtLimits){ vt_scale_measure (scale, scale->log ? extent.least_positive : extent.low),
                               vt_scale_measure (scale, extent.high) });
  return span;
}

/* The span of the data with shares of it added below and above, unless the scale has limits of its own. */
static VtLimits
pad_or_fix (const VtScale *scale, VtLimits span, double below, double above)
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

static void
cover_rules (VtLimits *span, const VtScale *scale, const VtLayer *layer)
{
  for (gsize i = 0; i < layer->n; i++) {
    double at = vt_scale_measure (scale, layer->x[i]);
    vt_limits_cover (span, (VtLimits){ at, at });
  }
}

VtView
vt_figure_home (const VtFigure *figure)
{
  VtLimits x = measure_extent (&figure->x, figure->x_extent);
  VtLimits y = measure_extent (&figure->y, figure->y_extent);
  gboolean has_map = vt_figure_has (figure, VT_LAYER_MAP);
  gboolean fills_width = has_map || vt_figure_has (figure, VT_LAYER_SPECTRA);
  for (guint i = 0; i < figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (figure, i);
    if (layer->kind == VT_LAYER_MAP || layer->kind == VT_LAYER_BARS)
      cover_cells (&x, &figure->x, layer->x, vt_layer_columns (layer));
    if (layer->kind == VT_LAYER_MAP)
      cover_cells (&y, &figure->y, layer->y, layer->n);
    /* A limit belongs in sight, but a catalogue of lines does not stretch a spectrum. */
    if (layer->kind == VT_LAYER_X_RULES && !fills_width)
      cover_rules (&x, &figure->x, layer);
  }

  double beside = fills_width ? 0 : X_PADDING;
  double below = has_map ? 0 : Y_PADDING;
  double above = below;
  if (figure->same_span) {
    vt_limits_cover (&x, y);
    y = x;
    beside = below;
  }
  /* Bars stand on the axis, and carry their numbers on top. */
  if (vt_figure_has (figure, VT_LAYER_BARS) || vt_figure_has (figure, VT_LAYER_BINS)) {
    above *= 2;
    if (y.low == 0)
      below = 0;
  }
  return (VtView){ pad_or_fix (&figure->x, x, beside, beside), pad_or_fix (&figure->y, y, below, above) };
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
