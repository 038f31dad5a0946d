/* Kennard and Stone (1969), and SPXY (Galvão et al. 2005). Each row keeps its distance to the nearest picked
 * one, so a pick takes one pass over the rows. */
#include "numeric/maximin.h"

#include <math.h>

#include "numeric/linalg.h"

/* Distances from dot products carry rounding, so ones this close are a tie. */
#define TIE 1e-9

/* Up to so many columns, a distance is as quick to compute as to look up. */
#define FEW_COLUMNS 16

typedef struct {
  const VtMatrix *points;
  VtMatrix *gram; /* only where it saves time and fits in memory */
  double weight;
} Space;

static Space
space_new (const VtMatrix *points, VtRun *run)
{
  gboolean worthwhile = points && points->cols > FEW_COLUMNS && points->rows <= VT_MAX_KERNEL_SAMPLES;
  return (Space){ points, worthwhile ? vt_gram (points, run) : NULL, 1 };
}

static double
distance (const Space *space, gsize a, gsize b)
{
  double squared = 0;
  if (space->gram) {
    const VtMatrix *gram = space->gram;
    squared = vt_matrix_row (gram, a)[a] + vt_matrix_row (gram, b)[b] - 2 * vt_matrix_row (gram, a)[b];
  } else {
    for (gsize j = 0; j < space->points->cols; j++) {
      double step = vt_matrix_row (space->points, a)[j] - vt_matrix_row (space->points, b)[j];
      squared += step * step;
    }
  }
  return space->weight * sqrt (MAX (squared, 0));
}

static double
joint_distance (const Space *spaces, gsize n_spaces, gsize a, gsize b)
{
  return distance (&spaces[0], a, b) + (n_spaces > 1 ? distance (&spaces[1], a, b) : 0);
}

/* The largest distance, and the first row of the pair that has it. */
static double
diameter (const Space *spaces, gsize n_spaces, gsize *first, const VtRun *run)
{
  double largest = 0;
  for (gsize a = 0; a < spaces->points->rows && vt_run_check (run, NULL); a++) {
    for (gsize b = a + 1; b < spaces->points->rows; b++) {
      double apart = joint_distance (spaces, n_spaces, a, b);
      if (apart > largest * (1 + TIE)) {
        largest = apart;
        *first = a;
      }
    }
  }
  return largest;
}

/* Picks the group of row `seed` and updates each other row's distance to its nearest picked one. */
static void
pick_group (const Space *spaces, gsize n_spaces, const guint *groups, gsize seed, gboolean *picked,
            double *nearest)
{
  gsize n = spaces->points->rows;
  for (gsize member = 0; member < n; member++) {
    if (groups[member] != groups[seed])
      continue;
    picked[member] = TRUE;
    for (gsize i = 0; i < n; i++)
      if (!picked[i])
        nearest[i] = fmin (nearest[i], joint_distance (spaces, n_spaces, member, i));
  }
}

static void
scale_to_unit_diameter (Space *space, const VtRun *run)
{
  gsize first;
  double largest = diameter (space, 1, &first, run);
  space->weight = largest > 0 ? 1 / largest : 0;
}

/* Some row must be unpicked. A tie goes to the first. */
static gsize
farthest_unpicked (const gboolean *picked, const double *nearest, gsize n)
{
  gsize farthest = 0;
  for (gsize i = 1; i < n; i++)
    if (!picked[i] && (picked[farthest] || nearest[i] > nearest[farthest] * (1 + TIE)))
      farthest = i;
  return farthest;
}

gboolean *
vt_maximin_pick (const VtMatrix *x, const VtMatrix *y, const guint *groups, gsize count, VtRun *run,
                 GError **error)
{
  gsize n = x->rows, n_spaces = y ? 2 : 1, next = 0;
  Space spaces[] = { space_new (x, run), space_new (y, run) };
  if (y) {
    scale_to_unit_diameter (&spaces[0], run);
    scale_to_unit_diameter (&spaces[1], run);
  }
  diameter (spaces, n_spaces, &next, run);

  g_autofree gboolean *picked = g_new0 (gboolean, n);
  g_autofree double *nearest = g_new (double, n);
  g_autofree gsize *group_size = g_new0 (gsize, n);
  for (gsize i = 0; i < n; i++) {
    nearest[i] = INFINITY;
    group_size[groups[i]]++;
  }
  gsize taken = 0;
  while (taken < count && vt_run_check (run, NULL)) {
    taken += group_size[groups[next]];
    if (taken >= n)
      break; /* the last group stays unpicked */
    pick_group (spaces, n_spaces, groups, next, picked, nearest);
    next = farthest_unpicked (picked, nearest, n);
  }
  vt_matrix_unref (spaces[0].gram);
  vt_matrix_unref (spaces[1].gram);
  return vt_run_check (run, error) ? g_steal_pointer (&picked) : NULL;
}
