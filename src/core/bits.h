/* A word holds 64 pixels of a row, the leftmost in its lowest bit. */
#pragma once

#include <stdint.h>

static inline int sh_first_bit(uint64_t word) {
    return __builtin_ctzll(word);
}

static inline int sh_last_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

static inline int sh_bit_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline uint64_t sh_bits_below(int64_t end) {
    return end <= 0 ? 0 : end >= 64 ? UINT64_MAX : (UINT64_C(1) << end) - 1;
}

static inline uint64_t sh_bits_between(int64_t first, int64_t end) {
    return sh_bits_below(end) & ~sh_bits_below(first);
}

/* The 64 pixels that start `shift` (0 to 63) pixels into `left` and go on into `right`. */
static inline uint64_t sh_bits_across(uint64_t left, uint64_t right, int shift) {
    return left >> shift | right << 1 << (63 - shift);
}

static inline int64_t sh_words_for(int64_t pixels) {
    return (pixels + 63) / 64;
}

/* The pixels that differ from the one on their left: where runs start and end. */
static inline uint64_t sh_bits_edges(uint64_t word, uint64_t previous) {
    return word ^ (word << 1 | previous >> 63);
}
