#include "plot/figures/sample-figures.h"

#include "plot/figures/data-figures.h"

/* NULL if there are none. */
static VtDataset *
pick_scans (const VtDataset *dataset, gboolean excluded)
{
  g_autofree guint *scans = g_new (guint, dataset->n_scans + 1);
  gsize count = 0;
  for (guint i = 0; i < dataset->n_scans; i++)
    if ((dataset->scans[i].excluded != NULL) == excluded)
      scans[count++] = i;
  if (count == 0)
    return NULL;
  return count == dataset->n_scans ? vt_dataset_ref (dataset)
                                   : vt_dataset_seal (vt_dataset_draft_of_scans (dataset, scans, count));
}

VtFigure *
vt_scans_figure (const VtDataset *dataset, const VtColumn *column, gboolean with_excluded, VtUnit shown)
{
  /* Inputs are scaled to the range of what is drawn, so they cannot be drawn in two parts. */
  gboolean at_once = with_excluded && vt_dataset_column_in_role (dataset, VT_ROLE_INPUT);
  g_autoptr (VtDataset) included = at_once ? vt_dataset_ref (dataset) : pick_scans (dataset, FALSE);
  g_autoptr (VtDataset) excluded = with_excluded && !at_once ? pick_scans (dataset, TRUE) : NULL;
  g_autoptr (VtSpectra) spectra = included ? vt_spectra_from_scans (included) : NULL;
  if (!spectra && !excluded)
    return NULL;
  const VtAxis *axis = spectra ? spectra->axis : dataset->axis;
  if (axis->n == 0)
    return NULL;
  VtFigure *figure =
      spectra ? vt_spectra_figure (NULL, spectra, shown) : vt_figure_new_on_axis (NULL, dataset->axis, shown);
  figure->simulated = dataset->simulated;
  if (spectra && column)
    vt_figure_colour_by (figure, included, vt_dataset_column (included, column->name, NULL));
  if (excluded) {
    g_autoptr (VtSpectra) others = vt_spectra_from_scans (excluded);
    vt_figure_add_spectra (figure, others, shown, _ ("Excluded"), VT_COLOUR_ALERT);
  }
  return figure;
}
