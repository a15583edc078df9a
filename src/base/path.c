#include "base/path.h"

#include "base/system.h"

#include <string.h>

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
    if (folder[length - 1] != '/')
        joined[length++] = '/';
    memcpy(joined + length, path, size);
    return joined;
}

const char *path_to_show(const char *path) {
    return strcmp(path, "-") ? path : "stdin";
}

bool path_exists(const char *path) {
    return system_look(path, &(FileStamp){0}) != FILE_MISSING;
}
