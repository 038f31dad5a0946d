#include "formats/table/cells.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/table.h"
#include "data/coal.h"
#include "data/listing.h"

#define DIGITS "0123456789"
#define LONGEST_NUMBER 100
#define LARGEST_LABEL 20
#define FAR_BELOW 10 /* times, which is halfway between a percentage and its fraction */

static gboolean
is_space (gunichar c)
{
  return g_unichar_isspace (c) || c == 0x200b || c == 0xfeff;
}

char *
vt_cell_clean (const char *text)
{
  const char *end = text + strlen (text);
  while (text < end && is_space (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  while (end > text && is_space (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  text = vt_field_unguard (text);
  char *copy = g_strndup (text, (gsize) MAX (end - text, 0));
  if (g_str_is_ascii (copy))
    return copy;
  g_autofree char *decomposed = copy;
  return g_utf8_normalize (decomposed, -1, G_NORMALIZE_NFC);
}

/* Copies a number without the marks between its thousands, if it has such. */
static gboolean
ungroup (const char *text, char mark, char *plain)
{
  gsize sign = strspn (text, "+-"), lead = strspn (text + sign, DIGITS);
  if (lead < 1 || lead > 3 || text[sign] == '0' || text[sign + lead] != mark)
    return FALSE;
  plain = mempcpy (plain, text, sign + lead);
  for (text += sign + lead; *text == mark && strspn (text + 1, DIGITS) == 3; text += 4)
    plain = mempcpy (plain, text + 1, 3);
  g_strlcpy (plain, text, LONGEST_NUMBER);
  return *text != mark && *text != 'e' && *text != 'E';
}

static VtCellKind
parse_typed (const char *text, char point, double *value)
{
  char other = point == '.' ? ',' : '.', plain[2 * LONGEST_NUMBER];
  if (vt_number_parse (text, -1, point, value))
    return VT_CELL_NUMBER;
  if (ungroup (text, other, plain) && vt_number_parse (plain, -1, point, value))
    return vt_number_parse (text, -1, other, &(double){ 0 }) ? VT_CELL_GROUPED : VT_CELL_NUMBER;
  if (vt_number_parse (text, -1, other, value))
    return VT_CELL_NUMBER;
  for (const char *mark = (char[]){ ' ', '\'', point, 0 }; *mark; mark++)
    if (ungroup (text, *mark, plain) &&
        (vt_number_parse (plain, -1, other, value) || vt_number_parse (plain, -1, point, value)))
      return VT_CELL_NUMBER;
  return VT_CELL_NO_NUMBER;
}

VtCellKind
vt_cell_number (const char *text, char point, double *value)
{
  if (vt_number_parse (text, -1, point, value))
    return VT_CELL_NUMBER;
  if (!*text || g_ascii_isalpha (*text) || strlen (text) >= LONGEST_NUMBER)
    return VT_CELL_NO_NUMBER;
  g_autofree char *typed =
      g_str_is_ascii (text) ? g_strdup (text) : g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  gsize length = strlen (g_strstrip (typed));
  if (length == 0 || length >= LONGEST_NUMBER)
    return VT_CELL_NO_NUMBER;
  gboolean percent = typed[length - 1] == '%';
  typed[length - percent] = '\0';
  const char *digits = g_strchomp (typed) + (typed[0] == '\'');
  VtCellKind kind = parse_typed (digits, point, value);
  return kind && percent ? VT_CELL_PERCENT : kind;
}

gboolean
vt_cell_is_number (const char *text)
{
  return vt_cell_number (text, '.', &(double){ 0 }) != VT_CELL_NO_NUMBER;
}

static gboolean
is_one_of (const char *text, const char *const *words)
{
  while (*words && g_ascii_strcasecmp (text, *words) != 0)
    words++;
  return *words != NULL;
}

/* These cannot be the name of a class either. */
static gboolean
is_placeholder (const char *text)
{
  return g_str_equal (text, "NA") ||
         is_one_of (text, (const char *[]){ "", "n/a", "#N/A", "nan", "null", NULL });
}

gboolean
vt_cell_is_missing (const char *text)
{
  static const char *const words[] = {
    "na",      "n.a.",    "nd",      "n.d.",  "bdl",    "lod",      "<lod",
    "<loq",    "none",    "missing", "inf",   "-inf",   "infinity", "-",
    "--",      "---",     "–",       "—",     "/",      "?",        ".",
    "#DIV/0!", "#VALUE!", "#REF!",   "#NUM!", "未检出", "未测",     VT_CELL_UNCALCULATED,
    NULL
  };
  if (is_placeholder (text) || is_one_of (text, words))
    return TRUE;
  const char *rest = g_utf8_next_char (text);
  return g_utf8_strchr ("<>≤≥＜＞", -1, g_utf8_get_char (text)) && vt_cell_is_number (rest + (*rest == '='));
}

void
vt_signs_add (VtSigns *signs, const char *text)
{
  const char *point = strrchr (text, '.'), *comma = strrchr (text, ',');
  double by_point, by_comma;
  if ((!point && !comma) || !vt_cell_number (text, '.', &by_point) || !vt_cell_number (text, ',', &by_comma))
    return;
  if (by_point != by_comma)
    signs->open = comma ? text : signs->open;
  else if (point && comma)
    *(point > comma ? &signs->points : &signs->commas) += 1;
  else if (point)
    *(point == strchr (text, '.') ? &signs->points : &signs->commas) += 1;
  else
    *(comma == strchr (text, ',') ? &signs->commas : &signs->points) += 1;
}

char
vt_signs_choose (const VtSigns *signs, char fallback)
{
  return (char) (signs->commas > signs->points ? ',' : signs->points > 0 ? '.' : fallback);
}

gboolean
vt_cell_ask_decimal (const char *text, GError **error)
{
  return vt_fail_with (error, VT_ERROR_AMBIGUOUS, VT_REMEDY (VT_SETTING_DECIMAL_SIGN, "point|comma"),
                       _ ("The comma in “%s” can mark decimals or thousands. Choose the decimal sign"), text);
}

/* Labels such as 1, 2, 3a are no measurements with a slip among them. Nor are the classes "< 10" and "≥ 10"
 * measurements beyond a limit. */
static gboolean
holds_numbers (const char *name, const char *const *cells, gsize n, char point)
{
  gsize numbers = 0, words = 0, limits = 0;
  gboolean measured = vt_coal_recognise (name, NULL) != VT_COAL_OTHER, classes = FALSE;
  for (gsize i = 0; i < n; i++) {
    double value;
    if (!cells[i])
      continue;
    if (vt_cell_number (cells[i], point, &value)) {
      numbers++;
      measured = measured || value != floor (value) || fabs (value) > LARGEST_LABEL;
    } else if (vt_cell_is_missing (cells[i])) {
      limits += *cells[i] == '<' || *cells[i] == '#';
      classes = classes || g_str_has_prefix (cells[i], "≥") || *cells[i] == '>';
    } else {
      words++;
    }
  }
  return numbers > words ? measured || numbers >= 10 * words : words == 0 && limits > 0 && !classes;
}

/* The least of the values written with a percent sign; 0 if there are none. */
static double
least_percentage (const char *const *cells, gsize n, char point)
{
  double least = INFINITY, value;
  for (gsize i = 0; i < n; i++)
    if (cells[i] && vt_cell_number (cells[i], point, &value) == VT_CELL_PERCENT && value > 0)
      least = fmin (least, value);
  return isinf (least) ? 0 : least;
}

static void
fill_numbers (VtDataset *draft, const char *source, VtColumn *column, const char *const *cells, char point)
{
  g_auto (VtListing) lost = { 0 }, grouped = { 0 }, fractions = { 0 };
  double least = least_percentage (cells, column->n, point);
  for (gsize i = 0; i < column->n; i++) {
    double value, plain;
    VtCellKind kind = cells[i] ? vt_cell_number (cells[i], point, &value) : VT_CELL_NO_NUMBER;
    if (kind == VT_CELL_NUMBER && value > 0 && value <= 1 && FAR_BELOW * value < least)
      vt_listing_add (&fractions, "“%s” (%s)", cells[i], draft->scans[i].sample);
    else if (kind && strlen (cells[i]) < 16 && vt_number_parse (cells[i], -1, '.', &plain) && plain == value)
      vt_column_set_text (column, i, cells[i]);
    else if (kind)
      vt_column_set_number (column, i, value);
    else if (cells[i] && *cells[i])
      vt_listing_add (&lost, "“%s” (%s)", cells[i], draft->scans[i].sample);
    if (kind == VT_CELL_GROUPED)
      vt_listing_add (&grouped, "“%s” (%s)", cells[i], draft->scans[i].sample);
    if (kind == VT_CELL_PERCENT && !column->unit)
      column->unit = g_strdup ("%");
  }
  if (lost.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL,
                       _ ("In column “%s”, what is no number counts as missing: %s"), column->name,
                       vt_listing_text (&lost));
  if (fractions.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL,
                       _ ("Column “%s” holds percentages, and these may be fractions. They count as missing "
                          "until they have a percent sign too: %s"),
                       column->name, vt_listing_text (&fractions));
  if (grouped.count > 0)
    vt_dataset_notify (
        draft, VT_NOTICE_WARNING, source, NULL,
        _ ("In column “%s”, these are read as thousands, since the table’s decimal sign is “%c”: %s"),
        column->name, point, vt_listing_text (&grouped));
}

/* Labels that differ in letter case, width or a full stop alone are one label, in its commonest spelling.
 * Single letters stay apart, since grades are written so. */
static void
fill_labels (VtDataset *draft, const char *source, VtColumn *column, const char *const *cells)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) usual = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_full ((guint) column->n, g_free);
  for (gsize i = 0; i < column->n; i++) {
    char *text = (char *) (cells[i] && !is_placeholder (cells[i]) ? cells[i] : "");
    g_autofree char *narrow = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
    gssize length = (gssize) strlen (narrow) - g_str_has_suffix (narrow, ".");
    g_ptr_array_add (keys, length > 1 ? g_utf8_casefold (narrow, length) : g_strdup (text));
    gsize count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, text)) + 1;
    g_hash_table_insert (counts, text, GSIZE_TO_POINTER (count));
    const char *leader = g_hash_table_lookup (usual, keys->pdata[i]);
    if (!leader || count > GPOINTER_TO_SIZE (g_hash_table_lookup (counts, leader)))
      g_hash_table_insert (usual, g_strdup (keys->pdata[i]), text);
  }
  g_auto (VtListing) respelt = { 0 };
  for (gsize i = 0; i < column->n; i++) {
    vt_column_set_text (column, i, g_hash_table_lookup (usual, keys->pdata[i]));
    if (column->texts[i] && g_strcmp0 (column->texts[i], cells[i]) != 0)
      vt_listing_add (&respelt, "“%s” → “%s” (%s)", cells[i], column->texts[i], draft->scans[i].sample);
  }
  if (respelt.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL,
                       _ ("In column “%s”, labels that are spelt nearly alike are taken as one: %s"),
                       column->name, vt_listing_text (&respelt));
}

/* As in "12.1 ± 0.2" or "25.1 MJ/kg", but not in a date or a size class. */
static gboolean
is_annotated_number (const char *text)
{
  const char *sign = text + strspn (text, DIGITS);
  gsize decimals = sign > text && (*sign == '.' || *sign == ',') ? strspn (sign + 1, DIGITS) : 0;
  return decimals > 0 && !strchr (".,-_", sign[1 + decimals]);
}

static void
doubt_labels (VtDataset *draft, const char *source, const VtColumn *column)
{
  const char *example = NULL;
  gsize count = 0;
  for (gsize i = 0; i < column->n; i++) {
    if (column->texts[i] && is_annotated_number (column->texts[i])) {
      example = column->texts[i];
      count++;
    }
  }
  if (2 * count > column->n)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, source, NULL,
                       _ ("Column “%s” is read as labels, since its cells hold more than a number, as in "
                          "“%s”. For a target or an input, leave just the numbers"),
                       column->name, example);
}

VtColumn *
vt_cells_to_column (VtDataset *draft, const char *source, const char *name, const char *const *cells,
                    char point, GError **error)
{
  VtSigns signs = { 0 };
  for (gsize i = 0; i < draft->n_scans; i++)
    if (cells[i])
      vt_signs_add (&signs, cells[i]);
  point = vt_signs_choose (&signs, point);
  gboolean numeric = holds_numbers (name, cells, draft->n_scans, point ? point : '.');
  if (numeric && !point && signs.open) {
    vt_cell_ask_decimal (signs.open, error);
    return NULL;
  }
  VtColumn *column = vt_column_new (name, draft->n_scans);
  g_ptr_array_add (draft->columns, column);
  if (numeric) {
    fill_numbers (draft, source, column, cells, point ? point : '.');
    vt_coal_recognise (name, &column->basis);
  } else {
    fill_labels (draft, source, column, cells);
    doubt_labels (draft, source, column);
  }
  return column;
}
