/* Saving and opening studies, and the question before unsaved work is closed. */
#include "app/storage/storage.h"

#include "app/compat.h"
#include "app/models/train.h"
#include "app/parts.h"
#include "app/predict/predict.h"
#include "app/storage/drafts.h"
#include "app/widgets/job-bar.h"
#include "engine/storage/study-file.h"

typedef struct {
  gboolean saving, asking;
  char *next_path; /* of a save that waits for the one under way, so that the later snapshot wins */
  gboolean close_after;
  char *orphan, *orphan_origin; /* that a question is about */
} Storage;

typedef struct {
  char *path;
  VtStudy *study;
} Transfer;

char *
vt_dup_suggested_name (const char *title, const char *suffix)
{
  const char *dot = strrchr (title, '.');
  gboolean has_ending = dot && g_ascii_isalpha (dot[1]) && !strchr (dot, ' ');
  return g_strdup_printf ("%.*s%s", (int) (has_ending ? dot - title : (int) strlen (title)), title, suffix);
}

static Storage *
storage_of (gpointer window)
{
  return g_object_get_data (window, "vt-storage");
}

static void
free_storage (gpointer data)
{
  Storage *storage = data;
  g_free (storage->next_path);
  g_free (storage->orphan);
  g_free (storage->orphan_origin);
  g_free (storage);
}

static void
free_transfer (gpointer data)
{
  Transfer *transfer = data;
  g_clear_pointer (&transfer->study, vt_study_unref);
  g_free (transfer->path);
  g_free (transfer);
}

static gboolean
write_study (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Transfer *transfer = data;
  return vt_study_save (transfer->study, transfer->path, error);
}

/* The window that has this file open, or NULL. */
static VtWindow *
find_holder (gpointer window, const char *path, const VtWindow *except)
{
  for (GList *link = gtk_application_get_windows (gtk_window_get_application (window)); link;
       link = link->next)
    if (VT_IS_WINDOW (link->data) && link->data != except &&
        g_strcmp0 (vt_document_get_path (vt_window_get_document (link->data)), path) == 0)
      return link->data;
  return NULL;
}

static void save_to (VtWindow *window, const char *path);

static void
study_written (gpointer window, gpointer data, const GError *error)
{
  Transfer *transfer = data;
  Storage *storage = storage_of (window);
  g_autofree char *next = g_steal_pointer (&storage->next_path);
  g_autofree char *name = g_filename_display_basename (transfer->path);
  storage->saving = FALSE;
  if (error) {
    storage->close_after = FALSE;
    vt_window_show_error (window, _ ("Could Not Save the Study"), error->message);
  } else {
    /* Another window's work is no longer in this file. */
    for (VtWindow *holder; (holder = find_holder (window, transfer->path, window));)
      vt_document_mark_saved (vt_window_get_document (holder), NULL, NULL);
    vt_window_hide_error (window);
    vt_document_mark_saved (vt_window_get_document (window), transfer->study, transfer->path);
    vt_recent_add (transfer->path);
    vt_window_toast (window, _ ("Saved “%s”"), name);
  }
  if (next) {
    save_to (window, next);
  } else if (storage->close_after) {
    storage->close_after = FALSE;
    gtk_window_close (window);
  }
}

static void
save_to (VtWindow *window, const char *path)
{
  static const VtJobKind kind = { write_study, study_written, free_transfer, VT_JOB_MUST_FINISH };
  Storage *storage = storage_of (window);
  if (storage->saving) {
    g_free (storage->next_path);
    storage->next_path = g_strdup (path);
    return;
  }
  storage->saving = TRUE;
  Transfer transfer = { g_strdup (path),
                        vt_study_ref (vt_document_get_study (vt_window_get_document (window))) };
  vt_window_start_job (window, _ ("Saving the study"), &kind, g_memdup2 (&transfer, sizeof transfer));
}

static void
save_chosen (gpointer window, const char *const *paths)
{
  save_to (window, paths[0]);
}

/* A result that arrived during the save would raise the question again. */
static void
prepare_to_close (VtWindow *window)
{
  storage_of (window)->close_after = TRUE;
  vt_job_bar_cancel (vt_window_get_job_bar (window), NULL);
}

static void
save_chosen_and_close (gpointer window, const char *const *paths)
{
  prepare_to_close (window);
  save_chosen (window, paths);
}

static void
choose_path (VtWindow *window, VtChosenFunc chosen)
{
  g_autofree char *title = vt_document_dup_title (vt_window_get_document (window));
  g_autofree char *name = vt_dup_suggested_name (title, VT_STUDY_SUFFIX);
  vt_choose (window,
             &(VtChooser){ VT_CHOOSE_SAVE, _ ("Save Study"), _ ("Studies"), &VT_STUDY_SUFFIX[1], name },
             chosen);
}

static void
save_in_place (VtWindow *window, gboolean then_close)
{
  const char *path = vt_document_get_path (vt_window_get_document (window));
  if (!path) {
    choose_path (window, then_close ? save_chosen_and_close : save_chosen);
    return;
  }
  if (then_close)
    prepare_to_close (window);
  save_to (window, path);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  save_in_place (window, FALSE);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  choose_path (window, save_chosen);
}

/* libadwaita 1.2 touches a dialog's parent after the answer, so the window must outlive that call. */
static gboolean
destroy_window (gpointer window)
{
  gtk_window_destroy (window);
  return G_SOURCE_REMOVE;
}

static void
on_close_answered (gpointer window, const char *id, GtkWidget *extra)
{
  storage_of (window)->asking = FALSE;
  if (g_str_equal (id, "save")) {
    save_in_place (window, TRUE);
  } else if (g_str_equal (id, "discard")) {
    vt_drafts_abandon (window);
    g_idle_add_full (G_PRIORITY_DEFAULT, destroy_window, g_object_ref (window), g_object_unref);
  }
}

/* What closing would cut short, as a sentence; NULL for nothing. */
static const char *
describe_unfinished (VtWindow *window)
{
  if (vt_predict_is_making (window))
    return _ ("A calibration is still being made, and closing stops it.");
  return vt_train_get_run (window) ? _ ("Training is under way, and closing stops it.") : NULL;
}

static gboolean
on_close_request (VtWindow *window)
{
  Storage *storage = storage_of (window);
  VtDocument *document = vt_window_get_document (window);
  const char *unfinished = describe_unfinished (window);
  gboolean modified = vt_document_is_modified (document);
  if (storage->saving)
    return storage->close_after = TRUE;
  if (storage->asking || !(modified || unfinished))
    return storage->asking;
  storage->asking = TRUE;
  const VtAnswer cancel = { "cancel", _ ("_Cancel") };
  if (!modified) {
    const VtAnswer answers[] = { cancel,
                                 { "discard", _ ("_Stop and Close"), ADW_RESPONSE_DESTRUCTIVE },
                                 { NULL } };
    vt_ask (window, _ ("Stop the Work?"), unfinished, NULL, answers, on_close_answered);
    return TRUE;
  }
  g_autofree char *title = vt_document_dup_title (document);
  g_autofree char *changes =
      g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."), title);
  g_autofree char *body = g_strjoin ("\n\n", changes, unfinished, NULL);
  const VtAnswer answers[] = { cancel,
                               { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                               { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
                               { NULL } };
  vt_ask (window, _ ("Save Changes?"), body, NULL, answers, on_close_answered);
  return TRUE;
}

static gboolean
read_study (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Transfer *transfer = data;
  transfer->study = vt_study_load (transfer->path, error);
  return transfer->study != NULL;
}

/* Two windows on one file would overwrite each other's work. */
static gboolean
present_if_open (VtWindow *window, const char *path)
{
  VtWindow *holder = find_holder (window, path, NULL);
  if (holder) {
    gtk_window_present (GTK_WINDOW (holder));
    vt_window_toast (holder, _ ("This study is open already"));
  }
  return holder != NULL;
}

static void
study_read (gpointer window, gpointer data, const GError *error)
{
  Transfer *transfer = data;
  if (error) {
    vt_window_show_error (window, _ ("Could Not Open the Study"), error->message);
  } else if (!present_if_open (window, transfer->path)) {
    vt_window_open_study (window, transfer->study, transfer->path);
    vt_recent_add (transfer->path);
  }
}

static void
open_study (VtWindow *window, const char *path)
{
  static const VtJobKind kind = { read_study, study_read, free_transfer };
  Transfer transfer = { g_strdup (path) };
  vt_window_start_job (window, _ ("Opening the study"), &kind, g_memdup2 (&transfer, sizeof transfer));
}

static void
on_orphan_answered (gpointer window, const char *id, GtkWidget *extra)
{
  Storage *storage = storage_of (window);
  g_autofree char *orphan = g_steal_pointer (&storage->orphan),
                  *origin = g_steal_pointer (&storage->orphan_origin);
  if (g_str_equal (id, "restore"))
    vt_drafts_restore (window, orphan);
  else
    open_study (window, origin);
}

static gboolean
offer_orphan (VtWindow *window, const char *path)
{
  Storage *storage = storage_of (window);
  g_autoptr (GPtrArray) orphans = vt_drafts_list_orphans ();
  for (guint i = 0; i < orphans->len && !storage->orphan; i++) {
    const VtOrphan *orphan = orphans->pdata[i];
    if (g_strcmp0 (orphan->origin, path) != 0)
      continue;
    storage->orphan = g_strdup (orphan->id);
    storage->orphan_origin = g_strdup (path);
    g_autofree char *when = g_date_time_format (orphan->changed, "%x %R");
    g_autofree char *body = g_strdup_printf (
        _ ("Vitrain stopped before the changes of %s to “%s” were saved."), when, orphan->title);
    const VtAnswer answers[] = { { "open", _ ("_Open as Saved") },
                                 { "restore", _ ("_Restore"), ADW_RESPONSE_SUGGESTED },
                                 { NULL } };
    vt_ask (window, _ ("Restore Unsaved Work?"), body, NULL, answers, on_orphan_answered);
    return TRUE;
  }
  return FALSE;
}

/* Whatever came with the studies goes on to the other handlers. */
static gboolean
on_open_files (VtWindow *window, const char *const *paths)
{
  g_autoptr (GPtrArray) rest = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  gboolean taken = FALSE;
  for (const char *const *path = paths; *path; path++) {
    gboolean is_study =
        paths[1] ? g_str_has_suffix (*path, VT_STUDY_SUFFIX) : vt_archive_is (VT_ARCHIVE_STUDY, *path);
    if (!is_study)
      g_ptr_array_add (rest, (gpointer) *path);
    else if (!present_if_open (window, *path) && !offer_orphan (window, *path))
      open_study (window, *path);
    taken = taken || is_study;
  }
  if (taken && rest->len > 0)
    vt_window_open_files (window, (const char *const *) rest->pdata);
  return taken;
}

void
vt_study_actions_install (VtWindow *window)
{
  static const GActionEntry actions[] = { { "save", save }, { "save-as", save_as } };
  g_object_set_data_full (G_OBJECT (window), "vt-storage", g_new0 (Storage, 1), free_storage);
  vt_window_add_actions (window, actions, G_N_ELEMENTS (actions), TRUE);
  vt_drafts_follow (window);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect (window, "open-files", G_CALLBACK (on_open_files), NULL);
}
