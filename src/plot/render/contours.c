/* Contour lines over a smooth map, traced by PLplot at the ticks of the colour bar. The bar names them, as
 * PLplot's labels along the lines would run into each other. */
#include "plot/render/legend.h"
#include "plot/render/render.h"
#include "plot/render/stream.h"

#define LARGEST_VALUE 1e100 /* PLplot multiplies values by positions */

typedef struct {
  const VtScene *scene;
  const VtLayer *layer;
} Map;

/* A line ends where it meets NaN. */
static PLFLT
value_at (PLINT column, PLINT row, PLPointer data)
{
  const Map *map = data;
  double value = vt_matrix_row (map->layer->values, (gsize) row)[column];
  return fabs (value) <= LARGEST_VALUE ? value : NAN;
}

/* PLplot asks only about whole columns and rows. */
static void
place_cell (PLFLT column, PLFLT row, PLFLT *x, PLFLT *y, PLPointer data)
{
  const Map *map = data;
  *x = vt_scene_x (map->scene, map->layer->x[(gsize) column]);
  *y = vt_scene_y (map->scene, map->layer->y[(gsize) row]);
}

/* At the map's lowest or highest value, a line would trace only the rounding errors of a plateau. */
static gboolean
is_crossed (const VtScene *scene, double level)
{
  VtExtent extent = scene->figure->key_extent;
  double margin = 1e-3 * (scene->key.high - scene->key.low);
  return level > extent.low + margin && level < extent.high - margin;
}

static VtColour
line_colour (const VtScene *scene, double level)
{
  VtColour ground = vt_scene_key_colour (scene, level);
  return vt_colour_mix (ground, vt_colour_for_text_on (ground), 0.55);
}

void
vt_scene_draw_contours (const VtScene *scene, cairo_t *cr, const VtLayer *layer)
{
  PLINT columns = (PLINT) layer->values->cols, rows = (PLINT) layer->values->rows;
  if (columns < 2 || rows < 2 || !scene->has_colour_bar || !vt_scene_has_room (scene))
    return;
  Map map = { scene, layer };
  VtRect bar = vt_scene_colour_bar (scene);
  vt_stream_open (cr, scene->width, scene->height);
  for (gsize i = 0; i < scene->key_ticks.n; i++) {
    double level = scene->key_ticks.at[i];
    if (!is_crossed (scene, level))
      continue;
    vt_stream_set_colour (line_colour (scene, level));
    vt_stream_set_pixel_window (scene->area);
    cairo_set_antialias (cr, CAIRO_ANTIALIAS_DEFAULT);
    plfcont (value_at, &map, columns, rows, 1, columns, 1, rows, &level, 1, place_cell, &map);

    /* The same line across the bar, as sharp as the tick that it meets. */
    vt_stream_set_window (bar, (VtLimits){ 0, 1 }, scene->key);
    cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
    pljoin (0.05, level, 1, level);
  }
  vt_stream_close (cr);
}
