/* Back-propagation (Rumelhart, Hinton and Williams 1986) in mini-batches, with Adam (Kingma and Ba 2015). */
#include "numeric/backprop.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#define MEAN_DECAY 0.9
#define SQUARE_DECAY 0.999
#define ADAM_EPSILON 1e-8
#define SHUFFLE_STREAM 0xb9

struct VtBackprop {
  VtPerceptron *net, gradient, mean, square;
  const VtMatrix *x, *y;
  gsize batch, steps;
  double rate;
  guint *order;
  gsl_rng *rng;
  const VtRun *run;
};

static void
add_layer_gradient (VtMatrix *gradient, const VtMatrix *blame, const VtMatrix *inputs)
{
  double share = 1 / (double) inputs->rows;
  cblas_dgemm (CblasRowMajor, CblasTrans, CblasNoTrans, blame->cols, inputs->cols, inputs->rows, share,
               blame->data, blame->cols, inputs->data, inputs->cols, 1, gradient->data, gradient->cols);
  for (gsize i = 0; i < blame->rows; i++)
    for (gsize j = 0; j < blame->cols; j++)
      vt_matrix_row (gradient, j)[inputs->cols] += share * vt_matrix_row (blame, i)[j];
}

double
vt_perceptron_gradient (const VtPerceptron *net, const VtMatrix *x, const VtMatrix *y, VtPerceptron *gradient)
{
  g_autoptr (VtMatrix) h = vt_layer_apply (net->hidden, VT_ACTIVATION_SIGMOID, x);
  g_autoptr (VtMatrix) errors = vt_layer_apply (net->output, VT_ACTIVATION_NONE, h);
  cblas_daxpy (y->rows * y->cols, -1, y->data, 1, errors->data, 1);
  double sum = cblas_ddot (y->rows * y->cols, errors->data, 1, errors->data, 1);
  if (!gradient)
    return sum;
  g_autoptr (VtMatrix) blame = vt_matrix_new (h->rows, h->cols);
  cblas_dgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, h->rows, h->cols, y->cols, 1, errors->data, y->cols,
               net->output->data, net->output->cols, 0, blame->data, h->cols);
  for (gsize i = 0; i < h->rows * h->cols; i++)
    blame->data[i] *= h->data[i] * (1 - h->data[i]);
  add_layer_gradient (gradient->output, errors, h);
  add_layer_gradient (gradient->hidden, blame, x);
  return sum;
}

static VtPerceptron
zeros_like (const VtPerceptron *net)
{
  return (VtPerceptron){ vt_matrix_new (net->hidden->rows, net->hidden->cols),
                         vt_matrix_new (net->output->rows, net->output->cols) };
}

void
vt_perceptron_clear (VtPerceptron *net)
{
  g_clear_pointer (&net->hidden, vt_matrix_unref);
  g_clear_pointer (&net->output, vt_matrix_unref);
}

VtBackprop *
vt_backprop_new (VtPerceptron *net, const VtMatrix *x, const VtMatrix *y, gsize batch, double rate,
                 const VtRun *run)
{
  VtBackprop *backprop = g_new (VtBackprop, 1);
  *backprop = (VtBackprop){ .net = net,
                            .gradient = zeros_like (net),
                            .mean = zeros_like (net),
                            .square = zeros_like (net),
                            .x = x,
                            .y = y,
                            .batch = batch,
                            .rate = rate,
                            .order = g_new (guint, x->rows),
                            .rng = vt_run_rng (run, SHUFFLE_STREAM),
                            .run = run };
  for (guint i = 0; i < x->rows; i++)
    backprop->order[i] = i;
  return backprop;
}

void
vt_backprop_free (VtBackprop *backprop)
{
  if (!backprop)
    return;
  vt_perceptron_clear (&backprop->gradient);
  vt_perceptron_clear (&backprop->mean);
  vt_perceptron_clear (&backprop->square);
  g_free (backprop->order);
  gsl_rng_free (backprop->rng);
  g_free (backprop);
}

/* Leaves the gradient at zero for the next batch. */
VT_VECTORISED static void
adam_step (VtMatrix *layer, double *restrict gradient, double *restrict mean, double *restrict square,
           double rate)
{
  double *restrict weights = layer->data;
  for (gsize i = 0, count = layer->rows * layer->cols; i < count; i++) {
    mean[i] += (1 - MEAN_DECAY) * (gradient[i] - mean[i]);
    square[i] += (1 - SQUARE_DECAY) * (gradient[i] * gradient[i] - square[i]);
    weights[i] -= rate * mean[i] / (sqrt (square[i]) + ADAM_EPSILON);
    gradient[i] = 0;
  }
}

gboolean
vt_backprop_epoch (VtBackprop *backprop, double pace, double *rmse, GError **error)
{
  gsize n = backprop->x->rows, batches = (n + backprop->batch - 1) / backprop->batch;
  VtPerceptron *gradient = &backprop->gradient, *mean = &backprop->mean, *square = &backprop->square;
  double sum = 0;
  gsl_ran_shuffle (backprop->rng, backprop->order, n, sizeof (guint));
  /* Batches of even size: a last one of a row or two would jolt the weights. */
  for (gsize b = 0; b < batches; b++) {
    if (!vt_run_check (backprop->run, error))
      return FALSE;
    gsize first = b * n / batches, count = (b + 1) * n / batches - first;
    g_autoptr (VtMatrix) x = vt_matrix_pick_rows (backprop->x, backprop->order + first, count);
    g_autoptr (VtMatrix) y = vt_matrix_pick_rows (backprop->y, backprop->order + first, count);
    sum += vt_perceptron_gradient (backprop->net, x, y, gradient);
    backprop->steps++;
    /* Adam's moments start from zero, and the rate corrects for that. */
    double steps = (double) backprop->steps;
    double rate =
        pace * backprop->rate * sqrt (1 - pow (SQUARE_DECAY, steps)) / (1 - pow (MEAN_DECAY, steps));
    adam_step (backprop->net->hidden, gradient->hidden->data, mean->hidden->data, square->hidden->data, rate);
    adam_step (backprop->net->output, gradient->output->data, mean->output->data, square->output->data, rate);
  }
  *rmse = sqrt (sum / (double) (n * backprop->y->cols));
  if (!isfinite (*rmse))
    return vt_fail (error, VT_ERROR_FAILED,
                    _ ("The network’s error grew without bound. Lower the learning rate"));
  return TRUE;
}
