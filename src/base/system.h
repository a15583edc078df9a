/*
 * All that differs between operating systems. Paths are UTF-8, a file is a descriptor, and a call
 * that fails sets errno.
 */
#pragma once

#include "base/memory.h"

enum { SYSTEM_STDIN, SYSTEM_STDOUT, SYSTEM_STDERR };

/* ---- The process ---- */

/* Makes a closed pipe, a closed stream or a file size limit a failed write, which can
 * be handled. */
void system_init(void);
uint64_t system_nanoseconds(void);
/* As malloc, for a buffer that is about to be filled whole: large pages save most of its faults. */
void *system_allocate_bulk(size_t size);
/* Says the message and exits with status 2, from any thread. */
_Noreturn void system_give_up(const char *message);

/* A file to delete if a signal or system_give_up ends the run. It is borrowed until forgotten. */
typedef struct Unfinished {
    const char *path;
    _Atomic(struct Unfinished *) next;
} Unfinished;

void system_track_unfinished(Unfinished *file);
void system_forget_unfinished(Unfinished *file);

/* ---- The terminal ---- */

bool system_is_terminal(int stream);
/* On a terminal that can show it, unless NO_COLOR says otherwise. */
bool system_wants_colour(int stream);
/* 80 by 24 when there is no terminal to ask. */
void system_terminal_size(int stream, int *columns, int *rows);

/* ---- Threads ---- */

/* All zero is an open one. A thread that has to wait for it sleeps. */
typedef _Atomic int SystemLock;

void system_lock(SystemLock *lock);
void system_unlock(SystemLock *lock);

/* A count that threads wait on, to take their turns. */
typedef _Atomic size_t SystemTurn;

void system_await_turn(SystemTurn *turn, size_t own);
void system_pass_turn(SystemTurn *turn);

int system_core_count(void);
/* Calls work(context, i) for each i below `count`, on this thread and up to `jobs` - 1 others. */
void system_spread(int jobs, size_t count, void (*work)(void *context, size_t index),
                   void *context);

/* ---- Paths ---- */

bool system_is_absolute(const char *path);
/* Where the last name of the path starts. */
const char *system_base_name(const char *path);
/* Absolute, parted by /, and with its links followed, even to a file that is not there yet. */
const char *system_real_path(Arena *arena, const char *path);

/* ---- Files ---- */

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_PIPE, FILE_DEVICE } FileKind;

/* Equal for two looks at a file that has not changed, under any of its names. */
typedef struct FileStamp {
    uint64_t device, inode, size;
    int64_t changed_s, changed_ns;
} FileStamp;

/* The stamp of a missing file is all zero. */
FileKind system_look(const char *path, FileStamp *stamp);
FileKind system_look_at_open(int file, FileStamp *stamp);
/* Adds the names in a folder, but for . and .., in no set order. */
bool system_list_folder(const char *path, Arena *arena, Strings *names);
bool system_may_write(const char *path);

/* These five return a file, or -1. */
int system_open_to_read(const char *path, bool may_wait);
int system_open_device(const char *path);
/* Fails if it is there. It gets the permissions that `target` has, or would. */
int system_create_draft(const char *path, const char *target);
int system_create_nameless(void);
int system_duplicate(int file);
bool system_close(int file);

/* These three wait as long as it takes, and return the bytes moved or -1. */
ptrdiff_t system_read(int file, void *buffer, size_t size);
ptrdiff_t system_read_at(int file, void *buffer, size_t size, uint64_t at);
ptrdiff_t system_write(int file, const void *bytes, size_t size);
bool system_read_would_wait(int file);

/*
 * Waits until no other process has claimed this real path, which need not be there yet. The claim
 * ends when the file that is returned is closed, or with the process, and leaves nothing behind.
 * -1 where the system or the disk has no locks.
 */
int system_claim(const char *target);

/* In one step, so that `target` is always either the old file or the new. */
bool system_replace(const char *draft, const char *target);
void system_delete(const char *path);
