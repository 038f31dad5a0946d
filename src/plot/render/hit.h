/* What lies under the pointer. */
#pragma once

#include "plot/render/scene.h"

typedef struct {
  const VtLayer *layer; /* NULL if nothing is near */
  gsize item, column;   /* `column` is that of a map or of spectra */
  double x, y;          /* the values of what was hit, or else of the place itself */
  const char *sample;   /* may be NULL */
} VtHit;

/* The bare place, with nothing hit. */
VtHit vt_scene_place (const VtScene *scene, double x, double y);

/* The nearest point wins over a line, and a line over a bar or a map's cell. */
VtHit vt_scene_hit (const VtScene *scene, double x, double y);

/* The read-out: a heading if there is one, then a line per value. */
char *vt_hit_describe (const VtHit *hit, const VtScene *scene);

/* Stresses what was hit, and shows the read-out beside the pointer at (x, y). */
void vt_hit_draw (const VtHit *hit, const VtScene *scene, cairo_t *cr, double x, double y);

/* The IDs of the points inside a box and of the spectra that pass through it, once each. */
GStrv vt_scene_dup_samples_in (const VtScene *scene, VtRect box);
