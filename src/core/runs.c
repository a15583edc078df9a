#include "core/runs.h"

#include "core/bits.h"
#include "core/draw.h"

#include <stdlib.h>

static bool add_row(ShRuns *runs, const uint64_t *words, int64_t word_count) {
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

SpritehitRect sh_reached_pixels(const ShSprite *sprite) {
    ShExtent box = sh_sprite_world_extent(sprite);
    return sh_rect_between((int64_t)floor(box.x0), (int64_t)floor(box.y0),
                           (int64_t)floor(box.x1) + 1, (int64_t)floor(box.y1) + 1);
}

/* The ends are measured from the bitmap's corner. */
static void draw_segment(ShBitmap *bitmap, SpritehitVector from, SpritehitVector to) {
    double top = sh_least(from.y, to.y);
    double bottom = sh_most(from.y, to.y);
    int64_t last = sh_min((int64_t)floor(bottom), bitmap->h - 1);
    for (int64_t y = sh_max((int64_t)floor(top), 0); y <= last; y++) {
        double ends[2] = {from.x, to.x};
        for (int i = 0; i < 2 && top < bottom; i++) {
            double height = sh_most(top, sh_least((double)(y + i), bottom));
            ends[i] = from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y);
        }
        int64_t first = sh_max((int64_t)floor(sh_least(ends[0], ends[1])), 0);
        int64_t end = sh_min((int64_t)floor(sh_most(ends[0], ends[1])) + 1, bitmap->w);
        if (first < end)
            sh_bitmap_set_run(bitmap, first, end, y);
    }
}

static void draw_lines(ShBitmap *bitmap, const ShSprite *sprite, SpritehitPixel corner) {
    SpritehitSprite part;
    for (size_t i = 0; sh_part_of((const SpritehitSprite *)sprite, i, &part); i++) {
        const SpritehitFigure *figure = &part.figure;
        SpritehitMatrix matrix = sh_sprite_matrix(sh_sprite(&part), corner);
        for (size_t k = 1; figure->kind == SPRITEHIT_POLYLINE && k < figure->point_count; k++)
            draw_segment(bitmap,
                         sh_transform(&matrix, sh_minus(figure->points[k - 1], figure->corner)),
                         sh_transform(&matrix, sh_minus(figure->points[k], figure->corner)));
    }
}

static bool find_runs(ShRuns *runs, const ShSprite *sprite, SpritehitRect area, bool with_lines) {
    ShBitmap bitmap = {0};
    *runs = (ShRuns){area, .row_starts = calloc((size_t)area.h + 1, sizeof *runs->row_starts)};
    bool ok = runs->row_starts;
    for (int64_t top = 0; ok && top < area.h; top += SH_COLUMN_ROWS) {
        ok = sh_draw(
            sprite,
            (SpritehitRect){area.x, area.y + top, area.w, sh_min(area.h - top, SH_COLUMN_ROWS)},
            &bitmap);
        if (ok && with_lines)
            draw_lines(&bitmap, sprite, (SpritehitPixel){area.x, area.y + top});
        for (int row = 0; ok && row < bitmap.h; row++) {
            ok = add_row(runs, sh_bitmap_row(&bitmap, row), sh_words_for(area.w));
            runs->row_starts[top + row + 1] = (uint32_t)runs->count;
        }
        sh_bitmap_free(&bitmap);
    }
    return ok;
}

bool sh_runs_find(ShRuns *runs, const ShSprite *sprite, SpritehitRect area) {
    return find_runs(runs, sprite, area, false);
}

bool sh_runs_with_lines(ShRuns *runs, const ShSprite *sprite, SpritehitRect area) {
    return find_runs(runs, sprite, area, !(sh_traits(sprite) & SH_NO_LINE));
}

bool sh_runs_of_mask(ShRuns *runs, const SpritehitMask *mask) {
    SpritehitSprite sprite = sh_mask_sprite(mask, (SpritehitPixel){0});
    return sh_runs_find(runs, sh_sprite(&sprite), spritehit_mask_bounds(mask));
}

void sh_runs_free(ShRuns *runs) {
    free(runs->edges);
    free(runs->row_starts);
}
