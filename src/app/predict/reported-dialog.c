#include "app/predict/reported-dialog.h"

#include <math.h>

#include "app/predict/predict.h"
#include "app/predict/reported-row.h"
#include "app/widgets/dialog.h"
#include "app/widgets/rows.h"
#include "engine/calibration/reporting.h"
#include "engine/calibration/specification.h"

static const VtBasis hydrogen_bases[] = { VT_BASIS_DRY_ASH_FREE, VT_BASIS_DRY };
static const char *const hydrogen_symbols[] = { "Hdaf", "Hd", NULL };

typedef struct {
  VtCalibration *calibration;
  VtReported *offers, *usual;
  VtDialog *dialog;
  GtkListBox *list;
  GtkWidget *adding, *offer, *caution, *hydrogen_group, *hydrogen_basis;
  GtkWidget *usual_button, *unstated, *unstated_note;
  GtkEditable *hydrogen;
  gboolean wants_usual;
  gpointer parent;
  VtChangedCalibrationFunc chosen;
} Form;

static void
free_form (gpointer data, GClosure *closure)
{
  Form *form = data;
  vt_calibration_unref (form->calibration);
  vt_reported_unref (form->offers);
  vt_reported_unref (form->usual);
  g_free (form);
}

static GtkWidget *
row_at (const Form *form, int index)
{
  return GTK_WIDGET (gtk_list_box_get_row_at_index (form->list, index));
}

static gboolean
read_hydrogen (const Form *form, VtReported *reported, GError **error)
{
  if (!gtk_widget_get_visible (form->hydrogen_group))
    return TRUE;
  if (!vt_number_entry_read (form->hydrogen, &reported->hydrogen, error))
    return FALSE;
  if (!isnan (reported->hydrogen))
    reported->hydrogen_basis =
        hydrogen_bases[gtk_drop_down_get_selected (GTK_DROP_DOWN (form->hydrogen_basis))];
  return TRUE;
}

/* The caution does not depend on limits or units, so it leaves them unread. */
static void
refresh (Form *form)
{
  g_autoptr (VtReported) reported = vt_reported_new ();
  for (int i = 0; row_at (form, i); i++)
    vt_reported_add (reported, *vt_reported_row_get_quantity (row_at (form, i)));
  gtk_widget_set_visible (form->hydrogen_group, vt_reported_needs_hydrogen (reported, form->calibration));
  read_hydrogen (form, reported, NULL);
  gboolean sound = isnan (reported->hydrogen) || reported->hydrogen > 0;
  g_autofree char *caution = sound ? vt_reported_dup_caution (reported, form->calibration) : NULL;
  gtk_label_set_text (GTK_LABEL (form->caution), caution ? caution : "");
  gtk_widget_set_visible (form->caution, caution != NULL);
  vt_dialog_set_error (form->dialog, NULL);
}

static void
on_remove (GtkWidget *button, Form *form)
{
  gtk_widget_grab_focus (form->adding);
  gtk_list_box_remove (form->list, gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW));
  refresh (form);
}

static void
insert_row (Form *form, const VtReportedQuantity *quantity, int position)
{
  g_autofree char *label = g_strdup_printf (_ ("Remove %s"), vt_reported_symbol (quantity));
  GtkWidget *remove = vt_icon_button_new ("list-remove-symbolic", label);
  gtk_widget_set_valign (remove, GTK_ALIGN_CENTER);
  g_signal_connect (remove, "clicked", G_CALLBACK (on_remove), form);
  gtk_list_box_insert (form->list, vt_reported_row_new (form->calibration, quantity, remove), position);
}

static guint
rank_of (const Form *form, const VtReportedQuantity *quantity)
{
  guint rank = 0;
  while (
      rank < form->offers->quantities->len &&
      !g_str_equal (vt_reported_symbol (vt_reported_at (form->offers, rank)), vt_reported_symbol (quantity)))
    rank++;
  return rank;
}

/* In its place in a report. Only a calorific value can stand twice, in two units. */
static void
add_quantity (Form *form, const VtReportedQuantity *quantity, gboolean may_repeat)
{
  guint rank = rank_of (form, quantity);
  int position = 0;
  for (int i = 0; row_at (form, i); i++) {
    guint other = rank_of (form, vt_reported_row_get_quantity (row_at (form, i)));
    if (other == rank && !may_repeat)
      return;
    if (other <= rank)
      position = i + 1;
  }
  insert_row (form, quantity, position);
}

static void
on_add (Form *form)
{
  const VtReportedQuantity *quantity =
      vt_reported_at (form->offers, gtk_drop_down_get_selected (GTK_DROP_DOWN (form->offer)));
  add_quantity (form, quantity, vt_coal_is_calorific (quantity->meaning.quantity));
  refresh (form);
}

static void
on_usual (Form *form)
{
  form->wants_usual = TRUE;
  for (guint i = 0; i < form->usual->quantities->len; i++)
    add_quantity (form, vt_reported_at (form->usual, i), FALSE);
  refresh (form);
}

static VtCalibration *
read_form (const Form *form, GError **error)
{
  g_autoptr (VtReported) reported = vt_reported_new ();
  for (int i = 0; row_at (form, i); i++)
    if (!vt_reported_row_read (row_at (form, i), reported, error))
      return NULL;
  if (!read_hydrogen (form, reported, error))
    return NULL;
  return vt_calibration_with_reported (form->calibration, reported, error);
}

static void
on_accept (VtDialog *dialog, Form *form)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VtCalibration) changed = read_form (form, &error);
  if (!changed) {
    vt_dialog_set_error (dialog, error->message);
    return;
  }
  form->chosen (form->parent, changed);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static GtkWidget *
button_new (const char *label, void (*clicked) (Form *), Form *form)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), form);
  return button;
}

static void
show_offers (Form *form)
{
  vt_reported_unref (form->offers);
  vt_reported_unref (form->usual);
  form->offers = vt_reported_new_possible (form->calibration);
  form->usual = vt_reported_new_usual (form->calibration);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  for (guint i = 0; i < form->offers->quantities->len; i++) {
    const VtReportedQuantity *offer = vt_reported_at (form->offers, i);
    g_autofree char *meaning = vt_coal_meaning_dup_label (offer->meaning);
    g_ptr_array_add (labels, g_strjoin (" · ", vt_reported_symbol (offer),
                                        offer->target ? _ ("As calibrated") : meaning, NULL));
  }
  vt_choice_set (form->offer, (const char *const *) labels->pdata, 0);
  gtk_widget_set_visible (form->usual_button, form->usual->quantities->len > 0);
  g_autofree char *note = vt_calibration_dup_unstated_note (form->calibration);
  gtk_label_set_text (GTK_LABEL (form->unstated_note), note ? note : "");
  gtk_widget_set_visible (form->unstated, note != NULL);
}

/* A row with a limit is the user's own, and stays. */
static void
remove_plain_targets (Form *form)
{
  for (int i = 0; row_at (form, i);) {
    g_autoptr (VtReported) row = vt_reported_new ();
    gboolean is_read = vt_reported_row_read (row_at (form, i), row, NULL);
    if (is_read && vt_reported_at (row, 0)->target && !vt_limits_are_set (vt_reported_at (row, 0)->limits))
      gtk_list_box_remove (form->list, row_at (form, i));
    else
      i++;
  }
}

/* What was stated is kept along with the choice, when that is accepted. */
static void
on_stated (gpointer dialog, const VtCalibration *stated)
{
  Form *form = g_object_get_data (dialog, "form");
  vt_calibration_unref (form->calibration);
  form->calibration = vt_calibration_ref (stated);
  gtk_widget_grab_focus (form->adding);
  show_offers (form);
  if (form->wants_usual) {
    remove_plain_targets (form);
    on_usual (form);
  }
  refresh (form);
}

static void
on_state (Form *form)
{
  vt_targets_dialog_show (form->dialog, form->calibration, _ ("_Apply"), on_stated);
}

static GtkWidget *
build_unstated (Form *form)
{
  form->unstated_note = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                      "xalign", 0.0, "hexpand", TRUE, NULL);
  GtkWidget *state = button_new (_ ("_Quantities and Bases…"), on_state, form);
  gtk_widget_set_valign (state, GTK_ALIGN_CENTER);
  form->unstated = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-bottom", 12, NULL);
  gtk_box_append (GTK_BOX (form->unstated), form->unstated_note);
  gtk_box_append (GTK_BOX (form->unstated), state);
  return form->unstated;
}

static GtkWidget *
build_adding (Form *form)
{
  form->offer = vt_drop_down_new ();
  vt_widget_set_name_for_people (form->offer, _ ("Quantity"));
  gtk_widget_set_hexpand (form->offer, TRUE);
  form->adding = button_new (_ ("A_dd"), on_add, form);
  form->usual_button = button_new (_ ("_Usual Coal Report"), on_usual, form);
  gtk_widget_set_margin_end (form->usual_button, 12);

  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-bottom", 12, NULL);
  gtk_box_append (GTK_BOX (box), form->usual_button);
  gtk_box_append (GTK_BOX (box), form->offer);
  gtk_box_append (GTK_BOX (box), form->adding);
  return box;
}

static void
add_quantities (Form *form, GtkWidget *page)
{
  AdwPreferencesGroup *group = vt_form_add_group (
      page, NULL,
      _ ("What each result gives, with the limits of a specification if you have one. A value "
         "whose interval straddles a limit is undecided. The choice is kept with the calibration."));
  form->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (form->list), "boxed-list");
  gtk_list_box_set_placeholder (form->list,
                                g_object_new (GTK_TYPE_LABEL, "label",
                                              _ ("None chosen: every target is given as it was calibrated"),
                                              "wrap", TRUE, "margin-top", 18, "margin-bottom", 18, NULL));
  form->caution = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "margin-top", 12, NULL);
  gtk_widget_add_css_class (form->caution, "warning");
  adw_preferences_group_add (group, build_unstated (form));
  adw_preferences_group_add (group, build_adding (form));
  adw_preferences_group_add (group, GTK_WIDGET (form->list));
  adw_preferences_group_add (group, form->caution);
}

static AdwPreferencesGroup *
build_hydrogen (Form *form, const VtReported *stored)
{
  const char *title = _ ("Usual Hydrogen (%)");
  GtkWidget *row =
      vt_row_new (title, _ ("For the net calorific value of samples that have no hydrogen of their own"));
  gtk_widget_set_focusable (row, FALSE);
  form->hydrogen = vt_number_entry_new (stored ? stored->hydrogen : NAN, NULL, title);
  form->hydrogen_basis = g_object_new (GTK_TYPE_DROP_DOWN, "valign", GTK_ALIGN_CENTER, NULL);
  vt_choice_set (form->hydrogen_basis, hydrogen_symbols,
                 stored && stored->hydrogen_basis == hydrogen_bases[1]);
  vt_widget_set_name_for_people (form->hydrogen_basis, _ ("Basis"));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), form->hydrogen_basis);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), GTK_WIDGET (form->hydrogen));
  form->hydrogen_group = adw_preferences_group_new ();
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (form->hydrogen_group), row);
  g_signal_connect_swapped (form->hydrogen, "changed", G_CALLBACK (refresh), form);
  g_signal_connect_swapped (form->hydrogen_basis, "notify::selected", G_CALLBACK (refresh), form);
  return ADW_PREFERENCES_GROUP (form->hydrogen_group);
}

void
vt_reported_dialog_show (gpointer parent, const VtCalibration *calibration, const char *accept_label,
                         VtChangedCalibrationFunc chosen)
{
  Form *form = g_new (Form, 1);
  *form = (Form){ vt_calibration_ref (calibration), .parent = parent, .chosen = chosen };
  const VtReported *stored = calibration->reported;
  GtkWidget *page = adw_preferences_page_new ();
  add_quantities (form, page);
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), build_hydrogen (form, stored));
  show_offers (form);
  for (guint i = 0; stored && i < stored->quantities->len; i++)
    insert_row (form, vt_reported_at (stored, i), -1);
  form->dialog = vt_dialog_new (_ ("Reported Quantities"), accept_label, page);
  g_object_set_data (G_OBJECT (form->dialog), "form", form);
  refresh (form);
  gtk_window_set_default_size (GTK_WINDOW (form->dialog), 720, 780);
  g_signal_connect_data (form->dialog, "accept", G_CALLBACK (on_accept), form, free_form, 0);
  vt_dialog_present (form->dialog, parent);
  gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
}
