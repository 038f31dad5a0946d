/* Axes, grid and their labels, drawn by PLplot in the scene's own pixels. */
#include <plplot.h>

#include "plot/render/legend.h"
#include "plot/render/render.h"
#include "plot/render/text.h"

#define TICK 4

/* PLplot keeps its current stream in a global. */
static GMutex plplot_lock;

enum {
  PEN_INK = 1,
  PEN_FAINT,
  PEN_AXIS,
  PEN_GRID,
};

static void
define_pen (PLINT pen, VtColour colour)
{
  plscol0 (pen, (PLINT) (colour >> 16), (PLINT) (colour >> 8) & 0xff, (PLINT) colour & 0xff);
}

static void
open_stream (const VtScene *scene, cairo_t *cr)
{
  const VtTheme *theme = scene->theme;
  int width = MAX (1, (int) scene->width), height = MAX (1, (int) scene->height);
  PLINT stream;
  plmkstrm (&stream);
  plsdev ("extcairo");
  plspage (0, 0, width, height, 0, 0);
  define_pen (PEN_INK, theme->ink);
  define_pen (PEN_FAINT, theme->faint_ink);
  define_pen (PEN_AXIS, theme->muted);
  define_pen (PEN_GRID, theme->grid);
  plinit ();
  pl_cmd (PLESC_DEVINIT, cr);
  pladv (0);
  plvpor (0, 1, 0, 1);
  plwind (0, width, height, 0);
  plwidth (1);
}

/* PLplot takes millimetres, and hands Pango points that it draws at 96 to the inch. */
static void
choose_text (PLINT pen, double pixels)
{
  plcol0 (pen);
  plschr (pixels * 25.4 / 96, 1);
}

/* `angle` turns it anticlockwise. PLplot overruns its buffers on long text, and reads # as an escape. */
static void
put_label (const char *text, double x, double y, double angle, double along)
{
  g_autofree char *line = vt_text_shorten (text, 160);
  g_autoptr (GString) escaped = g_string_new (line);
  g_string_replace (escaped, "#", "##", 0);
  if (escaped->len > 0)
    plptex (x, y, cos (angle), -sin (angle), along, escaped->str);
}

static void
put_title (const char *title, double x, double y, double angle, double room)
{
  if (!title)
    return;
  double fits = (double) g_utf8_strlen (title, -1) * room / fmax (1, vt_text_measure (title, VT_TEXT_SIZE));
  g_autofree char *shortened = vt_text_shorten (title, (gsize) CLAMP (fits, 4, 160));
  choose_text (PEN_INK, VT_TEXT_SIZE);
  /* A symbol such as |r| reads best upright. */
  put_label (shortened, x, y, vt_text_measure (title, VT_TEXT_SIZE) < 16 ? 0 : angle, 0.5);
}

/* The middle of a pixel, where a line of one pixel is sharp. */
static double
sharp (double position)
{
  return floor (position) + 0.5;
}

static void
draw_x_axis (const VtScene *scene)
{
  VtRect area = scene->area;
  double foot = area.y + area.height;
  for (gsize i = 0; i < scene->x_ticks.n; i++) {
    double x = sharp (vt_scene_place_x (scene, scene->x_ticks.at[i]));
    plcol0 (PEN_GRID);
    if (!scene->has_map && !scene->figure->x.names)
      pljoin (x, area.y, x, foot);
    plcol0 (PEN_AXIS);
    pljoin (x, foot + 0.5, x, foot + TICK);
    choose_text (PEN_FAINT, VT_SMALL_TEXT_SIZE);
    put_label (scene->x_ticks.labels[i], x, foot + 13, scene->slanted ? VT_SLANT : 0,
               scene->slanted ? 1 : 0.5);
  }
  put_title (scene->figure->x.title, area.x + area.width / 2, scene->x_title_at, 0, scene->width - area.x);
}

static void
draw_y_axis (const VtScene *scene)
{
  VtRect area = scene->area;
  for (gsize i = 0; i < scene->y_ticks.n; i++) {
    double y = sharp (vt_scene_place_y (scene, scene->y_ticks.at[i]));
    plcol0 (PEN_GRID);
    if (!scene->has_map)
      pljoin (area.x, y, area.x + area.width, y);
    plcol0 (PEN_AXIS);
    pljoin (area.x - TICK, y, area.x - 0.5, y);
    choose_text (PEN_FAINT, VT_SMALL_TEXT_SIZE);
    put_label (scene->y_ticks.labels[i], area.x - TICK - 4, y, 0, 1);
  }
  put_title (scene->figure->y.title, scene->y_title_at, area.y + area.height / 2, G_PI_2, area.height + 24);
}

static void
draw_key_axis (const VtScene *scene)
{
  VtRect area = scene->area;
  double side = area.x + area.width + VT_COLOUR_BAR_END;
  for (gsize i = 0; i < scene->key_ticks.n; i++) {
    double y =
        sharp (area.y + (area.height - 1) * (1 - vt_scene_key_fraction (scene, scene->key_ticks.at[i])));
    plcol0 (PEN_AXIS);
    pljoin (side, y, side + TICK - 1, y);
    choose_text (PEN_FAINT, VT_SMALL_TEXT_SIZE);
    put_label (scene->key_ticks.labels[i], side + TICK + 3, y, 0, 0);
  }
  put_title (scene->figure->key.title, scene->key_title_at, area.y + area.height / 2, G_PI_2,
             area.height + 24);
}

static void
draw_axes (const VtScene *scene, cairo_t *cr)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&plplot_lock);
  cairo_save (cr);
  open_stream (scene, cr);
  draw_x_axis (scene);
  draw_y_axis (scene);
  if (scene->has_colour_bar)
    draw_key_axis (scene);
  double left = scene->area.x - 0.5, foot = scene->area.y + scene->area.height + 0.5;
  plcol0 (PEN_AXIS);
  plline (3, (PLFLT[]){ left, left, left + scene->area.width }, (PLFLT[]){ scene->area.y, foot, foot });
  plend1 ();
  cairo_new_path (cr);
  cairo_restore (cr);
}

void
vt_scene_draw_frame (const VtScene *scene, cairo_t *cr)
{
  draw_axes (scene, cr);
  vt_scene_draw_heading (scene, cr);
  vt_scene_draw_caption (scene, cr);
  if (scene->has_colour_bar)
    vt_scene_draw_colour_bar (scene, cr);
}
