/*
 * For each vertical move, nearest first, `a` is shoved left and right until it is free. Two runs
 * that overlap rule out every move short of clearing each other, so it goes a run at a time.
 */
#include "core/push.h"

#include "core/drawn.h"
#include "core/runs.h"

/* Drops the runs that end at or before x. */
static void skip_to(ShRow *row, int64_t x) {
    ptrdiff_t count = (row->end - row->run) / 2;
    while (count > 0) {
        ptrdiff_t half = count / 2;
        bool before = row->run[2 * half + 1] <= x;
        row->run += before ? 2 * (half + 1) : 0;
        count = before ? count - half - 1 : half;
    }
}

/* How far `a`, lying `shift` to the right, must go to clear a run of `b`; 0 when it is free. */
static int64_t clear_row(ShRow a, ShRow b, int64_t shift, int direction) {
    while (a.run < a.end && b.run < b.end) {
        if (a.run[1] + shift <= b.run[0])
            skip_to(&a, b.run[0] - shift);
        else if (b.run[1] <= a.run[0] + shift)
            skip_to(&b, a.run[0] + shift);
        else
            return direction > 0 ? b.run[1] - a.run[0] - shift : a.run[1] + shift - b.run[0];
    }
    return 0;
}

static void offer(SpritehitPixel *best, SpritehitPixel move) {
    if (sh_is_shorter(move, *best))
        *best = move;
}

/* `blocker` is the row of `a` that last stood in the way, and likely will again. */
static void shove(const ShRuns *a, const ShRuns *b, int64_t dy, int direction, int64_t *blocker,
                  SpritehitPixel *best) {
    int64_t top = sh_max(a->area.y, b->area.y - dy);
    int64_t end = sh_min(a->area.y + a->area.h, b->area.y + b->area.h - dy);
    SpritehitPixel move = {0, dy};
    int64_t y = sh_max(top, sh_min(*blocker, end - 1));
    for (int64_t free_rows = 0; free_rows < end - top;) {
        int64_t distance = clear_row(sh_runs_row(a, y), sh_runs_row(b, y + dy),
                                     a->area.x - b->area.x + move.x, direction);
        if (distance) {
            *blocker = y;
            free_rows = 0;
            move.x += direction * distance;
            if (sh_squared_length(move) > sh_squared_length(*best))
                return;
        } else {
            free_rows++;
            y = y + 1 < end ? y + 1 : top;
        }
    }
    offer(best, move);
}

static SpritehitPixel shortest_move(const ShRuns *a, const ShRuns *b) {
    SpritehitRect from = a->area;
    SpritehitRect past = b->area;
    SpritehitPixel best = {0, past.y - from.y - from.h};
    offer(&best, (SpritehitPixel){0, past.y + past.h - from.y});
    offer(&best, (SpritehitPixel){past.x - from.x - from.w, 0});
    offer(&best, (SpritehitPixel){past.x + past.w - from.x, 0});
    int64_t blockers[4] = {from.y, from.y, from.y, from.y};
    for (int64_t dy = 0; (double)(dy * dy) <= sh_squared_length(best); dy++)
        for (int way = 0; way < 4; way++)
            shove(a, b, way & 2 ? dy : -dy, way & 1 ? 1 : -1, &blockers[way], &best);
    return best;
}

/* Of what is within these areas. */
static SpritehitStatus push_within(const ShSprite *a, const ShSprite *b,
                                   const SpritehitRect areas[2], SpritehitPixel *push) {
    if (sh_max(sh_rect_area(areas[0]), sh_rect_area(areas[1])) > SPRITEHIT_MAX_MEASURED)
        return SPRITEHIT_TOO_LARGE_TO_MEASURE;
    ShRuns runs[2] = {0};
    bool ok = sh_runs_find(&runs[0], a, areas[0]) && sh_runs_find(&runs[1], b, areas[1]);
    if (ok)
        *push = shortest_move(&runs[0], &runs[1]);
    sh_runs_free(&runs[0]);
    sh_runs_free(&runs[1]);
    return ok ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
}

/* A move that is no longer than the radius meets nothing beyond it, so the rest can wait. */
SpritehitStatus sh_pixels_push(const ShSprite *a, const ShSprite *b, SpritehitPixel *push) {
    int64_t smaller = sh_min(a->solid.w + a->solid.h, b->solid.w + b->solid.h);
    for (int64_t radius = sh_min(smaller, 1024);; radius *= 2) {
        ShExtent reach = sh_extent_grow((ShExtent){0}, (double)radius);
        const SpritehitRect areas[2] = {sh_within_reach(a->solid, b->solid, reach),
                                        sh_within_reach(b->solid, a->solid, reach)};
        SpritehitStatus status = push_within(a, b, areas, push);
        if (status || sh_squared_length(*push) <= (double)(radius * radius) ||
            sh_rect_area(areas[0]) + sh_rect_area(areas[1]) ==
                sh_rect_area(a->solid) + sh_rect_area(b->solid))
            return status;
    }
}
