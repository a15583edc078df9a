/* The resources of GameMaker projects that rooms share. Each is read once, when it is
 * first used. */
#pragma once

#include "asset/gamemaker/resource.h"
#include "level/level.h"

typedef struct GmLibrary {
    Files *files;
    Arena arena;
    Table projects, resources; /* by their folders; by their types and paths */
} GmLibrary;

typedef struct GmProject {
    GmLibrary *library;
    const char *folder;
    const char *file, *options; /* the paths of its .yyp and of its options, or NULL */
    const char *failure;        /* why it cannot be read, or NULL */
    Table paths_by_name;        /* of all that it lists */
    bool is_in_compatibility_mode;
} GmProject;

/* The first member of each kind of resource. */
typedef struct Resource {
    const char *name, *path;
    const char *failure; /* why it cannot be read, or NULL */
    bool is_missing;
    const Json *json;
} Resource;

typedef struct SpriteResource {
    Resource resource;
    GmSprite sprite;
    AssetRef *art, *masks; /* for each frame */
} SpriteResource;

typedef struct TilesetResource {
    Resource resource;
    int64_t tile[2], offset[2], gap[2];
} TilesetResource;

void *gm_library_new(Files *files);
void gm_library_free(void *library);

const GmProject *gm_project_of(GmLibrary *library, const char *room);
/* Where the project has the resource of this name, from its folder on; or NULL. */
const char *gm_path_of(const GmProject *project, const char *name);
bool gm_list_rooms(const char *path, Files *files, Arena *arena, LevelFiles *rooms, Error *error);

/* Each gives NULL for a reference that is null or left out. */
const SpriteResource *gm_sprite(const GmProject *project, const Json *reference);
const Resource *gm_object(const GmProject *project, const Json *reference);
const TilesetResource *gm_tileset(const GmProject *project, const Json *reference);
