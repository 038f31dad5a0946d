/* The candidates that a search has scored, and what to offer from them. */
#pragma once

#include "methods/search/space.h"

typedef struct {
  VtSearchPoint point;
  guint family, complexity;
  GPtrArray *steps; /* its own, which follow the user's */
  VtSpec *model;    /* with its tuned parameters set */
  gboolean log_target;
  VtMatrix *predictions; /* on the inner folds, as in VtSurvey */
  double loss;
  gboolean explored; /* its neighbours have been tried */
} VtCandidate;

void vt_candidate_free (VtCandidate *candidate);

/* Its methods with arrows between: "snv → pls:components=7". */
char *vt_candidate_describe (const VtCandidate *candidate, char *(*spell) (const VtSpec *spec));

/* A leaderboard is an array of VtCandidate, the least loss first. This takes the candidate. */
void vt_leaderboard_add (GPtrArray *board, VtCandidate *candidate);

typedef enum {
  VT_OFFER_BEST,
  VT_OFFER_SIMPLEST, /* the simplest whose loss is within one standard error of the best */
  VT_OFFER_AVERAGE,
  VT_N_OFFERS,
} VtOfferKind;

#define VT_MOST_MEMBERS 6

/* Candidates to average with equal weights, and the loss of that average on the inner folds. */
typedef struct {
  gsize count;
  const VtCandidate *members[VT_MOST_MEMBERS];
  double loss;
} VtOffer;

VtOffer vt_leaderboard_offer (const GPtrArray *board, const VtTraining *training, VtOfferKind kind);

/* Each appends a table to a list of diagnostics, and lends it. `offers` has one of each kind. */
VtArrays *vt_leaderboard_show (const GPtrArray *board, const VtTraining *training, gsize tried,
                               VtArrays *diagnostics);
VtArrays *vt_offers_show (const VtOffer *offers, VtOfferKind taken, VtArrays *diagnostics);
