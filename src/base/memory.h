/*
 * Memory for the command's bookkeeping: running out of it ends the run, with a message and status
 * 2. Buffers whose size an image decides use malloc, so that one large image fails alone.
 */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

_Noreturn void out_of_memory(void);
__attribute__((returns_nonnull)) void *must_allocate(size_t size);
__attribute__((returns_nonnull)) void *must_allocate_zeros(size_t count, size_t size);
__attribute__((returns_nonnull)) void *must_reallocate(void *memory, size_t size);

/* A growing array. All zero is an empty one; free `items` at the end. */
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

__attribute__((returns_nonnull)) void *list_enlarge(void *items, size_t *capacity, size_t needed,
                                                    size_t item_size);

static inline void *list_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    return items && needed <= *capacity ? items : list_enlarge(items, capacity, needed, item_size);
}

#define LIST_RESERVE(list, more)                                                                   \
    ((list)->items = list_grow((list)->items, &(list)->capacity, (list)->count + (more),           \
                               sizeof *(list)->items))
#define LIST_ADD(list, ...)                                                                        \
    (LIST_RESERVE(list, 1), (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)
#define LIST_SORT(list, compare)                                                                   \
    ((list)->count ? qsort((list)->items, (list)->count, sizeof *(list)->items, compare) : (void)0)

/* Moves `at` on, by halving, to the first `index` for which `is_before` fails, or to `end`. */
#define BISECT(at, end, index, is_before)                                                          \
    for (size_t bisect_end = (end); (at) < bisect_end;) {                                          \
        size_t index = ((at) + bisect_end) / 2;                                                    \
        if (is_before)                                                                             \
            (at) = index + 1;                                                                      \
        else                                                                                       \
            bisect_end = index;                                                                    \
    }

/* For comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

typedef LIST(const char *) Strings;
typedef LIST(uint32_t) Indices;

void strings_sort(Strings *strings);
/* Drops repeats too. */
void indices_sort(Indices *indices);
/* How many of the sorted indices are below this one. */
size_t indices_rank(const Indices *indices, uint32_t index);

static inline bool indices_have(const Indices *indices, uint32_t index) {
    size_t rank = indices_rank(indices, index);
    return rank < indices->count && indices->items[rank] == index;
}

typedef LIST(char) Bytes;

/* Leaves a NUL after the bytes, which `count` does not include. */
void bytes_append(Bytes *bytes, const void *data, size_t size);

/* Many allocations that end together. All zero is an empty one. */
typedef struct Arena {
    struct ArenaBlock *blocks;
    size_t used;
} Arena;

/* Zeroed. */
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *data, size_t size);
__attribute__((returns_nonnull)) char *arena_text(Arena *arena, const char *text, size_t length);
__attribute__((returns_nonnull)) char *arena_string(Arena *arena, const char *text);
/* NULL counts as "". */
__attribute__((returns_nonnull)) char *in_lower_case(Arena *arena, const char *text);
__attribute__((returns_nonnull)) char *arena_format(Arena *arena, const char *format, ...)
    PRINTF_LIKE(2);
size_t arena_size(const Arena *arena);
/* Ends every allocation but keeps a block for the next. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))
