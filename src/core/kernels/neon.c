#include "core/kernels/scan.h"

#include <arm_neon.h>

/* A start plus a negated end is below 0 where something is shared. */
static ALWAYS_INLINE unsigned read_bands(const ShBand *a, const ShBand *b, int dx) {
    int16x8_t shift = vzip1q_s16(vdupq_n_s16((int16_t)dx), vdupq_n_s16((int16_t)-dx));
    int32x4_t met = vdupq_n_s32(0);
    for (int band = 0; band < SH_PAD_BANDS; band += 2) {
        int16x8_t moved = vqaddq_s16(vld1q_s16((const int16_t *)(b + band)), shift);
        met = vorrq_s32(met, vpaddlq_s16(vmaxq_s16(vld1q_s16((const int16_t *)(a + band)), moved)));
    }
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcltzq_s32(met), vld1q_u32(bits)));
}

/* Eight rows. Two sides add up to less than 2^16, so unsigned lanes hold every column. */
static ALWAYS_INLINE uint16x8_t shared_lengths(const Meeting *meeting, int start_note, int row) {
    uint16x8_t a[2];
    uint16x8_t b[2];
    for (int end = 0; end < 2; end++) {
        int note = start_note + end;
        a[end] = vreinterpretq_u16_s16(vld1q_s16(notes_at(meeting->a, note, row)));
        b[end] = vreinterpretq_u16_s16(vld1q_s16(notes_at(meeting->b, note, row - meeting->dy)));
        b[end] = vaddq_u16(b[end], vdupq_n_u16((uint16_t)meeting->dx));
    }
    return vqsubq_u16(vminq_u16(a[1], b[1]), vmaxq_u16(a[0], b[0]));
}

static ALWAYS_INLINE uint32_t block_length(const Meeting *meeting, int start_note, int row) {
    return vaddlvq_u16(vaddq_u16(shared_lengths(meeting, start_note, row),
                                 shared_lengths(meeting, start_note, row + 8)));
}

static ALWAYS_INLINE Block read_block(const Meeting *meeting, int row) {
    uint32_t spans = block_length(meeting, SH_SPAN_START, row);
    uint32_t runs = block_length(meeting, SH_RUN_START, row);
    return (Block){spans > 0, runs > 0, spans == runs, runs};
}

/* Two rows. A negative count shifts right, and one of 64 gives 0. */
static ALWAYS_INLINE uint8x16_t shared_words(Stripes stripes, int row) {
    uint64x2_t left = vshlq_u64(vld1q_u64(stripes.left + row), vdupq_n_s64(-stripes.shift));
    uint64x2_t right = vshlq_u64(vld1q_u64(stripes.right + row), vdupq_n_s64(64 - stripes.shift));
    return vreinterpretq_u8_u64(vandq_u64(vorrq_u64(left, right), vld1q_u64(stripes.over + row)));
}

static ALWAYS_INLINE bool stripes_overlap(Stripes stripes) {
    for (int row = 0; row < stripes.rows; row += BLOCK_ROWS) {
        uint8x16_t any = vdupq_n_u8(0);
        for (int i = 0; i < BLOCK_ROWS; i += 2)
            any = vorrq_u8(any, shared_words(stripes, row + i));
        if (vmaxvq_u32(vreinterpretq_u32_u8(any)))
            return true;
    }
    return false;
}

static ALWAYS_INLINE uint64_t stripes_area(Stripes stripes) {
    uint32x4_t sums = vdupq_n_u32(0);
    for (int row = 0; row < stripes.rows; row += BLOCK_ROWS) {
        uint8x16_t bytes = vdupq_n_u8(0);
        for (int i = 0; i < BLOCK_ROWS; i += 2)
            bytes = vaddq_u8(bytes, vcntq_u8(shared_words(stripes, row + i)));
        sums = vpadalq_u16(sums, vpaddlq_u8(bytes));
    }
    return vaddvq_u32(sums);
}

static ALWAYS_INLINE uint64_t tiny_area(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    uint8x16_t bytes = vdupq_n_u8(0);
    for (int row = 0; row < SH_TINY_SIDE; row += 4) {
        uint32x4_t under = vshlq_u32(vld1q_u32(a + dy + row), vdupq_n_s32(-dx));
        bytes =
            vaddq_u8(bytes, vcntq_u8(vreinterpretq_u8_u32(vandq_u32(under, vld1q_u32(b + row)))));
    }
    return vaddlvq_u8(bytes);
}

static ALWAYS_INLINE bool tiny_overlap(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    return tiny_area(a, b, dx, dy);
}

static ALWAYS_INLINE uint64_t solid_bits(uint8x16_t alpha, uint8_t threshold) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t bits = vandq_u8(vcgtq_u8(alpha, vdupq_n_u8(threshold)), weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

static ALWAYS_INLINE void pack(const uint8_t *pixels, ptrdiff_t channels, int count,
                               uint8_t threshold, uint64_t *words) {
    int first = 0;
    for (; first + 64 <= count; first += 64) {
        uint64_t word = 0;
        for (int bit = 0; bit < 64; bit += 16) {
            const uint8_t *from = pixels + (first + bit) * channels;
            word |= solid_bits(channels == 4 ? vld4q_u8(from).val[3] : vld1q_u8(from), threshold)
                    << bit;
        }
        words[first / 64] = word;
    }
    pack_rest(pixels + channels - 1, channels, first, count, threshold, words);
}

static void pack_rgba(const uint8_t *rgba, int count, uint8_t threshold, uint64_t *words) {
    pack(rgba, 4, count, threshold, words);
}

static void pack_alpha(const uint8_t *alpha, int count, uint8_t threshold, uint64_t *words) {
    pack(alpha, 1, count, threshold, words);
}

/* One coordinate of two samples. What lies outside becomes `size`: a clear column or row. */
static ALWAYS_INLINE uint32x2_t texels(float64x2_t along, double step, double base, int corner,
                                       int size) {
    int64x2_t whole = vcvtmq_s64_f64(vaddq_f64(vmulq_n_f64(along, step), vdupq_n_f64(base)));
    int32x2_t inside = vqsub_s32(vqmovn_s64(whole), vdup_n_s32(corner));
    return vmin_u32(vreinterpret_u32_s32(inside), vdup_n_u32((uint32_t)size));
}

static uint64_t sample(const SpritehitMask *mask, const ShLine *line, uint64_t wanted) {
    const double lanes[2] = {0, 1};
    uint64_t solid = 0;
    for (uint64_t rest = wanted; rest;) {
        int pixel = sh_first_bit(rest);
        float64x2_t along = vaddq_f64(vaddq_f64(vdupq_n_f64(line->first + pixel), vld1q_f64(lanes)),
                                      vdupq_n_f64(line->nudge));
        uint32x2_t x = texels(along, line->step.x, line->base.x, mask->x, mask->w);
        uint32x2_t y = texels(along, line->step.y, line->base.y, mask->y, mask->h);
        uint64_t first = sh_mask_bit(mask, vget_lane_u32(x, 0), vget_lane_u32(y, 0));
        uint64_t second = sh_mask_bit(mask, vget_lane_u32(x, 1), vget_lane_u32(y, 1));
        solid |= (first | second << 1) << pixel;
        rest &= ~(UINT64_C(3) << pixel);
    }
    return solid & wanted;
}

const ShKernels sh_neon_kernels = {
    "neon", pack_rgba, pack_alpha, overlap, area, and_stripes, sum_column, sample,
};
