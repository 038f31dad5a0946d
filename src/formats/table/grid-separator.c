/* Which character separates the cells. The right one leaves the most digits standing as numbers, and splits
 * the most rows alike. */
#include <string.h>

#include "base/number.h"
#include "formats/table/cells.h"
#include "formats/table/grid-parts.h"

/* The earlier one wins a tie. */
#define CANDIDATES "\t;|, "

/* What a row scores beside its digits: for being split, and into as many cells as the row before. */
#define SPLIT_SCORE 1
#define ALIKE_SCORE 2

typedef struct {
  gsize digits, words;
  gboolean first_is_word;
} Tally;

/* As in 1.234,5. The text is not yet known to be UTF-8. */
static gboolean
is_grouped (const char *text)
{
  return strchr (text, '.') && strchr (text, ',') && g_str_is_ascii (text);
}

static gboolean
is_number (const char *text, gsize length)
{
  double number;
  if (vt_number_parse (text, (gssize) length, '.', &number) ||
      vt_number_parse (text, (gssize) length, ',', &number))
    return TRUE;
  return is_grouped (text) && vt_cell_is_number (text);
}

static void
tally_cell (gsize column, const char *text, gsize length, gpointer data)
{
  Tally *tally = data;
  if (is_number (text, length)) {
    for (gsize i = 0; i < length; i++)
      if (g_ascii_isdigit (text[i]))
        tally->digits++;
  } else if (length > 0) {
    tally->words++;
    if (column == 0)
      tally->first_is_word = TRUE;
  }
}

static gboolean
has_other_separator (const VtGrid *grid, gsize row)
{
  const VtGridRow *span = &g_array_index (grid->rows, VtGridRow, row);
  for (const char *other = ",;\t"; *other; other++)
    if (memchr (grid->text + span->start, *other, span->length))
      return TRUE;
  return FALSE;
}

/* Names hold spaces, so a space counts only between numbers, with a name before them or few among them. */
static gboolean
spaces_separate (const VtGrid *grid, gsize row, const Tally *tally, gsize count)
{
  if (tally->words == 0)
    return TRUE;
  gboolean few_words = (tally->words == 1 && tally->first_is_word) || count > 3 * tally->words;
  return few_words && !has_other_separator (grid, row);
}

static gsize
score_separator (const VtGrid *grid)
{
  gsize score = 0, count_before = 0;
  for (gsize r = 0; r < grid->rows->len; r++) {
    Tally tally = { 0 };
    gsize count = vt_grid_visit (grid, r, tally_cell, &tally);
    if (count > 1 && (grid->separator != ' ' || spaces_separate (grid, r, &tally, count))) {
      score += tally.digits + SPLIT_SCORE;
      if (count == count_before)
        score += ALIKE_SCORE;
    }
    count_before = count;
  }
  return score;
}

void
vt_grid_choose_separator (VtGrid *grid, VtRun *run)
{
  char best = ',';
  gsize best_score = 0;
  for (const char *candidate = CANDIDATES; *candidate; candidate++) {
    grid->separator = *candidate;
    if (!memchr (grid->text, *candidate, MIN (grid->length, VT_GRID_HEAD_BYTES)))
      continue;
    vt_grid_index_head (grid, run, NULL);
    gsize score = score_separator (grid);
    if (score > best_score) {
      best = *candidate;
      best_score = score;
    }
  }
  grid->separator = best;
}
