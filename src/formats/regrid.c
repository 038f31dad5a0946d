#include "formats/regrid.h"

#include <math.h>

#define SAME_WITHIN 0.01

/* A step this many times those on both sides is a hole, such as a water band cut away. */
#define HOLE 10

VtAxis *
vt_regrid_convert (const VtAxis *axis, VtUnit unit, gboolean *reversed)
{
  *reversed = FALSE;
  if (!axis->unit || !unit || axis->unit == unit)
    return vt_axis_ref (axis);
  if (!vt_unit_converts (axis->unit, unit))
    return NULL;
  *reversed = axis->unit == VT_UNIT_WAVENUMBER || unit == VT_UNIT_WAVENUMBER;
  g_autoptr (VtAxis) converted = vt_axis_new (NULL, axis->n, unit, axis->quantity);
  for (gsize i = 0; i < axis->n; i++) {
    converted->x[i] = vt_unit_convert (axis->x[*reversed ? axis->n - 1 - i : i], axis->unit, unit);
    if (!isfinite (converted->x[i]) || (i > 0 && converted->x[i] <= converted->x[i - 1]))
      return NULL;
  }
  return g_steal_pointer (&converted);
}

/* From this band to the next; infinite beyond the ends. */
static double
step (const VtAxis *axis, gssize band)
{
  return band >= 0 && (gsize) band + 1 < axis->n ? axis->x[band + 1] - axis->x[band] : INFINITY;
}

static gboolean
is_at (const VtAxis *axis, gsize band, double position)
{
  double spacing = fmin (step (axis, (gssize) band - 1), step (axis, (gssize) band));
  return position == axis->x[band] ||
         (axis->n > 1 && fabs (position - axis->x[band]) <= SAME_WITHIN * spacing);
}

gboolean
vt_regrid_same (const VtAxis *a, const VtAxis *b)
{
  if (a->n != b->n)
    return FALSE;
  for (gsize i = 0; i < a->n; i++)
    if (a->x[i] != b->x[i] && !is_at (a, i, b->x[i]))
      return FALSE;
  return TRUE;
}

gboolean
vt_regrid_reaches (const VtAxis *axis, double position)
{
  return (position >= axis->x[0] && position <= axis->x[axis->n - 1]) || is_at (axis, 0, position) ||
         is_at (axis, axis->n - 1, position);
}

/* The share of the band after `*band` in the value at `position`; NaN if there is no value there. */
static double
locate (const VtAxis *axis, double position, gsize *band)
{
  while (*band + 1 < axis->n && (axis->x[*band + 1] <= position || is_at (axis, *band + 1, position)))
    ++*band;
  if (position == axis->x[*band] || is_at (axis, *band, position))
    return 0;
  gssize at = (gssize) *band;
  gboolean hole = step (axis, at) > HOLE * fmax (step (axis, at - 1), step (axis, at + 1));
  gboolean outside = position < axis->x[at] || *band + 1 == axis->n;
  if (outside || hole)
    return NAN;
  return (position - axis->x[at]) / step (axis, at);
}

void
vt_regrid (const VtAxis *from, const VtMatrix *values, gboolean reversed, const VtAxis *to, double *out)
{
  g_autofree gsize *bands = g_new (gsize, to->n);
  g_autofree double *shares = g_new (double, to->n);
  for (gsize j = 0, band = 0; j < to->n; j++) {
    shares[j] = locate (from, to->x[j], &band);
    bands[j] = reversed ? from->n - 1 - band : band;
  }
  gssize to_next = reversed ? -1 : 1;
  for (gsize i = 0; i < values->rows; i++, out += to->n) {
    for (gsize j = 0; j < to->n; j++) {
      const double *at = vt_matrix_row (values, i) + bands[j];
      if (isnan (shares[j]))
        out[j] = NAN;
      else if (shares[j] == 0)
        out[j] = at[0];
      else
        out[j] = (1 - shares[j]) * at[0] + shares[j] * at[to_next];
    }
  }
}
