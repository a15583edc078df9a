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

/* These three return false without memory. Free the runs after that too. */
bool sh_runs_find(ShRuns *runs, const ShSprite *sprite, SpritehitRect area);
bool sh_runs_of_mask(ShRuns *runs, const SpritehitMask *mask);
/* As sh_runs_find, but a line has every pixel that it runs through. */
bool sh_runs_with_lines(ShRuns *runs, const ShSprite *sprite, SpritehitRect area);
/* The pixels that its box reaches into, among which are all that the call above gives it. */
SpritehitRect sh_reached_pixels(const ShSprite *sprite);
void sh_runs_free(ShRuns *runs);

static inline ShRow sh_runs_row(const ShRuns *runs, int64_t y) {
    const uint32_t *starts = runs->row_starts + (y - runs->area.y);
    return (ShRow){runs->edges + starts[0], runs->edges + starts[1]};
}

/* Drops the runs that end at or before x. */
static inline void sh_row_skip_to(ShRow *row, int64_t x) {
    ptrdiff_t count = (row->end - row->run) / 2;
    while (count > 0) {
        ptrdiff_t half = count / 2;
        bool before = row->run[2 * half + 1] <= x;
        row->run += before ? 2 * (half + 1) : 0;
        count = before ? count - half - 1 : half;
    }
}
