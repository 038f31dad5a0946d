/* Making, saving and opening calibrations, in the background. */
#include "app/predict/calibration-files.h"

#include "app/predict/predict.h"
#include "app/predict/remembered-watches.h"
#include "app/storage/storage.h"
#include "base/output.h"
#include "engine/storage/archive.h"
#include "engine/validation/ranking.h"

/* The suffix without its dot, as a file chooser wants it. */
#define CALIBRATION_EXTENSION (&VT_CALIBRATION_SUFFIX[1])

/* The window holds a Request under this key while the file chooser, or the question about a changed file, is
 * open. */
#define PENDING_SAVE_KEY "vt-calibration-to-save"
#define FINGERPRINTS_KEY "vt-calibration-fingerprints"

typedef struct {
  VtDataset *dataset; /* with `results`, to make the calibration from */
  GPtrArray *results;
  VtCalibration *calibration;
  char *path;        /* to read it from or write it to; may be NULL */
  char *expected;    /* the fingerprint that a file must have to be written over; NULL for any */
  char *fingerprint; /* of what was read or written */
  gboolean then_use;
  GStrv samples; /* to predict once it is opened; may be NULL */
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;
  vt_dataset_unref (request->dataset);
  g_clear_pointer (&request->results, g_ptr_array_unref);
  vt_calibration_unref (request->calibration);
  g_free (request->path);
  g_free (request->expected);
  g_free (request->fingerprint);
  g_strfreev (request->samples);
  g_free (request);
}

/* Of the files in use, by their paths, as they were opened or last saved. */
static GHashTable *
fingerprints_of (gpointer window)
{
  if (!g_object_get_data (window, FINGERPRINTS_KEY))
    g_object_set_data_full (window, FINGERPRINTS_KEY,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                            (GDestroyNotify) g_hash_table_unref);
  return g_object_get_data (window, FINGERPRINTS_KEY);
}

static void
use_file (VtWindow *window, const Request *request)
{
  g_hash_table_insert (fingerprints_of (window), g_strdup (request->path), g_strdup (request->fingerprint));
  vt_predict_use_file (window, request->calibration, request->path);
}

static const VtArrays *
keep_in_study (VtDocument *document, const Request *request)
{
  if (!vt_study_find_calibration (vt_document_get_study (document), request->results)) {
    g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
    g_ptr_array_add (study->calibrations, vt_calibration_to_arrays (request->calibration));
    vt_document_commit (document, study, _ ("Add Calibration"));
  }
  return vt_study_find_calibration (vt_document_get_study (document), request->results);
}

static gboolean
make_and_save (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Request *request = data;
  if (!request->calibration)
    request->calibration = vt_calibration_new (request->dataset, request->results, run, error);
  if (!request->calibration)
    return FALSE;
  if (request->path)
    return vt_calibration_save_shared (request->calibration, request->path, request->expected,
                                       &request->fingerprint, error);
  return TRUE;
}

static void on_change_answered (gpointer window, const char *id, GtkWidget *extra);

/* The job frees its data on return, so the question takes over the contents. */
static void
ask_about_change (VtWindow *window, Request *finished)
{
  Request *request = g_memdup2 (finished, sizeof *request);
  *finished = (Request){ 0 };
  g_clear_pointer (&request->expected, g_free);
  g_object_set_data_full (G_OBJECT (window), PENDING_SAVE_KEY, request, free_request);
  vt_ask_about_changed_file (window, request->path, on_change_answered);
}

static void
on_made (gpointer window, gpointer data, const GError *error)
{
  Request *request = data;
  if (vt_error_is_changed_file (error)) {
    ask_about_change (window, request);
    return;
  }
  if (error) {
    vt_window_show_error (
        window, request->path ? _ ("Could Not Save the Calibration") : _ ("Could Not Make the Calibration"),
        error->message);
    return;
  }
  const VtArrays *stored = request->results ? keep_in_study (vt_window_get_document (window), request) : NULL;
  if (request->path) {
    g_autofree char *name = g_filename_display_basename (request->path);
    vt_recent_add (request->path);
    vt_window_toast (window, _ ("Saved “%s”"), name);
  }
  if (!request->then_use)
    return;
  if (stored)
    vt_predict_use_stored (window, stored);
  else
    use_file (window, request);
}

static const VtJobKind making = { make_and_save, on_made, free_request };
static const VtJobKind writing = { make_and_save, on_made, free_request, VT_JOB_MUST_FINISH };

gboolean
vt_predict_is_making (VtWindow *window)
{
  return vt_job_bar_find (vt_window_get_job_bar (window), &making) != NULL;
}

static void
start (VtWindow *window, Request *request)
{
  if (request->calibration)
    vt_window_start_job (window, _ ("Saving the calibration"), &writing, request);
  else
    vt_window_start_job (window, _ ("Making the calibration"), &making, request);
}

static void
save_chosen (gpointer window, const char *const *paths)
{
  Request *request = g_object_steal_data (window, PENDING_SAVE_KEY);
  if (request) {
    g_free (request->path);
    request->path = g_strdup (paths[0]);
    request->expected = g_strdup (g_hash_table_lookup (fingerprints_of (window), request->path));
    start (window, request);
  }
}

/* Takes the request. */
static void
choose_path (VtWindow *window, Request *request, const char *name)
{
  g_object_set_data_full (G_OBJECT (window), PENDING_SAVE_KEY, request, free_request);
  vt_choose (
      window,
      &(VtChooser){ VT_CHOOSE_SAVE, _ ("Save Calibration"), _ ("Calibrations"), CALIBRATION_EXTENSION, name },
      save_chosen);
}

static void
choose_new_path (VtWindow *window, Request *request, const char *stem, guint version)
{
  g_autofree char *name = version > 1 ? g_strdup_printf ("%s-v%u%s", stem, version, VT_CALIBRATION_SUFFIX)
                                      : g_strconcat (stem, VT_CALIBRATION_SUFFIX, NULL);
  choose_path (window, request, name);
}

static void
on_change_answered (gpointer window, const char *id, GtkWidget *extra)
{
  Request *request = g_object_steal_data (window, PENDING_SAVE_KEY);
  if (!request)
    return;
  if (g_str_equal (id, "overwrite")) {
    start (window, request);
  } else if (g_str_equal (id, "copy")) {
    g_autofree char *name = vt_dup_name_for_copy (request->path, VT_CALIBRATION_SUFFIX);
    choose_path (window, request, name);
  } else {
    free_request (request);
  }
}

/* That of the file in use, without the version that choose_new_path() put on it; else the calibration's name.
 */
static char *
dup_stem (VtWindow *window, const VtCalibration *calibration)
{
  const char *path = vt_predict_get_path (window);
  if (!path || vt_is_copy_for_watch (path))
    return vt_calibration_dup_name (calibration);
  g_autofree char *name = g_filename_display_basename (path);
  g_auto (GStrv) parts = g_regex_split_simple ("(-v[0-9]+)?\\.[^.]*$", name, 0, 0);
  return g_strdup (parts[0]);
}

void
vt_predict_save (VtWindow *window, const VtCalibration *calibration, gboolean then_use)
{
  Request *request = g_new0 (Request, 1);
  request->calibration = vt_calibration_ref (calibration);
  request->then_use = then_use;
  g_autofree char *stem = dup_stem (window, calibration);
  choose_new_path (window, request, stem, vt_calibration_version (calibration));
}

void
vt_predict_save_over (VtWindow *window, const VtCalibration *calibration, const char *path)
{
  Request *request = g_new (Request, 1);
  *request =
      (Request){ .calibration = vt_calibration_ref (calibration), .path = g_strdup (path), .then_use = TRUE };
  const char *known = g_hash_table_lookup (fingerprints_of (window), path);
  request->expected = g_strdup (known ? known : VT_UNKNOWN_FINGERPRINT);
  start (window, request);
}

static Request *
request_of (const VtStudy *study, GPtrArray *results)
{
  Request *request = g_new0 (Request, 1);
  request->dataset = vt_dataset_ref (study->dataset);
  request->results = g_ptr_array_ref (results);
  const VtArrays *stored = vt_study_find_calibration (study, results);
  if (stored)
    request->calibration = vt_calibration_from_arrays (stored, NULL);
  return request;
}

void
vt_predict_use_results (VtWindow *window, GPtrArray *results)
{
  Request *request = request_of (vt_document_get_study (vt_window_get_document (window)), results);
  request->then_use = TRUE;
  start (window, request);
}

void
vt_predict_save_results (VtWindow *window, GPtrArray *results)
{
  Request *request = request_of (vt_document_get_study (vt_window_get_document (window)), results);
  g_auto (GStrv) targets = vt_results_dup_targets (results);
  g_autofree char *stem = g_strjoinv (", ", targets);
  choose_new_path (window, request, stem, 1);
}

static gboolean
load (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Request *request = data;
  request->calibration = vt_calibration_load_shared (request->path, &request->fingerprint, error);
  return request->calibration != NULL;
}

static void
loaded (gpointer window, gpointer data, const GError *error)
{
  Request *request = data;
  if (error) {
    vt_window_show_error (window, _ ("Could Not Open the Calibration"), error->message);
    return;
  }
  use_file (window, request);
  if (!vt_is_copy_for_watch (request->path))
    vt_recent_add (request->path);
  if (request->samples)
    vt_predict_view_add_files (vt_predict_show_samples (window), (const char *const *) request->samples);
}

void
vt_predict_open_file (VtWindow *window, const char *path, const char *const *samples)
{
  static const VtJobKind kind = { load, loaded, free_request };
  Request *request = g_new0 (Request, 1);
  request->path = g_strdup (path);
  request->samples = g_strdupv ((GStrv) samples);
  vt_window_hide_error (window);
  vt_window_start_job (window, _ ("Opening the calibration"), &kind, request);
}

static void
open_chosen (gpointer window, const char *const *paths)
{
  vt_predict_open_file (window, paths[0], NULL);
}

void
vt_predict_choose_file (VtWindow *window)
{
  vt_choose (
      window,
      &(VtChooser){ VT_CHOOSE_FILE, _ ("Open Calibration"), _ ("Calibrations"), CALIBRATION_EXTENSION },
      open_chosen);
}
