/* Coal headings, and the columns derived from them. */
#include "data/edit.h"
#include "support/importing.h"

/* Headings, with "|" between, and what each must be read as. */
static const struct {
  const char *meaning, *headings;
} readings[] = {
  { "moisture,ad,",
    "Mad|M_ad|MAD|M,ad|Moisture content (ad)|Moisture (adb)|IM (adb)|Inherent Moisture, air dried|"
    "Moisture in the analysis sample|Residual moisture|moisture_analytical|Wa|W^a|Wᵃ|分析基水分|"
    "空气干燥基水分|内水|Moisture (as determined)" },
  { "moisture,ad,%", "水分(Mad)%|水分（Mad，％）|Mad/%|Wa, %" },
  { "moisture,,", "Moisture|水分|IM|Inherent moisture" },
  { "total-moisture,ar,", "Total Moisture (ar)|TM (arb)|Mt,ar|Mt|M_T|Mar|TM|全水分|全水|全水分 Mt|收到基水分|"
                          "Moisture (as received)|moisture_total|Wtr|W_t^r|Wʳ" },
  { "other-moisture,ar,", "Surface moisture (ar)|Free moisture, ar|Inherent moisture (ar)|Mf,ar" },
  { "other-moisture,,", "Equilibrium moisture|外在水分|最高内在水分|MHC|Air dry loss" },
  { "ash,ad,",
    "Aad|A_ad|灰分（Aad）|Ash (ad)|Ash (AD)|Ash (a.d.)|Ash (Adb)|AD Ash|Ash, air-dried basis|Aa|A^a|"
    "空干基灰分|Ａａｄ|ashad|w_A,ad" },
  { "ash,ad,%", "灰分 Aad/%|Ash % (adb)|Ash (% adb)|Ash%adb|Ash at 815 °C, % ad" },
  { "ash,d,",
    "Ad|A_d|A^d|Aᵈ|Аd|灰分 Ad|灰分(A_d)|ash_dry|Dry ash|Ash (db)|Ash (moisture free)|干燥基灰分|干基灰分|"
    "Ash, dry (ASTM D3174-12)" },
  { "ash,d,%", "Ash, Ad, %|Ａｓｈ (wt %, dry basis)|灰分Ad(%)" },
  { "ash,ar,", "Aar|A^r|Ar|Ash (as received)|Ash as rec'd|收到基灰分" },
  { "ash,,", "Ash|ASH|灰分|Ash content|Ash (as fired)" },
  { "volatiles,daf,",
    "Vdaf|V_daf|Vᵈᵃᶠ|VM (daf)|Volatile matter (dry, ash-free)|干燥无灰基挥发分|挥发分（Vdaf）" },
  { "volatiles,,", "VM (dmmf)|Volatile matter (maf)" },
  { "fixed-carbon,ad,", "FCad|FC_ad|Fixed carbon (by difference), ad|固定碳 FCad" },
  { "sulfur,d,", "St,d|S_d|Sd|S_t^d|Sulfur (dry)|Total Sulphur (db)|TS (db)|全硫 St，d|干基全硫|wS,d" },
  { "sulfur,,", "硫|Sulfur|全硫" },
  { "hydrogen,ad,", "Had|H_ad|Hydrogen (adb)|氢 Had|空干基氢含量" },
  { "content,ad,", "Cad|Nad|O_ad|Carbon (ad)|Sp,ad|Pyritic sulfur (ad)|Cl_ad|碳 Cad" },
  { "content,ar,", "Nar|N_ar" },
  { "content,d,%", "Cd (%)|Nitrogen, % dry" },
  { "content,d,mg/kg", "Hg (mg/kg, dry)|Mercury (µg/g) db" },
  { "gross-calorific,d,",
    "Qgr,d|Qgr,v,d|qV,gr,d|Qs^d|Qsd|GCV (db)|HHV_dry|Higher heating value (dry)|干基高位发热量" },
  { "gross-calorific,ad,MJ/kg",
    "Qgr,ad (MJ/kg)|Qgr,ad/(MJ·kg⁻¹)|高位发热量 Qgr,ad（MJ/kg）|gcv_ad_mj_kg|Qsa, МДж/кг" },
  { "gross-calorific,ar,kcal/kg", "GAR (kcal/kg)|CV (GAR) Kcal/Kg|Gross CV, cal/g, ar|收到基高位热值(大卡)" },
  { "gross-calorific,d,Btu/lb", "Gross calorific value, Btu/lb (dry basis)" },
  { "gross-calorific,daf,kJ/kg", "Q_s^daf, kJ/kg" },
  { "net-calorific,ar,",
    "Lower heating value (ar)|LCV_ar|Qp,net,ar|发热量 Qnet,ar|低位热值_ar|Qnet,ar|Qnet.v.ar|NAR|"
    "Net heating value (ar)|Net CV (arb)|Qir|Q_i^r|收到基低位发热量|Calorific value, net (ar)" },
  { "net-calorific,ar,J/g", "Qnet,ar (J/g)|低位发热量（收到基，焦/克）" },
  { "calorific,,", "发热量(Q)|热值|Calorific value" },
  { "calorific,ad,", "Q_ad|CV (adb)|Heating value (ad)|空干基发热量" },
  { "basis-free,,", "HGI|vitrinite_reflectance" },
  { ",ar,", "Heizwert (ar)|PCI_ar|Umidade total (ar)|Влага (ar)|Nilai kalor (ar)" },
  { ",ad,", "Asche (ad)|Cenizas_ad|Hydrogen incl. moisture (ad)|Qb,ad|Sulfur in ash (ad)" },
  { ",d,", "Ash fusion temperature (dry)|SiO2 (db)|Sulfur, lb/MMBtu (dry)" },
  { ",,", "Lead|SD|Std|Cd|Nd|Nr|Ca|Sr|Vr|V^r|A|M|Q|S|ar|Wt|water|dry_matter|Ash SD|Asche|灰熔点|Зольность|" },
  { ",,", "Зольность Ad|Popiół Ad" },
  { ",,%", "CV (%)|SD (%)|fat (%)" },
  { ",,mg/kg", "V (mg/kg)|Cd (mg/kg)" },
};

static void
test_headings (void)
{
  for (gsize r = 0; r < G_N_ELEMENTS (readings); r++) {
    g_auto (GStrv) headings = g_strsplit (readings[r].headings, "|", -1);
    for (GStrv heading = headings; *heading; heading++) {
      VtCoalMeaning meaning = vt_coal_read_heading (*heading);
      g_autofree char *read = g_strdup_printf ("%s,%s,%s", vt_coal_quantity_id (meaning.quantity),
                                               vt_basis_id (meaning.basis), meaning.unit ? meaning.unit : "");
      if (!g_str_equal (read, readings[r].meaning)) {
        g_test_message ("“%s” is read as %s, not %s", *heading, read, readings[r].meaning);
        g_test_fail ();
      }
    }
  }
}

/* A word that is not understood may change the meaning, wherever it stands. */
static void
test_foreign_word (void)
{
  for (gsize r = 0; r < G_N_ELEMENTS (readings); r++) {
    g_auto (GStrv) headings = g_strsplit (readings[r].headings, "|", -1);
    for (GStrv heading = headings; *heading; heading++) {
      g_autofree char *before = g_strconcat ("Unterer ", *heading, NULL);
      g_autofree char *after = g_strconcat (*heading, " 误差", NULL);
      g_assert_cmpint (vt_coal_read_heading (before).quantity, ==, VT_COAL_OTHER);
      g_assert_cmpint (vt_coal_read_heading (after).quantity, ==, VT_COAL_OTHER);
    }
  }
}

static void
test_names_of_spectra (void)
{
  for (const char *const *name = (const char *[]){ "Sulfur", "Carbon", "A (%)", "PAR", NULL }; *name; name++)
    g_assert_cmpint (vt_coal_recognise (*name, NULL), ==, VT_COAL_OTHER);
}

static void
assert_column (const VtDataset *dataset, const char *name, VtCoalQuantity quantity, VtBasis basis,
               const char *unit, double value)
{
  g_autoptr (GError) error = NULL;
  const VtColumn *column = vt_dataset_column (dataset, name, &error);
  g_assert_no_error (error);
  g_assert_cmpint (column->quantity, ==, quantity);
  g_assert_cmpint (column->basis, ==, basis);
  g_assert_cmpstr (column->unit, ==, unit);
  vt_assert_close (column->numbers[0], value, 1e-4 * value);
}

static void
test_basis_below_heading (void)
{
  g_autoptr (VtDataset) sheet = vt_test_import_text (
      "sample,Ash,S,GCV,age\n,% adb,(% db),kcal/kg (ar),d\na,12.5,1.5,5000,3\nb,13.5,1.1,5100,4\n", NULL,
      NULL);
  assert_column (sheet, "Ash", VT_COAL_ASH, VT_BASIS_AIR_DRIED, "%", 12.5);
  assert_column (sheet, "S", VT_COAL_SULFUR, VT_BASIS_DRY, "%", 1.5);
  assert_column (sheet, "GCV", VT_COAL_GROSS_CALORIFIC, VT_BASIS_AS_RECEIVED, "kcal/kg", 5000);
  assert_column (sheet, "age", VT_COAL_OTHER, VT_BASIS_NONE, "d", 3);
}

/* One coal, as several labs would write it: (25000 - 206 x 4) x 90 / 98 - 23 x 10 = 21972.4 J/g. */
static void
test_net_calorific (void)
{
  static const struct {
    const char *csv, *unit;
    double net;
  } cases[] = {
    { "sample,Qgr_ad (J/g),Had,Mad,Mt\na,25000,4,2,10\n", "J/g", 21972.4 },
    { "sample,Qgr_ad,Had,Mad,Mt\na,25,4,2,10\n", "MJ/kg", 21.9724 },
    { "sample,GCV db kcal/kg,Hd,TM\na,6093.01,4.08163,10\n", "kcal/kg", 5248.02 },
    { "sample,HHV ar Btu/lb,H_ad,Moisture ad g/kg,全水\na,9870.67,4,20,10\n", "Btu/lb", 9446.45 },
    { "sample,Qs^daf kJ/kg,H^daf,A^d,W^r\na,29069.77,4.65116,12.2449,10\n", "kJ/kg", 21972.4 },
  };
  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    g_autoptr (VtDataset) sheet = vt_test_import_text (cases[c].csv, NULL, NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (VtDataset) with_net = vt_coal_add_net_calorific (sheet, VT_BASIS_AS_RECEIVED, &error);
    g_assert_no_error (error);
    g_autofree char *name = g_strdup_printf ("Qnet_ar (%s)", cases[c].unit);
    assert_column (with_net, name, VT_COAL_NET_CALORIFIC, VT_BASIS_AS_RECEIVED, cases[c].unit, cases[c].net);
    g_autoptr (VtDataset) in_joules = vt_coal_add_in_heat_unit (with_net, name, c ? "J/g" : "kJ/kg", NULL);
    vt_assert_close (((VtColumn *) in_joules->columns->pdata[in_joules->columns->len - 1])->numbers[0],
                     21972.4, 1);
  }
}

static void
assert_refused (VtDataset *outcome, GError **error, const char *cause)
{
  g_assert_null (outcome);
  g_assert_nonnull (*error);
  vt_assert_contains ((*error)->message, cause);
  g_clear_error (error);
}

/* Nothing is assumed of a calorific value, until the user has said it all. */
static void
test_unstated_calorific (void)
{
  g_autoptr (VtDataset) sheet =
      vt_test_import_text ("名称,全水分,分析基水分,发热量(Q),Had\na,10,2,5971.15,4\n", NULL, NULL);
  GError *error = NULL;
  assert_refused (vt_coal_add_converted (sheet, "发热量(Q)", VT_BASIS_DRY, &error), &error, "gross or a net");
  assert_refused (vt_coal_add_net_calorific (sheet, VT_BASIS_AS_RECEIVED, &error), &error, "gross one");
  VtCoalMeaning meaning = { VT_COAL_GROSS_CALORIFIC, VT_BASIS_AIR_DRIED };
  g_autoptr (VtDataset) gross = vt_dataset_set_meaning (sheet, "发热量(Q)", meaning, NULL);
  assert_refused (vt_coal_add_net_calorific (gross, VT_BASIS_AS_RECEIVED, &error), &error, "kcal/kg");
  g_assert_true (vt_coal_meaning_parse ("KCAL/kg", &meaning, NULL));
  g_autoptr (VtDataset) known = vt_dataset_set_meaning (sheet, "发热量(Q)", meaning, NULL);
  g_autoptr (VtDataset) net = vt_coal_add_net_calorific (known, VT_BASIS_AS_RECEIVED, NULL);
  assert_column (net, "Qnet_ar (kcal/kg)", VT_COAL_NET_CALORIFIC, VT_BASIS_AS_RECEIVED, "kcal/kg", 5248.02);
  g_autoptr (VtDataset) dry = vt_coal_add_converted (known, "发热量(Q)", VT_BASIS_DRY, NULL);
  assert_column (dry, "Qgr_d (kcal/kg)", VT_COAL_GROSS_CALORIFIC, VT_BASIS_DRY, "kcal/kg", 6093.01);
}

static void
test_default_target (void)
{
  g_autoptr (VtDataset) sheet = vt_test_import_text (
      "ID,全水分,分析基水分,灰分,1000,1010,1020\na,8,1,20,1,2,3\nb,9,2,30,2,1,3\n", NULL, NULL);
  g_assert_cmpstr (vt_dataset_default_target (sheet)->name, ==, "灰分");
  g_autoptr (VtDataset) alone =
      vt_test_import_text ("ID,Mt,1000,1010,1020\na,8,1,2,3\nb,9,2,1,3\n", NULL, NULL);
  g_assert_cmpstr (vt_dataset_default_target (alone)->name, ==, "Mt");
  g_autoptr (VtDataset) corn =
      vt_test_import_text ("ID,moisture,oil,1000,1010,1020\na,8,3,1,2,3\nb,9,4,2,1,3\n", NULL, NULL);
  g_assert_cmpstr (vt_dataset_default_target (corn)->name, ==, "moisture");
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/coal/headings", test_headings);
  g_test_add_func ("/coal/default-target", test_default_target);
  g_test_add_func ("/coal/foreign-word", test_foreign_word);
  g_test_add_func ("/coal/names-of-spectra", test_names_of_spectra);
  g_test_add_func ("/coal/basis-below-heading", test_basis_below_heading);
  g_test_add_func ("/coal/net-calorific", test_net_calorific);
  g_test_add_func ("/coal/unstated-calorific", test_unstated_calorific);
  return g_test_run ();
}
