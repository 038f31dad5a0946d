/* Entries of the log as a table for people, a row each. */
#pragma once

#include "base/table.h"
#include "engine/log/entry.h"

typedef enum {
  VT_OVERVIEW_DATES = 1 << 0,          /* the entries are of several days */
  VT_OVERVIEW_TOTAL_MOISTURE = 1 << 1, /* a column for it, even if none was typed */
  VT_OVERVIEW_MEASURED = 1 << 2, /* the times are those of measuring, not of giving, and follow the reason */
} VtOverviewFlags;

/* Of VtLogEntry. The sample comes first, and the reason ahead of the intervals and whatever else only traces
 * the result. `moisture_column`, which may be NULL, gets that of the typed total moisture, or G_MAXUINT. */
VtTable *vt_log_overview (const GPtrArray *entries, VtOverviewFlags flags, guint *moisture_column);

/* How much a result asks of the technician: its verdict, or worse if it is undecided or fails its limits. */
VtVerdict vt_urgency_of (VtVerdict verdict, VtConformity conformity);
VtVerdict vt_log_entry_urgency (const VtLogEntry *entry);

/* What fails its specification, the reason, and what is undecided, in that order. */
char *vt_log_entry_dup_findings (const VtLogEntry *entry);
