/* The series follow Okabe and Ito's palette for colour-blind eyes, and the ramp is viridis, by van der
 * Walt and Smith, whose lightness rises evenly. */
#include "plot/render/theme.h"

#include <math.h>

const VtTheme *
vt_theme (gboolean dark)
{
  static const VtTheme on_light = {
    .paper = 0xffffff,
    .ink = 0x2e2e33,
    .faint_ink = 0x66666e,
    .muted = 0xa4a4ac,
    .grid = 0xebebee,
    .alert = 0xc01c28,
    .series = { 0x0072b2, 0xe38b00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xc24e00, 0x4b3f9e, 0x7a7a28 },
    .ramp_from = 0,
    .ramp_to = 0.9,
  };
  static const VtTheme on_dark = {
    .paper = 0x1e1e1e,
    .ink = 0xececec,
    .faint_ink = 0xababb0,
    .muted = 0x74747a,
    .grid = 0x313134,
    .alert = 0xff7b63,
    .series = { 0x4fa8ec, 0xf5a93b, 0x2fc79b, 0xe39bc4, 0xbfe3ff, 0xf0703a, 0x9d8ff0, 0xe8dd52 },
    .ramp_from = 0.22,
    .ramp_to = 1,
  };
  return dark ? &on_dark : &on_light;
}

VtColour
vt_theme_colour (const VtTheme *theme, int colour)
{
  if (colour >= 0)
    return theme->series[colour % VT_N_SERIES_COLOURS];
  if (colour == VT_COLOUR_INK)
    return theme->ink;
  return colour == VT_COLOUR_ALERT ? theme->alert : theme->muted;
}

VtColour
vt_colour_mix (VtColour from, VtColour to, double fraction)
{
  VtColour mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    double start = (from >> shift) & 0xff, end = (to >> shift) & 0xff;
    mixed |= (VtColour) lround (start + fraction * (end - start)) << shift;
  }
  return mixed;
}

VtColour
vt_theme_ramp (const VtTheme *theme, const VtKey *key, gboolean for_map, double fraction)
{
  static const VtColour viridis[] = { 0x440154, 0x482475, 0x414487, 0x355f8d, 0x2a788e, 0x21918c,
                                      0x22a884, 0x44bf70, 0x7ad151, 0xbddf26, 0xfde725 };
  fraction = fmin (fmax (fraction, 0), 1);
  if (key->tint)
    return vt_colour_mix (theme->paper, theme->series[0], 0.06 + 0.94 * fraction);
  if (!for_map)
    fraction = theme->ramp_from + fraction * (theme->ramp_to - theme->ramp_from);
  double along = fraction * (G_N_ELEMENTS (viridis) - 1);
  gsize stop = MIN ((gsize) along, G_N_ELEMENTS (viridis) - 2);
  return vt_colour_mix (viridis[stop], viridis[stop + 1], along - (double) stop);
}

VtColour
vt_colour_for_text_on (VtColour ground)
{
  double luma = 0.299 * (ground >> 16) + 0.587 * ((ground >> 8) & 0xff) + 0.114 * (ground & 0xff);
  return luma > 128 ? 0x16161a : 0xffffff;
}

void
vt_set_colour (cairo_t *cr, VtColour colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16) / 255.0, ((colour >> 8) & 0xff) / 255.0, (colour & 0xff) / 255.0,
                         alpha);
}

void
vt_path_marker (cairo_t *cr, int series, double x, double y, double radius)
{
  /* Seven shapes against eight colours: 56 classes before a pair repeats. Each reach gives about the
   * circle's area. */
  static const struct {
    int corners;
    double turn, reach, waist;
  } shapes[] = {
    { 0 },
    { 4, 0.125, 1.25, 1 },
    { 3, 0, 1.45, 1 },
    { 4, 0, 1.3, 1 },
    { 3, 0.5, 1.45, 1 },
    { 10, 0, 1.55, 0.5 },
    { 8, 0.125, 1.6, 0.4 },
  };
  gsize shape = (gsize) MAX (series, 0) % G_N_ELEMENTS (shapes);
  cairo_new_sub_path (cr);
  if (shapes[shape].corners == 0)
    cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  for (int i = 0; i < shapes[shape].corners; i++) {
    double angle = 2 * G_PI * (shapes[shape].turn + (double) i / shapes[shape].corners);
    double reach = radius * shapes[shape].reach * (i % 2 ? shapes[shape].waist : 1);
    cairo_line_to (cr, x + reach * sin (angle), y - reach * cos (angle));
  }
  cairo_close_path (cr);
}

void
vt_path_rounded (cairo_t *cr, double x, double y, double width, double height, double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc (cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}
