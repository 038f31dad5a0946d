/* LIBSVM (Chang and Lin 2011) on precomputed kernels: epsilon-SVR, and C-SVC one against one.
 *
 * The state keeps LIBSVM's layout: "vectors" (m x inputs), "coefficients" (1 or classes - 1, by m), "offsets"
 * (one per pair of classes), "classes" (of each vector) and "gamma". Prediction does not call LIBSVM. */
#include "numeric/svm.h"

#include <cblas.h>
#include <libsvm/svm.h>
#include <math.h>
#include <pthread.h>

#include "numeric/distance.h"

#define KERNEL_BUDGET ((guint64) 2 << 30)
#define CACHE_MEGABYTES 200
#define TOLERANCE 1e-3
#define LEAST_MARGIN 1e-9

struct VtSvmKernel {
  const VtSvmProblem *problem;
  double gamma;
  gsize width;            /* a row is its serial number, its n values and an end mark */
  struct svm_node *nodes; /* n x width */
  guint64 bytes;
};

static pthread_mutex_t budget_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t budget_freed = PTHREAD_COND_INITIALIZER;
static guint64 bytes_held;

static void
print_nothing (const char *text)
{
}

static void
silence_libsvm (void)
{
  svm_set_print_string_function (print_nothing);
}

VtSvmKernel *
vt_svm_kernel_new (const VtSvmProblem *problem, double gamma)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, silence_libsvm);
  gsize n = problem->distances->rows, width = n + 2;
  guint64 bytes = (guint64) n * width * sizeof (struct svm_node);
  pthread_mutex_lock (&budget_lock);
  while (bytes_held > 0 && bytes_held + bytes > KERNEL_BUDGET)
    pthread_cond_wait (&budget_freed, &budget_lock);
  bytes_held += bytes;
  pthread_mutex_unlock (&budget_lock);

  VtSvmKernel *kernel = g_new (VtSvmKernel, 1);
  *kernel = (VtSvmKernel){ problem, gamma, width, g_new (struct svm_node, n * width), bytes };
  g_autofree double *likeness = g_new (double, n);
  for (gsize i = 0; i < n; i++) {
    struct svm_node *row = kernel->nodes + i * width;
    vt_kernel_values (VT_KERNEL_RBF, gamma, vt_matrix_row (problem->distances, i), n, likeness);
    row[0] = (struct svm_node){ 0, (double) (i + 1) };
    for (gsize j = 0; j < n; j++)
      row[j + 1] = (struct svm_node){ (int) j + 1, likeness[j] };
    row[n + 1] = (struct svm_node){ -1, 0 };
  }
  return kernel;
}

void
vt_svm_kernel_free (VtSvmKernel *kernel)
{
  if (!kernel)
    return;
  g_free (kernel->nodes);
  pthread_mutex_lock (&budget_lock);
  bytes_held -= kernel->bytes;
  pthread_cond_broadcast (&budget_freed);
  pthread_mutex_unlock (&budget_lock);
  g_free (kernel);
}

static double
target_of (const VtSvmProblem *problem, gsize row)
{
  return problem->classes ? problem->classes[row] : problem->values[row];
}

/* The model points into the kernel. NULL `rows` stands for 0, 1, 2... */
static struct svm_model *
train (const VtSvmKernel *kernel, double cost, const guint *rows, gsize count)
{
  const VtSvmProblem *problem = kernel->problem;
  g_autofree double *y = g_new (double, count);
  g_autofree struct svm_node **x = g_new (struct svm_node *, count);
  /* LIBSVM numbers the classes as it meets them, so they are given in order. */
  gsize filled = 0;
  for (gsize class = 0; filled < count; class ++) {
    for (gsize i = 0; i < count; i++) {
      gsize row = rows ? rows[i] : i;
      if (!problem->classes || problem->classes[row] == class) {
        y[filled] = target_of (problem, row);
        x[filled++] = kernel->nodes + row * kernel->width;
      }
    }
  }
  struct svm_parameter settings = { .svm_type = problem->classes ? C_SVC : EPSILON_SVR,
                                    .kernel_type = PRECOMPUTED,
                                    .cache_size = CACHE_MEGABYTES,
                                    .eps = TOLERANCE,
                                    .C = cost,
                                    .p = problem->epsilon,
                                    .shrinking = TRUE };
  return svm_train (&(struct svm_problem){ (int) count, y, x }, &settings);
}

double
vt_svm_fold_loss (const VtSvmKernel *kernel, double cost, const VtFoldRows *fold)
{
  struct svm_model *model = train (kernel, cost, fold->train, fold->n_train);
  double loss = 0;
  for (gsize i = 0; i < fold->n_test; i++) {
    gsize row = fold->test[i];
    double miss = svm_predict (model, kernel->nodes + row * kernel->width) - target_of (kernel->problem, row);
    if (!kernel->problem->classes)
      loss += miss * miss;
    else if (miss != 0)
      loss++;
  }
  svm_free_and_destroy_model (&model);
  return loss;
}

void
vt_svm_fit (const VtSvmKernel *kernel, double cost, const VtMatrix *x, VtArrays *state)
{
  struct svm_model *model = train (kernel, cost, NULL, x->rows);
  gsize m = (gsize) model->l, k = (gsize) model->nr_class;
  g_autofree guint *rows = g_new (guint, m);
  VtMatrix *coefficients = vt_arrays_add_matrix (state, "coefficients", k - 1, m);
  VtMatrix *classes = kernel->problem->classes ? vt_arrays_add_matrix (state, "classes", 1, m) : NULL;
  for (gsize s = 0; s < m; s++) {
    rows[s] = (guint) model->SV[s]->value - 1;
    if (classes)
      classes->data[s] = kernel->problem->classes[rows[s]];
    for (gsize c = 0; c + 1 < k; c++)
      vt_matrix_row (coefficients, c)[s] = model->sv_coef[c][s];
  }
  g_autoptr (VtMatrix) vectors = vt_matrix_pick_rows (x, rows, m);
  vt_arrays_set_matrix (state, "vectors", vectors);
  vt_arrays_set_vector (state, "offsets", model->rho, k * (k - 1) / 2);
  vt_arrays_set_number (state, "gamma", kernel->gamma);
  svm_free_and_destroy_model (&model);
}

typedef struct {
  const VtMatrix *coefficients;
  const double *offsets, *classes;
  double gamma;
  VtMatrix *scores;
} Machine;

static void
predict_number (gsize row, double *distances, gpointer data)
{
  const Machine *machine = data;
  gsize m = machine->coefficients->cols;
  vt_kernel_values (VT_KERNEL_RBF, machine->gamma, distances, m, distances);
  machine->scores->data[row] =
      cblas_ddot (m, machine->coefficients->data, 1, distances, 1) - machine->offsets[0];
}

/* Classes by classes: how far the row's class leads the column's. */
static VtMatrix *
decide_pairs (const Machine *machine, const double *likeness)
{
  gsize k = machine->scores->cols;
  VtMatrix *lead = vt_matrix_new (k, k);
  for (gsize s = 0; s < machine->coefficients->cols; s++) {
    gsize own = (gsize) machine->classes[s];
    /* A vector has a coefficient against each class but its own. */
    for (gsize c = 0; c + 1 < k; c++) {
      gsize other = c < own ? c : c + 1;
      vt_matrix_row (lead, own)[other] += vt_matrix_row (machine->coefficients, c)[s] * likeness[s];
    }
  }
  const double *offset = machine->offsets;
  for (gsize a = 0; a < k; a++) {
    for (gsize b = a + 1; b < k; b++) {
      lead->data[a * k + b] += lead->data[b * k + a] - *offset++;
      lead->data[b * k + a] = -lead->data[a * k + b];
    }
  }
  return lead;
}

/* As in LIBSVM, a level pair votes for its later class, and a tie in votes goes to the earlier. */
static gsize
most_voted (const VtMatrix *lead)
{
  gsize winner = 0, most = 0;
  for (gsize a = 0; a < lead->rows; a++) {
    const double *over = vt_matrix_row (lead, a);
    gsize votes = 0;
    for (gsize b = 0; b < lead->cols; b++)
      if (over[b] > 0 || (over[b] == 0 && a > b))
        votes++;
    if (votes > most) {
      winner = a;
      most = votes;
    }
  }
  return winner;
}

/* The scores sum to 1, and the winner's stands above the others by its narrowest lead. */
static void
predict_class (gsize row, double *distances, gpointer data)
{
  const Machine *machine = data;
  vt_kernel_values (VT_KERNEL_RBF, machine->gamma, distances, machine->coefficients->cols, distances);
  g_autoptr (VtMatrix) lead = decide_pairs (machine, distances);
  gsize k = lead->rows, winner = most_voted (lead);
  double margin = 1;
  for (gsize b = 0; b < k; b++)
    if (b != winner)
      margin = MIN (margin, lead->data[winner * k + b]);
  margin = MAX (margin, LEAST_MARGIN);
  double *scores = vt_matrix_row (machine->scores, row);
  for (gsize a = 0; a < k; a++)
    scores[a] = (1 - margin) / (double) k;
  scores[winner] += margin;
}

gboolean
vt_svm_predict (const VtArrays *state, const VtMatrix *x, VtMatrix *scores, VtRun *run, GError **error)
{
  const VtMatrix *vectors = vt_arrays_need_matrix (state, "vectors", VT_ANY, x->cols, error);
  if (!vectors)
    return FALSE;
  gboolean classes = scores->cols > 1;
  gsize k = MAX (scores->cols, 2), m = vectors->rows;
  Machine machine = { .coefficients = vt_arrays_need_matrix (state, "coefficients", k - 1, m, error),
                      .gamma = vt_arrays_number (state, "gamma", NAN),
                      .scores = scores };
  machine.offsets = vt_arrays_need_vector (state, "offsets", k * (k - 1) / 2, error);
  machine.classes = classes ? vt_arrays_need_vector (state, "classes", m, error) : NULL;
  if (!machine.coefficients || !machine.offsets || !(machine.gamma > 0))
    return vt_arrays_damaged ("gamma", error);
  for (gsize s = 0; classes && s < m; s++)
    if (!machine.classes || !(machine.classes[s] >= 0 && machine.classes[s] < (double) k))
      return vt_arrays_damaged ("classes", error);
  return vt_distances_for_each (x, vectors, classes ? predict_class : predict_number, &machine, run, error);
}
