/* Cells on a grid. Those under a box are found by arithmetic, so none needs a sprite of its own. */
#pragma once

#include "base/memory.h"
#include "core/inner.h"

/* Where each cell stands. Square, isometric, staggered and hexagonal grids all have this form. */
typedef struct Lattice {
    SpritehitMatrix to_world;      /* from column and row */
    SpritehitVector stagger[2][2]; /* added to that, by whether the column and the row are odd */
    SpritehitVector outline[6];    /* of a cell's place in the grid, from where the cell stands */
    size_t outline_count;
} Lattice;

/*
 * Sets the outline within this box, and then transforms it. A cell with no flat side is a diamond.
 * `flat` is the length of its top and of its left side; only a rectangle has both.
 */
void lattice_set_outline(Lattice *lattice, ShExtent box, SpritehitVector flat,
                         const SpritehitMatrix *transform);
Lattice lattice_of_rectangles(SpritehitVector size, SpritehitVector offset);
bool lattice_has_upright_cells(const Lattice *lattice);
/* The box round the outline. */
ShExtent lattice_cell_box(const Lattice *lattice);

/* The lattice that repeats, every two columns and rows, what `place` gives. */
Lattice lattice_of(SpritehitVector (*place)(const void *context, int64_t column, int64_t row),
                   const void *context);

typedef struct Cell {
    int32_t column, row;
    uint32_t entry; /* which is placed as if the cell stood at 0,0 */
} Cell;

typedef LIST(Cell) Cells;

typedef struct TileLayer {
    const char *name;
    Lattice lattice;
    Cells cells; /* in file order; several may share a place */
    uint32_t first_entry, entry_count;
    uint32_t entry_shift; /* added to each cell's entry, where the cells are another layer's */

    /* Set by tile_layer_finish. */
    uint32_t *by_place; /* the cells row by row; NULL if that is their order */
    int64_t first_row,
        band_height; /* rows are indexed in bands, of which there are no more than cells */
    uint32_t band_count,
        *band_starts; /* the rank of the first cell at or after each band, and of the end */
    uint32_t *uses;   /* how many cells each of its entries has */
    ShExtent places;  /* round the positions of all its cells */
} TileLayer;

static inline SpritehitVector cell_position(const TileLayer *layer, const Cell *cell) {
    return sh_plus(
        sh_transform(&layer->lattice.to_world, (SpritehitVector){cell->column, cell->row}),
        layer->lattice.stagger[cell->column & 1][cell->row & 1]);
}

void tile_layer_finish(TileLayer *layer);
void tile_layer_free(TileLayer *layer);

typedef void VisitCell(void *context, uint32_t cell);

/* Visits the cells within these columns and rows, ends included, row by row. */
void tile_layer_visit(const TileLayer *layer, Cell first, Cell last, VisitCell *visit,
                      void *context);
/* Visits at least those whose position lies in the extent. */
void tile_layer_visit_near(const TileLayer *layer, ShExtent positions, VisitCell *visit,
                           void *context);
