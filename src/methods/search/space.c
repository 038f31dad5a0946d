#include "methods/search/space.h"

#include <math.h>

#include "methods/chain.h"

/* Each level is the text of a step, or "" for none. */
struct VtSearchSpace {
  GPtrArray *levels[VT_N_STEP_FACTORS];
  GArray *models; /* Model */
  gboolean can_log;
};

typedef struct {
  const char *text;
  guint family;
  gboolean opener;
} Model;

static const Model spectral_models[] = {
  { "pls:max-components=30", 0, TRUE },
  { "kernel-ridge", 1, TRUE },
  { "kernel-ridge:components=12", 2, TRUE },
  { "kernel-ridge:kernel=matern", 1 },
  { "kernel-ridge:kernel=matern,components=12", 2 },
  { "kernel-ridge:components=4", 2 },
  { "kernel-ridge:components=8", 2 },
  { "kernel-ridge:components=18", 2 },
  { "kernel-ridge:kernel=matern,components=25", 2 },
};

static const Model table_models[] = {
  { "pls", 0, TRUE },
  { "kernel-ridge", 1, TRUE },
  { "kernel-ridge:kernel=matern", 1, TRUE },
  { "forest:trees=200", 2, TRUE },
};

static const Model small_table_model = { "gp", 1, TRUE };

#define MOST_GP_ROWS 400
#define FEWEST_BANDS 12
#define RANGE_PARTS 6

/* Scatter is corrected before the filter, but for this level, which comes after it. */
#define SCATTER_AFTER_FILTER 2
#define OPENING_SCATTERS 3
#define OPENING_FILTERS 5

/* A narrow and a wide window, in proportion to the number of bands. */
static void
add_filters (GPtrArray *levels, gsize bands)
{
  gsize windows[] = { MAX (5, bands / 64) | 1, MAX (9, bands / 24) | 1, MAX (11, bands / 12) | 1 };
  static const struct {
    guint window, derivative;
  } filters[] = { { 0, 1 }, { 1, 1 }, { 0, 2 }, { 1, 2 }, { 2, 2 }, { 1, 0 } };
  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    g_ptr_array_add (levels, g_strdup_printf ("savgol:window=%zu,derivative=%u",
                                              MIN (windows[filters[i].window], 201), filters[i].derivative));
}

static void
add_ranges (GPtrArray *levels, const VtAxis *axis)
{
  static const struct {
    gsize from, to;
  } parts[] = { { 0, 5 }, { 1, 6 }, { 1, 5 }, { 0, 4 }, { 2, 6 }, { 0, 3 },
                { 3, 6 }, { 1, 4 }, { 2, 5 }, { 0, 2 }, { 2, 4 }, { 4, 6 } };
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    VtRange range = { axis->x[parts[i].from * axis->n / RANGE_PARTS],
                      axis->x[parts[i].to * axis->n / RANGE_PARTS - 1] };
    g_autofree char *text = vt_ranges_to_text (&range, 1);
    g_ptr_array_add (levels, g_strconcat ("crop:ranges=", text, NULL));
  }
}

/* Whether all values are so far above zero that new ones should have a logarithm too. */
static gboolean
is_well_above_zero (const VtMatrix *values, double share_of_mean)
{
  double least = INFINITY, mean = 0;
  for (gsize i = 0; i < values->rows * values->cols; i++) {
    least = fmin (least, values->data[i]);
    mean += values->data[i] / (double) (values->rows * values->cols);
  }
  return least > 0 && least > share_of_mean * mean;
}

VtSearchSpace *
vt_search_space_new (const VtTraining *training)
{
  const VtAxis *axis = training->spectra->axis;
  VtSearchSpace *space = g_new (VtSearchSpace, 1);
  for (int factor = 0; factor < VT_N_STEP_FACTORS; factor++) {
    space->levels[factor] = g_ptr_array_new_with_free_func (g_free);
    g_ptr_array_add (space->levels[factor],
                     g_strdup (factor == VT_FACTOR_AUTOSCALE && axis->names ? "autoscale" : ""));
  }
  space->can_log = !training->classes && is_well_above_zero (training->y, 0);
  space->models = g_array_new (FALSE, FALSE, sizeof (Model));
  if (axis->names) {
    g_array_append_vals (space->models, table_models, G_N_ELEMENTS (table_models));
    if (!training->classes && training->spectra->n <= MOST_GP_ROWS)
      g_array_append_val (space->models, small_table_model);
    return space;
  }

  gboolean pls_alone = training->spectra->n > VT_MAX_KERNEL_SAMPLES;
  g_array_append_vals (space->models, spectral_models, pls_alone ? 1 : G_N_ELEMENTS (spectral_models));
  g_ptr_array_add (space->levels[VT_FACTOR_AUTOSCALE], g_strdup ("autoscale"));
  if ((axis->quantity == VT_QUANTITY_REFLECTANCE || axis->quantity == VT_QUANTITY_TRANSMITTANCE) &&
      is_well_above_zero (training->spectra->x, 0.05))
    g_ptr_array_add (space->levels[VT_FACTOR_ABSORBANCE], g_strdup ("absorbance"));
  if (axis->n >= FEWEST_BANDS) {
    static const char *const scatters[] = { "snv", "snv", "detrend" };
    for (gsize i = 0; i < G_N_ELEMENTS (scatters); i++)
      g_ptr_array_add (space->levels[VT_FACTOR_SCATTER], g_strdup (scatters[i]));
    add_filters (space->levels[VT_FACTOR_FILTER], axis->n);
    add_ranges (space->levels[VT_FACTOR_RANGE], axis);
  }
  return space;
}

void
vt_search_space_free (VtSearchSpace *space)
{
  if (!space)
    return;
  for (int factor = 0; factor < VT_N_STEP_FACTORS; factor++)
    g_ptr_array_unref (space->levels[factor]);
  g_array_unref (space->models);
  g_free (space);
}

static guint
count_levels (const VtSearchSpace *space, int factor)
{
  if (factor == VT_FACTOR_MODEL)
    return space->models->len;
  if (factor == VT_FACTOR_LOG_TARGET)
    return space->can_log ? 2 : 1;
  return space->levels[factor]->len;
}

/* With no filter, before and after it are the same. */
static void
add_point (GArray *points, VtSearchPoint point)
{
  if (point.level[VT_FACTOR_SCATTER] != SCATTER_AFTER_FILTER || point.level[VT_FACTOR_FILTER] != 0)
    g_array_append_val (points, point);
}

GArray *
vt_search_space_openers (const VtSearchSpace *space)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (VtSearchPoint));
  for (guint filter = 0; filter < MIN (OPENING_FILTERS, count_levels (space, VT_FACTOR_FILTER)); filter++)
    for (guint scatter = 0; scatter < MIN (OPENING_SCATTERS, count_levels (space, VT_FACTOR_SCATTER));
         scatter++)
      for (guint model = 0; model < space->models->len; model++)
        if (g_array_index (space->models, Model, model).opener)
          add_point (points, (VtSearchPoint){ { [VT_FACTOR_SCATTER] = scatter,
                                                [VT_FACTOR_FILTER] = filter,
                                                [VT_FACTOR_MODEL] = model } });
  return points;
}

GArray *
vt_search_space_neighbours (const VtSearchSpace *space, const VtSearchPoint *point)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (VtSearchPoint));
  for (int factor = VT_N_FACTORS - 1; factor >= 0; factor--) {
    VtSearchPoint neighbour = *point;
    for (guint level = 0; level < count_levels (space, factor); level++) {
      neighbour.level[factor] = (guint8) level;
      if (level != point->level[factor])
        add_point (points, neighbour);
    }
  }
  return points;
}

GPtrArray *
vt_search_space_steps (const VtSearchSpace *space, const VtSearchPoint *point)
{
  static const VtFactor orders[][VT_N_STEP_FACTORS] = {
    { VT_FACTOR_ABSORBANCE, VT_FACTOR_SCATTER, VT_FACTOR_FILTER, VT_FACTOR_RANGE, VT_FACTOR_AUTOSCALE },
    { VT_FACTOR_ABSORBANCE, VT_FACTOR_FILTER, VT_FACTOR_RANGE, VT_FACTOR_SCATTER, VT_FACTOR_AUTOSCALE },
  };
  const VtFactor *order = orders[point->level[VT_FACTOR_SCATTER] == SCATTER_AFTER_FILTER];
  const char *texts[VT_N_STEP_FACTORS + 1] = { NULL };
  for (gsize i = 0, count = 0; i < VT_N_STEP_FACTORS; i++) {
    const char *text = space->levels[order[i]]->pdata[point->level[order[i]]];
    if (*text)
      texts[count++] = text;
  }
  GPtrArray *steps = vt_specs_from_texts (VT_METHOD_STEP, texts, NULL);
  g_assert (steps != NULL);
  return steps;
}

static const Model *
model_at (const VtSearchSpace *space, const VtSearchPoint *point)
{
  return &g_array_index (space->models, Model, point->level[VT_FACTOR_MODEL]);
}

VtSpec *
vt_search_space_model (const VtSearchSpace *space, const VtSearchPoint *point)
{
  return vt_spec_parse (VT_METHOD_MODEL, model_at (space, point)->text, NULL);
}

guint
vt_search_space_family (const VtSearchSpace *space, const VtSearchPoint *point)
{
  return model_at (space, point)->family;
}

guint
vt_search_space_complexity (const VtSearchSpace *space, const VtSearchPoint *point)
{
  guint complexity = model_at (space, point)->family * VT_N_FACTORS;
  for (int factor = 0; factor < VT_N_FACTORS; factor++)
    complexity += factor != VT_FACTOR_MODEL && point->level[factor] != 0;
  return complexity;
}
