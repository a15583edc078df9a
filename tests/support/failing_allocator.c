/* Preloaded: fails the allocation that FAILING_ALLOCATION numbers, and tells of leaks at
 * the end. */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

static long allocations, live;

static bool fails(void) {
    const char *failing = getenv("FAILING_ALLOCATION");
    if (++allocations != (failing ? strtol(failing, NULL, 10) : 0))
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *memory) {
    live += memory != NULL;
    return memory;
}

void *malloc(size_t size) {
    return fails() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *memory, size_t size) {
    if (!memory)
        return malloc(size);
    return fails() ? NULL : __libc_realloc(memory, size);
}

void free(void *memory) {
    live -= memory != NULL;
    __libc_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */

__attribute__((destructor)) static void tell(void) {
    fprintf(stderr, "allocations: %ld\n", allocations);
    if (live > 0)
        fprintf(stderr, "leaked: %ld\n", live);
}
