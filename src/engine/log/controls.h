/* Control samples: a sample is given an assigned value, and its repeat measurements in the results log make a
 * control chart. While that is out of control, new results say so. */
#pragma once

#include "engine/log/log.h"

/* A chart has only the latest measurements, so that its cost does not grow with the log. */
#define VT_CONTROL_MOST_POINTS 120

typedef struct {
  gint64 id, measurement; /* see VtLogEntry */
  GDateTime *measured;
  guint version;      /* of the calibration */
  double value;       /* NaN if it could not be predicted */
  gboolean foreign;   /* another version gave it, or a calibration of the same name */
  gboolean outside;   /* its verdict was that */
  gboolean simulated; /* see VtLogEntry */
  const char *signal; /* the rule that it breaks, translated, or NULL */
} VtControlPoint;

/* One target of one control sample, as one calibration sees it. */
typedef struct {
  char *sample, *target, *unit; /* `unit` may be NULL */
  double assigned;
  double sd;    /* the lab's own; NaN if it gave none */
  double sigma; /* `sd`, or else the calibration's stated RMSE; NaN if there is neither */

  GArray *points;   /* VtControlPoint: one per measurement, in the order of measuring */
  GArray *readings; /* private */
} VtControl;

/* From the best to the worst. */
typedef enum {
  VT_CONTROL_IN,
  VT_CONTROL_UNMEASURED,
  VT_CONTROL_NO_LIMITS, /* it has no sigma */
  VT_CONTROL_OUT,       /* its latest measurement signals */
} VtControlState;

/* VtControl, for the calibration's numeric targets, by sample and target. Their points are the standing
 * entries that a calibration of the same name or hash gave. */
GPtrArray *vt_controls_load (VtLog *log, const VtCalibration *calibration, GError **error);

const VtControl *vt_controls_find (const GPtrArray *controls, const char *sample,
                                   const char *target); /* or NULL */

/* Whether the target can have controls: it is a number. */
gboolean vt_control_suits (const VtOutput *output);

/* The stated RMSE, on which a control's limits rest unless the lab gives an SD; NaN if there is none. */
double vt_control_default_sigma (const VtOutput *output);

/* Whether it can be assigned; the error says why not. `sd` may be NaN. */
gboolean vt_control_check (const VtCalibration *calibration, const char *sample, const char *target,
                           double assigned, double sd, GError **error);

/* Makes the sample a control for this target, or changes its values. The earlier ones stay in the log. */
gboolean vt_control_assign (VtLog *log, const VtCalibration *calibration, const char *sample,
                            const char *target, double assigned, double sd, GError **error);

/* Those of the VtLogEntry that are not of a control sample; all of them if none would be left. */
GPtrArray *vt_controls_leave_out (VtLog *log, const GPtrArray *entries, GError **error);

/* Fails if it is no control. */
gboolean vt_control_end (VtLog *log, const char *sample, const char *target, GError **error);

static inline const VtControlPoint *
vt_control_point (const VtControl *control, gsize index)
{
  return &g_array_index (control->points, VtControlPoint, index);
}

const VtControlPoint *vt_control_latest (const VtControl *control); /* or NULL */
VtControlState vt_control_state (const VtControl *control);

/* Charts an entry that is not yet logged, whose scans have this number: it takes the place of the one that it
 * replaces. Lends its point, or gives NULL if it makes none. */
const VtControlPoint *vt_control_take (VtControl *control, const VtLogEntry *entry, gint64 measurement);

/* For the calibration's VtLogEntry that are about to be logged, oldest first. While a control is out of
 * control, or was when they were measured, all their values are at best `check`. A measurement of a control
 * counts for the entries after it, and so does one among `waiting`, the earlier entries that the log could
 * not take. That may be NULL. */
gboolean vt_controls_judge (VtLog *log, const VtCalibration *calibration, const GPtrArray *waiting,
                            GPtrArray *entries, GError **error);

void vt_controls_doubt (GPtrArray *entries); /* in place of that, if the log cannot be read */

/* A control is charted on the calibration's own basis, so the lack of a total moisture leaves its values
 * empty but does not make them `check`. Nor is it held to the specification. vt_controls_judge() does this
 * too. */
void vt_controls_exempt (const GPtrArray *controls, VtLogEntry *entry);

/* What is out of control and what to do, for a banner; `alarm` is NULL if nothing is. */
gboolean vt_controls_dup_alarm (VtLog *log, const VtCalibration *calibration, const GPtrArray *waiting,
                                char **alarm, GError **error);
char *vt_controls_dup_finding (const GPtrArray *controls); /* the same, of those that are loaded */
