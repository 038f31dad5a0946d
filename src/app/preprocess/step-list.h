/* The study's steps, to add, reorder, switch off and remove. It edits the document itself.
 *
 * Actions: "steps.add" (a method's id), "steps.raise", "steps.lower" and "steps.remove" (an index). */
#pragma once

#include <adwaita.h>

#include "app/document.h"

#define VT_TYPE_STEP_LIST (vt_step_list_get_type ())
G_DECLARE_FINAL_TYPE (VtStepList, vt_step_list, VT, STEP_LIST, AdwPreferencesGroup)

/* Shows the document's steps as they now are. */
void vt_step_list_update (VtStepList *self, VtDocument *document);

/* Shows a failure on one step's row and clears any other; `message` may be NULL. */
void vt_step_list_set_failure (VtStepList *self, guint step, const char *message);

/* Puts other steps in a document's study, as one thing to undo. */
void vt_document_commit_steps (VtDocument *document, const GPtrArray *steps, const char *label);
