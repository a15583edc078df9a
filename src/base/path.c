#include "base/path.h"

#include <string.h>
#include <unistd.h>

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
    if (!*folder || *path == '/')
        return path;
    char *joined = arena_allocate(arena, strlen(folder) + strlen(path) + 2);
    char *end = stpcpy(joined, folder);
    if (end[-1] != '/')
        *end++ = '/';
    stpcpy(end, path);
    return joined;
}

const char *path_to_show(const char *path) {
    return strcmp(path, "-") ? path : "stdin";
}

bool path_exists(const char *path) {
    return !access(path, F_OK);
}
