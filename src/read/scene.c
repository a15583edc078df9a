#include "read/scene.h"

#include <stdio.h>
#include <string.h>

void scene_free(Scene *scene) {
    arena_free(&scene->arena);
    free(scene->entries.items);
    free(scene->sprites.items);
    free(scene->rules.items);
    free(scene->notes.items);
}

void scene_add(Scene *scene, const SceneEntry *entry) {
    LIST_ADD(&scene->sprites, (SceneSprite){.entry = (uint32_t)scene->entries.count});
    LIST_ADD(&scene->entries, *entry);
}

const Group *scene_group(Scene *scene, const char *name, const Group *next) {
    if (!*name)
        return next;
    return arena_copy(&scene->arena, &(Group){arena_string(&scene->arena, name), next},
                      sizeof(Group));
}

const char *scene_sprite_name(const Scene *scene, size_t index, Bytes *buffer) {
    const SceneSprite *sprite = &scene->sprites.items[index];
    const SceneEntry *entry = scene_entry_of(scene, index);
    if (!entry->is_cell)
        return entry->spec.label;
    char cell[32];
    buffer->count = 0;
    bytes_append(buffer, entry->spec.label, strlen(entry->spec.label));
    bytes_append(buffer, cell,
                 (size_t)snprintf(cell, sizeof cell, "/%d,%d", sprite->column, sprite->row));
    return buffer->items;
}
