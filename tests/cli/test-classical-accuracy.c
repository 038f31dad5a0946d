/* The classical models at their defaults on real data. */
#include "support/support.h"

typedef struct {
  const char *model;
  double least, most;
} Bounds;

static void
check (double figure, const Bounds *bounds)
{
  g_test_message ("%.3f", figure);
  g_assert_cmpfloat (figure, >=, bounds->least);
  g_assert_cmpfloat (figure, <=, bounds->most);
}

static void
test_tecator (gconstpointer data)
{
  const Bounds *bounds = data;
  g_autofree char *path = vt_test_real_file ("datasets/tecator_nir.csv");
  if (!path)
    return;
  g_auto (VtTestOutput) output = vt_test_cli ("train", path, "--target", "fat", "--step", "snv", "--split",
                                              "column:name=set", "--model", bounds->model, "--json", NULL);
  check (vt_test_json_number (output.out, "$.targets.fat.test.rmse"), bounds);
}

static void
test_coal_and_gangue (gconstpointer data)
{
  const Bounds *bounds = data;
  g_autofree char *path = vt_test_real_file ("datasets/coal_gangue_nir.csv");
  if (!path)
    return;
  g_auto (VtTestOutput) output = vt_test_cli ("train", path, "--target", "class", "--step", "snv", "--split",
                                              "kfold", "--model", bounds->model, "--json", NULL);
  check (vt_test_json_number (output.out, "$.targets.class.test.accuracy"), bounds);
}

/* Turbidity's R² has an SD of 0.6 from one test set to the next, hence the many repeats. */
static void
test_settling (gconstpointer data)
{
  const Bounds *bounds = data;
  const char *targets[] = { "velocity", "turbidity", "sediment", "zeta" };
  g_autofree char *path = vt_test_real_file ("datasets/settling.csv");
  if (!path)
    return;
  g_auto (VtTestOutput) output = vt_test_cli (
      "train", path, "--inputs", "concentration,coagulant,flocculant,ph,hardness,fines", "--target",
      targets[0], "--target", targets[1], "--target", targets[2], "--target", targets[3], "--split",
      "random:test=0.3,repeats=100", "--model", bounds->model, "--json", NULL);
  double mean = 0;
  for (gsize t = 0; t < 4; t++) {
    g_autofree char *place = g_strdup_printf ("$.targets.%s.test.r2", targets[t]);
    mean += vt_test_json_number (output.out, place) / 4;
  }
  check (mean, bounds);
}

static void
add (const char *table, const Bounds *bounds, gsize count, GTestDataFunc test)
{
  for (gsize i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf ("/classical/%s/%s", table, bounds[i].model);
    g_test_add_data_func (name, &bounds[i], test);
  }
}

int
main (int argc, char **argv)
{
  /* The last is scikit-learn's range over 20 seeds, from tests/reference/models.py. */
  static const Bounds rmse[] = { { "svm", 0, 0.7 },    { "gp", 0, 0.7 },
                                 { "telm", 0, 0.8 },   { "elm", 0, 1.1 },
                                 { "forest", 0, 2.9 }, { "forest:min-node=1", 2.334, 2.520 } };
  static const Bounds accuracy[] = { { "svm", 0.96, 1 }, { "forest", 0.88, 1 } };
  /* On this table, a figure above 0.9 would point to a leak. */
  static const Bounds r2[] = { { "gp", 0.72, 0.9 }, { "elm", 0.7, 0.9 }, { "ssa-elm", 0.6, 0.9 } };
  vt_test_init (&argc, &argv);
  add ("tecator", rmse, G_N_ELEMENTS (rmse), test_tecator);
  add ("coal-and-gangue", accuracy, G_N_ELEMENTS (accuracy), test_coal_and_gangue);
  add ("settling", r2, G_N_ELEMENTS (r2), test_settling);
  return g_test_run ();
}
