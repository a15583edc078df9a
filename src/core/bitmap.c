#include "core/bitmap.h"

#include "core/bits.h"
#include "core/kernels/kernels.h"

#include <stdlib.h>

bool sh_size_allowed(int64_t w, int64_t h) {
    return w <= SPRITEHIT_MAX_SIDE && h <= SPRITEHIT_MAX_SIDE && w * h <= SPRITEHIT_MAX_PIXELS;
}

bool sh_bitmap_init(ShBitmap *bitmap, int w, int h) {
    /* A spare clear word ends each row, so that the right neighbour of any word can be read. */
    *bitmap = (ShBitmap){.w = w, .h = h, .pitch = (ptrdiff_t)sh_words_for(w) + 1};
    bitmap->words = calloc((size_t)(bitmap->pitch * h) + 1, sizeof *bitmap->words);
    return bitmap->words;
}

void sh_bitmap_free(ShBitmap *bitmap) {
    free(bitmap->words);
    bitmap->words = NULL;
}

void sh_bitmap_set_run(ShBitmap *bitmap, int64_t first, int64_t end, int64_t y) {
    uint64_t *row = sh_bitmap_row(bitmap, y);
    for (int64_t word = first / 64; word * 64 < end; word++)
        row[word] |= sh_bits_between(first - word * 64, end - word * 64);
}

void sh_bitmap_put_rgba(ShBitmap *bitmap, int y, const uint8_t *rgba, uint8_t threshold) {
    sh_kernels()->pack_rgba(rgba, bitmap->w, threshold, sh_bitmap_row(bitmap, y));
}

void sh_bitmap_put_alpha(ShBitmap *bitmap, int y, const uint8_t *alpha, uint8_t threshold) {
    sh_kernels()->pack_alpha(alpha, bitmap->w, threshold, sh_bitmap_row(bitmap, y));
}
