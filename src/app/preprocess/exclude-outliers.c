#include "app/preprocess/exclude-outliers.h"

#include "app/compat.h"
#include "app/widgets/rows.h"
#include "engine/validation/hindsight.h"

static void
on_reason_given (gpointer page, const char *answer, GtkWidget *entry)
{
  if (!g_str_equal (answer, "exclude"))
    return;
  VtDocument *document = vt_page_get_document (page);
  const char *const *selection = vt_document_get_selection (document);
  guint count = g_strv_length ((GStrv) selection);
  g_autofree char *reason = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  g_autoptr (VtDataset) edited = vt_dataset_exclude (vt_document_get_dataset (document), selection,
                                                     *reason ? reason : _ ("PCA outlier"));
  g_autoptr (VtDataset) dataset = vt_study_mark_hindsight (vt_document_get_study (document), edited);
  vt_document_commit_dataset (document, dataset, _ ("Exclude Samples"));
  vt_document_select (document, NULL);
  vt_window_toast_undo (vt_window_of (page),
                        g_dngettext (GETTEXT_PACKAGE, "Excluded %u sample", "Excluded %u samples", count),
                        count);
}

void
vt_ask_to_exclude_outliers (VtPage *page)
{
  const VtAnswer answers[] = { { "cancel", _ ("_Cancel") },
                               { "exclude", _ ("_Exclude"), ADW_RESPONSE_SUGGESTED },
                               { 0 } };
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", _ ("PCA outlier"), "activates-default", TRUE, NULL);
  vt_widget_set_name_for_people (entry, _ ("Reason"));
  vt_ask (page, _ ("Why Exclude?"),
          _ ("The selected samples will be left out of all modelling, and the reason is kept with them. "
             "Excluding samples that are merely unusual makes results look better than they are."),
          entry, answers, on_reason_given);
}
