/* Where a moving sprite is, and can be over a stretch of steps. */
#pragma once

#include "core/inner.h"

/* Both included; none when first > last. */
typedef struct ShSteps {
    int32_t first, last;
} ShSteps;

bool sh_motion_is_valid(const SpritehitMotion *motion);

/* Whether its offset is whole at every step. */
bool sh_motion_is_whole(const SpritehitMotion *motion);

/* Those of the steps at which it exists. */
ShSteps sh_motion_steps(const SpritehitMotion *motion, ShSteps steps);

/* Holds every offset that it has at these steps. */
ShExtent sh_motion_range(const SpritehitMotion *motion, ShSteps steps);

/* Holds every difference of the offset of `a` from that of `b`. */
ShExtent sh_motion_relative_range(const SpritehitMotion *a, const SpritehitMotion *b,
                                  ShSteps steps);

size_t sh_motion_waypoint_count(const SpritehitMotion *motion);
