#include "base/system.h"

#include "base/system/unfinished.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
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

uint64_t system_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

bool system_is_terminal(int stream) {
    return isatty(stream);
}

bool system_wants_colour(int stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && !strcmp(terminal, "dumb")) && isatty(stream);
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
