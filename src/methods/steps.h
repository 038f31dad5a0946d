/* Running a list of steps. `steps` is an array of VtSpec; those marked off are skipped.
 *
 * Steps work on the mean of a sample's scans, but for those before a step that averages, which work on each
 * scan. A call that runs part of a list is given the whole list, since later steps decide how earlier ones
 * run. */
#pragma once

#include "methods/spec.h"

/* How many steps at the start learn nothing, and so can be applied once for every fold. */
guint vt_steps_count_fixed (const GPtrArray *steps);

/* Whether a step that is on, from `first` onwards, has any of these flags. */
gboolean vt_steps_have (const GPtrArray *steps, guint first, VtMethodFlags flags);

/* Runs the steps from `first` up to `end`, each learning from `training` as it arrives, and gives the
 * outcome. What step i learned becomes the group named i in the fit's state, and what it chose goes under
 * "id.key". */
VtSpectra *vt_steps_learn (const GPtrArray *steps, guint first, guint end, const VtTraining *training,
                           VtFit *fit, VtRun *run, GError **error);

/* The same on spectra with no target, keeping nothing of what is learned. */
VtSpectra *vt_steps_run (const GPtrArray *steps, guint first, guint end, const VtSpectra *spectra, VtRun *run,
                         GError **error);

/* Runs the steps from `first` up to `end` with what they have learned. */
VtSpectra *vt_steps_apply (const GPtrArray *steps, guint first, guint end, const VtArrays *states,
                           const VtSpectra *spectra, VtRun *run, GError **error);

/* Fails if the method cannot take these spectra. */
gboolean vt_method_check_input (const VtSpec *spec, const VtSpectra *spectra, GError **error);
