/* Where a map's cells and objects lie on the screen, for each orientation. */
#pragma once

#include "read/xml.h"

#include <spritehit/spritehit.h>

typedef enum Orientation { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL } Orientation;

typedef struct Projection {
    Orientation orientation;
    int64_t tile_w, tile_h, rows;
    int64_t side; /* of a hexagon */
    bool staggers_columns, staggers_even;
} Projection;

bool projection_read(Projection *projection, const Element *map, Error *error);

/* The bottom-left corner of a cell's tile. */
SpritehitVector projection_cell(const Projection *projection, int64_t column, int64_t row);

/* From the coordinates of objects to the screen. */
SpritehitMatrix projection_of_objects(const Projection *projection);
