/* Hotelling's T² and the residual Q in a PCA of the preprocessed training samples, a series end to end.
 * Named inputs, whose units differ, are standardised first. A PCA fits its own samples better than new
 * ones, so the limits come from samples that were held out of it. */
#include "engine/calibration/domain.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "engine/validation/validate.h"
#include "numeric/folds.h"
#include "numeric/linalg.h"

#define MAX_COMPONENTS 20
#define SAMPLES_PER_COMPONENT 4
#define EXPLAINED_SHARE 0.999999
#define FOLDS 5
#define LEAST_Q_SHARE 1e-12 /* of the variance: with a component per input, Q is rounding alone */

void
vt_domain_free (VtDomain *domain)
{
  if (!domain)
    return;
  vt_matrix_unref (domain->envelope);
  g_clear_pointer (&domain->steps, g_ptr_array_unref);
  vt_arrays_unref (domain->step_states);
  vt_matrix_unref (domain->weights);
  vt_pca_free (domain->pca);
  g_free (domain);
}

/* Under 199 values the 99 % order statistic is the largest one, which a single odd sample would set. There
 * the tail is continued as a lognormal's, from the median through the 90th percentile. */
double
vt_upper_limit (double *values, gsize count)
{
  gsl_sort (values, 1, count);
  gsize rank = (99 * (count + 1) + 99) / 100;
  if (rank < count)
    return values[rank - 1];
  double median = gsl_stats_median_from_sorted_data (values, 1, count), largest = values[count - 1];
  double ninth = gsl_stats_quantile_from_sorted_data (values, 1, count, 0.9);
  double reach = gsl_cdf_ugaussian_Pinv (0.99) / gsl_cdf_ugaussian_Pinv (0.9);
  return median > 0 ? fmin (median * pow (ninth / median, reach), 3 * largest) : largest;
}

static VtMatrix *
find_envelope (const VtMatrix *x)
{
  VtMatrix *envelope = vt_matrix_new (VT_ENVELOPE_ROWS, x->cols);
  double *low = vt_matrix_row (envelope, VT_ENVELOPE_LOW), *high = vt_matrix_row (envelope, VT_ENVELOPE_HIGH);
  double *mean = vt_matrix_row (envelope, VT_ENVELOPE_MEAN);
  for (gsize i = 0; i < x->rows; i++) {
    for (gsize j = 0; j < x->cols; j++) {
      double value = vt_matrix_row (x, i)[j];
      low[j] = i == 0 || value < low[j] ? value : low[j];
      high[j] = i == 0 || value > high[j] ? value : high[j];
      mean[j] += value / (double) x->rows;
    }
  }
  for (gsize j = 0; j < x->cols; j++)
    if (!isfinite (mean[j]))
      low[j] = mean[j] = high[j] = NAN;
  return envelope;
}

static VtDomain *
domain_new (const VtChain *chain, gsize n_steps)
{
  VtDomain *domain = g_new0 (VtDomain, 1);
  domain->steps = vt_specs_copy (chain->steps);
  g_ptr_array_set_size (domain->steps, (int) n_steps);
  domain->step_states = vt_arrays_ref (chain->step_states);
  return domain;
}

/* Learned scores keep only what training samples vary in, so a foreign peak would vanish from them. */
static gsize
count_steps (const VtChain *chain, const VtSpectra *training, VtRun *run)
{
  g_autoptr (VtSpectra) one = vt_spectra_pick (training, &(guint){ 0 }, 1);
  for (guint i = 0; i < chain->steps->len; i++) {
    if (!((const VtSpec *) chain->steps->pdata[i])->method->learn)
      continue;
    g_autoptr (VtDomain) so_far = domain_new (chain, i + 1);
    g_autoptr (VtSpectra) after = vt_steps_apply (so_far->steps, 0, so_far->step_states, one, run, NULL);
    if (after && after->axis->names)
      return i;
  }
  return chain->steps->len;
}

/* The mean training spectrum after the steps, with `push` added to the marked bands. */
static VtSpectra *
probe (const VtDomain *domain, const VtSpectra *one, const guint8 *marked, double push, VtRun *run)
{
  const double *mean = vt_matrix_row (domain->envelope, VT_ENVELOPE_MEAN);
  g_autoptr (VtMatrix) x = vt_matrix_new (one->x->rows, one->x->cols);
  for (gsize i = 0; i < x->rows * x->cols; i++)
    x->data[i] = mean[i % x->cols] + (marked[i % x->cols] ? push : 0);
  g_autoptr (VtSpectra) spectra = vt_spectra_derive (one, NULL, x);
  return vt_steps_apply (domain->steps, 0, domain->step_states, spectra, run, NULL);
}

static double
largest_magnitude (const VtMatrix *x)
{
  double largest = 0;
  for (gsize i = 0; i < x->rows * x->cols; i++)
    largest = fmax (largest, fabs (x->data[i]));
  return largest;
}

static gboolean
are_alike (const VtMatrix *a, const VtMatrix *b)
{
  double tolerance = 1e-9 * largest_magnitude (a);
  gboolean alike = a->rows == b->rows && a->cols == b->cols;
  for (gsize i = 0; alike && i < a->rows * a->cols; i++)
    alike = fabs (a->data[i] - b->data[i]) <= tolerance || (isnan (a->data[i]) && isnan (b->data[i]));
  return alike;
}

/* By experiment, so that no step has to be known. Extremes are tried as well as gaps, because a step such
 * as min-max reads a band only when it is the highest or the lowest. */
gboolean
vt_domain_uses (const VtDomain *domain, const VtSpectra *like, const guint8 *marked, VtRun *run)
{
  g_autoptr (VtRun) quiet = vt_run_child (run, 0, 0);
  vt_run_mute (quiet);
  g_autoptr (VtSpectra) one = vt_spectra_pick (like, &(guint){ 0 }, 1);
  g_autoptr (VtSpectra) plain = probe (domain, one, marked, 0, quiet);
  double far = 10 * largest_magnitude (domain->envelope) + 1, pushes[] = { NAN, far, -far };
  for (gsize i = 0; i < G_N_ELEMENTS (pushes); i++) {
    g_autoptr (VtSpectra) pushed = plain ? probe (domain, one, marked, pushes[i], quiet) : NULL;
    if (!pushed || !are_alike (plain->x, pushed->x))
      return TRUE;
  }
  return FALSE;
}

/* How many bands at one end have no say, by bisection. */
static gsize
count_idle_bands (const VtDomain *domain, const VtSpectra *training, gboolean from_end, gsize most,
                  VtRun *run)
{
  gsize bands = training->axis->n, idle = 0;
  g_autofree guint8 *marked = g_new (guint8, bands);
  while (idle < most) {
    gsize tried = (idle + most + 1) / 2;
    for (gsize j = 0; j < bands; j++)
      marked[j] = (from_end ? bands - 1 - j : j) < tried;
    if (vt_domain_uses (domain, training, marked, run))
      most = tried - 1;
    else
      idle = tried;
  }
  return idle;
}

static VtMatrix *
find_weights (const VtSpectra *processed)
{
  VtMatrix flat = vt_spectra_flat (processed);
  VtMatrix *weights = vt_matrix_new (1, flat.cols);
  g_autofree double *mean = g_new (double, flat.cols);
  vt_column_moments (&flat, mean, weights->data);
  for (gsize j = 0; j < flat.cols; j++)
    weights->data[j] = !isfinite (mean[j]) ? 0 : processed->axis->names ? 1 / weights->data[j] : 1;
  return weights;
}

static VtMatrix *
weigh (const VtSpectra *processed, const VtMatrix *weights)
{
  VtMatrix *x = vt_matrix_new (processed->n, weights->cols);
  for (gsize i = 0; i < x->rows; i++)
    for (gsize j = 0; j < x->cols; j++)
      vt_matrix_row (x, i)[j] =
          weights->data[j] == 0 ? 0 : processed->x->data[i * x->cols + j] * weights->data[j];
  return x;
}

static VtPca *
fit_pca (const VtMatrix *x, VtRun *run, GError **error)
{
  VtPca *pca = vt_pca_fit (x, CLAMP (x->rows / SAMPLES_PER_COMPONENT, 1, MAX_COMPONENTS), run, error);
  if (!pca)
    return NULL;
  gsize k = 0;
  for (double explained = 0; k < pca->k && explained < EXPLAINED_SHARE * pca->total_variance; k++)
    explained += pca->variances->data[k];
  pca->k = pca->loadings->rows = pca->variances->cols = k;
  return pca;
}

typedef struct {
  const VtMatrix *x;
  const VtFolds *folds;
  gsize components;
  double *t2, *q;
} HeldOut;

static gboolean
measure_fold (gsize fold, gpointer data, VtRun *run, GError **error)
{
  HeldOut *job = data;
  g_auto (VtFoldRows) rows = vt_folds_rows (job->folds, fold);
  g_autoptr (VtMatrix) train = vt_matrix_pick_rows (job->x, rows.train, rows.n_train);
  g_autoptr (VtPca) pca = vt_pca_fit (train, job->components, run, error);
  for (gsize i = 0; pca && i < rows.n_test; i++) {
    guint row = rows.test[i];
    vt_pca_distances (pca, &(VtMatrix){ 1, job->x->cols, vt_matrix_row (job->x, row) }, &job->t2[row],
                      &job->q[row]);
  }
  return pca != NULL;
}

static gboolean
set_limits (VtDomain *domain, const VtMatrix *x, const guint *groups, VtRun *run, GError **error)
{
  g_autoptr (gsl_rng) rng = vt_run_rng (run, 0);
  g_autoptr (VtFolds) folds = vt_folds_new (x->rows, FOLDS, groups, NULL, rng);
  g_autofree double *t2 = g_new (double, x->rows), *q = g_new (double, x->rows);
  /* A component of noise points at the samples that made it, so their own T² exceeds a newcomer's. */
  vt_pca_distances (domain->pca, x, t2, q);
  double own_t2_limit = vt_upper_limit (t2, x->rows);
  if (folds->k > 1 && !vt_run_parallel_at_most (run, folds->k, vt_fits_at_once (x, 2), measure_fold,
                                                &(HeldOut){ x, folds, domain->pca->k, t2, q }, error))
    return FALSE;
  domain->t2_limit = fmax (vt_upper_limit (t2, x->rows), fmax (own_t2_limit, 1));
  domain->q_limit =
      fmax (vt_upper_limit (q, x->rows), fmax (LEAST_Q_SHARE * domain->pca->total_variance, FLT_MIN));
  return TRUE;
}

VtDomain *
vt_domain_learn (const VtChain *chain, const VtSpectra *training, const guint *groups, VtRun *run,
                 GError **error)
{
  g_autoptr (VtDomain) domain = domain_new (chain, count_steps (chain, training, run));
  gsize last = training->axis->n - 1;
  domain->envelope = find_envelope (training->x);
  domain->first_band = count_idle_bands (domain, training, FALSE, last, run);
  domain->last_band = last - count_idle_bands (domain, training, TRUE, last - domain->first_band, run);

  g_autoptr (VtSpectra) processed =
      vt_steps_apply (domain->steps, 0, domain->step_states, training, run, error);
  if (!processed)
    return NULL;
  domain->weights = find_weights (processed);
  g_autoptr (VtMatrix) x = weigh (processed, domain->weights);
  domain->pca = fit_pca (x, run, error);
  return domain->pca && set_limits (domain, x, groups, run, error) ? g_steal_pointer (&domain) : NULL;
}

VtMatrix *
vt_domain_distances (const VtDomain *domain, const VtSpectra *spectra, VtRun *run, GError **error)
{
  g_autoptr (VtSpectra) processed =
      vt_steps_apply (domain->steps, 0, domain->step_states, spectra, run, error);
  if (!processed ||
      !(vt_spectra_flat (processed).cols == domain->weights->cols || vt_arrays_damaged ("weights", error)))
    return NULL;
  g_autoptr (VtMatrix) x = weigh (processed, domain->weights);
  VtMatrix *distances = vt_matrix_new (x->rows, 2);
  for (gsize i = 0; i < x->rows; i++) {
    double *pair = vt_matrix_row (distances, i);
    vt_pca_distances (domain->pca, &(VtMatrix){ 1, x->cols, vt_matrix_row (x, i) }, &pair[0], &pair[1]);
    pair[0] /= domain->t2_limit;
    pair[1] /= domain->q_limit;
  }
  return distances;
}

VtArrays *
vt_domain_to_arrays (const VtDomain *domain)
{
  VtArrays *arrays = vt_arrays_new ();
  vt_arrays_set_matrix (arrays, "envelope", domain->envelope);
  vt_arrays_set_number (arrays, "first-band", (double) domain->first_band);
  vt_arrays_set_number (arrays, "last-band", (double) domain->last_band);
  vt_arrays_set_number (arrays, "steps", domain->steps->len);
  vt_arrays_set_matrix (arrays, "weights", domain->weights);
  vt_pca_store (domain->pca, vt_arrays_add_group (arrays, "pca"));
  vt_arrays_set_number (arrays, "t2-limit", domain->t2_limit);
  vt_arrays_set_number (arrays, "q-limit", domain->q_limit);
  if (domain->scans > 1)
    vt_arrays_set_number (arrays, "scans", domain->scans);
  return arrays;
}

VtDomain *
vt_domain_from_arrays (const VtArrays *arrays, const VtChain *chain, gsize bands, GError **error)
{
  gsize n_steps;
  const VtMatrix *envelope = vt_arrays_need_matrix (arrays, "envelope", VT_ENVELOPE_ROWS, bands, error);
  const VtMatrix *weights = vt_arrays_need_matrix (arrays, "weights", 1, VT_ANY, error);
  if (!envelope || !weights || !vt_arrays_need_count (arrays, "steps", chain->steps->len, &n_steps, error))
    return NULL;
  g_autoptr (VtDomain) domain = domain_new (chain, n_steps);
  domain->envelope = vt_matrix_ref (envelope);
  domain->weights = vt_matrix_ref (weights);
  domain->t2_limit = vt_arrays_number (arrays, "t2-limit", NAN);
  domain->q_limit = vt_arrays_number (arrays, "q-limit", NAN);
  domain->scans = vt_arrays_number (arrays, "scans", 1);
  domain->pca = vt_pca_load (vt_arrays_group (arrays, "pca"), weights->cols, error);
  gboolean sound =
      domain->pca && vt_arrays_need_count (arrays, "last-band", bands - 1, &domain->last_band, error) &&
      vt_arrays_need_count (arrays, "first-band", domain->last_band, &domain->first_band, error) &&
      ((domain->t2_limit > 0 && domain->q_limit > 0) || vt_arrays_damaged ("domain", error));
  return sound ? g_steal_pointer (&domain) : NULL;
}
