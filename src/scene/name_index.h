/* Which sprites of a scene a rule's globs select. */
#pragma once

#include "base/table.h"
#include "read/scene.h"

/* Sprites in file order, with a test for membership. Choosing anew costs no more than it finds. */
typedef struct SpriteSet {
    Indices sprites;
    uint32_t *marks; /* one for each sprite of the scene */
    uint32_t mark;   /* changes with the sprites */

    Names globs;        /* that chose them */
    LIST(bool) matched; /* whether each of those selected something */
} SpriteSet;

static inline bool sprite_set_has(const SpriteSet *set, uint32_t sprite) {
    return set->marks[sprite] == set->mark;
}

/* The sprites from `first` up to, but not including, `end`. */
void sprite_set_choose_range(SpriteSet *set, const Scene *scene, uint32_t first, uint32_t end);
void sprite_set_free(SpriteSet *set);

/* All zero but for the scene is one that is not yet indexed. */
typedef struct NameIndex {
    const Scene *scene;
    Arena arena;
    Table by_name;
    struct Label *newest;
    uint32_t *first_of_entry, *next_of_entry; /* the sprites of each entry, as chains */
    Indices layer_starts;                     /* the first cell of each tile layer */
    Bytes name;
} NameIndex;

/*
 * Sets matched[i] if the i-th glob selects something, and leaves it alone otherwise. A set that
 * these globs chose last stays as it is, since a run of rules often shares one side.
 */
void name_index_choose(NameIndex *labels, Names globs, SpriteSet *set, bool *matched);
void name_index_suggest(const NameIndex *labels, const char *glob, Error *error);
void name_index_free(NameIndex *labels);
