/* Where a placed sprite lies. */
#pragma once

#include "core/inner.h"

/* What a SpritehitSprite holds. */
typedef struct ShSprite {
    SpritehitFigure figure;
    SpritehitRect box;

    SpritehitRect solid;      /* no pixel outside this is covered */
    SpritehitPixel whole;     /* the position's whole part, kept apart so that it rounds nothing */
    SpritehitVector fraction; /* and the rest of it */
    SpritehitMatrix to_world; /* from the frame to an offset from the position */
    SpritehitMatrix to_frame; /* the inverse of its linear part */
    bool empty, only_moved;
} ShSprite;

_Static_assert(sizeof(ShSprite) <= sizeof(SpritehitSprite), "it fits the room that callers give");

static inline const ShSprite *sh_sprite(const SpritehitSprite *sprite) {
    return (const ShSprite *)sprite;
}

/* As spritehit_move. */
SpritehitStatus sh_move(ShSprite *sprite, SpritehitVector by);

/* A pixel's sample point: its centre, nudged so that ties fall the same way for every sprite. */
#define SH_SAMPLE_X (0.5 + 0x1p-20)
#define SH_SAMPLE_Y (0.5 + 0x1p-24)

/* The first pixel whose sample point is not before the point. */
static inline SpritehitVector sh_snap(SpritehitVector point) {
    return (SpritehitVector){ceil(point.x - SH_SAMPLE_X), ceil(point.y - SH_SAMPLE_Y)};
}

/* A point of the frame, in the world but measured from sprite->whole. */
SpritehitVector sh_sprite_point(const ShSprite *sprite, SpritehitVector in_frame);
/* Its box in real numbers, measured from sprite->whole. */
ShExtent sh_sprite_extent(const ShSprite *sprite);
/* The same, measured from 0,0. */
ShExtent sh_sprite_world_extent(const ShSprite *sprite);
