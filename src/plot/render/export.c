#include "plot/render/export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "base/output.h"
#include "plot/render/render.h"

#define DENSITY 3 /* 288 dots to the inch */
#define POINTS_PER_PIXEL (72.0 / 96)

typedef enum {
  FORMAT_PNG,
  FORMAT_SVG,
  FORMAT_PDF,
  FORMAT_UNKNOWN,
} Format;

static Format
format_of (const char *path)
{
  static const char *const endings[] = { ".png", ".svg", ".pdf" };
  g_autofree char *lower = g_ascii_strdown (path, -1);
  Format format = FORMAT_PNG;
  while (format < FORMAT_UNKNOWN && !g_str_has_suffix (lower, endings[format]))
    format++;
  return format;
}

gboolean
vt_figure_check_path (const char *path, GError **error)
{
  if (format_of (path) != FORMAT_UNKNOWN)
    return TRUE;
  g_autofree char *name = g_filename_display_name (path);
  return vt_fail (error, VT_ERROR_USAGE,
                  _ ("%s: the name does not tell the plot’s format. End it in .png, .svg or .pdf"), name);
}

void
vt_figure_print (const VtFigure *figure, cairo_t *cr, double width, double height)
{
  VtScene scene = { figure, vt_theme (FALSE), floor (width), floor (height),
                    .view = vt_figure_home (figure) };
  vt_scene_lay_out (&scene);
  vt_scene_draw_frame (&scene, cr);
  vt_scene_draw_data (&scene, cr, &(VtDrawing){ DENSITY });
  vt_scene_draw_notes (&scene, cr);
}

cairo_status_t
vt_cairo_collect (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
vt_cairo_finish (cairo_t *cr, GByteArray *bytes, GError **error)
{
  cairo_surface_t *surface = cairo_get_target (cr);
  cairo_status_t status = cairo_status (cr);
  if (!status && cairo_surface_get_type (surface) == CAIRO_SURFACE_TYPE_IMAGE)
    status = cairo_surface_write_to_png_stream (surface, vt_cairo_collect, bytes);
  cairo_surface_finish (surface);
  if (!status)
    status = cairo_surface_status (surface);
  cairo_destroy (cr);
  if (status != CAIRO_STATUS_SUCCESS)
    return vt_fail (error, VT_ERROR_FAILED, _ ("Drawing failed: %s"), cairo_status_to_string (status));
  return TRUE;
}

static cairo_surface_t *
create_surface (Format format, GByteArray *bytes, double width, double height)
{
  if (format == FORMAT_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) width, (int) height);
  if (format == FORMAT_SVG)
    return cairo_svg_surface_create_for_stream (vt_cairo_collect, bytes, width, height);
  return cairo_pdf_surface_create_for_stream (vt_cairo_collect, bytes, width, height);
}

GByteArray *
vt_figure_encode (const VtFigure *figure, const char *name, GError **error)
{
  if (!vt_figure_check_path (name, error))
    return NULL;
  Format format = format_of (name);
  double width = figure->square ? 640 : 800;
  double height = figure->square ? 620 : 500;
  double scale = format == FORMAT_PNG ? DENSITY : POINTS_PER_PIXEL;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = create_surface (format, bytes, width * scale, height * scale);
  cairo_t *cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  vt_set_colour (cr, vt_theme (FALSE)->paper, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);
  vt_figure_print (figure, cr, width, height);
  return vt_cairo_finish (cr, bytes, error) ? g_steal_pointer (&bytes) : NULL;
}

gboolean
vt_figure_export (const VtFigure *figure, const char *path, GError **error)
{
  g_autoptr (GByteArray) bytes = vt_figure_encode (figure, path, error);
  return bytes && vt_write_file (path, bytes->data, bytes->len, error);
}
