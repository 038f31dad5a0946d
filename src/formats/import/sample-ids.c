#include "formats/import/sample-ids.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "data/listing.h"
#include "formats/import/import-options.h"
#include "formats/import/lab-sheet.h"
#include "formats/import/paths.h"

#define TIME "t?(?<time>\\d+(?:[.,]\\d+)?) ?(?<unit>s|sec|min|h)?"
#define REPLICATE "(?:[-_. ]+\\(?(?:rep|r)?(?<replicate>\\d+)\\)?)?"

static const VtIdRule rules[] = {
  { "name", N_ ("File name"), N_ ("mk7.sig is sample mk7, in any folder"), "/(?<sample>[^/]+)$" },
  { "drop-number", N_ ("Name without its last number"), N_ ("mk7_1.sig and mk7_2.sig are two scans of mk7"),
    "/(?<sample>[^/]+?)" REPLICATE "$" },
  { "first-part", N_ ("First part of the name"), N_ ("mk7_top_1.sig is a scan of mk7"),
    "/(?<sample>[^/_ ]+)[^/]*$" },
  { "name-time", N_ ("Name, then time"), N_ ("mk7_30min.txt is mk7 at 30 minutes"),
    "/(?<sample>[^/]+?)[-_ ]+" TIME "$" },
  { "folder", N_ ("Folder name"), N_ ("mk7/a.sig and mk7/b.sig are two scans of mk7"),
    "/(?<sample>[^/]+)/[^/]+$" },
  { "folder-time", N_ ("Folder name, and time in the file name"), N_ ("mk7/30min.txt is mk7 at 30 minutes"),
    "/(?<sample>[^/]+)/(?:[^/]*[-_ ])?" TIME "$" },
  { "file", N_ ("File name with its extension"), N_ ("soil.001 and soil.002 are two samples"),
    "/(?<sample>[^/]+)$" },
  { "scan", N_ ("Every spectrum in a file"), N_ ("Each spectrum of batch.spc is a sample of its own"),
    "/(?<sample>[^/]+)$" },
  { NULL },
};

const VtIdRule *
vt_id_rules (void)
{
  return rules;
}

gboolean
vt_dataset_has_file_ids (const VtDataset *dataset)
{
  for (gsize i = 0; i < dataset->n_scans; i++)
    if (dataset->scans[i].header && dataset->scans[i].source)
      return TRUE;
  return FALSE;
}

typedef struct {
  VtDataset *draft;
  const VtIdRule *rule; /* NULL for the user's own expression */
  GRegex *regex;
  VtColumn *time, *replicate, *original;
} Naming;

/* The draft's own copy of a column, made or edited when it is first needed. */
static VtColumn *
column_for (Naming *naming, VtColumn **kept, const char *name, VtRole role)
{
  if (*kept)
    return *kept;
  const VtColumn *known = vt_dataset_column (naming->draft, name, NULL);
  g_autoptr (VtColumn) fresh =
      known ? vt_column_pick (known, NULL, 0) : vt_column_new (name, naming->draft->n_scans);
  fresh->role = role;
  vt_dataset_put_column (naming->draft, fresh);
  return *kept = fresh;
}

static char *
dup_file_subject (const Naming *naming, gsize scan)
{
  const char *source = naming->draft->scans[scan].source;
  g_autofree char *absolute = g_canonicalize_filename (source, NULL), *folder = g_path_get_dirname (absolute);
  if (!naming->rule || g_str_equal (naming->rule->id, "file"))
    return vt_path_dup_text (absolute);
  const VtColumn *names =
      g_str_equal (naming->rule->id, "scan") ? vt_dataset_column (naming->draft, VT_SCAN_COLUMN, NULL) : NULL;
  g_autofree char *place = vt_path_dup_text (folder), *stem = vt_path_dup_stem (source);
  g_autofree char *name =
      names && names->texts[scan] ? g_strdelimit (g_strdup (names->texts[scan]), "/", '-') : NULL;
  return g_strconcat (place, "/", stem, name ? ":" : NULL, name, NULL);
}

/* Tries the end of the path, and then more and more of it. */
static GMatchInfo *
match (const Naming *naming, const char *subject, gboolean is_path)
{
  for (const char *start = subject + (is_path && !naming->rule ? strlen (subject) : 0);; start--) {
    GMatchInfo *info = NULL;
    if ((start == subject || start[-1] == '/') && g_regex_match (naming->regex, start, 0, &info))
      return info;
    g_match_info_free (info);
    if (start == subject)
      return NULL;
  }
}

static char *
dup_group (const GMatchInfo *info, const char *name)
{
  g_autofree char *text = g_match_info_fetch_named (info, name);
  return text && *g_strstrip (text) ? g_steal_pointer (&text) : NULL;
}

static double
seconds_in (const char *unit)
{
  return g_ascii_tolower (unit[0]) == 'h' ? 3600 : g_ascii_tolower (unit[0]) == 'm' ? 60 : 1;
}

/* Times are kept in the first unit that is met. */
static void
take_time (Naming *naming, gsize scan, const GMatchInfo *info)
{
  g_autofree char *text = dup_group (info, "time"), *unit = dup_group (info, "unit");
  double time;
  if (!text || !vt_number_parse (g_strdelimit (text, ",", '.'), -1, '.', &time))
    return;
  VtColumn *column = column_for (naming, &naming->time, VT_TIME_COLUMN, VT_ROLE_TIME);
  if (unit && !column->unit)
    column->unit = g_strdup (unit);
  vt_column_set_number (column, scan, unit ? time * seconds_in (unit) / seconds_in (column->unit) : time);
}

static gboolean
name_scan (Naming *naming, gsize index)
{
  VtScan *scan = &naming->draft->scans[index];
  gboolean from_file = scan->header && scan->source;
  g_autofree char *subject = from_file ? dup_file_subject (naming, index)
                                       : g_strconcat (naming->rule ? "/" : "", scan->sample, NULL);
  g_autoptr (GMatchInfo) info = match (naming, subject, from_file);
  /* People end a pattern with $ where they mean the end of the name before its extension. */
  char *extension = strrchr (subject, '.');
  if (!info && from_file && !naming->rule && extension && !strchr (extension, '/')) {
    *extension = '\0';
    info = match (naming, subject, TRUE);
  }
  if (!info)
    return FALSE;
  g_autofree char *sample = dup_group (info, "sample"), *replicate = dup_group (info, "replicate");
  take_time (naming, index, info);
  if (replicate)
    vt_column_set_text (column_for (naming, &naming->replicate, VT_REPLICATE_COLUMN, VT_ROLE_NOTE), index,
                        replicate);
  if (!sample || g_str_equal (sample, scan->sample))
    return TRUE;
  if (!from_file)
    vt_column_set_text (column_for (naming, &naming->original, VT_ORIGINAL_ID_COLUMN, VT_ROLE_NOTE), index,
                        scan->sample);
  g_free (scan->sample);
  scan->sample = g_steal_pointer (&sample);
  return TRUE;
}

static GRegex *
compile (const char *pattern, const VtIdRule **rule, GError **error)
{
  for (*rule = rules; (*rule)->id && !g_str_equal ((*rule)->id, pattern);)
    ++*rule;
  *rule = (*rule)->id ? *rule : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GRegex) regex =
      g_regex_new (*rule ? (*rule)->regex : pattern, *rule ? G_REGEX_CASELESS : 0, 0, &failure);
  if (!regex)
    vt_fail (error, VT_ERROR_USAGE, _ ("The ID pattern is not a valid regular expression: %s"),
             failure->message);
  else if (g_regex_get_string_number (regex, "sample") < 0 && g_regex_get_string_number (regex, "time") < 0)
    vt_fail (error, VT_ERROR_USAGE,
             _ ("The ID pattern needs a group named sample or time, as in (?<sample>.+)_\\d+"));
  else
    return g_steal_pointer (&regex);
  return NULL;
}

static gboolean
apply_pattern (VtDataset *draft, gsize first, const char *pattern, gboolean files_only, GError **error)
{
  Naming naming = { .draft = draft };
  g_autoptr (GRegex) regex = naming.regex = compile (pattern, &naming.rule, error);
  if (!regex)
    return FALSE;
  g_auto (VtListing) missed = { 0 };
  const char *example = NULL;
  gsize matched = 0;
  for (gsize i = first; i < draft->n_scans; i++) {
    if (files_only && !draft->scans[i].header)
      continue;
    if (name_scan (&naming, i)) {
      matched++;
    } else {
      example = draft->scans[i].sample;
      vt_listing_add (&missed, "“%s”", example);
    }
  }
  /* A remembered pattern need not suit the names of new files. */
  if (missed.count > 0 && matched == 0 && !files_only)
    return vt_fail (error, VT_ERROR_DATA, _ ("The ID pattern matches none of the names: %s"),
                    vt_listing_text (&missed));
  if (missed.count > 0)
    vt_dataset_notify (draft, VT_NOTICE_WARNING, NULL, example,
                       _ ("The ID pattern does not match these names, so each is a sample of its own: %s"),
                       vt_listing_text (&missed));
  return TRUE;
}

/* The last `depth` folders of a file's path. */
static char *
dup_folders (const char *source, guint depth)
{
  g_autofree char *absolute = g_canonicalize_filename (source, NULL), *folder = g_path_get_dirname (absolute);
  const char *start = folder + strlen (folder);
  while (start > folder && (start[-1] != '/' || --depth > 0))
    start--;
  return vt_path_dup_text (start);
}

/* Marks the scans whose ID a file in another folder gives too. Returns whether there are any. */
static gboolean
find_clashes (const VtDataset *draft, gsize first, guint8 *clashing)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GHashTable) clashes = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = 0; i < draft->n_scans; i++) {
    const VtScan *scan = &draft->scans[i];
    g_autofree char *folder = scan->header && scan->source ? g_path_get_dirname (scan->source) : NULL;
    const char *known = g_hash_table_lookup (folders, scan->sample);
    if (folder && known && !g_str_equal (folder, known))
      g_hash_table_add (clashes, scan->sample);
    else if (folder && !known)
      g_hash_table_insert (folders, scan->sample, g_steal_pointer (&folder));
  }
  gboolean any = FALSE;
  for (gsize i = first; i < draft->n_scans; i++)
    any |= clashing[i] = draft->scans[i].header && draft->scans[i].source &&
                         g_hash_table_contains (clashes, draft->scans[i].sample);
  return any;
}

static void
tell_folders_apart (VtDataset *draft, gsize first)
{
  g_autofree guint8 *clashing = g_new0 (guint8, draft->n_scans + 1);
  const VtScan *example = NULL;
  for (guint depth = 1; depth < 64 && find_clashes (draft, first, clashing); depth++) {
    for (gsize i = first; i < draft->n_scans; i++) {
      if (!clashing[i])
        continue;
      VtScan *scan = &draft->scans[i];
      g_autofree char *folders = dup_folders (scan->source, depth), *stem = vt_path_dup_stem (scan->source);
      g_free (scan->sample);
      scan->sample = g_strconcat (folders, "/", stem, NULL);
      example = example ? example : scan;
    }
  }
  if (example) {
    vt_dataset_notify (draft, VT_NOTICE_WARNING, NULL, example->sample,
                       _ ("Files of the same name lie in different folders, and count as different samples, "
                          "such as “%s”. If they are replicates, take the IDs from the file name alone"),
                       example->sample);
    vt_dataset_suggest (draft, VT_REMEDY (VT_SETTING_ID_RULE, "name"));
  }
}

/* A notice about a file is about its sample too, whatever that is called now. */
static void
point_notices (VtDataset *draft)
{
  g_autoptr (GHashTable) samples = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = 0; i < draft->n_scans; i++)
    if (draft->scans[i].header && draft->scans[i].source)
      g_hash_table_insert (samples, draft->scans[i].source, draft->scans[i].sample);
  for (guint i = 0; i < draft->notices->len; i++) {
    VtNotice *notice = &g_array_index (draft->notices, VtNotice, i);
    const char *sample = notice->source ? g_hash_table_lookup (samples, notice->source) : NULL;
    if (sample) {
      g_free (notice->sample);
      notice->sample = g_strdup (sample);
    }
  }
}

gboolean
vt_ids_assign (VtDataset *draft, gsize first, const char *pattern, gboolean files_only, GError **error)
{
  for (VtScan *scan = draft->scans + first; scan < draft->scans + draft->n_scans; scan++) {
    if (scan->header && scan->source) {
      g_free (scan->sample);
      scan->sample = vt_path_dup_stem (scan->source);
    }
  }
  if (!pattern)
    tell_folders_apart (draft, first);
  else if (!apply_pattern (draft, first, pattern, files_only, error))
    return FALSE;
  point_notices (draft);
  return TRUE;
}

static void
remove_column (VtDataset *draft, const char *name)
{
  const VtColumn *column = vt_dataset_column (draft, name, NULL);
  if (column)
    g_ptr_array_remove (draft->columns, (VtColumn *) column);
}

/* Takes back what the earlier pattern did. Only notices about naming have a sample and no file. */
static void
forget_pattern (VtDataset *draft, VtImportOptions *options)
{
  const VtColumn *original = vt_dataset_column (draft, VT_ORIGINAL_ID_COLUMN, NULL);
  for (gsize i = 0; original && i < draft->n_scans; i++) {
    if (original->texts[i]) {
      g_free (draft->scans[i].sample);
      draft->scans[i].sample = g_strdup (original->texts[i]);
    }
  }
  remove_column (draft, VT_ORIGINAL_ID_COLUMN);
  g_autoptr (GRegex) regex =
      options->id_pattern ? compile (options->id_pattern, &(const VtIdRule *){ NULL }, NULL) : NULL;
  if (regex && g_regex_get_string_number (regex, "replicate") >= 0)
    remove_column (draft, VT_REPLICATE_COLUMN);
  if (regex && g_regex_get_string_number (regex, "time") >= 0) {
    remove_column (draft, VT_TIME_COLUMN);
    g_clear_pointer (&options->time, g_free);
  }
  for (guint i = draft->notices->len; i-- > 0;)
    if (g_array_index (draft->notices, VtNotice, i).sample &&
        !g_array_index (draft->notices, VtNotice, i).source)
      g_array_remove_index (draft->notices, i);
}

VtDataset *
vt_dataset_rename_by (const VtDataset *dataset, const char *pattern, GError **error)
{
  g_auto (VtImportOptions) options = { 0 };
  vt_import_options_from_arrays (&options, dataset->import);
  g_autoptr (VtDataset) bare = vt_sheets_withdraw (dataset);
  g_autoptr (VtDataset) draft = vt_dataset_draft (bare);
  forget_pattern (draft, &options);
  if (!vt_ids_assign (draft, 0, pattern, FALSE, error))
    return NULL;
  g_free (options.id_pattern);
  options.id_pattern = g_strdup (pattern);
  options.pattern_for_files = vt_dataset_has_file_ids (dataset);
  vt_arrays_unref (draft->import);
  draft->import = vt_import_options_to_arrays (&options);
  vt_arrays_set_number (draft->import, "scale-stated", vt_arrays_number (dataset->import, "scale-stated", 0));
  return vt_sheets_rejoin (vt_dataset_seal (draft), 0);
}

static gsize
count_matched (const VtDataset *dataset, const VtDataset *sheet)
{
  g_autoptr (VtMatching) matching = vt_matching_new (dataset, sheet);
  gsize count = 0;
  for (gsize i = 0; i < dataset->n_scans; i++)
    count += vt_matching_row_of_scan (matching, i) != NULL;
  return count;
}

const VtIdRule *
vt_id_rule_suggest (const VtDataset *dataset, const VtDataset *sheet)
{
  const VtIdRule *best = NULL;
  gsize most = 2 * count_matched (dataset, sheet);
  for (const VtIdRule *rule = rules; rule->id && most < dataset->n_scans; rule++) {
    g_autoptr (VtDataset) renamed = vt_dataset_rename_by (dataset, rule->id, NULL);
    gsize count = renamed ? count_matched (renamed, sheet) : 0;
    best = count > most ? rule : best;
    most = MAX (most, count);
  }
  return best;
}
