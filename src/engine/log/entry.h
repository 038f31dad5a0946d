/* One sample's result as it was given, with all that traces it: a row of the results log. Immutable once
 * logged; a correction or a withdrawal is a new entry that names the old one. */
#pragma once

#include "engine/calibration/specification.h"

typedef struct {
  char *name, *unit; /* `unit` may be NULL */
  VtCoalQuantity quantity;
  VtBasis basis;
  VtBounds bounds, limits; /* see VtPredicted */
  char *label;             /* the class; NULL for a number */
  VtEstimate estimate;
} VtLoggedValue;

typedef struct {
  char *path;   /* as UTF-8 */
  char *sha256; /* NULL if the file could not be read again */
} VtSourceFile;

typedef struct {
  gint64 id;           /* its number in the log; 0 while it is not there */
  gint64 replaces;     /* the entry that it corrects or withdraws, or 0 */
  gint64 replaced_by;  /* as it was when this was read from the log, or 0 */
  gboolean taken_back; /* that later entry is a withdrawal */
  gboolean withdrawn;  /* it only withdraws that entry, whose values it repeats */

  GDateTime *time;     /* when it was given */
  GDateTime *measured; /* when the last of its files was written */
  char *sample;
  char *part, *instrument, *note; /* each may be NULL */
  char *user;
  char *calibration, *calibration_hash; /* its name, and vt_calibration_dup_hash() */
  guint version;
  gboolean simulated;
  double total_moisture; /* as typed; NaN if none was */

  GArray *values;   /* VtLoggedValue, as the calibration gave them */
  GArray *reported; /* the same as the lab reports them; empty if it has not chosen how */
  GArray *files;    /* VtSourceFile */

  gsize n_scans;
  gint64 measurement; /* the log's number for its scans, which entries may share; 0 while it is not there */
  VtDataset *scans;   /* as they were read; NULL in an entry from the log, until vt_log_load_scans() */
} VtLogEntry;

VtLogEntry *vt_log_entry_blank (void); /* for a reader to fill in */

/* Given now and by this user, with no sample, values or files yet. */
VtLogEntry *vt_log_entry_new (void);

/* The same with everything else from `old`, which it replaces. */
VtLogEntry *vt_log_entry_follow (const VtLogEntry *old, const char *note);
VtLogEntry *vt_log_entry_withdrawal (const VtLogEntry *old, const char *reason); /* likewise */

VtLogEntry *vt_log_entry_copy (const VtLogEntry *old); /* one that is not yet shared */
VtLogEntry *vt_log_entry_ref (const VtLogEntry *entry);
void vt_log_entry_unref (VtLogEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtLogEntry, vt_log_entry_unref)

GPtrArray *vt_log_entries_new (void);                      /* an array that owns them */
GPtrArray *vt_log_entries_copy (const GPtrArray *entries); /* another such, with a reference to each */

GArray *vt_logged_values_new (void); /* likewise, of VtLoggedValue */

/* Appends one sample's estimates to an entry's `values` or `reported`. */
void vt_logged_values_take (GArray *values, const VtPrediction *prediction, gsize sample);

/* The reported values, or else the calibration's. */
const GArray *vt_log_entry_given (const VtLogEntry *entry);

static inline const VtLoggedValue *
vt_logged_value_at (const GArray *values, gsize index)
{
  return &g_array_index (values, VtLoggedValue, index);
}

const VtLoggedValue *vt_logged_value_find (const GArray *values, const char *name); /* or NULL */

/* The worst of the given values'. */
VtVerdict vt_log_entry_verdict (const VtLogEntry *entry);
VtConformity vt_log_entry_conformity (const VtLogEntry *entry);

/* Of the given values. See vt_estimates_dup_reason(). */
char *vt_log_entry_dup_reason (const VtLogEntry *entry);

gboolean vt_log_entry_was_refused (const VtLogEntry *entry); /* its scans could not be predicted */

/* Neither a withdrawal, nor replaced. */
gboolean vt_log_entry_stands (const VtLogEntry *entry);

/* For people: the class, or the number with as many digits as its interval supports; "" if it has none. */
char *vt_logged_value_dup_text (const VtLoggedValue *value);
/* Likewise "11.2 to 13.0", or the support of the classes. */
char *vt_logged_value_dup_interval (const VtLoggedValue *value);
