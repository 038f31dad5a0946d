/* Who trains and who is held out: what a split makes. */
#pragma once

#include "methods/spec.h"
#include "numeric/folds.h"

/* The samples to divide. */
struct VtSplitInput {
  const VtDataset *dataset;
  const guint *samples;         /* into the dataset's, one per row of `spectra` */
  const VtSpectra *spectra;     /* as loaded, before any step */
  const guint *groups;          /* per sample, each below n: equal ones stay together */
  const guint *copies;          /* per sample, the first sample with the same predictors */
  const char *const *materials; /* per sample: its ID, less any ending that only numbers a replicate */
  const guint *kin;             /* per sample, the first sample of the same material */
  const guint *named_groups;    /* per sample, the first sample with the same value in the group column */
  const guint *classes;         /* per sample, each at most n, to stratify by; NULL if no target is a class */
  const VtMatrix *targets; /* a row per sample: numbers, and classes one-hot; NaN if missing. May be NULL */
};

#define VT_LEFT_OUT (-1)
#define VT_ALWAYS_TRAINS 0

struct VtPartition {
  gsize n, repeats;
  gsize folds;    /* 1 for a hold-out split */
  int *fold;      /* repeats x n: the fold, from 1, in which the sample is held out, or one of the above */
  guint *groups;  /* per sample, each below n: equal ones are related, and stay together in inner folds too */
  char *caveat;   /* what to say beside results on this partition; may be NULL */
  VtSpec *chosen; /* the split that the automatic one settled on, else NULL. Not saved */
};

VtPartition *vt_partition_new (gsize n, gsize repeats, gsize folds); /* all train, and each stands alone */
VtPartition *vt_partition_ref (const VtPartition *partition);
void vt_partition_unref (VtPartition *partition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtPartition, vt_partition_unref)

static inline int *
vt_partition_repeat (const VtPartition *partition, gsize repeat)
{
  return partition->fold + repeat * partition->n;
}

/* Whether some of these groups, each below n, has samples on both sides of a fold. */
gboolean vt_partition_parts (const VtPartition *partition, const guint *groups);

/* For the splits. The row of a parameter table for a hold-out split's size, and that size in samples:
 * the nearest whole number, halves down. It fails if either part would be too small. */
#define VT_TEST_SHARE_PARAM                                                                                  \
  {                                                                                                          \
    "test", N_ ("Test share"), N_ ("The fraction of the samples to hold out"), VT_PARAM_REAL, 0, "0.3",      \
        0.001, 0.999                                                                                         \
  }
gboolean vt_split_test_size (const VtSpec *spec, gsize n, gsize *n_test, GError **error);

/* Fails unless there are two folds or more. */
gboolean vt_split_check_folds (const VtFolds *folds, GError **error);

/* One repeat of cross-validation among `n` samples. `rows` says which of them the folds divide, and the
 * others are left out; NULL stands for all. `groups`, of all `n`, may be NULL too. */
VtPartition *vt_partition_from_folds (const VtFolds *folds, const guint *rows, gsize n, const guint *groups);

/* One repeat of cross-validation, with a fold for each group. */
VtPartition *vt_partition_by_group (gsize n, const guint *groups, GError **error);
