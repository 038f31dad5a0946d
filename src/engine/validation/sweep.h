/* The inner validation error of a recipe at each value of one parameter. It uses the training part of a
 * single hold-out split, and under any other split, which has no one training part, all samples. */
#pragma once

#include "base/table.h"
#include "engine/validation/recipe.h"

#define VT_SWEEP_MAX_VALUES 200

/* A parameter of one of a recipe's methods. */
typedef struct {
  const VtSpec *spec; /* the recipe's own model, or one of its own steps */
  const VtParam *param;
} VtSweepParam;

/* An array of VtSweepParam, lent by the recipe: the numbers and choices of the model, then those of the
 * steps. */
GArray *vt_recipe_sweep_params (const VtRecipe *recipe);

/* By "key", or by "id.key" where several methods have that key. The error lists them. */
gboolean vt_recipe_find_sweep_param (const VtRecipe *recipe, const char *name, VtSweepParam *swept,
                                     GError **error);

/* The values to try unless the user gives others, as vt_sweep_parse_values() reads them: "1..50",
 * "di+ri+ndi", or "" if the parameter has no natural span. */
char *vt_sweep_default_values (const VtParam *param);

/* Values and spans, joined by "+", in canonical spelling. A span gives every whole number, or
 * else an even series. Numbers come out ascending. */
GStrv vt_sweep_parse_values (const VtParam *param, const char *text, GError **error);

typedef struct {
  VtSpec *spec; /* as it was before the sweep */
  const VtParam *param;
  GStrv values;
  VtMatrix *errors; /* 1 x values: the RMSE or error rate, and NaN where the recipe could not run */
  gsize best;
  char *error_label;
  gboolean of_classes, simulated;
  gsize samples, folds;
  gboolean saw_all; /* the samples include those that the split holds out */
} VtSweep;

/* Blocks. `target` is one of the recipe's. A value that fails is a warning, unless all do. */
VtSweep *vt_sweep_run (const VtDataset *dataset, const VtRecipe *recipe, const char *target,
                       VtSweepParam swept, const char *const *values, VtRun *run, GError **error);
void vt_sweep_free (VtSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSweep, vt_sweep_free)

/* A value as a number, which for a choice is its index, and as people see it. */
double vt_sweep_place (const VtSweep *sweep, gsize index);
const char *vt_sweep_value_label (const VtSweep *sweep, gsize index);

VtArrays *vt_sweep_diagnostic (const VtSweep *sweep, gsize marked); /* see methods/diagnostic.h */
VtTable *vt_sweep_table (const VtSweep *sweep);

/* The swept method with one of the values. It is marked VT_SPEC_BY_EYE if the sweep saw all samples, and
 * else VT_SPEC_SWEPT. */
VtSpec *vt_sweep_adopt (const VtSweep *sweep, gsize index);
