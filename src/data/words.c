#include "data/words.h"

#include <string.h>

#define LONGEST_LABEL 200

static gboolean
begins_word (gunichar before, gunichar next)
{
  return g_unichar_isdigit (before) != g_unichar_isdigit (next) ||
         (g_unichar_islower (before) && g_unichar_isupper (next)) ||
         g_unichar_get_script (before) == G_UNICODE_SCRIPT_HAN ||
         g_unichar_get_script (next) == G_UNICODE_SCRIPT_HAN;
}

VtWords
vt_words (const char *label)
{
  /* NFKD parts accents from their letters, and makes plain digits of raised ones. */
  g_autofree char *plain =
      strlen (label) <= LONGEST_LABEL ? g_utf8_normalize (label, -1, G_NORMALIZE_NFKD) : NULL;
  GString *text = g_string_new (NULL), *breaks = g_string_new (NULL);
  gunichar before = 0; /* at the start, and after punctuation */
  for (const char *at = plain; at && *at; at = g_utf8_next_char (at)) {
    gunichar next = g_utf8_get_char (at);
    if (g_unichar_ismark (next))
      continue;
    if (!g_unichar_isalnum (next)) {
      before = 0;
      continue;
    }
    if (!before)
      g_string_append_c (breaks, VT_WORD_APART);
    else if (begins_word (before, next))
      g_string_append_c (breaks, VT_WORD_ADJOINS);
    g_string_append_unichar (text, g_unichar_tolower (next));
    while (breaks->len < text->len)
      g_string_append_c (breaks, VT_WITHIN_WORD);
    before = next;
  }
  g_string_append_c (breaks, VT_WORD_APART);
  VtWords words = { .length = text->len };
  words.text = g_string_free (text, FALSE);
  words.breaks = (guint8 *) g_string_free (breaks, FALSE);
  return words;
}

void
vt_words_clear (VtWords *words)
{
  g_clear_pointer (&words->text, g_free);
  g_clear_pointer (&words->breaks, g_free);
}

static gboolean
matches (const char *text, gsize length, const char *spelling, gsize size)
{
  gboolean open_start = spelling[0] == '*', open_end = spelling[size - 1] == '*';
  const char *core = open_start ? spelling + 1 : spelling;
  const char *end = open_end ? spelling + size - 1 : spelling + size;
  gsize core_size = (gsize) (end - core);
  if (core_size > length)
    return FALSE;
  if (open_start && open_end)
    return memmem (text, length, core, core_size) != NULL;
  if (open_start)
    return memcmp (text + length - core_size, core, core_size) == 0;
  return (open_end || core_size == length) && memcmp (text, core, core_size) == 0;
}

gboolean
vt_is_spelt (const char *text, gsize length, const char *spellings)
{
  while (*spellings) {
    gsize size = strcspn (spellings, " ");
    if (matches (text, length, spellings, size))
      return TRUE;
    spellings += size;
    if (*spellings == ' ')
      spellings++;
  }
  return FALSE;
}

gboolean
vt_words_are (const VtWords *words, const char *spellings)
{
  return vt_is_spelt (words->text, words->length, spellings);
}

static gboolean
is_spelt_from (const VtWords *words, gsize start, const char *spellings)
{
  for (gsize end = start + 1; end <= words->length; end++)
    if (words->breaks[end] != VT_WITHIN_WORD && vt_is_spelt (words->text + start, end - start, spellings))
      return TRUE;
  return FALSE;
}

gboolean
vt_words_begin_with (const VtWords *words, const char *spellings)
{
  return is_spelt_from (words, 0, spellings);
}

gboolean
vt_words_have (const VtWords *words, const char *spellings)
{
  for (gsize start = 0; start < words->length; start++)
    if (words->breaks[start] != VT_WITHIN_WORD && is_spelt_from (words, start, spellings))
      return TRUE;
  return FALSE;
}
