#include "app/storage/drafts.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/storage/study-file.h"

#define NOTE_SUFFIX ".note"
#define LEAST_PAUSE_MS 2000
#define PAUSE_PER_WORK 10 /* a large study is written less often, so that the disk stays free */

/* Counted, so that files are deleted only after the last write to them. */
typedef struct {
  char *id;
  int lock;
  gboolean obsolete;
} Draft;

typedef struct {
  VtWindow *window;
  Draft *draft;
  VtJob *job;
  guint timer, pause;
  gboolean stale, abandoned, complained;
} Follower;

static char *
dup_path (const char *id, const char *suffix)
{
  g_autofree char *name = g_strconcat (id, suffix, NULL);
  return g_build_filename (g_get_user_state_dir (), "vitrain", "drafts", name, NULL);
}

/* NULL if the draft has an owner or is gone. */
static Draft *
draft_claim (const char *id, int flags)
{
  g_autofree char *note = dup_path (id, NOTE_SUFFIX);
  int lock = open (note, O_RDWR | O_CLOEXEC | flags, 0600);
  if (lock < 0)
    return NULL;
  if (flock (lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close (lock);
    return NULL;
  }
  Draft *draft = g_rc_box_new (Draft);
  *draft = (Draft){ g_strdup (id), lock };
  return draft;
}

static gpointer
close_file (gpointer descriptor)
{
  close (GPOINTER_TO_INT (descriptor));
  return NULL;
}

/* Giving back a large file's blocks would stall the window. That happens at the last close, so the name goes
 * now and the close is left to a thread. */
static void
delete_quickly (const char *path)
{
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  g_unlink (path);
  if (descriptor >= 0)
    g_thread_unref (g_thread_new ("vitrain-delete", close_file, GINT_TO_POINTER (descriptor)));
}

/* A write that was killed leaves a temporary file, whose name begins like the draft's. */
static void
clear_draft (gpointer data)
{
  Draft *draft = data;
  g_autofree char *folder = dup_path ("", "");
  g_autoptr (GDir) dir = draft->obsolete ? g_dir_open (folder, 0, NULL) : NULL;
  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    g_autofree char *path = dup_path (name, "");
    if (g_str_has_prefix (name, draft->id))
      delete_quickly (path);
  }
  close (draft->lock);
  g_free (draft->id);
}

static void
draft_unref (Draft *draft)
{
  g_rc_box_release_full (draft, clear_draft);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Draft, draft_unref)

/* The note holds the title, a NUL and the origin. */
static void
write_note (const Draft *draft, VtDocument *document)
{
  g_autofree char *title = vt_document_dup_title (document);
  const char *origin = vt_document_get_path (document);
  g_autoptr (GString) note =
      g_string_append (g_string_append_c (g_string_new (title), 0), origin ? origin : "");
  if (ftruncate (draft->lock, 0) != 0 || pwrite (draft->lock, note->str, note->len, 0) < 0)
    g_debug ("The draft has no note: %s", g_strerror (errno));
}

static void
free_orphan (gpointer data)
{
  VtOrphan *orphan = data;
  g_free (orphan->id);
  g_free (orphan->title);
  g_free (orphan->origin);
  g_date_time_unref (orphan->changed);
  g_free (orphan);
}

/* NULL if no study was ever written. */
static VtOrphan *
read_orphan (const char *id)
{
  g_autofree char *study = dup_path (id, VT_STUDY_SUFFIX), *path = dup_path (id, NOTE_SUFFIX), *note = NULL;
  gsize length;
  GStatBuf status;
  if (g_stat (study, &status) != 0 || !g_file_get_contents (path, &note, &length, NULL))
    return NULL;
  VtOrphan orphan = { g_strdup (id), g_utf8_make_valid (*note ? note : _ ("Untitled Study"), -1),
                      strlen (note) + 1 < length ? g_strdup (note + strlen (note) + 1) : NULL,
                      g_date_time_new_from_unix_local (status.st_mtime) };
  return g_memdup2 (&orphan, sizeof orphan);
}

GPtrArray *
vt_drafts_list_orphans (void)
{
  GPtrArray *orphans = g_ptr_array_new_with_free_func (free_orphan);
  g_autofree char *folder = dup_path ("", "");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    g_autofree char *id = g_strndup (name, strcspn (name, "."));
    g_autoptr (Draft) draft =
        g_str_has_suffix (name, NOTE_SUFFIX) && g_uuid_string_is_valid (id) ? draft_claim (id, 0) : NULL;
    VtOrphan *orphan = draft ? read_orphan (id) : NULL;
    if (orphan)
      g_ptr_array_add (orphans, orphan);
    else if (draft)
      draft->obsolete = TRUE;
  }
  return orphans;
}

void
vt_drafts_discard (const char *id)
{
  g_autoptr (Draft) draft = draft_claim (id, 0);
  if (draft)
    draft->obsolete = TRUE;
}

static Follower *
follower_of (gpointer window)
{
  return g_object_get_data (window, "vt-drafts");
}

typedef struct {
  Draft *draft;
  VtStudy *study;
  gint64 microseconds;
} Transfer;

static void
free_transfer (gpointer data)
{
  Transfer *transfer = data;
  g_clear_pointer (&transfer->draft, draft_unref);
  g_clear_pointer (&transfer->study, vt_study_unref);
  g_free (transfer);
}

static gboolean
write_draft (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Transfer *transfer = data;
  g_autofree char *path = dup_path (transfer->draft->id, VT_STUDY_SUFFIX);
  gint64 start = g_get_monotonic_time ();
  gboolean written = vt_study_save (transfer->study, path, error);
  transfer->microseconds = g_get_monotonic_time () - start;
  return written;
}

static void
complain_once (Follower *follower, const char *message)
{
  if (!follower->complained)
    vt_window_show_error (follower->window, _ ("Autosave Does Not Work"), message);
  follower->complained = TRUE;
}

static void schedule (Follower *follower);

static void
draft_written (gpointer window, gpointer data, const GError *error)
{
  Follower *follower = follower_of (window);
  follower->pause =
      (guint) CLAMP (((Transfer *) data)->microseconds / 1000 * PAUSE_PER_WORK, LEAST_PAUSE_MS, 120000);
  if (error)
    complain_once (follower, error->message);
  schedule (follower);
}

static gboolean
autosave (gpointer data)
{
  static const VtJobKind kind = { write_draft, draft_written, free_transfer, VT_JOB_MUST_FINISH };
  Follower *follower = data;
  VtDocument *document = vt_window_get_document (follower->window);
  follower->timer = 0;
  follower->stale = FALSE;
  g_autofree char *folder = dup_path ("", ""), *id = g_uuid_string_random ();
  if (!follower->draft && g_mkdir_with_parents (folder, 0700) == 0)
    follower->draft = draft_claim (id, O_CREAT | O_EXCL);
  if (!follower->draft) {
    g_autofree char *message = g_strdup_printf ("%s: %s", folder, g_strerror (errno));
    complain_once (follower, message);
    return G_SOURCE_REMOVE;
  }
  write_note (follower->draft, document);
  Transfer transfer = { g_rc_box_acquire (follower->draft), vt_study_ref (vt_document_get_study (document)) };
  vt_job_start (&follower->job, follower->window, &kind, g_memdup2 (&transfer, sizeof transfer));
  return G_SOURCE_REMOVE;
}

static void
schedule (Follower *follower)
{
  if (follower->stale && !follower->timer && !follower->job)
    follower->timer = g_timeout_add (follower->pause, autosave, follower);
}

static void
drop_draft (Follower *follower)
{
  follower->stale = FALSE;
  g_clear_handle_id (&follower->timer, g_source_remove);
  if (follower->draft)
    follower->draft->obsolete = TRUE;
  g_clear_pointer (&follower->draft, draft_unref);
}

static void
on_changed (VtWindow *window, VtChange changes, VtDocument *document)
{
  Follower *follower = follower_of (window);
  if (follower->abandoned || !(changes & (VT_CHANGE_STUDY | VT_CHANGE_FILE)))
    return;
  follower->stale = TRUE;
  (vt_document_is_modified (document) ? schedule : drop_draft) (follower);
}

void
vt_drafts_abandon (VtWindow *window)
{
  follower_of (window)->abandoned = TRUE;
  drop_draft (follower_of (window));
}

void
vt_drafts_follow (VtWindow *window)
{
  Follower follower = { window, .pause = LEAST_PAUSE_MS };
  g_object_set_data_full (G_OBJECT (window), "vt-drafts", g_memdup2 (&follower, sizeof follower), g_free);
  g_signal_connect_object (vt_window_get_document (window), "changed", G_CALLBACK (on_changed), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect (window, "destroy", G_CALLBACK (vt_drafts_abandon), NULL);
}

static gboolean
read_draft (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Transfer *transfer = data;
  g_autofree char *path = dup_path (transfer->draft->id, VT_STUDY_SUFFIX);
  transfer->study = vt_study_load (path, error);
  return transfer->study != NULL;
}

static void
draft_read (gpointer window, gpointer data, const GError *error)
{
  Transfer *transfer = data;
  if (error) {
    vt_window_show_error (window, _ ("Could Not Restore the Work"), error->message);
    return;
  }
  VtOrphan *orphan = read_orphan (transfer->draft->id);
  VtWindow *shown = vt_window_open_study (window, transfer->study, NULL);
  follower_of (shown)->draft = g_steal_pointer (&transfer->draft);
  vt_document_mark_saved (vt_window_get_document (shown), NULL, orphan ? orphan->origin : NULL);
  vt_window_toast (shown, _ ("Restored. This work is not saved yet"));
  g_clear_pointer (&orphan, free_orphan);
}

void
vt_drafts_restore (VtWindow *window, const char *id)
{
  static const VtJobKind kind = { read_draft, draft_read, free_transfer };
  Transfer transfer = { g_uuid_string_is_valid (id) ? draft_claim (id, 0) : NULL };
  if (transfer.draft)
    vt_window_start_job (window, _ ("Restoring unsaved work"), &kind, g_memdup2 (&transfer, sizeof transfer));
}
