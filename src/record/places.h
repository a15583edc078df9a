/* A stretch of a level, as the rectangles that it is made of. */
#pragma once

#include "base/memory.h"
#include "core/walk/area.h"

/* They may overlap. */
typedef struct Places {
    const SpritehitRect *items;
    size_t count;
} Places;

/* Fills an empty area with them, moved by so much. False if that is too intricate. */
bool places_as_an_area(Places places, SpritehitPixel move, ShArea *area);
/* The same pixels, moved and then rounded outwards to a grid, in rectangles that do not overlap. */
Places places_united(Places places, SpritehitPixel move, int64_t grain, Arena *arena);
