#include "support/stored.h"

#include "engine/calibration/check.h"
#include "engine/storage/study-file.h"
#include "engine/validation/validate.h"
#include "support/support.h"

GPtrArray *
vt_test_results (const VtDataset *dataset, const char *words)
{
  static const char *const prefixes[] = {
    [VT_METHOD_STEP] = "step=", [VT_METHOD_MODEL] = "model=", [VT_METHOD_SPLIT] = "split="
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (VtRecipe) recipe = vt_recipe_new ();
  g_auto (GStrv) list = g_strsplit (words, " ", -1);
  const char *targets[8] = { 0 }, *logs[2] = { 0 }, **target = targets;
  for (GStrv word = list; *word; word++) {
    if (!strchr (*word, '='))
      *target++ = *word;
    if (g_str_has_prefix (*word, "log="))
      logs[0] = strchr (*word, '=') + 1;
    for (VtMethodKind kind = 0; kind < G_N_ELEMENTS (prefixes); kind++) {
      g_autoptr (VtSpec) spec = g_str_has_prefix (*word, prefixes[kind])
                                    ? vt_spec_parse (kind, strchr (*word, '=') + 1, &error)
                                    : NULL;
      g_assert_no_error (error);
      if (spec)
        vt_recipe_set_method (recipe, spec);
    }
  }
  vt_recipe_set_targets (recipe, targets, logs);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  GPtrArray *results = vt_validate (dataset, recipe, run, &error);
  g_assert_no_error (error);
  return results;
}

VtCalibration *
vt_test_calibrate (const VtDataset *dataset, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) results = vt_test_results (dataset, words);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  VtCalibration *calibration = vt_calibration_new (dataset, results, run, &error);
  g_assert_no_error (error);
  return calibration;
}

VtPrediction *
vt_test_predict (const VtCalibration *calibration, const VtDataset *dataset)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  VtPrediction *prediction = vt_predict (calibration, dataset, run, &error);
  g_assert_no_error (error);
  return prediction;
}

VtDataset *
vt_test_with_values (const VtDataset *dataset, const VtAxis *axis, const VtMatrix *values)
{
  VtDataset *draft = vt_dataset_draft (dataset);
  vt_axis_unref (draft->axis);
  vt_matrix_unref (draft->values);
  draft->axis = vt_axis_ref (axis ? axis : dataset->axis);
  draft->values = vt_matrix_ref (values);
  return vt_dataset_seal (draft);
}

void
vt_assert_same_arrays (const VtArrays *a, const VtArrays *b)
{
  g_assert_cmpuint (vt_arrays_length (a), ==, vt_arrays_length (b));
  for (gsize i = 0; i < vt_arrays_length (a); i++) {
    const VtEntry *x = vt_arrays_at (a, i), *y = vt_arrays_at (b, i);
    g_assert_cmpstr (x->name, ==, y->name);
    g_assert_cmpint (x->kind, ==, y->kind);
    if (x->kind == VT_ENTRY_NUMBER && !(isnan (x->number) && isnan (y->number)))
      g_assert_cmpmem (&x->number, sizeof (double), &y->number, sizeof (double));
    if (x->kind == VT_ENTRY_TEXT)
      g_assert_cmpstr (x->text, ==, y->text);
    if (x->kind == VT_ENTRY_TEXTS)
      g_assert_cmpstrv (x->texts, y->texts);
    if (x->kind == VT_ENTRY_GROUP)
      vt_assert_same_arrays (x->group, y->group);
    if (x->kind == VT_ENTRY_MATRIX) {
      g_assert_true (x->matrix->rows == y->matrix->rows && x->matrix->cols == y->matrix->cols);
      g_assert_cmpstr (vt_matrix_digest (x->matrix), ==, vt_matrix_digest (y->matrix));
    }
  }
}

static const double wild_numbers[] = { -2, 0, 1, 2.5, 1e9, NAN, INFINITY };

static VtMatrix *
damage_matrix (const VtMatrix *matrix, guint way)
{
  if (way == G_N_ELEMENTS (wild_numbers))
    return vt_matrix_new (matrix->rows, matrix->cols / 2);
  if (way > G_N_ELEMENTS (wild_numbers))
    return vt_matrix_new (matrix->rows > 1 ? 0 : 2, matrix->cols);
  VtMatrix *copy = vt_matrix_copy (matrix);
  for (gsize i = 0; i < copy->rows * copy->cols; i += 1 + way % 2 * 7)
    copy->data[i] = wild_numbers[way];
  return copy;
}

static void
damage_entry (VtArrays *into, const VtEntry *entry, guint way)
{
  static const char *const wild_texts[] = { "", "x", "class", "time", "input", "mean", "snv", "daf", "cm-1" };
  if (way == VT_TEST_DAMAGES - 1 || (entry->kind == VT_ENTRY_GROUP && way % 2)) {
    if (entry->kind == VT_ENTRY_TEXT)
      vt_arrays_set_number (into, entry->name, 1);
    else
      vt_arrays_set_text (into, entry->name, "x");
  } else if (entry->kind == VT_ENTRY_NUMBER) {
    vt_arrays_set_number (into, entry->name,
                          way < G_N_ELEMENTS (wild_numbers) ? wild_numbers[way]
                                                            : entry->number + (way % 2 ? 1 : -1));
  } else if (entry->kind == VT_ENTRY_TEXT) {
    vt_arrays_set_text (into, entry->name, wild_texts[way]);
  } else if (entry->kind == VT_ENTRY_TEXTS) {
    g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
    for (gsize i = way % 3 == 0; way < 8 && entry->texts[0] && entry->texts[i]; i++)
      g_strv_builder_add (builder, way % 3 == 1 ? wild_texts[way] : entry->texts[i]);
    if (way % 3 == 2 && way < 8)
      g_strv_builder_add (builder, wild_texts[way + 1]);
    g_auto (GStrv) texts = g_strv_builder_end (builder);
    vt_arrays_set_texts (into, entry->name, (const char *const *) texts);
  } else if (entry->kind == VT_ENTRY_MATRIX) {
    g_autoptr (VtMatrix) matrix = damage_matrix (entry->matrix, way);
    vt_arrays_set_matrix (into, entry->name, matrix);
  } else {
    vt_arrays_add_group (into, entry->name);
  }
}

static VtArrays *
damage (const VtArrays *arrays, gsize *countdown, guint way)
{
  for (gsize i = 0; i < vt_arrays_length (arrays); i++) {
    const VtEntry *entry = vt_arrays_at (arrays, i);
    gboolean here = (*countdown)-- == 0;
    g_autoptr (VtArrays) inner =
        !here && entry->kind == VT_ENTRY_GROUP ? damage (entry->group, countdown, way) : NULL;
    if (!here && !inner)
      continue;
    VtArrays *copy = vt_arrays_copy (arrays);
    if (here)
      damage_entry (copy, entry, way);
    else
      vt_arrays_set_group (copy, entry->name, inner);
    return copy;
  }
  return NULL;
}

VtArrays *
vt_test_damage (const VtArrays *arrays, gsize entry, guint way)
{
  return damage (arrays, &entry, way);
}

static void
exercise_calibration (const VtCalibration *calibration, const VtDataset *dataset, VtRun *run)
{
  g_free (vt_calibration_dup_label (calibration));
  vt_table_unref (vt_calibration_describe (calibration));
  g_autoptr (VtPrediction) prediction = vt_predict (calibration, dataset, run, NULL);
  if (!prediction)
    return;
  vt_table_unref (vt_prediction_long_table (prediction));
  vt_table_unref (vt_prediction_wide_table (prediction));
  vt_prediction_unref (vt_prediction_convert (prediction, VT_BASIS_DRY_ASH_FREE, 10, NULL));
  g_autoptr (GPtrArray) checks = vt_checks_new (calibration, prediction, NULL);
  if (checks)
    vt_table_unref (vt_checks_summary ((const VtCheck *const *) checks->pdata, checks->len));
}

static void
exercise_study (const VtStudy *study, VtRun *run)
{
  vt_table_unref (vt_results_predictions (study->results));
  g_ptr_array_unref (vt_study_recipes (study));
  for (guint i = 0; i < study->results->len; i++) {
    const VtResult *result = study->results->pdata[i];
    if (result->target.labels)
      vt_matrix_unref (vt_result_confusion (result, VT_HELD_OUT));
    g_autoptr (GPtrArray) one = g_ptr_array_new ();
    g_ptr_array_add (one, (gpointer) result);
    g_autoptr (VtCalibration) calibration = vt_calibration_new (study->dataset, one, run, NULL);
    if (calibration)
      exercise_calibration (calibration, study->dataset, run);
  }
}

gboolean
vt_test_exercise (VtArchiveKind kind, const VtArrays *contents)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtStudy) study = kind == VT_ARCHIVE_STUDY ? vt_study_from_arrays (contents, &error) : NULL;
  g_autoptr (VtCalibration) calibration =
      kind == VT_ARCHIVE_STUDY ? NULL : vt_calibration_from_arrays (contents, &error);
  g_assert_true ((error == NULL) == (study || calibration));
  g_autoptr (VtDataset) dataset = calibration ? vt_test_dataset (3, 12, 5) : NULL;
  if (study)
    exercise_study (study, run);
  if (calibration)
    exercise_calibration (calibration, dataset, run);
  return error == NULL;
}

static gpointer
keep (const VtArrays *contents, GError **error)
{
  return vt_arrays_ref (contents);
}

VtArrays *
vt_test_unpack (VtArchiveKind kind, const char *path)
{
  g_autoptr (GError) error = NULL;
  VtArrays *contents = vt_archive_load (kind, path, keep, &error);
  g_assert_no_error (error);
  return contents;
}
