#include "engine/calibration/reported.h"

#include <math.h>

#include "engine/calibration/specification.h"
#include "engine/storage/stored.h"

/* In percent. Coals have 1 to 7, and the waxiest sapropelic ones 12. */
#define MOST_HYDROGEN 15

#define AR VT_BASIS_AS_RECEIVED
#define AD VT_BASIS_AIR_DRIED
#define DRY VT_BASIS_DRY
#define DAF VT_BASIS_DRY_ASH_FREE

const VtCoalSymbol *
vt_coal_symbols (void)
{
  static const VtCoalSymbol symbols[] = {
    { "Mt", VT_COAL_TOTAL_MOISTURE, AR },
    { "Mad", VT_COAL_MOISTURE, AD },
    { "Aar", VT_COAL_ASH, AR },
    { "Aad", VT_COAL_ASH, AD },
    { "Ad", VT_COAL_ASH, DRY },
    { "Var", VT_COAL_VOLATILES, AR },
    { "Vad", VT_COAL_VOLATILES, AD },
    { "Vd", VT_COAL_VOLATILES, DRY },
    { "Vdaf", VT_COAL_VOLATILES, DAF },
    { "FCar", VT_COAL_FIXED_CARBON, AR },
    { "FCad", VT_COAL_FIXED_CARBON, AD },
    { "FCd", VT_COAL_FIXED_CARBON, DRY },
    { "FCdaf", VT_COAL_FIXED_CARBON, DAF },
    { "St,ar", VT_COAL_SULFUR, AR },
    { "St,ad", VT_COAL_SULFUR, AD },
    { "St,d", VT_COAL_SULFUR, DRY },
    { "St,daf", VT_COAL_SULFUR, DAF },
    { "Har", VT_COAL_HYDROGEN, AR },
    { "Had", VT_COAL_HYDROGEN, AD },
    { "Hd", VT_COAL_HYDROGEN, DRY },
    { "Hdaf", VT_COAL_HYDROGEN, DAF },
    { "Qgr,ar", VT_COAL_GROSS_CALORIFIC, AR },
    { "Qgr,ad", VT_COAL_GROSS_CALORIFIC, AD },
    { "Qgr,d", VT_COAL_GROSS_CALORIFIC, DRY },
    { "Qgr,daf", VT_COAL_GROSS_CALORIFIC, DAF },
    { "Qnet,ar", VT_COAL_NET_CALORIFIC, AR },
    { "Qnet,ad", VT_COAL_NET_CALORIFIC, AD },
    { "Qnet,d", VT_COAL_NET_CALORIFIC, DRY },
    { "Qnet,daf", VT_COAL_NET_CALORIFIC, DAF },
    { NULL },
  };
  return symbols;
}

static void
clear_quantity (gpointer data)
{
  VtReportedQuantity *quantity = data;
  g_free ((char *) quantity->target);
  g_free ((char *) quantity->meaning.unit);
}

VtReported *
vt_reported_new (void)
{
  VtReported *reported = g_atomic_rc_box_new (VtReported);
  *reported = (VtReported){ g_array_new (FALSE, FALSE, sizeof (VtReportedQuantity)), NAN, VT_BASIS_NONE };
  g_array_set_clear_func (reported->quantities, clear_quantity);
  return reported;
}

VtReported *
vt_reported_ref (const VtReported *reported)
{
  return reported ? g_atomic_rc_box_acquire ((VtReported *) reported) : NULL;
}

static void
clear_reported (gpointer data)
{
  g_array_unref (((VtReported *) data)->quantities);
}

void
vt_reported_unref (VtReported *reported)
{
  if (reported)
    g_atomic_rc_box_release_full (reported, clear_reported);
}

void
vt_reported_add (VtReported *reported, VtReportedQuantity quantity)
{
  if (quantity.target)
    quantity.meaning = (VtCoalMeaning){ 0 };
  else if (!quantity.meaning.unit)
    quantity.meaning.unit = vt_coal_is_calorific (quantity.meaning.quantity) ? "MJ/kg" : "%";
  quantity.target = g_strdup (quantity.target);
  quantity.meaning.unit = g_strdup (quantity.meaning.unit);
  g_array_append_val (reported->quantities, quantity);
}

const char *
vt_reported_symbol (const VtReportedQuantity *quantity)
{
  if (quantity->target)
    return quantity->target;
  for (const VtCoalSymbol *known = vt_coal_symbols (); known->symbol; known++)
    if (known->quantity == quantity->meaning.quantity && known->basis == quantity->meaning.basis)
      return known->symbol;
  return NULL;
}

char *
vt_reported_dup_name (const VtReported *reported, gsize index)
{
  const VtReportedQuantity *quantity = vt_reported_at (reported, index);
  const char *symbol = vt_reported_symbol (quantity);
  for (gsize i = 0; i < index; i++)
    if (g_str_equal (symbol, vt_reported_symbol (vt_reported_at (reported, i))))
      return vt_name_with_unit (symbol, quantity->meaning.unit);
  return g_strdup (symbol);
}

char *
vt_reported_dup_label (const VtReportedQuantity *quantity)
{
  g_autofree char *name = vt_name_with_unit (vt_reported_symbol (quantity), quantity->meaning.unit);
  g_autofree char *limits = vt_limits_dup_label (quantity->limits);
  return g_strjoin (" ", name, *limits ? limits : NULL, NULL);
}

char *
vt_reported_dup_hydrogen (const VtReported *reported)
{
  if (!reported->hydrogen_basis)
    return NULL;
  return g_strdup_printf ("H%s %s %%", vt_basis_id (reported->hydrogen_basis), VT_EXACT (reported->hydrogen));
}

static gboolean
has_fitting_unit (const VtReportedQuantity *quantity)
{
  if (quantity->target)
    return TRUE;
  if (vt_coal_is_calorific (quantity->meaning.quantity))
    return g_strv_contains (vt_heat_units (), quantity->meaning.unit);
  return g_str_equal (quantity->meaning.unit, "%");
}

static gboolean
is_repeat (const VtReported *reported, gsize index)
{
  const VtReportedQuantity *quantity = vt_reported_at (reported, index);
  for (gsize i = 0; i < index; i++) {
    const VtReportedQuantity *earlier = vt_reported_at (reported, i);
    gboolean in_two_units =
        !earlier->target && !quantity->target && !g_str_equal (earlier->meaning.unit, quantity->meaning.unit);
    if (g_str_equal (vt_reported_symbol (earlier), vt_reported_symbol (quantity)) && !in_two_units)
      return TRUE;
  }
  return FALSE;
}

static gboolean
check_quantity (const VtReported *reported, gsize index, GError **error)
{
  const VtReportedQuantity *quantity = vt_reported_at (reported, index);
  const char *symbol = vt_reported_symbol (quantity);
  VtBounds limits = quantity->limits;
  if (!symbol) {
    g_autofree char *label = vt_coal_meaning_dup_label (quantity->meaning);
    return vt_fail (error, VT_ERROR_USAGE, _ ("“%s” is no quantity of a coal report"), label);
  }
  if (!has_fitting_unit (quantity))
    return vt_fail (error, VT_ERROR_USAGE, _ ("“%s” cannot be reported in %s"), symbol,
                    quantity->meaning.unit);
  if (is_repeat (reported, index))
    return vt_fail (error, VT_ERROR_USAGE, _ ("“%s” is chosen twice"), symbol);
  if (limits.least > limits.most || isinf (limits.least) || isinf (limits.most))
    return vt_fail (error, VT_ERROR_USAGE, _ ("The lower limit of “%s” is above its upper limit"), symbol);
  return TRUE;
}

gboolean
vt_reported_check (const VtReported *reported, GError **error)
{
  for (guint i = 0; i < reported->quantities->len; i++)
    if (!check_quantity (reported, i, error))
      return FALSE;
  if (!reported->hydrogen_basis && isnan (reported->hydrogen))
    return TRUE;
  gboolean is_dry = reported->hydrogen_basis == DRY || reported->hydrogen_basis == DAF;
  if (is_dry && reported->hydrogen > 0 && reported->hydrogen <= MOST_HYDROGEN)
    return TRUE;
  return vt_fail (error, VT_ERROR_USAGE, _ ("The usual hydrogen is Hd or Hdaf, above 0 and at most %d %%"),
                  MOST_HYDROGEN);
}

static void
store_quantity (VtArrays *arrays, const VtReportedQuantity *quantity)
{
  if (quantity->target) {
    vt_arrays_set_text (arrays, "target", quantity->target);
  } else {
    vt_arrays_set_text (arrays, "quantity", vt_coal_quantity_id (quantity->meaning.quantity));
    vt_arrays_set_text (arrays, "basis", vt_basis_id (quantity->meaning.basis));
    vt_arrays_set_text (arrays, "unit", quantity->meaning.unit);
  }
  vt_arrays_set_number (arrays, "least", quantity->limits.least);
  vt_arrays_set_number (arrays, "most", quantity->limits.most);
}

VtArrays *
vt_reported_to_arrays (const VtReported *reported)
{
  VtArrays *arrays = vt_arrays_new ();
  VtArrays *list = vt_arrays_add_group (arrays, "quantities");
  for (guint i = 0; i < reported->quantities->len; i++)
    store_quantity (vt_arrays_add_group (list, NULL), vt_reported_at (reported, i));
  if (reported->hydrogen_basis) {
    VtArrays *hydrogen = vt_arrays_add_group (arrays, "hydrogen");
    vt_arrays_set_number (hydrogen, "value", reported->hydrogen);
    vt_arrays_set_text (hydrogen, "basis", vt_basis_id (reported->hydrogen_basis));
  }
  return arrays;
}

static gboolean
load_quantity (VtReported *reported, const VtArrays *arrays)
{
  VtReportedQuantity quantity = {
    .target = vt_arrays_text (arrays, "target"),
    .meaning.unit = vt_arrays_text (arrays, "unit"),
    .limits = { vt_arrays_number (arrays, "least", NAN), vt_arrays_number (arrays, "most", NAN) },
  };
  if (!quantity.target && !(vt_stored_need_basis (arrays, &quantity.meaning.basis, NULL) &&
                            vt_stored_need_quantity (arrays, &quantity.meaning.quantity, NULL)))
    return FALSE;
  vt_reported_add (reported, quantity);
  return TRUE;
}

VtReported *
vt_reported_from_arrays (const VtArrays *arrays, GError **error)
{
  g_autoptr (VtReported) reported = vt_reported_new ();
  const VtArrays *list = vt_arrays_group (arrays, "quantities");
  const VtArrays *hydrogen = vt_arrays_group (arrays, "hydrogen");
  reported->hydrogen = vt_arrays_number (hydrogen, "value", NAN);
  gboolean sound = vt_arrays_length (list) > 0 &&
                   (!hydrogen || vt_stored_need_basis (hydrogen, &reported->hydrogen_basis, NULL));
  for (gsize i = 0; sound && i < vt_arrays_length (list); i++)
    sound = load_quantity (reported, vt_arrays_group_at (list, i));
  if (sound && vt_reported_check (reported, NULL))
    return g_steal_pointer (&reported);
  vt_arrays_damaged ("reported", error);
  return NULL;
}
