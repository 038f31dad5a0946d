#include "engine/examples/simulated/simulated.h"

VtDataset *
vt_simulated_new (gsize samples, gsize scans_each, VtRange span, gsize bands, VtQuantity quantity)
{
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, bands, span.unit, quantity);
  for (gsize j = 0; j < bands; j++)
    axis->x[j] = round (1e4 * (span.low + (span.high - span.low) * (double) j / (double) (bands - 1))) / 1e4;
  g_autoptr (VtMatrix) values = vt_matrix_new (samples * scans_each, bands);
  VtDataset *draft = vt_dataset_new (axis, values);
  draft->simulated = TRUE;
  for (gsize i = 0; i < draft->n_scans; i++)
    draft->scans[i].sample = g_strdup_printf ("sim-%03zu", i / scans_each + 1);
  return draft;
}

VtColumn *
vt_simulated_set_text (VtDataset *draft, gsize scan, const char *name, const char *text)
{
  VtColumn *column = (VtColumn *) vt_dataset_column (draft, name, NULL);
  if (!column) {
    column = vt_column_new (name, draft->n_scans);
    g_ptr_array_add (draft->columns, column);
  }
  vt_column_set_text (column, scan, text);
  return column;
}

void
vt_simulated_set_number (VtDataset *draft, gsize scan, const char *name, const char *unit, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  VtColumn *column =
      vt_simulated_set_text (draft, scan, name, g_ascii_formatd (text, sizeof text, "%.2f", value));
  if (!column->unit)
    column->unit = g_strdup (unit);
  if (unit)
    column->basis = VT_BASIS_AIR_DRIED;
}

VtDataset *
vt_simulate_noise (gsl_rng *rng)
{
  VtDataset *draft = vt_simulated_new (45, 1, (VtRange){ 8, 13, VT_UNIT_UM }, 500, VT_QUANTITY_EMISSIVITY);
  for (gsize i = 0; i < draft->values->rows * draft->values->cols; i++)
    draft->values->data[i] = 0.95 + gsl_ran_gaussian (rng, 0.01);
  for (gsize i = 0; i < draft->n_scans; i++)
    vt_simulated_set_number (draft, i, "random_number", NULL, 15 + gsl_ran_gaussian (rng, 5));
  return draft;
}
