/* The options that make up a recipe, for the commands that need one. */
#pragma once

#include "engine/validation/recipe.h"

typedef enum {
  VT_OPTIONS_SPLIT = 1 << 0, /* --split, --target, --task */
  VT_OPTIONS_STEPS = 1 << 1, /* --step, --log-target */
  VT_OPTIONS_MODEL = 1 << 2, /* --model */
  VT_OPTIONS_FILE = 1 << 3,  /* --recipe */
} VtRecipeOptions;

void vt_cli_add_recipe_options (GOptionContext *context, VtRecipeOptions which);

/* Puts what the options give into a recipe that is not yet shared, and leaves the rest of it alone. */
gboolean vt_cli_fill_recipe (VtRecipe *recipe, const VtRun *run, GError **error);

/* Whether --model was given. */
gboolean vt_cli_model_given (void);

/* The comparison that --recipe names, or an empty one, with what the other options give put into it. With
 * `several`, --model and --split may repeat. */
VtArrays *vt_cli_comparison (gboolean several, const VtRun *run, GError **error);

/* Loads the inputs, and fails if the comparison does not fit them. */
VtDataset *vt_cli_load_for (const VtArrays *comparison, const char *const *paths, VtRun *run, GError **error);

/* Reads the text of --task. `task` stays as it is if that is NULL. */
gboolean vt_cli_parse_task (const char *text, VtTask *task, GError **error);
