#include "core/exact/zone.h"

#define PARALLEL 1e-14 /* the sine of an angle that is only rounding */

/* From 0,0 to the nearest point of the side that faces it along this segment, `beyond` away. */
static SpritehitVector to_side(const ShZone *zone, SpritehitVector axis, double beyond) {
    SpritehitVector inwards = sh_times(sh_normal(axis), sh_cross(axis, zone->centre) < 0 ? -1 : 1);
    double middle = sh_dot(zone->centre, axis);
    double half = 0;
    for (int i = 0; i < zone->count; i++) {
        const ShSegment *segment = &zone->segments[i];
        double slant = sh_dot(segment->axis, inwards);
        double along = sh_dot(segment->axis, axis) * segment->half;
        if (fabs(slant) <= PARALLEL)
            half += fabs(along);
        else
            middle -= slant > 0 ? along : -along;
    }
    double aside = copysign(sh_most(fabs(middle) - half, 0), middle);
    return sh_plus(sh_times(inwards, beyond), sh_times(axis, aside));
}

/* As sh_zone_distance without the radius. Outside, it sets the way to the nearest point. */
static double core_distance(const ShZone *zone, SpritehitVector *way) {
    double widest = -INFINITY;
    double nearest = INFINITY;
    for (int i = 0; i < zone->count; i++) {
        SpritehitVector axis = zone->segments[i].axis;
        double beyond = fabs(sh_cross(axis, zone->centre)) - sh_zone_breadth(zone, axis);
        widest = sh_most(widest, beyond);
        if (beyond <= 0)
            continue;
        SpritehitVector to = to_side(zone, axis, beyond);
        if (sh_dot(to, to) < nearest) {
            nearest = sh_dot(to, to);
            *way = to;
        }
    }
    return widest <= 0 ? widest : sqrt(nearest);
}

double sh_zone_distance(const ShZone *zone) {
    return core_distance(zone, &(SpritehitVector){0}) - zone->radius;
}

/* The distance is convex in time, so Newton's steps from too early never pass the answer. */
static double round_the_corner(ShZone zone, SpritehitVector slide, double reach, double time) {
    SpritehitVector centre = zone.centre;
    for (int round = 0; round < 64 && time < 1; round++) {
        SpritehitVector way = {0};
        zone.centre = sh_minus(centre, sh_times(slide, time));
        double distance = core_distance(&zone, &way);
        double closing = sh_dot(way, slide);
        if (distance <= reach * (1 + 1e-14) || closing <= 0)
            break;
        time += (distance - reach) * distance / closing;
    }
    return time;
}

double sh_zone_entry(const ShZone *zone, SpritehitVector slide, double reach, bool precise) {
    double enter = 0;
    double leave = 1;
    reach += zone->radius;
    for (int i = 0; i < zone->count; i++) {
        SpritehitVector axis = zone->segments[i].axis;
        double speed = sh_cross(axis, slide);
        if (fabs(speed) <= PARALLEL * (fabs(slide.x) + fabs(slide.y)))
            continue;
        double middle = sh_cross(axis, zone->centre);
        double breadth = copysign(sh_zone_breadth(zone, axis) + reach, speed);
        enter = sh_most(enter, (middle - breadth) / speed);
        leave = sh_least(leave, (middle + breadth) / speed);
    }
    double time = sh_most(0, sh_least(enter, leave));
    return precise && reach > 0 ? sh_least(round_the_corner(*zone, slide, reach, time), 1) : time;
}
