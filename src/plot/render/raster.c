/* A spectrum is drawn one column of pixels at a time, as the run from its lowest to its highest point
 * there, with soft ends. No peak is lost however many bands share a column. */
#include "plot/render/raster.h"

#define LARGE_PRIME 1000003 /* as a stride, it visits every row once */

typedef struct {
  int width, height;
  double density;
  guint32 *pixels; /* premultiplied ARGB */
} Image;

static Image
image_new (const VtScene *scene, double density)
{
  Image image = { (int) ceil (scene->area.width * density), (int) ceil (scene->area.height * density),
                  density };
  image.pixels = g_new0 (guint32, (gsize) image.width * (gsize) image.height);
  return image;
}

/* Takes the pixels, which a PDF surface reads only when it finishes the page. */
static void
image_show (Image *image, const VtScene *scene, cairo_t *cr)
{
  static const cairo_user_data_key_t owner;
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guchar *) image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, 4 * image->width);
  if (cairo_surface_set_user_data (surface, &owner, image->pixels, g_free) != CAIRO_STATUS_SUCCESS)
    g_free (image->pixels);
  cairo_save (cr);
  cairo_translate (cr, scene->area.x, scene->area.y);
  cairo_scale (cr, 1 / image->density, 1 / image->density);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

/* Two channels at a time, with an alpha out of 256. */
static inline guint32
blend (guint32 under, guint32 over, guint32 alpha)
{
  guint32 even = (under & 0xff00ff) * (256 - alpha) + (over & 0xff00ff) * alpha;
  guint32 odd = ((under >> 8) & 0xff00ff) * (256 - alpha) + ((over >> 8) & 0xff00ff) * alpha;
  return (((even + 0x800080) >> 8) & 0xff00ff) | ((odd + 0x800080) & 0xff00ff00);
}

/* Per column of pixels, the run that one spectrum covers; empty where top > bottom. */
typedef struct {
  int width;
  float *top, *bottom;
} Runs;

static inline void
touch (Runs *runs, int column, double y)
{
  runs->top[column] = MIN (runs->top[column], (float) y);
  runs->bottom[column] = MAX (runs->bottom[column], (float) y);
}

/* The segment between two points, at each boundary of columns that it crosses. */
static inline void
cross (Runs *runs, double x0, double y0, double x1, double y1)
{
  int first = (int) (MAX (MIN (x0, x1), -1) + 1), last = (int) (MIN (MAX (x0, x1), runs->width) + 1) - 1;
  if (first > last)
    return;
  double slope = (y1 - y0) / (x1 - x0);
  for (int edge = first; edge <= last; edge++) {
    double y = y0 + slope * (edge - x0);
    if (edge > 0)
      touch (runs, edge - 1, y);
    if (edge < runs->width)
      touch (runs, edge, y);
  }
}

static void
trace (Runs *runs, const VtScene *scene, const VtLayer *layer, gsize row, const double *x, double density)
{
  const VtScale *scale = &scene->figure->y;
  VtLimits span = scene->view.y;
  double gain = (scale->reversed ? 1 : -1) * scene->area.height * density / (span.high - span.low);
  double origin = scale->reversed ? span.low : span.high, previous = NAN;
  for (int i = 0; i < runs->width; i++) {
    runs->top[i] = INFINITY;
    runs->bottom[i] = -INFINITY;
  }
  const double *values = vt_matrix_row (layer->values, row);
  for (gsize j = 0; j < layer->values->cols; j++) {
    double y = gain * (vt_scale_measure (scale, values[j]) - origin);
    y = isfinite (y + x[j]) ? CLAMP (y, -1e9, 1e9) : NAN;
    if (!isnan (y) && x[j] >= 0 && x[j] < runs->width)
      touch (runs, (int) x[j], y);
    if (!isnan (y + previous) && !(layer->gaps && layer->gaps[j]))
      cross (runs, x[j - 1], previous, x[j], y);
    previous = y;
  }
}

/* `columns` holds the image column by column, so that a run is contiguous. */
VT_VECTORISED static void
paint_runs (guint32 *columns, int height, const Runs *runs, guint32 colour, float alpha, float width)
{
  for (int i = 0; i < runs->width; i++) {
    /* A steep run is as wide as its column, and needs no thickness at its ends. */
    float reach = MAX (width - 0.6f * (runs->bottom[i] - runs->top[i]), width - 1) / 2;
    float top = MAX (runs->top[i] - reach, 0), bottom = MIN (runs->bottom[i] + reach, (float) height - 0.01f);
    if (runs->top[i] > runs->bottom[i] || top >= bottom)
      continue;
    guint32 *column = columns + (gsize) i * (gsize) height;
    int first = (int) top, last = (int) bottom;
    column[first] =
        blend (column[first], colour, (guint32) (alpha * (MIN ((float) first + 1, bottom) - top)));
    for (int j = first + 1; j < last; j++)
      column[j] = blend (column[j], colour, (guint32) alpha);
    if (last > first)
      column[last] = blend (column[last], colour, (guint32) (alpha * (bottom - (float) last)));
  }
}

void
vt_raster_spectra (const VtScene *scene, cairo_t *cr, const VtLayer *layer, const VtPen *pens,
                   const VtDrawing *drawing)
{
  Image image = image_new (scene, drawing->density);
  gsize width = (gsize) image.width, height = (gsize) image.height;
  g_autofree guint32 *columns = g_new0 (guint32, width * height);
  g_autofree float *ends = g_new0 (float, 2 * width);
  g_autofree double *x = g_new0 (double, layer->values->cols);
  for (gsize j = 0; j < layer->values->cols; j++)
    x[j] = (vt_scene_x (scene, layer->x[j]) - scene->area.x) * image.density;

  /* Rows take turns by a stride, or the last class in a sorted table would bury the others. */
  Runs runs = { image.width, ends, ends + width };
  gsize stride = LARGE_PRIME % layer->n;
  for (gsize i = 0; i < layer->n && vt_drawing_goes_on (drawing); i++) {
    gsize row = i * stride % layer->n;
    if (pens[row].alpha == 0)
      continue;
    trace (&runs, scene, layer, row, x, image.density);
    paint_runs (columns, image.height, &runs, 0xff000000 | pens[row].colour, (float) (256 * pens[row].alpha),
                (float) (pens[row].width * image.density));
  }
  for (gsize i = 0; i < height; i++)
    for (gsize j = 0; j < width; j++)
      image.pixels[i * width + j] = columns[j * height + i];
  image_show (&image, scene, cr);
}

/* The cells from `first` to before `end` along one side of a map. */
typedef struct {
  gsize first, end;
} Cells;

/* For each of `count` pixels from `start`: the cell over its middle and, where peaks must survive, every
 * cell whose centre lies in it. */
static Cells *
find_cells (const VtScene *scene, const VtLayer *layer, gboolean upright, double start, int count,
            double density)
{
  const VtScale *scale = upright ? &scene->figure->y : &scene->figure->x;
  const double *positions = upright ? layer->y : layer->x;
  double (*place) (const VtScene *, double) = upright ? vt_scene_place_y : vt_scene_place_x;
  gsize n = upright ? layer->values->rows : layer->values->cols;
  Cells *cells = g_new0 (Cells, count);
  for (gsize i = 0; i < n; i++) {
    VtLimits cell = vt_map_cell (scale, positions, n, i);
    double a = (place (scene, cell.low) - start) * density, b = (place (scene, cell.high) - start) * density;
    double from = ceil (fmin (a, b) - 0.5 - 1e-6), to = floor (fmax (a, b) - 0.5 + 1e-6);
    if (scene->figure->key.peaks && from > to)
      from = to = floor ((a + b) / 2);
    for (int pixel = (int) fmax (from, 0); !isnan (a + b) && pixel <= MIN (to, count - 1); pixel++) {
      gboolean shared = scene->figure->key.peaks && cells[pixel].end > 0;
      cells[pixel] = (Cells){ shared ? cells[pixel].first : i, i + 1 };
    }
  }
  return cells;
}

/* NULL if they are all empty. */
static inline const double *
highest (const VtMatrix *values, Cells rows, Cells columns)
{
  const double *best = NULL;
  for (gsize i = rows.first; i < rows.end; i++) {
    const double *row = vt_matrix_row (values, i);
    for (gsize j = columns.first; j < columns.end; j++)
      if (isfinite (row[j]) && (!best || row[j] > *best))
        best = &row[j];
  }
  return best;
}

void
vt_raster_map (const VtScene *scene, cairo_t *cr, const VtLayer *layer, const VtDrawing *drawing)
{
  Image image = image_new (scene, drawing->density);
  g_autofree Cells *columns = find_cells (scene, layer, FALSE, scene->area.x, image.width, image.density);
  g_autofree Cells *rows = find_cells (scene, layer, TRUE, scene->area.y, image.height, image.density);
  guint32 ramp[256];
  for (int i = 0; i < 256; i++)
    ramp[i] = 0xff000000 | vt_theme_ramp (scene->theme, &scene->figure->key, TRUE, i / 255.0);

  guint32 *pixel = image.pixels;
  for (int i = 0; i < image.height && vt_drawing_goes_on (drawing); i++) {
    for (int j = 0; j < image.width; j++, pixel++) {
      const double *value = highest (layer->values, rows[i], columns[j]);
      if (value)
        *pixel = ramp[(int) (255 * vt_scene_key_fraction (scene, *value) + 0.5)];
    }
  }
  image_show (&image, scene, cr);
}

gboolean
vt_raster_map_cell (const VtScene *scene, const VtLayer *layer, double x, double y, gsize *row, gsize *column)
{
  g_autofree Cells *columns = find_cells (scene, layer, FALSE, floor (x), 1, 1);
  g_autofree Cells *rows = find_cells (scene, layer, TRUE, floor (y), 1, 1);
  const double *value = highest (layer->values, *rows, *columns);
  if (!value)
    return FALSE;
  *row = (gsize) (value - layer->values->data) / layer->values->cols;
  *column = (gsize) (value - layer->values->data) % layer->values->cols;
  return TRUE;
}
