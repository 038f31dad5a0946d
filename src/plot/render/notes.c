/* The last pass of the renderer: what points something out in the data. */
#include "plot/render/render.h"
#include "plot/render/text.h"

typedef struct {
  const VtScene *scene;
  cairo_t *cr;
  GArray *taken; /* VtRect: where labels stand already */
} Notes;

static gboolean
is_free (const Notes *notes, VtRect box)
{
  for (guint i = 0; i < notes->taken->len; i++) {
    VtRect other = g_array_index (notes->taken, VtRect, i);
    if (box.x < other.x + other.width && other.x < box.x + box.width && box.y < other.y + other.height &&
        other.y < box.y + box.height)
      return FALSE;
  }
  return TRUE;
}

/* Places a label with the given fractions of its box at (x, y), moving it inside the area and down past
 * other labels. One that finds no place waits for a zoom to make room. */
static void
put_label (Notes *notes, const VtLayer *layer, gsize item, double x, double y, double along, double down)
{
  if (!layer->texts || !layer->texts[item] || !*layer->texts[item])
    return;
  const VtScene *scene = notes->scene;
  VtRect area = scene->area;
  g_autoptr (VtText) text =
      vt_text_new (layer->texts[item], (VtTextStyle){ 10.5, FALSE, fmax (20, area.width - 10), 2 });
  VtRect box = { .width = vt_text_width (text) + 8, .height = vt_text_height (text) + 2 };
  box.x = x - along * box.width;
  if (along == 0 && box.x + box.width > area.x + area.width)
    box.x = x - box.width - 20;
  box.x = fmax (area.x + 1, fmin (box.x, area.x + area.width - box.width - 1));
  box.y = fmax (area.y + 1, fmin (y - down * box.height, area.y + area.height - box.height - 1));
  for (int attempt = 0; attempt < 2 && !is_free (notes, box); attempt++)
    box.y += box.height + 1;
  if (!is_free (notes, box))
    return;
  g_array_append_val (notes->taken, box);
  vt_path_rounded (notes->cr, box.x, box.y, box.width, box.height, 3);
  vt_set_colour (notes->cr, scene->theme->paper, 0.85);
  cairo_fill (notes->cr);
  vt_text_draw (notes->cr, text, box.x + 4, box.y + 1, 0, 0,
                layer->colour == VT_COLOUR_ALERT ? scene->theme->alert : scene->theme->ink);
}

static void
draw_rule (const Notes *notes, const VtLayer *layer, double x0, double y0, double x1, double y1)
{
  cairo_move_to (notes->cr, x0, y0);
  cairo_line_to (notes->cr, x1, y1);
  /* Full ink would outweigh the data, the more so in many rules. */
  double alpha = 0.9;
  if (layer->colour == VT_COLOUR_INK)
    alpha = layer->n > 6 ? 0.25 : 0.55;
  vt_stroke (notes->cr, vt_theme_colour (notes->scene->theme, layer->colour), alpha, 1, layer->dashed);
}

static void
draw_shape (const Notes *notes, const VtLayer *layer, double x, double y, gsize item)
{
  const VtScene *scene = notes->scene;
  VtRect area = scene->area;
  VtColour colour = vt_theme_colour (scene->theme, layer->colour);
  if (layer->kind == VT_LAYER_X_RULES) {
    draw_rule (notes, layer, floor (x) + 0.5, area.y, floor (x) + 0.5, area.y + area.height);
  } else if (layer->kind == VT_LAYER_Y_RULES) {
    draw_rule (notes, layer, area.x, floor (y) + 0.5, area.x + area.width, floor (y) + 0.5);
  } else if (layer->kind == VT_LAYER_SPANS) {
    double width = fabs (vt_scene_x (scene, layer->high[item]) - vt_scene_x (scene, layer->low[item]));
    double left = fmin (vt_scene_x (scene, layer->high[item]), vt_scene_x (scene, layer->low[item]));
    cairo_rectangle (notes->cr, left, area.y, fmax (width, 1), area.height);
    vt_set_colour (notes->cr, colour, 0.16);
    cairo_fill (notes->cr);
  } else {
    /* A ring in two tones shows on every colour of a map. */
    vt_path_marker (notes->cr, 0, x, y, 7);
    vt_stroke (notes->cr, scene->theme->paper, 0.9, 4, FALSE);
    vt_path_marker (notes->cr, 0, x, y, 7);
    vt_stroke (notes->cr, colour, 1, 1.7, FALSE);
  }
}

/* Where an item's label belongs, and whether the item is in sight. */
static gboolean
find_anchor (const VtScene *scene, const VtLayer *layer, gsize item, double *x, double *y)
{
  VtRect area = scene->area;
  *x = layer->kind == VT_LAYER_Y_RULES ? area.x + area.width : vt_scene_x (scene, layer->x[item]);
  *y = layer->y && layer->kind != VT_LAYER_X_RULES ? vt_scene_y (scene, layer->y[item]) : area.y;
  if (layer->kind == VT_LAYER_SPANS) {
    double a = vt_scene_x (scene, layer->low[item]), b = vt_scene_x (scene, layer->high[item]);
    *x = isnan (a + b) ? NAN : (fmax (fmin (a, b), area.x) + fmin (fmax (a, b), area.x + area.width)) / 2;
  }
  return vt_rect_contains (area, *x, *y);
}

static void
draw_shapes (const Notes *notes, const VtLayer *layer)
{
  for (gsize i = 0; i < layer->n; i++) {
    double x, y;
    if (find_anchor (notes->scene, layer, i, &x, &y))
      draw_shape (notes, layer, x, y, i);
  }
}

static void
draw_labels (Notes *notes, const VtLayer *layer)
{
  for (gsize i = 0; i < layer->n; i++) {
    double x, y;
    if (!find_anchor (notes->scene, layer, i, &x, &y))
      continue;
    if (layer->kind == VT_LAYER_MARKS)
      put_label (notes, layer, i, x + 10, y - 5, 0, 1);
    else if (layer->kind == VT_LAYER_Y_RULES)
      put_label (notes, layer, i, x, y - 2, 1, 1);
    else
      put_label (notes, layer, i, x, y + 3, 0.5, 0);
  }
}

static void
draw_diagonal (const Notes *notes, const VtLayer *layer)
{
  const VtScene *scene = notes->scene;
  double low = vt_scale_value (&scene->figure->x, scene->view.x.low);
  double high = vt_scale_value (&scene->figure->x, scene->view.x.high);
  double y0 = vt_scene_y (scene, low), y1 = vt_scene_y (scene, high);
  if (!isnan (y0 + y1))
    draw_rule (notes, layer, vt_scene_x (scene, low), y0, vt_scene_x (scene, high), y1);
}

void
vt_scene_draw_notes (const VtScene *scene, cairo_t *cr)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (VtRect));
  Notes notes = { scene, cr, taken };
  for (guint i = 0; i < scene->figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (scene->figure, i);
    if (layer->kind == VT_LAYER_MAP && layer->contours)
      vt_scene_draw_contours (scene, cr, layer);
  }
  cairo_save (cr);
  vt_scene_clip (scene, cr);
  for (guint i = 0; i < scene->figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (scene->figure, i);
    if (layer->kind == VT_LAYER_DIAGONAL)
      draw_diagonal (&notes, layer);
    else if (vt_layer_is_note (layer))
      draw_shapes (&notes, layer);
  }
  /* Last, so that no rule strikes through a label. */
  for (guint i = 0; i < scene->figure->layers->len; i++) {
    const VtLayer *layer = vt_figure_layer (scene->figure, i);
    if (vt_layer_is_note (layer))
      draw_labels (&notes, layer);
  }
  cairo_restore (cr);
}
