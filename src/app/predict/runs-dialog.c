/* One calibration from a run per target. */
#include "app/predict/predict.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"
#include "engine/validation/ranking.h"

typedef struct {
  VtStudy *study;
  GPtrArray *rows; /* an AdwComboRow per target: its runs, and then none */
} Form;

#define RUNS_KEY "vt-runs"

static void
free_form (gpointer data, GClosure *closure)
{
  Form *form = data;
  vt_study_unref (form->study);
  g_ptr_array_unref (form->rows);
  g_free (form);
}

/* NULL if the target is left out. */
static const VtResult *
chosen_run (AdwComboRow *row)
{
  const GPtrArray *runs = g_object_get_data (G_OBJECT (row), RUNS_KEY);
  guint index = adw_combo_row_get_selected (row);
  return index < runs->len ? runs->pdata[index] : NULL;
}

static void
describe_choice (AdwComboRow *row)
{
  const VtResult *run = chosen_run (row);
  g_autoptr (GString) text = g_string_new (NULL);
  if (run) {
    g_autofree char *steps = vt_recipe_dup_steps_label (run->recipe),
                    *split = vt_spec_to_label (run->recipe->split);
    g_string_printf (text, "%s%s%s", steps, *steps ? "\n" : "", split);
  }
  vt_row_set_prose (row, text->str);
}

static char *
dup_run_label (const VtResult *run)
{
  VtStat stat = vt_result_main_stat (run);
  g_autofree char *name = vt_result_dup_label (run),
                  *figure = vt_result_dup_stat_text (run, VT_HELD_OUT, stat);
  return g_strdup_printf ("%s %s · %s", vt_stat_label (stat), figure, name);
}

/* Takes `runs`. */
static GtkWidget *
target_row_new (const char *target, GPtrArray *runs)
{
  g_auto (GStrv) labels = g_new0 (char *, runs->len + 2);
  for (guint i = 0; i < runs->len; i++)
    labels[i] = dup_run_label (runs->pdata[i]);
  labels[runs->len] = g_strdup (_ ("Leave out"));
  AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "use-markup", FALSE, NULL);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), target);
  g_object_set_data_full (G_OBJECT (row), RUNS_KEY, runs, (GDestroyNotify) g_ptr_array_unref);
  vt_choice_set (row, (const char *const *) labels, 0);
  g_signal_connect (row, "notify::selected", G_CALLBACK (describe_choice), NULL);
  describe_choice (row);
  return GTK_WIDGET (row);
}

static void
on_accept (VtDialog *dialog, Form *form)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_result_unref);
  for (guint t = 0; t < form->rows->len; t++)
    if (chosen_run (form->rows->pdata[t]))
      g_ptr_array_add (results, vt_result_ref (chosen_run (form->rows->pdata[t])));
  if (results->len == 0) {
    vt_dialog_set_error (dialog, _ ("Choose a run for at least one target"));
    return;
  }
  vt_predict_use_results (vt_window_of (dialog), results);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

void
vt_runs_dialog_show (VtWindow *window)
{
  const VtStudy *study = vt_document_get_study (vt_window_get_document (window));
  Form *form = g_new (Form, 1);
  *form = (Form){ vt_study_ref (study), g_ptr_array_new () };
  GtkWidget *page = adw_preferences_page_new ();
  AdwPreferencesGroup *group =
      vt_form_add_group (page, NULL,
                         _ ("Each target keeps its own steps and model, and they are saved and used as one "
                            "calibration. The best run on the latest split is chosen already."));
  g_auto (GStrv) targets = vt_results_dup_targets (study->results);
  for (GStrv target = targets; *target; target++) {
    g_autoptr (GPtrArray) runs =
        vt_results_dup_usable (study->results, *target, vt_dataset_hash (study->dataset));
    if (runs->len == 0)
      continue;
    GtkWidget *row = target_row_new (*target, g_steal_pointer (&runs));
    g_ptr_array_add (form->rows, row);
    adw_preferences_group_add (group, row);
  }
  VtDialog *dialog = vt_dialog_new (_ ("A Run per Target"), _ ("_Use in Predict"), page);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 640, 440);
  g_signal_connect_data (dialog, "accept", G_CALLBACK (on_accept), form, free_form, 0);
  vt_dialog_present (dialog, window);
}
