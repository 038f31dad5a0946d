/* A4 pages of a PDF, filled from the top down. All text is plain. */
#pragma once

#include "base/table.h"
#include "plot/figure.h"

typedef struct VtPages VtPages;

/* `footer` stands on every page, beside its number. */
VtPages *vt_pages_new (const char *title, const char *footer);
void vt_pages_free (VtPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtPages, vt_pages_free)

typedef enum {
  VT_PARAGRAPH_CHAPTER, /* starts a page, unless this one is nearly empty */
  VT_PARAGRAPH_SECTION,
  VT_PARAGRAPH_BODY,
  VT_PARAGRAPH_ASIDE,
  VT_PARAGRAPH_CAUTION,
} VtParagraph;

void vt_pages_write (VtPages *pages, VtParagraph kind, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* A table with its headers, cut to `most_columns`; or one of names and values, without. */
void vt_pages_add_table (VtPages *pages, const VtTable *table, guint most_columns);
void vt_pages_add_facts (VtPages *pages, const VtTable *table);

/* One figure across the page, or two side by side. `right` may be NULL. */
void vt_pages_add_figures (VtPages *pages, const VtFigure *left, const VtFigure *right, double height);

/* Nothing can be added afterwards. */
gboolean vt_pages_save (VtPages *pages, const char *path, GError **error);
