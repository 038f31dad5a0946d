#include "app/widgets/rows.h"

#include "base/number.h"

char *
vt_prose_dup (const char *text)
{
  g_autofree char *typeset = vt_numbers_dup_typeset (text ? text : "");
  GString *prose = g_string_new (typeset);
  g_string_replace (prose, " = ", "\u00a0=\u00a0", 0);
  g_string_replace (prose, " %", "\u00a0%", 0);
  return g_string_free (prose, FALSE);
}

void
vt_label_set_prose (GtkLabel *label, const char *text)
{
  g_autofree char *prose = vt_prose_dup (text);
  gtk_label_set_text (label, prose);
}

void
vt_row_set_prose (gpointer row, const char *subtitle)
{
  g_autofree char *prose = vt_prose_dup (subtitle);
  adw_action_row_set_subtitle (row, prose);
}

GtkWidget *
vt_row_new (const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  vt_row_set_prose (row, subtitle);
  return row;
}

GtkCheckButton *
vt_row_add_check (GtkWidget *row, gboolean active)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", active != FALSE, NULL);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), check);
  gtk_widget_set_valign (check, GTK_ALIGN_CENTER);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), check);
  return GTK_CHECK_BUTTON (check);
}

static gboolean
has_labels (GListModel *model, const char *const *labels)
{
  if (!model || g_list_model_get_n_items (model) != g_strv_length ((GStrv) labels))
    return FALSE;
  for (guint i = 0; labels[i]; i++)
    if (g_strcmp0 (labels[i], gtk_string_list_get_string (GTK_STRING_LIST (model), i)) != 0)
      return FALSE;
  return TRUE;
}

void
vt_choice_set (gpointer choice, const char *const *labels, guint selected)
{
  g_autoptr (GListModel) model = NULL;
  g_object_get (choice, "model", &model, NULL);
  static const char *const none[] = { NULL };
  if (!labels)
    labels = none;
  if (!has_labels (model, labels)) {
    g_autoptr (GtkStringList) list = gtk_string_list_new (labels);
    g_object_set (choice, "model", list, NULL);
  }
  g_object_set (choice, "selected", selected, NULL);
}

guint
vt_choice_index (GStrv labels, const char *label)
{
  for (guint i = 0; labels[i]; i++)
    if (g_strcmp0 (labels[i], label) == 0)
      return i;
  return 0;
}

const char *
vt_choice_get_label (gpointer choice)
{
  g_autoptr (GtkStringObject) item = NULL;
  g_object_get (choice, "selected-item", &item, NULL);
  return item ? gtk_string_object_get_string (item) : NULL;
}

static void
focus_selected_only (GtkListBox *list, GtkListBoxRow *selected)
{
  if (!selected)
    return;
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (list)) != NULL;
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (list, i)); i++)
    gtk_widget_set_can_focus (GTK_WIDGET (row), row == selected);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (selected));
}

void
vt_list_make_one_tab_stop (GtkListBox *list)
{
  g_signal_connect (list, "row-selected", G_CALLBACK (focus_selected_only), NULL);
}

void
vt_list_clear (GtkListBox *list)
{
  GtkListBoxRow *row;
  while ((row = gtk_list_box_get_row_at_index (list, 0)))
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

void
vt_group_set_text (AdwPreferencesGroup *group, const char *title, const char *description)
{
  g_autofree char *title_markup = g_markup_escape_text (title ? title : "", -1);
  g_autofree char *prose = vt_prose_dup (description);
  g_autofree char *description_markup = g_markup_escape_text (prose, -1);
  adw_preferences_group_set_title (group, title_markup);
  adw_preferences_group_set_description (group, description_markup);
}

AdwPreferencesGroup *
vt_form_add_group (GtkWidget *page, const char *title, const char *description)
{
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
  gtk_widget_add_css_class (GTK_WIDGET (group), "legible");
  vt_group_set_text (group, title, description);
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
  return group;
}

GtkWidget *
vt_icon_button_new (const char *icon, const char *label)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label, "has-frame",
                                    FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  vt_widget_set_name_for_people (button, label);
  return button;
}

void
vt_widget_set_name_for_people (gpointer widget, const char *label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
vt_widget_set_style (gpointer widget, const char *style, gboolean on)
{
  if (on)
    gtk_widget_add_css_class (widget, style);
  else
    gtk_widget_remove_css_class (widget, style);
}

gboolean
vt_typed_number_parse (const char *text, double *value)
{
  if (vt_number_parse (text, -1, '.', value))
    return TRUE;
  gboolean may_group_thousands = g_regex_match_simple ("^[^0-9]*[1-9][0-9]{0,2},[0-9]{3} *$", text, 0, 0);
  return !may_group_thousands && vt_number_parse (text, -1, ',', value);
}

GtkWidget *
vt_badge_new (const char *label)
{
  GtkWidget *badge = g_object_new (GTK_TYPE_LABEL, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (badge, "badge");
  return badge;
}

static void
set_up_item (GtkSignalListItemFactory *factory, GtkListItem *item, gpointer ellipsize)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", GPOINTER_TO_INT (ellipsize), NULL);
  GtkExpression *object = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");
  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, object, "string"), label, "label",
                       item);
  gtk_list_item_set_child (item, label);
}

void
vt_drop_down_let_shorten (gpointer drop_down)
{
  g_autoptr (GtkListItemFactory) button = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkListItemFactory) list = gtk_signal_list_item_factory_new ();
  g_signal_connect (button, "setup", G_CALLBACK (set_up_item), GINT_TO_POINTER (PANGO_ELLIPSIZE_END));
  g_signal_connect (list, "setup", G_CALLBACK (set_up_item), GINT_TO_POINTER (PANGO_ELLIPSIZE_NONE));
  g_object_set (drop_down, "list-factory", list, "factory", button, NULL);
}

void
vt_button_let_shorten (gpointer button)
{
  gtk_label_set_ellipsize (GTK_LABEL (gtk_widget_get_last_child (button)), PANGO_ELLIPSIZE_END);
}

GtkWidget *
vt_drop_down_new (void)
{
  GtkWidget *drop_down = g_object_new (GTK_TYPE_DROP_DOWN, "valign", GTK_ALIGN_CENTER, NULL);
  vt_drop_down_let_shorten (drop_down);
  return drop_down;
}

void
vt_stack_show_only (GtkStack *stack, GtkWidget *child)
{
  gtk_widget_set_visible (child, TRUE);
  gtk_stack_set_visible_child (stack, child);
  for (GtkWidget *other = gtk_widget_get_first_child (GTK_WIDGET (stack)); other;
       other = gtk_widget_get_next_sibling (other))
    gtk_widget_set_visible (other, other == child);
}

GtkWidget *
vt_decoration_new (const char *icon)
{
  return g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                       NULL);
}
