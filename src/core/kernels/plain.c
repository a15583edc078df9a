#include "core/kernels/scan.h"

static inline bool stretches_meet(int a_start, int a_minus_end, int b_start, int b_minus_end,
                                  int dx) {
    return sh_max(a_start, b_start + dx) + sh_max(a_minus_end, b_minus_end - dx) < 0;
}

static inline unsigned read_bands(const ShBand *a, const ShBand *b, int dx) {
    unsigned met = 0;
    for (const ShBand *end = a + SH_PAD_BANDS; a < end; a++, b++)
        met |= SPANS_MEET * stretches_meet(a->span_start, a->minus_span_end, b->span_start,
                                           b->minus_span_end, dx) |
               RUNS_MEET * stretches_meet(a->run_start, a->minus_run_end, b->run_start,
                                          b->minus_run_end, dx);
    return met;
}

static inline int shared_length(const Meeting *meeting, int start_note, int row) {
    const SpritehitMask *a = meeting->a;
    const SpritehitMask *b = meeting->b;
    int b_row = row - meeting->dy;
    int64_t start =
        sh_max(*notes_at(a, start_note, row), *notes_at(b, start_note, b_row) + meeting->dx);
    int64_t end = sh_min(*notes_at(a, start_note + 1, row),
                         *notes_at(b, start_note + 1, b_row) + meeting->dx);
    return (int)sh_max(end - start, 0);
}

static inline Block read_block(const Meeting *meeting, int row) {
    int spans = 0;
    int runs = 0;
    for (int i = 0; i < BLOCK_ROWS; i++) {
        spans += shared_length(meeting, SH_SPAN_START, row + i);
        runs += shared_length(meeting, SH_RUN_START, row + i);
    }
    return (Block){spans > 0, runs > 0, spans == runs, (uint32_t)runs};
}

static inline uint64_t shared_word(Stripes stripes, int row) {
    return sh_bits_across(stripes.left[row], stripes.right[row], stripes.shift) & stripes.over[row];
}

static inline bool stripes_overlap(Stripes stripes) {
    for (int row = 0; row < stripes.rows; row++)
        if (shared_word(stripes, row))
            return true;
    return false;
}

static inline uint64_t stripes_area(Stripes stripes) {
    uint64_t total = 0;
    for (int row = 0; row < stripes.rows; row++)
        total += (uint64_t)sh_bit_count(shared_word(stripes, row));
    return total;
}

static inline uint64_t tiny_word(const uint32_t *a, const uint32_t *b, int dx, int dy, int row) {
    assert(a && b && dx == within(dx, SH_TINY_SIDE) && dy == within(dy, SH_TINY_SIDE));
    return (uint64_t)a[row + dy] << sh_max(-dx, 0) >> sh_max(dx, 0) & b[row];
}

static inline bool tiny_overlap(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    uint64_t any = 0;
    for (int row = 0; row < SH_TINY_SIDE; row++)
        any |= tiny_word(a, b, dx, dy, row);
    return any;
}

static inline uint64_t tiny_area(const uint32_t *a, const uint32_t *b, int dx, int dy) {
    uint64_t total = 0;
    for (int row = 0; row < SH_TINY_SIDE; row++)
        total += (uint64_t)sh_bit_count(tiny_word(a, b, dx, dy, row));
    return total;
}

static void pack_rgba(const uint8_t *rgba, int count, uint8_t threshold, uint64_t *words) {
    pack_rest(rgba + 3, 4, 0, count, threshold, words);
}

static void pack_alpha(const uint8_t *alpha, int count, uint8_t threshold, uint64_t *words) {
    pack_rest(alpha, 1, 0, count, threshold, words);
}

const ShKernels sh_plain_kernels = {
    "plain", pack_rgba, pack_alpha, overlap, area, and_stripes, sum_column, sample_singly,
};
