/* Several output files that appear together or not at all. */
#pragma once

#include "base/base.h"

/* Where to write for now what is meant for `path`; lent. That is `path` itself for "-", a device or a pipe.
 */
const char *vt_cli_stage (const char *path);

/* Puts the staged files in their places if all were `written`, and else removes them. */
gboolean vt_cli_finish_staging (gboolean written, GError **error);
