#include "data/coal.h"
#include "data/vocabulary.h"
#include "support/support.h"

static void
test_units (void)
{
  static const struct {
    const char *label;
    VtUnit unit;
  } cases[] = {
    { "Wavelength (nm)", VT_UNIT_NM },
    { "WAVELENGTHNM", VT_UNIT_NM },
    { "wl_nm", VT_UNIT_NM },
    { "Wavelength (nm, vacuum)", VT_UNIT_NM },
    { "NANOMETERS", VT_UNIT_NM },
    { "波长/nm", VT_UNIT_NM },
    { "波长nm", VT_UNIT_NM },
    { "Wavelength [µm]", VT_UNIT_UM },
    { "λ (μm)", VT_UNIT_UM },
    { "Wavelength (micrometers)", VT_UNIT_UM },
    { "1/CM", VT_UNIT_WAVENUMBER },
    { "cm⁻¹", VT_UNIT_WAVENUMBER },
    { "cm^-1", VT_UNIT_WAVENUMBER },
    { "wavenum", VT_UNIT_WAVENUMBER },
    { "Wave number", VT_UNIT_WAVENUMBER },
    { "Raman shift (cm-1)", VT_UNIT_RAMAN_SHIFT },
    { "Wavelength (vacuum)", VT_UNIT_UNKNOWN },
    { "Wavelength of spectrum", VT_UNIT_UNKNOWN },
    { "Alignment", VT_UNIT_UNKNOWN },
    { "Microseconds", VT_UNIT_UNKNOWN },
    { "cm-10", VT_UNIT_UNKNOWN },
    { "", VT_UNIT_UNKNOWN },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    if (vt_label_unit (cases[i].label) != cases[i].unit)
      g_test_fail_printf ("“%s” gives the unit “%s”", cases[i].label,
                          vt_unit_id (vt_label_unit (cases[i].label)));
}

static void
test_quantities (void)
{
  static const struct {
    const char *label, *as_field, *as_heading;
  } cases[] = {
    { "Reflectance (percent)", "reflectance", "reflectance" },
    { "log(1/R)", "absorbance", "absorbance" },
    { "Kubelka-Munk", "kubelka-munk", "kubelka-munk" },
    { "Abs", "absorbance", "absorbance" },
    { "%T", "", "transmittance" },
    { "T", "", "" },
    { "吸光度值", "absorbance", "absorbance" },
    { "Absolute Irradiance", "irradiance", "" },
    { "Intensity (counts)", "counts", "counts" },
    { "ScopeCorrectedForDark", "counts", "" },
    { "coal 12 reflectance", "reflectance", "" },
    { "Transvaal", "", "" },
    { "County", "", "" },
    { "Microscope", "", "" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].label);
    g_assert_cmpstr (vt_quantity_id (vt_label_quantity (cases[i].label)), ==, cases[i].as_field);
    g_assert_cmpstr (vt_quantity_id (vt_heading_quantity (cases[i].label)), ==, cases[i].as_heading);
  }
}

/* What Vitrain calls a unit or a quantity, it knows again. */
static void
test_own_labels (void)
{
  for (VtUnit unit = VT_UNIT_NM; unit <= VT_UNIT_RAMAN_SHIFT; unit++)
    g_assert_cmpint (vt_label_unit (vt_axis_title (unit)), ==, unit);
  for (VtQuantity quantity = VT_QUANTITY_REFLECTANCE; quantity < VT_QUANTITY_PROCESSED; quantity++)
    g_assert_cmpint (vt_heading_quantity (vt_quantity_label (quantity)), ==, quantity);
}

static void
test_coal (void)
{
  VtBasis basis;
  g_assert_cmpint (vt_coal_recognise ("Ａｓｈ (wt %, dry basis)", &basis), ==, VT_COAL_ASH);
  g_assert_cmpint (basis, ==, VT_BASIS_DRY);
  g_assert_cmpint (vt_coal_recognise ("Lead", &basis), ==, VT_COAL_OTHER);
  g_assert_cmpint (basis, ==, VT_BASIS_NONE);
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/vocabulary/units", test_units);
  g_test_add_func ("/vocabulary/quantities", test_quantities);
  g_test_add_func ("/vocabulary/own-labels", test_own_labels);
  g_test_add_func ("/vocabulary/coal", test_coal);
  return g_test_run ();
}
