#include "plot/render/ticks.h"

#include "plot/render/stream.h"
#include "plot/render/text.h"

#define NARROWEST_SPAN 1e-13 /* as a share of its values; plbox() hangs when a step is lost in rounding */

static void
note_tick (PLINT axis, PLFLT at, char *label, PLINT size, PLPointer data)
{
  VtTicks *ticks = data;
  if (ticks->n < VT_MAX_TICKS)
    ticks->at[ticks->n++] = at;
  *label = '\0';
}

/* PLplot tells where its ticks are only by asking for their labels, so it draws an axis that nobody sees.
 * A step of 0 leaves the choice to it. One far below its own choice would make it end the process. */
static void
ask_plplot (VtTicks *ticks, VtLimits span, double step)
{
  ticks->n = 0;
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (nowhere);
  vt_stream_open (cr, 1, 1);
  vt_stream_set_window ((VtRect){ 0, 0, 1, 1 }, span, span);
  plslabelfunc (note_tick, ticks);
  plbox ("nox", step, 0, "", 0, 0);
  vt_stream_close (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
}

/* Finds evenly spaced ticks, and returns their step. */
static double
find_even (VtTicks *ticks, VtLimits span, gboolean whole, double most)
{
  ask_plplot (ticks, span, 0);
  /* PLplot's steps are round, but its positions are sums that carry rounding errors. */
  double step = vt_round_step (0.9 * (ticks->at[1] - ticks->at[0]));
  double least = vt_round_step ((span.high - span.low) / most);
  /* A lone tick gives no scale. */
  if (floor (span.high / least) <= ceil (span.low / least))
    least = vt_round_step (least / 2.5);
  if (whole)
    least = fmax (least, 1);

  ticks->kind = VT_TICKS_AUTOMATIC;
  if (least > step || whole) {
    step = fmax (step, least);
    ticks->kind = VT_TICKS_STEPPED;
    ticks->step = step;
    ask_plplot (ticks, span, step);
  }
  for (gsize i = 0; i < ticks->n; i++)
    ticks->at[i] = step * round (ticks->at[i] / step);
  return step;
}

/* With the digits that tell it from a tick `step` away, on an axis that reaches `size`. PLplot's own labels
 * lose those digits under a deep zoom, and put a common power of ten outside the margin. */
static void
label_number (VtTicks *ticks, gsize index, double value, double step, double size)
{
  int last = (int) floor (log10 (step) + 1e-9);
  g_autoptr (GString) label = g_string_new (NULL);
  if (value == 0) {
    g_string_assign (label, "0");
  } else if (size >= 1e-4 && size < 1e7) {
    g_string_printf (label, "%.*f", MAX (0, -last), value);
  } else {
    int power = (int) floor (log10 (fabs (value)) + 1e-9);
    g_string_printf (label, "%.*fe%d", MAX (0, power - last), value / pow (10, power), power);
  }
  g_string_replace (label, "-", "−", 0);
  g_strlcpy (ticks->labels[index], label->str, sizeof ticks->labels[index]);
}

static void
choose_linear (VtTicks *ticks, VtLimits span, gboolean whole, double most)
{
  double size = fmax (fabs (span.low), fabs (span.high));
  if (span.high - span.low < NARROWEST_SPAN * size)
    return;
  double step = find_even (ticks, span, whole, most);
  for (gsize i = 0; i < ticks->n; i++)
    label_number (ticks, i, ticks->at[i], step, size);
}

/* Within a decade, round values read better than round logarithms. */
static void
choose_within_decade (VtTicks *ticks, VtLimits span, gboolean whole, double most)
{
  choose_linear (ticks, (VtLimits){ pow (10, span.low), pow (10, span.high) }, whole, most);
  ticks->kind = VT_TICKS_LISTED;
  ticks->step = 0;
  for (gsize i = 0; i < ticks->n; i++)
    ticks->at[i] = log10 (ticks->at[i]);
}

static void
choose_one_two_five (VtTicks *ticks, VtLimits span)
{
  static const double leads[] = { 1, 2, 5 };
  for (int power = (int) floor (span.low); power <= span.high; power++) {
    for (gsize i = 0; i < G_N_ELEMENTS (leads); i++) {
      double at = power + log10 (leads[i]), decade = pow (10, power);
      if (at < span.low - 1e-9 || at > span.high + 1e-9)
        continue;
      label_number (ticks, ticks->n, leads[i] * decade, decade, decade);
      ticks->at[ticks->n++] = at;
    }
  }
}

static void
choose_decades (VtTicks *ticks, VtLimits span, double most)
{
  if (span.high - span.low <= most) {
    ticks->kind = VT_TICKS_DECADES;
    ask_plplot (ticks, span, 1);
  } else {
    find_even (ticks, span, TRUE, most);
  }
  for (gsize i = 0; i < ticks->n; i++) {
    double decade = pow (10, ticks->at[i]);
    label_number (ticks, i, decade, decade, decade);
  }
}

static void
choose_names (VtTicks *ticks, const char *const *names, VtLimits span, double most)
{
  double count = g_strv_length ((GStrv) names);
  double first = CLAMP (ceil (span.low), 0, count), end = CLAMP (floor (span.high) + 1, 0, count);
  gsize step = (gsize) fmax (1, ceil ((end - first) / most));
  for (gsize i = (gsize) first; i < (gsize) end; i++) {
    if (i % step != 0)
      continue;
    g_autofree char *name = vt_text_shorten (names[i], VT_TICK_CHARS);
    g_strlcpy (ticks->labels[ticks->n], name, sizeof ticks->labels[0]);
    ticks->at[ticks->n++] = (double) i;
  }
}

void
vt_ticks_choose (VtTicks *ticks, const VtScale *scale, VtLimits span, double most)
{
  most = CLAMP (most, 3, VT_MAX_TICKS - 1);
  *ticks = (VtTicks){ VT_TICKS_LISTED };
  double length = span.high - span.low;
  if (scale->names)
    choose_names (ticks, scale->names, span, most);
  else if (!scale->log)
    choose_linear (ticks, span, scale->whole, most);
  else if (length < 1)
    choose_within_decade (ticks, span, scale->whole, most);
  else if (length < 2)
    choose_one_two_five (ticks, span);
  else
    choose_decades (ticks, span, most);
}
