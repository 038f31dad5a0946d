#include "formats/table/body.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "data/listing.h"
#include "data/percent.h"
#include "formats/reader.h"
#include "formats/table/cells.h"

#define CELLS_PER_ITEM 65536

/* Positions that turn back more often than this are shuffled, not a row of detectors. */
#define MOST_TURNS 16

typedef struct {
  const VtGrid *grid;
  const guint *map;
  VtBody *body;
  gsize first, per_item;
  char point;
} Job;

typedef struct {
  const Job *job;
  gsize index;
  VtBodyRow row;
  double *values;
} Cursor;

static void
take_typed_value (Cursor *cursor, const char *text, double *value)
{
  g_autofree char *cleaned = vt_cell_clean (text);
  VtCellKind kind = vt_cell_number (cleaned, cursor->job->point, value);
  cursor->row.numbers += kind != VT_CELL_NO_NUMBER;
  if (kind == VT_CELL_PERCENT) {
    *value = vt_percent_to_fraction (*value);
    cursor->row.percent = TRUE;
  } else if (!kind && !vt_cell_is_missing (cleaned) && cursor->row.slips++ == 0) {
    cursor->row.slip = g_steal_pointer (&cleaned);
  }
}

static void
take_cell (gsize column, const char *text, gsize length, gpointer data)
{
  Cursor *cursor = data;
  const Job *job = cursor->job;
  if (length == 0)
    return;
  cursor->row.extent = column + 1;
  guint place = column < job->body->width ? job->map[column] : VT_BODY_SKIP;
  if (place == VT_BODY_TEXT) {
    char *cleaned = vt_cell_clean (text);
    if (*cleaned)
      job->body->texts[column][cursor->index] = cleaned;
    else
      g_free (cleaned);
  } else if (place != VT_BODY_SKIP) {
    if (vt_number_parse (text, (gssize) length, job->point, &cursor->values[place]))
      cursor->row.numbers++;
    else
      take_typed_value (cursor, text, &cursor->values[place]);
  }
}

static gboolean
read_rows (gsize item, gpointer data, VtRun *run, GError **error)
{
  const Job *job = data;
  VtBody *body = job->body;
  gsize start = item * job->per_item, end = MIN (start + job->per_item, body->n);
  for (gsize r = start; r < end; r++) {
    Cursor cursor = { .job = job, .index = r, .values = vt_matrix_row (body->values, r) };
    for (gsize j = 0; j < body->values->cols; j++)
      cursor.values[j] = NAN;
    cursor.row.cells = vt_grid_visit (job->grid, job->first + r, take_cell, &cursor);
    body->rows[r] = cursor.row;
  }
  vt_grid_release (job->grid, job->first + start, job->first + end);
  return TRUE;
}

VtBody *
vt_body_read (const VtGrid *grid, const VtShape *shape, const guint *map, gsize width, gsize n_values,
              VtRun *run, GError **error)
{
  gsize n = grid->rows->len - shape->first;
  if (n * width > 16 * grid->length + (1 << 20)) {
    vt_fail (error, VT_ERROR_DATA, _ ("Most rows are far shorter than the header in row %zu"),
             vt_grid_row_number (grid, shape->top));
    return NULL;
  }
  if (n_values > 0 && !shape->point && shape->open) {
    vt_cell_ask_decimal (shape->open, error);
    return NULL;
  }
  g_autoptr (VtBody) body = g_new (VtBody, 1);
  *body = (VtBody){ n, width, g_new0 (VtBodyRow, n), vt_matrix_new (n, n_values), g_new0 (char **, width) };
  for (gsize j = 0; j < width; j++)
    body->texts[j] = map[j] == VT_BODY_TEXT ? g_new0 (char *, n) : NULL;
  Job job = { grid, map, body, shape->first, CELLS_PER_ITEM / width + 1, shape->point ? shape->point : '.' };
  return vt_run_parallel (run, (n + job.per_item - 1) / job.per_item, read_rows, &job, error)
             ? g_steal_pointer (&body)
             : NULL;
}

void
vt_body_free (VtBody *body)
{
  for (gsize j = 0; j < body->width; j++) {
    for (gsize r = 0; body->texts[j] && r < body->n; r++)
      g_free (body->texts[j][r]);
    g_free (body->texts[j]);
  }
  for (gsize r = 0; r < body->n; r++)
    g_free (body->rows[r].slip);
  g_free (body->texts);
  g_free (body->rows);
  vt_matrix_unref (body->values);
  g_free (body);
}

gboolean
vt_body_report (const VtBody *body, const VtGrid *grid, const VtShape *shape, const GArray *rows, gsize named,
                VtDataset *draft, const char *source, GError **error)
{
  g_auto (VtListing) slips = { 0 }, cut = { 0 }, beside = { 0 };
  for (guint i = 0; i < rows->len; i++) {
    const VtBodyRow *row = &body->rows[g_array_index (rows, guint, i)];
    gsize number = vt_grid_row_number (grid, shape->first + g_array_index (rows, guint, i));
    if (row->extent > body->width && !grid->workbook)
      return vt_fail (error, VT_ERROR_DATA,
                      _ ("Row %zu has %zu cells, but the table has %zu columns. Look for a stray separator "
                         "or a decimal comma there"),
                      number, row->extent, body->width);
    if (row->extent > body->width)
      vt_listing_add (&beside, "%zu", number);
    if (row->cells < named && !grid->workbook)
      vt_listing_add (&cut, "%zu", number);
    if (row->slip)
      vt_listing_add (&slips, _ ("“%s” (row %zu)"), row->slip, number);
  }
  if (cut.count > 0)
    vt_dataset_notify (
        draft, VT_NOTICE_WARNING, source, NULL,
        _ ("These rows have fewer cells than the header, and their last values count as missing: %s"),
        vt_listing_text (&cut));
  if (beside.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL,
                       _ ("Cells beside the table are left out in these rows: %s"),
                       vt_listing_text (&beside));
  if (slips.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL, _ ("These are not read as values: %s"),
                       vt_listing_text (&slips));
  return TRUE;
}

gboolean
vt_body_has_percent (const VtBody *body)
{
  for (gsize r = 0; r < body->n; r++)
    if (body->rows[r].percent)
      return TRUE;
  return FALSE;
}

gsize
vt_count_distinct (const double *values, gsize count)
{
  g_autofree double *sorted = g_new (double, count + 1);
  gsize n = 0, distinct = 0;
  gboolean rising = TRUE, falling = TRUE;
  for (gsize i = 0; i < count; i++) {
    sorted[n] = values[i];
    rising = rising && (i == 0 || values[i] >= values[i - 1]);
    falling = falling && (i == 0 || values[i] <= values[i - 1]);
    n += !isnan (values[i]);
  }
  if (!rising && !falling)
    gsl_sort (sorted, 1, n);
  for (gsize i = 0; i < n; i++)
    distinct += i == 0 || sorted[i] != sorted[i - 1];
  return distinct;
}

/* Whether the positions run one way in a few stretches, each of several bands. */
static gboolean
in_stretches (const double *x, gsize count)
{
  gsize falls = 0, turns = 0, start = 0;
  for (gsize i = 1; i < count; i++)
    falls += x[i] < x[i - 1];
  for (gsize i = 1; i <= count; i++) {
    if (i < count && (2 * falls >= count ? x[i] <= x[i - 1] : x[i] >= x[i - 1]))
      continue;
    if (i - start < 3 && count >= 3)
      return FALSE;
    turns++;
    start = i;
  }
  return turns <= MOST_TURNS && count >= 3;
}

static gboolean
read_positions (VtRawFile *raw_file, const char *data, gsize size, const VtReadOptions *options,
                GError **error)
{
  VtRawScan *scan = vt_raw_file_add_scan (raw_file, size / sizeof (double), NULL, error);
  if (!scan)
    return FALSE;
  memcpy (scan->x, data, size);
  for (gsize i = 0; i < scan->n; i++)
    scan->y[i] = (double) i;
  return TRUE;
}

/* Detectors are joined as in instrument files, by tidying a scan whose values are the bands' own numbers. */
static gboolean
join_stretches (const double *positions, gsize count, GArray *order, GError **error)
{
  static const VtReader numbering = { .read = read_positions };
  g_autoptr (VtRawFile) raw_file =
      vt_reader_read (&numbering, "", positions, count * sizeof (double), NULL, error);
  if (!raw_file || !vt_raw_file_tidy (raw_file, NULL, error))
    return FALSE;
  const VtRawScan *scan = raw_file->scans->pdata[0];
  for (gsize i = 0; i < scan->n; i++)
    g_array_append_val (order, (guint){ (guint) scan->y[i] });
  return TRUE;
}

GArray *
vt_bands_order (const double *positions, gsize count, gboolean *joined, GError **error)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  *joined = FALSE;
  if (in_stretches (positions, count)) {
    if (!join_stretches (positions, count, order, error))
      return NULL;
    *joined = order->len < count;
    return g_steal_pointer (&order);
  }
  g_autofree size_t *sorted = g_new (size_t, count + 1);
  if (count > 0)
    gsl_sort_index (sorted, positions, 1, count);
  for (gsize i = 0; i < count; i++) {
    if (i > 0 && positions[sorted[i]] == positions[sorted[i - 1]]) {
      vt_fail (error, VT_ERROR_DATA, _ ("The band position %s occurs twice. Remove one of the two"),
               VT_EXACT (positions[sorted[i]]));
      return NULL;
    }
    g_array_append_val (order, (guint){ (guint) sorted[i] });
  }
  return g_steal_pointer (&order);
}
