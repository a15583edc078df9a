/*
 * Each step puts one corner in place of two neighbours, wherever that adds the least area. If the
 * three triangles between the old edges and the new all turn the same way, and the new edges meet
 * no other, the polygon is still simple and holds all that it held.
 */
#include "core/outline/rings.h"

#include <assert.h>

typedef struct Chain {
    SpritehitVector p[4];
    ShExtent bounds;
} Chain;

bool sh_rings_add(ShRings *rings, SpritehitVector at) {
    int32_t i = rings->count;
    if (i < SH_MOST_CORNERS)
        rings->corners[rings->count++] = (ShCorner){at, i - 1, i + 1, .ring = rings->ring_count};
    return i < SH_MOST_CORNERS;
}

void sh_rings_close(ShRings *rings, int32_t first) {
    rings->corners[first].before = rings->count - 1;
    rings->corners[rings->count - 1].after = first;
    rings->ring_count++;
}

static Chain chain_at(const ShRings *rings, const ShCorner *corner) {
    const ShCorner *next = &rings->corners[corner->after];
    return (Chain){
        {rings->corners[corner->before].at, corner->at, next->at, rings->corners[next->after].at},
        rings->bounds};
}

static bool offer(ShCorner *corner, const Chain *chain, SpritehitVector target) {
    if (!sh_extents_meet(chain->bounds, sh_extent_at(target)))
        return false;
    double cost = 0;
    for (int i = 0; i < 3; i++) {
        double added = sh_side(chain->p[i], target, chain->p[i + 1]);
        if (added < 0)
            return false;
        cost += added;
    }
    if (cost < corner->cost) {
        corner->cost = cost;
        corner->target = target;
    }
    return true;
}

/* The best place is where the two outer edges would meet, which is seldom on the grid. */
static void offer_meeting(ShCorner *corner, const Chain *chain) {
    const SpritehitVector *p = chain->p;
    SpritehitVector in = sh_minus(p[1], p[0]);
    SpritehitVector out = sh_minus(p[2], p[3]);
    SpritehitVector meeting =
        sh_plus(p[1], sh_times(in, sh_cross(sh_minus(p[2], p[1]), out) / sh_cross(in, out)));
    if (!(fabs(meeting.x) + fabs(meeting.y) < SH_FARTHEST_CORNER - 64))
        return;
    /* In a sharp corner the nearest such place lies further out, between the two edges. */
    SpritehitVector outwards = sh_plus(sh_times(sh_normal(in), -1 / sh_length(in)),
                                       sh_times(sh_normal(out), 1 / sh_length(out)));
    outwards = sh_times(outwards, 1 / sh_most(sh_length(outwards), 1e-9));
    bool found = false;
    for (int distance = 0; !found && distance < 256; distance = 2 * distance + 1) {
        SpritehitVector near =
            sh_plus(sh_times(meeting, SH_CORNER_GRID), sh_times(outwards, distance));
        for (int x = -1; x <= 1; x++)
            for (int y = -1; y <= 1; y++)
                found |= offer(corner, chain,
                               (SpritehitVector){(rint(near.x) + x) / SH_CORNER_GRID,
                                                 (rint(near.y) + y) / SH_CORNER_GRID});
    }
}

static void plan(ShRings *rings, int32_t index) {
    ShCorner *corner = &rings->corners[index];
    Chain chain = chain_at(rings, corner);
    corner->cost = INFINITY;
    if (rings->corners[corner->after].after == corner->before)
        return;
    offer(corner, &chain, chain.p[2]);
    if (sh_side(chain.p[0], chain.p[1], chain.p[2]) > 0 ||
        sh_side(chain.p[1], chain.p[2], chain.p[3]) > 0)
        offer_meeting(corner, &chain);
}

static ShExtent extent_of(SpritehitVector a, SpritehitVector b) {
    return sh_extent_join(sh_extent_at(a), sh_extent_at(b));
}

static bool edges_meet(SpritehitVector a, SpritehitVector b, SpritehitVector c, SpritehitVector d) {
    return sh_extents_meet(extent_of(a, b), extent_of(c, d)) &&
           sh_side(a, b, c) * sh_side(a, b, d) <= 0 && sh_side(c, d, a) * sh_side(c, d, b) <= 0;
}

/* Two edges that follow each other meet in more than their corner only by turning right back. */
static bool turns_back(SpritehitVector a, SpritehitVector b, SpritehitVector c) {
    return sh_side(a, b, c) == 0 && sh_dot(sh_minus(b, a), sh_minus(c, b)) <= 0;
}

static bool is_swallowed(const Chain *chain, SpritehitVector target, SpritehitVector point) {
    for (int i = 0; i < 3; i++) {
        const SpritehitVector *p = chain->p + i;
        if (sh_side(p[0], target, p[1]) > 0 && sh_side(p[0], target, point) >= 0 &&
            sh_side(target, p[1], point) >= 0 && sh_side(p[1], p[0], point) >= 0)
            return true;
    }
    return false;
}

static bool is_free(const ShRings *rings, int32_t index) {
    const ShCorner *corners = rings->corners;
    const ShCorner *corner = &corners[index];
    int32_t first = corner->before;
    int32_t last = corners[corner->after].after;
    Chain chain = chain_at(rings, corner);
    SpritehitVector from = chain.p[0];
    SpritehitVector target = corner->target;
    SpritehitVector to = chain.p[3];
    if (turns_back(corners[corners[first].before].at, from, target) ||
        turns_back(from, target, to) || turns_back(target, to, corners[corners[last].after].at))
        return false;
    ShExtent near =
        sh_extent_join(sh_extent_join(extent_of(from, to), extent_of(chain.p[1], chain.p[2])),
                       sh_extent_at(target));
    for (int32_t i = 0; i < rings->count; i++) {
        SpritehitVector a = corners[i].at;
        SpritehitVector b = corners[corners[i].after].at;
        if (!sh_extents_meet(near, extent_of(a, b)) || i == first || i == index ||
            i == corner->after)
            continue;
        if ((corners[i].after != first && edges_meet(from, target, a, b)) ||
            (i != last && edges_meet(target, to, a, b)) ||
            (corners[i].ring != corner->ring && is_swallowed(&chain, target, a)))
            return false;
    }
    return true;
}

static void take_step(ShRings *rings, int32_t index) {
    ShCorner *corners = rings->corners;
    int32_t lost = corners[index].after;
    corners[index].at = corners[index].target;
    corners[index].after = corners[lost].after;
    corners[corners[lost].after].before = index;
    int32_t changed = corners[corners[index].before].before;
    for (int i = 0; i < 4; i++, changed = corners[changed].after)
        plan(rings, changed);
    if (lost == --rings->count)
        return;
    corners[lost] = corners[rings->count];
    corners[corners[lost].before].after = corners[corners[lost].after].before = lost;
}

bool sh_rings_reduce(ShRings *rings, int32_t most) {
    assert(most >= 3);
    for (int32_t i = 0; i < rings->count; i++)
        plan(rings, i);
    for (;;) {
        int32_t best = 0;
        double least = INFINITY;
        for (int32_t i = 0; i < rings->count; i++) {
            best = rings->corners[i].cost < least ? i : best;
            least = sh_least(rings->corners[i].cost, least);
        }
        if (isinf(least) || (rings->count <= most && least > 0))
            return rings->count <= most;
        if (is_free(rings, best))
            take_step(rings, best);
        else
            rings->corners[best].cost = INFINITY;
    }
}
