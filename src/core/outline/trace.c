#include "core/outline/rings.h"

#include <stdlib.h>
#include <string.h>

enum { SOLID = 1, EDGE_ON_LEFT = 2 };

bool sh_coarse_init(ShCoarse *coarse, const ShRuns *runs, int64_t side) {
    SpritehitRect area = runs->area;
    *coarse = (ShCoarse){area, side, (area.w - 1) / side + 3, (area.h - 1) / side + 3, NULL};
    coarse->cells = calloc((size_t)(coarse->w * coarse->h), 1);
    for (int64_t y = 0; coarse->cells && y < area.h; y++)
        for (ShRow row = sh_runs_row(runs, area.y + y); row.run < row.end; row.run += 2)
            memset(coarse->cells + (y / side + 1) * coarse->w + row.run[0] / side + 1, SOLID,
                   (size_t)((row.run[1] - 1) / side - row.run[0] / side + 1));
    return coarse->cells;
}

static SpritehitPixel cell_beside(const ShCoarse *coarse, SpritehitVector corner) {
    return (SpritehitPixel){
        sh_min(((int64_t)corner.x - coarse->area.x) / coarse->side + 1, coarse->w - 2),
        sh_min(((int64_t)corner.y - coarse->area.y) / coarse->side + 1, coarse->h - 2)};
}

void sh_coarse_bridge(ShCoarse *coarse, SpritehitVector from, SpritehitVector to) {
    SpritehitPixel start = cell_beside(coarse, from);
    SpritehitPixel end = cell_beside(coarse, to);
    int64_t steps = sh_max(1, sh_max(llabs(end.x - start.x), llabs(end.y - start.y)));
    for (int64_t i = 0; i <= steps; i++)
        coarse->cells[(start.y + (end.y - start.y) * i / steps) * coarse->w + start.x +
                      (end.x - start.x) * i / steps] = SOLID;
}

/* Where two cells meet only at a corner, an outline would touch itself. */
static void fill_pinches(ShCoarse *coarse) {
    for (uint8_t *row = coarse->cells; row < coarse->cells + (coarse->h - 1) * coarse->w;
         row += coarse->w) {
        uint8_t *below = row + coarse->w;
        for (int64_t x = 0; x < coarse->w - 1; x++) {
            if (row[x] == below[x + 1] && row[x + 1] == below[x] && row[x] != row[x + 1]) {
                below[x] = below[x + 1] = SOLID;
                x = sh_max(x - 2, -1);
            }
        }
    }
}

/* From the top-left corner of this cell, with the solid on its right. */
static bool trace_ring(ShCoarse *coarse, int64_t start, ShRings *rings) {
    const int64_t w = coarse->w;
    const int64_t steps[4] = {1, w, -1, -w};
    const int64_t ahead_on_right[4] = {0, -1, -w - 1, -w};
    int32_t first = rings->count;
    int64_t at = start;
    int way = 3;
    do {
        int turn = !(coarse->cells[at + ahead_on_right[way]] & SOLID)          ? 1
                   : coarse->cells[at + ahead_on_right[(way + 3) % 4]] & SOLID ? 3
                                                                               : 0;
        SpritehitRect area = coarse->area;
        SpritehitVector corner = {(double)(area.x + sh_min((at % w - 1) * coarse->side, area.w)),
                                  (double)(area.y + sh_min((at / w - 1) * coarse->side, area.h))};
        if (turn && !sh_rings_add(rings, corner))
            return false;
        way = (way + turn) % 4;
        if (way % 2)
            coarse->cells[way == 1 ? at : at - w] |= EDGE_ON_LEFT;
        at += steps[way];
    } while (at != start);
    sh_rings_close(rings, first);
    return true;
}

bool sh_coarse_trace(ShCoarse *coarse, ShRings *rings) {
    int64_t count = coarse->w * coarse->h;
    for (int64_t at = 0; at < count; at++)
        coarse->cells[at] &= SOLID;
    fill_pinches(coarse);
    rings->count = rings->ring_count = 0;
    bool inside = false;
    for (int64_t at = 0; at < count; at++) {
        if (coarse->cells[at] == SOLID && !inside && !trace_ring(coarse, at, rings))
            return false;
        inside ^= coarse->cells[at] >= EDGE_ON_LEFT;
    }
    return true;
}
