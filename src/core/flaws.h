/*
 * Pixels that collide where nobody sees art. Each call sets *found to a mask of them for the caller
 * to free, or to NULL if there are none, and returns false without memory.
 */
#pragma once

#include <spritehit/spritehit.h>

/* Solid pixels that are far from every firm one. */
bool sh_find_halo(const SpritehitMask *solid, const SpritehitMask *firm, SpritehitMask **found);
/* A speck or two that lie apart from a sprite. */
bool sh_find_strays(const SpritehitMask *firm, SpritehitMask **found);

/* The first cell, the distance from one to the next, and how many there are. */
typedef struct ShGrid {
    SpritehitRect cell;
    SpritehitPixel step, count;
} ShGrid;

/* On a whole sheet: the pixels of islands that lie almost wholly in another cell. */
bool sh_find_bleed(const SpritehitMask *firm, const ShGrid *grid, SpritehitMask **found);

/*
 * Much of the solid that can hardly be seen, and is no soft edge or glow. `distinct` has the pixels
 * that are plain to see.
 */
bool sh_find_haze(const SpritehitMask *solid, const SpritehitMask *firm,
                  const SpritehitMask *distinct, SpritehitMask **found);
/* The pixels of the first that the second lacks. */
bool sh_find_others(const SpritehitMask *all, const SpritehitMask *but, SpritehitMask **found);
