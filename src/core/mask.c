#include "core/mask.h"

#include "core/blocks.h"
#include "core/inner.h"
#include "core/kernels/kernels.h"

#include <stdlib.h>
#include <string.h>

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

/* One block. Clear rows come just before the notes, as they do before each stripe. */
static SpritehitMask *allocate(SpritehitRect bounds) {
    const size_t alignment = SH_ALIGNED_ROWS * sizeof(uint64_t);
    size_t pitch =
        (size_t)(bounds.h + SH_PAD_ROWS + SH_ALIGNED_ROWS - 1) & -(size_t)SH_ALIGNED_ROWS;
    uint16_t thin_pitch = (uint16_t)(bounds.h / sh_band_rows(SH_THIN) + SH_PAD_BANDS);
    uint16_t thick_pitch =
        sh_is_tall(bounds.h) ? (uint16_t)(bounds.h / sh_band_rows(SH_THICK) + SH_PAD_BANDS) : 0;
    size_t thin_bands = (size_t)thin_pitch * SH_BAND_PHASES;
    size_t all_bands = thin_bands + (size_t)thick_pitch * SH_BAND_PHASES;
    size_t stripes = (size_t)sh_words_for(bounds.w) + 2;
    int64_t side = sh_max(bounds.w, bounds.h);
    size_t tiny_rows = side <= SH_TINY_SIDE ? 3 * SH_TINY_SIDE : 0;
    size_t bytes = sizeof(SpritehitMask) + alignment + stripes * pitch * sizeof(uint64_t) +
                   SH_ROW_NOTES * pitch * sizeof(int16_t) + all_bands * sizeof(ShBand) +
                   tiny_rows * sizeof(uint32_t) + stripes * sizeof(ShRows) +
                   sh_blocks_needed(bounds) * sizeof(ShBlock);
    SpritehitMask *mask = calloc(1, bytes);
    if (!mask)
        return NULL;
    uint64_t *bits = (uint64_t *)((char *)(mask + 1) + -(uintptr_t)(mask + 1) % alignment);
    int16_t *notes = (int16_t *)(bits + stripes * pitch);
    ShBand *bands = (ShBand *)(notes + SH_ROW_NOTES * pitch);
    uint32_t *tiny = (uint32_t *)(bands + all_bands);
    ShRows *stripe_rows = (ShRows *)(tiny + tiny_rows);
    for (size_t stripe = 0; stripe < stripes; stripe++)
        stripe_rows[stripe].first = SPRITEHIT_MAX_SIDE;
    *mask = (SpritehitMask){
        .w = (int32_t)bounds.w,
        .h = (int32_t)bounds.h,
        .last_index = (uint32_t)sh_max(side - 1, 0),
        .band_pitch = {thin_pitch, thick_pitch},
        .kernels = sh_kernels(),
        .bands = {bands, bands + thin_bands},
        .tiny = tiny_rows ? tiny + SH_TINY_SIDE : NULL,
        .bits = bits + pitch,
        .pitch = (ptrdiff_t)pitch,
        .notes = notes,
        .stripe_rows = stripe_rows + 1,
        .blocks = (ShBlock *)(stripe_rows + stripes),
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

/* Joins the spans of some rows from y on, and meets the runs of fewer. */
static ShBand band_from(const SpritehitMask *mask, int y, int span_rows, int run_rows) {
    const int16_t *notes = mask->notes + y;
    ptrdiff_t pitch = mask->pitch;
    ShBand band = {SPRITEHIT_MAX_SIDE, 0, 0, -SPRITEHIT_MAX_SIDE};
    for (int row = 0; row < span_rows && y + row < pitch; row++) {
        int16_t end = notes[SH_SPAN_END * pitch + row];
        int16_t start = notes[SH_SPAN_START * pitch + row];
        band.span_start = (int16_t)sh_min(band.span_start, end ? start : SPRITEHIT_MAX_SIDE);
        band.minus_span_end = (int16_t)sh_min(band.minus_span_end, -end);
    }
    for (int row = 0; row < run_rows; row++) {
        band.run_start = (int16_t)sh_max(band.run_start, notes[SH_RUN_START * pitch + row]);
        band.minus_run_end = (int16_t)sh_max(band.minus_run_end, -notes[SH_RUN_END * pitch + row]);
    }
    return band;
}

static void note_bands(SpritehitMask *mask) {
    int thin = sh_band_rows(SH_THIN);
    for (int y = 0; y < mask->h; y++)
        *sh_band_at(mask, SH_THIN, (uint32_t)y) = band_from(mask, y, thin, 1);
    for (int y = 0; sh_is_tall(mask->h) && y < mask->h; y += thin)
        *sh_band_at(mask, SH_THICK, (uint32_t)y) =
            band_from(mask, y, sh_band_rows(SH_THICK) + thin - 1, thin);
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
    note_bands(mask);
    sh_blocks_build(mask);
    return mask;
}

SpritehitMask *spritehit_mask_from_rgba(const uint8_t *rgba, int w, int h, ptrdiff_t stride,
                                        uint8_t threshold) {
    ShBitmap bitmap;
    if (!rgba || w < 1 || h < 1 || !sh_size_allowed(w, h) || !sh_bitmap_init(&bitmap, w, h))
        return NULL;
    for (int y = 0; y < h; y++)
        sh_bitmap_put_rgba(&bitmap, y, rgba + y * stride, threshold);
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

bool spritehit_mask_is_solid(const SpritehitMask *mask, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && sh_mask_get(mask, x, y);
}

size_t sh_mask_bytes(const SpritehitMask *mask) {
    return mask->bytes;
}

size_t sh_mask_key(const SpritehitMask *mask, uint32_t key[SH_MASK_KEY_SIZE]) {
    enum { PLACE = SH_MASK_KEY_SIZE - SH_TINY_SIDE };
    if (!mask->tiny)
        return 0;
    const int32_t place[PLACE] = {mask->x, mask->y, mask->frame_w, mask->frame_h};
    memcpy(key, place, sizeof place);
    memcpy(key + PLACE, mask->tiny, (size_t)mask->h * sizeof *key);
    return PLACE + (size_t)mask->h;
}

bool spritehit_masks_overlap(const SpritehitMask *a, const SpritehitMask *b, int dx, int dy) {
    return a->kernels->overlap(a, b, (int64_t)dx + b->x - a->x, (int64_t)dy + b->y - a->y);
}

uint64_t spritehit_masks_overlap_area(const SpritehitMask *a, const SpritehitMask *b, int dx,
                                      int dy) {
    return a->kernels->area(a, b, (int64_t)dx + b->x - a->x, (int64_t)dy + b->y - a->y);
}
