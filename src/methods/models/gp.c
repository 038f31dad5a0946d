#include "numeric/gp.h"

#include <gsl/gsl_randist.h>

#include "methods/diagnostic.h"
#include "methods/tuning.h"

/* Tuning takes dozens of decompositions, each cubic in the samples, so it sees at most this many. */
#define MOST_TO_TUNE 1000

static const VtChoice shapes[] = {
  [VT_GP_MATERN] = { "matern", N_ ("Matérn 5/2") },
  [VT_GP_RBF] = { "rbf", N_ ("RBF") },
  { 0 },
};

typedef struct {
  VtMatrix *x, *y;
} Samples;

static void
clear_samples (Samples *samples)
{
  vt_matrix_unref (samples->x);
  vt_matrix_unref (samples->y);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Samples, clear_samples)

/* Copies count once, with their mean target: a row typed twice would pass for proof that there is no noise.
 */
static Samples
merge_copies (const VtTraining *training)
{
  gsize n = training->spectra->n, kept = 0;
  g_autofree guint *first = vt_spectra_find_copies (training->spectra);
  g_autofree guint *rows = g_new (guint, n), *seen = g_new0 (guint, n);
  g_autoptr (VtMatrix) means = vt_matrix_new (n, 1);
  for (guint i = 0; i < n; i++) {
    guint original = first[i];
    seen[original]++;
    means->data[original] += (training->y->data[i] - means->data[original]) / seen[original];
    if (first[i] == i)
      rows[kept++] = i;
  }
  return (Samples){ vt_matrix_pick_rows (training->spectra->x, rows, kept),
                    vt_matrix_pick_rows (means, rows, kept) };
}

static Samples
draw_for_tuning (const Samples *all, const VtRun *run)
{
  gsize n = all->x->rows;
  if (n <= MOST_TO_TUNE)
    return (Samples){ vt_matrix_ref (all->x), vt_matrix_ref (all->y) };
  g_autoptr (gsl_rng) rng = vt_run_rng (run, 0);
  g_autofree guint *rows = g_new (guint, n);
  for (guint i = 0; i < n; i++)
    rows[i] = i;
  gsl_ran_shuffle (rng, rows, n, sizeof (guint));
  return (Samples){ vt_matrix_pick_rows (all->x, rows, MOST_TO_TUNE),
                    vt_matrix_pick_rows (all->y, rows, MOST_TO_TUNE) };
}

typedef struct {
  const Samples *samples;
  VtGpKernel kernels[2];
} Candidates;

static gboolean
tune_candidate (gsize index, gpointer data, VtRun *run, GError **error)
{
  Candidates *candidates = data;
  return vt_gp_tune (&candidates->kernels[index], candidates->samples->x, candidates->samples->y->data, run,
                     error);
}

static gboolean
choose_kernel (const VtSpec *spec, const VtAxis *axis, const Samples *samples, VtGpKernel *kernel, VtRun *run,
               GError **error)
{
  gboolean scale_per_input = axis->names && axis->n <= VT_GP_MAX_LENGTHS;
  gsize n_lengths = scale_per_input ? axis->n : 1;
  g_auto (Samples) drawn = draw_for_tuning (samples, run);
  Candidates candidates = { &drawn, { { VT_GP_MATERN, n_lengths }, { VT_GP_RBF, n_lengths } } };
  gsize count = G_N_ELEMENTS (candidates.kernels);
  if (vt_spec_has (spec, "kernel")) {
    candidates.kernels[0].shape = vt_spec_choice (spec, "kernel");
    count = 1;
  }
  g_autoptr (VtRun) part = vt_run_child (run, 0, 0.9);
  if (!vt_run_parallel (part, count, tune_candidate, &candidates, error))
    return FALSE;
  *kernel = candidates.kernels[0];
  for (gsize i = 1; i < count; i++)
    if (candidates.kernels[i].surprise < kernel->surprise)
      *kernel = candidates.kernels[i];
  return TRUE;
}

static void
add_setting (VtTable *table, const char *name, double value)
{
  vt_table_add_text (table, name);
  vt_table_add_number (table, value);
}

static void
show_kernel (VtArrays *diagnostics, const VtGpKernel *kernel, const VtAxis *axis)
{
  g_autoptr (VtTable) table = vt_table_new (_ ("Setting"), _ ("Value"), NULL);
  vt_table_add_text (table, _ ("Kernel"));
  vt_table_add_text (table, _ (shapes[kernel->shape].label));
  add_setting (table, _ ("Curved part (target SDs)"), kernel->signal);
  add_setting (table, _ ("Linear part (target SDs)"), kernel->trend);
  add_setting (table, _ ("Noise (target SDs)"), kernel->noise);
  if (kernel->n_lengths == 1) {
    add_setting (table, _ ("Length scale (input SDs)"), kernel->lengths[0]);
  } else {
    g_autoptr (VtMatrix) lengths = vt_matrix_new_from (1, axis->n, kernel->lengths);
    VtArrays *bars =
        vt_diagnostic_bands (diagnostics, _ ("Length scales"), _ ("Length scale (input SDs)"), axis, lengths);
    vt_arrays_set_text (bars, "caption",
                        _ ("The shorter the scale, the more the target bends with that input."));
  }
  vt_diagnostic_table (diagnostics, _ ("Kernel"), table);
}

static gboolean
fit_gp (const VtSpec *spec, const VtTraining *training, VtFit *fit, VtRun *run, GError **error)
{
  g_auto (Samples) samples = merge_copies (training);
  VtGpKernel kernel;
  if (!choose_kernel (spec, training->spectra->axis, &samples, &kernel, run, error))
    return FALSE;
  if (!vt_spec_has (spec, "kernel"))
    vt_arrays_set_text (fit->chosen, "kernel", shapes[kernel.shape].id);
  if (fit->diagnostics)
    show_kernel (fit->diagnostics, &kernel, training->spectra->axis);
  return vt_gp_fit (&kernel, samples.x, samples.y->data, fit->state, run, error);
}

static gboolean
predict_gp (const VtSpec *spec, const VtArrays *state, const VtSpectra *spectra, VtMatrix *scores, VtRun *run,
            GError **error)
{
  return vt_gp_predict (state, spectra->x, scores, run, error);
}

static const VtParam params[] = {
  { "kernel", N_ ("Kernel"),
    N_ ("RBF is the smoother. If unset, the one that makes the training data likelier"), VT_PARAM_CHOICE,
    .choices = shapes },
  { 0 },
};

const VtMethod vt_model_gp = {
  .id = "gp",
  .label = N_ ("Gaussian process"),
  .summary = N_ ("A linear trend plus a smooth surface that tunes itself. Often the best on small tables."),
  .source = "Rasmussen and Williams 2006",
  .kind = VT_METHOD_MODEL,
  .flags = VT_REGRESSION_ONLY | VT_SCALE_INPUTS | VT_SCALE_TARGET,
  .params = params,
  .max_samples = VT_MAX_KERNEL_SAMPLES,
  .fit = fit_gp,
  .predict = predict_gp,
};
