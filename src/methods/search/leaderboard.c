#include "methods/search/leaderboard.h"

#include <cblas.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "methods/diagnostic.h"
#include "methods/predictor.h"
#include "methods/survey.h"

#define ROWS_SHOWN 30
#define POOL_PER_FAMILY 10

void
vt_candidate_free (VtCandidate *candidate)
{
  if (!candidate)
    return;
  g_ptr_array_unref (candidate->steps);
  vt_spec_unref (candidate->model);
  vt_matrix_unref (candidate->predictions);
  g_free (candidate);
}

char *
vt_candidate_describe (const VtCandidate *candidate, char *(*spell) (const VtSpec *spec))
{
  VtPlan plan = { .steps = candidate->steps, .model = candidate->model, .log_target = candidate->log_target };
  return vt_plan_describe (&plan, spell);
}

void
vt_leaderboard_add (GPtrArray *board, VtCandidate *candidate)
{
  /* A step that changes nothing, such as a second SNV, gives the same candidate again. The first stays. */
  for (guint i = 0; i < board->len; i++) {
    const VtCandidate *known = board->pdata[i];
    if (known->family == candidate->family && fabs (known->loss - candidate->loss) <= 1e-7 * known->loss) {
      vt_candidate_free (candidate);
      return;
    }
  }
  guint place = 0;
  while (place < board->len && ((const VtCandidate *) board->pdata[place])->loss <= candidate->loss)
    place++;
  g_ptr_array_insert (board, (int) place, candidate);
}

static const VtCandidate *
find_simplest (const GPtrArray *board, const VtTraining *training)
{
  const VtCandidate *best = board->pdata[0], *simplest = best;
  gsize n = training->y->rows;
  g_autofree double *shares = g_new (double, n);
  vt_survey_loss (training, best->predictions, shares);
  double standard_error = gsl_stats_sd (shares, 1, n) * sqrt ((double) n);
  for (guint i = 1; i < board->len; i++) {
    const VtCandidate *candidate = board->pdata[i];
    if (candidate->loss <= best->loss + standard_error && candidate->complexity < simplest->complexity)
      simplest = candidate;
  }
  return simplest;
}

static double
average_loss (const VtOffer *offer, const VtTraining *training)
{
  const VtMatrix *first = offer->members[0]->predictions;
  g_autoptr (VtMatrix) mean = vt_matrix_new (first->rows, first->cols);
  for (gsize i = 0; i < offer->count; i++)
    cblas_daxpy (first->rows * first->cols, 1 / (double) offer->count, offer->members[i]->predictions->data,
                 1, mean->data, 1);
  return vt_survey_loss (training, mean, NULL);
}

/* Candidates that differ only in band range, scaling or kernel make much the same errors. */
static gboolean
are_alike (gconstpointer a, gconstpointer b)
{
  const VtCandidate *first = a, *second = b;
  return first->family == second->family &&
         first->point.level[VT_FACTOR_SCATTER] == second->point.level[VT_FACTOR_SCATTER] &&
         first->point.level[VT_FACTOR_FILTER] == second->point.level[VT_FACTOR_FILTER];
}

/* From the unlike leaders of each family, adds again and again whichever most improves the average. That
 * favours members whose errors differ (Caruana et al. 2004, without replacement). */
static VtOffer
build_average (const GPtrArray *board, const VtTraining *training, VtOffer offer)
{
  g_autoptr (GPtrArray) pool = g_ptr_array_new ();
  guint of_family[VT_SEARCH_FAMILIES] = { 0 };
  for (guint i = 1; i < board->len; i++) {
    VtCandidate *candidate = board->pdata[i];
    if (!are_alike (candidate, offer.members[0]) &&
        !g_ptr_array_find_with_equal_func (pool, candidate, are_alike, NULL) &&
        of_family[candidate->family]++ < POOL_PER_FAMILY)
      g_ptr_array_add (pool, candidate);
  }

  while (offer.count < VT_MOST_MEMBERS && pool->len > 0) {
    VtOffer best = { .loss = INFINITY };
    for (guint i = 0; i < pool->len; i++) {
      VtOffer trial = offer;
      trial.members[trial.count++] = pool->pdata[i];
      trial.loss = average_loss (&trial, training);
      if (i == 0 || trial.loss < best.loss)
        best = trial;
    }
    /* A member that costs next to nothing here still steadies the average on new samples. */
    if (offer.count > 1 && best.loss > 1.02 * offer.loss)
      break;
    offer = best;
    g_ptr_array_remove (pool, (gpointer) offer.members[offer.count - 1]);
  }
  return offer;
}

VtOffer
vt_leaderboard_offer (const GPtrArray *board, const VtTraining *training, VtOfferKind kind)
{
  const VtCandidate *first = kind == VT_OFFER_SIMPLEST ? find_simplest (board, training) : board->pdata[0];
  VtOffer offer = { 1, { first }, first->loss };
  return kind == VT_OFFER_AVERAGE ? build_average (board, training, offer) : offer;
}

static double
inner_accuracy (const VtCandidate *candidate, const VtTraining *training)
{
  double right = 0;
  for (gsize row = 0; row < candidate->predictions->rows; row++)
    right += vt_scores_best (candidate->predictions, row) == training->classes[row % training->y->rows];
  return right / (double) candidate->predictions->rows;
}

static VtArrays *
show (VtArrays *diagnostics, const char *title, const VtTable *table, const char *caption)
{
  VtArrays *shown = vt_diagnostic_table (diagnostics, title, table);
  g_autofree char *text = g_strconcat (
      caption, " ",
      _ ("The search ranked by these inner validation figures, so they flatter: quote the held-out figure."),
      NULL);
  vt_arrays_set_text (shown, "caption", text);
  return shown;
}

VtArrays *
vt_leaderboard_show (const GPtrArray *board, const VtTraining *training, gsize tried, VtArrays *diagnostics)
{
  g_autoptr (VtTable) table =
      vt_table_new (_ ("Rank"), _ ("Inner RMSE"), training->classes ? _ ("Inner accuracy") : NULL, NULL);
  vt_table_add_header (table, _ ("Recipe"));
  for (guint i = 0; i < MIN (board->len, ROWS_SHOWN); i++) {
    const VtCandidate *candidate = board->pdata[i];
    g_autofree char *rank = g_strdup_printf ("%u", i + 1);
    g_autofree char *recipe = vt_candidate_describe (candidate, vt_spec_to_label);
    vt_table_add_text (table, rank);
    vt_table_add_number (table, sqrt (candidate->loss));
    if (training->classes)
      vt_table_add_number (table, inner_accuracy (candidate, training));
    vt_table_add_text (table, recipe);
  }
  g_autofree char *caption = g_strdup_printf (_ ("Candidates tried: %zu."), tried);
  return show (diagnostics, _ ("Leaderboard"), table, caption);
}

VtArrays *
vt_offers_show (const VtOffer *offers, VtOfferKind taken, VtArrays *diagnostics)
{
  static const char *const names[] = { N_ ("Best"), N_ ("Simplest"), N_ ("Average") };
  g_autoptr (VtTable) table = vt_table_new (_ ("Offer"), _ ("Inner RMSE"), _ ("Recipe"), NULL);
  for (int kind = 0; kind < VT_N_OFFERS; kind++) {
    for (gsize i = 0; i < offers[kind].count; i++) {
      g_autofree char *recipe = vt_candidate_describe (offers[kind].members[i], vt_spec_to_label);
      vt_table_add_text (table, i == 0 ? _ (names[kind]) : "");
      vt_table_add_shown (table, sqrt (offers[kind].loss), i == 0 ? NULL : "");
      vt_table_add_text (table, recipe);
    }
  }
  g_autofree char *caption = g_strdup_printf (_ ("Taken: %s."), _ (names[taken]));
  return show (diagnostics, _ ("Offers"), table, caption);
}
