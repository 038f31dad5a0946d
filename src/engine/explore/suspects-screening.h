/* What the spectra say that each lab value of one target should be. */
#pragma once

#include "engine/validation/recipe.h"

#define VT_SUSPECT_SCORE 4.0 /* a value this many usual errors from what is expected is suspect */
#define VT_UNUSUAL_LEVERAGE 3.0

/* The arrays have an entry per sample of the dataset, NaN where there is nothing to say. */
typedef struct {
  char *target;
  char *method;  /* the steps and model that gave the expected values, for people */
  char *failure; /* why there are none, as a sentence; else NULL */
  gsize n;
  double *values;   /* those that are trained on */
  double *expected; /* from fits that saw neither this value nor any suspect one; for withheld values too */
  double *leverage; /* how unusual the spectrum is: 1 on average */
  double *scale;    /* the usual error of such a sample */
} VtScreening;

/* `dataset` holds no codes but withheld ones. With `choose`, the recipe's model gives way to the best of a
 * few quick ones, and so may its lack of steps. Its targets and split are ignored. */
VtScreening *vt_screening_new (const VtDataset *dataset, const char *target, const VtRecipe *recipe,
                               gboolean choose, VtRun *run, GError **error);

/* One that expects nothing, for a target that cannot be fitted. */
VtScreening *vt_screening_new_blank (const VtDataset *dataset, const char *target);
void vt_screening_free (VtScreening *screening);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtScreening, vt_screening_free)

/* How many usual errors `value` would lie above what is expected of a sample. */
static inline double
vt_screening_score (const VtScreening *screening, gsize sample, double value)
{
  return (value - screening->expected[sample]) / screening->scale[sample];
}
