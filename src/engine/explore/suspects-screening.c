/* A wrong value hides in a fit that has learned it, and spoils the predictions of others. So every value is
 * predicted held out, errors are measured by their median, and the worst values are set aside and the rest
 * fitted again until the same ones stay aside. A sound value that was set aside by mistake comes back then.
 */
#include "engine/explore/suspects-screening.h"

#include <math.h>
#include <string.h>

#include "data/exclusions.h"
#include "data/parts.h"
#include "engine/validation/division.h"
#include "engine/validation/trial.h"
#include "methods/steps.h"
#include "numeric/error-scale.h"
#include "numeric/leverage.h"

#define FEWEST_VALUES 10
#define MOST_ROUNDS 4
#define SHARE_OF_WORST 0.25 /* a score below this share of the worst may be the worst's doing */
#define USUAL_LEVERAGE 2
#define CLEAR_GAIN 0.9 /* of the error, for a later candidate to take the place of an earlier one */

/* The first is linear, so a gross value cannot bend it, and it clears the way for the others. */
static const struct {
  const char *step; /* for a recipe that has none */
  const char *model;
  gsize fewest_values, most_values;
} candidates[] = {
  { NULL, "pls", 0, G_MAXSIZE },
  { "snv", "pls", 0, 3000 },
  { "snv", "kernel-ridge", 50, 600 },
};

typedef struct {
  const VtDataset *dataset;
  const VtColumn *column;
  VtScreening *screening;
  guint8 *aside; /* per sample */
  gsize n_values;
  VtRecipe *recipe; /* that gave the screening its expected values */
  VtRun *run;
} Inquiry;

static void
clear_inquiry (Inquiry *inquiry)
{
  vt_screening_free (inquiry->screening);
  g_free (inquiry->aside);
  g_clear_pointer (&inquiry->recipe, vt_recipe_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Inquiry, clear_inquiry)

static double *
new_missing (gsize n)
{
  double *numbers = g_new (double, n + 1);
  for (gsize i = 0; i < n; i++)
    numbers[i] = NAN;
  return numbers;
}

VtScreening *
vt_screening_new_blank (const VtDataset *dataset, const char *target)
{
  gsize n = dataset->n_samples;
  VtScreening *screening = g_new (VtScreening, 1);
  *screening = (VtScreening){ g_strdup (target), NULL,           NULL, n, new_missing (n), new_missing (n),
                              new_missing (n),   new_missing (n) };
  return screening;
}

void
vt_screening_free (VtScreening *screening)
{
  if (!screening)
    return;
  g_free (screening->target);
  g_free (screening->method);
  g_free (screening->failure);
  g_free (screening->values);
  g_free (screening->expected);
  g_free (screening->leverage);
  g_free (screening->scale);
  g_free (screening);
}

static VtCohort *
gather_trusted (const Inquiry *inquiry, VtRun *run, GError **error)
{
  const char *target = inquiry->column->name;
  g_autoptr (GPtrArray) ids = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (gsize s = 0; s < inquiry->dataset->n_samples; s++)
    if (inquiry->aside[s])
      g_ptr_array_add (ids, (gpointer) inquiry->dataset->samples[s].id);
  g_autoptr (VtDataset) trusted = vt_dataset_ref (inquiry->dataset);
  if (ids->len > 0) {
    vt_dataset_unref (trusted);
    trusted =
        vt_dataset_exclude_values (inquiry->dataset, target, (const char *const *) ids->pdata, "", error);
  }
  return trusted ? vt_cohort_new (trusted, (const char *[]){ target, NULL }, VT_TASK_REGRESSION, run, error)
                 : NULL;
}

/* Per sample of the dataset, the mean of its rows in the cohort. */
static double *
mean_by_sample (const VtCohort *cohort, const double *per_row)
{
  gsize n = cohort->dataset->n_samples;
  double *means = g_new0 (double, n + 1);
  g_autofree guint *rows = g_new0 (guint, n + 1);
  for (gsize i = 0; i < cohort->n; i++) {
    means[cohort->samples[i]] += per_row[i];
    rows[cohort->samples[i]]++;
  }
  for (gsize s = 0; s < n; s++)
    means[s] = rows[s] > 0 ? means[s] / rows[s] : NAN;
  return means;
}

/* One by one, since a sample that is out of training may well have a spectrum that cannot be predicted. */
static void
predict_untrusted (const Inquiry *inquiry, const VtPredictor *predictor, double *expected, VtRun *run)
{
  const VtDataset *dataset = inquiry->dataset;
  for (guint s = 0; s < dataset->n_samples && vt_run_check (run, NULL); s++) {
    const VtSample *sample = &dataset->samples[s];
    gboolean untrusted = inquiry->aside[s] || vt_dataset_withheld (dataset, inquiry->column, sample);
    if (!untrusted || !vt_dataset_sample_included (dataset, sample))
      continue;
    g_autoptr (VtDataset) alone = vt_dataset_slice (dataset, s, 1);
    g_autoptr (VtSpectra) spectra = vt_spectra_from_dataset (alone, NULL, 0, NULL);
    g_autoptr (VtMatrix) value = spectra ? vt_predictor_predict (predictor, spectra, 0, run, NULL) : NULL;
    if (value)
      expected[s] = value->data[0];
  }
}

/* A prediction beyond all the lab values speaks against the spectrum, and not against the lab. */
static void
keep_within_values (const VtScreening *screening, double *expected)
{
  double low = INFINITY, high = -INFINITY;
  for (gsize s = 0; s < screening->n; s++) {
    low = fmin (low, screening->values[s]);
    high = fmax (high, screening->values[s]);
  }
  for (gsize s = 0; s < screening->n; s++)
    if (!isnan (screening->values[s]))
      expected[s] = CLAMP (expected[s], low, high);
}

/* Per sample of the dataset. */
static double *
expect (const Inquiry *inquiry, const VtRecipe *recipe, GError **error)
{
  g_autoptr (VtRun) run = vt_run_child (inquiry->run, 0, 1.0 / (MOST_ROUNDS + G_N_ELEMENTS (candidates)));
  vt_run_mute (run);
  g_autoptr (VtCohort) cohort = gather_trusted (inquiry, run, error);
  g_autoptr (VtPartition) partition =
      cohort ? vt_cohort_divide (cohort, recipe->split, recipe->seed, run, error) : NULL;
  g_autoptr (VtTrial) trial = partition ? vt_trial_new (cohort, recipe, run, error) : NULL;
  gboolean any_untrusted =
      vt_column_count_withheld (inquiry->column) > 0 || memchr (inquiry->aside, TRUE, inquiry->screening->n);
  g_autoptr (VtOutOfFold) outcome =
      trial ? vt_trial_run (trial, 0, partition, any_untrusted, run, error) : NULL;
  if (!outcome)
    return NULL;
  double *expected = mean_by_sample (cohort, outcome->scores->data);
  if (outcome->final)
    predict_untrusted (inquiry, outcome->final, expected, run);
  keep_within_values (inquiry->screening, expected);
  return expected;
}

/* Takes `expected`. A model is less sure of an unusual spectrum, so its lab value gets more room. */
static void
accept (Inquiry *inquiry, const VtRecipe *recipe, double *expected)
{
  VtScreening *screening = inquiry->screening;
  VtRecipe *earlier = inquiry->recipe;
  inquiry->recipe = vt_recipe_ref (recipe);
  g_clear_pointer (&earlier, vt_recipe_unref);
  g_free (screening->expected);
  g_free (screening->scale);
  screening->expected = expected;
  screening->scale = vt_error_scales (screening->values, expected, screening->n);
  for (gsize s = 0; s < screening->n; s++)
    screening->scale[s] *= sqrt (fmax (1, screening->leverage[s] / USUAL_LEVERAGE));
}

/* Tells whether that changed anything. */
static gboolean
set_worst_aside (Inquiry *inquiry)
{
  const VtScreening *screening = inquiry->screening;
  double worst = 0;
  for (gsize s = 0; s < screening->n; s++)
    if (!inquiry->aside[s])
      worst = fmax (worst, fabs (vt_screening_score (screening, s, screening->values[s])));
  gboolean changed = FALSE;
  for (gsize s = 0; s < screening->n; s++) {
    double score = fabs (vt_screening_score (screening, s, screening->values[s]));
    guint8 aside = score > VT_SUSPECT_SCORE && (inquiry->aside[s] || score > SHARE_OF_WORST * worst);
    changed |= aside != inquiry->aside[s];
    inquiry->aside[s] = aside;
  }
  return changed;
}

/* A refit that fails, as when the values that remain are all alike, leaves the last one standing. */
static void
refit_until_settled (Inquiry *inquiry)
{
  for (guint round = 0; round < MOST_ROUNDS && set_worst_aside (inquiry); round++) {
    double *expected = expect (inquiry, inquiry->recipe, NULL);
    if (!expected)
      return;
    accept (inquiry, inquiry->recipe, expected);
  }
}

static void
set_method (VtRecipe *recipe, VtMethodKind kind, const char *text)
{
  g_autoptr (VtSpec) spec = vt_spec_parse (kind, text, NULL);
  vt_recipe_set_method (recipe, spec);
}

static VtRecipe *
new_candidate (const VtRecipe *given, gsize index)
{
  VtRecipe *recipe = vt_recipe_copy (given);
  if (candidates[index].step && given->steps->len == 0)
    set_method (recipe, VT_METHOD_STEP, candidates[index].step);
  set_method (recipe, VT_METHOD_MODEL, candidates[index].model);
  return recipe;
}

/* The closer the fit, the smaller the slip that shows. A candidate that does not suit the data is passed
 * over. */
static void
try_candidates (Inquiry *inquiry, const VtRecipe *first)
{
  const VtScreening *screening = inquiry->screening;
  for (gsize c = 1; c < G_N_ELEMENTS (candidates); c++) {
    if (inquiry->n_values < candidates[c].fewest_values || inquiry->n_values > candidates[c].most_values)
      continue;
    g_autoptr (VtRecipe) recipe = new_candidate (first, c);
    if (vt_recipe_equal (recipe, first))
      continue;
    g_autofree double *expected = expect (inquiry, recipe, NULL);
    double to_beat = CLEAR_GAIN * vt_error_scale (screening->values, screening->expected, screening->n);
    if (expected && vt_error_scale (screening->values, expected, screening->n) < to_beat)
      accept (inquiry, recipe, g_steal_pointer (&expected));
  }
}

/* Reads the values, and measures the leverage of the spectra after the steps that learn nothing. */
static gboolean
survey (Inquiry *inquiry, const VtRecipe *recipe, GError **error)
{
  VtScreening *screening = inquiry->screening;
  g_autoptr (VtRun) run = vt_run_child (inquiry->run, 0, 0);
  vt_run_mute (run);
  g_autoptr (VtCohort) cohort = gather_trusted (inquiry, run, error);
  if (!cohort)
    return FALSE;
  g_free (screening->values);
  screening->values = mean_by_sample (cohort, cohort->targets[0].values);
  for (gsize s = 0; s < screening->n; s++)
    inquiry->n_values += !isnan (screening->values[s]);
  if (inquiry->n_values < FEWEST_VALUES)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("It takes at least %d values of “%s” to tell which are doubtful"), FEWEST_VALUES,
                    screening->target);
  g_autoptr (VtSpectra) spectra =
      vt_steps_run (recipe->steps, 0, vt_steps_count_fixed (recipe->steps), cohort->spectra, run, error);
  if (!spectra || !vt_spectra_check_complete (spectra, error))
    return FALSE;
  VtMatrix x = vt_spectra_flat (spectra);
  g_autofree double *leverage = vt_leverage (&x, run, error);
  if (!leverage)
    return FALSE;
  g_free (screening->leverage);
  screening->leverage = mean_by_sample (cohort, leverage);
  return TRUE;
}

static char *
dup_method (const VtRecipe *recipe)
{
  g_autofree char *steps = vt_recipe_dup_steps_label (recipe), *model = vt_spec_to_label (recipe->model);
  return *steps ? g_strdup_printf ("%s → %s", steps, model) : g_strdup (model);
}

VtScreening *
vt_screening_new (const VtDataset *dataset, const char *target, const VtRecipe *recipe, gboolean choose,
                  VtRun *run, GError **error)
{
  const VtColumn *column = vt_dataset_column (dataset, target, error);
  if (!column)
    return NULL;
  g_auto (Inquiry) inquiry = { dataset, column, vt_screening_new_blank (dataset, column->name),
                               g_new0 (guint8, dataset->n_samples + 1), .run = run };
  g_autoptr (VtRecipe) first = choose ? new_candidate (recipe, 0) : vt_recipe_copy (recipe);
  set_method (first, VT_METHOD_SPLIT, "kfold");
  double *expected = survey (&inquiry, first, error) ? expect (&inquiry, first, error) : NULL;
  if (!expected)
    return NULL;
  accept (&inquiry, first, expected);
  refit_until_settled (&inquiry);
  if (choose) {
    try_candidates (&inquiry, first);
    refit_until_settled (&inquiry);
  }
  inquiry.screening->method = dup_method (inquiry.recipe);
  return vt_run_check (run, error) ? g_steal_pointer (&inquiry.screening) : NULL;
}
