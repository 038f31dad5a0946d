/* One input of What If. The field holds its value, and the slider follows as far as the trained range goes.
 */
#include <math.h>

#include "app/predict/predict.h"
#include "app/widgets/rows.h"

#define MOST_DECIMALS 12
#define DECIMALS_OF_CONSTANT 3

/* Enough to show the width of the range to three significant figures. */
static int
count_decimals (VtInputRange range)
{
  if (!(range.high > range.low))
    return DECIMALS_OF_CONSTANT;
  double magnitude = floor (log10 (range.high - range.low));
  return (int) CLAMP (2 - magnitude, 0, MOST_DECIMALS);
}

static gboolean
is_beyond (GtkAdjustment *slider, double value)
{
  VtInputRange range = { gtk_adjustment_get_lower (slider), NAN, gtk_adjustment_get_upper (slider) };
  return !vt_input_range_holds (range, value);
}

/* A value beyond the range keeps its digits, or 50.04 would pass for the range's end. */
static char *
dup_shown (GtkSpinButton *field, GtkAdjustment *slider)
{
  double value = gtk_spin_button_get_value (field);
  if (is_beyond (slider, value))
    return g_strdup_printf ("%.12g", value);
  return g_strdup_printf ("%.*f", (int) gtk_spin_button_get_digits (field), value);
}

static gboolean
show_value (GtkSpinButton *field, GtkAdjustment *slider)
{
  g_autofree char *shown = dup_shown (field, slider);
  if (!g_str_equal (shown, gtk_editable_get_text (GTK_EDITABLE (field))))
    gtk_editable_set_text (GTK_EDITABLE (field), shown);
  return TRUE;
}

/* The field reads its text back whenever it loses the focus, which could round a range's end out of the
 * range. */
static int
keep_unedited_value (GtkSpinButton *field, double *value, GtkAdjustment *slider)
{
  g_autofree char *shown = dup_shown (field, slider);
  *value = gtk_spin_button_get_value (field);
  return g_str_equal (shown, gtk_editable_get_text (GTK_EDITABLE (field)));
}

static void
follow_slider (GtkAdjustment *slider, GtkSpinButton *field)
{
  gtk_adjustment_set_value (gtk_spin_button_get_adjustment (field), gtk_adjustment_get_value (slider));
}

static void
follow_field (GtkSpinButton *field, GtkAdjustment *slider)
{
  double value = gtk_spin_button_get_value (field);
  g_signal_handlers_block_by_func (slider, follow_slider, field);
  gtk_adjustment_set_value (slider, value);
  g_signal_handlers_unblock_by_func (slider, follow_slider, field);
  vt_widget_set_style (field, "error", is_beyond (slider, value));
}

GtkWidget *
vt_input_row_new (const char *name, VtInputRange range, GtkAdjustment **value)
{
  int digits = count_decimals (range);
  double step = pow (10, -digits),
         start = fmin (fmax (round (range.mean / step) * step, range.low), range.high);
  GtkAdjustment *slider = gtk_adjustment_new (start, range.low, range.high, step, 10 * step, 0);
  *value = gtk_adjustment_new (start, -G_MAXFLOAT, G_MAXFLOAT, step, 10 * step, 0);

  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  GtkWidget *field = g_object_new (GTK_TYPE_SPIN_BUTTON, "adjustment", *value, "digits", digits,
                                   "update-policy", GTK_UPDATE_IF_VALID, "width-chars", 6, "max-width-chars",
                                   6, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *scale = g_object_new (GTK_TYPE_SCALE, "adjustment", slider, "round-digits", digits, NULL);
  g_signal_connect_object (field, "output", G_CALLBACK (show_value), slider, 0);
  g_signal_connect_object (field, "input", G_CALLBACK (keep_unedited_value), slider, 0);
  g_signal_connect_object (field, "value-changed", G_CALLBACK (follow_field), slider, 0);
  g_signal_connect_object (slider, "value-changed", G_CALLBACK (follow_slider), field, 0);
  vt_widget_set_name_for_people (field, name);
  vt_widget_set_name_for_people (scale, name);

  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "css-classes", (const char *[]){ "slider-row", NULL }, NULL);
  gtk_grid_attach (grid, label, 0, 0, 1, 1);
  gtk_grid_attach (grid, scale, 0, 1, 1, 1);
  gtk_grid_attach (grid, field, 1, 0, 1, 2);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE, "focusable", FALSE, NULL);
}
