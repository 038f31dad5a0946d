/* How a VtPlotView paints. The data of a heavy figure are drawn on a worker; until they arrive, the last
 * picture is stretched to the new zoom, so the main loop only ever draws the frame. */
#include "app/widgets/plot-view-private.h"
#include "plot/render/hit.h"
#include "plot/render/render.h"

#define MOST_STRETCH 40

typedef struct {
  VtFigure *figure;
  VtScene scene;
  GHashTable *selected;
  int density;
  cairo_surface_t *image;
} Picture;

static void
free_picture (gpointer data)
{
  Picture *picture = data;
  vt_figure_unref (picture->figure);
  g_clear_pointer (&picture->selected, g_hash_table_unref);
  cairo_surface_destroy (picture->image);
  g_free (picture);
}

static gboolean
draw_picture (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Picture *picture = data;
  VtRect area = picture->scene.area;
  picture->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) area.width * picture->density,
                                               (int) area.height * picture->density);
  cairo_t *cr = cairo_create (picture->image);
  cairo_scale (cr, picture->density, picture->density);
  cairo_translate (cr, -area.x, -area.y);
  vt_scene_draw_data (&picture->scene, cr, &(VtDrawing){ picture->density, picture->selected, run });
  cairo_destroy (cr);
  cairo_surface_flush (picture->image);
  return cairo_image_surface_get_data (picture->image) ||
         vt_fail (error, VT_ERROR_LIMIT, _ ("The plot is too large to draw"));
}

static void
take_picture (gpointer owner, gpointer data, const GError *error)
{
  VtPlotView *self = owner;
  Picture *picture = data;
  if (error) {
    vt_plot_view_set_message (self, error->message);
    return;
  }
  cairo_surface_t *image = picture->image;
  int height = cairo_image_surface_get_height (image);
  gsize stride = (gsize) cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), stride * (gsize) height,
                                  (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (image));
  g_clear_object (&self->picture);
  self->picture = gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                          bytes, stride);
  self->picture_view = picture->scene.view;
  self->still_is_current = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static int
get_density (VtPlotView *self)
{
  return (int) ceil (gtk_widget_get_scale_factor (GTK_WIDGET (self)) * self->magnification);
}

/* A picture under way is left to finish: cancelling at each step of a drag would never show any. */
static void
order_picture (VtPlotView *self, const VtScene *scene)
{
  static const VtJobKind kind = { draw_picture, take_picture, free_picture };
  if (self->picture_is_current || self->drawing)
    return;
  Picture *picture = g_new (Picture, 1);
  *picture = (Picture){ vt_figure_ref (self->figure), *scene,
                        self->selected ? g_hash_table_ref (self->selected) : NULL, get_density (self) };
  self->picture_is_current = TRUE;
  vt_job_start (&self->drawing, self, &kind, picture);
}

static graphene_rect_t
to_pixels (VtPlotView *self, VtRect rect)
{
  double m = self->magnification;
  return GRAPHENE_RECT_INIT ((float) (m * rect.x), (float) (m * rect.y), (float) (m * rect.width),
                             (float) (m * rect.height));
}

static cairo_t *
begin_cairo (VtPlotView *self, GtkSnapshot *snapshot, const VtScene *scene)
{
  graphene_rect_t bounds = to_pixels (self, (VtRect){ 0, 0, scene->width, scene->height });
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_scale (cr, self->magnification, self->magnification);
  return cr;
}

static void
append_picture (VtPlotView *self, GtkSnapshot *snapshot, const VtScene *scene)
{
  VtView view = self->picture_view;
  double x0 = round (vt_scene_place_x (scene, view.x.low)),
         x1 = round (vt_scene_place_x (scene, view.x.high));
  double y0 = round (vt_scene_place_y (scene, view.y.low)),
         y1 = round (vt_scene_place_y (scene, view.y.high));
  VtRect place = { fmin (x0, x1), fmin (y0, y1), fabs (x1 - x0), fabs (y1 - y0) };
  double wide = place.width / scene->area.width, tall = place.height / scene->area.height;
  if (fmax (wide, tall) > MOST_STRETCH || fmin (wide, tall) < 1.0 / MOST_STRETCH)
    return;
  graphene_rect_t area = to_pixels (self, scene->area), bounds = to_pixels (self, place);
  gtk_snapshot_push_clip (snapshot, &area);
  gtk_snapshot_append_texture (snapshot, self->picture, &bounds);
  gtk_snapshot_pop (snapshot);
}

static GskRenderNode *
draw_still (VtPlotView *self, const VtScene *scene, gboolean heavy)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  cairo_t *cr = begin_cairo (self, snapshot, scene);
  vt_scene_draw_frame (scene, cr);
  if (!heavy) {
    vt_scene_draw_data (scene, cr, &(VtDrawing){ get_density (self), self->selected });
  } else if (self->picture) {
    cairo_destroy (cr);
    append_picture (self, snapshot, scene);
    cr = begin_cairo (self, snapshot, scene);
  }
  vt_scene_draw_notes (scene, cr);
  cairo_destroy (cr);
  return gtk_snapshot_free_to_node (snapshot);
}

static void
draw_pointer (VtPlotView *self, cairo_t *cr, const VtScene *scene)
{
  VtHit hit = self->drag ? vt_scene_place (scene, self->pointer_x, self->pointer_y)
                         : vt_scene_hit (scene, self->pointer_x, self->pointer_y);
  if (self->drag != VT_DRAG_NONE) {
    VtRect box = vt_plot_view_get_drag_box (self);
    cairo_rectangle (cr, round (box.x) + 0.5, round (box.y) + 0.5, round (box.width), round (box.height));
    vt_set_colour (cr, scene->theme->series[0], 0.14);
    cairo_fill_preserve (cr);
    vt_stroke (cr, scene->theme->series[0], 1, 1, self->drag == VT_DRAG_SELECT);
  }
  if (vt_rect_contains (scene->area, self->pointer_x, self->pointer_y))
    vt_hit_draw (&hit, scene, cr, self->pointer_x, self->pointer_y);
}

void
vt_plot_view_snapshot_figure (VtPlotView *self, GtkSnapshot *snapshot)
{
  const VtScene *scene = vt_plot_view_get_scene (self);
  gboolean heavy = vt_figure_is_heavy (self->figure);
  if (heavy)
    order_picture (self, scene);

  /* The last figure stays until the new one's data are ready, so that a change does not flicker. */
  gboolean waiting = heavy && !self->picture && self->still;
  if (!self->still_is_current && !waiting) {
    g_clear_pointer (&self->still, gsk_render_node_unref);
    self->still = draw_still (self, scene, heavy);
    self->still_is_current = TRUE;
  }
  gtk_snapshot_append_node (snapshot, self->still);

  if (!waiting && self->drag != VT_DRAG_PAN && (self->pointing || self->drag != VT_DRAG_NONE)) {
    cairo_t *cr = begin_cairo (self, snapshot, scene);
    draw_pointer (self, cr, scene);
    cairo_destroy (cr);
  }
}
