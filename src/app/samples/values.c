/* Excluding and restoring single lab values. */
#include "app/compat.h"
#include "app/samples/samples.h"
#include "app/widgets/rows.h"
#include "data/exclusions.h"

static void
clear_value (gpointer data)
{
  g_free (((VtChosenValue *) data)->sample);
  g_free (((VtChosenValue *) data)->column);
}

GArray *
vt_chosen_values_new (void)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (VtChosenValue));
  g_array_set_clear_func (values, clear_value);
  return values;
}

void
vt_chosen_values_add (GArray *values, const char *sample, const char *column)
{
  VtChosenValue value = { g_strdup (sample), g_strdup (column) };
  g_array_append_val (values, value);
}

/* They were chosen among residuals, so they are excluded in hindsight. A NULL reason restores them. */
static VtDataset *
edit_values (VtWindow *window, const GArray *values, const char *reason, GError **error)
{
  const VtDataset *dataset = vt_document_get_dataset (vt_window_get_document (window));
  g_autoptr (VtDataset) edited = vt_dataset_ref (dataset);
  for (guint i = 0; edited && i < values->len; i++) {
    const VtChosenValue *value = &g_array_index (values, VtChosenValue, i);
    g_autoptr (VtDataset) before = edited;
    edited = vt_dataset_exclude_values (before, value->column, (const char *[]){ value->sample, NULL },
                                        reason, error);
  }
  return edited ? vt_dataset_mark_hindsight (edited, dataset) : NULL;
}

static void
on_reason_given (gpointer window, const char *answer, GtkWidget *entry)
{
  if (g_str_equal (answer, "cancel") || !vt_document_get_dataset (vt_window_get_document (window)))
    return;
  const GArray *values = g_object_get_data (G_OBJECT (entry), "values");
  g_autofree char *reason = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  g_autoptr (GError) error = NULL;
  VtDataset *edited = edit_values (window, values, *reason ? reason : _ ("No reason given"), &error);
  if (vt_apply_edit (window, edited, _ ("Exclude Value"), _ ("Nothing Was Changed"), &error))
    vt_window_toast_undo (
        window, g_dngettext (GETTEXT_PACKAGE, "%u value excluded", "%u values excluded", values->len),
        values->len);
}

static char *
dup_heading (const GArray *values)
{
  const VtChosenValue *first = &g_array_index (values, VtChosenValue, 0);
  if (values->len == 1)
    return g_strdup_printf (_ ("Exclude %s of “%s”?"), first->column, first->sample);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Exclude %u Value?", "Exclude %u Values?", values->len), values->len);
}

void
vt_ask_to_exclude_values (VtWindow *window, GArray *values)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Reason"), "activates-default", TRUE, NULL);
  vt_widget_set_name_for_people (entry, _ ("Reason"));
  g_object_set_data_full (G_OBJECT (entry), "values", g_array_ref (values), (GDestroyNotify) g_array_unref);
  g_autofree char *heading = dup_heading (values);
  vt_ask (
      window, heading,
      _ ("The sample’s other lab values stay in use. The report gives your reason, and the figures with and "
         "without this exclusion."),
      entry,
      (VtAnswer[]){
          { "cancel", _ ("_Cancel") }, { "accept", _ ("_Exclude"), ADW_RESPONSE_SUGGESTED }, { 0 } },
      on_reason_given);
}

void
vt_restore_values (VtWindow *window, const GArray *values)
{
  g_autoptr (GError) error = NULL;
  VtDataset *edited = edit_values (window, values, NULL, &error);
  vt_apply_edit (window, edited, _ ("Restore Value"), _ ("Nothing Was Changed"), &error);
}
