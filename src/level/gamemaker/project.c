#include "level/gamemaker/project.h"

#include "base/folder.h"
#include "base/path.h"

#include <strings.h>

void *gm_library_new(Files *files) {
    GmLibrary *library = must_allocate(sizeof *library);
    *library = (GmLibrary){.files = files};
    return library;
}

static void free_project(void *project) {
    table_free(&((GmProject *)project)->paths_by_name, NULL);
}

void gm_library_free(void *library) {
    GmLibrary *own = library;
    table_free(&own->projects, free_project);
    table_free(&own->resources, NULL);
    arena_free(&own->arena);
    free(own);
}

/* A room in rooms/NAME/NAME.yy does not name its project, which lies two folders up. */
static const char *find_project_file(const char *folder, Arena *arena) {
    Strings names = {0};
    const char *path = NULL;
    folder_list(*folder ? folder : ".", arena, &names, &(Error){0});
    for (size_t i = 0; !path && i < names.count; i++)
        if (ends_in_any(names.items[i], ".yyp"))
            path = path_join(arena, folder, names.items[i]);
    free(names.items);
    return path;
}

/* The option came with the normal mode, so a project without it is from before that. */
static bool read_collision_mode(GmProject *project, Error *error) {
    GmLibrary *library = project->library;
    const char *path = project->options = files_find(
        library->files, &library->arena, project->folder, "options/main/options_main.yy", error);
    if (!path)
        return false;
    const Json *options = NULL;
    if (path_exists(path) &&
        !(options = json_read(library->files, path, JSON_WITH_LAST_COMMAS, &library->arena, error)))
        return FAIL_AT(error, path, error->line);
    project->is_in_compatibility_mode =
        !json_is(json_get(options, "option_collision_compatibility"), JSON_FALSE);
    return true;
}

static bool read_project(GmProject *project, Error *error) {
    GmLibrary *library = project->library;
    const char *path = project->file = find_project_file(project->folder, &library->arena);
    if (!path)
        return FAIL(
            error,
            "a room needs its project, and there is no .yyp file two folders above this one");
    const Json *root = gm_read(library->files, path, "GMProject", &library->arena, error);
    if (!root)
        return FAIL_AT(error, path, error->line);
    FOR_EACH_ITEM (resource, json_get(root, "resources")) {
        const char *name = json_get_text(json_get(resource, "id"), "name");
        *table_slot(&project->paths_by_name, name, strlen(name)) =
            (void *)json_get_text(json_get(resource, "id"), "path");
    }
    return read_collision_mode(project, error);
}

const GmProject *gm_project_of(GmLibrary *library, const char *room) {
    Arena scratch = {0};
    const char *folder =
        path_tidy(&scratch, path_join(&scratch, path_folder(&scratch, room), "../.."));
    void **known = table_slot(&library->projects, folder, strlen(folder));
    if (!*known) {
        GmProject *project = *known = ARENA_NEW(&library->arena, GmProject, 1);
        *project = (GmProject){library, .folder = arena_string(&library->arena, folder)};
        Error error;
        if (!read_project(project, &error))
            project->failure = arena_string(&library->arena, error.message);
    }
    arena_free(&scratch);
    const GmProject *project = *known;
    if (project->file)
        outside_note_text(&library->files->outside, project->file);
    if (project->options)
        outside_note_text(&library->files->outside, project->options);
    return project;
}

const char *gm_path_of(const GmProject *project, const char *name) {
    return table_get(&project->paths_by_name, name, strlen(name));
}

bool gm_list_rooms(const char *path, Files *files, Arena *arena, LevelFiles *rooms, Error *error) {
    if (!ends_in_any(path, ".yyp"))
        return FAIL_OLD_GAMEMAKER(error, "1");
    Arena tree = {0};
    Table listed = {0};
    const Json *root = gm_read(files, path, "GMProject", &tree, error);
    bool ok = root;
    /* The first list has the order of play, and the second has any room that it lacks. */
    static const char *const LISTS[][2] = {{"RoomOrderNodes", "roomId"}, {"resources", "id"}};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        FOR_EACH_ITEM (item, json_get(root, LISTS[i][0])) {
            const Json *reference = json_get(item, LISTS[i][1]);
            const char *written = json_get_text(reference, "path");
            bool is_a_room = i == 0 ? *written : !strncasecmp(written, "rooms/", strlen("rooms/"));
            if (!ok || !is_a_room || !table_add(&listed, written, strlen(written)))
                continue;
            const char *room = files_find(files, arena, path_folder(arena, path),
                                          arena_string(arena, written), error);
            if ((ok = room))
                LIST_ADD(rooms, (LevelFile){.path = room});
        }
    }
    table_free(&listed, NULL);
    arena_free(&tree);
    return ok;
}

typedef struct ResourceType {
    const char *name;
    size_t size;
    bool (*read)(Resource *resource, Arena *arena, Error *error); /* or NULL */
} ResourceType;

static Resource *read_resource(const GmProject *project, const Json *reference,
                               const ResourceType *type) {
    GmLibrary *library = project->library;
    Arena *arena = &library->arena;
    Resource *resource = arena_allocate(arena, type->size);
    const char *written = arena_string(arena, json_get_text(reference, "path"));
    Error error;
    resource->name = arena_string(arena, json_get_text(reference, "name"));
    resource->path = files_find(library->files, arena, project->folder, written, &error);
    resource->json =
        resource->path ? gm_read(library->files, resource->path, type->name, arena, &error) : NULL;
    if (resource->json && (!type->read || type->read(resource, arena, &error)))
        return resource;
    resource->path = resource->path ? resource->path : written;
    resource->is_missing = !path_exists(resource->path);
    error_locate(&error, resource->path, error.line);
    resource->failure = arena_string(arena, error.message);
    return resource;
}

static const void *find_resource(const GmProject *project, const Json *reference,
                                 const ResourceType *type) {
    if (!json_is(reference, JSON_OBJECT))
        return NULL;
    GmLibrary *library = project->library;
    const char *path = json_get_text(reference, "path");
    Bytes key = {0};
    bytes_append(&key, (const void *[]){project, type}, 2 * sizeof(void *));
    bytes_append(&key, path, strlen(path));
    void **known = table_slot(&library->resources, key.items, key.count);
    free(key.items);
    if (!*known)
        *known = read_resource(project, reference, type);
    const Resource *resource = *known;
    outside_note_text(&library->files->outside, resource->path);
    return resource;
}

static bool read_sprite(Resource *resource, Arena *arena, Error *error) {
    SpriteResource *own = (SpriteResource *)resource;
    const GmSprite *sprite = &own->sprite;
    if (!gm_sprite_from_json(&own->sprite, resource->json, arena, error))
        return false;
    own->art = ARENA_NEW(arena, AssetRef, sprite->images.count);
    own->masks = ARENA_NEW(arena, AssetRef, sprite->images.count);
    for (size_t i = 0; i < sprite->images.count; i++) {
        SpriteSpec still = {0};
        spec_set_still(&still, arena, resource->path, sprite->images.items[i]);
        own->art[i] = still.asset;
        own->art[i].stated_w = sprite->size[0];
        own->art[i].stated_h = sprite->size[1];
        own->masks[i] = (AssetRef){
            resource->path,
            .frame = sprite->mask == MASK_PER_FRAME ? arena_format(arena, "mask:%zu", i) : "mask",
            .slicing.as_still = true};
    }
    return true;
}

static bool read_tileset(Resource *resource, Arena *arena, Error *error) {
    (void)arena;
    TilesetResource *tileset = (TilesetResource *)resource;
    const Json *root = resource->json;
    return gm_wholes(root, "tileWidth tileHeight", 1, tileset->tile, error) &&
           gm_wholes(root, "tilexoff tileyoff", 0, tileset->offset, error) &&
           gm_wholes(root, "tilehsep tilevsep", 0, tileset->gap, error);
}

const SpriteResource *gm_sprite(const GmProject *project, const Json *reference) {
    static const ResourceType SPRITE = {"GMSprite", sizeof(SpriteResource), read_sprite};
    return find_resource(project, reference, &SPRITE);
}

const Resource *gm_object(const GmProject *project, const Json *reference) {
    static const ResourceType OBJECT = {"GMObject", sizeof(Resource), NULL};
    return find_resource(project, reference, &OBJECT);
}

const TilesetResource *gm_tileset(const GmProject *project, const Json *reference) {
    static const ResourceType TILESET = {"GMTileSet", sizeof(TilesetResource), read_tileset};
    return find_resource(project, reference, &TILESET);
}
