/*
 * For each vertical move, nearest first, `a` is shoved left and right until it is free. Two runs
 * that overlap rule out every move short of clearing each other, so it goes a run at a time.
 */
#include "core/push.h"

#include "core/bits.h"
#include "core/draw.h"
#include "core/rect.h"

#include <stdlib.h>

/* A sprite's covered pixels, row by row: a start and an end for each run, from area.x. */
typedef struct Runs {
    SpritehitRect area;
    int32_t *edges;
    size_t count, capacity;
    uint32_t *row_starts; /* into edges, with one more for the end */
} Runs;

static bool add_row(Runs *runs, const uint64_t *words, int64_t word_count) {
    uint64_t previous = 0;
    for (int64_t i = 0; i <= word_count; i++) {
        if (runs->count + 64 > runs->capacity) {
            runs->capacity = 2 * runs->capacity + 4096;
            int32_t *grown = realloc(runs->edges, runs->capacity * sizeof *grown);
            if (!grown)
                return false;
            runs->edges = grown;
        }
        uint64_t word = i < word_count ? words[i] : 0;
        for (uint64_t edges = sh_bits_edges(word, previous); edges; edges &= edges - 1)
            runs->edges[runs->count++] = (int32_t)(i * 64 + sh_first_bit(edges));
        previous = word;
    }
    return true;
}

static bool find_runs(Runs *runs, const ShSprite *sprite) {
    SpritehitRect area = runs->area = sprite->solid;
    int64_t pitch = sh_words_for(area.w);
    uint64_t *band = calloc((size_t)(pitch * sh_min(area.h, SH_COLUMN_ROWS)), sizeof *band);
    runs->row_starts = calloc((size_t)area.h + 1, sizeof *runs->row_starts);
    bool ok = band && runs->row_starts;
    ShColumn column;
    for (column.area.w = 0; ok && sh_column_next(&column, area);) {
        sh_column_keep(&column, sprite);
        int64_t stripe = (column.area.x - area.x) / 64;
        for (int64_t row = 0; row < column.area.h; row++)
            band[row * pitch + stripe] = column.words[row];
        for (int64_t row = 0; ok && stripe == pitch - 1 && row < column.area.h; row++) {
            ok = add_row(runs, band + row * pitch, pitch);
            runs->row_starts[column.area.y - area.y + row + 1] = (uint32_t)runs->count;
        }
    }
    free(band);
    return ok;
}

typedef struct Row {
    const int32_t *run, *end;
} Row;

static Row row_at(const Runs *runs, int64_t y) {
    const uint32_t *starts = runs->row_starts + (y - runs->area.y);
    return (Row){runs->edges + starts[0], runs->edges + starts[1]};
}

/* Drops the runs that end at or before x. */
static void skip_to(Row *row, int64_t x) {
    ptrdiff_t count = (row->end - row->run) / 2;
    while (count > 0) {
        ptrdiff_t half = count / 2;
        bool before = row->run[2 * half + 1] <= x;
        row->run += before ? 2 * (half + 1) : 0;
        count = before ? count - half - 1 : half;
    }
}

/* How far `a`, lying `shift` to the right, must go to clear a run of `b`; 0 when it is free. */
static int64_t clear_row(Row a, Row b, int64_t shift, int direction) {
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

static int64_t squared_length(SpritehitPixel move) {
    return move.x * move.x + move.y * move.y;
}

static void offer(SpritehitPixel *best, SpritehitPixel move) {
    int64_t excess = squared_length(move) - squared_length(*best);
    if (excess < 0 || (!excess && (move.y < best->y || (move.y == best->y && move.x < best->x))))
        *best = move;
}

/* `blocker` is the row of `a` that last stood in the way, and likely will again. */
static void shove(const Runs *a, const Runs *b, int64_t dy, int direction, int64_t *blocker,
                  SpritehitPixel *best) {
    int64_t top = sh_max(a->area.y, b->area.y - dy);
    int64_t end = sh_min(a->area.y + a->area.h, b->area.y + b->area.h - dy);
    SpritehitPixel move = {0, dy};
    int64_t y = sh_max(top, sh_min(*blocker, end - 1));
    for (int64_t free_rows = 0; free_rows < end - top;) {
        int64_t distance =
            clear_row(row_at(a, y), row_at(b, y + dy), a->area.x - b->area.x + move.x, direction);
        if (distance) {
            *blocker = y;
            free_rows = 0;
            move.x += direction * distance;
            if (squared_length(move) > squared_length(*best))
                return;
        } else {
            free_rows++;
            y = y + 1 < end ? y + 1 : top;
        }
    }
    offer(best, move);
}

static SpritehitPixel shortest_move(const Runs *a, const Runs *b) {
    SpritehitRect from = a->area;
    SpritehitRect past = b->area;
    SpritehitPixel best = {0, past.y - from.y - from.h};
    offer(&best, (SpritehitPixel){0, past.y + past.h - from.y});
    offer(&best, (SpritehitPixel){past.x - from.x - from.w, 0});
    offer(&best, (SpritehitPixel){past.x + past.w - from.x, 0});
    int64_t blockers[4] = {from.y, from.y, from.y, from.y};
    for (int64_t dy = 0; dy * dy <= squared_length(best); dy++)
        for (int way = 0; way < 4; way++)
            shove(a, b, way & 2 ? dy : -dy, way & 1 ? 1 : -1, &blockers[way], &best);
    return best;
}

SpritehitStatus sh_push(const ShSprite *a, const ShSprite *b, SpritehitPixel *push) {
    Runs runs[2] = {0};
    bool ok = find_runs(&runs[0], a) && find_runs(&runs[1], b);
    if (ok)
        *push = shortest_move(&runs[0], &runs[1]);
    for (int i = 0; i < 2; i++) {
        free(runs[i].edges);
        free(runs[i].row_starts);
    }
    return ok ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
}
