/* The shortest whole-pixel move that frees `a`; of equals, the one with the least y, then x. */
#pragma once

#include "core/exact/pair.h"

static inline double sh_squared_length(SpritehitPixel move) {
    return (double)move.x * (double)move.x + (double)move.y * (double)move.y;
}

static inline bool sh_is_shorter(SpritehitPixel move, SpritehitPixel than) {
    double excess = sh_squared_length(move) - sh_squared_length(than);
    return excess < 0 ||
           (excess == 0 && (move.y < than.y || (move.y == than.y && move.x < than.x)));
}

/* They must share a pixel now. */
SpritehitStatus sh_pixels_push(const ShSprite *a, const ShSprite *b, SpritehitPixel *push);
/* They must overlap now, or under `exact` share a pixel. */
SpritehitStatus sh_solids_push(const ShPair *pair, const ShSprite *a, const ShSprite *b,
                               SpritehitPixel *push);
