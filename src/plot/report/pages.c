/* Lengths are 96ths of an inch, as in figures. */
#include "plot/report/pages.h"

#include <cairo-pdf.h>
#include <math.h>

#include "base/output.h"
#include "plot/render/export.h"
#include "plot/render/render.h"
#include "plot/render/text.h"

#define PAGE_WIDTH 794
#define PAGE_HEIGHT 1123
#define MARGIN 64
#define WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define FOOT (PAGE_HEIGHT - 76)
#define CELL_SIZE 11
#define CELL_GAP 16
#define FIGURE_SCALE 0.82
#define POINTS_PER_PIXEL 0.75
#define SECTION_HEIGHT 44
#define ROW_HEIGHT 21
#define FACT_WIDTH 150 /* at least, so that the values of all tables of facts line up */
#define SHORT_TABLE_ROWS 12
#define HEADER_ROW (-1)
#define MOST_LINES 30 /* of a paragraph or a cell, so that each fits on a page */

struct VtPages {
  GByteArray *bytes;
  cairo_t *cr;
  const VtTheme *theme;
  char *footer;
  char *section; /* a heading that waits for what follows it, to share its page */
  int number;
  double y;
};

VtPages *
vt_pages_new (const char *title, const char *footer)
{
  VtPages *pages = g_new (VtPages, 1);
  *pages = (VtPages){ g_byte_array_new (), .theme = vt_theme (FALSE), .footer = g_strdup (footer),
                      .number = 1, .y = MARGIN };
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (
      vt_cairo_collect, pages->bytes, POINTS_PER_PIXEL * PAGE_WIDTH, POINTS_PER_PIXEL * PAGE_HEIGHT);
  g_autofree char *valid = vt_text_shorten (title, 200);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, valid);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Vitrain " VT_VERSION);
  pages->cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  cairo_scale (pages->cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  return pages;
}

void
vt_pages_free (VtPages *pages)
{
  g_clear_pointer (&pages->cr, cairo_destroy);
  g_byte_array_unref (pages->bytes);
  g_free (pages->footer);
  g_free (pages->section);
  g_free (pages);
}

static void
draw_rule (VtPages *pages, double y, VtColour colour)
{
  cairo_move_to (pages->cr, MARGIN, y);
  cairo_rel_line_to (pages->cr, WIDTH, 0);
  vt_stroke (pages->cr, colour, 1, 0.7, FALSE);
}

static void
end_page (VtPages *pages)
{
  g_autofree char *words = g_strdup_printf (_ ("Page %d"), pages->number++);
  g_autoptr (VtText) number = vt_text_new (words, (VtTextStyle){ 10 });
  g_autoptr (VtText) footer = vt_text_new (pages->footer, (VtTextStyle){ 10, FALSE, WIDTH - 80, 1 });
  draw_rule (pages, FOOT + 18, pages->theme->grid);
  vt_text_draw (pages->cr, footer, MARGIN, FOOT + 26, 0, 0, pages->theme->faint_ink);
  vt_text_draw (pages->cr, number, MARGIN + WIDTH, FOOT + 26, 1, 0, pages->theme->faint_ink);
  cairo_show_page (pages->cr);
  pages->y = MARGIN;
}

/* Returns whether it had to turn the page. */
static gboolean
make_room (VtPages *pages, double height)
{
  gboolean turn = pages->y > MARGIN && pages->y + height + (pages->section ? SECTION_HEIGHT : 0) > FOOT;
  if (turn)
    end_page (pages);
  g_autofree char *section = g_steal_pointer (&pages->section);
  if (section) {
    g_autoptr (VtText) text = vt_text_new (section, (VtTextStyle){ 14, TRUE, WIDTH, 1 });
    pages->y += pages->y > MARGIN ? 14 : 0;
    vt_text_draw (pages->cr, text, MARGIN, pages->y, 0, 0, pages->theme->ink);
    pages->y += vt_text_height (text) + 8;
  }
  return turn;
}

void
vt_pages_write (VtPages *pages, VtParagraph kind, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *words = g_strdup_vprintf (format, args);
  va_end (args);
  if (kind == VT_PARAGRAPH_SECTION) {
    g_free (pages->section);
    pages->section = g_steal_pointer (&words);
    return;
  }

  gboolean chapter = kind == VT_PARAGRAPH_CHAPTER, caution = kind == VT_PARAGRAPH_CAUTION;
  double indent = caution ? 12 : 0;
  double padding = caution ? 5 : 0;
  VtTextStyle style = { 11.5, FALSE, WIDTH - 2 * indent, MOST_LINES };
  if (chapter)
    style = (VtTextStyle){ 22, TRUE, WIDTH, 2 };
  else if (kind == VT_PARAGRAPH_ASIDE)
    style.size = 10.5;
  g_autoptr (VtText) text = vt_text_new (words, style);
  pango_layout_set_spacing (text, 3 * PANGO_SCALE);
  double height = vt_text_height (text) + 2 * padding;
  make_room (pages, chapter ? 0.7 * (FOOT - MARGIN) : height);
  if (chapter && pages->y > MARGIN)
    pages->y += 32;
  if (caution) {
    cairo_rectangle (pages->cr, MARGIN, pages->y, WIDTH, height);
    vt_set_colour (pages->cr, vt_colour_mix (pages->theme->paper, pages->theme->series[1], 0.12), 1);
    cairo_fill (pages->cr);
    cairo_rectangle (pages->cr, MARGIN, pages->y, 3, height);
    vt_set_colour (pages->cr, pages->theme->series[1], 1);
    cairo_fill (pages->cr);
  }
  vt_text_draw (pages->cr, text, MARGIN + indent, pages->y + padding, 0, 0,
                kind == VT_PARAGRAPH_ASIDE ? pages->theme->faint_ink : pages->theme->ink);
  pages->y += height + 8;
}

typedef struct {
  double width;
  gboolean numbers;
} Column;

typedef struct {
  const VtTable *table;
  gboolean headed;
  guint n;
  Column *columns;
} Grid;

static char *
dup_cell_words (const VtTable *table, gssize row, guint column)
{
  if (row == HEADER_ROW)
    return g_strdup (table->headers->pdata[column]);
  const VtCell *cell = vt_table_cell (table, (gsize) row, column);
  if (cell->text)
    return g_strdup (cell->text);
  return isnan (cell->number) ? g_strdup ("–") : g_strdup_printf ("%.7g", cell->number);
}

static VtText *
cell_text (const Grid *grid, gssize row, guint column, double width)
{
  g_autofree char *words = dup_cell_words (grid->table, row, column);
  return vt_text_new (words, (VtTextStyle){ CELL_SIZE, row == HEADER_ROW, width, MOST_LINES });
}

static double
natural_width (const Grid *grid, gssize row, guint column)
{
  g_autoptr (VtText) text = cell_text (grid, row, column, 0);
  return ceil (vt_text_width (text)) + 1;
}

static Column
measure_column (const Grid *grid, guint index)
{
  Column column = { grid->headed ? natural_width (grid, HEADER_ROW, index) : FACT_WIDTH };
  for (gsize i = 0; i < vt_table_rows (grid->table); i++) {
    column.width = fmax (column.width, natural_width (grid, (gssize) i, index));
    if (grid->headed && !isnan (vt_table_cell (grid->table, i, index)->number))
      column.numbers = TRUE;
  }
  return column;
}

/* The greatest width to which the columns can be cut and fit in `room`, by bisection. */
static double
find_width_cap (const Grid *grid, double room)
{
  double low = 0, high = room;
  while (high - low > 0.5) {
    double cap = (low + high) / 2, sum = 0;
    for (guint j = 0; j < grid->n; j++)
      sum += fmin (grid->columns[j].width, cap);
    if (sum > room)
      high = cap;
    else
      low = cap;
  }
  return low;
}

/* Narrow columns get what they ask for, and the wide ones share the rest and wrap. */
static void
fit_columns (const Grid *grid)
{
  for (guint j = 0; j < grid->n; j++)
    grid->columns[j] = measure_column (grid, j);
  double room = WIDTH - CELL_GAP * (grid->n - 1.0), cap = find_width_cap (grid, room), spare = room;
  for (guint j = 0; j < grid->n; j++) {
    grid->columns[j].width = fmin (grid->columns[j].width, cap);
    spare -= grid->columns[j].width;
  }
  for (guint j = 0; grid->headed && j < grid->n; j++)
    grid->columns[j].width += spare / grid->n;
}

/* Returns its height, and only measures unless `draw` is set. */
static double
put_row (VtPages *pages, const Grid *grid, gssize row, gboolean draw)
{
  double height = 0, x = MARGIN;
  for (guint j = 0; j < grid->n; j++) {
    g_autoptr (VtText) text = cell_text (grid, row, j, grid->columns[j].width);
    pango_layout_set_alignment (text, grid->columns[j].numbers ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
    /* On one baseline, though a fallback font is taller. */
    double top = 3.5 + CELL_SIZE - pango_units_to_double (pango_layout_get_baseline (text));
    height = fmax (height, top + vt_text_height (text) + 4);
    if (draw)
      vt_text_draw (pages->cr, text, x, pages->y + top, 0, 0,
                    grid->headed || j > 0 ? pages->theme->ink : pages->theme->faint_ink);
    x += grid->columns[j].width + CELL_GAP;
  }
  if (draw) {
    pages->y += height;
    draw_rule (pages, pages->y, row == HEADER_ROW ? pages->theme->muted : pages->theme->grid);
  }
  return height;
}

static void
add_grid (VtPages *pages, const VtTable *table, guint most_columns, gboolean headed)
{
  g_autofree Column *columns = g_new0 (Column, table->headers->len);
  Grid grid = { table, headed, MIN (table->headers->len, most_columns), columns };
  fit_columns (&grid);
  gssize rows = (gssize) vt_table_rows (table);
  double head = headed ? put_row (pages, &grid, HEADER_ROW, FALSE) : 0;
  /* A short table stays in one piece. */
  make_room (pages, head + ROW_HEIGHT * (double) (rows <= SHORT_TABLE_ROWS ? rows : 3));
  for (gssize i = 0; i < rows; i++) {
    gboolean turned = make_room (pages, put_row (pages, &grid, i, FALSE) + (i == 0 ? head : 0));
    if (headed && (turned || i == 0))
      put_row (pages, &grid, HEADER_ROW, TRUE);
    put_row (pages, &grid, i, TRUE);
  }
  pages->y += 10;
}

void
vt_pages_add_table (VtPages *pages, const VtTable *table, guint most_columns)
{
  add_grid (pages, table, most_columns, TRUE);
}

void
vt_pages_add_facts (VtPages *pages, const VtTable *table)
{
  add_grid (pages, table, 2, FALSE);
}

void
vt_pages_add_figures (VtPages *pages, const VtFigure *left, const VtFigure *right, double height)
{
  make_room (pages, height);
  const VtFigure *figures[] = { left, right, NULL };
  /* A figure's own margin hangs out, so that its title lines up with the text. */
  double overhang = VT_PLOT_MARGIN * FIGURE_SCALE, width = (WIDTH + 2 * overhang) / (right ? 2 : 1);
  for (int i = 0; figures[i]; i++) {
    cairo_save (pages->cr);
    cairo_translate (pages->cr, MARGIN - overhang + i * width, pages->y);
    cairo_scale (pages->cr, FIGURE_SCALE, FIGURE_SCALE);
    vt_figure_print (figures[i], pages->cr, width / FIGURE_SCALE, height / FIGURE_SCALE);
    cairo_restore (pages->cr);
  }
  pages->y += height + 4;
}

gboolean
vt_pages_save (VtPages *pages, const char *path, GError **error)
{
  end_page (pages);
  return vt_cairo_finish (g_steal_pointer (&pages->cr), pages->bytes, error) &&
         vt_write_file (path, pages->bytes->data, pages->bytes->len, error);
}
