#include "data/review.h"

#include <math.h>

#include "base/number.h"
#include "data/coal.h"
#include "data/edit.h"
#include "data/listing.h"
#include "data/no-data.h"
#include "data/parts.h"
#include "data/spectra.h"

#define CLOSURE_TOLERANCE 0.5 /* in percent by mass */
#define LARGEST_FRACTION 2    /* a reflectance can exceed 1, but hardly this */
#define FEWEST_GATHERED 4     /* files with one warning, for it to be told once */

/* Tells a scan from the others of its sample. */
static void
list_scan (VtListing *listing, const VtDataset *dataset, guint scan)
{
  const VtSample *sample = &dataset->samples[dataset->sample_of[scan]];
  const VtScan *listed = &dataset->scans[scan];
  gsize place = 0;
  while (sample->scans[place] != scan)
    place++;
  g_autofree char *file =
      vt_scan_is_from_instrument_file (listed) ? g_filename_display_basename (listed->source) : NULL;
  if (file)
    vt_listing_add (listing, _ ("“%s” scan %zu · %s"), sample->id, place + 1, file);
  else
    vt_listing_add (listing, _ ("“%s” scan %zu"), sample->id, place + 1);
}

static void
warn (VtDataset *report, VtListing *listing, const char *sample, const char *format)
{
  if (listing->count > 0)
    vt_dataset_notify (report, VT_NOTICE_WARNING, NULL, listing->count == 1 ? sample : NULL, format,
                       vt_listing_text (listing));
}

static void
review_parts (const VtDataset *dataset, VtDataset *report)
{
  if (!dataset->part)
    return;
  g_autofree char *notice = vt_dataset_dup_parts_notice (dataset);
  vt_dataset_notify (report, VT_NOTICE_INFO, NULL, NULL, "%s", notice);
}

static void
review_replicates (const VtDataset *dataset, VtDataset *report)
{
  g_autofree guint8 *odd = vt_dataset_odd_scans (dataset);
  g_auto (VtListing) scans = { 0 };
  const char *sample = NULL;
  for (guint i = 0; i < dataset->n_scans; i++) {
    if (odd[i]) {
      list_scan (&scans, dataset, i);
      sample = dataset->scans[i].sample;
    }
  }
  warn (report, &scans, sample,
        _ ("These scans are unlike their replicates, and are averaged in unless excluded: %s"));
}

static void
review_copies (const VtDataset *dataset, VtDataset *report)
{
  if (dataset->axis->n == 0)
    return;
  g_autoptr (VtSpectra) spectra = vt_spectra_new (dataset->axis, dataset->values);
  g_autofree guint *first = vt_spectra_find_copies (spectra);
  g_auto (VtListing) copies = { 0 };
  const char *sample = NULL;
  for (guint i = 0; i < dataset->n_scans; i++) {
    if (first[i] == i || dataset->scans[i].excluded || dataset->scans[first[i]].excluded)
      continue;
    sample = dataset->scans[i].sample;
    if (dataset->sample_of[i] == dataset->sample_of[first[i]])
      vt_listing_add (&copies, _ ("two scans of “%s”"), sample);
    else
      vt_listing_add (&copies, "“%s” = “%s”", sample, dataset->scans[first[i]].sample);
  }
  warn (report, &copies, sample, _ ("Some spectra are exact duplicates: %s"));
}

/* Scans may share an ID by chance: files of one name, or tables that each count from 1. */
static gboolean
meet_by_chance (const VtScan *a, const VtScan *b, gboolean has_pattern)
{
  if (!a->source || !b->source || g_str_equal (a->source, b->source) || a->excluded || b->excluded)
    return FALSE;
  if (!a->header || !b->header || !has_pattern)
    return TRUE;
  /* An ID pattern joins files of different names on purpose. */
  g_autofree char *first = g_path_get_basename (a->source), *second = g_path_get_basename (b->source);
  return g_str_equal (first, second);
}

static void
review_ids (const VtDataset *dataset, VtDataset *report)
{
  g_auto (VtListing) shared = { 0 }, alike = { 0 };
  g_autoptr (GHashTable) folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_pattern = vt_arrays_text (dataset->import, "id-pattern") != NULL;
  gboolean series = vt_dataset_column_in_role (dataset, VT_ROLE_TIME) != NULL;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    const VtSample *sample = &dataset->samples[s];
    const VtScan *first = &dataset->scans[sample->scans[0]];
    gsize i = 1;
    while (i < sample->n_scans && !meet_by_chance (first, &dataset->scans[sample->scans[i]], has_pattern))
      i++;
    if (i < sample->n_scans && !series)
      vt_listing_add (&shared, "“%s” (%s, %s)", sample->id, first->source,
                      dataset->scans[sample->scans[i]].source);
    char *key = g_utf8_casefold (sample->id, -1);
    if (g_hash_table_contains (folded, key) && !g_str_equal (g_hash_table_lookup (folded, key), sample->id))
      vt_listing_add (&alike, "“%s” / “%s”", (char *) g_hash_table_lookup (folded, key), sample->id);
    g_hash_table_insert (folded, key, (char *) sample->id);
  }
  warn (report, &shared, NULL,
        _ ("Different files give the same sample ID, so their scans are averaged as replicates: %s"));
  warn (report, &alike, NULL, _ ("These IDs differ only in letter case, and count as different samples: %s"));
}

static void
review_closure (const VtDataset *dataset, VtDataset *report)
{
  g_autofree double *sums = vt_coal_closure (dataset);
  g_auto (VtListing) unbalanced = { 0 };
  const char *id = NULL;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    const VtSample *sample = &dataset->samples[s];
    if (fabs (sums[sample->scans[0]] - 100) > CLOSURE_TOLERANCE &&
        vt_dataset_sample_included (dataset, sample)) {
      id = sample->id;
      vt_listing_add (&unbalanced, "“%s” (%s)", id, VT_ROUNDED (sums[sample->scans[0]], 4));
    }
  }
  warn (report, &unbalanced, id,
        _ ("Moisture, ash, volatiles and fixed carbon do not add up to 100 for: %s"));
}

/* The values decide nothing, since dark coal reflects less than 2 %. They only prompt the question. */
static void
review_scale (const VtDataset *dataset, VtDataset *report)
{
  VtQuantity quantity = dataset->axis->quantity;
  if (quantity != VT_QUANTITY_REFLECTANCE && quantity != VT_QUANTITY_TRANSMITTANCE &&
      quantity != VT_QUANTITY_EMISSIVITY)
    return;
  gsize count = dataset->n_scans * dataset->axis->n, large = 0;
  for (gsize i = 0; i < count; i++)
    large += dataset->values->data[i] > LARGEST_FRACTION;
  gboolean mostly_large = 2 * large > count;
  if (mostly_large && !vt_dataset_states_scale (dataset) && !vt_dataset_is_percent (dataset)) {
    vt_dataset_notify (report, VT_NOTICE_WARNING, NULL, NULL,
                       _ ("Most values are far above 1, so they may be percentages. If they are, say so"));
    vt_dataset_suggest (report, VT_REMEDY (VT_SETTING_PERCENT));
  }
}

/* A warning that many files share is told once. */
static void
gather_repeats (const VtDataset *dataset, VtDataset *report)
{
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  const VtNotice *notices = (const VtNotice *) dataset->notices->data;
  for (guint i = 0; i < dataset->notices->len; i++) {
    if (!g_hash_table_contains (files, notices[i].message))
      g_hash_table_insert (files, notices[i].message, g_ptr_array_new ());
    if (notices[i].source && notices[i].level != VT_NOTICE_ERROR)
      g_ptr_array_add (g_hash_table_lookup (files, notices[i].message), notices[i].source);
  }
  g_array_set_size (report->notices, 0);
  for (guint i = 0; i < dataset->notices->len; i++) {
    const VtNotice *notice = &notices[i];
    const GPtrArray *sources = g_hash_table_lookup (files, notice->message);
    if (sources->len < FEWEST_GATHERED) {
      vt_dataset_copy_notice (report, notice);
    } else if (sources->pdata[0] == notice->source) {
      g_auto (VtListing) names = { 0 };
      for (guint f = 0; f < sources->len; f++) {
        g_autofree char *name = g_filename_display_basename (sources->pdata[f]);
        vt_listing_add (&names, "%s", name);
      }
      vt_dataset_notify (report, notice->level, NULL, NULL, "%s: %s", vt_listing_text (&names),
                         notice->message);
      vt_dataset_suggest (report, notice->remedy);
    }
  }
}

GArray *
vt_dataset_review (const VtDataset *dataset)
{
  g_autoptr (VtDataset) report = vt_dataset_draft (dataset);
  gather_repeats (dataset, report);
  vt_dataset_review_codes (dataset, report);
  review_scale (dataset, report);
  g_autoptr (VtDataset) parted = vt_dataset_in_parts (dataset, NULL, NULL);
  review_parts (parted, report);
  review_ids (parted, report);
  review_replicates (parted, report);
  review_copies (dataset, report);
  review_closure (dataset, report);
  return g_array_ref (report->notices);
}

char *
vt_notice_to_text (const VtNotice *notice)
{
  g_autofree char *source = notice->source ? g_filename_display_name (notice->source) : NULL;
  return source ? g_strdup_printf ("%s: %s", source, notice->message) : g_strdup (notice->message);
}
