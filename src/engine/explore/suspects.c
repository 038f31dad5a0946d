#include "engine/explore/suspects.h"

#include <math.h>

#include "data/exclusions.h"
#include "data/no-data.h"

#define FEWEST_LEVELS 5 /* a column with fewer different numbers names kinds, such as a year or a batch */

void
vt_suspects_free (VtSuspects *suspects)
{
  if (!suspects)
    return;
  vt_dataset_unref (suspects->dataset);
  g_ptr_array_unref (suspects->screenings);
  g_array_unref (suspects->listed);
  g_array_unref (suspects->excluded);
  g_free (suspects);
}

static gboolean
holds_lab_values (const VtDataset *dataset, const VtColumn *column)
{
  if (!vt_role_is_for_lab_values (column->role))
    return FALSE;
  if (column->role == VT_ROLE_TARGET || vt_column_count_withheld (column) > 0)
    return TRUE;
  g_autoptr (GHashTable) levels = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = 0; i < column->n && g_hash_table_size (levels) < FEWEST_LEVELS; i++)
    if (column->texts[i])
      g_hash_table_add (levels, column->texts[i]);
  return g_hash_table_size (levels) >= FEWEST_LEVELS && vt_column_is_numeric (column) &&
         vt_dataset_column_is_per_sample (dataset, column);
}

static gboolean
holds_only_words (const VtColumn *column)
{
  gboolean any = FALSE;
  for (gsize i = 0; i < column->n; i++) {
    if (!isnan (column->numbers[i]))
      return FALSE;
    any = any || column->texts[i];
  }
  return any;
}

static GPtrArray *
find_columns (const VtDataset *dataset, const VtRecipe *recipe, GError **error)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  for (GStrv target = recipe->targets; *target; target++) {
    const VtColumn *column = vt_dataset_column (dataset, *target, error);
    if (!column)
      return NULL;
    if (column->role == VT_ROLE_CLASS || holds_only_words (column)) {
      vt_fail (error, VT_ERROR_DATA, _ ("“%s” holds classes, and suspects are sought among numbers only"),
               column->name);
      return NULL;
    }
    if (!g_ptr_array_find (columns, column, NULL))
      g_ptr_array_add (columns, (gpointer) column);
  }
  for (guint c = 0; !recipe->targets[0] && c < dataset->columns->len; c++)
    if (holds_lab_values (dataset, dataset->columns->pdata[c]))
      g_ptr_array_add (columns, dataset->columns->pdata[c]);
  if (columns->len > 0)
    return g_steal_pointer (&columns);
  vt_fail_with (error, VT_ERROR_DATA, VT_REMEDY (VT_SETTING_LAB_SHEET),
                _ ("No column holds numbers from the lab. Add a sheet of lab values"));
  return NULL;
}

static void
add_withheld (VtSuspects *suspects, guint target, const VtColumn *column)
{
  const VtDataset *dataset = suspects->dataset;
  for (guint s = 0; s < dataset->n_samples; s++) {
    const VtWithheld *withheld = vt_dataset_withheld (dataset, column, &dataset->samples[s]);
    if (!withheld || !vt_dataset_sample_included (dataset, &dataset->samples[s]))
      continue;
    gboolean is_code = withheld->kind == VT_WITHHELD_CODE;
    VtSuspect suspect = { s, target, .hint = is_code ? VT_HINT_NO_DATA : VT_HINT_NONE, .withheld = withheld };
    if (!vt_number_parse (withheld->text, -1, '.', &suspect.value))
      suspect.value = NAN;
    suspect.score = vt_screening_score (suspects->screenings->pdata[target], s, suspect.value);
    g_array_append_val (is_code ? suspects->listed : suspects->excluded, suspect);
  }
}

static int
compare_suspects (gconstpointer a, gconstpointer b)
{
  const VtSuspect *first = a, *second = b;
  if (!first->withheld != !second->withheld)
    return first->withheld ? -1 : 1;
  double one = fmax (0, fabs (first->score)), other = fmax (0, fabs (second->score));
  return (one < other) - (one > other);
}

/* One target that cannot be fitted does not stop the others. Fails if none can. */
static gboolean
screen_all (VtSuspects *suspects, const GPtrArray *columns, const VtRecipe *recipe, gboolean choose,
            VtRun *run, GError **error)
{
  g_autoptr (GError) first_failure = NULL;
  gboolean any = FALSE;
  for (guint t = 0; t < columns->len && vt_run_check (run, NULL); t++) {
    const char *target = ((const VtColumn *) columns->pdata[t])->name;
    g_autoptr (VtRun) part = vt_run_child (run, t, 1.0 / columns->len);
    vt_run_set_seed (part, recipe->seed);
    vt_run_say (part, _ ("Looking for doubtful values of %s"), target);
    g_autoptr (GError) failure = NULL;
    VtScreening *screening = vt_screening_new (suspects->dataset, target, recipe, choose, part, &failure);
    any = any || screening;
    if (!screening) {
      screening = vt_screening_new_blank (suspects->dataset, target);
      screening->failure = g_strdup_printf (_ ("“%s” was not checked. %s"), target, failure->message);
    }
    if (!first_failure)
      first_failure = g_steal_pointer (&failure);
    g_ptr_array_add (suspects->screenings, screening);
  }
  if (!any && first_failure)
    g_propagate_error (error, g_steal_pointer (&first_failure));
  return any;
}

VtSuspects *
vt_suspects_new (const VtDataset *dataset, const VtRecipe *recipe, gboolean choose, VtRun *run,
                 GError **error)
{
  g_autoptr (VtSuspects) suspects = g_new (VtSuspects, 1);
  *suspects = (VtSuspects){ vt_dataset_without_codes (dataset, run),
                            g_ptr_array_new_with_free_func ((GDestroyNotify) vt_screening_free),
                            g_array_new (FALSE, FALSE, sizeof (VtSuspect)),
                            g_array_new (FALSE, FALSE, sizeof (VtSuspect)) };
  g_autoptr (GPtrArray) columns = find_columns (suspects->dataset, recipe, error);
  if (!columns)
    return NULL;
  g_autoptr (GError) failure = NULL;
  gboolean any_fitted = screen_all (suspects, columns, recipe, choose, run, &failure);
  if (!vt_run_check (run, error))
    return NULL;
  for (guint t = 0; t < columns->len; t++) {
    add_withheld (suspects, t, columns->pdata[t]);
    vt_suspects_judge (suspects->screenings, t, suspects->listed);
  }
  if (!any_fitted && suspects->listed->len + suspects->excluded->len == 0) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }
  for (guint t = 0; t < columns->len; t++) {
    const VtScreening *screening = suspects->screenings->pdata[t];
    if (screening->failure)
      vt_run_warn (run, "%s", screening->failure);
  }
  g_array_sort (suspects->listed, compare_suspects);
  return g_steal_pointer (&suspects);
}

VtSuspects *
vt_suspects_of_study (const VtStudy *study, VtRun *run, GError **error)
{
  g_autoptr (VtRecipe) own = vt_study_recipe (study);
  g_autoptr (VtRecipe) recipe = vt_recipe_copy (own);
  vt_recipe_set_targets (recipe, NULL, (const char *const *) own->log_targets);
  return vt_suspects_new (study->dataset, recipe, TRUE, run, error);
}

const VtSuspect *
vt_suspects_at (const VtSuspects *suspects, gsize row)
{
  if (row < suspects->listed->len)
    return &g_array_index (suspects->listed, VtSuspect, row);
  return &g_array_index (suspects->excluded, VtSuspect, row - suspects->listed->len);
}

static void
add_rounded (VtTable *table, double number, int digits)
{
  vt_table_add_shown (table, number, VT_ROUNDED (number, digits));
}

/* Without trailing zeros, as a lab would write it. */
static const char *
format_value (char buffer[VT_NUMBER_SIZE], double value)
{
  return isnan (value) ? "" : g_ascii_formatd (buffer, VT_NUMBER_SIZE, "%.6g", value);
}

/* All but the hint. */
static void
add_cells (VtTable *table, const VtSuspects *suspects, const VtSuspect *suspect)
{
  const VtScreening *screening = suspects->screenings->pdata[suspect->target];
  vt_table_add_text (table, suspects->dataset->samples[suspect->sample].id);
  vt_table_add_text (table, screening->target);
  vt_table_add_shown (table, suspect->value, format_value ((char[VT_NUMBER_SIZE]){ 0 }, suspect->value));
  add_rounded (table, screening->expected[suspect->sample], 3);
  add_rounded (table, fabs (suspect->score), 2);
}

VtTable *
vt_suspects_to_csv_table (const VtSuspects *suspects)
{
  static const char *const hint_ids[] = { [VT_HINT_NONE] = "",
                                          [VT_HINT_NO_DATA] = "no-data",
                                          [VT_HINT_DECIMAL] = "decimal",
                                          [VT_HINT_SWAP] = "swap:" };
  VtTable *table = vt_table_new ("sample", "target", "value", "expected", "score", "hint", NULL);
  for (guint row = 0; row < suspects->listed->len; row++) {
    const VtSuspect *suspect = vt_suspects_at (suspects, row);
    const char *partner =
        suspect->hint == VT_HINT_SWAP ? suspects->dataset->samples[suspect->partner].id : "";
    g_autofree char *hint = g_strconcat (hint_ids[suspect->hint], partner, NULL);
    add_cells (table, suspects, suspect);
    vt_table_add_text (table, hint);
  }
  return table;
}

char *
vt_suspect_dup_hint (const VtSuspects *suspects, const VtSuspect *suspect)
{
  const VtScreening *screening = suspects->screenings->pdata[suspect->target];
  if (suspect->withheld && suspect->withheld->kind == VT_WITHHELD_CODE)
    return g_strdup (_ ("No-data code, not trained on"));
  if (suspect->withheld)
    return g_strdup_printf (_ ("Excluded: %s"), suspect->withheld->reason ? suspect->withheld->reason : "");
  switch (suspect->hint) {
  case VT_HINT_NO_DATA:
    return g_strdup (_ ("Stands for no data?"));
  case VT_HINT_DECIMAL:
    return g_strdup_printf (_ ("Slipped decimal: %s?"),
                            format_value ((char[VT_NUMBER_SIZE]){ 0 }, suspect->mended));
  case VT_HINT_SWAP:
    return g_strdup_printf (_ ("Swapped with %s?"), suspects->dataset->samples[suspect->partner].id);
  case VT_HINT_NONE:
    break;
  }
  if (screening->leverage[suspect->sample] > VT_UNUSUAL_LEVERAGE)
    return g_strdup (_ ("Unusual spectrum: the value may be sound"));
  return NULL;
}

VtTable *
vt_suspects_to_table (const VtSuspects *suspects)
{
  VtTable *table = vt_table_new (_ ("Sample"), _ ("Target"), _ ("Lab value"), _ ("Expected"), _ ("Score"),
                                 _ ("Hint"), NULL);
  for (guint row = 0; row < suspects->listed->len + suspects->excluded->len; row++) {
    g_autofree char *hint = vt_suspect_dup_hint (suspects, vt_suspects_at (suspects, row));
    add_cells (table, suspects, vt_suspects_at (suspects, row));
    vt_table_add_text (table, hint);
  }
  return table;
}
