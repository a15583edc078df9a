/* The tiles of a layer, and the squares of its IntGrid. */
#include "level/ldtk/project.h"

#include <inttypes.h>
#include <string.h>

typedef struct Grid {
    Project *project;
    const LdtkLayer *layer;
    Scene *scene;
    TileLayer *cells;
    const Json *tileset;
    int64_t size;
    Table entries, stacked; /* by Look; how many tiles each cell has so far */
} Grid;

/* All that tells the entry of one cell from another's. */
typedef struct Look {
    int64_t value; /* of a square; 0 for a tile */
    int64_t tile, flips, depth;
    SpritehitRect source; /* in the tileset */
    SpritehitRect shown;  /* from the cell's corner */
} Look;

static uint32_t label_value(const Grid *grid, const Json *def, int64_t value) {
    Scene *scene = grid->scene;
    const char *layer = json_get_text(grid->layer->json, "__identifier");
    const char *name = json_get_text(def, "identifier");
    uint32_t chain = grid->layer->labels;
    FOR_EACH_ITEM (group, json_get(grid->layer->def, "intGridValuesGroups")) {
        if (json_get(def, "groupUid") &&
            json_number(json_get(group, "uid")) == json_number(json_get(def, "groupUid")))
            chain = scene_label(scene, LABEL_VALUE, json_get_text(group, "identifier"), chain);
    }
    if (*name)
        chain = scene_label(scene, LABEL_VALUE, arena_format(&scene->arena, "%s=%s", layer, name),
                            chain);
    chain = scene_label(scene, LABEL_VALUE,
                        arena_format(&scene->arena, "%s=%" PRId64, layer, value), chain);
    return scene_label(scene, LABEL_VALUE, name, chain);
}

static const Json *value_def(const Grid *grid, int64_t value) {
    FOR_EACH_ITEM (def, json_get(grid->layer->def, "intGridValues")) {
        const Json *own = json_get(def, "value");
        if ((own ? json_number(own) : (double)JSON_INDEX(def) + 1) == (double)value)
            return def;
    }
    return NULL;
}

static void draw_square(const Grid *grid, const Look *look, SceneEntry *entry) {
    parts_add_shape(&grid->project->parts, SPRITEHIT_RECT,
                    (SpritehitVector){(double)look->shown.w, (double)look->shown.h},
                    (SpritehitVector){0}, SH_IDENTITY);
    entry->labels = label_value(grid, value_def(grid, look->value), look->value);
    entry->aspects = grid->tileset ? 1 << ASPECT_SHAPE : ART_AND_SHAPE;
}

static bool pivot_moves_tiles(const Grid *grid) {
    bool has_pivot = json_number(json_get(grid->layer->def, "tilePivotX")) != 0 ||
                     json_number(json_get(grid->layer->def, "tilePivotY")) != 0;
    return has_pivot && ldtk_whole(grid->project, grid->tileset, "tileGridSize", 1) != grid->size;
}

static void draw_tile(const Grid *grid, const Look *look, SceneEntry *entry) {
    Project *project = grid->project;
    SpritehitRect from = look->source;
    SpritehitRect to = look->shown;
    if (pivot_moves_tiles(grid))
        parts_refuse(
            &project->parts,
            "tiles of another size than the grid are not read in a layer with a tile pivot");
    parts_add_span(&project->parts, 0,
                   (Span){from.x, from.w, (double)(look->flips & 1 ? to.x + to.w : to.x),
                          (double)(look->flips & 1 ? -to.w : to.w)});
    parts_add_span(&project->parts, 1,
                   (Span){from.y, from.h, (double)(look->flips & 2 ? to.y + to.h : to.y),
                          (double)(look->flips & 2 ? -to.h : to.h)});
    ldtk_add_image(project, json_get_text(grid->tileset, "relPath"), SH_IDENTITY);
    Arena *arena = &grid->scene->arena;
    const char *id =
        arena_format(arena, "%s/%" PRId64, json_get_text(grid->tileset, "identifier"), look->tile);
    entry->labels = ldtk_label_tile(project, grid->tileset, look->tile,
                                    scene_label(grid->scene, LABEL_TILE, id, grid->layer->labels));
    entry->name = look->depth ? arena_format(arena, "+%" PRId64, look->depth) : "";
    entry->aspects = ART;
}

static void add_cell(Grid *grid, Cell cell, const Look *look) {
    if (!look->shown.w || grid->project->failed)
        return;
    void **known = table_slot(&grid->entries, look, sizeof *look);
    if (!*known) {
        *known = arena_copy(&grid->project->arena, &grid->scene->entries.count, sizeof(size_t));
        SceneEntry entry = {
            "",
            arena_format(&grid->scene->arena, "%s/%d,%d", grid->layer->name, cell.column, cell.row),
            .layer = grid->cells, json_line(grid->layer->json)};
        (look->value ? draw_square : draw_tile)(grid, look, &entry);
        ldtk_finish(grid->project, entry);
    }
    cell.entry = (uint32_t) * (const size_t *)*known;
    LIST_ADD(&grid->cells->cells, cell);
}

static SpritehitRect from_corner(const Grid *grid, Cell cell, SpritehitRect area) {
    return (SpritehitRect){area.x - cell.column * grid->size, area.y - cell.row * grid->size,
                           area.w, area.h};
}

/* The part of the other square that is drawn as, or from, the part that is kept of this one. */
static SpritehitRect matching_part(SpritehitRect whole, SpritehitRect kept, SpritehitRect other,
                                   int64_t flips) {
    return (SpritehitRect){
        other.x + (flips & 1 ? whole.x + whole.w - kept.x - kept.w : kept.x - whole.x),
        other.y + (flips & 2 ? whole.y + whole.h - kept.y - kept.h : kept.y - whole.y), kept.w,
        kept.h};
}

/* How many tiles the cell had before this one. The counts are kept for stretches of a row, since an
 * entry for each cell would be slow. */
static int64_t count_stacked(Grid *grid, Cell cell) {
    enum { STRETCH = 32 };
    const uint32_t key[] = {(uint32_t)cell.column / STRETCH, (uint32_t)cell.row};
    uint32_t *counts = table_item(&grid->stacked, key, sizeof key, &grid->project->arena,
                                  STRETCH * sizeof *counts);
    return counts[(uint32_t)cell.column % STRETCH]++;
}

static void add_tile(Grid *grid, const Json *tile, int64_t side, SpritehitRect sheet) {
    double at[2];
    double from[2];
    ldtk_numbers(grid->project, tile, "px", 2, at);
    ldtk_numbers(grid->project, tile, "src", 2, from);
    Look look = {.tile = ldtk_whole(grid->project, tile, "t", 0),
                 ldtk_whole(grid->project, tile, "f", 0)};
    Cell cell = {(int32_t)floor(at[0] / (double)grid->size),
                 (int32_t)floor(at[1] / (double)grid->size), 0};
    look.depth = count_stacked(grid, cell);
    SpritehitRect source = {(int64_t)from[0], (int64_t)from[1], side, side};
    SpritehitRect place = {(int64_t)at[0] + (look.flips & 1 ? grid->size - side : 0),
                           (int64_t)at[1] + (look.flips & 2 ? grid->size - side : 0), side, side};
    SpritehitRect shown =
        sh_rect_meet(matching_part(source, sh_rect_meet(source, sheet), place, look.flips),
                     grid->project->level_area);
    look.source = matching_part(place, shown, source, look.flips);
    look.shown = from_corner(grid, cell, shown);
    add_cell(grid, cell, &look);
}

static void add_tiles(Grid *grid, const Json *tiles) {
    Project *project = grid->project;
    if (!grid->tileset || !json_count(tiles))
        return;
    int64_t side = ldtk_whole(project, grid->tileset, "tileGridSize", 1);
    SpritehitRect sheet = {0, 0, ldtk_whole(project, grid->tileset, "pxWid", 0),
                           ldtk_whole(project, grid->tileset, "pxHei", 0)};
    /* That is its size while its image is missing, which must not pass for empty tiles. */
    if (!sheet.w || !sheet.h)
        sheet.w = sheet.h = SPRITEHIT_MAX_SIDE;
    for (size_t i = 0; i < json_count(tiles) && !project->failed; i++)
        add_tile(grid, json_item(tiles, i), side, sheet);
}

static void add_squares(Grid *grid) {
    Project *project = grid->project;
    const Json *values = json_get(grid->layer->json, "intGridCsv");
    int64_t columns = ldtk_whole(project, grid->layer->json, "__cWid", 0);
    if (ldtk_whole(project, grid->layer->json, "__cHei", 0) * columns !=
            (int64_t)json_count(values) &&
        !project->failed) {
        error_set(project->error, "it does not hold one value for each cell");
        ldtk_fail(project, "intGridCsv");
    }
    for (int64_t i = 0; columns && i < (int64_t)json_count(values) && !project->failed; i++) {
        Cell cell = {(int32_t)(i % columns), (int32_t)(i / columns), 0};
        SpritehitRect square = {cell.column * grid->size, cell.row * grid->size, grid->size,
                                grid->size};
        Look look = {.shown = from_corner(grid, cell, sh_rect_meet(square, project->level_area))};
        if (!json_want_whole(json_item(values, (size_t)i), 0, INT32_MAX, &look.value,
                             project->error))
            ldtk_fail(project, "intGridCsv");
        if (look.value)
            add_cell(grid, cell, &look);
    }
}

void ldtk_place_cells(Project *project, const LdtkLayer *layer) {
    Grid grid = {project, layer, project->parts.scene,
                 .tileset = ldtk_def(project, TILESET_DEF, layer->json, "__tilesetDefUid"),
                 .size = ldtk_whole(project, layer->json, "__gridSize", 1)};
    grid.cells = scene_begin_layer(
        grid.scene, layer->name,
        lattice_of_rectangles((SpritehitVector){(double)grid.size, (double)grid.size},
                              layer->offset));
    bool has_values = !strcmp(json_get_text(layer->json, "__type"), "IntGrid");
    add_tiles(&grid, json_get(layer->json, "gridTiles"));
    add_tiles(&grid, json_get(layer->json, "autoLayerTiles"));
    if (has_values)
        add_squares(&grid);
    table_free(&grid.entries, NULL);
    table_free(&grid.stacked, NULL);
    if (!project->failed && !scene_end_layer(grid.scene, grid.cells, layer->labels, project->error))
        ldtk_fail(project, NULL);
    /* A value that a level does not use is like a layer that it leaves empty. */
    const Json *defs = json_get(layer->def, "intGridValues");
    Grid unused = {.layer = &(LdtkLayer){layer->json, layer->def, .labels = 0},
                   .scene = grid.scene};
    for (size_t i = 0; has_values && i < json_count(defs); i++) {
        const Json *def = json_item(defs, i);
        double value = json_number(json_get(def, "value"));
        if (value >= 1 && value <= INT32_MAX)
            scene_add_empty_layer(grid.scene, label_value(&unused, def, (int64_t)value));
    }
}
