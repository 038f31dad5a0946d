#include "methods/search/explore.h"

#include <math.h>
#include <string.h>

#include "methods/search/inner-folds.h"

typedef struct {
  const VtTraining *training;
  VtSearchSpace *space;
  const VtInnerFolds *inner;
  GPtrArray *board;
  GArray *tried; /* VtSearchPoint */
  gsize budget;
  GError *first_failure;
  VtRun *run;
} Search;

/* Candidates that share their steps. */
typedef struct {
  const Search *search;
  const VtSearchPoint *points;
  GPtrArray *own_steps;
  const VtSharedSteps *shared;
  VtCandidate **scored;
  GError **failures;
} Batch;

/* A candidate that cannot be fitted is passed over; only cancellation ends the search. */
static gboolean
score_candidate (gsize index, gpointer data, VtRun *run, GError **error)
{
  const Batch *batch = data;
  const Search *search = batch->search;
  const VtSearchPoint *point = &batch->points[index];
  gboolean log_target = point->level[VT_FACTOR_LOG_TARGET] != 0;
  g_autoptr (VtSpec) model = vt_search_space_model (search->space, point);
  g_autoptr (VtSurvey) survey =
      vt_inner_folds_survey (search->inner, batch->shared, model, log_target, run, &batch->failures[index]);
  if (!survey)
    return vt_run_check (run, error);

  gsize best = vt_survey_best (survey, search->training);
  VtCandidate *candidate = batch->scored[index] = g_new (VtCandidate, 1);
  *candidate =
      (VtCandidate){ .point = *point,
                     .family = vt_search_space_family (search->space, point),
                     .complexity = vt_search_space_complexity (search->space, point),
                     .steps = g_ptr_array_ref (batch->own_steps),
                     .model = vt_spec_ref (survey->settings->pdata[best]),
                     .log_target = log_target,
                     .predictions = vt_matrix_ref (survey->predictions->pdata[best]),
                     .loss = vt_survey_loss (search->training, survey->predictions->pdata[best], NULL) };
  return TRUE;
}

static void
try_batch (Search *search, const VtSearchPoint *points, gsize count)
{
  g_autoptr (VtRun) run =
      vt_run_child (search->run, search->tried->len, 0.97 * (double) count / (double) search->budget);
  vt_run_mute (run);
  g_array_append_vals (search->tried, points, (guint) count);
  g_autoptr (GPtrArray) steps = vt_search_space_steps (search->space, points);
  g_autofree VtCandidate **scored = g_new0 (VtCandidate *, count);
  g_autofree GError **failures = g_new0 (GError *, count);
  g_autoptr (VtSharedSteps) shared = vt_shared_steps_new (search->inner, steps, run, &failures[0]);
  if (shared)
    vt_run_parallel (run, count, score_candidate, &(Batch){ search, points, steps, shared, scored, failures },
                     NULL);

  for (gsize i = 0; i < count; i++) {
    if (scored[i] && isfinite (scored[i]->loss))
      vt_leaderboard_add (search->board, g_steal_pointer (&scored[i]));
    if (!search->first_failure)
      search->first_failure = g_steal_pointer (&failures[i]);
    vt_candidate_free (scored[i]);
    g_clear_error (&failures[i]);
  }
  g_autoptr (VtArrays) live = vt_arrays_new ();
  vt_run_publish (search->run,
                  vt_leaderboard_show (search->board, search->training, search->tried->len, live));
}

static gboolean
is_over (const Search *search)
{
  return search->tried->len >= search->budget || !vt_run_check (search->run, NULL) ||
         (vt_run_should_wrap_up (search->run) && search->board->len > 0);
}

static gboolean
was_tried (const Search *search, const VtSearchPoint *point)
{
  for (guint i = 0; i < search->tried->len; i++)
    if (memcmp (&g_array_index (search->tried, VtSearchPoint, i), point, sizeof *point) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
have_same_steps (const VtSearchPoint *a, const VtSearchPoint *b)
{
  return memcmp (a->level, b->level, VT_N_STEP_FACTORS) == 0;
}

static void
try_points (Search *search, GArray *points)
{
  for (guint i = points->len; i-- > 0;)
    if (was_tried (search, &g_array_index (points, VtSearchPoint, i)))
      g_array_remove_index (points, i);
  const VtSearchPoint *point = (VtSearchPoint *) points->data;
  gsize start = 0;
  while (start < points->len && !is_over (search)) {
    gsize most = MIN (points->len - start, search->budget - search->tried->len), count = 1;
    while (count < most && have_same_steps (&point[start + count], &point[start]))
      count++;
    try_batch (search, point + start, count);
    start += count;
  }
}

/* The best candidate not yet explored, of a family that has not had its turn in this round. */
static VtCandidate *
next_leader (const Search *search, gboolean had_turn[VT_SEARCH_FAMILIES])
{
  for (int round = 0; round < 2; round++) {
    for (guint i = 0; i < search->board->len; i++) {
      VtCandidate *candidate = search->board->pdata[i];
      if (!candidate->explored && !had_turn[candidate->family]) {
        had_turn[candidate->family] = TRUE;
        return candidate;
      }
    }
    memset (had_turn, FALSE, VT_SEARCH_FAMILIES * sizeof *had_turn);
  }
  return NULL;
}

GPtrArray *
vt_search_explore (const VtPlan *plan, const VtTraining *training, gsize budget, gsize *tried, VtRun *run,
                   GError **error)
{
  g_autoptr (VtInnerFolds) inner = vt_inner_folds_new (plan, training, run, error);
  if (!inner)
    return NULL;
  VtTraining processed = *training;
  processed.spectra = inner->processed;
  g_autoptr (VtSearchSpace) space = vt_search_space_new (&processed);
  g_autoptr (GPtrArray) board = g_ptr_array_new_with_free_func ((GDestroyNotify) vt_candidate_free);
  g_autoptr (GArray) visited = g_array_new (FALSE, FALSE, sizeof (VtSearchPoint));
  Search search = { .training = training,
                    .space = space,
                    .inner = inner,
                    .board = board,
                    .tried = visited,
                    .budget = budget,
                    .run = run };

  g_autoptr (GArray) openers = vt_search_space_openers (space);
  try_points (&search, openers);
  gboolean had_turn[VT_SEARCH_FAMILIES] = { FALSE };
  while (!is_over (&search)) {
    VtCandidate *leader = next_leader (&search, had_turn);
    if (!leader)
      break;
    leader->explored = TRUE;
    g_autoptr (GArray) neighbours = vt_search_space_neighbours (space, &leader->point);
    try_points (&search, neighbours);
  }

  g_autoptr (GError) failure = search.first_failure;
  *tried = visited->len;
  if (!vt_run_check (run, error))
    return NULL;
  if (board->len > 0)
    return g_steal_pointer (&board);
  if (failure)
    vt_fail (error, VT_ERROR_FAILED, _ ("No candidate could be fitted. %s"), failure->message);
  else
    vt_fail (error, VT_ERROR_FAILED, _ ("No candidate gave finite predictions"));
  return NULL;
}
