#include "engine/calibration/calibration.h"

#include <math.h>

#include "engine/calibration/adapter.h"
#include "engine/calibration/domain.h"
#include "engine/calibration/reported.h"

VtCalibration *
vt_calibration_blank (gsize n_outputs)
{
  VtCalibration *calibration = g_atomic_rc_box_new0 (VtCalibration);
  calibration->version = 1;
  calibration->n_outputs = n_outputs;
  calibration->outputs = g_new (VtOutput, n_outputs);
  for (gsize t = 0; t < n_outputs; t++) {
    VtOutput *output = &calibration->outputs[t];
    *output = (VtOutput){ .low = NAN,
                          .high = NAN,
                          .margin = NAN,
                          .scatter = NAN,
                          .slope = 1,
                          .sharpness = NAN,
                          .bounds = { NAN, NAN },
                          .widest = NAN,
                          .least_support = NAN };
    for (VtStat stat = 0; stat < VT_N_STATS; stat++)
      output->held_out.of[stat] = output->corrected.of[stat] = output->transferred.of[stat] = NAN;
  }
  return calibration;
}

VtCalibration *
vt_calibration_ref (const VtCalibration *calibration)
{
  return calibration ? g_atomic_rc_box_acquire ((VtCalibration *) calibration) : NULL;
}

static void
clear_output (VtOutput *output)
{
  g_free (output->name);
  g_free (output->unit);
  vt_predictor_unref (output->predictor);
  g_clear_pointer (&output->recipe, vt_recipe_unref);
  g_strfreev (output->warnings);
  g_strfreev (output->samples);
  vt_domain_free (output->domain);
  vt_matrix_unref (output->errors);
  vt_matrix_unref (output->spread);
  vt_arrays_unref (output->left_out);
}

static void
clear_calibration (gpointer data)
{
  VtCalibration *calibration = data;
  g_free (calibration->title);
  g_free (calibration->caution);
  g_free (calibration->created);
  g_free (calibration->program_version);
  g_free (calibration->data_hash);
  g_free (calibration->group_column);
  g_free (calibration->name);
  g_free (calibration->revised);
  g_free (calibration->reason);
  vt_arrays_unref (calibration->other_versions);
  vt_axis_unref (calibration->axis);
  g_strfreev (calibration->input_units);
  g_free (calibration->time_column);
  vt_matrix_unref (calibration->times);
  vt_arrays_unref (calibration->import);
  vt_adapter_free (calibration->adapter);
  vt_reported_unref (calibration->reported);
  for (gsize t = 0; t < calibration->n_outputs; t++)
    clear_output (&calibration->outputs[t]);
  g_free (calibration->outputs);
}

void
vt_calibration_unref (VtCalibration *calibration)
{
  if (calibration)
    g_atomic_rc_box_release_full (calibration, clear_calibration);
}

guint
vt_calibration_version (const VtCalibration *calibration)
{
  return calibration->version;
}

guint
vt_calibration_count_versions (const VtCalibration *calibration)
{
  return (guint) vt_arrays_length (calibration->other_versions) + 1;
}

VtCalibration *
vt_calibration_copy (const VtCalibration *calibration, GError **error)
{
  g_autoptr (VtArrays) arrays = vt_calibration_to_arrays (calibration);
  return vt_calibration_from_arrays (arrays, error);
}

void
vt_calibration_keep_settings (VtCalibration *copy, const VtCalibration *from)
{
  vt_reported_unref (copy->reported);
  copy->reported = vt_reported_ref (from->reported);
  for (gsize t = 0; t < MIN (copy->n_outputs, from->n_outputs); t++) {
    VtOutput *output = &copy->outputs[t];
    const VtOutput *said = &from->outputs[t];
    if (!g_str_equal (output->name, said->name))
      continue;
    output->widest = said->widest;
    output->quantity = said->quantity;
    output->basis = said->basis;
    g_free (output->unit);
    output->unit = g_strdup (said->unit);
  }
}

gboolean
vt_calibration_is_made_from (const VtCalibration *calibration, const GPtrArray *results)
{
  if (calibration->n_outputs != results->len || vt_calibration_version (calibration) > 1)
    return FALSE;
  for (guint t = 0; t < results->len; t++) {
    const VtResult *result = results->pdata[t];
    const VtOutput *output = &calibration->outputs[t];
    gboolean same_data = g_strcmp0 (calibration->data_hash, result->data_hash) == 0;
    gboolean same_recipe = output->recipe && vt_recipe_equal (output->recipe, result->recipe);
    if (!same_data || !same_recipe || !g_str_equal (output->name, result->target.name))
      return FALSE;
  }
  return TRUE;
}

const VtAxis *
vt_calibration_input_axis (const VtCalibration *calibration)
{
  return calibration->adapter ? calibration->adapter->axis : calibration->axis;
}

/* Such an import takes an unstated quantity to be the right one, which is safe only with a domain to check
 * it. */
const VtAxis *
vt_calibration_grid (const VtCalibration *calibration)
{
  return calibration->axis->names || !calibration->outputs[0].domain
             ? NULL
             : vt_calibration_input_axis (calibration);
}

double
vt_output_shift (const VtOutput *output, double raw, double shift)
{
  return output->offset + output->slope * (output->predictor->log_target ? raw * exp (shift) : raw + shift);
}

void
vt_output_spread_terms (const VtOutput *output, double raw, double distance, double terms[VT_SPREAD_TERMS])
{
  double height = output->predictor->log_target ? log (raw / output->low) : raw - output->low;
  terms[VT_SPREAD_CONSTANT] = 1;
  terms[VT_SPREAD_HEIGHT] = fmax (height, 0);
  terms[VT_SPREAD_DISTANCE] = fmax (distance, 0);
}

static gboolean
is_as_transferred (const VtOutput *output)
{
  return !isnan (output->transferred.of[VT_STAT_N]) && isnan (output->corrected.of[VT_STAT_N]);
}

/* One whose skill was not tested when it was made is judged by its held-out figures. Any guess among k
 * classes has a mean recall of 1 / k. */
static gboolean
lacks_skill (const VtOutput *output)
{
  if (output->recipe && output->recipe->model->method->flags & VT_BASELINE)
    return TRUE;
  if (output->corrected.of[VT_STAT_R2] <= 0 ||
      (is_as_transferred (output) && output->transferred.of[VT_STAT_R2] <= 0))
    return TRUE;
  if (output->skill != VT_SKILL_UNTESTED)
    return output->skill == VT_SKILL_NONE;
  const double *of = output->held_out.of;
  if (output->predictor->labels)
    return of[VT_STAT_RECALL] <= 1.0 / g_strv_length (output->predictor->labels);
  return of[VT_STAT_R2] <= 0;
}

const char *
vt_output_skill_caution (const VtOutput *output)
{
  if (!lacks_skill (output))
    return NULL;
  if (output->predictor->labels)
    return _ ("The calibration does no better than naming the commonest class");
  return vt_mean_skill_caution ();
}

const char *
vt_mean_skill_caution (void)
{
  return _ ("The calibration does no better than the mean of its training samples");
}

VtCalibration *
vt_calibration_with_widest (const VtCalibration *calibration, const double *widest, GError **error)
{
  for (gsize t = 0; t < calibration->n_outputs; t++) {
    const VtOutput *output = &calibration->outputs[t];
    if (isnan (widest[t]))
      continue;
    if (output->predictor->labels) {
      vt_fail (error, VT_ERROR_USAGE, _ ("“%s” has classes, and so no interval"), output->name);
      return NULL;
    }
    if (widest[t] <= 0 || isinf (widest[t])) {
      vt_fail (error, VT_ERROR_USAGE, _ ("The widest interval of “%s” must be a number above 0"),
               output->name);
      return NULL;
    }
  }
  VtCalibration *copy = vt_calibration_copy (calibration, error);
  for (gsize t = 0; copy && t < copy->n_outputs; t++)
    copy->outputs[t].widest = widest[t];
  return copy;
}

VtCalibration *
vt_calibration_with_meaning (const VtCalibration *calibration, gsize target, VtCoalMeaning meaning,
                             GError **error)
{
  if (calibration->outputs[target].predictor->labels) {
    vt_fail (error, VT_ERROR_USAGE, _ ("“%s” has classes, and so no quantity"),
             calibration->outputs[target].name);
    return NULL;
  }
  VtCalibration *copy = vt_calibration_copy (calibration, error);
  if (!copy)
    return NULL;
  VtOutput *output = &copy->outputs[target];
  meaning = vt_coal_settle (meaning);
  output->quantity = meaning.quantity;
  output->basis = meaning.basis;
  g_free (output->unit);
  output->unit = meaning.unit && *meaning.unit ? g_strdup (meaning.unit) : NULL;
  return copy;
}

gboolean
vt_output_is_corrected (const VtOutput *output)
{
  return output->offset != 0 || output->slope != 1 || !isnan (output->corrected.of[VT_STAT_N]);
}

const VtStats *
vt_output_stated (const VtOutput *output)
{
  if (is_as_transferred (output))
    return &output->transferred;
  return vt_output_is_corrected (output) ? &output->corrected : &output->held_out;
}
