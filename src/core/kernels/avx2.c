/* Compiled twice: the second time, bits are counted with AVX-512. */
#include "core/kernels/scan.h"

#include <immintrin.h>

static ALWAYS_INLINE __m256i load(const void *from) {
    return _mm256_loadu_si256(from);
}

static ALWAYS_INLINE bool any_bit(__m256i vector) {
    return !_mm256_testz_si256(vector, vector);
}

static ALWAYS_INLINE __m256i count_each_byte(__m256i bits) {
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    return _mm256_add_epi8(
        _mm256_shuffle_epi8(counts, _mm256_and_si256(bits, nibble)),
        _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16(bits, 4), nibble)));
}

static ALWAYS_INLINE __m256i bytes_to_sums(__m256i bytes) {
    return _mm256_sad_epu8(bytes, _mm256_setzero_si256());
}

static ALWAYS_INLINE uint64_t total_of(__m256i sums) {
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

static ALWAYS_INLINE uint64_t sign_bits(__m256i lanes) {
    return (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(lanes));
}

/* A start plus a negated end is below 0 where something is shared. */
static ALWAYS_INLINE unsigned read_bands(const ShBand *a, const ShBand *b, int dx) {
    __m256i shift =
        _mm256_sign_epi16(_mm256_set1_epi16((int16_t)dx), _mm256_set1_epi32(1 - 0x10000));
    __m256i met = _mm256_setzero_si256();
    for (int band = 0; band < SH_PAD_BANDS; band += 4) {
        __m256i shared = _mm256_max_epi16(load(a + band), _mm256_adds_epi16(load(b + band), shift));
        met = _mm256_or_si256(met, _mm256_madd_epi16(shared, _mm256_set1_epi16(1)));
    }
    return (unsigned)sign_bits(met);
}

/* Two sides add up to less than 2^16, so unsigned lanes hold every column. */
static ALWAYS_INLINE __m256i shared_lengths(const Meeting *meeting, int start_note, int row) {
    __m256i dx = _mm256_set1_epi16((int16_t)meeting->dx);
    int b_row = row - meeting->dy;
    __m256i b_start = _mm256_add_epi16(load(notes_at(meeting->b, start_note, b_row)), dx);
    __m256i b_end = _mm256_add_epi16(load(notes_at(meeting->b, start_note + 1, b_row)), dx);
    return _mm256_subs_epu16(
        _mm256_min_epu16(load(notes_at(meeting->a, start_note + 1, row)), b_end),
        _mm256_max_epu16(load(notes_at(meeting->a, start_note, row)), b_start));
}

static ALWAYS_INLINE Block read_block(const Meeting *meeting, int row) {
    __m256i spans = shared_lengths(meeting, SH_SPAN_START, row);
    __m256i runs = shared_lengths(meeting, SH_RUN_START, row);
    uint64_t halves = total_of(_mm256_madd_epi16(runs, _mm256_set1_epi16(1)));
    return (Block){any_bit(spans), any_bit(runs), !any_bit(_mm256_xor_si256(spans, runs)),
                   (uint32_t)(halves + (halves >> 32))};
}

/* Four rows. A shift by 64 gives 0 here, unlike in C. */
static ALWAYS_INLINE __m256i shared_words(Stripes stripes, int row) {
    __m256i left = _mm256_srlv_epi64(load(stripes.left + row), _mm256_set1_epi64x(stripes.shift));
    __m256i right =
        _mm256_sllv_epi64(load(stripes.right + row), _mm256_set1_epi64x(64 - stripes.shift));
    return _mm256_and_si256(_mm256_or_si256(left, right), load(stripes.over + row));
}

static ALWAYS_INLINE bool stripes_overlap(Stripes stripes) {
    for (int row = 0; row < stripes.rows; row += BLOCK_ROWS) {
        __m256i any = _mm256_setzero_si256();
        for (int i = 0; i < BLOCK_ROWS; i += 4)
            any = _mm256_or_si256(any, shared_words(stripes, row + i));
        if (any_bit(any))
            return true;
    }
    return false;
}

#ifdef SH_WITH_AVX512
#define KERNELS sh_avx512_kernels
#define KERNELS_NAME "avx2-avx512"

/* The last round is masked, so rounds can be long, and their number easier to predict. */
static ALWAYS_INLINE uint64_t stripes_area(Stripes stripes) {
    enum { ROUND_ROWS = 32 };
    __m512i sums = _mm512_setzero_si512();
    for (int row = 0; row < stripes.rows; row += ROUND_ROWS) {
        uint64_t wanted = (UINT64_C(1) << sh_min(stripes.rows - row, ROUND_ROWS)) - 1;
        for (int i = 0; i < ROUND_ROWS; i += 8) {
            __m512i under = _mm512_shrdv_epi64(_mm512_loadu_si512(stripes.left + row + i),
                                               _mm512_loadu_si512(stripes.right + row + i),
                                               _mm512_set1_epi64(stripes.shift));
            __m512i shared = _mm512_maskz_and_epi64((__mmask8)(wanted >> i), under,
                                                    _mm512_loadu_si512(stripes.over + row + i));
            sums = _mm512_add_epi64(sums, _mm512_popcnt_epi64(shared));
        }
    }
    return (uint64_t)_mm512_reduce_add_epi64(sums);
}
#else
#define KERNELS sh_avx2_kernels
#define KERNELS_NAME "avx2"

static ALWAYS_INLINE uint64_t stripes_area(Stripes stripes) {
    __m256i sums = _mm256_setzero_si256();
    for (int row = 0; row < stripes.rows; row += BLOCK_ROWS) {
        __m256i bytes = _mm256_setzero_si256();
        for (int i = 0; i < BLOCK_ROWS; i += 4)
            bytes = _mm256_add_epi8(bytes, count_each_byte(shared_words(stripes, row + i)));
        sums = _mm256_add_epi64(sums, bytes_to_sums(bytes));
    }
    return total_of(sums);
}
#endif

/* Eight rows. A negative count, like one of 32, shifts everything out. */
static ALWAYS_INLINE __m256i tiny_words(const uint32_t *a, const uint32_t *b, int dx, int dy,
                                        int row) {
    __m256i under = load(a + dy + row);
    return _mm256_and_si256(_mm256_or_si256(_mm256_srlv_epi32(under, _mm256_set1_epi32(dx)),
                                            _mm256_sllv_epi32(under, _mm256_set1_epi32(-dx))),
                            load(b + row));
}

static ALWAYS_INLINE bool tiny_overlap(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    __m256i any = _mm256_setzero_si256();
    for (int row = 0; row < SH_TINY_SIDE; row += 8)
        any = _mm256_or_si256(any, tiny_words(a, b, dx, dy, row));
    return any_bit(any);
}

static ALWAYS_INLINE uint64_t tiny_area(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    __m256i bytes = _mm256_setzero_si256();
    for (int row = 0; row < SH_TINY_SIDE; row += 8)
        bytes = _mm256_add_epi8(bytes, count_each_byte(tiny_words(a, b, dx, dy, row)));
    return total_of(bytes_to_sums(bytes));
}

static void pack_rgba(const uint8_t *rgba, int count, uint8_t threshold, uint64_t *words) {
    ptrdiff_t first = 0;
    for (; first + 64 <= count; first += 64) {
        uint64_t word = 0;
        for (int bit = 0; bit < 64; bit += 8) {
            __m256i alpha = _mm256_srli_epi32(load(rgba + (first + bit) * 4), 24);
            word |= sign_bits(_mm256_cmpgt_epi32(alpha, _mm256_set1_epi32(threshold))) << bit;
        }
        words[first / 64] = word;
    }
    pack_rest(rgba + 3, 4, (int)first, count, threshold, words);
}

static void pack_alpha(const uint8_t *alpha, int count, uint8_t threshold, uint64_t *words) {
    int first = 0;
    for (; first + 64 <= count; first += 64) {
        uint64_t clear = 0;
        for (int bit = 0; bit < 64; bit += 32) {
            __m256i excess =
                _mm256_subs_epu8(load(alpha + first + bit), _mm256_set1_epi8((char)threshold));
            __m256i none = _mm256_cmpeq_epi8(excess, _mm256_setzero_si256());
            clear |= (uint64_t)(uint32_t)_mm256_movemask_epi8(none) << bit;
        }
        words[first / 64] = ~clear;
    }
    pack_rest(alpha, 1, first, count, threshold, words);
}

/* One coordinate of eight samples, from the solid bounds' corner. Far ones wrap to outside. */
static ALWAYS_INLINE __m256i texels(const __m256d along[2], double step, double base, int corner) {
    __m128i halves[2];
    for (int half = 0; half < 2; half++)
        halves[half] = _mm256_cvttpd_epi32(_mm256_floor_pd(
            _mm256_add_pd(_mm256_mul_pd(along[half], _mm256_set1_pd(step)), _mm256_set1_pd(base))));
    return _mm256_sub_epi32(_mm256_set_m128i(halves[1], halves[0]), _mm256_set1_epi32(corner));
}

static uint64_t sample(const SpritehitMask *mask, const ShLine *line, uint64_t wanted) {
    const __m256d lanes[2] = {_mm256_setr_pd(0, 1, 2, 3), _mm256_setr_pd(4, 5, 6, 7)};
    uint64_t solid = 0;
    for (uint64_t rest = wanted; rest;) {
        int pixel = sh_first_bit(rest);
        __m256d along[2];
        for (int half = 0; half < 2; half++)
            along[half] =
                _mm256_add_pd(_mm256_add_pd(_mm256_set1_pd(line->first + pixel), lanes[half]),
                              _mm256_set1_pd(line->nudge));
        /* Whatever lies outside is clamped to the clear column or row after the last. */
        __m256i x = _mm256_min_epu32(texels(along, line->step.x, line->base.x, mask->x),
                                     _mm256_set1_epi32(mask->w));
        __m256i y = _mm256_min_epu32(texels(along, line->step.y, line->base.y, mask->y),
                                     _mm256_set1_epi32(mask->h));
        __m256i word = _mm256_add_epi32(
            _mm256_mullo_epi32(_mm256_srli_epi32(x, 6), _mm256_set1_epi32((int)mask->pitch)), y);
        __m256i half_word =
            _mm256_add_epi32(_mm256_add_epi32(word, word),
                             _mm256_and_si256(_mm256_srli_epi32(x, 5), _mm256_set1_epi32(1)));
        __m256i bits = _mm256_i32gather_epi32((const int *)mask->bits, half_word, 4);
        __m256i to_sign = _mm256_andnot_si256(x, _mm256_set1_epi32(31));
        solid |= sign_bits(_mm256_sllv_epi32(bits, to_sign)) << pixel;
        rest &= ~(UINT64_C(0xff) << pixel);
    }
    return solid & wanted;
}

const ShKernels KERNELS = {
    KERNELS_NAME, pack_rgba, pack_alpha, overlap, area, and_stripes, sum_column, sample,
};
