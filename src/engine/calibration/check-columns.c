/* Which of a sheet's columns has the lab values of a target, and why a target has none. */
#include "data/coal.h"
#include "engine/calibration/check.h"

gboolean
vt_output_accepts_column (const VtOutput *output, const VtColumn *column, GError **error)
{
  if (output->basis && column->basis && output->basis != column->basis)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The lab values of “%s” are on the basis %s, but the calibration’s are on %s"),
                    output->name, vt_basis_id (column->basis), vt_basis_id (output->basis));
  if (output->unit && column->unit && g_ascii_strcasecmp (output->unit, column->unit) != 0)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("The lab values of “%s” are in %s, but the calibration’s are in %s"), output->name,
                    column->unit, output->unit);
  return TRUE;
}

/* Two columns of "other content" may well be different elements. */
static gboolean
is_one_analysis (VtCoalQuantity quantity)
{
  return quantity == VT_COAL_MOISTURE || quantity == VT_COAL_TOTAL_MOISTURE ||
         (quantity != VT_COAL_CALORIFIC && vt_coal_quantity_symbol (quantity) != NULL);
}

/* The only column of the target's quantity that is on its basis, or else that is on another. May be NULL. */
static const VtColumn *
find_by_meaning (const VtOutput *output, const VtDataset *dataset, gboolean on_its_basis)
{
  if (!output->basis || !is_one_analysis (output->quantity))
    return NULL;
  const VtColumn *found = NULL;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const VtColumn *column = dataset->columns->pdata[i];
    if (column->quantity != output->quantity || !column->basis ||
        (column->basis == output->basis) != on_its_basis)
      continue;
    if (found)
      return NULL;
    found = column;
  }
  return found;
}

const VtColumn *
vt_output_find_column (const VtOutput *output, const VtDataset *dataset)
{
  const VtColumn *named = vt_dataset_column (dataset, output->name, NULL);
  return named ? named : find_by_meaning (output, dataset, TRUE);
}

/* Sets the error and returns TRUE if all that the target lacks is a column on its own basis. */
static gboolean
has_other_basis (const VtOutput *output, const VtDataset *dataset, GError **error)
{
  const VtColumn *column =
      vt_output_find_column (output, dataset) ? NULL : find_by_meaning (output, dataset, FALSE);
  return column && !vt_output_accepts_column (output, column, error);
}

void
vt_checks_fail_for_lack (const VtCalibration *calibration, const VtDataset *dataset, GError **error)
{
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (has_other_basis (&calibration->outputs[t], dataset, error))
      return;
  vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_LAB_SHEET),
                _ ("No predicted sample has a lab value. Add a sheet with the samples’ IDs and a column "
                   "named like a target, such as “%s”"),
                calibration->outputs[0].name);
}

static gboolean
is_of_output (gconstpointer check, gconstpointer index)
{
  return ((const VtCheck *) check)->output == GPOINTER_TO_SIZE (index);
}

void
vt_checks_warn_of_omissions (GPtrArray *checks, const VtCalibration *calibration, const VtDataset *dataset,
                             VtRun *run)
{
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    if (g_ptr_array_find_with_equal_func (checks, GSIZE_TO_POINTER (t), is_of_output, NULL))
      continue;
    const VtOutput *output = &calibration->outputs[t];
    g_autoptr (GError) cause = NULL;
    vt_run_warn (run, _ ("“%s” was not checked. %s"), output->name,
                 has_other_basis (output, dataset, &cause) ? cause->message
                                                           : _ ("No lab values were found under that name"));
  }
}
