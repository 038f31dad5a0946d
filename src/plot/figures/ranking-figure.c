#include "plot/figures/result-figures.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "engine/validation/ranking.h"

#define MOST_RUNS 24
#define MOST_FOLDS 25 /* beyond which a fold is too small for a figure of its own */

/* The main statistic of one fold of the first repeat; NaN if it holds no sample with this target. */
static double
fold_figure (const VtResult *result, int fold)
{
  double squares = 0, hits = 0, count = 0;
  for (gsize i = 0; i < result->n; i++) {
    double error = result->predicted->data[i] - result->target.values[i];
    if (result->partition->fold[i] != fold || isnan (error))
      continue;
    squares += error * error;
    if (error == 0)
      hits++;
    count++;
  }
  if (count == 0)
    return NAN;
  return result->target.labels ? hits / count : sqrt (squares / count);
}

/* Adds a run's figure in each repeat or fold, fanned out beside `place`. Returns their SD, or NaN. */
static double
add_parts (VtFigure *figure, const VtResult *result, double place)
{
  const VtPartition *partition = result->partition;
  gboolean by_repeat = partition->repeats > 1;
  gsize parts = by_repeat ? partition->repeats : partition->folds, n = 0;
  gboolean folds_are_tiny = !by_repeat && (parts > MOST_FOLDS || parts >= result->n);
  if (parts < 2 || folds_are_tiny)
    return NAN;
  g_autofree double *x = g_new (double, parts), *y = g_new (double, parts);
  for (gsize i = 0; i < parts; i++) {
    x[n] = place + 0.08 + 0.2 * (double) i / (double) (parts - 1);
    y[n] = by_repeat ? vt_result_stats (result, VT_HELD_OUT, i).of[vt_result_main_stat (result)]
                     : fold_figure (result, (int) i + 1);
    if (!isnan (y[n]))
      n++;
  }
  const char *label = by_repeat ? _ ("One repeat") : _ ("One fold");
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_POINTS, label, VT_COLOUR_MUTED, .hollow = !by_repeat, .n = n,
                                     .x = x, .y = y });
  return n > 1 ? gsl_stats_sd (y, 1, n) : NAN;
}

static const char *
keep_name (VtFigure *figure, const VtStanding *standing)
{
  const VtRecipe *recipe = standing->result->recipe;
  g_autofree char *label = vt_result_dup_label (standing->result);
  const char *name = recipe->name ? label : _ (recipe->model->method->label);
  if (standing->rank == 0)
    return vt_figure_printf (figure, _ ("%s (saw test data)"), name);
  return vt_figure_printf (figure, "%u. %s", standing->rank, name);
}

static const char *
keep_details (VtFigure *figure, const VtResult *result)
{
  g_autofree char *label = vt_result_dup_label (result);
  g_autofree char *steps = vt_recipe_dup_steps_label (result->recipe);
  return *steps ? vt_figure_printf (figure, "%s → %s", steps, label) : vt_figure_keep (figure, label);
}

VtFigure *
vt_ranking_figure (const GArray *ranking, const VtResult *like)
{
  VtStat stat = vt_result_main_stat (like);
  VtFigure *figure = vt_figure_new (_ ("Runs compared"), NULL, NULL);
  figure->y.title = stat == VT_STAT_RMSE ? _ ("Held-out RMSE") : _ ("Held-out accuracy");
  figure->simulated = like->simulated;

  const char *names[MOST_RUNS], *details[MOST_RUNS], *splits[MOST_RUNS];
  double mean[MOST_RUNS], low[MOST_RUNS], high[MOST_RUNS], groups[MOST_RUNS];
  gsize n = 0, n_groups = 0;
  for (guint i = 0, last_group = G_MAXUINT; i < ranking->len && n < MOST_RUNS; i++) {
    const VtStanding *standing = vt_ranking_at (ranking, i);
    const VtResult *result = standing->result;
    if (!g_str_equal (result->data_hash, like->data_hash) || vt_result_main_stat (result) != stat)
      continue;
    g_autofree char *split = vt_spec_to_label (result->recipe->split);
    if (standing->group != last_group)
      splits[n_groups++] = vt_figure_keep (figure, split);
    last_group = standing->group;
    groups[n] = (double) n_groups - 1;
    names[n] = keep_name (figure, standing);
    details[n] = keep_details (figure, result);
    mean[n] = result->summary[VT_HELD_OUT].mean.of[stat];
    double sd = add_parts (figure, result, (double) n);
    low[n] = mean[n] - sd;
    high[n] = mean[n] + sd;
    n++;
  }
  figure->x.names = vt_figure_keep_texts (figure, names, (gssize) n);
  VtLayer overall = { VT_LAYER_POINTS, .n = n, .y = mean, .texts = details };
  if (n_groups > 1) {
    figure->key.names = vt_figure_keep_texts (figure, splits, (gssize) n_groups);
    overall.shades = groups;
  }
  gboolean spread = figure->layers->len > 0;
  if (spread) {
    overall.label = _ ("Overall ± SD");
    overall.low = low;
    overall.high = high;
  }
  vt_figure_add (figure, &overall);
  /* The baseline would otherwise squeeze the runs that matter into a strip. */
  VtExtent extent = figure->y_extent;
  figure->y.log = stat == VT_STAT_RMSE && extent.low > 0 && extent.high > 10 * extent.low;
  figure->caption = vt_figure_printf (
      figure,
      spread ? _ ("Target: %s") : _ ("Target: %s. Repeat the split to see how much these figures vary."),
      like->target.name);
  return figure;
}
