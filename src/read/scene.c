#include "read/scene.h"

#include "read/tiled/map.h"

#include <stdio.h>
#include <string.h>

/* Tiled's own keys tell its JSON from ours. */
static bool is_tiled_json(const json_t *root) {
    return !json_object_get(root, "sprites") &&
           (json_object_get(root, "layers") || json_object_get(root, "tiledversion"));
}

static bool read_json(Scene *scene, Document *document, const Rule *rule_defaults, Error *error) {
    JsonLines lines = {0};
    json_t *root = json_parse_own(document, &lines, error);
    bool ok =
        root && (is_tiled_json(root) ? map_read_json(scene, &root, error)
                                     : scene_from_json(scene, root, &lines, rule_defaults, error));
    json_decref(root);
    json_lines_free(&lines);
    return ok;
}

static bool read_document(Scene *scene, Document *document, const Rule *rule_defaults,
                          Error *error) {
    if (document->first == '<')
        return map_read_xml(scene, document, error);
    if (document->first == '{')
        return read_json(scene, document, rule_defaults, error);
    return FAIL(error, "not a scene: that is a JSON object with \"sprites\", or a Tiled map");
}

bool scene_read(Scene *scene, const char *file, const Rule *rule_defaults, Error *error) {
    *scene = (Scene){.file = file, .steps = -1};
    Input input;
    if (!input_open(&input, file, INPUT_STREAMS_TOO, error))
        return FAIL_AT(error, file, 0);
    Document document;
    bool ok = document_load(&document, &input, error) &&
              read_document(scene, &document, rule_defaults, error);
    input_close(&input);
    return ok || FAIL_AT(error, file, error->line);
}

void scene_free(Scene *scene) {
    arena_free(&scene->arena);
    free(scene->entries.items);
    free(scene->sprites.items);
    free(scene->rules.items);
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
