#include "engine/validation/cohort.h"

#include <math.h>

#include "data/levels.h"
#include "data/no-data.h"
#include "data/parts.h"

#define MAX_CLASSES 200

VtCohort *
vt_cohort_ref (const VtCohort *cohort)
{
  return g_atomic_rc_box_acquire ((VtCohort *) cohort);
}

void
vt_target_clear (VtTarget *target)
{
  g_free (target->name);
  g_free (target->unit);
  g_free (target->values);
  g_strfreev (target->labels);
}

static void
clear_cohort (gpointer data)
{
  VtCohort *cohort = data;
  for (gsize t = 0; t < cohort->n_targets; t++)
    vt_target_clear (&cohort->targets[t]);
  g_free (cohort->targets);
  g_free (cohort->samples);
  vt_kin_clear (&cohort->kin);
  g_free (cohort->named_groups);
  g_free (cohort->groups);
  vt_spectra_unref (cohort->spectra);
  vt_dataset_unref (cohort->dataset);
  vt_dataset_unref (cohort->given);
}

void
vt_cohort_unref (VtCohort *cohort)
{
  if (cohort)
    g_atomic_rc_box_release_full (cohort, clear_cohort);
}

static GPtrArray *
find_target_columns (const VtDataset *dataset, const char *const *names, GError **error)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  for (; names && *names; names++) {
    const VtColumn *column = vt_dataset_column (dataset, *names, error);
    if (!column)
      return NULL;
    if (column->role == VT_ROLE_INPUT) {
      vt_fail (error, VT_ERROR_USAGE, _ ("“%s” cannot be both an input and a target"), column->name);
      return NULL;
    }
    if (!g_ptr_array_find (columns, column, NULL))
      g_ptr_array_add (columns, (gpointer) column);
  }
  return g_steal_pointer (&columns);
}

static void
choose_samples (VtCohort *cohort, const GPtrArray *columns)
{
  const VtDataset *dataset = cohort->dataset;
  cohort->samples = g_new (guint, dataset->n_samples + 1);
  for (guint s = 0; s < dataset->n_samples; s++) {
    gboolean wanted = columns->len == 0;
    for (guint t = 0; t < columns->len; t++) {
      const VtColumn *column = columns->pdata[t];
      wanted = wanted || column->texts[vt_dataset_sample_cell (dataset, column, &dataset->samples[s], NULL)];
    }
    if (wanted && vt_dataset_sample_included (dataset, &dataset->samples[s]))
      cohort->samples[cohort->n++] = s;
  }
}

static gboolean
read_classes (const VtCohort *cohort, const VtColumn *column, VtTarget *target, VtRun *run, GError **error)
{
  g_autoptr (VtLevels) levels = vt_levels_new (cohort->dataset, column, cohort->samples, cohort->n, error);
  if (!levels)
    return FALSE;
  if (levels->k > MAX_CLASSES)
    return vt_fail (error, VT_ERROR_LIMIT,
                    _ ("“%s” has %zu different values, and the limit for classes is %d"), column->name,
                    levels->k, MAX_CLASSES);
  if (levels->variant)
    vt_run_warn (run, _ ("Classes of “%s” that differ only in letter case, such as “%s”, count as one"),
                 column->name, levels->variant);
  for (gsize i = 0; i < cohort->n; i++)
    target->values[i] = levels->level[i] < levels->k ? (double) levels->level[i] : NAN;
  target->labels = g_steal_pointer (&levels->labels);
  return TRUE;
}

static gboolean
read_target (const VtCohort *cohort, const VtColumn *column, VtTask task, VtTarget *target, VtRun *run,
             GError **error)
{
  *target = (VtTarget){ .name = g_strdup (column->name),
                        .unit = g_strdup (column->unit),
                        .basis = column->basis,
                        .values = g_new (double, cohort->n + 1) };
  if (task == VT_TASK_CLASSIFICATION || (task == VT_TASK_AUTO && column->role == VT_ROLE_CLASS))
    return read_classes (cohort, column, target, run, error);
  g_autofree guint *cells = vt_sample_cells (cohort->dataset, column, cohort->samples, cohort->n, error);
  if (!cells)
    return FALSE;

  gsize numbers = 0, words = 0;
  guint first_word = 0;
  for (gsize i = 0; i < cohort->n; i++) {
    target->values[i] = column->numbers[cells[i]];
    if (!isnan (target->values[i]))
      numbers++;
    else if (column->texts[cells[i]] && words++ == 0)
      first_word = cells[i];
  }
  if (numbers + words == 0)
    return vt_fail (error, VT_ERROR_DATA, _ ("No included sample has a value of “%s”"), column->name);
  /* A few words among numbers are slips, not classes. */
  if (task == VT_TASK_AUTO && words >= numbers)
    return read_classes (cohort, column, target, run, error);
  return words == 0 ||
         vt_fail_with (
             error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_TASK, "classification"),
             _ ("Sample “%s” has “%s” in “%s”, which is not a number. Correct it, or predict classes"),
             cohort->dataset->scans[first_word].sample, column->texts[first_word], column->name);
}

static gboolean
find_named_groups (VtCohort *cohort, GError **error)
{
  cohort->named_groups = vt_groups_alone (cohort->n);
  for (guint c = 0; c < cohort->dataset->columns->len; c++) {
    const VtColumn *column = cohort->dataset->columns->pdata[c];
    if (column->role != VT_ROLE_GROUP)
      continue;
    g_autoptr (VtLevels) levels = vt_levels_new (cohort->dataset, column, cohort->samples, cohort->n, error);
    if (!levels)
      return FALSE;
    g_autofree guint *groups = vt_levels_groups (levels);
    g_autofree guint *before = cohort->named_groups;
    cohort->named_groups = vt_groups_merge (cohort->n, before, groups, cohort->n);
  }
  return TRUE;
}

VtKin
vt_cohort_find_kin (const VtCohort *cohort, const guint *rows, gsize count, const VtRun *run)
{
  const VtTarget *first = cohort->n_targets > 0 ? &cohort->targets[0] : NULL;
  g_autofree guint *samples = g_new (guint, count);
  g_autofree double *values = first ? g_new (double, count) : NULL;
  for (gsize i = 0; i < count; i++) {
    samples[i] = cohort->samples[rows[i]];
    if (first)
      values[i] = first->values[rows[i]];
  }
  g_autoptr (VtSpectra) spectra = vt_spectra_pick (cohort->spectra, rows, count);
  return vt_kin_find (&(VtKinInput){ cohort->dataset, samples, spectra, values, first && first->labels },
                      run);
}

static VtDataset *
prepare_dataset (const VtDataset *given, const char *const *targets, VtRun *run, GError **error)
{
  g_autoptr (VtDataset) without_codes = vt_dataset_without_codes (given, run);
  g_autoptr (GPtrArray) columns = find_target_columns (without_codes, targets, error);
  return columns ? vt_dataset_in_parts (without_codes, columns, run) : NULL;
}

VtCohort *
vt_cohort_new (const VtDataset *given, const char *const *targets, VtTask task, VtRun *run, GError **error)
{
  g_autoptr (VtDataset) dataset = prepare_dataset (given, targets, run, error);
  if (!dataset)
    return NULL;
  g_autoptr (GPtrArray) columns = find_target_columns (dataset, targets, NULL);
  g_autoptr (VtCohort) cohort = g_atomic_rc_box_new0 (VtCohort);
  cohort->given = vt_dataset_ref (given);
  cohort->dataset = vt_dataset_ref (dataset);
  cohort->n_targets = columns->len;
  cohort->targets = g_new0 (VtTarget, columns->len);
  choose_samples (cohort, columns);
  for (guint t = 0; t < columns->len; t++)
    if (!read_target (cohort, columns->pdata[t], task, &cohort->targets[t], run, error))
      return NULL;
  cohort->spectra = vt_spectra_from_dataset (dataset, cohort->samples, cohort->n, error);
  if (!cohort->spectra || !find_named_groups (cohort, error))
    return NULL;
  g_autofree guint *all = vt_groups_alone (cohort->n);
  cohort->kin = vt_cohort_find_kin (cohort, all, cohort->n, run);
  cohort->groups = vt_groups_merge (cohort->n, cohort->kin.all, cohort->named_groups, cohort->n);
  return g_steal_pointer (&cohort);
}

VtSampleSet
vt_cohort_samples (const VtCohort *cohort, gsize target, const VtSpectra *spectra)
{
  const VtTarget *wanted = &cohort->targets[target];
  return (VtSampleSet){ .spectra = spectra,
                        .target = wanted->name,
                        .values = wanted->values,
                        .labels = (const char *const *) wanted->labels,
                        .groups = cohort->groups,
                        .dataset = cohort->dataset };
}

VtTraining *
vt_cohort_dup_training (const VtCohort *cohort)
{
  VtSampleSet samples = { .spectra = cohort->spectra, .groups = cohort->groups, .dataset = cohort->dataset };
  if (cohort->n_targets > 0)
    samples = vt_cohort_samples (cohort, 0, cohort->spectra);
  return vt_training_new (&samples, NULL, 0);
}

gsize
vt_cohort_find_target (const VtCohort *cohort, const char *name)
{
  gsize target = 0;
  while (target < cohort->n_targets && !g_str_equal (cohort->targets[target].name, name))
    target++;
  return target;
}
