/*
 * Where a body gets to through the air. It moves one pixel sideways in each tick, and steers
 * freely. The model is generous by less than a tenth of the jump's distance, and exact in its
 * height.
 */
#pragma once

#include "core/walk/area.h"

enum { SH_HIGHEST_JUMP = 1 << 15 };

/* It rises by `height`, and travels `distance` before it is back at the height from which
 * it left. */
typedef struct ShJump {
    int32_t height;
    double distance;
} ShJump;

/*
 * Each fills an empty area with the free places that the body passes when it leaves any of these
 * rectangles. A jump may be cut short at any time, and a fall starts from rest.
 */
SpritehitStatus sh_jump_from(ShArea *air, const ShArea *free, ShJump jump,
                             const SpritehitRect *from, size_t count);
SpritehitStatus sh_fall_from(ShArea *air, const ShArea *free, ShJump jump,
                             const SpritehitRect *from, size_t count);
