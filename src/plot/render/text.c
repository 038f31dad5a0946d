#include "plot/render/text.h"

/* Far more than a page holds, and few enough to lay out at once. */
#define MAX_CHARS 4000

VtText *
vt_text_new (const char *text, VtTextStyle style)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);

  PangoFontDescription *font = pango_font_description_from_string ("Sans");
  pango_font_description_set_absolute_size (font, style.size * PANGO_SCALE);
  pango_font_description_set_weight (font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  PangoLayout *layout = pango_layout_new (context);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  g_object_unref (context);
  pango_layout_set_auto_dir (layout, FALSE);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gboolean too_long = g_utf8_strlen (valid, -1) > MAX_CHARS;
  pango_layout_set_text (layout, valid,
                         too_long ? (int) (g_utf8_offset_to_pointer (valid, MAX_CHARS) - valid) : -1);
  if (style.width > 0) {
    pango_layout_set_width (layout, pango_units_from_double (style.width));
    pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize (layout, style.lines ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
    pango_layout_set_height (layout, -MAX (style.lines, 1));
    pango_layout_set_single_paragraph_mode (layout, style.lines == 1);
  }
  return layout;
}

double
vt_text_width (VtText *text)
{
  int width;
  pango_layout_get_size (text, &width, NULL);
  return pango_units_to_double (width);
}

double
vt_text_height (VtText *text)
{
  int height;
  pango_layout_get_size (text, NULL, &height);
  return pango_units_to_double (height);
}

double
vt_text_measure (const char *text, double size)
{
  g_autoptr (VtText) layout = vt_text_new (text, (VtTextStyle){ size });
  return vt_text_width (layout);
}

void
vt_text_draw (cairo_t *cr, VtText *text, double x, double y, double along, double down, VtColour colour)
{
  vt_set_colour (cr, colour, 1);
  cairo_move_to (cr, x - along * vt_text_width (text), y - down * vt_text_height (text));
  pango_cairo_show_layout (cr, text);
  cairo_new_path (cr);
}

char *
vt_text_shorten (const char *text, gsize chars)
{
  g_autofree char *line = g_strdelimit (g_utf8_make_valid (text, -1), "\n\r\t", ' ');
  glong length = g_utf8_strlen (line, -1), tail = (glong) chars / 3;
  if (length <= (glong) chars)
    return g_steal_pointer (&line);
  g_autofree char *head = g_utf8_substring (line, 0, (glong) chars - tail - 1);
  return g_strconcat (head, "…", g_utf8_offset_to_pointer (line, length - tail), NULL);
}
