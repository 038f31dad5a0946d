/* Scans on one axis, and all that is known about them.
 *
 * A sample is all the scans that share an ID. Every column has a cell per scan; one whose cells agree
 * within each sample is a column of the samples. A process table has no bands, and columns in the role
 * of input instead.
 *
 * A sealed dataset is immutable. To edit: vt_dataset_draft(), change the draft's own fields or replace
 * its shared parts (axis, values, columns), then vt_dataset_seal(). */
#pragma once

#include "data/axis.h"
#include "data/column.h"

typedef struct {
  char *sample;          /* its ID */
  char *source;          /* the file it came from; may be NULL */
  char *excluded;        /* why it is left out of all modelling; NULL if it is in */
  VtArrays *header;      /* the instrument's header fields as texts, in order; may be NULL */
  gboolean in_hindsight; /* it was excluded after seeing residuals */
} VtScan;

VtScan vt_scan_copy (const VtScan *scan);
void vt_scan_clear (VtScan *scan);
void vt_scan_exclude (VtScan *scan, const char *reason); /* NULL includes it again */

/* Such a scan is named after its file, where one from a table brings its ID along. Only readers of
 * instrument files give a scan a header. */
gboolean vt_scan_is_from_instrument_file (const VtScan *scan);

typedef enum {
  VT_NOTICE_INFO,
  VT_NOTICE_WARNING,
  VT_NOTICE_ERROR, /* the file was not loaded */
} VtNoticeLevel;

typedef struct {
  VtNoticeLevel level;
  char *source; /* may be NULL, as may `sample` */
  char *sample;
  char *message;
  VtRemedy remedy; /* not saved */
} VtNotice;

typedef struct {
  const char *id;
  const char *part; /* what sets it apart from other samples of that ID; NULL but in data/parts.h */
  gsize n_scans;
  const guint *scans; /* ascending; excluded ones too */
} VtSample;

typedef struct {
  VtAxis *axis;
  VtMatrix *values; /* scans x bands */
  gsize n_scans;
  VtScan *scans;
  GPtrArray *columns; /* VtColumn */
  GArray *notices;    /* VtNotice */
  char *title;        /* may be NULL, as may `note`, `import` and `extras` */
  char *note;         /* credit, and what to look at */
  gboolean simulated;
  VtArrays *import; /* the settings that read it, so that a calibration reads new files alike */
  VtArrays *extras; /* what else the import kept, such as the radiances behind emissivities */

  /* Derived by sealing. Samples are in order of first appearance. */
  gsize n_samples;
  VtSample *samples;
  guint *sample_of; /* per scan */
  VtColumn *part;   /* see vt_dataset_seal_in_parts(); else NULL */

  guint *by_sample; /* private from here on */
  GHashTable *by_id;
  char *hash;
} VtDataset;

/* A draft with a scan per row of `values`. Give each its `sample` before sealing. */
VtDataset *vt_dataset_new (const VtAxis *axis, const VtMatrix *values);
VtDataset *vt_dataset_draft (const VtDataset *dataset);
VtDataset *vt_dataset_draft_of_scans (const VtDataset *dataset, const guint *scans, gsize count);
VtDataset *vt_dataset_seal (VtDataset *draft); /* returns it */
/* Scans of one ID are separate samples where they differ in `part`, one of the draft's columns or any other.
 */
VtDataset *vt_dataset_seal_in_parts (VtDataset *draft, const VtColumn *part);
VtDataset *vt_dataset_ref (const VtDataset *dataset);
void vt_dataset_unref (VtDataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtDataset, vt_dataset_unref)

/* For drafts. Putting a column replaces the one of exactly that name; editing swaps in a copy and lends it.
 */
void vt_dataset_put_column (VtDataset *draft, const VtColumn *column);
VtColumn *vt_dataset_edit_column (VtDataset *draft, const VtColumn *column);
void vt_dataset_notify (VtDataset *draft, VtNoticeLevel level, const char *source, const char *sample,
                        const char *format, ...) G_GNUC_PRINTF (5, 6);

/* Gives the last notice a remedy. */
void vt_dataset_suggest (VtDataset *draft, VtRemedy remedy);
void vt_dataset_copy_notice (VtDataset *draft, const VtNotice *notice);
void vt_dataset_copy_notices (VtDataset *draft, const VtDataset *from);
void vt_dataset_drop_notices (VtDataset *draft, const char *source); /* those about this file */

/* A sealed copy with these samples excluded, or included again if `reason` is NULL. */
VtDataset *vt_dataset_exclude (const VtDataset *dataset, const char *const *samples, const char *reason);

/* The column of this name, or the only one that differs from it just in letter case. The error lists them. */
const VtColumn *vt_dataset_column (const VtDataset *dataset, const char *name, GError **error);
const VtColumn *vt_dataset_column_in_role (const VtDataset *dataset, VtRole role); /* the first, or NULL */
const VtSample *vt_dataset_sample (const VtDataset *dataset, const char *id);      /* or NULL */
gboolean vt_dataset_sample_included (const VtDataset *dataset, const VtSample *sample);

/* The scan whose cell speaks for the sample: the first with a value, included scans before excluded
 * ones. `agreed`, if given, tells whether all its included scans with a value have the same. */
guint vt_dataset_sample_cell (const VtDataset *dataset, const VtColumn *column, const VtSample *sample,
                              gboolean *agreed);
gboolean vt_dataset_column_is_per_sample (const VtDataset *dataset, const VtColumn *column);

/* The column to predict when none is chosen: the first in the role of target or class, else the first
 * numeric one with no role that belongs to the samples. A coal's moistures come last: they head most sheets,
 * but are seldom what a calibration is for. May be NULL. */
const VtColumn *vt_dataset_default_target (const VtDataset *dataset);

/* SHA-256 of all that modelling can depend on. The first call on new values reads them all. */
const char *vt_dataset_hash (const VtDataset *dataset);
