/* The convex hull of a mask, and the smallest circle round that. */
#include "core/outline/rings.h"

#include <stdlib.h>

static int by_place(const void *first, const void *second) {
    const SpritehitVector *a = first;
    const SpritehitVector *b = second;
    double difference = a->y != b->y ? a->y - b->y : a->x - b->x;
    return (difference > 0) - (difference < 0);
}

size_t sh_convex_hull(SpritehitVector *points, size_t count, SpritehitVector *hull) {
    qsort(points, count, sizeof *points, by_place);
    size_t kept = 0;
    for (size_t i = 0, start = 0; i < 2 * count - 1; i++) {
        SpritehitVector point = points[i < count ? i : 2 * count - 2 - i];
        start = i == count ? kept - 1 : start;
        while (kept >= start + 2 && sh_side(hull[kept - 2], hull[kept - 1], point) <= 0)
            kept--;
        hull[kept++] = point;
    }
    return kept - 1;
}

SpritehitVector *sh_hull_of_runs(const ShRuns *runs, size_t *count) {
    size_t room = 4 * (size_t)runs->area.h;
    SpritehitVector *hull = calloc(3 * room, sizeof *hull);
    if (!hull)
        return NULL;
    SpritehitVector *points = hull + 2 * room;
    *count = 0;
    for (int64_t y = runs->area.y; y < runs->area.y + runs->area.h; y++) {
        ShRow row = sh_runs_row(runs, y);
        for (int i = 0; row.run < row.end && i < 4; i++)
            points[(*count)++] = (SpritehitVector){
                (double)(runs->area.x + (i % 2 ? row.end[-1] : *row.run)), (double)(y + (i > 1))};
    }
    *count = sh_convex_hull(points, *count, hull);
    return hull;
}

typedef struct Circle {
    SpritehitVector centre;
    double radius;
} Circle;

static Circle circle_through(const SpritehitVector *points, int count) {
    SpritehitVector u = sh_minus(points[count > 1], points[0]);
    SpritehitVector offset = sh_times(u, 0.5);
    if (count == 3) {
        SpritehitVector v = sh_minus(points[2], points[0]);
        offset = sh_times(sh_normal(sh_minus(sh_times(u, sh_dot(v, v)), sh_times(v, sh_dot(u, u)))),
                          0.5 / sh_cross(u, v));
    }
    return (Circle){sh_plus(points[0], offset), sh_length(offset)};
}

/* Welzl's way: a point that the circle of those before it leaves out lies on the rim. */
static Circle enclose(const SpritehitVector *points, size_t count, SpritehitVector rim[3],
                      int on_rim) {
    Circle circle = on_rim ? circle_through(rim, on_rim) : (Circle){.radius = -1};
    for (size_t i = 0; on_rim < 3 && i < count; i++) {
        if (sh_length(sh_minus(points[i], circle.centre)) <= circle.radius + 1e-9)
            continue;
        rim[on_rim] = points[i];
        circle = enclose(points, i, rim, on_rim + 1);
    }
    return circle;
}

SpritehitStatus spritehit_enclosing_circle(const SpritehitMask *mask, SpritehitVector *centre,
                                           double *radius) {
    *centre = (SpritehitVector){0};
    *radius = 0;
    if (!spritehit_mask_count(mask))
        return SPRITEHIT_OK;
    ShRuns runs;
    size_t count = 0;
    SpritehitVector *hull = sh_runs_of_mask(&runs, mask) ? sh_hull_of_runs(&runs, &count) : NULL;
    sh_runs_free(&runs);
    if (!hull)
        return SPRITEHIT_NO_MEMORY;
    /* In the order of the hull, every point would be left out. */
    for (size_t i = 1; i < count; i++) {
        size_t other = (uint32_t)(i * 2654435761U) / 256 % (i + 1);
        SpritehitVector point = hull[i];
        hull[i] = hull[other];
        hull[other] = point;
    }
    *centre = enclose(hull, count, (SpritehitVector[3]){0}, 0).centre;
    for (size_t i = 0; i < count; i++)
        *radius = sh_most(*radius, sh_length(sh_minus(hull[i], *centre)));
    free(hull);
    return SPRITEHIT_OK;
}
