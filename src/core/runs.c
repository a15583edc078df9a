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

bool sh_runs_find(ShRuns *runs, const ShSprite *sprite, SpritehitRect area) {
    ShBitmap bitmap = {0};
    *runs = (ShRuns){area, .row_starts = calloc((size_t)area.h + 1, sizeof *runs->row_starts)};
    bool ok = runs->row_starts;
    for (int64_t top = 0; ok && top < area.h; top += SH_COLUMN_ROWS) {
        ok = sh_draw(
            sprite,
            (SpritehitRect){area.x, area.y + top, area.w, sh_min(area.h - top, SH_COLUMN_ROWS)},
            &bitmap);
        for (int row = 0; ok && row < bitmap.h; row++) {
            ok = add_row(runs, sh_bitmap_row(&bitmap, row), sh_words_for(area.w));
            runs->row_starts[top + row + 1] = (uint32_t)runs->count;
        }
        sh_bitmap_free(&bitmap);
    }
    return ok;
}

bool sh_runs_of_mask(ShRuns *runs, const SpritehitMask *mask) {
    SpritehitSprite sprite = sh_mask_sprite(mask, (SpritehitPixel){0});
    return sh_runs_find(runs, sh_sprite(&sprite), spritehit_mask_bounds(mask));
}

void sh_runs_free(ShRuns *runs) {
    free(runs->edges);
    free(runs->row_starts);
}
