#include "formats/import/lab-sheet.h"

#include "data/coal.h"
#include "data/listing.h"
#include "formats/dp/dp-sets.h"
#include "formats/import/merge.h"
#include "formats/table/headings.h"
#include "formats/table/wide-table.h"

#define SHEETS "lab-sheets"

typedef enum {
  REPLACE,
  FILL,
  WITHDRAW,
} Mode;

static void
store_texts (VtArrays *arrays, const char *name, char *const *texts, gsize n)
{
  g_autofree const char **all = g_new0 (const char *, n + 1);
  for (gsize i = 0; i < n; i++)
    all[i] = texts[i] ? texts[i] : "";
  vt_arrays_set_texts (arrays, name, all);
}

static VtArrays *
sheet_to_arrays (const VtDataset *sheet)
{
  VtArrays *arrays = vt_arrays_new ();
  g_autofree char **texts = g_new (char *, MAX (sheet->n_scans, sheet->notices->len));
  for (gsize i = 0; i < sheet->n_scans; i++)
    texts[i] = sheet->scans[i].sample;
  store_texts (arrays, "ids", texts, sheet->n_scans);
  gsize n = 0;
  for (guint i = 0; i < sheet->notices->len; i++)
    if (g_array_index (sheet->notices, VtNotice, i).level == VT_NOTICE_WARNING)
      texts[n++] = g_array_index (sheet->notices, VtNotice, i).message;
  store_texts (arrays, "warnings", texts, n);
  vt_arrays_set_text (arrays, "source", sheet->scans[0].source);
  VtArrays *columns = vt_arrays_add_group (arrays, "columns");
  for (guint c = 0; c < sheet->columns->len; c++) {
    const VtColumn *column = sheet->columns->pdata[c];
    VtArrays *stored = vt_arrays_add_group (columns, NULL);
    vt_arrays_set_text (stored, "name", column->name);
    vt_arrays_set_text (stored, "unit", column->unit);
    store_texts (stored, "cells", column->texts, column->n);
  }
  return arrays;
}

/* NULL if it is damaged. */
static VtDataset *
sheet_from_arrays (const VtArrays *arrays)
{
  const char *const *ids = vt_arrays_texts (arrays, "ids"), *const *warnings =
                                                                vt_arrays_texts (arrays, "warnings");
  const char *source = vt_arrays_text (arrays, "source");
  if (!ids || !*ids || !source)
    return NULL;
  g_autoptr (VtAxis) axis = vt_axis_new (NULL, 0, VT_UNIT_UNKNOWN, VT_QUANTITY_UNKNOWN);
  g_autoptr (VtMatrix) values = vt_matrix_new (g_strv_length ((GStrv) ids), 0);
  VtDataset *sheet = vt_dataset_new (axis, values);
  for (gsize i = 0; ids[i]; i++)
    sheet->scans[i] = (VtScan){ g_strdup (ids[i]), g_strdup (source) };
  for (; warnings && *warnings; warnings++)
    vt_dataset_notify (sheet, VT_NOTICE_WARNING, source, NULL, "%s", *warnings);
  const VtArrays *columns = vt_arrays_group (arrays, "columns");
  for (gsize c = 0; c < vt_arrays_length (columns); c++) {
    const char *name = vt_arrays_text (vt_arrays_group_at (columns, c), "name");
    const char *const *cells = vt_arrays_texts (vt_arrays_group_at (columns, c), "cells");
    if (!name || !cells || g_strv_length ((GStrv) cells) != sheet->n_scans)
      continue;
    VtColumn *column = vt_column_new (name, sheet->n_scans);
    column->unit = g_strdup (vt_arrays_text (vt_arrays_group_at (columns, c), "unit"));
    column->role = vt_heading_rank (name) ? VT_ROLE_NOTE : VT_ROLE_NONE;
    vt_coal_recognise (name, &column->basis);
    for (gsize i = 0; i < column->n; i++)
      vt_column_set_text (column, i, cells[i]);
    g_ptr_array_add (sheet->columns, column);
  }
  return vt_dataset_seal (sheet);
}

/* The newest comes first, and takes the place of an earlier state of the same file. */
void
vt_sheet_remember (VtDataset *draft, const VtDataset *sheet)
{
  g_autoptr (VtArrays) old = g_steal_pointer (&draft->extras), sheets = vt_arrays_new (),
                       stored = sheet_to_arrays (sheet);
  vt_arrays_set_group (sheets, "0", stored);
  for (gsize i = 0; i < vt_arrays_length (vt_arrays_group (old, SHEETS)); i++) {
    const VtArrays *earlier = vt_arrays_group_at (vt_arrays_group (old, SHEETS), i);
    g_autofree char *place = g_strdup_printf ("%zu", vt_arrays_length (sheets));
    if (earlier && g_strcmp0 (vt_arrays_text (earlier, "source"), sheet->scans[0].source) != 0)
      vt_arrays_set_group (sheets, place, earlier);
  }
  draft->extras = vt_arrays_copy (old);
  vt_arrays_set_group (draft->extras, SHEETS, sheets);
}

VtDataset *
vt_sheet_recall (const VtDataset *dataset)
{
  const VtArrays *sheets = vt_arrays_group (dataset->extras, SHEETS);
  return vt_arrays_length (sheets) > 0 ? sheet_from_arrays (vt_arrays_group_at (sheets, 0)) : NULL;
}

typedef struct {
  VtDataset *draft;
  const VtDataset *sheet;
  const VtSample **rows; /* per scan */
  Mode mode;
  gboolean makes_columns; /* when filling: not if the user has removed or renamed some */
  VtListing disputed, replaced;
} Join;

static void
join_column (Join *join, const VtColumn *from)
{
  const VtColumn *known = vt_dataset_column (join->draft, from->name, NULL);
  if (!known && join->mode != REPLACE && (join->mode == WITHDRAW || !join->makes_columns))
    return;
  g_autoptr (VtColumn) to =
      known ? vt_column_pick (known, NULL, 0) : vt_column_new (from->name, join->draft->n_scans);
  to->unit = to->unit ? to->unit : g_strdup (from->unit);
  to->basis = to->basis ? to->basis : from->basis;
  to->role = known ? to->role : from->role;
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);
  for (gsize i = 0; i < to->n; i++) {
    gboolean agreed;
    const VtSample *row = join->rows[i];
    guint at = row ? vt_dataset_sample_cell (join->sheet, from, row, &agreed) : 0;
    if (!row || !from->texts[at])
      continue;
    gboolean same = from->numbers[at] == to->numbers[i] || g_strcmp0 (from->texts[at], to->texts[i]) == 0;
    gboolean replaces = agreed && to->texts[i] && !same && join->mode == REPLACE;
    if (((!agreed && to->role != VT_ROLE_NOTE) || replaces) && g_hash_table_add (told, (VtSample *) row))
      vt_listing_add (agreed ? &join->replaced : &join->disputed, "“%s” (%s)", row->id, from->name);
    if (agreed && (join->mode == REPLACE || (join->mode == FILL ? !to->texts[i] : same)))
      vt_column_set_text (to, i, join->mode == WITHDRAW ? NULL : from->texts[at]);
  }
  vt_dataset_put_column (join->draft, to);
}

static void
tell (Join *join, VtListing *listing, const char *format)
{
  if (listing->count > 0)
    vt_dataset_notify (join->draft, VT_NOTICE_WARNING, join->sheet->scans[0].source, NULL, format,
                       vt_listing_text (listing));
  vt_listing_clear (listing);
}

static void
report (Join *join, const VtMatching *matching)
{
  GArray *notices = join->draft->notices;
  for (guint i = notices->len; i-- > 0;)
    if (g_strcmp0 (g_array_index (notices, VtNotice, i).source, join->sheet->scans[0].source) == 0)
      g_array_remove_index (notices, i);
  vt_notices_copy (join->draft, join->sheet);

  VtListing lists[VT_MATCH_EXACT] = { 0 }, unused = { 0 };
  for (gsize s = 0; s < matching->dataset->n_samples; s++) {
    const VtMatch *match = &matching->matches[s];
    const char *id = matching->dataset->samples[s].id;
    if (match->kind == VT_MATCH_SPELLING)
      vt_listing_add (&lists[match->kind], "“%s” = “%s”", id, match->row->id);
    else if (match->kind != VT_MATCH_EXACT)
      vt_listing_add (&lists[match->kind], "“%s”", id);
  }
  g_autoptr (GPtrArray) ids = vt_matching_list_unused (matching);
  for (guint i = 0; i < ids->len; i++)
    vt_listing_add (&unused, "“%s”", (char *) ids->pdata[i]);
  tell (join, &lists[VT_MATCH_SPELLING], _ ("These samples are matched by spelling: %s"));
  tell (join, &lists[VT_MATCH_AMBIGUOUS],
        _ ("These IDs are ambiguous, since several rows or samples are spelt alike, and get no values: %s"));
  tell (join, &lists[VT_MATCH_NONE], _ ("These samples are unmatched, since no row has their ID: %s"));
  tell (join, &unused, _ ("These rows match no sample: %s"));
  tell (join, &join->disputed,
        _ ("Rows of the same ID disagree, so these values are ambiguous and left out: %s"));
  tell (join, &join->replaced, _ ("These values take the place of different ones: %s"));
}

static VtDataset *
draft_joined (const VtMatching *matching, Mode mode, gsize first)
{
  g_autofree const VtSample **rows = g_new0 (const VtSample *, matching->dataset->n_scans + 1);
  for (gsize i = first; i < matching->dataset->n_scans; i++)
    rows[i] = vt_matching_row_of_scan (matching, i);
  Join join = { vt_dataset_draft (matching->dataset), matching->sheet, rows, mode };
  join.makes_columns = vt_matching_count (matching, VT_MATCH_NONE) < matching->dataset->n_samples;
  for (guint c = 0; c < matching->sheet->columns->len; c++)
    join.makes_columns &=
        !vt_dataset_column (join.draft, ((VtColumn *) matching->sheet->columns->pdata[c])->name, NULL);
  for (guint c = 0; c < matching->sheet->columns->len; c++)
    join_column (&join, matching->sheet->columns->pdata[c]);
  report (&join, matching);
  join.draft->simulated |= vt_wide_table_says_simulated (join.draft);
  return join.draft;
}

/* Takes `joined`. */
static VtDataset *
use_temperatures (VtDataset *joined, const VtDataset *sheet, GError **error)
{
  for (guint c = 0; vt_arrays_group (joined->extras, VT_DP_EXTRAS) && c < sheet->columns->len; c++) {
    const VtColumn *given = sheet->columns->pdata[c], *column = vt_dataset_column (joined, given->name, NULL);
    if (!column || !vt_heading_is_sample_temperature (given->name))
      continue;
    g_autoptr (VtDataset) before = joined;
    return vt_dp_use_temperatures (before, column, error);
  }
  return joined;
}

VtDataset *
vt_sheet_join (const VtMatching *matching, GError **error)
{
  VtDataset *draft = draft_joined (matching, REPLACE, 0);
  vt_sheet_remember (draft, matching->sheet);
  return use_temperatures (vt_dataset_seal (draft), matching->sheet, error);
}

static VtDataset *
revisit (const VtDataset *dataset, Mode mode, gsize first)
{
  const VtArrays *sheets = vt_arrays_group (dataset->extras, SHEETS);
  VtDataset *current = vt_dataset_ref (dataset);
  for (gsize i = 0; i < vt_arrays_length (sheets); i++) {
    g_autoptr (VtDataset) sheet = sheet_from_arrays (vt_arrays_group_at (sheets, i));
    if (!sheet)
      continue;
    g_autoptr (VtMatching) matching = vt_matching_new (current, sheet);
    vt_dataset_unref (current);
    current = vt_dataset_seal (draft_joined (matching, mode, first));
  }
  return current;
}

VtDataset *
vt_sheets_withdraw (const VtDataset *dataset)
{
  return revisit (dataset, WITHDRAW, 0);
}

VtDataset *
vt_sheets_rejoin (const VtDataset *dataset, gsize first)
{
  return revisit (dataset, FILL, first);
}
