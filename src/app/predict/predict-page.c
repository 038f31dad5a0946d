/* The choice of calibration, among the study's, opened files and published equations. */
#include "app/predict/controls-view.h"
#include "app/predict/log-view.h"
#include "app/predict/remembered-watches.h"
#include "app/predict/reported-dialog.h"
#include "app/predict/upkeep.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"
#include "app/widgets/table-view.h"

/* A calibration on offer. */
typedef struct {
  VtCalibration *calibration; /* NULL for the first entry, and for an equation until it is chosen */
  char *label;
  VtArrays *stored; /* if it is the study's */
  char *path;       /* if it is a file's */
  const VtEquation *equation;
} Entry;

struct _VtPredictPage {
  VtPage parent_instance;
  GtkDropDown *choice;
  GtkWidget *menu_button;
  GtkStack *views;
  VtPredictView *samples;
  VtWhatIfView *what_if;
  VtLogView *log;
  VtControlsView *controls;
  VtCalibrationView *upkeep;

  GPtrArray *entries;
  Entry *current;
  gboolean listing; /* the drop-down is being set from code */
};

G_DEFINE_FINAL_TYPE (VtPredictPage, vt_predict_page, VT_TYPE_PAGE)

static void
free_entry (gpointer data)
{
  Entry *entry = data;
  vt_calibration_unref (entry->calibration);
  vt_arrays_unref (entry->stored);
  g_free (entry->label);
  g_free (entry->path);
  g_free (entry);
}

static gboolean
has_label (gconstpointer entry, gconstpointer label)
{
  return g_str_equal (((const Entry *) entry)->label, label);
}

/* Takes the fields. The newest comes first, after the entry for none. Namesakes get a number. */
static Entry *
add_entry (VtPredictPage *self, Entry fields)
{
  Entry *entry = g_memdup2 (&fields, sizeof fields);
  g_autofree char *plain = g_strdup (entry->label);
  for (int n = 2; g_ptr_array_find_with_equal_func (self->entries, entry->label, has_label, NULL); n++) {
    g_free (entry->label);
    entry->label = g_strdup_printf ("%s (%d)", plain, n);
  }
  g_ptr_array_insert (self->entries, (int) MIN (self->entries->len, 1), entry);
  return entry;
}

static void
list_entries (VtPredictPage *self, const Entry *selected)
{
  g_autofree const char **labels = g_new0 (const char *, self->entries->len + 1);
  guint index = 0;
  for (guint i = 0; i < self->entries->len; i++)
    labels[i] = ((Entry *) self->entries->pdata[i])->label;
  g_ptr_array_find (self->entries, selected, &index);
  self->listing = TRUE;
  vt_choice_set (self->choice, labels, index);
  self->listing = FALSE;
}

static gboolean
has_intervals (const VtCalibration *calibration)
{
  for (gsize t = 0; calibration && t < calibration->n_outputs; t++)
    if (calibration->outputs[t].recipe && !calibration->outputs[t].predictor->labels)
      return TRUE;
  return FALSE;
}

static void
offer_view (VtPredictPage *self, gpointer view, gboolean offered)
{
  gtk_stack_page_set_visible (gtk_stack_get_page (self->views, view), offered);
}

/* A process model opens on What If, unless results are on show. */
static void
offer_views (VtPredictPage *self, const VtCalibration *calibration)
{
  gboolean process = calibration && vt_calibration_is_process (calibration);
  vt_what_if_view_set_calibration (self->what_if, process ? calibration : NULL);
  vt_controls_view_set_calibration (self->controls, calibration);
  gboolean stays = calibration && gtk_stack_get_visible_child (self->views) == GTK_WIDGET (self->upkeep);
  gboolean tries_out = process && !vt_predict_view_has_results (self->samples);
  offer_view (self, self->what_if, process);
  offer_view (self, self->controls, calibration != NULL);
  offer_view (self, self->upkeep, calibration != NULL);
  if (!stays)
    gtk_stack_set_visible_child (self->views,
                                 tries_out ? GTK_WIDGET (self->what_if) : GTK_WIDGET (self->samples));
}

static void
choose (VtPredictPage *self, Entry *entry)
{
  list_entries (self, entry);
  if (entry->equation && !entry->calibration)
    entry->calibration = entry->equation->make (NULL);
  vt_calibration_view_show (self->upkeep, entry->calibration, vt_page_get_study (self));
  if (entry == self->current)
    return;

  self->current = entry;
  vt_window_set_calibration (vt_window_of (self), entry->calibration);
  vt_predict_view_set_calibration (self->samples, entry->calibration, entry->path);
  offer_views (self, entry->calibration);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "predict.reported", entry->calibration != NULL);
  gtk_widget_set_sensitive (self->menu_button, entry->calibration != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "predict.remove", entry->stored != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "predict.widest", has_intervals (entry->calibration));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "predict.quantities", has_intervals (entry->calibration));
}

static void
on_chosen (VtPredictPage *self)
{
  guint index = gtk_drop_down_get_selected (self->choice);
  if (!self->listing && !vt_page_is_refreshing (self) && index < self->entries->len)
    choose (self, self->entries->pdata[index]);
}

static Entry *
find_stored (VtPredictPage *self, const VtArrays *stored)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (((Entry *) self->entries->pdata[i])->stored == stored)
      return self->entries->pdata[i];
  return NULL;
}

static void
drop_removed_entries (VtPredictPage *self, GPtrArray *stored)
{
  for (guint i = self->entries->len; i-- > 0;) {
    Entry *entry = self->entries->pdata[i];
    if (!entry->stored || g_ptr_array_find (stored, entry->stored, NULL))
      continue;
    if (entry == self->current)
      self->current = NULL;
    g_ptr_array_remove_index (self->entries, i);
  }
}

/* Returns the latest of those that it added, or NULL. */
static Entry *
add_new_entries (VtPredictPage *self, const GPtrArray *stored)
{
  Entry *latest = NULL;
  for (guint i = 0; i < stored->len; i++) {
    const VtArrays *arrays = stored->pdata[i];
    if (find_stored (self, arrays))
      continue;
    VtCalibration *calibration = vt_calibration_from_arrays (arrays, NULL);
    if (calibration)
      latest = add_entry (self, (Entry){ .calibration = calibration,
                                         .label = vt_calibration_dup_label (calibration),
                                         .stored = vt_arrays_ref (arrays) });
  }
  return latest;
}

/* A calibration that is new in the study is chosen, unless another is in use. */
static void
follow_study (VtPredictPage *self)
{
  GPtrArray *stored = vt_page_get_study (self)->calibrations;
  drop_removed_entries (self, stored);
  Entry *latest = add_new_entries (self, stored);
  Entry *next = self->current ? self->current : self->entries->pdata[0];
  if (latest && !next->calibration)
    next = latest;
  choose (self, next);
}

static void
refresh (VtPage *page, VtChange changes)
{
  if (changes & (VT_CHANGE_CALIBRATIONS | VT_CHANGE_DATA))
    follow_study (VT_PREDICT_PAGE (page));
}

static VtPredictPage *
turn_to_page (VtWindow *window)
{
  vt_window_show_page (window, "predict");
  VtPredictPage *self = VT_PREDICT_PAGE (vt_window_get_page (window, "predict"));
  follow_study (self);
  return self;
}

void
vt_predict_use_stored (VtWindow *window, const VtArrays *stored)
{
  VtPredictPage *self = turn_to_page (window);
  Entry *entry = find_stored (self, stored);
  if (entry)
    choose (self, entry);
}

void
vt_predict_use_file (VtWindow *window, const VtCalibration *calibration, const char *path)
{
  VtPredictPage *self = turn_to_page (window);
  for (guint i = self->entries->len; i-- > 0;)
    if (g_strcmp0 (((Entry *) self->entries->pdata[i])->path, path) == 0)
      g_ptr_array_remove_index (self->entries, i);
  self->current = NULL;
  g_autofree char *name =
      vt_is_copy_for_watch (path) ? g_strdup (_ ("Copy for a watch")) : g_filename_display_basename (path);
  g_autofree char *label = vt_calibration_dup_label (calibration);
  Entry *entry = add_entry (self, (Entry){ .calibration = vt_calibration_ref (calibration),
                                           .label = g_strconcat (name, " · ", label, NULL),
                                           .path = g_strdup (path) });
  choose (self, entry);
  vt_window_show_predict_alone (window);
}

const VtCalibration *
vt_predict_get_calibration (VtWindow *window)
{
  VtPredictPage *self = VT_PREDICT_PAGE (vt_window_get_page (window, "predict"));
  follow_study (self);
  return self->current->calibration;
}

const char *
vt_predict_get_path (VtWindow *window)
{
  return VT_PREDICT_PAGE (vt_window_get_page (window, "predict"))->current->path;
}

VtPredictView *
vt_predict_show_samples (VtWindow *window)
{
  VtPredictPage *self = turn_to_page (window);
  gtk_stack_set_visible_child (self->views, GTK_WIDGET (self->samples));
  return self->samples;
}

VtCalibrationView *
vt_predict_show_calibration (VtWindow *window)
{
  VtPredictPage *self = turn_to_page (window);
  if (self->current->calibration)
    gtk_stack_set_visible_child (self->views, GTK_WIDGET (self->upkeep));
  return self->upkeep;
}

void
vt_predict_certify (VtWindow *window)
{
  VtPredictPage *self = turn_to_page (window);
  if (gtk_stack_get_visible_child (self->views) == GTK_WIDGET (self->log))
    vt_log_view_certificate (self->log);
  else
    vt_predict_view_certificate (self->samples);
}

static void
on_logged (VtPredictPage *self)
{
  vt_controls_view_refresh (self->controls);
  if (gtk_widget_get_mapped (GTK_WIDGET (self->log)))
    vt_log_view_refresh (self->log);
}

static void
on_log_changed (VtPredictPage *self)
{
  vt_predict_view_refresh (self->samples);
}

static void
on_recalled (VtPredictPage *self, GPtrArray *entries)
{
  vt_predict_view_recall (vt_predict_show_samples (vt_window_of (self)), entries);
}

static void
show_details (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (VtTable) facts = vt_calibration_describe (VT_PREDICT_PAGE (widget)->current->calibration);
  GtkWidget *view = g_object_new (VT_TYPE_TABLE_VIEW, "title", _ ("Where It Came From"), NULL);
  vt_table_view_set_table (VT_TABLE_VIEW (view), facts);
  VtDialog *dialog = vt_dialog_new (_ ("Calibration Details"), NULL, view);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 760, 600);
  vt_dialog_present (dialog, widget);
}

static void
save (GtkWidget *widget, const char *name, GVariant *parameter)
{
  vt_predict_save (vt_window_of (widget), VT_PREDICT_PAGE (widget)->current->calibration, FALSE);
}

/* The entry for none if it is no longer on offer. */
static const Entry *
find_entry (VtWindow *window, const VtCalibration *calibration)
{
  VtPredictPage *self = VT_PREDICT_PAGE (vt_window_get_page (window, "predict"));
  follow_study (self);
  for (guint i = 0; i < self->entries->len; i++)
    if (((Entry *) self->entries->pdata[i])->calibration == calibration)
      return self->entries->pdata[i];
  return self->entries->pdata[0];
}

gboolean
vt_predict_is_in_study (VtWindow *window, const VtCalibration *calibration)
{
  return find_entry (window, calibration)->stored != NULL;
}

void
vt_predict_keep_change (VtWindow *window, const VtCalibration *old, const VtCalibration *changed,
                        const char *undo_label)
{
  const Entry *entry = find_entry (window, old);
  VtDocument *document = vt_window_get_document (window);
  g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
  guint index;
  if (entry->path) {
    vt_predict_save_over (window, changed, entry->path);
  } else if (g_ptr_array_find (study->calibrations, entry->stored, &index)) {
    g_autoptr (VtArrays) stored = vt_calibration_to_arrays (changed);
    g_ptr_array_remove_index (study->calibrations, index);
    g_ptr_array_insert (study->calibrations, (int) index, vt_arrays_ref (stored));
    vt_document_commit (document, study, undo_label);
    vt_predict_use_stored (window, stored);
  } else {
    vt_predict_save (window, changed, TRUE);
  }
}

static void
keep_limits (gpointer page, const VtCalibration *limited)
{
  vt_predict_keep_change (vt_window_of (page), VT_PREDICT_PAGE (page)->current->calibration, limited,
                          _ ("Set Widest Interval"));
}

static void
keep_meanings (gpointer page, const VtCalibration *described)
{
  vt_predict_keep_change (vt_window_of (page), VT_PREDICT_PAGE (page)->current->calibration, described,
                          _ ("Set Quantities"));
}

static void
keep_reported (gpointer page, const VtCalibration *reporting)
{
  vt_predict_keep_change (vt_window_of (page), VT_PREDICT_PAGE (page)->current->calibration, reporting,
                          _ ("Set Reported Quantities"));
}

static void
set_reported (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const Entry *entry = VT_PREDICT_PAGE (widget)->current;
  vt_reported_dialog_show (widget, entry->calibration, entry->path ? _ ("_Save") : _ ("_Apply"),
                           keep_reported);
}

static void
set_meanings (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const Entry *entry = VT_PREDICT_PAGE (widget)->current;
  vt_targets_dialog_show (widget, entry->calibration, entry->path ? _ ("_Save") : _ ("_Apply"),
                          keep_meanings);
}

static void
set_widest (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const Entry *entry = VT_PREDICT_PAGE (widget)->current;
  vt_widest_dialog_show (widget, entry->calibration, entry->path ? _ ("_Save") : _ ("_Apply"), keep_limits);
}

static void
remove_from_study (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (VtStudy) study = vt_study_copy (vt_page_get_study (widget));
  g_ptr_array_remove (study->calibrations, VT_PREDICT_PAGE (widget)->current->stored);
  vt_document_commit (vt_page_get_document (widget), study, _ ("Remove Calibration"));
  vt_window_toast_undo (vt_window_of (widget), _ ("Calibration removed from the study"));
}

static void
finalize (GObject *object)
{
  g_ptr_array_unref (VT_PREDICT_PAGE (object)->entries);
  G_OBJECT_CLASS (vt_predict_page_parent_class)->finalize (object);
}

static void
vt_predict_page_class_init (VtPredictPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = finalize;
  VT_PAGE_CLASS (class)->refresh = refresh;
  gtk_widget_class_install_action (widget_class, "predict.details", NULL, show_details);
  gtk_widget_class_install_action (widget_class, "predict.widest", NULL, set_widest);
  gtk_widget_class_install_action (widget_class, "predict.quantities", NULL, set_meanings);
  gtk_widget_class_install_action (widget_class, "predict.reported", NULL, set_reported);
  gtk_widget_class_install_action (widget_class, "predict.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "predict.remove", NULL, remove_from_study);
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("predict-page"));
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, menu_button);
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, log);
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, controls);
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, views);
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, samples);
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, what_if);
  gtk_widget_class_bind_template_child (widget_class, VtPredictPage, upkeep);
  gtk_widget_class_bind_template_callback (widget_class, on_logged);
  gtk_widget_class_bind_template_callback (widget_class, on_log_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_recalled);
}

static void
vt_predict_page_init (VtPredictPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->choice = GTK_DROP_DOWN (vt_drop_down_new ());
  vt_widget_set_name_for_people (self->choice, _ ("Calibration"));
  gtk_widget_set_size_request (GTK_WIDGET (self->choice), 160, -1);
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (self->menu_button)), GTK_WIDGET (self->choice));
  g_signal_connect_swapped (self->choice, "notify::selected", G_CALLBACK (on_chosen), self);
  self->entries = g_ptr_array_new_with_free_func (free_entry);
  add_entry (self, (Entry){ .label = g_strdup (_ ("Choose a calibration")) });
  for (const VtEquation *equation = vt_equations (); equation->id; equation++)
    add_entry (self, (Entry){ .label = g_strdup (_ (equation->title)), .equation = equation });
}
