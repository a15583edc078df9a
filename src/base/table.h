/* A hash table from bytes to pointers. All zero is an empty one. */
#pragma once

#include "base/memory.h"

typedef struct Table {
    struct TableEntry **buckets;
    size_t bucket_count, count;
} Table;

/* NULL when the key is not there. */
void *table_get(const Table *table, const void *key, size_t size);
/* The place of the key's value, which is NULL for a new key. The key is copied. */
void **table_slot(Table *table, const void *key, size_t size);
/* The key's value, which for a new key is `item_size` zeros from the arena. */
void *table_item(Table *table, const void *key, size_t size, Arena *arena, size_t item_size);
/* For a table that is a set. Returns whether the key is new. */
bool table_add(Table *table, const void *key, size_t size);
void table_remove(Table *table, const void *key, size_t size);
/* `free_value` may be NULL. */
void table_free(Table *table, void (*free_value)(void *));

/* The hash that tables use. It may differ between machines and releases. */
uint64_t quick_digest(const void *bytes, size_t size);
/* A digest that is the same on every machine and in every release, for what is stored. It goes on
 * from `earlier`. */
uint64_t digest_of(const void *bytes, size_t size, uint64_t earlier);
