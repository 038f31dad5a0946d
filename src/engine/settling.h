/* The initial settling velocity: the slope of the straight part of the mud line's first minute. */
#pragma once

#include "formats/table/mud-line.h"
#include "numeric/settling.h"

typedef struct {
  gsize n;
  double *time;    /* s, ascending */
  double *descent; /* mm since the first reading */
  GStrv warnings;  /* about the readings; never NULL */
} VtSettlingCurve;

/* `columns` is by VtMudLineColumn. The mud line's column may hold heights or descents. */
VtSettlingCurve *vt_settling_curve_new (const VtMudLineTable *mud_line, const gsize columns[2],
                                        GError **error);
void vt_settling_curve_free (VtSettlingCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VtSettlingCurve, vt_settling_curve_free)

/* Fails if the first minute has fewer than three readings. */
gboolean vt_settling_find (const VtSettlingCurve *curve, VtStraightPart *part, GError **error);

/* The line through the readings from one time to another, inclusive. Fails if there are fewer than two. */
gboolean vt_settling_between (const VtSettlingCurve *curve, double from, double to, VtStraightPart *part,
                              GError **error);

double vt_settling_velocity (const VtStraightPart *part); /* cm/min */

/* A translated reason to doubt this part, or NULL. */
const char *vt_settling_doubt (const VtSettlingCurve *curve, const VtStraightPart *part);
