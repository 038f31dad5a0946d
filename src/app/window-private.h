/* What the files of VtWindow share. */
#pragma once

#include "app/widgets/banner.h"
#include "app/window.h"

struct _VtWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *heading;
  GtkWidget *open_button, *undo_button, *redo_button;
  GtkListBox *sidebar;
  GtkStack *stack;
  VtBanner *banner;
  AdwToastOverlay *toasts;
  VtJobBar *job_bar;

  VtDocument *document;
  guint page;
  GPtrArray *data_actions;
  AdwToast *toast;       /* the latest; weak */
  gboolean toast_undoes; /* its button would undo another step after any change */
};

/* window-status.c: the header, toasts and errors. */
void vt_window_update_header (VtWindow *self);
void vt_window_dismiss_toast (VtWindow *self);
