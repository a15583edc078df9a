#include "scene/name_index.h"

#include <string.h>

#define NONE UINT32_MAX

typedef struct Bearer {
    uint32_t entry;
    const struct Bearer *next;
} Bearer;

/* A name or a group, and the entries that bear it. */
typedef struct Label {
    const char *name;
    const Bearer *bearers;
    struct Label *older;
} Label;

static void sprite_set_clear(SpriteSet *set, const Scene *scene) {
    if (!set->marks)
        set->marks = must_allocate_zeros(scene->sprites.count, sizeof *set->marks);
    set->mark++;
    set->sprites.count = set->globs.count = set->matched.count = 0;
}

static void sprite_set_add(SpriteSet *set, uint32_t sprite) {
    if (sprite_set_has(set, sprite))
        return;
    set->marks[sprite] = set->mark;
    LIST_ADD(&set->sprites, sprite);
}

static void sprite_set_put_in_order(SpriteSet *set, const Scene *scene) {
    enum { SORTING_COST = 32 }; /* of an item, against a look at its mark */
    if (set->sprites.count * SORTING_COST < scene->sprites.count) {
        indices_sort(&set->sprites);
        return;
    }
    for (uint32_t sprite = 0, kept = 0; kept < set->sprites.count; sprite++)
        if (sprite_set_has(set, sprite))
            set->sprites.items[kept++] = sprite;
}

void sprite_set_choose_range(SpriteSet *set, const Scene *scene, uint32_t first, uint32_t end) {
    sprite_set_clear(set, scene);
    for (uint32_t sprite = first; sprite < end; sprite++)
        sprite_set_add(set, sprite);
}

void sprite_set_free(SpriteSet *set) {
    free(set->sprites.items);
    free(set->marks);
    free(set->matched.items);
}

static void add_label(NameIndex *labels, const char *name, uint32_t entry) {
    void **slot = table_slot(&labels->by_name, name, strlen(name));
    if (!*slot)
        *slot = labels->newest =
            arena_copy(&labels->arena, &(Label){name, NULL, labels->newest}, sizeof(Label));
    Label *label = *slot;
    label->bearers = arena_copy(&labels->arena, &(Bearer){entry, label->bearers}, sizeof(Bearer));
}

/* The name of the tile layer that the sprite is a cell of, or NULL. */
static const char *tile_layer_of(const Scene *scene, uint32_t sprite) {
    const SceneEntry *entry = scene_entry_of(scene, sprite);
    return entry->is_cell ? entry->spec.label : NULL;
}

static void index_scene(NameIndex *labels) {
    const Scene *scene = labels->scene;
    labels->first_of_entry = ARENA_NEW(&labels->arena, uint32_t, scene->entries.count);
    labels->next_of_entry = ARENA_NEW(&labels->arena, uint32_t, scene->sprites.count);
    for (uint32_t i = 0; i < scene->entries.count; i++) {
        const SceneEntry *entry = &scene->entries.items[i];
        if (!entry->is_cell)
            add_label(labels, entry->spec.label, i);
        for (const Group *group = entry->groups; group; group = group->next)
            add_label(labels, group->name, i);
        labels->first_of_entry[i] = NONE;
    }
    const char *previous = NULL;
    for (uint32_t i = 0; i < scene->sprites.count; i++) {
        uint32_t *first = &labels->first_of_entry[scene->sprites.items[i].entry];
        labels->next_of_entry[i] = *first;
        *first = i;
        const char *layer = tile_layer_of(scene, i);
        if (layer && layer != previous)
            LIST_ADD(&labels->layer_starts, i);
        previous = layer;
    }
}

static bool add_bearers(const NameIndex *labels, const Label *label, SpriteSet *set) {
    for (const Bearer *bearer = label ? label->bearers : NULL; bearer; bearer = bearer->next)
        for (uint32_t i = labels->first_of_entry[bearer->entry]; i != NONE;
             i = labels->next_of_entry[i])
            sprite_set_add(set, i);
    return label;
}

/* Whether the glob could match a name that starts with the layer's and a slash. */
static bool may_match_cells(const char *glob, const char *layer) {
    size_t fixed = strcspn(glob, "*?");
    size_t length = strlen(layer);
    if (fixed > length)
        return !strncmp(glob, layer, length) && glob[length] == '/';
    return glob[fixed] && !strncmp(glob, layer, fixed);
}

/* The first of the layer's cells that is not before the one named, as they lie row by row. */
static uint32_t seek_cell(const Scene *scene, uint32_t first, const char *column_and_row) {
    char *comma;
    long column = strtol(column_and_row, &comma, 10);
    long row = *comma ? strtol(comma + 1, NULL, 10) : 0;
    const char *layer = tile_layer_of(scene, first);
    for (uint32_t end = (uint32_t)scene->sprites.count; first < end;) {
        uint32_t middle = (first + end) / 2;
        const SceneSprite *cell = &scene->sprites.items[middle];
        if (tile_layer_of(scene, middle) == layer &&
            (cell->row != row ? cell->row < row : cell->column < column))
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Cells are too many to index by name. */
static bool add_cells(NameIndex *labels, const char *glob, SpriteSet *set, bool matched) {
    const Scene *scene = labels->scene;
    for (size_t i = 0; i < labels->layer_starts.count; i++) {
        uint32_t cell = labels->layer_starts.items[i];
        const char *layer = tile_layer_of(scene, cell);
        if (!may_match_cells(glob, layer))
            continue;
        size_t end = scene->sprites.count;
        if (glob_is_literal(glob)) {
            cell = seek_cell(scene, cell, glob + strlen(layer) + 1);
            end = cell < end ? cell + 1 : end;
        }
        for (; cell < end && tile_layer_of(scene, cell) == layer; cell++) {
            if (!(matched && sprite_set_has(set, cell)) &&
                glob_matches(glob, scene_sprite_name(scene, cell, &labels->name))) {
                sprite_set_add(set, cell);
                matched = true;
            }
        }
    }
    return matched;
}

static bool add_matches(NameIndex *labels, const char *glob, SpriteSet *set) {
    bool matched = false;
    if (glob_is_literal(glob))
        matched = add_bearers(labels, table_get(&labels->by_name, glob, strlen(glob)), set);
    else
        for (const Label *label = labels->newest; label; label = label->older)
            if (glob_matches(glob, label->name))
                matched = add_bearers(labels, label, set);
    return add_cells(labels, glob, set, matched);
}

static bool are_same(Names a, Names b) {
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.items[i], b.items[i]) != 0)
            return false;
    return a.count == b.count;
}

void name_index_choose(NameIndex *labels, Names globs, SpriteSet *set, bool *matched) {
    if (!labels->first_of_entry)
        index_scene(labels);
    if (!are_same(globs, set->globs)) {
        sprite_set_clear(set, labels->scene);
        set->globs = globs;
        for (size_t i = 0; i < globs.count; i++)
            LIST_ADD(&set->matched, add_matches(labels, globs.items[i], set));
        sprite_set_put_in_order(set, labels->scene);
    }
    for (size_t i = 0; i < globs.count; i++)
        matched[i] = matched[i] || set->matched.items[i];
}

void name_index_suggest(const NameIndex *labels, const char *glob, Error *error) {
    Suggestions suggestions = {.typed = glob};
    for (const Label *label = labels->newest; label; label = label->older)
        suggestions_offer(&suggestions, label->name);
    suggestions_append(&suggestions, error);
}

void name_index_free(NameIndex *labels) {
    table_free(&labels->by_name, NULL);
    arena_free(&labels->arena);
    free(labels->layer_starts.items);
    free(labels->name.items);
}
