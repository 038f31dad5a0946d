/* Instrument files, read and tidied. */
#pragma once

#include "formats/reader.h"

/* NULL with an error if it cannot be read, and with none if no reader claims it. The readers are given a
 * copy of exactly this size, so that the sanitizers see any overrun. */
VtRawFile *vt_test_read_bytes (const char *path, const void *data, gsize size, const VtReadOptions *options,
                               GError **error);

/* The file must be readable. */
VtRawFile *vt_test_read (const char *path, const VtReadOptions *options);

/* The path of a file in tests/fixtures/instruments, lent until the test case ends. */
const char *vt_test_fixture (const char *name);
