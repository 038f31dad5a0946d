#include "base/arrays.h"

#include <math.h>

struct VtArrays {
  GPtrArray *entries;
  GHashTable *by_name;
};

static void
clear_value (VtEntry *entry)
{
  switch (entry->kind) {
  case VT_ENTRY_NUMBER:
    break;
  case VT_ENTRY_TEXT:
    g_free (entry->text);
    break;
  case VT_ENTRY_TEXTS:
    g_strfreev (entry->texts);
    break;
  case VT_ENTRY_MATRIX:
    vt_matrix_unref (entry->matrix);
    break;
  case VT_ENTRY_GROUP:
    vt_arrays_unref (entry->group);
    break;
  }
}

static void
free_entry (gpointer data)
{
  VtEntry *entry = data;
  clear_value (entry);
  g_free (entry->name);
  g_free (entry);
}

VtArrays *
vt_arrays_new (void)
{
  VtArrays *arrays = g_atomic_rc_box_new (VtArrays);
  arrays->entries = g_ptr_array_new_with_free_func (free_entry);
  arrays->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  return arrays;
}

VtArrays *
vt_arrays_ref (const VtArrays *arrays)
{
  return arrays ? g_atomic_rc_box_acquire ((VtArrays *) arrays) : NULL;
}

static void
clear_arrays (gpointer data)
{
  VtArrays *arrays = data;
  g_hash_table_unref (arrays->by_name);
  g_ptr_array_unref (arrays->entries);
}

void
vt_arrays_unref (VtArrays *arrays)
{
  if (arrays)
    g_atomic_rc_box_release_full (arrays, clear_arrays);
}

/* Takes the value of `value`. */
static void
put (VtArrays *arrays, const char *name, VtEntry value)
{
  g_autofree char *position = name ? NULL : g_strdup_printf ("%u", arrays->entries->len);
  const char *key = name ? name : position;
  VtEntry *entry = g_hash_table_lookup (arrays->by_name, key);
  if (entry) {
    clear_value (entry);
  } else {
    entry = g_new (VtEntry, 1);
    entry->name = g_strdup (key);
    g_ptr_array_add (arrays->entries, entry);
    g_hash_table_insert (arrays->by_name, entry->name, entry);
  }
  value.name = entry->name;
  *entry = value;
}

void
vt_arrays_set_number (VtArrays *arrays, const char *name, double number)
{
  put (arrays, name, (VtEntry){ .kind = VT_ENTRY_NUMBER, .number = number });
}

void
vt_arrays_set_text (VtArrays *arrays, const char *name, const char *text)
{
  if (text)
    put (arrays, name, (VtEntry){ .kind = VT_ENTRY_TEXT, .text = g_strdup (text) });
}

void
vt_arrays_set_texts (VtArrays *arrays, const char *name, const char *const *texts)
{
  if (texts)
    put (arrays, name, (VtEntry){ .kind = VT_ENTRY_TEXTS, .texts = g_strdupv ((char **) texts) });
}

void
vt_arrays_set_matrix (VtArrays *arrays, const char *name, const VtMatrix *matrix)
{
  if (matrix)
    put (arrays, name, (VtEntry){ .kind = VT_ENTRY_MATRIX, .matrix = vt_matrix_ref (matrix) });
}

void
vt_arrays_set_vector (VtArrays *arrays, const char *name, const double *values, gsize count)
{
  put (arrays, name, (VtEntry){ .kind = VT_ENTRY_MATRIX, .matrix = vt_matrix_new_from (1, count, values) });
}

void
vt_arrays_set_group (VtArrays *arrays, const char *name, const VtArrays *group)
{
  if (group)
    put (arrays, name, (VtEntry){ .kind = VT_ENTRY_GROUP, .group = vt_arrays_ref (group) });
}

VtMatrix *
vt_arrays_add_matrix (VtArrays *arrays, const char *name, gsize rows, gsize cols)
{
  VtMatrix *matrix = vt_matrix_new (rows, cols);
  put (arrays, name, (VtEntry){ .kind = VT_ENTRY_MATRIX, .matrix = matrix });
  return matrix;
}

VtArrays *
vt_arrays_add_group (VtArrays *arrays, const char *name)
{
  VtArrays *group = vt_arrays_new ();
  put (arrays, name, (VtEntry){ .kind = VT_ENTRY_GROUP, .group = group });
  return group;
}

void
vt_arrays_set_entry (VtArrays *arrays, const VtEntry *entry)
{
  switch (entry->kind) {
  case VT_ENTRY_NUMBER:
    vt_arrays_set_number (arrays, entry->name, entry->number);
    break;
  case VT_ENTRY_TEXT:
    vt_arrays_set_text (arrays, entry->name, entry->text);
    break;
  case VT_ENTRY_TEXTS:
    vt_arrays_set_texts (arrays, entry->name, (const char *const *) entry->texts);
    break;
  case VT_ENTRY_MATRIX:
    vt_arrays_set_matrix (arrays, entry->name, entry->matrix);
    break;
  case VT_ENTRY_GROUP:
    vt_arrays_set_group (arrays, entry->name, entry->group);
    break;
  }
}

VtArrays *
vt_arrays_copy (const VtArrays *arrays)
{
  VtArrays *copy = vt_arrays_new ();
  for (gsize i = 0; i < vt_arrays_length (arrays); i++)
    vt_arrays_set_entry (copy, vt_arrays_at (arrays, i));
  return copy;
}

gsize
vt_arrays_length (const VtArrays *arrays)
{
  return arrays ? arrays->entries->len : 0;
}

const VtEntry *
vt_arrays_at (const VtArrays *arrays, gsize index)
{
  g_assert (index < vt_arrays_length (arrays));
  return arrays->entries->pdata[index];
}

const VtArrays *
vt_arrays_group_at (const VtArrays *arrays, gsize index)
{
  if (index >= vt_arrays_length (arrays))
    return NULL;
  const VtEntry *entry = vt_arrays_at (arrays, index);
  return entry->kind == VT_ENTRY_GROUP ? entry->group : NULL;
}

static const VtEntry *
find (const VtArrays *arrays, const char *name, VtEntryKind kind)
{
  const VtEntry *entry = arrays ? g_hash_table_lookup (arrays->by_name, name) : NULL;
  return entry && entry->kind == kind ? entry : NULL;
}

double
vt_arrays_number (const VtArrays *arrays, const char *name, double fallback)
{
  const VtEntry *entry = find (arrays, name, VT_ENTRY_NUMBER);
  return entry ? entry->number : fallback;
}

const char *
vt_arrays_text (const VtArrays *arrays, const char *name)
{
  const VtEntry *entry = find (arrays, name, VT_ENTRY_TEXT);
  return entry ? entry->text : NULL;
}

const char *const *
vt_arrays_texts (const VtArrays *arrays, const char *name)
{
  const VtEntry *entry = find (arrays, name, VT_ENTRY_TEXTS);
  return entry ? (const char *const *) entry->texts : NULL;
}

const VtMatrix *
vt_arrays_matrix (const VtArrays *arrays, const char *name)
{
  const VtEntry *entry = find (arrays, name, VT_ENTRY_MATRIX);
  return entry ? entry->matrix : NULL;
}

const VtArrays *
vt_arrays_group (const VtArrays *arrays, const char *name)
{
  const VtEntry *entry = find (arrays, name, VT_ENTRY_GROUP);
  return entry ? entry->group : NULL;
}

gboolean
vt_arrays_damaged (const char *name, GError **error)
{
  if (error && *error)
    return FALSE;
  return vt_fail (error, VT_ERROR_DATA, _ ("The stored entry “%s” is missing or damaged"), name);
}

const VtMatrix *
vt_arrays_need_matrix (const VtArrays *arrays, const char *name, gsize rows, gsize cols, GError **error)
{
  const VtMatrix *matrix = vt_arrays_matrix (arrays, name);
  if (matrix && (rows == VT_ANY || matrix->rows == rows) && (cols == VT_ANY || matrix->cols == cols))
    return matrix;
  vt_arrays_damaged (name, error);
  return NULL;
}

const double *
vt_arrays_need_vector (const VtArrays *arrays, const char *name, gsize count, GError **error)
{
  const VtMatrix *matrix = vt_arrays_need_matrix (arrays, name, 1, count, error);
  return matrix ? matrix->data : NULL;
}

const char *
vt_arrays_need_text (const VtArrays *arrays, const char *name, GError **error)
{
  const char *text = vt_arrays_text (arrays, name);
  if (!text)
    vt_arrays_damaged (name, error);
  return text;
}

const VtArrays *
vt_arrays_need_group (const VtArrays *arrays, const char *name, GError **error)
{
  const VtArrays *group = vt_arrays_group (arrays, name);
  if (!group)
    vt_arrays_damaged (name, error);
  return group;
}

gboolean
vt_arrays_need_count (const VtArrays *arrays, const char *name, gsize most, gsize *count, GError **error)
{
  double number = vt_arrays_number (arrays, name, NAN);
  if (!(number >= 0 && number <= (double) MIN (most, G_MAXUINT32) && number == floor (number)))
    return vt_arrays_damaged (name, error);
  *count = (gsize) number;
  return TRUE;
}
