/*
 * The yes/no and area scans, written once over a few loops that each kernel file defines. The
 * loops may read up to SH_PAD_ROWS rows too many: past the end, one of the two masks is clear.
 *
 * A yes/no goes down this cascade, and stops at the first step that proves an answer:
 *
 *     tiny rows    both masks fit 32x32: one pass over their bits, and no branch
 *     thick bands  both are tall: 64 rows to a band
 *     thin bands   8 rows to a band
 *     row notes    16 rows at a time
 *     bits         only the rows that the notes left in doubt
 *
 * At each step of bands or notes, spans that are all apart prove a miss, and two runs that meet
 * prove a hit. An area takes a block of rows from the notes if there the spans share no more than
 * the runs do, and counts the bits of the rest.
 */
#pragma once

#include "core/bits.h"
#include "core/kernels/kernels.h"
#include "core/rect.h"

#include <assert.h>

enum { BLOCK_ROWS = 16 };

/* Two masks whose bounds meet, `b` not to the left of `a`. Rows count as in `a`. */
typedef struct Meeting {
    const SpritehitMask *a, *b;
    int dx, dy;
    int stripes; /* of `b`, from its first, that lie over `a` */
    ShRows rows;
} Meeting;

/* One stripe of `b` and the two of `a` under it, from the same row on. */
typedef struct Stripes {
    const uint64_t *left, *right, *over;
    int shift, rows;
} Stripes;

/* What the notes prove about BLOCK_ROWS rows. */
typedef struct Block {
    bool spans_meet, runs_meet;
    bool settled;  /* the spans share only what the runs do, */
    uint32_t area; /* which is this */
} Block;

/*
 * A band is a span and then a run, so a vector of four bands has them in alternate lanes. Their
 * sign bits, taken as they come, put the spans in the even bits and the runs in the odd ones.
 */
enum { SPANS_MEET = 0x55, RUNS_MEET = 0xaa };

/* Of SH_PAD_BANDS bands: some bit of SPANS_MEET if their spans do, and likewise for their runs. */
static inline unsigned read_bands(const ShBand *a, const ShBand *b, int dx);
static inline Block read_block(const Meeting *meeting, int row);
static inline bool stripes_overlap(Stripes stripes);
static inline uint64_t stripes_area(Stripes stripes);
/* For two tiny masks, with dx and dy within SH_TINY_SIDE. */
static inline bool tiny_overlap(const uint32_t *a, const uint32_t *b, int dx, int dy);
static inline uint64_t tiny_area(const uint32_t *a, const uint32_t *b, int dx, int dy);

#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NEVER_INLINE __attribute__((noinline))

static ALWAYS_INLINE bool meet(const SpritehitMask *a, const SpritehitMask *b, int64_t dx,
                               int64_t dy, Meeting *meeting) {
    /* Which is on the left is a coin toss, so choose by arithmetic and not by a branch. */
    int64_t swap = dx < 0;
    uintptr_t difference = ((uintptr_t)a ^ (uintptr_t)b) & (uintptr_t)-swap;
    a = (const SpritehitMask *)((uintptr_t)a ^ difference);
    b = (const SpritehitMask *)((uintptr_t)b ^ difference);
    dx = (dx ^ -swap) + swap;
    dy = (dy ^ -swap) + swap;
    int64_t width = sh_min(a->w - dx, b->w);
    int64_t first = sh_max(dy, 0);
    int64_t end = sh_min(a->h, dy + b->h);
    /* Up to three rows early, where `b` is clear, so that no load of `a` spans two cache lines. */
    ShRows rows = {(int)(first & -SH_ALIGNED_ROWS), (int)end};
    *meeting = (Meeting){a, b, (int)dx, (int)dy, (int)((width + 63) >> 6), rows};
    return sh_min(width, end - first) > 0;
}

static ALWAYS_INLINE Stripes stripes_at(const Meeting *meeting, int stripe, ShRows rows) {
    const SpritehitMask *a = meeting->a;
    const SpritehitMask *b = meeting->b;
    assert(meeting->dx >= 0 && stripe >= 0 && stripe < meeting->stripes);
    assert(rows.first >= 0 && rows.first > meeting->dy - SH_ALIGNED_ROWS && rows.end <= a->h);
    const uint64_t *left = a->bits + ((meeting->dx >> 6) + stripe) * a->pitch + rows.first;
    return (Stripes){left, left + a->pitch,
                     b->bits + stripe * b->pitch + (rows.first - meeting->dy), meeting->dx & 63,
                     rows.end - rows.first};
}

/* Without the rows in which the stripes are clear. */
static ALWAYS_INLINE Stripes solid_stripes_at(const Meeting *meeting, int stripe, ShRows rows) {
    const ShRows *a_rows = meeting->a->stripe_rows + (meeting->dx >> 6) + stripe;
    ShRows b_rows = meeting->b->stripe_rows[stripe];
    int64_t end =
        sh_min(sh_min(rows.end, b_rows.end + meeting->dy), sh_max(a_rows[0].end, a_rows[1].end));
    int64_t first = sh_max(sh_max(rows.first, b_rows.first + meeting->dy),
                           sh_min(a_rows[0].first, a_rows[1].first));
    /* Start on a block of `rows`, so that reading whole blocks stays within them. */
    first = rows.first + ((sh_min(first, rows.end) - rows.first) & -BLOCK_ROWS);
    return stripes_at(meeting, stripe, (ShRows){(int)first, (int)end});
}

static ALWAYS_INLINE const int16_t *notes_at(const SpritehitMask *mask, int note, int row) {
    assert(note < SH_ROW_NOTES && row > -SH_ALIGNED_ROWS && row < mask->pitch);
    return mask->notes + note * mask->pitch + row;
}

static NEVER_INLINE bool overlap_by_rows(const SpritehitMask *a, const SpritehitMask *b, int64_t dx,
                                         int64_t dy) {
    Meeting meeting;
    if (!meet(a, b, dx, dy, &meeting))
        return false;
    ShRows doubtful = {meeting.rows.end, 0};
    for (int row = meeting.rows.first; row < meeting.rows.end; row += 2 * BLOCK_ROWS) {
        Block upper = read_block(&meeting, row);
        Block lower = read_block(&meeting, row + BLOCK_ROWS);
        if (upper.runs_meet | lower.runs_meet)
            return true;
        if (upper.spans_meet | lower.spans_meet)
            doubtful = (ShRows){(int)sh_min(doubtful.first, row),
                                (int)sh_min(row + 2 * BLOCK_ROWS, meeting.rows.end)};
    }
    if (!doubtful.end)
        return false;
    for (int stripe = 0; stripe < meeting.stripes; stripe++)
        if (stripes_overlap(solid_stripes_at(&meeting, stripe, doubtful)))
            return true;
    return false;
}

/* `rows` must be whole blocks, or reach the end of the meeting. */
static ALWAYS_INLINE uint64_t area_by_bits(const Meeting *meeting, ShRows rows) {
    uint64_t total = 0;
    for (int stripe = 0; stripe < meeting->stripes; stripe++)
        total += stripes_area(solid_stripes_at(meeting, stripe, rows));
    return total;
}

static NEVER_INLINE uint64_t area_by_notes(const SpritehitMask *a, const SpritehitMask *b,
                                           int64_t dx, int64_t dy) {
    Meeting meeting;
    if (!meet(a, b, dx, dy, &meeting))
        return 0;
    uint64_t total = 0;
    int unsettled = meeting.rows.first;
    for (int row = meeting.rows.first; row < meeting.rows.end; row += BLOCK_ROWS) {
        Block block = read_block(&meeting, row);
        if (!block.settled)
            continue;
        if (unsettled < row)
            total += area_by_bits(&meeting, (ShRows){unsettled, row});
        total += block.area;
        unsettled = row + BLOCK_ROWS;
    }
    if (unsettled < meeting.rows.end)
        total += area_by_bits(&meeting, (ShRows){unsettled, meeting.rows.end});
    return total;
}

/* One test for both, since two branches would each be a guess. */
static ALWAYS_INLINE bool are_tiny(const SpritehitMask *a, const SpritehitMask *b) {
    return (a->last_index | b->last_index) < SH_TINY_SIDE;
}

static ALWAYS_INLINE int within(int64_t offset, int64_t limit) {
    return (int)sh_max(-limit, sh_min(offset, limit));
}

/*
 * What the bands say, at any offset. One mispredicted branch costs more than all of this, so masks
 * that lie apart take no short cut: they read their empty bands. Unless `tall`, one read must do.
 */
static ALWAYS_INLINE unsigned ask_bands(const SpritehitMask *a, const SpritehitMask *b, int64_t dx,
                                        int64_t dy, ShBanding banding, bool tall) {
    assert(banding == SH_THIN || (sh_is_tall(a->h) && sh_is_tall(b->h)));
    assert(tall || !sh_is_tall(sh_min(a->h, b->h)));
    int64_t below = sh_max(dy, 0);
    int64_t a_row = sh_min(below, a->h);
    int64_t b_row = sh_min(below - dy, b->h);
    const ShBand *a_bands = sh_band_at(a, banding, (uint32_t)a_row);
    const ShBand *b_bands = sh_band_at(b, banding, (uint32_t)b_row);
    int64_t rows = sh_min(a->h - a_row, b->h - b_row);
    int shift = within(dx, SPRITEHIT_MAX_SIDE);
    unsigned met = read_bands(a_bands, b_bands, shift);
    while (tall && (rows -= (int64_t)SH_PAD_BANDS * sh_band_rows(banding)) > 0 &&
           !(met & RUNS_MEET))
        met |= read_bands(a_bands += SH_PAD_BANDS, b_bands += SH_PAD_BANDS, shift);
    return met;
}

static ALWAYS_INLINE bool is_proof(unsigned met) {
    return ((met & RUNS_MEET) != 0) == (met != 0);
}

static NEVER_INLINE bool tall_overlap_by_thin_bands(const SpritehitMask *a, const SpritehitMask *b,
                                                    int64_t dx, int64_t dy) {
    unsigned met = ask_bands(a, b, dx, dy, SH_THIN, true);
    return is_proof(met) ? met : overlap_by_rows(a, b, dx, dy);
}

static NEVER_INLINE bool tall_overlap(const SpritehitMask *a, const SpritehitMask *b, int64_t dx,
                                      int64_t dy) {
    unsigned met = ask_bands(a, b, dx, dy, SH_THICK, true);
    return is_proof(met) ? met : tall_overlap_by_thin_bands(a, b, dx, dy);
}

static NEVER_INLINE uint64_t tall_area(const SpritehitMask *a, const SpritehitMask *b, int64_t dx,
                                       int64_t dy) {
    return ask_bands(a, b, dx, dy, SH_THICK, true) ? area_by_notes(a, b, dx, dy) : 0;
}

static bool overlap(const SpritehitMask *a, const SpritehitMask *b, int64_t dx, int64_t dy) {
    if (are_tiny(a, b))
        return tiny_overlap(a->tiny, b->tiny, within(dx, SH_TINY_SIDE), within(dy, SH_TINY_SIDE));
    if (sh_is_tall(sh_min(a->h, b->h)))
        return tall_overlap(a, b, dx, dy);
    unsigned met = ask_bands(a, b, dx, dy, SH_THIN, false);
    return is_proof(met) ? met : overlap_by_rows(a, b, dx, dy);
}

static uint64_t area(const SpritehitMask *a, const SpritehitMask *b, int64_t dx, int64_t dy) {
    if (are_tiny(a, b))
        return tiny_area(a->tiny, b->tiny, within(dx, SH_TINY_SIDE), within(dy, SH_TINY_SIDE));
    if (sh_is_tall(sh_min(a->h, b->h)))
        return tall_area(a, b, dx, dy);
    Meeting meeting;
    if (!meet(a, b, dx, dy, &meeting))
        return 0;
    if (meeting.stripes > 2) /* from here on, the notes are a faster way than the bits */
        return area_by_notes(a, b, dx, dy);
    uint64_t total = stripes_area(stripes_at(&meeting, 0, meeting.rows));
    return meeting.stripes == 1 ? total
                                : total + stripes_area(stripes_at(&meeting, 1, meeting.rows));
}

/* These two are simple enough for the compiler to vectorise under each file's flags. */

static void and_stripes(uint64_t *restrict words, int rows, const uint64_t *left, ptrdiff_t pitch,
                        int shift) {
    assert(shift >= 0 && shift < 64 && rows <= pitch);
    for (int row = 0; row < rows; row++)
        words[row] &= sh_bits_across(left[row], left[row + pitch], shift);
}

static ShColumnSum sum_column(const uint64_t *words, int rows) {
    ShColumnSum sum = {0};
    for (int row = 0; row < rows; row++) {
        sum.count += (uint64_t)sh_bit_count(words[row]);
        sum.any |= words[row];
    }
    return sum;
}

/* Packs the pixels from `first`, a multiple of 64, whose alphas lie `spacing` bytes apart. */
static inline void pack_rest(const uint8_t *alpha, ptrdiff_t spacing, int first, int count,
                             uint8_t threshold, uint64_t *words) {
    assert(first % 64 == 0 && count <= SPRITEHIT_MAX_SIDE);
    for (; first < count; first += 64) {
        uint64_t word = 0;
        for (int64_t bit = sh_min(64, count - first) - 1; bit >= 0; bit--)
            word = word << 1 | (alpha[(first + bit) * spacing] > threshold);
        words[first / 64] = word;
    }
}

static inline uint64_t sample_singly(const SpritehitMask *mask, const ShLine *line,
                                     uint64_t wanted) {
    assert(mask->count);
    uint64_t solid = 0;
    for (; wanted; wanted &= wanted - 1) {
        int pixel = sh_first_bit(wanted);
        SpritehitVector at = sh_line_sample(line, pixel);
        if (at.x >= mask->x && at.y >= mask->y && at.x < mask->x + mask->w &&
            at.y < mask->y + mask->h)
            solid |= (uint64_t)sh_mask_bit(mask, (int)at.x - mask->x, (int)at.y - mask->y) << pixel;
    }
    return solid;
}
