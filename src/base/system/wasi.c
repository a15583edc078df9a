/* WebAssembly, as bindings/js/cli.ts starts it: one thread, no signals, and no dup. */
#include "base/system.h"
#include "base/system/unfinished.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value ? value : fallback;
}

void system_init(void) {
    if (chdir(setting("PWD", "/")))
        system_give_up("spritehit: cannot enter the current folder\n");
}

void system_terminal_size(int stream, int *columns, int *rows) {
    (void)stream;
    *columns = (int)strtol(setting("COLUMNS", "80"), NULL, 10);
    *rows = (int)strtol(setting("LINES", "24"), NULL, 10);
}

void *system_allocate_bulk(size_t size) {
    return malloc(size);
}

void catch_interruptions(void) {
}

int system_create_draft(const char *path, const char *target) {
    (void)target;
    return open(path, O_RDWR | O_CREAT | O_EXCL);
}

int system_create_nameless(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/spritehit-%" PRIx64, setting("TMPDIR", "/tmp"),
             system_nanoseconds());
    int file = system_create_draft(path, path);
    if (file >= 0)
        unlink(path);
    return file;
}

int system_claim(const char *target) {
    (void)target;
    return -1;
}

/* Only the standard streams are duplicated, so they are simply never closed. */
int system_duplicate(int file) {
    return file;
}

bool system_close(int file) {
    return file <= SYSTEM_STDERR || !close(file);
}

void system_lock(SystemLock *lock) {
    (void)lock;
}

void system_unlock(SystemLock *lock) {
    (void)lock;
}

void system_await_turn(SystemTurn *turn, size_t own) {
    (void)turn;
    (void)own;
}

void system_pass_turn(SystemTurn *turn) {
    ++*turn;
}

int system_core_count(void) {
    return 1;
}

void system_spread(int jobs, size_t count, void (*work)(void *context, size_t index),
                   void *context) {
    (void)jobs;
    for (size_t i = 0; i < count; i++)
        work(context, i);
}
