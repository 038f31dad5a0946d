/* The one list of what people and instruments call units and quantities. It matches whole words, so that
 * "vacuum" is not µm. */
#pragma once

#include "data/axis.h"

/* The unit that a label such as "Wavelength (nm)" or "1/CM" names, if any. */
VtUnit vt_label_unit (const char *label);

/* The same for a text that is a unit's symbol and no more, as after the number in "1450 nm". */
VtUnit vt_symbol_unit (const char *text);

/* The quantity named anywhere in an instrument's field that is meant to hold one, if any. */
VtQuantity vt_label_quantity (const char *label);

/* The same for a column's heading, which may as well be a sample's name. So it must begin with the quantity,
 * or be an abbreviation and no more. */
VtQuantity vt_heading_quantity (const char *heading);

gboolean vt_label_says_percent (const char *label);
