#include "cli/outputs.h"

#include <string.h>

#include "cli/recipe-options.h"
#include "cli/scores.h"
#include "cli/staging.h"
#include "engine/calibration/calibration.h"
#include "engine/validation/comparison.h"
#include "engine/validation/validate.h"
#include "plot/figures/result-figures.h"
#include "plot/render/export.h"
#include "plot/report/report.h"

static char *model_path, *predictions_path, *plot_path, *report_path;
static gboolean as_json;

void
vt_cli_add_output_options (GOptionContext *context)
{
  static const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &model_path, N_ ("Save the calibration"), N_ ("MODEL") },
    { "predictions", 0, 0, G_OPTION_ARG_FILENAME, &predictions_path, N_ ("Write every sample’s prediction"),
      "CSV" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &plot_path,
      N_ ("Draw predicted against reference, or the confusion matrix, as PNG, SVG or PDF"), N_ ("FILE") },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &report_path, N_ ("Write a report"), "PDF" },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static gboolean
check_outputs (const char *const *inputs, GError **error)
{
  const char *paths[] = { model_path, predictions_path, plot_path, report_path };
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    if (!vt_cli_check_output (paths[i], inputs, error))
      return FALSE;
  if (g_strcmp0 (model_path, "-") == 0 || g_strcmp0 (report_path, "-") == 0)
    return vt_fail (error, VT_ERROR_USAGE, _ ("A calibration or a report needs a file of its own"));
  if (as_json && g_strcmp0 (predictions_path, "-") == 0)
    return vt_fail (error, VT_ERROR_USAGE, _ ("With --json, the predictions need a file of their own"));
  return !plot_path || vt_figure_check_path (plot_path, error);
}

/* The first target's plot takes the name as given, and each other one adds its target: fit.png, fit-ash.png.
 */
static gboolean
write_plots (const GPtrArray *results, const char *const *inputs, GError **error)
{
  for (guint r = 0; plot_path && r < results->len; r++) {
    const VtResult *result = results->pdata[r];
    const char *ending = strrchr (plot_path, '.');
    g_autofree char *target = g_strdelimit (g_strdup (result->target.name), "/\\", '_');
    g_autofree char *path =
        g_strdup_printf ("%.*s-%s%s", (int) (ending - plot_path), plot_path, target, ending);
    g_autoptr (VtFigure) figure = vt_result_main_figure (result);
    if ((r > 0 && !vt_cli_check_output (path, inputs, error)) ||
        !vt_figure_export (figure, vt_cli_stage (r == 0 ? plot_path : path), error))
      return FALSE;
  }
  return TRUE;
}

/* All that is slow, and so can be interrupted, comes before the first file is written. */
static gboolean
write_files (const VtDataset *dataset, const GPtrArray *results, const char *const *inputs, VtRun *run,
             GError **error)
{
  g_autoptr (VtRun) calibrating = vt_run_child (run, 0, report_path ? 0.5 : 1);
  g_autoptr (VtRun) reporting = vt_run_child (run, 0, model_path ? 0.5 : 1);
  g_autoptr (VtCalibration) calibration =
      model_path ? vt_calibration_new (dataset, results, calibrating, error) : NULL;
  g_autoptr (VtTable) predictions = predictions_path ? vt_results_predictions (results) : NULL;
  /* A closed pipe ends the program, so standard output waits until no file is staged. */
  gboolean printed = g_strcmp0 (predictions_path, "-") == 0;
  gboolean written =
      (!model_path || calibration) && vt_run_check (run, error) &&
      (!report_path || vt_report_write (dataset, results, vt_cli_stage (report_path), reporting, error)) &&
      (!calibration || vt_calibration_save (calibration, vt_cli_stage (model_path), error)) &&
      (!predictions || printed || vt_cli_write_table (vt_cli_stage (predictions_path), predictions, error)) &&
      write_plots (results, inputs, error) && vt_run_check (run, error);
  return vt_cli_settle (written, error) && (!printed || vt_cli_write_table (NULL, predictions, error));
}

gboolean
vt_cli_train (const VtArrays *comparison, const char *const *inputs, VtRun *run, GError **error)
{
  g_autoptr (GPtrArray) recipes =
      check_outputs (inputs, error) ? vt_comparison_recipes (comparison, TRUE, error) : NULL;
  g_autoptr (VtDataset) dataset = recipes ? vt_cli_load_for (comparison, inputs, run, error) : NULL;
  if (!dataset)
    return FALSE;
  double share = model_path || report_path ? 0.5 : 1;
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  for (guint i = 0; i < recipes->len; i++) {
    g_autoptr (VtRun) part = vt_run_child (run, i, share / recipes->len);
    GPtrArray *more = vt_validate (dataset, recipes->pdata[i], part, error);
    if (!more)
      return FALSE;
    g_ptr_array_extend_and_steal (results, more);
  }
  vt_cli_warn_of_results (results, run);

  VtRun *writing = vt_run_child (run, 0, 1 - share);
  gboolean written = write_files (dataset, results, inputs, writing, error);
  vt_run_free (writing);
  if (written && !as_json && g_strcmp0 (predictions_path, "-") != 0)
    vt_cli_print_results (results);
  if (!written || !as_json)
    return written;
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  vt_cli_build_results (builder, results);
  return vt_cli_print_json (builder, run, error);
}
