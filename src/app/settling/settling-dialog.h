/* "win.settling-rate": the initial settling velocity from a table of mud-line readings. */
#pragma once

#include "app/widgets/dialog.h"

#define VT_TYPE_SETTLING_DIALOG (vt_settling_dialog_get_type ())
G_DECLARE_FINAL_TYPE (VtSettlingDialog, vt_settling_dialog, VT, SETTLING_DIALOG, VtDialog)

/* Reads the table in the background. If it fails, the last one stays on show. */
void vt_settling_dialog_load (VtSettlingDialog *self, const char *path);
