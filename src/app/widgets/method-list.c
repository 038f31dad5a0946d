#include "app/widgets/method-list.h"

#include "app/window.h"

/* A method that the study does not hold is unticked and at its defaults. A baseline is always ticked. */
static VtSpec *
dup_settings (const VtStudy *study, const VtMethod *method)
{
  const VtSpec *held = vt_study_find_method (study, method);
  g_autoptr (VtSpec) spec = held ? vt_spec_ref (held) : vt_spec_new (method);
  if (method->flags & VT_BASELINE)
    return vt_spec_with_marks (spec, 0);
  return vt_spec_with_marks (spec, held ? held->marks : VT_SPEC_OFF);
}

static void
show_settings (VtSpecRow *row, const VtStudy *study)
{
  g_autoptr (VtSpec) spec = dup_settings (study, vt_spec_row_get_spec (row)->method);
  vt_spec_row_set_spec (row, spec, study->dataset);
}

static gboolean
any_on (const GPtrArray *specs)
{
  for (guint i = 0; i < specs->len; i++)
    if (!(((const VtSpec *) specs->pdata[i])->marks & VT_SPEC_OFF))
      return TRUE;
  return FALSE;
}

static void
on_changed (VtSpecRow *row, gboolean typed, VtDocument *document)
{
  const VtSpec *shown = vt_spec_row_get_spec (row);
  const VtMethod *method = shown->method;
  gboolean tick = typed && !(method->flags & VT_SEARCH);
  g_autoptr (VtSpec) spec = vt_spec_with_marks (shown, tick ? shown->marks & ~VT_SPEC_OFF : shown->marks);
  g_autoptr (VtStudy) study = vt_study_copy (vt_document_get_study (document));
  vt_study_put_method (study, spec);
  if (method->kind == VT_METHOD_SPLIT && !any_on (study->splits)) {
    show_settings (row, vt_document_get_study (document));
    vt_window_toast (vt_window_of (row), _ ("One split is needed: tick another first"));
    return;
  }
  if (typed) {
    g_autofree char *label = g_strdup_printf (_ ("Change “%s”"), _ (method->label));
    vt_document_amend (document, study, label);
  } else {
    const char *format = spec->marks & VT_SPEC_OFF ? _ ("Untick “%s”") : _ ("Tick “%s”");
    g_autofree char *label = g_strdup_printf (format, _ (method->label));
    vt_document_commit (document, study, label);
  }
}

VtSpecRow *
vt_method_list_add (GtkListBox *list, VtDocument *document, const VtMethod *method)
{
  g_autoptr (VtSpec) spec = dup_settings (vt_document_get_study (document), method);
  GtkWidget *row = vt_spec_row_new (spec, vt_document_get_dataset (document));
  gtk_widget_set_sensitive (vt_spec_row_get_tick (VT_SPEC_ROW (row)), !(method->flags & VT_BASELINE));
  g_signal_connect_object (row, "changed", G_CALLBACK (on_changed), document, 0);
  gtk_list_box_append (list, row);
  return VT_SPEC_ROW (row);
}

void
vt_method_list_refresh (GtkListBox *list, VtDocument *document)
{
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (list, i)); i++)
    show_settings (VT_SPEC_ROW (row), vt_document_get_study (document));
}

void
vt_method_list_set_error (GtkListBox *list, const VtMethod *method, const char *message)
{
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (list, i)); i++) {
    gboolean faulty = message && vt_spec_row_get_spec (VT_SPEC_ROW (row))->method == method;
    vt_spec_row_set_error (VT_SPEC_ROW (row), faulty ? message : NULL);
    /* The remedy is mostly one of its settings. */
    if (faulty && method->params)
      adw_expander_row_set_expanded (ADW_EXPANDER_ROW (row), TRUE);
  }
}
