#include "app/bands/bands-work.h"

#include <math.h>

static gboolean
map_pairs (VtBandsWork *work, VtRun *run, GError **error)
{
  const VtOverview *overview = work->overview;
  work->map = vt_pair_map_search (overview->spectra, overview->basis, work->index, VT_MAP_SIDE, run, error);
  if (!work->map)
    return FALSE;
  work->best = work->map->best[0];
  work->main = vt_pair_map_figure (overview, work->map, work->shown);
  work->table = vt_pair_map_table (work->map, overview->spectra->axis, work->shown);
  return TRUE;
}

static void
correlate_bands (VtBandsWork *work)
{
  g_autoptr (VtMatrix) r = vt_overview_band_correlations (work->overview);
  for (guint j = 0; j < r->cols; j++)
    if (fabs (r->data[j]) > work->best.r)
      work->best = (VtBandPair){ j, j, fabs (r->data[j]) };
  work->main = vt_correlation_figure (work->overview, r, work->shown);
  work->table = vt_correlation_table (work->overview, r, work->shown);
}

static gboolean
measure_absorption (VtBandsWork *work, VtRun *run, GError **error)
{
  const VtSpectra *spectra = work->overview->spectra;
  work->absorption = vt_absorption_measure (work->absorption_spec, spectra, run, error);
  if (!work->absorption)
    return FALSE;
  work->table = vt_absorption_table (work->absorption, spectra);
  return TRUE;
}

gboolean
vt_bands_work (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  VtBandsWork *work = data;
  if (!work->overview) {
    work->overview = vt_overview_new (work->dataset, work->recipe, run, error);
    if (!work->overview)
      return FALSE;
    work->warnings = vt_run_dup_warnings (run);
  }
  work->spectra = vt_overview_figure (work->overview, work->shown);
  if (work->view == VT_BANDS_PAIRS)
    return map_pairs (work, run, error);
  if (work->view == VT_BANDS_ABSORPTION)
    return measure_absorption (work, run, error);
  correlate_bands (work);
  return TRUE;
}

gboolean
vt_bands_find_chance (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  VtBandsWork *work = data;
  vt_run_set_seed (run, work->recipe->seed);
  return vt_pair_chance (work->overview->spectra->x, work->overview->basis, work->overview->groups,
                         work->index, VT_CHANCE_PERMUTATIONS, &work->chance, run, error);
}

static void
clear_work (gpointer data)
{
  VtBandsWork *work = data;
  vt_dataset_unref (work->dataset);
  vt_recipe_unref (work->recipe);
  vt_spec_unref (work->absorption_spec);
  vt_overview_unref (work->overview);
  g_strfreev (work->warnings);
  vt_figure_unref (work->spectra);
  vt_figure_unref (work->main);
  vt_table_unref (work->table);
  vt_pair_map_free (work->map);
  vt_absorption_free (work->absorption);
}

void
vt_bands_work_unref (gpointer work)
{
  g_rc_box_release_full (work, clear_work);
}
