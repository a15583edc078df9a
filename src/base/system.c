#include "base/system.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MAX_THREADS = 256, THREAD_STACK_SIZE = 1 << 20, MAX_UNFINISHED = 2 };

static _Atomic(const char *) unfinished[MAX_UNFINISHED];

void system_init(void) {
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

int system_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

typedef struct Spread {
    void (*work)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Spread;

static void *take_work(void *shared) {
    Spread *spread = shared;
    for (size_t index; (index = atomic_fetch_add(&spread->next, 1)) < spread->count;)
        spread->work(spread->context, index);
    return NULL;
}

/* Linux may leave a new thread waiting behind its parent for longer than the work takes. */
static void keep_off_this_core(pthread_attr_t *attributes) {
#ifdef __GLIBC__
    cpu_set_t others;
    int here = sched_getcpu();
    if (here >= 0 && !sched_getaffinity(0, sizeof others, &others) && CPU_COUNT(&others) > 1) {
        CPU_CLR(here, &others);
        pthread_attr_setaffinity_np(attributes, sizeof others, &others);
    }
#else
    (void)attributes;
#endif
}

/* A heap for each thread is faster, but counts 64 MiB against a limit on address space. */
static void share_heap_if_limited(void) {
#ifdef M_ARENA_MAX
    struct rlimit limit;
    if (!getrlimit(RLIMIT_AS, &limit) && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void system_spread(int jobs, size_t count, void (*work)(void *context, size_t index),
                   void *context) {
    Spread spread = {work, context, count, 0};
    pthread_t threads[MAX_THREADS];
    int started = 0;
    pthread_attr_t attributes;
    if (jobs > 1 && !pthread_attr_init(&attributes)) {
        share_heap_if_limited();
        keep_off_this_core(&attributes);
        pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
        /* A thread that cannot start leaves its share to the others. */
        while (started < MAX_THREADS && started + 1 < jobs && (size_t)started + 1 < count &&
               !pthread_create(&threads[started], &attributes, take_work, &spread))
            started++;
        pthread_attr_destroy(&attributes);
    }
    take_work(&spread);
    while (started)
        pthread_join(threads[--started], NULL);
}

static void delete_unfinished(void) {
    for (int i = 0; i < MAX_UNFINISHED; i++) {
        const char *path = unfinished[i];
        if (path)
            unlink(path);
    }
}

static void end_by_signal(int number) {
    delete_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void replace_unfinished(const char *old, const char *new) {
    for (int i = 0; i < MAX_UNFINISHED; i++) {
        if (unfinished[i] == old) {
            unfinished[i] = new;
            return;
        }
    }
}

void system_track_unfinished(const char *path) {
    replace_unfinished(NULL, path);
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (signal(endings[i], end_by_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
}

void system_forget_unfinished(const char *path) {
    replace_unfinished(path, NULL);
}

void system_give_up(const char *message) {
    delete_unfinished();
    fputs(message, stderr);
    _exit(2);
}
