#include "app/job.h"

struct VtJob {
  const VtJobKind *kind;
  gpointer data;
  GObject *owner; /* NULL once nobody waits for it */
  VtJob **slot;
  GCancellable *cancellable;
  VtRun *run;
  GApplication *held; /* kept running until a job that must finish has done so */
  VtJobEndFunc ended;
  gpointer ended_data;
};

typedef struct {
  VtJob *job;
  VtJobPartFunc heard;
  gpointer part;
  GDestroyNotify free_part;
} PostedPart;

static guint alive;

static void
detach_from_owner (VtJob *job, gboolean cancelled)
{
  job->owner = NULL;
  *job->slot = NULL;
  if (cancelled && !(job->kind->flags & VT_JOB_MUST_FINISH))
    g_cancellable_cancel (job->cancellable);
  if (job->ended)
    job->ended (job->ended_data, cancelled);
}

static void
on_owner_disposed (gpointer job, GObject *owner)
{
  detach_from_owner (job, TRUE);
}

void
vt_job_cancel (VtJob **slot)
{
  VtJob *job = *slot;
  if (job) {
    g_object_weak_unref (job->owner, on_owner_disposed, job);
    detach_from_owner (job, TRUE);
  }
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  VtJob *job = data;
  GError *error = NULL;
  if (vt_run_check (job->run, &error) && job->kind->work (job->data, job->run, job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  VtJob *job = data;
  g_autoptr (GError) error = NULL;
  g_task_propagate_boolean (G_TASK (result), &error);
  if (job->owner) {
    g_autoptr (GObject) owner = g_object_ref (job->owner);
    g_object_weak_unref (owner, on_owner_disposed, job);
    detach_from_owner (job, FALSE);
    if (job->kind->done)
      job->kind->done (owner, job->data, error);
  }
  if (job->kind->free_data)
    job->kind->free_data (job->data);
  vt_run_free (job->run);
  g_object_unref (job->cancellable);
  if (job->held)
    g_application_release (job->held);
  g_free (job);
  alive--;
}

void
vt_job_start (VtJob **slot, gpointer owner, const VtJobKind *kind, gpointer data)
{
  vt_job_cancel (slot);
  VtJob *job = g_new (VtJob, 1);
  *job = (VtJob){
    .kind = kind, .data = data, .owner = owner, .slot = slot, .cancellable = g_cancellable_new ()
  };
  *slot = job;
  job->run = vt_run_new (job->cancellable, 1, 0);
  if (kind->flags & VT_JOB_MUST_FINISH)
    job->held = g_application_get_default ();
  if (job->held)
    g_application_hold (job->held);
  g_object_weak_ref (owner, on_owner_disposed, job);
  alive++;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, finish, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
}

void
vt_job_watch (VtJob *job, VtJobEndFunc ended, gpointer data)
{
  job->ended = ended;
  job->ended_data = data;
}

VtRun *
vt_job_get_run (VtJob *job)
{
  return job->run;
}

static gboolean
deliver (gpointer data)
{
  PostedPart *posted = data;
  if (posted->job->owner)
    posted->heard (posted->job->owner, posted->job->data, posted->part);
  if (posted->free_part)
    posted->free_part (posted->part);
  return G_SOURCE_REMOVE;
}

/* At the priority of the task's own return, so that every part arrives before the job is freed. */
void
vt_job_post (VtJob *job, VtJobPartFunc heard, gpointer part, GDestroyNotify free_part)
{
  PostedPart posted = { job, heard, part, free_part };
  g_idle_add_full (G_PRIORITY_DEFAULT, deliver, g_memdup2 (&posted, sizeof posted), g_free);
}

guint
vt_jobs_alive (void)
{
  return alive;
}
