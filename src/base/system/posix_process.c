/* What Linux and macOS have beyond WASI. */
#include "base/system.h"

#include "base/system/unfinished.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* The next file to be opened would take its number. What stands in for it fails when used. */
static void fill_closed_streams(void) {
    for (int stream = SYSTEM_STDIN; stream <= SYSTEM_STDERR; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == SYSTEM_STDIN ? O_WRONLY : O_RDONLY);
}

void system_init(void) {
    fill_closed_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef M_TOP_PAD
    /* Else the heap grows and shrinks by a system call for every few images. */
    mallopt(M_TOP_PAD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

int system_create_draft(const char *path, const char *target) {
    struct stat status;
    bool replaces = !stat(target, &status);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL, replaces ? 0600 : 0666);
    if (file >= 0 && replaces)
        fchmod(file, status.st_mode & 0777);
    return file;
}

int system_create_nameless(void) {
    FILE *stream = tmpfile();
    if (!stream)
        return -1;
    int file = dup(fileno(stream));
    fclose(stream);
    return file;
}

/* The lock is on the file itself, or on its folder until there is one. */
int system_claim(const char *target) {
    for (;;) {
        FileStamp before;
        bool exists = system_look(target, &before) != FILE_MISSING;
        size_t length = exists ? strlen(target) : (size_t)(system_base_name(target) - target);
        char *path = memcpy(must_allocate_zeros(length + 1, 1), target, length);
        int file = system_open_to_read(path, false);
        free(path);
        if (file < 0)
            return -1;
        if (flock(file, LOCK_EX)) {
            close(file);
            return -1;
        }
        /* The process that held the lock may have put another file in this one's place. */
        FileStamp locked = {0};
        FileStamp now;
        if (exists)
            system_look_at_open(file, &locked);
        system_look(target, &now);
        if (now.device == locked.device && now.inode == locked.inode)
            return file;
        close(file);
    }
}

int system_duplicate(int file) {
    return dup(file);
}

bool system_close(int file) {
    return !close(file);
}

void system_terminal_size(int stream, int *columns, int *rows) {
    struct winsize size = {0};
    bool known = !ioctl(stream, TIOCGWINSZ, &size) && size.ws_col && size.ws_row;
    *columns = known ? size.ws_col : 80;
    *rows = known ? size.ws_row : 24;
}

void *system_allocate_bulk(size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t large_page = 2 << 20;
    if (size >= large_page) {
        size = (size + large_page - 1) / large_page * large_page;
        void *memory = aligned_alloc(large_page, size);
        if (memory)
            madvise(memory, size, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return malloc(size);
}

static void end_by_signal(int number) {
    delete_unfinished(); /* NOLINT(bugprone-signal-handler): it only unlinks */
    signal(number, SIG_DFL);
    raise(number);
}

void catch_interruptions(void) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], end_by_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
}
