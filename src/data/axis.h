/* What the columns of a matrix are: bands on one ascending axis, or named inputs. Immutable once shared. */
#pragma once

#include "base/arrays.h"
#include "base/unit.h"

typedef enum {
  VT_QUANTITY_UNKNOWN,
  VT_QUANTITY_REFLECTANCE,
  VT_QUANTITY_TRANSMITTANCE,
  VT_QUANTITY_ABSORBANCE,
  VT_QUANTITY_EMISSIVITY,
  VT_QUANTITY_RADIANCE,
  VT_QUANTITY_COUNTS,
  VT_QUANTITY_IRRADIANCE,
  VT_QUANTITY_KUBELKA_MUNK,
  VT_QUANTITY_PROCESSED, /* a step has left the values with no physical meaning */
} VtQuantity;

/* Noise takes a true emissivity of 1 a little higher. */
#define VT_HIGHEST_EMISSIVITY 1.05

typedef struct {
  gsize n;
  double *x;         /* strictly ascending; 1, 2, 3... for named inputs */
  guint8 *after_gap; /* per band: the bands before it were cut away, and no filter reaches back across */
  GStrv names;       /* of process inputs or scores; NULL for bands */
  VtUnit unit;
  VtQuantity quantity;
} VtAxis;

const char *vt_quantity_id (VtQuantity quantity);    /* "reflectance"...; "" if unknown */
const char *vt_quantity_label (VtQuantity quantity); /* translated, for a plot's axis */
gboolean vt_quantity_parse (const char *text, VtQuantity *quantity);

VtAxis *vt_axis_new (const double *x, gsize n, VtUnit unit, VtQuantity quantity);
VtAxis *vt_axis_new_named (const char *const *names);
VtAxis *vt_axis_copy (const VtAxis *axis); /* to adjust before sharing */
VtAxis *vt_axis_ref (const VtAxis *axis);
void vt_axis_unref (VtAxis *axis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtAxis, vt_axis_unref)

/* The given bands, which must ascend, with a gap wherever some were skipped. */
VtAxis *vt_axis_pick (const VtAxis *axis, const guint *bands, gsize count);

/* One past the last band of the unbroken stretch that begins at `start`. */
gsize vt_axis_stretch_end (const VtAxis *axis, gsize start);
gsize vt_axis_nearest (const VtAxis *axis, double position);

/* Puts a range into the axis's unit. Fails, saying what to set, if the units do not convert. */
gboolean vt_axis_adopt_range (const VtAxis *axis, VtRange *range, GError **error);

char *vt_axis_dup_band_name (const VtAxis *axis, gsize band); /* "1450 nm", or the input's name */
const char *vt_axis_title (VtUnit unit);                      /* "Wavelength (nm)" */

VtArrays *vt_axis_to_arrays (const VtAxis *axis);
VtAxis *vt_axis_from_arrays (const VtArrays *arrays, GError **error);
