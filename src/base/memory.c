#include "base/memory.h"

#include "base/system.h"

#include <ctype.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 512, LARGEST_BLOCK_SIZE = 1 << 20 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size;
    alignas(double) char bytes[];
} ArenaBlock;

void out_of_memory(void) {
    system_give_up("spritehit: out of memory\n");
}

void *must_allocate(size_t size) {
    return must_reallocate(NULL, size);
}

void *must_allocate_zeros(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        out_of_memory();
    return memory;
}

void *must_reallocate(void *memory, size_t size) {
    memory = realloc(memory, size ? size : 1);
    if (!memory)
        out_of_memory();
    return memory;
}

void *list_enlarge(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t usual = *capacity + *capacity / 2 + (*capacity ? 8 : 1);
    *capacity = needed > usual ? needed : usual;
    return must_reallocate(items, *capacity * item_size);
}

static int by_index(const void *a, const void *b) {
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings) {
    LIST_SORT(strings, by_text);
}

void indices_sort(Indices *indices) {
    LIST_SORT(indices, by_index);
    size_t kept = 0;
    for (size_t i = 0; i < indices->count; i++)
        if (!kept || indices->items[i] != indices->items[kept - 1])
            indices->items[kept++] = indices->items[i];
    indices->count = kept;
}

size_t indices_rank(const Indices *indices, uint32_t index) {
    size_t low = 0;
    for (size_t count = indices->count; count;) {
        bool before = indices->items[low + count / 2] < index;
        low += before ? count / 2 + 1 : 0;
        count = (count - before) / 2;
    }
    return low;
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    LIST_RESERVE(bytes, size + 1);
    if (size)
        memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    bytes->items[bytes->count] = '\0';
}

static void *take(Arena *arena, size_t size) {
    size = (size + alignof(double) - 1) / alignof(double) * alignof(double);
    ArenaBlock *block = arena->blocks;
    if (!block || arena->used + size > block->size) {
        size_t usual = block ? 2 * block->size : FIRST_BLOCK_SIZE;
        usual = usual < LARGEST_BLOCK_SIZE ? usual : LARGEST_BLOCK_SIZE;
        size_t block_size = size > usual ? size : usual;
        block = must_allocate(sizeof *block + block_size);
        block->older = arena->blocks;
        block->size = block_size;
        *arena = (Arena){block, 0};
    }
    arena->used += size;
    return block->bytes + arena->used - size;
}

void *arena_allocate(Arena *arena, size_t size) {
    return memset(take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = take(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(Arena *arena, const char *text) {
    return arena_text(arena, text, strlen(text));
}

char *in_lower_case(Arena *arena, const char *text) {
    char *lower = arena_string(arena, text ? text : "");
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = take(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

size_t arena_size(const Arena *arena) {
    size_t size = 0;
    for (const ArenaBlock *block = arena->blocks; block; block = block->older)
        size += block->size;
    return size;
}

void arena_reset(Arena *arena) {
    if (!arena->blocks)
        return;
    arena_free(&(Arena){.blocks = arena->blocks->older});
    arena->blocks->older = NULL;
    arena->used = 0;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
}
