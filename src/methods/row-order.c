#include "methods/row-order.h"

#include <math.h>
#include <stdlib.h>

#include "methods/nearest.h"

/* Of 27 public sets, the one with near-copies in runs has an excess of 0.79, and no other has over 0.52. */
#define LEAST_EXCESS 0.55
#define MOST_QUERIES 300

/* Long runs need the longer reach. Each needs a file long enough to be cut into blocks wider than itself. */
static const struct {
  gsize rows, least_groups;
} reaches[] = { { 3, 40 }, { 10, 120 } };

typedef struct {
  const VtSplitInput *input;
  const guint *place; /* per sample: its group's position in the file */
  gsize reach;
} Rows;

static gboolean
are_near (const Rows *rows, guint a, guint b)
{
  return (gsize) labs ((glong) rows->place[a] - (glong) rows->place[b]) <= rows->reach;
}

static double
target_gap (const VtMatrix *targets, guint a, guint b, gsize column)
{
  return targets ? fabs (vt_matrix_row (targets, a)[column] - vt_matrix_row (targets, b)[column]) : NAN;
}

/* Among the samples whose target is at least as close as the neighbour's, the share that are near. With no
 * such target, among all. */
static double
chance_by_target (const Rows *rows, const VtNeighbour *pair, gsize column)
{
  const VtMatrix *targets = rows->input->targets;
  double gap = target_gap (targets, pair->sample, pair->nearest, column);
  double near = 0, all = 0;
  for (guint i = 0; i < rows->input->spectra->n; i++) {
    gboolean is_as_close = isnan (gap) || target_gap (targets, pair->sample, i, column) <= gap;
    if (is_as_close && rows->place[i] != rows->place[pair->sample]) {
      all++;
      near += are_near (rows, pair->sample, i);
    }
  }
  return near / all;
}

/* By whichever target explains most. */
static double
chance (const Rows *rows, const VtNeighbour *pair)
{
  double most = 0;
  for (gsize column = 0; column < (rows->input->targets ? rows->input->targets->cols : 1); column++)
    most = fmax (most, chance_by_target (rows, pair, column));
  return most;
}

static VtRowOrder
measure (const Rows *rows, const GArray *neighbours)
{
  VtRowOrder order = { .reach = rows->reach };
  for (guint q = 0; q < neighbours->len; q++) {
    const VtNeighbour *pair = &g_array_index (neighbours, VtNeighbour, q);
    order.share += are_near (rows, pair->sample, pair->nearest) / (double) neighbours->len;
  }
  for (guint q = 0; order.share >= LEAST_EXCESS && q < neighbours->len; q++)
    order.expected += chance (rows, &g_array_index (neighbours, VtNeighbour, q)) / neighbours->len;
  order.matters = order.share - order.expected >= LEAST_EXCESS;
  return order;
}

VtRowOrder
vt_row_order_measure (const VtSplitInput *input, const VtRun *run)
{
  VtRowOrder order = { 0 };
  gsize n = input->spectra->n;
  g_autoptr (VtFolds) groups = vt_folds_by_group (n, input->groups);
  /* The rows of a designed experiment follow its plan, and are no copies. */
  gboolean is_process_table = input->spectra->axis->names != NULL;
  if (is_process_table || groups->k < reaches[0].least_groups)
    return order;
  g_autoptr (VtMatrix) points = vt_points_from_spectra (input->spectra);
  g_autofree guint *all = vt_groups_alone (n);
  g_autoptr (GArray) neighbours = vt_points_neighbours (points, input->groups, all, n, MOST_QUERIES, run);
  for (gsize r = 0; r < G_N_ELEMENTS (reaches) && !order.matters && groups->k >= reaches[r].least_groups; r++)
    order = measure (&(Rows){ input, groups->fold, reaches[r].rows }, neighbours);
  return order;
}

char *
vt_row_order_dup_reason (const VtRowOrder *order)
{
  return g_strdup_printf (_ ("Neighbouring rows are near-copies: %.0f %% of the samples have their most "
                             "alike spectrum within %zu rows, against %.0f %% by chance"),
                          100 * order->share, order->reach, 100 * order->expected);
}
