#include "data/edit.h"
#include "data/sample-table.h"
#include "formats/import/import.h"
#include "support/support.h"

static VtDataset *
replicated (void)
{
  static const char text[] = "sample,ash,degrees,1000,1010\n007,12.50,20,1,2\n007,12.50,21,3,4\n=b,,22,5,7\n";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  return vt_import_bytes ("lab.csv", bytes, NULL, run, NULL);
}

static void
test_samples (void)
{
  g_autoptr (VtDataset) dataset = replicated ();
  g_autoptr (VtFindings) findings = vt_findings_new (dataset);
  g_autoptr (VtSampleTable) samples = vt_sample_table_new (dataset, FALSE, findings);
  g_assert_cmpuint (samples->first_column, ==, 3);
  g_assert_cmpuint (samples->columns->len, ==, 1);
  g_assert_cmpstr (vt_table_cell (samples->table, 0, 0)->text, ==, "007");
  vt_assert_close (vt_table_cell (samples->table, 0, 2)->number, G_SQRT2, 1e-12);
  g_assert_cmpfloat (vt_table_cell (samples->table, 0, 3)->number, ==, 12.5);
  g_autoptr (GArray) scans = g_array_new (FALSE, FALSE, sizeof (guint));
  vt_sample_table_add_scans (samples, 1, scans);
  g_assert_cmpuint (scans->len, ==, 1);
  g_assert_cmpuint (g_array_index (scans, guint, 0), ==, 2);
}

static void
test_scans (void)
{
  g_autoptr (VtDataset) all = replicated ();
  g_autoptr (VtDataset) dataset = vt_dataset_exclude_scans (all, (guint[]){ 1 }, 1, "wet");
  g_autoptr (VtSampleTable) scans = vt_sample_table_new (dataset, TRUE, NULL);
  g_autofree char *text = vt_table_to_text (scans->table, ',');
  g_assert_cmpstr (text, ==,
                   "Sample,File,Status,ash,degrees\n007,lab.csv,,12.5,20\n007,lab.csv,Excluded: "
                   "wet,12.5,21\n'=b,lab.csv,,,22\n");
  g_assert_false (vt_sample_table_row_included (scans, 1));
  g_autoptr (VtSampleTable) samples = vt_sample_table_new (dataset, FALSE, NULL);
  g_assert_true (vt_sample_table_row_included (samples, 0));
  g_assert_cmpstr (vt_table_cell (samples->table, 0, 2)->text, ==, "1 scan excluded");
}

static void
test_findings_of_other_samples_are_ignored (void)
{
  g_autoptr (VtDataset) before = replicated ();
  g_autoptr (VtFindings) findings = vt_findings_new (before);
  g_autoptr (VtDataset) after = vt_dataset_rename_scans (before, (guint[]){ 1 }, 1, "c", NULL);
  g_autoptr (VtSampleTable) samples = vt_sample_table_new (after, FALSE, findings);
  g_assert_cmpuint (samples->first_column, ==, 1);
  g_assert_cmpuint (vt_table_rows (samples->table), ==, 3);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/sample-table/samples", test_samples);
  g_test_add_func ("/sample-table/scans", test_scans);
  g_test_add_func ("/sample-table/other-samples", test_findings_of_other_samples_are_ignored);
  return g_test_run ();
}
