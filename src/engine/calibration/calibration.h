/* What is used every day: per target, a predictor with its own recipe, its error band and its domain; the
 * axis and import settings that it expects; and where it came from. Immutable once shared. */
#pragma once

#include "data/coal.h"
#include "engine/calibration/bounds.h"
#include "engine/calibration/interval.h"
#include "engine/calibration/skill.h"
#include "engine/calibration/spread.h"
#include "engine/storage/archive.h"
#include "engine/validation/result.h"

typedef struct VtAdapter VtAdapter;
typedef struct VtDomain VtDomain;
typedef struct VtReported VtReported;

/* One target of a calibration. A published equation has no recipe, samples, errors or domain. */
typedef struct {
  char *name, *unit; /* `unit` may be NULL */
  VtCoalQuantity quantity;
  VtBasis basis;
  VtPredictor *predictor;
  VtRecipe *recipe; /* with the split and the seed */
  VtStats held_out; /* of the result that it was made from: in blocks of rows, if those are worse */
  GStrv warnings;   /* likewise; never NULL */
  GStrv samples;    /* those that the predictor learned from; never NULL */
  VtDomain *domain;
  VtStats transferred; /* what is stated after a transfer, until a correction */
  VtSkill skill;       /* out of fold; see vt_output_skill_caution() */

  /* Regression. Errors, margin and scatter are differences of logarithms if the predictor's target is one. */
  double low, high;     /* the calibrated range */
  VtMatrix *errors;     /* 1 x samples: (predicted - reference) / spread, out of fold; may be NULL */
  double margin;        /* half the 95 % interval at a spread of 1; NaN if the samples are too few */
  VtMatrix *spread;     /* the weights of spread.h; NULL if every sample's spread is 1 */
  VtBounds bounds;      /* of corrected values and their intervals */
  double widest;        /* the largest upper - lower that the lab accepts; NaN for any */
  double scatter;       /* the largest SD of the replicates' predictions that passes; NaN for any */
  double offset, slope; /* the correction: offset + slope * the predictor's value */
  VtStats corrected;    /* of the lab values behind the last correction, each left out of it in turn */
  VtArrays *left_out;   /* their "samples", and the "shifts" of their values on being left out; may be NULL */

  /* Classes. Probabilities are softmax (sharpness * scores); NaN leaves the scores as they are. */
  double sharpness;
  double least_support; /* the probability that puts a class in the 95 % set; NaN if none was learned */
} VtOutput;

typedef struct {
  char *title;           /* of its data; may be NULL, as may the next four */
  char *caution;         /* a standing reason for which no verdict is ever ok */
  char *created;         /* ISO 8601 */
  char *program_version; /* of the Vitrain that fitted it */
  char *data_hash;
  char *group_column; /* whose groups its validation kept whole; may be NULL */
  gboolean simulated;

  /* See history.h. */
  char *name;               /* the lab's own; may be NULL */
  guint version;            /* from 1 */
  char *revised, *reason;   /* when and why this version was made; NULL for the first */
  VtArrays *other_versions; /* a list of them as stored, oldest first; may be NULL */

  VtAxis *axis;      /* as loaded: bands, or process inputs */
  GStrv input_units; /* per process input, "" if it has none; NULL for bands */
  char *time_column; /* NULL, as is `times`, unless a sample is a series */
  VtMatrix *times;
  VtArrays *import;   /* see VtDataset; may be NULL */
  VtAdapter *adapter; /* NULL unless it was transferred to another instrument */

  VtReported *reported; /* see reported.h; NULL if the lab has chosen nothing */

  gsize n_outputs;
  VtOutput *outputs;
} VtCalibration;

/* From an array of VtResult, one per target, which must have been computed from `dataset` as it is now.
 * It reuses each final fit, and blocks for the extra fits behind intervals and domain limits. Those see
 * the final fit's own training samples only. The results' seeds replace the run's. */
VtCalibration *vt_calibration_new (const VtDataset *dataset, const GPtrArray *results, VtRun *run,
                                   GError **error);

/* For a maker or loader to fill in: no correction, and NaN for each other number. */
VtCalibration *vt_calibration_blank (gsize n_outputs);
VtCalibration *vt_calibration_ref (const VtCalibration *calibration);
void vt_calibration_unref (VtCalibration *calibration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtCalibration, vt_calibration_unref)

/* One that is not yet shared, for the caller to change. Its matrices are still shared. */
VtCalibration *vt_calibration_copy (const VtCalibration *calibration, GError **error);

/* Gives such a copy what the lab has said of the same targets in `from`: meanings, widest intervals and
 * reported quantities. */
void vt_calibration_keep_settings (VtCalibration *copy, const VtCalibration *from);

guint vt_calibration_version (const VtCalibration *calibration); /* that in use, from 1 */
guint vt_calibration_count_versions (const VtCalibration *calibration);
char *vt_calibration_dup_name (const VtCalibration *calibration);  /* the lab's, or else its targets' */
char *vt_calibration_dup_label (const VtCalibration *calibration); /* "fat, protein · PLS" */

/* SHA-256 of the version in use: of all that decides its values and verdicts, and so not of its name. */
char *vt_calibration_dup_hash (const VtCalibration *calibration);

char *vt_calibration_dup_input_label (const VtCalibration *calibration); /* what it reads */
char *vt_output_dup_accuracy (const VtOutput *output); /* the chief held-out figures, in a phrase */

/* This version's own figures: the held-out ones until it is corrected. All NaN if it has none. */
const VtStats *vt_output_stated (const VtOutput *output);
gboolean vt_output_is_corrected (const VtOutput *output);

/* Whether it is what vt_calibration_new() makes of these results, with no correction since. */
gboolean vt_calibration_is_made_from (const VtCalibration *calibration, const GPtrArray *results);

const VtAxis *
vt_calibration_input_axis (const VtCalibration *calibration); /* of the instrument that it reads */

/* The axis to import new files onto, or NULL if they must keep their own: see VtImportOptions. */
const VtAxis *vt_calibration_grid (const VtCalibration *calibration);

/* Two columns, what and value, that say where it came from: for the window and the report. */
VtTable *vt_calibration_describe (const VtCalibration *calibration);

/* The corrected value for one that the predictor gave, moved by `shift` on the scale of the errors: 0 gives
 * the prediction, and the margin times the sample's spread each way gives its interval. */
double vt_output_shift (const VtOutput *output, double raw, double shift);

/* Fills in the terms of spread.h for a value that the predictor gave at this distance from the centre. */
void vt_output_spread_terms (const VtOutput *output, double raw, double distance,
                             double terms[VT_SPREAD_TERMS]);

/* Says that it predicts no better than the mean, or than the commonest class; NULL if it does better. */
const char *vt_output_skill_caution (const VtOutput *output);
const char *vt_mean_skill_caution (void); /* its words for numbers */

char *vt_output_dup_interval (const VtOutput *output); /* its width, in a phrase; not for classes */

/* The same version with VtOutput.widest set, from a number per output. */
VtCalibration *vt_calibration_with_widest (const VtCalibration *calibration, const double *widest,
                                           GError **error);

/* The same version with a target said to hold something else. No value changes. */
VtCalibration *vt_calibration_with_meaning (const VtCalibration *calibration, gsize target,
                                            VtCoalMeaning meaning, GError **error);

VtArrays *vt_calibration_to_arrays (const VtCalibration *calibration);
VtCalibration *vt_calibration_from_arrays (const VtArrays *arrays, GError **error);

/* Saving is atomic. Errors name the file. */
gboolean vt_calibration_save (const VtCalibration *calibration, const char *path, GError **error);
VtCalibration *vt_calibration_load (const char *path, GError **error);

/* The same for a file that others may save too: see vt_archive_save_shared(). */
gboolean vt_calibration_save_shared (const VtCalibration *calibration, const char *path, const char *expected,
                                     char **fingerprint, GError **error);
VtCalibration *vt_calibration_load_shared (const char *path, char **fingerprint, GError **error);

/* Published equations that ship as calibrations. */
typedef struct {
  const char *id, *title; /* the title is marked with N_() */
  VtCalibration *(*make) (GError **error);
} VtEquation;

const VtEquation *vt_equations (void); /* ends with an empty entry */

/* The equation with this id, or else the file at this path. */
VtCalibration *vt_calibration_open (const char *id_or_path, GError **error);
