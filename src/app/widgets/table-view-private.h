/* What the files of VtTableView share. */
#pragma once

#include "app/widgets/grid.h"
#include "app/widgets/table-view.h"

struct _VtTableView {
  GtkBox parent_instance;
  GtkLabel *title, *placeholder, *in_full;
  AdwBin *tools;
  VtCellGrid *grid;
  GMenu *menu;
  VtDocument *document;
  guint id_column;
  gboolean selecting; /* the document's selection is being set from this view */
  gboolean spells_out;
};

/* table-view-actions.c: editing, the clipboard and export. */
void vt_table_view_install_actions (GtkWidgetClass *widget_class);
void vt_table_view_update_actions (VtTableView *self);
void vt_table_view_edit_cursor_cell (VtTableView *self, const char *text);
