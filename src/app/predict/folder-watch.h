/* Tells when the files of a folder have changed, once for a burst of changes. */
#pragma once

#include <gio/gio.h>

typedef struct VtFolderWatch VtFolderWatch;
typedef void (*VtFolderChangedFunc) (gpointer data);

/* `changed` is called on the main thread, until the watch is freed. */
VtFolderWatch *vt_folder_watch_new (const char *folder, VtFolderChangedFunc changed, gpointer data,
                                    GError **error);
void vt_folder_watch_free (VtFolderWatch *watch);
