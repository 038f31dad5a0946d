/* Reviewing D&P sets: their pairing, temperatures and radiances. */
#pragma once

#include "app/widgets/dialog.h"

#define VT_TYPE_DP_DIALOG (vt_dp_dialog_get_type ())
G_DECLARE_FINAL_TYPE (VtDpDialog, vt_dp_dialog, VT, DP_DIALOG, VtDialog)

/* Adds "win.pair-sets", which is enabled while the dataset has such sets. */
void vt_dp_actions_install (VtWindow *window);
