/* What the files that read a workbook share. */
#pragma once

#include "base/run.h"

typedef enum {
  VT_XLSX_PLAIN,
  VT_XLSX_DATE,
  VT_XLSX_PERCENT,
  VT_XLSX_PADDED, /* plus the digits that a format such as 000 fills with zeros */
} VtXlsxStyle;

typedef struct {
  GBytes *bytes;
  VtRun *run;
  GPtrArray *strings; /* the shared ones */
  GByteArray *styles; /* VtXlsxStyle, per cell format */
  gboolean from_1904; /* its dates count from then */
  guint64 unpacked;   /* bytes so far */
} VtWorkbook;

/* Streams a member of the archive through `parser`. One that is absent counts as empty. */
gboolean vt_xlsx_parse (VtWorkbook *book, const char *member, const GMarkupParser *parser, gpointer data,
                        GError **error);

/* These ignore namespace prefixes. An attribute that is absent is "". */
gboolean vt_xlsx_is (const char *name, const char *wanted);
const char *vt_xlsx_attribute (const char **names, const char **values, const char *wanted);
gboolean vt_xlsx_has_parent (GMarkupParseContext *context, const char *name);

/* Whether the text just met is part of a string, and no guide to its pronunciation. */
gboolean vt_xlsx_in_string (GMarkupParseContext *context);

/* `is_table` tells whether at least two rows have at least two values. */
GString *vt_xlsx_read_cells (VtWorkbook *book, const char *member, gboolean *is_table, GError **error);
