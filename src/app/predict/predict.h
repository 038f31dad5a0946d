/* The Predict page and its parts. */
#pragma once

#include "app/page.h"
#include "engine/calibration/check.h"
#include "engine/calibration/specification.h"
#include "engine/calibration/what-if.h"

/* Chooses the calibration, and holds the views. */
G_DECLARE_FINAL_TYPE (VtPredictPage, vt_predict_page, VT, PREDICT_PAGE, VtPage)

/* Each turns the window to the page, with one of the study's calibrations or with that of a file. */
void vt_predict_use_stored (VtWindow *window, const VtArrays *stored);
void vt_predict_use_file (VtWindow *window, const VtCalibration *calibration, const char *path);

/* Likewise, once it has made one of these results, a target each, and added it to the study. */
void vt_predict_use_results (VtWindow *window, GPtrArray *results);
void vt_runs_dialog_show (VtWindow *window); /* asks which */

const VtCalibration *vt_predict_get_calibration (VtWindow *window); /* that in use, lent; may be NULL */
const char *vt_predict_get_path (VtWindow *window);                 /* its file, or NULL */
gboolean vt_predict_is_in_study (VtWindow *window, const VtCalibration *calibration);

/* Puts `changed` where `old` came from, the study or a file, and uses it. If that is neither, it asks where.
 */
void vt_predict_keep_change (VtWindow *window, const VtCalibration *old, const VtCalibration *changed,
                             const char *undo_label);

/* Whether a calibration is being fitted, which closing the window would cancel. */
gboolean vt_predict_is_making (VtWindow *window);

/* Asks where to, and saves in the background. With `then_use`, the saved file becomes the one in use. */
void vt_predict_save (VtWindow *window, const VtCalibration *calibration, gboolean then_use);

/* Saves in the background, over the file that it came from, and goes on using it. */
void vt_predict_save_over (VtWindow *window, const VtCalibration *calibration, const char *path);

/* Each asks for something of every target, its widest interval or what it holds, and hands `parent` the
 * calibration with the answers. */
typedef void (*VtChangedCalibrationFunc) (gpointer parent, const VtCalibration *changed);
void vt_targets_dialog_show (gpointer parent, const VtCalibration *calibration, const char *accept_label,
                             VtChangedCalibrationFunc chosen);
void vt_widest_dialog_show (gpointer parent, const VtCalibration *calibration, const char *accept_label,
                            VtChangedCalibrationFunc chosen);

/* At the start: opens a window for each remembered watch, but for those whose calibration is among the files
 * that are being opened, which may be NULL. */
void vt_predict_resume_watches (GtkApplication *application, const char *const *opening);

void vt_predict_certify (VtWindow *window); /* the results of the view on show */

/* Whether it shows results that the log could not take, which closing the window would lose. */
gboolean vt_predict_has_unlogged (VtWindow *window);

/* The day's results. Signal: "logged" (VtPredictView *, gpointer), after it may have added to the log. */
G_DECLARE_FINAL_TYPE (VtPredictView, vt_predict_view, VT, PREDICT_VIEW, AdwBin)
VtPredictView *vt_predict_show_samples (VtWindow *window); /* turns the window to it */
/* Both may be NULL; `path` is that of its file. */
void vt_predict_view_set_calibration (VtPredictView *self, const VtCalibration *calibration,
                                      const char *path);
void vt_predict_view_add_files (VtPredictView *self, const char *const *paths);
void vt_predict_view_watch (VtPredictView *self, const char *folder); /* NULL stops */
void vt_predict_view_check (VtPredictView *self);
void vt_predict_view_mark (VtPredictView *self); /* the selected samples, for the lab */
void vt_predict_view_clear (VtPredictView *self);
void vt_predict_view_certificate (VtPredictView *self); /* of the selected results, or else of all */
void vt_predict_view_refresh (VtPredictView *self);     /* after a change to the log */
void vt_predict_view_recall (VtPredictView *self, GPtrArray *entries); /* VtLogEntry, from the log */
gboolean vt_predict_view_has_results (VtPredictView *self);

/* Sliders and a heatmap for a process model. */
G_DECLARE_FINAL_TYPE (VtWhatIfView, vt_what_if_view, VT, WHAT_IF_VIEW, AdwBin)
void vt_what_if_view_set_calibration (VtWhatIfView *self, const VtCalibration *calibration); /* may be NULL */

/* A list row with a slider over the trained range, and a field that takes any number. It lends the value. */
GtkWidget *vt_input_row_new (const char *name, VtInputRange range, GtkAdjustment **value);

/* The dosing form. It reads the feed from the sliders, one GtkAdjustment per input, and sets the doses there.
 * Closing only hides it, so that prices and limits stay. */
GtkWindow *vt_dosing_dialog_new (const VtCalibration *calibration, GPtrArray *sliders);
VtDataset *vt_dup_dataset_near (gpointer widget); /* of its window, for the tested doses; may be NULL */

/* `checks` is an array of VtCheck, and `notes` may be NULL. */
void vt_check_dialog_show (gpointer parent, const VtCalibration *calibration, GPtrArray *checks,
                           const char *notes);

/* Saving the corrected version closes `check_dialog` too. */
void vt_correction_dialog_show (GtkWindow *check_dialog, const VtCalibration *calibration, GPtrArray *checks);

/* The word for what is worst about a result. */
GtkWidget *vt_urgency_badge_new (VtVerdict verdict, VtConformity conformity);

/* A row per target for one sample: value, interval, verdict and reason. */
void vt_estimate_rows_fill (GtkListBox *list, const VtPrediction *prediction, gsize sample);
void vt_estimate_rows_show (GtkListBox *list, const GArray *values); /* of VtLoggedValue */
