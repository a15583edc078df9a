/* The shortest whole-pixel move that frees `a`; of equals, the one with the least y, then x. */
#pragma once

#include "core/exact/pair.h"

/* They must share a pixel now. */
SpritehitStatus sh_pixels_push(const ShSprite *a, const ShSprite *b, SpritehitPixel *push);
/* They must overlap now, or under `exact` share a pixel. */
SpritehitStatus sh_solids_push(const ShPair *pair, const ShSprite *a, const ShSprite *b,
                               SpritehitPixel *push);
