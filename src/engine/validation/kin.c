/* Equal lab values happen by chance, and so do like IDs. It takes two signs together to make kin. */
#include "engine/validation/kin.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "engine/validation/twins.h"
#include "methods/nearest.h"
#include "numeric/folds.h"

/* By the share of lab twins whose most alike spectrum is a twin's. Chance leaves it below the first. Above
 * the second, replicates are the rule, and all twins count. */
#define SOME_ARE_KIN 0.25
#define ALL_ARE_KIN 0.6

/* A squared distance, over the median among nearest neighbours, that only a repeated scan reaches. */
#define NEAR_COPY 0.02

/* With fewer different lab values than this, they are the levels of an experiment. */
#define LEAST_MATERIALS 8

/* More IDs than this with one stem and one class are a series of samples, not replicates. */
#define MOST_REPLICATES 10

/* Of the target's variance: what repeat determinations of one material may leave. */
#define REPEATABILITY 0.03

#define MOST_QUERIES 500
#define QUERIES_FOR_MEDIAN 50

void
vt_kin_clear (VtKin *kin)
{
  g_clear_pointer (&kin->copies, g_free);
  g_clear_pointer (&kin->known, g_free);
  g_clear_pointer (&kin->by_id, g_free);
  g_clear_pointer (&kin->all, g_free);
  g_clear_pointer (&kin->materials, g_strfreev);
}

static guint *
count_members (const guint *groups, gsize n)
{
  guint *size = g_new0 (guint, n);
  for (gsize i = 0; i < n; i++)
    size[groups[i]]++;
  return size;
}

static gsize
count_groups (const guint *groups, gsize n)
{
  g_autoptr (VtFolds) each = vt_folds_by_group (n, groups);
  return each->k;
}

/* The samples that agree with most of their family. Two of hundreds named "S-1", "S-2"... are not. */
static guint *
find_agreeing_families (const guint *families, const guint *twins, gsize n)
{
  g_autofree double *both = g_new (double, 2 * n);
  for (gsize i = 0; i < n; i++) {
    both[i] = families[i];
    both[n + i] = twins[i];
  }
  guint *agreeing = vt_twins_by_values (both, 2, n);
  g_autofree guint *size = count_members (agreeing, n);
  g_autofree guint *family_size = count_members (families, n);
  for (guint i = 0; i < n; i++)
    if (2 * size[agreeing[i]] <= family_size[families[i]])
      agreeing[i] = i;
  return agreeing;
}

/* The samples that `groups` puts with one that `known` does not. */
static GArray *
list_newly_grouped (const guint *groups, const guint *known, gsize n)
{
  g_autofree gboolean *is_new = g_new0 (gboolean, n);
  for (gsize i = 0; i < n; i++)
    is_new[groups[i]] |= known[i] != known[groups[i]];
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n; i++)
    if (is_new[groups[i]])
      g_array_append_val (samples, i);
  return samples;
}

/* What the spectra say of a grouping. */
typedef struct {
  VtMatrix *points;
  GArray *suspects;   /* the samples that it groups anew */
  GArray *neighbours; /* of those, or of some of them */
  double share;       /* whose neighbour is in their own group */
} Evidence;

static void
clear_evidence (Evidence *evidence)
{
  vt_matrix_unref (evidence->points);
  g_clear_pointer (&evidence->suspects, g_array_unref);
  g_clear_pointer (&evidence->neighbours, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Evidence, clear_evidence)

static Evidence
consult_spectra (const VtSpectra *spectra, const guint *groups, const guint *known, const VtRun *run)
{
  Evidence evidence = { .suspects = list_newly_grouped (groups, known, spectra->n) };
  if (evidence.suspects->len == 0)
    return evidence;
  evidence.points = vt_points_from_spectra (spectra);
  evidence.neighbours = vt_points_neighbours (evidence.points, known, (guint *) evidence.suspects->data,
                                              evidence.suspects->len, MOST_QUERIES, run);
  for (guint q = 0; q < evidence.neighbours->len; q++) {
    const VtNeighbour *pair = &g_array_index (evidence.neighbours, VtNeighbour, q);
    evidence.share += (groups[pair->sample] == groups[pair->nearest]) / (double) evidence.neighbours->len;
  }
  return evidence;
}

static void
break_up_series (guint *families, gsize n)
{
  g_autofree guint *size = count_members (families, n);
  for (guint i = 0; i < n; i++)
    if (size[families[i]] > MOST_REPLICATES)
      families[i] = i;
}

/* Small families of one class. NULL if there is about one for each class, as with "coal_1" and "gangue_1". */
static guint *
find_families_of_one_class (const guint *families, const double *target, gsize n)
{
  g_autofree guint *classes = vt_twins_by_values (target, 1, n);
  g_autofree guint *agreeing = find_agreeing_families (families, classes, n);
  break_up_series (agreeing, n);
  return count_groups (agreeing, n) >= 2 * count_groups (classes, n) ? g_steal_pointer (&agreeing) : NULL;
}

/* Small families, if their values differ no more than repeat determinations do. Else NULL. */
static guint *
find_families_of_like_value (const guint *families, const guint *known, const double *target, gsize n)
{
  g_autofree guint *small = g_memdup2 (families, n * sizeof *families);
  break_up_series (small, n);
  g_autofree double *values = g_new (double, n);
  gsize n_values = 0, pairs = 0;
  double half_squares = 0;
  for (gsize i = 0; i < n; i++) {
    if (!isnan (target[i]))
      values[n_values++] = target[i];
    double difference = target[i] - target[small[i]];
    if (known[i] != known[small[i]] && !isnan (difference)) {
      half_squares += difference * difference / 2;
      pairs++;
    }
  }
  gboolean agree = pairs >= LEAST_MATERIALS &&
                   half_squares / (double) pairs <= REPEATABILITY * gsl_stats_variance (values, 1, n_values);
  return agree ? g_steal_pointer (&small) : NULL;
}

/* Where lab values are not the same to the digit, or there are none, the spectra must bear the IDs out. */
static guint *
find_kin_by_target (const VtKinInput *input, const guint *families, const guint *known, const VtRun *run)
{
  gsize n = input->spectra->n;
  g_autofree guint *alike = input->of_classes
                                ? find_families_of_one_class (families, input->target, n)
                                : find_families_of_like_value (families, known, input->target, n);
  if (!alike)
    return vt_groups_alone (n);
  g_autofree guint *merged = vt_groups_merge (n, alike, known, n);
  g_auto (Evidence) evidence = consult_spectra (input->spectra, merged, known, run);
  return evidence.share >= ALL_ARE_KIN ? g_steal_pointer (&alike) : vt_groups_alone (n);
}

static guint *
find_kin_by_id (const VtKinInput *input, GStrv stems, const guint *twins, const guint *known,
                const VtRun *run)
{
  gsize n = input->spectra->n;
  g_autofree guint *families = vt_twins_by_text ((const char *const *) stems, n);
  g_autofree guint *agreeing = find_agreeing_families (families, twins, n);
  g_autofree guint *by_values = vt_groups_merge (n, known, agreeing, n);
  if (!input->target)
    return g_steal_pointer (&by_values);
  g_autofree guint *by_target = find_kin_by_target (input, families, by_values, run);
  return vt_groups_merge (n, by_values, by_target, n);
}

static double
near_copy_distance (const Evidence *evidence, const guint *known, const VtRun *run)
{
  gsize n = evidence->points->rows;
  g_autofree guint *all = vt_groups_alone (n);
  g_autoptr (GArray) neighbours =
      vt_points_neighbours (evidence->points, known, all, n, QUERIES_FOR_MEDIAN, run);
  g_autofree double *distances = g_new0 (double, neighbours->len + 1);
  for (guint q = 0; q < neighbours->len; q++)
    distances[q] = g_array_index (neighbours, VtNeighbour, q).distance;
  return NEAR_COPY * gsl_stats_median (distances, 1, neighbours->len);
}

/* Links each twin to its nearest neighbour, if that is its twin and no farther than `reach`. */
static guint *
link_nearest_twins (const GArray *neighbours, const guint *twins, gsize n, double reach)
{
  g_autofree guint *link = vt_groups_alone (n);
  for (guint q = 0; q < neighbours->len; q++) {
    const VtNeighbour *pair = &g_array_index (neighbours, VtNeighbour, q);
    if (twins[pair->sample] == twins[pair->nearest] && pair->distance <= reach)
      link[pair->sample] = pair->nearest;
  }
  return vt_groups_follow (n, link);
}

static guint *
find_kin_by_spectra (const VtSpectra *spectra, const guint *twins, const guint *known, const VtRun *run)
{
  gsize n = spectra->n;
  if (count_groups (twins, n) < LEAST_MATERIALS)
    return vt_groups_alone (n);
  g_auto (Evidence) evidence = consult_spectra (spectra, twins, known, run);
  if (!evidence.neighbours)
    return vt_groups_alone (n);
  if (evidence.share >= ALL_ARE_KIN)
    return g_memdup2 (twins, n * sizeof *twins);
  if (evidence.share < SOME_ARE_KIN)
    return link_nearest_twins (evidence.neighbours, twins, n, near_copy_distance (&evidence, known, run));
  if (evidence.neighbours->len == evidence.suspects->len)
    return link_nearest_twins (evidence.neighbours, twins, n, G_MAXDOUBLE);
  g_autoptr (GArray) of_all = vt_points_neighbours (evidence.points, known, (guint *) evidence.suspects->data,
                                                    evidence.suspects->len, n, run);
  return link_nearest_twins (of_all, twins, n, G_MAXDOUBLE);
}

/* Where an ending turned out to tell samples apart, it is part of the material's name. */
static void
restore_endings (VtKin *kin, const VtSpectra *spectra)
{
  g_autofree guint *size = count_members (kin->by_id, spectra->n);
  g_autofree guint *size_before = count_members (kin->known, spectra->n);
  for (gsize i = 0; i < spectra->n; i++) {
    if (size[kin->by_id[i]] == size_before[kin->known[i]]) {
      g_free (kin->materials[i]);
      kin->materials[i] = g_strdup (spectra->names->pdata[i]);
    }
  }
}

VtKin
vt_kin_find (const VtKinInput *input, const VtRun *run)
{
  gsize n = input->spectra->n;
  VtKin kin = { .copies = vt_spectra_find_copies (input->spectra) };
  g_autofree guint *same_id = vt_twins_by_text ((const char *const *) input->spectra->names->pdata, n);
  kin.known = vt_groups_merge (n, kin.copies, same_id, n);
  g_autofree guint *twins = vt_twins_by_lab_values (input);
  kin.materials = vt_spectra_dup_stems (input->spectra);
  kin.by_id = find_kin_by_id (input, kin.materials, twins, kin.known, run);
  restore_endings (&kin, input->spectra);
  g_autofree guint *by_spectra = find_kin_by_spectra (input->spectra, twins, kin.by_id, run);
  kin.all = vt_groups_merge (n, kin.by_id, by_spectra, n);
  return kin;
}

typedef struct {
  gsize samples, materials;
  const char *example, *its_kin;
} Finding;

static Finding
sum_up (const guint *groups, const guint *before, const VtSpectra *spectra)
{
  g_autoptr (GArray) samples = list_newly_grouped (groups, before, spectra->n);
  Finding finding = { .samples = samples->len };
  for (guint s = 0; s < samples->len; s++) {
    guint i = g_array_index (samples, guint, s);
    finding.materials += groups[i] == i;
    if (!finding.example && before[i] != before[groups[i]]) {
      finding.example = spectra->names->pdata[groups[i]];
      finding.its_kin = spectra->names->pdata[i];
    }
  }
  return finding;
}

static void
report_ids (const Finding *finding, VtRun *run)
{
  g_autofree char *found =
      g_strdup_printf (_ ("%zu samples are kept together as %zu in every split: like “%s” and “%s”, their "
                          "lab values agree and their IDs differ only in an ending"),
                       finding->samples, finding->materials, finding->example, finding->its_kin);
  gboolean ends_in_number =
      g_regex_match_simple ("[-_. ]\\(?(rep|r)?\\d+\\)?$", finding->its_kin, G_REGEX_RAW, 0);
  if (ends_in_number)
    vt_run_warn_with (run, VT_REMEDY (VT_SETTING_ID_RULE, "drop-number"),
                      _ ("%s. To average them as replicates, choose an ID rule that drops it"), found);
  else
    vt_run_warn_with (run, VT_REMEDY (VT_SETTING_ID_RULE),
                      _ ("%s. If they are replicates, an ID pattern of your own can average them"), found);
}

void
vt_kin_report (const VtKin *kin, const VtSpectra *spectra, VtRun *run)
{
  Finding by_id = sum_up (kin->by_id, kin->known, spectra);
  if (by_id.samples > 0)
    report_ids (&by_id, run);
  Finding by_spectra = sum_up (kin->all, kin->by_id, spectra);
  if (by_spectra.samples > 0)
    vt_run_warn (run,
                 _ ("%zu samples are kept together as %zu in every split: like “%s” and “%s”, they have the "
                    "same lab values and the most alike spectra"),
                 by_spectra.samples, by_spectra.materials, by_spectra.example, by_spectra.its_kin);
}
