/* The one pool of worker threads. Code outside base/ reaches it through base/run.h. */
#pragma once

#include "base/base.h"

/* The share of the pool that one job may use. */
typedef struct {
  guint threads;  /* the caller included */
  guint borrowed; /* private */
} VtThreadQuota;

typedef void (*VtLoopFunc) (gsize index, gpointer data);

/* Calls `func` for each index below `count`, and returns when all are done. Calls may nest: a thread
 * that has run out of items helps with the loops inside the items still running. */
void vt_pool_loop (VtThreadQuota *quota, gsize count, VtLoopFunc func, gpointer data);
