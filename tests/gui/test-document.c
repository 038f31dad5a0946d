#include "engine/validation/validate.h"
#include "gui/harness.h"

static VtDocument *
document_new (void)
{
  g_autoptr (VtDataset) dataset = vt_test_dataset (30, 12, 1);
  VtDocument *document = vt_document_new ();
  vt_document_commit_dataset (document, dataset, "Open");
  return document;
}

static void
set_seed (VtDocument *document, guint64 seed, gboolean amend)
{
  g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
  study->seed = seed;
  (amend ? vt_document_amend : vt_document_commit) (document, study, "Seed");
}

static void
exclude (VtDocument *document, const char *sample)
{
  g_autoptr (VtDataset) dataset =
      vt_dataset_exclude (vt_document_get_dataset (document), (const char *[]){ sample, NULL }, "odd");
  vt_document_commit_dataset (document, dataset, "Exclude");
}

static VtResult *
train (VtDocument *document)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (VtRecipe) recipe = vt_study_recipe (vt_document_get_study (document));
  g_autoptr (GPtrArray) results = vt_validate (vt_document_get_dataset (document), recipe, run, NULL);
  return vt_result_ref (results->pdata[0]);
}

static void
note_changes (VtDocument *document, guint changes, guint *all)
{
  *all |= changes;
}

static void
test_undo (void)
{
  g_autoptr (VtDocument) document = document_new ();
  guint changes = 0;
  g_signal_connect (document, "changed", G_CALLBACK (note_changes), &changes);
  set_seed (document, 1, FALSE);
  g_assert_cmpuint (changes, ==, 0);
  set_seed (document, 4, TRUE);
  set_seed (document, 42, TRUE);
  g_assert_cmpuint (changes, ==, VT_CHANGE_SPLITS);
  vt_document_undo (document);
  g_assert_cmpuint (vt_document_get_study (document)->seed, ==, 1);
  g_assert_cmpstr (vt_document_get_undo_label (document), ==, "Open");
  g_assert_cmpstr (vt_document_get_redo_label (document), ==, "Seed");
  vt_document_redo (document);
  g_assert_cmpuint (vt_document_get_study (document)->seed, ==, 42);
  vt_document_undo (document);
  exclude (document, "s1");
  g_assert_null (vt_document_get_redo_label (document));
}

static void
test_modified (void)
{
  g_autoptr (VtDocument) document = document_new ();
  g_assert_true (vt_document_is_modified (document));
  g_autoptr (VtStudy) written = vt_study_ref (vt_document_get_study (document));
  set_seed (document, 2, FALSE);
  vt_document_mark_saved (document, written, "/somewhere/a.vitrain");
  g_assert_true (vt_document_is_modified (document));
  vt_document_undo (document);
  g_assert_false (vt_document_is_modified (document));
  g_autoptr (VtResult) result = train (document);
  vt_document_add_result (document, result);
  g_assert_true (vt_document_is_modified (document));
}

static void
test_results_outlast_undo (void)
{
  g_autoptr (VtDocument) document = document_new ();
  set_seed (document, 2, FALSE);
  g_autoptr (VtResult) result = train (document);
  vt_document_add_result (document, result);
  vt_document_set_current_result (document, result);
  vt_document_undo (document);
  g_assert_true (vt_document_get_current_result (document) == result);
  vt_document_undo (document);
  vt_document_redo (document);
  vt_document_redo (document);
  g_assert_cmpuint (vt_document_get_study (document)->results->len, ==, 1);
}

static void
test_each_snapshot_keeps_its_own_result (void)
{
  g_autoptr (VtDocument) document = document_new ();
  g_autoptr (VtResult) of_all = train (document);
  vt_document_add_result (document, of_all);
  vt_document_set_current_result (document, of_all);
  exclude (document, "s3");
  g_assert_false (vt_study_result_is_current (vt_document_get_study (document), of_all));
  g_autoptr (VtResult) of_rest = train (document);
  vt_document_add_result (document, of_rest);
  g_assert_true (vt_document_get_current_result (document) == of_rest);
  /* Before stands beside after, and can be looked at. */
  g_assert_cmpuint (vt_document_get_study (document)->results->len, ==, 2);
  vt_document_set_current_result (document, of_all);
  g_assert_true (vt_document_get_current_result (document) == of_all);
  vt_document_set_current_result (document, of_rest);
  vt_document_undo (document);
  g_assert_true (vt_document_get_current_result (document) == of_all);
  vt_document_redo (document);
  g_assert_true (vt_document_get_current_result (document) == of_rest);
}

static void
test_selection (void)
{
  g_autoptr (VtDocument) document = document_new ();
  vt_document_select (document, (const char *[]){ "s2", "s25", "s2", NULL });
  g_assert_cmpstrv (vt_document_get_selection (document), ((const char *[]){ "s2", "s25", NULL }));
  g_autoptr (VtDataset) fewer = vt_test_dataset (10, 12, 1);
  vt_document_commit_dataset (document, fewer, "Replace");
  g_assert_cmpstrv (vt_document_get_selection (document), ((const char *[]){ "s2", NULL }));
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/document/undo", test_undo);
  g_test_add_func ("/document/modified", test_modified);
  g_test_add_func ("/document/results-outlast-undo", test_results_outlast_undo);
  g_test_add_func ("/document/own-result", test_each_snapshot_keeps_its_own_result);
  g_test_add_func ("/document/selection", test_selection);
  return g_test_run ();
}
