/* What lies behind the emissivity of D&P sets. */
#pragma once

#include "base/table.h"
#include "formats/dp/dp-sets.h"
#include "plot/figure.h"

/* Of a set that has curves. */
VtFigure *vt_dp_radiance_figure (const VtDpSet *set);
VtFigure *vt_dp_emissivity_figure (const VtDpSet *set);

/* A row per VtDpSet. From VT_DP_FIRST_SETTING on, the columns show VT_DP_SETTING_NAMES. */
VtTable *vt_dp_sets_table (const GPtrArray *sets);
#define VT_DP_FIRST_SETTING 2
