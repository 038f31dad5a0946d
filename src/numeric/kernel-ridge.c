/* The duals of kernel ridge regression (Saunders, Gammerman and Vovk 1998): (K + ridge I)^-1 y.
 * K is n x n, and y and the duals have a row per output, which LAPACK reads as columns. */
#include "numeric/kernel-ridge.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

#include "numeric/linalg.h"

VtMatrix *
vt_kernel_ridge_solve (VtMatrix *kernel, const VtMatrix *y, double ridge, const VtRun *run)
{
  gsize n = kernel->rows;
  for (gsize i = 0; i < n; i++)
    vt_matrix_row (kernel, i)[i] += ridge;
  g_autoptr (VtMatrix) dual = vt_matrix_copy (y);
  return vt_cholesky_solve (kernel, dual->data, y->rows, run) ? g_steal_pointer (&dual) : NULL;
}

/* Multiplies each row of `vectors` by Q, or with `transpose` 'T' by Q'. */
static gboolean
apply_q (const VtMatrix *reduced, const double *reflectors, char transpose, VtMatrix *vectors)
{
  gsize n = reduced->rows;
  return LAPACKE_dormtr (LAPACK_COL_MAJOR, 'L', 'L', transpose, n, vectors->rows, reduced->data, n,
                         reflectors, vectors->data, n) == 0;
}

/* Solves (T + ridge I) x = y for each row of y. `tridiagonal` is T's diagonal, followed by the one beside. */
static gboolean
solve_tridiagonal (const double *tridiagonal, double ridge, const VtMatrix *y, double *x)
{
  gsize n = y->cols;
  g_autofree double *shifted = g_memdup2 (tridiagonal, 2 * n * sizeof (double));
  for (gsize i = 0; i < n; i++)
    shifted[i] += ridge;
  memcpy (x, y->data, y->rows * n * sizeof (double));
  return LAPACKE_dptsv (LAPACK_COL_MAJOR, n, y->rows, shifted, shifted + n, x, n) == 0;
}

/* K = Q T Q' with T tridiagonal, so each dual is Q (T + ridge I)^-1 Q' y, and the middle step is linear in n.
 * Sets `solved` for each ridge that has a solution. */
static gboolean
solve_by_reduction (VtMatrix *kernel, const VtMatrix *y, const double *ridges, gsize count, VtMatrix *duals,
                    gboolean *solved)
{
  gsize n = kernel->rows;
  g_autofree double *tridiagonal = g_new0 (double, 2 * n);
  g_autofree double *reflectors = g_new0 (double, n);
  if (LAPACKE_dsytrd (LAPACK_COL_MAJOR, 'L', n, kernel->data, n, tridiagonal, tridiagonal + n, reflectors) !=
      0)
    return FALSE;
  g_autoptr (VtMatrix) turned = vt_matrix_copy (y);
  if (!apply_q (kernel, reflectors, 'T', turned))
    return FALSE;
  for (gsize r = 0; r < count; r++)
    solved[r] = solve_tridiagonal (tridiagonal, ridges[r], turned, vt_matrix_row (duals, r * y->rows));
  return apply_q (kernel, reflectors, 'N', duals);
}

VtMatrix *
vt_kernel_ridge_solve_all (VtMatrix *kernel, const VtMatrix *y, const double *ridges, gsize count)
{
  VtMatrix *duals = vt_matrix_new (count * y->rows, kernel->rows);
  g_autofree gboolean *solved = g_new0 (gboolean, count);
  gboolean reduced = solve_by_reduction (kernel, y, ridges, count, duals, solved);
  for (gsize row = 0; row < duals->rows; row++) {
    if (reduced && solved[row / y->rows])
      continue;
    for (gsize i = 0; i < duals->cols; i++)
      vt_matrix_row (duals, row)[i] = NAN;
  }
  return duals;
}
