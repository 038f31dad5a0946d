#include "app/widgets/grid.h"

#include <math.h>

#define PADDING 24    /* of a cell, left and right together, with room to spare */
#define WIDEST 420    /* but for the last column */
#define NARROWED 160  /* the least that a column of text is cut to */
#define ROWS_TRIED 64 /* to size a column */

G_DEFINE_FINAL_TYPE_WITH_CODE (VtCellGrid, vt_cell_grid, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

typedef struct {
  GtkWidget *label;
  GdkRectangle area;
} Slot;

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

static int
scrolled (VtCellGrid *self, GtkOrientation orientation)
{
  return self->adjustments[orientation] ? (int) gtk_adjustment_get_value (self->adjustments[orientation]) : 0;
}

static int
text_width (PangoLayout *layout, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) strnlen (text, 400));
  int width;
  pango_layout_set_text (layout, valid, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static void
measure_column (VtCellGrid *self, PangoLayout *layout, guint column)
{
  const VtTableRows *rows = &self->rows;
  const VtCell *longest = NULL;
  char buffer[VT_NUMBER_SIZE];
  gsize most = 0;
  for (guint i = 0; i < rows->n;
       i += rows->n / (ROWS_TRIED * ROWS_TRIED / MIN (rows->n_columns, ROWS_TRIED)) + 1) {
    const VtCell *cell = vt_table_cell (rows->table, i, column);
    gsize length = strlen (vt_cell_shown (cell, buffer));
    self->numeric[column] |= !isnan (cell->number);
    if (length > most) {
      most = length;
      longest = cell;
    }
  }
  int width = MAX (text_width (layout, rows->table->headers->pdata[column]) + self->row_height / 4,
                   longest ? text_width (layout, vt_cell_shown (longest, buffer)) * 108 / 100 : 0);
  self->widths[column] = PADDING + (column + 1 < rows->n_columns ? MIN (width, WIDEST) : width);
}

static void
measure_columns (VtCellGrid *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "X");
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_get_pixel_size (layout, NULL, &self->row_height);
  self->row_height += 10;
  g_free (self->numeric);
  self->numeric = g_new0 (guint8, self->rows.n_columns);
  self->widths = g_new (int, self->rows.n_columns + 1);
  self->edges = g_renew (int, self->edges, self->rows.n_columns + 1);
  for (guint j = 0; j < self->rows.n_columns; j++)
    measure_column (self, layout, j);
}

/* Where the columns do not all fit, no text may push the numbers after it out of sight. */
static int
fitted_width (VtCellGrid *self, guint column, int width, gboolean crowded)
{
  gboolean yields = crowded && !self->numeric[column] && column + 1 < self->rows.n_columns;
  return yields ? MIN (self->widths[column], MAX (width / 3, NARROWED)) : self->widths[column];
}

/* Spare room goes back to the columns that were cut, or else to all in equal parts. */
static void
place_columns (VtCellGrid *self, int width)
{
  guint n = self->rows.n_columns;
  int wanted = 0, spare = width;
  for (guint j = 0; j < n; j++)
    wanted += self->widths[j];
  for (guint j = 0; j < n; j++)
    spare -= fitted_width (self, j, width, wanted > width);
  self->edges[0] = 0;
  for (guint j = 0; j < n; j++) {
    int fitted = fitted_width (self, j, width, wanted > width);
    int share = wanted > width ? CLAMP (spare, 0, self->widths[j] - fitted) : spare / (int) (n - j);
    spare -= share;
    self->edges[j + 1] = self->edges[j] + fitted + share;
  }
  self->frozen = n > 0 && self->edges[1] < width * 2 / 5 ? self->edges[1] : 0;
}

GdkRectangle
vt_cell_grid_cell_area (VtCellGrid *self, guint place, guint column)
{
  int x = column == 0 && self->frozen ? 0 : self->edges[column] - scrolled (self, GTK_ORIENTATION_HORIZONTAL);
  int y = place == VT_CELL_GRID_HEADER
              ? 0
              : (int) (place + 1) * self->row_height - scrolled (self, GTK_ORIENTATION_VERTICAL);
  return (GdkRectangle){ x, y, self->edges[column + 1] - self->edges[column], self->row_height };
}

gboolean
vt_cell_grid_find_cell (VtCellGrid *self, double x, double y, guint *place, guint *column)
{
  if (!self->widths || self->rows.n == 0)
    return FALSE;
  x += x < self->frozen ? 0 : scrolled (self, GTK_ORIENTATION_HORIZONTAL);
  for (*column = 0; *column + 1 < self->rows.n_columns && self->edges[*column + 1] <= x;)
    ++*column;
  *place = y < self->row_height
               ? VT_CELL_GRID_HEADER
               : (guint) (y + scrolled (self, GTK_ORIENTATION_VERTICAL)) / self->row_height - 1;
  return *place == VT_CELL_GRID_HEADER || *place < self->rows.n;
}

static void
set_style (GtkWidget *widget, const char *style, gboolean on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, style);
}

static void
allocate_child (GtkWidget *child, GdkRectangle area)
{
  int least_width, least_height;
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
  area.width = MAX (area.width, least_width);
  area.height = MAX (area.height, least_height);
  gtk_widget_size_allocate (child, &area, -1);
}

static Slot *
take_slot (VtCellGrid *self, GArray *pool, guint index)
{
  while (pool->len <= index) {
    gboolean header = pool == self->headers;
    GtkWidget *label =
        g_object_new (GTK_TYPE_LABEL, "css-name", header ? "heading" : "cell", "accessible-role",
                      header ? GTK_ACCESSIBLE_ROLE_COLUMN_HEADER : GTK_ACCESSIBLE_ROLE_GRID_CELL, "ellipsize",
                      PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "can-target", FALSE, NULL);
    gtk_widget_set_parent (label, GTK_WIDGET (self));
    g_array_append_vals (pool, &(Slot){ label }, 1);
  }
  return &g_array_index (pool, Slot, index);
}

static void
show_cell (VtCellGrid *self, Slot *slot, guint place, guint column)
{
  GtkWidget *label = slot->label;
  const VtTableRows *rows = &self->rows;
  char buffer[VT_NUMBER_SIZE];
  g_autofree char *heading = NULL;
  const char *text = "";
  if (place == VT_CELL_GRID_HEADER) {
    const char *arrow = rows->sorted_by != column ? "" : rows->descending ? " ▾" : " ▴";
    text = heading = g_strconcat (rows->table->headers->pdata[column], arrow, NULL);
  } else if (place < rows->n) {
    text = vt_cell_shown (vt_table_cell (rows->table, rows->order[place], column), buffer);
  }
  g_autofree char *valid =
      g_utf8_make_valid (*text ? text : " ", -1); /* an empty label is read out as its type */
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), valid))
    gtk_label_set_text (GTK_LABEL (label), valid);
  /* IDs and file names differ at their ends. */
  gtk_label_set_ellipsize (GTK_LABEL (label),
                           strchr (valid, ' ') ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_xalign (GTK_LABEL (label), self->numeric[column]);
  set_style (label, "chosen", place < rows->n && rows->selected[rows->order[place]]);
  set_style (label, "dimmed", place < rows->n && rows->dimmed[rows->order[place]]);
  set_style (label, "cursor", place == self->place && column == self->column);
  gtk_widget_set_visible (label, place == VT_CELL_GRID_HEADER || place < rows->n);
  slot->area = vt_cell_grid_cell_area (self, place, column);
}

static void
hide_rest (GArray *pool, guint used)
{
  for (guint i = used; i < pool->len; i++)
    gtk_widget_set_visible (g_array_index (pool, Slot, i).label, FALSE);
}

/* A label keeps its place while that is in view, so scrolling sets few texts. */
static void
show_cells (VtCellGrid *self, int width, int height)
{
  guint first = scrolled (self, GTK_ORIENTATION_VERTICAL) / self->row_height;
  guint tall = MIN ((guint) (height / self->row_height + 1), self->rows.n), shown = 0;
  for (guint j = 0; j < self->rows.n_columns; j++) {
    GdkRectangle area = vt_cell_grid_cell_area (self, VT_CELL_GRID_HEADER, j);
    if (area.x >= width || area.x + area.width <= (j > 0 ? self->frozen : 0))
      continue;
    show_cell (self, take_slot (self, self->headers, shown), VT_CELL_GRID_HEADER, j);
    for (guint place = first; place < first + tall; place++)
      show_cell (self, take_slot (self, self->cells, shown * tall + place % tall), place, j);
    shown++;
  }
  hide_rest (self->headers, shown);
  hide_rest (self->cells, shown * tall);
}

static void
configure (VtCellGrid *self, GtkOrientation orientation, int extent, int page, int cursor_from, int cursor_to)
{
  double value = scrolled (self, orientation);
  if (self->follow_cursor && cursor_from >= 0)
    value = fmin (fmax (value, cursor_to - page), cursor_from);
  if (self->adjustments[orientation])
    gtk_adjustment_configure (self->adjustments[orientation], value, 0, MAX (extent, page), self->row_height,
                              0.9 * page, page);
}

/* Ahead of the frame's layout, since setting a text during it would spoil it. */
static gboolean
fill (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  VtCellGrid *self = VT_CELL_GRID (widget);
  int width = self->width, height = self->height;
  if (!self->widths)
    measure_columns (self);
  place_columns (self, width);
  int top = (int) self->place * self->row_height;
  /* The start of a very wide cell is enough: all of it would push the rest of its row out of sight. */
  int left = self->edges[self->column], right = self->edges[MIN (self->column + 1, self->rows.n_columns)];
  configure (self, GTK_ORIENTATION_HORIZONTAL, self->edges[self->rows.n_columns], width, left - self->frozen,
             right - left > width / 2 ? left + NARROWED : right);
  configure (self, GTK_ORIENTATION_VERTICAL, (int) (self->rows.n + 1) * self->row_height, height, top,
             top + 2 * self->row_height);
  self->follow_cursor = FALSE;
  show_cells (self, width, height);
  gtk_widget_queue_allocate (widget);
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

void
vt_cell_grid_queue_fill (VtCellGrid *self)
{
  if (!self->tick && self->width > 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), fill, NULL, NULL);
}

static void
allocate_pool (const GArray *pool)
{
  for (guint i = 0; i < pool->len; i++)
    if (gtk_widget_get_visible (g_array_index (pool, Slot, i).label))
      allocate_child (g_array_index (pool, Slot, i).label, g_array_index (pool, Slot, i).area);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  VtCellGrid *self = VT_CELL_GRID (widget);
  if (width != self->width || height != self->height) {
    self->follow_cursor |= height < self->height && gtk_widget_is_focus (widget);
    self->width = width;
    self->height = height;
    vt_cell_grid_queue_fill (self);
  }
  allocate_pool (self->headers);
  allocate_pool (self->cells);
  if (gtk_widget_get_visible (self->editor))
    allocate_child (self->editor, self->widths ? vt_cell_grid_cell_area (self, self->place, self->column)
                                               : (GdkRectangle){ 0 });
  gtk_popover_present (GTK_POPOVER (self->menu));
}

/* Cells slide under the header and under the first column. */
static void
snapshot_pool (VtCellGrid *self, GtkSnapshot *snapshot, const GArray *pool, int top)
{
  for (guint i = 0; i < pool->len; i++) {
    const Slot *slot = &g_array_index (pool, Slot, i);
    int left = slot->area.x == 0 && slot->area.width == self->frozen ? 0 : self->frozen;
    gboolean cut = slot->area.x < left || slot->area.y < top;
    if (cut)
      gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (left, top, self->width, self->height));
    gtk_widget_snapshot_child (GTK_WIDGET (self), slot->label, snapshot);
    if (cut)
      gtk_snapshot_pop (snapshot);
  }
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  VtCellGrid *self = VT_CELL_GRID (widget);
  snapshot_pool (self, snapshot, self->cells, self->row_height);
  snapshot_pool (self, snapshot, self->headers, 0);
  gtk_widget_snapshot_child (widget, self->editor, snapshot);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  GtkWidget *label = gtk_widget_pick (widget, x, y, GTK_PICK_NON_TARGETABLE);
  graphene_rect_t area;
  if (by_key || !GTK_IS_LABEL (label) || !gtk_widget_compute_bounds (label, widget, &area))
    return FALSE;
  gboolean cut = area.origin.x + area.size.width > (float) gtk_widget_get_width (widget);
  if (!cut && !pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (label))))
    return FALSE;
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (GTK_LABEL (label)));
  return TRUE;
}

gboolean
vt_cell_grid_cuts (VtCellGrid *self, const char *text, guint column)
{
  if (!self->widths)
    return FALSE;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  int room = MIN (self->edges[column + 1] - self->edges[column], self->width - (column ? self->frozen : 0));
  return text_width (layout, text) + PADDING > room;
}

static void
forget_widths (VtCellGrid *self)
{
  g_clear_pointer (&self->widths, g_free);
  vt_cell_grid_queue_fill (self);
}

static void
system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (vt_cell_grid_parent_class)->system_setting_changed (widget, setting);
  forget_widths (VT_CELL_GRID (widget));
}

void
vt_cell_grid_set_table (VtCellGrid *self, const VtTable *table)
{
  guint n = self->rows.n, n_columns = self->rows.n_columns;
  self->column = vt_table_rows_find_column (&self->rows, self->column, table, self->column);
  /* Rows must not move from under the cursor while someone types down a column. */
  vt_table_rows_set (&self->rows, table, self->first_editable != G_MAXUINT);
  if (self->rows.n != n || self->rows.n_columns != n_columns)
    gtk_widget_set_visible (self->editor, FALSE);
  self->place = self->anchor = MIN (self->place, MAX (self->rows.n, 1) - 1);
  self->column = MIN (self->column, MAX (self->rows.n_columns, 1) - 1);
  forget_widths (self);
}

void
vt_cell_grid_move_cursor (VtCellGrid *self, guint place, guint column)
{
  self->place = place;
  self->column = column;
  self->follow_cursor = TRUE;
  vt_cell_grid_queue_fill (self);

  /* What a screen reader says of the grid, which keeps the focus itself. */
  char buffer[VT_NUMBER_SIZE];
  g_autofree char *text = g_strdup_printf (
      _ ("%s: %s"), (char *) self->rows.table->headers->pdata[column],
      vt_cell_shown (vt_table_cell (self->rows.table, self->rows.order[place], column), buffer));
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, valid, -1);
  g_signal_emit_by_name (self, "moved");
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  VtCellGrid *self = VT_CELL_GRID (object);
  if (id > PROP_VADJUSTMENT)
    return;
  GtkAdjustment **adjustment = &self->adjustments[id - PROP_HADJUSTMENT];
  if (g_set_object (adjustment, g_value_get_object (value)) && *adjustment)
    g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (vt_cell_grid_queue_fill), self,
                             G_CONNECT_SWAPPED);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id > PROP_VADJUSTMENT)
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
  else
    g_value_set_object (value, VT_CELL_GRID (object)->adjustments[id - PROP_HADJUSTMENT]);
}

static void
dispose (GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object)));)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (vt_cell_grid_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  VtCellGrid *self = VT_CELL_GRID (object);
  vt_table_rows_set (&self->rows, NULL, FALSE);
  g_clear_object (&self->adjustments[0]);
  g_clear_object (&self->adjustments[1]);
  g_array_unref (self->headers);
  g_array_unref (self->cells);
  g_free (self->widths);
  g_free (self->edges);
  g_free (self->numeric);
  G_OBJECT_CLASS (vt_cell_grid_parent_class)->finalize (object);
}

static void
vt_cell_grid_class_init (VtCellGridClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot;
  widget_class->query_tooltip = query_tooltip;
  widget_class->system_setting_changed = system_setting_changed;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_signal_new ("selected", VT_TYPE_CELL_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("moved", VT_TYPE_CELL_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("activated", VT_TYPE_CELL_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("typed", VT_TYPE_CELL_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  gtk_widget_class_set_css_name (widget_class, "cells");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
vt_cell_grid_init (VtCellGrid *self)
{
  self->first_editable = G_MAXUINT;
  self->headers = g_array_new (FALSE, FALSE, sizeof (Slot));
  self->cells = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  vt_cell_grid_add_input (self);
}
