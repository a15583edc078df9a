/* A mask as a tree of ever smaller tight boxes. Only those above 64 by 64 are stored. */
#pragma once

#include "core/mask.h"

/* Measured from the mask's solid bounds. It holds nothing when w is 0. */
typedef struct ShBlock {
    int16_t x, y, w, h;
    bool full, rows_alike;
    int32_t halves; /* the first of two stored ones, or 0 */
} ShBlock;

size_t sh_blocks_needed(SpritehitRect bounds);
/* Fills mask->blocks, the first of which is then the whole. */
void sh_blocks_build(SpritehitMask *mask);
/* Of one that is neither empty nor full. Neither half is empty. */
void sh_block_split(const SpritehitMask *mask, const ShBlock *block, ShBlock halves[2]);
