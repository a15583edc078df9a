/* The union of many rectangles, and of many copies of a few small areas. */
#pragma once

#include "core/walk/area.h"

enum { SH_MOST_WALL_PIECES = SPRITEHIT_MAX_RUNS / 4 };

typedef struct ShStamp {
    int32_t x0, y0, x1, y1; /* its box */
    const ShArea *pattern;  /* whose own box starts at 0,0; NULL if it fills its box */
} ShStamp;

/* All zero is an empty list. The first failure stays, so callers need check only the union. */
typedef struct ShStamps {
    ShStamp *items;
    size_t count, room;
    SpritehitStatus status;
} ShStamps;

/* The pattern is borrowed. */
void sh_stamps_add(ShStamps *stamps, SpritehitRect box, const ShArea *pattern);
/* Adds every sum of a pixel of the area and one of the rectangle. */
void sh_stamps_add_sums(ShStamps *stamps, const ShArea *area, SpritehitRect rect);
/* Fills an empty area with what they cover within the clip, and frees them. */
SpritehitStatus sh_stamps_unite(ShStamps *stamps, SpritehitRect clip, ShArea *area);

/* Adds the area, and the pixels that share a side with it. */
static inline void sh_stamps_add_with_sides(ShStamps *stamps, const ShArea *area) {
    sh_stamps_add_sums(stamps, area, (SpritehitRect){-1, 0, 3, 1});
    sh_stamps_add_sums(stamps, area, (SpritehitRect){0, -1, 1, 3});
}
