#include "base/table.h"

#include <string.h>

typedef struct TableEntry {
    struct TableEntry *next;
    void *value;
    uint64_t hash;
    size_t size;
    char key[];
} TableEntry;

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

uint64_t quick_digest(const void *bytes, size_t size) {
    const unsigned char *key = bytes;
    uint64_t hash = size;
    uint64_t word = 0;
    for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
        memcpy(&word, key + at, sizeof word);
        hash = mix(hash, word);
    }
    /* The last word may overlap the one before. */
    if (size >= sizeof word)
        memcpy(&word, key + size - sizeof word, sizeof word);
    else
        memcpy(&word, key, size);
    return mix(mix(hash, word), 0);
}

/* The link that points at the key's entry, or the NULL one at the end of its bucket. */
static TableEntry **find(const Table *table, const void *key, size_t size, uint64_t hash) {
    TableEntry **link = &table->buckets[hash & (table->bucket_count - 1)];
    while (*link &&
           ((*link)->hash != hash || (*link)->size != size || memcmp((*link)->key, key, size) != 0))
        link = &(*link)->next;
    return link;
}

static void grow(Table *table) {
    Table grown = {.bucket_count = table->bucket_count ? 2 * table->bucket_count : 16,
                   .count = table->count};
    grown.buckets = must_allocate_zeros(grown.bucket_count, sizeof(TableEntry *));
    for (size_t i = 0; i < table->bucket_count; i++) {
        while (table->buckets[i]) {
            TableEntry *entry = table->buckets[i];
            table->buckets[i] = entry->next;
            TableEntry **bucket = &grown.buckets[entry->hash & (grown.bucket_count - 1)];
            entry->next = *bucket;
            *bucket = entry;
        }
    }
    free(table->buckets);
    *table = grown;
}

void *table_get(const Table *table, const void *key, size_t size) {
    const TableEntry *entry =
        table->count ? *find(table, key, size, quick_digest(key, size)) : NULL;
    return entry ? entry->value : NULL;
}

void **table_slot(Table *table, const void *key, size_t size) {
    if (2 * table->count >= table->bucket_count)
        grow(table);
    uint64_t hash = quick_digest(key, size);
    TableEntry **link = find(table, key, size, hash);
    if (!*link) {
        *link = must_allocate(sizeof **link + size);
        **link = (TableEntry){.hash = hash, .size = size};
        memcpy((*link)->key, key, size);
        table->count++;
    }
    return &(*link)->value;
}

void *table_item(Table *table, const void *key, size_t size, Arena *arena, size_t item_size) {
    void **slot = table_slot(table, key, size);
    if (!*slot)
        *slot = arena_allocate(arena, item_size);
    return *slot;
}

bool table_add(Table *table, const void *key, size_t size) {
    void **slot = table_slot(table, key, size);
    bool is_new = !*slot;
    *slot = table;
    return is_new;
}

void table_remove(Table *table, const void *key, size_t size) {
    TableEntry **link = table->count ? find(table, key, size, quick_digest(key, size)) : NULL;
    if (!link || !*link)
        return;
    TableEntry *entry = *link;
    *link = entry->next;
    free(entry);
    table->count--;
}

void table_free(Table *table, void (*free_value)(void *)) {
    for (size_t i = 0; i < table->bucket_count; i++) {
        while (table->buckets[i]) {
            TableEntry *entry = table->buckets[i];
            table->buckets[i] = entry->next;
            if (free_value && entry->value)
                free_value(entry->value);
            free(entry);
        }
    }
    free(table->buckets);
    *table = (Table){0};
}

/* This is FNV-1a, with a last step that spreads its high bits over the low ones. */
uint64_t digest_of(const void *bytes, size_t size, uint64_t earlier) {
    uint64_t digest = earlier ^ UINT64_C(14695981039346656037);
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * UINT64_C(1099511628211);
    return digest ^ digest >> 29;
}
