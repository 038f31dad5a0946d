#include <gsl/gsl_statistics_double.h>

#include "numeric/band-pairs.h"
#include "numeric/trough.h"
#include "support/support.h"

static double
plain_r (const VtMatrix *x, const VtMatrix *y, VtIndex index, gsize first, gsize second)
{
  g_autofree double *values = g_new (double, x->rows);
  for (gsize i = 0; i < x->rows; i++) {
    double a = vt_matrix_row (x, i)[first], b = vt_matrix_row (x, i)[second];
    if (index == VT_INDEX_DI)
      values[i] = a - b;
    else if (index == VT_INDEX_RI)
      values[i] = a / b;
    else
      values[i] = (a - b) / (a + b);
  }
  return gsl_stats_correlation (values, 1, y->data, 1, x->rows);
}

static VtPairMap *
map_of (const VtMatrix *x, const VtMatrix *y, VtIndex index, gsize side, guint threads)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, threads);
  g_autoptr (VtMatrix) basis = vt_target_basis (y);
  return vt_pair_map_new (x, basis, index, side, run, NULL);
}

/* Whole and reduced maps against GSL, for odd and even sizes and values that barely vary. */
static void
test_every_cell (void)
{
  for (guint trial = 0; trial < 12; trial++) {
    gsize n = 7 + trial, p = trial == 11 ? 261 : 2 + 5 * trial;
    VtIndex index = trial % 3;
    g_autoptr (VtMatrix) x = vt_test_noise (n, p, trial);
    g_autoptr (VtMatrix) y = vt_test_noise (n, 1, trial + 50);
    for (gsize i = 0; i < n * p; i++)
      x->data[i] += trial < 6 ? 0 : 1e4;
    g_autoptr (VtPairMap) whole = map_of (x, y, index, p, 0);
    g_autoptr (VtPairMap) reduced = map_of (x, y, index, 9, 1);
    g_autoptr (VtMatrix) highest = vt_matrix_new (reduced->cells->rows, reduced->cells->cols);
    double best = 0;
    for (gsize a = 0; a < p; a++) {
      g_assert_true (isnan (vt_matrix_row (whole->cells, a)[a]));
      for (gsize b = a == 0; b < p; b += 1 + (b + 1 == a)) {
        double r = fabs (plain_r (x, y, index, a, b));
        vt_assert_close (vt_matrix_row (whole->cells, a)[b], r, 1e-9);
        double *cell = &vt_matrix_row (highest, a / reduced->block)[b / reduced->block];
        *cell = MAX (*cell, r);
        best = MAX (best, r);
      }
    }
    for (gsize i = 0; i < highest->rows * highest->cols; i++)
      vt_assert_close (fmax (reduced->cells->data[i], 0), highest->data[i], 1e-9);
    vt_assert_close (fabs (reduced->best->r), best, 1e-9);
    vt_assert_close (whole->best->r, plain_r (x, y, index, whole->best->first, whole->best->second), 1e-9);
    for (gsize i = 1; i < whole->n_best; i++)
      g_assert_cmpfloat (fabs (whole->best[i].r), <=, fabs (whole->best[i - 1].r));
  }
}

static void
test_empty_cells (void)
{
  enum {
    PLAIN,
    CONSTANT,
    MISSING,
    ZERO,
    TRIPLE,
    SHIFTED,
    OPPOSITE,
    BANDS
  };
  g_autoptr (VtMatrix) x = vt_test_noise (9, BANDS, 1);
  g_autoptr (VtMatrix) y = vt_test_noise (9, 1, 2);
  for (gsize i = 0; i < x->rows; i++) {
    double *row = vt_matrix_row (x, i);
    row[CONSTANT] = 0.1;
    row[MISSING] = i == 8 ? NAN : y->data[i];
    row[ZERO] *= i != 3;
    row[TRIPLE] = 3 * row[PLAIN];
    row[SHIFTED] = row[PLAIN] + 0.1;
    row[OPPOSITE] = i == 4 ? nextafter (-row[PLAIN], 0) : row[OPPOSITE];
  }
  const gboolean empty[][BANDS] = {
    [VT_INDEX_DI] = { [PLAIN] = 1, [CONSTANT] = 1, [MISSING] = 1, [SHIFTED] = 1 },
    [VT_INDEX_RI] = { [PLAIN] = 1, [CONSTANT] = 1, [MISSING] = 1, [ZERO] = 1, [TRIPLE] = 1 },
    [VT_INDEX_NDI] = { [PLAIN] = 1, [CONSTANT] = 1, [MISSING] = 1, [TRIPLE] = 1, [OPPOSITE] = 1 },
  };
  g_autoptr (VtMatrix) basis = vt_target_basis (y);
  for (VtIndex index = 0; index < 3; index++) {
    g_autoptr (VtPairMap) map = map_of (x, y, index, BANDS, 0);
    for (gsize b = 0; b < BANDS; b++) {
      g_assert_cmpint (isnan (vt_matrix_row (map->cells, PLAIN)[b]) != 0, ==, empty[index][b]);
      g_assert_cmpint (isnan (vt_pair_best_among (x, basis, index, PLAIN, 1, b, 1).r) != 0, ==,
                       empty[index][b]);
    }
    vt_assert_close (map->best->r, vt_pair_best_among (x, basis, index, 0, BANDS, 0, BANDS).r, 1e-12);
  }
}

static void
test_classes (void)
{
  /* The differences are 1, 3 | 5, 7 | 0, 2: the classes explain 28 of a sum of squares of 34. */
  g_autoptr (VtMatrix) x = vt_matrix_new_from (6, 2, (double[]){ 2, 1, 5, 2, 8, 3, 11, 4, 5, 5, 8, 6 });
  g_autoptr (VtMatrix) y = vt_matrix_new (6, 3);
  for (gsize i = 0; i < 6; i++)
    vt_matrix_row (y, i)[i / 2] = 1;
  g_autoptr (VtPairMap) map = map_of (x, y, VT_INDEX_DI, 2, 0);
  vt_assert_close (map->cells->data[1], sqrt (28.0 / 34), 1e-12);
  vt_assert_close (map->best->r, sqrt (28.0 / 34), 1e-12);
  g_assert_true (map->unsigned_r);
}

static double
grouped_chance_of (const VtMatrix *x, const VtMatrix *y, const guint *groups, VtIndex index,
                   gsize permutations, guint threads)
{
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, threads);
  g_autoptr (VtMatrix) basis = vt_target_basis (y);
  double level = NAN;
  g_assert_true (vt_pair_chance (x, basis, groups, index, permutations, &level, run, NULL));
  return level;
}

static double
chance_of (const VtMatrix *x, const VtMatrix *y, VtIndex index, gsize permutations, guint threads)
{
  g_autofree guint *alone = g_new (guint, x->rows);
  for (guint i = 0; i < x->rows; i++)
    alone[i] = i;
  return grouped_chance_of (x, y, alone, index, permutations, threads);
}

/* A value per group, plus `scatter` times one per sample. */
static VtMatrix *
related_noise (const guint *groups, gsize n, gsize columns, double scatter, guint seed)
{
  g_autoptr (VtMatrix) noise = vt_test_noise (2 * n, columns, seed);
  VtMatrix *values = vt_matrix_pick_rows (noise, groups, n);
  for (gsize i = 0; i < n * columns; i++)
    values->data[i] += scatter * noise->data[n * columns + i];
  return values;
}

/* With no link between spectra and target, 10 of 200 best pairs should pass the line. */
static void
test_chance_in_groups (void)
{
  guint groups[40];
  for (guint i = 0; i < 40; i++)
    groups[i] = (guint) sqrt (2.5 * (i * 7 % 40)); /* ten groups, of 1 to 7 samples */
  const double scatters[] = { 0, 0.5, 100 };
  for (gsize s = 0; s < G_N_ELEMENTS (scatters); s++) {
    guint passes = 0, passes_if_ignored = 0;
    for (guint trial = 0; trial < 200; trial++) {
      g_autoptr (VtMatrix) x = related_noise (groups, 40, 8, 0.5, 2 * trial + 1);
      g_autoptr (VtMatrix) y = related_noise (groups, 40, 1, scatters[s], 2 * trial + 2);
      g_autoptr (VtPairMap) map = map_of (x, y, VT_INDEX_DI, 0, 1);
      passes += fabs (map->best->r) > grouped_chance_of (x, y, groups, VT_INDEX_DI, 39, 1);
      passes_if_ignored += fabs (map->best->r) > chance_of (x, y, VT_INDEX_DI, 39, 1);
    }
    g_test_message ("%u pass, and %u if the groups are ignored", passes, passes_if_ignored);
    g_assert_cmpuint (passes, >=, 3);
    g_assert_cmpuint (passes, <=, 20);
    g_assert_true (scatters[s] > 1 || passes_if_ignored > 100);
  }
}

static void
test_chance (void)
{
  /* One pair: the two-sided 5 % point of r for 45 samples is 0.294. */
  g_autoptr (VtMatrix) pair = vt_test_noise (45, 2, 1);
  g_autoptr (VtMatrix) y = vt_test_noise (45, 1, 2);
  vt_assert_close (chance_of (pair, y, VT_INDEX_DI, 4999, 0), 0.294, 0.015);

  g_autoptr (VtMatrix) noise = vt_test_noise (45, 500, 3);
  double level = chance_of (noise, y, VT_INDEX_DI, 99, 0);
  vt_assert_close (level, 0.66, 0.04);
  g_assert_cmpfloat (level, ==, chance_of (noise, y, VT_INDEX_DI, 99, 1));

  /* With a single odd target there are only six maps, and the line is the highest of them. */
  g_autoptr (VtMatrix) few = vt_test_noise (6, 11, 4);
  for (VtIndex index = 0; index < 3; index++) {
    g_autoptr (VtMatrix) odd = vt_matrix_new (6, 1);
    double highest = 0;
    for (gsize i = 0; i < 6; i++) {
      for (gsize k = 0; k < 6; k++)
        odd->data[k] = k == i;
      g_autoptr (VtPairMap) map = map_of (few, odd, index, 0, 0);
      highest = MAX (highest, fabs (map->best->r));
    }
    vt_assert_close (chance_of (few, odd, index, 199, 0), highest, 1e-6);
  }
}

/* Of 400 maps of noise, 20 should pass their line; 8 to 33 holds 99.7 % of the binomial. */
static void
test_false_alarms (void)
{
  guint alarms = 0;
  for (guint trial = 0; trial < 400; trial++) {
    g_autoptr (VtMatrix) x = vt_test_noise (20, 16, 1000 + trial);
    g_autoptr (VtMatrix) y = vt_test_noise (20, 1, 2000 + trial);
    g_autoptr (VtPairMap) map = map_of (x, y, trial % 3, 0, 1);
    alarms += fabs (map->best->r) > chance_of (x, y, trial % 3, 99, 1);
  }
  g_assert_cmpuint (alarms, >=, 8);
  g_assert_cmpuint (alarms, <=, 33);
}

static void
test_trough (void)
{
  /* A triangle of depth 0.3 from 2 to 7 with its tip at 3, on the line 0.5 + 0.01 x, beside a lesser dip. */
  const double x[] = { 0, 1, 2, 2.5, 3, 5, 6, 7, 8, 9 }, dip[] = { 0, 0, 0, 0.15, 0.3, 0.15, NAN, 0, 0.1, 0 };
  for (int upward = 0; upward < 2; upward++) {
    double y[G_N_ELEMENTS (x)];
    for (gsize i = 0; i < G_N_ELEMENTS (x); i++)
      y[i] = 0.5 + 0.01 * x[i] + (upward ? dip[i] : -dip[i]);
    VtTrough trough = vt_trough_measure (x, y, G_N_ELEMENTS (x), upward);
    g_assert_cmpfloat (trough.position, ==, 3);
    g_assert_cmpfloat (trough.width, ==, 5);
    vt_assert_close (trough.depth, 0.3, 1e-12);
    vt_assert_close (trough.symmetry, 0.8, 1e-12);
    vt_assert_close (trough.area, 0.75, 1e-12);
    g_assert_cmpfloat (trough.bottom, ==, y[4]);
  }
  VtTrough none = vt_trough_measure (x, x, 5, FALSE);
  g_assert_true (none.depth == 0 && none.area == 0 && isnan (none.position));
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/band-pairs/every-cell", test_every_cell);
  g_test_add_func ("/band-pairs/empty-cells", test_empty_cells);
  g_test_add_func ("/band-pairs/classes", test_classes);
  g_test_add_func ("/band-pairs/chance", test_chance);
  g_test_add_func ("/band-pairs/chance-in-groups", test_chance_in_groups);
  g_test_add_func ("/band-pairs/false-alarms", test_false_alarms);
  g_test_add_func ("/trough/triangle", test_trough);
  return g_test_run ();
}
