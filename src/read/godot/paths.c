/* From res:// and uid:// to a file. */
#include "base/folder.h"
#include "base/path.h"
#include "read/godot/project.h"

#include <string.h>

static const char AMBIGUOUS[] = "";

/* It stands near the start: in a scene's first line, or in an image's .import. "" if not. */
static const char *uid_in(Arena *arena, const char *path) {
    char head[512] = {0};
    Input input;
    Error ignored;
    if (!input_open(&input, &(Files){0}, path, INPUT_FILES_ONLY, &ignored))
        return "";
    input_read(&input, 0, head, input.size < sizeof head ? input.size : sizeof head - 1, &ignored);
    input_close(&input);
    head[strcspn(head, ends_in_any(path, ".import") ? "" : "\n")] = '\0';
    const char *uid = strstr(head, "uid://");
    return uid ? arena_text(arena, uid, strcspn(uid, "\"")) : "";
}

static bool has_uid(Arena *arena, const char *path, const char *uid) {
    if (!ends_in_any(path, ".tscn .tres"))
        path = arena_format(arena, "%s.import", path);
    return !strcmp(uid_in(arena, path), uid);
}

static void index_uid(Resources *resources, const char *project, const char *path) {
    const char *uid = uid_in(&resources->arena, path);
    if (ends_in_any(path, ".import"))
        path = arena_text(&resources->arena, path, (size_t)(path_extension(path) - path));
    /* An .import often stays behind when its image is moved or deleted. */
    if (!*uid || !path_exists(path))
        return;
    const char *key = arena_format(&resources->arena, "%s%s", project, uid);
    void **slot = table_slot(&resources->uids, key, strlen(key));
    *slot = (void *)(*slot ? AMBIGUOUS : path);
}

static void index_uids(Resources *resources, const char *project) {
    Strings paths = {0};
    Error ignored;
    folder_walk(*project ? project : ".", &resources->arena, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++)
        if (ends_in_any(paths.items[i], ".tscn .tres .import"))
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
    bool is_there = path_exists(path);
    if (is_there && (!*uid || has_uid(arena, path, uid)))
        return path;
    const char *moved = project && *uid ? find_by_uid(resources, project, uid) : NULL;
    if (is_there && (!moved || moved == AMBIGUOUS))
        return path;
    if (moved == AMBIGUOUS) {
        error_set(error, "%s is not there, and several files have its %s", path, uid);
        return NULL;
    }
    if (moved && uid != written)
        files_note(resources->files,
                   arena_format(arena, "%s %s; using %s", path,
                                is_there ? "has another uid" : "is not there", moved));
    return moved ? moved
                 : files_find(resources->files, arena, folder, arena_string(arena, written), error);
}
