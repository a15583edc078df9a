#include "core/exact/convex.h"

#include <string.h>

ShHalfPlane sh_zone_side(const ShZone *zone, int side, double margin) {
    SpritehitVector axis = zone->segments[side / 2].axis;
    SpritehitVector normal = sh_times(sh_normal(axis), side % 2 ? -1 : 1);
    return (ShHalfPlane){normal,
                         sh_dot(normal, zone->centre) + sh_zone_breadth(zone, axis) + margin};
}

void sh_convex_box(ShConvex *convex, const ShZone *zone, double margin) {
    double across = sh_zone_breadth(zone, (SpritehitVector){0, 1}) + margin;
    double down = sh_zone_breadth(zone, (SpritehitVector){1, 0}) + margin;
    convex->count = 4;
    for (int i = 0; i < 4; i++)
        convex->corners[i] = sh_plus(
            zone->centre, (SpritehitVector){i % 3 ? across : -across, i > 1 ? down : -down});
}

bool sh_convex_clip(const ShConvex *convex, ShHalfPlane half, ShConvex *kept) {
    SpritehitVector corners[2 * SH_CONVEX_CORNERS];
    int count = 0;
    SpritehitVector from = convex->corners[convex->count ? convex->count - 1 : 0];
    double from_beyond = sh_dot(half.normal, from) - half.offset;
    for (int i = 0; i < convex->count; i++) {
        SpritehitVector to = convex->corners[i];
        double beyond = sh_dot(half.normal, to) - half.offset;
        if ((beyond < 0 && from_beyond > 0) || (beyond > 0 && from_beyond < 0))
            corners[count++] =
                sh_plus(from, sh_times(sh_minus(to, from), from_beyond / (from_beyond - beyond)));
        if (beyond <= 0)
            corners[count++] = to;
        from = to;
        from_beyond = beyond;
    }
    kept->count = (int)sh_min(count, SH_CONVEX_CORNERS);
    memcpy(kept->corners, corners, (size_t)kept->count * sizeof *corners);
    return count;
}

bool sh_convex_clip_to_zone(const ShConvex *convex, const ShZone *zone, double margin,
                            ShConvex *kept) {
    for (int side = 0; side < 2 * zone->count; side++)
        if (!sh_convex_clip(side ? kept : convex, sh_zone_side(zone, side, margin), kept))
            return false;
    return true;
}

SpritehitVector sh_convex_centre(const ShConvex *convex) {
    SpritehitVector sum = {0};
    for (int i = 1; i < convex->count; i++)
        sum = sh_plus(sum, sh_minus(convex->corners[i], convex->corners[0]));
    return sh_plus(convex->corners[0], sh_times(sum, 1.0 / convex->count));
}

ShExtent sh_convex_extent(const ShConvex *convex) {
    ShExtent extent = sh_extent_at(convex->corners[0]);
    for (int i = 1; i < convex->count; i++)
        extent = sh_extent_join(extent, sh_extent_at(convex->corners[i]));
    return extent;
}
