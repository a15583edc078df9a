#include "model/scene.h"

#include "base/writer.h"
#include "core/inner.h"
#include "read/shapes.h"

#include <strings.h>

const char *const ASPECT_PREFIXES[ASPECT_COUNT] = {
    "", "shape:", "area:", "hidden:", "disabled:", "level:", "point:", "box:", "cell:", "thing:"};

void scene_free(Scene *scene) {
    for (size_t i = 0; i < scene->layers.count; i++)
        tile_layer_free(scene->layers.items[i]);
    arena_free(&scene->arena);
    free(scene->labels.items);
    free(scene->entries.items);
    free(scene->things.items);
    free(scene->layers.items);
    free(scene->rules.items);
    free(scene->notes.items);
    free(scene->aliases.items);
    free(scene->landmarks.items);
}

/* The text must last as long as the scene. */
static uint32_t add_label(Scene *scene, LabelKind kind, const char *text, uint32_t chain) {
    assert(chain <= scene->labels.count);
    LIST_ADD(&scene->labels, (Label){text, chain, .kind = kind});
    return (uint32_t)scene->labels.count;
}

uint32_t scene_label(Scene *scene, LabelKind kind, const char *text, uint32_t chain) {
    return *text ? add_label(scene, kind, arena_string(&scene->arena, text), chain) : chain;
}

uint32_t scene_property(Scene *scene, const char *key, const char *value, uint32_t chain) {
    return add_label(scene, LABEL_PROPERTY, arena_format(&scene->arena, "%s=%s", key, value),
                     chain);
}

uint32_t scene_alias(Scene *scene, const char *key, const char *value, uint32_t chain) {
    return add_label(scene, LABEL_ALIAS, arena_format(&scene->arena, "%s=%s", key, value), chain);
}

uint32_t scene_link(Scene *scene, LabelKind kind, const char *target, uint32_t chain) {
    assert(scene_label_at(scene, chain)->kind >= LABEL_PROPERTY);
    return add_label(scene, kind, arena_string(&scene->arena, target), chain);
}

uint32_t scene_make_incidental(Scene *scene, uint32_t chain) {
    if (chain)
        scene->labels.items[chain - 1].is_incidental = true;
    return chain;
}

const char *scene_find_label(const Scene *scene, uint32_t chain, LabelKind kind) {
    FOR_EACH_LABEL (label, scene, chain, 0)
        if (label->kind == kind)
            return label->text;
    return NULL;
}

PropertyValue scene_find_property(const Scene *scene, uint32_t chain, const char *key) {
    size_t length = strlen(key);
    uint32_t links = chain;
    FOR_EACH_LABEL (label, scene, chain, 0) {
        if (label->kind == LABEL_PROPERTY && !strncasecmp(label->text, key, length) &&
            label->text[length] == '=')
            return (PropertyValue){label->text + length + 1, links};
        if (!label_is_a_link(label))
            links = label->parent;
    }
    return (PropertyValue){0};
}

static bool count_sprites(Scene *scene, uint64_t more, Error *error) {
    return (scene->sprite_count += more) <= MAX_SPRITES || FAIL_TOO_MANY_SPRITES(error);
}

static SpritehitVector anchor_of(const SceneEntry *entry) {
    if (entry->layer) {
        ShExtent box = lattice_cell_box(&entry->layer->lattice);
        return (SpritehitVector){box.x0, box.y0};
    }
    if (!entry->part_count)
        return (SpritehitVector){0};
    return sh_transform(&entry->parts->placement.matrix, entry->parts->placement.position);
}

bool scene_add(Scene *scene, SceneEntry entry, Error *error) {
    entry.parts = arena_copy(&scene->arena, entry.parts, entry.part_count * sizeof *entry.parts);
    if (!entry.layer)
        entry.labels = add_label(scene, LABEL_ID, entry.name, entry.labels);
    if (!entry.thing) {
        LIST_ADD(&scene->things,
                 (Thing){anchor_of(&entry), .lead = (uint32_t)scene->entries.count});
        entry.thing = (uint32_t)scene->things.count;
    }
    assert(entry.thing <= scene->things.count && scene->things.items);
    LIST_ADD(&scene->entries, entry);
    scene->things.items[entry.thing - 1].end = (uint32_t)scene->entries.count;
    bool is_a_sprite = !entry.layer && entry.aspects && entry.aspects != 1 << ASPECT_LEVEL;
    return count_sprites(scene, is_a_sprite, error);
}

void scene_add_empty_layer(Scene *scene, uint32_t labels) {
    LIST_ADD(&scene->entries,
             (SceneEntry){
                 .name = "", .labels = labels, .aspects = ART_AND_SHAPE, .is_empty_layer = true});
}

bool scene_add_bounds(Scene *scene, const SpritehitVector *corners, size_t count, Error *error) {
    SpriteSpec spec;
    spec_init(&spec);
    spec.label = "level:bounds";
    if (count)
        spec_set_points(&spec, &scene->arena, SPRITEHIT_POLYGON,
                        arena_copy(&scene->arena, corners, count * sizeof *corners), count);
    scene->bounds = (uint32_t)scene->things.count + 1;
    return scene_add(scene,
                     (SceneEntry){"bounds", spec.label, .title = "the level", .parts = &spec,
                                  count > 0, .aspects = 1 << ASPECT_LEVEL},
                     error);
}

TileLayer *scene_begin_layer(Scene *scene, const char *name, Lattice lattice) {
    TileLayer *layer = ARENA_NEW(&scene->arena, TileLayer, 1);
    *layer = (TileLayer){name, lattice, .first_entry = (uint32_t)scene->entries.count};
    LIST_ADD(&scene->layers, layer);
    return layer;
}

bool scene_end_layer(Scene *scene, TileLayer *layer, uint32_t labels, Error *error) {
    layer->entry_count = (uint32_t)scene->entries.count - layer->first_entry;
    if (!layer->cells.count) {
        scene->entries.count = layer->first_entry;
        scene->layers.count--;
        tile_layer_free(layer);
        scene_add_empty_layer(scene, labels);
        return true;
    }
    tile_layer_finish(layer);
    return count_sprites(scene, layer->cells.count, error);
}

bool scene_cell_box(const Scene *scene, SpritehitVector column_and_row, ShExtent *box) {
    if (!scene->has_grid && !scene->layers.count)
        return false;
    TileLayer grid = {.lattice = scene->has_grid ? scene->grid : scene->layers.items[0]->lattice};
    Cell cell = {(int32_t)floor(column_and_row.x), (int32_t)floor(column_and_row.y), 0};
    *box =
        sh_extent_add(lattice_cell_box(&grid.lattice), sh_extent_at(cell_position(&grid, &cell)));
    return true;
}

double scene_cell_size(const Scene *scene) {
    ShExtent box;
    return scene_cell_box(scene, (SpritehitVector){0}, &box)
               ? sh_most(box.x1 - box.x0, box.y1 - box.y0)
               : USUAL_CELL_SIZE;
}

static int by_id(const void *a, const void *b) {
    return ORDER(*(const SpriteId *)a, *(const SpriteId *)b);
}

bool sprite_ids_have(const SpriteIds *ids, SpriteId id) {
    return ids->count && bsearch(&id, ids->items, ids->count, sizeof id, by_id);
}

void sprite_ids_sort(SpriteIds *ids) {
    size_t sorted = 1;
    while (sorted < ids->count && ids->items[sorted - 1] < ids->items[sorted])
        sorted++;
    if (sorted >= ids->count)
        return;
    LIST_SORT(ids, by_id);
    size_t kept = 1;
    for (size_t i = 1; i < ids->count; i++)
        if (ids->items[i] != ids->items[kept - 1])
            ids->items[kept++] = ids->items[i];
    ids->count = kept;
}

static const char *name_entry(const SceneEntry *entry, const Cell *cell, const char *prefix,
                              Bytes *buffer) {
    if (!cell && !*prefix)
        return entry->name;
    buffer->count = 0;
    bytes_append(buffer, prefix, strlen(prefix));
    if (cell) {
        char place[2 * INTEGER_ROOM] = "/";
        char *end = format_integer(place + 1, cell->column);
        *end = ',';
        end = format_integer(end + 1, cell->row);
        bytes_append(buffer, entry->layer->name, strlen(entry->layer->name));
        bytes_append(buffer, place, (size_t)(end - place));
    }
    bytes_append(buffer, entry->name, strlen(entry->name));
    return buffer->items;
}

const char *scene_sprite_name(const Scene *scene, SpriteId id, bool with_prefix, Bytes *buffer) {
    const SceneEntry *entry = scene_entry_of(scene, id);
    const char *prefix =
        with_prefix && entry->aspects ? ASPECT_PREFIXES[sh_first_bit(entry->aspects)] : "";
    return name_entry(entry, scene_cell_of(scene, id), prefix, buffer);
}

const char *scene_thing_name(const Scene *scene, uint32_t thing, SpriteId id, Bytes *buffer) {
    return name_entry(scene_lead(scene, thing), scene_cell_of(scene, id), "", buffer);
}

const char *scene_kind_of(const Scene *scene, uint32_t thing) {
    static const LabelKind BEST_FIRST[] = {LABEL_INSTANCE, LABEL_CLASS, LABEL_NAME, LABEL_TILE,
                                           LABEL_LAYER};
    for (size_t i = 0; i < COUNT_OF(BEST_FIRST); i++)
        FOR_EACH_OWN_LABEL (label, scene, thing)
            if (label->kind == BEST_FIRST[i] && !label->is_incidental)
                return label->text;
    return "thing";
}
