#include "app/results/run-summary.h"

#include <math.h>

#include "app/widgets/rows.h"
#include "app/window.h"
#include "engine/validation/result-tables.h"

struct _VtRunSummary {
  GtkBox parent_instance;
  GtkLabel *title, *subtitle, *standing;
  GtkBox *badges;
  GtkGrid *headline, *figures;
  GtkWidget *actions, *definitions;
  GtkListBox *cautions, *recipe;
};

G_DEFINE_FINAL_TYPE (VtRunSummary, vt_run_summary, GTK_TYPE_BOX)

static void
empty (gpointer container)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (container));) {
    if (GTK_IS_GRID (container))
      gtk_grid_remove (container, child);
    else
      gtk_box_remove (container, child);
  }
}

static GtkWidget *
put_label (GtkGrid *grid, int column, int row, int span, float xalign, const char *classes, const char *text)
{
  g_auto (GStrv) names = g_strsplit (classes, " ", -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", xalign, "hexpand", TRUE, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes", names, NULL);
  gtk_grid_attach (grid, label, column, row, span, 1);
  return label;
}

static void
show_marks (VtRunSummary *self, const VtStanding *standing)
{
  const char *marks[] = { standing->current ? NULL : _ ("Out of date"),
                          standing->rank ? NULL : _ ("Saw test data"),
                          standing->result->simulated ? _ ("Simulated") : NULL };
  empty (self->badges);
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (marks[i])
      gtk_box_append (self->badges, vt_badge_new (marks[i]));
  gtk_widget_set_visible (GTK_WIDGET (self->badges),
                          gtk_widget_get_first_child (GTK_WIDGET (self->badges)) != NULL);

  g_autofree char *p = standing->p < 0.001 ? g_strdup ("p\u00a0<\u00a00.001")
                                           : g_strdup_printf ("p\u00a0=\u00a0%.3f", standing->p);
  g_autofree char *text = g_strdup_printf (standing->p >= VT_RANKING_LEVEL
                                               ? _ ("Cannot be told from the best run on this split (%s)")
                                               : _ ("Differs from the best run on this split (%s)"),
                                           p);
  gtk_label_set_text (self->standing, text);
  gtk_widget_set_visible (GTK_WIDGET (self->standing),
                          standing->p < VT_RANKING_LEVEL || (!isnan (standing->p) && standing->close));
}

static void
show_headline (VtRunSummary *self, const VtResult *result)
{
  VtStat stats[] = { vt_result_main_stat (result), result->target.labels ? VT_STAT_F1 : VT_STAT_R2 };
  const char *names[] = { result->target.labels ? _ ("Held-out accuracy") : _ ("Held-out RMSE"),
                          result->target.labels ? _ ("Held-out F1") : _ ("Held-out R²") };
  empty (self->headline);
  for (int i = 0; i < 2; i++) {
    g_autofree char *value = vt_result_dup_stat_text (result, VT_HELD_OUT, stats[i]);
    GtkWidget *label =
        put_label (self->headline, i, 0, 1, 0.5f,
                   result->partition->repeats > 1 ? "heading numeric" : "title-2 numeric", value);
    gtk_widget_set_tooltip_text (label, vt_stat_definition (stats[i]));
    put_label (self->headline, i, 1, 1, 0.5f, "caption dim-label", names[i]);
  }
}

static void
show_figures (VtRunSummary *self, const VtResult *result)
{
  g_autoptr (VtTable) table = vt_result_stats_table (result);
  empty (self->figures);
  for (int j = 1; j <= 2; j++)
    put_label (self->figures, j, 0, 1, 1, "caption-heading dim-label", table->headers->pdata[j]);
  const char *classes = result->partition->repeats > 1 ? "numeric caption" : "numeric";
  for (gsize i = 0; i < vt_table_rows (table); i++) {
    const VtCell *cells = vt_table_cell (table, i, 0);
    int row = 2 * (int) i + 1;
    gtk_widget_set_tooltip_text (put_label (self->figures, 0, row, 1, 0, "", cells[0].text), cells[3].text);
    for (int j = 1; j <= 2; j++)
      put_label (self->figures, j, row, 1, 1, classes, cells[j].text);
    GtkWidget *definition = put_label (self->figures, 0, row + 1, 3, 0, "caption dim-label", cells[3].text);
    g_object_bind_property (self->definitions, "active", definition, "visible", G_BINDING_SYNC_CREATE);
  }
}

static void
show_cautions (VtRunSummary *self, const VtResult *result)
{
  g_auto (GStrv) cautions = vt_result_dup_cautions (result);
  vt_list_clear (self->cautions);
  for (gsize i = 0; cautions[i]; i++) {
    g_autofree char *text = g_utf8_make_valid (cautions[i], -1);
    GtkWidget *row = vt_row_new (text, NULL),
              *icon = gtk_image_new_from_icon_name ("dialog-warning-symbolic");
    gtk_widget_add_css_class (icon, "warning");
    gtk_widget_add_css_class (row, "caption");
    adw_action_row_add_prefix (ADW_ACTION_ROW (row), icon);
    gtk_list_box_append (self->cautions, row);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->cautions), *cautions != NULL);
}

static void
show_recipe (VtRunSummary *self, const VtResult *result)
{
  g_autoptr (VtTable) table = vt_result_recipe_table (result);
  vt_list_clear (self->recipe);
  for (gsize i = 0; i < vt_table_rows (table); i++)
    gtk_list_box_append (self->recipe,
                         vt_row_new (vt_table_cell (table, i, 0)->text, vt_table_cell (table, i, 1)->text));
}

void
vt_run_summary_show (VtRunSummary *self, const VtStanding *standing)
{
  gtk_widget_set_visible (GTK_WIDGET (self), standing != NULL);
  if (!standing)
    return;
  const VtResult *result = standing->result;
  g_autofree char *title = vt_result_dup_label (result), *target = vt_result_dup_target_title (result);
  g_autofree char *split = vt_spec_to_label (result->recipe->split);
  g_autofree char *subtitle = g_strdup_printf ("%s · %s", target, split);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, subtitle);
  gtk_widget_set_sensitive (self->actions, standing->current);
  show_marks (self, standing);
  show_headline (self, result);
  show_cautions (self, result);
  show_figures (self, result);
  show_recipe (self, result);
}

static void
vt_run_summary_class_init (VtRunSummaryClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("run-summary"));
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, title);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, subtitle);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, standing);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, badges);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, headline);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, figures);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, actions);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, definitions);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, cautions);
  gtk_widget_class_bind_template_child (widget_class, VtRunSummary, recipe);
}

static void
vt_run_summary_init (VtRunSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
