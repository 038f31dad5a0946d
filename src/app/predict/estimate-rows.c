/* One sample's predictions as rows of a list. */
#include <math.h>

#include "app/predict/predict.h"
#include "app/widgets/rows.h"
#include "engine/log/overview.h"

static char *
dup_value (const VtLoggedValue *value)
{
  g_autofree char *text = vt_logged_value_dup_text (value);
  if (!*text)
    return g_strdup ("–");
  return g_strjoin (" ", text, value->label ? NULL : value->unit, NULL);
}

static char *
dup_details (const VtLoggedValue *value)
{
  const VtEstimate *estimate = &value->estimate;
  char lower[VT_NUMBER_SIZE], upper[VT_NUMBER_SIZE];
  GString *text = g_string_new (estimate->support);
  if (!isnan (estimate->lower) && !isnan (estimate->upper) && !vt_estimate_is_exact (estimate))
    g_string_append_printf (text, _ ("95 %% interval: %s to %s"),
                            vt_estimate_format (lower, estimate, estimate->lower),
                            vt_estimate_format (upper, estimate, estimate->upper));
  VtConformity conformity = vt_conformity_of (estimate, value->limits);
  if (conformity) {
    g_autofree char *limits = vt_limits_dup_label (value->limits);
    g_string_append (text, text->len ? " · " : "");
    g_string_append_printf (text, _ ("%s: %s"), limits, vt_conformity_label (conformity));
  }
  for (GStrv reason = estimate->reasons; reason && *reason; reason++)
    g_string_append_printf (text, "%s%s", text->len ? "\n" : "", *reason);
  return g_string_free (text, FALSE);
}

static GtkWidget *
label_new (const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  vt_label_set_prose (GTK_LABEL (label), text);
  gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
vt_urgency_badge_new (VtVerdict verdict, VtConformity conformity)
{
  VtVerdict urgency = vt_urgency_of (verdict, conformity);
  GtkWidget *badge =
      vt_badge_new (urgency > verdict ? vt_conformity_label (conformity) : vt_verdict_label (verdict));
  gtk_widget_add_css_class (badge, vt_verdict_id (urgency));
  return badge;
}

static GtkWidget *
estimate_row_new (const VtLoggedValue *logged)
{
  const VtEstimate *estimate = &logged->estimate;
  g_autofree char *value = dup_value (logged);
  g_autofree char *details = dup_details (logged);
  GtkWidget *name = label_new (logged->name, "body");
  GtkWidget *badge = vt_urgency_badge_new (estimate->verdict, vt_conformity_of (estimate, logged->limits));
  gtk_widget_set_hexpand (name, TRUE);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, "row-spacing", 2, "css-classes",
                                (const char *[]){ "estimate", NULL }, NULL);
  gtk_grid_attach (grid, name, 0, 0, 1, 1);
  gtk_grid_attach (grid, label_new (value, "title-4"), 1, 0, 1, 1);
  gtk_grid_attach (grid, badge, 2, 0, 1, 1);
  if (*details)
    gtk_grid_attach (grid, label_new (details, "caption"), 0, 1, 3, 1);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE, NULL);
}

void
vt_estimate_rows_show (GtkListBox *list, const GArray *values)
{
  vt_list_clear (list);
  for (guint i = 0; i < values->len; i++)
    gtk_list_box_append (list, estimate_row_new (vt_logged_value_at (values, i)));
}

void
vt_estimate_rows_fill (GtkListBox *list, const VtPrediction *prediction, gsize sample)
{
  g_autoptr (GArray) values = vt_logged_values_new ();
  vt_logged_values_take (values, prediction, sample);
  vt_estimate_rows_show (list, values);
}
