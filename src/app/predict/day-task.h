/* One thing to do to a day's results, as the data of a job, and what the screen shows after it. */
#pragma once

#include "app/job.h"
#include "base/table.h"
#include "engine/log/day.h"

/* Each is the call of that name in engine/log/day.h. */
typedef enum {
  VT_DAY_REFRESH,
  VT_DAY_CLEAR,
  VT_DAY_ADD_FILES,
  VT_DAY_ADD_WATCHED,
  VT_DAY_READ_AGAIN,
  VT_DAY_PREDICT_AGAIN,
  VT_DAY_TYPE_MOISTURE,
  VT_DAY_RECALL,
  VT_DAY_REPORT_AGAIN,
} VtDayDeed;

/* Each text may be NULL. */
typedef struct {
  GPtrArray *entries;     /* VtLogEntry, one per row of the table */
  GPtrArray *foreign;     /* see vt_day_dup_foreign() */
  gboolean *outdated;     /* see vt_day_dup_outdated() */
  char *calibration_hash; /* of the one in use */
  VtTable *table;         /* NULL if there are no entries */
  guint moisture_column;
  char *tally;
  gsize unlogged;
  char *log_fault;
  char *batch_alarm, *control_alarm;
  char *notes, *remarks; /* a line each: the troubles, and what the conversion left as it must */
  VtRemedy remedy;
} VtDayScreen;

void vt_day_screen_free (VtDayScreen *screen);

/* It owns every field. */
typedef struct {
  VtDayDeed deed;
  GStrv paths;
  GArray *stamps;
  GPtrArray *entries;
  double *total_moisture;
  char *watch; /* its name */

  VtDay *day; /* these two are set when it starts */
  VtDaySetup setup;
  VtDayScreen *screen; /* also after a failure */
} VtDayTask;

gboolean vt_day_task_run (gpointer task, VtRun *run, VtJob *job, GError **error);
void vt_day_task_free (gpointer task);
