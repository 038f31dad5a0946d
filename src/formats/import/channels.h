/* Spectra whose channels were exported as a file each. */
#pragma once

#include "formats/reader.h"

/* Takes all the tidied files of an import, among which NULLs and other formats are left alone. The first
 * file of such a spectrum gains its other channels, whose files are left with no scans. */
void vt_merge_channel_files (GPtrArray *raw_files);
