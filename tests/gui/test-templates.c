/* The version macros do not check templates, so every one is built here. */
#include "app/page.h"
#include "gui/harness.h"

#define FOLDER "/io/github/vitrain/Vitrain/ui/"

static void
test_template (gconstpointer path)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
  const char *text = g_bytes_get_data (bytes, NULL), *tag = strstr (text, "<template class=\"");
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  if (!tag) {
    g_autoptr (GError) error = NULL;
    gtk_builder_add_from_resource (builder, path, &error);
    g_assert_no_error (error);
    return;
  }
  g_auto (GStrv) parts = g_strsplit (tag, "\"", 3);
  GType type = gtk_builder_get_type_from_name (builder, parts[1]);
  g_assert_true (g_type_is_a (type, GTK_TYPE_WIDGET));

  g_autoptr (VtDocument) document = vt_document_new ();
  g_autoptr (GtkWidget) widget =
      g_object_ref_sink (g_type_is_a (type, VT_TYPE_PAGE) ? g_object_new (type, "document", document, NULL)
                                                          : g_object_new (type, NULL));
  if (GTK_IS_WINDOW (widget))
    gtk_window_destroy (GTK_WINDOW (widget));
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_auto (GStrv) names = g_resources_enumerate_children (FOLDER, 0, NULL);
  for (char **name = names; *name; name++) {
    g_autofree char *test = g_strconcat ("/templates/", *name, NULL);
    g_test_add_data_func_full (test, g_strconcat (FOLDER, *name, NULL), test_template, g_free);
  }
  return g_test_run ();
}
