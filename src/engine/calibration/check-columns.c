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

static gboolean
has_twin (const VtCalibration *calibration, const VtOutput *output)
{
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *other = &calibration->outputs[t];
    if (other != output && other->quantity == output->quantity && other->basis == output->basis)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_named_like_a_target (const VtCalibration *calibration, const VtDataset *dataset, const VtColumn *column)
{
  for (gsize t = 0; t < calibration->n_outputs; t++)
    if (vt_dataset_column (dataset, calibration->outputs[t].name, NULL) == column)
      return TRUE;
  return FALSE;
}

/* The columns that have the target's quantity under another name, on whatever stated basis. */
static GPtrArray *
list_related (const VtCalibration *calibration, const VtOutput *output, const VtDataset *dataset)
{
  GPtrArray *related = g_ptr_array_new ();
  if (!output->basis || !is_one_analysis (output->quantity) || has_twin (calibration, output))
    return related;
  for (guint i = 0; i < dataset->columns->len; i++) {
    VtColumn *column = dataset->columns->pdata[i];
    if (column->quantity == output->quantity && column->basis &&
        !is_named_like_a_target (calibration, dataset, column))
      g_ptr_array_add (related, column);
  }
  return related;
}

/* Without the name to go by, a unit that only one side states is not taken on trust. */
static gboolean
can_stand_in (const VtOutput *output, const VtColumn *column)
{
  if (!vt_output_accepts_column (output, column, NULL))
    return FALSE;
  if (vt_coal_is_calorific (output->quantity))
    return (output->unit == NULL) == (column->unit == NULL);
  return vt_content_unit_size (output->unit) == vt_content_unit_size (column->unit);
}

const VtColumn *
vt_calibration_find_column (const VtCalibration *calibration, const VtOutput *output,
                            const VtDataset *dataset)
{
  const VtColumn *found = vt_dataset_column (dataset, output->name, NULL);
  if (found)
    return found;
  g_autoptr (GPtrArray) related = list_related (calibration, output, dataset);
  for (guint i = 0; i < related->len; i++) {
    if (!can_stand_in (output, related->pdata[i]))
      continue;
    if (found)
      return NULL;
    found = related->pdata[i];
  }
  return found;
}

/* Why a column that comes near was not taken; NULL if there is no such column. */
static char *
dup_near_miss (const VtCalibration *calibration, const VtOutput *output, const VtDataset *dataset)
{
  if (vt_calibration_find_column (calibration, output, dataset))
    return NULL;
  g_autoptr (GPtrArray) related = list_related (calibration, output, dataset);
  g_autoptr (GError) first_refusal = NULL;
  for (guint i = 0; i < related->len; i++) {
    const VtColumn *column = related->pdata[i];
    if (vt_output_accepts_column (output, column, i == 0 ? &first_refusal : NULL))
      return g_strdup_printf (
          _ ("If “%s” has the lab values of “%s”, in the same unit, give it that heading"), column->name,
          output->name);
  }
  return first_refusal ? g_strdup (first_refusal->message) : NULL;
}

void
vt_checks_fail_for_lack (const VtCalibration *calibration, const VtDataset *dataset, GError **error)
{
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    g_autofree char *cause = dup_near_miss (calibration, &calibration->outputs[t], dataset);
    if (cause) {
      vt_fail (error, VT_ERROR_DATA, "%s", cause);
      return;
    }
  }
  vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_LAB_SHEET),
                _ ("No predicted sample has a lab value. Add a sheet with the samples’ IDs and a column "
                   "named like a target, such as “%s”"),
                calibration->outputs[0].name);
}

static gboolean
fills_gaps_of (const VtColumn *column, const VtColumn *used)
{
  for (gsize i = 0; i < column->n; i++)
    if (column->texts[i] && !used->texts[i])
      return TRUE;
  return FALSE;
}

/* As when the sheets of two mines head one analysis differently. */
static void
warn_of_other_columns (const VtCalibration *calibration, const VtOutput *output, const VtDataset *dataset,
                       VtRun *run)
{
  const VtColumn *used = vt_calibration_find_column (calibration, output, dataset);
  g_autoptr (GPtrArray) related = list_related (calibration, output, dataset);
  for (guint i = 0; i < related->len; i++) {
    const VtColumn *other = related->pdata[i];
    if (fills_gaps_of (other, used))
      vt_run_warn (run, _ ("Only the samples under “%s” were checked, and not those under “%s”"), used->name,
                   other->name);
  }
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
    const VtOutput *output = &calibration->outputs[t];
    if (g_ptr_array_find_with_equal_func (checks, GSIZE_TO_POINTER (t), is_of_output, NULL)) {
      warn_of_other_columns (calibration, output, dataset, run);
      continue;
    }
    g_autofree char *cause = dup_near_miss (calibration, output, dataset);
    vt_run_warn (run, _ ("“%s” was not checked. %s"), output->name,
                 cause ? cause : _ ("No lab values were found under that name"));
  }
}
