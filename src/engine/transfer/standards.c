#include "engine/transfer/standards.h"

#include <math.h>

#include "base/sentence.h"
#include "data/listing.h"
#include "engine/calibration/adapter.h"
#include "engine/calibration/conform.h"
#include "engine/calibration/instrument.h"
#include "formats/import/row-index.h"

void
vt_standards_free (VtStandards *standards)
{
  if (!standards)
    return;
  vt_spectra_unref (standards->old_scanned);
  vt_spectra_unref (standards->old);
  vt_spectra_unref (standards->new);
  vt_dataset_unref (standards->new_data);
  g_free (standards);
}

static VtSpectra *
with_scans (const VtSpectra *spectra, const VtSpectra *scans, const VtMatrix *new_scans)
{
  g_autoptr (VtSpectra) changed = vt_spectra_derive (scans, NULL, new_scans);
  return spectra->replicates ? vt_spectra_average_scans (spectra, changed) : g_steal_pointer (&changed);
}

static VtSpectra *
scans_of (const VtSpectra *spectra)
{
  return spectra->replicates ? vt_spectra_separate_scans (spectra) : vt_spectra_ref (spectra);
}

VtSpectra *
vt_spectra_map (const VtSpectra *spectra, const VtBandMap *map)
{
  g_autoptr (VtSpectra) scans = scans_of (spectra);
  g_autoptr (VtMatrix) mapped = vt_band_map_apply (map, scans->x);
  return with_scans (spectra, scans, mapped);
}

VtSpectra *
vt_spectra_shift (const VtSpectra *spectra, const VtMatrix *shifts)
{
  g_autoptr (VtSpectra) scans = scans_of (spectra);
  g_autoptr (VtMatrix) shifted = vt_matrix_copy (scans->x);
  for (gsize row = 0, scan = 0; row < shifts->rows; row++) {
    gsize end = scan + (spectra->replicates ? vt_replicates_count (spectra->replicates, row) : 1);
    for (; scan < end; scan++)
      for (gsize j = 0; j < shifts->cols; j++)
        vt_matrix_row (shifted, scan)[j] += vt_matrix_row (shifts, row)[j];
  }
  return with_scans (spectra, scans, shifted);
}

static gboolean
check_instruments (const VtCalibration *calibration, const VtDataset *old, const VtDataset *new,
                   GError **error)
{
  g_auto (GStrv) old_names = vt_dataset_dup_instruments (old, NULL);
  g_auto (GStrv) new_names = vt_dataset_dup_instruments (new, NULL);
  const char *const *own = vt_calibration_instruments (calibration);
  GStrv sides[] = { old_names, new_names };
  for (gsize side = 0; side < G_N_ELEMENTS (sides); side++) {
    if (!sides[side] || !sides[side][1])
      continue;
    g_autofree char *listed = g_strjoinv (", ", sides[side]);
    return vt_fail (error, VT_ERROR_AMBIGUOUS,
                    side == 0 ? _ ("The old standards come from several instruments: %s. Give those of one")
                              : _ ("The new standards come from several instruments: %s. Give those of one"),
                    listed);
  }
  if (!own || !old_names || vt_instruments_include (own, old_names[0]))
    return TRUE;
  return vt_fail (
      error, VT_ERROR_DATA,
      _ ("The old standards were scanned on “%s”, and the calibration is for “%s”. Are old and new "
         "the wrong way round?"),
      old_names[0], own[0]);
}

/* The training table itself may stand for the old standards. Its other samples then need no partner. */
static gboolean
holds_training_samples (const VtCalibration *calibration, const VtDataset *old)
{
  GStrv samples = calibration->outputs[0].samples;
  for (GStrv id = samples; *id; id++)
    if (!vt_dataset_sample (old, *id))
      return FALSE;
  return *samples != NULL;
}

static gboolean
fail_unpaired (VtListing *only_old, VtListing *only_new, GError **error)
{
  g_autoptr (GString) sides = g_string_new (NULL);
  if (only_old->count > 0)
    vt_add_sentence (sides, _ ("Only among the old: %s."), vt_listing_text (only_old));
  if (only_new->count > 0)
    vt_add_sentence (sides, _ ("Only among the new: %s."), vt_listing_text (only_new));
  return vt_fail (
      error, VT_ERROR_DATA,
      _ ("The standards do not pair by sample ID. %s Give each the same ID on both instruments, or "
         "leave it out"),
      sides->str);
}

/* Appends each pair's places among the samples, in the old dataset's order. */
static gboolean
match_ids (const VtCalibration *calibration, const VtDataset *old, const VtDataset *new, GArray *old_places,
           GArray *new_places, GError **error)
{
  g_autofree const char **ids = g_new (const char *, old->n_samples);
  for (gsize s = 0; s < old->n_samples; s++)
    ids[s] = old->samples[s].id;
  g_autoptr (VtRowIndex) index = vt_row_index_new (new);
  g_autofree VtMatch *matches = vt_row_index_look_up (index, ids, old->n_samples);
  g_autofree gboolean *taken = g_new0 (gboolean, new->n_samples);
  g_auto (VtListing) only_old = { 0 }, only_new = { 0 };
  gboolean may_be_spare = holds_training_samples (calibration, old);
  for (guint s = 0; s < old->n_samples; s++) {
    gboolean included = vt_dataset_sample_included (old, &old->samples[s]);
    if (!matches[s].row) {
      if (included && !may_be_spare)
        vt_listing_add (&only_old, "%s", ids[s]);
      continue;
    }
    guint partner = (guint) (matches[s].row - new->samples);
    taken[partner] = TRUE;
    if (included && vt_dataset_sample_included (new, matches[s].row)) {
      g_array_append_val (old_places, s);
      g_array_append_val (new_places, partner);
    }
  }
  for (gsize s = 0; s < new->n_samples; s++)
    if (!taken[s] && vt_dataset_sample_included (new, &new->samples[s]))
      vt_listing_add (&only_new, "%s", new->samples[s].id);
  return only_old.count + only_new.count == 0 || fail_unpaired (&only_old, &only_new, error);
}

static gboolean
check_count (gsize n, GError **error)
{
  if (n < VT_LEAST_STANDARDS)
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("Too few standards: %zu, where a transfer takes at least %d. Add samples that differ "
                       "from them as much as possible, ten in all, and scan each on both instruments"),
                    n, VT_LEAST_STANDARDS);
  if (n > VT_MOST_STANDARDS)
    return vt_fail (error, VT_ERROR_LIMIT, _ ("A transfer takes at most %d standards, and there are %zu"),
                    VT_MOST_STANDARDS, n);
  return TRUE;
}

static VtSpectra *
read_side (const VtCalibration *calibration, const VtDataset *dataset, const GArray *places, VtRun *run,
           GError **error)
{
  g_autoptr (VtDataset) conformed = vt_calibration_conform (calibration, dataset, run, error);
  g_autoptr (VtSpectra) spectra =
      conformed ? vt_spectra_from_dataset (conformed, (const guint *) places->data, places->len, error)
                : NULL;
  for (gsize t = 0; spectra && t < calibration->n_outputs; t++)
    if (!vt_calibration_check_cover (calibration, &calibration->outputs[t], spectra, run, error))
      return NULL;
  return g_steal_pointer (&spectra);
}

static gboolean
read_spectra (VtStandards *standards, const VtCalibration *calibration, const VtDataset *old,
              const GArray *old_places, const GArray *new_places, VtRun *run, GError **error)
{
  standards->old_scanned = read_side (calibration, old, old_places, run, error);
  if (!standards->old_scanned) {
    g_prefix_error (error, "%s ", _ ("The old standards do not suit the calibration."));
    return FALSE;
  }
  standards->old = calibration->adapter ? vt_spectra_map (standards->old_scanned, calibration->adapter->map)
                                        : vt_spectra_ref (standards->old_scanned);

  /* Another grid is no surprise here, and an earlier transfer's has no say. */
  VtCalibration as_trained = *calibration;
  as_trained.adapter = NULL;
  g_autoptr (VtRun) quiet = vt_run_child (run, 0, 0);
  vt_run_mute (quiet);
  standards->new = read_side (&as_trained, standards->new_data, new_places, quiet, error);
  if (!standards->new)
    g_prefix_error (error, "%s ", _ ("The calibration cannot be moved to the new instrument."));
  return standards->new != NULL;
}

VtStandards *
vt_standards_pair (const VtCalibration *calibration, const VtDataset *old, const VtDataset *new, VtRun *run,
                   GError **error)
{
  const char *const *own = vt_calibration_instruments (calibration);
  g_autoptr (VtStandards) standards = g_new0 (VtStandards, 1);
  g_autoptr (VtDataset) old_data = vt_dataset_of_instruments (old, own, FALSE);
  standards->new_data = vt_dataset_of_instruments (new, own, TRUE);
  g_autoptr (GArray) old_places = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) new_places = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!check_instruments (calibration, old_data, standards->new_data, error) ||
      !match_ids (calibration, old_data, standards->new_data, old_places, new_places, error) ||
      !check_count (old_places->len, error))
    return NULL;
  standards->n = old_places->len;
  gboolean sound = read_spectra (standards, calibration, old_data, old_places, new_places, run, error) &&
                   vt_standards_check (standards, calibration, run, error);
  return sound ? g_steal_pointer (&standards) : NULL;
}
