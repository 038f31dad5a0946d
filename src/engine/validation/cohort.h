/* The samples of a dataset that a recipe works on, with their targets. Immutable. */
#pragma once

#include "engine/validation/kin.h"
#include "engine/validation/recipe.h"
#include "methods/partition.h"

typedef struct {
  char *name, *unit; /* `unit` may be NULL */
  VtBasis basis;
  double *values; /* per sample: the number, or the index of its label; NaN if missing */
  GStrv labels;   /* sorted; NULL for regression */
} VtTarget;

void vt_target_clear (VtTarget *target);

typedef struct {
  VtDataset *given;   /* the user's */
  VtDataset *dataset; /* as it is modelled: without no-data codes, and with instruments apart */
  gsize n;
  guint *samples;     /* into the dataset's: those included that have at least one of the targets */
  VtSpectra *spectra; /* as loaded, replicates averaged */
  VtKin kin;
  guint *named_groups; /* per sample, the first sample with the same value in the group column */
  guint *groups;       /* per sample: kin and named groups together, which no split separates */
  gsize n_targets;
  VtTarget *targets;
} VtCohort;

/* With no targets, it holds every included sample. */
VtCohort *vt_cohort_new (const VtDataset *dataset, const char *const *targets, VtTask task, VtRun *run,
                         GError **error);
VtCohort *vt_cohort_ref (const VtCohort *cohort);
void vt_cohort_unref (VtCohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtCohort, vt_cohort_unref)

/* Among some of its samples, as if there were no others. */
VtKin vt_cohort_find_kin (const VtCohort *cohort, const guint *rows, gsize count, const VtRun *run);

/* Its samples with one of its targets, as `spectra` has them: as loaded, or after some steps. */
VtSampleSet vt_cohort_samples (const VtCohort *cohort, gsize target, const VtSpectra *spectra);

/* All that have its first target, if it has any, with none held out: for looking at, never for validation. */
VtTraining *vt_cohort_dup_training (const VtCohort *cohort);

/* The index of the target of exactly this name; `n_targets` if there is none. */
gsize vt_cohort_find_target (const VtCohort *cohort, const char *name);
