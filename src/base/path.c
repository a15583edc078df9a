#include "base/path.h"

#include "base/system.h"

#include <string.h>
#include <strings.h>

const char *path_base_name(const char *path) {
    return system_base_name(path);
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_folder(Arena *arena, const char *path) {
    if (!strcmp(path, "/dev/stdin") || !strncmp(path, "/dev/fd/", strlen("/dev/fd/")))
        return "";
    return arena_text(arena, path, (size_t)(path_base_name(path) - path));
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (!*folder || system_is_absolute(path))
        return path;
    size_t length = strlen(folder);
    size_t size = strlen(path) + 1;
    char *joined = arena_allocate(arena, length + size + 1);
    memcpy(joined, folder, length + 1);
    if (*path_base_name(folder))
        joined[length++] = '/';
    memcpy(joined + length, path, size);
    return joined;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *from = path_join(arena, folder, "");
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == path[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    if (!shared)
        return path; /* on another drive */
    path += shared;
    for (from += shared; *from; from++)
        path = *from == '/' ? arena_format(arena, "../%s", path) : path;
    return path;
}

const char *path_from_folder(Arena *arena, const char *folder, const char *path) {
    const char *way = path_relative(arena, system_real_path(arena, path_join(arena, folder, ".")),
                                    system_real_path(arena, path));
    return *way ? way : ".";
}

char *path_tidy(Arena *arena, const char *path) {
    char *tidy = arena_allocate(arena, strlen(path) + 2);
    size_t fixed = *path == '/'; /* the start of it that ".." cannot take back */
    size_t end = fixed;
    *tidy = '/';
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        bool goes_up = length == 2 && !strncmp(path, "..", 2);
        if (goes_up && end > fixed) {
            while (--end > fixed && tidy[end - 1] != '/')
                continue;
        } else if (length > 1 || (length && *path != '.')) {
            memcpy(tidy + end, path, length);
            end += length;
            tidy[end++] = '/';
            fixed = goes_up ? end : fixed;
        }
    }
    tidy[end - (end > 1)] = '\0';
    return tidy;
}

const char *path_to_show(const char *path) {
    return strcmp(path, "-") ? path : "stdin";
}

bool path_exists(const char *path) {
    return system_look(path, &(FileStamp){0}) != FILE_MISSING;
}

bool path_is_a_folder(const char *path) {
    return system_look(path, &(FileStamp){0}) == FILE_FOLDER;
}
