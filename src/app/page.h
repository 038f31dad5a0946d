/* The base of every page. It has the construct property "document". Only Predict is ever refreshed
 * without a dataset. */
#pragma once

#include "app/window.h"

#define VT_TYPE_PAGE (vt_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (VtPage, vt_page, VT, PAGE, AdwBin)

struct _VtPageClass {
  AdwBinClass parent_class;

  /* Once, when the template is built and the document known. May be NULL. */
  void (*setup) (VtPage *page, VtDocument *document);

  /* Before the next frame while the page is on show, with every VtChange since the last call; the first
   * call has them all. A hidden page is not called. */
  void (*refresh) (VtPage *page, VtChange changes);
};

VtDocument *vt_page_get_document (gpointer page);
const VtStudy *vt_page_get_study (gpointer page);

/* Asks for a refresh as if these had changed. */
void vt_page_queue_refresh (gpointer page, VtChange changes);

/* Whether a refresh is running: handlers of widgets that it sets should then do nothing. */
gboolean vt_page_is_refreshing (gpointer page);
