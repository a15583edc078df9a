/* What the command uses of the library beyond its public header. None of it is exported. */
#pragma once

#include "core/bitmap.h"
#include "core/bits.h"
#include "core/cut.h"
#include "core/flaws.h"
#include "core/matrix.h"
#include "core/rect.h"

/* The kernels that this processor runs, from the plain one to the fastest; then NULL. */
const char *sh_runnable_kernel_name(size_t index);

size_t sh_mask_bytes(const SpritehitMask *mask);

enum { SH_MASK_KEY_SIZE = 36 };

/* For a small mask: words that only an equal mask shares, and their number. Else 0. */
size_t sh_mask_key(const SpritehitMask *mask, uint32_t key[SH_MASK_KEY_SIZE]);

/* As it is, with its top-left here. */
SpritehitSprite sh_mask_sprite(const SpritehitMask *mask, SpritehitPixel corner);

/* Its box in real numbers. */
ShExtent sh_world_extent(const SpritehitSprite *sprite);
/* Round its box at all the steps up to this one; with -1, where it was placed. */
ShExtent sh_swept_extent(const SpritehitMover *mover, int32_t last_step);

/* Snapping to pixels, at a step and again for its slide, moves each of two sprites by under 1.5. */
#define SH_SNAP_MARGIN 3.0

bool sh_extent_within_reach(ShExtent box);
/* Whether the shape method takes it. */
bool sh_is_shape(const SpritehitSprite *sprite);
/*
 * False if their pixels could hide an overlap: one is shrunk, turned, thinner than a pixel or a
 * line; or a thin part of an outline lies in the other so that no move of one pixel takes it out.
 */
bool sh_pixels_suffice(const SpritehitSprite *a, const SpritehitSprite *b);
/*
 * Whether `a` has a pixel, and each of its pixels has one of `b` within this distance. A line has
 * the pixels that it runs through. False too past a limit, or without memory.
 */
bool sh_stays_near(const SpritehitSprite *a, const SpritehitSprite *b, double distance);
bool sh_has_a_line(const SpritehitSprite *sprite);
/* Whether it is made only of upright rectangles and texels of a pixel or more. */
bool sh_is_blocky(const SpritehitSprite *sprite);

enum { SH_COLUMN_ROWS = 128 };

/* Up to 64 by SH_COLUMN_ROWS world pixels, a word for each row. */
typedef struct ShColumn {
    SpritehitRect area;
    uint64_t words[SH_COLUMN_ROWS];
} ShColumn;

/*
 * Sets every pixel of the next part of `area`, left to right and then down; false after the last.
 * Start with column->area.w at 0.
 */
bool sh_column_next(ShColumn *column, SpritehitRect area);
/* Clears the pixels that the sprite does not cover. Only those that are set are drawn. */
void sh_column_keep_covered(ShColumn *column, const SpritehitSprite *sprite);

/* The sprite, which is no group, in a world that starts at `corner` and is `zoom` times
 * as large. */
SpritehitSprite sh_zoomed(const SpritehitSprite *sprite, SpritehitPixel corner, double zoom);
/* The sprites that it is made of: itself, unless it is a group. False after the last. */
bool sh_part_of(const SpritehitSprite *sprite, size_t index, SpritehitSprite *part);
/* From its frame to the world. */
SpritehitMatrix sh_world_matrix(const SpritehitSprite *sprite);
/* The point of the frame in which a pixel's sample point falls. */
SpritehitVector sh_frame_point(const SpritehitSprite *sprite, int64_t x, int64_t y);

/* The root of an item's set, where each item has a parent and a root is its own. */
static inline uint32_t sh_root_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}
