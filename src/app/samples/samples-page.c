/* The scans as loaded, and all that is known about them. Its parts are in app/samples/. */
#include "app/page.h"
#include "app/parts.h"
#include "app/samples/samples.h"
#include "app/widgets/page-layout.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/rows.h"

G_DECLARE_FINAL_TYPE (VtSamplesPage, vt_samples_page, VT, SAMPLES_PAGE, VtPage)

struct _VtSamplesPage {
  VtPage parent_instance;
  VtPageLayout *layout;
  VtPlotView *plot;
  VtSampleSheet *sheet;
  GtkToggleButton *spectra_button, *values_button, *suspects_button;
  VtSpectraTools *spectra_tools;
  GtkWidget *values_tools, *suspects_tools;
  GtkDropDown *values_up, *values_across, *suspects_target;
  VtPlotView *values_plot, *suspects_plot;
  VtValuesSheet *values;
  VtSuspectsSheet *suspects;
  AdwPreferencesGroup *note_group;
  GtkWidget *credit_row;
  GtkLabel *credit;
  VtSpectraGroup *spectra;
  VtColumnsGroup *columns;
};

G_DEFINE_FINAL_TYPE (VtSamplesPage, vt_samples_page, VT_TYPE_PAGE)

/* A note's first paragraph says what to look at, and the rest gives credit. */
static void
show_note (VtSamplesPage *self, const VtDataset *dataset)
{
  g_auto (GStrv) parts = g_strsplit (dataset->note ? dataset->note : "", "\n\n", 2);
  gboolean has_credit = parts[0] && parts[1];
  vt_group_set_text (self->note_group,
                     dataset->simulated ? _ ("About This Simulated Data") : _ ("About This Data"), parts[0]);
  gtk_label_set_text (self->credit, has_credit ? g_strstrip (parts[1]) : "");
  gtk_widget_set_visible (self->credit_row, has_credit);
  gtk_widget_set_visible (GTK_WIDGET (self->note_group), parts[0] != NULL);
}

static void
show_unread_files (VtSamplesPage *self, const VtDataset *dataset)
{
  guint count = 0;
  for (guint i = 0; i < dataset->notices->len; i++)
    if (g_array_index (dataset->notices, VtNotice, i).level == VT_NOTICE_ERROR)
      count++;
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u file was not loaded. Problems, under the plot, says why.",
                   "%u files were not loaded. Problems, under the plot, says why.", count),
      count);
  vt_banner_show (vt_page_layout_get_banner (self->layout), VT_NOTICE_WARNING, NULL, count ? text : NULL);
}

static void
offer_views (VtSamplesPage *self, const VtDataset *dataset)
{
  gtk_button_set_label (GTK_BUTTON (self->spectra_button),
                        dataset->axis->n > 0 ? _ ("Spectra") : _ ("Inputs"));
  gboolean applies = vt_values_sheet_applies (dataset);
  gtk_widget_set_visible (GTK_WIDGET (self->values_button), applies);
  if (!applies && gtk_toggle_button_get_active (self->values_button))
    gtk_toggle_button_set_active (self->spectra_button, TRUE);
}

static void
show_view (VtSamplesPage *self)
{
  const struct {
    GtkToggleButton *button;
    gpointer tools, plot, sheet;
  } views[] = {
    { self->spectra_button, self->spectra_tools, self->plot, self->sheet },
    { self->values_button, self->values_tools, self->values_plot, self->values },
    { self->suspects_button, self->suspects_tools, self->suspects_plot, self->suspects },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++) {
    gboolean chosen = gtk_toggle_button_get_active (views[i].button);
    gtk_widget_set_visible (views[i].tools, chosen);
    if (!chosen)
      continue;
    vt_stack_show_only (GTK_STACK (gtk_widget_get_parent (views[i].plot)), views[i].plot);
    vt_stack_show_only (GTK_STACK (gtk_widget_get_parent (views[i].sheet)), views[i].sheet);
  }
}

static void
refresh (VtPage *page, VtChange changes)
{
  VtSamplesPage *self = VT_SAMPLES_PAGE (page);
  const VtStudy *study = vt_page_get_study (page);
  if (changes & (VT_CHANGE_DATA | VT_CHANGE_SHOWN_UNIT | VT_CHANGE_TARGETS))
    vt_spectra_tools_refresh (self->spectra_tools);
  vt_sample_sheet_refresh (self->sheet, vt_page_get_document (page), changes);
  if (changes & VT_CHANGE_DATA)
    offer_views (self, study->dataset);
  show_view (self);
  vt_values_sheet_refresh (self->values, changes, gtk_toggle_button_get_active (self->values_button));
  vt_suspects_sheet_refresh (self->suspects, changes, gtk_toggle_button_get_active (self->suspects_button));
  if (changes & VT_CHANGE_DATA) {
    show_note (self, study->dataset);
    show_unread_files (self, study->dataset);
    vt_spectra_group_refresh (self->spectra, study->dataset);
    vt_columns_group_refresh (self->columns, study->dataset);
  }
}

static void
on_view_picked (VtSamplesPage *self)
{
  vt_page_queue_refresh (self, VT_CHANGE_SELECTION);
}

static void
setup (VtPage *page, VtDocument *document)
{
  VtSamplesPage *self = VT_SAMPLES_PAGE (page);
  vt_button_let_shorten (self->suspects_button);
  vt_spectra_tools_setup (self->spectra_tools, page, self->plot);
  vt_values_sheet_setup (self->values, document, self->values_plot, self->values_up, self->values_across);
  vt_drop_down_let_shorten (self->suspects_target);
  vt_suspects_sheet_setup (self->suspects, document, self->suspects_plot, self->suspects_target);
}

static void
vt_samples_page_class_init (VtSamplesPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  VT_PAGE_CLASS (class)->setup = setup;
  VT_PAGE_CLASS (class)->refresh = refresh;
  g_type_ensure (VT_TYPE_SPECTRA_TOOLS);
  g_type_ensure (VT_TYPE_SUSPECTS_SHEET);
  g_type_ensure (VT_TYPE_VALUES_SHEET);
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("samples-page"));
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, layout);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, plot);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, sheet);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, spectra_button);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, values_button);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, values_tools);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, values_up);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, values_across);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, values_plot);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, values);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, suspects_button);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, spectra_tools);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, suspects_tools);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, suspects_target);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, suspects_plot);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, suspects);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, note_group);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, credit_row);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, credit);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, spectra);
  gtk_widget_class_bind_template_child (widget_class, VtSamplesPage, columns);
  gtk_widget_class_bind_template_callback (widget_class, on_view_picked);
}

static void
vt_samples_page_init (VtSamplesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
