/* One run at a glance: its marks, figures, cautions and recipe, and what can be done with it. */
#pragma once

#include <adwaita.h>

#include "engine/validation/ranking.h"

#define VT_TYPE_RUN_SUMMARY (vt_run_summary_get_type ())
G_DECLARE_FINAL_TYPE (VtRunSummary, vt_run_summary, VT, RUN_SUMMARY, GtkBox)

/* NULL hides it. */
void vt_run_summary_show (VtRunSummary *self, const VtStanding *standing);
