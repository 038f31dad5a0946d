#include "base/decimals.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#define ROWS_TRIED 256
#define DIGITS 4
#define LEAST_DIGITS 2
#define MOST_DECIMALS 8
#define LARGEST 1e9

/* -1 unless the text is nothing but a number without an exponent. */
static int
count_decimals (const char *text)
{
  if (!*text || text[strspn (text, "-.0123456789")])
    return -1;
  const char *point = strchr (text, '.');
  return point ? (int) strlen (point + 1) : 0;
}

/* The decimals that a typed number cannot do without; 0 for one that was rounded for show. */
static int
count_needed_decimals (const VtCell *cell)
{
  double value;
  if (!cell->text || !vt_number_parse (cell->text, -1, '.', &value) || value != cell->number)
    return 0;
  return MAX (0, count_decimals (VT_EXACT (value)));
}

static int
count_decimals_for (int digits, double size)
{
  return digits - 1 - (int) floor (log10 (size));
}

int
vt_table_decimals (const VtTable *table, gsize column)
{
  double sizes[ROWS_TRIED];
  gsize rows = table->even_decimals ? vt_table_rows (table) : 0, n = 0;
  int fewest = G_MAXINT, most = 0, needed = 0;
  gboolean computed = FALSE, any_negative = FALSE;
  for (gsize i = 0; i < rows; i += rows / ROWS_TRIED + 1) {
    const VtCell *cell = vt_table_cell (table, i, column);
    char buffer[VT_NUMBER_SIZE];
    const char *shown = vt_cell_shown (cell, buffer);
    int decimals = count_decimals (shown);
    if (!isfinite (cell->number) || decimals < 0)
      continue;
    fewest = MIN (fewest, decimals);
    most = MAX (most, decimals);
    needed = MAX (needed, count_needed_decimals (cell));
    computed = computed || !cell->text || g_ascii_strtod (shown, NULL) != cell->number;
    any_negative = any_negative || cell->number < 0;
    if (cell->number != 0)
      sizes[n++] = fabs (cell->number);
  }
  if (n == 0 || fewest == most)
    return VT_DECIMALS_AS_GIVEN;
  gsl_sort (sizes, 1, n);
  int wanted = count_decimals_for (DIGITS, sizes[n / 2]);
  if (!any_negative)
    wanted = MAX (wanted, count_decimals_for (LEAST_DIGITS, sizes[0]));
  if (computed)
    needed = MAX (needed, MIN (most, wanted));
  return needed <= MOST_DECIMALS ? needed : VT_DECIMALS_AS_GIVEN;
}

char *
vt_cell_dup_typeset (const VtCell *cell, int decimals)
{
  char buffer[VT_NUMBER_SIZE], format[16];
  const char *shown = vt_cell_shown (cell, buffer);
  if (isnan (cell->number))
    return g_strdup (shown);
  gboolean is_bare = !cell->text || count_decimals (shown) >= 0;
  if (!is_bare || decimals < count_needed_decimals (cell) || fabs (cell->number) >= LARGEST)
    return vt_numbers_dup_typeset (shown);
  gboolean rounds_to_zero = fabs (cell->number) < 0.5 * pow (10, -decimals);
  g_snprintf (format, sizeof format, "%%.%df", decimals);
  return vt_numbers_dup_typeset (
      g_ascii_formatd (buffer, sizeof buffer, format, rounds_to_zero ? 0 : cell->number));
}
