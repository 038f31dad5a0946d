/* What the headings of a table say, in any letter case and in the languages that coal labs write. */
#pragma once

#include "data/vocabulary.h"

/* How surely a column of this name tells the samples apart. */
typedef enum {
  VT_HEADING_OTHER,
  VT_HEADING_NOTE,    /* "Replicate", "Date" */
  VT_HEADING_COUNTER, /* "No." */
  VT_HEADING_NAME,    /* "ID" */
  VT_HEADING_SAMPLE,  /* "Sample" */
} VtHeadingRank;

VtHeadingRank vt_heading_rank (const char *text);

gboolean vt_heading_is_class (const char *text);   /* "class", "type", "set" */
gboolean vt_heading_is_summary (const char *text); /* of a row: "Total", "Mean" */
gboolean vt_heading_is_spread (const char *text);  /* of a row: "SD", "Max" */
gboolean vt_heading_is_units (const char *text);   /* of a row */
gboolean vt_heading_is_sample_temperature (const char *text);

/* Whether it heads band positions. `unit`, which may be NULL, is set if it names one. */
gboolean vt_heading_is_axis (const char *text, VtUnit *unit);

gboolean vt_heading_is_spectral (const char *text); /* "Wavelength", but not "Pixel" or "x" */
gboolean vt_heading_is_melted (const char *text);   /* of the band positions in a long table */

/* Whether it marks a quantity as a percentage, or is that mark alone; not "Blend 5 %". */
gboolean vt_heading_says_percent (const char *text);

/* The position of each of these `count` columns that is a band, and NaN for the others; free it. Bands are
 * headed like 1450 or "1450 nm" or, with `prefixed`, like X1450 if many are. `unit` is set if they name one.
 */
double *vt_headings_find_bands (const char *const *names, gsize count, char point, gboolean prefixed,
                                VtUnit *unit);
