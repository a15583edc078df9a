#include "select/tally.h"

#include <ctype.h>

static const Bytes *key_of(Tallies *tallies, LabelKind label, const char *word, bool is_cells) {
    Bytes *key = &tallies->key;
    key->count = 0;
    bytes_append(key, (char[]){(char)label, (char)is_cells}, 2);
    bytes_append(key, word, strlen(word));
    for (size_t i = 2; i < key->count; i++)
        key->items[i] = (char)tolower((unsigned char)key->items[i]);
    return key;
}

Tally *tallies_find(Tallies *tallies, LabelKind label, const char *word, bool is_cells) {
    const Bytes *key = key_of(tallies, label, word, is_cells);
    return table_get(&tallies->by_key, key->items, key->count);
}

Tally *tallies_add(Tallies *tallies, LabelKind label, const char *word, bool is_cells) {
    assert(tallies->item_size >= sizeof(Tally));
    const Bytes *key = key_of(tallies, label, word, is_cells);
    void **slot = table_slot(&tallies->by_key, key->items, key->count);
    if (*slot)
        return *slot;
    Tally *tally = *slot = arena_allocate(&tallies->arena, tallies->item_size);
    *tally =
        (Tally){arena_string(&tallies->arena, word), label, is_cells, .order = tallies->all.count};
    LIST_ADD(&tallies->all, tally);
    return tally;
}

static int most_common_first(const void *first, const void *second) {
    const Tally *a = *(Tally *const *)first;
    const Tally *b = *(Tally *const *)second;
    return a->count != b->count ? ORDER(b->count, a->count) : ORDER(a->order, b->order);
}

void tallies_sort(Tallies *tallies) {
    LIST_SORT(&tallies->all, most_common_first);
}

void tallies_free(Tallies *tallies) {
    free(tallies->all.items);
    free(tallies->key.items);
    table_free(&tallies->by_key, NULL);
    arena_free(&tallies->arena);
}
