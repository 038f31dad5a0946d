/* The search itself: the usual recipes first, then the neighbours of each family's leader in turn. */
#pragma once

#include "methods/search/leaderboard.h"

/* A leaderboard with at least one entry, after at most `budget` candidates, or fewer if the run is asked
 * to wrap up. All are scored on the same inner folds of the training rows, after the plan's steps. */
GPtrArray *vt_search_explore (const VtPlan *plan, const VtTraining *training, gsize budget, gsize *tried,
                              VtRun *run, GError **error);
