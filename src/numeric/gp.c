/* Gaussian process regression (Rasmussen and Williams 2006, algorithm 2.1 and equation 5.9).
 *
 * BFGS tunes the logs of signal, trend, noise and the length scales, each under a wide normal prior that
 * keeps it finite when the samples are few or the target is exact. The state is "shape", "lengths", "basis"
 * (the scaled training rows), "weights" (one per row) and "slopes" (the trend). */
#include "numeric/gp.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_multimin.h>
#include <lapacke.h>
#include <string.h>

#include "numeric/distance.h"
#include "numeric/linalg.h"
#include "numeric/vector-math.h"

#define MAX_ROUNDS 100
#define FIRST_STEP 0.5
#define LINE_TOLERANCE 0.5
#define FLAT_GRADIENT 0.02
#define LARGEST_LOG 30
#define LEAST_VARIANCE 1e-6
#define HOPELESS 1e12 /* finite, for the line search to step back from */

enum {
  SIGNAL,
  TREND,
  NOISE,
  LENGTHS
};

static const struct {
  double mean, sd;
} priors[] = { [SIGNAL] = { 0, 2 }, [TREND] = { -1, 2 }, [NOISE] = { -2, 2 }, [LENGTHS] = { 0.5, 1.5 } };

/* The shape at `stretch` times each distance, followed by as many slopes: the derivative by the log of a
 * common length scale, divided by the stretched distance. */
VT_VECTORISED static double *
dup_correlations (VtGpShape shape, double stretch, const double *distances, gsize count)
{
  double *values = g_new (double, 2 * count), *slopes = values + count;
  if (shape == VT_GP_RBF) {
    for (gsize i = 0; i < count; i++)
      values[i] = slopes[i] = exp (-stretch * distances[i] / 2);
    return values;
  }
  for (gsize i = 0; i < count; i++) {
    double r = sqrt (5 * stretch * distances[i]), decay = exp (-r);
    values[i] = (1 + r + r * r * (1.0 / 3)) * decay;
    slopes[i] = (1 + r) * decay * (5.0 / 3);
  }
  return values;
}

static VtMatrix *
spread_lengths (const VtGpKernel *kernel, gsize inputs)
{
  VtMatrix *lengths = vt_matrix_new (1, inputs);
  for (gsize j = 0; j < inputs; j++)
    lengths->data[j] = kernel->lengths[kernel->n_lengths > 1 ? j : 0];
  return lengths;
}

static VtMatrix *
divide_columns (const VtMatrix *x, const double *lengths)
{
  g_autofree double *origin = g_new0 (double, x->cols);
  return vt_matrix_standardise (x, origin, lengths);
}

/* A common length scale only stretches the distances among the unscaled rows, which come from x x'. */
static VtMatrix *
plain_distances (const VtMatrix *gram, gsize inputs)
{
  VtMatrix *distances = vt_matrix_copy (gram);
  vt_gram_to_distances (distances, inputs);
  return distances;
}

static double
stretch_of (const VtGpKernel *kernel)
{
  return kernel->n_lengths > 1 ? 1 : pow (kernel->lengths[0], -2);
}

/* Turns the lower triangle of x x' into the covariance. */
static void
make_covariance (const VtGpKernel *kernel, VtMatrix *gram, gsize inputs, const VtMatrix *distances,
                 const VtRun *run)
{
  double signal = kernel->signal * kernel->signal, trend = kernel->trend * kernel->trend / (double) inputs;
  for (gsize i = 0; i < gram->rows && vt_run_check (run, NULL); i++) {
    double *row = vt_matrix_row (gram, i);
    g_autofree double *shape =
        dup_correlations (kernel->shape, stretch_of (kernel), vt_matrix_row (distances, i), i + 1);
    for (gsize j = 0; j <= i; j++)
      row[j] = trend * row[j] + signal * shape[j];
    row[i] += LEAST_VARIANCE + kernel->noise * kernel->noise;
  }
}

typedef struct {
  VtGpKernel *kernel;
  const VtMatrix *x, *gram, *distances;
  const double *y;
  VtRun *run;
  /* The last point, as the minimiser asks for a value and then its gradient. */
  double logs[LENGTHS + VT_GP_MAX_LENGTHS], gradient[LENGTHS + VT_GP_MAX_LENGTHS];
} Likelihood;

/* Half the trace of (K⁻¹ - αα') dK. `scaled` is NULL for a common length scale. */
static void
add_gradient (Likelihood *likelihood, const VtMatrix *inverse, const double *alpha, const VtMatrix *scaled,
              const VtMatrix *distances)
{
  const VtGpKernel *kernel = likelihood->kernel;
  gsize p = likelihood->x->cols;
  double *gradient = likelihood->gradient, signal = kernel->signal * kernel->signal,
         trend = kernel->trend * kernel->trend / (double) p;
  double stretch = stretch_of (kernel), by_signal = 0, by_trend = 0, by_length = 0;
  for (gsize i = 0; i < inverse->rows; i++) {
    const double *distance = vt_matrix_row (distances, i), *own = vt_matrix_row (inverse, i);
    g_autofree double *shape = dup_correlations (kernel->shape, stretch, distance, i + 1);
    const double *slope = shape + i + 1;
    gradient[NOISE] += (own[i] - alpha[i] * alpha[i]) * kernel->noise * kernel->noise;
    for (gsize j = 0; j <= i; j++) {
      /* A cell under the diagonal stands for its mirror image too. */
      double pull = (own[j] - alpha[i] * alpha[j]) * (i == j ? 0.5 : 1);
      by_signal += pull * shape[j];
      by_trend += pull * vt_matrix_row (likelihood->gram, i)[j];
      by_length += pull * slope[j] * distance[j];
      for (gsize d = 0; scaled && d < p; d++) {
        double gap = vt_matrix_row (scaled, i)[d] - vt_matrix_row (scaled, j)[d];
        gradient[LENGTHS + d] += pull * signal * slope[j] / (double) p * gap * gap;
      }
    }
  }
  gradient[SIGNAL] += 2 * signal * by_signal;
  gradient[TREND] += 2 * trend * by_trend;
  if (!scaled)
    gradient[LENGTHS] += signal * stretch * by_length;
}

/* Minus the log marginal likelihood, but for a constant. */
static double
misfit (Likelihood *likelihood)
{
  const VtGpKernel *kernel = likelihood->kernel;
  gsize n = likelihood->x->rows;
  g_autoptr (VtMatrix) scaled =
      kernel->n_lengths > 1 ? divide_columns (likelihood->x, kernel->lengths) : NULL;
  g_autoptr (VtMatrix) distances =
      scaled ? vt_distances (scaled, likelihood->run) : vt_matrix_ref (likelihood->distances);
  g_autoptr (VtMatrix) covariance = vt_matrix_copy (likelihood->gram);
  make_covariance (kernel, covariance, likelihood->x->cols, distances, likelihood->run);
  g_autofree double *alpha = g_memdup2 (likelihood->y, n * sizeof (double));
  if (!vt_cholesky_solve (covariance, alpha, 1, likelihood->run))
    return HOPELESS;
  double value = cblas_ddot (n, alpha, 1, likelihood->y, 1) / 2;
  /* Half the log determinant, from the diagonal of the Cholesky factor. */
  for (gsize i = 0; i < n; i++)
    value += log (covariance->data[i * (n + 1)]);
  if (!isfinite (value) || LAPACKE_dpotri_work (LAPACK_COL_MAJOR, 'U', n, covariance->data, n) != 0)
    return HOPELESS;
  add_gradient (likelihood, covariance, alpha, scaled, distances);
  return value;
}

static void
move_to (Likelihood *likelihood, const gsl_vector *logs)
{
  VtGpKernel *kernel = likelihood->kernel;
  double values[LENGTHS + VT_GP_MAX_LENGTHS] = { 0 };
  kernel->surprise = 0;
  for (gsize i = 0; i < logs->size; i++) {
    double at = gsl_vector_get (logs, i), sd = priors[MIN (i, LENGTHS)].sd;
    likelihood->logs[i] = at;
    double offset = (at - priors[MIN (i, LENGTHS)].mean) / sd;
    kernel->surprise += offset * offset / 2;
    likelihood->gradient[i] = offset / sd;
    values[i] = exp (CLAMP (at, -LARGEST_LOG, LARGEST_LOG));
  }
  kernel->signal = values[SIGNAL];
  kernel->trend = values[TREND];
  kernel->noise = values[NOISE];
  memcpy (kernel->lengths, values + LENGTHS, sizeof kernel->lengths);
  kernel->surprise += misfit (likelihood);
}

static double
value_at (const gsl_vector *logs, void *data)
{
  Likelihood *likelihood = data;
  gsl_vector_const_view last = gsl_vector_const_view_array (likelihood->logs, logs->size);
  if (!gsl_vector_equal (logs, &last.vector))
    move_to (likelihood, logs);
  return likelihood->kernel->surprise;
}

static void
both_at (const gsl_vector *logs, void *data, double *value, gsl_vector *gradient)
{
  *value = value_at (logs, data);
  for (gsize i = 0; i < logs->size; i++)
    gsl_vector_set (gradient, i, ((Likelihood *) data)->gradient[i]);
}

static void
gradient_at (const gsl_vector *logs, void *data, gsl_vector *gradient)
{
  both_at (logs, data, &(double){ 0 }, gradient);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_multimin_fdfminimizer, gsl_multimin_fdfminimizer_free)

gboolean
vt_gp_tune (VtGpKernel *kernel, const VtMatrix *x, const double *y, VtRun *run, GError **error)
{
  g_autoptr (VtMatrix) gram = vt_gram (x, run);
  g_autoptr (VtMatrix) distances = kernel->n_lengths == 1 ? plain_distances (gram, x->cols) : NULL;
  Likelihood likelihood = { kernel, x, gram, distances, y, run, .logs = { NAN } };
  gsize count = LENGTHS + kernel->n_lengths;
  double start[LENGTHS + VT_GP_MAX_LENGTHS];
  for (gsize i = 0; i < count; i++)
    start[i] = priors[MIN (i, LENGTHS)].mean;

  gsl_multimin_function_fdf function = { value_at, gradient_at, both_at, count, &likelihood };
  gsl_vector_view from = gsl_vector_view_array (start, count);
  g_autoptr (gsl_multimin_fdfminimizer) minimiser =
      gsl_multimin_fdfminimizer_alloc (gsl_multimin_fdfminimizer_vector_bfgs2, count);
  gsl_multimin_fdfminimizer_set (minimiser, &function, &from.vector, FIRST_STEP, LINE_TOLERANCE);
  for (gsize round = 1; round <= MAX_ROUNDS && vt_run_check (run, NULL); round++) {
    if (gsl_multimin_fdfminimizer_iterate (minimiser) != GSL_SUCCESS ||
        gsl_multimin_test_gradient (minimiser->gradient, FLAT_GRADIENT) == GSL_SUCCESS)
      break;
    vt_run_set_progress (run, (double) round / (double) (round + 10));
  }
  /* The last point tried need not be the best, so the kernel is moved back to that. */
  value_at (minimiser->x, &likelihood);
  return vt_run_check (run, error);
}

gboolean
vt_gp_fit (const VtGpKernel *kernel, const VtMatrix *x, const double *y, VtArrays *state, VtRun *run,
           GError **error)
{
  g_autoptr (VtMatrix) lengths = spread_lengths (kernel, x->cols);
  g_autoptr (VtMatrix) basis = divide_columns (x, lengths->data);
  g_autoptr (VtMatrix) covariance = vt_gram (x, run);
  g_autoptr (VtMatrix) distances =
      kernel->n_lengths > 1 ? vt_distances (basis, run) : plain_distances (covariance, x->cols);
  make_covariance (kernel, covariance, x->cols, distances, run);
  g_autofree double *alpha = g_memdup2 (y, x->rows * sizeof (double));
  if (!vt_cholesky_solve (covariance, alpha, 1, run))
    return vt_run_check (run, error) && vt_fail_to_decompose (error);

  double *slopes = vt_arrays_add_matrix (state, "slopes", 1, x->cols)->data;
  cblas_dgemv (CblasRowMajor, CblasTrans, x->rows, x->cols, kernel->trend * kernel->trend / (double) x->cols,
               x->data, x->cols, alpha, 1, 0, slopes, 1);
  cblas_dscal (x->rows, kernel->signal * kernel->signal, alpha, 1);
  vt_arrays_set_vector (state, "weights", alpha, x->rows);
  vt_arrays_set_matrix (state, "basis", basis);
  vt_arrays_set_matrix (state, "lengths", lengths);
  vt_arrays_set_number (state, "shape", kernel->shape);
  return TRUE;
}

typedef struct {
  VtGpShape shape;
  const VtMatrix *x;
  const double *weights, *slopes;
  gsize count;
  VtMatrix *scores;
} Posterior;

static void
predict_row (gsize row, double *distances, gpointer data)
{
  const Posterior *posterior = data;
  double sum = cblas_ddot (posterior->x->cols, vt_matrix_row (posterior->x, row), 1, posterior->slopes, 1);
  g_autofree double *shape = dup_correlations (posterior->shape, 1, distances, posterior->count);
  posterior->scores->data[row] = sum + cblas_ddot (posterior->count, posterior->weights, 1, shape, 1);
}

gboolean
vt_gp_predict (const VtArrays *state, const VtMatrix *x, VtMatrix *scores, VtRun *run, GError **error)
{
  const VtMatrix *basis = vt_arrays_need_matrix (state, "basis", VT_ANY, x->cols, error);
  const double *lengths = vt_arrays_need_vector (state, "lengths", x->cols, error);
  const double *slopes = vt_arrays_need_vector (state, "slopes", x->cols, error);
  const double *weights = basis ? vt_arrays_need_vector (state, "weights", basis->rows, error) : NULL;
  gsize shape;
  if (!lengths || !slopes || !weights || !vt_arrays_need_count (state, "shape", VT_GP_RBF, &shape, error))
    return FALSE;
  g_autoptr (VtMatrix) scaled = divide_columns (x, lengths);
  Posterior posterior = { (VtGpShape) shape, x, weights, slopes, basis->rows, scores };
  return vt_distances_for_each (scaled, basis, predict_row, &posterior, run, error);
}
