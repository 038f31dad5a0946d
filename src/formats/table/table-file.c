#include "formats/table/table-file.h"

#include "formats/import/paths.h"
#include "formats/table/band-order.h"
#include "formats/table/headings.h"

/* Whether it holds band positions that recur, or that one sample runs through. */
static gboolean
holds_positions (const VtDataset *draft, const VtColumn *column)
{
  if (!vt_heading_is_melted (column->name))
    return FALSE;
  gsize distinct = vt_count_distinct (column->numbers, draft->n_scans);
  gboolean recur = 2 * distinct <= draft->n_scans;
  gboolean same_sample = g_strcmp0 (draft->scans[0].sample, draft->scans[1].sample) == 0;
  return distinct > 1 && (recur || same_sample);
}

/* A long table has no bands, but a column of their positions. */
static gboolean
check_not_long (const VtDataset *draft, GError **error)
{
  if (draft->axis->n > 0 || draft->n_scans <= 2)
    return TRUE;
  for (guint c = 0; c < draft->columns->len; c++) {
    const VtColumn *column = draft->columns->pdata[c];
    if (holds_positions (draft, column))
      return vt_fail_with (
          error, VT_ERROR_AMBIGUOUS, VT_REMEDY (VT_SETTING_LAYOUT, "plain"),
          _ ("Column “%s” seems to hold band positions, as in a long table with a row per sample and band. "
             "Pivot it to a row or a column per spectrum or, if it holds no spectra, choose that layout"),
          column->name);
  }
  return TRUE;
}

VtDataset *
vt_table_file_read (VtTableFile *file, const VtGrid *grid, VtRun *run, GError **error)
{
  VtShape shape;
  if (!vt_shape_find (&shape, grid, file->options, NULL, error))
    return NULL;
  g_autoptr (VtDataset) draft = shape.layout == VT_LAYOUT_COLUMNS
                                    ? vt_table_file_read_columns (file, grid, &shape, run, error)
                                    : vt_table_file_read_rows (file, grid, &shape, run, error);
  if (!draft)
    return NULL;
  gboolean expects_spectra = file->options->layout != VT_LAYOUT_PLAIN && !file->options->inputs;
  if (expects_spectra && !check_not_long (draft, error))
    return NULL;
  for (gsize i = 0; i < draft->n_scans; i++)
    draft->scans[i].source = g_strdup (file->path);
  return g_steal_pointer (&draft);
}

char *
vt_table_file_dup_id (const VtTableFile *file, gsize number)
{
  g_autofree char *stem = vt_path_dup_stem (file->path);
  return file->one_of_several ? g_strdup_printf ("%s:%zu", stem, number) : g_strdup_printf ("%zu", number);
}

void
vt_table_file_note_joined (const VtTableFile *file, VtDataset *draft)
{
  vt_dataset_notify (
      draft, VT_NOTICE_WARNING, file->path, NULL,
      _ ("Band positions repeat or step back, as where detectors overlap. Each overlap was cut and joined"));
}

const char *
vt_name_make_unique (GHashTable *taken, const char *name)
{
  char *unique = g_strdup (name);
  guint uses = GPOINTER_TO_UINT (g_hash_table_lookup (taken, name));
  while (g_hash_table_contains (taken, unique)) {
    g_free (unique);
    unique = g_strdup_printf ("%s (%u)", name, ++uses);
    g_hash_table_insert (taken, g_strdup (name), GUINT_TO_POINTER (uses));
  }
  g_hash_table_insert (taken, unique, GUINT_TO_POINTER (1));
  return unique;
}
