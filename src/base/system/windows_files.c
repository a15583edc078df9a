#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, LONGEST_PATH = 32768 };

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file);
}

/* Sets errno from the last error, and returns -1. */
static int fail(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
        return errno = ENOENT, -1;
    case ERROR_FILE_EXISTS:
        return errno = EEXIST, -1;
    case ERROR_DISK_FULL:
        return errno = ENOSPC, -1;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return errno = EPIPE, -1;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return errno = EACCES, -1;
    default:
        return errno = EIO, -1;
    }
}

static int open_file(const char *path, DWORD access, DWORD creation, DWORD flags) {
    HANDLE handle = CreateFileA(path, access, SHARE_ALL, NULL, creation, flags, NULL);
    return handle == INVALID_HANDLE_VALUE ? fail() : _open_osfhandle((intptr_t)handle, 0);
}

static HANDLE open_to_look(const char *path) {
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool has_drive(const char *path) {
    return (*path | 0x20) >= 'a' && (*path | 0x20) <= 'z' && path[1] == ':';
}

bool system_is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || has_drive(path);
}

const char *system_base_name(const char *path) {
    path += has_drive(path) ? 2 : 0;
    for (const char *slash; (slash = strpbrk(path, "/\\"));)
        path = slash + 1;
    return path;
}

/* NULL for one that is not there. */
static const char *final_path(Arena *arena, const char *path) {
    char found[LONGEST_PATH];
    HANDLE handle = open_to_look(path);
    DWORD length = GetFinalPathNameByHandleA(handle, found, sizeof found, 0);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    if (!length || length >= sizeof found)
        return NULL;
    for (char *at = found; (at = strchr(at, '\\'));)
        *at = '/';
    /* It starts with //?/, and for a share with //?/UNC/. */
    return has_drive(found + 4) ? arena_string(arena, found + 4)
                                : arena_format(arena, "/%s", found + 7);
}

const char *system_real_path(Arena *arena, const char *path) {
    const char *found = final_path(arena, path);
    const char *name = system_base_name(path);
    const char *folder =
        found ? NULL : final_path(arena, arena_format(arena, "%.*s.", (int)(name - path), path));
    return found ? found
           : folder
               ? arena_format(arena, "%s%s%s", folder, *system_base_name(folder) ? "/" : "", name)
               : path;
}

static FileKind describe(HANDLE handle, FileStamp *stamp) {
    BY_HANDLE_FILE_INFORMATION info;
    *stamp = (FileStamp){0};
    if (handle == INVALID_HANDLE_VALUE)
        return fail(), FILE_MISSING;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info)) {
        stamp->inode = (uintptr_t)handle;
        return GetFileType(handle) == FILE_TYPE_PIPE ? FILE_PIPE : FILE_DEVICE;
    }
    *stamp = (FileStamp){info.dwVolumeSerialNumber,
                         (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                         (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                         info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime};
    return info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

FileKind system_look(const char *path, FileStamp *stamp) {
    HANDLE handle = open_to_look(path);
    FileKind kind = describe(handle, stamp);
    if (kind != FILE_MISSING)
        CloseHandle(handle);
    return kind;
}

FileKind system_look_at_open(int file, FileStamp *stamp) {
    return describe(handle_of(file), stamp);
}

/* A name may take three bytes for each of its 255 characters, which the calls for text do not
 * allow. */
bool system_list_folder(const char *path, Arena *arena, Strings *names) {
    wchar_t wide[LONGEST_PATH];
    _WDIR *folder = MultiByteToWideChar(CP_UTF8, 0, *path ? path : ".", -1, wide, LONGEST_PATH)
                        ? _wopendir(wide)
                        : NULL;
    if (!folder)
        return false;
    char name[4 * MAX_PATH];
    for (const struct _wdirent *entry; (entry = _wreaddir(folder));)
        if (WideCharToMultiByte(CP_UTF8, 0, entry->d_name, -1, name, sizeof name, NULL, NULL) &&
            strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            LIST_ADD(names, arena_string(arena, name));
    return !_wclosedir(folder);
}

bool system_may_write(const char *path) {
    return !_access(path, W_OK);
}

int system_open_to_read(const char *path, bool may_wait) {
    (void)may_wait;
    return open_file(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

int system_open_device(const char *path) {
    return open_file(path, GENERIC_WRITE, OPEN_EXISTING, 0);
}

int system_create_draft(const char *path, const char *target) {
    (void)target;
    return open_file(path, GENERIC_WRITE, CREATE_NEW, 0);
}

int system_create_nameless(void) {
    char folder[4 * MAX_PATH];
    char path[5 * MAX_PATH];
    if (!GetTempPathA(sizeof folder, folder))
        return fail();
    snprintf(path, sizeof path, "%sspritehit-%lu-%" PRIx64, folder, GetCurrentProcessId(),
             system_nanoseconds());
    return open_file(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE);
}

/* The lock is a file that is not shared, which Windows deletes however the process ends. */
int system_claim(const char *target) {
    enum { PAUSE_MS = 20, MOST_DENIALS = 25 };
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s.spritehit-lock", target);
    /* Access is also denied for a moment while the last holder's file is being deleted. */
    for (int denials = 0; denials < MOST_DENIALS; Sleep(PAUSE_MS)) {
        HANDLE handle =
            CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (handle != INVALID_HANDLE_VALUE)
            return _open_osfhandle((intptr_t)handle, 0);
        denials += GetLastError() != ERROR_SHARING_VIOLATION;
    }
    return -1;
}

int system_duplicate(int file) {
    return _dup(file);
}

bool system_close(int file) {
    return !_close(file);
}

static DWORD at_most(size_t size) {
    return size < 1 << 30 ? (DWORD)size : 1 << 30;
}

static ptrdiff_t read_from(int file, void *buffer, size_t size, OVERLAPPED *place) {
    DWORD got = 0;
    return ReadFile(handle_of(file), buffer, at_most(size), &got, place) ||
                   GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF
               ? (ptrdiff_t)got
               : fail();
}

ptrdiff_t system_read(int file, void *buffer, size_t size) {
    return read_from(file, buffer, size, NULL);
}

ptrdiff_t system_read_at(int file, void *buffer, size_t size, uint64_t at) {
    return read_from(file, buffer, size,
                     &(OVERLAPPED){.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)});
}

ptrdiff_t system_write(int file, const void *bytes, size_t size) {
    DWORD written;
    return WriteFile(handle_of(file), bytes, at_most(size), &written, NULL) ? (ptrdiff_t)written
                                                                            : fail();
}

/* Where it cannot tell, waiting is the safe guess: output is then flushed. */
bool system_read_would_wait(int file) {
    DWORD ready = 0;
    return GetFileType(handle_of(file)) != FILE_TYPE_DISK &&
           !(PeekNamedPipe(handle_of(file), NULL, 0, NULL, &ready, NULL) && ready);
}

bool system_replace(const char *draft, const char *target) {
    return MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING) || !fail();
}

void system_delete(const char *path) {
    DeleteFileA(path);
}
