/* The pixels that two sprites both cover. The caller has held the region to its limit. */
#pragma once

#include <spritehit/spritehit.h>

typedef struct ShTally {
    uint64_t count;
    SpritehitPixel first;
    SpritehitRect bounds;
} ShTally;

bool sh_pixels_overlap(const SpritehitSprite *a, const SpritehitSprite *b);
ShTally sh_pixels_shared(const SpritehitSprite *a, const SpritehitSprite *b);
/* How many one sprite covers. */
SpritehitStatus sh_pixels_covered(const SpritehitSprite *sprite, uint64_t *count);
