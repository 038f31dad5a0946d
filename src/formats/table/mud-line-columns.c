/* Which columns of a mud-line table hold the time and the level, and in what units, by their headings. */
#include "formats/table/headings.h"
#include "formats/table/mud-line.h"

#define NO_COLUMN G_MAXSIZE

static const struct {
  VtMudLineColumn kind;
  const char *spellings;
  double factor;
} units[] = {
  { VT_MUD_LINE_TIME, "s|secs?|seconds?|秒", 1 },
  { VT_MUD_LINE_TIME, "ms", 0.001 },
  { VT_MUD_LINE_TIME, "mins?|minutes?|分钟", 60 },
  { VT_MUD_LINE_LEVEL, "mm|millimet(?:er|re)s?|毫米", 1 },
  { VT_MUD_LINE_LEVEL, "cm|centimet(?:er|re)s?|厘米", 10 },
  { VT_MUD_LINE_LEVEL, "m|met(?:er|re)s?", 1000 },
};

static const char *const subjects[] = {
  [VT_MUD_LINE_TIME] = "t|time|elapsed|zeit|\\p{Han}*时间",
  [VT_MUD_LINE_LEVEL] =
      "h|height|descent|drop|depth|distance|position|level|mud|mudline|interface|\\p{Han}*(?:高度|距离)",
};

/* Units that these readings cannot be in, and whatever else stands alone in brackets. */
#define FOREIGN_UNITS "ml|inch|inches|hours?|hrs?|(?<=[(\\[])\\pL{1,3}(?=[)\\]])"

static gboolean
has_word (const char *heading, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(?<!\\pL)(?:%s)(?!\\pL)", words);
  return g_regex_match_simple (pattern, heading, G_REGEX_CASELESS, 0);
}

static VtMudLineColumn
other_kind (VtMudLineColumn kind)
{
  return kind == VT_MUD_LINE_TIME ? VT_MUD_LINE_LEVEL : VT_MUD_LINE_TIME;
}

/* 0 if the heading names no unit of this kind. */
static double
stated_factor (const char *heading, VtMudLineColumn kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (units[i].kind == kind && has_word (heading, units[i].spellings))
      return units[i].factor;
  return 0;
}

static gboolean
has_unit (const char *heading, VtMudLineColumn kind)
{
  return stated_factor (heading, kind) > 0;
}

double
vt_mud_line_unit (const VtMudLineTable *table, gsize column, VtMudLineColumn kind, gboolean *stated,
                  GError **error)
{
  const char *heading = table->headings[column];
  double factor = stated_factor (heading, kind);
  *stated = factor > 0;
  if (*stated)
    return factor;
  if (!has_word (heading, FOREIGN_UNITS) && !has_unit (heading, other_kind (kind)))
    return 1;
  vt_fail (error, VT_ERROR_DATA,
           kind == VT_MUD_LINE_TIME
               ? _ ("%s: column “%s” is not a time in s or min. Convert it, or choose another")
               : _ ("%s: column “%s” is not a length in mm, cm or m. Convert it, or choose another"),
           table->name, heading);
  return 0;
}

/* A point for the subject and one for the unit; -1 for a rate, an ID or a counter. */
static int
score_heading (const char *heading, VtMudLineColumn kind)
{
  gboolean is_rate = has_unit (heading, VT_MUD_LINE_TIME) && has_unit (heading, VT_MUD_LINE_LEVEL);
  if (is_rate || vt_heading_rank (heading) != VT_HEADING_OTHER)
    return -1;
  int score = 0;
  if (has_word (heading, subjects[kind]))
    score++;
  if (has_unit (heading, kind))
    score++;
  return score;
}

gboolean
vt_mud_line_heading_is_time (const char *heading)
{
  return score_heading (heading, VT_MUD_LINE_TIME) > 0;
}

/* Sets the first of the likeliest columns other than `taken`, and tells whether it is the only one. */
static gboolean
guess_column (const VtMudLineTable *table, VtMudLineColumn kind, gsize taken, gsize *column)
{
  int best = G_MININT;
  gboolean alone = TRUE;
  for (gsize j = 0; table->headings[j]; j++) {
    if (j == taken)
      continue;
    const char *heading = table->headings[j];
    /* A heading loses a point only if both its subject and its unit are of the other kind. */
    int score = score_heading (heading, kind) - score_heading (heading, other_kind (kind)) / 2;
    if (score > best) {
      best = score;
      *column = j;
      alone = TRUE;
    } else if (score == best) {
      alone = FALSE;
    }
  }
  return alone;
}

static gsize
find_last_named (const VtMudLineTable *table, const char *name)
{
  gsize found = NO_COLUMN;
  for (gsize j = 0; table->headings[j]; j++)
    if (g_ascii_strcasecmp (table->headings[j], name) == 0)
      found = j;
  return found;
}

gboolean
vt_mud_line_find_columns (const VtMudLineTable *table, const char *const names[2], gsize columns[2],
                          GError **error)
{
  g_autofree char *known = g_strjoinv (", ", table->headings);
  for (VtMudLineColumn kind = VT_MUD_LINE_TIME; kind <= VT_MUD_LINE_LEVEL; kind++) {
    columns[kind] = names[kind] ? find_last_named (table, names[kind]) : NO_COLUMN;
    if (names[kind] && columns[kind] == NO_COLUMN)
      return vt_fail (error, VT_ERROR_USAGE, _ ("%s has no column of numbers “%s”. It has: %s"), table->name,
                      names[kind], known);
  }
  gboolean sure = TRUE;
  for (VtMudLineColumn kind = VT_MUD_LINE_TIME; kind <= VT_MUD_LINE_LEVEL; kind++)
    if (!names[kind] && !guess_column (table, kind, columns[other_kind (kind)], &columns[kind]))
      sure = FALSE;
  /* Of two columns with no telling headings, the first is the time. */
  if (sure || table->values->cols == 2)
    return TRUE;
  return vt_fail_with (
      error, VT_ERROR_AMBIGUOUS, VT_REMEDY (VT_SETTING_TIME_COLUMN, .other = VT_SETTING_MUD_LINE_COLUMN),
      _ ("%s: say which columns hold the time and the mud line. It has: %s"), table->name, known);
}
