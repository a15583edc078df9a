/* A small convex polygon, to cut pieces from. */
#pragma once

#include "core/exact/zone.h"

enum { SH_CONVEX_CORNERS = 32 };

/* It holds nothing when `count` is 0. */
typedef struct ShConvex {
    int count;
    SpritehitVector corners[SH_CONVEX_CORNERS];
} ShConvex;

/* The points whose dot product with `normal` is at most `offset`. */
typedef struct ShHalfPlane {
    SpritehitVector normal;
    double offset;
} ShHalfPlane;

static inline ShHalfPlane sh_other_half(ShHalfPlane half) {
    return (ShHalfPlane){sh_times(half.normal, -1), -half.offset};
}

/* The zone, without its radius, lies within each of its 2 * count sides. These are moved out by
 * `margin`. */
ShHalfPlane sh_zone_side(const ShZone *zone, int side, double margin);

/* Round the zone. */
void sh_convex_box(ShConvex *convex, const ShZone *zone, double margin);
/* These return whether anything is left. `kept` may be `convex`. */
bool sh_convex_clip(const ShConvex *convex, ShHalfPlane half, ShConvex *kept);
bool sh_convex_clip_to_zone(const ShConvex *convex, const ShZone *zone, double margin,
                            ShConvex *kept);
/* These two take one that holds something. */
SpritehitVector sh_convex_centre(const ShConvex *convex);
ShExtent sh_convex_extent(const ShConvex *convex);
