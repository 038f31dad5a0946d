#include "app/widgets/plot-view-private.h"
#include "app/widgets/rows.h"

#define SPINNER_DELAY_MS 250
#define LEAST_HEIGHT 120 /* two fit between a banner and a guide, in the smallest window with large text */
#define CORNER 106       /* the width of the buttons at the top right */

enum {
  PROP_TOOL = 1,
};

G_DEFINE_FINAL_TYPE (VtPlotView, vt_plot_view, GTK_TYPE_WIDGET)

static void
redraw (VtPlotView *self)
{
  self->laid_out = self->still_is_current = self->picture_is_current = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_text_size (VtPlotView *self)
{
  int dpi;
  g_object_get (gtk_settings_get_default (), "gtk-xft-dpi", &dpi, NULL);
  self->magnification = MAX (1, dpi / (96.0 * PANGO_SCALE));
  redraw (self);
}

const VtScene *
vt_plot_view_get_scene (VtPlotView *self)
{
  if (!self->laid_out) {
    GtkWidget *widget = GTK_WIDGET (self);
    self->scene = (VtScene){ self->figure,
                             vt_theme (adw_style_manager_get_dark (adw_style_manager_get_default ())),
                             gtk_widget_get_width (widget) / self->magnification,
                             gtk_widget_get_height (widget) / self->magnification,
                             CORNER,
                             self->view,
                             self->untitled,
                             .stretches = TRUE };
    vt_scene_lay_out (&self->scene);
    self->laid_out = TRUE;
  }
  return &self->scene;
}

static gboolean
same_span (VtLimits a, VtLimits b)
{
  return a.low == b.low && a.high == b.high;
}

static gboolean
alike (const VtScale *a, const VtScale *b)
{
  if (g_strcmp0 (a->title, b->title) != 0 || a->log != b->log || a->reversed != b->reversed)
    return FALSE;
  if (a->names && b->names)
    return g_strv_equal (a->names, b->names);
  return !a->names && !b->names;
}

static void
show_view (VtPlotView *self, VtView view)
{
  self->view = view;
  gboolean zoomed = self->figure && !(same_span (view.x, self->home.x) && same_span (view.y, self->home.y));
  gtk_widget_set_visible (self->reset, zoomed);
  redraw (self);
}

/* The zoom of another figure's axis, carried over to `home` if there is any and it shows something. */
static VtLimits
carry_zoom (VtLimits span, VtLimits old_home, VtLimits home)
{
  if (same_span (span, old_home) || span.high <= home.low || span.low >= home.high)
    return home;
  return vt_span_zoom (span, home, span.low, 1, 0);
}

static gboolean
is_linked (VtPlotView *self)
{
  return self->figure && self->partner && self->partner->figure &&
         alike (&self->figure->x, &self->partner->figure->x);
}

void
vt_plot_view_set_view (VtPlotView *self, VtView view)
{
  if (same_span (view.x, self->view.x) && same_span (view.y, self->view.y))
    return;
  show_view (self, view);
  VtPlotView *partner = self->partner;
  if (is_linked (self))
    show_view (partner, (VtView){ carry_zoom (view.x, self->home.x, partner->home.x), partner->view.y });
}

static VtView
first_view (VtPlotView *self, const VtFigure *figure, VtView home)
{
  VtView view = home;
  if (!self->figure || !alike (&figure->x, &self->figure->x))
    return view;
  view.x = carry_zoom (self->view.x, self->home.x, home.x);
  /* A step can rescale the values and leave their name. */
  double growth = (home.y.high - home.y.low) / (self->home.y.high - self->home.y.low);
  if (alike (&figure->y, &self->figure->y) && growth > 0.5 && growth < 2)
    view.y = carry_zoom (self->view.y, self->home.y, home.y);
  return view;
}

static void
describe (VtPlotView *self, const char *name, const char *description)
{
  if (!name)
    name = _ ("Plot");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description ? description : "", -1);
}

void
vt_plot_view_set_figure (VtPlotView *self, const VtFigure *figure)
{
  vt_plot_view_set_busy (self, FALSE);
  gtk_widget_set_visible (self->message, FALSE);
  if (figure && figure == self->figure)
    return;
  VtView home = figure ? vt_figure_home (figure) : self->home;
  VtView view = figure ? first_view (self, figure, home) : home;
  vt_job_cancel (&self->drawing);
  g_clear_object (&self->picture);
  vt_figure_unref (self->figure);
  self->figure = figure ? vt_figure_ref (figure) : NULL;
  self->home = home;
  if (!figure) {
    g_clear_pointer (&self->still, gsk_render_node_unref);
    self->drag = VT_DRAG_NONE;
    self->pressed = FALSE;
  }
  show_view (self, view);
  gtk_widget_set_visible (self->menu, figure != NULL);
  vt_plot_view_update_enlarged (self);
  gtk_widget_set_focusable (GTK_WIDGET (self), figure != NULL);
  if (figure)
    describe (self, figure->title ? figure->title : figure->y.title, figure->caption);
  else
    describe (self, NULL, NULL);
}

const VtFigure *
vt_plot_view_get_figure (VtPlotView *self)
{
  return self->figure;
}

void
vt_plot_view_set_message (VtPlotView *self, const char *message)
{
  vt_plot_view_set_figure (self, NULL);
  g_autofree char *text = g_utf8_make_valid (message ? message : "", -1);
  gtk_label_set_text (GTK_LABEL (self->message), text);
  gtk_widget_set_visible (self->message, TRUE);
  if (self->enlarged)
    vt_plot_view_set_message (self->enlarged, text);
  describe (self, NULL, text);
}

static void
show_spinner (gpointer data)
{
  VtPlotView *self = data;
  self->spinner_delay = 0;
  gtk_widget_set_visible (self->spinner, TRUE);
  gtk_widget_set_visible (self->message, FALSE);
}

void
vt_plot_view_set_busy (VtPlotView *self, gboolean busy)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_BUSY, busy, -1);
  if (!busy) {
    g_clear_handle_id (&self->spinner_delay, g_source_remove);
    gtk_widget_set_visible (self->spinner, FALSE);
  } else if (!self->spinner_delay) {
    self->spinner_delay = g_timeout_add_once (SPINNER_DELAY_MS, show_spinner, self);
  }
}

static void
on_document_changed (VtPlotView *self, guint changes)
{
  if (!(changes & VT_CHANGE_SELECTION))
    return;
  g_clear_pointer (&self->selected, g_hash_table_unref);
  self->selected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (self->document)
    for (const char *const *id = vt_document_get_selection (self->document); *id; id++)
      g_hash_table_add (self->selected, g_strdup (*id));
  redraw (self);
}

void
vt_plot_view_set_document (VtPlotView *self, VtDocument *document)
{
  if (self->document)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_set_object (&self->document, document);
  if (document)
    g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, VT_CHANGE_SELECTION);
}

void
vt_plot_view_set_picks_range (VtPlotView *self, gboolean picks_range)
{
  self->picks_range = picks_range;
}

void
vt_plot_view_hide_title (VtPlotView *self)
{
  self->untitled = TRUE;
  redraw (self);
}

void
vt_plot_view_keep_small (VtPlotView *self, int width, int height)
{
  self->is_small = TRUE;
  gtk_widget_set_size_request (GTK_WIDGET (self), width, height);
}

void
vt_plot_view_link_x (VtPlotView *self, VtPlotView *other)
{
  g_set_weak_pointer (&self->partner, other);
  g_set_weak_pointer (&other->partner, self);
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? 200 : LEAST_HEIGHT;
  *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? 480 : 300;
  if (VT_PLOT_VIEW (widget)->is_small)
    *natural = *minimum;
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  VtPlotView *self = VT_PLOT_VIEW (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child)) {
    int least;
    gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &least, NULL, NULL, NULL);
    if (gtk_widget_should_layout (child))
      gtk_widget_allocate (child, width, MAX (height, least), -1, NULL);
  }
  if (fabs (width - self->scene.width * self->magnification) > 0.5 ||
      fabs (height - self->scene.height * self->magnification) > 0.5)
    redraw (self);
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  if (VT_PLOT_VIEW (widget)->figure)
    vt_plot_view_snapshot_figure (VT_PLOT_VIEW (widget), snapshot);
  GTK_WIDGET_CLASS (vt_plot_view_parent_class)->snapshot (widget, snapshot);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_string (value, VT_PLOT_VIEW (object)->tool);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  VT_PLOT_VIEW (object)->tool = g_intern_string (g_value_get_string (value));
}

static void
dispose (GObject *object)
{
  VtPlotView *self = VT_PLOT_VIEW (object);
  vt_job_cancel (&self->drawing);
  g_clear_handle_id (&self->spinner_delay, g_source_remove);
  g_clear_weak_pointer (&self->partner);
  g_clear_weak_pointer (&self->enlarged);
  g_clear_object (&self->document);
  g_clear_object (&self->picture);
  g_clear_pointer (&self->still, gsk_render_node_unref);
  g_clear_pointer (&self->selected, g_hash_table_unref);
  g_clear_pointer (&self->figure, vt_figure_unref);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)))
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  G_OBJECT_CLASS (vt_plot_view_parent_class)->dispose (object);
}

static void
vt_plot_view_class_init (VtPlotViewClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  object_class->dispose = dispose;
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  g_object_class_install_property (object_class, PROP_TOOL,
                                   g_param_spec_string ("tool", NULL, NULL, "zoom", G_PARAM_READWRITE));
  g_signal_new ("clicked", VT_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("range-dragged", VT_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot;
  gtk_widget_class_set_css_name (widget_class, "plotview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, VT_UI ("plot-view"));
  gtk_widget_class_bind_template_child (widget_class, VtPlotView, reset);
  gtk_widget_class_bind_template_child (widget_class, VtPlotView, menu);
  gtk_widget_class_bind_template_child (widget_class, VtPlotView, enlarge);
  gtk_widget_class_bind_template_child (widget_class, VtPlotView, spinner);
  gtk_widget_class_bind_template_child (widget_class, VtPlotView, message);
  gtk_widget_class_install_property_action (widget_class, "plot.tool", "tool");
  vt_plot_view_class_add_enlarging (widget_class);
  vt_plot_view_class_add_input (widget_class);
  vt_plot_view_class_add_export (widget_class);
}

static void
vt_plot_view_init (VtPlotView *self)
{
  self->tool = "zoom";
  gtk_widget_init_template (GTK_WIDGET (self));
  vt_plot_view_add_input (self);
  describe (self, NULL, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-xft-dpi", G_CALLBACK (follow_text_size),
                           self, G_CONNECT_SWAPPED);
  follow_text_size (self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (redraw), NULL);
}

GtkWidget *
vt_plot_view_new (void)
{
  return g_object_new (VT_TYPE_PLOT_VIEW, NULL);
}
