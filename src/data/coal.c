/* Coal bases. From air-dried, a value is multiplied by 100 / (100 - M_ad) for dry, by
 * (100 - M_ar) / (100 - M_ad) for as received, and by 100 / (100 - M_ad - A_ad) for dry ash-free. */
#include "data/coal.h"

#include <math.h>
#include <string.h>

#include "data/words.h"

static const struct {
  const char *id, *label, *spellings;
} bases[] = {
  [VT_BASIS_NONE] = { "", N_ ("Not stated") },
  [VT_BASIS_AIR_DRIED] = { "ad", N_ ("Air-dried"),
                           "ad adb airdried airdry analytical 空气干燥基 空干基 分析" },
  [VT_BASIS_DRY] = { "d", N_ ("Dry"), "d db dry 干燥基 干基" },
  [VT_BASIS_AS_RECEIVED] = { "ar", N_ ("As received"), "ar arb asreceived 收到基" },
  [VT_BASIS_DRY_ASH_FREE] = { "daf", N_ ("Dry ash-free"), "daf dryashfree 干燥无灰基" },
};

/* The spellings of each part: its symbol, which counts only beside a basis, then its names. */
static const char *const parts[][2] = {
  [VT_COAL_MOISTURE] = { "m w", "moisture im inherentmoisture 水分 水" },
  [VT_COAL_ASH] = { "a", "ash ashcontent 灰分" },
  [VT_COAL_VOLATILES] = { "v", "vm volatile volatiles volatilematter 挥发分" },
  [VT_COAL_FIXED_CARBON] = { "fc", "fc fixedcarbon 固定碳" },
  [VT_COAL_NET_CALORIFIC] = { "qnet", "qnet qnetv qnetp ncv lhv netcalorificvalue netcv 低位发热量" },
};

#define TOTAL_MOISTURE "mt tm totalmoisture moisturetotal 全水分 全水"

const char *
vt_basis_id (VtBasis basis)
{
  return bases[basis].id;
}

const char *
vt_basis_label (VtBasis basis)
{
  return _ (bases[basis].label);
}

static VtBasis
find_basis (const char *text, gsize length)
{
  VtBasis basis = VT_BASIS_DRY_ASH_FREE;
  while (basis && !vt_is_spelt (text, length, bases[basis].spellings))
    basis--;
  return basis;
}

/* The name's words run together, without those of a unit. `last` is where the last begins. */
static GString *
join_words (const char *name, gsize *last)
{
  g_auto (VtWords) words = vt_words (name);
  GString *joined = g_string_new (NULL);
  *last = 0;
  for (gsize start = 0, end = 1; end <= words.length; end++) {
    if (words.breaks[end] != VT_WORD_APART)
      continue;
    if (!vt_is_spelt (words.text + start, end - start, "wt pct percent basis mj kj kcal kg")) {
      *last = joined->len;
      g_string_append_len (joined, words.text + start, (gssize) (end - start));
    }
    start = end;
  }
  return joined;
}

gboolean
vt_basis_parse (const char *text, VtBasis *basis)
{
  g_autoptr (GString) joined = join_words (text, &(gsize){ 0 });
  *basis = find_basis (joined->str, joined->len);
  return *basis || !*text;
}

static VtCoalPart
find_part (const char *text, gsize length, gboolean symbols)
{
  VtCoalPart part = VT_COAL_NET_CALORIFIC;
  while (part && !vt_is_spelt (text, length, parts[part][1]) &&
         !(symbols && vt_is_spelt (text, length, parts[part][0])))
    part--;
  return part;
}

VtCoalPart
vt_coal_recognise (const char *name, VtBasis *basis)
{
  gsize last;
  g_autoptr (GString) joined = join_words (name, &last);
  const char *text = joined->str;
  gboolean total = vt_is_spelt (text, joined->len, TOTAL_MOISTURE);
  VtCoalPart part = total ? VT_COAL_MOISTURE : find_part (text, joined->len, FALSE);
  VtBasis found = total ? VT_BASIS_AS_RECEIVED : VT_BASIS_NONE;
  for (gsize cut = 1; !part && cut < joined->len; cut++) {
    if ((found = find_basis (text + cut, joined->len - cut)))
      part = find_part (text, cut, TRUE);
    if (!part && (found = find_basis (text, cut)))
      part = find_part (text + cut, joined->len - cut, FALSE);
  }
  /* "Ad" is ash, dry. Of other values only a basis that is a word of its own counts, as in "S_ad". */
  if (!part)
    found = last > 0 && joined->len - last > 1 ? find_basis (text + last, joined->len - last) : VT_BASIS_NONE;
  if (basis)
    *basis = found;
  return part;
}

static double
factor (VtBasis basis, VtCoal coal)
{
  double left = 100 - coal.moisture_ad - (basis == VT_BASIS_DRY_ASH_FREE ? coal.ash_ad : 0);
  double whole = basis == VT_BASIS_AS_RECEIVED ? 100 - coal.moisture_ar : 100;
  return basis == VT_BASIS_AIR_DRIED                                     ? 1
         : basis && left > 0 && left <= 100 && whole > 0 && whole <= 100 ? whole / left
                                                                         : NAN;
}

double
vt_coal_convert (double value, VtBasis from, VtBasis to, VtCoal coal)
{
  return from == to ? value : value / factor (from, coal) * factor (to, coal);
}

double
vt_coal_fixed_carbon (double moisture, double ash, double volatiles)
{
  return 100 - moisture - ash - volatiles;
}

/* The numeric columns of each part on each basis. */
typedef struct {
  const VtColumn *of[VT_COAL_NET_CALORIFIC + 1][G_N_ELEMENTS (bases)];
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

/* From whichever basis has it. */
static double
on_basis (const Analysis *analysis, VtCoalPart part, VtBasis basis, gsize scan, VtCoal coal)
{
  if ((part == VT_COAL_MOISTURE && basis == VT_BASIS_DRY) ||
      (part <= VT_COAL_ASH && basis == VT_BASIS_DRY_ASH_FREE))
    return 0;
  double value = stated (analysis, part, basis, scan);
  for (VtBasis from = VT_BASIS_AIR_DRIED;
       isnan (value) && part != VT_COAL_MOISTURE && from < G_N_ELEMENTS (bases); from++)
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
  } else if (!vt_column_is_numeric (column)) {
    vt_fail (error, VT_ERROR_DATA, lack, column->name);
  } else {
    VtDataset *draft = vt_dataset_draft (dataset);
    vt_dataset_put_column (draft, column);
    return vt_dataset_seal (draft);
  }
  return NULL;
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
  g_autofree char *stem = named && mark ? g_strndup (name, (gsize) (mark - name))
                                        : g_strdup (named && part ? symbols[part] : name);
  return g_strconcat (stem, "_", vt_basis_id (to), NULL);
}

VtDataset *
vt_coal_add_converted (const VtDataset *dataset, const char *column, VtBasis to, GError **error)
{
  const VtColumn *source = vt_dataset_column (dataset, column, error);
  if (!source)
    return NULL;
  VtCoalPart part = vt_coal_recognise (source->name, NULL);
  const char *refusal =
      !source->basis || !to ? _ ("Set the basis of column “%s” first, and choose one to convert it to")
      : part == VT_COAL_MOISTURE
          ? _ ("Column “%s” holds moisture, which is measured on each basis and does not convert")
      : part == VT_COAL_NET_CALORIFIC
          ? _ ("Column “%s” holds a net calorific value, which does not convert by a factor")
      : part == VT_COAL_ASH && to == VT_BASIS_DRY_ASH_FREE
          ? _ ("Column “%s” holds ash, of which dry ash-free coal has none")
          : NULL;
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
    for (VtBasis basis = 0; basis < G_N_ELEMENTS (bases); basis++) {
      double carbon = stated (&analysis, VT_COAL_FIXED_CARBON, basis, i);
      double sum = isnan (carbon) ? NAN : 100 + carbon - fixed_carbon (&analysis, basis, i);
      if (isnan (sums[i]) || fabs (sum - 100) > fabs (sums[i] - 100))
        sums[i] = sum;
    }
  }
  return sums;
}
