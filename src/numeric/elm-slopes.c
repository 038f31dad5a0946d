/* The chain rule through the layers of each machine (numeric/elm.c), averaged over the machines. */
#include "numeric/elm-slopes.h"

#include <cblas.h>
#include <math.h>

static double
steepness (VtActivation activation, double sum)
{
  switch (activation) {
  case VT_ACTIVATION_SIGMOID:
    return 1 / (2 + 2 * cosh (sum));
  case VT_ACTIVATION_SINE:
    return cos (sum);
  case VT_ACTIVATION_HARDLIM:
    return 0;
  default:
    return 1;
  }
}

/* From the slopes by a layer's outputs to those by its inputs. */
static VtMatrix *
back_through (const VtMatrix *layer, VtActivation activation, const VtMatrix *x, const VtMatrix *slopes)
{
  g_autoptr (VtMatrix) sums = vt_layer_apply (layer, VT_ACTIVATION_NONE, x);
  for (gsize i = 0; i < sums->rows * sums->cols; i++)
    sums->data[i] = slopes->data[i] * steepness (activation, sums->data[i]);
  VtMatrix *by_x = vt_matrix_new (x->rows, x->cols);
  cblas_dgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, x->rows, x->cols, layer->rows, 1, sums->data,
               sums->cols, layer->data, layer->cols, 0, by_x->data, x->cols);
  return by_x;
}

static VtMatrix *
back_through_machine (const VtArrays *machine, VtActivation activation, const VtMatrix *x,
                      const VtMatrix *slopes)
{
  const VtMatrix *hidden = vt_arrays_matrix (machine, "hidden");
  const VtMatrix *second = vt_arrays_matrix (machine, "second");
  const VtMatrix *output = vt_arrays_matrix (machine, "output");
  g_autoptr (VtMatrix) h = vt_layer_apply (hidden, activation, x);
  g_autoptr (VtMatrix) by_h = NULL;
  if (second) {
    g_autoptr (VtMatrix) h2 = vt_layer_apply (second, VT_ACTIVATION_SIGMOID, h);
    g_autoptr (VtMatrix) by_h2 = back_through (output, VT_ACTIVATION_NONE, h2, slopes);
    by_h = back_through (second, VT_ACTIVATION_SIGMOID, h, by_h2);
  } else {
    by_h = back_through (output, VT_ACTIVATION_NONE, h, slopes);
  }
  return back_through (hidden, activation, x, by_h);
}

VtMatrix *
vt_elm_input_slopes (const VtArrays *state, VtActivation activation, const VtMatrix *x,
                     const VtMatrix *slopes)
{
  const VtArrays *machines = vt_arrays_group (state, "machines");
  VtMatrix *mean = vt_matrix_new (x->rows, x->cols);
  for (gsize d = 0, count = vt_arrays_length (machines); d < count; d++) {
    g_autoptr (VtMatrix) by_x =
        back_through_machine (vt_arrays_group_at (machines, d), activation, x, slopes);
    cblas_daxpy (x->rows * x->cols, 1.0 / count, by_x->data, 1, mean->data, 1);
  }
  return mean;
}
