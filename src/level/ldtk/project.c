#include "level/ldtk/project.h"

#include "base/number.h"

#include <string.h>

void ldtk_fail(Project *project, const char *where) {
    if (!project->failed && where)
        error_prefix(project->error, "%s", where);
    project->failed = true;
}

double ldtk_number(Project *project, const Json *owner, const char *key) {
    double number = 0;
    if (!project->failed && !json_want_number(json_get(owner, key), &number, project->error))
        ldtk_fail(project, key);
    return number;
}

int64_t ldtk_whole(Project *project, const Json *owner, const char *key, int64_t least) {
    int64_t whole = least;
    if (!project->failed &&
        !json_want_whole(json_get(owner, key), least, SPRITEHIT_MAX_REACH, &whole, project->error))
        ldtk_fail(project, key);
    return project->failed ? least : whole;
}

void ldtk_numbers(Project *project, const Json *owner, const char *key, size_t count,
                  double *numbers) {
    bool ok =
        !project->failed && json_want_numbers(json_get(owner, key), count, numbers, project->error);
    for (size_t i = 0; ok && i < count; i++)
        ok = fabs(numbers[i]) <= SPRITEHIT_MAX_REACH ||
             FAIL(project->error, "is past the limit of 2^24");
    for (size_t i = 0; !ok && i < count; i++)
        numbers[i] = 0;
    if (!ok)
        ldtk_fail(project, key);
}

#define DEF_KEY(kind, uid, tile) (double[3]){kind, json_number(uid), tile}, sizeof(double[3])

const Json *ldtk_def(Project *project, DefKind kind, const Json *owner, const char *key) {
    const Json *uid = json_get(owner, key);
    const Json *def =
        json_is(uid, JSON_NUMBER) ? table_get(&project->defs, DEF_KEY(kind, uid, 0)) : NULL;
    if (!def && (kind != TILESET_DEF || json_is(uid, JSON_NUMBER)) && !project->failed) {
        error_set(project->error,
                  "it refers to a layer, entity or tileset that the project does not define");
        ldtk_fail(project, key);
    }
    return def;
}

typedef struct TileTag {
    const char *text;
    const struct TileTag *earlier;
} TileTag;

uint32_t ldtk_label_tile(Project *project, const Json *tileset, int64_t tile, uint32_t chain) {
    const TileTag *tag =
        table_get(&project->defs, DEF_KEY(TILE_TAGS, json_get(tileset, "uid"), (double)tile));
    for (; tag; tag = tag->earlier)
        chain = scene_label(project->parts.scene, LABEL_GROUP, tag->text, chain);
    return chain;
}

static void index_tile_tags(Project *project, const Json *tileset) {
    FOR_EACH_ITEM (tag, json_get(tileset, "enumTags")) {
        FOR_EACH_ITEM (tile, json_get(tag, "tileIds")) {
            void **tags = table_slot(
                &project->defs, DEF_KEY(TILE_TAGS, json_get(tileset, "uid"), json_number(tile)));
            TileTag *latest = ARENA_NEW(&project->arena, TileTag, 1);
            *latest = (TileTag){json_get_text(tag, "enumValueId"), *tags};
            *tags = latest;
        }
    }
}

void ldtk_index_defs(Project *project, const Json *defs) {
    static const char *const LISTS[] = {"layers", "entities", "tilesets"};
    for (DefKind kind = LAYER_DEF; kind <= TILESET_DEF; kind++) {
        FOR_EACH_ITEM (def, json_get(defs, LISTS[kind])) {
            void **slot = table_slot(&project->defs, DEF_KEY(kind, json_get(def, "uid"), 0));
            *slot = *slot ? *slot : (void *)def;
            index_tile_tags(project, def);
            const char *image = json_get_text(def, "relPath");
            if (*image)
                *table_slot(&project->tilesets_by_image, image, strlen(image)) = *slot;
        }
    }
}

void ldtk_free(Project *project) {
    table_free(&project->defs, NULL);
    table_free(&project->tilesets_by_image, NULL);
    parts_free(&project->parts);
    arena_free(&project->arena);
}

uint32_t ldtk_label_all(Project *project, const Json *texts, uint32_t chain) {
    for (size_t i = 0; i < json_count(texts); i++)
        if (json_is(json_item(texts, i), JSON_STRING))
            chain = scene_label(project->parts.scene, LABEL_GROUP, json_text(json_item(texts, i)),
                                chain);
    return chain;
}

static int64_t stated_side(const Json *tileset, const char *key) {
    double side = json_number(json_get(tileset, key));
    return side > 0 && side <= SPRITEHIT_MAX_SIDE ? (int64_t)side : 0;
}

void ldtk_add_image(Project *project, const char *name, SpritehitMatrix matrix) {
    SpriteSpec image = {0};
    if (!*name)
        parts_refuse(&project->parts,
                     "its tileset has no image file; LDtk's built-in icons are not read");
    spec_set_still(&image, &project->parts.scene->arena, project->path, name);
    const Json *tileset = table_get(&project->tilesets_by_image, name, strlen(name));
    image.asset.stated_w = stated_side(tileset, "pxWid");
    image.asset.stated_h = stated_side(tileset, "pxHei");
    parts_add_image(&project->parts, &image.asset, matrix);
}

void ldtk_finish(Project *project, SceneEntry entry) {
    if (!project->failed && !parts_finish(&project->parts, entry, project->error))
        ldtk_fail(project, NULL);
}
