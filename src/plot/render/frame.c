/* The first pass of the renderer. PLplot's plbox() draws the frame, and each axis of numbers with its grid,
 * ticks and labels. */
#include "plot/render/legend.h"
#include "plot/render/render.h"
#include "plot/render/stream.h"
#include "plot/render/text.h"

#define MAJOR_TICK 4
#define MINOR_TICK 2
#define MM_PER_PIXEL (25.4 / 72) /* as PLplot's cairo driver has it */

/* From an axis to its listed labels: where plbox() puts the others. */
#define X_LABEL_OFFSET 14.5
#define Y_LABEL_OFFSET 8.5

/* One side of a box. The letters that plbox() takes here:
 *   b  the line at the foot or left    c  at the top or right    w  the right side, without a line
 *   g  grid      t  ticks      s  minor ticks      i  outwards      l  logarithmic
 *   n  labels at the foot or left      m  at the right           o  with the text of give_label()
 *   v  level labels on an upright side                           x  labels without ticks */
typedef struct {
  const VtTicks *ticks;
  VtRect box;
  VtLimits span;
  gboolean upright, reversed, has_grid, has_minor_ticks;
  const char *tick_options, *label_options;
} Axis;

static void
give_label (PLINT axis, PLFLT at, char *label, PLINT size, PLPointer data)
{
  const VtTicks *ticks = data;
  gsize nearest = 0;
  for (gsize i = 1; i < ticks->n; i++)
    if (fabs (ticks->at[i] - at) < fabs (ticks->at[nearest] - at))
      nearest = i;
  g_strlcpy (label, ticks->labels[nearest], (gsize) size);
}

/* plbox() has one colour, so each part of an axis takes a call. */
static void
draw_part (const Axis *axis, const char *part, VtColour colour)
{
  gboolean is_log = axis->ticks->kind == VT_TICKS_DECADES;
  g_autofree char *options = g_strconcat (part, is_log ? "l" : "", NULL);
  vt_stream_set_colour (colour);
  if (axis->upright)
    plbox ("", 0, 0, options, axis->ticks->step, 0);
  else
    plbox (options, axis->ticks->step, 0, "", 0, 0);
}

static void
draw_axis (const Axis *axis, const VtTheme *theme)
{
  VtLimits span = axis->span;
  if (axis->reversed)
    span = (VtLimits){ span.high, span.low };
  vt_stream_set_window (axis->box, span, span);
  if (axis->ticks->kind == VT_TICKS_LISTED) {
    draw_part (axis, "b", theme->muted);
    return;
  }
  if (axis->has_grid)
    draw_part (axis, "g", theme->grid);
  /* plbox() would divide a step of ours as if it were its own. */
  gboolean divided = axis->has_minor_ticks && axis->ticks->kind != VT_TICKS_STEPPED;
  g_autofree char *ticks = g_strconcat (axis->tick_options, divided ? "s" : "", NULL);
  draw_part (axis, ticks, theme->muted);
  plslabelfunc (give_label, (PLPointer) axis->ticks);
  draw_part (axis, axis->label_options, theme->faint_ink);
}

static void
draw_listed_x_ticks (const VtScene *scene)
{
  const VtTicks *ticks = &scene->x_ticks;
  double foot = scene->area.y + scene->area.height;
  for (gsize i = 0; i < ticks->n; i++) {
    double x = vt_scene_place_x (scene, ticks->at[i]);
    vt_stream_set_colour (scene->theme->grid);
    if (!scene->has_map && !scene->figure->x.names)
      pljoin (x, scene->area.y, x, foot);
    vt_stream_set_colour (scene->theme->muted);
    pljoin (x, foot + 0.5, x, foot + 0.5 + MAJOR_TICK);
    vt_stream_set_colour (scene->theme->faint_ink);
    if (scene->slanted)
      vt_stream_put_text (ticks->labels[i], x, foot + X_LABEL_OFFSET, VT_SLANT, 1);
    else
      vt_stream_put_text (ticks->labels[i], x, foot + X_LABEL_OFFSET, 0, 0.5);
  }
}

static void
draw_listed_y_ticks (const VtScene *scene)
{
  const VtTicks *ticks = &scene->y_ticks;
  double left = scene->area.x;
  for (gsize i = 0; i < ticks->n; i++) {
    double y = vt_scene_place_y (scene, ticks->at[i]);
    vt_stream_set_colour (scene->theme->grid);
    if (!scene->has_map)
      pljoin (left, y, left + scene->area.width, y);
    vt_stream_set_colour (scene->theme->muted);
    pljoin (left - 0.5 - MAJOR_TICK, y, left - 0.5, y);
    vt_stream_set_colour (scene->theme->faint_ink);
    vt_stream_put_text (ticks->labels[i], left - Y_LABEL_OFFSET, y, 0, 1);
  }
}

/* Each axis runs half a pixel outside its box, where the data cannot cover it. */
static void
draw_axes (const VtScene *scene)
{
  const VtFigure *figure = scene->figure;
  Axis x = { &scene->x_ticks,
             scene->area,
             scene->view.x,
             .reversed = figure->x.reversed,
             .has_grid = !scene->has_map,
             .has_minor_ticks = TRUE,
             .tick_options = "bti",
             .label_options = "nixo" };
  x.box.height += 0.5;
  draw_axis (&x, scene->theme);

  Axis y = { &scene->y_ticks,
             scene->area,
             scene->view.y,
             .upright = TRUE,
             .reversed = figure->y.reversed,
             .has_grid = !scene->has_map,
             .has_minor_ticks = TRUE,
             .tick_options = "bti",
             .label_options = "nixov" };
  y.box.x -= 0.5;
  draw_axis (&y, scene->theme);

  if (!scene->has_colour_bar)
    return;
  Axis key = { &scene->key_ticks, vt_scene_colour_bar (scene), scene->key,
               .upright = TRUE,   .tick_options = "wti",       .label_options = "mixov" };
  key.box.x += 0.5;
  draw_axis (&key, scene->theme);
}

static void
draw_title (const char *title, double x, double y, double angle, double room)
{
  if (!title)
    return;
  double width = vt_text_measure (title, VT_TEXT_SIZE);
  double fits = (double) g_utf8_strlen (title, -1) * room / fmax (1, width);
  g_autofree char *shortened = vt_text_shorten (title, (gsize) fmax (fits, 4));
  /* A symbol such as |r| reads best upright. */
  gboolean is_symbol = width < 16;
  vt_stream_put_text (shortened, x, y, is_symbol ? 0 : angle, 0.5);
}

static void
draw_titles (const VtScene *scene)
{
  const VtFigure *figure = scene->figure;
  VtRect area = scene->area;
  double middle = area.y + area.height / 2, upright_room = area.height + 24;
  vt_stream_set_colour (scene->theme->ink);
  vt_stream_set_text_size (VT_TEXT_SIZE);
  draw_title (figure->x.title, area.x + area.width / 2, scene->x_title_at, 0, scene->width - area.x);
  draw_title (figure->y.title, scene->y_title_at, middle, G_PI_2, upright_room);
  if (scene->has_colour_bar)
    draw_title (figure->key.title, scene->key_title_at, middle, G_PI_2, upright_room);
}

static void
draw_with_plplot (const VtScene *scene, cairo_t *cr)
{
  VtRect page = { 0, 0, scene->width, scene->height };
  vt_stream_open (cr, page.width, page.height);
  /* PLplot knows nothing of pixels, and a smoothed line between two of them is a blur. */
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  plsmaj (MAJOR_TICK * MM_PER_PIXEL, 1);
  plsmin (MINOR_TICK * MM_PER_PIXEL, 1);
  vt_stream_set_text_size (VT_SMALL_TEXT_SIZE);

  /* The far sides close the grid, which PLplot leaves out next to them. */
  VtRect area = scene->area;
  vt_stream_set_pixel_window ((VtRect){ area.x, area.y - 0.5, area.width + 0.5, area.height + 0.5 });
  vt_stream_set_colour (scene->theme->grid);
  plbox ("c", 0, 0, "c", 0, 0);

  vt_stream_set_pixel_window (page);
  if (scene->x_ticks.kind == VT_TICKS_LISTED)
    draw_listed_x_ticks (scene);
  if (scene->y_ticks.kind == VT_TICKS_LISTED)
    draw_listed_y_ticks (scene);
  draw_axes (scene);
  vt_stream_set_pixel_window (page);
  draw_titles (scene);
  vt_stream_close (cr);
}

void
vt_scene_draw_frame (const VtScene *scene, cairo_t *cr)
{
  if (vt_scene_has_room (scene))
    draw_with_plplot (scene, cr);
  vt_scene_draw_heading (scene, cr);
  vt_scene_draw_caption (scene, cr);
  if (scene->has_colour_bar)
    vt_scene_draw_colour_bar (scene, cr);
}
