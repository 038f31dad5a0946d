/* A table's cells as a column of a dataset: numbers or labels. */
#pragma once

#include "data/dataset.h"

/* Adds to a draft the column of these cleaned cells, one per scan; NULL is empty. Where they are numbers,
 * what is no number becomes missing and is reported. `point` holds unless the cells show otherwise; at 0,
 * cells that leave it open are an error. Returns the column, lent. */
VtColumn *vt_cells_to_column (VtDataset *draft, const char *source, const char *name,
                              const char *const *cells, char point, GError **error);
