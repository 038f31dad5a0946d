/* The ways in: file choosers, drops and the examples. */
#include "app/compat.h"
#include "app/parts.h"
#include "app/widgets/job-bar.h"
#include "engine/examples/examples.h"

typedef struct {
  char *id;
  VtStudy *study;
} Example;

static void
on_chosen (gpointer window, const char *const *paths)
{
  vt_window_open_files (window, paths);
}

static void
open_spectra (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_choose (window, &(VtChooser){ VT_CHOOSE_FILES, _ ("Open Spectra") }, on_chosen);
}

static void
open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_choose (window, &(VtChooser){ VT_CHOOSE_FOLDER, _ ("Open Folder") }, on_chosen);
}

static void
open_study (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  vt_choose (window, &(VtChooser){ VT_CHOOSE_FILE, _ ("Open Study"), _ ("Studies"), "vitrain" }, on_chosen);
}

static gboolean
make_example (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Example *example = data;
  example->study = vt_example_open (example->id, run, error);
  return example->study && vt_dataset_hash (example->study->dataset);
}

static void
show_example (gpointer window, gpointer data, const GError *error)
{
  Example *example = data;
  if (error)
    vt_window_show_error (window, _ ("Could Not Open the Example"), error->message);
  else
    vt_window_open_study (window, example->study, NULL);
}

static void
free_example (gpointer data)
{
  Example *example = data;
  g_clear_pointer (&example->study, vt_study_unref);
  g_free (example->id);
  g_free (example);
}

static void
open_example (GSimpleAction *action, GVariant *id, gpointer window)
{
  static const VtJobKind kind = { make_example, show_example, free_example };
  Example *example = g_new0 (Example, 1);
  example->id = g_variant_dup_string (id, NULL);
  vt_job_bar_cancel (vt_window_get_job_bar (window), &kind);
  vt_window_start_job (window, _ ("Opening the example"), &kind, example);
}

static gboolean
on_drop (VtWindow *window, const GValue *value)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  for (GSList *link = g_value_get_boxed (value); link; link = link->next)
    g_ptr_array_add (paths, vt_file_dup_path (link->data));
  if (paths->len > 0)
    vt_window_open_files (window, (const char *const *) paths->pdata);
  return paths->len > 0;
}

void
vt_open_actions_install (VtWindow *window)
{
  static const GActionEntry actions[] = {
    { "open", open_spectra },
    { "open-folder", open_folder },
    { "open-study", open_study },
    { "open-example", open_example, "s" },
  };
  vt_window_add_actions (window, actions, G_N_ELEMENTS (actions), FALSE);

  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (adw_application_window_get_content (ADW_APPLICATION_WINDOW (window)),
                             GTK_EVENT_CONTROLLER (target));
}
