/* Putting the band positions of a table in order. */
#pragma once

#include "base/base.h"

/* NaN does not count. */
gsize vt_count_distinct (const double *values, gsize count);

/* The order in which to take these positions so that they ascend, as guint. Overlapping detectors are cut
 * and joined; `joined` tells if they were. */
GArray *vt_bands_order (const double *positions, gsize count, gboolean *joined, GError **error);
