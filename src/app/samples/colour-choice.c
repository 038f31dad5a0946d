#include "app/samples/colour-choice.h"

#include "app/widgets/rows.h"

void
vt_colour_choice_set (gpointer choice, const VtDataset *dataset, const VtColumn *selected)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  guint place = VT_COLOUR_BY_NOTHING;
  g_ptr_array_add (labels, _ ("Nothing"));
  for (guint i = 0; i < dataset->columns->len; i++) {
    const VtColumn *column = dataset->columns->pdata[i];
    if (column == selected)
      place = labels->len;
    g_ptr_array_add (labels, column->name);
  }
  vt_choice_set (choice, (const char *const *) labels->pdata, place);
}

char *
vt_colour_choice_dup_name (gpointer choice)
{
  guint place;
  g_object_get (choice, "selected", &place, NULL);
  return g_strdup (place == VT_COLOUR_BY_NOTHING ? "" : vt_choice_get_label (choice));
}
