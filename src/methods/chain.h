/* Steps and one model, fitted together on training samples. Immutable. */
#pragma once

#include "methods/steps.h"

/* What to fit. */
struct VtPlan {
  const GPtrArray *steps;
  guint steps_done; /* so many at the start, which learn nothing, are in the spectra already */
  const VtSpec *model;
  gboolean log_target;
  gboolean diagnose;
};

/* Its steps and model with arrows between, each spelt as in vt_specs_describe(). */
char *vt_plan_describe (const VtPlan *plan, char *(*spell) (const VtSpec *spec));

typedef struct {
  GPtrArray *steps; /* VtSpec */
  VtSpec *model;
  gboolean log_target;
  GStrv labels; /* the classes that it was trained on, sorted; NULL for regression */
  VtArrays *step_states, *scaling, *state;
  VtArrays *chosen;      /* see VtFit */
  VtArrays *diagnostics; /* NULL unless the plan asked for them */
} VtChain;

/* The model is no search, and `training` has two samples and, if any, two classes: see vt_predictor_fit(). */
VtChain *vt_chain_fit (const VtPlan *plan, const VtTraining *training, VtRun *run, GError **error);
VtChain *vt_chain_ref (const VtChain *chain);
void vt_chain_unref (VtChain *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtChain, vt_chain_unref)

char *vt_chain_dup_label (const VtChain *chain); /* "SNV → PLS (Components: 7)" */

/* A row per sample: the value, or a score for each of the chain's labels. `spectra` must lie on the axis that
 * it was fitted on, after `steps_done` steps. */
VtMatrix *vt_chain_predict (const VtChain *chain, const VtSpectra *spectra, guint steps_done, VtRun *run,
                            GError **error);

/* Fails if the model cannot take these spectra. */
gboolean vt_model_check_input (const VtSpec *model, const VtSpectra *spectra, GError **error);

/* Everything but the diagnostics. */
VtArrays *vt_chain_to_arrays (const VtChain *chain);
VtChain *vt_chain_from_arrays (const VtArrays *arrays, GError **error);
