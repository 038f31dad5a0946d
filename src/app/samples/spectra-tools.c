/* The Spectra view of the Samples page: what colours the scans, which of them are drawn, and in which unit.
 */
#include "app/samples/colour-choice.h"
#include "app/samples/samples.h"
#include "app/widgets/rows.h"
#include "plot/figures/data-figures.h"
#include "plot/figures/sample-figures.h"
#include "plot/figures/summary-figures.h"

#define FEW_KINDS 8

struct _VtSpectraTools {
  GtkBox parent_instance;
  GtkWidget *colour_label;
  GtkDropDown *colour, *shown_unit;
  GtkCheckButton *with_excluded, *as_means;

  VtPage *page; /* which owns this and the plot */
  VtPlotView *plot;
  char *colour_by; /* "" for none; NULL follows the target */
  VtJob *job;
};

G_DEFINE_FINAL_TYPE (VtSpectraTools, vt_spectra_tools, GTK_TYPE_BOX)

typedef struct {
  VtDataset *dataset;
  const VtColumn *column;
  gboolean with_excluded, as_means;
  VtUnit shown;
  VtFigure *figure;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;
  vt_dataset_unref (request->dataset);
  g_clear_pointer (&request->figure, vt_figure_unref);
  g_free (request);
}

static gboolean
draw (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Request *request = data;
  if (request->as_means)
    request->figure = vt_class_means_figure (request->dataset, request->column, request->shown);
  else
    request->figure =
        vt_scans_figure (request->dataset, request->column, request->with_excluded, request->shown);
  return TRUE;
}

static void
show_figure (gpointer owner, gpointer data, const GError *error)
{
  VtSpectraTools *self = owner;
  const Request *request = data;
  if (request->figure)
    vt_plot_view_set_figure (self->plot, request->figure);
  else if (request->dataset->axis->n == 0 && !vt_dataset_column_in_role (request->dataset, VT_ROLE_INPUT))
    vt_plot_view_set_message (
        self->plot, _ ("This table has no spectra. Under Columns, tick the inputs to predict from."));
  else
    vt_plot_view_set_message (self->plot, _ ("Every sample is excluded."));
}

static gboolean
names_few_kinds (const VtColumn *column)
{
  g_autoptr (GHashTable) kinds = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = 0; i < column->n; i++) {
    if (column->texts[i])
      g_hash_table_add (kinds, column->texts[i]);
    if (g_hash_table_size (kinds) > FEW_KINDS)
      return FALSE;
  }
  return g_hash_table_size (kinds) > 1;
}

/* The target, or else the first column that names a few kinds of sample. May be NULL. */
static const VtColumn *
default_colour_column (const VtStudy *study)
{
  g_auto (GStrv) targets = vt_study_dup_targets (study);
  if (targets[0])
    return vt_dataset_column (study->dataset, targets[0], NULL);
  for (guint c = 0; c < study->dataset->columns->len; c++) {
    const VtColumn *column = study->dataset->columns->pdata[c];
    if (column->role != VT_ROLE_NOTE && names_few_kinds (column))
      return column;
  }
  return NULL;
}

/* The user's choice, as long as the data have that column. May be NULL. */
static const VtColumn *
colour_column (VtSpectraTools *self, const VtStudy *study)
{
  if (!self->colour_by)
    return default_colour_column (study);
  if (*self->colour_by == '\0')
    return NULL;
  const VtColumn *chosen = vt_dataset_column (study->dataset, self->colour_by, NULL);
  return chosen ? chosen : default_colour_column (study);
}

static void
offer_units (VtSpectraTools *self, const VtStudy *study)
{
  const VtAxis *axis = study->dataset->axis;
  VtUnit another = axis->unit == VT_UNIT_NM ? VT_UNIT_UM : VT_UNIT_NM;
  gboolean converts = vt_unit_converts (axis->unit, another);
  const char *units[] = { vt_unit_symbol (VT_UNIT_NM), vt_unit_symbol (VT_UNIT_UM),
                          vt_unit_symbol (VT_UNIT_WAVENUMBER), NULL };
  VtUnit shown = converts ? vt_axis_shown_unit (axis, study->shown_unit) : VT_UNIT_NM;
  vt_choice_set (self->shown_unit, units, shown - VT_UNIT_NM);
  gtk_widget_set_visible (GTK_WIDGET (self->shown_unit), converts);
}

static gboolean
has_excluded_scans (const VtDataset *dataset)
{
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (dataset->scans[i].excluded)
      return TRUE;
  return FALSE;
}

void
vt_spectra_tools_refresh (VtSpectraTools *self)
{
  static const VtJobKind kind = { draw, show_figure, free_request };
  const VtStudy *study = vt_page_get_study (self->page);
  const VtColumn *column = colour_column (self, study);
  offer_units (self, study);
  gboolean has_classes = vt_class_means_apply (study->dataset, column);
  gboolean as_means = has_classes && gtk_check_button_get_active (self->as_means);
  gtk_widget_set_visible (GTK_WIDGET (self->as_means), has_classes);
  gtk_widget_set_visible (GTK_WIDGET (self->with_excluded), !as_means && has_excluded_scans (study->dataset));
  /* A small window has no room for all. */
  gtk_widget_set_visible (self->colour_label, !has_classes && !has_excluded_scans (study->dataset));
  vt_colour_choice_set (self->colour, study->dataset, column);

  Request *request = g_new0 (Request, 1);
  request->dataset = vt_dataset_ref (study->dataset);
  request->column = column;
  request->with_excluded = gtk_check_button_get_active (self->with_excluded);
  request->as_means = as_means;
  request->shown = study->shown_unit;
  vt_plot_view_set_busy (self->plot, TRUE);
  vt_job_start (&self->job, self, &kind, request);
}

static void
redraw (VtSpectraTools *self)
{
  vt_page_queue_refresh (self->page, VT_CHANGE_SHOWN_UNIT);
}

static void
on_colour_picked (VtSpectraTools *self)
{
  if (vt_page_is_refreshing (self->page))
    return;
  g_free (self->colour_by);
  self->colour_by = vt_colour_choice_dup_name (self->colour);
  redraw (self);
}

static void
on_unit_picked (VtSpectraTools *self)
{
  if (vt_page_is_refreshing (self->page))
    return;
  g_autoptr (VtStudy) study = vt_study_copy (vt_page_get_study (self->page));
  study->shown_unit = gtk_drop_down_get_selected (self->shown_unit) + VT_UNIT_NM;
  vt_document_amend (vt_page_get_document (self->page), study, _ ("Change Unit Shown"));
}

void
vt_spectra_tools_setup (VtSpectraTools *self, VtPage *page, VtPlotView *plot)
{
  self->page = page;
  self->plot = plot;
  vt_plot_view_set_document (plot, vt_page_get_document (page));
}

static void
finalize (GObject *object)
{
  g_free (VT_SPECTRA_TOOLS (object)->colour_by);
  G_OBJECT_CLASS (vt_spectra_tools_parent_class)->finalize (object);
}

static void
vt_spectra_tools_class_init (VtSpectraToolsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("spectra-tools"));
  gtk_widget_class_bind_template_child (widget_class, VtSpectraTools, colour_label);
  gtk_widget_class_bind_template_child (widget_class, VtSpectraTools, colour);
  gtk_widget_class_bind_template_child (widget_class, VtSpectraTools, as_means);
  gtk_widget_class_bind_template_child (widget_class, VtSpectraTools, with_excluded);
  gtk_widget_class_bind_template_child (widget_class, VtSpectraTools, shown_unit);
  gtk_widget_class_bind_template_callback (widget_class, redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_colour_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_unit_picked);
}

static void
vt_spectra_tools_init (VtSpectraTools *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  vt_drop_down_let_shorten (self->colour);
  vt_button_let_shorten (self->with_excluded);
  vt_button_let_shorten (self->as_means);
}
