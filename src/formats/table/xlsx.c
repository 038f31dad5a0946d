/* The package of a workbook (ECMA-376): its members, sheets, shared strings and cell formats. */
#include "formats/table/xlsx.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "data/listing.h"
#include "formats/table/xlsx-parts.h"

#define BLOCK (64 << 10)
#define MOST_SHEETS 1000
#define MOST_PADDING 20
#define OPEN_DOCUMENT "application/vnd.oasis.opendocument"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

typedef struct {
  VtWorkbook book;
  GHashTable *targets;        /* relationship ID to member */
  GPtrArray *names, *members; /* of the visible sheets */
  GHashTable *formats;        /* number format ID to VtXlsxStyle */
  GString *string;
} Package;

static void
clear_package (Package *package)
{
  g_ptr_array_unref (package->book.strings);
  g_byte_array_unref (package->book.styles);
  g_hash_table_unref (package->targets);
  g_ptr_array_unref (package->names);
  g_ptr_array_unref (package->members);
  g_hash_table_unref (package->formats);
  g_string_free (package->string, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Package, clear_package)

static gboolean
begins (GBytes *bytes, const char *signature)
{
  return g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), signature, 4) == 0;
}

gboolean
vt_xlsx_recognise (GBytes *bytes)
{
  return begins (bytes, "PK\3\4") || begins (bytes, "\xd0\xcf\x11\xe0");
}

gboolean
vt_xlsx_is (const char *name, const char *wanted)
{
  const char *colon = strchr (name, ':');
  return strcmp (colon ? colon + 1 : name, wanted) == 0;
}

const char *
vt_xlsx_attribute (const char **names, const char **values, const char *wanted)
{
  for (gsize i = 0; names[i]; i++)
    if (vt_xlsx_is (names[i], wanted))
      return values[i];
  return "";
}

static gboolean
has_parent (GMarkupParseContext *context, const char *name)
{
  const GSList *stack = g_markup_parse_context_get_element_stack (context);
  return stack->next && vt_xlsx_is (stack->next->data, name);
}

gboolean
vt_xlsx_in_string (GMarkupParseContext *context)
{
  return vt_xlsx_is (g_markup_parse_context_get_element (context), "t") && !has_parent (context, "rPh");
}

static gboolean
damaged (const char *member, GError **error)
{
  return vt_fail (error, VT_ERROR_DATA, _ ("The workbook is damaged or incomplete at %s. Save it again"),
                  member);
}

static gboolean
check_unpacked (guint64 size, GError **error)
{
  return size <= VT_MAX_FILE_BYTES ||
         vt_fail (error, VT_ERROR_LIMIT, _ ("The workbook unpacks to more than the limit of 2 GiB"));
}

static gboolean
parse_member (VtWorkbook *book, Archive *archive, const char *member, GMarkupParseContext *context,
              GError **error)
{
  g_autofree char *block = g_malloc (BLOCK);
  g_autoptr (GError) failure = NULL;
  for (gboolean first = TRUE;; first = FALSE) {
    la_ssize_t length = archive_read_data (archive, block, BLOCK);
    if (length <= 0)
      return (length == 0 && g_markup_parse_context_end_parse (context, NULL)) || damaged (member, error);
    book->unpacked += (guint64) length;
    if (!check_unpacked (book->unpacked, error) || !vt_run_check (book->run, error))
      return FALSE;
    gssize mark = first && length >= 3 && memcmp (block, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (g_markup_parse_context_parse (context, block + mark, length - mark, &failure))
      continue;
    if (failure->domain != VT_ERROR)
      return damaged (member, error);
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
}

gboolean
vt_xlsx_parse (VtWorkbook *book, const char *member, const GMarkupParser *parser, gpointer data,
               GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  archive_read_support_format_zip_seekable (archive);
  if (archive_read_open_memory (archive, g_bytes_get_data (book->bytes, NULL),
                                g_bytes_get_size (book->bytes)) != ARCHIVE_OK)
    return damaged (member, error);
  struct archive_entry *entry;
  int status;
  while ((status = archive_read_next_header (archive, &entry)) == ARCHIVE_OK || status == ARCHIVE_WARN) {
    const char *name = archive_entry_pathname (entry);
    if (!name || g_ascii_strcasecmp (name, member) != 0)
      continue;
    g_autoptr (GMarkupParseContext) context =
        g_markup_parse_context_new (parser, G_MARKUP_TREAT_CDATA_AS_TEXT, data, NULL);
    return check_unpacked ((guint64) archive_entry_size (entry), error) &&
           parse_member (book, archive, member, context, error);
  }
  return status == ARCHIVE_EOF || damaged (member, error);
}

/* A format shows a date or a time if a letter for one stands outside quotes and brackets. */
static VtXlsxStyle
style_of_code (const char *code)
{
  gsize zeros = strspn (code, "0");
  if (zeros > 1 && zeros <= MOST_PADDING && !code[zeros])
    return VT_XLSX_PADDED + (guint) zeros;
  for (; *code; code++) {
    if (*code == '"' || *code == '[')
      code = strchrnul (code + 1, *code == '"' ? '"' : ']');
    else if (strchr ("\\_*", *code))
      code++;
    else if (*code == '%')
      return VT_XLSX_PERCENT;
    else if (strchr ("ydhsYDHS", *code))
      return VT_XLSX_DATE;
    if (!*code)
      break;
  }
  return VT_XLSX_PLAIN;
}

static VtXlsxStyle
style_of_format (const Package *package, const char *id)
{
  gpointer own;
  if (g_hash_table_lookup_extended (package->formats, id, NULL, &own))
    return GPOINTER_TO_UINT (own);
  guint64 n = g_ascii_strtoull (id, NULL, 10);
  if (n == 9 || n == 10)
    return VT_XLSX_PERCENT;
  return (n >= 14 && n <= 22) || (n >= 27 && n <= 36) || (n >= 45 && n <= 47) || (n >= 50 && n <= 58)
             ? VT_XLSX_DATE
             : VT_XLSX_PLAIN;
}

/* The members that describe the workbook use different element names, so one parser serves them all. */
static void
start_element (GMarkupParseContext *context, const char *name, const char **keys, const char **values,
               gpointer data, GError **error)
{
  Package *package = data;
  if (vt_xlsx_is (name, "Relationship")) {
    g_autofree char *path = g_canonicalize_filename (vt_xlsx_attribute (keys, values, "Target"), "/xl");
    g_hash_table_insert (package->targets, g_strdup (vt_xlsx_attribute (keys, values, "Id")),
                         g_strdup (path + 1));
  } else if (vt_xlsx_is (name, "workbookPr")) {
    package->book.from_1904 |= strspn (vt_xlsx_attribute (keys, values, "date1904"), "1t") > 0;
  } else if (vt_xlsx_is (name, "sheet")) {
    const char *member = g_hash_table_lookup (package->targets, vt_xlsx_attribute (keys, values, "id"));
    if (member && !strstr (vt_xlsx_attribute (keys, values, "state"), "idden") &&
        package->names->len < MOST_SHEETS) {
      g_ptr_array_add (package->names, g_strdup (vt_xlsx_attribute (keys, values, "name")));
      g_ptr_array_add (package->members, g_strdup (member));
    }
  } else if (vt_xlsx_is (name, "numFmt") && has_parent (context, "numFmts")) {
    g_hash_table_insert (package->formats, g_strdup (vt_xlsx_attribute (keys, values, "numFmtId")),
                         GUINT_TO_POINTER (style_of_code (vt_xlsx_attribute (keys, values, "formatCode"))));
  } else if (vt_xlsx_is (name, "xf") && has_parent (context, "cellXfs")) {
    guint8 style = (guint8) style_of_format (package, vt_xlsx_attribute (keys, values, "numFmtId"));
    g_byte_array_append (package->book.styles, &style, 1);
  }
}

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  if (vt_xlsx_in_string (context))
    g_string_append_len (((Package *) data)->string, text, (gssize) length);
}

static void
end_element (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Package *package = data;
  if (vt_xlsx_is (name, "si")) {
    g_string_replace (package->string, "_x000D_", "", 0); /* how Excel writes a carriage return */
    g_ptr_array_add (package->book.strings, g_strdup (package->string->str));
    g_string_truncate (package->string, 0);
  }
}

static const GMarkupParser package_parser = { start_element, end_element, add_text };

static gboolean
open_package (Package *package, GBytes *bytes, VtRun *run, GError **error)
{
  *package = (Package){
    .book = { bytes, run, g_ptr_array_new_with_free_func (g_free), g_byte_array_new () },
    .targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .names = g_ptr_array_new_with_free_func (g_free),
    .members = g_ptr_array_new_with_free_func (g_free),
    .formats = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .string = g_string_new (NULL),
  };
  if (!begins (bytes, "PK\3\4"))
    return vt_fail (error, VT_ERROR_DATA,
                    _ ("This is an .xls file, a workbook with a password, or another program’s own format. "
                       "Save it as CSV, or as .xlsx without a password"));
  if (memmem (g_bytes_get_data (bytes, NULL), MIN (g_bytes_get_size (bytes), 128), OPEN_DOCUMENT,
              strlen (OPEN_DOCUMENT)))
    return vt_fail (
        error, VT_ERROR_DATA,
        _ ("This is an OpenDocument file (.ods), which Vitrain does not read. Save it as .xlsx or CSV"));
  if (!vt_xlsx_parse (&package->book, "xl/_rels/workbook.xml.rels", &package_parser, package, error) ||
      !vt_xlsx_parse (&package->book, "xl/workbook.xml", &package_parser, package, error))
    return FALSE;
  return package->names->len > 0 || vt_fail (error, VT_ERROR_DATA,
                                             _ ("This is a ZIP archive, but no .xlsx workbook. Unpack it, or "
                                                "save the table as .xlsx or CSV"));
}

GStrv
vt_xlsx_dup_sheets (GBytes *bytes, VtRun *run, GError **error)
{
  g_auto (Package) package;
  if (!open_package (&package, bytes, run, error))
    return NULL;
  g_ptr_array_add (package.names, NULL);
  return g_strdupv ((GStrv) package.names->pdata);
}

static GString *
read_named (Package *package, const char *sheet, GError **error)
{
  g_autofree char *wanted = g_utf8_casefold (sheet, -1);
  g_auto (VtListing) known = { 0 };
  guint64 number = 0;
  g_ascii_string_to_unsigned (sheet, 10, 1, package->names->len, &number, NULL);
  for (guint i = 0; i < package->names->len; i++) {
    g_autofree char *name = g_utf8_casefold (package->names->pdata[i], -1);
    number = g_str_equal (name, wanted) ? i + 1 : number;
    vt_listing_add (&known, "“%s”", (char *) package->names->pdata[i]);
  }
  if (number > 0)
    return vt_xlsx_read_cells (&package->book, package->members->pdata[number - 1], &(gboolean){ 0 }, error);
  vt_fail (error, VT_ERROR_DATA, _ ("There is no sheet “%s”. The sheets are: %s"), sheet,
           vt_listing_text (&known));
  return NULL;
}

static GString *
read_only_table (Package *package, GError **error)
{
  g_autoptr (GString) chosen = NULL;
  g_auto (VtListing) tables = { 0 };
  for (guint i = 0; i < package->names->len; i++) {
    gboolean is_table;
    g_autoptr (GString) text =
        vt_xlsx_read_cells (&package->book, package->members->pdata[i], &is_table, error);
    if (!text)
      return NULL;
    if (is_table)
      vt_listing_add (&tables, "“%s”", (char *) package->names->pdata[i]);
    if (is_table && !chosen)
      chosen = g_steal_pointer (&text);
  }
  if (tables.count == 1)
    return g_steal_pointer (&chosen);
  if (tables.count == 0)
    vt_fail (error, VT_ERROR_DATA, _ ("No sheet of the workbook holds a table"));
  else
    vt_fail_with (error, VT_ERROR_AMBIGUOUS,
                  VT_REMEDY (VT_SETTING_WORKSHEET, .other = VT_SETTING_LAB_WORKSHEET),
                  _ ("Several sheets hold tables: %s. Choose one"), vt_listing_text (&tables));
  return NULL;
}

GBytes *
vt_xlsx_read (GBytes *bytes, const char *sheet, VtRun *run, GError **error)
{
  g_auto (Package) package;
  if (!open_package (&package, bytes, run, error) ||
      !vt_xlsx_parse (&package.book, "xl/sharedStrings.xml", &package_parser, &package, error) ||
      !vt_xlsx_parse (&package.book, "xl/styles.xml", &package_parser, &package, error))
    return NULL;
  GString *text = sheet ? read_named (&package, sheet, error) : read_only_table (&package, error);
  return text ? g_string_free_to_bytes (text) : NULL;
}
