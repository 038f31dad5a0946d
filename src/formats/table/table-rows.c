/* Tables with a sample per row: wide tables of spectra, process tables and lab sheets. */
#include <math.h>
#include <string.h>

#include "data/coal.h"
#include "data/listing.h"
#include "formats/table/body.h"
#include "formats/table/cells.h"
#include "formats/table/headings.h"
#include "formats/table/table-file.h"
#include "formats/table/wide-table.h"

#define NO_COLUMN G_MAXSIZE

typedef struct {
  VtTableFile *file;
  const VtGrid *grid;
  const VtShape *shape;
  gsize width;
  const char **names;
  guint *map;
  VtAxis *axis;
  gboolean joined;
  VtBody *body;
  GArray *rows;       /* of the body that are scans */
  gboolean has_units; /* the body's first row */
  gsize id, reasons;  /* the columns of the IDs, and of why scans are excluded */
  VtListing skipped;
} Table;

static void
clear_table (Table *table)
{
  g_free (table->names);
  g_free (table->map);
  vt_axis_unref (table->axis);
  g_clear_pointer (&table->body, vt_body_free);
  g_clear_pointer (&table->rows, g_array_unref);
  vt_listing_clear (&table->skipped);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, clear_table)

/* R leaves out the heading of its row names, so that every row is one longer than the header. */
static gboolean
has_row_names (const Table *table, const char *const *header)
{
  const GPtrArray *head = table->grid->head;
  gboolean longer =
      !table->grid->workbook && table->shape->first < head->len && !vt_heading_rank (header[0]) &&
      table->grid->text[g_array_index (table->grid->rows, VtGridRow, table->shape->first).start] == '"';
  for (gsize r = table->shape->first; longer && r < head->len; r++)
    longer = vt_cells_extent (head->pdata[r]) == g_strv_length ((GStrv) header) + 1;
  return longer;
}

/* In a header of two tiers, a heading that spans both stands in the upper one. A lone text there is a title.
 */
static void
borrow_upper_headings (Table *table)
{
  gsize top = table->shape->top, lent = 0;
  for (gsize j = 0; top > 0 && j < table->width; j++)
    lent += !*table->names[j] && *vt_head_cell (table->grid, top - 1, j);
  if (lent == 0 || (lent == 1 && !vt_heading_rank (vt_head_cell (table->grid, top - 1, table->shape->axis))))
    return;
  for (gsize j = 0; j < table->width; j++)
    if (!*table->names[j] && !vt_cell_is_number (vt_head_cell (table->grid, top - 1, j)))
      table->names[j] = vt_head_cell (table->grid, top - 1, j);
}

static gboolean
read_header (Table *table, GError **error)
{
  const char *const *header = table->grid->head->pdata[table->shape->top];
  gsize count = g_strv_length ((GStrv) header), shift = has_row_names (table, header), n_bands = 0;
  table->width = count + shift;
  for (gsize r = table->shape->first; table->grid->workbook && r < table->grid->head->len; r++)
    table->width = MAX (table->width, vt_cells_extent (table->grid->head->pdata[r]));
  table->names = g_new0 (const char *, table->width + 1);
  table->reasons = NO_COLUMN;
  for (gsize j = 0; j < table->width; j++) {
    table->names[j] = j >= shift && j - shift < count ? header[j - shift] : "";
    table->reasons = g_str_equal (table->names[j], VT_EXCLUDED_HEADING) ? j : table->reasons;
  }
  borrow_upper_headings (table);

  VtUnit unit = VT_UNIT_UNKNOWN;
  const VtImportOptions *options = table->file->options;
  g_autofree double *positions =
      vt_headings_find_bands (table->names, table->width, table->shape->point, !options->inputs, &unit);
  g_autofree guint *columns = g_new (guint, table->width);
  table->map = g_new (guint, table->width);
  for (guint j = 0; j < table->width; j++) {
    gboolean band = table->shape->layout == VT_LAYOUT_ROWS && !isnan (positions[j]);
    table->map[j] = band ? VT_BODY_SKIP : VT_BODY_TEXT;
    columns[n_bands] = j;
    positions[n_bands] = positions[j];
    n_bands += band;
  }
  if (!vt_check_size (MIN (table->grid->rows->len - table->shape->first, VT_MAX_SCANS),
                      table->width - n_bands, error) ||
      !vt_check_size (table->grid->rows->len - table->shape->first, n_bands, error))
    return FALSE;
  g_autoptr (GArray) order = vt_bands_order (positions, n_bands, &table->joined, error);
  if (!order)
    return FALSE;
  table->axis = vt_axis_new (NULL, order->len, unit, VT_QUANTITY_UNKNOWN);
  for (guint i = 0; i < order->len; i++) {
    table->axis->x[i] = positions[g_array_index (order, guint, i)];
    table->map[columns[g_array_index (order, guint, i)]] = i;
  }
  return TRUE;
}

static const char *
cell (const Table *table, gsize row, gsize column)
{
  const char *text =
      column < table->width && table->body->texts[column] ? table->body->texts[column][row] : NULL;
  return text ? text : "";
}

typedef struct {
  gsize filled, numbers, as_header;
} Count;

static Count
count_cells (const Table *table, gsize row)
{
  Count count = { table->body->rows[row].numbers + table->body->rows[row].slips,
                  table->body->rows[row].numbers };
  for (gsize j = 0; j < table->width; j++) {
    const char *text = cell (table, row, j);
    count.filled += *text != '\0';
    count.numbers += *text && vt_cell_is_number (text);
    count.as_header += *text && g_str_equal (text, table->names[j]);
  }
  return count;
}

static gboolean
repeats_header (const Table *table, gsize row, Count count)
{
  if (count.as_header == 0)
    return FALSE;
  g_auto (GStrv) cells = vt_grid_dup_row (table->grid, table->shape->first + row);
  return g_strv_equal ((const char *const *) cells, table->grid->head->pdata[table->shape->top]);
}

/* Where the sums and notes under the table begin. "SD" or "Max" may be a sample, unless it follows a sum. */
static gsize
find_foot (const Table *table)
{
  gsize foot = table->body->n;
  for (gsize r = foot; r-- > 1 && table->reasons == NO_COLUMN;) {
    const char *first = cell (table, r, table->shape->axis);
    if (vt_heading_is_summary (first) ||
        (table->body->rows[r].cells == 1 && !table->grid->workbook && r + 1 == foot))
      foot = r;
    else if (!vt_heading_is_spread (first) && count_cells (table, r).filled > 0)
      break;
  }
  return foot;
}

/* Leaves out a row of units, repeats of the header, notes, and the sums at the foot. */
static void
choose_rows (Table *table)
{
  gsize lead = table->shape->axis, end = find_foot (table);
  table->rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint r = 0; r < table->body->n; r++) {
    const VtBodyRow *row = &table->body->rows[r];
    const char *first = cell (table, r, lead);
    Count count = count_cells (table, r);
    gboolean note = (row->cells == 1 && (!table->grid->workbook || strchr (first, ' '))) ||
                    (count.numbers == 0 &&
                     (g_str_has_prefix (first, "# ") || (count.filled == 1 && strstr (first, ": "))));
    if (r == 0 && end > 1 && count.numbers == 0 &&
        (vt_heading_is_units (first) || g_str_equal (first, table->names[lead])) &&
        count_cells (table, 1).numbers > 0)
      table->has_units = TRUE;
    else if (count.filled > 0 && (r >= end || note))
      vt_listing_add (&table->skipped, _ ("“%s” (row %zu)"), first,
                      vt_grid_row_number (table->grid, table->shape->first + r));
    else if (count.filled > 0 && !repeats_header (table, r, count))
      g_array_append_val (table->rows, r);
  }
}

/* The column's cells in the rows that are scans, lent. */
static const char **
pick_cells (const Table *table, gsize column, gsize *filled)
{
  const char **cells = g_new (const char *, table->rows->len);
  *filled = 0;
  for (guint i = 0; i < table->rows->len; i++) {
    cells[i] = table->body->texts[column][g_array_index (table->rows, guint, i)];
    *filled += cells[i] != NULL;
  }
  return cells;
}

/* Names that repeat no more than replicates do, or whole numbers that count up. */
static gboolean
looks_like_ids (const Table *table, gsize column)
{
  gsize filled, words = 0, n = table->rows->len;
  g_autofree const char **cells = pick_cells (table, column, &filled);
  g_autoptr (GHashTable) distinct = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean rising = TRUE;
  double before = NAN, number;
  for (gsize i = 0; i < n; i++) {
    if (!cells[i])
      continue;
    g_hash_table_add (distinct, (char *) cells[i]);
    if (!vt_cell_number (cells[i], '.', &number)) {
      words += !vt_cell_is_missing (cells[i]);
      continue;
    }
    rising = rising && (isnan (before) ? number == floor (number)
                                       : number == before + 1 || (number == before && table->axis->n > 0));
    before = number;
  }
  gsize kinds = g_hash_table_size (distinct);
  return 2 * filled > n && (2 * words > filled || rising) && kinds * kinds >= n;
}

static gboolean
choose_id_column (Table *table, GError **error)
{
  const VtImportOptions *options = table->file->options;
  g_autofree char *wanted = options->id_column ? g_utf8_casefold (options->id_column, -1) : NULL;
  g_autofree char *usual_name =
      !wanted && options->usual_id_column ? g_utf8_casefold (options->usual_id_column, -1) : NULL;
  VtHeadingRank best = VT_HEADING_NOTE;
  table->id = NO_COLUMN;
  for (gsize j = 0; j < table->width; j++) {
    if (table->map[j] != VT_BODY_TEXT)
      continue;
    g_autofree char *name = g_utf8_casefold (table->names[j], -1);
    VtHeadingRank rank = vt_heading_rank (table->names[j]);
    if (wanted)
      rank = g_str_equal (name, wanted) ? VT_HEADING_SAMPLE : VT_HEADING_OTHER;
    else if (rank == VT_HEADING_COUNTER && j != table->shape->axis)
      rank = VT_HEADING_OTHER;
    gboolean usual = usual_name && g_str_equal (name, usual_name);
    table->id = usual || rank > best ? j : table->id;
    best = usual ? VT_HEADING_SAMPLE : MAX (rank, best);
  }
  if (wanted && table->id == NO_COLUMN)
    return vt_fail (error, VT_ERROR_DATA, _ ("There is no column “%s” to take the sample IDs from"),
                    options->id_column);

  gsize lead = table->shape->axis;
  if (table->id == NO_COLUMN && lead < table->width && table->map[lead] == VT_BODY_TEXT &&
      !vt_heading_is_class (table->names[lead]) && !vt_heading_rank (table->names[lead]) &&
      !(options->inputs && g_strv_contains ((const char *const *) options->inputs, table->names[lead])) &&
      (!*table->names[lead] || looks_like_ids (table, lead)))
    table->id = lead;
  return TRUE;
}

/* Running numbers under a heading that is not known for IDs stay a column too, in case they are a setting. */
static gboolean
id_may_be_value (const Table *table)
{
  return *table->names[table->id] && !vt_heading_rank (table->names[table->id]) &&
         !table->file->options->id_column &&
         vt_cell_is_number (cell (table, g_array_index (table->rows, guint, 0), table->id));
}

static void
name_scans (const Table *table, VtDataset *draft)
{
  const char *path = table->file->path;
  g_auto (VtListing) nameless = { 0 }, marked = { 0 };
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < table->rows->len; i++) {
    guint row = g_array_index (table->rows, guint, i);
    gsize number = vt_grid_row_number (table->grid, table->shape->first + row);
    if (table->id == NO_COLUMN) {
      draft->scans[i].sample = vt_table_file_dup_id (table->file, i + 1);
    } else if (*cell (table, row, table->id)) {
      draft->scans[i].sample = g_strdup (cell (table, row, table->id));
    } else {
      draft->scans[i].sample = g_strdup_printf (_ ("(row %zu)"), number);
      draft->scans[i].excluded = g_strdup (_ ("It has no sample ID"));
      vt_listing_add (&nameless, "%zu", number);
    }
    if (!draft->scans[i].excluded && *cell (table, row, table->reasons))
      draft->scans[i].excluded = g_strdup (cell (table, row, table->reasons));
    if (*cell (table, row, table->reasons))
      vt_listing_add (&marked, "“%s”", draft->scans[i].sample);
    g_hash_table_add (seen, draft->scans[i].sample);
  }
  if (nameless.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, path, NULL,
                       _ ("These rows have no sample ID, and are excluded: %s"), vt_listing_text (&nameless));
  if (marked.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, path, NULL, _ ("Column “%s” excludes scans of: %s"),
                       VT_EXCLUDED_HEADING, vt_listing_text (&marked));
  if (table->id == NO_COLUMN) {
    vt_dataset_notify (draft, VT_NOTICE_INFO, path, NULL,
                       _ ("No column holds sample IDs, so each row is a sample. If one does, choose it"));
    vt_dataset_suggest (draft, VT_REMEDY (VT_SETTING_ID_COLUMN));
  } else if (*table->names[table->id] && vt_heading_rank (table->names[table->id]) < VT_HEADING_NAME &&
             !table->file->options->id_column) {
    vt_dataset_notify (draft, g_hash_table_size (seen) < draft->n_scans ? VT_NOTICE_WARNING : VT_NOTICE_INFO,
                       path, NULL,
                       _ ("The sample IDs are taken from column “%s”, and rows that share one are scans of "
                          "one sample. Another column can be chosen"),
                       table->names[table->id]);
    vt_dataset_suggest (draft, VT_REMEDY (VT_SETTING_ID_COLUMN));
  }
}

/* The header's second row has names, not units, under a heading that spans several columns. */
static gboolean
is_named_below (const Table *table, gsize column)
{
  const char *below = table->has_units ? cell (table, 0, column) : "";
  VtBasis basis;
  if (vt_cell_is_missing (below) || strpbrk (below, "%([") == below)
    return FALSE;
  return !*table->names[column] || (*cell (table, 0, column + 1) && !*table->names[column + 1]) ||
         (vt_coal_recognise (below, &basis) && basis);
}

static gboolean
add_columns (const Table *table, VtDataset *draft, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  vt_name_make_unique (taken, "sample");
  for (gsize j = 0; j < table->width; j++) {
    if (table->map[j] != VT_BODY_TEXT || j == table->reasons || (j == table->id && !id_may_be_value (table)))
      continue;
    gsize filled;
    g_autofree const char **cells = pick_cells (table, j, &filled);
    const char *heading = is_named_below (table, j) ? cell (table, 0, j) : table->names[j];
    if (!*heading && filled == 0)
      continue;
    g_autofree char *letters = vt_grid_dup_column_letters (j);
    g_autofree char *unnamed = g_strdup_printf (_ ("Column %s"), letters);
    const char *name = vt_name_make_unique (taken, *heading ? heading : unnamed);
    if (*heading && !g_str_equal (name, heading))
      vt_dataset_notify (draft, VT_NOTICE_WARNING, table->file->path, NULL,
                         _ ("The heading “%s” occurs twice, so column %s is named “%s”"), heading, letters,
                         name);
    VtColumn *column = vt_cells_to_column (draft, table->file->path, name, cells, table->shape->point, error);
    if (!column)
      return FALSE;
    if (!*heading || vt_heading_rank (heading) || j == table->id)
      column->role = VT_ROLE_NOTE;
    if (table->has_units && !column->unit && !vt_cell_is_missing (cell (table, 0, j)) &&
        !g_str_equal (cell (table, 0, j), heading))
      column->unit = g_strstrip (g_strdelimit (g_strdup (cell (table, 0, j)), "[]()", ' '));
  }
  return TRUE;
}

static void
note_grouped_bands (const Table *table, VtDataset *draft)
{
  for (gsize j = 0; table->shape->point && j < table->width; j++) {
    double position;
    if (table->map[j] < VT_BODY_SKIP &&
        vt_cell_number (table->names[j], table->shape->point, &position) == VT_CELL_GROUPED &&
        position == table->axis->x[table->map[j]]) {
      vt_dataset_notify (
          draft, VT_NOTICE_WARNING, table->file->path, NULL,
          _ ("Band positions such as “%s” are read as thousands, since the table’s decimal sign is “%c”"),
          table->names[j], table->shape->point);
      return;
    }
  }
}

/* Moves the scans' values up over the rows that were left out, since a copy would double the memory. */
static void
close_up (const Table *table)
{
  VtMatrix *values = table->body->values;
  for (guint i = 0; values->cols > 0 && i < table->rows->len; i++)
    if (g_array_index (table->rows, guint, i) != i)
      memcpy (vt_matrix_row (values, i), vt_matrix_row (values, g_array_index (table->rows, guint, i)),
              values->cols * sizeof (double));
  values->rows = table->rows->len;
}

VtDataset *
vt_table_file_read_rows (VtTableFile *file, const VtGrid *grid, const VtShape *shape, VtRun *run,
                         GError **error)
{
  g_auto (Table) table = { file, grid, shape };
  if (!read_header (&table, error) ||
      !(table.body = vt_body_read (grid, shape, table.map, table.width, table.axis->n, run, error)))
    return NULL;
  choose_rows (&table);
  if (table.rows->len == 0) {
    vt_fail (error, VT_ERROR_DATA, _ ("The table has a header but no rows under it"));
    return NULL;
  }
  close_up (&table);
  g_autoptr (VtDataset) draft = vt_dataset_new (table.axis, table.body->values);
  if (!vt_body_report (table.body, grid, shape, table.rows, vt_cells_extent (table.names), draft, file->path,
                       error) ||
      !choose_id_column (&table, error))
    return NULL;
  name_scans (&table, draft);
  note_grouped_bands (&table, draft);
  if (table.joined)
    vt_table_file_note_joined (file, draft);
  if (table.skipped.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, file->path, NULL,
                       _ ("These rows are taken for notes or sums, and left out: %s"),
                       vt_listing_text (&table.skipped));
  file->scaled = vt_body_has_percent (table.body);
  return add_columns (&table, draft, error) ? g_steal_pointer (&draft) : NULL;
}
