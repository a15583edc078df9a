/* The pixels that two sprites both cover. The caller has held the region to its limit. */
#pragma once

#include "core/sprite.h"

typedef struct ShTally {
    uint64_t count;
    SpritehitPixel first;
    SpritehitRect bounds;
} ShTally;

bool sh_pixels_overlap(const ShSprite *a, const ShSprite *b);
ShTally sh_pixels_shared(const ShSprite *a, const ShSprite *b);
/* How many one sprite covers. */
SpritehitStatus sh_pixels_covered(const ShSprite *sprite, uint64_t *count);
/* Sets the centroid and the normal of a result that has shared pixels. */
void sh_pixels_contact(const ShSprite *a, const ShSprite *b, SpritehitResult *result);
