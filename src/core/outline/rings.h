/*
 * Polygons on their way to an outline. Every corner lies on a grid of 1/16 pixel and within 2^17
 * pixels of 0,0, so that each cross product is exact. They go clockwise on screen.
 */
#pragma once

#include "core/runs.h"

enum { SH_MOST_CORNERS = 4096, SH_CORNER_GRID = 16, SH_FARTHEST_CORNER = 1 << 17 };

typedef struct ShCorner {
    SpritehitVector at;
    int32_t before, after, ring;
    /* The cheapest way to lose the next corner: this one goes to `target`, which adds `cost`. */
    SpritehitVector target;
    double cost;
} ShCorner;

typedef struct ShRings {
    ShCorner corners[SH_MOST_CORNERS];
    int32_t count, ring_count;
    ShExtent bounds; /* of the art, which no corner may leave, or a body would hover */
} ShRings;

/* Positive if `point` lies on the inner side of the edge. Twice the area of their triangle. */
static inline double sh_side(SpritehitVector from, SpritehitVector to, SpritehitVector point) {
    return sh_cross(sh_minus(to, from), sh_minus(point, from));
}

/* False if there is no room. A ring is whole once it is closed, from its first corner. */
bool sh_rings_add(ShRings *rings, SpritehitVector at);
void sh_rings_close(ShRings *rings, int32_t first);

/* Drops corners, only ever adding area, until there are this few. False if it gets stuck. */
bool sh_rings_reduce(ShRings *rings, int32_t most);

/* Sorts the points, and leaves their hull in `hull`, which has room for twice as many. Returns its
 * count. */
size_t sh_convex_hull(SpritehitVector *points, size_t count, SpritehitVector *hull);
/* That of a mask that is not empty, for the caller to free. NULL without memory. */
SpritehitVector *sh_hull_of_runs(const ShRuns *runs, size_t *count);

/* A mask in cells of a byte each, with a clear border. A cell stands for `side` pixels each way. */
typedef struct ShCoarse {
    SpritehitRect area;
    int64_t side, w, h;
    uint8_t *cells;
} ShCoarse;

/* False without memory. The caller frees the cells. */
bool sh_coarse_init(ShCoarse *coarse, const ShRuns *runs, int64_t side);
/* Joins two corners of its outlines by a line of cells. */
void sh_coarse_bridge(ShCoarse *coarse, SpritehitVector from, SpritehitVector to);
/* The outer edge of each island that is in no other. False if they have too many corners. */
bool sh_coarse_trace(ShCoarse *coarse, ShRings *rings);
