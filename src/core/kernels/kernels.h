/* The inner loops. Every version gives the plain one's answers, bit for bit. */
#pragma once

#include "core/mask.h"

#include <stdatomic.h>

/*
 * A row of world pixels, mapped back into a frame. Every version computes a sample in the same
 * roundings, so that coverage depends on neither the kernel nor where a word happens to start.
 */
typedef struct ShLine {
    double first; /* pixel 0, in whole pixels from the sprite's position */
    double nudge; /* from there to its sample point, measured from the frame's corner */
    SpritehitVector step, base;
} ShLine;

static inline SpritehitVector sh_line_sample(const ShLine *line, int pixel) {
    double along = (line->first + pixel) + line->nudge;
    return (SpritehitVector){along * line->step.x + line->base.x,
                             along * line->step.y + line->base.y};
}

typedef struct ShColumnSum {
    uint64_t count;
    uint64_t any; /* all the words, ORed */
} ShColumnSum;

typedef struct ShKernels {
    const char *name;
    /* Writes sh_words_for(count) words, with the bits past `count` clear. */
    void (*pack_rgba)(const uint8_t *rgba, int count, uint8_t threshold, uint64_t *words);
    void (*pack_alpha)(const uint8_t *alpha, int count, uint8_t threshold, uint64_t *words);
    /* The solid bounds of `b` start at dx,dy from those of `a`. */
    bool (*overlap)(const SpritehitMask *a, const SpritehitMask *b, int64_t dx, int64_t dy);
    uint64_t (*area)(const SpritehitMask *a, const SpritehitMask *b, int64_t dx, int64_t dy);
    /* ANDs each word with sh_bits_across(left[row], left[row + pitch], shift). */
    void (*and_stripes)(uint64_t *words, int rows, const uint64_t *left, ptrdiff_t pitch,
                        int shift);
    ShColumnSum (*sum_column)(const uint64_t *words, int rows);
    /* Those of the `wanted` pixels of the line that fall in a solid texel. */
    uint64_t (*sample)(const SpritehitMask *mask, const ShLine *line, uint64_t wanted);
} ShKernels;

extern const ShKernels sh_plain_kernels, sh_avx2_kernels, sh_avx512_kernels, sh_neon_kernels,
    sh_wasm_kernels;

/* Each version that this processor runs, from the plain one to the fastest; then NULL. */
const ShKernels *sh_runnable_kernels(size_t index);

extern _Atomic(const ShKernels *) sh_chosen_kernels;
const ShKernels *sh_choose_kernels(void);

static inline const ShKernels *sh_kernels(void) {
    const ShKernels *kernels = atomic_load_explicit(&sh_chosen_kernels, memory_order_relaxed);
    return kernels ? kernels : sh_choose_kernels();
}
