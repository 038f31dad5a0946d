#include "plot/figures/suspects-figure.h"

#include <math.h>

#define MOST_NAMED 6
#define MARGIN 1.2
#define LARGEST_DRAWN 15 /* a score of hundreds would flatten all the others */

typedef struct {
  gsize n;
  double *x, *y;
  const char **samples;
} Points;

static Points
new_points (gsize most)
{
  return (Points){ 0, g_new (double, most + 1), g_new (double, most + 1), g_new (const char *, most + 1) };
}

static void
clear_points (Points *points)
{
  g_free (points->x);
  g_free (points->y);
  g_free (points->samples);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Points, clear_points)

static void
add_point (Points *points, const VtSuspects *suspects, const VtScreening *screening, gsize sample)
{
  points->x[points->n] = screening->leverage[sample];
  double score = vt_screening_score (screening, sample, screening->values[sample]);
  points->y[points->n] = CLAMP (score, -LARGEST_DRAWN, LARGEST_DRAWN);
  points->samples[points->n++] = suspects->dataset->samples[sample].id;
}

static void
add_layer (VtFigure *figure, const Points *points, const char *label, int colour)
{
  if (points->n > 0)
    vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, label, colour, .n = points->n, .x = points->x,
                                       .y = points->y, .samples = points->samples });
}

static void
add_limits (VtFigure *figure)
{
  figure->x.high = MARGIN * fmax (figure->x_extent.high, VT_UNUSUAL_LEVERAGE);
  figure->y.low = MARGIN * fmin (figure->y_extent.low, -VT_SUSPECT_SCORE);
  figure->y.high = MARGIN * fmax (figure->y_extent.high, VT_SUSPECT_SCORE);
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_Y_RULES, .colour = VT_COLOUR_ALERT, .dashed = TRUE, .n = 2,
                                     .y = (double[]){ -VT_SUSPECT_SCORE, VT_SUSPECT_SCORE } });
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_X_RULES, .colour = VT_COLOUR_MUTED, .dashed = TRUE, .n = 1,
                                     .x = (double[]){ VT_UNUSUAL_LEVERAGE } });
}

VtFigure *
vt_suspects_figure (const VtSuspects *suspects, guint target)
{
  const VtScreening *screening = suspects->screenings->pdata[target];
  if (!screening->method)
    return NULL;
  g_auto (Points) doubtful = new_points (screening->n), unusual = new_points (screening->n),
                  usual = new_points (screening->n);
  g_autofree guint8 *is_listed = g_new0 (guint8, screening->n);
  for (guint row = 0; row < suspects->listed->len; row++) {
    const VtSuspect *suspect = vt_suspects_at (suspects, row);
    if (suspect->target != target || suspect->withheld)
      continue;
    add_point (&doubtful, suspects, screening, suspect->sample);
    is_listed[suspect->sample] = TRUE;
  }
  for (gsize s = 0; s < screening->n; s++)
    if (!is_listed[s] && !isnan (screening->values[s]))
      add_point (screening->leverage[s] > VT_UNUSUAL_LEVERAGE ? &unusual : &usual, suspects, screening, s);

  VtFigure *figure = vt_figure_new (NULL, _ ("Leverage (1 is an average spectrum)"), _ ("Residual score"));
  figure->title = vt_figure_printf (figure, _ ("Residual against leverage: %s"), screening->target);
  gboolean is_cut = doubtful.n > 0 && fabs (doubtful.y[0]) == LARGEST_DRAWN;
  if (is_cut)
    figure->caption = vt_figure_printf (figure, _ ("Held out, by %s. Scores beyond %d are drawn at %d"),
                                        screening->method, LARGEST_DRAWN, LARGEST_DRAWN);
  else
    figure->caption = vt_figure_printf (figure, _ ("Held out, by %s"), screening->method);
  figure->simulated = suspects->dataset->simulated;
  add_layer (figure, &usual, _ ("Agrees"), 0);
  add_layer (figure, &unusual, _ ("Unusual, but agrees"), 2);
  add_layer (figure, &doubtful, _ ("Suspect"), 1);
  if (doubtful.n > 0)
    vt_figure_add (figure, &(VtLayer){ VT_LAYER_MARKS, .n = MIN (doubtful.n, MOST_NAMED), .x = doubtful.x,
                                       .y = doubtful.y, .texts = doubtful.samples });
  add_limits (figure);
  return figure;
}
