/* Where a map's cells and objects lie on the screen, for each orientation. */
#pragma once

#include "model/tile_layer.h"
#include "read/xml.h"

#include <spritehit/spritehit.h>

typedef enum Orientation { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL, OBLIQUE } Orientation;

typedef struct Projection {
    Orientation orientation;
    int64_t tile_w, tile_h, columns, rows;
    int64_t side;           /* of a hexagon */
    int64_t skew_x, skew_y; /* by which an oblique map shifts each row, and each column */
    bool staggers_columns, staggers_even;
} Projection;

bool projection_read(Projection *projection, const Element *map, Error *error);

/* Each cell stands at the bottom-left corner of its tile. */
Lattice projection_lattice(const Projection *projection);
/* The corners of the area that the grid takes. */
void projection_bounds(const Projection *projection, SpritehitVector corners[4]);

/* From the coordinates of objects to the screen. */
SpritehitMatrix projection_of_objects(const Projection *projection);
