/* The number tables of JCAMP-DX, plain or compressed. */
#pragma once

#include "formats/instruments/text.h"

/* Appends the numbers of the lines up to the next "##", which is left unread, to an array of doubles. In a
 * table of `pairs` all are kept; otherwise the x that starts each line is dropped. Values are unscaled,
 * and `point` is their decimal sign. */
gboolean vt_jcamp_read_table (VtRawFile *raw_file, VtLines *lines, gboolean pairs, char point, GArray *values,
                              GError **error);

VtSpan vt_jcamp_drop_comment (VtSpan line);
