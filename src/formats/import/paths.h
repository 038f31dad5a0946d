/* The files that an import is to read. */
#pragma once

#include "base/run.h"

/* The given files, and those in the given folders and below them in natural order ("2" before "10"), each
 * once. Hidden files and the litter of file managers and spreadsheets are skipped. A folder that cannot be
 * listed stays in the list, so that reading it reports the cause. */
GPtrArray *vt_paths_expand (const char *const *paths, VtRun *run, GError **error);

/* The bytes of a file within the limit. `mapped` tells whether they are mapped. The error does not name it.
 */
GBytes *vt_path_load (const char *path, gboolean *mapped, GError **error);

/* The name without folder and extension, as composed UTF-8. */
char *vt_path_dup_stem (const char *path);
char *vt_path_dup_text (const char *path); /* the whole of it, likewise */
