/* Where a placed sprite lies. */
#pragma once

#include "core/figure.h"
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

/* What holds of a sprite however it is moved, and of a group if it holds of all its parts. */
enum {
    SH_SHAPE = 1 << 0, /* the shape method takes it */
    SH_NO_LINE = 1 << 1,
    SH_SNAPS = 1 << 2,      /* its pixels are its own solid, moved onto whole coordinates */
    SH_SURVIVES = 1 << 3,   /* it is neither shrunk, turned nor thinner than a pixel */
    SH_NO_OUTLINE = 1 << 4, /* it is no polygon and has no curve */
    SH_ON_GRID = 1 << 5,    /* every edge lies on whole coordinates; a fractional move ends this */
};

unsigned sh_traits(const ShSprite *sprite);

_Static_assert(sizeof(ShSprite) <= sizeof(SpritehitSprite), "it fits the room that callers give");

static inline const ShSprite *sh_sprite(const SpritehitSprite *sprite) {
    return (const ShSprite *)sprite;
}

/* Sets its box and its solid bounds from the rest. */
void sh_find_pixels(ShSprite *sprite);
/* As spritehit_move. */
SpritehitStatus sh_move(ShSprite *sprite, SpritehitVector by);

/* A pixel's sample point: its centre, nudged so that ties fall the same way for every sprite. */
#define SH_SAMPLE_X (0.5 + 0x1p-20)
#define SH_SAMPLE_Y (0.5 + 0x1p-24)

/* The first pixel whose sample point is not before the point. */
static inline SpritehitVector sh_snap(SpritehitVector point) {
    return (SpritehitVector){ceil(point.x - SH_SAMPLE_X), ceil(point.y - SH_SAMPLE_Y)};
}

/* From the frame to the world, as measured from `base`. */
static inline SpritehitMatrix sh_sprite_matrix(const ShSprite *sprite, SpritehitPixel base) {
    SpritehitMatrix matrix = sprite->to_world;
    matrix.e = (double)(sprite->whole.x - base.x) + (sprite->fraction.x + matrix.e);
    matrix.f = (double)(sprite->whole.y - base.y) + (sprite->fraction.y + matrix.f);
    return matrix;
}

/* A point of the frame, in the world but measured from sprite->whole. */
SpritehitVector sh_sprite_point(const ShSprite *sprite, SpritehitVector in_frame);
/* Its box in real numbers, measured from sprite->whole. */
ShExtent sh_sprite_extent(const ShSprite *sprite);
/* The same, measured from 0,0. */
ShExtent sh_sprite_world_extent(const ShSprite *sprite);
