/* The manual: its text, its window, and the ways into it. */
#include "app/compat.h"
#include "app/help/manual.h"
#include "app/help/topics.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"
#include "app/widgets/spec-row.h"
#include "gui/harness.h"

static void
test_blocks (void)
{
  g_autoptr (GPtrArray) blocks =
      vt_markdown_parse ("## D&P `sets`\nOne\n2024. Two\n- a\n  b\n\n| x | y |\n|---|:-:|\n"
                         "| `p\\|q` | |\n\n```sh\n# c\n\n  d\n```\n![Map](images/m.png)\n");
  const struct {
    VtBlockKind kind;
    const char *text, *detail;
  } expected[] = {
    { VT_BLOCK_HEADING, "D&P `sets`", "dp-sets" },
    { VT_BLOCK_PARAGRAPH, "One 2024. Two" },
    { VT_BLOCK_ITEM, "a b", "•" },
    { VT_BLOCK_TABLE, "| x | y || `p\\|q` | |" },
    { VT_BLOCK_CODE, "# c\n\n  d" },
    { VT_BLOCK_PICTURE, "Map", "images/m.png" },
  };
  g_assert_cmpuint (blocks->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < blocks->len; i++) {
    const VtBlock *block = blocks->pdata[i];
    g_assert_cmpint (block->kind, ==, expected[i].kind);
    g_assert_cmpstr (block->text->str, ==, expected[i].text);
    g_assert_cmpstr (block->detail, ==, expected[i].detail);
  }
  GPtrArray *rows = ((VtBlock *) blocks->pdata[3])->rows;
  g_assert_cmpuint (rows->len, ==, 2);
  g_assert_cmpstrv (rows->pdata[1], ((const char *[]){ "`p|q`", "", NULL }));

  g_autofree char *markup = vt_markdown_dup_markup ("**a<b** *c* 2 * 3 * 4 \\* [*d*](e.md#f) [g](../h.c)");
  g_assert_cmpstr (markup, ==, "<b>a&lt;b</b> <i>c</i> 2 * 3 * 4 * <a href=\"e.md#f\"><i>d</i></a> g");
}

static gboolean
leads_somewhere (const GPtrArray *manual, const char *target)
{
  VtManualPlace place = vt_manual_find (manual, target);
  return place.page && (place.block > 0 || !strchr (target, '#'));
}

static void
test_links_lead_somewhere (gconstpointer language)
{
  g_autoptr (GPtrArray) manual = vt_manual_read (language);
  for (guint p = 0; p < manual->len; p++) {
    const VtManualPage *page = manual->pdata[p];
    g_assert_nonnull (page->group);
    for (guint i = 0; i < page->blocks->len; i++) {
      g_autofree char *markup = vt_markdown_dup_markup (((VtBlock *) page->blocks->pdata[i])->text->str);
      g_auto (GStrv) parts = g_regex_split_simple ("<a href=\"([^\":]*)\"", markup, 0, 0);
      for (guint at = 1; at < g_strv_length (parts); at += 2) {
        g_autofree char *target = g_strconcat (*parts[at] == '#' ? page->name : "", parts[at], NULL);
        if (!leads_somewhere (manual, target))
          g_test_fail_printf ("%s links to %s", page->name, target);
      }
    }
  }
}

/* A translation that has the English guide's blocks has not fallen a step behind it. */
static void
test_guides_are_in_chinese (void)
{
  g_autoptr (GPtrArray) english = vt_manual_read (NULL), chinese = vt_manual_read ("zh_CN");
  const char *guides = ((VtManualPage *) english->pdata[0])->group;
  g_assert_cmpstr (guides, ==, "Guides");
  for (guint p = 0; ((VtManualPage *) english->pdata[p])->group == guides; p++) {
    const GPtrArray *original = ((VtManualPage *) english->pdata[p])->blocks;
    const GPtrArray *translated = ((VtManualPage *) chinese->pdata[p])->blocks;
    g_assert_nonnull (strstr (((VtBlock *) translated->pdata[1])->text->str, "机器翻译"));
    g_assert_cmpuint (translated->len, ==, original->len + 1);
    for (guint i = 1; i < original->len; i++) {
      const VtBlock *block = original->pdata[i], *twin = translated->pdata[i + 1];
      g_assert_cmpint (twin->kind, ==, block->kind);
      g_assert_cmpuint (twin->rows->len, ==, block->rows->len);
      if (block->kind != VT_BLOCK_PICTURE)
        continue;
      g_autofree char *picture = g_strconcat ("images/zh_CN", strrchr (block->detail, '/'), NULL);
      g_assert_cmpstr (twin->detail, ==, picture);
    }
  }
}

static gboolean
has_topic (const VtTopic *topics, const char *key)
{
  while (topics->key && !g_str_equal (topics->key, key))
    topics++;
  return topics->key != NULL;
}

static char *
read_source (const char *name)
{
  char *text;
  g_assert_true (
      g_file_get_contents (g_test_get_filename (G_TEST_DIST, "..", name, NULL), &text, NULL, NULL));
  return text;
}

static void
test_topics_exist (void)
{
  g_autoptr (GPtrArray) manual = vt_manual_read (NULL);
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_autofree char *messages = read_source ("po/vitrain.pot");
  for (const VtTopic *topic = vt_topics_by_type; topic->key; topic++)
    if (!gtk_builder_get_type_from_name (builder, topic->key) || !leads_somewhere (manual, topic->target))
      g_test_fail_printf ("%s, or its %s, is gone", topic->key, topic->target);
  for (const VtTopic *topic = vt_topics_by_words; topic->key; topic++) {
    g_autofree char *message = g_strdup_printf ("msgid \"%s\"", topic->key);
    if (!strstr (messages, message) || !leads_somewhere (manual, topic->target))
      g_test_fail_printf ("“%s”, or its %s, is gone", topic->key, topic->target);
  }
}

/* Each text that the pattern's group matches in a source must be a key. Returns their number. */
static guint
check_keys_in_sources (const char *pattern, const VtTopic *topics)
{
  guint count = 0;
  g_autofree char *list = read_source ("po/POTFILES");
  g_auto (GStrv) names = g_strsplit (list, "\n", -1);
  for (char **name = names; *name; name++) {
    if (!g_str_has_prefix (*name, "src/app/") && !g_str_has_prefix (*name, "ui/"))
      continue;
    g_autofree char *source = read_source (*name);
    g_auto (GStrv) parts = g_regex_split_simple (pattern, source, 0, 0);
    for (guint at = 1; at < g_strv_length (parts); at += 2, count++)
      if (!has_topic (topics, parts[at]))
        g_test_fail_printf ("“%s” of %s is not in help/topics.c", parts[at], *name);
  }
  return count;
}

static void
test_everything_has_a_topic (void)
{
  const char *templates = "<template class=\"(\\w+)\" parent=\"Vt(?:Page|Dialog)\"";
  const char *plain_dialogs = "vt_dialog_new \\(\\s*_ \\(\"([^\"]+)\"";
  g_assert_cmpuint (check_keys_in_sources (templates, vt_topics_by_type), >=, 23);
  g_assert_cmpuint (check_keys_in_sources (plain_dialogs, vt_topics_by_words), >=, 10);
}

static void
test_every_method_has_an_entry (void)
{
  g_autoptr (GPtrArray) manual = vt_manual_read (NULL);
  for (VtMethodKind kind = VT_METHOD_STEP; kind <= VT_METHOD_SPLIT; kind++)
    for (const VtMethod *const *method = vt_methods (kind); *method; method++) {
      VtManualPlace place = vt_manual_find_entry (manual, *method);
      if (!place.page) {
        g_test_fail_printf ("No heading or table row has `%s`", (*method)->id);
        continue;
      }
      const VtBlock *block = place.page->blocks->pdata[place.block];
      g_test_message ("%s: %s, %s", (*method)->id, place.page->name,
                      place.row ? ((char **) block->rows->pdata[place.row])[0] : block->text->str);
    }
}

static GtkWidget *
help_of (VtWindow *window)
{
  return g_object_get_data (G_OBJECT (window), "help");
}

static const char *
page_on_show (VtWindow *window)
{
  GtkListBox *pages = vt_gui_find (help_of (window), GTK_TYPE_LIST_BOX, NULL);
  return gtk_widget_get_name (GTK_WIDGET (gtk_list_box_get_selected_row (pages)));
}

static void
test_every_row_links_to_its_entry (void)
{
  g_autoptr (GPtrArray) manual = vt_manual_read (NULL);
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  GtkWidget *list = gtk_list_box_new ();
  vt_dialog_present (vt_dialog_new ("Methods", NULL, list), window);
  for (VtMethodKind kind = VT_METHOD_STEP; kind <= VT_METHOD_SPLIT; kind++)
    for (const VtMethod *const *method = vt_methods (kind); *method; method++) {
      g_autoptr (VtSpec) spec = vt_spec_new (*method);
      GtkWidget *row = vt_spec_row_new (spec, NULL), *link;
      adw_expander_row_set_expanded (ADW_EXPANDER_ROW (row), TRUE);
      gtk_list_box_append (GTK_LIST_BOX (list), row);
      vt_gui_wait_until ((link = vt_gui_find (row, ADW_TYPE_ACTION_ROW, "Show in the Manual")));
      adw_action_row_activate (ADW_ACTION_ROW (link));
      g_assert_cmpstr (page_on_show (window), ==, vt_manual_find_entry (manual, *method).page->name);
      gtk_list_box_remove (GTK_LIST_BOX (list), row);
    }
}

static void
assert_topic (gpointer window, const char *target)
{
  vt_gui_settle ();
  g_assert_cmpstr (vt_topic_on_show (window), ==, target);
}

static void
press_toggle (VtWindow *window, const char *label)
{
  gtk_toggle_button_set_active (vt_gui_find (window, GTK_TYPE_TOGGLE_BUTTON, label), TRUE);
}

static void
test_topic_follows_the_screen (void)
{
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  assert_topic (window, "getting-started.md");
  vt_gui_activate (window, "win.open-example::gangue");
  assert_topic (window, "window.md#samples");
  press_toggle (window, "Suspects");
  assert_topic (window, "lab-values.md#suspects");
  vt_gui_show_page (window, "bands");
  assert_topic (window, "bands.md");
  press_toggle (window, "Absorption");
  assert_topic (window, "bands.md#absorption");

  vt_gui_activate (window, "win.train");
  assert_topic (window, "results.md");
  GtkWidget *label = vt_gui_find (window, GTK_TYPE_LABEL, "Predicted against reference");
  GtkDropDown *views = GTK_DROP_DOWN (gtk_widget_get_ancestor (label, GTK_TYPE_DROP_DOWN));
  for (guint i = 0; g_strcmp0 (vt_choice_get_label (views), "Learning curve") != 0; i++) {
    g_assert_cmpuint (i, <, g_list_model_get_n_items (gtk_drop_down_get_model (views)));
    gtk_drop_down_set_selected (views, i);
  }
  assert_topic (window, "why-it-works.md#learning-curve");

  vt_gui_activate (window, "win.use-in-predict");
  assert_topic (window, "daily-use.md");
  press_toggle (window, "Controls");
  assert_topic (window, "control-samples.md");

  const VtAnswer answers[] = { { "cancel", "Cancel" }, { 0 } };
  vt_ask (window, "A question with no topic", "", NULL, answers, NULL);
  assert_topic (vt_gui_dialog (window), "control-samples.md");
  gtk_window_destroy (vt_gui_dialog (window));
  vt_ask (window, "Save Changes?", "", NULL, answers, NULL);
  assert_topic (vt_gui_dialog (window), "window.md#saving");
  gtk_window_destroy (vt_gui_dialog (window));
}

static void
test_search_and_links (void)
{
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  vt_gui_activate (window, "win.help");
  GtkWidget *help = g_object_get_data (G_OBJECT (window), "help");
  GtkListBox *pages = vt_gui_find (help, GTK_TYPE_LIST_BOX, NULL);
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (pages, i)); i++)
    gtk_list_box_select_row (pages, row); /* bad markup would log a warning */

  gtk_editable_set_text (vt_gui_find (help, GTK_TYPE_SEARCH_ENTRY, NULL), "TO A PREFIX");
  vt_gui_wait_until (vt_gui_find (help, GTK_TYPE_LABEL, "A fault in the sandbox"));
  g_assert_null (vt_gui_find (pages, GTK_TYPE_LABEL, "Flatpak"));

  gboolean handled;
  g_signal_emit_by_name (vt_gui_find (help, GTK_TYPE_LABEL, "A fault in the sandbox"), "activate-link",
                         "flatpak.md#what-has-been-tested", &handled);
  GtkWidget *heading;
  vt_gui_wait_until ((heading = vt_gui_find (help, GTK_TYPE_LABEL, "What has been tested")));
  GtkScrolledWindow *scroller =
      GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (heading, GTK_TYPE_SCROLLED_WINDOW));
  vt_gui_wait_until (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (scroller)) > 200);
  vt_gui_wait_until (vt_gui_find (pages, GTK_TYPE_LABEL, "Flatpak"));
  vt_gui_wait_until (gtk_adjustment_get_value (gtk_list_box_get_adjustment (pages)) > 200);
}

static void
test_longest_column_is_widest (void)
{
  g_autoptr (VtGuiWindow) window = vt_gui_window_new (NULL);
  vt_gui_activate (window, "win.help");
  GtkWidget *help = g_object_get_data (G_OBJECT (window), "help");
  gtk_editable_set_text (vt_gui_find (help, GTK_TYPE_SEARCH_ENTRY, NULL),
                         "Each of the shuffled folds in turn");
  GtkWidget *longest;
  vt_gui_wait_until ((longest = vt_gui_find (help, GTK_TYPE_LABEL, "It holds out")) &&
                     gtk_widget_get_width (longest) > 0);
  GtkGrid *table = GTK_GRID (gtk_widget_get_parent (longest));
  for (int column = 0; column < 2; column++)
    g_assert_cmpint (gtk_widget_get_width (longest), >,
                     1.3 * gtk_widget_get_width (gtk_grid_get_child_at (table, column, 0)));
}

int
main (int argc, char **argv)
{
  vt_gui_init (&argc, &argv);
  g_test_add_func ("/help/blocks", test_blocks);
  g_test_add_data_func ("/help/links-lead-somewhere/english", NULL, test_links_lead_somewhere);
  g_test_add_data_func ("/help/links-lead-somewhere/chinese", "zh_CN", test_links_lead_somewhere);
  g_test_add_func ("/help/guides-are-in-chinese", test_guides_are_in_chinese);
  g_test_add_func ("/help/topics-exist", test_topics_exist);
  g_test_add_func ("/help/everything-has-a-topic", test_everything_has_a_topic);
  g_test_add_func ("/help/every-method-has-an-entry", test_every_method_has_an_entry);
  g_test_add_func ("/help/every-row-links-to-its-entry", test_every_row_links_to_its_entry);
  g_test_add_func ("/help/topic-follows-the-screen", test_topic_follows_the_screen);
  g_test_add_func ("/help/search-and-links", test_search_and_links);
  g_test_add_func ("/help/longest-column-is-widest", test_longest_column_is_widest);
  return g_test_run ();
}
