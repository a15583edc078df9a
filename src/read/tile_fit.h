/* How Tiled draws a tile into its box. It needs the tile's true size, so it is applied late. */
#pragma once

#include <spritehit/spritehit.h>

/* The high bits of a global tile id. */
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_DIAGONAL 0x20000000U /* on a hexagonal map: a turn of 60 degrees */
#define GID_TURN_120 0x10000000U
#define GID_NUMBER 0x0fffffffU

typedef struct TileFit {
    SpritehitVector box;       /* a side of 0 is the tile's own */
    SpritehitVector alignment; /* the point of the box at 0,0, in fractions */
    SpritehitVector offset;    /* the tileset's, in the tile's pixels */
    uint32_t gid;
    bool hexagonal, keeps_aspect;
} TileFit;

/* Sets all of the placement but its matrix. */
void tile_fit_apply(const TileFit *fit, const SpritehitFigure *tile, SpritehitPlacement *placement);
