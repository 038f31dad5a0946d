/* Shared by the files that implement band-figures.h. */
#pragma once

#include "plot/figures/band-figures.h"

static inline double
vt_overview_shown_position (const VtOverview *overview, VtUnit shown, double position)
{
  return vt_unit_convert (position, overview->spectra->axis->unit, shown);
}

static inline VtFigure *
vt_overview_new_figure (const VtOverview *overview, VtUnit shown)
{
  VtFigure *figure = vt_figure_new_on_axis (NULL, overview->spectra->axis, shown);
  figure->simulated = overview->dataset->simulated;
  return figure;
}

/* r has a sign. Against several classes its place is taken by the correlation ratio η, which has none. */
static inline gboolean
vt_overview_has_sign (const VtOverview *overview)
{
  return overview->basis->rows == 1;
}
