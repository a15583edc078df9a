#include "base/folder.h"

#include "base/names.h"
#include "base/path.h"
#include "base/table.h"

#include <errno.h>
#include <string.h>

bool folder_list(const char *folder, Arena *arena, Strings *names, Error *error) {
    if (!system_list_folder(folder, arena, names))
        return FAIL(error, "%s: %s", folder, strerror(errno));
    strings_sort(names);
    return true;
}

static bool is_hidden(const char *folder, Arena *arena) {
    return *path_base_name(folder) == '.' || path_exists(path_join(arena, folder, ".gdignore"));
}

/* `seen` holds the folders so far, since a link may lead back to one. */
static bool walk(const char *path, Table *seen, Arena *arena, Strings *paths, Error *error) {
    FileStamp stamp;
    if (system_look(path, &stamp) != FILE_FOLDER) {
        LIST_ADD(paths, path);
        return true;
    }
    bool was_named = !seen->count;
    if ((!was_named && is_hidden(path, arena)) || !table_add(seen, &stamp, sizeof stamp))
        return true;
    Strings names = {0};
    bool ok = folder_list(path, arena, &names, error);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = walk(path_join(arena, path, names.items[i]), seen, arena, paths, error);
    free(names.items);
    return ok;
}

bool folder_walk(const char *folder, Arena *arena, Strings *paths, Error *error) {
    Table seen = {0};
    Strings found = {0};
    bool ok = walk(folder, &seen, arena, &found, error);
    strings_sort(&found);
    /* macOS leaves a "._" twin, which is no such file, beside each that it copies to
     * another disk. */
    for (size_t i = 0; i < found.count; i++)
        if (strncmp(path_base_name(found.items[i]), "._", 2) != 0)
            LIST_ADD(paths, found.items[i]);
    free(found.items);
    table_free(&seen, NULL);
    return ok;
}

static void add_matches(const char *pattern, Arena *arena, Strings *paths) {
    const char *glob = path_base_name(pattern);
    const char *folder = path_folder(arena, pattern);
    Strings folders = {0};
    if (glob_is_literal(folder))
        LIST_ADD(&folders, folder);
    else
        add_matches(arena_text(arena, folder, strlen(folder) - 1), arena, &folders);
    for (size_t i = 0; i < folders.count; i++) {
        Strings names = {0};
        Error ignored;
        folder_list(folders.items[i], arena, &names, &ignored);
        for (size_t k = 0; k < names.count; k++)
            if (*names.items[k] != '.' && glob_matches_any_case(glob, names.items[k]))
                LIST_ADD(paths, path_join(arena, folders.items[i], names.items[k]));
        free(names.items);
    }
    free(folders.items);
}

void expand_wildcards(const char *text, Arena *arena, Strings *paths) {
    size_t before = paths->count;
    /* After a # they choose frames. */
    if (strcspn(text, "*?") < strcspn(text, "#") && !path_exists(text))
        add_matches(text, arena, paths);
    if (paths->count == before)
        LIST_ADD(paths, text);
}
