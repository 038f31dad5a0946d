/* Lab values that the spectra call into doubt, across several targets. Immutable. */
#pragma once

#include "base/table.h"
#include "engine/explore/suspects-screening.h"
#include "engine/study.h"

typedef enum {
  VT_HINT_NONE,
  VT_HINT_NO_DATA,
  VT_HINT_DECIMAL,
  VT_HINT_SWAP,
} VtHint;

typedef struct {
  guint sample, target; /* into the dataset's samples, and the screenings */
  double value;
  double score; /* usual errors above what is expected; NaN if nothing is */
  VtHint hint;
  double mended;              /* the value with its decimal point moved */
  guint partner;              /* the other sample of a swap */
  const VtWithheld *withheld; /* NULL while the value is trained on */
} VtSuspect;

typedef struct {
  VtDataset *dataset;
  GPtrArray *screenings; /* VtScreening, one per target */
  GArray *listed;        /* VtSuspect: no-data codes, then the others, worst first */
  GArray *excluded;      /* VtSuspect: the values that the user has excluded */
} VtSuspects;

/* For the recipe's targets or, if it has none, for every column of lab values. See vt_screening_new() for
 * `choose`. It fails if there is nothing to list and no target could be fitted. Blocks. */
VtSuspects *vt_suspects_new (const VtDataset *dataset, const VtRecipe *recipe, gboolean choose, VtRun *run,
                             GError **error);

/* For every column of lab values, after the study's steps. */
VtSuspects *vt_suspects_of_study (const VtStudy *study, VtRun *run, GError **error);
void vt_suspects_free (VtSuspects *suspects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSuspects, vt_suspects_free)

/* sample, target, value, expected, score, hint: the listed ones, for programs. */
VtTable *vt_suspects_to_csv_table (const VtSuspects *suspects);

/* The same for people, followed by the excluded values; and the suspect in a row of it. */
VtTable *vt_suspects_to_table (const VtSuspects *suspects);
const VtSuspect *vt_suspects_at (const VtSuspects *suspects, gsize row);

/* What may have happened, in a few words; NULL if there is nothing to say. */
char *vt_suspect_dup_hint (const VtSuspects *suspects, const VtSuspect *suspect);

/* Private: the suspects among the values of one target that are trained on, with their hints. */
void vt_suspects_judge (const GPtrArray *screenings, guint target, GArray *listed);
