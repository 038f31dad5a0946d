#include "data/column.h"

#include <math.h>

#include "base/number.h"

VtColumn *
vt_column_new (const char *name, gsize n)
{
  VtColumn *column = g_atomic_rc_box_new0 (VtColumn);
  column->name = g_strdup (name);
  column->n = n;
  column->texts = g_new0 (char *, n);
  column->numbers = g_new (double, n);
  for (gsize i = 0; i < n; i++)
    column->numbers[i] = NAN;
  return column;
}

VtColumn *
vt_column_ref (const VtColumn *column)
{
  return g_atomic_rc_box_acquire ((VtColumn *) column);
}

static void
clear_column (gpointer data)
{
  VtColumn *column = data;
  for (gsize i = 0; i < column->n; i++)
    g_free (column->texts[i]);
  g_free (column->texts);
  g_free (column->numbers);
  g_free (column->name);
  g_free (column->unit);
}

void
vt_column_unref (VtColumn *column)
{
  if (column)
    g_atomic_rc_box_release_full (column, clear_column);
}

VtColumn *
vt_column_pick (const VtColumn *column, const guint *rows, gsize count)
{
  VtColumn *picked = vt_column_new (column->name, rows ? count : column->n);
  picked->unit = g_strdup (column->unit);
  picked->role = column->role;
  picked->basis = column->basis;
  for (gsize i = 0; i < picked->n; i++) {
    gsize row = rows ? rows[i] : i;
    picked->texts[i] = g_strdup (column->texts[row]);
    picked->numbers[i] = column->numbers[row];
  }
  return picked;
}

void
vt_column_set_text (VtColumn *column, gsize row, const char *text)
{
  char *copy = text && *text ? g_strdup (text) : NULL;
  g_free (column->texts[row]);
  column->texts[row] = copy;
  if (!copy || !vt_number_parse (copy, -1, '.', &column->numbers[row]))
    column->numbers[row] = NAN;
}

void
vt_column_set_number (VtColumn *column, gsize row, double number)
{
  vt_column_set_text (column, row, VT_EXACT (number));
}

gboolean
vt_column_is_numeric (const VtColumn *column)
{
  gboolean any = FALSE;
  for (gsize i = 0; i < column->n; i++) {
    if (column->texts[i] && isnan (column->numbers[i]))
      return FALSE;
    any = any || column->texts[i];
  }
  return any;
}

gboolean
vt_column_same (const VtColumn *column, gsize row, gsize other)
{
  return column->numbers[row] == column->numbers[other] ||
         g_strcmp0 (column->texts[row], column->texts[other]) == 0;
}

gboolean
vt_column_can_be_target (const VtColumn *column)
{
  if (column->role == VT_ROLE_TARGET || column->role == VT_ROLE_CLASS)
    return TRUE;
  if (column->role != VT_ROLE_NONE)
    return FALSE;
  for (gsize i = 0; i < column->n; i++)
    if (column->texts[i])
      return TRUE;
  return FALSE;
}
