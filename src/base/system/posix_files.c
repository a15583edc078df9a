/* What Linux, macOS and WASI share. */
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

bool system_is_terminal(int stream) {
    return isatty(stream);
}

bool system_is_absolute(const char *path) {
    return *path == '/';
}

const char *system_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *system_real_path(Arena *arena, const char *path) {
    enum { MOST_LINKS = 40 };
    char found[PATH_MAX];
    for (int links = 0; !realpath(path, found); links++) {
        int folder_length = (int)(system_base_name(path) - path);
        ssize_t length = links < MOST_LINKS ? readlink(path, found, sizeof found) : -1;
        if (length <= 0)
            return realpath(arena_format(arena, "%.*s.", folder_length, path), found)
                       ? arena_format(arena, "%s/%s", found, system_base_name(path))
                       : path;
        path = arena_format(arena, "%.*s%.*s", *found == '/' ? 0 : folder_length, path, (int)length,
                            found);
    }
    return arena_string(arena, found);
}

static FileKind describe(bool found, const struct stat *status, FileStamp *stamp) {
    *stamp = (FileStamp){0};
    if (!found)
        return FILE_MISSING;
    *stamp = (FileStamp){(uint64_t)status->st_dev, status->st_ino, (uint64_t)status->st_size,
                         status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    return S_ISREG(status->st_mode)    ? FILE_REGULAR
           : S_ISDIR(status->st_mode)  ? FILE_FOLDER
           : S_ISFIFO(status->st_mode) ? FILE_PIPE
                                       : FILE_DEVICE;
}

FileKind system_look(const char *path, FileStamp *stamp) {
    struct stat status;
    return describe(!stat(path, &status), &status, stamp);
}

FileKind system_look_at_open(int file, FileStamp *stamp) {
    struct stat status;
    return describe(!fstat(file, &status), &status, stamp);
}

bool system_list_folder(const char *path, Arena *arena, Strings *names) {
    DIR *folder = opendir(*path ? path : ".");
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            LIST_ADD(names, arena_string(arena, entry->d_name));
    return !closedir(folder);
}

bool system_may_write(const char *path) {
    return !access(path, W_OK);
}

int system_open_to_read(const char *path, bool may_wait) {
    return open(path, O_RDONLY | O_NOCTTY | (may_wait ? 0 : O_NONBLOCK));
}

int system_open_device(const char *path) {
    return open(path, O_WRONLY | O_NOCTTY);
}

static bool is_ready(int file, short event, int milliseconds) {
    return poll(&(struct pollfd){.fd = file, .events = event}, 1, milliseconds) > 0;
}

/* A parent may hand over a pipe that does not block. */
ptrdiff_t system_read(int file, void *buffer, size_t size) {
    ssize_t got;
    while ((got = read(file, buffer, size)) < 0 && errno == EAGAIN)
        is_ready(file, POLLIN, -1);
    return got;
}

ptrdiff_t system_read_at(int file, void *buffer, size_t size, uint64_t at) {
    return pread(file, buffer, size, (off_t)at);
}

ptrdiff_t system_write(int file, const void *bytes, size_t size) {
    ssize_t written;
    while ((written = write(file, bytes, size)) < 0 && errno == EAGAIN)
        is_ready(file, POLLOUT, -1);
    return written;
}

bool system_read_would_wait(int file) {
    return !is_ready(file, POLLIN, 0);
}

bool system_replace(const char *draft, const char *target) {
    return !rename(draft, target);
}

void system_delete(const char *path) {
    unlink(path);
}
