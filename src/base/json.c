#include "base/json.h"

#include <math.h>
#include <string.h>

#define MAX_DEPTH 32
#define LARGEST_WHOLE 1e15 /* a double holds every whole number up to here */

void
vt_json_add_number (JsonBuilder *builder, const char *name, double value)
{
  if (name)
    json_builder_set_member_name (builder, name);
  if (!isfinite (value))
    json_builder_add_null_value (builder);
  else if (value == floor (value) && fabs (value) < LARGEST_WHOLE)
    json_builder_add_int_value (builder, (gint64) value);
  else
    json_builder_add_double_value (builder, value);
}

void
vt_json_add_texts (JsonBuilder *builder, const char *name, const char *const *texts)
{
  if (name)
    json_builder_set_member_name (builder, name);
  json_builder_begin_array (builder);
  for (; texts && *texts; texts++)
    json_builder_add_string_value (builder, *texts);
  json_builder_end_array (builder);
}

static gboolean
is_list (const VtArrays *arrays)
{
  for (gsize i = 0; i < vt_arrays_length (arrays); i++) {
    char position[24];
    g_snprintf (position, sizeof position, "%zu", i);
    if (!vt_arrays_group_at (arrays, i) || !g_str_equal (vt_arrays_at (arrays, i)->name, position))
      return FALSE;
  }
  return vt_arrays_length (arrays) > 0;
}

static void
build_group (JsonBuilder *builder, const VtArrays *arrays, const char *path, const VtMatrixStore *matrices)
{
  gboolean list = is_list (arrays);
  if (list)
    json_builder_begin_array (builder);
  else
    json_builder_begin_object (builder);
  for (gsize i = 0; i < vt_arrays_length (arrays); i++) {
    const VtEntry *entry = vt_arrays_at (arrays, i);
    g_autofree char *inner = g_strconcat (path, *path ? "/" : "", entry->name, NULL);
    if (!list)
      json_builder_set_member_name (builder, entry->name);
    switch (entry->kind) {
    case VT_ENTRY_NUMBER:
      /* As null and 0, infinity and -0 would not read back as they were. */
      if (isinf (entry->number) || (entry->number == 0 && signbit (entry->number)))
        json_builder_add_double_value (builder, entry->number);
      else
        vt_json_add_number (builder, NULL, entry->number);
      break;
    case VT_ENTRY_TEXT:
      json_builder_add_string_value (builder, entry->text);
      break;
    case VT_ENTRY_TEXTS:
      vt_json_add_texts (builder, NULL, (const char *const *) entry->texts);
      break;
    case VT_ENTRY_GROUP:
      build_group (builder, entry->group, inner, matrices);
      break;
    case VT_ENTRY_MATRIX: {
      g_assert (matrices != NULL);
      g_autofree char *name = matrices->store (inner, entry->matrix, matrices->data);
      json_builder_begin_object (builder);
      json_builder_set_member_name (builder, "npy");
      json_builder_add_string_value (builder, name);
      json_builder_end_object (builder);
      break;
    }
    }
  }
  if (list)
    json_builder_end_array (builder);
  else
    json_builder_end_object (builder);
}

JsonNode *
vt_arrays_to_json (const VtArrays *arrays, const VtMatrixStore *matrices)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  build_group (builder, arrays, "", matrices);
  return json_builder_get_root (builder);
}

/* Each appends a mended copy of what starts at `at`, and gives the place after it. */
static const char *
mend_number (GString *out, const char *at)
{
  gsize length = strspn (at, "0123456789.e+-inf");
  gboolean has_point_after_exponent = memchr (at, 'e', length) && at[length - 2] == '.';
  if (*at == 'i')
    g_string_append (out, "1e999");
  else if (has_point_after_exponent)
    g_string_append_len (out, at, (gssize) (length - strlen (".0")));
  else
    g_string_append_len (out, at, (gssize) length);
  return at + length;
}

static const char *
mend_string (GString *out, const char *at)
{
  g_string_append_c (out, '"');
  for (at++; *at != '"'; at++) {
    if (*at == '\x1f') {
      g_string_append (out, "\\u001f");
    } else if (*at == '\\') {
      g_string_append_len (out, at, 2);
      at++;
    } else {
      g_string_append_c (out, *at);
    }
  }
  g_string_append_c (out, '"');
  return at + 1;
}

/* json-glib 1.6 writes three things that are not JSON: "1e+20.0", "inf.0" and a bare U+001F. */
char *
vt_json_to_text (JsonNode *node)
{
  g_autofree char *raw = json_to_string (node, TRUE);
  g_autofree char *text = g_utf8_make_valid (raw, -1);
  GString *out = g_string_sized_new (strlen (text) + 1);
  const char *at = text;
  while (*at) {
    if (*at == '"') {
      at = mend_string (out, at);
    } else if (g_ascii_isdigit (*at) || *at == 'i') {
      at = mend_number (out, at);
    } else {
      g_string_append_c (out, *at);
      at++;
    }
  }
  g_string_append_c (out, '\n');
  return g_string_free (out, FALSE);
}

static gboolean
holds_text (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == G_TYPE_STRING;
}

static gboolean read_node (VtArrays *into, const char *name, JsonNode *node, const VtMatrixStore *matrices,
                           GError **error);

static gboolean
read_members (VtArrays *group, JsonObject *object, const VtMatrixStore *matrices, GError **error)
{
  g_autoptr (GList) names = json_object_get_members (object);
  for (GList *name = names; name; name = name->next)
    if (!read_node (group, name->data, json_object_get_member (object, name->data), matrices, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_array (VtArrays *into, const char *name, JsonArray *array, const VtMatrixStore *matrices, GError **error)
{
  guint length = json_array_get_length (array), n_texts = 0;
  g_autofree const char **texts = g_new0 (const char *, length + 1);
  while (n_texts < length && holds_text (json_array_get_element (array, n_texts))) {
    texts[n_texts] = json_array_get_string_element (array, n_texts);
    n_texts++;
  }
  if (n_texts == length) {
    vt_arrays_set_texts (into, name, texts);
    return TRUE;
  }
  VtArrays *list = vt_arrays_add_group (into, name);
  for (guint i = 0; i < length; i++)
    if (!read_node (list, NULL, json_array_get_element (array, i), matrices, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_node (VtArrays *into, const char *name, JsonNode *node, const VtMatrixStore *matrices, GError **error)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    return read_array (into, name, json_node_get_array (node), matrices, error);
  if (JSON_NODE_HOLDS_OBJECT (node)) {
    JsonObject *object = json_node_get_object (node);
    JsonNode *npy = json_object_get_size (object) == 1 ? json_object_get_member (object, "npy") : NULL;
    if (!matrices || !holds_text (npy))
      return read_members (vt_arrays_add_group (into, name), object, matrices, error);
    g_autoptr (VtMatrix) matrix = matrices->fetch (json_node_get_string (npy), matrices->data, error);
    vt_arrays_set_matrix (into, name, matrix);
    return matrix != NULL;
  }
  if (holds_text (node))
    vt_arrays_set_text (into, name, json_node_get_string (node));
  else
    vt_arrays_set_number (into, name, JSON_NODE_HOLDS_NULL (node) ? NAN : json_node_get_double (node));
  return TRUE;
}

/* json-glib recurses without a limit. It also takes comments and single quotes, which could hide brackets. */
static gboolean
is_plain_and_shallow (const char *text, gsize length)
{
  int depth = 0;
  gboolean quoted = FALSE;
  for (gsize i = 0; i < length && depth <= MAX_DEPTH; i++) {
    char c = text[i];
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (c == '\\')
        i++;
    } else if (strchr ("'/#", c)) {
      return FALSE;
    } else if (c == '{' || c == '[') {
      depth++;
    } else if (c == '}' || c == ']') {
      depth = MAX (0, depth - 1);
    }
  }
  return depth <= MAX_DEPTH;
}

VtArrays *
vt_arrays_from_json (const char *text, gsize length, const VtMatrixStore *matrices, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) syntax = NULL;
  gboolean parsed = length > 0 && is_plain_and_shallow (text, length) &&
                    json_parser_load_from_data (parser, text, (gssize) length, &syntax);
  JsonNode *root = parsed ? json_parser_get_root (parser) : NULL;
  if (!root || !JSON_NODE_HOLDS_OBJECT (root)) {
    vt_fail (error, VT_ERROR_DATA, _ ("This is not valid JSON: %s"),
             syntax ? syntax->message : _ ("it must be one object, with no comments"));
    return NULL;
  }
  g_autoptr (VtArrays) arrays = vt_arrays_new ();
  if (!read_members (arrays, json_node_get_object (root), matrices, error))
    return NULL;
  return g_steal_pointer (&arrays);
}
