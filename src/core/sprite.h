/* Where a placed sprite lies. */
#pragma once

#include "core/rect.h"

#include <math.h>

/* A pixel's sample point: its centre, nudged so that ties fall the same way for every sprite. */
#define SH_SAMPLE_X (0.5 + 0x1p-20)
#define SH_SAMPLE_Y (0.5 + 0x1p-24)

/* The first pixel whose sample point is not before the point. */
static inline SpritehitVector sh_snap(SpritehitVector point) {
    return (SpritehitVector){ceil(point.x - SH_SAMPLE_X), ceil(point.y - SH_SAMPLE_Y)};
}

static inline SpritehitVector sh_transform(const SpritehitMatrix *m, SpritehitVector point) {
    return (SpritehitVector){m->a * point.x + m->c * point.y + m->e,
                             m->b * point.x + m->d * point.y + m->f};
}

/* The linear part of `outer`, applied after `inner`. */
SpritehitMatrix sh_compose_linear(const SpritehitMatrix *outer, const SpritehitMatrix *inner);

/* The cosine and sine, exact at quarter turns. */
SpritehitVector sh_direction(double degrees);

/* A point of the frame, in the world but measured from sprite->whole. */
SpritehitVector sh_sprite_point(const SpritehitSprite *sprite, SpritehitVector in_frame);
/* Its box in real numbers, measured from sprite->whole. */
ShExtent sh_sprite_extent(const SpritehitSprite *sprite);
/* The same, measured from 0,0. */
ShExtent sh_sprite_world_extent(const SpritehitSprite *sprite);
bool sh_extent_within_reach(ShExtent box);
