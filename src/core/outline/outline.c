/* Several starts are reduced, and the tightest wins: the box, the hull, and islands bridged in
 * turn. */
#include "core/outline/rings.h"

#include <stdlib.h>

enum { MOST_CELLS = 1 << 22, MOST_RINGS = SH_MOST_CORNERS / 4 };

typedef struct Bridge {
    SpritehitVector from, to;
    double squared_length;
} Bridge;

typedef struct Search {
    ShRuns runs;
    ShRings rings;
    int32_t most;
    SpritehitOutline *best, found;
    Bridge bridges[MOST_RINGS], nearest[SH_MOST_CORNERS];
    SpritehitVector hull[2 * SPRITEHIT_MAX_OUTLINE];
} Search;

static void add_ring(ShRings *rings, const SpritehitVector *points, size_t count) {
    rings->count = rings->ring_count = 0;
    for (size_t i = 0; i < count; i++)
        sh_rings_add(rings, points[i]);
    sh_rings_close(rings, 0);
}

static void take_rings(SpritehitOutline *outline, const ShRings *rings) {
    size_t count = 0;
    outline->area = 0;
    for (outline->count = 0; outline->count < (size_t)rings->ring_count;
         outline->ends[outline->count++] = count) {
        int32_t first = 0;
        while ((size_t)rings->corners[first].ring != outline->count)
            first++;
        const ShCorner *corner = &rings->corners[first];
        do {
            outline->points[count++] = corner->at;
            outline->area +=
                sh_side(rings->corners[first].at, corner->at, rings->corners[corner->after].at) / 2;
        } while ((corner = &rings->corners[corner->after]) != &rings->corners[first]);
    }
}

static void try_rings(Search *search, bool convex) {
    SpritehitOutline *found = &search->found;
    if (!sh_rings_reduce(&search->rings, search->most))
        return;
    take_rings(found, &search->rings);
    /* A step to the grid can dent a flat corner. */
    if (convex) {
        add_ring(&search->rings, search->hull,
                 sh_convex_hull(found->points, found->ends[0], search->hull));
        take_rings(found, &search->rings);
    }
    if (found->area < search->best->area)
        *search->best = *found;
}

static int by_length(const void *a, const void *b) {
    double difference = ((const Bridge *)a)->squared_length - ((const Bridge *)b)->squared_length;
    return (difference > 0) - (difference < 0);
}

/* The shortest that would join all the rings, shortest first. */
static void find_bridges(Search *search) {
    const ShRings *rings = &search->rings;
    Bridge *nearest = search->nearest;
    for (int32_t i = 0; i < rings->count; i++)
        nearest[i] = (Bridge){.to = rings->corners[i].at, INFINITY};
    for (int32_t count = 0, ring = 0; count + 1 < rings->ring_count; count++) {
        for (int32_t i = 0; i < rings->count; i++) {
            SpritehitVector from = rings->corners[i].at;
            for (int32_t k = 0; rings->corners[i].ring == ring && k < rings->count; k++) {
                SpritehitVector across = sh_minus(nearest[k].to, from);
                if (rings->corners[k].ring == ring)
                    nearest[k].squared_length = NAN; /* which is never the less */
                else if (sh_dot(across, across) < nearest[k].squared_length)
                    nearest[k] = (Bridge){from, nearest[k].to, sh_dot(across, across)};
            }
        }
        search->bridges[count].squared_length = INFINITY;
        for (int32_t i = 0; i < rings->count; i++) {
            if (nearest[i].squared_length < search->bridges[count].squared_length) {
                search->bridges[count] = nearest[i];
                ring = rings->corners[i].ring;
            }
        }
    }
    qsort(search->bridges, (size_t)rings->ring_count - 1, sizeof(Bridge), by_length);
}

/* A mask that is vast, or has too many corners, is taken more coarsely. */
static bool trace_finely(Search *search, ShCoarse *coarse) {
    for (int64_t side = 1 + (int64_t)sqrt((double)sh_rect_area(search->runs.area) / MOST_CELLS);;
         side += 1 + side / 4) {
        if (!sh_coarse_init(coarse, &search->runs, side))
            return false;
        if (sh_coarse_trace(coarse, &search->rings))
            return true;
        free(coarse->cells);
    }
}

static bool try_islands(Search *search) {
    ShCoarse coarse;
    if (!trace_finely(search, &coarse))
        return false;
    int32_t islands = search->rings.ring_count;
    find_bridges(search);
    const Bridge *bridge = search->bridges;
    for (int32_t groups = (int32_t)sh_min(islands, search->most / 3); groups;
         groups -= 1 + groups / 6) {
        for (; bridge < search->bridges + (islands - groups); bridge++)
            sh_coarse_bridge(&coarse, bridge->from, bridge->to);
        if (sh_coarse_trace(&coarse, &search->rings))
            try_rings(search, false);
    }
    free(coarse.cells);
    return true;
}

static bool find_best(Search *search, bool convex) {
    ShExtent box = search->rings.bounds = sh_extent_of(search->runs.area);
    add_ring(
        &search->rings,
        (SpritehitVector[]){{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}},
        4);
    take_rings(search->best, &search->rings);
    size_t count;
    SpritehitVector *hull = sh_hull_of_runs(&search->runs, &count);
    if (!hull)
        return false;
    if (count <= SH_MOST_CORNERS) {
        add_ring(&search->rings, hull, count);
        try_rings(search, true);
    }
    free(hull);
    return convex || try_islands(search);
}

SpritehitStatus spritehit_outline(const SpritehitMask *mask, size_t most_points, bool convex,
                                  SpritehitOutline *outline) {
    outline->count = 0;
    outline->area = 0;
    if (most_points < 4 || most_points > SPRITEHIT_MAX_OUTLINE)
        return SPRITEHIT_INVALID;
    if (!spritehit_mask_count(mask))
        return SPRITEHIT_OK;
    Search *search = malloc(sizeof *search);
    if (!search)
        return SPRITEHIT_NO_MEMORY;
    search->most = (int32_t)most_points;
    search->best = outline;
    bool ok = sh_runs_of_mask(&search->runs, mask) && find_best(search, convex);
    sh_runs_free(&search->runs);
    free(search);
    return ok ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
}
