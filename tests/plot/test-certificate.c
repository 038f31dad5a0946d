/* Certificates, as pdftotext reads them. */
#include "base/decimals.h"
#include "engine/log/overview.h"
#include "plot/report/certificate.h"
#include "support/pictures.h"
#include "support/support.h"

#define CALIBRATION_HASH "26932252244ee374ba52757ce9f2378f8c0143c9d85bb442501e7c8043988001"
#define FILE_HASH "fe0f0b50043e64a1f170bf644034f3c5f53a0190438290c19d64d387bcb1ba8c"

static VtEstimate *
add_value (VtLogEntry *entry, const char *symbol, const char *unit, double number, double margin,
           VtBounds limits)
{
  VtCoalMeaning meaning = vt_coal_read_heading (symbol);
  VtLoggedValue value = { g_strdup (symbol), g_strdup (unit),
                          meaning.quantity,  meaning.basis,
                          .limits = limits,  .estimate = { number, number - margin, number + margin } };
  g_array_append_val (entry->reported, value);
  return &g_array_index (entry->reported, VtLoggedValue, entry->reported->len - 1).estimate;
}

static VtLogEntry *
add_entry (GPtrArray *entries, const char *sample)
{
  VtLogEntry *entry = vt_log_entry_blank ();
  g_ptr_array_add (entries, entry);
  entry->id = 100 + entries->len;
  entry->time = g_date_time_new_from_iso8601 ("2026-03-02T09:15:00+08:00", NULL);
  entry->measured = g_date_time_new_from_iso8601 ("2026-03-02T09:12:00+08:00", NULL);
  entry->sample = g_strdup (sample);
  entry->user = g_strdup ("wang");
  entry->instrument = g_strdup ("NIR 2041");
  entry->calibration = g_strdup ("Seam 3");
  entry->calibration_hash = g_strdup (CALIBRATION_HASH);
  entry->version = 4;
  entry->total_moisture = 8.5;
  g_array_append_val (entry->files,
                      ((VtSourceFile){ g_strdup ("/scans/morning.csv"), g_strdup (FILE_HASH) }));
  add_value (entry, "Mt", "%", 8.5, 0, (VtBounds){ NAN, 10 });
  add_value (entry, "Ad", "%", 16.82, 0.4, (VtBounds){ NAN, 17 });
  add_value (entry, "Qnet,ar", "kcal/kg", 5244, 60, (VtBounds){ 5500, NAN });
  return entry;
}

static VtEstimate *
ash_of (VtLogEntry *entry)
{
  return &g_array_index (entry->reported, VtLoggedValue, 1).estimate;
}

static char *
certify (const GPtrArray *entries, const char *lab)
{
  g_autofree char *path = vt_test_path ("certificate.pdf");
  g_autoptr (VtRun) run = vt_run_new (NULL, 1, 1);
  g_autoptr (GError) error = NULL;
  vt_certificate_write (entries, lab, path, run, &error);
  g_assert_no_error (error);
  return vt_test_pdf_text (path);
}

static void
assert_says (const char *text, const char *const *parts)
{
  for (; *parts; parts++)
    vt_assert_contains (text, *parts);
}

static void
test_sample (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  add_entry (entries, "W-17")->replaces = 88;
  g_autofree char *text = certify (entries, "North Pit Lab");
  assert_says (text, (const char *[]){
                         "North Pit Lab", "W-17", "No. 101", "Replaces No. 88",
                         "8.5 % measured ok ≤ 10 meets", "Ash · Dry 16.82 % 16.42 to 17.22 ok ≤ 17 undecided",
                         "5184 to 5304 ok ≥ 5500 fails", "2026-03-02 09:12 +08:00", "2026-03-02 09:15 +08:00",
                         "NIR 2041", "wang", "Seam 3 · Version 4", CALIBRATION_HASH, "morning.csv", FILE_HASH,
                         "complies with no standard", "Approved by", "Page 1 of 1", NULL });
  g_assert_null (strstr (text, "Simulated"));
  g_assert_null (strstr (text, "Do not use"));
  g_assert_null (strstr (text, "not in the log"));
}

static void
test_marked (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  VtLogEntry *entry = add_entry (entries, "W-17");
  entry->id = 0;
  entry->simulated = TRUE;
  vt_estimate_judge (ash_of (entry), VT_VERDICT_OUTSIDE, "It is shale");
  for (int layout = 0; layout < 2; layout++) {
    g_autofree char *text = certify (entries, NULL);
    assert_says (text,
                 (const char *[]){ "(16.82)", "not valid", "Do not use the values in brackets",
                                   "Ad — It is shale", "Not in the log", "Simulated data · Issued", NULL });
    g_assert_null (strstr (text, "16.42"));
    ash_of (add_entry (entries, "W-18"))->lower = 16.5;
  }
}

static void
test_batch (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  for (int i = 0; i < 300; i++) {
    g_autofree char *sample = g_strdup_printf ("W-%03d", i);
    VtLogEntry *entry = add_entry (entries, sample);
    entry->version = i % 100 == 7 ? 5 : 4;
    vt_estimate_judge (ash_of (entry), VT_VERDICT_OK, "Said of all");
    if (i != 20)
      vt_estimate_judge (ash_of (entry), VT_VERDICT_OK, "Said of most");
  }
  g_autofree char *text = certify (entries, "North Pit Lab");
  for (int i = 0; i < 300; i++) {
    g_autofree char *row =
        g_strdup_printf ("W-%03d No. %d ok fails 8.5 measured meets 16.82 16.42–17.22 undecided", i, 101 + i);
    vt_assert_contains (text, row);
  }
  assert_says (text,
               (const char *[]){ "Results of 297 samples", "Results of 3 samples",
                                 "except W-020 (No. 121) Ad — Said of most", "Seam 3 · Version 5",
                                 "All 297 samples Ad — Said of all", "morning.csv · fe0f0b50043e", NULL });
  g_assert_true (g_regex_match_simple ("Page ([12][0-9]) of \\1 ?$", text, 0, 0));
}

/* Each value is rounded by its own interval, but a column on the screen has one number of decimals. */
static void
test_columns_line_up (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  *ash_of (add_entry (entries, "wide")) = (VtEstimate){ 52.04, 40, 64 };
  *ash_of (add_entry (entries, "narrow")) = (VtEstimate){ 23.12, 19, 27 };
  g_autoptr (VtTable) table = vt_log_overview (entries, 0, NULL);
  guint ash = 0;
  g_assert_true (g_ptr_array_find_with_equal_func (table->headers, "Ad (%)", g_str_equal, &ash));
  g_autofree char *wide = vt_cell_dup_typeset (vt_table_cell (table, 0, ash), vt_table_decimals (table, ash));
  g_assert_cmpstr (wide, ==, "52.0");
}

static void
test_no_question_asked (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  g_array_index (add_entry (entries, "W-17")->reported, VtLoggedValue, 2).quantity = VT_COAL_CALORIFIC;
  g_autofree char *text = certify (entries, NULL);
  vt_assert_contains (text, "not stated");
  g_assert_null (strchr (text, '?'));
}

/* Whatever the length, the last page has a row of the table above the signatures. */
static void
test_signatures_have_company (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  for (int i = 0; i < 30; i++) {
    add_entry (entries, "W-17");
    g_autofree char *text = certify (entries, NULL);
    const char *last_row = g_strrstr (text, "morning.csv"), *signatures = strstr (text, "Approved by");
    g_assert_true (last_row && signatures && last_row < signatures);
    g_assert_null (g_strstr_len (last_row, signatures - last_row, "Page "));
  }
}

static void
test_text (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  g_autoptr (GString) note = g_string_new ("start\n'; --\r\n\xff\u2028");
  g_string_append_unichar (note, 0x202E); /* would turn the rest around */
  for (int i = 0; i < 20000; i++)
    g_string_append (note, "a\n");
  g_string_append (note, "the end");
  for (int layout = 0; layout < 2; layout++) {
    add_entry (entries, "<b>%s&amp;\"x\"</b>\n煤样")->note = g_strdup (note->str);
    g_autofree char *text = certify (entries, "<i>R&D</i> %n");
    assert_says (text, (const char *[]){ "<b>%s&amp;\"x\"</b> 煤样", "<i>R&D</i> %n", "start '; --", "…",
                                         "the end", NULL });
    g_assert_null (strstr (text, "Page 3"));
  }
}

static void
assert_refused (const GPtrArray *entries, GCancellable *cancellable, const char *cause)
{
  g_autofree char *path = vt_test_path ("refused.pdf");
  g_autoptr (VtRun) run = vt_run_new (cancellable, 1, 1);
  g_autoptr (GError) error = NULL;
  g_assert_false (vt_certificate_write (entries, NULL, path, run, &error));
  vt_assert_contains (error->message, cause);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_refused (void)
{
  g_autoptr (GPtrArray) entries = vt_log_entries_new ();
  assert_refused (entries, NULL, "no result");
  add_entry (entries, "sound");
  VtLogEntry *entry = add_entry (entries, "stale");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);
  assert_refused (entries, cancellable, "ancel");
  entry->replaced_by = 200;
  assert_refused (entries, NULL, "“stale” (No. 102)");
  entry->replaced_by = 0;
  entry->withdrawn = TRUE;
  assert_refused (entries, NULL, "“stale” (No. 102)");
}

int
main (int argc, char **argv)
{
  vt_test_init (&argc, &argv);
  g_test_add_func ("/certificate/sample", test_sample);
  g_test_add_func ("/certificate/marked", test_marked);
  g_test_add_func ("/certificate/batch", test_batch);
  g_test_add_func ("/certificate/signatures", test_signatures_have_company);
  g_test_add_func ("/certificate/columns", test_columns_line_up);
  g_test_add_func ("/certificate/no-question", test_no_question_asked);
  g_test_add_func ("/certificate/text", test_text);
  g_test_add_func ("/certificate/refused", test_refused);
  return g_test_run ();
}
