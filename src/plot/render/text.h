/* Plain text on cairo, measured the same on every device. Nothing here reads markup. */
#pragma once

#include <pango/pangocairo.h>

#include "plot/render/theme.h"

/* A name of our own, as Pango 1.50 has no automatic clean-up and later ones do. */
typedef PangoLayout VtText;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtText, g_object_unref)

typedef struct {
  double size;
  gboolean bold;
  double width; /* if above 0, the text wraps there */
  int lines;    /* with a width, the text is cut short after so many; 0 for no limit */
} VtTextStyle;

VtText *vt_text_new (const char *text, VtTextStyle style);
double vt_text_width (VtText *text);
double vt_text_height (VtText *text);
double vt_text_measure (const char *text, double size); /* its width */

/* Puts the point at these fractions of the text's width and height on (x, y). */
void vt_text_draw (cairo_t *cr, VtText *text, double x, double y, double along, double down, VtColour colour);

/* One line of at most `chars` characters, with an ellipsis in the middle if some are missing. */
char *vt_text_shorten (const char *text, gsize chars);
