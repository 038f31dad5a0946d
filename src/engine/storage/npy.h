/* The header of a NumPy .npy file, version 1.0, for a row-major matrix of little-endian doubles. */
#pragma once

#include "base/matrix.h"

/* The magic string, the version and the length of the text that follows. */
#define VT_NPY_PREFIX_SIZE 10

GString *vt_npy_header (const VtMatrix *matrix);

/* How many bytes of text follow the prefix; 0 if it is not that of such a file. */
gsize vt_npy_text_length (const guint8 prefix[VT_NPY_PREFIX_SIZE]);

/* FALSE if the text describes another kind of array, or a side beyond the limits. */
gboolean vt_npy_parse_shape (const char *text, gsize *rows, gsize *cols);
