#include "plot/figures/confusion-figure.h"

#define MOST_LABELLED_CLASSES 40

/* Shaded by the share of the true class, so that a small class shows as plainly as a large one. */
void
vt_figure_add_confusion (VtFigure *figure, const char *target, char *const *labels, const VtMatrix *confusion)
{
  figure->x = (VtScale){ vt_figure_printf (figure, _ ("Predicted %s"), target),
                         vt_figure_keep_texts (figure, (const char *const *) labels, -1) };
  figure->y =
      (VtScale){ vt_figure_printf (figure, _ ("True %s"), target), figure->x.names, .reversed = TRUE };
  figure->key = (VtKey){ _ ("Share of the true class"), .high = 1, .tint = TRUE };
  figure->square = TRUE;

  g_autoptr (VtMatrix) shares = vt_matrix_copy (confusion);
  g_autoptr (GPtrArray) counts = g_ptr_array_new_with_free_func (g_free);
  for (gsize i = 0; i < shares->rows; i++) {
    double *row = vt_matrix_row (shares, i), members = 0;
    for (gsize j = 0; j < shares->cols; j++)
      members += row[j];
    for (gsize j = 0; j < shares->cols; j++) {
      if (shares->rows <= MOST_LABELLED_CLASSES)
        g_ptr_array_add (counts, g_strdup_printf ("%.0f", row[j]));
      row[j] /= MAX (members, 1);
    }
  }
  vt_figure_add (figure, &(VtLayer){ VT_LAYER_MAP, .values = shares,
                                     .texts = counts->len ? (const char *const *) counts->pdata : NULL });
}
