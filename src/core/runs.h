/* A sprite's covered pixels, row by row: a start and an end for each run, from area.x. */
#pragma once

#include "core/sprite.h"

typedef struct ShRuns {
    SpritehitRect area;
    int32_t *edges;
    size_t count, capacity; /* of edges */
    uint32_t *row_starts;   /* into edges, with one more for the end */
} ShRuns;

typedef struct ShRow {
    const int32_t *run, *end;
} ShRow;

/* Both return false without memory. Free the runs after that too. */
bool sh_runs_find(ShRuns *runs, const ShSprite *sprite, SpritehitRect area);
bool sh_runs_of_mask(ShRuns *runs, const SpritehitMask *mask);
void sh_runs_free(ShRuns *runs);

static inline ShRow sh_runs_row(const ShRuns *runs, int64_t y) {
    const uint32_t *starts = runs->row_starts + (y - runs->area.y);
    return (ShRow){runs->edges + starts[0], runs->edges + starts[1]};
}
