/* LDtk: the levels of a project, each a scene in its own coordinates. */
#include "base/number.h"
#include "base/path.h"
#include "base/walk.h"
#include "level/format.h"
#include "level/ldtk/project.h"

#include <string.h>

static const char LINE_KEY[] = "__identifier";

typedef struct Reading {
    Project project;
    Level *level;
    Files *files;
    const json_t *only; /* a level whose own file was named; else NULL */
} Reading;

static void place_background(Project *project, const json_t *level) {
    Scene *scene = project->parts.scene;
    const json_t *place = json_object_get(level, "__bgPos");
    if (!*ldtk_text(level, "bgRelPath"))
        return;
    if (!json_is_object(place) || !strcmp(ldtk_text(level, "bgPos"), "Repeat")) {
        parts_refuse(
            &project->parts,
            "a background that repeats, or whose image was missing when it was saved, is not read");
    } else {
        double crop[4];
        double at[2];
        double scale[2];
        ldtk_numbers(project, place, "cropRect", 4, crop);
        ldtk_numbers(project, place, "topLeftPx", 2, at);
        ldtk_numbers(project, place, "scale", 2, scale);
        for (int i = 0; i < 2; i++)
            parts_stretch(&project->parts, i, crop[i], crop[i] + trunc(crop[2 + i]), at[i],
                          scale[i]);
        ldtk_add_image(project, ldtk_text(level, "bgRelPath"), SH_IDENTITY);
    }
    const char *name = arena_format(&scene->arena, "%s/background", scene->name);
    ldtk_finish(project,
                (SceneEntry){name, name, .labels = scene_label(scene, LABEL_LAYER, "background", 0),
                             .aspects = ART});
}

static void place_layer(Project *project, const json_t *json) {
    Scene *scene = project->parts.scene;
    const char *name = ldtk_text(json, "__identifier");
    LdtkLayer layer = {json, ldtk_def(project, LAYER_DEF, json, "layerDefUid"),
                       arena_format(&scene->arena, "%s/%s", scene->name, name), .labels = 0};
    layer.labels =
        scene_label(scene, LABEL_LAYER, name,
                    ldtk_label_all(project, json_object_get(layer.def, "uiFilterTags"), 0));
    layer.offset.x = (double)ldtk_whole(project, json, "__pxTotalOffsetX", -SPRITEHIT_MAX_REACH);
    layer.offset.y = (double)ldtk_whole(project, json, "__pxTotalOffsetY", -SPRITEHIT_MAX_REACH);
    (strcmp(ldtk_text(json, "__type"), "Entities") ? ldtk_place_cells
                                                   : ldtk_place_entities)(project, &layer);
    if (project->failed) {
        error_prefix(project->error, "layer '%s'", name);
        project->error->line = project->error->line ? project->error->line : json_line(json);
    }
}

static bool place_level(Reading *reading, const json_t *level, const char *file, const char *name) {
    Project *project = &reading->project;
    Scene *scene = project->parts.scene = level_add_editor_scene(reading->level);
    scene->file = arena_string(&scene->arena, file);
    scene->name = arena_string(&scene->arena, name);
    project->level_area.w = ldtk_whole(project, level, "pxWid", 0);
    project->level_area.h = ldtk_whole(project, level, "pxHei", 0);
    const json_t *layers = json_object_get(level, "layerInstances");
    if (!project->failed && !json_want_type(layers, JSON_ARRAY, project->error))
        ldtk_fail(project, "layerInstances");
    place_background(project, level);
    /* They are listed from front to back, and a scene is drawn from the back. */
    for (size_t i = json_array_size(layers); i-- && !project->failed;)
        place_layer(project, json_array_get(layers, i));
    ShExtent area = sh_extent_of(project->level_area);
    const SpritehitVector corners[] = {{0, 0}, {area.x1, 0}, {area.x1, area.y1}, {0, area.y1}};
    return !project->failed && scene_add_bounds(scene, corners, 4, project->error);
}

static bool read_external(Reading *reading, const char *written, const char *name) {
    Project *project = &reading->project;
    const char *path =
        files_find(reading->files, &project->arena, path_folder(&project->arena, project->path),
                   written, project->error);
    JsonLines lines = {0};
    json_t *level = path ? json_read_foreign(reading->files, path, &lines, project->error) : NULL;
    json_note_lines(level, &lines, LINE_KEY);
    bool ok = level && place_level(reading, level, path, name);
    json_decref(level);
    json_lines_free(&lines);
    if (!ok && path)
        error_locate(project->error, path, project->error->line);
    project->error->line = 0;
    return ok;
}

static bool read_world(Reading *reading, const json_t *world, const char *prefix) {
    size_t i;
    const json_t *level;
    json_array_foreach(json_object_get(world, "levels"), i, level) {
        const char *name = arena_format(&reading->project.arena, "%s%s%s", prefix,
                                        *prefix ? "/" : "", ldtk_text(level, "identifier"));
        const char *external = ldtk_text(level, "externalRelPath");
        if (reading->only &&
            !json_equal(json_object_get(level, "uid"), json_object_get(reading->only, "uid")))
            continue;
        bool ok =
            !reading->only && *external && !json_is_array(json_object_get(level, "layerInstances"))
                ? read_external(reading, external, name)
                : place_level(reading, reading->only ? reading->only : level, reading->level->file,
                              name);
        if (!ok)
            return FAIL_WITHIN(reading->project.error, "level %s", name);
    }
    return true;
}

static bool read_project(Reading *reading, const json_t *root, Error *error) {
    const char *version = ldtk_text(root, "jsonVersion");
    if (!strncmp(version, "0.", 2) && strtol(version + 2, NULL, 10) < 8)
        return FAIL(error, "LDtk %.20s is too old to read; save the project with 0.8 or later",
                    version);
    ldtk_index_defs(&reading->project, json_object_get(root, "defs"));
    const json_t *worlds = json_object_get(root, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        const json_t *world = json_array_get(worlds, i);
        if (!read_world(reading, world,
                        json_array_size(worlds) > 1 ? ldtk_text(world, "identifier") : ""))
            return false;
    }
    return (json_array_size(worlds) || read_world(reading, root, "")) &&
           (reading->level->scenes.count ||
            FAIL(error, "%s lists no such level", reading->project.path));
}

static bool mentions(Files *files, const char *path, const char *text) {
    Input input;
    Error ignored;
    if (!input_open(&input, files, path, INPUT_FILES_ONLY, &ignored))
        return false;
    bool found =
        input_load(&input, DOCUMENT_LIMIT_MIB, &ignored) && strstr((const char *)input.data, text);
    input_close(&input);
    return found;
}

/* X/Level.ldtkl does not name its project. That is X.ldtk, unless it was renamed. */
static const char *project_of(const char *path, Files *files, Arena *arena) {
    if (!path_ends_in(path, ".ldtkl"))
        return NULL;
    const char *folder = path_folder(arena, system_real_path(arena, path));
    folder = arena_text(arena, folder, strlen(folder) - (*folder != 0));
    const char *found = arena_format(arena, "%s.ldtk", folder);
    if (path_exists(found))
        return found;
    const char *above = path_folder(arena, folder);
    const char *listed =
        arena_format(arena, "\"%s/%s\"", path_base_name(folder), path_base_name(path));
    Strings names = {0};
    Error ignored;
    folder_list(above, arena, &names, &ignored);
    found = NULL;
    for (size_t i = 0; !found && i < names.count; i++) {
        const char *other = path_join(arena, above, names.items[i]);
        found = path_ends_in(other, ".ldtk") && mentions(files, other, listed) ? other : NULL;
    }
    free(names.items);
    return found;
}

static json_t *read_owner(Reading *reading, Error *error) {
    Project *project = &reading->project;
    if (!(project->path = project_of(reading->level->file, reading->files, &project->arena))) {
        error_set(error, "no .ldtk project beside its folder lists this level");
        return NULL;
    }
    json_t *root = json_read_foreign(reading->files, project->path, NULL, error);
    if (!root)
        error_locate(error, project->path, error->line);
    return root;
}

static bool read_ldtk(Level *level, LevelText *text, Error *error) {
    Reading reading = {{level->file, .error = error}, level, text->context->files, NULL};
    json_note_lines(text->json, &text->lines, LINE_KEY);
    reading.only = json_object_get(text->json, "defs") ? NULL : text->json;
    json_t *root = reading.only ? read_owner(&reading, error) : json_incref(text->json);
    bool ok = root && read_project(&reading, root, error);
    ldtk_free(&reading.project);
    json_decref(root);
    return ok;
}

static bool is_ldtk(const LevelText *text) {
    return json_object_get(text->json, "layerInstances") ||
           (json_object_get(text->json, "defs") && json_object_get(text->json, "jsonVersion"));
}

const LevelFormat LDTK_FORMAT = {.name = "an LDtk project",
                                 .endings = ".ldtk",
                                 .recognises = is_ldtk,
                                 .read = read_ldtk,
                                 .owner_of = project_of};
