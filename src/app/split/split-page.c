/* The splits to validate under, and who goes where in one of them. */
#include "app/page.h"
#include "app/parts.h"
#include "app/widgets/method-list.h"
#include "app/widgets/page-layout.h"
#include "app/widgets/param-row.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/rows.h"
#include "app/widgets/table-view.h"
#include "plot/figures/split-figures.h"

G_DECLARE_FINAL_TYPE (VtSplitPage, vt_split_page, VT, SPLIT_PAGE, VtPage)

struct _VtSplitPage {
  VtPage parent_instance;
  VtPageLayout *layout;
  GtkBox *toolbar;
  GtkSpinButton *round;
  VtPlotView *scores, *histogram;
  VtTableView *table;
  GtkListBox *splits;
  AdwPreferencesGroup *seed_group;
  GtkWidget *choice;
  VtParamRow *seed;

  const VtMethod *shown;
  VtSplitPreview *preview;
  VtJob *job;
};

G_DEFINE_FINAL_TYPE (VtSplitPage, vt_split_page, VT_TYPE_PAGE)

static const VtParam seed_param = {
  .key = "seed",
  .label = N_ ("Seed"),
  .help = N_ ("Any whole number. The same seed gives the same split and the same models"),
  .kind = VT_PARAM_INT,
  .fallback = "1",
  .min = 0,
  .max = G_MAXUINT32,
};

typedef struct {
  VtDataset *dataset;
  VtRecipe *recipe;
  VtSplitPreview *preview;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;
  vt_dataset_unref (request->dataset);
  vt_recipe_unref (request->recipe);
  vt_split_preview_free (request->preview);
  g_free (request);
}

static gboolean
divide (gpointer data, VtRun *run, VtJob *job, GError **error)
{
  Request *request = data;
  request->preview = vt_split_preview_new (request->dataset, request->recipe, run, error);
  return request->preview != NULL;
}

static void
show_round (VtSplitPage *self)
{
  if (!self->preview)
    return;
  gsize round = gtk_spin_button_get_value_as_int (self->round) - 1;
  g_autoptr (VtFigure) scores = vt_split_scores_figure (self->preview, round);
  g_autoptr (VtFigure) histogram = vt_split_target_figure (self->preview, round);
  g_autoptr (VtTable) table = vt_split_preview_table (self->preview, round);
  vt_plot_view_set_figure (self->scores, scores);
  if (histogram)
    vt_plot_view_set_figure (self->histogram, histogram);
  else
    vt_plot_view_set_message (self->histogram, _ ("Choose a target on the Models page."));
  vt_table_view_set_table (self->table, table);
}

static void
show_cautions (VtSplitPage *self, const VtSplitPreview *preview)
{
  g_autoptr (GString) text = g_string_new (preview->partition->caveat);
  for (char **warning = preview->warnings; warning && *warning; warning++)
    g_string_append_printf (text, "%s%s", text->len ? "\n" : "", *warning);
  vt_banner_show (vt_page_layout_get_banner (self->layout), VT_NOTICE_WARNING, NULL, text->str);
  vt_banner_offer (vt_page_layout_get_banner (self->layout), preview->remedy);
}

static void
offer_rounds (VtSplitPage *self, gsize rounds)
{
  gtk_spin_button_set_range (self->round, 1, (double) rounds);
  gtk_widget_set_visible (GTK_WIDGET (self->round), rounds > 1);
}

static void
show_failure (VtSplitPage *self, const GError *error)
{
  offer_rounds (self, 1);
  vt_method_list_set_error (self->splits, self->shown, _ ("Cannot divide these samples"));
  vt_banner_hide (vt_page_layout_get_banner (self->layout));
  vt_plot_view_set_message (self->scores, error->message);
  vt_plot_view_set_message (self->histogram, error->message);
  vt_table_view_set_table (self->table, NULL);
}

static void
show_preview (gpointer owner, gpointer data, const GError *error)
{
  VtSplitPage *self = owner;
  Request *request = data;
  /* A new range of rounds may call show_round(), which must not find the last preview. */
  g_clear_pointer (&self->preview, vt_split_preview_free);
  if (error) {
    show_failure (self, error);
    return;
  }
  offer_rounds (self, request->preview->partition->repeats * request->preview->partition->folds);
  vt_method_list_set_error (self->splits, self->shown, NULL);
  self->preview = g_steal_pointer (&request->preview);
  show_cautions (self, self->preview);
  show_round (self);
}

/* Offers the ticked splits, and puts the one to show into the recipe. */
static void
offer_splits (VtSplitPage *self, VtRecipe *recipe)
{
  g_autoptr (GPtrArray) ticked = vt_specs_switched_on (vt_page_get_study (self)->splits);
  g_autofree const char **labels = g_new0 (const char *, ticked->len + 1);
  guint selected = 0;
  for (guint i = 0; i < ticked->len; i++) {
    const VtSpec *spec = ticked->pdata[i];
    labels[i] = _ (spec->method->label);
    if (spec->method == self->shown) {
      selected = i;
      vt_recipe_set_method (recipe, spec);
    }
  }
  self->shown = recipe->split->method;
  vt_choice_set (self->choice, labels, selected);
  gtk_widget_set_visible (self->choice, ticked->len > 1);
}

static void
refresh (VtPage *page, VtChange changes)
{
  static const VtJobKind kind = { divide, show_preview, free_request };
  VtSplitPage *self = VT_SPLIT_PAGE (page);
  if (!(changes & (VT_CHANGE_DATA | VT_CHANGE_SPLITS | VT_CHANGE_TARGETS)))
    return;
  const VtStudy *study = vt_page_get_study (page);
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, study->seed);
  vt_param_row_set_value (self->seed, seed, NULL);
  vt_method_list_refresh (self->splits, vt_page_get_document (page));

  Request *request = g_new (Request, 1);
  *request = (Request){ vt_dataset_ref (study->dataset), vt_study_recipe (study) };
  offer_splits (self, request->recipe);
  vt_plot_view_set_busy (self->scores, TRUE);
  vt_plot_view_set_busy (self->histogram, TRUE);
  vt_job_start (&self->job, self, &kind, request);
}

static void
on_split_picked (VtSplitPage *self)
{
  g_autoptr (GPtrArray) ticked = vt_specs_switched_on (vt_page_get_study (self)->splits);
  guint i = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->choice));
  if (!vt_page_is_refreshing (self) && i < ticked->len) {
    self->shown = ((const VtSpec *) ticked->pdata[i])->method;
    vt_page_queue_refresh (self, VT_CHANGE_SPLITS);
  }
}

static void
on_split_edited (VtSpecRow *row, gboolean typed, VtSplitPage *self)
{
  if (typed || !(vt_spec_row_get_spec (row)->marks & VT_SPEC_OFF))
    self->shown = vt_spec_row_get_spec (row)->method;
}

static void
on_seed_changed (VtSplitPage *self)
{
  g_autoptr (VtStudy) study = vt_study_copy (vt_page_get_study (self));
  study->seed = g_ascii_strtoull (vt_param_row_get_value (self->seed), NULL, 10);
  vt_document_amend (vt_page_get_document (self), study, _ ("Change Seed"));
}

static void
setup (VtPage *page, VtDocument *document)
{
  VtSplitPage *self = VT_SPLIT_PAGE (page);
  for (const VtMethod *const *method = vt_methods (VT_METHOD_SPLIT); *method; method++)
    g_signal_connect (vt_method_list_add (self->splits, document, *method), "changed",
                      G_CALLBACK (on_split_edited), self);
  self->seed = VT_PARAM_ROW (vt_param_row_new (&seed_param));
  g_signal_connect_swapped (self->seed, "changed", G_CALLBACK (on_seed_changed), self);
  adw_preferences_group_add (self->seed_group, GTK_WIDGET (self->seed));
  self->choice = vt_drop_down_new ();
  vt_widget_set_name_for_people (self->choice, _ ("Split to Show"));
  g_signal_connect_swapped (self->choice, "notify::selected", G_CALLBACK (on_split_picked), self);
  gtk_box_prepend (self->toolbar, self->choice);
  vt_plot_view_set_document (self->scores, document);
  vt_table_view_link (self->table, document, 0);
}

static void
dispose (GObject *object)
{
  g_clear_pointer (&VT_SPLIT_PAGE (object)->preview, vt_split_preview_free);
  G_OBJECT_CLASS (vt_split_page_parent_class)->dispose (object);
}

static void
vt_split_page_class_init (VtSplitPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  VT_PAGE_CLASS (class)->setup = setup;
  VT_PAGE_CLASS (class)->refresh = refresh;
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("split-page"));
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, layout);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, round);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, scores);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, histogram);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, table);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, splits);
  gtk_widget_class_bind_template_child (widget_class, VtSplitPage, seed_group);
  gtk_widget_class_bind_template_callback (widget_class, show_round);
}

static void
vt_split_page_init (VtSplitPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
