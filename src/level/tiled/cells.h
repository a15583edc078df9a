/* A tile layer's data, in any of its encodings. */
#pragma once

#include "model/tile_layer.h"
#include "read/xml.h"

/* The high bits of a global tile id. */
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_DIAGONAL 0x20000000U /* on a hexagonal map: a turn of 60 degrees */
#define GID_TURN_120 0x10000000U
#define GID_NUMBER 0x0fffffffU

/* What a map may still hold. Empty cells cost time though not memory, so they have a limit too. */
typedef struct CellBudget {
    int64_t filled, all;
} CellBudget;

#define MAX_MAP_CELLS (INT64_C(1) << 28)

/* Adds the cells that are not empty, row by row, each with its gid for an entry. */
bool cells_read(const Element *layer, bool infinite, CellBudget *budget, Cells *cells,
                Error *error);
