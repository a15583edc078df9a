/* The parts of an area that hang together. */
#pragma once

#include "core/walk/area.h"

typedef struct ShRegion {
    SpritehitRect box;
    uint64_t size; /* its pixels */
} ShRegion;

/* All zero but for the area is one whose regions are yet to be found. */
struct SpritehitRegions {
    ShArea area;
    uint32_t *
        of_span; /* the region of each, counted from 0 in the reading order of their first pixels */
    ShRegion *items;
    uint32_t count;
};

/* Pixels hang together through their sides, and under `by_corners` through those too. */
SpritehitStatus sh_regions_find(SpritehitRegions *regions, bool by_corners);
/* Frees what it holds, its area too. */
void sh_regions_clear(SpritehitRegions *regions);
/* Fills an empty area with the regions for which `chosen` is set. */
SpritehitStatus sh_regions_area(const SpritehitRegions *regions, const bool *chosen, ShArea *area);

/* Is given each corner of a way, from its end back to its start. */
typedef void ShVisitCorner(void *context, SpritehitPixel corner);

/* Finds a way within the area between two of its pixels. False if there is none, or
 * without memory. */
bool sh_area_way(const ShArea *area, SpritehitPixel from, SpritehitPixel to, ShVisitCorner *visit,
                 void *context);
