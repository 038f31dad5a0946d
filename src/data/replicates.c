#include "data/replicates.h"

#include <math.h>

struct VtReplicates {
  VtMatrix *values; /* may hold other samples' scans too, which nothing here gives away */
  GArray *scans, *starts;
};

VtReplicates *
vt_replicates_new (const VtMatrix *values, GArray *scans, GArray *starts)
{
  VtReplicates *replicates = g_atomic_rc_box_new (VtReplicates);
  *replicates = (VtReplicates){ vt_matrix_ref (values), g_array_ref (scans), g_array_ref (starts) };
  return replicates;
}

static void
clear_replicates (gpointer data)
{
  VtReplicates *replicates = data;
  vt_matrix_unref (replicates->values);
  g_array_unref (replicates->scans);
  g_array_unref (replicates->starts);
}

void
vt_replicates_unref (VtReplicates *replicates)
{
  if (replicates)
    g_atomic_rc_box_release_full (replicates, clear_replicates);
}

static const guint *
scans_of (const VtReplicates *replicates, gsize row)
{
  return &g_array_index (replicates->scans, guint, g_array_index (replicates->starts, guint, row));
}

gsize
vt_replicates_count (const VtReplicates *replicates, gsize row)
{
  return (gsize) (scans_of (replicates, row + 1) - scans_of (replicates, row));
}

const double *
vt_replicates_scan (const VtReplicates *replicates, gsize row, gsize scan)
{
  return vt_matrix_row (replicates->values, scans_of (replicates, row)[scan]);
}

VtReplicates *
vt_replicates_pick (const VtReplicates *replicates, const guint *samples, gsize count, gsize n_times)
{
  g_autoptr (GArray) scans = g_array_sized_new (FALSE, FALSE, sizeof (guint), (guint) count + 1);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (guint));
  for (gsize s = 0; s < count; s++) {
    for (gsize t = 0; t < n_times; t++) {
      gsize row = samples[s] * n_times + t;
      g_array_append_val (starts, scans->len);
      g_array_append_vals (scans, scans_of (replicates, row), (guint) vt_replicates_count (replicates, row));
    }
  }
  g_array_append_val (starts, scans->len);
  return vt_replicates_new (replicates->values, scans, starts);
}

VtMatrix *
vt_replicates_stack (const VtReplicates *replicates)
{
  const guint *scans = scans_of (replicates, 0);
  gboolean stacked_already = replicates->scans->len == replicates->values->rows;
  for (guint i = 0; stacked_already && i < replicates->scans->len; i++)
    stacked_already = scans[i] == i;
  if (stacked_already)
    return vt_matrix_ref (replicates->values);
  return vt_matrix_pick_rows (replicates->values, scans, replicates->scans->len);
}

VtReplicates *
vt_replicates_derive (const VtReplicates *replicates, const VtMatrix *stacked)
{
  g_assert (stacked->rows == replicates->scans->len);
  g_autoptr (GArray) scans = g_array_sized_new (FALSE, FALSE, sizeof (guint), replicates->scans->len + 1);
  for (guint i = 0; i < replicates->scans->len; i++)
    g_array_append_val (scans, i);
  return vt_replicates_new (stacked, scans, replicates->starts);
}

VT_VECTORISED static void
add_present (const double *scan, gsize bands, double *sums, double *counts)
{
  for (gsize j = 0; j < bands; j++) {
    gboolean present = !isnan (scan[j]);
    sums[j] += present ? scan[j] : 0;
    counts[j] += present;
  }
}

VtMatrix *
vt_replicates_average (const VtReplicates *replicates)
{
  gsize bands = replicates->values->cols;
  VtMatrix *means = vt_matrix_new (replicates->starts->len - 1, bands);
  for (gsize row = 0; row < means->rows; row++) {
    double *mean = vt_matrix_row (means, row);
    g_autofree double *counts = g_new0 (double, bands);
    for (gsize scan = 0; scan < vt_replicates_count (replicates, row); scan++)
      add_present (vt_replicates_scan (replicates, row, scan), bands, mean, counts);
    for (gsize j = 0; j < bands; j++)
      mean[j] = counts[j] > 0 ? mean[j] / counts[j] : NAN;
  }
  return means;
}
