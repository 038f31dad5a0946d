/* The options of every command that reads spectra, and the reading itself. */
#pragma once

#include "formats/import/import.h"

void vt_cli_add_input_options (GOptionContext *context);

/* `defaults` are stored import settings, which the given options override; it may be NULL. The dataset's
 * warnings and errors become warnings of the run. */
VtDataset *vt_cli_load (const char *const *paths, const VtArrays *defaults, VtRun *run, GError **error);

/* The same onto a calibration's axis, which may be NULL: see VtImportOptions. */
VtDataset *vt_cli_load_onto (const char *const *paths, const VtArrays *defaults, const VtAxis *onto,
                             VtRun *run, GError **error);
