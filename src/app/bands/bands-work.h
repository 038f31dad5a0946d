/* What the Bands page computes on its workers. */
#pragma once

#include "app/job.h"
#include "plot/figures/band-figures.h"

typedef enum {
  VT_BANDS_PAIRS,
  VT_BANDS_SINGLE,
  VT_BANDS_ABSORPTION,
} VtBandsView;

/* Reference counted. It owns its pointers. */
typedef struct VtBandsWork VtBandsWork;
struct VtBandsWork {
  VtDataset *dataset;
  VtRecipe *recipe;
  VtBandsView view;
  VtIndex index;
  VtSpec *absorption_spec;
  VtUnit shown;

  VtOverview *overview; /* computed unless it is given, as are its warnings */
  GStrv warnings;

  VtFigure *spectra;
  VtFigure *main; /* with nothing picked; NULL for an absorption, whose plot depends on the selection */
  VtTable *table;
  VtPairMap *map;
  VtBandPair best; /* of single bands, `first` */
  VtAbsorption *absorption;
  double chance; /* written by vt_bands_find_chance() */
};

void vt_bands_work_unref (gpointer work);

/* Each takes a VtBandsWork. The second runs after the first has made a map. */
gboolean vt_bands_work (gpointer data, VtRun *run, VtJob *job, GError **error);
gboolean vt_bands_find_chance (gpointer data, VtRun *run, VtJob *job, GError **error);
