/* Looking at what was drawn. */
#pragma once

#include "plot/render/scene.h"
#include "support/support.h"

/* The whole figure in the light theme, 600 by 400. */
VtScene vt_test_scene (const VtFigure *figure);

/* Draws every pass on white, and ends the test if cairo reports a fault. `selected` may be NULL. */
typedef cairo_surface_t VtTestPicture;
VtTestPicture *vt_test_draw (const VtScene *scene, GHashTable *selected);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtTestPicture, cairo_surface_destroy)

VtColour vt_test_pixel (VtTestPicture *picture, double x, double y);

/* The words of a PDF, as pdftotext reads them, with single spaces between. */
char *vt_test_pdf_text (const char *path);
