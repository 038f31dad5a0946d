#include "plot/figures/sample-figures.h"

#include <math.h>

#include "numeric/pca.h"
#include "plot/figures/data-figures.h"

/* So many samples, evenly spaced, give components good enough to look at. */
#define SAMPLES_FOR_COMPONENTS 400

enum {
  TRAINING,
  HELD_OUT,
  LEFT_OUT,
  N_SETS
};
static const char *const set_names[] = { N_ ("Training"), N_ ("Held out"), N_ ("Left out") };
static const int set_colours[] = { VT_COLOUR_MUTED, 0, 1 }; /* as in the figures of results */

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
  if (spectra ? spectra->axis->n == 0 : !excluded || dataset->axis->n == 0)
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

/* Centres each column, puts 0 for what is missing, and gives each its mean and the factor it was scaled by.
 */
static void
standardise (VtMatrix *x, gboolean scale, double *means, double *factors)
{
  for (gsize j = 0; j < x->cols; j++) {
    double sum = 0, count = 0, squares = 0, *column = x->data + j;
    for (gsize i = 0; i < x->rows; i++) {
      sum += isfinite (column[i * x->cols]) ? column[i * x->cols] : 0;
      count += isfinite (column[i * x->cols]) != 0;
    }
    means[j] = sum / fmax (count, 1);
    for (gsize i = 0; i < x->rows; i++) {
      column[i * x->cols] = isfinite (column[i * x->cols]) ? column[i * x->cols] - means[j] : 0;
      squares += column[i * x->cols] * column[i * x->cols];
    }
    factors[j] = scale && squares > 0 ? sqrt (count / squares) : 1;
    for (gsize i = 0; scale && i < x->rows; i++)
      column[i * x->cols] *= factors[j];
  }
}

static gboolean
project (VtSplitPreview *preview, VtRun *run, GError **error)
{
  VtMatrix all = vt_spectra_flat (preview->cohort->spectra);
  gsize count = MIN (all.rows, SAMPLES_FOR_COMPONENTS);
  g_autofree guint *rows = g_new (guint, count);
  for (gsize i = 0; i < count; i++)
    rows[i] = i * all.rows / count;
  g_autoptr (VtMatrix) some = vt_matrix_pick_rows (&all, rows, count);
  g_autofree double *means = g_new0 (double, all.cols);
  g_autofree double *factors = g_new0 (double, all.cols);
  standardise (some, preview->cohort->spectra->axis->names != NULL, means, factors);
  g_autoptr (VtPca) pca = vt_pca_fit (some, 2, run, error);
  if (!pca)
    return FALSE;
  preview->scores = vt_matrix_new (2, all.rows);
  for (gsize k = 0; k < pca->k; k++) {
    preview->explained[k] = pca->variances->data[k] / pca->total_variance;
    const double *loading = vt_matrix_row (pca->loadings, k);
    for (gsize i = 0; i < all.rows; i++) {
      double score = 0, *row = vt_matrix_row (&all, i);
      for (gsize j = 0; j < all.cols; j++)
        score += isfinite (row[j]) ? (row[j] - means[j]) * factors[j] * loading[j] : 0;
      vt_matrix_row (preview->scores, k)[i] = score;
    }
  }
  return TRUE;
}

VtSplitPreview *
vt_split_preview_new (const VtDataset *dataset, const VtRecipe *recipe, VtRun *run, GError **error)
{
  g_autoptr (VtSplitPreview) preview = g_new0 (VtSplitPreview, 1);
  preview->cohort = vt_cohort_new (dataset, (const char *const *) recipe->targets, recipe->task, run, error);
  if (preview->cohort)
    preview->partition = vt_cohort_divide (preview->cohort, recipe->split, recipe->seed, run, error);
  if (!preview->partition || !project (preview, run, error))
    return NULL;
  preview->warnings = vt_run_dup_warnings (run);
  return g_steal_pointer (&preview);
}

void
vt_split_preview_free (VtSplitPreview *preview)
{
  if (!preview)
    return;
  g_clear_pointer (&preview->cohort, vt_cohort_unref);
  g_clear_pointer (&preview->partition, vt_partition_unref);
  g_clear_pointer (&preview->scores, vt_matrix_unref);
  g_strfreev (preview->warnings);
  g_free (preview);
}

static int
fold_of (const VtSplitPreview *preview, gsize round, gsize sample)
{
  return vt_partition_repeat (preview->partition, round / preview->partition->folds)[sample];
}

static int
set_of (const VtSplitPreview *preview, gsize round, gsize sample)
{
  int fold = fold_of (preview, round, sample);
  return fold == VT_LEFT_OUT                                     ? LEFT_OUT
         : fold == (int) (round % preview->partition->folds) + 1 ? HELD_OUT
                                                                 : TRAINING;
}

/* Copies the values of one set's samples, and counts them. */
static gsize
gather (const VtSplitPreview *preview, gsize round, int set, const double *values, double *picked)
{
  gsize count = 0;
  for (gsize i = 0; i < preview->cohort->n; i++)
    if (set_of (preview, round, i) == set)
      picked[count++] = values[i];
  return count;
}

static const char *
set_label (VtFigure *figure, int set, gsize count)
{
  return vt_figure_printf (figure, "%s (%zu)", _ (set_names[set]), count);
}

static VtFigure *
figure_new (const VtSplitPreview *preview, gsize round)
{
  const VtPartition *partition = preview->partition;
  gsize repeat = round / partition->folds + 1, fold = round % partition->folds + 1;
  VtFigure *figure = vt_figure_new (NULL, NULL, NULL);
  figure->simulated = preview->cohort->dataset->simulated;
  if (partition->repeats > 1 && partition->folds > 1)
    figure->title =
        vt_figure_printf (figure, _ ("Repeat %zu, fold %zu of %zu"), repeat, fold, partition->folds);
  else if (partition->repeats > 1)
    figure->title = vt_figure_printf (figure, _ ("Repeat %zu of %zu"), repeat, partition->repeats);
  else if (partition->folds > 1)
    figure->title = vt_figure_printf (figure, _ ("Fold %zu of %zu"), fold, partition->folds);
  return figure;
}

VtFigure *
vt_split_scores_figure (const VtSplitPreview *preview, gsize round)
{
  gsize n = preview->cohort->n;
  VtFigure *figure = figure_new (preview, round);
  figure->x.title = vt_figure_printf (figure, _ ("PC %d (%.1f %%)"), 1, 100 * preview->explained[0]);
  figure->y.title = vt_figure_printf (figure, _ ("PC %d (%.1f %%)"), 2, 100 * preview->explained[1]);
  g_autofree double *x = g_new (double, 2 * n);
  g_autofree const char **ids = g_new (const char *, n);
  for (int set = 0; set < N_SETS; set++) {
    gsize count = 0;
    for (gsize i = 0; i < n; i++)
      if (set_of (preview, round, i) == set)
        ids[count++] = preview->cohort->spectra->names->pdata[i];
    gather (preview, round, set, vt_matrix_row (preview->scores, 0), x);
    gather (preview, round, set, vt_matrix_row (preview->scores, 1), x + n);
    if (count > 0)
      vt_figure_add (figure,
                     &(VtLayer){ VT_LAYER_POINTS, set_label (figure, set, count), set_colours[set],
                                 .hollow = set == TRAINING, .n = count, .x = x, .y = x + n, .samples = ids });
  }
  return figure;
}

static void
add_class_bars (VtFigure *figure, int set, const double *values, gsize count, gsize n_classes)
{
  g_autofree double *heights = g_new0 (double, n_classes);
  for (gsize i = 0; i < count; i++)
    if (!isnan (values[i]))
      heights[(gsize) values[i]]++;
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_BARS, set_label (figure, set, count), set_colours[set],
                                     .n = n_classes, .y = heights });
}

VtFigure *
vt_split_target_figure (const VtSplitPreview *preview, gsize round)
{
  if (preview->cohort->n_targets == 0)
    return NULL;
  const VtTarget *target = preview->cohort->targets;
  VtFigure *figure = figure_new (preview, round);
  figure->x.title = target->unit && !target->labels
                        ? vt_figure_printf (figure, "%s (%s)", target->name, target->unit)
                        : vt_figure_keep (figure, target->name);
  figure->y = (VtScale){ _ ("Samples"), .whole = TRUE };
  if (target->labels)
    figure->x.names = vt_figure_keep_texts (figure, (const char *const *) target->labels, -1);
  double low = INFINITY, high = -INFINITY;
  for (gsize i = 0; i < preview->cohort->n; i++) {
    low = fmin (low, target->values[i]);
    high = fmax (high, target->values[i]);
  }
  g_autofree double *values = g_new (double, preview->cohort->n);
  for (int set = TRAINING; set <= HELD_OUT; set++) {
    gsize count = gather (preview, round, set, target->values, values);
    if (target->labels)
      add_class_bars (figure, set, values, count, g_strv_length (target->labels));
    else
      vt_figure_add_histogram (figure, set_label (figure, set, count), set_colours[set], values, count, low,
                               high);
  }
  return figure;
}

VtTable *
vt_split_table (const VtSplitPreview *preview, gsize round)
{
  const VtCohort *cohort = preview->cohort;
  gboolean folded = preview->partition->folds > 1;
  VtTable *table = vt_table_new (_ ("Sample"), _ ("Set"), folded ? _ ("Fold") : NULL, NULL);
  for (gsize t = 0; t < cohort->n_targets; t++)
    vt_table_add_header (table, cohort->targets[t].name);
  vt_table_add_header (table, _ ("PC 1"));
  vt_table_add_header (table, _ ("PC 2"));
  for (gsize i = 0; i < cohort->n; i++) {
    vt_table_add_text (table, cohort->spectra->names->pdata[i]);
    vt_table_add_text (table, _ (set_names[set_of (preview, round, i)]));
    if (folded)
      vt_table_add_number (table,
                           fold_of (preview, round, i) > 0 ? (double) fold_of (preview, round, i) : NAN);
    for (const VtTarget *target = cohort->targets; target < cohort->targets + cohort->n_targets; target++) {
      if (target->labels && !isnan (target->values[i]))
        vt_table_add_text (table, target->labels[(gsize) target->values[i]]);
      else
        vt_table_add_number (table, target->values[i]);
    }
    for (gsize k = 0; k < 2; k++)
      vt_table_add_number (table, vt_matrix_row (preview->scores, k)[i]);
  }
  return table;
}
