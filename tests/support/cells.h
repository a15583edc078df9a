/* A solid as a list of convex cells, one for each texel, to be compared two by two. */
#pragma once

#include "support/reference.h"

enum { MOST_CORNERS = 400 };

/* A piece of a line has two corners. */
typedef struct Cell {
    int count;
    SpritehitVector *corners;
} Cell;

typedef struct Cells {
    Cell *items;
    size_t count;
} Cells;

Cells model_cells(const Model *model);
void cells_free(Cells *cells);

/* The gap; or minus the depth of the two cells that overlap most. Infinite if one has no cell. */
double cells_separation(const Cells *a, const Cells *b);
double cells_distance_to(const Cells *cells, SpritehitVector point);
