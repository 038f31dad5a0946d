/* A table's numbers as people read them: with true minus signs, and lined up at the decimal point. */
#pragma once

#include "base/table.h"

#define VT_DECIMALS_AS_GIVEN (-1)

/* How many all numbers of a column should have. Typed values keep every digit that says something; computed
 * ones get what gives the middle one four digits, and the smallest two unless the column passes through zero.
 * As given unless the table asks for `even_decimals`. */
int vt_table_decimals (const VtTable *table, gsize column);

char *vt_cell_dup_typeset (const VtCell *cell, int decimals);
