/* Layers for sequences, written in the other operations: positions and attention (Vaswani et al., 2017)
 * and the LSTM (Hochreiter and Schmidhuber, 1997). */
#include <math.h>

#include "numeric/nn/layers.h"

VtTensor
vt_nn_add_positions (VtTensor x)
{
  g_autoptr (VtMatrix) waves = vt_matrix_new (x.rows, x.cols);
  for (gsize c = 0; c < x.rows; c++) {
    double frequency = pow (10000, -(double) (c - c % 2) / x.rows);
    for (gsize j = 0; j < x.cols; j++)
      vt_matrix_row (waves, c)[j] = c % 2 ? cos (j * frequency) : sin (j * frequency);
  }
  return vt_nn_add (x, vt_nn_constant (x.net, waves));
}

VtTensor
vt_nn_self_attention (VtTensor x, gsize heads)
{
  gsize width = x.rows / heads;
  VtTensor all = vt_nn_conv (x, 3 * x.rows, 1);
  g_autofree VtTensor *answers = g_new (VtTensor, heads);
  for (gsize h = 0; h < heads; h++) {
    VtTensor queries = vt_nn_rows (all, h * width, width);
    VtTensor keys = vt_nn_rows (all, x.rows + h * width, width);
    VtTensor values = vt_nn_rows (all, 2 * x.rows + h * width, width);
    VtTensor match = vt_nn_product (vt_nn_transpose (keys), queries);
    answers[h] = vt_nn_product (values, vt_nn_softmax (match, 1 / sqrt (width)));
  }
  return vt_nn_conv (vt_nn_stack (answers, heads), x.rows, 1);
}

VtTensor
vt_nn_lstm_cell (VtTensor gates, const VtTensor *cell)
{
  gsize width = gates.rows / 4;
  VtTensor admit = vt_nn_sigmoid (vt_nn_rows (gates, 0, width));
  VtTensor news = vt_nn_multiply (admit, vt_nn_tanh (vt_nn_rows (gates, 2 * width, width)));
  if (!cell)
    return news;
  return vt_nn_add (news, vt_nn_multiply (vt_nn_sigmoid (vt_nn_rows (gates, width, width)), *cell));
}

VtTensor
vt_nn_lstm (VtTensor x, gsize width)
{
  VtNnWeights layer = vt_nn_layer (x.net, 4 * width, x.cols + width);
  g_autoptr (VtMatrix) zeros = vt_matrix_new (width, 1);
  VtTensor output = vt_nn_constant (x.net, zeros), cell = output;
  g_autofree VtTensor *outputs = g_new (VtTensor, x.rows);
  for (gsize t = 0; t < x.rows; t++) {
    VtTensor seen[] = { vt_nn_reshape (vt_nn_rows (x, t, 1), x.cols, 1), output };
    VtTensor gates = vt_nn_apply_linear (vt_nn_stack (seen, 2), layer);
    cell = vt_nn_lstm_cell (gates, &cell);
    VtTensor release = vt_nn_sigmoid (vt_nn_rows (gates, 3 * width, width));
    output = vt_nn_multiply (release, vt_nn_tanh (cell));
    outputs[t] = vt_nn_reshape (output, 1, width);
  }
  return vt_nn_stack (outputs, x.rows);
}
