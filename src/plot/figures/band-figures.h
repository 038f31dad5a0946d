/* Figures of an overview: band-pair maps, single bands and absorptions. `shown` is as in data-figures.h. */
#pragma once

#include "engine/explore/overview.h"
#include "methods/models/absorption.h"
#include "methods/models/band-pair.h"
#include "plot/figures/data-figures.h"

/* Maps of more bands than this are shown reduced by maximum. */
#define VT_MAP_SIDE 2200

/* The heatmap, with band b along x and band a along y, and its best pair marked. */
VtFigure *vt_pair_map_figure (const VtOverview *overview, const VtPairMap *map, VtUnit shown);

/* A copy of that figure with the chance line, unless it is NaN, and a ring on `picked`, unless it is NULL. */
VtFigure *vt_pair_map_annotate (const VtFigure *figure, const VtOverview *overview, VtUnit shown,
                                double chance, const VtBandPair *picked);

/* The band at a position on the axis of any of these figures, and the best pair of the cell at a point. */
gsize vt_overview_band_at (const VtOverview *overview, VtUnit shown, double position);
VtBandPair vt_pair_map_pick (const VtOverview *overview, const VtPairMap *map, VtUnit shown, double x,
                             double y);

/* The spectra, coloured by the target. */
VtFigure *vt_overview_figure (const VtOverview *overview, VtUnit shown);

/* A copy of a figure on the overview's axis, with a named rule at each of `count` bands. */
VtFigure *vt_overview_mark_bands (const VtFigure *figure, const VtOverview *overview, VtUnit shown,
                                  const guint *bands, const char *const *names, gsize count);

/* The target against a value per sample, with the line and its equation. `feature` is a short name. */
VtFigure *vt_feature_figure (const VtOverview *overview, const double *values, const char *feature,
                             const char *x_title);
VtFigure *vt_pair_fit_figure (const VtOverview *overview, VtIndex index, const VtBandPair *pair,
                              VtUnit shown);
VtFigure *vt_band_fit_figure (const VtOverview *overview, guint band, VtUnit shown);

/* `r` is from vt_overview_band_correlations(). */
VtFigure *vt_correlation_figure (const VtOverview *overview, const VtMatrix *r, VtUnit shown);
VtTable *vt_correlation_table (const VtOverview *overview, const VtMatrix *r, VtUnit shown);

/* One sample's absorption, or the mean spectrum's if `sample` is NULL or not among them. */
VtFigure *vt_absorption_figure (const VtOverview *overview, const VtAbsorption *absorption,
                                const char *sample, VtUnit shown);
