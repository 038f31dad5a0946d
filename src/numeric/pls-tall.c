/* PLS for at least as many samples as bands: the improved kernel algorithm 2 of Dayal and MacGregor
 * (1997), on X'X and X'Y. A fold takes its held-out rows, and the shift of the mean that their absence
 * causes, out of each product with X'X, so it needs no matrix of its own. */
#include <cblas.h>
#include <math.h>

#include "numeric/linalg.h"
#include "numeric/pls-forms.h"

/* The training rows, as all rows less some. Everything is centred on the mean of all rows. */
typedef struct {
  const VtPlsProblem *problem;
  const VtFoldRows *fold; /* NULL if every row trains */
  const double *shift;    /* the mean of the training rows */
} Rows;

/* One at a time, so that folds side by side hold no copies of the data. */
VT_VECTORISED static void
centre_row (const VtPlsProblem *problem, gsize row, double *restrict centred)
{
  const double *x = vt_matrix_row (problem->x, row), *mean = problem->x_mean->data;
  for (gsize j = 0, p = problem->x->cols; j < p; j++)
    centred[j] = x[j] - mean[j];
}

static void
times_cross_product (const Rows *rows, const double *vector, double *out)
{
  gsize p = rows->problem->square->rows;
  cblas_dsymv (CblasRowMajor, CblasLower, p, 1, rows->problem->square->data, p, vector, 1, 0, out, 1);
  if (!rows->fold)
    return;
  g_autofree double *row = g_new (double, p);
  for (gsize i = 0; i < rows->fold->n_test; i++) {
    centre_row (rows->problem, rows->fold->test[i], row);
    cblas_daxpy (p, -cblas_ddot (p, row, 1, vector, 1), row, 1, out, 1);
  }
  cblas_daxpy (p, -(double) rows->fold->n_train * cblas_ddot (p, rows->shift, 1, vector, 1), rows->shift, 1,
               out, 1);
}

/* `y` (responses x samples) is centred on the training rows and zero on the others. */
static void
extract (const Rows *rows, const VtMatrix *y, VtPls *pls)
{
  const VtPlsProblem *problem = rows->problem;
  gsize p = problem->x->cols, m = y->rows, k = 0;
  g_autoptr (VtMatrix) yx = vt_product_centred (y, problem->x, problem->x_mean->data);
  g_autoptr (VtMatrix) loadings = vt_matrix_new (pls->k, p);
  g_autofree double *mixture = g_new (double, m);
  double noise = VT_PLS_TOLERANCE * sqrt (problem->trace) * cblas_dnrm2 (m * y->cols, y->data, 1);

  for (; k < pls->k; k++) {
    double *weight = vt_matrix_row (pls->weights, k), *rotation = vt_matrix_row (pls->rotations, k);
    double *loading = vt_matrix_row (loadings, k), *y_loading = vt_matrix_row (pls->y_loadings, k);
    vt_pls_mixture (yx->data, yx->data, m, p, mixture);
    cblas_dgemv (CblasRowMajor, CblasTrans, m, p, 1, yx->data, p, mixture, 1, 0, weight, 1);
    double length = cblas_dnrm2 (p, weight, 1);
    if (!(length > noise))
      break;
    cblas_daxpy (p, 1 / length, weight, 1, rotation, 1);
    for (gsize a = 0; a < k; a++)
      cblas_daxpy (p, -cblas_ddot (p, vt_matrix_row (loadings, a), 1, rotation, 1),
                   vt_matrix_row (pls->rotations, a), 1, rotation, 1);

    times_cross_product (rows, rotation, loading);
    double variance = cblas_ddot (p, rotation, 1, loading, 1);
    if (!(variance > VT_PLS_TOLERANCE * problem->trace * cblas_ddot (p, rotation, 1, rotation, 1)))
      break;
    cblas_dscal (p, 1 / sqrt (variance), rotation, 1);
    cblas_dscal (p, 1 / sqrt (variance), loading, 1);
    cblas_dgemv (CblasRowMajor, CblasNoTrans, m, p, 1, yx->data, p, rotation, 1, 0, y_loading, 1);
    cblas_dger (CblasRowMajor, m, p, -1, y_loading, 1, loading, 1, yx->data, p);
  }
  pls->k = k;
}

void
vt_pls_tall_fit (const VtPlsProblem *problem, VtPls *pls)
{
  g_autoptr (VtMatrix) centred = vt_matrix_standardise (problem->y, problem->y_mean->data, NULL);
  g_autoptr (VtMatrix) y = vt_matrix_transpose (centred);
  extract (&(Rows){ .problem = problem }, y, pls);
}

static void
validate_fold (const VtPlsProblem *problem, const VtFoldRows *fold, VtMatrix *residuals)
{
  gsize p = problem->x->cols, m = problem->y->cols, most = MIN (residuals->rows, p);
  g_autofree double *shift = g_new0 (double, p), *row = g_new (double, p);
  for (gsize i = 0; i < fold->n_test; i++) {
    centre_row (problem, fold->test[i], row);
    cblas_daxpy (p, -1 / (double) fold->n_train, row, 1, shift, 1);
  }

  g_autoptr (VtMatrix) y_train = vt_matrix_pick_rows (problem->y, fold->train, fold->n_train);
  g_autoptr (VtMatrix) y = vt_matrix_new (m, problem->y->rows);
  g_autofree double *y_mean = g_new (double, m);
  vt_column_moments (y_train, y_mean, NULL);
  for (gsize i = 0; i < fold->n_train; i++)
    for (gsize c = 0; c < m; c++)
      vt_matrix_row (y, c)[fold->train[i]] = vt_matrix_row (y_train, i)[c] - y_mean[c];

  g_autoptr (VtPls) pls = g_new (VtPls, 1);
  *pls = (VtPls){ most, vt_matrix_new (most, p), vt_matrix_new (most, p), vt_matrix_new (most, m) };
  extract (&(Rows){ problem, fold, shift }, y, pls);

  g_autofree double *scores = g_new0 (double, most);
  for (gsize i = 0; i < fold->n_test; i++) {
    gsize sample = fold->test[i];
    centre_row (problem, sample, row);
    cblas_daxpy (p, -1, shift, 1, row, 1);
    cblas_dgemv (CblasRowMajor, CblasNoTrans, pls->k, p, 1, pls->rotations->data, p, row, 1, 0, scores, 1);
    for (gsize c = 0; c < m; c++) {
      double residual = vt_matrix_row (problem->y, sample)[c] - y_mean[c];
      for (gsize a = 0; a < residuals->rows; a++) {
        if (a < pls->k)
          residual -= scores[a] * vt_matrix_row (pls->y_loadings, a)[c];
        vt_matrix_row (residuals, a)[sample * m + c] = residual;
      }
    }
  }
}

void
vt_pls_tall_folds (const VtPlsProblem *problem, const VtFolds *folds, gsize first, gsize count,
                   VtMatrix *residuals)
{
  for (gsize f = first; f < first + count; f++) {
    g_auto (VtFoldRows) fold = vt_folds_rows (folds, f);
    validate_fold (problem, &fold, residuals);
  }
}
