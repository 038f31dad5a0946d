/* Saving and copying what a VtPlotView shows, at its present zoom. */
#include "app/compat.h"
#include "app/widgets/plot-view-private.h"
#include "base/output.h"
#include "plot/render/export.h"

typedef struct {
  VtFigure *figure;
  char *path;       /* NULL for the clipboard */
  const char *name; /* gives the format */
  GByteArray *bytes;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;
  vt_figure_unref (export->figure);
  g_free (export->path);
  g_clear_pointer (&export->bytes, g_byte_array_unref);
  g_free (export);
}

static gboolean
write_export (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Export *export = data;
  export->bytes = vt_figure_encode (export->figure, export->name, error);
  return export->bytes &&
         (!export->path || vt_write_file (export->path, export->bytes->data, export->bytes->len, error));
}

static void
tell_of_export (gpointer window, gpointer data, const GError *error)
{
  Export *export = data;
  if (error) {
    vt_window_show_error (window, _ ("Could Not Export the Plot"), error->message);
  } else if (export->path) {
    g_autofree char *name = g_filename_display_basename (export->path);
    vt_window_toast (window, _ ("Exported “%s”"), name);
  } else {
    g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (g_steal_pointer (&export->bytes));
    g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", bytes);
    gdk_clipboard_set_content (gtk_widget_get_clipboard (window), content);
    vt_window_toast (window, _ ("Plot copied"));
  }
}

static void
fix_limits (VtScale *scale, VtLimits span)
{
  scale->low = vt_scale_value (scale, span.low);
  scale->high = vt_scale_value (scale, span.high);
}

/* Writes the format of the path's ending or, if it has none, of `ending`. A NULL path is the clipboard. */
static void
start_export (VtPlotView *self, const char *path, const char *ending)
{
  static const VtJobKind kind = { write_export, tell_of_export, free_export, VT_JOB_MUST_FINISH };
  if (!self->figure || !vt_window_of (self))
    return;
  Export *export = g_new0 (Export, 1);
  export->figure = vt_figure_copy (self->figure);
  fix_limits (&export->figure->x, self->view.x);
  fix_limits (&export->figure->y, self->view.y);
  export->path = g_strdup (path);
  export->name = path && vt_figure_check_path (path, NULL) ? export->path : ending;
  vt_window_start_job (vt_window_of (self), _ ("Exporting the plot"), &kind, export);
}

static void
on_path_chosen (gpointer self, const char *const *paths)
{
  start_export (self, paths[0], VT_PLOT_VIEW (self)->ending);
}

static void
activate_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  VtPlotView *self = VT_PLOT_VIEW (widget);
  if (!self->figure)
    return;
  self->ending = g_intern_string (g_variant_get_string (parameter, NULL));
  g_autofree char *name =
      g_strconcat (self->figure->title ? self->figure->title : _ ("Plot"), self->ending, NULL);
  g_autofree char *suffixes = g_strconcat (self->ending + 1, " png svg pdf", NULL);
  vt_choose (self, &(VtChooser){ VT_CHOOSE_SAVE, _ ("Export Plot"), .suffixes = suffixes, .name = name },
             on_path_chosen);
}

static void
activate_copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start_export (VT_PLOT_VIEW (widget), NULL, ".png");
}

void
vt_plot_view_class_add_export (GtkWidgetClass *class)
{
  gtk_widget_class_install_action (class, "plot.export", "s", activate_export);
  gtk_widget_class_install_action (class, "plot.copy", NULL, activate_copy);
  gtk_widget_class_add_binding_action (class, GDK_KEY_c, GDK_CONTROL_MASK, "plot.copy", NULL);
}
