#include "app/predict/folder-watch.h"

#define PAUSE_MS 700

struct VtFolderWatch {
  GFileMonitor *monitor;
  guint timer;
  VtFolderChangedFunc changed;
  gpointer data;
};

static gboolean
on_pause_over (gpointer data)
{
  VtFolderWatch *watch = data;
  watch->timer = 0;
  watch->changed (watch->data);
  return G_SOURCE_REMOVE;
}

/* A file that is still being written is told of again when its next change comes. */
static void
on_folder_changed (VtFolderWatch *watch)
{
  if (!watch->timer)
    watch->timer = g_timeout_add (PAUSE_MS, on_pause_over, watch);
}

VtFolderWatch *
vt_folder_watch_new (const char *folder, VtFolderChangedFunc changed, gpointer data, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (folder);
  GFileMonitor *monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, error);
  if (!monitor)
    return NULL;
  VtFolderWatch *watch = g_new (VtFolderWatch, 1);
  *watch = (VtFolderWatch){ .monitor = monitor, .changed = changed, .data = data };
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_folder_changed), watch);
  return watch;
}

void
vt_folder_watch_free (VtFolderWatch *watch)
{
  g_signal_handlers_disconnect_by_data (watch->monitor, watch);
  g_file_monitor_cancel (watch->monitor);
  g_object_unref (watch->monitor);
  g_clear_handle_id (&watch->timer, g_source_remove);
  g_free (watch);
}
