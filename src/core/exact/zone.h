/*
 * A zone is a centre plus some segments through it, and then a radius all round. A parallelogram
 * has two segments. So has a circle, of no length. Sweeping a zone adds one, and the moves of one
 * zone at which it meets another are a zone too: the one piece of convex geometry behind overlap,
 * gap and contact.
 */
#pragma once

#include "core/matrix.h"

typedef struct ShSegment {
    SpritehitVector axis; /* of length 1 */
    double half;
} ShSegment;

/* The zone that solids are made of. Its two axes are not parallel. */
typedef struct ShPiece {
    SpritehitVector centre;
    ShSegment sides[2];
    double radius;
} ShPiece;

typedef struct ShZone {
    SpritehitVector centre;
    double radius;
    int count;
    ShSegment segments[7];
} ShZone;

static inline void sh_zone_of(ShZone *zone, const ShPiece *piece) {
    zone->centre = piece->centre;
    zone->radius = piece->radius;
    zone->count = 2;
    zone->segments[0] = piece->sides[0];
    zone->segments[1] = piece->sides[1];
}

/* The further moves of `a`, once it is moved by `move`, at which it meets `b`. */
static inline void sh_zone_between(ShZone *zone, const ShPiece *a, const ShPiece *b,
                                   SpritehitVector move) {
    sh_zone_of(zone, a);
    zone->centre = sh_minus(sh_minus(b->centre, a->centre), move);
    zone->radius += b->radius;
    zone->segments[zone->count++] = b->sides[0];
    zone->segments[zone->count++] = b->sides[1];
}

/* Adds all that it passes over as it is moved by up to `slide`. */
static inline void sh_zone_sweep(ShZone *zone, SpritehitVector slide) {
    if (slide.x == 0 && slide.y == 0)
        return;
    double length = sh_length(slide);
    zone->centre = sh_plus(zone->centre, sh_times(slide, 0.5));
    zone->segments[zone->count++] = (ShSegment){{slide.x / length, slide.y / length}, length / 2};
}

/* How far it reaches from its centre to either side of this axis, but for its radius. */
static inline double sh_zone_breadth(const ShZone *zone, SpritehitVector axis) {
    double breadth = 0;
    for (int i = 0; i < zone->count; i++)
        breadth += fabs(sh_cross(axis, zone->segments[i].axis)) * zone->segments[i].half;
    return breadth;
}

/* How far 0,0 lies outside it. Within it, minus the depth. */
double sh_zone_distance(const ShZone *zone);

/* The same within it, and no more than that outside; but quicker. */
static inline double sh_zone_separation(const ShZone *zone) {
    if (zone->radius > 0)
        return sh_zone_distance(zone);
    double widest = -INFINITY;
    for (int i = 0; i < zone->count; i++) {
        SpritehitVector axis = zone->segments[i].axis;
        widest = sh_most(widest, fabs(sh_cross(axis, zone->centre)) - sh_zone_breadth(zone, axis));
    }
    return widest;
}

/*
 * The time from 0 to 1 at which a point that slides from 0,0 comes within `reach` of it, given that
 * it does, or all but does. Unless `precise`, it may be too early.
 */
double sh_zone_entry(const ShZone *zone, SpritehitVector slide, double reach, bool precise);
