/* The examples of the start page. */
#pragma once

#include "engine/study.h"

typedef struct {
  const char *id;
  const char *title, *summary, *note; /* marked with N_(); the note says what to look at */

  /* The data, as a draft: from one of these two. */
  VtDataset *(*real) (VtRun *run, GError **error);
  VtDataset *(*simulated) (gsl_rng *rng);
  guint stream; /* of the random numbers that it is simulated from */

  /* The settings that it opens with, each a list with spaces between; `log_targets` may be NULL. */
  const char *targets, *log_targets, *steps, *models, *splits;
} VtExample;

/* The array ends with NULL. */
const VtExample *const *vt_examples (void);

/* Blocks. The error for an unknown id lists the known ones. */
VtStudy *vt_example_open (const char *id, VtRun *run, GError **error);
