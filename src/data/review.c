/* A scan's distance is the root mean square of its difference from the band-wise median of its replicates.
 * It is odd if that is several times the usual distance, both among its fellows and in the whole dataset. */
#include "data/review.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "data/coal.h"
#include "data/edit.h"
#include "data/listing.h"
#include "data/spectra.h"

#define ODD_FACTOR 6
#define NEGLIGIBLE 0.005 /* of the signal */
#define FEWEST_PAIRS 5   /* a pair has no majority, so only other samples can tell that it is too far apart */
#define CLOSURE_TOLERANCE 0.5
#define LARGEST_FRACTION 2
#define FEWEST_GATHERED 4

typedef struct {
  guint sample, scan;
  double time;
} Member;

static int
compare_members (gconstpointer a, gconstpointer b)
{
  const Member *first = a, *second = b;
  return first->sample != second->sample ? (first->sample > second->sample ? 1 : -1)
                                         : (first->time > second->time) - (first->time < second->time);
}

/* The included scans, with replicates side by side. */
static GArray *
list_members (const VtDataset *dataset)
{
  const VtColumn *time = vt_dataset_column_in_role (dataset, VT_ROLE_TIME);
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));
  for (guint i = 0; i < dataset->n_scans; i++) {
    Member member = { dataset->sample_of[i], i, time ? time->numbers[i] : 0 };
    if (!dataset->scans[i].excluded && !isnan (member.time))
      g_array_append_val (members, member);
  }
  g_array_sort (members, compare_members);
  return members;
}

static gsize
count_replicates (const GArray *members, gsize start)
{
  gsize end = start + 1;
  while (end < members->len && compare_members (&g_array_index (members, Member, start),
                                                &g_array_index (members, Member, end)) == 0)
    end++;
  return end - start;
}

static gsize
gather_band (const VtDataset *dataset, const Member *group, gsize count, gsize band, double *values)
{
  gsize n = 0;
  for (gsize i = 0; i < count; i++) {
    values[n] = vt_matrix_row (dataset->values, group[i].scan)[band];
    n += isfinite (values[n]) != 0;
  }
  return n;
}

double *
vt_dataset_replicate_spread (const VtDataset *dataset)
{
  g_autoptr (GArray) members = list_members (dataset);
  g_autofree double *values = g_new (double, members->len + 1),
                    *bands = g_new0 (double, dataset->n_samples + 1);
  double *spread = g_new0 (double, dataset->n_samples + 1);
  for (gsize start = 0, count; start < members->len; start += count) {
    const Member *group = &g_array_index (members, Member, start);
    count = count_replicates (members, start);
    for (gsize j = 0; count > 1 && j < dataset->axis->n; j++) {
      gsize n = gather_band (dataset, group, count, j, values);
      spread[group->sample] += n > 1 ? gsl_stats_variance (values, 1, n) : 0;
      bands[group->sample] += n > 1;
    }
  }
  for (gsize s = 0; s < dataset->n_samples; s++)
    spread[s] = bands[s] > 0 ? sqrt (spread[s] / bands[s]) : NAN;
  return spread;
}

/* Sets each member's distance, and gives the least distance that matters in this group. */
static double
measure_group (const VtDataset *dataset, const Member *group, gsize count, double *distances, double *scratch)
{
  double signal = 0, bands = MAX ((double) dataset->axis->n, 1);
  for (gsize j = 0; j < dataset->axis->n; j++) {
    gsize n = gather_band (dataset, group, count, j, scratch);
    double median = n > 0 ? gsl_stats_median (scratch, 1, n) : 0;
    signal += median * median;
    for (gsize i = 0; i < count; i++) {
      double difference = vt_matrix_row (dataset->values, group[i].scan)[j] - median;
      distances[i] += isfinite (difference) ? difference * difference : 0;
    }
  }
  for (gsize i = 0; i < count; i++)
    distances[i] = sqrt (distances[i] / bands);
  return NEGLIGIBLE * sqrt (signal / bands);
}

guint8 *
vt_dataset_odd_scans (const VtDataset *dataset)
{
  g_autoptr (GArray) members = list_members (dataset);
  gsize n = members->len, n_groups = 0;
  g_autofree double *distances = g_new0 (double, n + 1), *limits = g_new (double, n + 1);
  g_autofree double *usual = g_new (double, n + 1), *scratch = g_new (double, n + 1);
  for (gsize start = 0, count; start < n; start += count) {
    if ((count = count_replicates (members, start)) < 2)
      continue;
    double least =
        measure_group (dataset, &g_array_index (members, Member, start), count, distances + start, scratch);
    usual[n_groups] =
        gsl_stats_median (memcpy (scratch, distances + start, count * sizeof (double)), 1, count);
    limits[start] = fmax (least, count > 2 ? ODD_FACTOR * usual[n_groups] : 0);
    n_groups++;
  }
  /* Of three scans, two often lie close by chance, so the whole set speaks by its upper quartile. */
  double overall =
      n_groups > 0 ? ODD_FACTOR * gsl_stats_select (usual, 1, n_groups, 3 * (n_groups - 1) / 4) : 0;
  guint8 *odd = g_new0 (guint8, dataset->n_scans + 1);
  for (gsize start = 0, count; start < n; start += count) {
    count = count_replicates (members, start);
    for (gsize i = start; i < start + count && count >= (n_groups < FEWEST_PAIRS ? 3 : 2); i++)
      odd[g_array_index (members, Member, i).scan] = distances[i] > fmax (limits[start], overall);
  }
  return odd;
}

/* Tells a scan from the others of its sample. */
static void
list_scan (VtListing *listing, const VtDataset *dataset, guint scan)
{
  const VtSample *sample = &dataset->samples[dataset->sample_of[scan]];
  const VtScan *it = &dataset->scans[scan];
  gsize place = 0;
  while (sample->scans[place] != scan)
    place++;
  g_autofree char *file = it->header && it->source ? g_filename_display_basename (it->source) : NULL;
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
  g_autoptr (VtSpectra) spectra = vt_spectra_new (dataset->axis, dataset->values);
  g_autofree guint *first = dataset->axis->n > 0 ? vt_spectra_find_copies (spectra) : NULL;
  g_auto (VtListing) copies = { 0 };
  const char *sample = NULL;
  for (guint i = 0; first && i < dataset->n_scans; i++) {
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
meet_by_chance (const VtScan *a, const VtScan *b, gboolean ruled)
{
  if (!a->source || !b->source || g_str_equal (a->source, b->source) || a->excluded || b->excluded)
    return FALSE;
  g_autofree char *first = g_path_get_basename (a->source), *second = g_path_get_basename (b->source);
  return !a->header || !b->header || !ruled || g_str_equal (first, second);
}

static void
review_ids (const VtDataset *dataset, VtDataset *report)
{
  g_auto (VtListing) shared = { 0 }, alike = { 0 };
  g_autoptr (GHashTable) folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean ruled = vt_arrays_text (dataset->import, "id-pattern") != NULL,
           series = vt_dataset_column_in_role (dataset, VT_ROLE_TIME) != NULL;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    const VtSample *sample = &dataset->samples[s];
    const VtScan *first = &dataset->scans[sample->scans[0]];
    gsize i = 1;
    while (i < sample->n_scans && !meet_by_chance (first, &dataset->scans[sample->scans[i]], ruled))
      i++;
    if (i < sample->n_scans && !series)
      vt_listing_add (&shared, "“%s” (%s, %s)", sample->id, first->source,
                      dataset->scans[sample->scans[i]].source);
    char *key = g_utf8_casefold (sample->id, -1);
    if (g_hash_table_contains (folded, key))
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
  g_auto (VtListing) open = { 0 };
  const char *id = NULL;
  for (gsize s = 0; s < dataset->n_samples; s++) {
    const VtSample *sample = &dataset->samples[s];
    if (fabs (sums[sample->scans[0]] - 100) > CLOSURE_TOLERANCE &&
        vt_dataset_sample_included (dataset, sample)) {
      id = sample->id;
      vt_listing_add (&open, "“%s” (%s)", id, VT_ROUNDED (sums[sample->scans[0]], 4));
    }
  }
  warn (report, &open, id, _ ("Moisture, ash, volatiles and fixed carbon do not add up to 100 for: %s"));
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
  if (2 * large > count && !vt_dataset_states_scale (dataset) && !vt_dataset_is_percent (dataset)) {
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
  review_scale (dataset, report);
  review_ids (dataset, report);
  review_replicates (dataset, report);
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
