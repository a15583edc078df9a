#include "level/ldtk/project.h"

#include "base/number.h"

#include <string.h>

void ldtk_fail(Project *project, const char *where) {
    if (!project->failed && where)
        error_prefix(project->error, "%s", where);
    project->failed = true;
}

double ldtk_number(Project *project, const json_t *owner, const char *key) {
    double number = 0;
    if (!project->failed && !json_want_number(json_object_get(owner, key), &number, project->error))
        ldtk_fail(project, key);
    return number;
}

int64_t ldtk_whole(Project *project, const json_t *owner, const char *key, int64_t least) {
    int64_t whole = least;
    if (!project->failed && !json_want_whole(json_object_get(owner, key), least,
                                             SPRITEHIT_MAX_REACH, &whole, project->error))
        ldtk_fail(project, key);
    return project->failed ? least : whole;
}

void ldtk_numbers(Project *project, const json_t *owner, const char *key, size_t count,
                  double *numbers) {
    bool ok = !project->failed &&
              json_want_numbers(json_object_get(owner, key), count, numbers, project->error);
    for (size_t i = 0; ok && i < count; i++)
        ok = fabs(numbers[i]) <= SPRITEHIT_MAX_REACH ||
             FAIL(project->error, "is past the limit of 2^24");
    for (size_t i = 0; !ok && i < count; i++)
        numbers[i] = 0;
    if (!ok)
        ldtk_fail(project, key);
}

const char *ldtk_text(const json_t *owner, const char *key) {
    const char *text = json_string_value(json_object_get(owner, key));
    return text ? text : "";
}

#define DEF_KEY(kind, uid, tile) (double[3]){kind, json_number_value(uid), tile}, sizeof(double[3])

const json_t *ldtk_def(Project *project, DefKind kind, const json_t *owner, const char *key) {
    const json_t *uid = json_object_get(owner, key);
    const json_t *def =
        json_is_number(uid) ? table_get(&project->defs, DEF_KEY(kind, uid, 0)) : NULL;
    if (!def && (kind != TILESET_DEF || json_is_number(uid)) && !project->failed) {
        error_set(project->error,
                  "it refers to a layer, entity or tileset that the project does not define");
        ldtk_fail(project, key);
    }
    return def;
}

const json_t *ldtk_tile_tags(const Project *project, const json_t *tileset, int64_t tile) {
    return table_get(&project->defs,
                     DEF_KEY(TILE_TAGS, json_object_get(tileset, "uid"), (double)tile));
}

static void index_tile_tags(Project *project, const json_t *tileset) {
    size_t i;
    size_t k;
    const json_t *tag;
    const json_t *tile;
    json_array_foreach(json_object_get(tileset, "enumTags"), i, tag) {
        json_array_foreach(json_object_get(tag, "tileIds"), k, tile) {
            void **tags =
                table_slot(&project->defs, DEF_KEY(TILE_TAGS, json_object_get(tileset, "uid"),
                                                   json_number_value(tile)));
            *tags = *tags ? *tags : json_array();
            json_array_append(*tags, json_object_get(tag, "enumValueId"));
        }
    }
}

void ldtk_index_defs(Project *project, const json_t *defs) {
    static const char *const LISTS[] = {"layers", "entities", "tilesets"};
    for (DefKind kind = LAYER_DEF; kind <= TILESET_DEF; kind++) {
        size_t i;
        json_t *def;
        json_array_foreach(json_object_get(defs, LISTS[kind]), i, def) {
            void **slot = table_slot(&project->defs, DEF_KEY(kind, json_object_get(def, "uid"), 0));
            *slot = *slot ? *slot : json_incref(def);
            index_tile_tags(project, def);
            const char *image = ldtk_text(def, "relPath");
            if (*image)
                *table_slot(&project->tilesets_by_image, image, strlen(image)) = *slot;
        }
    }
}

static void release(void *json) {
    json_decref(json);
}

void ldtk_free(Project *project) {
    table_free(&project->defs, release);
    table_free(&project->tilesets_by_image, NULL);
    parts_free(&project->parts);
    arena_free(&project->arena);
}

uint32_t ldtk_label_all(Project *project, const json_t *texts, uint32_t chain) {
    for (size_t i = 0; i < json_array_size(texts); i++)
        if (json_is_string(json_array_get(texts, i)))
            chain = scene_label(project->parts.scene, LABEL_GROUP,
                                json_string_value(json_array_get(texts, i)), chain);
    return chain;
}

static int64_t stated_side(const json_t *tileset, const char *key) {
    double side = json_number_value(json_object_get(tileset, key));
    return side > 0 && side <= SPRITEHIT_MAX_SIDE ? (int64_t)side : 0;
}

void ldtk_add_image(Project *project, const char *name, SpritehitMatrix matrix) {
    SpriteSpec image = {0};
    if (!*name)
        parts_refuse(&project->parts,
                     "its tileset has no image file; LDtk's built-in icons are not read");
    spec_set_still(&image, &project->parts.scene->arena, project->path, name);
    const json_t *tileset = table_get(&project->tilesets_by_image, name, strlen(name));
    image.asset.stated_w = stated_side(tileset, "pxWid");
    image.asset.stated_h = stated_side(tileset, "pxHei");
    parts_add_image(&project->parts, &image.asset, matrix);
}

void ldtk_finish(Project *project, SceneEntry entry) {
    if (!project->failed && !parts_finish(&project->parts, entry, project->error))
        ldtk_fail(project, NULL);
}
