/*
 * The yes/no and area scans, written once over a few loops that each kernel file defines. The
 * loops may read up to SH_PAD_ROWS rows too many: past the end, one of the two masks is clear.
 */
#pragma once

#include "core/bits.h"
#include "core/kernels/kernels.h"
#include "core/rect.h"

enum {
    BLOCK_ROWS = 16,
    WIDE_STRIPES = 3, /* from this width on, the notes are a faster way to an area than the bits */
};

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

static inline Block read_block(const Meeting *meeting, int row);
static inline bool stripes_overlap(Stripes stripes);
static inline uint64_t stripes_area(Stripes stripes);
/* For two tiny masks, with dx and dy within SH_TINY_SIDE. */
static inline bool tiny_overlap(const uint32_t *a, const uint32_t *b, int dx, int dy);
static inline uint64_t tiny_area(const uint32_t *a, const uint32_t *b, int dx, int dy);

#define ALWAYS_INLINE __attribute__((always_inline)) inline

static ALWAYS_INLINE bool meet(const SpritehitMask *a, const SpritehitMask *b, int64_t dx,
                               int64_t dy, Meeting *meeting) {
    /* Which is on the left is a coin toss, so choose by arithmetic and not by a branch. */
    const SpritehitMask *const both[2] = {a, b};
    int64_t swap = dx < 0;
    a = both[swap];
    b = both[1 - swap];
    dx = (dx ^ -swap) + swap;
    dy = (dy ^ -swap) + swap;
    int64_t width = sh_min(a->w - dx, b->w);
    int64_t first = sh_max(dy, 0);
    int64_t end = sh_min(a->h, dy + b->h);
    *meeting = (Meeting){a, b, (int)dx, (int)dy, (int)((width + 63) >> 6), {(int)first, (int)end}};
    return sh_min(width, end - first) > 0;
}

static ALWAYS_INLINE Stripes stripes_at(const Meeting *meeting, int stripe, ShRows rows) {
    const SpritehitMask *a = meeting->a;
    const SpritehitMask *b = meeting->b;
    int under = (meeting->dx >> 6) + stripe;
    const ShRows *a_rows = a->stripe_rows + under;
    ShRows b_rows = b->stripe_rows[stripe];
    int64_t end =
        sh_min(sh_min(rows.end, b_rows.end + meeting->dy), sh_max(a_rows[0].end, a_rows[1].end));
    int64_t first = sh_max(sh_max(rows.first, b_rows.first + meeting->dy),
                           sh_min(a_rows[0].first, a_rows[1].first));
    /* Start on a block of `rows`, so that reading whole blocks stays within them. */
    first = rows.first + ((sh_min(first, rows.end) - rows.first) & -BLOCK_ROWS);
    const uint64_t *left = a->bits + under * a->pitch + first;
    return (Stripes){left, left + a->pitch, b->bits + stripe * b->pitch + (first - meeting->dy),
                     meeting->dx & 63, (int)(end - first)};
}

static ALWAYS_INLINE const int16_t *notes_at(const SpritehitMask *mask, int note, int row) {
    return mask->notes + note * mask->pitch + row;
}

static ALWAYS_INLINE int tiny_offset(int64_t offset) {
    return (int)sh_max(-SH_TINY_SIDE, sh_min(offset, SH_TINY_SIDE));
}

static bool overlap(const SpritehitMask *a, const SpritehitMask *b, int64_t dx, int64_t dy) {
    if (a->tiny && b->tiny)
        return tiny_overlap(a->tiny, b->tiny, tiny_offset(dx), tiny_offset(dy));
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
        if (stripes_overlap(stripes_at(&meeting, stripe, doubtful)))
            return true;
    return false;
}

/* `rows` must be whole blocks, or reach the end of the meeting. */
static ALWAYS_INLINE uint64_t area_by_bits(const Meeting *meeting, ShRows rows) {
    uint64_t total = 0;
    for (int stripe = 0; stripe < meeting->stripes; stripe++)
        total += stripes_area(stripes_at(meeting, stripe, rows));
    return total;
}

static uint64_t area_by_notes(const Meeting *meeting) {
    uint64_t total = 0;
    int unsettled = meeting->rows.first;
    for (int row = meeting->rows.first; row < meeting->rows.end; row += BLOCK_ROWS) {
        Block block = read_block(meeting, row);
        if (!block.settled)
            continue;
        if (unsettled < row)
            total += area_by_bits(meeting, (ShRows){unsettled, row});
        total += block.area;
        unsettled = row + BLOCK_ROWS;
    }
    if (unsettled < meeting->rows.end)
        total += area_by_bits(meeting, (ShRows){unsettled, meeting->rows.end});
    return total;
}

static uint64_t area(const SpritehitMask *a, const SpritehitMask *b, int64_t dx, int64_t dy) {
    if (a->tiny && b->tiny)
        return tiny_area(a->tiny, b->tiny, tiny_offset(dx), tiny_offset(dy));
    Meeting meeting;
    if (!meet(a, b, dx, dy, &meeting))
        return 0;
    return meeting.stripes < WIDE_STRIPES ? area_by_bits(&meeting, meeting.rows)
                                          : area_by_notes(&meeting);
}

/* These two are simple enough for the compiler to vectorise under each file's flags. */

static void and_stripes(uint64_t *restrict words, int rows, const uint64_t *left, ptrdiff_t pitch,
                        int shift) {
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
    for (; first < count; first += 64) {
        uint64_t word = 0;
        for (int64_t bit = sh_min(64, count - first) - 1; bit >= 0; bit--)
            word = word << 1 | (alpha[(first + bit) * spacing] > threshold);
        words[first / 64] = word;
    }
}
