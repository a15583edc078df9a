#include "model/tile_layer.h"

#include <assert.h>

Lattice lattice_of(SpritehitVector (*place)(const void *context, int64_t column, int64_t row),
                   const void *context) {
    SpritehitVector origin = place(context, 0, 0);
    SpritehitVector across = sh_times(sh_minus(place(context, 2, 0), origin), 0.5);
    SpritehitVector down = sh_times(sh_minus(place(context, 0, 2), origin), 0.5);
    Lattice lattice = {.to_world = {across.x, across.y, down.x, down.y, origin.x, origin.y}};
    for (int column = 0; column < 2; column++)
        for (int row = 0; row < 2; row++)
            lattice.stagger[column][row] =
                sh_minus(place(context, column, row),
                         sh_transform(&lattice.to_world, (SpritehitVector){column, row}));
    return lattice;
}

void lattice_set_outline(Lattice *lattice, ShExtent box, SpritehitVector flat,
                         const SpritehitMatrix *transform) {
    SpritehitVector centre = sh_extent_centre(box);
    ShExtent sides = {centre.x - flat.x / 2, centre.y - flat.y / 2, centre.x + flat.x / 2,
                      centre.y + flat.y / 2};
    const SpritehitVector corners[8] = {{sides.x0, box.y0}, {sides.x1, box.y0}, {box.x1, sides.y0},
                                        {box.x1, sides.y1}, {sides.x1, box.y1}, {sides.x0, box.y1},
                                        {box.x0, sides.y1}, {box.x0, sides.y0}};
    lattice->outline_count = 0;
    for (size_t i = 0; i < 8 && lattice->outline_count < COUNT_OF(lattice->outline); i++) {
        SpritehitVector next = corners[(i + 1) % 8];
        if (corners[i].x != next.x || corners[i].y != next.y)
            lattice->outline[lattice->outline_count++] = sh_transform_linear(transform, corners[i]);
    }
}

Lattice lattice_of_rectangles(SpritehitVector size, SpritehitVector offset) {
    Lattice lattice = {.to_world = {size.x, 0, 0, size.y, offset.x, offset.y}};
    lattice_set_outline(&lattice, (ShExtent){0, 0, size.x, size.y}, size, &SH_IDENTITY);
    return lattice;
}

bool lattice_has_upright_cells(const Lattice *lattice) {
    for (size_t i = 0; i < lattice->outline_count; i++) {
        SpritehitVector side =
            sh_minus(lattice->outline[(i + 1) % lattice->outline_count], lattice->outline[i]);
        if (side.x != 0 && side.y != 0)
            return false;
    }
    return true;
}

ShExtent lattice_cell_box(const Lattice *lattice) {
    ShExtent box = sh_extent_at(lattice->outline[0]);
    for (size_t i = 1; i < lattice->outline_count; i++)
        box = sh_extent_join(box, sh_extent_at(lattice->outline[i]));
    return box;
}

static ShExtent stagger_extent(const Lattice *lattice) {
    ShExtent extent = {0};
    for (int i = 0; i < 4; i++)
        extent = sh_extent_join(extent, sh_extent_at(lattice->stagger[i / 2][i % 2]));
    return extent;
}

static int64_t place_of(const Cell *cell) {
    return cell->row * (INT64_C(1) << 32) + cell->column;
}

/* For these, `entry` holds the number of the cell. */
static int by_place(const void *a, const void *b) {
    int order = ORDER(place_of(a), place_of(b));
    return order ? order : ORDER(((const Cell *)a)->entry, ((const Cell *)b)->entry);
}

static void sort_by_place(TileLayer *layer) {
    size_t count = layer->cells.count;
    Cell *numbered = must_allocate(count * sizeof *numbered);
    for (uint32_t i = 0; i < count; i++)
        numbered[i] = (Cell){layer->cells.items[i].column, layer->cells.items[i].row, i};
    qsort(numbered, count, sizeof *numbered, by_place);
    layer->by_place = must_allocate(count * sizeof *layer->by_place);
    for (size_t i = 0; i < count; i++)
        layer->by_place[i] = numbered[i].entry;
    free(numbered);
}

static uint32_t cell_at(const TileLayer *layer, size_t rank) {
    return layer->by_place ? layer->by_place[rank] : (uint32_t)rank;
}

static size_t band_of(const TileLayer *layer, int64_t row) {
    int64_t offset = sh_max(0, row - layer->first_row);
    return (size_t)sh_min(layer->band_height > 1 ? offset / layer->band_height : offset,
                          layer->band_count - 1);
}

static void index_rows(TileLayer *layer, int64_t first_row, int64_t last_row) {
    assert(layer->cells.count);
    layer->first_row = first_row;
    layer->band_height = (last_row - first_row) / (int64_t)layer->cells.count + 1;
    layer->band_count = (uint32_t)((last_row - first_row) / layer->band_height + 1);
    layer->band_starts = must_allocate_zeros(layer->band_count + 1, sizeof *layer->band_starts);
    for (size_t i = 0; i < layer->cells.count; i++)
        layer->band_starts[band_of(layer, layer->cells.items[i].row) + 1]++;
    for (uint32_t band = 0; band < layer->band_count; band++)
        layer->band_starts[band + 1] += layer->band_starts[band];
}

void tile_layer_finish(TileLayer *layer) {
    const Cell *cells = layer->cells.items;
    layer->uses = must_allocate_zeros(layer->entry_count, sizeof *layer->uses);
    Cell least = cells[0];
    Cell most = cells[0];
    bool in_order = true;
    for (size_t i = 0; i < layer->cells.count; i++) {
        in_order &= !i || place_of(&cells[i - 1]) <= place_of(&cells[i]);
        least = (Cell){(int32_t)sh_min(least.column, cells[i].column),
                       (int32_t)sh_min(least.row, cells[i].row), 0};
        most = (Cell){(int32_t)sh_max(most.column, cells[i].column),
                      (int32_t)sh_max(most.row, cells[i].row), 0};
        layer->uses[cells[i].entry - layer->first_entry]++;
    }
    layer->places = sh_extent_add(
        sh_transform_extent(&layer->lattice.to_world,
                            (ShExtent){least.column, least.row, most.column, most.row}),
        stagger_extent(&layer->lattice));
    if (!in_order)
        sort_by_place(layer);
    index_rows(layer, least.row, most.row);
}

void tile_layer_free(TileLayer *layer) {
    free(layer->cells.items);
    free(layer->by_place);
    free(layer->uses);
    free(layer->band_starts);
}

/* The rank of the first cell, from `low` on, that is not before the place. */
static size_t seek(const TileLayer *layer, size_t low, Cell place) {
    size_t band = band_of(layer, place.row);
    low = (size_t)sh_max((int64_t)low, layer->band_starts[band]);
    BISECT(low, layer->band_starts[band + 1], middle,
           place_of(&layer->cells.items[cell_at(layer, middle)]) < place_of(&place));
    return low;
}

void tile_layer_visit(const TileLayer *layer, Cell first, Cell last, VisitCell *visit,
                      void *context) {
    for (size_t rank = seek(layer, 0, first); rank < layer->cells.count;) {
        const Cell *cell = &layer->cells.items[cell_at(layer, rank)];
        if (place_of(cell) > place_of(&last))
            return;
        if (cell->column < first.column || cell->column > last.column)
            rank = seek(layer, rank,
                        (Cell){first.column, cell->row + (cell->column > last.column), 0});
        else
            visit(context, cell_at(layer, rank++));
    }
}

static int32_t clamped(double value) {
    return (int32_t)sh_most(-INT32_MAX, sh_least(value, INT32_MAX));
}

void tile_layer_visit_near(const TileLayer *layer, ShExtent positions, VisitCell *visit,
                           void *context) {
    const SpritehitMatrix *to_world = &layer->lattice.to_world;
    ShExtent all = layer->places;
    if (!sh_extents_meet(positions, all))
        return;
    positions = (ShExtent){sh_most(positions.x0, all.x0), sh_most(positions.y0, all.y0),
                           sh_least(positions.x1, all.x1), sh_least(positions.y1, all.y1)};
    positions = sh_extent_subtract(
        positions, sh_extent_add(stagger_extent(&layer->lattice),
                                 sh_extent_at((SpritehitVector){to_world->e, to_world->f})));
    SpritehitMatrix to_grid;
    ShExtent grid =
        sh_invert(to_world, &to_grid) ? sh_transform_extent(&to_grid, positions) : SH_WHOLE_PLANE;
    const double rounding = 1e-3;
    grid = sh_extent_grow(grid, rounding);
    tile_layer_visit(layer, (Cell){clamped(ceil(grid.x0)), clamped(ceil(grid.y0)), 0},
                     (Cell){clamped(floor(grid.x1)), clamped(floor(grid.y1)), 0}, visit, context);
}
