/* LDtk: the levels of a project, each a scene in its own coordinates. */
#include "base/folder.h"
#include "base/number.h"
#include "base/path.h"
#include "level/format.h"
#include "level/ldtk/project.h"

#include <string.h>

typedef struct Reading {
    Project project;
    Level *level;
    Files *files;
} Reading;

/* A level as its project lists it. */
typedef struct Listed {
    const Json *json;
    const char *name;
    const char *external; /* the path of its own file, as written; NULL if it has none */
} Listed;

typedef LIST(Listed) Listing;

/* What an .ldtkl that is named by itself needs of its project. */
typedef struct Owner {
    Project project;
    Table names_by_uid, external_files;
    const char *failure;
} Owner;

typedef struct Owners {
    Files *files;
    Files quiet; /* finds files without notes, which would be about levels that nobody named */
    Arena arena;
    Table by_path, projects_by_folder;
} Owners;

static void place_background(Project *project, const Json *level) {
    Scene *scene = project->parts.scene;
    const Json *place = json_get(level, "__bgPos");
    if (!*json_get_text(level, "bgRelPath"))
        return;
    if (!json_is(place, JSON_OBJECT) || !strcmp(json_get_text(level, "bgPos"), "Repeat")) {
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
        ldtk_add_image(project, json_get_text(level, "bgRelPath"), SH_IDENTITY);
    }
    const char *name = arena_format(&scene->arena, "%s/background", scene->name);
    ldtk_finish(project,
                (SceneEntry){name, name, .labels = scene_label(scene, LABEL_LAYER, "background", 0),
                             .aspects = ART});
    if (scene->things.count)
        scene_last_thing(scene)->is_backdrop = true;
}

/* Only the layouts in which levels are placed by hand make them neighbours. In the others, both are
 * -1. */
static WorldPlace place_in_world(Scene *scene, const Json *level, const char *project) {
    double x = json_number(json_get(level, "worldX"));
    double y = json_number(json_get(level, "worldY"));
    if (!json_get(level, "worldX") || (x == -1 && y == -1) || fabs(x) + fabs(y) > INT32_MAX)
        return (WorldPlace){0};
    return (WorldPlace){arena_format(&scene->arena, "%s/%s/%g", project,
                                     scene->world ? scene->world : "",
                                     json_number(json_get(level, "worldDepth"))),
                        {(int64_t)x, (int64_t)y}};
}

static void place_layer(Project *project, const Json *json) {
    Scene *scene = project->parts.scene;
    const char *name = json_get_text(json, "__identifier");
    LdtkLayer layer = {json, ldtk_def(project, LAYER_DEF, json, "layerDefUid"),
                       arena_format(&scene->arena, "%s/%s", scene->name, name), .labels = 0};
    layer.labels = scene_label(scene, LABEL_LAYER, name,
                               ldtk_label_all(project, json_get(layer.def, "uiFilterTags"), 0));
    layer.offset.x = (double)ldtk_whole(project, json, "__pxTotalOffsetX", -SPRITEHIT_MAX_REACH);
    layer.offset.y = (double)ldtk_whole(project, json, "__pxTotalOffsetY", -SPRITEHIT_MAX_REACH);
    size_t first = scene->entries.count;
    (strcmp(json_get_text(json, "__type"), "Entities") ? ldtk_place_cells
                                                       : ldtk_place_entities)(project, &layer);
    const Json *opacity = json_get(json, "__opacity");
    if (json_is(json_get(json, "visible"), JSON_FALSE))
        fade_entries(scene, first, 0);
    else if (json_is(opacity, JSON_NUMBER))
        fade_entries(scene, first, json_number(opacity));
    if (project->failed) {
        error_prefix(project->error, "layer '%s'", name);
        project->error->line = project->error->line ? project->error->line : json_line(json);
    }
}

static bool place_level(Reading *reading, const Json *level, const char *file, const char *name) {
    Project *project = &reading->project;
    Scene *scene = project->parts.scene = level_add_editor_scene(reading->level);
    scene->file = arena_string(&scene->arena, file);
    scene->name = arena_string(&scene->arena, name);
    scene->has_ids_of_its_file = true;
    LIST_ADD(&scene->aliases, scene->name);
    /* With several worlds a name is WORLD/LEVEL, and a door seldom says which world it means. */
    const char *slash = strchr(scene->name, '/');
    if (slash) {
        scene->world = arena_text(&scene->arena, name, (size_t)(slash - scene->name));
        LIST_ADD(&scene->aliases, slash + 1);
    }
    if (*json_get_text(level, "iid"))
        LIST_ADD(&scene->aliases, arena_string(&scene->arena, json_get_text(level, "iid")));
    scene->in_world = place_in_world(scene, level, project->path);
    scene->has_grid = project->grid_size >= 1 && project->grid_size <= SPRITEHIT_MAX_REACH;
    if (scene->has_grid)
        scene->grid = lattice_of_rectangles(
            (SpritehitVector){project->grid_size, project->grid_size}, (SpritehitVector){0});
    project->level_area.w = ldtk_whole(project, level, "pxWid", 0);
    project->level_area.h = ldtk_whole(project, level, "pxHei", 0);
    const Json *layers = json_get(level, "layerInstances");
    if (!project->failed && !json_want_type(layers, JSON_LIST, project->error))
        ldtk_fail(project, "layerInstances");
    place_background(project, level);
    /* They are listed from front to back, and a scene is drawn from the back. */
    for (size_t i = json_count(layers); i-- && !project->failed;)
        place_layer(project, json_item(layers, i));
    ShExtent area = sh_extent_of(project->level_area);
    const SpritehitVector corners[] = {{0, 0}, {area.x1, 0}, {area.x1, area.y1}, {0, area.y1}};
    return !project->failed && scene_add_bounds(scene, corners, 4, project->error);
}

static bool read_external(Reading *reading, const char *written, const char *name) {
    Project *project = &reading->project;
    const char *path =
        files_find(reading->files, &project->arena, path_folder(&project->arena, project->path),
                   written, project->error);
    Arena tree = {0};
    const Json *level =
        path ? json_read(reading->files, path, JSON_STRICT, &tree, project->error) : NULL;
    bool ok = level && place_level(reading, level, path, name);
    arena_free(&tree);
    if (!ok && path)
        error_locate(project->error, path, project->error->line);
    project->error->line = 0;
    return ok;
}

/* A level whose own file is damaged becomes a failure, and the others are still read. */
static void set_aside(Reading *reading, size_t sound_scenes) {
    Project *project = &reading->project;
    Level *level = reading->level;
    error_locate(project->error, level->file, 0);
    LIST_ADD(&level->failures, arena_string(&level->arena, project->error->message));
    level_drop_scenes(level, sound_scenes);
    parts_free(&project->parts);
    project->parts = (Parts){.extra_pieces = project->parts.extra_pieces};
    project->failed = false;
}

static void list_world(const Json *world, const char *prefix, Arena *arena, Listing *listing) {
    FOR_EACH_ITEM (level, json_get(world, "levels")) {
        Listed listed = {level, .name = arena_format(arena, "%s%s%s", prefix, *prefix ? "/" : "",
                                                     json_get_text(level, "identifier"))};
        const char *external = json_get_text(level, "externalRelPath");
        if (*external && !json_is(json_get(level, "layerInstances"), JSON_LIST))
            listed.external = external;
        LIST_ADD(listing, listed);
    }
}

static bool open_project(Project *project, const Json *root, Listing *listing, Error *error) {
    const char *version = json_get_text(root, "jsonVersion");
    if (!strncmp(version, "0.", 2) && strtol(version + 2, NULL, 10) < 8)
        return FAIL(error, "LDtk %.20s is too old to read; save the project with 0.8 or later",
                    version);
    project->grid_size = json_number(json_get(root, "defaultGridSize"));
    ldtk_index_defs(project, json_get(root, "defs"));
    const Json *worlds = json_get(root, "worlds");
    for (size_t i = 0; i < json_count(worlds); i++) {
        const Json *world = json_item(worlds, i);
        list_world(world, json_count(worlds) > 1 ? json_get_text(world, "identifier") : "",
                   &project->arena, listing);
    }
    if (!json_count(worlds))
        list_world(root, "", &project->arena, listing);
    return listing->count || FAIL(error, "it lists no level");
}

static bool read_listed(Reading *reading, const Listed *listed, Error *error) {
    if (!listed->external)
        return place_level(reading, listed->json, reading->level->file, listed->name) ||
               FAIL_WITHIN(error, "level %s", listed->name);
    size_t sound_scenes = reading->level->scenes.count;
    if (!read_external(reading, listed->external, listed->name)) {
        error_prefix(error, "level %s", listed->name);
        set_aside(reading, sound_scenes);
    }
    return true;
}

static bool read_project(Reading *reading, const Json *root, Error *error) {
    Listing listing = {0};
    bool ok = open_project(&reading->project, root, &listing, error);
    for (size_t i = 0; ok && i < listing.count; i++)
        ok = read_listed(reading, &listing.items[i], error);
    free(listing.items);
    return ok;
}

static void *owners_new(Files *files) {
    Owners *owners = must_allocate(sizeof *owners);
    *owners = (Owners){files, .quiet = {.search = files->search}};
    return owners;
}

static void free_owner(void *value) {
    Owner *owner = value;
    ldtk_free(&owner->project);
    table_free(&owner->names_by_uid, NULL);
    table_free(&owner->external_files, NULL);
}

static void free_paths(void *paths) {
    free(((Strings *)paths)->items);
}

static void owners_free(void *library) {
    Owners *owners = library;
    table_free(&owners->by_path, free_owner);
    table_free(&owners->projects_by_folder, free_paths);
    files_free(&owners->quiet);
    arena_free(&owners->arena);
    free(owners);
}

static double uid_of(const Json *level) {
    return json_number(json_get(level, "uid"));
}

static void index_listed(Owners *owners, Owner *owner, const Listed *listed) {
    double uid = uid_of(listed->json);
    *table_slot(&owner->names_by_uid, &uid, sizeof uid) = (void *)listed->name;
    if (!listed->external)
        return;
    Arena *arena = &owners->arena;
    Error ignored;
    const char *path = files_find(&owners->quiet, arena, path_folder(arena, owner->project.path),
                                  listed->external, &ignored);
    FileStamp stamp;
    if (path && file_stamp(path, &stamp))
        *table_slot(&owner->external_files, &stamp, sizeof stamp) = owner;
}

/* Each project is parsed once, however many of its levels are named. */
static const Owner *open_owner(Owners *owners, const char *path) {
    void **known = table_slot(&owners->by_path, path, strlen(path));
    if (*known)
        return *known;
    Owner *owner = *known = ARENA_NEW(&owners->arena, Owner, 1);
    owner->project.path = path;
    Error error;
    Listing listing = {0};
    const Json *root = json_read(owners->files, path, JSON_STRICT, &owners->arena, &error);
    if (!root || !open_project(&owner->project, root, &listing, &error)) {
        error_locate(&error, path, error.line);
        owner->failure = arena_string(&owners->arena, error.message);
    }
    for (size_t i = 0; i < listing.count; i++)
        index_listed(owners, owner, &listing.items[i]);
    free(listing.items);

    return owner;
}

static bool lists_file(const Owner *owner, const char *path) {
    FileStamp stamp;
    return file_stamp(path, &stamp) && table_get(&owner->external_files, &stamp, sizeof stamp);
}

static const Strings *projects_in(Owners *owners, const char *folder) {
    void **known = table_slot(&owners->projects_by_folder, folder, strlen(folder));
    if (*known)
        return *known;
    Strings *paths = *known = ARENA_NEW(&owners->arena, Strings, 1);
    Strings names = {0};
    Error ignored;
    folder_list(folder, &owners->arena, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (ends_in_any(names.items[i], ".ldtk"))
            LIST_ADD(paths, path_join(&owners->arena, folder, names.items[i]));
    free(names.items);
    return paths;
}

/* X/Level.ldtkl does not name its project. That is X.ldtk, unless only another beside it
 * lists it. */
static const Owner *find_owner(Owners *owners, const char *path) {
    if (!ends_in_any(path, ".ldtkl"))
        return NULL;
    Arena *arena = &owners->arena;
    const char *folder = path_folder(arena, system_real_path(arena, path));
    folder = arena_text(arena, folder, strlen(folder) - (*folder != 0));
    const char *usual_path = arena_format(arena, "%s.ldtk", folder);
    const Owner *usual = path_exists(usual_path) ? open_owner(owners, usual_path) : NULL;
    if (usual && (usual->failure || lists_file(usual, path)))
        return usual;
    const Strings *others = projects_in(owners, path_folder(arena, folder));
    for (size_t i = 0; i < others->count; i++) {
        const Owner *other = open_owner(owners, others->items[i]);
        if (lists_file(other, path))
            return other;
    }
    return usual;
}

/* A project that cannot be read stands for its levels too, so that its error is told once. */
static const char *owner_of(void *library, const char *path) {
    const Owner *owner = find_owner(library, path);
    bool is_included = owner && (owner->failure || lists_file(owner, path));
    return is_included ? owner->project.path : NULL;
}

static bool read_alone(Reading *reading, Owners *owners, const Json *level, Error *error) {
    const Owner *owner = find_owner(owners, reading->level->file);
    if (!owner)
        return FAIL(error, "no .ldtk project beside its folder lists this level");
    if (owner->failure)
        return FAIL(error, "%s", owner->failure);
    double uid = uid_of(level);
    const char *name = table_get(&owner->names_by_uid, &uid, sizeof uid);
    if (!name)
        return FAIL(error, "%s lists no such level", owner->project.path);
    reading->project.path = owner->project.path;
    reading->project.grid_size = owner->project.grid_size;
    reading->project.defs = owner->project.defs;
    bool ok = place_level(reading, level, reading->level->file, name);
    /* The definitions were only borrowed, and must not be freed with this reading. */
    reading->project.defs = (Table){0};
    return ok || FAIL_WITHIN(error, "level %s", name);
}

static bool read_ldtk(Level *level, LevelText *text, Error *error) {
    Reading reading = {{level->file, .error = error}, level, text->context->files};

    bool ok = json_get(text->json, "defs") ? read_project(&reading, text->json, error)
                                           : read_alone(&reading, text->library, text->json, error);
    ldtk_free(&reading.project);
    return ok;
}

/* LDtk knows a backup by the time in its folder's name; older versions put that in the file's. */
static bool is_backup(const char *path, Arena *arena) {
    if (!ends_in_any(path, ".ldtk"))
        return false;
    const char *folder = path_folder(arena, path);
    folder = path_base_name(arena_text(arena, folder, strlen(folder) - (*folder != 0)));
    /* The escapes keep C from reading a trigraph. */
    return glob_matches("*_???\?-?\?-??_?\?-?\?-??*", folder) ||
           glob_matches("*___???\?-?\?-??__?\?-?\?-??*", path_base_name(path));
}

static bool is_ldtk(const LevelText *text) {
    return json_get(text->json, "layerInstances") ||
           (json_get(text->json, "defs") && json_get(text->json, "jsonVersion"));
}

const LevelFormat LDTK_FORMAT = {.name = "an LDtk project",
                                 .endings = ".ldtk",
                                 .recognises = is_ldtk,
                                 .read = read_ldtk,
                                 .library_new = owners_new,
                                 .library_free = owners_free,
                                 .is_backup = is_backup,
                                 .owner_of = owner_of};
