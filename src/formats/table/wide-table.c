#include "formats/table/wide-table.h"

#include <math.h>

#include "base/number.h"
#include "base/table.h"
#include "formats/table/headings.h"

#define CELLS_PER_ITEM 65536
#define SIMULATED "simulated"

typedef struct {
  const VtDataset *dataset;
  const VtSpectra *spectra;
  GPtrArray *columns;
  GPtrArray *pieces; /* GString, per item */
  gsize per_item;
} Job;

static void
add_text (GString *out, const char *text)
{
  vt_field_append (g_string_append_c (out, ','), text ? text : "", ',');
}

static gboolean
write_rows (gsize item, gpointer data, VtRun *run, GError **error)
{
  const Job *job = data;
  GString *out = job->pieces->pdata[item];
  for (gsize i = item * job->per_item; i < MIN ((item + 1) * job->per_item, job->dataset->n_scans); i++) {
    vt_field_append (out, job->dataset->scans[i].sample, ',');
    for (guint c = 0; c < job->columns->len; c++)
      add_text (out, ((VtColumn *) job->columns->pdata[c])->texts[i]);
    for (gsize j = 0; j < job->spectra->axis->n; j++)
      g_string_append (g_string_append_c (out, ','), VT_EXACT (vt_matrix_row (job->spectra->x, i)[j]));
    g_string_append_c (out, '\n');
  }
  return TRUE;
}

static void
free_piece (gpointer piece)
{
  if (piece)
    g_string_free (piece, TRUE);
}

gboolean
vt_wide_table_says_simulated (const VtDataset *dataset)
{
  const VtColumn *column = vt_dataset_column (dataset, SIMULATED, NULL);
  for (gsize i = 0; column && i < column->n; i++)
    if (column->texts[i] && g_ascii_strcasecmp (column->texts[i], "yes") == 0)
      return TRUE;
  return FALSE;
}

/* NULL if reading would exclude the same scans without it, and take no sample for a sum. */
static VtColumn *
list_exclusions (const VtDataset *dataset, const VtMatrix *x)
{
  g_autoptr (VtColumn) reasons = vt_column_new (VT_EXCLUDED_HEADING, dataset->n_scans);
  gboolean needed = FALSE;
  for (gsize i = 0; i < dataset->n_scans; i++) {
    const VtScan *scan = &dataset->scans[i];
    vt_column_set_text (reasons, i, scan->excluded && !*scan->excluded ? _ ("Excluded") : scan->excluded);
    needed = needed || vt_heading_is_summary (scan->sample) || (scan->excluded && dataset->axis->n == 0);
    for (gsize j = 0; scan->excluded && !needed && j < x->cols; j++)
      needed = !isnan (vt_matrix_row (x, i)[j]);
  }
  return needed ? g_steal_pointer (&reasons) : NULL;
}

GString *
vt_wide_table_write (const VtDataset *dataset, const VtSpectra *spectra, VtRun *run, GError **error)
{
  const VtAxis *axis = spectra->axis;
  g_autoptr (GString) out = g_string_new ("sample");
  g_autoptr (GPtrArray) columns = g_ptr_array_new (), pieces = g_ptr_array_new_with_free_func (free_piece);
  for (guint c = 0; c < dataset->columns->len; c++) {
    VtColumn *column = dataset->columns->pdata[c];
    if (axis->names && g_strv_contains ((const char *const *) axis->names, column->name))
      continue;
    g_ptr_array_add (columns, column);
    /* A name that is a number would read back as a band. */
    gboolean number = vt_number_parse (column->name, -1, '.', &(double){ 0 });
    g_autofree char *name = g_strconcat (number ? "[" : "", column->name, number ? "]" : "", NULL);
    add_text (out, name);
  }
  g_autoptr (VtColumn) label = vt_column_new (SIMULATED, dataset->n_scans);
  if (dataset->simulated && !vt_dataset_column (dataset, SIMULATED, NULL)) {
    for (gsize i = 0; i < label->n; i++)
      vt_column_set_text (label, i, "yes");
    g_ptr_array_add (columns, label);
    add_text (out, SIMULATED);
  }
  g_autoptr (VtColumn) reasons = list_exclusions (dataset, spectra->x);
  if (reasons) {
    g_ptr_array_add (columns, reasons);
    add_text (out, reasons->name);
  }
  for (gsize j = 0; j < axis->n; j++)
    add_text (out, axis->names ? axis->names[j] : VT_EXACT (axis->x[j]));
  g_string_append_c (out, '\n');

  Job job = { dataset, spectra, columns, pieces, CELLS_PER_ITEM / (axis->n + columns->len + 1) + 1 };
  while (pieces->len * job.per_item < dataset->n_scans)
    g_ptr_array_add (pieces, g_string_new (NULL));
  if (!vt_run_parallel (run, pieces->len, write_rows, &job, error))
    return NULL;
  for (guint i = 0; i < pieces->len; i++) {
    g_autoptr (GString) piece = g_steal_pointer (&pieces->pdata[i]);
    g_string_append_len (out, piece->str, (gssize) piece->len);
  }
  return g_steal_pointer (&out);
}
