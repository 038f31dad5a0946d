/* What must hold for every method. It walks the registry, so a new one is tested without a line here. */
#include "support/recipes.h"

#define SAMPLES 32
#define BANDS 24
#define OWN_SPLIT "column:name=set"

/* A method under test inside a recipe. A step is followed by PLS. */
typedef struct {
  const VtMethod *method;
  const char *target;
} Subject;

/* Its windows lie in the ultraviolet and visible, off this data's axis. */
static gboolean
is_off_axis (const VtMethod *method)
{
  return g_str_equal (method->id, "libs-lines");
}

static VtResult *
run_subject (const Subject *subject, const VtDataset *dataset, const char *split, guint threads,
             GError **error)
{
  g_autofree char *text = vt_test_quick_text (subject->method);
  gboolean is_step = subject->method->kind == VT_METHOD_STEP;
  g_autoptr (VtRecipe) recipe =
      vt_test_recipe (subject->target, is_step ? text : "", is_step ? "pls" : text, split);
  return vt_test_validate (dataset, recipe, threads, error);
}

static VtDataset *
draft_with_own_values (const VtDataset *dataset)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  vt_matrix_unref (draft->values);
  draft->values = vt_matrix_copy (dataset->values);
  return draft;
}

static void
assert_same_but_for (const VtResult *a, const VtResult *b, gsize except)
{
  for (gsize i = 0; i < a->n; i++) {
    if (i != except && a->target.labels)
      g_assert_cmpstr (a->target.labels[(gsize) a->predicted->data[i]], ==,
                       b->target.labels[(gsize) b->predicted->data[i]]);
    else if (i != except)
      g_assert_cmpfloat (a->predicted->data[i], ==, b->predicted->data[i]);
  }
}

/* Scores, not labels, so that a leak too small to change a class still shows. */
static void
assert_same_predictor (const VtPredictor *a, const VtPredictor *b, const VtSpectra *spectra)
{
  g_autoptr (VtRun) one = vt_run_new (NULL, 1, 1);
  g_autoptr (VtRun) many = vt_run_new (NULL, 2, 3);
  g_autoptr (VtMatrix) expected = vt_predictor_predict (a, spectra, 0, one, NULL);
  g_autoptr (VtMatrix) scores = vt_predictor_predict (b, spectra, 0, many, NULL);
  g_assert_cmpstr (vt_matrix_digest (scores), ==, vt_matrix_digest (expected));
  g_autoptr (VtSpectra) alone = vt_spectra_pick (spectra, (guint[]){ 5 }, 1);
  g_autoptr (VtMatrix) its_scores = vt_predictor_predict (b, alone, 0, many, NULL);
  for (gsize c = 0; c < scores->cols; c++)
    g_assert_cmpfloat (its_scores->data[c], ==, vt_matrix_row (expected, 5)[c]);
}

/* With any one entry of a state replaced by a matrix of the wrong shape, predicting must not crash. */
static void
check_damaged_state (const VtChain *chain, gboolean of_step, const VtSpectra *spectra)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  const VtArrays *sound = of_step ? vt_arrays_group (chain->step_states, "0") : chain->state;
  for (gsize i = 0; i < vt_arrays_length (sound); i++) {
    g_autoptr (VtArrays) state = vt_arrays_copy (sound);
    g_autoptr (VtArrays) step_states = vt_arrays_new ();
    vt_arrays_add_matrix (state, vt_arrays_at (sound, i)->name, 2, 1);
    vt_arrays_set_group (step_states, "0", state);
    VtChain damaged = *chain;
    if (of_step)
      damaged.step_states = step_states;
    else
      damaged.state = state;
    g_autoptr (GError) error = NULL;
    g_autoptr (VtMatrix) scores = vt_chain_predict (&damaged, spectra, 0, run, &error);
    g_assert_true ((scores == NULL) == (error != NULL));
  }
}

static void
test_honest_and_repeatable (gconstpointer data)
{
  const Subject *subject = data;
  g_autoptr (VtDataset) dataset = vt_test_dataset (SAMPLES, BANDS, 1);
  g_autoptr (VtSpectra) spectra = vt_spectra_from_scans (dataset);
  g_autoptr (VtResult) result = run_subject (subject, dataset, OWN_SPLIT, 1, NULL);

  g_autoptr (VtResult) threaded = run_subject (subject, dataset, OWN_SPLIT, 4, NULL);
  assert_same_predictor (result->predictor, threaded->predictor, spectra);
  if (vt_method_find (subject->method->kind, subject->method->id, NULL)) {
    g_autoptr (VtArrays) stored = vt_predictor_to_arrays (result->predictor);
    g_autoptr (VtPredictor) loaded = vt_predictor_from_arrays (stored, NULL);
    assert_same_predictor (result->predictor, loaded, spectra);
  }
  check_damaged_state (result->predictor->members[0].chain, subject->method->kind == VT_METHOD_STEP, spectra);

  g_autoptr (VtDataset) other_targets = vt_dataset_draft (dataset);
  VtColumn *target =
      vt_dataset_edit_column (other_targets, vt_dataset_column (dataset, subject->target, NULL));
  for (gsize i = 3; i < SAMPLES; i += 4)
    vt_column_set_text (target, i, result->target.labels ? "a new class" : i % 8 == 3 ? "1000" : "-7");
  g_autoptr (VtResult) relabelled =
      run_subject (subject, vt_dataset_seal (other_targets), OWN_SPLIT, 2, NULL);
  assert_same_but_for (result, relabelled, SAMPLES);
  assert_same_predictor (result->predictor, relabelled->predictor, spectra);

  g_autoptr (VtDataset) other_spectrum = draft_with_own_values (dataset);
  for (gsize j = 0; j < BANDS; j++)
    vt_matrix_row (other_spectrum->values, 3)[j] *= j % 3 ? 0.5 : 1.1;
  g_autoptr (VtResult) disturbed =
      run_subject (subject, vt_dataset_seal (other_spectrum), OWN_SPLIT, 2, NULL);
  assert_same_but_for (result, disturbed, 3);
  assert_same_predictor (result->predictor, disturbed->predictor, spectra);
}

/* Each sample three times over with a little noise; as a series, at the times 0, 30 and 60. */
static VtDataset *
triplicate (const VtDataset *dataset, gboolean as_series)
{
  gsize count = 3 * dataset->n_scans;
  g_autofree guint *scans = g_new (guint, count);
  g_autoptr (VtColumn) time = vt_column_new ("time", count);
  for (guint i = 0; i < count; i++) {
    scans[i] = i / 3;
    vt_column_set_number (time, i, 30 * (i % 3));
  }
  VtDataset *draft = vt_dataset_draft_of_scans (dataset, scans, count);
  g_autoptr (VtMatrix) noise = vt_test_noise (count, draft->values->cols, 9);
  for (gsize i = 0; i < count * noise->cols; i++)
    draft->values->data[i] += 1e-5 * noise->data[i];
  time->role = as_series ? VT_ROLE_TIME : VT_ROLE_NOTE;
  vt_dataset_put_column (draft, time);
  return vt_dataset_seal (draft);
}

static VtDataset *
with_random_target (const VtDataset *dataset, guint64 seed)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  g_autoptr (VtMatrix) noise = vt_test_noise (dataset->n_scans, 1, seed);
  VtColumn *y = vt_dataset_edit_column (draft, vt_dataset_column (dataset, "y", NULL));
  for (gsize i = 0; i < dataset->n_scans; i++)
    vt_column_set_number (y, i, 10 + noise->data[i]);
  return vt_dataset_seal (draft);
}

/* Over three targets, since one random target of 40 values can follow the spectra by chance. */
static void
assert_nothing_learned (const char *steps, const char *model, gsize bands)
{
  g_autoptr (VtDataset) plain = vt_test_dataset (40, bands, 2);
  double r2 = 0;
  for (guint64 seed = 77; seed < 80; seed++) {
    g_autoptr (VtDataset) random = with_random_target (plain, seed);
    g_autoptr (VtDataset) dataset = triplicate (random, FALSE);
    g_autoptr (VtResult) result = vt_test_train (dataset, "y", steps, model, "kfold:folds=3", NULL);
    g_assert_cmpfloat (result->summary[VT_HELD_OUT].mean.of[VT_STAT_N], ==, 40);
    r2 += result->summary[VT_HELD_OUT].mean.of[VT_STAT_R2] / 3;
  }
  g_test_message ("Held-out R² of “%s” and “%s” on a random target: %.3f", steps, model, r2);
  g_assert_cmpfloat (r2, <, 0.1);
}

static void
test_random_target (gconstpointer data)
{
  const VtMethod *method = ((const Subject *) data)->method;
  g_autofree char *text = vt_test_quick_text (method);
  if (method->kind == VT_METHOD_MODEL) {
    assert_nothing_learned ("", text, BANDS);
    return;
  }
  /* With many bands to choose from, a step that saw a held-out value would show it. */
  gsize bands = method->flags & VT_NEEDS_TARGET ? 300 : BANDS;
  assert_nothing_learned (text, "pls", bands);
  if (!method->learn)
    return;
  g_autofree char *on_each_scan = g_strconcat (text, " average", NULL);
  assert_nothing_learned (on_each_scan, "pls", bands);
  assert_nothing_learned (text, "search:candidates=6", bands);
}

/* `causes` is a regular expression for what a refusal may say; with NULL the method must run. */
static void
assert_sound_or_refused (const Subject *subject, const VtDataset *dataset, const char *split,
                         const char *causes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtResult) result = run_subject (subject, dataset, split, 2, &error);
  if (result) {
    VtStat stat = result->target.labels ? VT_STAT_ACCURACY : VT_STAT_RMSE;
    g_assert_true (isfinite (result->summary[VT_HELD_OUT].mean.of[stat]));
    return;
  }
  gboolean wrong_task = g_str_equal (subject->target, "class") &&
                        (subject->method->flags & VT_REGRESSION_ONLY) &&
                        strstr (error->message, "numbers only");
  gboolean wrong_axis = is_off_axis (subject->method) && strstr (error->message, "libs-lines");
  g_assert_true (error->domain == VT_ERROR);
  if (!wrong_task && !wrong_axis && !(causes && g_regex_match_simple (causes, error->message, 0, 0)))
    g_test_fail_printf ("Expected a result or “%s”, and got: %s", causes, error->message);
}

static void
test_tiny_input (gconstpointer data)
{
  for (gsize n = 1; n <= 4; n++) {
    g_autoptr (VtDataset) few = vt_test_dataset (n, BANDS, 3);
    assert_sound_or_refused (data, few, "leave-one-out", "only one sample|at least two");
  }
  g_autoptr (VtDataset) one_band = vt_test_dataset (12, 1, 3);
  assert_sound_or_refused (data, one_band, OWN_SPLIT, "bands|flat");
}

typedef enum {
  CONSTANT_BAND,
  SAME_TRAINING_SPECTRA,
  MISSING_VALUE,
  HUGE_VALUES,
  CONSTANT_TRAINING_TARGET,
  N_FAULTS,
} Fault;

static VtDataset *
with_fault (const VtDataset *dataset, const char *target_name, Fault fault)
{
  VtDataset *draft = draft_with_own_values (dataset);
  VtColumn *target = vt_dataset_edit_column (draft, vt_dataset_column (dataset, target_name, NULL));
  for (gsize i = 0; i < draft->n_scans; i++) {
    gboolean trains = i % 4 != 3;
    double *row = vt_matrix_row (draft->values, i);
    for (gsize j = 0; j < BANDS; j++) {
      if ((fault == CONSTANT_BAND && j == 2) || (fault == SAME_TRAINING_SPECTRA && trains))
        row[j] = 0.5;
      if (fault == HUGE_VALUES)
        row[j] *= 1e200;
    }
    if (fault == CONSTANT_TRAINING_TARGET && trains)
      vt_column_set_text (target, i, g_str_equal (target_name, "class") ? "low" : "4");
  }
  if (fault == MISSING_VALUE)
    vt_matrix_row (draft->values, 1)[6] = NAN;
  return vt_dataset_seal (draft);
}

static void
test_awkward_input (gconstpointer data)
{
  static const char *const causes[N_FAULTS] = {
    [SAME_TRAINING_SPECTRA] = "two distinct training samples|all the same|flat|No pair of bands",
    [MISSING_VALUE] = "Sample “s2” has no value",
    [HUGE_VALUES] = "too large|extreme values|No pair of bands|“s1” has no value" /* as a step overflowed */,
    [CONSTANT_TRAINING_TARGET] = "at least two classes|same for all samples",
  };
  const Subject *subject = data;
  g_autoptr (VtDataset) plain = vt_test_dataset (16, BANDS, 4);
  for (Fault fault = 0; fault < N_FAULTS; fault++) {
    g_autoptr (VtDataset) dataset = with_fault (plain, subject->target, fault);
    assert_sound_or_refused (subject, dataset, OWN_SPLIT, causes[fault]);
  }
}

static void
test_series (gconstpointer data)
{
  const Subject *subject = data;
  g_autoptr (VtDataset) plain = vt_test_dataset (SAMPLES, BANDS, 5);
  g_autoptr (VtDataset) series = triplicate (plain, TRUE);
  g_autoptr (VtResult) result = run_subject (subject, series, OWN_SPLIT, 2, NULL);
  g_assert_cmpuint (result->n, ==, SAMPLES);
  if (subject->method->kind == VT_METHOD_MODEL)
    g_assert_cmpuint (result->recipe->steps->len, ==, !(subject->method->flags & VT_TAKES_SERIES));
}

/* A method for bands says so, and any other runs. */
static void
test_process_table (gconstpointer data)
{
  const Subject *subject = data;
  g_autoptr (VtDataset) plain = vt_test_dataset (SAMPLES, BANDS, 5);
  g_autoptr (VtDataset) table = vt_dataset_draft (plain);
  for (gsize c = 0; c < 3; c++) {
    g_autoptr (VtColumn) input = vt_column_new ((char[]){ (char) ('a' + c), 0 }, SAMPLES);
    input->role = VT_ROLE_INPUT;
    for (gsize i = 0; i < SAMPLES; i++)
      vt_column_set_number (input, i, vt_matrix_row (plain->values, i)[6 + 6 * c] * pow (100, (double) c));
    vt_dataset_put_column (table, input);
  }
  vt_dataset_seal (table);
  if (!(subject->method->flags & VT_NEEDS_BANDS)) {
    assert_sound_or_refused (subject, table, OWN_SPLIT, NULL);
    return;
  }
  g_autoptr (GError) error = NULL;
  g_assert_null (run_subject (subject, table, OWN_SPLIT, 2, &error));
  g_assert_error (error, VT_ERROR, VT_ERROR_DATA);
  g_autofree char *cause = g_strdup_printf ("“%s” needs spectra", subject->method->id);
  vt_assert_contains (error->message, cause);
}

static void
test_declaration (gconstpointer data)
{
  const VtMethod *method = data;
  g_assert_true (vt_method_find (method->kind, method->id, NULL) == method);
  g_assert_true (method->label && method->summary);
  for (const VtParam *param = method->params; param && param->key; param++) {
    g_assert_true (param->label && param->help);
    g_autofree char *canonical = param->fallback ? vt_param_normalise (param, param->fallback, NULL) : NULL;
    g_assert_cmpstr (canonical, ==, param->fallback);
    if (param->search_max > param->search_min)
      g_assert_true (param->search_min >= param->min && param->search_max <= param->max);
  }
  g_autofree char *quick = vt_test_quick_text (method);
  g_autoptr (VtSpec) spec = vt_spec_parse (method->kind, quick, NULL);
  g_autofree char *text = vt_spec_to_text (spec);
  g_autoptr (VtSpec) again = vt_spec_parse (method->kind, text, NULL);
  g_assert_true (vt_spec_equal (spec, again));
}

static void
add_case (const VtMethod *method, const char *target, const char *name, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/%s/%s/%s", method->id, name, target);
  g_test_add_data_func_full (path, g_memdup2 (&(Subject){ method, target }, sizeof (Subject)), test, g_free);
}

static void
add_cases (const VtMethod *method)
{
  if (!is_off_axis (method)) {
    add_case (method, "y", "honest", test_honest_and_repeatable);
    add_case (method, "y", "random-target", test_random_target);
    add_case (method, "y", "series", test_series);
  }
  add_case (method, "y", "process-table", test_process_table);
  add_case (method, "y", "tiny", test_tiny_input);
  add_case (method, "y", "awkward", test_awkward_input);
  if (method->kind == VT_METHOD_STEP && !method->learn)
    return;
  add_case (method, "class", "tiny", test_tiny_input);
  add_case (method, "class", "awkward", test_awkward_input);
  if (!(method->flags & VT_REGRESSION_ONLY))
    add_case (method, "class", "honest", test_honest_and_repeatable);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  for (VtMethodKind kind = VT_METHOD_STEP; kind <= VT_METHOD_SPLIT; kind++) {
    for (const VtMethod *const *method = vt_methods (kind); *method; method++) {
      g_autofree char *path = g_strdup_printf ("/%s/declaration", (*method)->id);
      g_test_add_data_func (path, *method, test_declaration);
      if (kind != VT_METHOD_SPLIT)
        add_cases (*method);
    }
  }
  add_cases (&vt_test_step_best_bands);
  add_cases (&vt_test_step_noise_weights);
  return g_test_run ();
}
