/*
 * Tiled maps. Both syntaxes become one tree of elements, named as in TMX, and each of its cells,
 * objects and images becomes a sprite.
 */
#include "level/format.h"
#include "level/tiled/from_json.h"
#include "level/tiled/placer.h"

#include <string.h>

/* The entry that all the layer's cells with this id share. */
static bool add_cell_entry(Placer *placer, const Layer *layer, const Element *element, Cell cell,
                           Error *error) {
    Tile tile;
    if (!tile_find(&placer->tilesets, cell.gid, &tile, error))
        return false;
    Draft draft = draft_begin(layer, element);
    draft.entry.is_cell = true;
    draft.entry.where =
        arena_format(&placer->scene->arena, "%s/%d,%d", layer->name, cell.column, cell.row);
    Fit fit = {.alignment = {0, 1}};
    if (tile.tileset->fills_grid)
        fit.box =
            (SpritehitVector){(double)placer->projection.tile_w, (double)placer->projection.tile_h};
    if (!draft_set_tile(&draft, placer, &tile, fit, error))
        return false;
    draft_describe(&draft, placer, "", tiled_class(tile.element));
    LIST_ADD(&placer->scene->entries, draft.entry);
    return true;
}

static bool place_cells(Placer *placer, const Layer *layer, const Element *element, Error *error) {
    Scene *scene = placer->scene;
    Cells cells = {0};
    Table entries = {0};
    bool ok = cells_read(element, placer->infinite, &placer->budget, &cells, error);
    if (ok)
        LIST_RESERVE(&scene->sprites, cells.count);
    for (size_t i = 0; ok && i < cells.count; i++) {
        Cell cell = cells.items[i];
        void **entry = table_slot(&entries, &cell.gid, sizeof cell.gid);
        if (!*entry) {
            *entry = arena_copy(&placer->library.arena, &(uint32_t){(uint32_t)scene->entries.count},
                                sizeof(uint32_t));
            ok = add_cell_entry(placer, layer, element, cell, error) ||
                 FAIL_WITHIN(error, "cell %d,%d", cell.column, cell.row);
        }
        SpritehitVector at = projection_cell(&placer->projection, cell.column, cell.row);
        LIST_ADD(&scene->sprites, (SceneSprite){*(const uint32_t *)*entry,
                                                cell.column,
                                                cell.row,
                                                {at.x + layer->offset.x, at.y + layer->offset.y}});
    }
    table_free(&entries, NULL);
    free(cells.items);
    return ok;
}

static bool place_objects(Placer *placer, const Layer *layer, const Element *element,
                          Error *error) {
    FOR_EACH_CHILD(object, element) {
        if (element_is(object, "object") && !place_object(placer, layer, object, error)) {
            error->line = object->line;
            return FAIL_WITHIN(error, "object %s", element_text(object, "id", "0"));
        }
    }
    return true;
}

static bool place_image(Placer *placer, const Layer *layer, const Element *element, Error *error) {
    const Element *image = element_child(element, "image");
    if (!*element_text(image, "source", "") && !element_child(image, "data"))
        return true;
    Draft draft = draft_begin(layer, element);
    SpriteSpec *spec = &draft.entry.spec;
    draft.entry.where = layer->name;
    /* Old maps give an image layer's offset as its x and y. */
    SpritehitVector old = {0};
    if (!element_text(element, "offsetx", NULL) && !(element_number(element, "x", &old.x, error) &&
                                                     element_number(element, "y", &old.y, error)))
        return false;
    spec->placement.position = (SpritehitVector){layer->offset.x + old.x, layer->offset.y + old.y};
    if (element_flag(element, "repeatx") || element_flag(element, "repeaty"))
        draft.entry.spec.refusal = "a repeating image layer has no end, so it cannot be checked";
    if (!image_to_spec(image, placer->scene->file, &placer->scene->arena, spec, error))
        return false;
    draft_describe(&draft, placer, "", tiled_class(element));
    scene_add(placer->scene, &draft.entry);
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
        layer.groups = scene_group(scene, layer.name, parent->groups);
        bool ok = element_number(element, "offsetx", &layer.offset.x, error) &&
                  element_number(element, "offsety", &layer.offset.y, error);
        layer.offset.x += parent->offset.x;
        layer.offset.y += parent->offset.y;
        if (!ok || !LAYER_KINDS[kind].place(placer, &layer, element, error)) {
            error->line = error->line ? error->line : element->line;
            return FAIL_WITHIN(error, "layer '%s'", layer.name);
        }
    }
    return true;
}

/* Takes NULL for a map that could not be parsed. Frees the placer. */
static bool place_map(Placer *placer, const Element *map, Error *error) {
    placer->budget = (CellBudget){MAX_SPRITES, MAX_MAP_CELLS};
    placer->infinite = element_flag(map, "infinite");
    bool ok = map && tiled_root_is(map, "map", error) &&
              projection_read(&placer->projection, map, error) &&
              library_read_tilesets(&placer->library, map, placer->scene->file, &placer->tilesets,
                                    error) &&
              place_layers(placer, &(Layer){0}, map, error);
    library_free(&placer->library);
    return ok;
}

static bool read_map(Level *level, LevelText *text, Error *error) {
    Placer placer = {.scene = level_add_editor_scene(level), .library.files = text->context->files};
    Arena *arena = &placer.library.arena;
    const Element *map = text->json ? tiled_from_json(text->json, "map", arena, error)
                                    : xml_parse(&text->document, arena, error);
    json_decref(text->json);
    text->json = NULL;
    return place_map(&placer, map, error);
}

/* Tiled's own keys tell its JSON from ours. */
static bool is_tiled(const LevelText *text) {
    return text->document.first == '<' ||
           (!json_object_get(text->json, "sprites") &&
            (json_object_get(text->json, "layers") || json_object_get(text->json, "tiledversion")));
}

const LevelFormat TILED_FORMAT = {"a Tiled map", is_tiled, read_map};
