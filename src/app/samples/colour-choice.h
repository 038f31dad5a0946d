/* A choice of the column that colours a plot, or of none. `choice` is an AdwComboRow or a GtkDropDown. */
#pragma once

#include "data/dataset.h"

#define VT_COLOUR_BY_NOTHING 0 /* the place of that choice, ahead of the columns */

/* `selected` is one of the dataset's columns, or NULL. */
void vt_colour_choice_set (gpointer choice, const VtDataset *dataset, const VtColumn *selected);

/* The chosen column's name, or "" for none. */
char *vt_colour_choice_dup_name (gpointer choice);
