/* Pixels row after row, to be filled in any order and then made a mask. */
#pragma once

#include <spritehit/spritehit.h>

typedef struct ShBitmap {
    int w, h;
    ptrdiff_t pitch;
    uint64_t *words;
} ShBitmap;

bool sh_size_allowed(int64_t w, int64_t h);

/* All clear. Fails without memory. */
bool sh_bitmap_init(ShBitmap *bitmap, int w, int h);
void sh_bitmap_free(ShBitmap *bitmap);

static inline uint64_t *sh_bitmap_row(const ShBitmap *bitmap, int64_t y) {
    return bitmap->words + y * bitmap->pitch;
}

static inline void sh_bitmap_set(ShBitmap *bitmap, int64_t x, int64_t y) {
    sh_bitmap_row(bitmap, y)[x / 64] |= UINT64_C(1) << x % 64;
}

/* From `first` up to, but not including, `end`. */
void sh_bitmap_set_run(ShBitmap *bitmap, int64_t first, int64_t end, int64_t y);

/* Each fills a whole row: a pixel is set if its alpha is above the threshold. */
void sh_bitmap_put_rgba(ShBitmap *bitmap, int y, const uint8_t *rgba, uint8_t threshold);
void sh_bitmap_put_alpha(ShBitmap *bitmap, int y, const uint8_t *alpha, uint8_t threshold);

/* The mask of a frame that is clear but for the bitmap, which lies at `at`. NULL without memory. */
SpritehitMask *sh_mask_from_bitmap(const ShBitmap *bitmap, SpritehitPixel at, int frame_w,
                                   int frame_h);
