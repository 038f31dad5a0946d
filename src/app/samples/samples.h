/* The parts of the Samples page. `scans` are arrays of guint, into the window's dataset. */
#pragma once

#include "app/page.h"
#include "app/widgets/plot-view.h"

/* The groups of settings: what the spectra are, and the columns. Each is refreshed by its page. */
#define VT_TYPE_SPECTRA_GROUP (vt_spectra_group_get_type ())
G_DECLARE_FINAL_TYPE (VtSpectraGroup, vt_spectra_group, VT, SPECTRA_GROUP, AdwPreferencesGroup)
void vt_spectra_group_refresh (VtSpectraGroup *self, const VtDataset *dataset);

#define VT_TYPE_COLUMNS_GROUP (vt_columns_group_get_type ())
G_DECLARE_FINAL_TYPE (VtColumnsGroup, vt_columns_group, VT, COLUMNS_GROUP, AdwPreferencesGroup)
void vt_columns_group_refresh (VtColumnsGroup *self, const VtDataset *dataset);

void vt_column_dialog_present (VtWindow *window, const VtColumn *column);
const char *vt_role_label (VtRole role);

/* Commits an edited dataset, which it takes, or else shows the error under `failure`. */
gboolean vt_apply_edit (VtWindow *window, VtDataset *edited, const char *label, const char *failure,
                        GError **error);

/* Every scan of the selected samples. */
GArray *vt_dup_scans_of_selection (VtDocument *document);

void vt_ask_to_exclude (VtWindow *window, GArray *scans);
void vt_include (VtWindow *window, const GArray *scans);
void vt_ask_for_sample_id (VtWindow *window, GArray *scans);
void vt_scan_dialog_present (VtWindow *window, GArray *scans);

/* The choices over the plot of the Spectra view. It draws in the page's `plot`. */
#define VT_TYPE_SPECTRA_TOOLS (vt_spectra_tools_get_type ())
G_DECLARE_FINAL_TYPE (VtSpectraTools, vt_spectra_tools, VT, SPECTRA_TOOLS, GtkBox)
void vt_spectra_tools_setup (VtSpectraTools *self, VtPage *page, VtPlotView *plot);
void vt_spectra_tools_refresh (VtSpectraTools *self);

/* The table under the plot: samples, scans or problems, with all that can be done to their rows. */
#define VT_TYPE_SAMPLE_SHEET (vt_sample_sheet_get_type ())
G_DECLARE_FINAL_TYPE (VtSampleSheet, vt_sample_sheet, VT, SAMPLE_SHEET, AdwBin)
void vt_sample_sheet_refresh (VtSampleSheet *self, VtDocument *document, VtChange changes);

/* Single lab values, by name, so that they outlast an edit. `values` are arrays of these. */
typedef struct {
  char *sample, *column;
} VtChosenValue;

GArray *vt_chosen_values_new (void);
void vt_chosen_values_add (GArray *values, const char *sample, const char *column);
void vt_ask_to_exclude_values (VtWindow *window, GArray *values);
void vt_restore_values (VtWindow *window, const GArray *values);

/* The table of the Suspects view. It draws in the page's `plot`, and works only while it is on show. */
#define VT_TYPE_SUSPECTS_SHEET (vt_suspects_sheet_get_type ())
G_DECLARE_FINAL_TYPE (VtSuspectsSheet, vt_suspects_sheet, VT, SUSPECTS_SHEET, AdwBin)
void vt_suspects_sheet_setup (VtSuspectsSheet *self, VtDocument *document, VtPlotView *plot,
                              GtkDropDown *target);
void vt_suspects_sheet_refresh (VtSuspectsSheet *self, VtChange changes, gboolean on_show);

/* The table of the Values view, likewise. `up` and `across` choose the columns of the plot. */
#define VT_TYPE_VALUES_SHEET (vt_values_sheet_get_type ())
G_DECLARE_FINAL_TYPE (VtValuesSheet, vt_values_sheet, VT, VALUES_SHEET, AdwBin)
gboolean vt_values_sheet_applies (const VtDataset *dataset);
void vt_values_sheet_setup (VtValuesSheet *self, VtDocument *document, VtPlotView *plot, GtkDropDown *up,
                            GtkDropDown *across);
void vt_values_sheet_refresh (VtValuesSheet *self, VtChange changes, gboolean on_show);
