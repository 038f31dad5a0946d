/* What ties a window to the desktop: its remembered size, notifications, Help and the list of shortcuts. */
#include "app/help/help.h"
#include "app/parts.h"
#include "app/widgets/job-bar.h"

#define LONG_JOB_SECONDS 10

/* The desktop's search path covers neither a build folder nor an unusual prefix, so look beside the program
 * first. NULL if the schema is nowhere, as in a staged installation. */
static GSettings *
open_settings (void)
{
  static const char *const places[] = { "../share/glib-2.0/schemas", "../../data" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : ".");
  GSettingsSchemaSource *source = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own = NULL;
  for (gsize i = 0; !own && i < G_N_ELEMENTS (places); i++) {
    g_autofree char *place = g_build_filename (folder, places[i], NULL);
    own = g_settings_schema_source_new_from_directory (place, source, FALSE, NULL);
  }
  if (own)
    source = own;
  if (!source)
    return NULL;
  g_autoptr (GSettingsSchema) schema = g_settings_schema_source_lookup (source, VT_APP_ID, TRUE);
  return schema ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

static void
save_size (GtkWindow *window, GSettings *settings)
{
  int width, height;
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}

static void
remember_size (GtkWindow *window)
{
  GSettings *settings = open_settings ();
  if (!settings)
    return;
  int width, height;
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (window, CLAMP (width, 1, G_MAXINT16), CLAMP (height, 1, G_MAXINT16));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);
  g_object_set_data_full (G_OBJECT (window), "settings", settings, g_object_unref);
  g_signal_connect (window, "unmap", G_CALLBACK (save_size), settings);
}

static gboolean
is_in_view (VtWindow *window)
{
  g_autoptr (GList) all = gtk_window_list_toplevels ();
  for (GList *link = all; link; link = link->next)
    if (gtk_window_is_active (link->data) && vt_window_of (link->data) == window)
      return TRUE;
  return FALSE;
}

static void
withdraw_notification (GObject *window)
{
  g_autofree char *id = g_object_steal_data (window, "notification");
  if (id)
    g_application_withdraw_notification (g_application_get_default (), id);
}

static void
on_job_finished (VtWindow *window, const char *title, double seconds)
{
  if (seconds < LONG_JOB_SECONDS || is_in_view (window))
    return;
  guint number = gtk_application_window_get_id (GTK_APPLICATION_WINDOW (window));
  g_autofree char *study = vt_document_dup_title (vt_window_get_document (window));
  g_autofree char *body = g_strdup_printf (_ ("The work on “%s” has ended."), study);
  g_autoptr (GNotification) notification = g_notification_new (title);
  g_notification_set_body (notification, body);
  g_notification_set_default_action_and_target (notification, "app.present", "u", number);

  char *id = g_strdup_printf ("job-%u", number);
  g_object_set_data_full (G_OBJECT (window), "notification", id, g_free);
  g_application_send_notification (g_application_get_default (), id, notification);
}

static void
present (GSimpleAction *action, GVariant *number, gpointer application)
{
  GtkWindow *window = gtk_application_get_window_by_id (application, g_variant_get_uint32 (number));
  if (window)
    gtk_window_present (window);
  else
    g_application_activate (application);
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_help_present (window);
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_shortcuts_present (window);
}

void
vt_desktop_actions_install (VtWindow *window)
{
  static const GActionEntry actions[] = { { "help", show_help }, { "shortcuts", show_shortcuts } };
  static const GActionEntry shared = { "present", present, "u" };
  GActionMap *application = G_ACTION_MAP (gtk_window_get_application (GTK_WINDOW (window)));
  if (!g_action_map_lookup_action (application, shared.name))
    g_action_map_add_action_entries (application, &shared, 1, application);
  vt_window_add_actions (window, actions, G_N_ELEMENTS (actions), FALSE);

  remember_size (GTK_WINDOW (window));
  g_signal_connect_swapped (vt_window_get_job_bar (window), "finished", G_CALLBACK (on_job_finished), window);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (withdraw_notification), NULL);
  g_signal_connect (window, "unmap", G_CALLBACK (withdraw_notification), NULL);
}
