/* A calibration applied to new samples: each value with its interval, its verdict and the reason. Immutable.
 */
#pragma once

#include "base/number.h"
#include "engine/calibration/calibration.h"

/* From best to worst. */
typedef enum {
  VT_VERDICT_OK,
  VT_VERDICT_CHECK,
  VT_VERDICT_OUTSIDE,
} VtVerdict;

const char *vt_verdict_id (VtVerdict verdict);    /* "ok", "check", "outside" */
const char *vt_verdict_label (VtVerdict verdict); /* translated */
gboolean vt_verdict_parse (const char *id, VtVerdict *verdict);

typedef struct {
  double value;        /* the number, or the index of the label; NaN if the sample could not be predicted */
  double lower, upper; /* the 95 % interval; NaN if there is none */
  char *support;       /* for classes: "coal: 93 %, gangue: 7 %" */
  VtVerdict verdict;
  double spread;   /* its interval's half-width over the output's margin, before any end is cut; 1 if all are
                      alike */
  double place[2]; /* its first two scores among the training samples: see VtDomain */
  GStrv reasons;   /* sentences; NULL if there is nothing to say */
} VtEstimate;

typedef struct {
  char *name, *unit; /* `unit` may be NULL */
  VtCoalQuantity quantity;
  VtBasis basis;
  VtBounds bounds;       /* of what is possible */
  VtBounds limits;       /* of the lab's specification */
  GStrv labels;          /* NULL for regression */
  VtEstimate *estimates; /* per sample */
} VtPredicted;

typedef struct {
  VtDataset *dataset;   /* conformed and adapted to the calibration; its samples are those predicted */
  GArray *targets;      /* VtPredicted, in the calibration's order unless converted */
  gboolean simulated;   /* the calibration or the data are */
  char *alarm;          /* why the batch is unlike the training samples; see vt_prediction_judge_batch() */
  gsize alarmed_target; /* the one that raised it, or 0 */
  /* A sentence for each thing that a conversion left: as it must, or until the user says more. */
  GPtrArray *remarks, *doubts;
  gboolean is_report; /* its targets are the lab's reported quantities: see reporting.h */
} VtPrediction;

/* Blocks. A sample that cannot be predicted is `outside`, with the cause as its reason. It fails only if the
 * data do not suit the calibration, or no sample can be predicted. */
VtPrediction *vt_predict (const VtCalibration *calibration, const VtDataset *dataset, VtRun *run,
                          GError **error);

/* For a day's samples, as opposed to a grid of cases; before the prediction is converted or shared. If far
 * more are outside than chance allows, it sets `alarm` and leaves none ok. No value or interval changes. */
void vt_prediction_judge_batch (VtPrediction *prediction, const VtCalibration *calibration);

/* Its parts, for a batch that is predicted little by little. The alarm is NULL unless far more of one
 * target's samples are outside than chance allows. */
typedef struct {
  guint predicted, outside;
} VtBatchTally;

void vt_batch_tally_add (VtBatchTally *tally, VtVerdict verdict);
char *vt_batch_dup_alarm (const VtCalibration *calibration, gsize target, VtBatchTally tally);
void vt_estimate_doubt_batch (VtEstimate *estimate);

/* With no targets, for a maker to add them. Adding lends the new one, with no sample predicted yet. */
VtPrediction *vt_prediction_new (const VtDataset *dataset, gboolean simulated);
VtEstimate *vt_prediction_add (VtPrediction *prediction, const char *name, VtCoalMeaning meaning,
                               const char *const *labels);
void vt_prediction_bound_last (VtPrediction *prediction, VtBounds bounds); /* notes them; it cuts nothing */
VtPrediction *vt_prediction_ref (const VtPrediction *prediction);
void vt_prediction_unref (VtPrediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtPrediction, vt_prediction_unref)

gboolean vt_estimate_has_reason (const VtEstimate *estimate, const char *reason);

/* Worsens the verdict to at least this one, and adds the reason unless it is there. */
void vt_estimate_judge (VtEstimate *estimate, VtVerdict verdict, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Cuts the value and the interval to what is possible. A value that had to be cut is not ok. */
void vt_estimate_keep_within (VtEstimate *estimate, VtBounds bounds);

static inline const VtPredicted *
vt_prediction_target (const VtPrediction *prediction, gsize index)
{
  return &g_array_index (prediction->targets, VtPredicted, index);
}

/* Adds a copy of another prediction's target, and lends it. */
VtPredicted *vt_prediction_add_copy (VtPrediction *prediction, const VtPredicted *target);

/* Each target that converts by the plain factor on the basis `to`, with fixed carbon by difference if ash and
 * volatiles are among them, and net calorific value if the gross one is. A moisture, ash or hydrogen that is
 * not predicted comes from the data's columns, and a total moisture that they lack from `total_moisture`,
 * which may be NaN. The error names what is lacking. */
VtPrediction *vt_prediction_convert (const VtPrediction *prediction, VtBasis to, double total_moisture,
                                     GError **error);

/* Each calorific value in one of vt_heat_units(). Fails if there is none. */
VtPrediction *vt_prediction_in_heat_unit (const VtPrediction *prediction, const char *unit, GError **error);

gboolean vt_calibration_has_basis (const VtCalibration *calibration);
gboolean vt_calibration_has_calorific_value (const VtCalibration *calibration);

/* sample, target, predicted, lower, upper, verdict, reason: a row per sample and target. Then part, if the
 * dataset is in parts. Then unit, least, most and specification, if it is a report. */
VtTable *vt_prediction_long_table (const VtPrediction *prediction);

/* For people: a row per sample, with the worst verdict of its targets. */
VtTable *vt_prediction_wide_table (const VtPrediction *prediction);
VtVerdict vt_prediction_verdict (const VtPrediction *prediction, gsize sample);
VtVerdict *vt_prediction_dup_verdicts (const VtPrediction *prediction); /* one per sample */

/* A measured value, whose interval is itself alone. People are shown no interval for it. */
gboolean vt_estimate_is_exact (const VtEstimate *estimate);

/* As many digits as the interval supports; a value with no interval gets four. */
const char *vt_estimate_format (char buffer[VT_NUMBER_SIZE], const VtEstimate *estimate, double value);
void vt_estimate_add_cell (VtTable *table, const VtEstimate *estimate, double number); /* shown so */
void vt_estimate_add_interval (VtTable *table, const VtEstimate *estimate); /* a cell for each end */
char *vt_estimate_dup_reason (const VtEstimate *estimate);                  /* "" if there is none */
char *vt_estimate_dup_supported_reason (const VtEstimate *estimate); /* with its classes' support after it */

typedef struct {
  const char *name;
  const VtEstimate *estimate;
} VtNamedEstimate;

/* Of one sample's estimates. Each reason stands once, after the names of those that give it unless all do. */
char *vt_estimates_dup_reason (const VtNamedEstimate *estimates, gsize count);

/* Ends the reason before, if there is one, with the language's full stop. */
void vt_reasons_begin_next (GString *reasons);
