#include "core/kernels/scan.h"

#include <wasm_simd128.h>

/* A start plus a negated end is below 0 where something is shared. */
static ALWAYS_INLINE unsigned read_bands(const ShBand *a, const ShBand *b, int dx) {
    v128_t shift = wasm_i32x4_splat((int32_t)((uint32_t)-dx << 16 | (uint16_t)dx));
    v128_t met = wasm_i32x4_splat(0);
    for (int band = 0; band < SH_PAD_BANDS; band += 2) {
        v128_t moved = wasm_i16x8_add_sat(wasm_v128_load(b + band), shift);
        met = wasm_v128_or(
            met, wasm_i32x4_extadd_pairwise_i16x8(wasm_i16x8_max(wasm_v128_load(a + band), moved)));
    }
    return wasm_i32x4_bitmask(met);
}

static ALWAYS_INLINE uint32_t sum_of_lanes(v128_t lanes) {
    lanes = wasm_i32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
    return wasm_u32x4_extract_lane(lanes, 0) + wasm_u32x4_extract_lane(lanes, 1);
}

/* Eight rows. Two sides add up to less than 2^16, so unsigned lanes hold every column. */
static ALWAYS_INLINE v128_t shared_lengths(const Meeting *meeting, int start_note, int row) {
    v128_t a[2];
    v128_t b[2];
    for (int end = 0; end < 2; end++) {
        a[end] = wasm_v128_load(notes_at(meeting->a, start_note + end, row));
        b[end] = wasm_i16x8_add(
            wasm_v128_load(notes_at(meeting->b, start_note + end, row - meeting->dy)),
            wasm_i16x8_splat((int16_t)meeting->dx));
    }
    return wasm_u16x8_sub_sat(wasm_u16x8_min(a[1], b[1]), wasm_u16x8_max(a[0], b[0]));
}

static ALWAYS_INLINE Block read_block(const Meeting *meeting, int row) {
    v128_t spans = wasm_i16x8_add(shared_lengths(meeting, SH_SPAN_START, row),
                                  shared_lengths(meeting, SH_SPAN_START, row + 8));
    v128_t runs = wasm_i16x8_add(shared_lengths(meeting, SH_RUN_START, row),
                                 shared_lengths(meeting, SH_RUN_START, row + 8));
    return (Block){wasm_v128_any_true(spans), wasm_v128_any_true(runs),
                   !wasm_v128_any_true(wasm_v128_xor(spans, runs)),
                   sum_of_lanes(wasm_u32x4_extadd_pairwise_u16x8(runs))};
}

/* Two rows. A count of 64 would wrap, so the left shift takes two steps. */
static ALWAYS_INLINE v128_t shared_words(Stripes stripes, int row) {
    v128_t left = wasm_u64x2_shr(wasm_v128_load(stripes.left + row), (uint32_t)stripes.shift);
    v128_t right = wasm_i64x2_shl(wasm_i64x2_shl(wasm_v128_load(stripes.right + row), 1),
                                  (uint32_t)(63 - stripes.shift));
    return wasm_v128_and(wasm_v128_or(left, right), wasm_v128_load(stripes.over + row));
}

static ALWAYS_INLINE bool stripes_overlap(Stripes stripes) {
    for (int row = 0; row < stripes.rows; row += BLOCK_ROWS) {
        v128_t any = wasm_i32x4_splat(0);
        for (int i = 0; i < BLOCK_ROWS; i += 2)
            any = wasm_v128_or(any, shared_words(stripes, row + i));
        if (wasm_v128_any_true(any))
            return true;
    }
    return false;
}

static ALWAYS_INLINE v128_t widened(v128_t bytes) {
    return wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(bytes));
}

static ALWAYS_INLINE uint64_t stripes_area(Stripes stripes) {
    v128_t sums = wasm_i32x4_splat(0);
    for (int row = 0; row < stripes.rows; row += BLOCK_ROWS) {
        v128_t bytes = wasm_i32x4_splat(0);
        for (int i = 0; i < BLOCK_ROWS; i += 2)
            bytes = wasm_i8x16_add(bytes, wasm_i8x16_popcnt(shared_words(stripes, row + i)));
        sums = wasm_i32x4_add(sums, widened(bytes));
    }
    return sum_of_lanes(sums);
}

/* Four rows. A count of 32 would wrap, and means that nothing is shared. */
static ALWAYS_INLINE v128_t tiny_words(const uint32_t *a, const uint32_t *b, int dx, int dy,
                                       int row) {
    v128_t under =
        wasm_u32x4_shr(wasm_i32x4_shl(wasm_v128_load(a + dy + row), (uint32_t)sh_max(-dx, 0)),
                       (uint32_t)sh_max(dx, 0));
    return wasm_v128_and(wasm_v128_and(under, wasm_v128_load(b + row)),
                         wasm_i32x4_splat(-(dx * dx < SH_TINY_SIDE * SH_TINY_SIDE)));
}

static ALWAYS_INLINE bool tiny_overlap(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    v128_t any = wasm_i32x4_splat(0);
    for (int row = 0; row < SH_TINY_SIDE; row += 4)
        any = wasm_v128_or(any, tiny_words(a, b, dx, dy, row));
    return wasm_v128_any_true(any);
}

static ALWAYS_INLINE uint64_t tiny_area(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    v128_t bytes = wasm_i32x4_splat(0);
    for (int row = 0; row < SH_TINY_SIDE; row += 4)
        bytes = wasm_i8x16_add(bytes, wasm_i8x16_popcnt(tiny_words(a, b, dx, dy, row)));
    return sum_of_lanes(widened(bytes));
}

static void pack_rgba(const uint8_t *rgba, int count, uint8_t threshold, uint64_t *words) {
    int first = 0;
    for (; first + 64 <= count; first += 64) {
        uint64_t word = 0;
        for (int bit = 0; bit < 64; bit += 4)
            word |= (uint64_t)wasm_i32x4_bitmask(
                        wasm_u8x16_gt(wasm_v128_load(rgba + (ptrdiff_t)(first + bit) * 4),
                                      wasm_u8x16_splat(threshold)))
                    << bit;
        words[first / 64] = word;
    }
    pack_rest(rgba + 3, 4, first, count, threshold, words);
}

static void pack_alpha(const uint8_t *alpha, int count, uint8_t threshold, uint64_t *words) {
    pack_rest(alpha, 1, 0, count, threshold, words);
}

const ShKernels sh_wasm_kernels = {
    "wasm-simd", pack_rgba, pack_alpha, overlap, area, and_stripes, sum_column, sample_singly,
};
