/* The day's scans under the calibration in use: the plot, the check, and the samples for the lab. */
#include "app/compat.h"
#include "app/predict/today.h"
#include "app/predict/upkeep.h"
#include "app/samples/shortlist-dialog.h"
#include "engine/log/day-batch.h"
#include "plot/figures/batch-figure.h"
#include "plot/figures/prediction-figures.h"

/* The data of a job, which owns every field. */
struct VtTodayBatch {
  VtCalibration *calibration;
  GPtrArray *entries;

  VtDayBatch *made;  /* NULL if no scan suits the calibration */
  GHashTable *ids;   /* lent, by an entry's scans */
  GPtrArray *checks; /* NULL unless the files have lab values */

  /* These follow the screen. */
  VtVerdict *verdicts; /* per sample */
  VtFigure *scores;    /* NULL for an equation */
};

static void
clear_batch (gpointer data)
{
  VtTodayBatch *batch = data;
  vt_calibration_unref (batch->calibration);
  g_ptr_array_unref (batch->entries);
  vt_day_batch_free (batch->made);
  g_hash_table_unref (batch->ids);
  g_free (batch->verdicts);
  g_clear_pointer (&batch->scores, vt_figure_unref);
  g_clear_pointer (&batch->checks, g_ptr_array_unref);
}

static void
release_batch (gpointer batch)
{
  g_rc_box_release_full (batch, clear_batch);
}

static gboolean
make_batch (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  VtTodayBatch *batch = data;
  batch->made = vt_day_batch_new (batch->calibration, batch->entries, run, error);
  if (!batch->made)
    return FALSE;
  for (guint i = 0; i < batch->entries->len; i++)
    g_hash_table_insert (batch->ids, ((VtLogEntry *) batch->entries->pdata[i])->scans, batch->made->ids[i]);
  batch->checks = vt_checks_new (batch->calibration, batch->made->prediction, NULL);
  return TRUE;
}

/* The plots have the verdicts of the table, which another version or a typed moisture may have decided. */
static void
colour_as_listed (VtTodayBatch *batch, const VtDayScreen *screen)
{
  const GPtrArray *listed = screen->entries;
  const VtPrediction *prediction = batch->made->prediction;
  g_free (batch->verdicts);
  batch->verdicts = vt_prediction_dup_verdicts (prediction);
  for (guint i = 0; i < listed->len; i++) {
    const VtLogEntry *entry = listed->pdata[i];
    const char *id = g_hash_table_lookup (batch->ids, entry->scans);
    const VtSample *sample = id ? vt_dataset_sample (prediction->dataset, id) : NULL;
    if (sample && !screen->outdated[i])
      batch->verdicts[sample - prediction->dataset->samples] = vt_log_entry_verdict (entry);
  }
  g_clear_pointer (&batch->scores, vt_figure_unref);
  if (batch->calibration->outputs[0].domain)
    batch->scores = vt_batch_figure (batch->calibration, prediction, batch->verdicts);
}

/* The plot turns to the scores when the alarm goes off, and back when it ends. In between, the user chooses.
 */
static void
show_batch (VtPredictView *self)
{
  gboolean has_scores = self->batch && self->batch->scores;
  gboolean alarmed = has_scores && self->batch->made->prediction->alarm;
  gtk_widget_set_sensitive (GTK_WIDGET (self->scores_button), has_scores);
  if (alarmed != self->alarmed)
    gtk_toggle_button_set_active (self->scores_button, alarmed);
  self->alarmed = alarmed;
  vt_today_plot_selection (self);
}

static void
batch_made (gpointer owner, gpointer data, const GError *error)
{
  VtPredictView *self = owner;
  g_clear_pointer (&self->batch, release_batch);
  if (!error) {
    self->batch = g_rc_box_acquire (data);
    colour_as_listed (self->batch, self->screen);
  }
  show_batch (self);
  if (self->wants_check)
    vt_predict_view_check (self);
}

void
vt_today_forget_batch (VtPredictView *self)
{
  vt_job_cancel (&self->batch_job);
  vt_job_cancel (&self->check_job);
  self->wants_check = FALSE;
  g_clear_pointer (&self->batch, release_batch);
}

static gboolean
has_same_scans (const GPtrArray *a, const GPtrArray *b)
{
  gboolean same = a->len == b->len;
  for (guint i = 0; same && i < a->len; i++)
    same = ((const VtLogEntry *) a->pdata[i])->scans == ((const VtLogEntry *) b->pdata[i])->scans;
  return same;
}

/* Results come first: it waits until no more are under way. */
void
vt_today_update_batch (VtPredictView *self)
{
  static const VtJobKind kind = { make_batch, batch_made, release_batch };
  if (!self->calibration || !vt_predict_view_has_results (self)) {
    vt_today_forget_batch (self);
    show_batch (self);
    return;
  }
  vt_job_cancel (&self->batch_job);
  if (self->batch && has_same_scans (self->batch->entries, self->screen->entries)) {
    colour_as_listed (self->batch, self->screen);
    return;
  }
  if (self->job)
    return;
  VtTodayBatch *batch = g_rc_box_new0 (VtTodayBatch);
  batch->calibration = vt_calibration_ref (self->calibration);
  batch->entries = g_ptr_array_ref (self->screen->entries);
  batch->ids = g_hash_table_new (NULL, NULL);
  vt_job_start (&self->batch_job, self, &kind, batch);
}

/* Makes the table's selection that of the plot. Returns whether the table has any. */
static gboolean
share_selection (VtPredictView *self)
{
  g_autoptr (GPtrArray) selected = vt_today_dup_selected (self);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (guint i = 0; self->batch && i < selected->len; i++) {
    char *id = g_hash_table_lookup (self->batch->ids, ((const VtLogEntry *) selected->pdata[i])->scans);
    if (id)
      g_ptr_array_add (ids, id);
  }
  if (!self->selecting) {
    self->selecting = TRUE;
    vt_document_select (self->selection, (const char *const *) ids->pdata);
    self->selecting = FALSE;
  }
  return selected->len > 0;
}

/* With no sample selected, the plot has them all. */
static void
plot_scans (VtPredictView *self, gboolean only_selected)
{
  const VtPrediction *prediction = self->batch ? self->batch->made->prediction : NULL;
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint s = 0; prediction && s < prediction->dataset->n_samples; s++)
    if (!only_selected || vt_document_is_selected (self->selection, prediction->dataset->samples[s].id))
      g_array_append_val (samples, s);
  const VtVerdict *verdicts = self->batch ? self->batch->verdicts : NULL;
  g_autoptr (VtFigure) figure =
      vt_prediction_figure (self->calibration, prediction, verdicts, (guint *) samples->data, samples->len);
  vt_plot_view_set_figure (self->plot, figure);
}

void
vt_today_plot_selection (VtPredictView *self)
{
  gboolean any_selected = share_selection (self);
  if (!self->calibration)
    vt_plot_view_set_message (self->plot, "");
  else if (!self->batch && !self->calibration->outputs[0].domain)
    vt_plot_view_set_message (self->plot, self->calibration->title);
  else if (self->batch && self->batch->scores && gtk_toggle_button_get_active (self->scores_button))
    vt_plot_view_set_figure (self->plot, self->batch->scores);
  else
    plot_scans (self, any_selected);
}

void
vt_today_follow_plot (VtPredictView *self)
{
  if (self->selecting || !self->batch)
    return;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < self->screen->entries->len; i++) {
    const char *id =
        g_hash_table_lookup (self->batch->ids, ((const VtLogEntry *) self->screen->entries->pdata[i])->scans);
    if (id && vt_document_is_selected (self->selection, id))
      g_array_append_val (rows, i);
  }
  self->selecting = TRUE;
  vt_table_view_select (self->table, (const guint *) rows->data, rows->len);
  vt_today_show_selection (self);
  self->selecting = FALSE;
}

void
vt_today_choose_for_lab (VtPredictView *self)
{
  if (self->batch)
    vt_shortlist_dialog_show (self, self->calibration, self->batch->made->prediction, self->selection);
}

void
vt_predict_view_mark (VtPredictView *self)
{
  const char *const *samples = vt_document_get_selection (self->selection);
  if (self->batch && samples[0])
    vt_mark_for_lab (vt_window_of (self), self->batch->made->measured, samples);
}

/* A check against a sheet, as the data of a job. */
typedef struct {
  VtTodayBatch *batch;
  GStrv sheets;
  VtImportOptions options;
  GPtrArray *checks;
  char *notes;
} Check;

static void
free_check (gpointer data)
{
  Check *check = data;
  release_batch (check->batch);
  g_strfreev (check->sheets);
  vt_import_options_clear (&check->options);
  g_clear_pointer (&check->checks, g_ptr_array_unref);
  g_free (check->notes);
  g_free (check);
}

/* A line each, or NULL. */
static char *
dup_warnings (const VtRun *run)
{
  g_auto (GStrv) warnings = vt_run_dup_warnings (run);
  return warnings[0] ? g_strjoinv ("\n", warnings) : NULL;
}

static gboolean
run_check (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Check *check = data;
  const VtCalibration *calibration = check->batch->calibration;
  g_autoptr (VtPrediction) prediction =
      vt_predict_with_sheets (calibration, check->batch->made->latest, (const char *const *) check->sheets,
                              check->options.encoding, run, error);
  check->checks = prediction ? vt_checks_new (calibration, prediction, error) : NULL;
  if (check->checks)
    vt_checks_warn_of_omissions (check->checks, calibration, prediction->dataset, run);
  check->notes = dup_warnings (run);
  return check->checks != NULL;
}

static void
checked (gpointer owner, gpointer data, const GError *error)
{
  const Check *check = data;
  const char *failure = _ ("Could Not Check the Calibration");
  vt_window_withdraw_error (vt_window_of (owner), failure);
  if (error)
    vt_window_show_error (vt_window_of (owner), failure, error->message);
  else
    vt_check_dialog_show (owner, check->batch->calibration, check->checks, check->notes);
}

static void
check_on_sheet (gpointer owner, const char *const *paths)
{
  static const VtJobKind kind = { run_check, checked, free_check };
  VtPredictView *self = owner;
  if (!self->batch)
    return;
  Check *check = g_new0 (Check, 1);
  check->batch = g_rc_box_acquire (self->batch);
  check->sheets = g_strdupv ((GStrv) paths);
  vt_import_rows_read (self->reading, &check->options);
  vt_job_start (&self->check_job, self, &kind, check);
}

static void
check_on_own_values (VtPredictView *self)
{
  const VtTodayBatch *batch = self->batch;
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  vt_checks_warn_of_omissions (batch->checks, batch->calibration, batch->made->prediction->dataset, run);
  g_autofree char *notes = dup_warnings (run);
  vt_check_dialog_show (self, self->calibration, batch->checks, notes);
}

void
vt_predict_view_check (VtPredictView *self)
{
  self->wants_check = self->batch_job != NULL;
  if (self->wants_check)
    return;
  if (!self->batch)
    vt_window_toast (vt_window_of (self), _ ("First add the files of samples that the lab has analysed"));
  else if (self->batch->checks)
    check_on_own_values (self);
  else
    vt_choose (
        self,
        &(VtChooser){ VT_CHOOSE_FILES, _ ("Open Lab Values"), _ ("Lab Sheets"), "csv tsv txt xlsx xls ods" },
        check_on_sheet);
}
