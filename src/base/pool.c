#include "base/pool.h"

#include <pthread.h>
#include <stdatomic.h>

/* A network's layers start loops microseconds apart, so an idle thread watches briefly before it sleeps. */
#define WATCH_MICROSECONDS 100

typedef struct Loop {
  VtThreadQuota *quota;
  struct Loop *outer;
  VtLoopFunc func;
  gpointer data;
  gsize count;
  atomic_size_t next;
  guint helpers;
} Loop;

/* POSIX locks, because ThreadSanitizer cannot see GLib's. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static atomic_uint changes;
static GList *open_loops;
static guint n_workers;
static _Thread_local Loop *current;

static void
announce (void)
{
  changes++;
  pthread_cond_broadcast (&changed);
}

/* Called and left with the lock held, as are find_work() and help(). */
static void
await_change (void)
{
  guint seen = changes;
  pthread_mutex_unlock (&lock);
  gint64 until = g_get_monotonic_time () + WATCH_MICROSECONDS;
  while (changes == seen && g_get_monotonic_time () < until)
    continue;
  /* Whoever announced still holds the lock for an instant; sleeping on it would cost far more. */
  while (pthread_mutex_trylock (&lock) != 0)
    g_thread_yield ();
  while (changes == seen)
    pthread_cond_wait (&changed, &lock);
}

static void
drain (Loop *loop)
{
  Loop *before = current;
  current = loop;
  for (gsize i = loop->next++; i < loop->count; i = loop->next++)
    loop->func (i, loop->data);
  current = before;
}

static gboolean
is_inside (const Loop *loop, const Loop *outer)
{
  while (loop && loop != outer)
    loop = loop->outer;
  return loop != NULL;
}

/* A loop with items left: one nested in `within`, or else any whose quota has room. */
static Loop *
find_work (const Loop *within)
{
  for (GList *link = open_loops; link; link = link->next) {
    Loop *loop = link->data;
    if (loop->next >= loop->count)
      continue;
    gboolean has_room = loop->quota->borrowed + 1 < loop->quota->threads;
    if (within ? is_inside (loop, within) : has_room)
      return loop;
  }
  return NULL;
}

static void
help (Loop *loop)
{
  loop->helpers++;
  pthread_mutex_unlock (&lock);
  drain (loop);
  pthread_mutex_lock (&lock);
  loop->helpers--;
  announce ();
}

static gpointer
work (gpointer unused)
{
  pthread_mutex_lock (&lock);
  for (;;) {
    Loop *loop = find_work (NULL);
    if (loop) {
      VtThreadQuota *quota = loop->quota;
      quota->borrowed++;
      help (loop);
      quota->borrowed--;
    } else {
      await_change ();
    }
  }
  return NULL;
}

void
vt_pool_loop (VtThreadQuota *quota, gsize count, VtLoopFunc func, gpointer data)
{
  if (count < 2 || quota->threads < 2) {
    for (gsize i = 0; i < count; i++)
      func (i, data);
    return;
  }

  Loop loop = { .quota = quota, .outer = current, .func = func, .data = data, .count = count };
  pthread_mutex_lock (&lock);
  for (; n_workers + 1 < quota->threads; n_workers++)
    g_thread_unref (g_thread_new ("vitrain-pool", work, NULL));
  open_loops = g_list_append (open_loops, &loop);
  announce ();
  pthread_mutex_unlock (&lock);

  drain (&loop);

  pthread_mutex_lock (&lock);
  open_loops = g_list_remove (open_loops, &loop);
  /* While it waits, this thread takes only work nested in its own loop: other work could keep it long after.
   */
  while (loop.helpers > 0) {
    Loop *inner = find_work (&loop);
    if (inner)
      help (inner);
    else
      await_change ();
  }
  pthread_mutex_unlock (&lock);
}
