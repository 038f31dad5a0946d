/* The compressed forms of JCAMP-DX 4.24. A letter stands for a sign and
 * a first digit: of a value (SQZ), of a difference from the last value (DIF), or of the number of times
 * that the last item occurs (DUP). After a line that ends in a difference, the next repeats the last value
 * as a check. */
#include "formats/instruments/jcamp-table.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

typedef enum {
  VALUE,
  DIFFERENCE,
  REPEAT
} Form;

typedef struct {
  Form form;
  double number;
} Item;

typedef struct {
  GArray *values;
  gboolean compressed;
  char point;
  Item last;         /* the last value or difference */
  gsize failed_line; /* the last one whose check failed, or 0 */
} Table;

VtSpan
vt_jcamp_drop_comment (VtSpan line)
{
  const char *comment = memmem (line.start, line.length, "$$", 2);
  return vt_span_trim ((VtSpan){ line.start, comment ? (gsize) (comment - line.start) : line.length });
}

static gboolean
read_letter (char letter, Form *form, int *sign, int *digit)
{
  static const struct {
    const char *letters;
    Form form;
    int sign;
  } sets[] = { { "@ABCDEFGHI", VALUE, 1 },
               { "@abcdefghi", VALUE, -1 },
               { "%JKLMNOPQR", DIFFERENCE, 1 },
               { "%jklmnopqr", DIFFERENCE, -1 },
               { "@STUVWXYZs", REPEAT, 1 } };
  for (gsize i = 0; letter && i < G_N_ELEMENTS (sets); i++) {
    const char *found = strchr (sets[i].letters, letter);
    if (found) {
      *form = sets[i].form;
      *sign = sets[i].sign;
      *digit = (int) (found - sets[i].letters);
      return TRUE;
    }
  }
  return FALSE;
}

/* E is a digit in compressed tables and an exponent in plain ones. It is taken for a digit if there are
 * other letters, or if without it a line would hold an x and nothing else. */
static gboolean
is_compressed (VtLines lines)
{
  VtSpan line;
  while (vt_lines_next (&lines, &line) && !vt_span_starts (line, "##")) {
    line = vt_jcamp_drop_comment (line);
    gboolean separated = FALSE, has_e = FALSE;
    for (gsize i = 0; i < line.length; i++) {
      char c = line.start[i];
      if (c == 'E' || c == 'e')
        has_e = TRUE;
      else if (g_ascii_isalpha (c) || c == '@' || c == '%')
        return TRUE;
      separated |= i > 0 && !g_ascii_isalnum (c) && c != '.';
    }
    if (has_e && !separated)
      return TRUE;
  }
  return FALSE;
}

static const char *
skip_digits (const char *at, const char *end, char point)
{
  /* A decimal comma has a digit after it, which a comma between two numbers then has not. */
  while (at < end &&
         (g_ascii_isdigit (*at) || *at == '.' || (*at == point && at + 1 < end && g_ascii_isdigit (at[1]))))
    at++;
  return at;
}

/* Takes the item at the start of `rest`, or leaves it there if it is malformed. */
static gboolean
take_item (VtSpan *rest, const Table *table, Item *item)
{
  const char *start = rest->start, *end = start + rest->length,
             *at = skip_digits (start + 1, end, table->point);
  int sign, digit;
  *item = (Item){ VALUE, NAN };
  if (*start == '?') {
    at = start + 1;
  } else if (read_letter (*start, &item->form, &sign, &digit)) {
    char text[VT_NUMBER_SIZE];
    if (at - start > VT_NUMBER_SIZE)
      return FALSE;
    memcpy (text, start, (gsize) (at - start));
    text[0] = (char) ('0' + digit);
    if (!vt_number_parse (text, at - start, '.', &item->number))
      return FALSE;
    item->number *= sign;
  } else {
    if (!table->compressed && end - at >= 2 && (*at == 'E' || *at == 'e'))
      at = skip_digits (at + 2, end, table->point);
    if (!vt_number_parse (start, at - start, table->point, &item->number))
      return FALSE;
  }
  *rest = (VtSpan){ at, (gsize) (end - at) };
  return TRUE;
}

static gboolean
skip_separators (VtSpan *rest)
{
  while (rest->length > 0 && ((guchar) *rest->start <= ' ' || *rest->start == ',' || *rest->start == ';'))
    *rest = (VtSpan){ rest->start + 1, rest->length - 1 };
  return rest->length > 0;
}

static double
last_value (const Table *table)
{
  return table->values->len > 0 ? g_array_index (table->values, double, table->values->len - 1) : NAN;
}

static gboolean
append (Table *table, Item item, GError **error)
{
  double times = item.form == REPEAT ? item.number - 1 : 1;
  if (item.form != REPEAT)
    table->last = item;
  if (table->values->len + times > 2 * VT_MAX_BANDS)
    return vt_check_size (1, (guint64) MIN (table->values->len + times, G_MAXUINT32), error);
  for (int i = 0; i < times; i++) {
    double value = table->last.number + (table->last.form == DIFFERENCE ? last_value (table) : 0);
    g_array_append_val (table->values, value);
  }
  return TRUE;
}

static gboolean
read_line (Table *table, const VtLines *lines, VtSpan line, gboolean pairs, GError **error)
{
  for (gsize position = 0; skip_separators (&line); position++) {
    Item item;
    if (!take_item (&line, table, &item))
      return vt_lines_fail_number (lines, line, error);
    if (!pairs && position == 0) /* the line's x, which follows from FIRSTX and LASTX */
      continue;
    gboolean is_check = !pairs && position == 1 && table->last.form == DIFFERENCE && item.form == VALUE;
    if (is_check) {
      if (table->failed_line)
        return vt_fail (error, VT_ERROR_DATA,
                        _ ("Line %zu does not continue from the line before it, so the file is damaged. Copy "
                           "or export it again"),
                        table->failed_line);
      if (fabs (item.number - last_value (table)) > 1e-9 * fabs (item.number) + 1e-9)
        table->failed_line = lines->number;
      table->last = item;
    } else if (!append (table, item, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
vt_jcamp_read_table (VtRawFile *raw_file, VtLines *lines, gboolean pairs, char point, GArray *values,
                     GError **error)
{
  Table table = {
    .values = values, .point = point, .compressed = !pairs && is_compressed (*lines), .last = { VALUE, NAN }
  };
  VtSpan line;
  for (VtLines next = *lines; vt_lines_next (&next, &line) && !vt_span_starts (line, "##"); *lines = next)
    if (!read_line (&table, &next, vt_jcamp_drop_comment (line), pairs, error))
      return FALSE;
  /* Some programs write a wrong final check. */
  if (table.failed_line)
    vt_raw_file_warn (raw_file, _ ("The check value on line %zu is wrong, so the last points may be too"),
                      table.failed_line);
  return TRUE;
}
