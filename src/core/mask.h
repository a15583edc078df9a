/*
 * The layout of a mask, which is one block of memory:
 *
 *     header | bits | notes | thin bands | thick bands | tiny rows | stripe_rows | blocks
 *
 * The bits hold only the solid bounds, in stripes 64 pixels wide, a word for each row:
 *
 *              stripe -1   stripe 0   stripe 1   stripe 2
 *             +----------+----------+----------+----------+
 *     row 0   |          | ..####.. | ........ |          |    notes for this row:
 *     row 1   |  clear   | .##..### | ###..#.. |  clear   |      span  [------------)
 *     row h-1 |          | ...##... | ........ |          |      run       [-----)
 *             +----------+----------+----------+----------+
 *     padding |  at least SH_PAD_ROWS clear rows          |
 *             +-------------------------------------------+
 *
 * Stripes follow each other, `pitch` words apart. So one shift serves a whole stripe, one vector
 * holds several rows, and a read that strays over any edge finds clear pixels.
 */
#pragma once

#include "core/bitmap.h"

enum {
    SH_PAD_ROWS = 32,    /* empty rows after the last, so that no vector loop needs a tail */
    SH_ALIGNED_ROWS = 4, /* every stripe starts on a multiple of this many words */
    SH_TINY_SIDE = 32,
    SH_PAD_BANDS = 16,
};

/* What is noted of each row: disjoint spans prove a miss, and meeting runs prove a hit. */
enum { SH_SPAN_START, SH_SPAN_END, SH_RUN_START, SH_RUN_END, SH_ROW_NOTES };

/*
 * The same for many rows together, which settles most pairs in far less reading: the span
 * round them all, and the run of the first. Ends are negated, so that one maximum narrows both
 * ways.
 */
typedef struct ShBand {
    int16_t span_start, minus_span_end, run_start, minus_run_end;
} ShBand;

/*
 * A thin band starts at every row. Tall masks also have a thick one at every eighth, which stands
 * for all eight: its span takes in the rows of them all, and its run is what their runs share.
 */
typedef enum ShBanding { SH_THIN, SH_THICK, SH_BANDINGS } ShBanding;

enum { SH_BAND_PHASES = 8 }; /* bands that start within the height of one */

static inline int sh_band_rows(ShBanding banding) {
    return banding == SH_THIN ? SH_BAND_PHASES : SH_BAND_PHASES * SH_BAND_PHASES;
}

static inline bool sh_is_tall(int64_t h) {
    return h > (int64_t)SH_PAD_BANDS * sh_band_rows(SH_THIN);
}

typedef struct ShRows {
    int32_t first, end;
} ShRows;

struct SpritehitMask {
    int32_t x, y, w, h;  /* the solid bounds, within the frame */
    uint32_t last_index; /* along their longer side */
    uint16_t band_pitch[SH_BANDINGS];
    const struct ShKernels *kernels; /* kept at hand, since even looking them up shows in a check */
    ShBand *bands[SH_BANDINGS];
    uint32_t
        *tiny; /* when the bounds fit SH_TINY_SIDE: its rows, with as many empty on each side */
    uint64_t *bits;
    ptrdiff_t pitch; /* rows in a stripe, and in each of the notes */
    int16_t *notes;
    ShRows *stripe_rows; /* the rows in which each stripe has a solid pixel */
    struct ShBlock *blocks;
    int32_t frame_w, frame_h;
    uint64_t count;
    size_t bytes;
};

/* The band that starts at this row, which may be any; the next ones follow it in memory. */
static inline ShBand *sh_band_at(const SpritehitMask *mask, ShBanding banding, uint32_t row) {
    uint32_t band = banding == SH_THIN ? row : row / SH_BAND_PHASES;
    return mask->bands[banding] +
           (band % SH_BAND_PHASES * mask->band_pitch[banding] + band / SH_BAND_PHASES);
}

/* The pixel at x,y of the solid bounds, which must lie inside them. */
static inline bool sh_mask_bit(const SpritehitMask *mask, int64_t x, int64_t y) {
    return mask->bits[x / 64 * mask->pitch + y] >> x % 64 & 1;
}

/* The pixel at x,y of the frame; clear outside it. */
static inline bool sh_mask_get(const SpritehitMask *mask, int64_t x, int64_t y) {
    x -= mask->x;
    y -= mask->y;
    return x >= 0 && y >= 0 && x < mask->w && y < mask->h && sh_mask_bit(mask, x, y);
}
