/* Find Best. To the engine it is a model, whose fit is a whole search. So it is handed training rows only and
 * is repeated inside each fold, and what it finds is an ordinary predictor. */
#include "methods/predictor.h"
#include "methods/search/explore.h"

/* After "auto", in the order of VtOfferKind. */
static const VtChoice picks[] = {
  { "auto", N_ ("Whichever validates best") },
  { "best", N_ ("The best single recipe") },
  { "simplest", N_ ("The simplest that is as good") },
  { "average", N_ ("An average of the best few") },
  { 0 },
};

static const VtParam params[] = {
  { "pick", N_ ("Keep"), N_ ("Which offer becomes the calibration"), VT_PARAM_CHOICE, 0, "auto",
    .choices = picks },
  { "candidates", N_ ("Candidates"), N_ ("How many combinations of steps, band range and model to try"),
    VT_PARAM_INT, 0, "150", 1, 2000 },
  { 0 },
};

static gboolean
fit_offer (const VtOffer *offer, const VtPlan *user, const VtTraining *training, VtPredictor *predictor,
           VtRun *run, GError **error)
{
  if (offer->count == 1) {
    g_autofree char *text = vt_candidate_describe (offer->members[0], vt_spec_to_brief);
    vt_arrays_set_text (predictor->chosen, "recipe", text);
  }
  for (gsize i = 0; i < offer->count; i++) {
    const VtCandidate *member = offer->members[i];
    g_autoptr (VtRun) part = vt_run_child (run, i, 0);
    vt_run_mute (part);
    /* A single winner draws the random numbers that its recipe would if it were typed in. */
    if (offer->count == 1)
      vt_run_set_seed (part, vt_run_seed (run));
    g_autoptr (GPtrArray) steps = vt_specs_copy (user->steps);
    g_ptr_array_extend_and_steal (steps, vt_specs_copy (member->steps));
    VtPlan plan = { steps, user->steps_done, member->model, member->log_target, user->diagnose };
    if (!vt_predictor_add (predictor, &plan, 1 / (double) offer->count, training, part, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
find_best (const VtPlan *plan, const VtTraining *training, VtPredictor *predictor, VtRun *run, GError **error)
{
  const VtSpec *spec = plan->model;
  gsize tried;
  g_autoptr (GPtrArray) board =
      vt_search_explore (plan, training, vt_spec_count (spec, "candidates"), &tried, run, error);
  if (!board)
    return FALSE;
  if (vt_run_should_wrap_up (run))
    vt_run_warn (
        run, _ ("The search was stopped early, and kept the best that it had found by then. Folds that had "
                "barely searched make the held-out figure worse than that of a full search"));

  VtOffer offers[VT_N_OFFERS];
  for (VtOfferKind kind = 0; kind < VT_N_OFFERS; kind++)
    offers[kind] = vt_leaderboard_offer (board, training, kind);
  VtOfferKind taken =
      offers[VT_OFFER_AVERAGE].loss < offers[VT_OFFER_BEST].loss ? VT_OFFER_AVERAGE : VT_OFFER_BEST;
  if (!vt_spec_is (spec, "pick", "auto"))
    taken = vt_spec_choice (spec, "pick") - 1;
  vt_arrays_set_text (predictor->chosen, "pick", picks[taken + 1].id);
  if (predictor->diagnostics) {
    vt_offers_show (offers, taken, predictor->diagnostics);
    vt_leaderboard_show (board, training, tried, predictor->diagnostics);
  }
  return fit_offer (&offers[taken], plan, training, predictor, run, error);
}

const VtMethod vt_model_search = {
  .id = "search",
  .label = N_ ("Find Best"),
  .summary = N_ ("Searches preprocessing, band ranges and the fast models, on the training samples alone."),
  .kind = VT_METHOD_MODEL,
  .flags = VT_SEARCH,
  .params = params,
  .quick = "candidates=6",
  .search = find_best,
};
