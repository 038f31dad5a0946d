#include "engine/explore/outliers.h"
#include "engine/explore/preview.h"
#include "methods/chain.h"
#include "methods/steps/libs-lines.h"
#include "support/recipes.h"

static VtPreview *
preview_of (const VtDataset *dataset, const char *steps)
{
  g_autoptr (VtStudy) study = vt_study_new ();
  vt_study_set_dataset (study, dataset);
  g_ptr_array_extend_and_steal (study->steps, vt_test_steps (steps));
  g_autoptr (VtSpectra) spectra = vt_spectra_from_dataset (dataset, NULL, 0, NULL);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  return vt_preview_new (spectra, study, run, NULL);
}

/* The target follows the middle trough, at 1120 nm. A sample with no lab value is shown all the same. */
static void
test_step_with_target (void)
{
  g_autoptr (VtDataset) plain = vt_test_dataset (60, 24, 1);
  g_autoptr (VtDataset) dataset = vt_dataset_draft (plain);
  vt_column_set_text (vt_dataset_edit_column (dataset, vt_dataset_column (plain, "y", NULL)), 4, "");
  g_autoptr (VtPreview) preview = preview_of (vt_dataset_seal (dataset), "absorbance best-bands");
  g_assert_null (preview->failure);
  g_assert_cmpuint (preview->after->n, ==, 60);
  const VtAxis *kept = preview->after->axis;
  g_assert_cmpuint (kept->n, ==, 8);
  g_assert_cmpfloat (kept->x[vt_axis_nearest (kept, 1120)], ==, 1120);
}

static void
test_failing_step (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (8, 24, 1);
  g_autoptr (VtPreview) preview = preview_of (dataset, "crop:ranges=1000..1040 savgol snv");
  g_assert_cmpuint (preview->failed, ==, 1);
  vt_assert_contains (preview->failure, "window");
  g_assert_cmpuint (preview->after->axis->n, ==, 5);
  g_assert_cmpint (preview->after->axis->quantity, ==, VT_QUANTITY_REFLECTANCE);
}

static void
test_dragged_ranges (void)
{
  g_autoptr (GPtrArray) typed = vt_specs_from_texts (
      VT_METHOD_STEP, (const char *[]){ "snv", "exclude:ranges=1400..1450", NULL }, NULL);
  VtRange range = vt_range_rounded (1.812345, 1.95555, VT_UNIT_UM);
  g_autoptr (GPtrArray) excluded = vt_steps_with_range (typed, &range, FALSE, 0);
  g_autoptr (GPtrArray) cropped = vt_steps_with_range (excluded, &(VtRange){ 1, 2 }, TRUE, 0);
  g_autoptr (GPtrArray) again = vt_steps_with_range (cropped, &(VtRange){ 3, 4 }, TRUE, VT_SPEC_BY_EYE);
  g_assert_cmpuint (again->len, ==, 3);
  g_assert_cmpstr (vt_spec_text (again->pdata[0], "ranges"), ==, "3..4");
  g_assert_cmpstr (vt_spec_text (again->pdata[2], "ranges"), ==, "1.812..1.956um+1400..1450");
  g_assert_cmpint (((const VtSpec *) again->pdata[0])->marks, ==, VT_SPEC_BY_EYE);
}

/* The expected values are from NumPy's SVD and SciPy's beta and chi-square quantiles. */
static void
test_outliers (void)
{
  g_autoptr (VtMatrix) x = vt_matrix_new (13, 4);
  for (int i = 0; i < 13; i++)
    memcpy (vt_matrix_row (x, i),
            (double[]){ i, sin (i) + 0.5 * i, cos (2 * i),
                        i == 5    ? 2
                        : i == 12 ? NAN
                                  : sin (3 * i) / 4 },
            4 * sizeof (double));
  g_autoptr (VtSpectra) spectra = vt_spectra_new (NULL, x);
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 0);
  g_autoptr (VtOutliers) outliers = vt_outliers_new (spectra, 2, run, NULL);
  vt_assert_close (outliers->t2[5], 5.906446400211755, 1e-9);
  vt_assert_close (outliers->q[5], 1.0866292887413618, 1e-9);
  vt_assert_close (outliers->t2_limit, 6.459571222330334, 1e-8);
  vt_assert_close (outliers->q_limit, 2.1573391543326466, 1e-8);
  g_autoptr (VtTable) table = vt_outliers_table (outliers);
  g_assert_cmpuint (vt_table_rows (table), ==, 12);
  g_assert_cmpstr (vt_table_cell (table, 0, 0)->text, ==, "6");
  g_auto (GStrv) warnings = vt_run_dup_warnings (run);
  vt_assert_contains (warnings[0], "“13”");
}

static void
test_element_lines (void)
{
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, 100, VT_UNIT_NM, VT_QUANTITY_UNKNOWN);
  for (gsize j = 0; j < axis->n; j++)
    axis->x[j] = 585 + 0.1 * (double) j;
  for (int sharp = 0; sharp < 2; sharp++) {
    g_autoptr (VtMatrix) x = vt_matrix_new (1, axis->n);
    for (gsize j = 0; j < axis->n; j++)
      x->data[j] = 1 + 5 * exp (-pow ((axis->x[j] - 589) / (sharp ? 0.3 : 30), 2));
    g_autoptr (VtSpectra) spectra = vt_spectra_new (axis, x);
    g_assert_cmpint (vt_spectra_show_lines (spectra), ==, sharp);
  }
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/preview/failing-step", test_failing_step);
  g_test_add_func ("/preview/dragged-ranges", test_dragged_ranges);
  g_test_add_func ("/preview/outliers", test_outliers);
  g_test_add_func ("/preview/element-lines", test_element_lines);
  g_test_add_func ("/preview/step-with-target", test_step_with_target);
  return g_test_run ();
}
