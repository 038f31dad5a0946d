/* What saving and opening a study share. */
#pragma once

#include "app/window.h"

/* The data of a job that writes or reads a study. */
typedef struct {
  char *path;
  VtStudy *study;
} VtStudyTransfer;

void vt_study_transfer_free (gpointer data);

/* Which of the application's windows, other than `except`, has this file open; NULL if none has. */
VtWindow *vt_find_window_with_file (gpointer window, const char *path, const VtWindow *except);

/* Makes the window take the studies among the files that it is given. */
void vt_study_opening_install (VtWindow *window);
