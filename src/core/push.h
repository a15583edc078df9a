#pragma once

#include "core/sprite.h"

/*
 * The shortest whole-pixel move of `a` after which it shares no pixel with `b`; of equals, the one
 * with the least y, then x. They must share one now, and neither box may be past the measuring
 * limit.
 */
SpritehitStatus sh_push(const ShSprite *a, const ShSprite *b, SpritehitPixel *push);
