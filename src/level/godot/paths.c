/* From res:// and uid:// to a file. */
#include "base/path.h"
#include "base/walk.h"
#include "level/godot/resources.h"

#include <string.h>

static const char AMBIGUOUS[] = "";

static const char *folder_above(Arena *arena, const char *folder) {
    const char *bare = arena_text(arena, folder, strlen(folder) - (*folder != 0));
    const char *name = path_base_name(bare);
    return name[strspn(name, ".")] ? path_folder(arena, bare) : path_join(arena, folder, "../");
}

/* With its closing slash; NULL if there is none. */
static const char *project_above(Resources *resources, const char *folder) {
    Arena *arena = &resources->arena;
    void **known = table_slot(&resources->projects, folder, strlen(folder));
    FileStamp below = {0};
    for (FileStamp stamp; !*known && system_look(*folder ? folder : ".", &stamp) == FILE_FOLDER &&
                          !is_same_file(stamp, below);
         below = stamp) {
        if (path_exists(path_join(arena, folder, "project.godot")))
            *known = (void *)folder;
        folder = folder_above(arena, folder);
    }
    return *known;
}

/* It stands near the start: in a scene's first line, or in an image's .import. */
static void index_uid(Resources *resources, const char *project, const char *path) {
    char head[512] = {0};
    Input input;
    Error ignored;
    if (!input_open(&input, &(Files){0}, path, INPUT_FILES_ONLY, &ignored))
        return;
    input_read(&input, 0, head, input.size < sizeof head ? input.size : sizeof head - 1, &ignored);
    input_close(&input);
    bool is_import = path_ends_in(path, ".import");
    head[strcspn(head, is_import ? "" : "\n")] = '\0';
    const char *uid = strstr(head, "uid://");
    if (!uid)
        return;
    if (is_import)
        path = arena_text(&resources->arena, path, (size_t)(path_extension(path) - path));
    /* An .import often stays behind when its image is moved or deleted. */
    if (!path_exists(path))
        return;
    const char *key =
        arena_format(&resources->arena, "%s%.*s", project, (int)strcspn(uid, "\""), uid);
    void **slot = table_slot(&resources->uids, key, strlen(key));
    *slot = (void *)(*slot ? AMBIGUOUS : path);
}

static void index_uids(Resources *resources, const char *project) {
    Strings paths = {0};
    Error ignored;
    folder_walk(*project ? project : ".", &resources->arena, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++)
        if (path_ends_in(paths.items[i], ".tscn .tres .import"))
            index_uid(resources, project, paths.items[i]);
    free(paths.items);
}

static const char *find_by_uid(Resources *resources, const char *project, const char *uid) {
    if (table_add(&resources->uids, project, strlen(project)))
        index_uids(resources, project);
    const char *key = arena_format(&resources->arena, "%s%s", project, uid);
    return table_get(&resources->uids, key, strlen(key));
}

const char *resources_locate(Resources *resources, const char *from, const char *written,
                             const char *uid, Error *error) {
    Arena *arena = &resources->arena;
    const char *folder = path_folder(arena, from);
    const char *project = project_above(resources, folder);
    uid = strncmp(written, "uid://", 6) ? uid : written;
    if (!strncmp(written, "res://", 6)) {
        if (!project) {
            error_set(error, "%s: no folder above %s holds a project.godot", written, from);
            return NULL;
        }
        folder = project;
        written += 6;
    }
    const char *path = arena_string(arena, path_join(arena, folder, written));
    if (path_exists(path))
        return path;
    const char *moved = project && *uid ? find_by_uid(resources, project, uid) : NULL;
    if (moved == AMBIGUOUS) {
        error_set(error, "%s is not there, and several files have its %s", path, uid);
        return NULL;
    }
    if (moved && uid != written)
        files_note(resources->files, arena_format(arena, "%s is not there; using %s", path, moved));
    return moved ? moved
                 : files_find(resources->files, arena, folder, arena_string(arena, written), error);
}
