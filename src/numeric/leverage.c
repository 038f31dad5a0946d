#include "numeric/leverage.h"

#include "numeric/pca.h"

#define MOST_COMPONENTS 10
#define SAMPLES_PER_COMPONENT 5

/* Hotelling's T² over its mean, with the distance from the components' plane as one more component. */
double *
vt_leverage (const VtMatrix *x, VtRun *run, GError **error)
{
  g_autoptr (VtPca) pca =
      vt_pca_fit (x, CLAMP (x->rows / SAMPLES_PER_COMPONENT, 1, MOST_COMPONENTS), run, error);
  if (!pca)
    return NULL;
  double *leverage = g_new0 (double, x->rows), mean_q = 0;
  g_autofree double *q = g_new0 (double, x->rows);
  if (pca->k > 0)
    vt_pca_distances (pca, x, leverage, q);
  for (gsize i = 0; i < x->rows; i++)
    mean_q += q[i] / (double) x->rows;
  gboolean has_rest = mean_q > 1e-13 * pca->total_variance;
  for (gsize i = 0; i < x->rows; i++)
    leverage[i] = has_rest ? (leverage[i] + q[i] / mean_q) / ((double) pca->k + 1)
                           : leverage[i] / (double) MAX (pca->k, 1);
  return leverage;
}
