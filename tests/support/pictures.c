#include "support/pictures.h"

#include "plot/render/render.h"

VtScene
vt_test_scene (const VtFigure *figure)
{
  VtScene scene = { figure, vt_theme (FALSE), 600, 400, .view = vt_figure_home (figure) };
  vt_scene_lay_out (&scene);
  return scene;
}

VtTestPicture *
vt_test_draw (const VtScene *scene, GHashTable *selected)
{
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) scene->width, (int) scene->height);
  cairo_t *cr = cairo_create (picture);
  vt_set_colour (cr, scene->theme->paper, 1);
  cairo_paint (cr);
  vt_scene_draw_frame (scene, cr);
  vt_scene_draw_data (scene, cr, &(VtDrawing){ 1, selected });
  vt_scene_draw_notes (scene, cr);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (picture);
  return picture;
}

VtColour
vt_test_pixel (VtTestPicture *picture, double x, double y)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);
  return pixels[(gsize) y * (gsize) cairo_image_surface_get_width (picture) + (gsize) x] & 0xffffff;
}

char *
vt_test_pdf_text (const char *path)
{
  g_autofree char *text = NULL;
  int status;
  g_assert_true (g_spawn_sync (NULL, (char *[]){ "pdftotext", "-raw", (char *) path, "-", NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  g_autoptr (GRegex) spaces = g_regex_new ("\\s+", 0, 0, NULL);
  return g_regex_replace_literal (spaces, text, -1, 0, " ", 0, NULL);
}
