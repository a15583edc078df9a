/*
 * Tiled maps. Both syntaxes become one tree of elements, named as in TMX, and each of its cells,
 * objects and images becomes a sprite.
 */
#include "level/format.h"
#include "level/tiled/from_json.h"
#include "level/tiled/placer.h"
#include "level/tiled/world.h"

#include <string.h>
#include <strings.h>

typedef struct LayerPlacer {
    Placer *placer;
    const Layer *layer;
    long line;
    TileLayer *tiles;
    Table entries; /* by gid */
    bool has_shapes;
} LayerPlacer;

/* The entry that all the layer's cells with this id share. Those of its shapes may follow it. */
static bool add_cell_entry(LayerPlacer *cells, Cell cell, Error *error) {
    Placer *placer = cells->placer;
    Scene *scene = placer->scene;
    Tile tile;
    if (!tile_find(&placer->tilesets, cell.entry, &tile, error))
        return false;
    const char *class_name = tiled_class(tile.element);
    SceneEntry entry = {
        .name = "",
        .where = arena_format(&scene->arena, "%s/%d,%d", cells->layer->name, cell.column, cell.row),
        .about = describe_thing(scene, "", class_name),
        .labels = scene_label(
            scene, LABEL_CLASS, class_name,
            label_tile(placer, &tile,
                       label_defaults(placer, USE_TILE, class_name, cells->layer->labels))),
        .layer = cells->tiles,
        .line = cells->line,
    };
    Fit fit = {.alignment = {0, 1}};
    if (tile.tileset->fills_grid)
        fit.box =
            (SpritehitVector){(double)placer->projection.tile_w, (double)placer->projection.tile_h};
    size_t before = scene->entries.count;
    bool ok = place_tile(placer, entry, &tile, fit, SH_IDENTITY, error);
    cells->has_shapes = cells->has_shapes || scene->entries.count > before + 1;
    return ok;
}

/* Until now a cell's entry holds its gid. */
static bool find_entries(LayerPlacer *cells, Error *error) {
    enum { RECENT = 1024 }; /* a table look-up for each cell would be most of the work */
    uint32_t recent[RECENT][2] = {{0}};
    Scene *scene = cells->placer->scene;
    for (size_t i = 0; i < cells->tiles->cells.count; i++) {
        Cell *cell = &cells->tiles->cells.items[i];
        uint32_t *known = recent[(cell->entry ^ cell->entry >> 22) % RECENT];
        if (known[0] != cell->entry) {
            void **entry = table_slot(&cells->entries, &cell->entry, sizeof cell->entry);
            if (!*entry) {
                *entry = arena_copy(&cells->placer->own.arena,
                                    &(uint32_t){(uint32_t)scene->entries.count}, sizeof(uint32_t));
                if (!add_cell_entry(cells, *cell, error))
                    return FAIL_WITHIN(error, "cell %d,%d", cell->column, cell->row);
            }
            known[0] = cell->entry;
            known[1] = *(const uint32_t *)*entry;
        }
        cell->entry = known[1];
    }
    return true;
}

static bool add_shape_cells(const Scene *scene, Cells *cells, Error *error) {
    Cells all = {0};
    for (size_t i = 0; i < cells->count && all.count <= MAX_SPRITES; i++) {
        Cell cell = cells->items[i];
        do {
            LIST_ADD(&all, cell);
        } while (++cell.entry < scene->entries.count &&
                 scene->entries.items[cell.entry].aspects != ART);
    }
    free(cells->items);
    *cells = all;
    return all.count <= MAX_SPRITES || FAIL_TOO_MANY_SPRITES(error);
}

static bool place_cells(Placer *placer, const Layer *layer, const Element *element, Error *error) {
    Lattice lattice = placer->scene->grid;
    lattice.to_world.e += layer->offset.x;
    lattice.to_world.f += layer->offset.y;
    LayerPlacer cells = {placer, layer, element->line,
                         .tiles = scene_begin_layer(placer->scene, layer->name, lattice)};
    bool ok = cells_read(element, placer->infinite, &placer->budget, &cells.tiles->cells, error) &&
              find_entries(&cells, error);
    table_free(&cells.entries, NULL);
    if (ok && cells.has_shapes)
        ok = add_shape_cells(placer->scene, &cells.tiles->cells, error);
    return ok && scene_end_layer(placer->scene, cells.tiles, layer->labels, error);
}

static bool place_objects(Placer *placer, const Layer *layer, const Element *element,
                          Error *error) {
    FOR_EACH_CHILD(object, element) {
        if (element_is(object, "object") && !place_object(placer, layer, object, error)) {
            error->line = object->line;
            return FAIL_WITHIN(error, "object %s", element_text(object, "id", "without an id"));
        }
    }
    return true;
}

static bool place_image(Placer *placer, const Layer *layer, const Element *element, Error *error) {
    const Element *image = element_child(element, "image");
    if (!*element_text(image, "source", "") && !element_child(image, "data"))
        return true;
    Scene *scene = placer->scene;
    SpriteSpec *spec = parts_add_spec(&placer->parts, SH_IDENTITY);
    /* Old maps give an image layer's offset as its x and y. */
    SpritehitVector old = {0};
    if (!element_text(element, "offsetx", NULL) && !(element_number(element, "x", &old.x, error) &&
                                                     element_number(element, "y", &old.y, error)))
        return false;
    spec->placement.position = sh_plus(layer->offset, old);
    if (element_flag(element, "repeatx") || element_flag(element, "repeaty"))
        spec->refusal = "a repeating image layer has no end, so it cannot be checked";
    SceneEntry entry = {layer->name,
                        layer->name,
                        describe_thing(scene, "", tiled_class(element)),
                        .labels = layer->labels,
                        .line = element->line,
                        ART};
    if (!image_to_spec(image, scene->file, &scene->arena, spec, error) ||
        !parts_finish(&placer->parts, entry, error))
        return false;
    scene_last_thing(scene)->is_backdrop = true;
    return true;
}

static bool place_layers(Placer *placer, const Layer *parent, const Element *owner, Error *error);

static const struct {
    const char *name;
    bool (*place)(Placer *placer, const Layer *layer, const Element *element, Error *error);
} LAYER_KINDS[] = {
    {"layer", place_cells},
    {"objectgroup", place_objects},
    {"imagelayer", place_image},
    {"group", place_layers},
};

static bool place_layers(Placer *placer, const Layer *parent, const Element *owner, Error *error) {
    Scene *scene = placer->scene;
    FOR_EACH_CHILD(element, owner) {
        int kind = words_find(WORDS_OF(LAYER_KINDS), element->name, strlen(element->name));
        if (kind < 0)
            continue;
        Layer layer = {.name = arena_string(&scene->arena, element_text(element, "name", ""))};
        layer.labels = label_defaults(placer, USE_LAYER, tiled_class(element), parent->labels);
        layer.labels = scene_label(scene, LABEL_CLASS, tiled_class(element),
                                   label_properties(placer, element, scene->file, layer.labels));
        layer.labels = scene_label(scene, LABEL_LAYER, layer.name, layer.labels);
        bool ok = element_number(element, "offsetx", &layer.offset.x, error) &&
                  element_number(element, "offsety", &layer.offset.y, error);
        layer.offset = sh_plus(layer.offset, parent->offset);
        size_t before = scene->entries.count;
        if (!ok || !LAYER_KINDS[kind].place(placer, &layer, element, error)) {
            error->line = error->line ? error->line : element->line;
            return FAIL_WITHIN(error, "layer '%s'", layer.name);
        }
        fade_entries(scene, before, opacity_of(element, NULL));
        if (scene->entries.count == before)
            scene_add_empty_layer(scene, layer.labels);
    }
    return true;
}

/* Games whose doors name levels often give each map a property `name`. */
static void add_given_name(Scene *scene, const Element *map) {
    const Element *properties = element_child(map, "properties");
    if (!properties)
        return;
    FOR_EACH_CHILD(property, properties) {
        if (!strcasecmp(element_text(property, "name", ""), "name"))
            LIST_ADD(&scene->aliases,
                     arena_string(&scene->arena, element_text(property, "value", property->text)));
    }
}

static bool place_map(Placer *placer, const Element *map, Error *error) {
    placer->scene->verifies_all_art = true;
    placer->budget = (CellBudget){MAX_SPRITES, MAX_MAP_CELLS};
    placer->infinite = element_flag(map, "infinite");
    placer->next_object_id = 1;
    SpritehitVector corners[4];
    if (!tiled_root_is(map, "map", error) || !projection_read(&placer->projection, map, error) ||
        !element_whole(map, "nextobjectid", 0, INT32_MAX, &placer->next_object_id, error))
        return false;
    placer->next_object_id = sh_max(placer->next_object_id, 1);
    projection_bounds(&placer->projection, corners);
    add_given_name(placer->scene, map);
    placer->scene->grid = projection_lattice(&placer->projection);
    placer->scene->has_grid = true;
    placer->scene->from_saved = projection_of_objects(&placer->projection);
    placer->classes = classes_for_map(placer->library, placer->scene->file, error);
    return placer->classes &&
           library_read_tilesets(placer->library, &placer->own, map, placer->scene->file,
                                 &placer->tilesets, error) &&
           place_layers(placer, &(Layer){0}, map, error) &&
           (placer->infinite || scene_add_bounds(placer->scene, corners, 4, error));
}

static bool read_map(Level *level, LevelText *text, Error *error) {
    Placer placer = {.library = text->library};

    const Element *root = text->json ? tiled_from_json(text->json, "map", &placer.own.arena, error)
                                     : xml_parse(&text->document, &placer.own.arena, error);
    arena_free(&text->tree);
    bool ok = root;
    if (ok && !element_is(root, "tileset") && !element_is(root, "template")) {
        placer.scene = placer.parts.scene = level_add_editor_scene(level);
        ok = place_map(&placer, root, error);
    }
    table_free(&placer.defaults, NULL);
    library_clear(&placer.own);
    parts_free(&placer.parts);
    return ok;
}

/* Tiled's own keys tell its JSON from ours. */
static bool is_tiled(const LevelText *text) {
    const Json *json = text->json;
    return text->document.first == '<' ||
           (!json_get(json, "sprites") &&
            (json_get(json, "tiledversion") || json_get(json, "tilewidth") ||
             json_get(json, "layers") || json_get(json, "object")));
}

static bool claims_json(const char *text) {
    return strstr(text, "\"layers\"") &&
           (strstr(text, "\"tilewidth\"") || strstr(text, "\"infinite\"") ||
            strstr(text, "\"tilelayer\"") || strstr(text, "\"objectgroup\""));
}

const LevelFormat TILED_FORMAT = {
    .name = "a Tiled map",
    .endings = ".tmx .tmj",
    .recognises = is_tiled,
    .read = read_map,
    .library_new = library_new,
    .library_free = library_free,
    .claims_json = claims_json,
    .list_endings = ".world",
    .list = world_list_maps,
};
