/* The results on a technician's screen, and all that can be done to them. Whatever it lists is in the log
 * first. While the log cannot be written it lists them all the same, says so, and logs them once it can.
 *
 * Every call blocks, and a day serves one thread at a time. The calls that can fail leave it as it was. */
#pragma once

#include "engine/log/giving.h"
#include "engine/log/log.h"
#include "formats/import/import-options.h"

/* What results are given with. It owns its fields. */
typedef struct {
  VtCalibration *calibration;
  VtImportOptions options;
  VtConversion conversion;
  char *log_path;
} VtDaySetup;

void vt_day_setup_clear (VtDaySetup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (VtDaySetup, vt_day_setup_clear)

typedef struct VtDayFiles VtDayFiles;

typedef struct {
  GPtrArray *entries;                /* the VtLogEntry that stand, oldest first, with their scans */
  GPtrArray *unlogged;               /* those that wait for the log, withdrawals too */
  GError *log_fault;                 /* why the log cannot be written; may be NULL */
  char *batch_alarm, *control_alarm; /* may be NULL */
  /* What the last conversion left: see VtPrediction. Its failure is among the doubts. */
  GPtrArray *remarks, *doubts;
  VtRemedy remedy;

  VtDayFiles *files; /* private from here on */
  VtDaySetup setup;
  VtGiver giver;
  GDateTime *since; /* earlier results are not listed unasked */
  gint64 last_seen; /* the latest entry of the log that the list has caught up with */
} VtDay;

VtDay *vt_day_new (void);
VtDay *vt_day_ref (VtDay *day);
void vt_day_unref (VtDay *day);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtDay, vt_day_unref)

/* Takes the fields, for all that follows. It changes no result. */
void vt_day_set_up (VtDay *day, VtDaySetup *setup);

/* Catches up with the log: lists today's results by a calibration of this name, drops those that no longer
 * stand, and logs what waits. A result takes on a total moisture that was since typed for its scans. */
void vt_day_refresh (VtDay *day);

/* Empties the list. The log keeps it all. */
void vt_day_clear (VtDay *day);

/* Predicts the files and folders that the user gave. Scans that are listed already give nothing new. */
gboolean vt_day_add_files (VtDay *day, const char *const *paths, VtRun *run, GError **error);

/* The same for the VtFileStamp that a poll gave. A scan that a calibration of this name has ever logged gives
 * nothing new. With the results, the log notes that the watch of this name has read the files. */
gboolean vt_day_add_watched (VtDay *day, const char *watch, const GArray *stamps, VtRun *run, GError **error);

/* Reads the files of the list, and the refused ones, with the present options. A result that comes out
 * otherwise is replaced. */
gboolean vt_day_read_again (VtDay *day, VtRun *run, GError **error);

/* "name: cause" for each file or sample that has given no result so far. */
GStrv vt_day_dup_refusals (const VtDay *day);

/* The next three take VtLogEntry. The first two pass over any that is no longer listed. */

/* Adds this calibration's result for each whose scans have none yet. */
gboolean vt_day_predict_again (VtDay *day, const GPtrArray *entries, VtRun *run, GError **error);

/* A number per entry; NaN takes the typed one away. Another calibration's entries stay as they are. */
void vt_day_type_moisture (VtDay *day, const GPtrArray *entries, const double *total_moisture);

/* Lists these too, which come from the log. */
gboolean vt_day_recall (VtDay *day, const GPtrArray *entries, GError **error);

/* Replaces this calibration's listed results where the present conversion reports them otherwise. */
void vt_day_report_again (VtDay *day);

/* The listed entries whose scans have no result from this calibration, the latest of each. */
GPtrArray *vt_day_dup_foreign (const VtDay *day);

/* Per listed entry: whether it has this calibration's name but another version, and this one has given its
 * own. */
gboolean *vt_day_dup_outdated (const VtDay *day);
