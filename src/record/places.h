/* A stretch of a level, as the rectangles that it is made of. */
#pragma once

#include "base/memory.h"
#include "picture/painter.h"

/* They may overlap. */
typedef struct Places {
    const SpritehitRect *items;
    size_t count;
} Places;

/* Fills an empty area with them, moved by so much. False if that is too intricate. */
bool places_as_an_area(Places places, SpritehitPixel move, ShArea *area);
/* The same pixels, moved and then rounded outwards to a grid, in rectangles that do not overlap. */
Places places_united(Places places, SpritehitPixel move, int64_t grain, Arena *arena);

/*
 * These two take the places of a body's corner, and the `area` round the body at all of them. Cells
 * count as the places of a body of one pixel, and with no places the whole area is meant.
 */
void paint_places(Painter *painter, Places places, SpritehitRect area);
/* The largest rectangle of what they cover, on which a mark can stand. */
SpritehitRect heart_of_places(Places places, SpritehitRect area);
