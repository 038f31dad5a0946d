/* Every model looks for cancellation while it fits, and then stops. A fit is cancelled at a chosen look, so
 * that no clock is involved. */
#include "support/recipes.h"

/* On one thread, so these need no lock. */
static gsize looks, cancel_at;

/* It takes the place of GIO's own in this program, and every look of a run comes here. */
gboolean
g_cancellable_set_error_if_cancelled (GCancellable *cancellable, GError **error)
{
  looks++;
  gboolean cancelled = cancel_at > 0 && looks >= cancel_at;
  if (cancelled)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
  return cancelled;
}

/* How often a fit looks, if it is cancelled at this look, counting from 1; or never, for 0. */
static gsize
count_looks (const VtMethod *method, gsize cancelled_at)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (32, 24, 6);
  g_autoptr (VtSpectra) spectra = vt_spectra_from_scans (dataset);
  VtSampleSet samples = { spectra, "y", vt_dataset_column (dataset, "y", NULL)->numbers };
  g_autoptr (VtTraining) training = vt_training_new (&samples, NULL, 0);
  g_autofree char *text = vt_test_quick_text (method);
  g_autoptr (VtSpec) model = vt_spec_parse (VT_METHOD_MODEL, text, NULL);
  g_autoptr (GPtrArray) steps = vt_specs_copy (NULL);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (GError) error = NULL;

  looks = 0;
  cancel_at = cancelled_at;
  g_autoptr (VtPredictor) predictor =
      vt_predictor_fit (&(VtPlan){ .steps = steps, .model = model, .diagnose = TRUE }, training, run, &error);
  cancel_at = 0;
  if (cancelled_at > 0)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true ((predictor == NULL) == (cancelled_at > 0));
  return looks;
}

static void
test_model (gconstpointer method)
{
  /* The baseline never looks, so what is counted for it is the chain's own look after any fit. */
  gsize of_chain = count_looks (vt_method_with_flag (VT_METHOD_MODEL, VT_BASELINE), 0);
  gsize total = count_looks (method, 0);
  g_test_message ("%zu looks", total);
  g_assert_cmpuint (total, >, of_chain);

  /* Wherever it is cancelled, it gives no model. */
  const gsize points = 8;
  for (gsize point = 0; point <= points; point++)
    count_looks (method, 1 + point * (total - 1) / points);

  /* And it does not go through the rest of its work first. */
  g_assert_cmpuint (count_looks (method, 1 + total / 5), <=, total / 2);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  for (const VtMethod *const *method = vt_methods (VT_METHOD_MODEL); *method; method++) {
    g_autofree char *path = g_strconcat ("/cancellation/", (*method)->id, NULL);
    if (!((*method)->flags & VT_BASELINE))
      g_test_add_data_func (path, *method, test_model);
  }
  return g_test_run ();
}
