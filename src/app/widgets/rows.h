/* Rows and buttons made in code. Every text here is plain: none is read as markup. */
#pragma once

#include <adwaita.h>

/* Running text as it is shown: with true minus signs, and no line break within "n = 12" or "5 %". NULL gives
 * "". Subtitles and descriptions that are set here get it too. */
char *vt_prose_dup (const char *text);
void vt_label_set_prose (GtkLabel *label, const char *text);
void vt_row_set_prose (gpointer row, const char *subtitle); /* of an AdwActionRow */

/* An AdwActionRow; `subtitle` may be NULL. */
GtkWidget *vt_row_new (const char *title, const char *subtitle);

/* Adds a check button, named by the row's title and worked by a click on the row, and lends it. */
GtkCheckButton *vt_row_add_check (GtkWidget *row, gboolean active);

/* For an AdwComboRow or a GtkDropDown. It keeps its list if the labels are the same. */
void vt_choice_set (gpointer choice, const char *const *labels, guint selected);
const char *vt_choice_get_label (gpointer choice);       /* the selected one, or NULL */
guint vt_choice_index (GStrv labels, const char *label); /* 0 if it is not among them */

/* For a list whose selection turns a page. Tab would select each row that it passes, so this makes it
 * stop at the selected row alone. */
void vt_list_make_one_tab_stop (GtkListBox *list);

void vt_list_clear (GtkListBox *list);
void vt_group_set_text (AdwPreferencesGroup *group, const char *title, const char *description);

/* Adds a group to a dialog's AdwPreferencesPage. Its description is to be read, so it is not dimmed. */
AdwPreferencesGroup *vt_form_add_group (GtkWidget *page, const char *title, const char *description);

/* A flat button with an icon, a tooltip and an accessible name. */
GtkWidget *vt_icon_button_new (const char *icon, const char *label);
void vt_widget_set_name_for_people (gpointer widget, const char *label); /* the accessible name alone */

/* Adds or removes a CSS class. */
void vt_widget_set_style (gpointer widget, const char *style, gboolean on);

/* A number with a decimal point or comma. "1,000", which may be one or a thousand, is none. */
gboolean vt_typed_number_parse (const char *text, double *value);

GtkWidget *vt_badge_new (const char *label);

/* A drop-down whose button shortens a long label instead of widening the page. */
GtkWidget *vt_drop_down_new (void);
void vt_drop_down_let_shorten (gpointer drop_down); /* the same for one from a template */
void vt_button_let_shorten (gpointer button);       /* and for a button with a label */

/* Also hides the other children, which GTK 4.8 would go on showing to screen readers. */
void vt_stack_show_only (GtkStack *stack, GtkWidget *child);

GtkWidget *vt_decoration_new (const char *icon); /* an icon that screen readers skip */
