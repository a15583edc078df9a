/* GameMaker: a room, as a scene of its layers. */
#include "level/gamemaker/room.h"
#include "base/path.h"
#include "level/format.h"

/* A background, a path or an effect has nothing to place. */
static const struct {
    const char *type;
    bool (*place)(Room *room, const RoomLayer *layer, Error *error);
} LAYER_TYPES[] = {{"GMRInstanceLayer", gm_place_items},
                   {"GMRAssetLayer", gm_place_items},
                   {"GMRTileLayer", gm_place_tiles}};

static bool place_layers(Room *room, const Json *list, uint32_t folder_labels, Error *error);

static bool place_layer(Room *room, const Json *json, uint32_t folder_labels, Error *error) {
    Scene *scene = room->scene;
    /* A lower depth is in front, and so is the earlier of two layers that share one. */
    DrawPlace drawn = {.rank = -json_number(json_get(json, "depth")),
                       .order = UINT32_MAX - room->layer_count++};
    RoomLayer layer = {json, arena_string(&scene->arena, json_get_text(json, "name")),
                       .drawn = arena_copy(&scene->arena, &drawn, sizeof drawn)};
    layer.labels = scene_label(scene, LABEL_LAYER, layer.name, folder_labels);
    size_t first = scene->entries.count;
    for (size_t i = 0; i < COUNT_OF(LAYER_TYPES); i++) {
        if (!gm_has_type(json, LAYER_TYPES[i].type))
            continue;
        if (!LAYER_TYPES[i].place(room, &layer, error)) {
            error->line = error->line ? error->line : json_line(json);
            return FAIL_WITHIN(error, "layer '%s'", layer.name);
        }
        if (scene->entries.count == first)
            scene_add_empty_layer(scene, layer.labels);
    }
    if (!place_layers(room, json_get(json, "layers"), layer.labels, error))
        return false;
    fade_entries(scene, first, !json_is(json_get(json, "visible"), JSON_FALSE));
    return true;
}

static bool place_layers(Room *room, const Json *list, uint32_t folder_labels, Error *error) {
    FOR_EACH_ITEM (layer, list)
        if (!place_layer(room, layer, folder_labels, error))
            return false;
    return true;
}

static bool place_room(Room *room, const Json *root, Error *error) {
    double size[2];
    if (!gm_numbers(json_get(root, "roomSettings"), "Width Height", size, error))
        return FAIL_WITHIN(error, "roomSettings");
    if (!json_want_type(json_get(root, "layers"), JSON_LIST, error))
        return FAIL_WITHIN(error, "layers");
    const SpritehitVector corners[] = {{0, 0}, {size[0], 0}, {size[0], size[1]}, {0, size[1]}};
    room->scene->has_draw_order = room->scene->collides_by_pixels = true;
    return place_layers(room, json_get(root, "layers"), 0, error) &&
           scene_add_bounds(room->scene, corners, COUNT_OF(corners), error);
}

/* Any other resource, such as an object, is only a part of levels. */
static bool read_room(Level *level, LevelText *text, Error *error) {
    const Json *root = json_parse(&text->document, JSON_WITH_LAST_COMMAS, &text->tree, error);
    if (!root || !gm_is_a_resource(root, error))
        return false;
    if (!gm_has_type(root, "GMRoom"))
        return true;
    Room room = {.project = gm_project_of(text->library, level->file)};
    if (room.project->failure)
        return FAIL(error, "%s", room.project->failure);
    room.scene = room.parts.scene = level_add_editor_scene(level);
    bool ok = place_room(&room, root, error);
    parts_free(&room.parts);
    arena_free(&room.scratch);
    return ok;
}

static bool claims_json(const char *text) {
    return strstr(text, "\"GMRoom\"") && strstr(text, "\"roomSettings\"");
}

static const char *locate(void *library, const char *from, const char *written) {
    if (!ends_in_any(from, GAMEMAKER_FORMAT.endings))
        return NULL;
    GmLibrary *own = library;
    const GmProject *project = gm_project_of(own, from);
    const char *path = gm_path_of(project, written);
    return path ? files_find(own->files, &own->arena, project->folder, path, &(Error){0}) : NULL;
}

/* The projects in that folder are packages, which the game only draws on. */
static bool is_a_package(const char *path, Arena *arena) {
    return glob_matches("*/prefabs/*.yy*", arena_format(arena, "/%s", path));
}

const LevelFormat GAMEMAKER_FORMAT = {
    .name = "a GameMaker room",
    .endings = ".yy",
    .read = read_room,
    .library_new = gm_library_new,
    .library_free = gm_library_free,
    .claims_json = claims_json,
    .is_backup = is_a_package,
    .locate = locate,
    .list_endings = ".yyp .project.gmx",
    .list = gm_list_rooms,
    .lists_all_levels = true,
};
