/* Ready-made figures of spectra and of a model's diagnostics. */
#pragma once

#include "base/table.h"
#include "data/spectra.h"
#include "plot/figure.h"

/* An empty figure whose x axis is `axis` in the unit `shown`, or in its own if that is unknown or does
 * not convert. Wavenumbers run from high to low; named inputs become categories. */
VtFigure *vt_figure_new_on_axis (const char *title, const VtAxis *axis, VtUnit shown);

/* The unit that such a figure uses, and where it puts each band. The caller frees the positions. */
VtUnit vt_axis_shown_unit (const VtAxis *axis, VtUnit shown);
double *vt_axis_dup_shown_positions (const VtAxis *axis, VtUnit shown);

/* Adds every spectrum, with its sample's ID, as one layer. */
void vt_figure_add_spectra (VtFigure *figure, const VtSpectra *spectra, VtUnit shown, const char *label,
                            int colour);

/* Adds a value per band: a line that breaks at the axis's gaps, or bars for named inputs. */
void vt_figure_add_curve (VtFigure *figure, const VtAxis *axis, VtUnit shown, const double *values,
                          const char *label, int colour);

/* A figure of the spectra alone. Named inputs, whose units differ, are each scaled to 0..1. */
VtFigure *vt_spectra_figure (const char *title, const VtSpectra *spectra, VtUnit shown);

/* One diagnostic of methods/diagnostic.h. Each gives NULL if it is damaged or of the other kind. */
VtFigure *vt_diagnostic_to_figure (const VtArrays *diagnostic, VtUnit shown);
VtTable *vt_diagnostic_to_table (const VtArrays *diagnostic);

/* The numbers behind a figure's lines, points, bars, spectra and maps: a row per point. NULL if there
 * are more than `most`. */
VtTable *vt_figure_to_table (const VtFigure *figure, gsize most);
