#include "app/help/markdown.h"

static void
block_free (gpointer data)
{
  VtBlock *block = data;
  g_string_free (block->text, TRUE);
  g_free (block->detail);
  g_ptr_array_unref (block->rows);
  g_free (block);
}

/* Takes `detail`. */
static VtBlock *
add_block (GPtrArray *blocks, VtBlockKind kind, gsize level, const char *text, char *detail)
{
  VtBlock *block = g_new (VtBlock, 1);
  *block = (VtBlock){ kind, (guint) level, g_string_new (text), NULL,
                      g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev) };
  block->detail = detail;
  g_ptr_array_add (blocks, block);
  return block;
}

/* The pattern's groups, counted from 1, or NULL if the line does not match. */
static GStrv
match (const char *pattern, const char *line)
{
  GStrv parts = g_regex_split_simple (pattern, line, 0, 0);
  if (g_strv_length (parts) < 2)
    g_clear_pointer (&parts, g_strfreev);
  return parts;
}

/* As code hosts make them: lower case, hyphens for spaces, no punctuation. */
static char *
dup_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);
  for (const char *at = heading; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_unichar_tolower (g_utf8_get_char (at));
    if (letter == ' ')
      g_string_append_c (anchor, '-');
    else if (g_unichar_isalnum (letter) || letter == '-' || letter == '_')
      g_string_append_unichar (anchor, letter);
  }
  return g_string_free (anchor, FALSE);
}

static void
add_row (VtBlock *table, const char *line)
{
  gboolean is_rule = line[strspn (line, "|-: ")] == '\0';
  if (is_rule)
    return;
  g_auto (GStrv) parts = g_regex_split_simple ("(?<!\\\\)\\|", line + 1, 0, 0);
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  for (char **part = parts; *part; part++) {
    gboolean after_closing_bar = !part[1] && **part == '\0';
    if (after_closing_bar)
      break;
    g_autoptr (GString) cell = g_string_new (g_strstrip (*part));
    g_string_replace (cell, "\\|", "|", 0);
    g_strv_builder_add (cells, cell->str);
  }
  g_ptr_array_add (table->rows, g_strv_builder_end (cells));
  g_string_append (table->text, line);
}

/* These three each add a block if the line is of their kind, and else return NULL. A look at the first letter
 * spares most lines the pattern. */
static VtBlock *
try_heading (GPtrArray *blocks, const char *line)
{
  g_auto (GStrv) parts = *line == '#' ? match ("^(#+) (.*)", line) : NULL;
  if (!parts)
    return NULL;
  return add_block (blocks, VT_BLOCK_HEADING, strlen (parts[1]), parts[2], dup_anchor (parts[2]));
}

static VtBlock *
try_picture (GPtrArray *blocks, const char *line)
{
  g_auto (GStrv) parts = *line == '!' ? match ("^!\\[(.*)\\]\\((.+)\\)$", line) : NULL;
  if (!parts)
    return NULL;
  return add_block (blocks, VT_BLOCK_PICTURE, 0, parts[1], g_strdup (parts[2]));
}

static VtBlock *
try_item (GPtrArray *blocks, const char *line, gsize indent, gboolean in_paragraph)
{
  if (!strchr ("-*123456789", *line))
    return NULL;
  /* A wrapped paragraph may start a line with "2024. ", but hardly with "1. ". */
  g_auto (GStrv) parts = match (in_paragraph ? "^([-*]|1\\.) +(.*)" : "^([-*]|\\d+\\.) +(.*)", line);
  if (!parts)
    return NULL;
  const char *bullet = g_ascii_isdigit (*line) ? parts[1] : "•";
  return add_block (blocks, VT_BLOCK_ITEM, indent, parts[2], g_strdup (bullet));
}

/* Adds a line of prose to the block that is still `open`, if any, or starts another. Returns the open one. */
static VtBlock *
add_line (GPtrArray *blocks, VtBlock *open, const char *line, gsize indent)
{
  if (try_heading (blocks, line) || try_picture (blocks, line))
    return NULL;
  VtBlock *item = try_item (blocks, line, indent, open && open->kind == VT_BLOCK_PARAGRAPH);
  if (item)
    return item;

  gboolean in_table = open && open->kind == VT_BLOCK_TABLE;
  if (*line == '|' && (!open || in_table)) {
    if (!open)
      open = add_block (blocks, VT_BLOCK_TABLE, 0, NULL, NULL);
    add_row (open, line);
  } else if (open && !in_table) {
    g_string_append_printf (open->text, " %s", line);
  } else {
    open = add_block (blocks, VT_BLOCK_PARAGRAPH, 0, line, NULL);
  }
  return open;
}

GPtrArray *
vt_markdown_parse (const char *text)
{
  GPtrArray *blocks = g_ptr_array_new_with_free_func (block_free);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  VtBlock *open = NULL;
  for (char **line = lines; *line; line++) {
    gsize indent = strspn (g_strchomp (*line), " ");
    gboolean in_code = open && open->kind == VT_BLOCK_CODE;
    if (g_str_has_prefix (*line + indent, "```"))
      open = in_code ? NULL : add_block (blocks, VT_BLOCK_CODE, indent, NULL, NULL);
    else if (in_code)
      g_string_append_printf (open->text, "%s%s", open->text->len ? "\n" : "",
                              *line + MIN (indent, open->level));
    else if (**line == '\0')
      open = NULL;
    else
      open = add_line (blocks, open, *line + indent, indent);
  }
  return blocks;
}

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);
  g_string_append (markup, escaped);
}

/* The groups of SPAN_PATTERN. */
enum {
  ESCAPE = 1,
  CODE,
  LINK,
  TARGET,
  BOLD,
  ITALIC
};

static const char SPAN_PATTERN[] = "\\\\([[:punct:]])"                  /* ESCAPE */
                                   "|`([^`]+)`"                         /* CODE */
                                   "|\\[([^]]+)\\]\\(([^) ]+)\\)"       /* LINK, TARGET */
                                   "|\\*\\*(.+?)\\*\\*"                 /* BOLD */
                                   "|(?<!\\w)\\*([^* ][^*]*)(?<! )\\*"; /* ITALIC */

static void
append_link (GString *markup, const GMatchInfo *info)
{
  g_autofree char *text = g_match_info_fetch (info, LINK);
  g_autofree char *target = g_match_info_fetch (info, TARGET);
  g_autofree char *inner = vt_markdown_dup_markup (text);
  gboolean can_follow = g_uri_peek_scheme (target) || !strchr (target, '/');
  if (!can_follow) {
    g_string_append (markup, inner);
    return;
  }
  g_string_append (markup, "<a href=\"");
  append_escaped (markup, target, -1);
  g_string_append_printf (markup, "\">%s</a>", inner);
}

static void
append_tagged (GString *markup, const char *tag, const char *text)
{
  g_autofree char *inner = vt_markdown_dup_markup (text);
  g_string_append_printf (markup, "<%s>%s</%s>", tag, inner, tag);
}

/* The last group that took part tells which kind of span matched. */
static void
append_span (GString *markup, const GMatchInfo *info)
{
  int group = g_match_info_get_match_count (info) - 1;
  g_autofree char *text = g_match_info_fetch (info, group);
  switch (group) {
  case CODE:
    g_string_append (markup, "<span font_family=\"monospace\" size=\"90%\" insert_hyphens=\"false\">");
    append_escaped (markup, text, -1);
    g_string_append (markup, "</span>");
    break;
  case TARGET:
    append_link (markup, info);
    break;
  case BOLD:
    append_tagged (markup, "b", text);
    break;
  case ITALIC:
    append_tagged (markup, "i", text);
    break;
  default:
    append_escaped (markup, text, -1);
  }
}

char *
vt_markdown_dup_markup (const char *text)
{
  static GRegex *spans;
  if (!spans)
    spans = g_regex_new (SPAN_PATTERN, 0, 0, NULL);
  GString *markup = g_string_new (NULL);
  g_autoptr (GMatchInfo) info = NULL;
  int done = 0, start, end;
  for (g_regex_match (spans, text, 0, &info); g_match_info_matches (info); g_match_info_next (info, NULL)) {
    g_match_info_fetch_pos (info, 0, &start, &end);
    append_escaped (markup, text + done, start - done);
    append_span (markup, info);
    done = end;
  }
  append_escaped (markup, text + done, -1);
  return g_string_free (markup, FALSE);
}
