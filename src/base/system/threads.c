#include "base/system.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#endif

enum { MAX_THREADS = 256, THREAD_STACK_SIZE = 1 << 20 };

enum { OPEN, HELD, AWAITED };

/* A mutex of all zeros is not valid everywhere, so all locks share one to sleep on. */
static pthread_mutex_t lock_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t lock_opened = PTHREAD_COND_INITIALIZER;

void system_lock(SystemLock *lock) {
    /* Most locks are opened sooner than a thread could fall asleep and be woken. */
    for (int tries = 0; tries < 200; tries++, sched_yield())
        if (atomic_compare_exchange_strong(lock, &(int){OPEN}, HELD))
            return;
    pthread_mutex_lock(&lock_mutex);
    while (atomic_exchange(lock, AWAITED) != OPEN)
        pthread_cond_wait(&lock_opened, &lock_mutex);
    pthread_mutex_unlock(&lock_mutex);
}

void system_unlock(SystemLock *lock) {
    if (atomic_exchange(lock, OPEN) != AWAITED)
        return;
    pthread_mutex_lock(&lock_mutex);
    pthread_cond_broadcast(&lock_opened);
    pthread_mutex_unlock(&lock_mutex);
}

static pthread_mutex_t turn_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_passed = PTHREAD_COND_INITIALIZER;

/* Most turns come sooner than a thread could fall asleep and be woken. */
void system_await_turn(SystemTurn *turn, size_t own) {
    for (int tries = 0; tries < 2000 && *turn != own; tries++)
        sched_yield();
    pthread_mutex_lock(&turn_mutex);
    while (*turn != own)
        pthread_cond_wait(&turn_passed, &turn_mutex);
    pthread_mutex_unlock(&turn_mutex);
}

void system_pass_turn(SystemTurn *turn) {
    pthread_mutex_lock(&turn_mutex);
    ++*turn;
    pthread_cond_broadcast(&turn_passed);
    pthread_mutex_unlock(&turn_mutex);
}

int system_core_count(void) {
#ifdef __GLIBC__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return CPU_COUNT(&allowed);
#endif
#ifdef _WIN32
    long online = pthread_num_processors_np();
#else
    long online = sysconf(_SC_NPROCESSORS_ONLN);
#endif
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
