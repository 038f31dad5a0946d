/* A heading or a field of an instrument's header, as words to look up.
 *
 * `spellings` are in lower case, with spaces between. One of several words is written run together: "cm1"
 * stands for "cm-1", "cm^-1" and "cm⁻¹". A star at either end stands for any more letters. */
#pragma once

#include "base/base.h"

typedef enum {
  VT_WITHIN_WORD,
  VT_WORD_ADJOINS, /* at a capital, a digit or a Chinese character, as in "TimeMs" and "B12" */
  VT_WORD_APART,   /* after a space or punctuation, and at both ends */
} VtWordBreak;

typedef struct {
  char *text; /* the letters and digits alone, in lower case and without accents */
  gsize length;
  guint8 *breaks; /* a VtWordBreak before each byte, and one at the end */
} VtWords;

/* A text too long for a label has no words. */
VtWords vt_words (const char *label);
void vt_words_clear (VtWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (VtWords, vt_words_clear)

gboolean vt_words_are (const VtWords *words, const char *spellings);        /* all of them together */
gboolean vt_words_begin_with (const VtWords *words, const char *spellings); /* whole words at the start */
gboolean vt_words_have (const VtWords *words, const char *spellings);       /* whole words anywhere */

/* Whether so many bytes of such a text are one of the spellings. */
gboolean vt_is_spelt (const char *text, gsize length, const char *spellings);
