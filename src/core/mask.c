#include "core/mask.h"

#include "core/bits.h"
#include "core/kernels/kernels.h"
#include "core/rect.h"

#include <stdlib.h>

bool sh_size_allowed(int64_t w, int64_t h) {
    return w <= SPRITEHIT_MAX_SIDE && h <= SPRITEHIT_MAX_SIDE && w * h <= SPRITEHIT_MAX_PIXELS;
}

bool sh_bitmap_init(ShBitmap *bitmap, int w, int h) {
    /* A spare clear word ends each row, so that the right neighbour of any word can be read. */
    *bitmap = (ShBitmap){.w = w, .h = h, .pitch = sh_words_for(w) + 1};
    bitmap->words = calloc((size_t)(bitmap->pitch * h) + 1, sizeof *bitmap->words);
    return bitmap->words;
}

void sh_bitmap_free(ShBitmap *bitmap) {
    free(bitmap->words);
    bitmap->words = NULL;
}

static SpritehitRect solid_bounds(const ShBitmap *bitmap) {
    SpritehitRect bounds = {0};
    for (int y = 0; y < bitmap->h; y++) {
        const uint64_t *row = sh_bitmap_row(bitmap, y);
        int64_t first = 0;
        int64_t last = bitmap->pitch - 1;
        while (last >= 0 && !row[last])
            last--;
        if (last < 0)
            continue;
        while (!row[first])
            first++;
        bounds =
            sh_rect_join(bounds, sh_rect_between(first * 64 + sh_first_bit(row[first]), y,
                                                 last * 64 + sh_last_bit(row[last]) + 1, y + 1));
    }
    return bounds;
}

/* One block: the struct, then the arrays from the widest type to the narrowest. */
static SpritehitMask *allocate(SpritehitRect bounds) {
    ptrdiff_t pitch = bounds.h + SH_PAD_ROWS;
    int64_t stripes = sh_words_for(bounds.w) + 2;
    bool is_tiny = bounds.w <= SH_TINY_SIDE && bounds.h <= SH_TINY_SIDE;
    size_t tiny_rows = is_tiny ? 3 * SH_TINY_SIDE : 0;
    size_t bytes = sizeof(SpritehitMask) + (size_t)(stripes * pitch) * sizeof(uint64_t) +
                   (size_t)stripes * sizeof(ShRows) + tiny_rows * sizeof(uint32_t) +
                   (size_t)(SH_ROW_NOTES * pitch) * sizeof(int16_t);
    SpritehitMask *mask = calloc(1, bytes);
    if (!mask)
        return NULL;
    uint64_t *bits = (uint64_t *)(mask + 1);
    ShRows *stripe_rows = (ShRows *)(bits + stripes * pitch);
    uint32_t *tiny = (uint32_t *)(stripe_rows + stripes);
    for (int64_t stripe = 0; stripe < stripes; stripe++)
        stripe_rows[stripe].first = SPRITEHIT_MAX_SIDE;
    *mask = (SpritehitMask){
        .w = (int32_t)bounds.w,
        .h = (int32_t)bounds.h,
        .pitch = pitch,
        .bits = bits + pitch,
        .notes = (int16_t *)(tiny + tiny_rows),
        .stripe_rows = stripe_rows + 1,
        .tiny = is_tiny ? tiny + SH_TINY_SIDE : NULL,
        .bytes = bytes,
    };
    return mask;
}

/* Notes the row's outermost solid pixels and its longest run, and counts it. */
static void note_row(SpritehitMask *mask, int y, const uint64_t *words, int count) {
    int notes[SH_ROW_NOTES] = {0};
    int start = -1;
    for (int i = 0; i <= count; i++) {
        uint64_t edges = sh_bits_edges(words[i], i ? words[i - 1] : 0);
        for (; edges; edges &= edges - 1) {
            int x = i * 64 + sh_first_bit(edges);
            if (start < 0) {
                start = x;
                continue;
            }
            if (!notes[SH_SPAN_END])
                notes[SH_SPAN_START] = start;
            notes[SH_SPAN_END] = x;
            if (x - start > notes[SH_RUN_END] - notes[SH_RUN_START]) {
                notes[SH_RUN_START] = start;
                notes[SH_RUN_END] = x;
            }
            mask->count += (uint64_t)(x - start);
            start = -1;
        }
    }
    for (int note = 0; note < SH_ROW_NOTES; note++)
        mask->notes[note * mask->pitch + y] = (int16_t)notes[note];
}

static void store_row(SpritehitMask *mask, int y, const uint64_t *source, int shift) {
    uint64_t words[SPRITEHIT_MAX_SIDE / 64 + 2];
    int stripes = (int)sh_words_for(mask->w);
    for (int stripe = 0; stripe < stripes; stripe++) {
        words[stripe] = sh_bits_across(source[stripe], source[stripe + 1], shift);
        if (!words[stripe])
            continue;
        mask->bits[stripe * mask->pitch + y] = words[stripe];
        ShRows *rows = &mask->stripe_rows[stripe];
        *rows = (ShRows){(int32_t)sh_min(rows->first, y), y + 1};
    }
    words[stripes] = 0;
    note_row(mask, y, words, stripes);
    if (mask->tiny)
        mask->tiny[y] = (uint32_t)mask->bits[y];
}

SpritehitMask *sh_mask_from_bitmap(const ShBitmap *bitmap, SpritehitPixel at, int frame_w,
                                   int frame_h) {
    SpritehitRect bounds = solid_bounds(bitmap);
    SpritehitMask *mask = allocate(bounds);
    if (!mask)
        return NULL;
    mask->frame_w = frame_w;
    mask->frame_h = frame_h;
    if (bounds.w) {
        mask->x = (int32_t)(at.x + bounds.x);
        mask->y = (int32_t)(at.y + bounds.y);
    }
    for (int y = 0; y < mask->h; y++)
        store_row(mask, y, sh_bitmap_row(bitmap, bounds.y + y) + bounds.x / 64,
                  (int)(bounds.x % 64));
    return mask;
}

SpritehitMask *spritehit_mask_from_rgba(const uint8_t *rgba, int w, int h, ptrdiff_t stride,
                                        uint8_t threshold) {
    ShBitmap bitmap;
    if (!rgba || w < 1 || h < 1 || !sh_size_allowed(w, h) || !sh_bitmap_init(&bitmap, w, h))
        return NULL;
    for (int y = 0; y < h; y++)
        sh_kernels()->pack_rgba(rgba + y * stride, w, threshold, sh_bitmap_row(&bitmap, y));
    SpritehitMask *mask = sh_mask_from_bitmap(&bitmap, (SpritehitPixel){0}, w, h);
    sh_bitmap_free(&bitmap);
    return mask;
}

void spritehit_mask_free(SpritehitMask *mask) {
    free(mask);
}

uint64_t spritehit_mask_count(const SpritehitMask *mask) {
    return mask->count;
}

SpritehitRect spritehit_mask_bounds(const SpritehitMask *mask) {
    return (SpritehitRect){mask->x, mask->y, mask->w, mask->h};
}

bool spritehit_masks_overlap(const SpritehitMask *a, const SpritehitMask *b, int dx, int dy) {
    return sh_kernels()->overlap(a, b, (int64_t)dx + b->x - a->x, (int64_t)dy + b->y - a->y);
}

uint64_t spritehit_masks_overlap_area(const SpritehitMask *a, const SpritehitMask *b, int dx,
                                      int dy) {
    return sh_kernels()->area(a, b, (int64_t)dx + b->x - a->x, (int64_t)dy + b->y - a->y);
}
