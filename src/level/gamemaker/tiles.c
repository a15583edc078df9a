/* The cells of a tile layer. */
#include "level/gamemaker/room.h"

#include <inttypes.h>

enum { INDEX_BITS = (1 << 19) - 1, MIRRORED = 1 << 28, FLIPPED = 1 << 29, TURNED = 1 << 30 };
enum { MOST_CELLS_IN_A_ROOM = 1 << 28 };

typedef struct Grid {
    Room *room;
    const RoomLayer *layer;
    const TilesetResource *tileset;
    int64_t tile[2], size[2]; /* in pixels, and in cells */
    TileLayer *cells;
    int64_t filled; /* how many cells the data has given so far */
    Table entries;  /* by the bits of a cell */
} Grid;

/* A tile is mirrored and flipped first, and then turned clockwise, all about its centre. */
static SpritehitMatrix orientation(const Grid *grid, uint32_t bits) {
    SpritehitVector half = {(double)grid->tile[0] / 2, (double)grid->tile[1] / 2};
    double across = bits & MIRRORED ? -1 : 1;
    double down = bits & FLIPPED ? -1 : 1;
    SpritehitMatrix flips = {across, 0, 0, down, -across * half.x, -down * half.y};
    SpritehitMatrix turn = bits & TURNED ? (SpritehitMatrix){0, 1, -1, 0, half.x, half.y}
                                         : (SpritehitMatrix){1, 0, 0, 1, half.x, half.y};
    return sh_compose(&turn, &flips);
}

static void draw_tile(const Grid *grid, uint32_t bits) {
    Parts *parts = &grid->room->parts;
    const TilesetResource *tileset = grid->tileset;
    const SpriteResource *sheet =
        gm_sprite(grid->room->project, json_get(tileset->resource.json, "spriteId"));
    if (tileset->resource.failure)
        parts_refuse(parts, "%s", tileset->resource.failure);
    if (!gm_can_show(parts, sheet)) {
        parts_refuse(parts, "the tileset %s has no picture", tileset->resource.name);
        return;
    }
    int64_t columns = sh_max(1, (sheet->sprite.size[0] - tileset->offset[0] + tileset->gap[0]) /
                                    (grid->tile[0] + tileset->gap[0]));
    const int64_t place[2] = {(bits & INDEX_BITS) % columns, (bits & INDEX_BITS) / columns};
    for (int axis = 0; axis < 2; axis++) {
        int64_t from =
            tileset->offset[axis] + place[axis] * (grid->tile[axis] + tileset->gap[axis]);
        int64_t count = sh_min(grid->tile[axis], sheet->sprite.size[axis] - from);
        if (count <= 0)
            parts_refuse(parts, "the tileset %s has no tile %" PRIu32, tileset->resource.name,
                         bits & INDEX_BITS);
        parts_add_span(parts, axis, (Span){from, count, 0, (double)count});
    }
    parts_add_image(parts, sheet->art, orientation(grid, bits));
}

static bool find_entry(Grid *grid, uint32_t bits, Cell *cell, Error *error) {
    Scene *scene = grid->room->scene;
    void **known = table_slot(&grid->entries, &bits, sizeof bits);
    if (!*known) {
        *known = arena_copy(&grid->room->scratch, &scene->entries.count, sizeof(size_t));
        const char *id = arena_format(&grid->room->scratch, "%s/%" PRIu32,
                                      grid->tileset->resource.name, bits & INDEX_BITS);
        SceneEntry entry = {
            "",
            arena_format(&scene->arena, "%s/%d,%d", grid->layer->name, cell->column, cell->row),
            .labels = scene_label(scene, LABEL_TILE, id, grid->layer->labels),
            grid->cells,
            json_line(grid->layer->json),
            ART,
            .drawn = grid->layer->drawn};
        draw_tile(grid, bits);
        if (!parts_finish(&grid->room->parts, entry, error))
            return false;
    }
    cell->entry = (uint32_t) * (const size_t *)*known;
    return true;
}

static bool fail_wrong_length(const Grid *grid, Error *error) {
    return FAIL(error,
                "its tile data does not hold one value for each of its %" PRId64 "x%" PRId64
                " cells",
                grid->size[0], grid->size[1]);
}

static bool add_cells(Grid *grid, const Json *value, int64_t count, Error *error) {
    int64_t saved;
    if (!value || count > grid->size[0] * grid->size[1] - grid->filled)
        return fail_wrong_length(grid, error);
    if (!json_want_whole(value, INT32_MIN, UINT32_MAX, &saved, error))
        return FAIL_WITHIN(error, "its tile data");
    uint32_t bits = (uint32_t)saved & (INDEX_BITS | MIRRORED | FLIPPED | TURNED);
    for (int64_t i = grid->filled; bits & INDEX_BITS && i < grid->filled + count; i++) {
        Cell cell = {(int32_t)(i % grid->size[0]), (int32_t)(i / grid->size[0]), 0};
        if (!find_entry(grid, bits, &cell, error))
            return false;
        LIST_ADD(&grid->cells->cells, cell);
    }
    grid->filled += count;
    return true;
}

/* A count of -n repeats the next value n times, and a count of n is followed by n values. */
static bool add_runs(Grid *grid, const Json *runs, Error *error) {
    for (size_t at = 0; at < json_count(runs);) {
        int64_t count;
        if (!json_want_whole(json_item(runs, at++), -INT32_MAX, INT32_MAX, &count, error))
            return FAIL_WITHIN(error, "its tile data");
        if (count < 0 && !add_cells(grid, json_item(runs, at++), -count, error))
            return false;
        for (; count > 0; count--)
            if (!add_cells(grid, json_item(runs, at++), 1, error))
                return false;
    }
    return true;
}

static bool add_all_cells(Grid *grid, const Json *tiles, Error *error) {
    double format = json_number(json_get(tiles, "TileDataFormat"));
    if (format != 0 && format != 1)
        return FAIL(error, "TileDataFormat %g is not read", format);
    if (format == 1 && !add_runs(grid, json_get(tiles, "TileCompressedData"), error))
        return false;
    FOR_EACH_ITEM (value, format == 0 ? json_get(tiles, "TileSerialiseData") : NULL)
        if (!add_cells(grid, value, 1, error))
            return false;
    return grid->filled == grid->size[0] * grid->size[1] || fail_wrong_length(grid, error);
}

bool gm_place_tiles(Room *room, const RoomLayer *layer, Error *error) {
    const Json *tiles = json_get(layer->json, "tiles");
    Grid grid = {room, layer,
                 .tileset = gm_tileset(room->project, json_get(layer->json, "tilesetId"))};
    double offset[2];
    if (!grid.tileset)
        return true;
    if (!gm_numbers(layer->json, "x y", offset, error) ||
        !gm_wholes(tiles, "SerialiseWidth SerialiseHeight", 0, grid.size, error))
        return false;
    int64_t count = grid.size[0] * grid.size[1];
    if (count > MAX_SPRITES || (room->cell_count += count) > MOST_CELLS_IN_A_ROOM)
        return FAIL(error, "its cells are past the limit of 2^24 in a layer, or 2^28 in all");
    /* The cells of a tileset that cannot be read are there only to be refused. */
    for (int axis = 0; axis < 2; axis++)
        grid.tile[axis] =
            grid.tileset->resource.failure ? USUAL_CELL_SIZE : grid.tileset->tile[axis];
    grid.cells = scene_begin_layer(
        room->scene, layer->name,
        lattice_of_rectangles((SpritehitVector){(double)grid.tile[0], (double)grid.tile[1]},
                              (SpritehitVector){offset[0], offset[1]}));
    bool ok = add_all_cells(&grid, tiles, error) &&
              scene_end_layer(room->scene, grid.cells, layer->labels, error);
    table_free(&grid.entries, NULL);
    return ok;
}
