/* A run of `a` meets a run of `b` over one span of moves. Most spans of a row of moves overlap. */
#include "core/runs.h"

#include <stdlib.h>

#define MOST_PAIRS_OF_RUNS (UINT64_C(1) << 31)

typedef struct Span {
    int32_t first, end, y;
} Span;

/* Those of `a` are turned half round, so that a move is a sum. */
static void list_spans(const ShRuns *runs, bool turned, Span *spans) {
    int32_t w = (int32_t)runs->area.w;
    int32_t h = (int32_t)runs->area.h;
    for (int32_t y = 0; y < h; y++)
        for (ShRow row = sh_runs_row(runs, runs->area.y + y); row.run < row.end; row.run += 2)
            *spans++ = turned ? (Span){w - row.run[1], w - row.run[0] - 1, h - 1 - y}
                              : (Span){row.run[0], row.run[1], y};
}

/* `open` holds, for each row of moves, a span that is not yet drawn. */
static void add_sums(ShBitmap *moves, Span *open, Span own, const Span *others, size_t count) {
    for (const Span *other = others; other < others + count; other++) {
        Span sum = {own.first + other->first, own.end + other->end, own.y + other->y};
        Span kept = open[sum.y];
        if (sum.first > kept.end || sum.end < kept.first) {
            sh_bitmap_set_run(moves, kept.first, kept.end, sum.y);
            kept = sum;
        }
        open[sum.y].first = sum.first < kept.first ? sum.first : kept.first;
        open[sum.y].end = sum.end > kept.end ? sum.end : kept.end;
    }
}

static SpritehitStatus find_moves(const ShRuns *a, const ShRuns *b, ShBitmap *moves) {
    size_t own = a->count / 2;
    size_t others = b->count / 2;
    if ((uint64_t)own * others > MOST_PAIRS_OF_RUNS)
        return SPRITEHIT_TOO_MANY_MOVES;
    Span *spans = calloc(own + others + (size_t)moves->h, sizeof *spans);
    bool ok = spans && sh_bitmap_init(moves, moves->w, moves->h);
    if (ok) {
        Span *open = spans + own + others;
        list_spans(a, true, spans);
        list_spans(b, false, spans + own);
        for (size_t i = 0; i < own; i++)
            add_sums(moves, open, spans[i], spans + own, others);
        for (int y = 0; y < moves->h; y++)
            sh_bitmap_set_run(moves, open[y].first, open[y].end, y);
    }
    free(spans);
    return ok ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
}

SpritehitStatus spritehit_reach(const SpritehitSprite *a, const SpritehitSprite *b,
                                SpritehitMask **moves, SpritehitPixel *corner) {
    SpritehitRect from = spritehit_bounds(a);
    SpritehitRect to = spritehit_bounds(b);
    if (!from.w || !to.w)
        from = to = (SpritehitRect){0};
    int64_t w = sh_max(from.w + to.w - 1, 1);
    int64_t h = sh_max(from.h + to.h - 1, 1);
    *moves = NULL;
    *corner = (SpritehitPixel){to.x - from.x - from.w + 1, to.y - from.y - from.h + 1};
    if (!sh_size_allowed(w, h))
        return SPRITEHIT_TOO_MANY_MOVES;
    ShRuns runs[2] = {0};
    ShBitmap bitmap = {(int)w, (int)h, 0, NULL};
    SpritehitStatus status =
        sh_runs_find(&runs[0], sh_sprite(a), from) && sh_runs_find(&runs[1], sh_sprite(b), to)
            ? find_moves(&runs[0], &runs[1], &bitmap)
            : SPRITEHIT_NO_MEMORY;
    if (!status &&
        !(*moves = sh_mask_from_bitmap(&bitmap, (SpritehitPixel){0}, bitmap.w, bitmap.h)))
        status = SPRITEHIT_NO_MEMORY;
    sh_bitmap_free(&bitmap);
    sh_runs_free(&runs[0]);
    sh_runs_free(&runs[1]);
    return status;
}
