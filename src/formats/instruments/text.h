/* Lines, cells and rows of numbers, for the readers of text. Spans lend from the file's text. */
#pragma once

#include "formats/reader.h"

typedef struct {
  const char *start;
  gsize length;
} VtSpan;

/* Start with `rest` as the whole text. A line ends in LF, CRLF or a lone CR. */
typedef struct {
  VtSpan rest;
  gsize number;   /* of the last line given, from 1 */
  gboolean ended; /* whether that line had a terminator */
} VtLines;

VtSpan vt_span (const char *text); /* NULL is empty */
VtSpan vt_span_trim (VtSpan span); /* of spaces and control characters */
char *vt_span_dup (VtSpan span);   /* trimmed */

/* Both ignore letter case, and the first ignores leading space. */
gboolean vt_span_starts (VtSpan span, const char *prefix);
gboolean vt_span_has (VtSpan span, const char *part);

/* Takes the next trimmed cell off `rest`. A space as `separator` stands for any run of blanks. */
gboolean vt_span_cell (VtSpan *rest, char separator, VtSpan *cell);

/* The cell in this position; empty if there is none. */
VtSpan vt_span_cell_at (VtSpan line, char separator, int column);

/* What separates a row of names: the first of semicolon, tab and comma that it has, or else spaces. */
char vt_span_separator (VtSpan names);

/* With either decimal sign. An empty cell, and the usual words for no number, give NaN. */
gboolean vt_span_number (VtSpan cell, double *value);

/* The position of the first cell that contains `part`, or -1. */
int vt_span_column (VtSpan line, char separator, const char *part);

/* What a label such as "Reflectance (percent)" or "Wavelength (nm)" says. */
VtQuantity vt_span_quantity (VtSpan label);
gboolean vt_span_says_percent (VtSpan label);
VtUnit vt_span_unit (VtSpan label);

/* The next line that is not blank. */
gboolean vt_lines_next (VtLines *lines, VtSpan *line);

/* Adds each "key, separator, value" line to `header`, up to the one that starts with `marker`, which is
 * given in `line`. */
gboolean vt_lines_read_header (VtLines *lines, char separator, const char *marker, VtArrays *header,
                               VtSpan *line, GError **error);

/* A band per row, of at least `least` numbers, up to the end or a line that starts with `stop` (which may be
 * NULL, and is left unread). */
VtMatrix *vt_lines_read_rows (VtLines *lines, char separator, gsize least, const char *stop, GError **error);

/* These return FALSE. */
gboolean vt_lines_fail_number (const VtLines *lines, VtSpan cell, GError **error);
gboolean vt_lines_fail_cut (const VtLines *lines, GError **error);
gboolean vt_fail_count (gsize found, double declared, GError **error);

void vt_header_add (VtArrays *header, VtSpan key, VtSpan value);
void vt_header_add_line (VtArrays *header, VtSpan line, char separator);

/* Of the first field whose name begins with `prefix`: its text or NULL; the number it starts with or NaN. */
const char *vt_header_find (const VtArrays *header, const char *prefix);
double vt_header_number (const VtArrays *header, const char *prefix);

/* A new array of one column; NULL if there is no such column. */
double *vt_rows_dup_column (const VtMatrix *rows, int column);

/* Adds a scan of two columns that exist. */
VtRawScan *vt_raw_file_add_columns (VtRawFile *raw_file, const VtMatrix *rows, gsize x, gsize y,
                                    const VtArrays *header, GError **error);
