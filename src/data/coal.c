/* Coal bases. From air-dried, a value is multiplied by 100 / (100 - M_ad) for dry, by
 * (100 - M_ar) / (100 - M_ad) for as received, and by 100 / (100 - M_ad - A_ad) for dry ash-free. */
#include "data/coal.h"

#include <math.h>
#include <string.h>

#define N_BASES (VT_BASIS_DRY_ASH_FREE + 1)
#define N_PARTS (VT_COAL_NET_CALORIFIC + 1)

static gboolean
is_share (double percent)
{
  return percent > 0 && percent <= 100;
}

static double
factor_from_air_dried (VtBasis basis, VtCoal coal)
{
  if (basis == VT_BASIS_NONE)
    return NAN;
  if (basis == VT_BASIS_AIR_DRIED)
    return 1;
  /* The same matter, as a share of the air-dried coal and of the coal on this basis. */
  double of_air_dried = 100 - coal.moisture_ad, of_basis = 100;
  if (basis == VT_BASIS_DRY_ASH_FREE)
    of_air_dried -= coal.ash_ad;
  if (basis == VT_BASIS_AS_RECEIVED)
    of_basis -= coal.moisture_ar;
  return is_share (of_air_dried) && is_share (of_basis) ? of_basis / of_air_dried : NAN;
}

double
vt_coal_convert (double value, VtBasis from, VtBasis to, VtCoal coal)
{
  return from == to ? value : value / factor_from_air_dried (from, coal) * factor_from_air_dried (to, coal);
}

double
vt_coal_fixed_carbon (double moisture, double ash, double volatiles)
{
  return 100 - moisture - ash - volatiles;
}

/* The first column of each part on each basis, or NULL. */
typedef struct {
  const VtColumn *of[N_PARTS][N_BASES];
} Analysis;

static Analysis
find_analysis (const VtDataset *dataset)
{
  Analysis analysis = { 0 };
  for (guint c = dataset->columns->len; c-- > 0;) {
    const VtColumn *column = dataset->columns->pdata[c];
    analysis.of[vt_coal_recognise (column->name, NULL)][column->basis] = column;
  }
  return analysis;
}

static double
stated (const Analysis *analysis, VtCoalPart part, VtBasis basis, gsize scan)
{
  return analysis->of[part][basis] ? analysis->of[part][basis]->numbers[scan] : NAN;
}

static gboolean
is_absent_on (VtCoalPart part, VtBasis basis)
{
  if (basis == VT_BASIS_DRY_ASH_FREE)
    return part == VT_COAL_MOISTURE || part == VT_COAL_ASH;
  return basis == VT_BASIS_DRY && part == VT_COAL_MOISTURE;
}

/* From whichever basis has it. */
static double
on_basis (const Analysis *analysis, VtCoalPart part, VtBasis basis, gsize scan, VtCoal coal)
{
  if (is_absent_on (part, basis))
    return 0;
  double value = stated (analysis, part, basis, scan);
  if (part == VT_COAL_MOISTURE) /* which does not convert */
    return value;
  for (VtBasis from = VT_BASIS_AIR_DRIED; from < N_BASES && isnan (value); from++)
    value = vt_coal_convert (stated (analysis, part, from, scan), from, basis, coal);
  return value;
}

static VtCoal
coal_of (const Analysis *analysis, gsize scan)
{
  VtCoal coal = { stated (analysis, VT_COAL_MOISTURE, VT_BASIS_AIR_DRIED, scan),
                  stated (analysis, VT_COAL_MOISTURE, VT_BASIS_AS_RECEIVED, scan), NAN };
  coal.ash_ad = on_basis (analysis, VT_COAL_ASH, VT_BASIS_AIR_DRIED, scan, coal);
  return coal;
}

/* Between the other bases the air-dried moisture cancels, so any will do where none was measured. */
static VtCoal
coal_between (const Analysis *analysis, gsize scan, VtBasis from, VtBasis to)
{
  VtCoal coal = coal_of (analysis, scan);
  if (isnan (coal.moisture_ad) && from != VT_BASIS_AIR_DRIED && to != VT_BASIS_AIR_DRIED) {
    coal.moisture_ad = 0;
    coal.ash_ad = fmin (stated (analysis, VT_COAL_ASH, VT_BASIS_DRY, scan),
                        vt_coal_convert (stated (analysis, VT_COAL_ASH, VT_BASIS_AS_RECEIVED, scan),
                                         VT_BASIS_AS_RECEIVED, VT_BASIS_DRY, coal));
  }
  return coal;
}

/* Takes the column, and rounds away the noise of the arithmetic. `lack` is the message, with its name, for
 * when it is empty. */
static VtDataset *
add_derived (const VtDataset *dataset, VtColumn *derived, const char *lack, GError **error)
{
  g_autoptr (VtColumn) column = derived;
  for (gsize i = 0; i < column->n; i++)
    vt_column_set_number (column, i, round (column->numbers[i] * 1e6) / 1e6);
  if (vt_dataset_column (dataset, column->name, NULL)) {
    vt_fail (error, VT_ERROR_DATA, _ ("There is a column “%s” already. Rename or remove it first"),
             column->name);
    return NULL;
  }
  if (!vt_column_is_numeric (column)) {
    vt_fail (error, VT_ERROR_DATA, lack, column->name);
    return NULL;
  }
  VtDataset *draft = vt_dataset_draft (dataset);
  vt_dataset_put_column (draft, column);
  return vt_dataset_seal (draft);
}

static char *
dup_converted_name (const char *name, VtBasis to)
{
  static const char *const symbols[] = {
    [VT_COAL_ASH] = "A", [VT_COAL_VOLATILES] = "V", [VT_COAL_FIXED_CARBON] = "FC"
  };
  VtBasis named;
  VtCoalPart part = vt_coal_recognise (name, &named);
  const char *mark = strrchr (name, '_');
  g_autofree char *stem = NULL;
  if (named && mark)
    stem = g_strndup (name, (gsize) (mark - name));
  else if (named && part)
    stem = g_strdup (symbols[part]);
  else
    stem = g_strdup (name);
  return g_strconcat (stem, "_", vt_basis_id (to), NULL);
}

/* A message that takes the column's name, or NULL. */
static const char *
why_not_convertible (const VtColumn *source, VtBasis to)
{
  if (!source->basis || !to)
    return _ ("Set the basis of column “%s” first, and choose one to convert it to");
  VtCoalPart part = vt_coal_recognise (source->name, NULL);
  if (part == VT_COAL_MOISTURE)
    return _ ("Column “%s” holds moisture, which is measured on each basis and does not convert");
  if (part == VT_COAL_NET_CALORIFIC)
    return _ ("Column “%s” holds a net calorific value, which does not convert by a factor");
  if (part == VT_COAL_ASH && to == VT_BASIS_DRY_ASH_FREE)
    return _ ("Column “%s” holds ash, of which dry ash-free coal has none");
  return NULL;
}

VtDataset *
vt_coal_add_converted (const VtDataset *dataset, const char *column, VtBasis to, GError **error)
{
  const VtColumn *source = vt_dataset_column (dataset, column, error);
  if (!source)
    return NULL;
  const char *refusal = why_not_convertible (source, to);
  if (refusal) {
    vt_fail (error, VT_ERROR_DATA, refusal, source->name);
    return NULL;
  }
  Analysis analysis = find_analysis (dataset);
  g_autofree char *name = dup_converted_name (source->name, to);
  VtColumn *converted = vt_column_new (name, dataset->n_scans);
  converted->unit = g_strdup (source->unit);
  converted->basis = to;
  for (gsize i = 0; i < dataset->n_scans; i++)
    converted->numbers[i] = vt_coal_convert (source->numbers[i], source->basis, to,
                                             coal_between (&analysis, i, source->basis, to));
  return add_derived (dataset, converted,
                      to == VT_BASIS_AS_RECEIVED || source->basis == VT_BASIS_AS_RECEIVED
                          ? _ ("No sample has what “%s” needs: total and air-dried moisture, and ash for dry "
                               "ash-free, each in a column whose basis is set")
                          : _ ("No sample has what “%s” needs: air-dried moisture, and ash for dry ash-free, "
                               "each in a column whose basis is set"),
                      error);
}

static double
by_difference (const Analysis *analysis, VtBasis basis, gsize scan, VtCoal coal)
{
  return vt_coal_fixed_carbon (on_basis (analysis, VT_COAL_MOISTURE, basis, scan, coal),
                               on_basis (analysis, VT_COAL_ASH, basis, scan, coal),
                               on_basis (analysis, VT_COAL_VOLATILES, basis, scan, coal));
}

/* The stand-in for air-dried moisture must not convert values that were measured air-dried. */
static double
fixed_carbon (const Analysis *analysis, VtBasis basis, gsize scan)
{
  gboolean air_dried =
      analysis->of[VT_COAL_ASH][VT_BASIS_AIR_DRIED] || analysis->of[VT_COAL_VOLATILES][VT_BASIS_AIR_DRIED];
  return by_difference (analysis, basis, scan,
                        coal_between (analysis, scan, air_dried ? VT_BASIS_AIR_DRIED : basis, basis));
}

VtDataset *
vt_coal_add_fixed_carbon (const VtDataset *dataset, VtBasis basis, GError **error)
{
  Analysis analysis = find_analysis (dataset);
  g_autofree char *name = g_strconcat ("FC", basis ? "_" : "", vt_basis_id (basis), NULL);
  VtColumn *column = vt_column_new (name, dataset->n_scans);
  column->unit = g_strdup ("%");
  column->basis = basis;
  for (gsize i = 0; i < dataset->n_scans; i++)
    column->numbers[i] = fixed_carbon (&analysis, basis, i);
  return add_derived (
      dataset, column,
      _ ("No sample has what “%s” needs: moisture, ash and volatiles, each in a column whose basis is set"),
      error);
}

double *
vt_coal_closure (const VtDataset *dataset)
{
  Analysis analysis = find_analysis (dataset);
  double *sums = g_new (double, dataset->n_scans + 1);
  for (gsize i = 0; i < dataset->n_scans; i++) {
    sums[i] = NAN;
    for (VtBasis basis = 0; basis < N_BASES; basis++) {
      double carbon = stated (&analysis, VT_COAL_FIXED_CARBON, basis, i);
      double sum = isnan (carbon) ? NAN : 100 + carbon - fixed_carbon (&analysis, basis, i);
      if (isnan (sums[i]) || fabs (sum - 100) > fabs (sums[i] - 100))
        sums[i] = sum;
    }
  }
  return sums;
}
