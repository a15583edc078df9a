#include "base/exclusion.h"

#include "base/files.h"
#include "base/names.h"
#include "base/path.h"

#include <string.h>

static bool matches_it_or_a_folder_above(const char *glob, char *path) {
    bool matches = glob_matches_any_case(glob, path);
    for (char *slash = path; !matches && (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        matches = glob_matches_any_case(glob, path);
        *slash = '/';
    }
    return matches;
}

static bool excludes(const Exclusion *exclusion, const char *whole_path, Arena *arena) {
    const char *glob = path_tidy(arena, exclusion->glob);
    char *path = path_tidy(arena, whole_path);
    bool has_a_start = exclusion->folder && strpbrk(exclusion->glob, "/\\");
    if (exclusion->folder) {
        const char *folder = path_join(arena, path_tidy(arena, exclusion->folder), "");
        if (!strncmp(path, folder, strlen(folder)))
            path += strlen(folder);
        glob += *glob == '/';
    }
    while (!matches_it_or_a_folder_above(glob, path)) {
        if (has_a_start || !(path = strchr(path, '/')))
            return false;
        path++;
    }
    /* The very path of a file means that file, though it has a * in it or a twin in
     * other letters. */
    FileStamp named;
    FileStamp met;
    if (has_a_start && file_stamp(path_join(arena, exclusion->folder, glob), &named) &&
        file_stamp(whole_path, &met))
        return is_same_file(named, met);
    return true;
}

bool is_excluded(const Exclusions *exclusions, const char *path) {
    Arena arena = {0};
    bool found = false;
    for (size_t i = 0; !found && i < exclusions->count; i++) {
        found = excludes(&exclusions->items[i], path, &arena);
        arena_reset(&arena);
    }
    arena_free(&arena);
    return found;
}
