/* The held-out figures with and without the exclusions that were made after seeing residuals. */
#include "engine/validation/hindsight.h"
#include "engine/validation/result-tables.h"
#include "plot/report/report-parts.h"

static void
add_row (VtTable *table, const VtResult *result, const char *data)
{
  g_autofree char *target = vt_result_dup_target_title (result), *figures = vt_report_dup_figures (result);
  vt_table_add_text (table, target);
  vt_table_add_text (table, data);
  vt_table_add_text (table, figures);
}

gboolean
vt_report_add_hindsight (VtPages *pages, const VtDataset *dataset, const GPtrArray *results, VtRun *run,
                         GError **error)
{
  g_autoptr (VtTable) table = vt_table_new (_ ("Target"), _ ("Data"), _ ("On held-out samples"), NULL);
  g_autoptr (GPtrArray) known = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  for (guint i = 0; i < results->len; i++) {
    const VtResult *result = results->pdata[i];
    g_autoptr (VtRun) part = vt_run_child (run, i, 1.0 / results->len);
    g_autoptr (GError) failure = NULL;
    const VtResult *whole = vt_result_without_hindsight (result, dataset, known, part, &failure);
    if (!vt_run_check (run, error))
      return FALSE;
    if (!whole && !failure)
      continue;
    add_row (table, result, _ ("With the exclusions"));
    if (whole) {
      add_row (table, whole, _ ("Without the exclusions"));
    } else {
      vt_report_fact (table, result->target.name, "%s", _ ("Without the exclusions"));
      vt_table_add_text (table, failure->message);
    }
  }
  if (vt_table_rows (table) == 0)
    return TRUE;
  vt_pages_write (pages, VT_PARAGRAPH_SECTION, "%s", _ ("Exclusions made after seeing residuals"));
  vt_pages_write (
      pages, VT_PARAGRAPH_BODY, "%s",
      _ ("Leaving out what a model misses always improves its figures. Unless the lab has confirmed "
         "those faults, expect the figures without the exclusions on new samples."));
  vt_pages_add_table (pages, table, G_MAXUINT);
  return TRUE;
}
